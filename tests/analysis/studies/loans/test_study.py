from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl
import pytest

from analysis.cli import main
from analysis.lab.findings import Finding
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import mean_of
from analysis.stats.verdicts import UNDECIDED, Verdict
from analysis.studies.catalogue import study
from analysis.studies.loans import advice, borrowing, debt, harsher_terms, repaying
from analysis.studies.loans.borrowing import DEBT, LEAD_GAINED, LOSES, PAYS, SELDOM_ARISES, WINS
from analysis.studies.loans.habits import AVOIDER, BORROWER, HABITS, LOAN_COUNTS, TAKEN, WARY, habit_trial
from analysis.studies.loans.terms import changed, differ_in_loans, terms_of, with_term
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play
from sim.play.replays import replay_game
from tests.analysis.report.browser import check_page, check_summary


def lab_for(players, variant=None, **settings):
    """Its bots do not adapt, which would take long."""
    return Lab(Settings(load_rulebook("le-havre", variant), (players,), **settings))


def run(out, *flags, game="le-havre"):
    return main(["study", "loans", game, "--out", str(out), *flags])


def read(folder):
    return pl.read_csv(folder / "findings.csv", infer_schema_length=None)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


@pytest.fixture(scope="module")
def for_two():
    lab = lab_for(2, deals=80)
    lab.answer(advice.answer)
    return lab


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    assert run(out, "--players", "2", "--deals", "12", "--policy", "tuned") == 0
    return out


def test_with_two_players_the_advice_rests_on_a_wary_player_who_does_not_starve(for_two):
    found = for_two.findings
    wins, loans = (
        [found.get(one, name, 2).value for name in (AVOIDER, WARY, BORROWER)] for one in (WINS, TAKEN)
    )
    assert wins[0] < 0.1 < 0.2 < wins[1] < wins[2]
    assert loans[0] < 1 < 3 < loans[1] < 0.75 * loans[2]
    (headline,) = for_two.answer(borrowing.answer).gains.values()
    assert 0 < headline.estimate.low < headline.estimate.high < found.get(LEAD_GAINED, DEBT, 2).value / 2
    assert for_two.answer(advice.answer).to_borrow == {headline.verdict: [2]} and headline.word == PAYS


def test_with_two_players_debt_builds_up_and_is_best_repaid_together(for_two):
    assert for_two.answer(repaying.answer).when[2].word == repaying.TOGETHER
    held, new = ([one.value for one in for_two.findings.where(measure)] for measure in (debt.HELD, debt.NEW))
    assert sum(new) == pytest.approx(for_two.findings.get(TAKEN, debt.ORDINARY, 2).value)
    assert held[:4] == pytest.approx(np.cumsum(new)[:4], abs=0.05)  # nobody repays so early
    assert held[-1] < max(held) == for_two.answer(debt.answer).peak.value


def test_debt_costs_its_interest_and_a_franc_for_each_loan_or_three_if_it_is_left(for_two):
    mean = {field: for_two.findings.get(one, debt.ORDINARY, 2).value for field, one in LOAN_COUNTS.items()}
    expected = mean["interest_paid"] + mean["loans_repaid"] + 3 * mean["loans_left"]
    assert for_two.findings.get(debt.NET_COST, debt.ORDINARY, 2).value == pytest.approx(expected)


@pytest.mark.parametrize("bot", ["expert", "tuned"])
def test_each_habit_does_what_its_name_says(bot):
    lab = lab_for(3, policies=(bot,))

    def mean(habit, field="loans_taken"):
        return lab.play(habit_trial(lab, lab.tables[0], habit), 40).level(field).value

    assert mean(AVOIDER) < 0.1 * mean(BORROWER)
    assert mean(AVOIDER) < mean(WARY) < mean(BORROWER) < mean("spend_down")
    assert mean("repay_at_once", "interest_paid") < mean(BORROWER, "interest_paid")
    assert mean("local_court", "loans_cancelled") > 1.5 * mean(BORROWER, "loans_cancelled")


def test_expert_repays_when_its_habit_says():
    lab = lab_for(2)  # which has no court to cancel a loan

    def rounds_left_at_repayments(habit):
        for game in (0, 2):  # the studied seat is the first
            steps = replay_game(habit_trial(lab, lab.tables[0], habit).batch((), game, 1)).steps
            for before, after in pairwise(steps):
                if after.extra["loans"][0] < before.extra["loans"][0]:
                    yield steps[-1].round - after.round

    assert set(rounds_left_at_repayments(BORROWER)) == {0}
    assert max(rounds_left_at_repayments("repay_at_once")) >= 3


