"""Several variants in one report: a table of them all, and then each one's own account."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from analysis.report.cells import shown
from analysis.report.document import Block, Bullets, Column, DataTable, Link, Note, Replay, Section, spans_of
from analysis.studies.shared.card_lookup import card_at, label_of
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.moves import TWINS, Move
from analysis.studies.shared.parts import PLAYERS
from analysis.studies.what_if.results import Effects
from analysis.studies.what_if.write.places import set_apart
from analysis.studies.what_if.write.variant import Account, account_of
from analysis.studies.what_if.write.view import Headline, View

TOPICS = (GAME, SEAT, STRATEGY)
NOT_IN_PLAY = "not in play"
MOST_ROWS = 50


def side_by_side(views: Mapping[Effects, tuple[View, View]]) -> Account:
    """It opens with each variant's first finding, gravest first."""
    opening: list[Headline] = []
    replays: list[Replay] = []
    sections: list[Section] = []
    for number, (effects, pair) in enumerate(views.items(), start=1):
        place = f"variant-{number}"
        own = set_apart(account_of(effects, *pair), f"{place}-", effects.name)
        first = own.headlines[0]
        opening.append(replace(first, text=[Link(effects.name, place), ": ", *spans_of(first.text)]))
        blocks: list[Block] = [*map(Note, own.notices), Bullets([one.text for one in own.headlines])]
        sections.append(Section(effects.name, [*blocks, *own.sections], place, folded=True))
        replays += own.replays
    table = _table({effects: deciding for effects, (deciding, _) in views.items()})
    together = [Bullets([one.text for one in opening]), *shortened(table, MOST_ROWS, by="weight")]
    opening.sort(key=lambda one: one.place)
    return Account([], opening, [Section("Side by side", together, "side-by-side"), *sections], replays)


def _table(views: Mapping[Effects, View]) -> DataTable:
    columns = [Column(f"variant_{index}", one.name) for index, one in enumerate(views)]
    caption = (
        "A figure has a word beside it where it clearly moved from before. The game's other figures and the "
        "strategies are listed where some variant moves them by enough to matter. Each variant's own section "
        "has the ranges."
    )
    rows = [*_card_rows(views), *_figure_rows(list(views.values()))]
    heads = [Column("name", "Figure"), PLAYERS, Column("before", "Before")]
    return DataTable("Before, and under each variant", frame_of(rows), [*heads, *columns], caption)


def _row(name: str, players: int, before: str, afters: Sequence[str], weight: float) -> Row:
    return {"name": name, "players": players, "before": before, "weight": weight} | {
        f"variant_{index}": after for index, after in enumerate(afters)
    }


def _card_rows(views: Mapping[Effects, View]) -> Iterator[Row]:
    """A card is judged only under the variants that change it."""
    cards = {card_id: card for view in views.values() for card_id, card in view.cards.items()}
    for card_id, card in cards.items():
        for index, table in enumerate(next(iter(views)).tables):
            afters = [
                _judged(view, card_id, table.players, "worth")
                or ("not changed" if card_at(effects.tables[index], card_id) else NOT_IN_PLAY)
                for effects, view in views.items()
            ]
            befores = (_judged(view, card_id, table.players, "worth_before") for view in views.values())
            was = next(filter(None, befores), NOT_IN_PLAY)
            if {was, *afters} != {NOT_IN_PLAY}:
                name = f"{label_of(card)}: worth in {table.definition.score_unit}"
                yield _row(name, table.players, was, afters, weight=1.0)


def _judged(view: View, card_id: str, players: int, measure: str) -> str:
    row = view.row(card_id, players, measure) if card_id in view.cards else None
    return f"{shown(row['estimate'], '.1f')}, {row['verdict']}" if row else ""


def _figure_rows(views: Sequence[View]) -> Iterator[Row]:
    by_variant = [
        {(move.players, move.gauge): move for move in view.moves if move.gauge.topic != CARD}
        for view in views
    ]
    first = {key: move for moves in reversed(by_variant) for key, move in moves.items()}
    for key in sorted(first, key=lambda key: (key[0], TOPICS.index(key[1].topic))):
        (players, gauge), moves = key, [own.get(key) for own in by_variant]
        sizes = [move.size for move in moves if move and move.moved]
        if gauge.topic == SEAT or gauge.measure in TWINS.values() or sizes:
            before = shown(first[key].before, gauge.format)
            yield _row(
                _name(gauge),
                players,
                before,
                [_after(move, before) for move in moves],
                max(sizes, default=0.0),
            )


def _name(gauge: Gauge) -> str:
    if gauge.topic == GAME:
        return gauge.label + (f", in {gauge.unit}" if gauge.unit else "")
    return f"{gauge.label}{' strategy' * (gauge.topic == STRATEGY)} wins"


def _after(move: Move | None, usual_before: str) -> str:
    """Bots that adapt for one variant alone may give it a figure before of its own."""
    if move is None:
        return NOT_IN_PLAY
    before, after = (shown(figure, move.gauge.format) for figure in (move.before, move.after))
    return after + f", {move.verdict}" * move.is_clear + f" (was {before})" * (before != usual_before)
