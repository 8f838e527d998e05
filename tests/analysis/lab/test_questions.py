import pytest

from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.metrics import effect, level, reading
from analysis.lab.questions import Lab, Question
from analysis.lab.settings import Settings
from analysis.lab.sizes import Size
from analysis.stats.estimates import mean_of
from analysis.stats.verdicts import Scale, Verdict
from sim.games.table import Arm
from sim.inputs.rulebooks import load_rulebook

SCORE, IN_ROUND = Measure("score", "Score"), Measure("worth_in_round_{case}", "Worth", signed=True, digits=1)
SIZE = Size(quick=50, full=50, doublings=3, is_main=True)


def ask(lab, bar, **more):
    metric = level(lab.trial(lab.tables[0]), "score")
    return Question(SCORE, "game", metric, SIZE, scale=Scale(("low", "high"), (bar,)), **more)


def toy_lab(**settings):
    return Lab(Settings(load_rulebook("toy"), (3,), **settings))


def test_only_an_open_verdict_gets_more_deals_and_it_leaves_the_others_figures_alone(toy_files):
    (alone,), lab = (lab := toy_lab()).settle([ask(lab, 0)]), toy_lab()
    truth = toy_lab().usual_score(lab.tables[0])
    clear, close = lab.settle([ask(lab, 0), ask(lab, truth)])
    assert (clear.verdict, clear.estimate.deals) == (Verdict("high"), 50)
    assert (close.verdict.is_sure, close.estimate.deals) == (False, 400)
    assert clear.estimate.cells() == alone.estimate.cells()


def test_a_target_error_is_met_by_the_questions_that_have_it(toy_files):
    lab = toy_lab(target_error=0.2)
    targeted, other = lab.settle([ask(lab, 0), ask(lab, 0, has_target=False)])
    assert 0.1 < targeted.estimate.margin <= 0.2 < other.estimate.margin


def test_metrics_of_one_deal_are_paired(toy_files):
    lab = toy_lab()
    trial, cash = lab.trial(lab.tables[0]), Arm("cash_instead", "hut_0", amount=3, at_round=6)
    difference = reading(trial, lambda played: played.level("score", cash), cash) - level(trial, "score")
    by_levels, by_effect = lab.settle(
        Question(SCORE, "game", metric, SIZE) for metric in (difference, effect(trial, cash, "score"))
    )
    assert by_levels.estimate.cells() == pytest.approx(by_effect.estimate.cells())


def test_a_row_is_named_from_its_case_and_only_a_sure_verdict_stands():
    estimate = mean_of(range(-10, 10))
    probable = Finding(IN_ROUND, "mill", 2, estimate, case=4, verdict=Verdict("too weak", is_sure=False))
    found = Findings([probable, Finding(SCORE, "mill", 2)])
    rows = found.frame().select("measure", "verdict", "probably").rows()
    assert rows == [("worth_in_round_4", "too close to call", "too weak")]
    assert str(found.get(IN_ROUND, "mill", 2, case=4)) == "\N{MINUS SIGN}0.5"
    assert not found.get(IN_ROUND, "mill", 2, case=5).known


@pytest.mark.parametrize(("depth", "bar", "holds"), [("quick", 5, None), ("full", 5, True)])
def test_master_plays_a_headline_again_only_at_full_depth(depth, bar, holds):
    lab = Lab(Settings(load_rulebook("harbour"), (2,), depth=depth, deals=10))
    (found,) = lab.settle([ask(lab, bar)])
    lab.recheck([found])
    assert found.holds is holds
    assert found.under_master is None if holds is None else found.under_master.value != found.value