def test_every_habit_and_opponent_adapts_to_the_cards_and_not_to_the_terms():
    refitted, seen = load_policy("expert", Table(load_rulebook("le-havre"), 4)).network, set()

    def adapt(bot, table):
        seen.add((terms_of(table).interest, table.rulebook.buildings["bank"].value))
        return replace(bot, network=refitted)

    lab = lab_for(3, {"loan": {"interest": 4}, "buildings": {"bank": {"value": 20}}}, adapt=adapt)
    trials = [habit_trial(lab, lab.tables[0], habit) for habit in HABITS]
    assert all(bot.network is refitted for trial in trials for bot in trial.lineup)
    assert seen == {(1, 20)} and {terms_of(trial.table).interest for trial in trials} == {4}


@pytest.mark.parametrize(("players", "term", "value"), [(2, "repay", 12), (3, "interest", 4)])
def test_under_harsh_terms_borrowing_loses(players, term, value):
    lab = lab_for(players, deals=40)
    (found,) = lab.settle([borrowing.borrowing_question(lab, with_term(lab.tables[0], term, value))])
    assert found.is_surely(LOSES)


def test_master_plays_the_headline_again_at_full_depth():
    lab = lab_for(2, deals=3, depth="full")
    (headline,) = borrowing.answer(lab).gains.values()
    assert headline.under_master.known and headline.under_master.value != headline.value


@pytest.mark.parametrize(
    ("at_once", "together", "best"),
    [
        (-18, 1, Verdict(repaying.TOGETHER)),
        (-2.3, 0, Verdict(repaying.TOGETHER, is_sure=False)),
        (-18, -5, Verdict(repaying.AT_THE_END)),
        (4, 9, Verdict(repaying.TOGETHER)),
        (9, 4, Verdict(repaying.EARLY)),
        (1, 1, Verdict(repaying.ANY_TIME)),
        (np.nan, 0, UNDECIDED),
    ],
)
def test_the_time_to_repay_follows_the_gains_over_waiting(at_once, together, best):
    gains = (mean_of(value + np.tile([-3.0, 3.0], 50)) for value in (at_once, together))
    plans = (Finding(repaying.OVER_WAITING, "", 2, one, verdict=repaying.SCALE.judge(one)) for one in gains)
    assert repaying.best_time(*plans) == best


@pytest.mark.parametrize(
    ("spread", "best"), [(15, Verdict(repaying.ANY_TIME, is_sure=False)), (60, UNDECIDED)]
)
def test_a_rough_gain_of_about_nothing_probably_allows_any_time(spread, best):
    gain = mean_of(np.tile([-spread, spread], 50))
    plan = Finding(repaying.OVER_WAITING, "", 2, gain, verdict=repaying.SCALE.judge(gain))
    assert plan.verdict == UNDECIDED and repaying.best_time(plan, plan) == best


def test_one_bot_plays_every_documented_measure(folder):
    findings = read(folder)
    of_a_habit = ["worth", "lead", "win_share", "wins", *LOAN_COUNTS]
    documented = {
        **{habit: [*of_a_habit, *(f"{name}_short" for name in of_a_habit)] for habit in HABITS},
        "borrowing": ["worth", "lead", "win_share"],
        "debt": ["worth", "lead", "lead_short", "win_share", "worth_with_1_other_borrowers"],
        "loan": ["worth", "cost_of_loan_1", "cost_of_loan_8"],
        "repayment": [f"lead_{plan}" for plan in repaying.PLANS],
        "interest": ["lead_at_1", "lead_at_2"],
        "repay": ["lead_at_5", "lead_at_8"],
        "end_penalty": ["lead_at_7", "lead_at_15"],
        "cure": ["lead_at_2"],
        "ordinary_play": ["loans_in_round_14", "borrower_share", "loans_taken_short"],
        "avoiding_is_the_main_way_to_lose": ["lead"],
        "debt_pays_less_in_a_crowd": ["worth"],
        "debt_pays_less_when_short": ["score_share"],
        "house_rule_cures_debt": ["lead_without", "lead_with", "lead_with_care"],
    }
    names = findings.select("subject", "measure").rows()
    assert {(subject, name) for subject in documented for name in documented[subject]} <= set(names)
    assert findings["measure"].str.contains(r"^score_with_\d+_loans$").any()
    assert len(names) == len(set(names)) and set(findings["bot"]) == {"tuned"}
    assert set(findings.filter(pl.col("measure").str.ends_with("_short"))["length"]) == {"short"}
    loan = row(findings, "loan", "worth")
    assert loan["verdict"] != "too strong" and loan["rank"] > 1 and loan["length"] == "standard"


