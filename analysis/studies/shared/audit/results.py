"""What the audit's `measure` hands to its `write`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.stats.estimates import Estimate, known_average
from sim.contract import Card, Expansion

OFF = "base_game"  # the rule set with the expansion goes by its option
BOUGHT, GAINED = "bought", "gained"  # the second is for a game whose cards may also be built
TOLERANCE = 0.05  # of the games in which the building comes up
DYING = 1 / 3  # of its purchases in the base game
RISES, FALLS, DIES, STEADY = "rises", "falls", "dies", "steady"


def change_of(before: Estimate | float, after: Estimate) -> Estimate:
    """Its interval stays within what is possible: a chance cannot rise by more than all of it."""
    least, most = before.bounds if isinstance(before, Estimate) else (before, before)
    return replace(after - before, bounds=(after.bounds[0] - most, after.bounds[1] - least))


@dataclass(frozen=True)
class OffAndOn:
    """One figure of a base card, by players."""

    off: Mapping[int, Estimate]
    on: Mapping[int, Estimate]

    @property
    def before(self) -> Estimate:
        return known_average(self.off.values())

    @property
    def after(self) -> Estimate:
        return known_average(self.on.values())

    @property
    def changes(self) -> dict[int, Estimate]:
        return {players: change_of(self.off[players], self.on[players]) for players in self.off}

    @property
    def change(self) -> Estimate:
        return known_average(self.changes.values())


@dataclass(frozen=True, eq=False)
class BaseCard:
    card: Card
    taken: OffAndOn  # the share of its games in which a player does so
    uses: OffAndOn
    fate: str = ""


@dataclass(frozen=True)
class Audit:
    expansion: Expansion
    taking: str  # BOUGHT or GAINED
    # These two are by players and rule set.
    levels: Mapping[tuple[int, str], Mapping[str, Estimate]]
    seat_wins: Mapping[tuple[int, str], Sequence[Estimate]]
    base_cards: Sequence[BaseCard]  # the greatest rise first

    @property
    def changes(self) -> dict[int, dict[str, Estimate]]:
        return {
            players: {
                key: change_of(off[key], self.levels[players, self.expansion.option][key]) for key in off
            }
            for (players, name), off in self.levels.items()
            if name == OFF
        }
