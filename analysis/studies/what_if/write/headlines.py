"""The opening findings of a comparison."""

from collections.abc import Iterator, Sequence

from analysis.experiments.card_trial import OWN, USE
from analysis.experiments.card_values import RankedCard
from analysis.report.cells import shown
from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.verdicts import FAIR
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import movement, standing
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.phrases import amount, section_id
from analysis.studies.shared.shifts import NO_CLEAR_CHANGE, UNCHANGED, Shift
from analysis.studies.what_if.results import Comparison
from sim.wording import listed

MOST_CARDS, MOST_NAMED = 5, 3
HAVING = {OWN: "Owning", USE: "Being free to use"}
MAIN_GAME_MEASURES = ("rounds", "mean_score")
CARD_MEASURES = {
    "worth": "worth as a gift",
    "uses": "number of uses in a game",
    "gained_share": "chance of being gained",
    "win_share": "win chance added",
}


def headlines(comparison: Comparison, seats_first: bool) -> Iterator[Text]:
    ids, seats = comparison.card_ids, _seat_sentence(comparison)
    if seats and seats_first:
        yield seats
    yield from (card_sentences(comparison, card_id) for card_id in ids[:MOST_CARDS])
    if len(ids) > MOST_CARDS:
        yield ["The table of ", Link("changed cards", "cards"), f" has {len(ids) - MOST_CARDS} more."]
    yield _game_sentence(comparison)
    yield _others_sentence(comparison)
    yield from filter(None, [not seats_first and seats, _strategy_sentence(comparison)])


def card_sentences(comparison: Comparison, card_id: str) -> list[Span]:
    before, after = comparison.before.get(card_id), comparison.after.get(card_id)
    ranked = after or comparison.before[card_id]
    name = Link(label_of(ranked.card), section_id(ranked.card))
    if after is None:
        return [
            name,
            " is out of the game. It was ",
            Strong(standing(ranked)),
            ".",
            *_as_it_plays(ranked, "was"),
        ]
    if before is None:
        return [
            name,
            " is new, and is ",
            Strong(standing(after)),
            ".",
            *_how_far(after),
            *_as_it_plays(after, "is"),
        ]
    same = standing(before) == standing(after)
    link = " is still " if same else f" was {standing(before)}, and is now "
    return [name, link, Strong(standing(after)), ".", *_how_far(after), *_card_changes(comparison, card_id)]


def _as_it_plays(ranked: RankedCard, verb: str) -> Iterator[str]:
    unit = ranked.values[0].experiments.table.definition.score_unit
    if (worth := ranked.averaged(lambda value: value.worth)).known:
        yield f" As a gift it {verb} worth {amount(worth, unit)} of final score."
    gained = ranked.averaged(lambda value: value.experiments.in_play(value.card, "gained"))
    uses = ranked.averaged(lambda value: value.experiments.in_play(value.card, "uses"))
    if gained.known:
        yield (
            f" When it comes up, a player gains it in {gained.value:.0%} of games, and it is used "
            f"{uses.value:.1f} times a game."
        )


def _how_far(ranked: RankedCard) -> Iterator[str]:
    """For a card that is not known to be fair."""
    unit, gap = ranked.values[0].experiments.table.definition.score_unit, ranked.imbalance
    if ranked.verdict != FAIR and gap.known:
        way, distance = ("further", gap) if gap.value > 0 else ("less far", -gap)
        yield (
            f" {HAVING[ranked.deciding_side]} it puts a player {amount(distance, unit)} "
            f"{way} ahead than is usual; fair is within "
            f"{ranked.tolerance:.1f}."
        )


def _card_changes(comparison: Comparison, card_id: str) -> Iterator[str]:
    for measure in ("worth", "gained_share", "uses"):
        shift = comparison.shift(card_id, measure)
        if shift and (measure == "worth" or shift.moved):
            yield f" Its {CARD_MEASURES[measure]} {movement(shift)}."


