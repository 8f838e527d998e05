"""Where does this number tip?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from analysis.lab.boats import FAIR_VALUE, IMBALANCE, TOLERANCE
from analysis.lab.cards import BAD_DEAL, BARGAIN, CASH_VALUE, DEAD, FAULTS, GAIN, MUST_HAVE, Judgement
from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_NAMES, SEAT_WIN_SHARE
from analysis.lab.tournament import WIN_SHARE
from analysis.report.exhibits import Cell, Chart, Column, Grid, Tabs, figure, number
from analysis.report.writing import Report
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import Crossing, crossings
from analysis.stats.verdicts import TOO_STRONG, Belief, Verdict
from analysis.studies.catalogue import report_of, template_of
from analysis.studies.compare import tables
from analysis.studies.compare.comparison import Comparer
from analysis.studies.compare.labels import OF_A_CARD
from analysis.studies.compare.pairs import Pair, standing
from analysis.studies.compare.shifts import Shift, largest_first
from analysis.studies.compare.sides import GAME, MEAN_SCORE, ROUNDS, TURNS, WINNING_SCORE, Judged
from analysis.studies.compare.sweep_plan import Sweep
from analysis.studies.compare.tuning import tuning_gain
from analysis.studies.loans.borrowing import BORROWING
from analysis.studies.loans.terms import differ_in_loans

TIPPING_POINT = Measure("{case}_tipping_point", "Tipping point", "number", digits=1)
# What the tipping points of a card's deal and of its action are called in findings.csv.
OF_DEAL, OF_ACTION = "own_imbalance", "use_imbalance"
FAULT_CASES = {BARGAIN: OF_DEAL, BAD_DEAL: OF_DEAL, MUST_HAVE: OF_ACTION, DEAD: OF_ACTION}
MOST_CURVES = 4

Curve = dict[float, Shift]


@dataclass(frozen=True)
class Stretch:
    """Neighbouring values with one verdict."""

    verdict: Verdict
    first: float
    last: float


@dataclass(frozen=True, eq=False)
class Curves:
    """At one player count."""

    sweep: Sweep
    pairs: Mapping[float, Pair]  # today's rules against those with each value
    has_loans: bool  # the number is one of the loan terms

    @property
    def players(self) -> int:
        return next(iter(self.pairs.values())).players

    def others(self, pair: Pair) -> list[Shift]:
        """The figures that are not the card's."""
        return pair.game_shifts + pair.strategy_shifts + (pair.borrowing_shifts if self.has_loans else [])

    @cached_property
    def curves(self) -> dict[tuple[Measure, str], Curve]:
        """The one that moves most comes first."""
        found: dict[tuple[Measure, str], Curve] = {}
        for value, pair in self.pairs.items():
            for one in (*(one for one in pair.card_shifts if one.measure in OF_A_CARD), *self.others(pair)):
                found.setdefault((one.measure, one.subject), {})[value] = one
        ranked = largest_first(one for curve in found.values() for one in curve.values())
        return {(one.measure, one.subject): found[one.measure, one.subject] for one in ranked}

    @cached_property
    def judged(self) -> dict[float, Judged]:
        return {value: one.after for value, pair in self.pairs.items() for one in pair.cards if one.after}

    @cached_property
    def verdicts(self) -> dict[float, Verdict]:
        """Of the card, or else of borrowing."""
        if self.judged:
            return {value: standing(one) for value, one in self.judged.items()}
        loans = (curve for (_, subject), curve in self.curves.items() if subject == BORROWING)
        return {
            value: one.after.verdict for curve in loans for value, one in curve.items() if one.after.verdict
        }

    @property
    def stretches(self) -> list[Stretch]:
        """One is sure if any of its values is, as those at its ends lie near a bar."""
        runs = (list(run) for _, run in groupby(self.verdicts.items(), key=lambda entry: entry[1].word))
        return [
            Stretch(max((one for _, one in run), key=lambda one: one.is_sure), run[0][0], run[-1][0])
            for run in runs
        ]

    @property
    def most_even(self) -> float | None:
        """The value at which the seats are nearest to even, in a sweep of a seat's goods."""
        if self.sweep.number.seat is None or self.players == 1:
            return None
        return min(
            self.pairs,
            key=lambda value: max(abs(one.value - 1 / self.players) for one in self.pairs[value].after.seats),
        )

    @property
    def largest(self) -> tuple[str, Finding, Finding] | None:
        """The label of the figure that moves most, and that figure at both ends of the range."""
        for curve in self.shown:
            if any(one.moved for one in curve.values()):
                return self.label(curve), curve[min(curve)].after, curve[max(curve)].after
        return None

    @property
    def blind_spots(self) -> list[str]:
        return list(
            {spot: None for pair in self.pairs.values() for one in pair.cards for spot in one.blind_spots}
        )

    @cached_property
    def shown(self) -> list[Curve]:
        """What the sweep is about, and then what else moves most."""
        own = [
            curve for (_, subject), curve in self.curves.items() if subject in (self.sweep.watched, BORROWING)
        ]
        own = [
            curve
            for curve in own
            if _moves(curve)
            or _first(curve).measure in (CASH_VALUE, GAIN, FAIR_VALUE)
            or _first(curve).subject == BORROWING
        ]
        rest = [
            curve
            for (measure, _), curve in self.curves.items()
            if measure not in (TURNS, WINNING_SCORE) and _moves(curve)
        ]
        usual = [self.curves[key] for key in ((MEAN_SCORE, GAME), (ROUNDS, GAME))]
        return list({id(curve): curve for curve in own + rest + usual}.values())[:MOST_CURVES]

    def label(self, curve: Curve) -> str:
        return tables.shift_label(_first(curve), self.pairs[min(curve)])

    def charts(self) -> dict[str, Chart]:
        today = self.sweep.number.value
        marks = {"today": today} if today is not None and min(self.pairs) <= today <= max(self.pairs) else {}

        def chart(label: str, lines: Mapping[str, Mapping[float, Estimate]], spec: str) -> Chart:
            y_label = label.rpartition(": ")[2].capitalize()
            return Chart(
                f"{label}, {self.players} players",
                lines,
                self.sweep.number.label.removeprefix("the "),
                y_label,
                spec,
                marks=marks,
            )

        charts = {}
        if self.most_even is not None:
            seats = {
                SEAT_NAMES[seat]: _estimates(self.curves[SEAT_WIN_SHARE, f"seat_{seat}"])
                for seat in range(self.players)
            }
            charts["Wins by seat"] = replace(chart("Wins", seats, ".0%"), levels={"even": 1 / self.players})
        elif self.judged and all(one.card.hired_by for one in self.judged.values()):
            gaps = {value: one[IMBALANCE].estimate for value, one in self.judged.items()}
            levels = {"too strong": TOLERANCE, "too weak": -TOLERANCE}
            charts["Pay above break-even"] = replace(
                chart("Pay above break-even", {"": gaps}, "+.0f"), levels=levels
            )
        for curve in self.shown:
            label = self.label(curve)
            charts[label.rpartition(": ")[2].capitalize()] = chart(
                label, {"": _estimates(curve)}, _first(curve).measure.format
            )
        return charts

    def table(self, curves: Sequence[Curve], title: str) -> Grid:
        """A column for each value."""
        rows: list[list[Cell | str]] = []
        if self.verdicts:
            name = next((tables.name_of(one.card) for one in self.judged.values()), "Borrowing")
            rows.append([name, *(tables.verdict_cell(self.verdicts.get(value)) for value in self.pairs)])
        for curve in curves:
            cells = (
                figure(curve[value].after, tone=tables.TONES.get(curve[value].word, ""))
                if value in curve
                else number(None)
                for value in self.pairs
            )
            rows.append([self.label(curve), *cells])
        group = self.sweep.number.label.removeprefix("the ")
        return Grid(
            f"{title}, {self.players} players",
            ["", *(Column(f"{value:g}", group) for value in self.pairs)],
            rows,
        )

    def findings(self, lab: Lab) -> Iterator[Finding]:
        for value, pair in self.pairs.items():
            for row in (*pair.rows(self.others(pair)), *tuning_gain(lab, pair.after.table)):
                yield replace(row, more={**row.more, "value": value})
        first = next(iter(self.pairs.values()))
        yield from first.rows_before(self.others(first), "_today")
        yield from self._card_tips()
        for (measure, subject), curve in self.curves.items():
            estimates, today = _estimates(curve), _first(curve).before.estimate
            # It passes through today's value, or a line between its neighbours would misplace today.
            if (now := self.sweep.number.value) is not None and min(curve) < now < max(curve):
                estimates[now] = today
            if subject == GAME:
                changes = {value: estimate - today for value, estimate in estimates.items()}
                yield from self._range_tips(subject, measure.name, changes, _first(curve).step)
            elif measure in (SEAT_WIN_SHARE, WIN_SHARE):
                yield from (
                    self._tip(subject, measure.name, "pays", one)
                    for one in crossings(estimates, 1 / self.players)
                )

    def _card_tips(self) -> Iterator[Finding]:
        """A building tips between a value at which it surely has a fault and one at which it surely has not."""
        buildings = {value: one for value, one in self.judged.items() if isinstance(one, Judgement)}
        gaps = {
            value: one[IMBALANCE].estimate for value, one in self.judged.items() if value not in buildings
        }
        yield from self._range_tips(self.sweep.watched, OF_DEAL, gaps, TOLERANCE)
        for fault, case in FAULT_CASES.items():
            beliefs = {value: one.beliefs[fault] for value, one in buildings.items()}
            sure = [value for value, belief in beliefs.items() if belief in (Belief.YES, Belief.NO)]
            for low, high in (ends for ends in pairwise(sure) if beliefs[ends[0]] != beliefs[ends[1]]):
                between = [value for value in beliefs if low <= value <= high]
                turns = [
                    (one + other) / 2 for one, other in pairwise(between) if beliefs[one] * beliefs[other] < 0
                ]
                is_strong, deals = (
                    FAULTS[fault] == TOO_STRONG,
                    buildings[low].evidence_for(fault).estimate.deals,
                )
                crossing = Crossing(
                    turns[len(turns) // 2], low, high, (beliefs[high] > 0) == is_strong, deals
                )
                yield self._tip(self.sweep.watched, case, "high" if is_strong else "low", crossing)

    def _range_tips(
        self, subject: str, case: str, curve: Mapping[float, Estimate], reach: float
    ) -> Iterator[Finding]:
        for word, level in (("low", -reach), ("high", reach)):
            yield from (self._tip(subject, case, word, one) for one in crossings(curve, level))

    def _tip(self, subject: str, case: str, word: str, crossing: Crossing) -> Finding:
        """Its verdict says on which side of the point the figure is low, is high or pays."""
        side = "above" if crossing.rising != (word == "low") else "below"
        estimate = replace(Estimate.exact(crossing.value), deals=crossing.deals)
        ends = {"low": crossing.low, "high": crossing.high}
        return Finding(
            TIPPING_POINT, subject, self.players, estimate, case, Verdict(f"{word} {side}"), more=ends
        )


def study(lab: Lab, sweep: Sweep) -> Report:
    today, watched = lab.settings.rulebook, [sweep.watched] if sweep.watched else []
    comparer = Comparer(lab, today)
    comparisons = {
        value: comparer.compare(sweep.number.set_to(value), cards=watched) for value in sweep.values
    }
    has_loans = any(differ_in_loans(today, one.after) for one in comparisons.values())
    every = [
        Curves(sweep, {value: one.pairs[index] for value, one in comparisons.items()}, has_loans)
        for index in range(len(lab.tables))
    ]
    for curves in every:
        lab.keep(list(curves.findings(lab)))

    def by_count(grid: Callable[[Curves], Grid]) -> Grid | Tabs | None:
        return tables.by_count({one.players: grid(one) for one in every}, lead.players)

    lead = min(every, key=lambda one: (not one.judged, abs(one.players - lab.featured_table.players)))
    answers = {
        "number": sweep.number,
        "curves": lead,
        "card": next((one.card for one in lead.judged.values()), None),
        "charts": Tabs(lead.charts()),
        "table": by_count(lambda one: one.table(one.shown, "By value")),
        "other_counts": [(one.players, Tabs(one.charts())) for one in every if one is not lead],
        "figures": by_count(lambda one: one.table(list(one.curves.values()), "Every figure")),
        "stand_ins": sum(card.stand_in for card in lab.tables[-1].cards),
    }
    template = template_of(__package__, "sweep.md.jinja")
    return report_of("sweep", lab, template, answers, lab.settings.command("sweep"))


def _first(curve: Curve) -> Shift:
    return next(iter(curve.values()))


def _moves(curve: Curve) -> bool:
    return any(one.moved for one in curve.values())


def _estimates(curve: Curve) -> dict[float, Estimate]:
    return {value: one.after.estimate for value, one in curve.items() if one.after.known}
