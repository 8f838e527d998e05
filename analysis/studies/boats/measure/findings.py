"""Each boat's rows of `findings.csv`."""

from collections.abc import Iterator, Sequence

from analysis.studies.boats.boat_measures import DESCRIPTIONS, MEASURES, WITH_VERDICT, gain_by_stage
from analysis.studies.boats.results import RankedBoat, middle_table
from analysis.studies.shared.findings import DESCRIPTION, EXPERIMENT, Row, measured


def boat_findings(boats: Sequence[RankedBoat]) -> list[Row]:
    return [
        row | {"name": boat.card.name, "rank": rank, "stand_in": boat.card.stand_in}
        for rank, boat in enumerate(boats, start=1)
        for row in _rows(boat)
    ]


def _rows(boat: RankedBoat) -> Iterator[Row]:
    subject = boat.card.id
    for value in boat.values:
        for name, measure in MEASURES.items():
            verdict = value.verdict if name in WITH_VERDICT else ""
            kind = DESCRIPTION if name in DESCRIPTIONS else EXPERIMENT
            yield measured(subject, value.players, name, measure(value), verdict, kind)
    for stage, gain in gain_by_stage(boat).items():
        yield measured(subject, middle_table(boat).players, f"hire_lead_{stage}", gain)
    for test in boat.retests:
        yield measured(subject, test.players, f"imbalance_under_{test.policy}", test.imbalance, test.outcome)
