"""Each case is a process of its own, which then starts a pool."""

import multiprocessing
import subprocess
import sys

import pytest

from tests import toy_portsim

CALLER = """
import multiprocessing, sys
import polars as pl
import sim
from tests.toy_portsim import dask_setup

def rows():
    dask_setup()
    return sim.simulate("toy", 2, 5).height

if __name__ == "__main__":
    {first}
    with multiprocessing.get_context("{method}").Pool(1) as pool:
        try:
            print(pool.apply_async(rows).get(120))
        except RuntimeError as error:
            print(error)
"""
OWN_QUERY = 'pl.DataFrame({"a": range(9)}).group_by("a").len()'
ADVICE = 'get_context("spawn")'


@pytest.mark.parametrize(
    ("first", "method", "printed"),
    [
        ("rows()", "fork", ADVICE),
        pytest.param(
            OWN_QUERY, "fork", ADVICE, marks=pytest.mark.skipif(sys.platform != "linux", reason="/proc")
        ),
        ("sim.simulate", "fork", "10\n"),
        ("rows()", "spawn", "10\n"),
    ],
)
def test_a_pool_plays_or_is_told_to_spawn(first, method, printed, tmp_path, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} here")
    (tmp_path / "caller.py").write_text(CALLER.format(first=first, method=method))
    monkeypatch.setenv("PYTHONPATH", str(toy_portsim.ROOT))
    done = subprocess.run([sys.executable, tmp_path / "caller.py"], capture_output=True, text=True)
    assert printed in done.stdout, done.stderr
