"""What does this variant do?"""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from analysis.lab.boats import FAIR_VALUE
from analysis.lab.cards import CASH_VALUE, FAULTS, GAIN
from analysis.lab.findings import Finding
from analysis.lab.judged import marked_name
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.lab.titles import title_of
from analysis.report.exhibits import Cell, Grid, Tabs, figure, number
from analysis.report.writing import Report
from analysis.studies.compare import tables
from analysis.studies.compare.checks import Check
from analysis.studies.compare.comparison import Comparer, Comparison
from analysis.studies.compare.limits import Limits
from analysis.studies.compare.pages import report
from analysis.studies.compare.pairs import ChangedCard, Pair
from analysis.studies.compare.shifts import Shift, largest_first, suffixed
from analysis.studies.compare.sides import MEAN_SCORE, ROUNDS
from analysis.studies.compare.tuning import tuning_gain
from sim.contract import Rulebook
from sim.inputs.card_lookup import absence_note

MOST_ROWS, MOST_VERDICTS = 10, 6  # in the summary's table
FEW_CARDS = {CASH_VALUE: 4, FAIR_VALUE: 4, GAIN: 2}  # it always has these figures of up to so many cards

Item = TypeVar("Item", Check, ChangedCard, Shift)
Told = list[tuple[Item, list[int]]]  # each stands for those like it, at these player counts


@dataclass(frozen=True, eq=False)
class Effects:
    """What one variant does."""

    name: str
    comparison: Comparison
    broken: Told[Check]
    cards: Told[ChangedCard]  # each card once, the gravest news first
    blind_spots: Told[ChangedCard]
    borrowing: Told[Shift]
    largest: tuple[str, Shift] | None  # with its label
    absent: list[str]  # how to bring in the changed cards that are not in play
    edits: Grid | None
    texts: Grid | None
    other_cards: Grid | Tabs | None
    figures: Grid | Tabs | None

    @property
    def leading_count(self) -> int | None:
        """Of players, for the first thing that is said."""
        told = [*self.broken, *self.borrowing, *(entry for entry in self.cards if entry[0].has_turned)]
        return told[0][1][0] if told else self.largest and self.largest[1].players


def study(lab: Lab, before: Rulebook, variants: Mapping[str, Rulebook], limits: Limits) -> Report:
    comparer = Comparer(lab, before, limits)
    comparisons = {name: comparer.compare(rules) for name, rules in variants.items()}
    for name, one in comparisons.items():
        about = {"variant": name} if len(variants) > 1 else {}
        lab.keep([replace(row, more={**row.more, **about}) for row in _findings(lab, one)])
    effects = [_effects(name, one) for name, one in comparisons.items()]
    by_count = zip(*(one.pairs for one in comparisons.values()), strict=True)
    grids = {
        pairs[0].players: _side_by_side(pairs, list(variants)) if pairs[1:] else _summary(pairs[0])
        for pairs in by_count
    }
    answers = {
        "rules": title_of(lab.settings.rulebook, before),
        "variants": effects,
        "table": tables.by_count(grids, effects[0].leading_count),
        "outside": tables.limits_table(comparisons),
        "judged": [one.card for each in comparisons.values() for one in each.cards],
    }
    return report("what-if", lab, answers)


def _findings(lab: Lab, comparison: Comparison) -> Iterator[Finding]:
    for pair in comparison.pairs:
        others = pair.table_shifts + pair.usage_shifts + pair.gift_shifts
        yield from pair.rows(others)
        yield from pair.rows_before(others, "_before")
        yield from tuning_gain(lab, pair.after.table)
        for one in tuning_gain(lab, pair.before.table):
            yield replace(one, measure=suffixed(one.measure, "_before"))
    yield from (one.row("") for one in comparison.checks)
    yield from (one.row("_before") for one in comparison.checks_before.values())


def _effects(name: str, comparison: Comparison) -> Effects:
    pairs = comparison.pairs
    cards = _told(sorted(comparison.cards, key=_gravity), lambda one: (one.card.id, one.was, one.now))
    firsts = {one.card.id: one for one, _ in reversed(cards)}
    loans = (one for pair in pairs for one in pair.borrowing_shifts)
    labels = {one: pair.label(one) for pair in pairs for one in pair.shown_shifts if one.is_news}
    edited = dict.fromkeys(one.card for one in comparison.changes if one.kind != "removed")
    unseen = [card for card in edited if card and not any(card in pair.deck for pair in pairs)]
    return Effects(
        name,
        comparison,
        broken=_told(comparison.broken, lambda one: (one.rule, one.fault, one.finding.subject)),
        cards=[entry for entry in cards if entry[0] in firsts.values()],
        blind_spots=_told(
            (one for one in comparison.cards if one.blind_spots), lambda one: (one.card.id, *one.blind_spots)
        ),
        borrowing=_told(loans, lambda one: (one.after.verdict, one.before.word == one.after.word)),
        largest=next(((labels[one], one) for one in largest_first(labels)), None),
        absent=[
            note for card in unseen if (note := absence_note([pair.after.table for pair in pairs], card))
        ],
        edits=tables.edits("The change", comparison, is_whole=False),
        texts=tables.edits("Cards and rules", comparison, is_whole=True),
        other_cards=_by_count("Other cards", pairs, _other_cards),
        figures=_by_count("Every figure", pairs, _every_figure),
    )


