"""What the strategy study measures, as its report needs it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.lab.settings import Settings
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.findings import Row
from sim.bots.policy import Policy
from sim.bots.weights import Weight
from sim.contract import Card
from sim.games.table import Table

BEST, BEHIND, BENCHMARK = "best", "behind", "benchmark"
SEAT_TOLERANCE = 0.02  # a smaller gap from an even win share does not matter
EXPERT, TOP = "expert", "rollout"
RUNGS = {"greedy": "random", "tuned": "greedy", EXPERT: "tuned", TOP: "tuned"}  # each bot, and its field
STRONGER, WEAKER = "stronger", "weaker"
REGULAR = 0.10  # of the games in which the card came up
NEGLECT = 0.25  # of rollout's share of games
MISSED, USED, SELDOM = "missed by tuned", "used by tuned", "seldom used by rollout"
MATTERING_GAIN = 0.05  # in win share
EXPLOIT, SMALL_GAIN, NO_EXPLOIT = "exploit", "small gain", "none found"
MIXED = "mixed_win_share"
ABOVE_EVEN, BELOW_EVEN = "above even", "below even"
# The figures of a habit.
TURN_SHARE, MOVES, GAINS, FIRST_ROUND = "turn_share", "moves", "gains", "first_round"
VISITS, ACQUIRED = "visits", "acquired"  # of a card

Seat = tuple[int, int]  # (players, seat)
Rungs = Mapping[tuple[Table, str], Trial]  # by the upper bot


@dataclass(frozen=True)
class Standings:
    entrants: Mapping[str, Policy]
    edges: Sequence[Row]  # these three are rows of the findings
    shares: Sequence[Row]
    pairings: Sequence[Row]


@dataclass(frozen=True)
class Habit:
    """One figure of what an entrant does in a game."""

    entrant: str
    players: int
    figure: str
    subject: str  # a kind of move, a holding or a card
    name: str  # the subject's
    estimate: Estimate
    verdict: str  # against tuned


@dataclass(frozen=True)
class SeatResult:
    wins: Estimate
    lead: Estimate  # over the average score
    verdict: str


@dataclass(frozen=True)
class Ladder:
    rungs: Rungs
    verdicts: Mapping[tuple[Table, str], str]
    main_table: Table
    tuned_seconds: float  # of processor time, for a game of tuned bots at the main table
    rollout_seconds: float  # and for one with a rollout seat


@dataclass(frozen=True)
class CardUse:
    card: Card
    rollout: Estimate
    tuned: Estimate
    games: int  # of rollout's, with the card
    verdict: str = TOO_CLOSE


@dataclass(frozen=True)
class ExploitSearch:
    """Its figures are from deals that neither the search nor its own check saw."""

    table: Table
    start: Policy  # the style of the field that the search began from
    found: Policy
    free: Mapping[str, Weight]  # those that it could change
    games: int
    wins: Estimate
    gain: Estimate  # beyond an even share
    verdict: str
    leads: Mapping[str, Estimate]  # by weight: what the start gains when only that one is changed
    clear: Collection[str]  # of those weights, the ones with a clear effect


@dataclass(frozen=True)
class StrategyResults:
    settings: Settings
    findings: pl.DataFrame
    standings: Standings
    habits: Sequence[Habit]
    seats: Mapping[Seat, SeatResult]  # among experts, if the game has them
    scores: Mapping[int, Mapping[str, Estimate]]  # by player count and measure
    ladder: Ladder
    card_uses: Sequence[CardUse]
    searches: Sequence[ExploitSearch]
    games: int
    unfinished: int
    unfinished_note: str