def _game_sentence(comparison: Comparison) -> Text:
    shifts = [shift for shift in comparison.overall if shift.gauge.topic == GAME]
    main = [shift for shift in shifts if shift.gauge.measure in MAIN_GAME_MEASURES]
    counts = [shift for shift in shifts if shift.moved and not shift.gauge.unit]
    counts = sorted(counts, key=lambda shift: -shift.size)[:MOST_NAMED]
    spans: list[Span] = []
    for shift in main:
        spans += [" " * bool(spans), Link(shift.gauge.label, "game"), f" {movement(shift)}."]
    return [*spans, *([f" Also moved: {_named(counts)}."] if counts else [])]


def other_movers(comparison: Comparison) -> list[Shift]:
    """The figures of unchanged cards that clearly moved, by any amount. The largest move is first."""
    changed = set(comparison.card_ids)
    shifts = [
        one for one in comparison.overall if one.gauge.topic == CARD and one.gauge.subject not in changed
    ]
    movers = [shift for shift in shifts if shift.verdict not in (UNCHANGED, NO_CLEAR_CHANGE)]
    return sorted(movers, key=lambda shift: -shift.size)


def _others_sentence(comparison: Comparison) -> Text:
    movers = [shift for shift in other_movers(comparison) if shift.moved]
    other = "other " if comparison.card_ids else ""
    if not movers:
        return ["No ", Link(f"{other}card", "others"), " is shown to move by enough to matter."]
    largest = list({shift.gauge.subject: shift for shift in reversed(movers)}.values())
    largest.sort(key=lambda shift: -shift.size)
    most = ", most of all" if len(largest) > MOST_NAMED else ""
    opening = Link(counted(len(largest), f"{other}card"), "others")
    return [opening, f" moved by enough to matter{most}: {_named(largest[:MOST_NAMED])}."]


def _named(shifts: Sequence[Shift]) -> str:
    def phrase(shift: Shift) -> str:
        gauge = shift.gauge
        before, after = shown(shift.before.value, gauge.format), shown(shift.after.value, gauge.format)
        if gauge.topic != CARD:
            return f"{gauge.label.lower()}, from {before} to {after}"
        if gauge.measure == "gained_share":
            return f"{gauge.label} is gained in {after} of games, not {before}"
        if gauge.measure == "uses":
            return f"{gauge.label} is used {after} times a game, not {before}"
        return f"{gauge.label} is worth {after} {gauge.unit}, not {before}"

    return "; ".join(map(phrase, shifts))


def _largest_mover(comparison: Comparison, topic: str) -> Shift | None:
    movers = [shift for shift in comparison.by_count if shift.gauge.topic == topic and shift.moved]
    return max(movers, key=lambda shift: shift.size, default=None)


def _seat_sentence(comparison: Comparison) -> Text:
    seats, name = (
        [one for one in comparison.by_count if one.gauge.topic == SEAT],
        Link("Seat advantage", "seats"),
    )
    if mover := _largest_mover(comparison, SEAT):
        wins = f"the {mover.gauge.label.lower()}'s share of wins {movement(mover)}"
        return [name, f" changes: {with_players(mover.counts)}, {wins}."]
    if not seats:
        return []
    best = max(seats, key=lambda shift: shift.after.value - 1 / shift.counts[0])
    return [
        name,
        f" is not shown to change by enough to matter. The {best.gauge.label.lower()} wins most: "
        f"{best.after.value:.0%} of games {with_players(best.counts)}, against "
        f"{best.before.value:.0%} before.",
    ]


def _strategy_sentence(comparison: Comparison) -> Text:
    shifts = [shift for shift in comparison.overall if shift.gauge.topic == STRATEGY]
    if not shifts:
        return []
    old, new = max(shifts, key=lambda one: one.before.value), max(shifts, key=lambda one: one.after.value)
    close = [one.gauge.label.lower() for one in shifts if one is not new and (new.after - one.after).low <= 0]
    lead = "still" if old is new else "now"
    text = f" is {lead} {new.gauge.label.lower()}"
    text += "" if old is new else f", in place of {old.gauge.label.lower()}"
    text += f", though {listed(close, 'or')} may be as good." if close else "."
    if mover := _largest_mover(comparison, STRATEGY):
        name = mover.gauge.label.lower()
        text += (
            f" The largest move is {with_players(mover.counts)}: {name}'s share of wins {movement(mover)}."
        )
    else:
        text += " No strategy's share of wins is shown to move by enough to matter."
    return ["The best of the ", Link("named strategies", "strategies"), text]
