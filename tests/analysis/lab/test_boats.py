"""The judge of a boat, on planted boats and on made-up break-evens."""

import numpy as np
import pytest

from analysis.lab.boats import FAIR_VALUE, judge_boats, nearest_pay, verdict_on
from analysis.lab.hires import Hires, paying
from analysis.lab.metrics import effect
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import UNKNOWN, Estimate, mean_of
from analysis.stats.verdicts import UNDECIDED, Verdict
from sim.inputs.rulebooks import load_rulebook

PLANTED = {
    "rich": {"pay": {"wood": 1, "stone": 1}, "value": 12},
    "poor": {"pay": {"wood": 1, "stone": 1}, "value": 0},
    "hold": {"pay": {"fish": 6, "wood": 6, "stone": 6, "livestock": 6}, "value": 30},
    "alike": {"pay": {"fish": 6}, "value": 12},
    "stingy": {"pay": {"fish": 6}, "value": 2},
    "chosen": {"pay_any": 2, "value": 2},
    "free": {"value": 2},
}


def lab_for(policy="tuned", boats=PLANTED, **settings):
    variant = {"boats": {key: {"name": key} | boat for key, boat in boats.items()}}
    rulebook = load_rulebook("harbour", variant, {"high_tide": True})
    return Lab(Settings(rulebook, (3,), policies=(policy,), **settings))


def judged(lab, ids, **more):
    (table,) = lab.tables
    return dict(zip(ids, judge_boats(lab, {table: [table.card(one) for one in ids]}, **more), strict=True))


@pytest.fixture(scope="module")
def planted():
    return judged(lab_for(deals=400), list(PLANTED))


def test_a_generous_boat_is_too_strong_and_a_useless_one_too_weak(planted):
    rich, poor = planted["rich"], planted["poor"]
    assert (rich.verdict, poor.verdict) == (Verdict("too strong"), Verdict("too weak"))
    assert rich.break_even.value == poor.break_even.value
    assert nearest_pay(rich.break_even) == 3


def test_no_pay_mends_a_cargo_that_nobody_holds(planted):
    assert planted["hold"].verdict == Verdict("too weak")
    assert planted["hold"].is_out_of_reach


def test_a_cargo_that_is_seldom_held_has_only_a_floor(planted):
    alike = planted["alike"]
    assert alike.is_seldom_held and alike.break_even.low > 5
    assert alike.verdict == Verdict("too strong", is_sure=False)
    assert planted["stingy"].verdict == Verdict("too weak")
    assert nearest_pay(planted["stingy"].break_even) == nearest_pay(alike.break_even)


def test_goods_of_choice_count_as_cargo(planted):
    assert planted["chosen"].break_even.value > planted["free"].break_even.value + 1


@pytest.mark.parametrize("settings", [{"deals": 30}, {"target_error": 0.6, "policy": "tuned"}])
def test_a_boat_gets_the_same_rows_whichever_others_are_judged(settings):
    alone, among = (
        judged(lab_for(**{"policy": "expert"} | settings), ids)["boat_1"]
        for ids in (["boat_1"], ["boat_9", "rich", "boat_1"])
    )
    assert alone[FAIR_VALUE].known
    assert [one.row() for one in alone.findings()] == [one.row() for one in among.findings()]


def test_on_fresh_deals_a_hire_loses_below_the_break_even_and_gains_above_it(planted):
    lab, boat = lab_for(), planted["rich"]
    line = Hires.at(lab, lab.tables[0], seed=7).line(
        lab, paying(boat.line.boat, nearest_pay(boat.break_even))
    )
    arms = [arm for gain in line.gains("score") for _, arm in gain.needs()]
    lab.play_all({line.trial: dict.fromkeys(arms, 400)})
    poorer, richer = (effect(line.trial, arm).read() for arm in arms)
    assert poorer.high < 0 < richer.low
    # Taking out the luck narrows the interval, and leaves the figure where it was.
    steadied = line.gains()[0].read()
    assert steadied.margin < poorer.margin and poorer.low < steadied.value < poorer.high


def test_a_break_even_far_from_the_first_guess_is_measured_again_where_it_lies(monkeypatch):
    monkeypatch.setattr("analysis.lab.boats.at_usual_pay", lambda boat: paying(boat, 0))
    big = {"pay": {"fish": 2, "wood": 2, "stone": 1, "livestock": 1}, "value": 3}
    (boat,) = judged(lab_for(boats={"big": big}, deals=300), ["big"]).values()
    low, high = boat.line.pays.values()
    assert max(boat.own_line.pays.values()) < boat.break_even.value and low < boat.break_even.value < high


def test_a_boat_one_dollar_off_is_still_fair_on_either_side():
    words = [verdict_on(pay, Estimate.exact(3.04)).word for pay in range(1, 6)]
    assert words == ["too weak", "fair", "fair", "fair", "too strong"]
    assert verdict_on(3, UNKNOWN) == verdict_on(3, mean_of([2, 3, 4])) == UNDECIDED


def test_a_sure_verdict_on_a_boat_beside_the_bar_is_hardly_ever_wrong():
    """The shipped boats lie like this, and their noise at quick depth is this large."""
    random = np.random.default_rng(0)
    verdicts = [verdict_on(5, mean_of(random.normal(3.9, 3.7, 192))) for _ in range(1500)]
    assert verdicts.count(Verdict("fair")) / len(verdicts) < 0.005
    assert verdicts.count(Verdict("fair", is_sure=False)) > 300
