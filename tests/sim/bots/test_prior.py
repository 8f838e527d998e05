import io
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sim.bots.first_layer import FIRST_UNITS
from sim.bots.network import Network
from sim.bots.prior import (
    CARD_NUMBERS,
    CARD_ROWS,
    LARGEST_NUMBER,
    Features,
    Prior,
    Ranker,
    guess_leads,
    list_contenders,
    load_ranker,
)
from sim.contract import MOST_CARDS
from sim.errors import InputError
from sim.native.records import new_records
from sim.native.vectors import EMBEDDING, ROWS_EMBEDDED
from sim.play.batch import entry_point
from tests.sim.bots.test_network import INPUTS, some_network
from tests.toy_portsim import ROOT

FEATURES = Features(temperature=2.0)
FEATURES.add("counts", (0, 1, 2, 4, 9), 30)
FEATURES.add_rows("rows", 40)
CHOICES = 7


def some_prior(dice, at_limits=False):
    """At its limits every weight is as large as a file may have it, and all sums pull one way."""
    layers = {}
    for name, (kind, lengths, largest) in FEATURES.layers.items():
        if at_limits:
            layers[name] = np.full(lengths, largest or 30_000, kind)
        else:
            layers[name] = dice.integers(-(most := (largest or 3000) // 4), most, lengths).astype(kind)
    return Prior(FEATURES.signature, **layers)


def plain_guesses(prior, numbers, position, rows):
    """From scratch, in 64 bits."""
    places, low, high = FEATURES.ramps
    sums = (np.clip(position[places], low, high) - low) @ prior.first.astype(int) + prior.first_bias
    gates = (prior.second.astype(int) @ np.clip(sums // 64, 0, 2047) + prior.second_bias) // 1024
    factors, offsets = np.split(np.clip(gates, -2047, 2047), 2)
    cards = np.clip(numbers.astype(int) @ prior.cards.astype(int) // 64, -2047, 2047)
    embedded = np.vstack([*cards, prior.rows])[rows].sum(axis=1)
    return 2.0 * (embedded @ factors + np.maximum(embedded + offsets, 0) @ prior.last) / 2**16


def guess_each(rankers, positions, rows, guesses):
    ranker = rankers[0]
    ranker.choices = CHOICES
    for index in range(len(positions)):
        for place in range(positions.shape[1]):
            ranker.inputs[place] = positions[index, place]
        for choice in range(CHOICES):
            for part in range(ROWS_EMBEDDED):
                ranker.rows[choice, part] = rows[index, choice, part]
        guess_leads(ranker, index % 2)
        for choice in range(CHOICES):
            guesses[index, choice] = ranker.guess[choice]


def check_guesses(engine):
    dice = np.random.default_rng(0)
    numbers = dice.integers(0, LARGEST_NUMBER + 1, (MOST_CARDS, CARD_NUMBERS)).astype(np.int16)
    positions = dice.integers(0, 12, (20, len(FEATURES.knots)))
    rows = dice.integers(CARD_ROWS - 40, CARD_ROWS + FEATURES.rows, (20, CHOICES, ROWS_EMBEDDED))
    for prior in (some_prior(dice, at_limits=True), some_prior(dice)):
        rankers, guesses = new_records(Ranker, 1), np.zeros((20, CHOICES))
        load_ranker(rankers[0], prior, FEATURES, numbers)
        arrays = [rankers, positions, rows, guesses]
        entry_point(guess_each, arrays, engine, "a prior")(*arrays)
        plain = [plain_guesses(prior, numbers, *one) for one in zip(positions, rows, strict=True)]
        assert np.array_equal(guesses, plain)
    assert len(np.unique(guesses)) == guesses.size


@pytest.mark.parametrize("engine", ["python", "compiled", "stock"])
def test_the_kernel_gives_exactly_the_plain_guesses_and_no_sum_overflows(engine):
    check_guesses(engine)


def test_so_it_does_on_a_generic_processor():
    code = "from tests.sim.bots.test_prior import check_guesses; check_guesses('compiled')"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, check=True)


@pytest.mark.parametrize(
    ("reach", "most", "order"), [(0, 9, [3]), (2, 9, [3, 1, 4]), (2, 2, [3, 1]), (np.inf, 9, [3, 1, 4, 0, 2])]
)
def test_the_contenders_are_those_within_reach_with_the_policy_s_leanings(reach, most, order):
    ranker = new_records(Ranker, 1)[0]
    ranker.choices, ranker.guess[:5], ranker.leaning[:5] = 5, [1, 4, 9, 0, 3], [0, 0, -1e9, 5, 0]
    assert ranker.order[: list_contenders(ranker, reach, most)].tolist() == order


def with_prior(**changes):
    dice = np.random.default_rng(0)
    network = replace(some_network(dice), prior=some_prior(dice))
    arrays, buffer = dict(np.load(io.BytesIO(network.to_bytes()))) | changes, io.BytesIO()
    np.savez(buffer, **{name: array for name, array in arrays.items() if array is not None})
    return network, buffer.getvalue()


def test_a_prior_is_stored_with_its_network_and_tells_it_from_one_without():
    network, raw = with_prior()
    assert Network.from_bytes(raw, "toy", INPUTS, FEATURES, "mine.npz") == network
    assert network != replace(network, prior=None)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"prior_last": None}, "'prior_last' has the wrong size"),
        (
            {"prior_rows": np.full((FEATURES.rows, EMBEDDING), 2048, np.int16)},
            "'prior_rows' has a weight out of",
        ),
        ({"prior_second": np.full((2 * EMBEDDING, FIRST_UNITS), -32768, np.int16)}, "out of range"),
        ({"prior_signature": "0"}, "other inputs"),
    ],
)
def test_a_damaged_prior_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=f"mine.npz: .*{cause}"):
        Network.from_bytes(with_prior(**changes)[1], "toy", INPUTS, FEATURES, "mine.npz")
