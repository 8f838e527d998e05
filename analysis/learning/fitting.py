"""The fit of `expert`'s network to lessons, and of its prior to rankings. It knows no game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from analysis.learning.descent import Array, Descent
from sim.bots.first_layer import FIRST_UNITS, UNIT_BITS, WEIGHT_BITS
from sim.bots.network import SECOND_UNITS, Network
from sim.bots.notebook import UNRATED
from sim.bots.prior import (
    CARD_BITS,
    CARD_NUMBERS,
    CARD_ROLES,
    CARD_ROWS,
    LARGEST_ENTRY,
    LARGEST_LAST,
    Features,
    Prior,
)
from sim.contract import MOST_CARDS, MOST_CHOICES
from sim.native.vectors import EMBEDDING, ROWS_EMBEDDED

LARGEST_ERROR = 1.5  # a larger one pulls no harder, as a few games are wild
NUMBER_UNIT = 16  # of a card's numbers, so that they are learnt as fast as the rows
# The prior learns which choice is best, but for near ties. One that is surely a little worse needs no trial.
SHARPNESS = 10
LEVELLING = 1e-3  # holds the logits' common level near 0, which nothing else would
_ONE = 1 << UNIT_BITS
_ENTRY = LARGEST_ENTRY / _ONE


class NetworkFit(Descent):
    LAYERS = Descent.LAYERS | {"last": (1 << WEIGHT_BITS, 30.0)}

    @staticmethod
    def _later_layers(inputs: Any, dice: np.random.Generator) -> dict[str, Array]:
        second = np.vstack([dice.normal(0, 0.12, (SECOND_UNITS, FIRST_UNITS)), np.zeros(FIRST_UNITS)])
        return {"second": second, "second_bias": np.zeros(SECOND_UNITS + 1), "last": np.zeros(SECOND_UNITS)}

    def network(self, game: str, prior: Prior | None = None) -> Network:
        return Network(game, self.inputs.signature, **self._whole_layers(), prior=prior)

    def learn(self, described: Array, targets: Array, rate: float, dice: np.random.Generator) -> float:
        """One pass over positions [lesson, input]. Returns the root mean square of the errors met."""
        second, second_bias, last = (self.arrays[name] for name in ("second", "second_bias", "last"))

        def slopes_of(units: Array, lessons: Array) -> tuple[float, Array, dict[str, Array]]:
            sums = units @ second.T + second_bias
            upper = np.maximum(sums[:, :-1], 0)
            errors = upper @ last + sums[:, -1] - targets[lessons].astype(np.float32)
            pull = np.clip(errors, -LARGEST_ERROR, LARGEST_ERROR)[:, None] / len(errors)
            at_sums = np.hstack([pull * last * (upper > 0), pull])
            slopes = {
                "second": at_sums.T @ units,
                "second_bias": at_sums.sum(axis=0),
                "last": pull[:, 0] @ upper,
            }
            return float(errors @ errors), at_sums @ second, slopes

        return float(np.sqrt(self._pass(described, slopes_of, rate, dice)))


class Rankings:
    """Decisions from several tables, with their choices in one list. Leads count in temperatures."""

    def __init__(self, features: Features, by_table: Sequence[tuple[Array, Array]]) -> None:
        """Takes each table's `Ranking`s with its cards' numbers."""

        def joined(field: str) -> Array:
            return np.concatenate([part[field][_listed(part)] for part, _ in by_table])

        self.inputs = np.concatenate([part["inputs"][:, : len(features.knots)] for part, _ in by_table])
        self.counts = np.concatenate([part["choices"] for part, _ in by_table])
        self.starts = np.cumsum(self.counts) - self.counts
        self.leaning = (joined("leaning") / features.temperature).astype(np.float32)
        rated = np.maximum(joined("expected"), UNRATED / 1e9) / features.temperature + self.leaning
        self.targets = _softmax(SHARPNESS * rated, self.starts, self.counts)[0].astype(np.float32)

        # The cards that come up get the rows after the others, one for each table and role.
        rows, sizes = joined("rows").astype(np.int32), [part["choices"].sum() for part, _ in by_table]
        is_card = rows < CARD_ROWS
        keys = (rows + CARD_ROWS * np.repeat(np.arange(len(sizes)), sizes)[:, None])[is_card]
        is_met = np.bincount(keys, minlength=CARD_ROWS * len(sizes)) > 0
        self.rows = rows - CARD_ROWS
        self.rows[is_card] = features.rows + (np.cumsum(is_met) - 1)[keys]
        table, role, card = np.unravel_index(np.flatnonzero(is_met), (len(sizes), CARD_ROLES, MOST_CARDS))
        self.numbers = np.array([numbers for _, numbers in by_table], np.float32)[table, card] / NUMBER_UNIT
        self.roles = [np.flatnonzero(role == one) for one in range(CARD_ROLES)]


def _listed(rankings: Array) -> Array:
    return np.arange(MOST_CHOICES) < rankings["choices"][:, None]


def _softmax(logits: Array, starts: Array, counts: Array) -> tuple[Array, Array]:
    """Within each decision. Also gives the logarithms of the sums."""
    highest = np.maximum.reduceat(logits, starts)
    odds = np.exp(np.maximum(logits - np.repeat(highest, counts), -30))
    sums = np.add.reduceat(odds, starts)
    return odds / np.repeat(sums, counts), highest + np.log(sums)


def _summing(columns: Array, ends: Array, width: int) -> Any:
    """A matrix whose rows each sum a run of these columns."""
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(ends) - 1, width))


class PriorFit(Descent):
    LAYERS = Descent.LAYERS | {
        "last": (_ONE, LARGEST_LAST / _ONE),
        "rows": (_ONE, _ENTRY),
        "cards": ((_ONE << CARD_BITS) / NUMBER_UNIT, _ENTRY),
    }

    @staticmethod
    def _later_layers(inputs: Any, dice: np.random.Generator) -> dict[str, Array]:
        return {
            "second": dice.normal(0, 0.1, (2 * EMBEDDING, FIRST_UNITS)),
            "second_bias": np.zeros(2 * EMBEDDING),
            "last": dice.normal(0, 0.1, EMBEDDING),
            "rows": dice.normal(0, 0.05, (inputs.rows, EMBEDDING)),
            "cards": dice.normal(0, 0.05, (CARD_ROLES, CARD_NUMBERS, EMBEDDING)),
        }

    def prior(self) -> Prior:
        return Prior(self.inputs.signature, **self._whole_layers())

    def learn(self, rankings: Rankings, rate: float, dice: np.random.Generator) -> float:
        """One pass. Returns the mean cross-entropy met."""
        return self._pass(rankings.inputs, lambda *step: self._slopes(rankings, *step), rate, dice)

    def _slopes(
        self, rankings: Rankings, units: Array, decisions: Array
    ) -> tuple[float, Array, dict[str, Array]]:
        second, last, own_rows = self.arrays["second"], self.arrays["last"], self.arrays["rows"]
        counts = rankings.counts[decisions]
        ends = np.append(0, np.cumsum(counts))
        choices = np.repeat(rankings.starts[decisions] - ends[:-1], counts) + np.arange(ends[-1])
        cards = np.empty((len(rankings.numbers), EMBEDDING), np.float32)
        for weights, of_role in zip(self.arrays["cards"], rankings.roles, strict=True):
            cards[of_role] = rankings.numbers[of_role] @ weights
        table = np.vstack([own_rows, np.clip(cards, -_ENTRY, _ENTRY)])
        embed = _summing(
            rankings.rows[choices].ravel(), ROWS_EMBEDDED * np.arange(len(choices) + 1), len(table)
        )
        gates = np.clip(units @ second.T + self.arrays["second_bias"], -_ENTRY, _ENTRY)
        factors, offsets = (np.repeat(half, counts, axis=0) for half in np.split(gates, 2, axis=1))
        embedded = embed @ table
        upper = np.maximum(embedded + offsets, 0)
        logits = np.einsum("ce,ce->c", embedded, factors) + upper @ last + rankings.leaning[choices]

        shares, levels = _softmax(logits, ends[:-1], counts)
        targets = rankings.targets[choices]
        levels -= np.add.reduceat(shares * rankings.leaning[choices], ends[:-1])
        pull = (shares * (1 + LEVELLING * np.repeat(levels, counts)) - targets) / len(decisions)
        by_decision = sparse.csr_array((pull, np.arange(len(choices)), ends))
        at_upper = (upper > 0) * last
        at_gates = np.hstack([by_decision @ embedded, by_decision @ at_upper]) * (np.abs(gates) < _ENTRY)
        embed.data = np.repeat(pull, ROWS_EMBEDDED)
        at_rows, at_cards = np.split(embed.T @ (factors + at_upper), [len(own_rows)])
        at_cards *= np.abs(cards) < _ENTRY
        slopes = {
            "second": at_gates.T @ units,
            "second_bias": at_gates.sum(axis=0),
            "last": pull @ upper,
            "rows": at_rows,
            "cards": np.array([rankings.numbers[some].T @ at_cards[some] for some in rankings.roles]),
        }
        return float(-targets @ np.log(shares)), at_gates @ second, slopes
