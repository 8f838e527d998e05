"""Where each curve of a sweep tips."""

from collections.abc import Iterator, Mapping

from analysis.lab.card_roles import FAULTS, RULED_OUT, claims_of
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import crossings
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.shared.gauges import GAME, STRATEGY, Gauge
from analysis.studies.shared.judged_cards import SIDE_FAULTS
from analysis.studies.sweep.results import Curves, Tip


def tips_of(curves: Curves) -> Iterator[Tip]:
    for gauge in curves.seat_gauges:
        yield from _even_share_tips(curves, gauge)
    if (value := curves.card) and not value.card.hired_by:
        yield from _fault_tips(curves, value.card.id)
    elif value:
        for side in value.sides:
            curve = curves.side_curve(side)
            yield from _range_tips(value.card.id, f"{side}_imbalance", curve, value.tolerance)
    for gauge, now in curves.now.items():
        if gauge.topic == GAME and now.matters_from:
            changes = {x: estimate - now.estimate for x, estimate in curves.curve(gauge).items()}
            yield from _range_tips(gauge.subject, gauge.measure, changes, now.matters_from)
        elif gauge.topic == STRATEGY:
            yield from _even_share_tips(curves, gauge)


def _fault_tips(curves: Curves, card_id: str) -> Iterator[Tip]:
    """Where a building passes the bar of a fault that it has at some value."""
    judged = {x: card.ruling.decided for x, card in curves.cards.items() if card.ruling}
    for side, faults in SIDE_FAULTS.items():
        for fault in (fault for fault in faults if any(fault in one.faults for one in judged.values())):
            edge = 1 if FAULTS[fault] == TOO_STRONG else -1
            curve = {
                x: excess * edge
                for x, one in judged.items()
                if (excess := claims_of(one.evidence).get(fault))
                # The card's other figures may excuse it, though it is past the bar.
                if excess.value <= 0 or one.claims[fault] != RULED_OUT
            }
            yield from (Tip(card_id, f"{side}_imbalance", edge, found) for found in crossings(curve, 0))


def _even_share_tips(curves: Curves, gauge: Gauge) -> Iterator[Tip]:
    for crossing in crossings(curves.curve(gauge), 1 / curves.players):
        yield Tip(gauge.subject, gauge.measure, 0, crossing)


def _range_tips(subject: str, measure: str, curve: Mapping[float, Estimate], reach: float) -> Iterator[Tip]:
    for edge in (-1, 1):
        yield from (Tip(subject, measure, edge, crossing) for crossing in crossings(curve, edge * reach))
