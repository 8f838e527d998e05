"""The tables of measures, from the `Measure`s that the named modules and packages of `analysis` define."""

import ast
from importlib import import_module
from pathlib import Path

from analysis.lab.cards import WORTH_GETTING
from analysis.lab.findings import Measure
from analysis.studies.compare.sides import _count_measure, _counts
from sim.games import GAMES
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from tests.manual.tables import ROOT, table

NEVER_WRITTEN = (WORTH_GETTING,)


def markdown(*places):
    """Measures that mean the same share a row."""
    rows = {}
    for measure in measures_in(*places):
        meaning = (measure.meaning or measure.label).format(case="/".join(measure.cases))
        rows.setdefault((meaning, measure.unit), []).extend(names_of(measure))
    lines = [(quoted(dict.fromkeys(names)), *about) for about, names in rows.items()]
    return table(("Measure", "Meaning", "Unit"), lines)


def quoted(names):
    return ", ".join(f"`{name}`" for name in names)


def names_of(measure):
    return [measure.name.format(case=case) for case in measure.cases]


def measures_in(*places):
    for place in places:
        path = Path(ROOT, "analysis", *place.split("."))
        for file in sorted(path.rglob("[!_]*.py")) or [path.with_suffix(".py")]:
            module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
            for name in _public_constants(file):
                yield from (one for one in _members(getattr(module, name)) if one not in NEVER_WRITTEN)
        if place == "studies.compare":  # it makes one of whatever a game counts for each seat
            yield from (
                _count_measure(one) for game in GAMES for one in _counts(Table(load_rulebook(game), 4))
            )


def _public_constants(file):
    """Those that it makes by a call, and so not what it imports or only lists."""
    for statement in ast.parse(file.read_text(encoding="utf-8")).body:
        match statement:
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                if not name.startswith("_") and any(isinstance(one, ast.Call) for one in ast.walk(statement)):
                    yield name


def _members(constant):
    if isinstance(constant, dict):
        constant = tuple(constant.values())
    members = constant if isinstance(constant, tuple) else (constant,)
    return [one for one in members if isinstance(one, Measure)]
