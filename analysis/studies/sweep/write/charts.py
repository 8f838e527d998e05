"""The figures of a sweep."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.lab.card_roles import DEAD, HARDLY_USED, KEPT_WINS, MUST_HAVE
from analysis.lab.card_trial import OWN, USE
from analysis.report import figures
from analysis.report.document import Figure
from analysis.stats.estimates import Estimate
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import RULING_FIGURES
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import SEAT, STRATEGY, Gauge
from analysis.studies.sweep.results import Curves
from analysis.studies.sweep.write.view import View
from sim.contract import Card

CROWDED = 0.03  # of the range: a tipping point so near today's value is left to the table
WIN_TITLES = {SEAT: "Each seat's share of wins", STRATEGY: "Each strategy's share of wins"}

Lines = Mapping[tuple[Curves, str], Mapping[float, Row]]  # by table and name, each point's cells


def _cells(curve: Mapping[float, Estimate]) -> dict[float, Row]:
    return {x: estimate.cells() for x, estimate in curve.items()}


class Charts:
    def __init__(self, view: View, several_counts: bool) -> None:
        self._view, self._several_counts = view, several_counts

    def game(self, gauge: Gauge, played: Sequence[Curves]) -> Figure:
        lines = {(curves, ""): _cells(curves.curve(gauge)) for curves in played}
        return self._figure(
            gauge.label, gauge.unit or gauge.label.lower(), lines, [(gauge.subject, gauge.measure)]
        )

    def wins(self, topic: str, played: Sequence[Curves], caption: str = "") -> Figure:
        lines = {
            (curves, gauge.label): _cells(curves.curve(gauge))
            for curves in played
            for gauge in curves.now
            if gauge.topic == topic
        }
        even = 1 / played[0].players if len(played) == 1 else None
        return self._figure(WIN_TITLES[topic], "games won", lines, (), ".0%", reference=even, caption=caption)

    def card(self, card: Card, played: Sequence[Curves]) -> Iterator[Figure]:
        """The figure that shows a fault comes first."""
        return self._against_par(card, played) if card.hired_by else self._of_building(card, played)

    def _against_par(self, card: Card, played: Sequence[Curves]) -> Iterator[Figure]:
        judged = [(curves, curves.card) for curves in played if curves.card]
        tolerance = min(value.tolerance for _, value in judged)
        yield self._figure(
            f"How far {label_of(card)} is from the other cards",
            f"{self._view.unit} of lead above or below par",
            {
                (curves, SIDE_WORDS[side]): _cells(curves.side_curve(side))
                for curves, one in judged
                for side in one.sides
            },
            [(card.id, f"{side}_imbalance") for side in SIDE_WORDS],
            band=(-tolerance, tolerance),
        )

    def _of_building(self, card: Card, played: Sequence[Curves]) -> Iterator[Figure]:
        view = self._view
        rows = {
            curves: {x: view.rows_at(card.id, curves.players, x) for x in curves.cards} for curves in played
        }

        def points(measure: str) -> Lines:
            lines = {
                (curves, ""): {x: at[measure] for x, at in own.items() if measure in at}
                for curves, own in rows.items()
            }
            return {key: line for key, line in lines.items() if line}

        def faults(lines: Lines) -> int:
            return sum(bool(row["finding"]) for line in lines.values() for row in line.values())

        least_wins = KEPT_WINS / played[0].players if len(played) == 1 else None
        drawn = [
            ("deal_gain", OWN, view.unit, 0.0, ""),
            ("banned_win_share", USE, "games won", least_wins, MUST_HAVE),
            ("visits_per_round", USE, "visits", HARDLY_USED, DEAD),
        ]
        for measure, side, axis, level, below in sorted(drawn, key=lambda one: -faults(points(one[0]))):
            if lines := points(measure):
                name, spec = RULING_FIGURES[measure]
                yield self._figure(
                    f"{label_of(card)}: {name.lower()}",
                    axis,
                    lines,
                    [(card.id, f"{side}_imbalance")],
                    spec if spec.endswith("%") else "",
                    reference=level,
                    edges={MUST_HAVE: (1,), DEAD: (-1,)}.get(below, (-1, 1)),
                    caption=f"Below the level line, a card may be {'a ' * (below == MUST_HAVE)}{below}."
                    * bool(below and level),
                )

    def _figure(
        self,
        title: str,
        axis: str,
        lines: Lines,
        tips_of: Sequence[tuple[str, str]],
        format: str = "",
        band: tuple[float, float] | None = None,
        reference: float | None = None,
        caption: str = "",
        edges: Sequence[int] = (-1, 0, 1),
    ) -> Figure:
        rows = [
            {"players": curves.players, "line": name, "x": x}
            | {key: point[key] for key in ("estimate", "low", "high")}
            for (curves, name), curve in lines.items()
            for x, point in curve.items()
        ]
        played, number = list(dict.fromkeys(curves for curves, _ in lines)), self._view.number
        has_panels = len(played) > 1
        marks = [
            figures.Mark(tip.crossing.value, "tipping point", curves.players if has_panels else None)
            for curves in played
            for subject, measure in tips_of
            for tip in curves.tips_of(subject, measure)
            if tip.edge in edges
        ]
        if number.today is not None and number.values[0] <= number.today <= number.values[-1]:
            crowded = CROWDED * (number.values[-1] - number.values[0])
            marks = [mark for mark in marks if abs(mark.x - number.today) > crowded]
            marks.append(figures.Mark(number.today, "today"))
        return figures.lines(
            frame_of(rows),
            title + f", {with_players([played[0].players])}" * (self._several_counts and not has_panels),
            x="x",
            x_axis=number.name,
            axis=axis,
            series="line" if len({name for _, name in lines}) > 1 else None,
            panel="players" if has_panels else None,
            fair=band,
            reference=reference,
            marks=marks,
            format=format,
            caption=caption,
        )
