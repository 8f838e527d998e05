import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl
import pytest

from analysis.cli import main
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.stats.estimates import mean_of
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.measure.cures import search
from analysis.studies.loans.measure.deciding import seat_deciding_bot, with_habit
from analysis.studies.loans.measure.ordinary_play import naive_slope
from analysis.studies.loans.measure.other_bots import retest_outcome
from analysis.studies.loans.measure.seating import seat_habits
from analysis.studies.loans.measure.trials import against, loan_trial
from analysis.studies.loans.results import Cure, Sweep
from analysis.studies.loans.sizes import SIZES
from analysis.studies.loans.terms import changed, terms_of, with_term
from analysis.studies.loans.write.labels import term_name, terms_sentence
from analysis.studies.loans.write.sweeps import stopping_point
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play
from sim.play.replays import replay_game
from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary


def about(value):
    return mean_of(value + np.tile([-3.0, 3.0], 50))


def sweep_of(today, gains):
    return Sweep(today, {value: about(gain) for value, gain in gains.items()})


def tuned_study(folder, loan, *flags):
    """The findings and the report under other terms of the loan."""
    variant, out = folder / "terms.toml", folder / "out"
    variant.write_text(f"[loan]\n{loan}\n")
    assert study(out, "--only", "never_borrow", "--policy", "tuned", "--variant", str(variant), *flags) == 0
    return read(out), (out / "report.md").read_text(encoding="utf-8")


def study(out, *flags, game="le-havre"):
    return main(["study", "loans", game, "--out", str(out), *flags])


def read(folder):
    return pl.read_csv(folder / "findings.csv", infer_schema_length=None)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    assert study(out, "--players", "3", "--deals", "70") == 0
    return out


def test_a_loan_that_pays_out_more_than_it_costs_is_found_and_ranked_first(tmp_path, capsys):
    findings, report = tuned_study(tmp_path, "receive = 9", "--players", "2", "--deals", "100")
    first = findings.row(0, named=True)
    assert (first["subject"], first["verdict"], first["rank"]) == ("loan", "too strong", 1)
    assert 0 < first["low"] < 9 - 5 < first["high"] + 1
    assert "1. The loan is too strong" in capsys.readouterr().out
    assert "was tuned again in this study" in report
    assert set(findings["bot"]) == {"tuned"} and "expert" not in report


def test_the_printed_loan_is_no_source_of_money(shipped):
    loan = row(read(shipped), "loan", "worth")
    assert loan["verdict"] != "too strong" and loan["rank"] > 1
    assert "No habit was tuned in this study" in (shipped / "report.md").read_text()


@pytest.mark.parametrize(("bot", "suffix"), [("expert", ""), ("tuned", "_under_tuned")])
def test_each_habit_does_what_its_name_says(shipped, bot, suffix):
    findings = read(shipped)

    def level(habit, measure):
        return row(findings.filter(bot=bot), habit, measure + suffix)["estimate"]

    carried = level("borrow_and_carry", "loans_taken")
    assert level("never_borrow", "loans_taken") < 0.1 * carried
    assert level("spend_down", "loans_taken") > carried
    assert level("repay_at_once", "interest_paid") < level("borrow_and_carry", "interest_paid")
    assert level("local_court", "loans_cancelled") > 1.5 * level("borrow_and_carry", "loans_cancelled")


def test_expert_repays_when_its_habit_says():
    table = Table(load_rulebook("le-havre"), 2)  # which has no court to cancel a loan
    experiment, expert = Experiment(Settings(table.rulebook)), load_policy("expert", table)

    def rounds_left_at_repayments(habit):
        trial = against(experiment, table, with_habit(expert, load_policy(habit, table), table), expert)
        for game in (0, 2):  # the studied seat is the first
            steps = replay_game(trial.batch((), game, 1)).steps
            for before, after in pairwise(steps):
                if after.extra["loans"][0] < before.extra["loans"][0]:
                    yield steps[-1].round - after.round

    assert set(rounds_left_at_repayments("borrow_and_carry")) == {0}
    assert max(rounds_left_at_repayments("repay_at_once")) >= 3


