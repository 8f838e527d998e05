"""How much the study plays, and at which tables."""

import math
from dataclasses import dataclass

from analysis.lab.settings import MIN_DEALS, Settings
from analysis.lab.sizes import usual_sizes
from sim.games.table import Table

# By depth: the games of a pairing, from which most sizes follow, and rollout's games at a table.
SIZES = {
    "quick": (1000, 100),
    "full": (8000, 800),
    ("harbour", "quick"): (2000, 100),
    ("harbour", "full"): (24_000, 800),
}
FEWEST_EXPLOIT_GAMES = 500
QUICK_LADDER_GAMES = 250  # the bots are so far apart that few games show it
HABIT_SHARE = 5  # one game in so many of a pairing's, as what a bot does varies less than whether it wins
GIFT_DEALS = {"quick": 4000, "full": 8000}  # for starting goods that stay promising
GIFT_TRIES = {"quick": 12, "full": 24}


@dataclass(frozen=True)
class Sizes:
    settings: Settings

    @property
    def tables(self) -> list[Table]:
        """Those with opponents."""
        return [table for table in self.settings.tables if table.players > 1]

    @property
    def main_table(self) -> Table:
        return min(self.tables, key=lambda table: abs(table.players - 4))

    @property
    def rollout_tables(self) -> list[Table]:
        is_full = self.settings.depth == "full"
        return [table for table in self.tables if is_full or table in (self.tables[0], self.main_table)]

    @property
    def exploit_tables(self) -> list[Table]:
        return self.tables if self.settings.depth == "full" else [self.main_table]

    @property
    def gift_tables(self) -> int:
        """How many of the unfair player counts, the worst first, get a search for starting goods."""
        return len(self.tables) if self.settings.depth == "full" else 1

    @property
    def gift_tries(self) -> int:
        return GIFT_TRIES[self.settings.depth]

    def gift_deals(self) -> int:
        return min(GIFT_DEALS[self.settings.depth], self.self_play_deals())

    def expert_deals(self) -> int:
        """With expert in every seat. Each is one game."""
        return max(MIN_DEALS, self.self_play_deals() // 2)

    def ladder_deals(self, table: Table) -> int:
        return QUICK_LADDER_GAMES // table.players if self._is_quick else self.deals(table)

    def deals(self, table: Table) -> int:
        """For a pairing. Each deal is played once from every seat."""
        return self.settings.deals or self._sizes[0] // table.players

    def side_deals(self, table: Table) -> int:
        """For a pairing of two named strategies. The summary rests only on the pairings with tuned."""
        return self.deals(table) // 2 if self._is_quick else self.deals(table)

    def habit_deals(self, table: Table) -> int:
        """Recorded, for each entrant. Each is one game."""
        return max(MIN_DEALS, self._costly_games(table) // HABIT_SHARE)

    def self_play_deals(self) -> int:
        """Each is one game, and every table has as many, so that they can be pooled."""
        return 4 * self.deals(self.main_table) * self.main_table.players

    def rollout_deals(self, table: Table) -> int:
        """Each is one game, so that these few games show many cards. The seat still moves on."""
        pairing, rollout = self._sizes
        return table.players * math.ceil(rollout * self._costly_games(table) / pairing / table.players)

    def exploit_games(self, table: Table) -> int:
        return max(FEWEST_EXPLOIT_GAMES, 25 * self._costly_games(table))

    @property
    def _is_quick(self) -> bool:
        return self.settings.depth == "quick" and not self.settings.deals

    @property
    def _sizes(self) -> tuple[int, int]:
        return usual_sizes(self.settings, SIZES)

    def _costly_games(self, table: Table) -> int:
        """--deals can shrink the slow parts, but only --depth makes them larger."""
        return min(self._sizes[0], self.deals(table) * table.players)
