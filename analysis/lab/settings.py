"""What a study is asked for."""

import math
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal
from weakref import WeakKeyDictionary

from analysis.lab.titles import title_of
from sim.bots.policy import Policy
from sim.contract import GameDefinition, Rulebook
from sim.errors import InputError, unknown
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.native.streams import MAX_SEED, card_tag
from sim.storage.manifests import describe_play

Depth = Literal["quick", "full"]
Adapt = Callable[[Policy, Table], Policy]  # gives a policy as it should play at a table
DEPTHS = ("quick", "full")
MIN_DEALS, MAX_DEALS = 2, 100_000_000
# By study and game. They are set first, or a variant would get warnings of cards that are not in play.
OWN_OPTIONS = {("boats", "harbour"): {"high_tide": True}}


def as_it_is(policy: Policy, table: Table) -> Policy:
    return policy


@dataclass(frozen=True, eq=False)
class Settings:
    rulebook: Rulebook
    players: tuple[int, ...] = ()  # empty for every count from 2 up
    seed: int = 0
    deals: int | None = None  # per player count; the depth decides if neither this nor the next is given
    target_error: float | None = None  # half the width of a 95% interval
    only: tuple[str, ...] = ()
    depth: Depth = "quick"
    policies: tuple[str, ...] = ()  # names or files, as given with --policy
    entrants: tuple[str, ...] = ()  # the same, for a study in which they compete and decide nothing
    source_flags: tuple[str, ...] = ()  # the flags that made `rulebook`, and any of the study's own
    adapt: Adapt = as_it_is

    def __post_init__(self) -> None:
        if self.deals is not None and self.target_error is not None:
            raise InputError("Give --deals or --target-error, not both.")
        if self.deals is not None and not MIN_DEALS <= self.deals <= MAX_DEALS:
            raise InputError(f"--deals must be from {MIN_DEALS} to {MAX_DEALS:,}, not {self.deals}.")
        if self.target_error is not None and not 0 < self.target_error < math.inf:
            raise InputError(f"--target-error must be a number above 0, not {self.target_error:g}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"--seed must be from 0 to {MAX_SEED}, not {self.seed}.")
        if self.depth not in DEPTHS:
            raise unknown("depth", self.depth, DEPTHS)

    @property
    def game(self) -> str:
        return self.rulebook.game

    @property
    def definition(self) -> GameDefinition:
        return definition_of(self.rulebook.game)

    @property
    def title(self) -> str:
        return title_of(self.rulebook)

    @cached_property
    def tables(self) -> list[Table]:
        usual = [count for count in self.definition.player_counts if count > 1]
        return [Table(self.rulebook, count) for count in sorted(set(self.players)) or usual]

    def policy(self, table: Table) -> Policy:
        """The deciding bot, before it adapts."""
        if len(self.policies) > 1:
            raise InputError("This study plays one policy in every seat: give --policy once.")
        return self._policies_at(table)[0]

    def lineup(self, table: Table) -> tuple[Policy, ...]:
        """The deciding bot in every seat."""
        return (self.adapt(self.policy(table), table),) * table.players

    def shipped(self, name: str, table: Table) -> Policy:
        """Such as `expert`, as it should play at that table."""
        return self.adapt(load_policy(name, table), table)

    @cached_property
    def bot_name(self) -> str:
        """Of the deciding bot."""
        return self.policy(self.tables[0]).name

    def _policies_at(self, table: Table) -> list[Policy]:
        usual = "expert" if "expert" in shipped_policies(self.game) else "tuned"
        sources = (*(self.policies or (usual,)), *self.entrants)
        if table not in self._loaded:
            self._loaded[table] = [load_policy(source, table, [self.rulebook]) for source in sources]
        return self._loaded[table]

    @cached_property
    def _loaded(self) -> WeakKeyDictionary[Table, list[Policy]]:
        """Reading a policy takes as long as 25 games."""
        return WeakKeyDictionary()

    def fresh_seed(self, purpose: str) -> int:
        """A seed whose deals the study has not seen, to confirm what a search has picked."""
        return (self.seed + (1 + card_tag(purpose)) * 2**30) % (MAX_SEED + 1)

    def command(self, *words: str) -> str:
        """The command line, such as `command("study", "buildings")`."""
        flags: Mapping[str, Any] = {
            "--players": ",".join(str(table.players) for table in self.tables),
            "--deals": self.deals,
            "--target-error": self.target_error,
            "--only": ",".join(self.only) or None,
            "--depth": self.depth,
            "--seed": self.seed,
        }
        given = [str(part) for flag in flags.items() if flag[1] is not None for part in flag]
        given += [part for policy in (*self.policies, *self.entrants) for part in ("--policy", policy)]
        return shlex.join(["portsim", *words, self.rulebook.game, *self.source_flags, *given, "--out", "DIR"])

    def manifest(self) -> dict[str, Any]:
        """Everything that decides the results."""
        plays = [describe_play(table, self._policies_at(table)) for table in self.tables]
        return {
            **plays[0],
            "players": [play["players"] for play in plays],
            "engine": [play["engine"] for play in plays],
            "policies": [play["policies"] for play in plays],
            "seed": self.seed,
            "deals": self.deals,
            "target_error": self.target_error,
            "only": list(self.only),
            "depth": self.depth,
        }
