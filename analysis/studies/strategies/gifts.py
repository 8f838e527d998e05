"""Which starting goods or points even out an unfair turn order?"""

from dataclasses import dataclass, replace

from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_NAMES
from analysis.report.exhibits import Cell, Column, Grid
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Verdict
from analysis.studies.mend.seats import mend_seats
from analysis.studies.strategies import seats
from analysis.studies.strategies.wins import against_even
from sim.inputs.departures import SEATS

WITH_GOODS = Measure("seat_win_share_with_goods", "Wins of the seat with the head start", "share")
GIFTS_TRIED = Measure("gifts_tried", "Head starts tried", "number")
CONFIRMED, NONE_FOUND = Verdict("confirmed"), Verdict("none found")
EFFORT = 0.4  # of what `portsim balance` spends at full depth


@dataclass(frozen=True)
class Gifts:
    table: Grid  # a row for each player count that they even out
    is_sure: bool
    none_found: list[int]


def answer(lab: Lab) -> Gifts | None:
    """Only at full depth, as a search short enough for a quick study picks gifts that are too large."""
    unfair = sorted(lab.answer(seats.answer).to_mend)
    if lab.settings.depth != "full" or not unfair or not hasattr(lab.settings.rulebook, SEATS):
        return None
    fixes = {}
    for table in (table for table in lab.tables if table.players in unfair):
        mending = mend_seats(lab, [table], EFFORT)
        tried, verdict = Estimate.exact(len(mending.screened)), CONFIRMED if mending.best else NONE_FOUND
        lab.keep([Finding(GIFTS_TRIED, SEATS, table.players, tried, verdict=verdict)])
        if fix := mending.best:
            fixes[table.players] = fix
            lab.keep(replace(one, measure=WITH_GOODS, more={"change": fix.change}) for one in fix.evidence)
    most = max(fixes, default=0)
    rows = [
        [
            Cell(str(players)),
            Cell(fix.change, struck=fix.struck),
            *map(against_even, fix.evidence),
            *[Cell()] * (most - players),
        ]
        for players, fix in fixes.items()
    ]
    columns = [Column(name.capitalize(), "Wins by seat") for name in SEAT_NAMES[:most]]
    return Gifts(
        table=Grid("Head starts", ["Players", "Extra at setup", *columns], rows),
        is_sure=all(fix.is_sure for fix in fixes.values()),
        none_found=[players for players in unfair if players not in fixes],
    )
