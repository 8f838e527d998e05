import numpy as np
import polars as pl
import pytest

from analysis.cli import main
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.stats.estimates import mean_of
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.measure.ordinary_play import naive_slope
from analysis.studies.loans.measure.trials import loan_trial
from analysis.studies.loans.results import Sweep
from analysis.studies.loans.write.sweeps import needed, stopping_point
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import play
from tests.analysis.report.browser import check_page


def study(out, *flags, game="le-havre"):
    return main(["study", "loans", game, "--out", str(out), *flags])


def read(folder):
    return pl.read_csv(folder / "findings.csv", infer_schema_length=None)


def row(findings, subject, measure):
    return findings.filter(subject=subject, measure=measure).row(0, named=True)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    assert study(out, "--players", "3", "--deals", "120") == 0
    return out


def test_a_loan_that_pays_out_more_than_it_costs_is_found_and_ranked_first(tmp_path, capsys):
    variant, out = tmp_path / "planted.toml", tmp_path / "out"
    variant.write_text("[loan]\nreceive = 9\n")
    assert (
        study(out, "--players", "2", "--deals", "100", "--only", "never_borrow", "--variant", str(variant))
        == 0
    )
    first = read(out).row(0, named=True)
    assert (first["subject"], first["verdict"], first["rank"]) == ("loan", "too strong", 1)
    assert 0 < first["low"] < 9 - 5 < first["high"] + 1
    assert "1. The loan is too strong" in capsys.readouterr().out
    assert "was tuned again in this study" in (out / "report.md").read_text()


def test_the_printed_loan_is_no_source_of_money(shipped):
    loan = row(read(shipped), "loan", "worth")
    assert loan["verdict"] != "too strong" and loan["rank"] > 1
    assert "No habit was tuned in this study" in (shipped / "report.md").read_text()


def test_each_habit_does_what_its_name_says(shipped):
    findings = read(shipped)

    def level(habit, measure):
        return row(findings, habit, measure)["estimate"]

    carried = level("borrow_and_carry", "loans_taken")
    assert level("never_borrow", "loans_taken") < 0.1 * carried
    assert level("spend_down", "loans_taken") > carried
    assert level("repay_at_once", "interest_paid") < level("borrow_and_carry", "interest_paid")
    assert level("local_court", "loans_cancelled") > level("borrow_and_carry", "loans_cancelled")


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


def test_the_page_works_and_opens_with_five_findings(shipped):
    page = (shipped / "report.html").read_text()
    headlines = page.split('<ol class="headlines">')[1].split("</ol>")[0]
    assert (headlines.count("<li>"), headlines.count("?")) == (5, 4)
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
        ({1: 0.1, 3: -20}, "not shown to pay even at 1"),
    ],
)
def test_a_tipping_point_is_where_a_clear_gain_falls_through_zero(gains, answer):
    noise = np.tile([-3.0, 3.0], 50)
    sweep = Sweep({value: mean_of(gain + noise) for value, gain in gains.items()})
    assert stopping_point(sweep).startswith(answer)


def test_the_headline_says_for_each_player_count_what_would_stop_debt():
    noise = np.tile([-3.0, 3.0], 50)
    gains = {2: (30, 25, 20), 3: (30, 10, -30), 4: (30, 0.1, 0.1), 5: (0.1, -5, -9)}
    sweeps = {
        players: Sweep({value: mean_of(gain + noise) for value, gain in zip((1, 3, 5), row, strict=True)})
        for players, row in gains.items()
    }
    assert needed(sweeps) == (
        "must be about 4 with 3 players; it changes too little with 2 players, even at 5; "
        "it has no clear tipping point with 4 players"
    )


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
