"""Par: what is usual for a card of a given price, so that a card is judged against the others."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analysis.stats.estimates import Estimate, Floats

# With fewer cards than these to compare with, par is zero, or is the same at every price.
FEWEST_PEERS, FEWEST_FOR_A_SLOPE = 4, 12
_FITTING_ROUNDS = 40


@dataclass(frozen=True)
class Peer:
    price: int
    figure: Estimate
    weight: Estimate  # the share of games in which it comes up


@dataclass(frozen=True)
class Par:
    """A line through the figures of a set of cards, which an odd card or two cannot drag along."""

    peers: Mapping[str, Peer]
    tolerance: float  # a card counts for less as it lies further than this from the line (pseudo-Huber)

    def at(self, price: int, leaving_out: str = "") -> Estimate:
        peers = [peer for name, peer in self.peers.items() if name != leaving_out and peer.figure.known]
        if len(peers) < FEWEST_PEERS:
            return Estimate.exact(0)
        design = _design([peer.price for peer in peers] + [price])
        rows, wanted = design[:-1], design[-1]
        figures, weights = np.array([(peer.figure.value, peer.weight.value) for peer in peers]).T
        trust = np.ones(len(peers))
        for _ in range(_FITTING_ROUNDS):
            line = _inverse(rows, weights * trust) @ rows.T @ (weights * trust * figures)
            misses, trusted_before = figures - rows @ line, trust
            trust = 1 / np.hypot(1, misses / self.tolerance)
            if np.abs(trust - trusted_before).max() < 1e-4:
                break
        # How far the fitted line moves with each card's figure and with its weight.
        pulls = wanted @ _inverse(rows, weights * trust**3) @ rows.T
        swings = (pulls * weights * trust**3) @ np.array([peer.figure.swings for peer in peers])
        swings += (pulls * trust * misses) @ np.array([peer.weight.swings for peer in peers])
        return Estimate(float(wanted @ line), swings, 0)


def _design(prices: list[int]) -> Floats:
    """Prices beyond the usual range count as its ends: nothing says that the line goes on."""
    if len(prices) <= FEWEST_FOR_A_SLOPE:
        return np.ones((len(prices), 1))
    usual = np.clip(prices, *np.quantile(prices[:-1], [0.05, 0.95], method="nearest"))
    return np.column_stack([np.ones(len(prices)), usual - usual[:-1].mean()])


def _inverse(rows: Floats, weights: Floats) -> Floats:
    return np.asarray(np.linalg.pinv((rows.T * weights) @ rows), dtype=np.float64)
