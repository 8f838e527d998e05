"""Par: what is usual for a card of a given price, so that a card is judged against the others."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analysis.estimates import Estimate, Floats

# With fewer cards than these to compare with, par is zero, or is the same at every price.
FEWEST_PEERS, FEWEST_FOR_A_SLOPE = 4, 12
_FITTING_ROUNDS = 40


@dataclass(frozen=True)
class Peer:
    price: int
    figure: Estimate
    weight: float  # the share of games in which it comes up


@dataclass(frozen=True)
class Par:
    """A line through the figures of a set of cards, which an odd card or two cannot drag along."""

    peers: Mapping[str, Peer]
    tolerance: float  # a card further than this from the line counts for less, as in Huber's fit

    def at(self, price: int, leaving_out: str = "") -> Estimate:
        peers = [peer for name, peer in self.peers.items() if name != leaving_out and peer.figure.known]
        if len(peers) < FEWEST_PEERS:
            return Estimate.exact(0)
        design = _design([peer.price for peer in peers] + [price])
        rows, wanted = design[:-1], design[-1]
        figures, weights = np.array([(peer.figure.value, peer.weight) for peer in peers]).T
        trust = np.ones(len(peers))
        for _ in range(_FITTING_ROUNDS):
            line = _fit(rows, weights * trust) @ figures
            trusted_before = trust
            trust = self.tolerance / np.maximum(np.abs(figures - rows @ line), self.tolerance)
            if np.abs(trust - trusted_before).max() < 1e-4:
                break
        # A small change in a distant card does not move the line, so only near ones pass on their noise.
        pulls = wanted @ _fit(rows, weights * trust**4)
        return Estimate(float(wanted @ line), pulls @ np.array([peer.figure.swings for peer in peers]), 0)


def _design(prices: list[int]) -> Floats:
    """Prices beyond the usual range count as its ends: nothing says that the line goes on."""
    if len(prices) <= FEWEST_FOR_A_SLOPE:
        return np.ones((len(prices), 1))
    usual = np.clip(prices, *np.quantile(prices[:-1], [0.05, 0.95], method="nearest"))
    return np.column_stack([np.ones(len(prices)), usual - usual[:-1].mean()])


def _fit(rows: Floats, weights: Floats) -> Floats:
    """The matrix that takes figures to the weighted least-squares line."""
    weighted = rows.T * weights
    return np.linalg.pinv(weighted @ rows) @ weighted
