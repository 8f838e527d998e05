import tomllib
from pathlib import Path

import pytest

from sim.games import configs_folder
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner

# Nobody buys these. To buy a hut gives up a roll of the die, 3.5, so one is an even deal at 3 or 4 above its
# price. From 4 above it a rival would buy it, which adds a little.
PEERS = {f"hut_{i}": {"value": value} for i, value in enumerate((7, 7, 7, 8, 8, 8, 8))}
BALANCE = "balance toy hut_7 --variant v.toml --players 3 --deals 200 --out fix.toml"


def written():
    return tomllib.loads(Path("fix.toml").read_text())


@pytest.mark.parametrize(
    ("planted", "flags", "fixed"),
    [
        ({"value": 30}, ("--change", "value"), {"value": 10}),
        ({"value": 14, "price": 2}, ("--change", "cost"), {"price": 10, "value": 14}),
        ({"value": 8, "price": 12}, ("--change", "value"), {"price": 12, "value": 16}),
    ],
)
def test_it_finds_the_smallest_change_and_keeps_the_variant(toy_game, portsim, write, planted, flags, fixed):
    write("v.toml", rounds=5, buildings=PEERS | {"hut_7": planted | {"name": "A\nhut"}})
    code, printed = portsim(BALANCE, *flags)
    assert code == 0 and "On fresh deals it is then no longer" in printed
    assert written()["buildings"]["hut_7"] == fixed | {"name": "A\nhut"}
    assert (written()["rounds"], written()["buildings"]["hut_0"]) == (5, {"value": 7})


def test_several_cards_are_mended_and_confirmed_together(toy_game, portsim, write):
    write(
        "v.toml", buildings=PEERS | {"hut_7": {"value": 30}, "hut_6": {"value": 20}, "hut_5": {"value": 10}}
    )
    code, printed = portsim(BALANCE, "hut_6,hut_5", "--change", "value")
    assert code == 0 and "Together, on fresh deals, 2 changes held." in printed and "Hut 5 is fair" in printed
    assert {written()["buildings"][f"hut_{i}"]["value"] for i in (5, 6, 7)} <= {10, 11}


def test_the_fix_is_confirmed_on_a_seed_that_the_search_did_not_use(toy_game, portsim, write, monkeypatch):
    played, play = [], ThreadRunner.map

    def noting(runner, batches):
        return play(runner, (played.append(batch) or batch for batch in batches))

    monkeypatch.setattr(ThreadRunner, "map", noting)
    write("v.toml", buildings=PEERS | {"hut_7": {"value": 30}})
    assert portsim(BALANCE, "--seed", 5)[0] == 0
    assert {batch.table.card("hut_7").value for batch in played if batch.seed != 5} == {10}


def test_the_fix_holds_every_variant_in_order(toy_game, portsim, write):
    write("v.toml", rounds=4, buildings=PEERS)
    write("w.toml", rounds=5, buildings={"hut_7": {"value": 30}})
    assert portsim(f"{BALANCE} --variant w.toml")[0] == 0
    huts = written()["buildings"]
    assert (written()["rounds"], huts["hut_0"], huts["hut_7"]) == (5, {"value": 7}, {"value": 10})
    assert "--variant v.toml --variant w.toml" in Path("fix.toml").read_text()


def test_a_variant_fixed_in_place_keeps_its_comments_and_a_copy(toy_game, portsim, write):
    path = write("v.toml", buildings=PEERS | {"hut_7": {"value": 30}})
    path.write_text(text := "# Second edition.\n" + path.read_text().replace("= 30", "= 30  # too much?"))
    assert portsim(BALANCE, "--out", "v.toml", "--replace")[0] == 0
    assert "# Second edition." in path.read_text() and "value = 10  # too much?" in path.read_text()
    assert Path("kept/1/v.toml").read_text() == text


