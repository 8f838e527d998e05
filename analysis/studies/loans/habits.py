"""The five ways of handling debt, and how each does at one player count and length of game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.lab.card_trial import LEAD
from analysis.lab.card_values import LEAST_TOLERANCE
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.terms import rules_of
from analysis.studies.shared.findings import EXPERIMENT, Row, measured
from sim.bots.policy import Policy
from sim.games.table import Table

AVOIDER, BORROWER, SPENDER, COURT = "never_borrow", "borrow_and_carry", "spend_down", "local_court"
AT_ONCE = "repay_at_once"
HABITS = (AVOIDER, BORROWER, AT_ONCE, SPENDER, COURT)
FREE = "free"  # the bot under no constraint
LOAN_FIELDS = ("loans_taken", "loans_repaid", "loans_cancelled", "loans_left", "interest_paid")
MOST_LOANS_GROUPED = 20
# A game. If the borrower takes fewer, what parts it from the avoider is their other weights, not debt.
FEWEST_LOANS = 0.25


@dataclass(frozen=True)
class Challenge:
    """One seat that plays its own way, beside what it would get by playing the usual way."""

    trial: Trial
    usual: Trial | None  # None where that is known: no lead, and an even share of the wins

    @property
    def trials(self) -> list[Trial]:
        return [self.trial, self.usual] if self.usual else [self.trial]

    def gain(self, field: str = LEAD) -> Estimate:
        if self.usual:
            return self.trial.level(field) - self.usual.level(field)
        return self.trial.level(field) - {LEAD: 0, "win": 1 / self.trial.table.players}[field]


@dataclass(frozen=True, eq=False)
class Situation:
    """One bot, player count and length of game. Each habit takes one seat against that bot."""

    table: Table
    is_main: bool  # it has the length that the study was asked for
    ordinary: Trial  # that bot in every seat
    trials: Mapping[str, Trial]  # by habit, and FREE

    @property
    def players(self) -> int:
        return self.table.players

    @property
    def length(self) -> str:
        return rules_of(self.table).options.length

    @property
    def field(self) -> Policy:
        return self.ordinary.lineup[0]

    @property
    def tolerance(self) -> float:
        return max(MATTERING_SHARE * abs(self.ordinary.described("score").value), LEAST_TOLERANCE)

    @property
    def has_debt(self) -> bool:
        return not self.trials[BORROWER].level("loans_taken").value < FEWEST_LOANS

    def policy(self, habit: str) -> Policy:
        return self.trials[habit].lineup[0]

    def gain(self, habit: str, field: str = LEAD) -> Estimate:
        """Over the bot under no constraint, in the same seat."""
        free = self.trials[FREE]
        is_even = free is self.ordinary and self.players > 1 and field != "score"
        return Challenge(self.trials[habit], None if is_even else free).gain(field)

    def debt(self, field: str = LEAD) -> Estimate:
        """Letting feeding force loans, over avoiding them."""
        return Challenge(self.trials[BORROWER], self.trials[AVOIDER]).gain(field)

    def finding(
        self, subject: str, measure: str, estimate: Estimate, verdict: str = "", kind: str = EXPERIMENT
    ) -> Row:
        name = measure if self.is_main else f"{measure}_{self.length}"
        row = measured(subject, self.players, name, estimate, verdict, kind)
        return row | {"length": self.length, "bot": self.field.name}


def main_of(situations: Sequence[Situation]) -> list[Situation]:
    return [situation for situation in situations if situation.is_main]


def clearest(situations: Sequence[Situation]) -> Situation:
    return max(main_of(situations), key=lambda one: abs(one.debt().value))
