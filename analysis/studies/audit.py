"""What does an expansion do to the game? Ordinary games with its option off and on, on the same seeds.

`audit.md.jinja`, among the report's templates, phrases the answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from analysis.lab.card_metrics import card_columns
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.judged import about_card
from analysis.lab.metrics import Metric, described, joined
from analysis.lab.questions import Question
from analysis.lab.seats import seat_figures
from analysis.lab.sizes import Size
from analysis.lab.trial import Trial
from analysis.report.exhibits import Cell, Column, Grid, Tone, figure
from analysis.stats.estimates import Estimate, known_average
from analysis.stats.verdicts import MATTERING_SHARE, Scale, Verdict
from sim.bots.policy import Policy
from sim.contract import Expansion
from sim.games.table import Table
from sim.inputs.variants import apply_variant
from sim.play.batch import Batch, Results
from sim.wording import counted

OFF = "base_game"  # the rules with the expansion go by its option
RISES, STEADY, FALLS, DIES = "rises", "steady", "falls", "dies"
CARD_SCALE = Scale.around(0, 0.05, FALLS, STEADY, RISES)  # of the games in which the card comes up
DYING = 1 / 3  # of its share in the base game
TONES: dict[str, Tone] = {RISES: "strong", FALLS: "weak", DIES: "weak"}
WORDS = {RISES: "taken more", FALLS: "taken less", DIES: "all but dropped"}

# Each of these is named as its figure in `_figures`.
ROUNDS = Measure("rounds", "Rounds in a game", "number", digits=1, is_description=True)
MEAN_SCORE = Measure("mean_score", "Average score", digits=1, is_description=True)
WINNING_SCORE = Measure("winning_score", "Winning score", digits=1, is_description=True)
SEAT_GAP = Measure(
    "seat_gap", "First player's wins less the last's", "share", signed=True, is_description=True
)
LEVELS = (ROUNDS, MEAN_SCORE, WINNING_SCORE, SEAT_GAP)
CHANGES = {one: replace(one, name=f"{one.name}_change", signed=True, is_description=False) for one in LEVELS}
TAKINGS = "bought", "gained"  # the second in a game whose cards may also be built
TAKEN = Measure(
    "{case}_share_in_base_game",
    "Games in which a player gets it",
    "share",
    is_description=True,
    cases=TAKINGS,
)
TAKEN_CHANGE = Measure(
    "{case}_share_change", "Change in how often a player gets it", "share", signed=True, cases=TAKINGS
)
USES_CHANGE = Measure("uses_change", "Change in its visits", "number", signed=True, digits=2)


@dataclass(frozen=True)
class Shift:
    """A figure that moves one way, at these player counts."""

    way: Verdict
    counts: list[int]


@dataclass(frozen=True)
class Audit:
    expansion: Expansion
    scores: list[Shift]
    length: list[Shift]
    table: Grid
    fates: dict[str, list[str]]  # the names of the base cards that surely rise, fall or die, furthest first
    cards: Grid | None  # those cards


def switched_off(table: Table, expansion: Expansion) -> Table:
    changes = {"options": {expansion.option: False}}
    return Table(apply_variant(table.rulebook, changes, "the audit"), table.players)


def audit_trial(table: Table, lineup: tuple[Policy, ...], seed: int) -> Trial:
    return Trial(table, lineup, seed, describe=_figures, with_cards=True)


def level_questions(trial: Trial, subject: str, size: Size) -> list[Question]:
    """A lone player has no seat gap."""
    return [
        Question(measure, subject, _level(trial, measure), size)
        for measure in LEVELS
        if measure is not SEAT_GAP or trial.table.players > 1
    ]


def audit_questions(
    off: Trial, on: Trial, expansion: Expansion, taking: str, size: Size
) -> Iterator[Question]:
    """`taking` is one of TAKINGS."""
    levels = level_questions(off, OFF, size), level_questions(on, expansion.option, size)
    for before, after in zip(*levels, strict=True):
        yield from (before, after)
        yield Question(CHANGES[before.measure], expansion.option, after.metric - before.metric, size)
    for card in off.table.cards:
        places = (off, card.index), (on, on.table.card(card.id).index)
        taken = [described(trial, taking, index, "appeared", is_share=True) for trial, index in places]
        uses = [described(trial, "uses", index, "appeared") for trial, index in places]
        about = about_card(card)
        yield Question(TAKEN, card.id, taken[0], size, case=taking, more=about)
        yield Question(TAKEN_CHANGE, card.id, taken[1] - taken[0], size, case=taking, more=about)
        yield Question(USES_CHANGE, card.id, uses[1] - uses[0], size, more=about)


def read_audit(found: Findings, expansion: Expansion, shown: Sequence[Measure] = LEVELS) -> Audit:
    """From the answers to `audit_questions`, at every player count."""
    counts = sorted({one.players for one in found if one.players})
    rows: list[list[Cell | str]] = []
    for measure in (one for one in shown if found.where(one)):
        places = (measure, OFF), (measure, expansion.option), (CHANGES[measure], expansion.option)
        rows.append([measure.label, *(figure(found.get(*place, n)) for n in counts for place in places)])
    columns = (Column(label, counted(n, "player")) for n in counts for label in ("Without", "With", "Change"))
    table = Grid(f"Without and with {expansion.title}", ["", *columns], rows)
    scores, length = (_shifts(found, measure) for measure in (MEAN_SCORE, ROUNDS))
    return Audit(expansion, scores, length, table, *_base_cards(found))


def _shifts(found: Findings, measure: Measure) -> list[Shift]:
    """Those that are large enough to matter. One is sure if it is so at any player count."""
    moved: dict[str, dict[int, Verdict]] = {}
    for before, change in zip(found.where(measure, OFF), found.where(CHANGES[measure]), strict=True):
        scale = Scale.around(0, MATTERING_SHARE * abs(before.value), FALLS, STEADY, RISES)
        way = scale.judge(change.estimate)
        if way.word in TONES and change.players:
            moved.setdefault(way.word, {})[change.players] = way
    return [
        Shift(Verdict(word, any(way.is_sure for way in ways.values())), list(ways))
        for word, ways in moved.items()
    ]


def _base_cards(found: Findings) -> tuple[dict[str, list[str]], Grid | None]:
    """Over all player counts."""
    by_card: dict[tuple[Measure, str], list[Finding]] = {}
    for one in (*found.where(TAKEN), *found.where(TAKEN_CHANGE)):
        by_card.setdefault((one.measure, one.subject), []).append(one)
    averaged = Findings(
        replace(some[0], players=None, case=None, estimate=known_average(one.estimate for one in some))
        for some in by_card.values()
    )
    fates: dict[str, list[str]] = {DIES: [], FALLS: [], RISES: []}
    rows: list[list[Cell | str]] = []
    known = (one for one in averaged.where(TAKEN_CHANGE) if one.known)
    for change in sorted(known, key=lambda one: -abs(one.value)):
        before = averaged.get(TAKEN, change.subject, None)
        if (fate := fate_of(before.estimate, change.estimate)) in fates:
            fates[fate].append(
                name := change.more["name"] + ("\N{DAGGER}" if change.more["stand_in"] else "")
            )
            after = replace(before, estimate=replace(before.estimate + change.estimate, bounds=(0, 1)))
            rows.append(
                [name, figure(before), figure(after), Cell(WORDS[fate], tone=TONES[fate], is_badge=True)]
            )
    columns: list[Column | str] = [
        "Card",
        Column("Without", TAKEN.label),
        Column("With", TAKEN.label),
        "Effect",
    ]
    return fates, Grid("Base cards that rise or fall", columns, rows, sortable=True) if rows else None


def fate_of(before: Estimate, change: Estimate) -> str | None:
    """None unless it is sure."""
    way = CARD_SCALE.judge(change)
    if way == Verdict(FALLS) and (change + (1 - DYING) * before).high < 0:
        return DIES
    return way.word if way.is_sure else None


def _level(trial: Trial, measure: Measure) -> Metric:
    level = described(trial, measure.name)
    return joined(lambda gap: replace(gap, bounds=(-1, 1)), level) if measure is SEAT_GAP else level


def _figures(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats, cards = seat_figures(batch, results), card_columns(batch, results)
    gap = {"seat_gap": seats["seat_win"][0] - seats["seat_win"][-1]}
    return seats | gap | {name: cards[name] for name in ("appeared", "bought", "gained", "uses")}
