import pickle
from dataclasses import replace

import pytest

from analysis.cli import main
from analysis.lab.settings import Settings
from sim.contract import MAX_RULES
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.storage.run_folder import read_run

NO_EARLY_BUILDING = '[[rules]]\nnever = "build"\nuntil_round = 4\n'
NET_LOFT = {"buildings": {"net_loft": {"name": "Net Loft", "value": 4, "action": {"kind": "none"}}}}


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def load(folder, text, game="le-havre", players=3, variant=None):
    """The text starts on line 3."""
    (folder / "mine.toml").write_text(f'format = 2\ngame = "{game}"\n{text}')
    return load_policy("mine.toml", Table(load_rulebook(game, variant), players))


@pytest.mark.parametrize(
    ("rule", "line", "message"),
    [
        ('never = "biuld"', 7, "The nearest valid name is 'build'"),
        ('never = "feed"', 7, "'feed' is not allowed"),
        ('never = "hire"', 7, "Le Havre has no move of the kind 'hire'"),
        (
            'never = "build"\ncard = "coliery"',
            8,
            "unknown card 'coliery'. The nearest valid name is 'colliery'",
        ),
        ('never = "buy"\ncard = ["bank", "Wharf"]', 8, "The nearest valid name is 'wharf'"),
        ('never = "use"\ncard = "iron_ship"', 8, "goes with 'build', 'buy' or 'sell', not with 'use'"),
        ('never = "take"\ncard = "wood"', 8, "a move of the kind 'take' has no card"),
        ('never = "buy"\ncard = []', 8, "at least 1"),
        ('never = "buy"\ncards = "bank"', 8, "unknown key. The nearest valid name is 'card'"),
        ('never = "buy"\nprefer = "build"\nby = 3', 6, "either 'never' or 'prefer'"),
        ('card = "bank"', 6, "either 'never' or 'prefer'"),
        ('prefer = "buy"', 6, "'prefer' needs 'by'"),
        ('never = "buy"\nby = 3', 6, "'never' takes no 'by'"),
        ('prefer = "buy"\nby = 101', 8, "must be from -100 to 100"),
        ('prefer = "buy"\nby = true', 8, "must be a number"),
        ('never = "buy"\nfrom_round = 0', 8, "must be from 1"),
        ('never = "buy"\nfrom_round = 5\nuntil_round = 4', 6, "from_round 5 is after until_round 4"),
    ],
)
def test_a_faulty_rule_is_refused_by_its_line(folder, rule, line, message):
    with pytest.raises(InputError, match=f"^mine.toml: line {line}: rules, item 2") as refusal:
        load(folder, f"{NO_EARLY_BUILDING}[[rules]]\n{rule}")
    assert message in str(refusal.value)


def test_a_card_that_is_no_name_is_one_fault(folder):
    with pytest.raises(InputError, match=r"^mine.toml: line 5: .*card.*, not 3\.$"):
        load(folder, '[[rules]]\nnever = "buy"\ncard = 3')


def test_check_takes_a_file_with_a_misspelt_heading_for_a_policy(folder, capsys):
    (folder / "mine.toml").write_text('format = 2\ngame = "harbour"\n[[rule]]\nnever = "buy"\n')
    assert main(["check", "mine.toml"]) == 2
    assert "line 3: rule: unknown key. The nearest valid name is 'rules'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[rules]\nnever = "buy"', r"line 3: rules: start each rule with the line \[\[rules\]\]"),
        (f'kind = "greedy"\n{NO_EARLY_BUILDING}', "line 4: rules: only 'tuned' and 'expert' follow rules"),
        ('base = "colliery_rush"\nkind = "rollout"', "line 4: kind: only .* Its base has rules"),
        (NO_EARLY_BUILDING * (MAX_RULES + 1), f"line {3 + 3 * MAX_RULES}: .* at most {MAX_RULES} rules"),
    ],
)
def test_rules_that_no_bot_could_follow_are_refused(folder, text, message):
    with pytest.raises(InputError, match=message):
        load(folder, text)


