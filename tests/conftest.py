import re
from functools import cache

import pytest

from analysis.learning import adapter, adapting
from sim.native import compile_cache
from tests import toy_game, toy_portsim

# A test is slow if its file starts processes or a browser, or else plays studies, trains, or checks many
# generated games. Any other can be marked by hand.
SLOW_IMPORTS = re.compile(r"^(import subprocess|from tests.analysis.report.browser)", re.MULTILINE)
SLOW_PATHS = re.compile(
    r"tests/analysis/(studies/(?!.*(headlines|test_limits|test_sweep_plan|test_shifts))|learning/|test_library)"
    r"|tests/analysis/cli/test_(calibrate|tune)|tests/(benchmark/|manual/test_(commands|notebook))"
    r"|tests/sim/.*test_(generated|expert|leanings|position|every_game)"
)


def pytest_addoption(parser):
    parser.addoption("--njit", action="store_true", help="Compile as on an unknown release of Numba.")


def pytest_configure(config):
    if config.getoption("njit"):
        compile_cache.OWN_COMPILER_RELEASES.clear()


def pytest_itemcollected(item):
    if _is_slow(item.path) or "generated" in item.name or "[master]" in item.name:
        item.add_marker("slow")


@cache
def _is_slow(path):
    name = path.relative_to(toy_portsim.ROOT).as_posix()
    return bool(SLOW_PATHS.match(name) or SLOW_IMPORTS.search(path.read_text(encoding="utf-8")))


@pytest.fixture
def toy(monkeypatch):
    """The toy game's module, with the game registered as "toy"."""
    toy_game.register(monkeypatch)
    return toy_game


@pytest.fixture
def toy_files(toy, monkeypatch):
    """As `toy`, with the game's card and policy files, so that commands can play it."""
    monkeypatch.setattr("sim.games.configs_folder", lambda: toy_portsim.TOY_CONFIGS)
    return toy


@pytest.fixture(autouse=True, scope="session")
def brief_adapting(tmp_path_factory):
    """Bots adapt in few games. They and the games played are cached for this session only."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adapting, "TUNING", adapting.Effort(learning=15_000, play_offs=60_000))
        for name in ("FOLLOWING", "REFIT_TO_RULES", "REFIT_TO_CARDS"):
            patch.setattr(adapting, name, adapting.Effort(learning=0, play_offs=3000))
        cache = tmp_path_factory.mktemp("cache")
        patch.setattr(adapter, "cache_folder", lambda: cache)
        patch.setattr("analysis.lab.cache.cache_folder", lambda: cache)
        yield
