"""Faults planted in the real games. The ranking here sees only the figures, not what was changed."""

import pytest

from analysis.lab.card_trial import CardTrial
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.studies.buildings.measure.evidence import value_all
from sim.games.table import Arm
from sim.inputs.rulebooks import load_rulebook


def settings(game, changes, **how):
    return Settings(load_rulebook(game, {"buildings": changes}), (3,), **how)


def gift_trial(changes, card_id, deals, kind="gift"):
    asked = settings("le-havre", changes)
    (table,) = asked.tables
    experiments = CardTrial(table, asked.lineup(table), seed=0)
    return Experiment(asked).play(experiments.trial, deals, [Arm(kind, card_id)])


def test_a_building_at_three_times_its_cost_is_ranked_first():
    first, *_ = value_all(Experiment(settings("harbour", {"ranch": {"cost": 21}}, deals=120)))
    assert (first.card.id, first.verdict, first.deciding_side) == ("ranch", "too weak", "own")


def test_a_building_with_twice_its_yield_is_ranked_first():
    gain = {"kind": "gain", "goods": {"wood": 2, "stone": 2, "livestock": 2}}
    doubled = {"sushi_shop": {"action": [{"kind": "pay", "goods": {"fish": 1}}, gain]}}
    first, *_ = value_all(Experiment(settings("harbour", doubled, deals=1200)))
    assert (first.card.id, first.verdict, first.deciding_side) == ("sushi_shop", "too strong", "use")


def test_twice_the_yield_is_found_although_everyone_may_use_the_building():
    doubled = {"bakehouse": {"action": {"get": {"bread": 2, "franc": 1}}}}
    before, after = (
        value_all(Experiment(settings("le-havre", changes, deals=deals, only=("bakehouse",))))[0]
        for changes, deals in (({}, 40), (doubled, 120))
    )
    assert before.verdict != "too strong"
    assert after.sides["use"].verdict == "too strong"


def test_ten_more_value_adds_ten_in_the_games_where_the_seat_would_not_have_owned_it():
    value = load_rulebook("le-havre").buildings["bank"].value
    gift = Arm("gift", "bank")
    plain, richer = (gift_trial({"bank": {"value": value + more}}, "bank", 900) for more in (0, 10))
    rise = richer.effect(gift) - plain.effect(gift)
    # The seat is one of three, so it would have owned the Bank in at most a third of the games.
    assert rise.margin < 3
    assert 10 * 2 / 3 - rise.margin < rise.value < 10 + rise.margin


@pytest.mark.parametrize("field", ["score", "win", "lead"])
def test_an_arm_that_changes_nothing_gives_exactly_zero(field):
    effect = gift_trial({}, "colliery", 30, kind="nothing").effect(Arm("nothing", "colliery"), field)
    assert (effect.low, effect.high, effect.deals) == (0, 0, 30)
