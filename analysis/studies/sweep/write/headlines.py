"""The opening findings of a sweep."""

from collections.abc import Iterator
from itertools import groupby

from analysis.experiments.card_values import CardValue
from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import SIDE_WORDS, movement
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.gauges import GAME, SEAT, STRATEGY, Gauge
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.shifts import Shift, judged, shifts_between
from analysis.studies.sweep.results import Curves, Tip
from sim.wording import listed

MOST_FIGURES = 3


def headlines(curves: Curves, label: str, is_one_table: bool) -> Iterator[Text]:
    """`label` names the number that is swept."""
    opening = "" if is_one_table else f"{with_players([curves.players]).capitalize()}: "
    sentences = [
        *_seat_sentences(curves, label),
        *_card_sentences(curves, label),
        *_game_sentences(curves, label),
        _strategy_sentences(curves, label),
    ]
    yield from ([opening, *spans] for spans in sentences if spans)


def _seat_sentences(curves: Curves, label: str) -> Iterator[list[Span]]:
    if curves.seat is None or not (gauges := curves.seat_gauges):
        return
    own, even = gauges[curves.seat], 1 / curves.players
    first, last = min(curves.readings), max(curves.readings)
    shift = next(shift for shift in _end_to_end(curves) if shift.gauge == own)
    spans: list[Span] = [
        f"As {label} goes from {first:g} to {last:g}, that player's ",
        Link("share of wins", "seats"),
    ]
    spans.append(f" {movement(shift)}.")
    for index, tip in enumerate(tips := curves.tips_of(own.subject, own.measure)):
        spans += [", and " if index else " It is more than an even share when the gift is ", *_place_of(tip)]
    yield [*spans, "." * bool(tips)]
    shares = {x: [readings[gauge].estimate for gauge in gauges] for x, readings in curves.readings.items()}
    best = min(shares, key=lambda x: max(abs(share.value - even) for share in shares[x]))
    wins = listed(
        f"the {gauge.label.lower()} wins {amount(share, spec='.1%')}"
        for gauge, share in zip(gauges, shares[best], strict=True)
    )
    yield ["Of the values tried, the seats are nearest to even ", Strong(f"at {best:g}"), f": {wins}."]


def _end_to_end(curves: Curves) -> list[Shift]:
    first, last = curves.readings[min(curves.readings)], curves.readings[max(curves.readings)]
    return judged(list(shifts_between(first, last, curves.players)))


def _card_sentences(curves: Curves, label: str) -> Iterator[list[Span]]:
    if value := curves.card:
        own_label = label.replace("the ", "its ", 1).removesuffix(f" of {value.card.name}")
        for side in value.sides:
            yield _side_sentences(
                curves, value, side, own_label if label.endswith(value.card.name) else label
            )


def _place_of(tip: Tip) -> list[Span]:
    """Such as "above about 17.2 (15.9 to 18.4)"."""
    crossing = tip.crossing
    digits = 1 if crossing.high >= 3 else 2
    value, low, high = (f"{x:.{digits}f}" for x in (crossing.value, crossing.low, crossing.high))
    side = "above" if tip.leaves_upwards else "below"
    return [Strong(f"{side} about {value}"), f" ({low} to {high})" * (low != high)]


def _side_sentences(curves: Curves, card: CardValue, side: str, label: str) -> list[Span]:
    spans: list[Span] = [f"{SIDE_WORDS[side].capitalize()}, ", Link(label_of(card.card), "card"), " is "]
    verdicts = {x: value.sides[side].verdict for x, value in curves.cards.items()}
    if len(set(verdicts.values())) == 1:
        return [*spans, Strong(card.sides[side].verdict), " at every value tried."]
    tips = curves.tips_of(card.card.id, f"{side}_imbalance")
    for index, tip in enumerate(tips):
        verdict = TOO_STRONG if tip.edge > 0 else TOO_WEAK
        spans += [f" and {verdict} " if index else f"{verdict} when {label} is ", *_place_of(tip)]
    told = {TOO_STRONG if tip.edge > 0 else TOO_WEAK for tip in tips} | ({TOO_CLOSE} if tips else set())
    runs = [(verdict, list(xs)) for verdict, xs in groupby(verdicts, verdicts.__getitem__)]
    rest = [
        f"{verdict} {listed(_stretch(xs) for found, xs in runs if found == verdict)}"
        for verdict in (FAIR, TOO_STRONG, TOO_WEAK, TOO_CLOSE)
        if verdict not in told and verdict in verdicts.values()
    ]
    return [*spans, ". It is " * bool(tips and rest), "; ".join(rest), "."]


def _stretch(xs: list[float]) -> str:
    return f"at {xs[0]:g}" if len(xs) == 1 else f"from {xs[0]:g} to {xs[-1]:g}"


def _game_sentences(curves: Curves, label: str) -> Iterator[list[Span]]:
    first, last = min(curves.readings), max(curves.readings)
    shifts = _end_to_end(curves)
    spans: list[Span] = [f"As {label} goes from {first:g} to {last:g}"]
    for shift in shifts:
        if shift.gauge.measure in ("rounds", "mean_score"):
            joint = ", " if len(spans) == 1 else ", and "
            spans += [joint, Link(shift.gauge.label.lower(), "game"), f" {movement(shift)}"]
    seats = [shift for shift in shifts if shift.gauge.topic == SEAT and shift.moved and curves.seat is None]
    for shift in sorted(seats, key=lambda shift: -shift.size)[:1]:
        spans.append(f". The {shift.gauge.label.lower()}'s share of wins {movement(shift)}")
    yield [*spans, "."]
    for gauge in tipping_gauges(curves):
        spans = [f"{gauge.label} is "]
        for index, tip in enumerate(curves.tips_of(gauge.subject, gauge.measure)):
            way = "higher" if tip.edge > 0 else "lower"
            spans += [f", and {way} " if index else f"noticeably {way} than today when {label} is "]
            spans += _place_of(tip)
        yield [*spans, "."]


def tipping_gauges(curves: Curves) -> list[Gauge]:
    """The game's figures that have a tipping point, but for near twins of the score and the length."""
    gauges = [
        gauge
        for gauge in curves.now
        if gauge.topic == GAME and gauge.measure not in ("turns", "winning_score")
    ]
    return [gauge for gauge in gauges if curves.tips_of(gauge.subject, gauge.measure)][:MOST_FIGURES]


def _strategy_sentences(curves: Curves, label: str) -> list[Span]:
    strategies = [gauge for gauge in curves.now if gauge.topic == STRATEGY]
    spans: list[Span] = []
    for gauge in strategies:
        for tip in curves.tips_of(gauge.subject, gauge.measure):
            name = Link(gauge.label.lower(), "strategies")
            spans += [
                "The strategy ",
                name,
                f" wins more than an even share when {label} is ",
                *_place_of(tip),
                ". ",
            ]
    if strategies and not spans:
        return [
            "No ",
            Link("named strategy", "strategies"),
            " is shown to start or to stop paying in this range.",
        ]
    return spans
