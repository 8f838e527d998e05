"""Writes one table's weights into a policy file, and leaves the rest of it, comments too, as it is."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from analysis.tuning.shifts import free_weights
from sim.folders import write_atomically
from sim.policies import POLICY_FORMAT, SHARE, Policy, load_policy, policy_path, shipped_policies
from sim.table import Table
from sim.toml_files import read_text, read_toml


def write_table(path: Path, table: Table, policy: Policy, command: str, source: str) -> None:
    """Afterwards `path` gives `policy` at this table. A new file starts as the policy named by `source`."""
    origin = path if path.exists() else policy_path(source, table.game)
    current = load_policy(origin, table)
    if path.exists():
        text = read_text(path)
    else:
        new_holds = {name: policy.weights[name] for name in sorted(policy.held - current.held)}
        text = _new_file(table.game, source, new_holds)
    data = tomllib.loads(text)
    # Every tuned weight is written, so that tuning the base or another table later leaves this one alone.
    wanted = {*free_weights(table, policy), *data.get("tables", {}).get(table.name, {})}
    wanted |= {name for name, value in policy.weights.items() if value != current.weights[name]}
    weights = {
        name: policy.weights[name] for name in current.weights if name in wanted - {*data.get("hold", {})}
    }
    data.setdefault("tables", {})[table.name] = weights
    styles = data.pop("styles", {})
    styles.pop(table.name, None)
    if policy.styles:
        styles[table.name] = {
            style.name: {SHARE: style.share}
            | {
                name: value
                for name, value in style.weights.items()
                if name in weights or value != policy.weights[name]
            }
            for style in policy.styles
        }
    data |= {"styles": styles} if styles else {}
    data.setdefault("made_by", {})[table.name] = command
    write_atomically(path, _rewritten(text, data, table.name))


def _new_file(game: str, source: str, holds: Mapping[str, float]) -> str:
    data: dict[str, Any] = {"format": POLICY_FORMAT, "game": game}
    if source in shipped_policies(game):
        data["base"] = source
    else:
        data |= {key: value for key, value in read_toml(Path(source)).items() if key != "name"}
    if holds:
        data["hold"] = {**data.get("hold", {}), **holds}
    return tomli_w.dumps(data)


def _rewritten(text: str, data: Mapping[str, Any], table_name: str) -> str:
    """Edits the text where it is laid out in ordinary sections. Any other layout is written anew."""
    edited = _with_section(text.replace("\r\n", "\n"), "made_by", data["made_by"])
    edited = _with_section(edited, f"tables.{table_name}", data["tables"][table_name])
    styles = data.get("styles", {}).get(table_name, {})
    for name in tomllib.loads(text).get("styles", {}).get(table_name, {}).keys() - styles.keys():
        edited = _without_section(edited, _style_header(table_name, name))
    for name, style in styles.items():
        edited = _with_section(edited, _style_header(table_name, name), style)
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(edited) == data:
            return edited.replace("\n", "\r\n") if "\r\n" in text else edited
    return tomli_w.dumps(data)


def _style_header(table_name: str, name: str) -> str:
    key, _, _ = tomli_w.dumps({name: 0}).rpartition(" = ")
    return f"styles.{table_name}.{key}"


def _without_section(text: str, header: str) -> str:
    sections = re.split(r"(?m)^(?=[ \t]*\[)", text)
    return "".join(part for part in sections if _bare(part.partition("\n")[0]) != _bare(f"[{header}]"))


def _bare(line: str) -> str:
    return re.sub(r"""[\s"']|#.*""", "", line)


def _with_section(text: str, header: str, values: Mapping[str, Any]) -> str:
    """Sets the keys of one section line by line, so that the comments in it stay."""
    lines = text.rstrip("\n").split("\n")
    headers = [index for index, line in enumerate(lines) if line.lstrip().startswith("[")]
    first = next((i for i in headers if _bare(lines[i]) == _bare(f"[{header}]")), None)
    if first is None:
        return "\n".join([*lines, "", f"[{header}]", tomli_w.dumps(values)])
    missing, last = dict(values), first
    for index in range(first + 1, next((i for i in headers if i > first), len(lines))):
        key = lines[index].partition("=")[0].strip(" \t\"'")
        if key in missing:
            comment = re.search(r"""\s*#[^"']*$""" if header == "made_by" else r"\s*#.*", lines[index])
            lines[index] = tomli_w.dumps({key: missing.pop(key)}).rstrip() + (comment[0] if comment else "")
            last = index
    lines[last + 1 : last + 1] = tomli_w.dumps(missing).splitlines()
    return "\n".join(lines) + "\n"
