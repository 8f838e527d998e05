"""Where each curve of a sweep tips."""

from collections.abc import Iterator, Mapping

from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import crossings
from analysis.studies.shared.gauges import GAME, STRATEGY, Gauge
from analysis.studies.sweep.results import Curves, Tip


def tips_of(curves: Curves) -> Iterator[Tip]:
    for gauge in curves.seat_gauges:
        yield from _even_share_tips(curves, gauge)
    if value := curves.card:
        for side in value.sides:
            curve = curves.side_curve(side)
            yield from _range_tips(value.card.id, f"{side}_imbalance", curve, value.tolerance)
    for gauge, now in curves.now.items():
        if gauge.topic == GAME and now.matters_from:
            changes = {x: estimate - now.estimate for x, estimate in curves.curve(gauge).items()}
            yield from _range_tips(gauge.subject, gauge.measure, changes, now.matters_from)
        elif gauge.topic == STRATEGY:
            yield from _even_share_tips(curves, gauge)


def _even_share_tips(curves: Curves, gauge: Gauge) -> Iterator[Tip]:
    for crossing in crossings(curves.curve(gauge), 1 / curves.players):
        yield Tip(gauge.subject, gauge.measure, 0, crossing)


def _range_tips(subject: str, measure: str, curve: Mapping[float, Estimate], reach: float) -> Iterator[Tip]:
    for edge in (-1, 1):
        yield from (Tip(subject, measure, edge, crossing) for crossing in crossings(curve, edge * reach))
