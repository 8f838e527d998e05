"""The limits that a variant breaks or mends."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from analysis.report.cells import shown
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Strong
from analysis.studies.balance_check.results import FAIL, PASS, UNSURE
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.long_tables import shortened
from analysis.studies.shared.move_phrases import capitalised, figure_name, headline, shown_apart
from analysis.studies.shared.moves import Move
from analysis.studies.shared.parts import PLAYERS
from analysis.studies.shared.shifts import NO_CLEAR_CHANGE
from analysis.studies.what_if.write.view import ASIDE, BROKEN_LIMIT, EFFECT, Headline, View

BREAKS = "The variant breaks a limit"
MAY_BREAK = "The variant may break a limit"
MENDS = "The variant mends a broken limit"
STILL_BROKEN = "A limit is broken, as it was before"
PERHAPS_STILL_BROKEN = "A limit is broken, as it may have been before"
SORTS = {BREAKS: BROKEN_LIMIT, MAY_BREAK: EFFECT, MENDS: EFFECT}
OUTCOMES = {PASS: "within", FAIL: "outside", UNSURE: "too close to call"}
MOST_ROWS = 10
CARD_STEP = 0.1  # of its limit, which is an excess of size 1


@dataclass(frozen=True, eq=False)
class Limit:
    move: Move
    before: Row
    after: Row

    @property
    def excess(self) -> float:
        """How far the figure is outside what is allowed, as a size; negative inside."""
        low, high, level = self.after["low"], self.after["high"], self.move.after
        gaps = [*([] if low is None else [low - level]), *([] if high is None else [level - high])]
        return float(max(gaps)) / self.move.step

    @property
    def news(self) -> str:
        was, now = self.before["verdict"], self.after["verdict"]
        if now == FAIL and was == FAIL:
            return STILL_BROKEN
        if now == FAIL:
            return BREAKS if was == PASS or self.move.is_clear else PERHAPS_STILL_BROKEN
        if now == UNSURE and was == PASS and self.excess > 0:
            return MAY_BREAK
        return MENDS if (was, now) == (FAIL, PASS) else ""


def limits_of(view: View) -> list[Limit]:
    """The furthest outside first."""
    found = []
    for move in view.moves:
        subject, measure = move.gauge.subject, move.gauge.measure
        before, after = (view.row(subject, move.players, f"{measure}_limit{end}") for end in ("_before", ""))
        if before and after:
            found.append(Limit(move, before, after))
    return sorted([*found, *_card_limits(view)], key=lambda limit: -limit.excess)


def _card_limits(view: View) -> Iterator[Limit]:
    """A new card has no figure before, and broke no limit then."""
    for card, players, side in product(view.cards.values(), view.counts, SIDE_WORDS):
        (before, after), measure = view.sides_of(card.id, players), f"{side}_imbalance"
        if limit := after.get(f"{measure}_limit"):
            old, new = before.get(measure, {}).get("estimate"), after[measure]["estimate"]
            gauge = Gauge(CARD, card.id, measure, label_of(card), view.unit)
            step = CARD_STEP * (limit["high"] or 1)
            move = Move(
                gauge, players, math.nan if old is None else old, new, {"verdict": NO_CLEAR_CHANGE}, step
            )
            yield Limit(move, before.get(f"{measure}_limit", {"verdict": PASS}), limit)


def limit_headlines(view: View) -> Iterator[tuple[Move, Headline]]:
    """One for each sort of limit and what became of it, with the move that it tells."""
    groups: dict[tuple[str, str], list[Limit]] = {}
    for limit in limits_of(view):
        if limit.news:
            groups.setdefault((limit.news, limit.move.gauge.topic), []).append(limit)
    for (news, _), group in groups.items():
        worst, move = group[0], group[0].move
        counts = sorted({limit.move.players for limit in group} - {move.players})
        text = headline(
            [Strong(news), f": {view.bots.scope(move.players)}, ", *_figures(worst)],
            f"Also {with_players(counts)}." if counts else "",
        )
        sort = SORTS.get(news, EFFECT if move.moved else ASIDE)
        yield (
            move,
            Headline(
                sort, worst.excess if sort == BROKEN_LIMIT or move.gauge.topic == CARD else move.size, text
            ),
        )


def _figures(limit: Limit) -> list[str | Link]:
    move, gauge = limit.move, limit.move.gauge
    row = limit.before if limit.news == MENDS else limit.after
    if gauge.topic == CARD:
        gap, end = shown_apart(gauge, abs(move.after), abs(row["estimate"]))
        side, way = (
            SIDE_WORDS[gauge.measure.removesuffix("_imbalance")],
            "better" if move.after > 0 else "worse",
        )
        compared = f" is {gap} {gauge.unit} {way} {side} than the usual card; {end} is allowed."
        return [Link(gauge.label, "allowed"), compared]
    before, after, end = shown_apart(gauge, move.before, move.after, row["estimate"])
    name, figure = {
        GAME: ("the game", f"lasts {after} rounds"),
        SEAT: (f"the {gauge.label.lower()}", f"wins {after} of games"),
        STRATEGY: (f"the {gauge.label.lower()} strategy", f"wins {after} of games"),
    }[gauge.topic]
    side = "most" if row["estimate"] == row["high"] else "least"
    return [Link(name, "allowed"), f" {figure}, against {before} before; at {side} {end} is allowed."]


def limit_blocks(view: View, title: str) -> Iterator[Block]:
    limits = limits_of(view)
    if not limits:
        return
    doubtful = [one for one in limits if {one.before["verdict"], one.after["verdict"]} != {PASS}]
    within = len(limits) - len(doubtful)
    yield Paragraph(
        f"Of {counted(len(limits), 'figure')} with a limit, {within} are within it before and after."
    )
    if doubtful:
        texts = [("before", "Before"), ("after", "After"), ("allowed", "Allowed"), ("was", "It was")]
        columns = [
            Column("name", "Figure"),
            PLAYERS,
            *(Column(*text) for text in texts),
            Column("now", "It is"),
        ]
        yield from shortened(DataTable(title, frame_of(map(_row, doubtful)), columns), MOST_ROWS)


def _row(limit: Limit) -> Row:
    move, gauge = limit.move, limit.move.gauge
    return {
        "name": capitalised(figure_name(gauge)),
        "players": move.players,
        "before": shown(move.before, gauge.format),
        "after": shown(move.after, gauge.format),
        "allowed": _allowed(gauge, [limit.after["low"], limit.after["high"]]),
        "was": OUTCOMES[limit.before["verdict"]],
        "now": OUTCOMES[limit.after["verdict"]],
    }


def _allowed(gauge: Gauge, ends: Sequence[float | None]) -> str:
    low, high = ("" if end is None else shown(end, gauge.format) for end in ends)
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
