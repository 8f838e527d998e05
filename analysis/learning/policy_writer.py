"""Writes one table's weights into a policy file or its tuning, and keeps the rest, comments too."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.shifts import free_weights
from analysis.learning.toml_edits import with_data
from sim.bots.policy import Policy
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import (
    POLICY_FORMAT,
    SHARE,
    base_name,
    load_policy,
    network_path,
    policy_path,
    read_policy_file,
    shipped_policies,
    shipped_tunings,
)
from sim.inputs.toml_files import read_text, read_toml
from sim.storage.folders import write_atomically


def with_rules_of(target: Policy, start: Policy, path: Path, source: str) -> Policy:
    """`target` is what `path` holds. It keeps its rules, so what is learnt for it is learnt within them."""
    if not set(start.rules) <= set(target.rules):
        raise InputError(f"{path}: it lacks rules that {source} has. Copy them there, or give a new --out.")
    return replace(start, rules=target.rules)


def write_table(path: Path, table: Table, policy: Policy, command: str, source: str) -> Path:
    """Afterwards `path` gives `policy` at this table. Returns the file that was written.

    A new file starts as the policy named by `source`.
    """
    target = _target(path, table.game)
    origin = path if path.exists() else policy_path(source, table.game)
    current = load_policy(origin, table)
    if path.exists():
        text, holds = read_text(target), read_toml(path).get("hold", {})
    else:
        new_holds = {name: policy.weights[name] for name in sorted(policy.held - current.held)}
        text = _new_file(path, table, source, new_holds)
        holds = tomllib.loads(text).get("hold", {})
    data = tomllib.loads(text)
    # Every tuned weight is written, so that tuning the base or another table later leaves this one alone.
    wanted = {*free_weights(table, policy), *data.get("tables", {}).get(table.name, {})}
    wanted |= {name for name, value in policy.weights.items() if value != current.weights[name]}
    weights = {name: policy.weights[name] for name in current.weights if name in wanted - {*holds}}
    styles = {
        style.name: {SHARE: style.share}
        | {
            name: value
            for name, value in style.weights.items()
            if name in weights or value != policy.weights[name]
        }
        for style in policy.styles
    }
    data.setdefault("tables", {}).setdefault(table.name, {}).update(weights)
    if styles:
        data.setdefault("styles", {})[table.name] = styles
    elif data.get("styles", {}).pop(table.name, None) and not data["styles"]:
        del data["styles"]
    data.setdefault("made_by", {})[table.name] = command
    # The styles' order decides which seats play which.
    write_atomically(target, with_data(text, data, target, ordered=["styles"]))
    return target


def write_network(path: Path, table: Table, policy: Policy, command: str, source: str) -> Path:
    """Returns the network's file. A user's is named after its content, so it replaces nothing."""
    assert policy.network is not None
    text = read_text(path) if path.exists() else _new_file(path, table, source, {})
    data = tomllib.loads(text)
    if not path.exists():
        data["kind"] = policy.kind
    networks, made_by = data.setdefault("networks", {}), data.setdefault("made_by", {})
    key = table.name if table.name in networks else str(table.players)
    if path.exists() and any(path.samefile(one) for one in shipped_policies(table.game).values()):
        networks[key] = f"{path.stem}_{key}"
    else:
        # Beside the file itself, if `path` is a link to it.
        real = path.resolve()
        networks[key] = _found_from(path, real.with_name(f"{real.stem}.{key}.{policy.network.digest}.npz"))
    earlier = made_by.get(f"network_{key}")
    goes_on = earlier and path == Path(source) and "--start-players" not in command
    made_by[f"network_{key}"] = f"{earlier} && {command}" if goes_on else command
    edited, target = with_data(text, data, path), network_path(networks[key], path, table.game)
    write_atomically(target, policy.network.to_bytes())
    write_atomically(path, edited)
    return target


def _found_from(policy_file: Path, network: Path) -> str:
    """The name by which the policy finds a network's file."""
    is_beside = network.parent.resolve() == policy_file.parent.resolve()
    return network.name if is_beside else str(network.resolve())


def _target(path: Path, game: str) -> Path:
    """Only a shipped policy writes to its tuning, or a copy would change the original."""
    data: Mapping[str, Any] = read_toml(path) if path.exists() else {}
    name = str(data.get("tuning"))
    owner, tuning = shipped_policies(game).get(name), shipped_tunings(game).get(name)
    # Weights in the policy file lie over its tuning, and would hide the new ones there.
    has_weights = any(data.get(key) for key in ("weights", "tables", "styles"))
    return tuning if tuning and owner and owner.samefile(path) and not has_weights else path


def guard_table(path: Path, table: Table) -> Callable[[], None]:
    """Returns a check that nobody has since written what `path` holds for this table.

    Commands for other tables may share the file, and may have made it.
    """
    was_there, at_start = path.exists(), _written_for(path, table)

    def check() -> None:
        is_a_strangers = path.exists() and not was_there and "made_by" not in read_toml(path)
        if is_a_strangers or _written_for(path, table) != at_start:
            raise InputError(
                f"{path}: it was written or edited while this command ran, so it is left alone. The work is "
                "saved: put it back as it was, or move it away if it is new, and give the same command again."
            )

    return check


def _written_for(path: Path, table: Table) -> list[object]:
    own, target = (read_toml(one) if path.exists() else {} for one in (path, _target(path, table.game)))
    parts = [target.get("tables"), target.get("styles"), own.get("networks")]
    return [part.get(table.name) if isinstance(part, Mapping) else None for part in parts]


def _new_file(path: Path, table: Table, source: str, holds: Mapping[str, float]) -> str:
    data: dict[str, Any] = {"format": POLICY_FORMAT, "game": table.game}
    if source in shipped_policies(table.game):
        data["base"] = source
    else:
        # Stated, as training may change the kind that the base follows from.
        data["base"] = base_name(read_policy_file(Path(source), table), table.game)
        data |= {key: value for key, value in read_toml(Path(source)).items() if key not in ("name", *data)}
        for key, name in data.get("networks", {}).items():
            if Path(name).suffix:
                data["networks"][key] = _found_from(path, Path(source).parent / name)
    if holds:
        data["hold"] = {**data.get("hold", {}), **holds}
    return tomlkit.dumps(data)