@pytest.mark.parametrize("length", ["", "_short"])
def test_the_rows_of_score_and_wins_carry_the_verdict_on_the_lead(folder, length):
    findings = read(folder)
    for subject in (DEBT, *HABITS):
        lead, *others = (row(findings, subject, name + length) for name in ("lead", "worth", "win_share"))
        assert lead["verdict"] is not None
        assert {(one["verdict"], one["probably"]) for one in others} == {(lead["verdict"], lead["probably"])}


def test_the_terms_that_are_offered_stop_borrowing_from_paying():
    lab = lab_for(3, deals=80, policies=("tuned",))
    offered = harsher_terms.answer(lab)
    before, after = (lab.findings.get(LEAD_GAINED, name, 3) for name in ("borrowing", "cure"))
    assert before.word == PAYS != after.word and after.value < before.value
    assert offered.changes and offered.changes.items() <= dict(offered.fix.rulebook.loan).items()
    assert 1 < lab.findings.get(harsher_terms.TIPPING_POINT, "interest", 3).value < 8


def test_the_page_works_and_the_summary_fits_on_one(folder):
    check_summary(folder)
    check_page(folder / "report.html")


def test_the_naive_slope_is_the_line_of_best_fit(folder):
    lab = lab_for(2, policies=("tuned",))
    seats = play(lab.trial(lab.tables[0]).batch((), 0, 12)).seats[0]
    slope = np.polyfit(seats["loans_taken"].ravel(), seats["score"].ravel(), 1)[0]
    found = row(read(folder), "ordinary_play", "naive_score_per_taken")
    assert found["estimate"] == pytest.approx(slope, abs=1e-5)


def test_a_loan_that_brings_more_than_it_costs_is_found_and_ranked_first():
    lab = lab_for(2, {"loan": {"receive": 9}}, deals=8, policies=("tuned",), only=(AVOIDER,))
    report = study("loans", lab)
    loan = row(report.findings, "loan", "worth")
    assert (loan["verdict"], loan["rank"], report.values["advice"].surcharge) == ("too strong", 1, -4)
    assert "spend_down" not in report.findings["subject"]


def test_debt_is_not_said_to_pay_where_nobody_needs_a_loan():
    fed = {"setup": {"player": {"fish": 99, "meat": 99, "bread": 99}}}
    report = study("loans", lab_for(1, fed, deals=8, policies=("tuned",)))
    assert report.values["advice"].to_borrow == {Verdict(SELDOM_ARISES): [1]}
    assert report.sections == ["borrowing", "debt"]


def test_two_deals_are_enough_for_a_report_even_alone(tmp_path):
    assert run(tmp_path, "--players", "1", "--deals", "2", "--option", "length=short") == 0
    assert row(read(tmp_path), "debt", "worth")["length"] == "short"
    assert set(read(tmp_path)["bot"]) == {"expert"}


@pytest.mark.parametrize(
    ("rules", "term", "moved"),
    [
        ({}, "repay", {"repay": 8, "end_penalty": 10}),
        ({}, "end_penalty", {"end_penalty": 8}),
        ({}, "interest", {"interest": 8}),
        ({"heavy_interest": 3}, "interest", {"interest": 8, "heavy_interest": 10}),
        ({"interest_per_loan": 1}, "interest", {"interest_per_loan": 8}),
    ],
)
def test_a_term_moves_every_rule_that_would_be_a_way_round_it(rules, term, moved):
    table = changed(Table(load_rulebook("le-havre"), 3), {"loan": rules})
    assert terms_of(with_term(table, term, 8)) == terms_of(table).model_copy(update=moved)


def test_rulebooks_differ_in_loans_only_by_a_term():
    printed = load_rulebook("le-havre")
    assert differ_in_loans(printed, load_rulebook("le-havre", {"loan": {"interest": 2}}))
    assert not differ_in_loans(printed, load_rulebook("le-havre", {"buildings": {"bank": {"value": 20}}}))
    assert not differ_in_loans(load_rulebook("harbour"), load_rulebook("harbour"))


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("harbour", [], "Harbour has no loans"),
        ("le-havre", ["--only", "spend_dwon"], "nearest valid name is 'spend_down'"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(tmp_path, capsys, game, flags, message):
    assert run(tmp_path / "out", *flags, game=game) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
