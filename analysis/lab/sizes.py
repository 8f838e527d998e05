"""How many deals a question gets: by depth, by `--deals`, or on to a target error."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from analysis.lab.settings import MAX_DEALS, MIN_DEALS, Settings
from analysis.stats.estimates import Estimate
from sim.errors import InputError

# A game that is played sooner gets this many times the deals.
SHORT_GAMES = {"harbour": 3}
PILOT_DEALS = 200
# Towards a target, a figure rests on this many deals before its spread is believed, or else is given up.
FEWEST_SEEN, MOST_DEALS_UNSEEN = 100, 20_000
# Towards a target, a sample grows at most this many times before its spread is looked at again.
MOST_GROWTH = 8


@dataclass(frozen=True, kw_only=True)
class Size:
    """Deals at each player count."""

    quick: int
    full: int
    doublings: int = 0  # while its verdict is not sure
    is_main: bool = False  # `--deals` and `--target-error` set it. Any other gets at most `--deals`.

    def looks(self, settings: Settings) -> list[int]:
        """The deals that have been played at each look."""
        if self.is_main and (settings.deals or settings.target_error):
            return [settings.deals or PILOT_DEALS]
        first = (self.quick if settings.depth == "quick" else self.full) * SHORT_GAMES.get(settings.game, 1)
        most = settings.deals or MAX_DEALS
        return sorted({min(first << doubling, most) for doubling in range(self.doublings + 1)})

    def deals(self, settings: Settings) -> int:
        """For what is played without looking."""
        return self.looks(settings)[0]

    def times(self, factor: float) -> "Size":
        quick, full = (max(round(factor * deals), MIN_DEALS) for deals in (self.quick, self.full))
        return replace(self, quick=quick, full=full)


# Any study. `master` plays only at full depth.
ORDINARY_PLAY = Size(quick=400, full=3000)
UNDER_MASTER = Size(quick=0, full=120)

# Cards. These count the deals in which the card comes up, or is gained.
CASH_VALUE = Size(quick=64, full=512, is_main=True)
GAIN = Size(quick=32, full=256, doublings=3, is_main=True)
VISITS = Size(quick=48, full=320, doublings=2)
BAN = Size(quick=32, full=128, doublings=3, is_main=True)
FORCED_MOVE = Size(quick=32, full=128, doublings=2)
CARD_EXTRAS = Size(quick=10, full=64)
PAIRS = Size(quick=32, full=200)

# Loans
BORROWING = Size(quick=160, full=2000, doublings=1, is_main=True)
REPAYING = Size(quick=80, full=1500, is_main=True)
DEBT_IN_PLAY = Size(quick=80, full=1500)
LOAN_HABITS = Size(quick=80, full=800, is_main=True)
LOAN_TERMS = Size(quick=60, full=400)
LOAN_SIDE = Size(quick=16, full=300, is_main=True)
LOAN_EXTRAS = Size(quick=16, full=150)

# Boats
BREAK_EVEN = Size(quick=64, full=1000, is_main=True)
BOAT_CARGO = Size(quick=40, full=200)
BOAT_PLAY = Size(quick=64, full=1000)
GAME_LENGTH = Size(quick=20, full=100)
BOAT_GIFT = Size(quick=6, full=120, is_main=True)
BOAT_EXTRAS = Size(quick=6, full=120)
CARGO_MIX = Size(quick=10, full=120)
AUDIT = Size(quick=64, full=1500)
AUDIT_EXTRAS = Size(quick=16, full=500)
# For each plausible deck.
DECK_BREAK_EVEN = Size(quick=4, full=64)
DECK_UNDER_MASTER = Size(quick=0, full=2)
DECK_AUDIT = Size(quick=4, full=100)
DECK_EXTRAS = Size(quick=2, full=20)

# Strategies and seats. These count games.
SEATS = Size(quick=1000, full=8000, is_main=True)
STRATEGY = Size(quick=500, full=6000, is_main=True)
PAIRING = Size(quick=20, full=1000, is_main=True)
MIXED_FIELDS = Size(quick=500, full=8000)  # over all the tables of a player count
HABITS = Size(quick=30, full=400)

# Pacing
PACING = Size(quick=200, full=2500, doublings=1, is_main=True)

# Comparing rules. Changed cards, seats and strategies have the sizes of their studies.
UNCHANGED_CARDS = Size(quick=8, full=128)

# Mending. An edit that leads in the screening gets up to 8 times as many.
CARD_SCREENING = Size(quick=40, full=80)
TERMS_SCREENING = Size(quick=60, full=300)
GIFT_SCREENING = Size(quick=400, full=1000)
GIFT_CONFIRMING = Size(quick=6000, full=20000, is_main=True)


def rarity_of(share: float, most: int = 32) -> int:
    """How many deals it takes to see once what has that share. Powers of 2 let arms share their deals."""
    return min(1 << max(round(-math.log2(share)), 0), most) if share > 0 else 1


def deals_for_target(estimates: Iterable[Estimate], played: int, target: float) -> int:
    """The deals to have after the next step towards intervals of ± `target`; `played` once they are there.

    It aims a little past the target and never grows by a sliver, so that a study does not stop just when
    its spread happens to look small.
    """
    figures = list(estimates)
    if not all(one.known and one.deals >= FEWEST_SEEN for one in figures):
        return 2 * played if played < MOST_DEALS_UNSEEN else played
    margin = max(one.margin for one in figures)
    if margin <= target:
        return played
    needed = played * 1.15 * (margin / target) * (margin / target)
    if needed > MAX_DEALS:
        raise InputError(
            f"--target-error {target:g} would take more than {MAX_DEALS:,} deals: "
            f"after {played:,} the error is {margin:.3g}. Give a larger one."
        )
    return math.ceil(min(max(needed, 1.25 * played), MOST_GROWTH * played))
