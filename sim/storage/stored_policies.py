"""A policy in full, as runs, studies and saved games store it."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from sim.bots.kinds import BOT_KINDS
from sim.bots.network import Network
from sim.bots.policy import Policy, Style
from sim.bots.rules import Rule
from sim.bots.weights import weights_of
from sim.contract import MAX_RULES, MAX_STYLES
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.problems import quoted
from sim.wording import printable

_Name = Annotated[str, AfterValidator(printable)]


class _StoredStyle(BaseModel):
    name: _Name
    share: float = Field(ge=0, le=1)
    weights: dict[str, float]


class StoredPolicy(BaseModel):
    name: _Name
    kind: str
    weights: dict[str, float]
    styles: list[_StoredStyle] = Field([], max_length=MAX_STYLES - 1)
    network: str | None = None
    rules: tuple[Rule, ...] = Field((), max_length=MAX_RULES)


def describe_policy(policy: Policy) -> dict[str, Any]:
    styles = {"styles": [asdict(style) for style in policy.styles]} if policy.styles else {}
    network = {"network": policy.network.digest} if policy.network else {}
    rules = [rule.model_dump(mode="json", exclude_none=True) for rule in policy.rules]
    further = styles | network | ({"rules": rules} if rules else {})
    return {"name": policy.name, "kind": policy.kind, "weights": dict(policy.weights), **further}


def describe_networks(policies: Iterable[Policy]) -> dict[str, str]:
    """By the digests that `describe_policy` gives."""
    networks = {policy.network.digest: policy.network for policy in policies if policy.network}
    return {digest: b64encode(network.to_bytes()).decode() for digest, network in networks.items()}


def restore_policy(stored: StoredPolicy, networks: dict[str, bytes], table: Table, path: Path) -> Policy:
    if stored.kind not in BOT_KINDS:
        raise InputError(f"{path}: policies: this portsim has no bot of the kind {quoted(stored.kind)}.")
    styles = tuple(Style(one.name, one.share, _weights(one.weights, table, path)) for one in stored.styles)
    network, view = None, table.definition.heuristic.expert
    if BOT_KINDS[stored.kind].has_network and view:
        if stored.network not in networks:
            raise InputError(f"{path}: networks: the network of {quoted(stored.name)} is missing.")
        network = Network.from_bytes(
            networks[stored.network], table.game, view.inputs, view.features, f"{path}: networks"
        )
    weights = _weights(stored.weights, table, path)
    return Policy(stored.name, stored.kind, weights, styles=styles, network=network, rules=stored.rules)


def _weights(stored: dict[str, float], table: Table, path: Path) -> dict[str, float]:
    weights = {}
    for name, weight in weights_of(table.definition.heuristic.weights).items():
        weights[name] = stored.get(name, weight.default)
        if not weight.low <= weights[name] <= weight.high:
            raise InputError(f"{path}: policies: {name} must be from {weight.low:g} to {weight.high:g}.")
    return weights
