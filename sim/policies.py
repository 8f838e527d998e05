"""Policy files: named weights for one game, with values of their own for each table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field

from sim.contract import Strict
from sim.errors import InputError, suggestion, unknown
from sim.games import game_folder
from sim.problems import MAX_PROBLEMS_SHOWN, KeyPath, Problem, quoted, refusal
from sim.table import Table
from sim.toml_files import read_toml
from sim.validation import attempt
from sim.weights import weights_of

POLICY_FORMAT = 1


class PolicyFile(Strict):
    """Later sources win: the base, `weights`, `tables.4`, `tables.4_short`, `hold`."""

    format: int = Field(POLICY_FORMAT, ge=1, le=POLICY_FORMAT)
    game: str
    name: str | None = None
    description: str = ""
    strategy: bool = False  # a shipped policy that `study strategies` enters by default
    kind: Literal["random", "greedy", "tuned", "rollout"] | None = None
    base: str | None = None  # a shipped policy; "tuned" when no kind is given either
    weights: dict[str, float] = {}
    tables: dict[str, dict[str, float]] = {}
    hold: dict[str, float] = {}  # constraints and leanings, which tuning leaves as they are
    made_by: dict[str, str] = {}  # for each of `tables`, the command that wrote it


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

    def holding(self, weights: Mapping[str, float]) -> "Policy":
        """The same policy with these weights set, and kept from the tuner."""
        return replace(self.changed(self.name, weights), held=self.held | set(weights))


def shipped_policies(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((game_folder(game) / "policies").glob("*.toml"))}


def policy_path(name_or_path: str | PathLike[str], game: str) -> Path:
    shipped = shipped_policies(game)
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.suffix and not path.is_file():
        raise unknown("policy", str(name_or_path), shipped)
    return path


def load_policy(name_or_path: str | PathLike[str], table: Table) -> Policy:
    return _load(policy_path(name_or_path, table.game), table, derived=())


def _load(path: Path, table: Table, derived: tuple[Path, ...]) -> Policy:
    if path in derived:
        raise InputError(f"{path}: base: the policy is its own base. Give it a kind, or another base.")
    file = read_policy_file(path, table)
    base_name = file.base or (None if file.kind else "tuned")
    if base_name is None:
        defaults = {name: weight.default for name, weight in weights_of(table.definition.policy).items()}
        base = Policy("", "", defaults)
    else:
        base = _load(policy_path(base_name, table.game), table, (*derived, path))
    weights = {**base.weights, **file.weights}
    for table_name in (str(table.players), table.name):
        weights |= file.tables.get(table_name, {})
    held = base.held | set(file.hold)
    return Policy(file.name or path.stem, file.kind or base.kind, weights | file.hold, held, file.description)


def read_policy_file(path: Path, table: Table) -> PolicyFile:
    data = read_toml(path)
    if isinstance(data.get("format"), int) and data["format"] > POLICY_FORMAT:
        raise InputError(
            f"{path}: it has the newer format {data['format']}, and this portsim reads policies up to format "
            f"{POLICY_FORMAT}. Upgrade portsim to use it."
        )
    file, problems = attempt(PolicyFile, data)
    if data.get("game", table.game) != table.game:
        problems = [Problem(("game",), f"it is for {quoted(data['game'])}, not for '{table.game}'.")]
    else:
        problems += islice(
            _name_and_range_problems(dict(file) if file else data, table), MAX_PROBLEMS_SHOWN + 1
        )
    if problems or file is None:
        raise refusal(str(path), problems, data)
    return file


def _name_and_range_problems(data: Mapping[str, Any], table: Table) -> Iterator[Problem]:
    """Takes the raw file if that has wrong types too, so that all its problems are listed together."""
    shipped, known_tables = shipped_policies(table.game), _table_names(table)
    if isinstance(base := data.get("base"), str) and base and base not in shipped:
        yield Problem(("base",), f"unknown policy {quoted(base)}. {suggestion(base, shipped)}")
    for section in ("weights", "hold"):
        yield from _weight_problems(data.get(section), table, (section,))
    for name, weights in data["tables"].items() if isinstance(data.get("tables"), dict) else ():
        if name not in known_tables:
            yield Problem(("tables", name), f"unknown table. {suggestion(name, known_tables)}")
        yield from _weight_problems(weights, table, ("tables", name))


def _weight_problems(weights: Any, table: Table, path: KeyPath) -> Iterator[Problem]:
    known = weights_of(table.definition.policy)
    for name, value in weights.items() if isinstance(weights, Mapping) else ():
        if name not in known:
            yield Problem((*path, name), f"unknown weight. {suggestion(name, known)}")
        elif isinstance(value, int | float) and not known[name].low <= value <= known[name].high:
            yield Problem((*path, name), f"must be from {known[name].low:g} to {known[name].high:g}.")


def check_weights(weights: Mapping[str, float], table: Table, place: str) -> None:
    for problem in _weight_problems(weights, table, ()):
        raise InputError(f"{place}{problem.path[0]}: {problem.cause}")


def _table_names(table: Table) -> set[str]:
    """Each player count, alone and with each rule set that a switch or a choice among the options gives."""
    rulebook, definition = table.rulebook, table.definition
    rule_sets = {"", definition.rule_set(rulebook)}
    if options := getattr(rulebook, "options", None):
        for key, field in type(options).model_fields.items():
            for value in (False, True) if field.annotation is bool else get_args(field.annotation):
                changed = rulebook.model_copy(update={"options": options.model_copy(update={key: value})})
                rule_sets.add(definition.rule_set(changed))
    return {f"{count}_{name}".rstrip("_") for count in definition.player_counts for name in rule_sets}
