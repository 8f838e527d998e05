"""Runs the tutorial's commands in order, on very few deals."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from sim.games import configs_folder

TUTORIAL = (Path(__file__).parents[3] / "docs" / "tutorial.md").read_text()
SAMPLED = ("what-if", "sweep", "balance", "balance-check")


def commands(title):
    section = TUTORIAL.split(f"\n## {title}")[1].split("\n## ")[0]
    blocks = re.findall(r"```sh\n(.*?)```", section, re.S)
    return [shlex.split(line) for block in blocks for line in block.replace("\\\n", "").splitlines()]


def after(flag, words):
    return words[words.index(flag) + 1]


@pytest.mark.parametrize("title", ["Le Havre", "Harbour"])
def test_the_tutorial_goes_round_the_loop(portsim, title):
    shutil.copytree(configs_folder() / "variants", "configs/variants")
    steps = commands(title)
    assert {words[1] for words in steps} == {"cards", "check", *SAMPLED, "run", "replay"}
    for program, name, *words in steps:
        assert program == "portsim"
        page = Path(words.pop(-1)) if ">" in words and words.pop(-2) else None
        code, printed = portsim(name, *words, *["--deals", 8] * (name in SAMPLED))
        if name == "balance" and "No file was written." in printed:
            # So few deals confirm nothing. The tests of `balance` have real fixes.
            variant = ("--variant", after("--variant", words)) if "--variant" in words else ()
            portsim("cards", words[0], *variant, "--out", after("--out", words))
        else:
            assert code == 0 or (code, name) == (1, "balance-check"), printed
        assert "--out" not in words or Path(after("--out", words)).exists()
        assert page is None or printed.lower().startswith("<!doctype html>")
        assert name not in ("check", "what-if") or not re.search("changes nothing|No change", printed)
