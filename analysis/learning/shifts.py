"""One change of weights, carried over to other styles and policies."""

from collections.abc import Mapping
from dataclasses import replace

from sim.bots.policy import Policy
from sim.bots.weights import Weight, weights_of
from sim.games.table import Table

MOST_DECIMALS = 6


def free_weights(table: Table, policy: Policy) -> dict[str, Weight]:
    declared = weights_of(table.definition.heuristic.weights)
    return {name: weight for name, weight in declared.items() if weight.step > 0 and name not in policy.held}


def shifted(
    policy: Policy, free: Mapping[str, Weight], before: Mapping[str, float], after: Mapping[str, float]
) -> Policy:
    """In every style, each free weight moves as far as from `before` to `after`, within its range."""

    def moved(weights: Mapping[str, float]) -> dict[str, float]:
        values = {
            name: round(weights[name] + after[name] - before[name], MOST_DECIMALS) + 0.0 for name in free
        }
        return {**weights, **{name: min(max(values[name], w.low), w.high) for name, w in free.items()}}

    styles = tuple(replace(style, weights=moved(style.weights)) for style in policy.styles)
    return replace(policy, weights=moved(policy.weights), styles=styles)
