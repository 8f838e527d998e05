"""What one hire gains, and the value at which that is nothing.

The boats here are made up for the purpose, and nobody hires one unless the experiment forces it. So no
result depends on the boats in the card files.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from analysis.lab.card_trial import LEAD, lead
from analysis.lab.seeds import fresh_seed
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate, mean, share
from analysis.stats.tipping_points import zero_of_line
from sim.bots.policy import Policy
from sim.bots.weights import weights_of
from sim.contract import BY_WEIGHTS
from sim.games.harbour.cards.codes import MAX_BOATS, MAX_COST
from sim.games.harbour.cards.goods import GOOD_TYPES, GOODS, MODES
from sim.games.harbour.cards.rulebook import Boat
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy

Load = tuple[int, ...]  # a count of each good, and if there are goods of choice, one for each mode
Cargo = tuple[Load, ...]  # loads that are measured as one, each on deals of its own
Stage = tuple[float, float]  # from and to, as shares of an average game

ANY_TIME: Stage = (0.0, 0.6)  # a chance may be long in coming, and a boat needs time to be spent
# Of games. Those who come by a rarer cargo are mostly stuck with a surplus, and part with it cheaply.
USUALLY = 0.5


@dataclass(frozen=True)
class Offer:
    cargo: Cargo
    value: int
    stage: Stage = ANY_TIME


def load_of(boat: Boat) -> Load:
    named = {str(good): count for good, count in boat.pay.items()}
    chosen = [boat.pay_any * (mode == boat.mode) for mode in MODES if boat.pay_any]
    return (*(named.get(good, 0) for good in GOODS), *chosen)


def boat_for(load: Load, value: int) -> Boat:
    keys = {"name": "Boat", "pay": dict(zip(GOODS, load[:GOOD_TYPES], strict=True)), "value": value}
    for mode, count in zip(MODES, load[GOOD_TYPES:], strict=False):
        keys |= {"pay_any": count, "mode": mode} if count else {}
    return Boat.model_validate(keys)


def evened(cargo: Cargo) -> Cargo:
    """As many named goods, spread evenly over the kinds. The odd ones move on with each load."""

    def even(load: Load, place: int) -> Load:
        each, odd = divmod(sum(load[:GOOD_TYPES]), GOOD_TYPES)
        return (
            *(each + ((good + place) % GOOD_TYPES < odd) for good in range(GOOD_TYPES)),
            *load[GOOD_TYPES:],
        )

    return tuple(even(load, place) for place, load in enumerate(cargo))


def never_hiring(policy: Policy, table: Table) -> Policy:
    """The two simplest bots have no say in whether they hire, so `tuned` takes their place."""
    player = policy if policy.bot.valuing == BY_WEIGHTS else load_policy("tuned", table)
    return player.holding({"boat": weights_of(table.definition.heuristic.weights)["boat"].low})


def with_boats(table: Table, boats: Mapping[str, Boat]) -> Table:
    return Table(table.rulebook.model_copy(update={"boats": dict(boats)}), table.players)


class Hires:
    """Forced hires at one table."""

    def __init__(self, table: Table, lineup: Sequence[Policy], seed: int, rounds: float) -> None:
        self.table, self.seed, self.rounds = table, seed, rounds
        self.lineup = tuple(never_hiring(policy, table) for policy in lineup)
        self._arms: dict[tuple[Offer, int], tuple[Trial, Arm]] = {}  # by offer and place in its cargo

    def led_by(self, policy: Policy) -> "Hires":
        """With another bot in the studied seat, on fresh deals."""
        return Hires(self.table, (policy, *self.lineup[1:]), fresh_seed(self.seed, "other bots"), self.rounds)

    def among(self, policy: Policy) -> "Hires":
        """With another bot in every seat, on fresh deals."""
        return Hires(self.table, [policy] * len(self.lineup), fresh_seed(self.seed, policy.name), self.rounds)

    def rounds_of(self, stage: Stage) -> range:
        first, end = (1 + round(part * self.rounds) for part in stage)
        return range(first, max(end, first + 1))

    def plan(self, deals: Mapping[Offer, int]) -> dict[Trial, dict[Arm | None, int]]:
        slots = [(offer, place) for offer in deals for place in range(len(offer.cargo))]
        new = sorted((slot for slot in slots if slot not in self._arms), key=lambda slot: slot[1])
        for place, group in groupby(new, key=lambda slot: slot[1]):
            offers = [offer for offer, _ in group]
            for first in range(0, len(offers), MAX_BOATS):
                self._add_trial(offers[first : first + MAX_BOATS], place)
        plan: dict[Trial, dict[Arm | None, int]] = {}
        for offer, place in slots:
            trial, arm = self._arms[offer, place]
            plan.setdefault(trial, {})[arm] = math.ceil(deals[offer] / len(offer.cargo))
        return plan

    def gain(self, offer: Offer, field: str = LEAD) -> Estimate:
        """Against the same game with the chance passed up."""
        return mean(self._pooled(offer, f"change.{field}"), self._pooled(offer, "due"))

    def chance(self, offer: Offer) -> Estimate:
        """The share of games in which the seat came to have the cargo."""
        return share(self._pooled(offer, "due"), self._pooled(offer, "games"))

    def _pooled(self, offer: Offer, column: str) -> Any:
        arms = (self._arms[offer, place] for place in range(len(offer.cargo)))
        return np.sum([trial.sums(arm, column) for trial, arm in arms], axis=0)

    def _add_trial(self, offers: Sequence[Offer], place: int) -> None:
        boats = {
            f"trial_boat_{index}": boat_for(offer.cargo[place], offer.value)
            for index, offer in enumerate(offers)
        }
        seed = fresh_seed(self.seed, "load", place)
        trial = Trial(with_boats(self.table, boats), self.lineup, seed, measure=lead)
        for boat_id, offer in zip(boats, offers, strict=True):
            rounds = self.rounds_of(offer.stage)
            self._arms[offer, place] = trial, Arm("hire", boat_id, amount=len(rounds), at_round=rounds[0])


@dataclass(frozen=True)
class BreakEven:
    """A straight line through the gains from two boats that differ only in value."""

    hires: Hires
    poorer: Offer
    richer: Offer
    seldom: Offer | None = None  # the cargo asked about, if it is so rare that an even one sets its floor

    @classmethod
    def around(cls, hires: Hires, cargo: Cargo, guess: float, reach: int) -> "BreakEven":
        lowest = min(max(round(guess) - reach, 0), MAX_COST - 2 * reach)
        return cls(hires, Offer(cargo, lowest), Offer(cargo, lowest + 2 * reach))

    @property
    def points_per_dollar(self) -> Estimate:
        step = self.richer.value - self.poorer.value
        return (self.hires.gain(self.richer) - self.hires.gain(self.poorer)) / step

    @property
    def value(self) -> Estimate:
        poorer, richer = self.poorer, self.richer
        return zero_of_line(poorer.value, self.hires.gain(poorer), richer.value, self.hires.gain(richer))

    @property
    def is_seldom(self) -> bool:
        return self.seldom is not None

    @property
    def asked(self) -> Offer:
        return self.seldom or self.poorer

    @property
    def chance(self) -> Estimate:
        return self.hires.chance(self.asked)
