"""A sweep's curves as rows of `findings.csv`."""

from collections.abc import Iterator

from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.shifts import judged, shifts_between
from analysis.studies.sweep.results import EDGE_WORDS, Curves


def curve_findings(curves: Curves) -> Iterator[Row]:
    for x, card in curves.cards.items():
        yield from (row | {"value": x} for row in card.rows())
    for x, readings in curves.readings.items():
        for gauge, reading in readings.items():
            yield finding(gauge.subject, curves.players, gauge.measure, reading.estimate) | {"value": x}
    for gauge, reading in curves.now.items():
        yield finding(gauge.subject, curves.players, f"{gauge.measure}_today", reading.estimate)
    shifts = [
        (x, shift)
        for x, readings in curves.readings.items()
        for shift in shifts_between(curves.now, readings, curves.players)
    ]
    for (x, _), shift in zip(shifts, judged([shift for _, shift in shifts]), strict=True):
        yield shift.change_row() | {"value": x}
    for tip in curves.tips:
        crossing, side = tip.crossing, "above" if tip.leaves_upwards else "below"
        yield {
            **{"subject": tip.subject, "players": curves.players, "measure": f"{tip.measure}_tipping_point"},
            **{"estimate": crossing.value, "low": crossing.low, "high": crossing.high},
            **{"deals": crossing.deals, "verdict": f"{EDGE_WORDS[tip.edge]} {side}"},
        }
