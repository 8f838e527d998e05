import io
import os
import subprocess
import sys

import numpy as np
import pytest

from sim.bots.first_layer import FIRST_UNITS, Inputs
from sim.bots.network import SECOND_UNITS, Evaluator, Network, evaluate, load_evaluator
from sim.bots.prior import Features
from sim.errors import InputError
from sim.native.records import new_records
from sim.play.batch import entry_point
from tests.toy_portsim import ROOT

INPUTS = Inputs()
INPUTS.add("counts", (0, 1, 2, 4, 9), 50)
INPUTS.add("sums", (0, 40), 20)


def some_network(dice):
    def whole(largest, shape, kind=np.int16):
        return dice.integers(-largest, largest, shape).astype(kind)

    return Network(
        "toy",
        INPUTS.signature,
        whole(3000, (INPUTS.ramps.shape[1], FIRST_UNITS)),
        whole(9000, FIRST_UNITS, np.int32),
        whole(4096, (SECOND_UNITS + 1, FIRST_UNITS)),
        whole(90_000, SECOND_UNITS + 1, np.int32),
        whole(900, SECOND_UNITS),
    )


def plain_value(network, position):
    """From scratch, in 64 bits."""
    places, low, high = INPUTS.ramps
    sums = (np.clip(position[places], low, high) - low) @ network.first.astype(int) + network.first_bias
    second = network.second.astype(int) @ np.clip(sums // 64, 0, 2047) + network.second_bias
    return (np.maximum(second[:-1], 0) @ network.last + second[-1] * 1024) / 2**28


def evaluate_each(evaluators, positions, values):
    evaluator = evaluators[0]
    for index in range(len(values)):
        for place in range(positions.shape[1]):
            evaluator.inputs[place] = positions[index, place]
        values[index] = evaluate(evaluator, index % 2)


def check_values(engine):
    dice = np.random.default_rng(0)
    network, positions = some_network(dice), dice.integers(-2, 50, (60, 70)) // dice.integers(1, 12, (60, 70))
    evaluators, values = new_records(Evaluator, 1), np.zeros(len(positions))
    load_evaluator(evaluators[0], network, INPUTS)
    arrays = [evaluators, positions, values]
    entry_point(evaluate_each, arrays, engine, "a network")(*arrays)
    assert values.tolist() == [plain_value(network, position) for position in positions]
    assert len(set(values)) == len(values)


@pytest.mark.parametrize("engine", ["python", "compiled", "stock"])
def test_updating_the_changed_inputs_gives_exactly_the_plain_value(engine):
    check_values(engine)


def test_so_it_does_on_a_generic_processor():
    code = "from tests.sim.bots.test_network import check_values; check_values('compiled')"
    subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, check=True
    )


def stored(**changes):
    arrays = dict(np.load(io.BytesIO(some_network(np.random.default_rng(0)).to_bytes()))) | changes
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **{name: array for name, array in arrays.items() if array is not None})
    return buffer.getvalue()


def test_a_stored_network_is_read_back():
    read = Network.from_bytes(stored(), "toy", INPUTS, Features(1), "mine.npz")
    assert read.digest == some_network(np.random.default_rng(0)).digest


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"game = 'toy'", "damaged"),
        (lambda: stored()[:-500], "damaged"),
        (lambda: stored()[:9000] + b"x" * 8 + stored()[9008:], "damaged"),
        (lambda: stored(first=np.array([print], object)), "damaged"),
        (lambda: stored(first=np.zeros((3, 3), np.int16)), "'first' has the wrong size"),
        (lambda: stored(second=np.full((SECOND_UNITS + 1, FIRST_UNITS), 9999, np.int16)), "out of range"),
        (lambda: stored(last=None), "'last' has the wrong size"),
        (lambda: stored(signature=None), "not a network that `portsim train` wrote"),
        (lambda: stored(game="harbour"), "for 'harbour', not for 'toy'"),
        (lambda: stored(signature="0"), "other inputs"),
        (lambda: stored(format=3), "Upgrade portsim"),
        (lambda: stored(first=np.zeros(3_000_000, np.int16)), "larger than the limit"),
    ],
)
def test_a_damaged_or_foreign_network_is_refused_with_its_cause(raw, cause):
    with pytest.raises(InputError, match=f"mine.npz: .*{cause}"):
        Network.from_bytes(raw(), "toy", INPUTS, Features(1), "mine.npz")
