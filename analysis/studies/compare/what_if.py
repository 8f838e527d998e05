"""What does this variant do?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.lab.boats import FAIR_VALUE
from analysis.lab.cards import CASH_VALUE, FAULTS, GAIN
from analysis.lab.findings import MISSING, Finding
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.report.exhibits import Cell, Grid, Tabs, figure
from analysis.report.writing import Report
from analysis.stats.verdicts import FAIR, TOO_CLOSE, Verdict
from analysis.studies.catalogue import report_of, template_of
from analysis.studies.compare import tables
from analysis.studies.compare.checks import Check
from analysis.studies.compare.comparison import Comparer, Comparison
from analysis.studies.compare.labels import OF_A_CARD
from analysis.studies.compare.limits import Limits
from analysis.studies.compare.pairs import ChangedCard, Pair
from analysis.studies.compare.shifts import Shift, largest_first, suffixed
from analysis.studies.compare.sides import MEAN_SCORE, ROUNDS, TURNS, WINNING_SCORE
from analysis.studies.compare.tables import Row
from analysis.studies.compare.tuning import tuning_gain
from analysis.studies.loans.terms import differ_in_loans
from sim.contract import Rulebook
from sim.inputs.card_lookup import absence_note

MOST_ROWS, MOST_VERDICTS, FEW_CARDS = 11, 6, 2  # in the summary's table
CARD_FIGURES = (CASH_VALUE, GAIN, FAIR_VALUE)  # shown for a few cards even if they stand still
ECHOES = (TURNS, WINNING_SCORE)  # say much the same as the rounds and the average score


@dataclass(frozen=True, eq=False)
class Effects:
    """What one variant does."""

    name: str
    comparison: Comparison

    @property
    def pairs(self) -> Sequence[Pair]:
        return self.comparison.pairs

    def borrowing_at(self, pair: Pair) -> list[Shift]:
        return pair.borrowing_shifts if differ_in_loans(self.comparison.before, self.comparison.after) else []

    def main_shifts(self, pair: Pair) -> list[Shift]:
        cards = [one for one in pair.card_shifts if one.measure in OF_A_CARD]
        return largest_first(cards + pair.game_shifts + pair.strategy_shifts + self.borrowing_at(pair))

    @cached_property
    def largest(self) -> tuple[str, Shift] | None:
        """With its label."""
        labels = {
            one: tables.shift_label(one, pair)
            for pair in self.pairs
            for one in self.main_shifts(pair)
            if one.moved and one.measure not in ECHOES
        }
        return next(((labels[one], one) for one in largest_first(labels)), None)

    @cached_property
    def broken(self) -> list[tuple[Check, list[int]]]:
        """Each limit once, with the player counts at which it breaks."""
        by_limit: dict[tuple[str, str, str], list[Check]] = {}
        for one in self.comparison.broken:
            by_limit.setdefault((one.rule, one.fault, one.finding.subject), []).append(one)
        return [(same[0], [one.finding.players or 0 for one in same]) for same in by_limit.values()]

    @cached_property
    def card_news(self) -> list[tuple[ChangedCard, list[int]]]:
        """Each changed card once, the gravest first, with the player counts at which it fares alike."""
        by_card: dict[str, list[ChangedCard]] = {}
        for one in sorted(self.comparison.cards, key=_gravity):
            by_card.setdefault(one.card.id, []).append(one)
        return [
            (same[0], sorted(one.players for one in same if (one.was, one.now) == (same[0].was, same[0].now)))
            for same in by_card.values()
        ]

    @property
    def borrowing(self) -> dict[tuple[str, bool], list[int]]:
        """The player counts by its verdict now, and whether it had that before."""
        counts: dict[tuple[str, bool], list[int]] = {}
        for one in (one for pair in self.pairs for one in self.borrowing_at(pair)):
            counts.setdefault((str(one.after.verdict), one.before.word == one.after.word), []).append(
                one.players
            )
        return counts

    @property
    def blind_spots(self) -> dict[tuple[str, str], list[int]]:
        spots: dict[tuple[str, str], list[int]] = {}
        for one in self.comparison.cards:
            for spot in one.blind_spots:
                spots.setdefault((tables.name_of(one.card), spot), []).append(one.players)
        return spots

    @property
    def absent(self) -> list[str]:
        """How to bring in the changed cards that are not in play."""
        after = [pair.after.table for pair in self.pairs]
        ids = dict.fromkeys(one.card for one in self.comparison.changes if one.card and one.kind != "removed")
        in_play = {card for pair in self.pairs for card in pair.deck}
        return [note for one in ids if one not in in_play and (note := absence_note(after, one))]

    def summary_rows(self, pair: Pair) -> tuple[dict[str, tuple[Verdict | None, ...]], list[Shift]]:
        """The verdicts before and after, by the label of their row; and the figures."""
        cards = sorted(pair.cards, key=_gravity)[:MOST_VERDICTS]
        verdicts: dict[str, tuple[Verdict | None, ...]] = {
            tables.name_of(one.card): (one.was, one.now) for one in cards
        }
        for loans in self.borrowing_at(pair):
            verdicts["Borrowing"] = loans.before.verdict, loans.after.verdict

        def is_always_shown(one: Shift) -> bool:
            if one.measure in CARD_FIGURES:
                return len(pair.cards) <= FEW_CARDS
            is_first_seat = one.measure == SEAT_WIN_SHARE and one.after.case == 0
            return one.measure in (MEAN_SCORE, ROUNDS) or is_first_seat or one in self.borrowing_at(pair)

        shifts = [one for one in self.main_shifts(pair) if one.measure not in ECHOES]
        always = list(filter(is_always_shown, shifts))
        moved = [one for one in shifts if one.moved and one not in always]
        shown = {*always, *moved[: max(MOST_ROWS - len(verdicts) - len(always), 1)]}
        return verdicts, [one for one in shifts if one in shown]

    def findings(self, lab: Lab) -> Iterator[Finding]:
        for pair in self.pairs:
            others = pair.game_shifts + pair.strategy_shifts + self.borrowing_at(pair)
            others += pair.usage_shifts + pair.gift_shifts if pair.after is not pair.before else []
            yield from pair.rows(others)
            yield from pair.rows_before(others, "_before")
            yield from tuning_gain(lab, pair.after.table)
            for one in tuning_gain(lab, pair.before.table):
                yield replace(one, measure=suffixed(one.measure, "_before"))
        yield from (one.row("") for one in self.comparison.checks)
        yield from (one.row("_before") for one in self.comparison.checks_before.values())


def study(lab: Lab, before: Rulebook, variants: Mapping[str, Rulebook], limits: Limits) -> Report:
    comparer = Comparer(lab, before, limits)
    effects = [Effects(name, comparer.compare(rules)) for name, rules in variants.items()]
    for one in effects:
        about = {"variant": one.name} if len(effects) > 1 else {}
        lab.keep([replace(row, more={**row.more, **about}) for row in one.findings(lab)])
    comparisons = {one.name: one.comparison for one in effects}
    answers = {
        "variants": effects,
        "table": _summary(effects),
        "edits": {name: tables.edits("The change", one, is_whole=False) for name, one in comparisons.items()},
        "texts": {name: tables.edits("Cards", one, is_whole=True) for name, one in comparisons.items()},
        "limits_table": tables.limits_table(comparisons),
        "others": {one.name: _other_cards(one) for one in effects},
        "figures": {one.name: _every_figure(one) for one in effects},
        "has_stand_ins": any(one.card.stand_in for each in comparisons.values() for one in each.cards),
        "stand_ins": sum(card.stand_in for card in lab.tables[-1].cards),
    }
    template = template_of(__package__, "what_if.md.jinja")
    return report_of("what-if", lab, template, answers, lab.settings.command("what-if"))


def _gravity(one: ChangedCard) -> tuple[bool, ...]:
    is_faulty = one.now is not None and one.now.word not in (FAIR, TOO_CLOSE)
    return (
        not one.has_turned,
        not is_faulty,
        not (one.now and one.now.is_sure),
        not (one.was and one.was.word in FAULTS),
    )


def _summary(effects: Sequence[Effects]) -> Grid | Tabs | None:
    grids = {}
    for pairs in zip(*(one.pairs for one in effects), strict=True):
        title = f"Before and after, {pairs[0].players} players"
        if len(effects) > 1:
            grids[pairs[0].players] = Grid(
                title, ["", "Before", *(one.name for one in effects)], _beside(effects, pairs)
            )
            continue
        verdicts, shifts = effects[0].summary_rows(pairs[0])
        rows: list[Row] = [[label, *map(tables.verdict_cell, two), ""] for label, two in verdicts.items()]
        grids[pairs[0].players] = tables.before_and_after(
            title, rows + [tables.shift_row(one, pairs[0]) for one in shifts]
        )
    first = effects[0]
    counts = [
        *(count for _, counts in first.broken for count in counts),
        *(one.players for one, _ in first.card_news if one.has_turned),
    ]
    return tables.by_count(grids, counts[0] if counts else first.largest and first.largest[1].players)


def _beside(effects: Sequence[Effects], pairs: Sequence[Pair]) -> list[Row]:
    """Each row that one of the variants would show alone."""
    shown = [one.summary_rows(pair) for one, pair in zip(effects, pairs, strict=True)]
    rows: list[Row] = []
    for label, (was, _) in {label: two for verdicts, _ in shown for label, two in verdicts.items()}.items():
        now = (verdicts.get(label, (None, None))[1] for verdicts, _ in shown)
        rows.append([label, *map(tables.verdict_cell, (was, *now))])
    labels = {
        one: tables.shift_label(one, pair)
        for pair, (_, shifts) in zip(pairs, shown, strict=True)
        for one in shifts
    }
    every = [
        {(one.measure, one.subject): one for one in each.main_shifts(pair)}
        for each, pair in zip(effects, pairs, strict=True)
    ]
    for key, first in {(one.measure, one.subject): one for one in largest_first(labels)}.items():
        cells = (
            figure(own[key].after, tone=tables.TONES.get(own[key].word, "")) if key in own else Cell(MISSING)
            for own in every
        )
        rows.append([labels[first], figure(first.before), *cells])
    return rows


def _other_cards(effects: Effects) -> Grid | Tabs | None:
    grids = {}
    for pair in (pair for pair in effects.pairs if pair.after is not pair.before):
        moved = [
            one for one in largest_first(pair.usage_shifts) if one.moved and one.subject not in pair.changed
        ]
        if moved:
            rows = [tables.shift_row(one, pair) for one in moved]
            grids[pair.players] = tables.before_and_after(f"Other cards, {pair.players} players", rows)
    return tables.by_count(grids)


def _every_figure(effects: Effects) -> Grid | Tabs | None:
    grids = {}
    for pair in effects.pairs:
        rows: list[Row] = [
            [tables.name_of(one.card), *map(tables.verdict_cell, (one.was, one.now)), ""]
            for one in pair.cards
        ]
        rows += [tables.shift_row(one, pair) for one in effects.main_shifts(pair)]
        grids[pair.players] = tables.before_and_after(f"Every figure, {pair.players} players", rows)
    return tables.by_count(grids)
