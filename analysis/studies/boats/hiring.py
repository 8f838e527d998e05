"""Can a player do without boats? One seat that never hires, among players who do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.findings import Measure
from analysis.lab.hires import never_hiring
from analysis.lab.metrics import described, level
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import LEAD
from analysis.report.exhibits import Grid, by_players
from sim.games.table import Table
from sim.play.batch import Batch, Results

SUBJECT = "boats"
ANY_HIRE = Measure("games_with_a_hire", "Games in which a boat is hired", "share", is_description=True)
HIRES = Measure(
    "hires_per_player", "Boats that a player usually hires", "number", digits=1, is_description=True
)
NEVER_LEAD = Measure(
    "never_hiring_lead", "Never hiring: change in the lead, in points", signed=True, digits=1
)
NEVER_WINS = Measure(
    "never_hiring_win_share", "Never hiring: change in the chance to win", "share", signed=True
)


@dataclass(frozen=True)
class Hiring:
    # The player counts at which a player who never hires clearly does worse, and clearly better.
    suffers: list[int]
    profits: list[int]
    table: Grid


def answer(lab: Lab) -> Hiring | None:
    if lab.settings.only:
        return None
    found = lab.keep(lab.settle(question for table in lab.tables for question in _questions(lab, table)))
    counts = [table.players for table in lab.tables]
    leads = {count: found.get(NEVER_LEAD, SUBJECT, count).estimate for count in counts}
    rows = {measure.label: found.where(measure) for measure in (HIRES, NEVER_LEAD, NEVER_WINS)}
    return Hiring(
        suffers=[count for count, lead in leads.items() if lead.high < 0],
        profits=[count for count, lead in leads.items() if lead.low > 0],
        table=by_players("Doing without boats", rows, counts),
    )


def _questions(lab: Lab, table: Table) -> Iterator[Question]:
    usual = lab.trial(table, describe=_hires)
    without = lab.trial(table, never_hiring(usual.lineup[0]))
    yield Question(ANY_HIRE, SUBJECT, described(usual, "any_hire", is_share=True), sizes.AUDIT_EXTRAS)
    yield Question(HIRES, SUBJECT, described(usual, "hires"), sizes.AUDIT_EXTRAS)
    # Among equals the lead is 0 and the wins are shared. Alone, the lead is the score.
    is_alone = table.players == 1
    even_lead, even_wins = (level(usual), level(usual, "win")) if is_alone else (0, 1 / table.players)
    yield Question(NEVER_LEAD, SUBJECT, level(without, LEAD) - even_lead, sizes.AUDIT)
    yield Question(NEVER_WINS, SUBJECT, level(without, "win") - even_wins, sizes.AUDIT)


def _hires(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    hired = results.seats[0].T["boats_hired"]
    return {"any_hire": hired.any(axis=0), "hires": hired.mean(axis=0)}
