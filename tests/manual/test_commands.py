"""Runs each page's `sh` and `python` blocks in order, at a small size, as a reader who starts in a clone.

A block in another language whose first line is a comment with a file's name is written to that file.
"""

import asyncio
import functools
import inspect
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from contextlib import ExitStack, nullcontext
from pathlib import Path

import pytest
import uvicorn
from markdown_it.token import Token

import analysis
import sim
from analysis.cli import app, main, side_by_side
from analysis.cli.designing import FAILED
from analysis.cli.options import parse_list
from analysis.learning.goal import FEWEST_GAMES
from sim.native.compile_cache import cache_folder
from tests.manual.pages import of_type
from tests.manual.tables import PAGES, ROOT
from tests.toy_portsim import wait_until

FILE_LANGUAGES = {"", "text", "toml", "csv", "yaml", "json", "jinja"}
FILE_NAME = re.compile(r"# (\S+\.\w+)\n")
BIN = Path(sys.executable).parent
USUAL_SCHEDULER = "://127.0.0.1:8786"
SMALL = {"deals": 2, "target_error": None, "minutes": None, "depth": "quick"}
UNATTENDED = {"no_browser": True, "port": 0}


def shrunk(arguments):
    """The one rule for commands and Python calls alike: it goes by the arguments' names."""
    small = SMALL | UNATTENDED
    if not arguments.get("scheduler"):
        small["threads"] = 1
    if "games" in arguments:
        small["games"] = min(arguments["games"] or FEWEST_GAMES, FEWEST_GAMES)
    if "deals" in arguments:
        counts = arguments["players"] or "2"
        small["players"] = parse_list(counts)[0].partition("-")[0] if isinstance(counts, str) else counts
    if "step" in arguments:
        small["step"] = abs(arguments["last"] - arguments["first"])
    return {name: small.get(name, value) for name, value in arguments.items()}


def at_small_size(function):
    @functools.wraps(function)
    def call(*arguments, **keywords):
        given = inspect.signature(function).bind(*arguments, **keywords)
        given.apply_defaults()
        return function(**shrunk(given.arguments))

    return call


def after(flag, words):
    return words[words.index(flag) + 1]


