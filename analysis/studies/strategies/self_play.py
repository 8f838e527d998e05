"""The tuned bot in every seat: seat advantage and scores."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from analysis.experiments.experiment import Experiment
from analysis.experiments.tournament import REFERENCE
from analysis.experiments.trial import BASELINE, Trial
from analysis.report.document import Column, DataTable, Section, Text
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.shared.findings import finding, frame_of, share_finding
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, finding_cells, ranged
from analysis.studies.shared.phrases import share_text
from analysis.studies.strategies.card_use import card_columns
from analysis.studies.strategies.plan import Plan
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, Results
from sim.wording import listed

SEAT_TOLERANCE = 0.02  # a smaller gap from an even win share does not matter

Seat = tuple[int, int]  # (players, seat)


def play_self(experiment: Experiment, plan: Plan) -> list[Trial]:
    trials = [
        Trial(table, (load_policy(REFERENCE, table),) * table.players, experiment.settings.seed,
              describe=_columns, with_cards=True)
        for table in experiment.settings.tables
    ]  # fmt: skip
    experiment.play_all({trial: {BASELINE: plan.self_play_deals()} for trial in trials})
    return trials


def _columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0].T
    return {
        "seat_win": seats["win"],
        "seat_score": seats["score"],
        "winning_score": seats["score"].max(axis=0),
        "mean_score": seats["score"].mean(axis=0),
        "rounds": results.games["rounds"][0],
        **card_columns(batch, results),
    }


def seat_advantage(trials: Sequence[Trial]) -> Part:
    tables = {trial.table.players: trial for trial in trials if trial.table.players > 1}
    seats = [(players, seat) for players in tables for seat in range(players)]
    shares = {(players, seat): tables[players].described("seat_win", seat) for players, seat in seats}
    verdicts = judge({seat: share - 1 / seat[0] for seat, share in shares.items()}, SEAT_TOLERANCE)
    findings, rows = [], []
    for players, seat in seats:
        trial, key, subject = tables[players], (players, seat), f"seat_{seat}"
        wins = share_finding(subject, players, "seat_win_share", shares[key], verdicts[key])
        gap = trial.described("seat_score", seat) - trial.described("mean_score")
        lead = finding(subject, players, "seat_lead", gap)
        findings += [wins, lead]
        rows.append(wins | finding_cells("lead", lead) | {"seat": seat, "even": 1 / players})
    columns = [
        PLAYERS,
        Column("seat", "Seat", about="Seat 0 moves first."),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
        ranged("lead", f"Above the average, in {trials[0].table.definition.score_unit}", "+.1f"),
        DEALS,
    ]
    caption = (
        "The same bot plays every seat. A seat is fair if it is shown to be within "
        f"{100 * SEAT_TOLERANCE:g} wins in 100 games of an even share."
    )
    section = Section("Seat advantage", [DataTable("Seats", frame_of(rows), columns, caption)], id="seats")
    return Part([_seat_headline(shares, verdicts)], [section], findings)


def _seat_headline(shares: Mapping[Seat, Estimate], verdicts: Mapping[Seat, str]) -> Text:
    unfair = [seat for seat, verdict in verdicts.items() if verdict in (TOO_STRONG, TOO_WEAK)]
    players, seat = max(unfair or shares, key=lambda key: abs(shares[key].value - 1 / key[0]))
    if unfair:
        opening = f"Turn order matters with {listed(sorted({key[0] for key in unfair}), 'or')} players."
    elif set(verdicts.values()) == {FAIR}:
        opening = "Turn order hardly matters."
    else:
        opening = "Whether turn order matters is too close to call."
    ordinal = ("first", "second", "third", "fourth", "fifth")[seat]
    return (
        f"{opening} The largest gap is with {players} players, where the {ordinal} player wins "
        f"{share_text(shares[players, seat])} against an even share of {1 / players:.0%}."
    )


def scores(trials: Sequence[Trial]) -> Part:
    findings, rows = [], []
    for trial in trials:
        winner, average, rounds = (
            finding(REFERENCE, trial.table.players, measure, trial.described(measure))
            for measure in ("winning_score", "mean_score", "rounds")
        )
        findings += [winner, average, rounds]
        rows.append(winner | finding_cells("average", average) | {"rounds": rounds["estimate"]})
    columns = [
        PLAYERS,
        Column("estimate", "Winner's score", ".1f", INTERVAL),
        ranged("average", "Everyone's score", ".1f"),
        Column("rounds", "Rounds", ".1f"),
        DEALS,
    ]
    unit = trials[0].table.definition.score_unit
    caption = f"Averages in {unit}, with tuned in every seat. Compare them with the scores at your own table."
    table = DataTable("Scores in self-play", frame_of(rows), columns, caption)
    return Part([], [Section("What the bots score", [table], id="scores")], findings)
