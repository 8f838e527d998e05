"""The findings of a sweep: the seats or the card that it is about, and then what moves most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.report.document import Link, Span, Strong, Text
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.gauges import GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.move_phrases import (
    MOST_HEADLINES,
    capitalised,
    figure_link,
    figure_name,
    headline,
    shown_apart,
)
from analysis.studies.shared.moves import Move, largest_first, news
from analysis.studies.sweep.write.card_headlines import card_headlines
from analysis.studies.sweep.write.stretches import between_tips, run_in_words, runs
from analysis.studies.sweep.write.view import View

MOST_COUNTS = 2  # of the things that a game counts, which mostly move together


@dataclass(frozen=True)
class Headline:
    text: Text
    players: int  # whose curves show it
    gauge: Gauge | None  # None for the watched card


def headlines(view: View, usual: View) -> list[Headline]:
    """`view` is of the bots that decide, and `usual` of the same bots before they adapted."""
    effects = _effects(view)
    found = [
        *_even_seats(view),
        *(Headline(text, players, None) for players, text in card_headlines(view)),
        *effects[:1],
        *_old_habits(view, usual),
        *effects[1:],
    ]
    return found[:MOST_HEADLINES] + [_nothing_moves(view)] * (not effects)


def _value_of(move: Move) -> float:
    return float(move.change["value"])


def _even_seats(view: View) -> Iterator[Headline]:
    for players in view.counts if view.number.is_a_gift else ():
        seats = [move for move in view.moves if (move.gauge.topic, move.players) == (SEAT, players)]
        at = {x: own for x in view.number.values if (own := [one for one in seats if _value_of(one) == x])}
        if not at:
            continue
        gaps = {x: max(abs(move.after - 1 / players) for move in own) for x, own in at.items()}
        best = min(gaps, key=gaps.__getitem__)
        top, today = max(at[best], key=lambda move: move.after), max(move.before for move in seats)
        most, before = shown_apart(top.gauge, top.after, today)
        text: list[Span] = [f"{capitalised(view.bots.scope(players))}, the ", Link("seats", "seats")]
        text += [f" are nearest to even when {view.number.name} is ", Strong(f"{best:g}")]
        yield Headline([*text, f": the best seat wins {most}, against {before} today."], players, top.gauge)


def _effects(view: View) -> list[Headline]:
    """One for each figure of the game, one for the seats and one for the strategies, where it moves most."""
    peaks: dict[object, Move] = {}
    for move in news(view.moves, view.bots.adapted_counts):
        peaks.setdefault(move.gauge if move.gauge.topic == GAME else move.gauge.topic, move)
    counts = [move for move in peaks.values() if move.is_count]
    return [_effect(view, move) for move in peaks.values() if move not in counts[MOST_COUNTS:]]


def _effect(view: View, peak: Move) -> Headline:
    gauge = peak.gauge
    today, after = shown_apart(gauge, peak.before, peak.after)
    stretch, value = _stretch(view, peak), f"{_value_of(peak):g}"
    figures = f"{after} {gauge.unit}".rstrip() + f" at {value}" * (stretch != value)
    verb = "raises" if peak.rises else "lowers"
    to = {"from": "anywhere ", "above": "", "below": ""}.get(stretch.split()[0], "to ")
    main: list[Span] = [f"{capitalised(view.bots.scope(peak.players))}, setting {view.number.name} {to}"]
    main += [Strong(stretch), f" {verb} ", figure_link(gauge), f": {figures}, against {today} today."]
    movers = [move for move in view.moves if move.gauge == gauge and move.moved]
    more = []
    same_value = [move for move in movers if _value_of(move) == _value_of(peak) and move is not peak]
    if opposite := [move.players for move in same_value if move.rises != peak.rises]:
        more.append(f"The reverse holds {with_players(sorted(opposite))}.")
    if turned := [move for move in movers if move.players == peak.players and move.rises != peak.rises]:
        more.append(
            f"A value of {_value_of(largest_first(turned)[0]):g} {'lowers' if peak.rises else 'raises'} it."
        )
    if pays := gauge.topic == STRATEGY and peak.rises and _between(view, peak, "pays"):
        more.append(f"It wins more than an even share when the value is {pays}.")
    if alike := [move.players for move in same_value if move.rises == peak.rises]:
        more.append(f"Likewise {with_players(sorted(alike))}.")
    return Headline(headline(main, *more), peak.players, gauge)


def _between(view: View, move: Move, level: str) -> str:
    tips = view.tips(move.gauge.subject, move.players, move.gauge.measure)
    return between_tips(view.number, tips, level, _value_of(move))


def _stretch(view: View, peak: Move) -> str:
    """Round the peak. Without a tipping point, only the values tried can be named."""
    if stretch := _between(view, peak, "high" if peak.rises else "low"):
        return stretch
    key = (peak.gauge, peak.players, peak.verdict)
    alike = [_value_of(move) for move in view.moves if (move.gauge, move.players, move.verdict) == key]
    (run,) = (run for run in runs(view.number, alike) if _value_of(peak) in run)
    return run_in_words(_on_one_side(run, view.number.today, _value_of(peak)))


def _on_one_side(run: Sequence[float], today: float | None, at: float) -> list[float]:
    return [x for x in run if today is None or (x > today) == (at > today)]


def _old_habits(view: View, usual: View) -> Iterator[Headline]:
    """Where bots that have not adapted would mislead."""
    old = {(move.gauge, move.players, _value_of(move)): move for move in usual.moves if move.moved}
    for move in news(view.moves, view.bots.adapted_counts):
        other = old.get((move.gauge, move.players, _value_of(move)))
        if other and other.rises != move.rises and move.gauge.topic != STRATEGY:
            verbs = ("raise", "lower") if other.rises else ("lower", "raise")
            text = (
                f"Adapting matters: {with_players([move.players])} and bots that keep their old habits, a "
                f"value of {_value_of(move):g} would {verbs[0]} {figure_name(move.gauge)}, not {verbs[1]} it."
            )
            yield Headline(text, move.players, move.gauge)
            return


def _nothing_moves(view: View) -> Headline:
    first, last = view.number.values[0], view.number.values[-1]
    seats = " or seat advantage" if view.counts != [1] else ""
    text = (
        f"{capitalised(view.bots.scope(*view.counts))}, {view.number.name} from {first:g} to {last:g} is not "
        f"shown to matter to the game's length{',' if seats else ' or'} scores{seats}."
    )
    return Headline(text, view.counts[-1], view.gauges.get((GAME, "mean_score")))
