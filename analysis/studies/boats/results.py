"""What the boat study's `measure` hands to its `write`, beside the findings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement

from analysis.lab.card_trial import CardTrial
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate, known_average
from analysis.stats.verdicts import TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.boats.hires import BreakEven, Hires, Load, Offer, Stage
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.examples import ExampleGame
from analysis.studies.shared.retests import Retest
from sim.contract import Card
from sim.games.harbour.cards.goods import GOOD_TYPES, STORAGE

TOLERANCE = 1.0  # dollars: the smallest change that a card can print
SELDOM = 0.25  # times a game; a building that hires without the cargo keeps any boat above 0
DECKS = 30  # plausible ones
BAN = "ban_use"
STAGES: Mapping[str, Stage] = {"early": (0.0, 0.2), "midway": (0.3, 0.5), "late": (0.6, 0.8)}


LARGEST_CARGO = STORAGE
CARGO_SIZES = range(1, LARGEST_CARGO + 1)
# The counts of a cargo's goods, largest first and whichever goods they are.
MIXES: list[Load] = sorted(
    (
        mix
        for mix in combinations_with_replacement(range(STORAGE, -1, -1), GOOD_TYPES)
        if 0 < sum(mix) <= LARGEST_CARGO
    ),
    key=sum,
)

Lines = Mapping[tuple[int, Load], BreakEven]  # by players and mix


Hiring = Mapping[int, Mapping[str, Estimate]]  # by players and measure


@dataclass(frozen=True, eq=False)
class BoatValue:
    """A boat at one table."""

    card: Card
    experiments: CardTrial
    break_even: BreakEven
    verdict: str = TOO_CLOSE
    screened: str = TOO_CLOSE  # the verdict of the study's own bot
    expert: BreakEven | None = None
    by_expert: bool = False  # whether `verdict` and `fair_value` are expert's

    @property
    def players(self) -> int:
        return self.experiments.table.players

    @property
    def hires(self) -> Hires:
        return self.break_even.hires

    @property
    def offer(self) -> Offer:
        return replace(self.break_even.asked, value=self.card.value)

    @property
    def deciding(self) -> BreakEven:
        return self.expert if self.expert and self.by_expert else self.break_even

    @property
    def fair_value(self) -> Estimate:
        return self.deciding.value

    @property
    def imbalance(self) -> Estimate:
        return self.card.value - self.fair_value

    @property
    def is_out_of_reach(self) -> bool:
        """No value makes up for a cargo that players neither happen to have nor gather."""
        hired = self.experiments.in_play(self.card, "bought")
        return self.break_even.chance.high < SELDOM and hired.known and hired.high < SELDOM


@dataclass(frozen=True)
class Mend:
    """A faulty boat at another value, on fresh deals at one table."""

    players: int
    value: int
    imbalance: Estimate
    verdict: str


@dataclass(frozen=True, eq=False)
class RankedBoat:
    """A boat averaged over the tables."""

    card: Card
    values: Sequence[BoatValue]
    verdict: str = TOO_CLOSE
    retests: list[Retest] = field(default_factory=list)
    mends: list[Mend] = field(default_factory=list)

    def averaged(self, figure: Callable[[BoatValue], Estimate]) -> Estimate:
        return known_average(map(figure, self.values))

    @property
    def imbalance(self) -> Estimate:
        return self.averaged(lambda value: value.imbalance)

    @property
    def is_out_of_reach(self) -> bool:
        return all(value.is_out_of_reach for value in self.values)

    @property
    def is_faulty(self) -> bool:
        return self.verdict in (TOO_STRONG, TOO_WEAK)

    @property
    def showcase(self) -> BoatValue:
        """The table at which to look closer: the middle one of those that share the verdict."""
        alike = [value for value in self.values if value.verdict == self.verdict] or self.values
        return alike[len(alike) // 2]


@dataclass(frozen=True)
class Evidence:
    settings: Settings
    boats: Sequence[RankedBoat]  # gravest first
    redrawn: int  # the buildings whose action changes from deck to deck
    # These three are left out under `--only`.
    chart: Lines
    hiring: Hiring
    audit: Audit | None
    examples: Sequence[ExampleGame]
    games: int
    unfinished: int
    unfinished_note: str


def leading_boats(boats: Sequence[RankedBoat]) -> list[RankedBoat]:
    """The gravest boat, and the gravest with the opposite fault."""
    opposite = [boat for boat in boats if boat.is_faulty and boat.verdict != boats[0].verdict]
    return [boats[0], *opposite[:1]]


def middle_table(boat: RankedBoat) -> BoatValue:
    return boat.values[len(boat.values) // 2]
