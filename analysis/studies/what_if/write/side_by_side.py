"""Several variants in one report: a table of them all, and then each one's own account."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.experiments.card_values import RankedCard
from analysis.report.cells import shown
from analysis.report.document import (
    Block,
    Bullets,
    Column,
    DataTable,
    Link,
    Replay,
    Section,
    Span,
    Text,
    spans_of,
)
from analysis.studies.shared.card_lookup import card_at, label_of
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.parts import PLAYERS
from analysis.studies.shared.shifts import NO_CLEAR_CHANGE, UNCHANGED, Shift
from analysis.studies.what_if.results import Effects
from analysis.studies.what_if.write.headlines import MAIN_GAME_MEASURES
from analysis.studies.what_if.write.places import set_apart
from analysis.studies.what_if.write.variant import Account, account_of

OPENING_FINDINGS = 2  # of each variant
TOPICS = (GAME, SEAT, STRATEGY)
NOT_IN_PLAY = "not in play"


def side_by_side(variants: Sequence[Effects]) -> Account:
    notices: list[Text] = []
    opening: list[Text] = []
    replays: list[Replay] = []
    sections = [Section("Side by side", [_table(variants)], "side-by-side")]
    for number, effects in enumerate(variants, start=1):
        place = f"variant-{number}"
        own = set_apart(account_of(effects), f"{place}-", effects.name)
        name = Link(effects.name, place)
        notices += [[name, ": ", *spans_of(notice)] for notice in own.notices]
        spans: list[Span] = [name, ":"]
        for text in own.headlines[:OPENING_FINDINGS]:
            spans += [" ", *spans_of(text)]
        opening.append(spans)
        blocks: list[Block] = [Bullets(own.headlines), *own.sections]
        sections.append(Section(effects.name, blocks, place, folded=True))
        replays += own.replays
    return Account(notices, opening, sections, replays)


def _table(variants: Sequence[Effects]) -> DataTable:
    columns = [Column(f"variant_{index}", one.name) for index, one in enumerate(variants)]
    caption = (
        "A figure has a word beside it where it clearly moved from before. The game's other figures and the "
        "strategies are listed where some variant moves them by enough to matter. Each variant's own section "
        "has the ranges."
    )
    rows = [*_card_rows(variants), *_figure_rows(variants)]
    heads = [Column("name", "Figure"), PLAYERS, Column("before", "Before")]
    return DataTable("Before, and under each variant", frame_of(rows), [*heads, *columns], caption)


def _row(name: str, players: int, before: str, afters: Sequence[str]) -> Row:
    return {"name": name, "players": players, "before": before} | {
        f"variant_{index}": after for index, after in enumerate(afters)
    }


def _card_rows(variants: Sequence[Effects]) -> Iterator[Row]:
    """A card is judged only under the variants that change it."""
    before = {
        card_id: ranked for one in reversed(variants) for card_id, ranked in one.comparison.before.items()
    }
    for card_id in dict.fromkeys(card_id for one in variants for card_id in one.comparison.card_ids):
        card = next(
            cards[card_id].card
            for cards in (before, *(one.comparison.after for one in variants))
            if card_id in cards
        )
        for index, table in enumerate(variants[0].tables):
            afters = [
                _judged(one.comparison.after, card_id, table.players)
                or ("not changed" if card_at(one.tables[index], card_id) else NOT_IN_PLAY)
                for one in variants
            ]
            was = _judged(before, card_id, table.players) or NOT_IN_PLAY
            if {was, *afters} != {NOT_IN_PLAY}:
                name = f"{label_of(card)}: worth in {table.definition.score_unit}"
                yield _row(name, table.players, was, afters)


def _judged(cards: Mapping[str, RankedCard], card_id: str, players: int) -> str:
    values = cards[card_id].values if card_id in cards else ()
    found = (value for value in values if value.players == players)
    return next((f"{shown(value.worth.value, '.1f')}, {value.verdict}" for value in found), "")


def _figure_rows(variants: Sequence[Effects]) -> Iterator[Row]:
    by_variant = [
        {
            (shift.counts[0], shift.gauge): shift
            for shift in one.comparison.by_count
            if shift.gauge.topic != CARD
        }
        for one in variants
    ]
    first = {key: shift for shifts in by_variant for key, shift in shifts.items()}
    for key in sorted(first, key=lambda key: (key[0], TOPICS.index(key[1].topic))):
        (players, gauge), shifts = key, [own.get(key) for own in by_variant]
        if (
            gauge.topic == SEAT
            or gauge.measure in MAIN_GAME_MEASURES
            or any(one and one.moved for one in shifts)
        ):
            before = shown(first[key].before.value, gauge.format)
            yield _row(_name(gauge), players, before, [*map(_after, shifts)])


def _name(gauge: Gauge) -> str:
    if gauge.topic == GAME:
        return gauge.label + (f", in {gauge.unit}" if gauge.unit else "")
    return f"{gauge.label}{' strategy' * (gauge.topic == STRATEGY)} wins"


def _after(shift: Shift | None) -> str:
    if shift is None:
        return NOT_IN_PLAY
    figure = shown(shift.after.value, shift.gauge.format)
    return figure if shift.verdict in (UNCHANGED, NO_CLEAR_CHANGE) else f"{figure}, {shift.verdict}"
