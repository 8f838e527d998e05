import re
from pathlib import Path

import pytest

CHECK = "balance-check toy --limits limits.toml --players 2,3 --deals 300"
# The toy game lasts 6 rounds. Its first player has first pick, and its huts differ by up to 7 points.
WIDE = {
    "game": "toy",
    "seat_advantage": 0.3,
    "fewest_rounds": 6,
    "most_rounds": 6,
    "strategy_share": 0.7,
}


def failures(printed):
    return [line for line in printed.splitlines() if line.startswith("FAIL")]


def test_a_game_within_its_limits_passes(toy_game, portsim, write):
    write("limits.toml", **WIDE)
    code, printed = portsim(CHECK)
    assert code == 0 and "Passed. Of 11 figures: 11 within the limits" in printed


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ({"seat_advantage": 0.001}, "player, with"),
        ({"fewest_rounds": 7, "most_rounds": 9}, "Rounds in a game"),
        ({"fewest_rounds": 1, "most_rounds": 5}, "Rounds in a game"),
        ({"strategy_share": 0.1}, "strategy, with"),
        ({"cards": {"forbid": ["bad deal"]}}, "bad deal"),
        ({"players": {"3": {"fewest_rounds": 1, "most_rounds": 5}}}, "Rounds in a game, with 3 players"),
    ],
)
def test_each_limit_fails_by_itself(toy_game, portsim, write, limit, line):
    write("limits.toml", **WIDE | limit)
    code, printed = portsim(CHECK)
    assert code == 1 and failures(printed) and all(line in failure for failure in failures(printed))


def test_a_planted_card_fails_unless_it_is_exempt(toy_game, portsim, write):
    write("v.toml", buildings={"hut_1": {"price": 30}})
    write("limits.toml", **WIDE | {"cards": {"to_own": 8}})
    code, printed = portsim(CHECK, "--variant", "v.toml")
    assert code == 1 and ["[hut_1]" in line for line in failures(printed)] == [True, True]
    write("limits.toml", **WIDE | {"cards": {"to_own": 8, "exempt": ["hut_1"]}})
    assert portsim(CHECK, "--variant", "v.toml")[0] == 0


@pytest.mark.parametrize("strict", [False, True])
def test_an_unsure_figure_fails_only_if_the_file_says_so(toy_game, portsim, write, strict):
    write("limits.toml", game="toy", seat_advantage=0.1, fail_if_unsure=strict)
    code, printed = portsim(CHECK, "--deals", 2)
    assert code == strict and "\nunsure " in printed and not failures(printed)


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        (
            'game = "toy"\nseat_advantge = 0.1\nstrategy_share = 35',
            ["line 2", "'seat_advantage'", "line 3", "from 0 to 1"],
        ),
        ('game = "toy"\nseat_advantage = true', ["must be a number"]),
        ('game = "toy"\nfewest_rounds = 9\nmost_rounds = 5', ["fewest_rounds is more than most_rounds"]),
        ('game = "toy"\n[players.7]\nmost_rounds = 5', ["line 2", "unknown player count"]),
        ('game = "toy"\n[cards]\nto_own = 1\nexempt = ["hut7"]', ["line 4", "'hut_7'"]),
        ('game = "toy"\nformat = 3', ["newer format 3"]),
        ('game = "toy"\nformat = 2\n[cards]\nto_own = 1', ["line 4", "to_own"]),
        ('game = "harbour"\nmost_rounds = 5', ["not for 'toy'"]),
        ('game = "toy"', ["nothing is checked"]),
        ('game = "toy"\n[players.4]\nmost_rounds = 5', ["nothing is checked"]),
    ],
)
def test_a_bad_limits_file_exits_with_2(toy_game, portsim, text, messages):
    Path("limits.toml").write_text(text)
    code, printed = portsim(CHECK)
    assert code == 2 and all(message in printed for message in ["limits.toml", *messages])


def test_a_forbidden_fault_fails_unless_its_card_is_exempt(toy_game, portsim, write):
    write("v.toml", buildings={"hut_1": {"value": 30}})
    write("limits.toml", game="toy", cards={"forbid": ["too good a deal"], "exempt": ["hut_6", "hut_7"]})
    code, printed = portsim(CHECK, "--variant", "v.toml")
    assert code == 1 and all("[hut_1]" in line for line in failures(printed))
    write(
        "limits.toml",
        game="toy",
        cards={"forbid": ["too good a deal"], "exempt": ["hut_1", "hut_6", "hut_7"]},
    )
    assert portsim(CHECK, "--variant", "v.toml")[0] == 0


def test_a_core_card_may_be_needed_and_an_unpaid_price_may_be_high(portsim, write):
    write("v.toml", buildings={card: {"price": 60} for card in ("shipping_line", "cokery", "sawmill")})
    write("limits.toml", game="le-havre", cards={"to_own": 15, "to_use": 15})
    line = (
        "balance-check le-havre --limits limits.toml --variant v.toml --players 3 --deals 60 --policy tuned"
    )
    code, printed = portsim(line)
    assert code == 1 and ["[cokery]" in line for line in failures(printed)] == [True]


def test_only_a_fault_that_the_card_did_not_have_before_is_new(toy_game, portsim, write):
    write("limits.toml", format=2, game="toy", cards={"forbid_new": ["too good a deal"]})
    write("v.toml", buildings={"hut_0": {"value": 30}, "hut_1": {"value": 30}})
    write("old.toml", buildings={"hut_0": {"value": 25}})
    for flags, cards in (((), ["hut_0", "hut_1"]), (("--before", "old.toml"), ["hut_1"])):
        code, printed = portsim(CHECK, "--variant", "v.toml", *flags)
        assert code == 1 and re.findall(r"FAIL.*\[(.*)\]", printed) == 2 * cards
    code, printed = portsim(CHECK)
    assert code == 0 and " in 0 games" in printed


def test_a_card_that_another_cards_edit_kills_is_newly_dead(portsim, write):
    # The Clothing Industry's hides come from the Abattoir.
    write("v.toml", buildings={"abattoir": {"removed": True}})
    write("limits.toml", format=2, game="le-havre", cards={"forbid_new": ["dead"]})
    code, printed = portsim(
        "balance-check le-havre --limits limits.toml --variant v.toml --players 4 --policy tuned --deals 100"
    )
    assert code == 1 and any("[clothing_industry]" in line for line in failures(printed))
