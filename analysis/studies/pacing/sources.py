"""Where does a winner's score come from? What all players, the winners and the others do and score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.questions import Lab
from analysis.lab.seat_play import CHOSEN_KINDS, KINDS, LESS, MORE, card_names, milestone_names
from analysis.lab.tally import Tally
from analysis.report.exhibits import Grid, by_players
from analysis.stats.estimates import Estimate, Floats, mean, share
from analysis.stats.verdicts import directions
from analysis.studies.pacing.games import GAME, WINNERS, tallies
from analysis.studies.pacing.lead import lead_findings

ALL, OTHERS, EXTRA = "", "other_", "extra_"
_of_seats = partial(Measure, is_description=True, cases=(ALL, WINNERS, OTHERS, EXTRA))
SCORE = _of_seats("{case}score", "Final score")
MOVES = _of_seats("{case}moves", "Moves of that kind", "number")
TURNS = _of_seats("{case}turns", "Turns with that main action", "number")
POINTS = _of_seats("{case}points", "Score from such moves", signed=True)
VISITS = _of_seats("{case}visits", "Visits to a card, other than to build", "number")
CARD_POINTS = _of_seats("{case}card_points", "Score from visiting, gaining and selling a card")
REACHED = _of_seats("{case}milestone_share", "Players who reach the milestone", "share")
REACHED_IN = _of_seats("{case}milestone_round", "Round of the milestone", "number")
# Shares of the final score: of a row of the table, and of a source that the claim names.
WORTH_A_ROW, CHIEF = 0.02, 0.25
# The row of each kind of move. A loan takes its end penalty off the score at once and repaying gives that
# back, so taken singly interest would look too dear, and repaying like income.
ROWS = KINDS | dict.fromkeys(("feed", "interest", "repay"), "feeding and loans")
ROWS |= {"use": "using buildings", "build": "construction", "start": "the setup"}


@dataclass(frozen=True)
class Sources:
    chief: list[str]  # rows, the largest first
    card: str  # the one that brings most, if it is a chief source by itself
    card_share: float  # of all gains
    table: Grid


def answer(lab: Lab) -> Sources | None:
    """There is nothing to show where the whole score comes from one kind of move."""
    found, counts = lab.answer(seat_findings), [table.players for table in lab.tables]

    def of_winners(measure: Measure, subject: str) -> list[Finding]:
        return [found.get(measure, subject, players, WINNERS if players > 1 else ALL) for players in counts]

    scores = of_winners(SCORE, GAME)
    if not all(one.known and one.value > 0 for one in scores):
        return None

    def part(figures: list[Finding]) -> float:
        parts = zip(figures, scores, strict=True)
        return sum(one.value / score.value for one, score in parts if one.known) / len(counts)

    def points_of(row: str) -> list[Finding]:
        each = (of_winners(POINTS, kind) for kind in ROWS if ROWS[kind] == row)
        return [_total(some) for some in zip(*each, strict=True)]

    points = {row: points_of(row) for row in ROWS.values()}
    kinds = {row: part(figures) for row, figures in points.items()}
    shown = sorted((kind for kind in kinds if abs(kinds[kind]) >= WORTH_A_ROW), key=lambda kind: -kinds[kind])
    if len(shown) < 2:
        return None
    cards = {one.more["name"]: one.subject for one in found.where(CARD_POINTS)}
    gains = sum(max(one, 0) for one in kinds.values())
    card_share, card = max(
        ((part(of_winners(CARD_POINTS, one)) / gains, name) for name, one in cards.items()), default=(0, "")
    )
    rows = {kind.capitalize(): points[kind] for kind in shown} | {SCORE.label: scores}
    return Sources(
        chief=[kind for kind in shown if kinds[kind] >= CHIEF or kind == shown[0]],
        card=card if card_share >= CHIEF else "",
        card_share=card_share,
        table=by_players("Where the score comes from", rows, counts),
    )


def _total(figures: Sequence[Finding]) -> Finding:
    """A kind of move that never came up is unknown, and adds nothing."""
    known = [one.estimate for one in figures if one.known]
    return replace(figures[0], estimate=sum(known[1:], known[0])) if known else figures[0]


def seat_findings(lab: Lab) -> Findings:
    lab.answer(lead_findings)
    found = [one for tally in lab.answer(tallies) for one in _findings(tally)]
    gaps = {one: one.estimate for one in found if one.case == EXTRA and one.known}
    for one, verdict in directions(gaps, MORE, LESS).items():
        one.verdict = verdict
    return lab.keep(found)


def _findings(tally: Tally) -> Iterator[Finding]:
    """Of the subjects that came up. Alone, a player is compared with nobody."""
    table = tally.table
    cards, milestones = card_names(table), milestone_names(table.definition.holdings)
    subjects = {
        SCORE: {GAME: "final score"},
        MOVES: CHOSEN_KINDS,
        TURNS: CHOSEN_KINDS,
        POINTS: KINDS,
        VISITS: cards,
        CARD_POINTS: cards,
        REACHED: milestones,
        REACHED_IN: milestones,
    }
    groups = (ALL, WINNERS, OTHERS) if table.players > 1 else (ALL,)
    for measure, names in subjects.items():
        for subject, name in names.items():
            if not tally.total(measure.name.format(case=ALL), subject).any():
                continue
            estimates = {group: _estimate(tally, measure, subject, group) for group in groups}
            if WINNERS in estimates:
                estimates[EXTRA] = estimates[WINNERS] - estimates[OTHERS]
            for case, estimate in estimates.items():
                yield Finding(measure, subject, table.players, estimate, case, more={"name": name})


def _estimate(tally: Tally, measure: Measure, subject: str, group: str) -> Estimate:
    """For each seat of the group. A milestone's round is of the seats that reach it."""

    def total(figure: str, subject: str) -> Floats:
        if group == OTHERS:
            return tally.total(figure, subject) - tally.total(WINNERS + figure, subject)
        return tally.total(group + figure, subject)

    counts = total("milestone_share", subject) if measure is REACHED_IN else total("seats", GAME)
    seats_each = {ALL: tally.table.players, WINNERS: 1, OTHERS: tally.table.players - 1}[group]
    sums = total(measure.name.format(case=ALL), subject)
    return (share if measure is REACHED else mean)(sums, counts.round(9), seats_each)
