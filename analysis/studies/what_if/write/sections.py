"""The tables and figures of a comparison."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.experiments.card_trial import OWN
from analysis.experiments.card_values import RankedCard
from analysis.report import figures
from analysis.report.cells import shown
from analysis.report.document import Block, Code, Column, DataTable, Link, Paragraph, Section
from analysis.stats.estimates import UNKNOWN
from analysis.stats.verdicts import TOO_STRONG, TOO_WEAK
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import PAR, SIDE_WORDS, standing
from analysis.studies.shared.examples import TYPICAL, replay_id
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.parts import PLAYERS, cells, ranged
from analysis.studies.shared.phrases import amount, section_id
from analysis.studies.shared.shifts import Shift
from analysis.studies.what_if.results import Comparison
from analysis.studies.what_if.write.headlines import CARD_MEASURES, card_sentences, other_movers

MOST_DRAWN_CARDS = 12
MOVED = Column("verdict", "Moved")
RETUNED = ", bots tuned again"


class Sections:
    """The comparison under retuned bots has the tables only, under titles and ids of its own."""

    def __init__(self, comparison: Comparison, unit: str, replays: Sequence[str], retuned: bool) -> None:
        self._comparison, self._unit, self._replays, self._retuned = comparison, unit, replays, retuned

    def all(self) -> list[Section]:
        parts = [
            ("The changed cards", "cards", self._cards()),
            ("Game length and scores", "game", self._game()),
            ("What else moved", "others", self._others()),
            ("Seat advantage", "seats", self._seats()),
            ("Ranking of strategies", "strategies", self._strategies()),
        ]
        filled = [(title, name, list(blocks)) for title, name, blocks in parts]
        prefix = "retuned-" * self._retuned
        return [Section(title, blocks, prefix + name) for title, name, blocks in filled if blocks]

    def _table(
        self, title: str, rows: Sequence[dict[str, Any]], columns: Sequence[Column], caption: str = ""
    ) -> DataTable:
        return DataTable(title + RETUNED * self._retuned, frame_of(rows), columns, caption)

    def _of_topic(self, topic: str) -> list[Shift]:
        return [shift for shift in self._comparison.by_count if shift.gauge.topic == topic]

    def _cards(self) -> Iterator[Block]:
        ids = self._comparison.card_ids
        if not ids:
            return
        if not self._retuned:
            yield from self._distance_figure(ids[:MOST_DRAWN_CARDS])
        columns = [
            Column("card", "Card", link="section"),
            PLAYERS,
            Column("was", "Before"),
            Column("verdict", "After"),
            ranged(
                "before", "Worth before", ".1f", f"The {self._unit} that a player gains by being given it."
            ),
            ranged("after", "Worth after", ".1f"),
            ranged("change", "Change"),
            Column("deals", "Deals", ",d", about="Those in which the card came up."),
        ]
        yield self._table("Changed cards", [row for one in ids for row in self._card_rows(one)], columns)
        if not self._retuned:
            yield from map(self._card_section, ids)

    def _sides(self, card_id: str) -> dict[str, RankedCard]:
        both = {"before": self._comparison.before, "after": self._comparison.after}
        return {when: cards[card_id] for when, cards in both.items() if card_id in cards}

    def _distance_figure(self, ids: Sequence[str]) -> Iterator[Block]:
        cards = [(when, ranked) for card_id in ids for when, ranked in self._sides(card_id).items()]
        rows = [
            {"name": f"{label_of(ranked.card)} {SIDE_WORDS[name]}, {when}", "verdict": side.verdict}
            | side.imbalance.cells()
            for when, ranked in cards
            for name, side in ranked.sides.items()
            if side.imbalance.known
        ]
        if rows:
            tolerance = cards[-1][1].tolerance
            yield figures.ranked(
                frame_of(rows),
                "How far each changed card is from the other cards",
                label="name",
                axis=f"{self._unit} of lead above or below par",
                fair=(-tolerance, tolerance),
                caption=PAR,
            )

    def _card_rows(self, card_id: str) -> Iterator[dict[str, Any]]:
        sides = self._sides(card_id)
        card = [*sides.values()][-1].card
        values = {(value.players, when): value for when, ranked in sides.items() for value in ranked.values}
        for players in sorted({players for players, _ in values}):
            old, new = values.get((players, "before")), values.get((players, "after"))
            yield (
                {"card": label_of(card), "section": section_id(card), "players": players}
                | {"was": old.verdict if old else "not in play"}
                | {"verdict": new.verdict if new else "not in play"}
                | {"deals": min(value.worth.deals for value in (old, new) if value)}
                | cells("before", old.worth if old else UNKNOWN)
                | cells("after", new.worth if new else UNKNOWN)
                | cells("change", new.worth - old.worth if old and new else UNKNOWN)
            )

    def _card_section(self, card_id: str) -> Section:
        sides = self._sides(card_id)
        latest = [*sides.values()][-1]
        blocks: list[Block] = [Paragraph(card_sentences(self._comparison, card_id))]
        for when, ranked in sides.items():
            card = ranked.card
            price = "no price" if card.cost is None else f"price {card.cost}"
            distances = "; ".join(
                f"{SIDE_WORDS[name]} {amount(side.imbalance, spec='+.1f')}"
                for name, side in ranked.sides.items()
                if side.imbalance.known
            )
            measured = f" From par: {distances}. Fair is within {ranked.tolerance:.1f} {self._unit}."
            text = f"{when.capitalize()}: {price}, value {card.value}. {card.text} It is {standing(ranked)}."
            blocks.append(Paragraph(text + measured * bool(distances)))
        own = [
            one for one in self._comparison.overall if (one.gauge.topic, one.gauge.subject) == (CARD, card_id)
        ]
        if own:
            rows = [_mixed_row(shift, CARD_MEASURES[shift.gauge.measure].capitalize()) for shift in own]
            blocks.append(
                DataTable("Before and after", frame_of(rows), _mixed_columns("Figure"), sheet=False)
            )
        if "after" in sides and latest.sides[OWN].verdict in (TOO_STRONG, TOO_WEAK):
            blocks.append(Paragraph([Code("portsim balance"), " looks for the cost or value that mends it."]))
        if replay_id(card_id, TYPICAL) in self._replays:
            blocks.append(Paragraph(Link("Replay a typical game.", replay_id(card_id, TYPICAL))))
        tags = [latest.verdict if "after" in sides else "removed", *["stand-in"] * latest.card.stand_in]
        return Section(latest.card.name, blocks, section_id(latest.card), folded=True, tags=tags)

    def _game(self) -> Iterator[Block]:
        rows = [
            _row(shift, shift.gauge.label + (f", in {shift.gauge.unit}" if shift.gauge.unit else ""))
            for shift in self._of_topic(GAME)
        ]
        if rows:
            yield self._table("The game", rows, _columns("Figure", ".2f"), "The same bot plays every seat.")

    def _others(self) -> Iterator[Block]:
        changed = set(self._comparison.card_ids)
        tested = [
            shift
            for shift in self._comparison.overall
            if shift.gauge.topic == CARD and shift.gauge.subject not in changed
        ]
        margins = sorted(shift.change.margin for shift in tested if shift.gauge.measure == "worth")
        if not margins:
            return
        movers = other_movers(self._comparison)
        yield Paragraph(
            f"Of {len(tested)} figures of the cards that the variant leaves alone, {len(movers)} clearly "
            "moved. The figures are each card's worth, its uses, and how often a player gains it. A card's "
            f"worth is measured less closely here: a move of under about {margins[len(margins) // 2]:.1f} "
            f"{self._unit} is unlikely to show."
        )
        if movers:
            rows = [
                _mixed_row(one, f"{one.gauge.label}: {CARD_MEASURES[one.gauge.measure]}") for one in movers
            ]
            averaged = any(len(shift.counts) > 1 for shift in movers)
            caption = "The largest move first." + " Averages over the player counts." * averaged
            yield self._table("Other cards", rows, _mixed_columns("Card and figure"), caption)

    def _seats(self) -> Iterator[Block]:
        if rows := [_row(shift, shift.gauge.label) for shift in self._of_topic(SEAT)]:
            caption = "Each seat's share of the wins, with the same bot in all of them."
            yield self._table("Seats", rows, _columns("Seat", ".1%"), caption)

    def _strategies(self) -> Iterator[Block]:
        shifts = sorted(self._of_topic(STRATEGY), key=lambda shift: (shift.counts, -shift.after.value))
        rows = []
        for shift in shifts:
            rivals = [other for other in shifts if other.counts == shift.counts]
            was = 1 + sum(other.before.value > shift.before.value for other in rivals)
            now = 1 + sum(other.after.value > shift.after.value for other in rivals)
            rows.append(_row(shift, shift.gauge.label) | {"was": was, "now": now})
        if rows:
            name, *rest = _columns("Strategy", ".1%")
            places = [Column("was", "Old place", "d"), Column("now", "New place", "d")]
            caption = (
                "The share of games won by one player who follows the strategy, against bots that follow "
                "none. Two places may swap by chance: look at the last column."
            )
            yield self._table("Strategies", rows, [name, rest[0], *places, *rest[1:]], caption)


def _row(shift: Shift, name: str) -> dict[str, Any]:
    figures = {"before": shift.before.value, "after": shift.after.value} | cells("change", shift.change)
    return {"name": name, "players": shift.counts[0], "verdict": shift.verdict, **figures}


def _columns(name: str, spec: str) -> list[Column]:
    levels = [Column("before", "Before", spec), Column("after", "After", spec)]
    return [Column("name", name), PLAYERS, *levels, ranged("change", "Change", f"+{spec}"), MOVED]


def _mixed_row(shift: Shift, name: str) -> dict[str, Any]:
    """As text, for a table whose rows have different units."""
    spec = shift.gauge.format
    return {
        "name": name,
        "before": shown(shift.before.value, spec),
        "after": shown(shift.after.value, spec),
        "change": amount(shift.change, spec=f"+{spec}"),
        "verdict": shift.verdict,
    }


def _mixed_columns(name: str) -> list[Column]:
    figures = [Column(key, key.capitalize()) for key in ("before", "after", "change")]
    return [Column("name", name), *figures, MOVED]