class Reader:
    """Follows one page."""

    def __init__(self, monkeypatch, capsys, running):
        self._monkeypatch, self._capsys, self._running = monkeypatch, capsys, running
        self._names, self._scheduler = {}, None
        # Not all of ours, as `make test` would pass on its own variables.
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(Path.cwd()),
            "PYTHONPATH": str(ROOT),
            "PORTSIM_CACHE": str(cache_folder()),
        }
        self.printed = []  # (command, output)

    def follow(self, block):
        if block.info == "sh":
            lines = block.content.replace("\\\n", "").splitlines()
            for words in filter(None, (shlex.split(line, comments=True) for line in lines)):
                self._type(words)
        elif block.info == "python":
            exec(block.content, self._names)
        else:
            assert block.info in FILE_LANGUAGES, f"A block of {block.info} would not be run."
            if named := FILE_NAME.match(block.content):
                path = Path(named[1].removeprefix("~/"))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(block.content, encoding="utf-8")

    def _type(self, line):
        match [line[0].removeprefix(".venv/bin/"), *line[1:]]:
            case ["portsim", *words, ">", file]:
                printed = self._portsim(words)
                assert not file.endswith(".html") or printed.lower().startswith("<!doctype html>")
                Path(file).write_text(printed, encoding="utf-8")
            case ["portsim", *words] if "--scheduler" in words:
                self._on_cluster(words)
            case ["portsim", *words]:
                self._portsim(words)
            case ["make", *words]:
                self._make(words)
            case ["dask", role, *words]:
                self._dask(role, words)
            case ["openssl", *_]:
                self._child(line)
            case _:
                raise AssertionError(f"This test cannot run: {shlex.join(line)}")

    def _portsim(self, words):
        name, before = words[0], set(Path().rglob("*"))
        self._monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\n"))
        self._monkeypatch.setattr(uvicorn.Server, "main_loop", self._visit_workbench)
        self._capsys.readouterr()
        code = main(words)
        printed, errors = self._capsys.readouterr()
        self.printed.append((name, printed))
        assert code == 0 or (code == FAILED and name.startswith("balance")), (words, printed, errors)
        if name == "balance" and "No file was written." in printed:
            # So few deals confirm nothing, and the page goes on with the file. Its own tests have real fixes.
            variant = ("--variant", after("--variant", words)) if "--variant" in words else ()
            assert main(["cards", words[1], *variant, "--out", after("--out", words)]) == 0
        named = [after(flag, words) for flag in ("--out", "--report", "--save") if flag in words]
        named += re.findall(r"^(?:Summary:|Report:|Open) (\S+\.html)$", printed, re.MULTILINE)
        assert [path for path in named if not Path(path).exists()] == []
        if name == "play" and not words[1].endswith(".json"):
            assert any(path.suffix == ".json" for path in set(Path().rglob("*")) - before)
        assert name != "what-if" or "No change" not in printed
        return printed

    async def _visit_workbench(self):
        """In place of the server's wait for Ctrl-C."""
        address = self._capsys.readouterr().out.strip()
        assert address.startswith("http://127.0.0.1:")
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        with await asyncio.to_thread(browser.open, address) as page:
            assert b"Le Havre" in await asyncio.to_thread(page.read)

    def _make(self, words):
        """Of a recipe, only portsim's commands are run: the rest installs, tests, measures or deletes."""
        known = (ROOT / "Makefile").read_text() + (ROOT / ".ci" / "versions").read_text()
        for variable in (word.partition("=")[0] for word in words if "=" in word):
            assert re.search(rf"\$[({{]{variable}\b", known), f"make has no variable {variable}."
        recipe = self._child(["make", "--dry-run", f"BIN={BIN}", "PORTSIM=portsim", *words])
        for line in recipe.replace("\\\n", "").splitlines():
            if line.startswith("portsim "):
                self._type(shlex.split(line))

    def _dask(self, role, words):
        """The scheduler takes a free port, which then stands for the usual one."""
        pytest.importorskip("distributed")
        assert after("--host", words) == "127.0.0.1"
        note = Path("scheduler.json")
        words = [*words, "--port=0", f"--scheduler-file={note}"] if role == "scheduler" else self._sent(words)
        process = subprocess.Popen([sys.executable, "-m", "dask", role, *words], env=self._environment)
        self._running.enter_context(process)
        self._running.callback(process.terminate)
        wait_until(lambda: process.poll() is not None or (note.exists() and note.read_text().endswith("}")))
        self._scheduler = json.loads(note.read_text())["address"]

    def _sent(self, words):
        addresses = [word for word in words if "://" in word]
        assert self._scheduler and addresses == [self._scheduler.partition(":")[0] + USUAL_SCHEDULER]
        return [self._scheduler if word in addresses else word for word in words]

    def _on_cluster(self, words):
        """In this process, Dask has read its settings before the page wrote them."""
        import dask

        settings = dask.config.merge(dask.config.config, dask.config.collect([".config/dask"], env={}))
        with dask.config.set(settings):
            self._portsim(self._sent(words))

    def _child(self, words):
        done = subprocess.run(words, env=self._environment, capture_output=True, text=True)
        assert done.returncode == 0, (words, done.stderr)
        return done.stdout


@pytest.fixture
def reader(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "configs" / "variants", "configs/variants")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, name)
    for command in app.registered_commands:
        monkeypatch.setattr(command, "callback", at_small_size(command.callback))
    monkeypatch.setattr(sim, "simulate", at_small_size(sim.simulate))
    monkeypatch.setattr(analysis, "run_study", at_small_size(analysis.run_study))
    monkeypatch.setattr(side_by_side, "compiling", lambda games: nullcontext({}))
    with ExitStack() as running:
        yield Reader(monkeypatch, capsys, running)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if of_type(page, "fence")], ids=lambda page: page.name
)
def test_the_examples_of_a_page_run(reader, page):
    for block in of_type(page, "fence"):
        reader.follow(block)
    if page.name == "tutorial.md":
        assert {name for name, _ in reader.printed} >= {"cards", "check", "what-if", "balance"}
        assert not any("changes nothing" in text for name, text in reader.printed if name == "check")


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("sh", "cp a b"),
        ("sh", "portsim check lost.toml"),
        ("sh", "make pacing PLAYER=2"),
        ("sh", "make nothing"),
        ("bash", "make help"),
    ],
)
def test_an_example_that_is_wrong_or_cannot_be_run_fails(reader, language, line):
    with pytest.raises(AssertionError):
        reader.follow(Token("fence", "code", 0, info=language, content=line))
