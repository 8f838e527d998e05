import json
import tomllib
from pathlib import Path

import polars as pl
import pytest

from analysis.lab import checkpoints
from analysis.studies.mend.balance import Request, balance
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner

# Nobody buys these. To buy a hut gives up a roll of the die, 3.5, so one is an even deal at 3 or 4 above its
# price of 6.
PEERS = {f"hut_{i}": {"value": value} for i, value in enumerate((7, 7, 7, 8, 8, 8, 8))}
BARGAIN = PEERS | {"hut_7": {"value": 18}}
BALANCE = "balance toy hut_7 --variant v.toml --players 3 --deals 200 --out fix.toml"


def written(path="fix.toml"):
    return tomllib.loads(Path(path).read_text())


def profit(hut):
    return hut["value"] - hut.get("price", 6)


@pytest.mark.parametrize(("change", "key"), [("value", "value"), ("cost", "price")])
def test_it_changes_what_it_is_told_to_and_keeps_the_variant(toy_game, portsim, write, change, key):
    planted = {"value": 13, "price": 4, "name": "A\nhut"}
    write("v.toml", rounds=5, buildings=PEERS | {"hut_7": planted})
    assert portsim(BALANCE, "--change", change)[0] == 0
    hut = written()["buildings"]["hut_7"]
    assert 4 <= profit(hut) <= 6 and hut == planted | {key: hut[key]}
    assert (written()["rounds"], written()["buildings"]["hut_0"]) == (5, {"value": 7})


def test_no_file_is_written_if_no_modest_change_does_it_and_a_wider_reach_may(toy_game, portsim, write):
    write("v.toml", buildings=PEERS | {"hut_7": {"value": 60}})
    assert (portsim(BALANCE)[0], Path("fix.toml").exists()) == (1, False)
    assert portsim(BALANCE, "--reach", 6)[0] == 0 and profit(written()["buildings"]["hut_7"]) <= 6


def test_several_cards_are_confirmed_as_a_set(toy_game, portsim, write, monkeypatch):
    played, play = [], ThreadRunner.map
    monkeypatch.setattr(
        ThreadRunner,
        "map",
        lambda runner, batches: play(runner, (played.append(one) or one for one in batches)),
    )
    write("v.toml", buildings=BARGAIN | {"hut_6": {"value": 16}, "hut_5": {"value": 10}})
    assert portsim(BALANCE, "hut_6,hut_5", "--change", "value", "--seed", 5)[0] == 0
    values = [written()["buildings"][f"hut_{i}"]["value"] for i in (5, 6, 7)]
    assert values[0] == 10 and max(values) <= 12
    assert any(
        one.seed != 5 and one.arms and [hut.value for hut in one.table.cards[5:]] == values for one in played
    )


def test_a_card_with_no_fault_gets_a_price_and_no_file(toy_game, portsim, write, lab_for):
    variant = write("v.toml", buildings=PEERS | {"hut_7": {"value": 10}})
    assert (portsim(BALANCE)[0], Path("fix.toml").exists()) == (0, False)
    (case,) = balance(lab_for("toy", (3,), variant, deals=200), Request("cards", ["hut_7"])).cases
    assert (case.subject, case.fair_price, case.keeps_price) == (None, 10, False)


def test_a_report_has_each_candidate_and_resumes_to_the_same_figures(toy_game, portsim, write, monkeypatch):
    write("v.toml", buildings=BARGAIN | {"hut_7": {"value": 13, "price": 4, "name": "<b>x</b>"}})
    assert portsim(BALANCE, "--report", "whole")[0] == 0
    listed = json.loads(Path("whole/candidates.json").read_text())["candidates"]
    huts = [written(Path("whole", one["file"]))["buildings"]["hut_7"] for one in listed]
    assert len(huts) > 1 and huts[0] == written()["buildings"]["hut_7"]
    rows = pl.read_csv("whole/findings.csv", infer_schema_length=None).filter(measure="after_change")
    assert rows["change"].n_unique() == len(huts) and "<b>x" not in Path("whole/report.html").read_text()

    calls, play = [], ThreadRunner.map

    def stopping(runner, batches):
        calls.append(runner)
        if len(calls) == 8:
            raise KeyboardInterrupt
        return play(runner, batches)

    line = BALANCE.replace("--out fix.toml", "--report stopped")
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)
    monkeypatch.setattr(ThreadRunner, "map", stopping)
    assert portsim(line)[0] == 130 and any(Path("stopped/checkpoints").glob("*.npz"))
    assert portsim(line)[0] == 0
    assert Path("stopped/findings.csv").read_text() == Path("whole/findings.csv").read_text()


