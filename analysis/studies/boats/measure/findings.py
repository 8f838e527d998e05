"""Each boat's rows of `findings.csv`."""

from collections.abc import Iterator, Sequence

from analysis.studies.boats.boat_measures import DESCRIPTIONS, MEASURES, WITH_VERDICT, gain_by_stage
from analysis.studies.boats.names import EXPERT, OUT_OF_REACH, SELDOM_HELD
from analysis.studies.boats.results import BoatValue, RankedBoat, middle_table
from analysis.studies.shared.findings import DESCRIPTION, EXPERIMENT, Row, measured
from sim.games.harbour.cards.goods import GOOD_TYPES
from sim.inputs.variants import FROM_VARIANT


def boat_findings(boats: Sequence[RankedBoat]) -> list[Row]:
    return [
        row | {"name": boat.card.name, "rank": rank, "stand_in": boat.card.stand_in}
        for rank, boat in enumerate(boats, start=1)
        for row in _rows(boat)
    ]


def _basis(value: BoatValue) -> Row:
    """What a verdict rests on. `goods` is the boat's row of the chart, if it has one."""
    load, line = value.offer.cargo[0], value.break_even
    return {
        "bot": EXPERT if value.by_expert else value.hires.lineup[0].name,
        "pays": value.card.value,
        "goods": None if line.is_seldom or len(load) > GOOD_TYPES else sum(load),
        "cargo": OUT_OF_REACH if value.is_out_of_reach else SELDOM_HELD if line.is_seldom else None,
        "typed_in": value.card.provenance == FROM_VARIANT or not value.card.stand_in,
    }


def _rows(boat: RankedBoat) -> Iterator[Row]:
    subject = boat.card.id
    for value in boat.values:
        for name, measure in MEASURES.items():
            verdict = value.verdict if name in WITH_VERDICT else ""
            kind = DESCRIPTION if name in DESCRIPTIONS else EXPERIMENT
            row = measured(subject, value.players, name, measure(value), verdict, kind)
            yield row | _basis(value) if name == "fair_value" else row
        if value.expert:
            yield measured(
                subject, value.players, "screened_fair_value", value.break_even.value, value.screened
            )
            yield measured(subject, value.players, "expert_fair_value", value.expert.value)
    for stage, gain in gain_by_stage(boat).items():
        yield measured(subject, middle_table(boat).players, f"hire_lead_{stage}", gain)
    for mend in boat.mends:
        yield measured(subject, mend.players, "mended_imbalance", mend.imbalance, mend.verdict) | {
            "pays": mend.value
        }
    for test in boat.retests:
        yield measured(subject, test.players, f"imbalance_under_{test.policy}", test.imbalance, test.outcome)
