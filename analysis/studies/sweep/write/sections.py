"""The tables and figures of a sweep."""

from collections.abc import Iterator, Sequence

from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Paragraph, Section
from analysis.studies.shared.card_standings import PAR_FIGURES, RULING_FIGURES
from analysis.studies.shared.change_phrases import INTERVALS, PAR, SIDE_WORDS
from analysis.studies.shared.fault_phrases import ROLES
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.gauges import GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import capitalised, figure_name
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, finding_cells, ranged
from analysis.studies.sweep.results import Curves, Tip
from analysis.studies.sweep.write.charts import Charts
from analysis.studies.sweep.write.view import View
from sim.contract import Card

MOST_ROWS = 16  # a longer table of values is folded, as its figure says the same
VALUE = Column("value", "Set to", "g")
PASSES = {-1: "lower than today", 0: "more than an even share", 1: "higher than today"}
CARD_PASSES = {-1: "too weak", 1: "too strong"}
NO_FIGURE = dict.fromkeys(("estimate", "low", "high"))


class Sections:
    def __init__(self, view: View, played: Sequence[Curves], title_end: str) -> None:
        self._view, self._number, self._played = view, view.number, played
        self._title_end = title_end
        self._chart = Charts(view, several_counts=len(played) > 1)

    def all(self, told: Sequence[Gauge]) -> list[Section]:
        """The figures of the game that are `told` in the summary are drawn."""
        drawn = [gauge for gauge in self._gauges(GAME) if gauge in told or gauge.measure == "mean_score"]
        seats = Section("Seats", self._wins(SEAT, "Seats at each value"), "seats")
        game = [
            *(self._chart.game(gauge, self._played) for gauge in drawn),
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
            *([self._card_table(self._view.card)] if self._view.card else []),
            self._game_table(self._gauges(GAME)),
            *wins,
        ]

    def summary_figure(self, players: int, gauge: Gauge | None) -> Figure | None:
        """At one player count, of that figure or else of the card."""
        played = [curves for curves in self._played if curves.players == players]
        if gauge is None:
            return next(self._chart.card(self._view.card, played), None) if self._view.card else None
        return (
            self._chart.game(gauge, played) if gauge.topic == GAME else self._chart.wins(gauge.topic, played)
        )

    def _gauges(self, topic: str) -> list[Gauge]:
        return [gauge for gauge in self._played[-1].now if gauge.topic == topic]

    def _wins(self, topic: str, title: str) -> list[Block]:
        if not (gauges := self._gauges(topic)):
            return []
        caption = {
            SEAT: "The same bot plays every seat.",
            STRATEGY: "One player follows the strategy, against bots that follow none. It pays where it wins "
            "more than an even share: one game in four, with four players.",
        }[topic]
        return [self._chart.wins(topic, self._played, caption), *_folded(self._table(title, gauges))]

    def _card(self) -> Iterator[Block]:
        if card := self._view.card:
            yield from self._chart.card(card, self._played)
            yield Paragraph(PAR if card.hired_by else ROLES)
            yield from _folded(self._card_table(card))

    def _card_table(self, card: Card) -> DataTable:
        grounds = PAR_FIGURES if card.hired_by else RULING_FIGURES
        figures = grounds | {"worth": ("Worth as a gift", ".1f")}
        rows = [
            {"players": players, "value": x, "verdict": own["worth"]["verdict"], "role": own["worth"]["role"]}
            | {
                key: cell
                for name in figures
                for key, cell in finding_cells(name, own.get(name, NO_FIGURE)).items()
            }
            | {name: own[name]["estimate"] for name in ("gained_share", "uses")}
            for players in self._view.counts
            for x in self._number.values
            if "worth" in (own := self._view.rows_at(card.id, players, x))
        ]
        columns = [
            *(PLAYERS, VALUE, VERDICT),
            *[Column("role", "Role")] * (not card.hired_by),
            *(
                ranged(key, *figure)
                for key, figure in figures.items()
                if any(row[key] is not None for row in rows)
            ),
            Column("gained_share", "Gained", ".0%", about="By a player, in the games in which it comes up."),
            Column("uses", "Uses a game", ".2f"),
        ]
        return DataTable(f"The card at each value{self._title_end}", frame_of(rows), columns)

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
    "A tipping point is where a card passes the bar of a fault, where a strategy passes an even share of the "
    "wins, or where a figure of the game moves far enough from today's to matter. It is given only if the "
    "curve is clearly on one side at one value and clearly on the other side at another.",
    "Between the values that were played, today's among them, the curve is taken to be straight.",
]