def _told(items: Iterable[Item], likeness: Callable[[Item], Hashable]) -> Told[Item]:
    groups: dict[Hashable, list[Item]] = {}
    for one in items:
        groups.setdefault(likeness(one), []).append(one)
    return [(group[0], sorted(one.players for one in group)) for group in groups.values()]


def _gravity(one: ChangedCard) -> tuple[bool, ...]:
    is_faulty = one.now is not None and one.now.word in {*FAULTS, *FAULTS.values()}
    return not one.has_turned, not is_faulty, not (one.now and one.now.is_sure)


def _by_count(
    title: str, pairs: Sequence[Pair], rows_of: Callable[[Pair], list[tables.Row]]
) -> Grid | Tabs | None:
    rows = {pair.players: rows_of(pair) for pair in pairs}
    return tables.by_count(
        {count: tables.before_and_after(title, count, own) for count, own in rows.items() if own}
    )


def _other_cards(pair: Pair) -> list[tables.Row]:
    moved = (one for one in pair.usage_shifts if one.moved and one.size >= 1)
    return [tables.shift_row(one, pair) for one in largest_first(moved) if one.subject not in pair.changed]


def _every_figure(pair: Pair) -> list[tables.Row]:
    verdicts: list[tables.Row] = [[*row, ""] for row in _verdicts(pair).values()]
    return verdicts + [tables.shift_row(one, pair) for one in pair.shown_shifts]


def _verdicts(pair: Pair) -> dict[str, tuple[str, Cell, Cell]]:
    """By subject: the label of its row, and its verdicts before and after."""
    rows = {}
    for loans in pair.borrowing_shifts:
        was, now = (tables.verdict_cell(one.verdict) for one in (loans.before, loans.after))
        rows[loans.subject] = "Borrowing", was, now
    for one in sorted(pair.cards, key=_gravity):
        rows[one.card.id] = (
            marked_name(one.card),
            tables.judged_cell(one.before),
            tables.judged_cell(one.after),
        )
    return rows


def _summary_shifts(pair: Pair) -> list[Shift]:
    """What a designer always asks about, and as much of what else has moved as there is room for."""
    always = {
        MEAN_SCORE,
        ROUNDS,
        *(measure for measure, most in FEW_CARDS.items() if len(pair.cards) <= most),
    }
    shifts = pair.shown_shifts
    shown = {
        one for one in shifts if one.measure in always or (one.measure, one.after.case) == (SEAT_WIN_SHARE, 0)
    }
    shown.update(pair.borrowing_shifts)
    room = max(MOST_ROWS - min(len(pair.cards), MOST_VERDICTS) - len(shown), 1)
    shown.update([one for one in shifts if one.is_news and one not in shown][:room])
    return [one for one in shifts if one in shown]


def _summary(pair: Pair) -> Grid:
    rows: list[tables.Row] = [[*row, ""] for row in _verdicts(pair).values()]
    figures = [tables.shift_row(one, pair) for one in _summary_shifts(pair)]
    return tables.before_and_after("Before and after", pair.players, rows[:MOST_VERDICTS] + figures)


def _side_by_side(pairs: Sequence[Pair], names: Sequence[str]) -> Grid:
    """Of each variant at one player count, with the rows that any would show alone."""
    verdicts, rows = [_verdicts(pair) for pair in pairs], list[tables.Row]()
    for subject, (label, was, _) in ChainMap(*reversed(verdicts)).items():
        rows.append([label, was, *(own[subject][-1] if subject in own else number(None) for own in verdicts)])
    del rows[MOST_VERDICTS:]
    labels = {one: pair.label(one) for pair in pairs for one in _summary_shifts(pair)}
    shifts = [{(one.measure, one.subject): one for one in pair.shown_shifts} for pair in pairs]
    wanted = {(one.measure, one.subject): one for one in largest_first(labels)}
    for key, one in list(wanted.items())[:MOST_ROWS]:
        after = (tables.after_cell(own[key]) if key in own else number(None) for own in shifts)
        rows.append([labels[one], figure(one.before), *after])
    return Grid(tables.titled("Before and after", pairs[0].players), ["", "Before", *names], rows)
