"""Policy files: named weights for one game, with values of their own for each table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal

from sim.contract import Strict
from sim.errors import InputError, suggestion, unknown
from sim.games import game_folder
from sim.table import Table
from sim.toml_files import read_toml
from sim.validation import validated
from sim.weights import weights_of

POLICY_FORMAT = 1


class PolicyFile(Strict):
    """Later sources win: the base, `weights`, `tables.4`, `tables.4_short`, `hold`."""

    format: Literal[1] = 1
    game: str
    name: str | None = None
    description: str = ""
    strategy: bool = False  # a shipped policy that `study strategies` enters by default
    kind: Literal["random", "greedy", "tuned", "rollout"] | None = None
    base: str | None = None  # a shipped policy; "tuned" when no kind is given either
    weights: dict[str, float] = {}
    tables: dict[str, dict[str, float]] = {}
    hold: dict[str, float] = {}  # constraints and leanings, which tuning leaves as they are


@dataclass(frozen=True)
class Policy:
    """A policy at one table, with a value for every weight."""

    name: str
    kind: str
    weights: Mapping[str, float]
    held: frozenset[str] = frozenset()
    description: str = ""

    def changed(self, name: str, weights: Mapping[str, float]) -> "Policy":
        return replace(self, name=name, weights={**self.weights, **weights})


def shipped_policies(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((game_folder(game) / "policies").glob("*.toml"))}


def load_policy(name_or_path: str | PathLike[str], table: Table) -> Policy:
    shipped = shipped_policies(table.game)
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.suffix and not path.is_file():
        raise unknown("policy", str(name_or_path), shipped)
    file = read_policy_file(path, table)
    base_name = file.base or (None if file.kind else "tuned")
    if base_name is None:
        defaults = {name: weight.default for name, weight in weights_of(table.definition.policy).items()}
        base = Policy("", "", defaults)
    elif base_name in shipped:
        base = load_policy(base_name, table)
    else:
        raise InputError(f"{path}: base: unknown policy '{base_name}'. {suggestion(base_name, shipped)}")
    weights = {**base.weights, **file.weights}
    for table_name in (str(table.players), table.name):
        weights |= file.tables.get(table_name, {})
    held = base.held | set(file.hold)
    return Policy(file.name or path.stem, file.kind or base.kind, weights | file.hold, held, file.description)


def read_policy_file(path: Path, table: Table) -> PolicyFile:
    file = validated(PolicyFile, read_toml(path), str(path))
    if file.game != table.game:
        raise InputError(f"{path}: game: it is for '{file.game}', not for '{table.game}'.")
    known = weights_of(table.definition.policy)
    sections = {"weights": file.weights, "hold": file.hold}
    sections |= {f"tables.{name}": values for name, values in file.tables.items()}
    for section, values in sections.items():
        for name, value in values.items():
            place = f"{path}: {section}.{name}"
            if name not in known:
                raise InputError(f"{place}: unknown weight. {suggestion(name, known)}")
            if not known[name].low <= value <= known[name].high:
                raise InputError(f"{place}: must be from {known[name].low:g} to {known[name].high:g}.")
    return file
