"""Is the turn order fair, and if not, what evens it out?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.lab import sizes
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.metrics import described
from analysis.lab.questions import Lab, Question
from analysis.lab.seats import SEAT_NAMES, SEAT_WIN_SHARE, seat_questions, seat_trial
from analysis.report.exhibits import Cell, Column, Grid
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.strategies.wins import against_even, even_row
from sim.games.table import Table
from sim.inputs.variants import apply_variant

OTHER_READING = Measure(
    "seat_win_share_other_reading", "Wins of the seat under the other reading of the last turns", "share"
)
SEAT_LEAD = Measure("seat_lead", "Score of the seat above the average", signed=True, digits=1)
OF_A_GAME = (
    Measure("winning_score", "Winning score", is_description=True),
    Measure("mean_score", "Average score", is_description=True),
    Measure("rounds", "Rounds", "number", digits=1, is_description=True),
)
UNFAIR = TOO_STRONG, TOO_WEAK


@dataclass(frozen=True)
class Reading:
    change: str = ""  # in findings.csv
    words: str = ""  # on the page


LAST_TURN = Reading("every other player gets a last turn", "the others each get one last turn")
WHOLE_ROUND = Reading("the game ends with the round", "everyone gets the same number of turns")
# By game, a rule that can be read in two ways: its option, and what holds when that is off and when it is on.
READINGS = {"harbour": ("finish_round", (LAST_TURN, WHOLE_ROUND))}


@dataclass(frozen=True)
class Seats:
    table: Grid
    unfair: list[int]  # the player counts, the least fair first
    surely_unfair: list[int]
    is_surely_fair: bool
    is_unclear: bool  # too few games for a verdict
    worst: Finding  # the seat that is furthest from an even share, at the least fair count
    worst_seat: str
    other_reading: str
    mended: list[int]  # where that removes most of the unfairness
    to_mend: list[int]  # the unfair counts that it does not settle


def answer(lab: Lab) -> Seats:
    counts = [table.players for table in lab.tables if table.players > 1]
    as_it_is, other, reread = _readings(lab)
    size = sizes.SEATS.times(0.5) if reread else sizes.SEATS
    asked = [one for table in lab.tables for one in _questions(lab, table, size)]
    for table in reread:
        again = seat_questions(seat_trial(lab, table), size, OTHER_READING)
        asked += [replace(one, more={"change": other.change}) for one in again]
    found = lab.keep(lab.settle(asked))
    seats, others = (
        {players: found.where(measure, players=players) for players in counts}
        for measure in (SEAT_WIN_SHARE, OTHER_READING)
    )
    worst = {players: max(seats[players], key=_unfairness) for players in counts}
    least_fair = sorted(counts, key=lambda players: _unfairness(worst[players]), reverse=True)
    unfair = [players for players in least_fair if worst[players].word in UNFAIR]
    lab.recheck(worst[players] for players in unfair)
    headline = worst[least_fair[0]]
    mended = [one for one in unfair if reread and 2 * max(map(_gap, others[one])) < _gap(worst[one])]
    return Seats(
        table=_grid(found, counts, {SEAT_WIN_SHARE: as_it_is.words, OTHER_READING: other.words}),
        unfair=unfair,
        surely_unfair=[players for players in unfair if worst[players].is_surely(*UNFAIR)],
        is_surely_fair=all(one.is_surely(FAIR) for one in found.where(SEAT_WIN_SHARE)),
        is_unclear=not unfair and any(one.word != FAIR for one in found.where(SEAT_WIN_SHARE)),
        worst=headline,
        worst_seat=SEAT_NAMES[seats[least_fair[0]].index(headline)],
        other_reading=other.words,
        mended=mended,
        to_mend=[
            one for one in unfair if one not in mended or any(seat.is_surely(*UNFAIR) for seat in others[one])
        ],
    )


def _readings(lab: Lab) -> tuple[Reading, Reading, list[Table]]:
    """The rules as they are, their other reading, and the tables of that."""
    rulebook = lab.settings.rulebook
    if rulebook.game not in READINGS:
        return Reading(), Reading(), []
    option, readings = READINGS[rulebook.game]
    is_on = rulebook.model_dump()["options"][option]
    other = apply_variant(rulebook, {"options": {option: not is_on}}, "--option")
    return (
        readings[is_on],
        readings[not is_on],
        [Table(other, one.players) for one in lab.tables if one.players > 1],
    )


def _questions(lab: Lab, table: Table, size: sizes.Size) -> Iterator[Question]:
    trial, side = seat_trial(lab, table), replace(size, is_main=False)
    for seat, question in enumerate(seat_questions(trial, size)):
        yield question
        yield Question(SEAT_LEAD, question.subject, described(trial, SEAT_LEAD.name, seat), side)
    for measure in OF_A_GAME:
        yield Question(measure, lab.settings.bot_name, described(trial, measure.name), side)


def _gap(seat: Finding) -> float:
    """From an even share. Rounded, so that the two seats of a duel are equally far."""
    return round(abs(seat.value - 1 / (seat.players or 1)), 9)


def _unfairness(seat: Finding) -> tuple[bool, bool, float, float]:
    return seat.is_surely(*UNFAIR), seat.word in UNFAIR, _gap(seat), seat.value


def _grid(found: Findings, counts: Sequence[int], readings: Mapping[Measure, str]) -> Grid:
    shown = [(measure, players) for measure in readings if found.where(measure) for players in counts]
    columns = [
        Column(f"{players} players", f"If {readings[measure]}" if readings[measure] else "Wins")
        for measure, players in shown
    ]

    def cell(measure: Measure, players: int, seat: int) -> Cell:
        return against_even(found.where(measure, players=players)[seat]) if seat < players else Cell()

    rows = [
        [Cell(f"{name.capitalize()} player"), *(cell(measure, players, seat) for measure, players in shown)]
        for seat, name in enumerate(SEAT_NAMES[: max(counts)])
    ]
    return Grid("Wins by seat", ["Seat", *columns], [*rows, even_row([players for _, players in shown])])
