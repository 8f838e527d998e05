from collections import Counter, defaultdict
from dataclasses import replace

import polars as pl
import pytest

import analysis
from analysis.cli import main
from analysis.lab.experiment import SMALL_BATCH_GAMES
from analysis.lab.findings import Finding, Findings
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate
from analysis.studies.catalogue import study
from analysis.studies.pacing import lead, sources
from analysis.studies.pacing.games import lead_frames
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play
from sim.play.recording import move_rows, round_rows
from sim.play.runner import ThreadRunner
from tests.analysis.report.browser import check_summary


def settings_for(game, options=None, **flags):
    return Settings(load_rulebook(game, options=options), **flags)


def row_of(findings, measure, players, subject="game"):
    return findings.filter(measure=measure, players=players, subject=subject).row(0, named=True)


def lead_figures(scores, wins):
    """Of one game, by subject. `scores` is by round and seat."""
    rounds = pl.LazyFrame(
        {"game": 0, "round": number, "seat": seat, "score": score}
        for number, row in enumerate(scores, 1)
        for seat, score in enumerate(row)
    )
    seats = pl.LazyFrame({"game": 0, "seat": seat, "win": float(win)} for seat, win in enumerate(wins))
    figures = defaultdict(dict)
    for question in lead_frames(rounds, seats, ["score"]):
        for row in question.collect().to_dicts():
            figures[row["subject"]] |= {key.removesuffix("_by_score"): value for key, value in row.items()}
    return figures


def test_a_tie_is_no_change_of_lead_and_those_who_are_level_share_it():
    scores = [(0, 0, 0), (2, 1, 0), (2, 2, 0), (3, 2, 1), (3, 3, 1), (3, 5, 1), (6, 6, 2), (6, 7, 2)]
    figures = lead_figures(scores, wins=(0, 1, 0))
    rounds = [figures[f"stage_{stage}"]["round"] for stage in range(10, 101, 10)]
    assert rounds == [1, 2, 2, 3, 4, 5, 6, 6, 7, 8]
    wins = [figures[f"stage_{stage}"]["leader_wins"] for stage in (10, 20, 40, 50, 70, 100)]
    assert wins == pytest.approx([1 / 3, 0, 1 / 2, 0, 1, 1])
    assert [figures[f"stage_{stage}"]["gap"] for stage in (10, 50, 60, 70)] == [0, 1, 0, 2]
    game = figures["game"]
    assert (game["lead_changes"], game["late_lead_changes"], game["lead_for_good"]) == (1, 1, 5)
    assert not game["late_upset"]


def test_a_tie_break_can_turn_the_last_round_and_no_earlier_stage_sees_it():
    figures = lead_figures([(1, 0), (3, 1), (4, 4)], wins=(0, 1))
    assert [figures[stage]["leader_wins"] for stage in ("stage_90", "stage_100")] == [0, 1]
    assert figures["stage_90"]["last_wins"] == 1
    game = figures["game"]
    assert (game["lead_changes"], game["lead_for_good"], game["late_upset"]) == (1, 3, True)


def test_a_shared_victory_is_no_upset():
    figures = lead_figures([(1, 0), (3, 1), (4, 4)], wins=(0.5, 0.5))
    assert figures["stage_50"]["leader_wins"] == 1
    game = figures["game"]
    assert (game["lead_changes"], game["lead_for_good"], game["late_upset"]) == (0, 1, False)