@pytest.mark.parametrize(
    ("game", "rule", "sentence"),
    [
        ("le-havre", 'never = "build"\nuntil_round = 4', "Never builds before round 5."),
        (
            "le-havre",
            'never = "take"\nfrom_round = 2\nuntil_round = 3',
            "Never takes an offer in rounds 2 to 3.",
        ),
        (
            "le-havre",
            'prefer = "build"\ncard = ["colliery", "wharf"]\nby = 15',
            "Prefers to build the Colliery or any Wharf, by 15 francs.",
        ),
        (
            "harbour",
            'prefer = "hire"\nby = -1\nfrom_round = 6',
            "Prefers not to hire a boat from round 6 on, by 1 dollar.",
        ),
        ("harbour", 'never = "use"\ncard = "inn"', "Never uses the Inn."),
    ],
)
def test_a_rule_is_told_in_the_description_and_by_check(folder, capsys, game, rule, sentence):
    assert load(folder, f'description = "Mine."\n[[rules]]\n{rule}', game).description == f"Mine. {sentence}"
    assert main(["check", "mine.toml"]) == 0
    assert capsys.readouterr().out.endswith(f"Its rules:\n  {sentence}\n")


def test_rules_add_to_those_of_the_base_reach_every_style_and_tell_policies_apart(folder):
    base, policy = (load(folder, f'base = "colliery_rush"\n{more}') for more in ("", NO_EARLY_BUILDING))
    assert [rule.kind for rule in base.rules] == ["build"] and policy.rules[:-1] == base.rules
    assert [style.rules for style in policy.each_style()] == [policy.rules] * 2
    assert len({one.play_key for one in (base, policy, replace(policy, rules=()))}) == 3
    assert pickle.loads(pickle.dumps(policy)).play_key == policy.play_key


def test_a_name_covers_the_copies_in_play_and_an_id_one_card():
    three, solo = (Table(load_rulebook("le-havre"), players) for players in (3, 1))
    assert [three.cards[index].id for index in three.named_cards["wharf"]] == ["wharf_12", "wharf_17"]
    assert [three.cards[index].id for index in three.named_cards["wharf_17"]] == ["wharf_17"]
    assert solo.named_cards["wharf_17"] == []


def test_a_card_that_is_left_out_may_be_named_and_a_new_one_needs_its_variant(folder):
    rule = '[[rules]]\nnever = "buy"\ncard = "{}"'
    assert load(folder, rule.format("bank"), variant={"buildings": {"bank": {"removed": True}}}).rules
    with pytest.raises(InputError, match="give that variant too"):
        load(folder, rule.format("net_loft"))
    settings = Settings(load_rulebook("le-havre", NET_LOFT), policies=("mine.toml",))
    before_the_variant = Table(load_rulebook("le-havre"), 3)
    assert settings.lineup(before_the_variant)[0].description == "Never buys the Net Loft."


def test_a_stored_run_keeps_its_rules(folder, capsys):
    policy = load(folder, f'base = "colliery_rush"\n{NO_EARLY_BUILDING}')
    command = [
        "run",
        "le-havre",
        "--players=3",
        "--games=2",
        "--threads=1",
        "--policy=mine.toml",
        "--out=run",
    ]
    assert main(command) == 0
    load(folder, 'base = "colliery_rush"')
    assert read_run(folder / "run").policies[0].play_key == policy.play_key
    assert main(command) == 2 and "policies" in capsys.readouterr().err


@pytest.mark.parametrize(("characters", "is_idle"), [(False, True), (True, False)])
def test_a_rule_on_any_ability_bears_on_a_character_s_exchange(folder, caplog, characters, is_idle):
    load(folder, '[[rules]]\nnever = "ability"\n', "harbour", variant={"options": {"characters": characters}})
    assert ("can never act" in caplog.text) == is_idle
