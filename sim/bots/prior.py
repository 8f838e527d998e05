"""The prior: a learned first sight of every choice, by which `expert` tries only a few. It knows no game.

A position's inputs pass through a first layer to two vectors, the *factors* and the *offsets*. A choice is
*embedded* as the sum of a few rows of a table. Its logit is the embedding times the factors, plus a weighted
sum of the rectified embedding plus offsets. A card's row is worked out from its numbers, never from its id.
"""

from dataclasses import dataclass

import numpy as np

from sim.bots.first_layer import (
    FIRST_UNITS,
    LARGEST_WEIGHT,
    UNIT_BITS,
    WEIGHT_BITS,
    FirstLayer,
    Inputs,
    Layers,
    in_pairs,
    load_first_layer,
    update_units,
)
from sim.contract import MOST_CARDS, MOST_CHOICES
from sim.native.kernel import inlined, kernel
from sim.native.records import Floats, Ints, Shorts, shape
from sim.native.vectors import EMBEDDING, ROWS_EMBEDDED, WIDE, gated_sum, multiply

PRIOR_INPUTS, MOST_ROWS = WIDE, 2304
CARD_NUMBERS, LARGEST_NUMBER = 64, 31
CARD_ROLES = 4  # the table starts with a row for each card in each of these:
USED, GAINED, SOLD, UNCOVERED = range(CARD_ROLES)
CARD_ROWS = CARD_ROLES * MOST_CARDS

# 1.0 is a unit's 1.0 in a row, a factor, an offset and a last weight. These bounds keep the sums in range.
LARGEST_ENTRY, LARGEST_LAST = (8 << UNIT_BITS) - 1, (4 << UNIT_BITS) - 1
CARD_BITS = 6  # further, in the weights of a card's numbers
LOGIT_SCALE = 1 << 2 * UNIT_BITS


class Features(Inputs):
    """What a game tells the prior: the inputs of a position, and the rows from which choices are made up."""

    def __init__(self, temperature: float) -> None:
        super().__init__()
        self.temperature = temperature  # the lead that makes a choice e times as likely to be the best
        self.rows = 0  # besides the cards'

    def add_rows(self, name: str, count: int) -> int:
        """Returns the first."""
        self._names.append(f"{count} rows: {name}")
        self.rows += count
        assert CARD_ROWS + self.rows <= MOST_ROWS and len(self.knots) <= PRIOR_INPUTS
        return CARD_ROWS + self.rows - count

    @property
    def layers(self) -> Layers:
        return self.first_layers | {
            "second": (np.int16, (2 * EMBEDDING, FIRST_UNITS), LARGEST_WEIGHT),
            "second_bias": (np.int32, (2 * EMBEDDING,), None),
            "last": (np.int16, (EMBEDDING,), LARGEST_LAST),
            "rows": (np.int16, (self.rows, EMBEDDING), LARGEST_ENTRY),
            "cards": (np.int16, (CARD_ROLES, CARD_NUMBERS, EMBEDDING), None),
        }


@dataclass(frozen=True, eq=False)
class Prior:
    """Its arrays are as `Features.layers` gives them."""

    signature: str  # of the features that it was trained on
    first: Shorts
    first_bias: Ints
    second: Shorts  # the factors, then the offsets
    second_bias: Ints
    last: Shorts
    rows: Shorts
    cards: Shorts


class Ranker(FirstLayer):
    """A prior at one table, and the choices of the decision in hand."""

    second: Shorts = shape(2, FIRST_UNITS // 2, EMBEDDING, 2)
    embedding: Shorts = shape(MOST_ROWS, EMBEDDING)
    gates: Shorts = shape(3, EMBEDDING)  # the factors, the offsets and the last weights
    second_sums: Ints = shape(2, EMBEDDING)
    second_bias: Ints = shape(2, EMBEDDING)
    # By choice. A game writes the rows, and what the policy's own opinion and rules add to the rating.
    rows: Shorts = shape(MOST_CHOICES, ROWS_EMBEDDED)
    leaning: Floats = shape(MOST_CHOICES)
    guess: Floats = shape(MOST_CHOICES)  # its logit, as a lead
    standing: Floats = shape(MOST_CHOICES)  # the two together
    order: Ints = shape(MOST_CHOICES)  # the contenders, best first
    choices: int
    temperature: float  # 0 for a network with no prior
    # A game writes how far behind the best a choice may be, and still be tried. Where a rule or a habit bears
    # on the decision it is infinite: the prior knows which choice is best without them, but not by how much.
    reach: float


def load_ranker(ranker: Ranker, prior: Prior, features: Features, card_numbers: Shorts) -> None:
    load_first_layer(ranker, prior.first, prior.first_bias, features)
    ranker.second[:] = [in_pairs(half) for half in np.split(prior.second, 2)]
    ranker.second_bias[:], ranker.gates[2] = prior.second_bias.reshape(2, -1), prior.last
    cards = np.einsum("cn,rne->rce", card_numbers, prior.cards, dtype=np.int32) >> CARD_BITS
    ranker.embedding[:CARD_ROWS] = np.clip(cards, -LARGEST_ENTRY, LARGEST_ENTRY).reshape(CARD_ROWS, -1)
    ranker.embedding[CARD_ROWS : CARD_ROWS + features.rows] = prior.rows
    ranker.temperature = features.temperature


@inlined
def card_row(role: int, card: int) -> int:
    return role * MOST_CARDS + card


@kernel
def guess_leads(ranker: Ranker, seat: int) -> None:
    if ranker.choices == 1:
        ranker.guess[0] = 0.0
        return
    update_units(ranker, seat)
    for half in range(2):
        multiply(ranker.second_sums[half], ranker.second[half], ranker.units)
        for lane in range(EMBEDDING):
            gate = ranker.second_sums[half, lane] + ranker.second_bias[half, lane] >> WEIGHT_BITS
            ranker.gates[half, lane] = max(-LARGEST_ENTRY, min(gate, LARGEST_ENTRY))
    scale = ranker.temperature / LOGIT_SCALE
    for choice in range(ranker.choices):
        ranker.guess[choice] = scale * gated_sum(ranker.embedding, ranker.rows[choice], ranker.gates)


@kernel
def list_contenders(ranker: Ranker, reach: float, most: int) -> int:
    """Orders those within reach of the best, and counts them."""
    best, count, order, standing = -np.inf, 0, ranker.order, ranker.standing
    for choice in range(ranker.choices):
        standing[choice] = ranker.guess[choice] + ranker.leaning[choice]
        best = max(best, standing[choice])
    for choice in range(ranker.choices):
        order[count] = choice
        count += standing[choice] >= best - reach
    for index in range(1, count):
        choice, place = order[index], index
        while place > 0 and standing[order[place - 1]] < standing[choice]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = choice
    return min(count, most)
