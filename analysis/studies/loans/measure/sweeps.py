"""Where debt stops paying: one borrower among players who avoid loans, as each term changes."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.lab.experiment import Experiment
from analysis.studies.loans.habits import AVOIDER, BORROWER, Challenge, Situation
from analysis.studies.loans.measure.trials import challenge, play_challenges
from analysis.studies.loans.results import Sweep
from analysis.studies.loans.terms import END_PENALTY, INTEREST, REPAY, terms_of, value_of, with_term
from analysis.studies.shared.findings import Row
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.table import Table

# From the study's own value.
STEPS = {INTEREST: (-1, 0, 1, 2, 4, 8), REPAY: (-2, 0, 3, 7, 15), END_PENALTY: (-4, 0, 8, 24)}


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
        (term, one): {
            value: lone_borrower(experiment, one, table) for value, table in _tables(term, one).items()
        }
        for term in STEPS
        for one in situations
    }
    play_challenges(experiment, tests.values(), deals)
    return {
        (term, one): Sweep(
            value_of(terms_of(one.table), term),
            {value: test.gain() for value, test in row.items()},
            {value: test.trial.level("loans_taken").value for value, test in row.items()},
        )
        for (term, one), row in tests.items()
    }


def sweep_findings(sweeps: Mapping[tuple[str, Situation], Sweep]) -> Iterator[Row]:
    for (term, one), sweep in sweeps.items():
        yield one.finding(term, "tipping_point", sweep.tipping_point)
    for (term, one), sweep in sweeps.items():
        for value, gain in sweep.gains.items():
            yield one.finding(term, f"lead_at_{value}", gain)


def _tables(term: str, situation: Situation) -> dict[int, Table]:
    today = value_of(terms_of(situation.table), term)
    values = (min(max(today + step, 0), MAX_AMOUNT) for step in STEPS[term])
    return {value: with_term(situation.table, term, value) for value in values}
