"""The sweep's report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Report, Section, Text
from analysis.stats.estimates import Estimate
from analysis.studies.shared.card_lookup import absence_note, card_at, label_of, tables_with
from analysis.studies.shared.change_phrases import (
    ABOUT_THE_BOTS,
    BRACKETS,
    INTERVALS,
    PAR,
    SIDE_WORDS,
    stand_in_notices,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import Row, finding, frame_of
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, ranged
from analysis.studies.shared.probe import GAME, STRATEGY, Gauge
from analysis.studies.shared.rule_numbers import RuleNumber
from analysis.studies.sweep.curves import Curves, play_curves
from analysis.studies.sweep.headlines import headlines, tipping_gauges
from sim.errors import InputError
from sim.games.table import Table


@dataclass(frozen=True)
class Sweep:
    number: RuleNumber
    values: Sequence[float]
    watched: str  # the id of the card to judge at each value; empty for none


def planned(settings: Settings, number: RuleNumber, values: Sequence[float], card: str | None) -> Sweep:
    """Refuses what cannot be played, before any game is."""
    tables, own_card = settings.tables, number.card or ""
    if note := absence_note(tables, own_card):
        raise InputError(note)
    if card:
        tables_with(tables, card)
    for table in tables:
        settings.lineup(table)
    for value, rulebook in [(value, number.set_to(value)) for value in values]:
        try:
            _ = [Table(rulebook, table.players).packed_rules for table in tables]
        except InputError as error:
            raise InputError(f"{number.key} = {value:g} cannot be played: {error}") from None
    is_card = any(found.table == number.path[0] for table in tables if (found := card_at(table, own_card)))
    return Sweep(number, values, card or own_card * is_card)


def study(experiment: Experiment, sweep: Sweep) -> Report:
    settings, label = experiment.settings, sweep.number.label
    played = [
        play_curves(experiment, table, sweep.number, sweep.values, sweep.watched) for table in settings.tables
    ]
    now = "not set" if sweep.number.value is None else f"{sweep.number.value:g}"
    notices = stand_in_notices(settings.tables[-1], (one.card.card for one in played if one.card))
    return Report(
        title=f"{settings.definition.title}: {label} from {sweep.values[0]:g} to {sweep.values[-1]:g}",
        subtitle=f"{len(sweep.values)} values on the same deals, in {experiment.games:,} games "
        f"{with_players([curves.players for curves in played])}. Today it is {now}. {BRACKETS}",
        notices=[*notices, *[experiment.unfinished_note()] * bool(experiment.unfinished)],
        headlines=[text for curves in played for text in headlines(curves, label, len(played) == 1)],
        sections=_Sections(sweep, played, settings.definition.score_unit).all(),
        limits=list(_limits(experiment, sweep)),
        command=settings.command("sweep"),
        findings=frame_of([row for curves in played for row in _findings(curves)]),
    )


class _Sections:
    def __init__(self, sweep: Sweep, played: Sequence[Curves], unit: str) -> None:
        self._number, self._values, self._played, self._unit = sweep.number, sweep.values, played, unit
        self._value = Column("value", "Set to", "g")

    def all(self) -> list[Section]:
        parts = [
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
                for name, figure in _card_figures(value).items()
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
            ranged(f"figure_{index}", gauge.label + " wins" * (gauge.subject == "seat_0"), gauge.format)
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


def _card_figures(value: CardValue) -> dict[str, Estimate]:
    return {
        **{f"{name}_imbalance": side.imbalance for name, side in value.sides.items()},
        "worth": value.worth,
        "win_share": value.win_share,
        "gained_share": value.experiments.in_play(value.card, "gained"),
        "uses": value.experiments.in_play(value.card, "uses"),
    }


def _findings(curves: Curves) -> Iterator[Row]:
    for x, value in curves.cards.items():
        verdicts = {f"{name}_imbalance": side.verdict for name, side in value.sides.items()}
        verdicts |= dict.fromkeys(("worth", "win_share"), value.verdict)
        for measure, estimate in _card_figures(value).items():
            yield finding(value.card.id, curves.players, measure, estimate, verdicts.get(measure, "")) | {
                "value": x
            }
    for x, readings in curves.readings.items():
        for gauge, reading in readings.items():
            yield finding(gauge.subject, curves.players, gauge.measure, reading.estimate) | {"value": x}
    for tip in curves.tips:
        level = {-1: "low", 0: "pays", 1: "high"}[tip.edge]
        crossing, side = tip.crossing, "above" if tip.leaves_upwards else "below"
        yield {
            **{"subject": tip.subject, "players": curves.players, "measure": f"{tip.measure}_tipping_point"},
            **{
                "estimate": crossing.value,
                "low": crossing.low,
                "high": crossing.high,
                "deals": crossing.deals,
            },
            "verdict": f"{level} {side}",
        }


def _limits(experiment: Experiment, sweep: Sweep) -> Iterator[Text]:
    yield ABOUT_THE_BOTS
    yield "The bots read each value, but their habits were not tuned for it."
    if sweep.watched:
        yield (
            "Par and the fair range are those of today's rules throughout. Check the value that you choose "
            "with what-if, which measures them again."
        )
    yield experiment.unfinished_note()
