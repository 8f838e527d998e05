"""Picks the strongest of several bots at one table, in few games."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.matches import Match, against_field
from analysis.lab.seeds import fresh_seed
from analysis.stats.estimates import Estimate, mean_of
from sim.bots.policy import Policy
from sim.games.table import Table

FEWEST_DEALS = 2
RETURN_SHARE = 0.25  # of a bout's games, for the return match
DECISIVE = 3  # standard errors, at which a bout stops early
CHALLENGES = (
    2  # A bot that exploits a weak field may be beaten in its own, so a new holder is challenged too.
)


class PlayOffs:
    """Each is played on fresh deals."""

    def __init__(self, experiment: Experiment, table: Table, seed: int) -> None:
        self._experiment, self._table, self._seed = experiment, table, seed
        self.games = 0

    def winner(
        self, entrants: Sequence[Policy], games: int, least_gain: float = 0.0, outright: bool = False
    ) -> Policy:
        """The first holds the field, and stays unless another gains more than its error and `least_gain`.

        The old holder must then not gain in the other's field, or with `outright` must lose there.
        """
        distinct: dict[object, Policy] = {}
        for policy in entrants:
            distinct.setdefault(policy.play_key, policy)
        holder, *others = distinct.values()
        bouts = min(CHALLENGES, len(others))
        for _ in range(bouts):
            best, gain = self.best_challenger(holder, others, games // bouts)
            if not gain.value > max(gain.error, least_gain):
                break
            others = [one for one in others if one is not best]
            if self._holds_its_own(best, holder, round(RETURN_SHARE * games / bouts), outright):
                holder = best
        return holder

    def gain(self, policy: Policy, field: Policy, games: int) -> Estimate:
        """Of one seat in that field: its lead, or alone its score less the field's."""
        if policy.play_key == field.play_key:
            return Estimate.exact(0)
        return mean_of(self._gains([policy], field, games)[0])

    def _holds_its_own(self, policy: Policy, rival: Policy, games: int, outright: bool) -> bool:
        """With several opponents, a way to play may pay only while the others do not take it up."""
        if self._table.players <= 2:
            return True
        answer = self.gain(rival, policy, games)
        return answer.value <= (-answer.error if outright else answer.error)

    def best_challenger(
        self, holder: Policy, challengers: Sequence[Policy], games: int
    ) -> tuple[Policy, Estimate]:
        """Successive halving: each round has as many games, and the worse half leaves after it."""
        rounds = 1 + (len(challengers) - 1).bit_length()
        field = [(policy, np.empty(0)) for policy in challengers]
        for _ in range(rounds):
            played = self._gains([policy for policy, _ in field], holder, games // rounds)
            field = [(policy, np.append(old, new)) for (policy, old), new in zip(field, played, strict=True)]
            field = sorted(field, key=lambda entry: -entry[1].mean())[: math.ceil(len(field) / 2)]
            gain = mean_of(field[0][1])
            if gain.value < -DECISIVE * gain.error and gain.high < 0:
                break
        return field[0][0], gain

    def _gains(self, policies: Sequence[Policy], field: Policy, games: int) -> list[NDArray[np.float64]]:
        """By policy and deal. They share the games, and play the same deals."""
        table, seed = self._table, fresh_seed(self._seed, "play-off", self.games)
        seated = [*policies, field] if table.players == 1 else policies
        deals = max(games // (len(seated) * table.players), FEWEST_DEALS)
        batches = [against_field(table, policy, field, deals, seed) for policy in seated]
        matches = list(self._experiment.play_matches(batches))
        self.games += sum(batch.games for batch in batches)
        par = matches.pop().leads if table.players == 1 else 0.0
        return [_without_stalling(match, match.leads - par) for match in matches]


def _without_stalling(match: Match, gains: NDArray[np.float64]) -> NDArray[np.float64]:
    """A game that does not end is no gain."""
    return match.per_deal(np.where(match.finished, gains, np.minimum(gains, 0)))
