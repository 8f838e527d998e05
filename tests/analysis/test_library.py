import json
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from polars.testing import assert_frame_equal

import analysis
from analysis import library
from sim.errors import InputError
from tests.odd_values import NEVER_RIGHT, ODD

pytestmark = pytest.mark.usefixtures("toy_files")
USUAL = {"study": "buildings", "game": "toy", "out": "out", "players": 2, "deals": 20, "only": "hut_7"}
OTHERS = ["target_error", "depth", "seed", "policies", "variant", "options", "threads", "replace"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", [*USUAL, *OTHERS])
def test_a_value_of_a_wrong_type_is_refused_by_name_and_writes_nothing(name, tmp_path):
    for value in NEVER_RIGHT:
        with pytest.raises(ValueError, match=f"^{name}: must be"):
            analysis.run_study(**USUAL | {"deals": None, name: value})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [*USUAL, *OTHERS])
def test_any_value_is_refused_or_gives_settings_that_can_be_stored(name, monkeypatch):
    def store(study, settings, folder, runner, replace):
        json.dumps([study, settings.manifest(), settings.title, settings.command(), runner.threads, replace])
        raise InputError("stored")

    monkeypatch.setattr(library, "write_study", store)
    for value in ODD:
        with pytest.raises(InputError):
            analysis.run_study(**USUAL | {"deals": None, name: value})


def test_read_study_refuses_what_is_no_study():
    for value in NEVER_RIGHT:
        with pytest.raises(ValueError, match=r"^folder: must be a path"):
            analysis.read_study(value)
    for value in ODD:
        with pytest.raises(InputError, match=r"folder: must be|holds no study"):
            analysis.read_study(value)


def test_other_types_mean_what_the_plain_ones_mean(tmp_path):
    (tmp_path / "short.toml").write_text("rounds = 5")
    plain = analysis.run_study("buildings", "toy", "plain", players=2, target_error=4, variant="short.toml")
    odd = analysis.run_study(
        *("buildings", "toy", b"odd"),
        players=np.array([2]),
        target_error=np.float32(4),
        only=None,
        policies=None,
        seed=np.int64(0),
        variant=[{"rounds": 3}, {"rounds": np.int8(5)}],
        threads=np.int64(1),
    )
    assert_frame_equal(odd, plain)
    assert "--variant 'given in Python'" in (tmp_path / "odd" / "report.md").read_text(encoding="utf-8")
    assert analysis.read_study(b"odd").keys() == analysis.read_study(tmp_path / "plain").keys()


def test_studies_in_threads_write_what_they_write_alone_and_change_no_setting(tmp_path):
    def files_of(out, seed):
        analysis.run_study(**USUAL | {"out": out, "seed": seed})
        files = [
            path for path in (tmp_path / out).rglob("*") if path.suffix in (".svg", ".md", ".html", ".csv")
        ]
        return {path.relative_to(tmp_path / out): path.read_bytes() for path in files}

    alone = [files_of(f"alone{seed}", seed) for seed in range(2)]
    interval = sys.getswitchinterval()
    filters = list(warnings.filters)
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(2) as pool:
            together = list(pool.map(files_of, ["first", "second"], range(2)))
    finally:
        sys.setswitchinterval(interval)
    assert warnings.filters == filters
    assert together == alone
    assert any(path.suffix == ".svg" for path in alone[0])