def test_expert_gives_the_advice_and_tuned_the_sweeps(shipped):
    findings = read(shipped)
    assert (
        row(findings, "debt", "lead")["bot"] == row(findings, "repayment", "lead_at_once")["bot"] == "expert"
    )
    assert (
        row(findings, "debt", "lead_under_tuned")["bot"]
        == row(findings, "repay", "lead_at_5")["bot"]
        == "tuned"
    )
    assert "1. For expert bots," in (shipped / "summary.md").read_text(encoding="utf-8")
    assert "expert" in json.dumps(json.loads((shipped / "study.json").read_text())["policies"])


def test_every_habit_and_opponent_gets_the_refitted_network():
    rulebook = load_rulebook("le-havre")
    refitted = load_policy("expert", Table(rulebook, 4)).network
    settings = Settings(
        rulebook,
        (3,),
        policies=("expert",),
        adapt=lambda bot, _: replace(bot, network=bot.network and refitted),
    )
    experiment = Experiment(settings)
    (situation,) = seat_deciding_bot(experiment, seat_habits(experiment, SIZES["quick"])[0][:1])
    bots = [bot for trial in situation.trials.values() for bot in trial.lineup]
    assert len(bots) == 18
    assert all(bot.kind == "expert" and bot.network is refitted and not bot.styles for bot in bots)


def test_the_loans_of_the_rounds_add_up(shipped):
    findings = read(shipped).filter(subject="ordinary_play")
    for length, suffix in (("standard", ""), ("short", "_short")):
        rounds = findings.filter(pl.col("measure").str.starts_with("loans_in_round_"), length=length)
        total = row(findings, "ordinary_play", f"loans_taken{suffix}")["estimate"]
        assert rounds["estimate"].sum() == pytest.approx(total, abs=1e-4)


def test_harsher_terms_cost_the_borrower(shipped):
    findings = read(shipped)
    assert row(findings, "interest", "lead_at_9")["high"] < row(findings, "interest", "lead_at_0")["low"]
    assert row(findings, "repay", "lead_at_20")["estimate"] < row(findings, "repay", "lead_at_3")["estimate"]


def test_the_page_works_and_the_summary_fits_on_one(shipped):
    page = (shipped / "report.html").read_text()
    check_summary(shipped)
    assert "independent games" in page
    assert not read(shipped).select("subject", "players", "measure").is_duplicated().any()
    check_page(shipped / "report.html")


def test_the_sums_over_seats_match_the_rows():
    settings = Settings(load_rulebook("le-havre"), players=(3,))
    table, experiment = settings.tables[0], Experiment(settings)
    lineup = [load_policy(name, table) for name in ("tuned", "greedy", "never_borrow")]
    trial = experiment.play(loan_trial(experiment, table, lineup), 90)
    batch = trial.batch((), 0, 90)
    seats = play(batch).seats[0]
    slope = np.polyfit(seats["loans_taken"].ravel(), seats["score"].ravel(), 1)[0]
    assert naive_slope(Situation(table, True, trial, {}), "loans_taken").value == pytest.approx(slope)
    for place in range(3):
        expected = seats["score"][batch.seating() == place].mean()
        assert trial.described("place_score", place).value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("gains", "answer"),
    [
        ({1: 30, 3: 10, 5: -30}, "at 3.5"),
        ({1: 30, 3: 20}, "still pays at 3"),
        ({1: 30, 3: 0.1, 5: 0.1}, "somewhere above 1"),
        ({1: 0.1, 3: -20}, "no clear gain today"),
        ({0: 20, 1: -24, 3: -40}, "already loses"),
        ({0: -5, 1: 10, 3: -10}, "at 2.0"),
    ],
)
def test_debt_stops_paying_where_a_clear_gain_of_today_falls_through_zero(gains, answer):
    assert stopping_point(sweep_of(1, gains)).startswith(answer)


