"""When do things happen? How the score builds up, and when a player first gains what the game is about."""

from dataclasses import dataclass

from analysis.lab.findings import Findings
from analysis.lab.questions import Lab
from analysis.lab.seat_play import holding_name
from analysis.report.exhibits import Cell, Chart, Grid, figure, player_columns
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import Scale
from analysis.studies.pacing.games import END, HALF_TIME, STAGES
from analysis.studies.pacing.lead import MEAN_SCORE, ROUND, lead_findings
from analysis.studies.pacing.sources import ALL, REACHED, REACHED_IN, seat_findings
from sim.wording import counted

LATE = "late"
LAST_THIRD = Scale(("in time", LATE), (0.7,))  # with room for a round that is shown rounded
NEARLY_ALL = 0.9  # of the players


@dataclass(frozen=True)
class Timing:
    after_half_time: Estimate  # the share of the final score, over the player counts
    scores: Chart
    late: dict[str, list[int]]  # holdings that first come in the last third, and at which player counts
    firsts: list[str]  # the holdings that have a row
    milestones: Grid | None
    has_stand_ins: bool


def answer(lab: Lab) -> Timing:
    stages, seats = lab.answer(lead_findings), lab.answer(seat_findings)
    counts = [table.players for table in lab.tables]
    scores = {
        counted(players, "players"): {
            stage / END: stages.get(MEAN_SCORE, subject, players).estimate
            for stage, subject in STAGES.items()
        }
        for players in counts
    }
    lengths = [stages.get(ROUND, STAGES[END], players) for players in counts]
    rows: list[list[Cell | str]] = []
    late: dict[str, list[int]] = {}
    firsts = []
    for holding in lab.settings.definition.key_holdings:
        subject, name = f"first_{holding}", holding_name(holding).removesuffix("s")
        if seats.where(REACHED, subject):
            firsts.append(name)
            rows.append([f"First {name}", *(_round_cell(seats, subject, players) for players in counts)])
        for players, length in zip(counts, lengths, strict=True):
            verdict = LAST_THIRD.judge(
                seats.get(REACHED_IN, subject, players, ALL).estimate / length.estimate
            )
            if verdict.is_sure and verdict.word == LATE:
                late.setdefault(name, []).append(players)
    last_row: list[Cell | str] = ["Rounds in the game", *map(figure, lengths)]
    return Timing(
        after_half_time=average(1 - line[HALF_TIME / END] / line[1] for line in scores.values()),
        scores=Chart(
            "How the score builds up", scores, "Part of the game played", "Average score", x_format=".0%"
        ),
        late=late,
        firsts=firsts,
        milestones=Grid("Average round", ["Average round", *player_columns(counts)], [*rows, last_row])
        if rows
        else None,
        has_stand_ins=any(card.stand_in for table in lab.tables for card in table.cards),
    )


def _round_cell(seats: Findings, subject: str, players: int) -> Cell:
    when, share = (seats.get(measure, subject, players, ALL) for measure in (REACHED_IN, REACHED))
    return (
        figure(when, text=f"{when} ({1 - share.value:.0%} never)")
        if share.known and share.value < NEARLY_ALL
        else figure(when)
    )
