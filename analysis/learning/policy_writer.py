"""Writes one table's weights into a policy file or its tuning, and keeps the rest, comments too."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.shifts import free_weights
from analysis.learning.toml_edits import remove_table, set_keys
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
        text = _new_file(table, source, new_holds)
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
    document = tomlkit.parse(text)
    set_keys(document, ("tables", table.name), weights)
    _set_styles(document, table.name, styles)
    set_keys(document, ("made_by",), {table.name: command})
    # Through a link, so that the link stays one.
    write_atomically(target.resolve(), tomlkit.dumps(document))
    return target


def write_network(path: Path, table: Table, policy: Policy, command: str, source: str) -> Path:
    """Returns the network's file. A user's is named after its content, so it replaces nothing."""
    assert policy.network is not None
    document = tomlkit.parse(read_text(path) if path.exists() else _new_file(table, source, {}))
    if not path.exists():
        document["kind"] = policy.kind
        _keep_networks_found(document, Path(source), path)
    is_shipped = path.exists() and any(path.samefile(one) for one in shipped_policies(table.game).values())
    key = table.name if table.name in document.get("networks", {}) else str(table.players)
    name = f"{path.stem}_{key}" if is_shipped else f"{path.stem}.{key}.{policy.network.digest}.npz"
    target = network_path(name, path, table.game)
    write_atomically(target, policy.network.to_bytes())
    set_keys(document, ("networks",), {key: name})
    earlier = document.get("made_by", {}).get(f"network_{key}")
    goes_on = earlier and path == Path(source) and "--start-players" not in command
    set_keys(document, ("made_by",), {f"network_{key}": f"{earlier} && {command}" if goes_on else command})
    write_atomically(path.resolve(), tomlkit.dumps(document))
    return target


def _keep_networks_found(document: Any, source: Path, path: Path) -> None:
    """A copy in another folder must still find the networks that lie beside its source."""
    for key, name in document.get("networks", {}).items():
        if Path(name).suffix and source.parent.resolve() != path.parent.resolve():
            document["networks"][key] = str((source.parent / name).resolve())


def _target(path: Path, game: str) -> Path:
    """Only a shipped policy writes to its tuning, or a copy would change the original."""
    data: Mapping[str, Any] = read_toml(path) if path.exists() else {}
    name = str(data.get("tuning"))
    owner, tuning = shipped_policies(game).get(name), shipped_tunings(game).get(name)
    # Weights in the policy file lie over its tuning, and would hide the new ones there.
    has_weights = any(data.get(key) for key in ("weights", "tables", "styles"))
    return tuning if tuning and owner and owner.samefile(path) and not has_weights else path


def written_for(path: Path, table: Table) -> object:
    """What `write_table` would replace. Tuners of other tables may share the file, and do not change this."""
    data: Mapping[str, Any] = read_toml(_target(path, table.game)) if path.exists() else {}
    parts = [data.get(key) for key in ("tables", "styles")]
    return [part.get(table.name) if isinstance(part, Mapping) else None for part in parts]


def _new_file(table: Table, source: str, holds: Mapping[str, float]) -> str:
    data: dict[str, Any] = {"format": POLICY_FORMAT, "game": table.game}
    if source in shipped_policies(table.game):
        data["base"] = source
    else:
        # Stated, as training may change the kind that the base follows from.
        data["base"] = base_name(read_policy_file(Path(source), table), table.game)
        data |= {key: value for key, value in read_toml(Path(source)).items() if key not in ("name", *data)}
    if holds:
        data["hold"] = {**data.get("hold", {}), **holds}
    return tomlkit.dumps(data)


def _set_styles(document: Any, table_name: str, styles: Mapping[str, Mapping[str, float]]) -> None:
    old = document.unwrap().get("styles", {}).get(table_name, {})
    # The styles' order decides which seats play which, so one that is out of order is written anew.
    pairs = zip([name for name in old if name in styles], styles, strict=False)
    staying = [name for name, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    for name in old:
        if name not in staying:
            remove_table(document, ("styles", table_name, name))
            continue
        for key in old[name].keys() - styles[name].keys():
            del document["styles"][table_name][name][key]
    for name, style in styles.items():
        set_keys(document, ("styles", table_name, name), style)
