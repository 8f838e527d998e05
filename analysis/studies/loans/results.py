"""What the loan study measures, as its report needs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from analysis.lab.settings import Settings
from analysis.stats.estimates import UNKNOWN, Estimate, mean
from analysis.stats.tipping_points import first_fall
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.terms import terms_of
from sim.contract import Step
from sim.games.table import Arm

LOAN = "loan"
DEBT, REPAYMENT, CURE = "debt", "repayment", "cure"
SCREENED = "_under_tuned"  # ends the name of a measure that the deciding bot has too
FORGIVEN = {number: Arm("forgive_loan", amount=number) for number in (1, 2, 3, 5, 8)}
LATER = [number for number in FORGIVEN if number > 1]


@dataclass(frozen=True)
class Retuning:
    games: int  # for each habit and table
    improved: Sequence[bool]  # by habit and table


@dataclass(frozen=True)
class ShippedWeights:
    are_own: Sequence[bool]  # by habit and table: whether it has weights that were tuned for that table


@dataclass(frozen=True)
class Standings:
    situations: Sequence[Situation]
    habits: Sequence[str]  # best first
    verdicts: Mapping[tuple[str, Situation], str]  # by subject
    debt_verdicts: Mapping[Situation, str]  # in words that suit debt


@dataclass(frozen=True)
class Costs:
    situations: Sequence[Situation]
    verdicts: Mapping[Situation, str]

    @property
    def is_faulty(self) -> bool:
        return TOO_STRONG in self.verdicts.values()

    def cost(self, numbers: Sequence[int], situation: Situation) -> Estimate:
        """The score that a player gains when such a loan is forgiven, over all the games that have one."""
        sums, counts = (
            np.sum([situation.ordinary.sums(FORGIVEN[number], column) for number in numbers], axis=0)
            for column in ("change.score", "due")
        )
        return mean(sums, counts, games_per_deal=len(numbers))

    def profit(self, situation: Situation) -> Estimate:
        """Of a loan after the first."""
        return terms_of(situation.table).receive - self.cost(LATER, situation)

    @property
    def paper_profit(self) -> int:
        terms = terms_of(self.situations[0].table)
        return terms.receive - min(terms.repay, terms.end_penalty)


@dataclass(frozen=True)
class Repaying:
    """Each plan against waiting until the end."""

    leads: Mapping[tuple[str, Situation], Estimate]
    interest: Mapping[tuple[str, Situation], Estimate]
    verdicts: Mapping[tuple[str, Situation], str]


@dataclass(frozen=True)
class Sweep:
    today: int  # the term's value in the study's rules
    gains: Mapping[int, Estimate]  # by the term's value, rising
    loans: Mapping[int, float] = field(default_factory=dict)  # that the borrower takes there

    @property
    def tipping_point(self) -> Estimate:
        return first_fall(self.gains)

    @property
    def stopping_point(self) -> Estimate:
        """The tipping point above today's value. There is none unless debt pays today."""
        if self.today not in self.paying:
            return UNKNOWN
        return first_fall({value: gain for value, gain in self.gains.items() if value >= self.today})

    @property
    def paying(self) -> list[int]:
        return [value for value, gain in self.gains.items() if gain.low > 0]

    @property
    def pays_at_highest(self) -> bool:
        return max(self.gains) in self.paying


@dataclass(frozen=True)
class Cure:
    """What debt still gains at a higher interest."""

    situation: Situation
    interest: int
    gain: Estimate
    verdict: str  # whether that is too little to matter


@dataclass(frozen=True)
class WaysToLose:
    """Avoiding loans beside the other one-sided ways to play, in lead lost."""

    avoiding: Estimate
    others: Mapping[str, Estimate]
    worst: str  # of the others
    answer: str


@dataclass(frozen=True)
class Crowding:
    gains: Mapping[tuple[Situation, int], Estimate]  # by the number of other borrowers
    changes: Mapping[Situation, Estimate]  # from no other borrower to all
    answers: Mapping[Situation, str]


@dataclass(frozen=True)
class ShortForTwo:
    """What debt gains in the shortened game, and then in the standard one."""

    situation: Situation  # of the two, the one that was asked for
    leads: Sequence[Estimate]
    shares: Sequence[Estimate]  # of an average score
    answer: str


@dataclass(frozen=True)
class HouseRule:
    heavy_interest: int
    leads: Mapping[Situation, Mapping[str, Estimate]]  # "without", "with" and "with_care"
    answers: Mapping[Situation, str]


@dataclass(frozen=True)
class Arguments:
    ways_to_lose: Mapping[Situation, WaysToLose]
    crowding: Crowding | None  # None where the player counts do not allow the test
    short_for_two: ShortForTwo | None
    house_rule: HouseRule


@dataclass(frozen=True)
class DebtRetest:
    gain: Estimate
    outcome: str
    borrower_loans: float
    avoider_loans: float


@dataclass(frozen=True)
class Slopes:
    """Score for each loan."""

    naive: Mapping[str, Estimate]  # on score sheets, by the count of loans: "taken" or "left"
    caused: Estimate
    groups: Mapping[int, Estimate]  # the score of the players who took that many loans


@dataclass(frozen=True)
class OrdinaryLoans:
    totals: Mapping[str, Estimate]
    rounds: Sequence[Estimate]


@dataclass(frozen=True)
class DebtGame:
    """The borrower's game. Each pair is the borrower's figure, and the avoider's on the same deal."""

    sort: str  # TYPICAL or EXTREME
    players: int
    seed: int
    game: int
    among: int  # the games that it was chosen from
    loans: int
    scores: tuple[int, int]
    leads: tuple[float, float]
    steps: Sequence[Step]
    labels: Sequence[str]


@dataclass(frozen=True)
class LoanResults:
    settings: Settings
    findings: pl.DataFrame
    tuning: Retuning | ShippedWeights
    standings: Sequence[Standings]  # the deciding bot's, and then the screening bot's if that is another
    costs: Costs
    repaying: Sequence[Repaying]  # likewise
    sweeps: Mapping[tuple[str, Situation], Sweep]  # by the term's key
    cures: Sequence[Cure]
    arguments: Arguments
    retested: Situation
    retests: Mapping[str, DebtRetest]  # by bot
    slopes: Mapping[Situation, Slopes]
    ordinary: Mapping[Situation, OrdinaryLoans]
    examples: Sequence[DebtGame]
    games: int
    unfinished: int
    unfinished_note: str
