"""Each start is a process of its own, on two tiny kernels in two files."""

import os
import subprocess
import sys

import pytest

from tests import toy_portsim

CALLEE = """
from sim.native.kernel import kernel

FEE = 1

@kernel
def price(cost: int) -> int:
    return 2 * cost + FEE
"""
CALLER = """
import logging, sys
import numpy as np
from callee import price
from sim.native import compile_cache
from sim.native.compile_cache import compiled

def entry(costs) -> int:
    return price(costs[costs[0]])

if "unknown Numba" in sys.argv:
    compile_cache.OWN_COMPILER_RELEASES.clear()
    sys.modules["sim.native.compiler"] = None
logging.basicConfig(level=logging.INFO)
costs = np.array([int(sys.argv[1]), 10, 20])
print(compiled(entry, [costs], title="Prices", check_bounds="checked" in sys.argv)(costs))
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "callee.py").write_text(CALLEE)
    (tmp_path / "caller.py").write_text(CALLER)
    environment = os.environ | {"PORTSIM_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(toy_portsim.ROOT)}

    def run(*arguments, **settings):
        """What the process printed last, and whether it compiled."""
        # Python's own cache would miss an edit of the same length within a second.
        environment["PYTHONDONTWRITEBYTECODE"] = "1"
        command = [sys.executable, "caller.py", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment | settings, capture_output=True, text=True
        )
        return (done.stdout or done.stderr).splitlines()[-1], "Compiling Prices" in done.stderr

    assert run("1") == ("21", True)
    return run


def test_only_an_edit_to_the_code_compiles_again(start, tmp_path):
    callee = tmp_path / "callee.py"
    callee.write_text("# A comment moves every line.\n" + CALLEE)
    assert start("2") == ("41", False)
    callee.write_text(CALLEE.replace("2 * cost", "3 * cost"))
    assert start("1") == ("31", True)
    callee.write_text(CALLEE.replace("FEE = 1", "FEE = 5"))
    assert start("1") == ("25", True)


def test_on_an_unknown_numba_the_stock_compiler_serves_and_is_cached(start, tmp_path):
    assert start("1", "unknown Numba")[0] == "21"
    assert start("2", "unknown Numba") == ("41", False)
    (tmp_path / "callee.py").write_text(CALLEE.replace("FEE = 1", "FEE = 5"))
    assert start("1", "unknown Numba") == ("25", True)
    assert start("3", "unknown Numba", "checked") == ("IndexError: index is out of bounds", True)


def test_neither_other_flags_nor_a_damaged_file_are_taken_from_the_cache(start, tmp_path):
    [stored] = (tmp_path / "cache").iterdir()
    assert start("3", "checked") == ("IndexError: index is out of bounds", True)
    stored.write_bytes(stored.read_bytes()[:-100])
    assert start("1") == ("21", True)


def test_code_made_under_a_setting_of_numbas_serves_only_under_that_setting(start):
    assert start("3", NUMBA_BOUNDSCHECK="1") == ("IndexError: index is out of bounds", True)
    assert start("1", NUMBA_OPT="0") == ("21", True)
    assert start("1", NUMBA_DEBUGINFO="1") == ("21", True)
    assert start("1", NUMBA_NUM_THREADS="1", NUMBA_CACHE_DIR="elsewhere") == ("21", False)


def test_with_numbas_compiler_switched_off_one_sentence_says_so(tmp_path):
    process = toy_portsim.start(
        *("run", "toy", "--players=2", "--games=5", f"--out={tmp_path / 'run'}"),
        env=os.environ | {"PORTSIM_CACHE": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "1"},
    )
    _, notices = process.communicate(timeout=300)
    assert process.returncode == 2
    assert notices == "Error: Toy cannot be compiled while NUMBA_DISABLE_JIT is set, so unset it.\n"


def test_without_a_writable_cache_a_run_completes_with_one_warning(tmp_path):
    (tmp_path / "file").touch()
    process = toy_portsim.start(
        *("run", "toy", "--players=2", "--games=500", "--threads=2", f"--out={tmp_path / 'run'}"),
        env=os.environ | {"PORTSIM_CACHE": str(tmp_path / "file" / "cache")},
    )
    output, notices = process.communicate(timeout=300)
    assert process.returncode == 0
    assert "Every game finished" in output
    assert (notices.count("Warning"), notices.count("Compiling Toy")) == (1, 1)