def test_the_building_study_mends_its_gravest_faults_at_full_depth_only(toy_game, portsim, write):
    write("v.toml", buildings=BARGAIN)
    for depth, count in (("quick", 0), ("full", 1)):
        line = f"study buildings toy --variant v.toml --players 3 --deals 200 --only hut_7 --out {depth}"
        assert portsim(line, "--depth", depth)[0] == 0
        rows = pl.read_csv(f"{depth}/findings.csv", infer_schema_length=None).filter(measure="after_change")
        assert len(rows.filter(pl.col("change").is_not_null(), subject="hut_7")) == count


def test_the_fix_holds_every_variant_in_order(toy_game, portsim, write):
    write("v.toml", rounds=4, buildings=PEERS)
    write("w.toml", rounds=5, buildings={"hut_7": {"value": 18}})
    assert portsim(f"{BALANCE} --variant w.toml")[0] == 0
    huts = written()["buildings"]
    assert (written()["rounds"], huts["hut_0"]) == (5, {"value": 7}) and profit(huts["hut_7"]) <= 6
    assert "--variant v.toml --variant w.toml" in Path("fix.toml").read_text()


def test_a_variant_fixed_in_place_keeps_its_comments_and_a_copy(toy_game, portsim, write):
    path = write("v.toml", buildings=BARGAIN)
    path.write_text(text := "# Second edition.\n" + path.read_text().replace("= 18", "= 18  # too much?"))
    assert portsim(BALANCE, "--out", "v.toml", "--replace", "--change", "value")[0] == 0
    value = written(path)["buildings"]["hut_7"]["value"]
    assert (
        value < 18 and "# Second edition." in path.read_text() and f"{value}  # too much?" in path.read_text()
    )
    assert Path("kept/1/v.toml").read_text() == text


def test_a_variant_stays_in_place_on_a_full_disk(toy_game, portsim, write, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    text = write("v.toml", buildings=BARGAIN).read_text()
    monkeypatch.setattr("os.fsync", full_disk)
    assert portsim(BALANCE, "--out", "v.toml", "--replace")[0] == 2
    assert Path("v.toml").read_text() == text and not Path("kept").exists()


@pytest.mark.parametrize("flags", [(), ("--replace",)])
def test_a_file_that_appears_during_the_search_is_left_alone(toy_game, portsim, write, monkeypatch, flags):
    play = ThreadRunner.map
    monkeypatch.setattr(
        ThreadRunner, "map", lambda *given: Path("fix.toml").write_text("# mine") and play(*given)
    )
    write("v.toml", buildings=BARGAIN)
    code, printed = portsim(BALANCE, *flags)
    assert (code, Path("fix.toml").read_text()) == (2, "# mine") and "while the search ran" in printed


def test_a_dead_card_is_revived_and_the_file_gives_the_card_that_was_confirmed(portsim, write):
    poor = {"kind": "convert", "give": {"wood": 1}, "get": {"franc": 3}, "limit": 1}
    write("v.toml", buildings={"tannery": {"action": poor}})
    line = "balance le-havre tannery --variant v.toml --players 2 --deals 40 --policy tuned --out fix.toml"
    code, printed = portsim(line, "--change", "action", "--reach", 4)
    action = load_rulebook("le-havre", "fix.toml").buildings["tannery"].action
    assert code == 0 and f"{action.get['franc']:g} francs" in printed and action.give == {"wood": 1}


def test_too_few_deals_confirm_no_gift(portsim):
    code, _ = portsim("balance harbour seats --players 2 --deals 6 --policy tuned --out fix.toml")
    assert (code, Path("fix.toml").exists()) == (1, False)


def test_a_card_with_the_id_seats_and_the_seats_can_both_be_reached(portsim, write):
    stalls = load_rulebook("harbour").buildings["bank"].model_dump(exclude_defaults=True) | {"name": "Stalls"}
    write("v.toml", buildings={"seats": stalls})
    line = "balance harbour seats --variant v.toml --players 2 --deals 6 --policy tuned --out fix.toml"
    of_card, of_seats = portsim(line)[1], portsim(line, "--change", "goods", "--replace")[1]
    assert "Stalls" in of_card and "add --change goods" in of_card and "Stalls" not in of_seats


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
        ("harbour bank", "--out"),
        ("harbour bank --reach 0.5 --out fix.toml", "--reach must be from 1 to 10"),
        ("harbour bank --reach nan --out fix.toml", "--reach must be"),
        ("harbour loans --out fix.toml", "has no loans"),
        ("le-havre seats --players 1,2 --out fix.toml", "a lone player"),
        ("le-havre seats --change cost --out fix.toml", "the seats have only goods"),
        ("le-havre colliery --change goods --out fix.toml", "a card has none"),
    ],
)
def test_bad_input_is_refused(portsim, arguments, message):
    Path("mine.toml").write_text("# mine")
    code, printed = portsim(f"balance {arguments}")
    assert code == 2 and message in printed
    assert Path("mine.toml").read_text() == "# mine"


def test_a_game_with_no_goods_by_seat_is_refused(toy_game, portsim):
    code, printed = portsim("balance toy seats --out fix.toml")
    assert code == 2 and "Toy has no starting goods by seat." in printed