def test_the_findings_are_what_a_plain_count_of_the_tables_gives(monkeypatch):
    monkeypatch.setattr("analysis.lab.experiment.RECORDED_GAMES", 50)
    games, settings = 140, settings_for("harbour", {"high_tide": True}, players=(3,), deals=140)
    report, (table,) = study("pacing", Lab(settings)), settings.tables
    lineup = settings.lineup(table)
    batch = Batch(table, lineup, 0, 0, games, record=True, judge=lineup[0].network)
    results = play(batch)
    wins, scores = results.seats[0]["win"], results.seats[0]["score"]
    hires, bought, first_boat = Counter(), defaultdict(list), {}
    for move in move_rows(batch, results).iter_rows(named=True):
        seat = move["game"], move["seat"]
        hires[seat] += move["kind"] == "hire"
        bought[seat] += [move["round"]] * (move["kind"] == "buy")
        if move["boats"] > 0:
            first_boat.setdefault(seat, move["round"])
    fourth = {seat: rounds[3] for seat, rounds in bought.items() if len(rounds) > 3}
    favourites = []
    for (game,), rounds in round_rows(batch, results).group_by("game"):
        outlook = rounds.filter(round=(rounds["round"].max() + 1) // 2).sort("seat")["outlook"].to_numpy()
        favourites.append((wins[game][outlook == outlook.max()] > 0).mean())
    expected = {
        ("winner_score", "game"): scores.max(axis=1).mean(),
        ("winner_moves", "hire"): sum(count * wins[seat] for seat, count in hires.items()) / games,
        ("other_moves", "hire"): sum(count * (1 - wins[seat]) for seat, count in hires.items()) / (2 * games),
        ("milestone_share", "buy_4"): len(fourth) / (3 * games),
        ("milestone_round", "buy_4"): sum(fourth.values()) / len(fourth),
        ("milestone_round", "first_boats"): sum(first_boat.values()) / len(first_boat),
        ("leader_wins_by_outlook", "stage_50"): sum(favourites) / games,
    }
    found = {key: row_of(report.findings, key[0], 3, key[1])["estimate"] for key in expected}
    assert found == pytest.approx(expected, abs=1e-4)
    # The seats of one deal are not independent, so the interval is that of the deals' means.
    row, means = row_of(report.findings, "score", 3), scores.mean(axis=1)
    assert row["deals"] == games
    assert row["high"] - row["estimate"] == pytest.approx(2 * means.std() / games**0.5, rel=0.15)
    assert not report.findings.select("measure", "subject").is_duplicated().any()
    assert set(report.findings["bot"]) == {"expert"}
    assert report.values["lead"].judge == "outlook" and report.values["timing"].has_stand_ins
    assert report.values["sources"] is None  # every point is bought


def test_le_havre_alone_and_with_two_players(tmp_path):
    findings = analysis.run_study("pacing", "le-havre", tmp_path, players=[1, 2], deals=80)

    def value(*key):
        return row_of(findings, *key)["estimate"]

    assert row_of(findings, "outlook_edge", 2)["verdict"] == "better"
    assert [value("round", players, "stage_100") for players in (1, 2)] == [7, 14]
    for players, group in ((1, ""), (2, "winner_"), (2, "other_")):
        points = findings.filter(measure=f"{group}points", players=players)["estimate"].sum()
        assert points == pytest.approx(value(f"{group}score", players))
    firsts = [value("milestone_round", 2, f"first_{name}") for name in ("buildings", "ships", "steel")]
    assert firsts == sorted(firsts)
    assert not findings.filter(
        pl.col("measure").str.contains("lead|winner|extra|gap|decided"), players=1
    ).height
    of_judges = "leader_wins last_wins decided lead_changes late_lead_changes lead_for_good late_upset"
    of_seats = "score moves turns points visits card_points milestone_share milestone_round"
    assert set(findings["measure"]) == {
        *("round", "mean_score", "gap", "outlook_edge"),
        *(f"{name}_by_{judge}" for name in of_judges.split() for judge in ("score", "outlook")),
        *(group + name for name in of_seats.split() for group in ("", "winner_", "other_", "extra_")),
    }
    check_summary(tmp_path)


@pytest.mark.parametrize("players", [1, 2])
def test_the_smallest_study_claims_nothing_of_the_lead_and_opens_with_a_chart(players):
    report = study("pacing", Lab(settings_for("harbour", players=(players,), deals=2)))
    answer, first = report.values["lead"], report.exhibits("summary")[0]
    if players == 1:
        assert answer is None and first is report.values["timing"].scores
    else:
        assert not any(answer.half_time.values()) and first is answer.chances
    assert report.claim


def test_the_game_is_decided_from_the_stage_after_which_the_leader_stays_safe():
    shares = dict(zip(range(10, 100, 10), (0.5, 0.6, 0.82, 0.78, 0.81, 0.83, 0.9, 0.9, 0.95), strict=True))
    wins = {stage: replace(Estimate.exact(share), least_margin=0.04) for stage, share in shares.items()}
    row = lead.decided(wins, 2, "score").row()
    assert (row["measure"], row["low"], row["estimate"], row["high"]) == ("decided_by_score", 0.3, 0.5, 0.7)


@pytest.mark.parametrize(("first", "counts"), [(0.73, [2]), (0.67, []), (0.55, [])])
def test_an_edge_is_early_if_the_first_leader_clearly_has_over_half_of_it(first, counts):
    early, later = (
        Finding(lead.LEADER_WINS, stage, 2, replace(Estimate.exact(share), least_margin=0.02), "score")
        for stage, share in (("stage_10", first), ("stage_50", 0.82))
    )
    assert list(lead.early_edges(Findings([early, later]), [later])) == counts


def test_feeding_interest_and_repaying_are_one_row_of_the_score():
    lab = Lab(settings_for("le-havre", players=(2,), deals=10))
    rows = {row[0].text: row[1].number for row in sources.answer(lab).table.body}
    parts = [lab.findings.get(sources.POINTS, kind, 2, "winner_") for kind in ("feed", "interest", "repay")]
    assert rows[sources.ROWS["repay"].capitalize()] == pytest.approx(sum(one.value for one in parts))


@pytest.mark.parametrize(("bar", "word"), [(0.62, lead.DECIDED), (0.99, lead.OPEN)])
def test_the_claim_follows_the_half_time_leader_s_wins(monkeypatch, bar, word):
    monkeypatch.setattr(lead, "DECISIVE", bar)
    answer = study(
        "pacing", Lab(settings_for("harbour", {"high_tide": True}, players=(2,), deals=150))
    ).values["lead"]
    assert [name for name, found in answer.half_time.items() if found] == [word]
    assert answer.half_time[word][0].value == answer.chances.lines["2 players"][0.5].value


def test_master_plays_the_headline_again_at_full_depth():
    findings = study("pacing", Lab(settings_for("harbour", players=(2,), depth="full", deals=10))).findings
    again = findings.filter(pl.col("under_master").is_not_null())
    assert again.select("measure", "subject").rows() == [("leader_wins_by_outlook", "stage_50")]


def test_a_game_without_an_expert_is_judged_by_its_score_until_the_target_is_met(toy_files):
    report = study("pacing", Lab(settings_for("toy", players=(2,), target_error=4.0)))
    row = row_of(report.findings, "leader_wins_by_score", 2, "stage_50")
    assert report.values["lead"].judge == "score" and row["deals"] > 200
    assert 0.02 < row["high"] - row["estimate"] <= 0.04


def test_a_stopped_study_plays_only_the_rest_and_ends_with_the_same_figures(toy_files, tmp_path, monkeypatch):
    monkeypatch.setattr("analysis.lab.checkpoints.SAVE_SECONDS", 0)
    settings, played = settings_for("toy", players=(3,), deals=700), []

    class Watched(ThreadRunner):
        def map(self, batches):
            return super().map(played.append(batch.games) or batch for batch in batches)

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study("pacing", Lab(settings, progress=stop, checkpoint_folder=tmp_path))
    resumed = study("pacing", Lab(settings, Watched(), checkpoint_folder=tmp_path))
    assert sum(played) == 700 - SMALL_BATCH_GAMES
    assert resumed.findings.equals(study("pacing", Lab(settings)).findings)


@pytest.mark.parametrize(
    ("flags", "message"), [("--only colliery", "no cards"), ("--policy tuned --policy greedy", "once")]
)
def test_bad_input_is_refused_before_the_folder_is_made(tmp_path, capsys, flags, message):
    assert main(["study", "pacing", "le-havre", "--out", str(tmp_path / "out"), *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
