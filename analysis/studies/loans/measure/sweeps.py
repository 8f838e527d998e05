"""Where debt stops paying: one borrower among players who avoid loans, as each term changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analysis.experiments.experiment import Experiment
from analysis.studies.loans.habits import AVOIDER, BORROWER, Challenge, Situation
from analysis.studies.loans.measure.trials import challenge, play_challenges
from analysis.studies.loans.results import Sweep
from analysis.studies.loans.terms import changed, terms_of
from analysis.studies.shared.findings import Row
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.table import Table


@dataclass(frozen=True)
class Term:
    key: str
    steps: tuple[int, ...]  # from the study's own value
    along: str | None = None  # a term that moves with it


TERMS = (
    Term("interest", (-1, 0, 1, 2, 4, 8), "heavy_interest"),
    Term("repay", (-2, 0, 3, 7, 15), "end_penalty"),
    Term("end_penalty", (-4, 0, 8, 24)),
)


def lone_borrower(experiment: Experiment, situation: Situation, table: Table) -> Challenge:
    """The borrower does not notice dearer repayment, or it would stop borrowing and nothing would tip."""
    before, after = (min(terms.repay, terms.end_penalty) for terms in map(terms_of, (situation.table, table)))
    borrower = situation.policy(BORROWER)
    unmoved = borrower.holding({"loan_aversion": borrower.weights["loan_aversion"] + before - after})
    return challenge(experiment, table, unmoved, situation.policy(AVOIDER))


def sweep_terms(
    experiment: Experiment, situations: Sequence[Situation], deals: int
) -> dict[tuple[str, Situation], Sweep]:
    tests = {
        (term.key, one): {
            value: lone_borrower(experiment, one, table) for value, table in _tables(term, one).items()
        }
        for term in TERMS
        for one in situations
    }
    play_challenges(experiment, tests.values(), deals)
    return {
        case: Sweep(
            {value: test.gain() for value, test in row.items()},
            {value: test.trial.level("loans_taken").value for value, test in row.items()},
        )
        for case, row in tests.items()
    }


def sweep_findings(sweeps: Mapping[tuple[str, Situation], Sweep]) -> Iterator[Row]:
    for (term, one), sweep in sweeps.items():
        yield one.finding(term, "tipping_point", sweep.tipping_point)
    for (term, one), sweep in sweeps.items():
        for value, gain in sweep.gains.items():
            yield one.finding(term, f"lead_at_{value}", gain)


def _tables(term: Term, situation: Situation) -> dict[int, Table]:
    terms, tables = terms_of(situation.table).model_dump(), {}
    moving = [key for key in (term.key, term.along) if key and terms[key] is not None]
    for step in term.steps:
        moved = {key: min(max(terms[key] + step, 0), MAX_AMOUNT) for key in moving}
        tables[moved[term.key]] = changed(situation.table, {"loan": moved})
    return tables
