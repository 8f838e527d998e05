"""The findings of a comparison, gravest first: broken limits, cards put out of line, and then by size."""

from collections.abc import Iterator, Sequence

from analysis.report.document import Code, Link, Text
from analysis.studies.balance_check.results import FAIL
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.move_phrases import (
    MOST_HEADLINES,
    capitalised,
    figure_link,
    figure_name,
    from_to,
    headline,
    shown_apart,
)
from analysis.studies.shared.moves import TWINS, Move, news
from analysis.studies.what_if.write.card_headlines import card_headlines, is_faulty
from analysis.studies.what_if.write.limits import BREAKS, limit_headlines, limits_of
from analysis.studies.what_if.write.view import ASIDE, BROKEN_LIMIT, EFFECT, Headline, View
from sim.wording import listed

LENGTH, SCORES, COUNTS = "the game's length", "the scores", "counts"
FAMILIES = {"rounds": LENGTH, "mean_score": SCORES}
MAIN_FAMILIES = {LENGTH: LENGTH, SCORES: SCORES, SEAT: "seat advantage", STRATEGY: "the named strategies"}
MOST_NAMED = 3


def headlines(view: View, usual: View) -> list[Headline]:
    """`view` is of the bots that decide, and `usual` of the same bots before they adapted."""
    limits = dict(limit_headlines(view))
    found = [*limits.values(), *card_headlines(view), *_effects(view, list(limits))]
    found.sort(key=lambda one: one.place)
    # These bear on all the rest, so they follow the largest effect and are not the ones to be dropped.
    notes = [Headline(ASIDE, 0, text) for text in (_old_habits(view, usual), _next_step(view)) if text]
    lead = max(
        sum(one.sort == BROKEN_LIMIT for one in found) + 1,
        min(sum(one.sort < EFFECT for one in found), MOST_NAMED),
    )
    found[lead:lead] = notes
    ending = [Headline(ASIDE, 0, text) for text in [_standing_still(view)] if text]
    return [*found, *ending][:MOST_HEADLINES]


def _family(move: Move) -> str:
    """The figures of one family share a headline."""
    topic, measure = move.gauge.topic, move.gauge.measure
    return FAMILIES.get(TWINS.get(measure, measure), COUNTS) if topic == GAME else topic


def _effects(view: View, told: Sequence[Move]) -> Iterator[Headline]:
    moves = [move for topic in (GAME, SEAT, STRATEGY, CARD) for move in view.of_topic(topic)]
    families: dict[str, list[Move]] = {}
    for move in news(moves, view.bots.adapted_counts):
        if not any(_says_the_same(move, other) for other in told):
            families.setdefault(_family(move), []).append(move)
    for family, (first, *others) in families.items():
        if family == SEAT and first.players == 2:  # one seat's loss is the other's gain
            first = next((one for one in (first, *others) if one.players == 2 and one.rises), first)
        beside = [move for move in others if move.players == first.players and family in (COUNTS, CARD)]
        reversal, likewise = _at_other_counts(view, first)
        text = headline(
            [f"{capitalised(view.bots.scope(first.players))}, the variant ", *_change(first), "."],
            _best_strategy(view, first) if family == STRATEGY and not reversal else "",
            reversal,
            likewise,
            _further_cards(first, others) if family == CARD else "",
            *(["It ", *_change(move), "."] for move in beside[: MOST_NAMED - 1]),
        )
        yield Headline(EFFECT, max(move.size for move in (first, *others)), text)


def _says_the_same(move: Move, other: Move) -> bool:
    are_seats = move.gauge.topic == other.gauge.topic == SEAT
    return move.players == other.players and (are_seats or move.gauge == other.gauge)


def _change(move: Move) -> list[str | Link]:
    verb = "raises " if move.rises else "lowers "
    return [verb, figure_link(move.gauge), f" {from_to(move.gauge, move.before, move.after)}"]


def _at_other_counts(view: View, first: Move) -> tuple[str, str]:
    """Where it moves the other way, and where the same."""
    others = [move for move in view.moves if move.gauge == first.gauge and move.players != first.players]
    opposite = sorted(move.players for move in others if move.is_clear and move.rises != first.rises)
    alike = sorted(move.players for move in others if move.moved and move.rises == first.rises)
    return (
        f"The reverse holds {with_players(opposite)}." if opposite else "",
        f"Likewise {with_players(alike)}." if alike else "",
    )


def _best_strategy(view: View, move: Move) -> str:
    rivals = [one for one in view.of_topic(STRATEGY) if one.players == move.players]
    best = max(rivals, key=lambda one: one.after)
    if best.after == move.after:
        return "No named strategy wins more." * (len(rivals) > 1)
    share, _ = shown_apart(best.gauge, best.after, move.after)
    return f"No named strategy wins more than {best.gauge.label.lower()}'s {share}."


def _further_cards(first: Move, others: Sequence[Move]) -> str:
    count = len({move.gauge.subject for move in others} - {first.gauge.subject})
    return f"It moves {counted(count, 'other unchanged card')} too." if count else ""


def _next_step(view: View) -> Text:
    advice: list[Text] = []
    if any(limit.news == BREAKS for limit in limits_of(view)):
        ways = (
            "try the changes one at a time with ",
            Code("--beside"),
            ", or a smaller one with ",
            Code("portsim sweep"),
        )
        advice.append(["To get back within the limits, ", *ways, "."])
    if any(is_faulty(view, card) for card in view.cards.values()):
        advice.append(["For a change that mends a faulty card, run ", Code("portsim balance"), "."])
    return headline(*advice) if advice else ""


def _old_habits(view: View, usual: View) -> Text:
    """Where bots that have not adapted would mislead."""
    habits = Link("bots that keep their old habits", "usual")
    olds = {(move.gauge, move.players): move for move in usual.moves if move.moved}
    moves = [move for topic in (GAME, SEAT) for move in view.of_topic(topic)]
    turned = [
        move for move in moves if (old := olds.get((move.gauge, move.players))) and old.rises != move.rises
    ]
    for move in news(turned, view.bots.adapted_counts)[:1]:
        old = olds[move.gauge, move.players]
        figure = f"{figure_name(old.gauge)} {from_to(old.gauge, old.before, old.after)}"
        would = f", the variant would instead {'raise' if old.rises else 'lower'} {figure}."
        return [f"Adapting matters: {with_players([old.players])} and ", habits, would]
    broken = {(one.move.gauge, one.move.players) for one in limits_of(view) if one.after["verdict"] == FAIL}
    for limit in limits_of(usual):
        if limit.news == BREAKS and (limit.move.gauge, limit.move.players) not in broken:
            where = f"{figure_name(limit.move.gauge)} {with_players([limit.move.players])}"
            return [
                "Adapting matters: ",
                habits,
                f" break the limit on {where}, so ",
                Code("balance-check"),
                " may fail.",
            ]
    return ""


def _standing_still(view: View) -> Text:
    measured = {_family(move) for move in view.moves}
    moved = {_family(move) for move in view.moves if move.moved}
    still = [name for family, name in MAIN_FAMILIES.items() if family in measured - moved]
    limits = limits_of(view)
    is_within = limits and all(limit.after["verdict"] != FAIL and limit.excess <= 0 for limit in limits)
    scope = capitalised(view.bots.scope(*view.counts))
    if still:
        main = f"{scope}, no change that matters is shown in {listed(still, 'or')}."
        return headline(main, "No limit is shown to be broken." * bool(is_within))
    return f"{scope}, no limit is shown to be broken." * bool(is_within)
