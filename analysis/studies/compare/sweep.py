"""Where does this number tip?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from analysis.lab.boats import FAIR_VALUE, IMBALANCE, TOLERANCE
from analysis.lab.cards import CASH_VALUE, GAIN, Judgement
from analysis.lab.findings import Finding
from analysis.lab.judged import marked_name
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_NAMES, SEAT_WIN_SHARE
from analysis.report.exhibits import Chart, Grid, Tabs, number
from analysis.report.writing import Report
from analysis.stats.verdicts import TOO_STRONG, TOO_WEAK, Verdict
from analysis.studies.compare import tables
from analysis.studies.compare.comparison import Comparer
from analysis.studies.compare.curves import Curve, building_tips, curves_of
from analysis.studies.compare.labels import OF_A_CARD
from analysis.studies.compare.pages import report
from analysis.studies.compare.pairs import ChangedCard, Pair
from analysis.studies.compare.sides import ECHOES, MEAN_SCORE, ROUNDS
from analysis.studies.compare.sweep_plan import Sweep
from analysis.studies.compare.tuning import tuning_gain
from analysis.studies.loans.borrowing import BORROWING
from sim.wording import capitalised

MOST_CURVES = 4  # in the summary


@dataclass(frozen=True)
class Span:
    """Neighbouring values with one verdict."""

    verdict: Verdict
    first: float
    last: float


@dataclass(frozen=True, eq=False)
class Swept:
    """At one player count."""

    sweep: Sweep
    players: int
    pairs: Mapping[float, Pair]  # today's rules against those with each value

    @cached_property
    def curves(self) -> list[Curve]:
        return curves_of(self.pairs)

    @cached_property
    def cards(self) -> dict[float, ChangedCard]:
        return {value: one for value, pair in self.pairs.items() for one in pair.cards if one.after}

    @property
    def borrowing(self) -> dict[float, Verdict]:
        shifts = ((value, one) for value, pair in self.pairs.items() for one in pair.borrowing_shifts)
        return {value: one.after.verdict for value, one in shifts if one.after.verdict}

    @property
    def spans(self) -> list[Span]:
        """Of the card, or else of borrowing. One that has sure values is cut down to those."""
        verdicts = {
            value: one.after.verdict for value, one in self.cards.items() if one.after
        } or self.borrowing
        spans = []
        for word, entries in groupby(verdicts.items(), key=lambda entry: entry[1].word):
            run = dict(entries)
            sure = [value for value in run if run[value].is_sure]
            values = sure or list(run)
            faults = {now.word for value in values if value in self.cards and (now := self.cards[value].now)}
            spans.append(
                Span(Verdict(faults.pop() if len(faults) == 1 else word, bool(sure)), values[0], values[-1])
            )
        return spans

    @property
    def most_even(self) -> float | None:
        """The value at which the seats are nearest to even, in a sweep of a seat's goods."""
        if self.sweep.number.seat is None or self.players == 1:
            return None
        even = 1 / self.players
        gaps = {
            value: max(abs(one.value - even) for one in pair.after.seats)
            for value, pair in self.pairs.items()
        }
        return min(gaps, key=lambda value: gaps[value])

    @property
    def blind_spots(self) -> list[str]:
        return list(dict.fromkeys(spot for one in self.cards.values() for spot in one.blind_spots))

    @property
    def shown(self) -> list[Curve]:
        """What the sweep is about, and then what else moves most."""

        def rank(curve: Curve) -> int:
            one = curve.largest
            if one.subject == BORROWING or one.measure == IMBALANCE:
                return -1
            if one.measure in OF_A_CARD and one.moved:
                return 0
            if one.measure in (CASH_VALUE, GAIN, FAIR_VALUE):
                return 1
            return 2 if one.is_news else 3 if one.measure in (MEAN_SCORE, ROUNDS) else 4

        return sorted((one for one in self.curves if one.largest.measure not in ECHOES), key=rank)[
            :MOST_CURVES
        ]

    @property
    def charts(self) -> Tabs:
        today, charts = self.sweep.number.value, {}
        marks = {"today": today} if today is not None and min(self.pairs) <= today <= max(self.pairs) else {}
        blank = Chart("", {}, self._heading, "", marks=marks)
        if self.most_even is not None:
            seats = {
                one.largest.after.case: one.points
                for one in self.curves
                if one.largest.measure == SEAT_WIN_SHARE
            }
            lines = {SEAT_NAMES[seat]: seats[seat] for seat in range(self.players)}
            charts["Wins by seat"] = replace(
                blank, lines=lines, format=".0%", levels={"even": 1 / self.players}
            )
        for one in self.shown:
            measure = one.largest.measure
            label = capitalised(OF_A_CARD.get(measure, one.label))
            levels = {TOO_STRONG: TOLERANCE, TOO_WEAK: -TOLERANCE} if measure == IMBALANCE else {}
            charts[label] = replace(blank, lines={label: one.points}, format=measure.format, levels=levels)
        return Tabs(
            {
                label: replace(one, title=tables.titled(label, self.players), y_label=label)
                for label, one in charts.items()
            }
        )

    def table(self, title: str, curves: Sequence[Curve]) -> Grid:
        """A column for each value."""
        rows: list[tables.Row] = []
        if self.cards:
            judged = (self.cards[value].after if value in self.cards else None for value in self.pairs)
            rows.append([marked_name(self.cards[min(self.cards)].card), *map(tables.judged_cell, judged)])
        if verdicts := self.borrowing:
            rows.append(["Borrowing", *(tables.verdict_cell(verdicts.get(value)) for value in self.pairs)])
        for one in curves:
            cells = (
                tables.after_cell(one.shifts[value]) if value in one.shifts else number(None)
                for value in self.pairs
            )
            rows.append([one.label, *cells])
        columns = [f"{value:g}" for value in self.pairs]
        return Grid(tables.titled(title, self.players), [self._heading, *columns], rows)

    def findings(self, lab: Lab) -> Iterator[Finding]:
        for value, pair in self.pairs.items():
            others = pair.table_shifts
            if any(one.card.hired_by for one in pair.cards):
                others += [one for one in pair.usage_shifts + pair.gift_shifts if one.subject in pair.changed]
            for row in (*pair.rows(others), *tuning_gain(lab, pair.after.table)):
                yield replace(row, more={**row.more, "value": value})
        yield from pair.rows_before(pair.table_shifts, "_today")
        yield from building_tips(
            {value: one.after for value, one in self.cards.items() if isinstance(one.after, Judgement)}
        )
        yield from (tip for one in self.curves for tip in one.tips(self.sweep.number.value))

    @property
    def _heading(self) -> str:
        return capitalised(self.sweep.number.label.removeprefix("the "))


def study(lab: Lab, sweep: Sweep) -> Report:
    comparer, watched = Comparer(lab, lab.settings.rulebook), [sweep.watched] if sweep.watched else []
    compared = {
        value: comparer.compare(sweep.number.set_to(value), cards=watched).pairs for value in sweep.values
    }
    has_loans = any(pairs[0].asks_about_loans for pairs in compared.values())  # at today's value too
    every = []
    for index, table in enumerate(lab.tables):
        pairs = {value: replace(own[index], asks_about_loans=has_loans) for value, own in compared.items()}
        every.append(Swept(sweep, table.players, pairs))
        lab.keep(list(every[-1].findings(lab)))
    lead = min(every, key=lambda one: (not one.cards, abs(one.players - lab.featured_table.players)))
    answers = {
        "number": sweep.number,
        "swept": lead,
        "card": next((one.card for one in lead.cards.values()), None),
        "table": tables.by_count(
            {one.players: one.table("By value", one.shown) for one in every}, lead.players
        ),
        "other_counts": [one for one in every if one is not lead],
        "figures": tables.by_count({one.players: one.table("Every figure", one.curves) for one in every}),
    }
    return report("sweep", lab, answers)