@pytest.mark.parametrize(
    ("needed", "tried"),
    [(2, [2, 4]), (3, [2, 3, 4]), (4, [2, 3, 4]), (5, [4, 5, 6, 9]), (7, [4, 6, 7, 9]), (10, [4, 9])],
)
def test_the_search_for_a_cure_starts_at_the_tipping_point_and_ends_at_the_least_that_is_enough(
    needed, tried
):
    cures = search(
        sweep_of(1, {1: 30, 3: 10, 5: -30, 9: -60}),
        lambda interest: Cure(None, interest, about(0), "yes" if interest >= needed else "no"),
    )
    assert [cure.interest for cure in cures] == tried


@pytest.mark.parametrize(
    ("again", "outcome"),
    [
        (43, "holds"),
        (177, "same direction, but larger"),
        (15, "same direction, but smaller"),
        (-5, "does not hold"),
    ],
)
def test_a_result_holds_under_another_bot_only_if_its_size_does(again, outcome):
    assert retest_outcome("too strong", about(40), about(again), tolerance=9) == outcome


@pytest.mark.parametrize(
    ("rules", "term", "moved", "name"),
    [
        ({}, "repay", {"repay": 8, "end_penalty": 10}, "repayment (and the end penalty by as much)"),
        ({}, "end_penalty", {"end_penalty": 8}, "end penalty"),
        ({}, "interest", {"interest": 8}, "interest"),
        (
            {"heavy_interest": 3},
            "interest",
            {"interest": 8, "heavy_interest": 10},
            "interest (and the interest for heavy debt by as much)",
        ),
        ({"interest_per_loan": 1}, "interest", {"interest_per_loan": 8}, "interest on each loan"),
    ],
)
def test_a_term_is_named_with_every_rule_that_its_sweep_moves(rules, term, moved, name):
    table = changed(Table(load_rulebook("le-havre"), 3), {"loan": rules})
    assert terms_of(with_term(table, term, 8)) == terms_of(table).model_copy(update=moved)
    assert term_name(terms_of(table), term) == name


@pytest.mark.parametrize(
    ("rules", "interest"),
    [
        ({}, "1 a round for any debt"),
        ({"heavy_interest": 3}, "1 a round, or 3 for heavy debt"),
        ({"interest_per_loan": 2}, "2 a round for each loan"),
    ],
)
def test_the_subtitle_gives_the_interest_that_is_in_force(rules, interest):
    terms = load_rulebook("le-havre").loan.model_copy(update=rules)
    assert terms_sentence(terms).endswith(f"Interest is {interest}.")


def test_no_cure_is_offered_where_debt_already_loses(tmp_path):
    findings, report = tuned_study(tmp_path, "heavy_interest = 3", "--players", "3", "--deals", "100")
    assert row(findings, "debt", "lead")["verdict"] == "loses"
    assert "avoid loans with 3 players" in report
    assert "| 3 | no clear gain today | no clear gain today | no clear gain today |" in report
    assert "too cheap" not in report and "cure" not in findings["subject"]


def test_debt_is_not_said_to_pay_where_nobody_needs_a_loan(tmp_path):
    free = "repay = 0\nend_penalty = 0\ninterest = 0\n[setup.player]\nfish = 99\nmeat = 99\nbread = 99"
    findings, report = tuned_study(tmp_path, free, "--players", "1", "--deals", "20")
    assert row(findings, "debt", "lead")["verdict"] == "seldom arises"
    assert "loans are seldom needed with 1 player" in report
    assert "| 1 | debt seldom arises | debt seldom arises | debt seldom arises |" in report
    assert "too cheap" not in report and "the others" not in report.split("## Limits")[0]
    assert set(findings.filter(subject="house_rule_cures_debt")["verdict"]) == {"does not apply"}


def test_two_deals_are_enough_for_a_report_even_alone(tmp_path):
    assert study(tmp_path, "--players", "1", "--deals", "2", "--option", "length=short") == 0
    assert row(read(tmp_path), "debt", "worth")["length"] == "short"


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("harbour", [], "Harbour has no loans"),
        ("le-havre", ["--only", "spend_dwon"], "nearest valid name is 'spend_down'"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(tmp_path, capsys, game, flags, message):
    assert study(tmp_path / "out", *flags, game=game) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