def test_a_variant_stays_in_place_on_a_full_disk(toy_game, portsim, write, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = write("v.toml", buildings=PEERS | {"hut_7": {"value": 30}})
    text = path.read_text()
    monkeypatch.setattr("os.fsync", full_disk)
    assert portsim(BALANCE, "--out", "v.toml", "--replace")[0] == 2
    assert path.read_text() == text and not Path("kept").exists()


@pytest.mark.parametrize("flags", [(), ("--replace",)])
def test_a_file_that_appears_during_the_search_is_left_alone(toy_game, portsim, write, monkeypatch, flags):
    play = ThreadRunner.map
    monkeypatch.setattr(
        ThreadRunner, "map", lambda *given: Path("fix.toml").write_text("# mine") and play(*given)
    )
    write("v.toml", buildings=PEERS | {"hut_7": {"value": 30}})
    code, printed = portsim(BALANCE, *flags)
    assert (code, Path("fix.toml").read_text()) == (2, "# mine") and "while the search ran" in printed


def test_a_fair_card_is_left_alone(toy_game, portsim, write):
    write("v.toml", buildings=PEERS | {"hut_7": {"value": 10}})
    code, printed = portsim(BALANCE)
    assert (code, Path("fix.toml").exists()) == (0, False) and "needs no change" in printed


def test_a_planted_boat_comes_back_into_range(portsim):
    variant = configs_folder() / "variants" / "harbour_rich_boat.toml"
    line = "balance harbour boat_1 --option high_tide=true --players 3 --deals 2000 --out fix.toml --variant"
    code, printed = portsim(line, variant)
    assert code == 0 and "Boat 1 (stand-in) is too strong to own" in printed
    assert 2 <= written()["boats"]["boat_1"]["value"] <= 6
    assert "options" not in written()


def test_a_planted_building_comes_back_into_range(portsim, write):
    write("v.toml", buildings={"bait_shop": {"points": 20}})
    code, printed = portsim(
        "balance harbour bait_shop --variant v.toml --players 4 --deals 1500 --policy tuned --out fix.toml"
    )
    assert code == 0 and "Bait Shop (stand-in) is too good a deal" in printed
    card = written()["buildings"]["bait_shop"]
    assert card["points"] - card.get("cost", 8) < 8


def test_it_says_plainly_when_no_change_can_help(portsim, write):
    write("v.toml", buildings={"bait_shop": {"points": 100}})
    code, printed = portsim(
        "balance harbour bait_shop --variant v.toml --players 2 --deals 100 --change cost --out fix.toml"
    )
    assert (code, Path("fix.toml").exists()) == (1, False)
    assert "No change was found" in printed and "No file was written." in printed


LAVISH = [{"kind": "gain_any", "count": 6}, {"kind": "gain", "goods": {"wood": 1}}]


def test_an_action_that_is_too_strong_is_tamed_by_its_numbers_and_not_by_a_price(portsim, write):
    write("v.toml", buildings={"bait_shop": {"action": LAVISH}})
    line = "balance harbour bait_shop --variant v.toml --players 2 --deals 1500 --policy tuned --out fix.toml"
    code, printed = portsim(line, "--change", "cost")
    assert (code, Path("fix.toml").exists()) == (1, False) and "is a must-have" in printed
    code, printed = portsim(line)
    first, second = written()["buildings"]["bait_shop"]["action"]
    assert code == 0 and first["count"] < 6 and second == LAVISH[1]
    assert f"Change “6 goods” to “{first['count']} good" in printed


def test_a_dead_card_is_revived_and_the_file_gives_the_card_that_was_confirmed(portsim, write):
    useless = {"kind": "convert", "give": {"wood": 1}, "get": {"franc": 2}, "limit": 1}
    write("v.toml", buildings={"tannery": {"action": useless}})
    line = "balance le-havre tannery --variant v.toml --players 2 --deals 150 --policy tuned --out fix.toml"
    code, printed = portsim(line, "--change", "action")
    action = load_rulebook("le-havre", "fix.toml").buildings["tannery"].action
    assert code == 0 and "Tannery is dead with 2 players" in printed
    assert f"“2 francs” to “{action.get['franc']:g} francs”" in printed and action.give == {"wood": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("harbour bait_shoppe --out fix.toml", "nearest valid name is 'bait_shop'"),
        ("harbour boat_1 --out fix.toml", "Add --option high_tide=true"),
        ("harbour boat_1 --option high_tide=true --change cost --out fix.toml", "no cost in money"),
        ("harbour bank boat_1 --option high_tide=true --out fix.toml", "Give it alone"),
        ("harbour bank --change fee --out fix.toml", "has no fee"),
        ("harbour bank --out fix.csv", "ends in .toml"),
        ("harbour bank --out mine.toml", "--replace"),
    ],
)
def test_bad_input_is_refused(portsim, arguments, message):
    Path("mine.toml").write_text("# mine")
    code, printed = portsim(f"balance {arguments}")
    assert code == 2 and message in printed
    assert Path("mine.toml").read_text() == "# mine"
