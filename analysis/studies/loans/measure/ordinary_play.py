"""Loans in ordinary play: when they are taken, and the score of those who take them."""

from collections.abc import Iterator, Mapping

from analysis.stats.estimates import Estimate
from analysis.studies.loans.habits import LOAN_FIELDS, MOST_LOANS_GROUPED, Situation
from analysis.studies.loans.results import DEBT, OrdinaryLoans, Slopes
from analysis.studies.shared.findings import DESCRIPTION, Row

ORDINARY = "ordinary_play"
FEWEST_IN_A_GROUP = 20  # players


def ordinary_loans(situation: Situation) -> OrdinaryLoans:
    described = situation.ordinary.described
    totals = {name: described(name) for name in LOAN_FIELDS}
    totals["borrower_share"] = described("borrowed", is_share=True)
    return OrdinaryLoans(
        totals, [described("by_round", n) for n in range(situation.table.packed_rules[0].rounds)]
    )


def ordinary_findings(ordinary: Mapping[Situation, OrdinaryLoans]) -> Iterator[Row]:
    for one, loans in ordinary.items():
        rounds = {f"loans_in_round_{n}": taken for n, taken in enumerate(loans.rounds, start=1)}
        for name, figure in {**loans.totals, **rounds}.items():
            yield one.finding(ORDINARY, name, figure, kind=DESCRIPTION)


def slopes_of(situation: Situation) -> Slopes:
    naive = {name: naive_slope(situation, f"loans_{name}") for name in ("taken", "left")}
    return Slopes(naive, situation.debt("score") / situation.debt("loans_taken"), _groups(situation))


def slope_findings(slopes: Mapping[Situation, Slopes]) -> Iterator[Row]:
    for one, here in slopes.items():
        for name, slope in here.naive.items():
            yield one.finding(ORDINARY, f"naive_score_per_{name}", slope, kind=DESCRIPTION)
        yield one.finding(DEBT, "score_per_loan", here.caused)
        for loans, score in here.groups.items():
            yield one.finding(ORDINARY, f"score_with_{loans}_loans", score, kind=DESCRIPTION)


def naive_slope(situation: Situation, loans: str) -> Estimate:
    """The line of best fit through every player's loans and score."""
    mean = situation.ordinary.described
    spread = mean(f"{loans}_squared") - mean(loans) * mean(loans)
    return (mean(f"{loans}_by_score") - mean(loans) * mean("score")) / spread


def _groups(situation: Situation) -> dict[int, Estimate]:
    trial = situation.ordinary
    seats = trial.sums(None, "all.group").sum(axis=1) * situation.players
    return {
        loans: trial.described("group_score", loans, per="group")
        for loans in range(MOST_LOANS_GROUPED + 1)
        if seats[loans] >= FEWEST_IN_A_GROUP
    }
