"""The tables and figures of a sweep."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Section, Text
from analysis.stats.estimates import Estimate
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import INTERVALS, PAR, SIDE_WORDS
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.gauges import GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import capitalised, figure_name
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, ranged
from analysis.studies.sweep.results import Curves, Tip, card_figures
from analysis.studies.sweep.write.view import View

MOST_ROWS = 20  # a longer table of values is folded, as its figure says the same
VALUE = Column("value", "Set to", "g")
WIN_TITLES = {SEAT: "Each seat's share of wins", STRATEGY: "Each strategy's share of wins"}
PASSES = {-1: "lower than today", 0: "more than an even share", 1: "higher than today"}
CARD_PASSES = {-1: "far below par", 1: "far above par"}

Lines = Mapping[tuple[Curves, str], Mapping[float, Estimate]]


class Sections:
    def __init__(self, view: View, played: Sequence[Curves], unit: str, title_end: str) -> None:
        self._view, self._number, self._played = view, view.number, played
        self._unit, self._title_end = unit, title_end

    def all(self, told: Sequence[Gauge]) -> list[Section]:
        """The figures of the game that are `told` in the summary are drawn."""
        drawn = [gauge for gauge in self._gauges(GAME) if gauge in told or gauge.measure == "mean_score"]
        seats = Section("Seats", self._wins(SEAT, "Seats at each value"), "seats")
        game = [
            *(self._game_figure(gauge, self._played) for gauge in drawn),
            *_folded(self._game_table(drawn)),
        ]
        parts = [
            *[seats] * self._number.is_a_gift,
            Section("The card", list(self._card()), "card"),
            Section("Game length and scores", game, "game"),
            *[seats] * (not self._number.is_a_gift),
            Section("Strategies", self._wins(STRATEGY, "Strategies at each value"), "strategies"),
            Section("Tipping points", self._tips(), "tipping-points"),
            Section("How it was measured", [Bullets(_METHOD)], folded=True),
        ]
        return [part for part in parts if part.blocks]

    def tables(self) -> list[DataTable]:
        titles = {SEAT: "Seats at each value", STRATEGY: "Strategies at each value"}
        wins = [
            self._table(title, gauges) for topic, title in titles.items() if (gauges := self._gauges(topic))
        ]
        return [
            *([self._card_table()] if self._view.card else []),
            self._game_table(self._gauges(GAME)),
            *wins,
        ]

    def summary_figure(self, players: int, gauge: Gauge | None) -> Figure:
        """At one player count, of that figure or else of the card."""
        played = [curves for curves in self._played if curves.players == players]
        if gauge is None:
            return self._card_figure(played)
        return (
            self._game_figure(gauge, played) if gauge.topic == GAME else self._win_figure(gauge.topic, played)
        )

    def _gauges(self, topic: str) -> list[Gauge]:
        return [gauge for gauge in self._played[-1].now if gauge.topic == topic]

    def _figure(
        self,
        title: str,
        axis: str,
        lines: Lines,
        tips_of: Sequence[tuple[str, str]] = (),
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
        played, number = list(dict.fromkeys(curves for curves, _ in lines)), self._number
        several = len(played) > 1
        marks = [
            figures.Mark(tip.crossing.value, "tipping point", curves.players if several else None)
            for curves in played
            for subject, measure in tips_of
            for tip in curves.tips_of(subject, measure)
        ]
        if number.today is not None and number.values[0] <= number.today <= number.values[-1]:
            marks.append(figures.Mark(number.today, "today"))
        return figures.lines(
            frame_of(rows),
            title + f", with {played[0].players} players" * (len(played) == 1 < len(self._played)),
            x="x",
            x_axis=number.name,
            axis=axis,
            series="line" if len({name for _, name in lines}) > 1 else None,
            panel="players" if several else None,
            fair=band,
            reference=reference,
            marks=marks,
            format=format,
            caption=caption,
        )

    def _wins(self, topic: str, title: str) -> list[Block]:
        if not (gauges := self._gauges(topic)):
            return []
        caption = {
            SEAT: "The same bot plays every seat.",
            STRATEGY: "One player follows the strategy, against bots that follow none. It pays where it wins "
            "more than an even share: one game in four, with four players.",
        }[topic]
        return [self._win_figure(topic, self._played, caption), *_folded(self._table(title, gauges))]

    def _win_figure(self, topic: str, played: Sequence[Curves], caption: str = "") -> Figure:
        lines = {
            (curves, gauge.label): curves.curve(gauge)
            for curves in played
            for gauge in curves.now
            if gauge.topic == topic
        }
        even = 1 / played[0].players if len(played) == 1 else None
        return self._figure(WIN_TITLES[topic], "games won", lines, (), ".0%", reference=even, caption=caption)

    def _card(self) -> Iterator[Block]:
        if self._view.card:
            yield self._card_figure(self._played, PAR)
            yield from _folded(self._card_table())

    def _card_figure(self, played: Sequence[Curves], caption: str = "") -> Figure:
        judged = [(curves, curves.card) for curves in played if curves.card]
        card, tolerance = judged[0][1].card, min(value.tolerance for _, value in judged)
        return self._figure(
            f"How far {label_of(card)} is from the other cards",
            f"{self._unit} of lead above or below par",
            {
                (curves, SIDE_WORDS[side]): curves.side_curve(side)
                for curves, one in judged
                for side in one.sides
            },
            [(card.id, f"{side}_imbalance") for side in SIDE_WORDS],
            band=(-tolerance, tolerance),
            caption=caption,
        )

    def _card_table(self) -> DataTable:
        rows = [
            {"players": curves.players, "value": x, "verdict": value.verdict}
            | {
                key: cell
                for name, figure in card_figures(value).items()
                for key, cell in cells(name, figure).items()
            }
            for curves in self._played
            for x, value in curves.cards.items()
        ]
        columns = [
            PLAYERS,
            VALUE,
            VERDICT,
            ranged("own_imbalance", "To own, from par"),
            ranged("use_imbalance", "To use, from par"),
            ranged("worth", "Worth", ".1f", f"The {self._unit} that a player gains by being given it."),
            Column("gained_share", "Gained", ".0%", about="By a player, in the games in which it comes up."),
            Column("uses", "Uses a game", ".2f"),
        ]
        return DataTable(f"The card at each value{self._title_end}", frame_of(rows), columns)

    def _game_figure(self, gauge: Gauge, played: Sequence[Curves]) -> Figure:
        lines = {(curves, ""): curves.curve(gauge) for curves in played}
        return self._figure(
            gauge.label, gauge.unit or gauge.label.lower(), lines, [(gauge.subject, gauge.measure)]
        )

    def _game_table(self, drawn: Sequence[Gauge]) -> DataTable:
        main = [gauge for gauge in self._gauges(GAME) if gauge.unit or gauge in drawn]
        return self._table("The game at each value", [*main, *self._gauges(SEAT)[:1]])

    def _table(self, title: str, gauges: Sequence[Gauge]) -> DataTable:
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
        return DataTable(title + self._title_end, frame_of(rows), [PLAYERS, VALUE, *figure_columns])

    def _tips(self) -> list[Block]:
        rows = [
            {"name": name, "players": curves.players, "is": state}
            | {"side": "above" if tip.leaves_upwards else "below"}
            | {"at": tip.crossing.value, "at_low": tip.crossing.low, "at_high": tip.crossing.high}
            for curves in self._played
            for tip in curves.tips
            for name, state in [self._tip_words(tip)]
        ]
        columns = [
            Column("name", "Figure"),
            PLAYERS,
            Column("is", "Is"),
            Column("side", "Just"),
            ranged("at", "This value", ".2f"),
        ]
        return shortened(DataTable("Tipping points", frame_of(rows), columns), MOST_ROWS) if rows else []

    def _tip_words(self, tip: Tip) -> tuple[str, str]:
        if gauge := self._view.gauges.get((tip.subject, tip.measure)):
            return capitalised(figure_name(gauge)), PASSES[tip.edge]
        return f"The card, {SIDE_WORDS[tip.measure.removesuffix('_imbalance')]}", CARD_PASSES[tip.edge]


def _folded(table: DataTable) -> list[Block]:
    return [table if table.frame.height <= MOST_ROWS else Section(table.title, [table], folded=True)]


_METHOD = [
    "A deal is one shuffle of the game. Every value is played on the same deals.",
    INTERVALS,
    "A tipping point is where a card leaves the fair range, where a strategy passes an even share of the "
    "wins, or where a figure of the game moves far enough from today's to matter. It is given only if the "
    "curve is clearly on one side at one value and clearly on the other side at another.",
    "Between the values that were played, today's among them, the curve is taken to be straight.",
]
