"""The tables and figures of a sweep."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Section, Text
from analysis.stats.estimates import Estimate
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import (
    INTERVALS,
    PAR,
    SIDE_WORDS,
)
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.gauges import GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, ranged
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Curves, card_figures
from analysis.studies.sweep.write.headlines import tipping_gauges


class Sections:
    def __init__(self, sweep: Sweep, played: Sequence[Curves], unit: str) -> None:
        self._number, self._values, self._played, self._unit = sweep.number, sweep.values, played, unit
        self._value = Column("value", "Set to", "g")

    def all(self) -> list[Section]:
        parts = [
            Section("Seats", list(self._seats()), "seats"),
            Section("The card", list(self._card()), "card"),
            Section("Game length and scores", list(self._game()), "game"),
            Section("Strategies", list(self._strategies()), "strategies"),
            Section("How it was measured", [Bullets(_METHOD)], folded=True),
        ]
        return [part for part in parts if part.blocks]

    def _figure(
        self,
        title: str,
        axis: str,
        lines: Mapping[tuple[Curves, str], Mapping[float, Estimate]],
        tips_of: Sequence[tuple[str, str]],
        format: str = "",
        band: tuple[float, float] | None = None,
        reference: float | None = None,
        caption: Text = "",
    ) -> Figure:
        rows = [
            {"players": curves.players, "line": name, "x": x, **estimate.cells()}
            for (curves, name), curve in lines.items()
            for x, estimate in curve.items()
        ]
        several, now = len(self._played) > 1, self._number.value
        marks = [
            figures.Mark(tip.crossing.value, "tipping point", curves.players if several else None)
            for curves in self._played
            for subject, measure in tips_of
            for tip in curves.tips_of(subject, measure)
        ]
        if now is not None and self._values[0] <= now <= self._values[-1]:
            marks.append(figures.Mark(now, "today"))
        return figures.lines(
            frame_of(rows),
            title,
            x="x",
            x_axis=self._number.label,
            axis=axis,
            series="line" if len({name for _, name in lines}) > 1 else None,
            panel="players" if several else None,
            fair=band,
            reference=reference,
            marks=marks,
            format=format,
            caption=caption,
        )

    def _seats(self) -> Iterator[Block]:
        if not (gauges := self._played[-1].seat_gauges) or self._number.seat is None:
            return
        lines = {
            (curves, gauge.label): curves.curve(gauge)
            for curves in self._played
            for gauge in curves.seat_gauges
        }
        own = gauges[self._number.seat]
        even = 1 / self._played[0].players if len(self._played) == 1 else None
        caption = (
            f"The same bot plays every seat. The tipping point is where the {own.label.lower()} "
            "passes an even share of the wins."
        )
        title, tips = "Each seat's share of wins", [(own.subject, own.measure)]
        yield self._figure(title, "games won", lines, tips, ".0%", reference=even, caption=caption)
        yield self._table("Seats at each value", gauges, "")

    def _card(self) -> Iterator[Block]:
        judged = [(curves, curves.card) for curves in self._played if curves.card]
        if not judged:
            return
        card, tolerance = judged[0][1].card, min(value.tolerance for _, value in judged)
        yield self._figure(
            f"How far {label_of(card)} is from the other cards",
            f"{self._unit} of lead above or below par",
            {
                (curves, SIDE_WORDS[side]): curves.side_curve(side)
                for curves, one in judged
                for side in one.sides
            },
            [(card.id, f"{side}_imbalance") for side in SIDE_WORDS],
            band=(-tolerance, tolerance),
            caption=PAR,
        )
        rows = [
            {"players": curves.players, "value": x, "verdict": value.verdict}
            | {
                key: cell
                for name, figure in card_figures(value).items()
                for key, cell in cells(name, figure).items()
            }
            for curves, _ in judged
            for x, value in curves.cards.items()
        ]
        columns = [
            PLAYERS,
            self._value,
            VERDICT,
            ranged("own_imbalance", "To own, from par"),
            ranged("use_imbalance", "To use, from par"),
            ranged("worth", "Worth", ".1f", f"The {self._unit} that a player gains by being given it."),
            Column("gained_share", "Gained", ".0%", about="By a player, in the games in which it comes up."),
            Column("uses", "Uses a game", ".2f"),
        ]
        yield DataTable("The card at each value", frame_of(rows), columns)

    def _game(self) -> Iterator[Block]:
        gauges = [gauge for gauge in self._played[0].now if gauge.topic == GAME]
        tipping = [gauge for curves in self._played for gauge in tipping_gauges(curves)]
        for gauge in gauges:
            if gauge in tipping or gauge.measure == "mean_score":
                lines = {(curves, ""): curves.curve(gauge) for curves in self._played}
                axis = gauge.unit or gauge.label.lower()
                yield self._figure(gauge.label, axis, lines, [(gauge.subject, gauge.measure)])
        first_seat = [gauge for gauge in self._played[-1].now if gauge.subject == "seat_0"]
        main = [gauge for gauge in gauges if gauge.unit or gauge in tipping]
        yield self._table("The game at each value", [*main, *first_seat], "The same bot plays every seat.")

    def _strategies(self) -> Iterator[Block]:
        gauges = [gauge for gauge in self._played[-1].now if gauge.topic == STRATEGY]
        if not gauges:
            return
        lines = {
            (curves, gauge.label): curves.curve(gauge)
            for curves in self._played
            for gauge in gauges
            if gauge in curves.now
        }
        caption = (
            "One player follows the strategy, against bots that follow none. It pays where it wins more than "
            "an even share: one game in four, with four players."
        )
        tips = [(gauge.subject, gauge.measure) for gauge in gauges]
        even = 1 / self._played[0].players if len(self._played) == 1 else None
        title = "Each strategy's share of wins"
        yield self._figure(title, "games won", lines, tips, ".0%", reference=even, caption=caption)
        yield self._table("Strategies at each value", gauges, "")

    def _table(self, title: str, gauges: Sequence[Gauge], caption: str) -> DataTable:
        rows = [
            {"players": curves.players, "value": x}
            | {
                key: cell
                for index, gauge in enumerate(gauges)
                if gauge in readings
                for key, cell in cells(f"figure_{index}", readings[gauge].estimate).items()
            }
            for curves in self._played
            for x, readings in curves.readings.items()
        ]
        figure_columns = [
            ranged(f"figure_{index}", gauge.label + " wins" * (gauge.topic == SEAT), gauge.format)
            for index, gauge in enumerate(gauges)
        ]
        return DataTable(title, frame_of(rows), [PLAYERS, self._value, *figure_columns], caption)


_METHOD = [
    "A deal is one shuffle of the game. Every value is played on the same deals.",
    INTERVALS,
    "A tipping point is where a card leaves the fair range, where a strategy passes an even share of the "
    "wins, or where a figure of the game moves far enough from today's to matter. It is given only if the "
    "curve is clearly on one side at one value and clearly on the other side at another.",
    "Between the values that were played, the curve is taken to be straight.",
]
