"""How much the study plays, and at which tables."""

import math
from dataclasses import dataclass

from analysis.settings import Settings
from sim.table import Table

# Games per pairing, as (quick, full). Every other size follows from it.
PAIRING_GAMES = {"harbour": (3000, 40_000)}
USUAL_PAIRING_GAMES = (1000, 10_000)
FEWEST_EXPLOIT_GAMES = 500


@dataclass(frozen=True)
class Plan:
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

    def deals(self, table: Table) -> int:
        """For a pairing. Each deal is played once from every seat."""
        return self.settings.deals or self._depth_games // table.players

    def self_play_deals(self) -> int:
        """Each is one game, and every table has as many, so that they can be pooled."""
        return 4 * self.deals(self.main_table) * self.main_table.players

    def rollout_deals(self, table: Table) -> int:
        """Each is one game, so that these few games show many cards. The seat still moves on."""
        return table.players * math.ceil(self._costly_games(table) / 10 / table.players)

    def exploit_games(self, table: Table) -> int:
        return max(FEWEST_EXPLOIT_GAMES, 25 * self._costly_games(table))

    @property
    def _depth_games(self) -> int:
        quick, full = PAIRING_GAMES.get(self.settings.rulebook.game, USUAL_PAIRING_GAMES)
        return full if self.settings.depth == "full" else quick

    def _costly_games(self, table: Table) -> int:
        """--deals can shrink the slow parts, but only --depth makes them larger."""
        return min(self._depth_games, self.deals(table) * table.players)
