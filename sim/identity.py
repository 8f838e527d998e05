"""What decides a game besides its seed, in a form to store and to compare."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from sim import __version__
from sim.contract import Kernels
from sim.driver import build_driver
from sim.fingerprint import fingerprint
from sim.policies import Policy
from sim.table import Table


def engine_id(table: Table) -> str:
    """Changes with the compiled code and with the numbers it is given, so stale results are never resumed."""
    code = _code_id(table.definition.kernels)
    return hashlib.sha256(code.encode() + table.packed_rules.tobytes()).hexdigest()[:16]


@cache
def _code_id(kernels: Kernels) -> str:
    return fingerprint(build_driver(kernels))


def describe_play(table: Table, policies: Sequence[Policy]) -> dict[str, Any]:
    """Entries for a manifest: the versions, and the rules and policies in full."""
    return {
        "version": __version__,
        "engine": engine_id(table),
        "game": table.game,
        "players": table.players,
        "policies": [_described(policy) for policy in policies],
        "rules": table.rulebook.model_dump(mode="json", by_alias=True),
    }


def _described(policy: Policy) -> dict[str, Any]:
    styles = {"styles": [asdict(style) for style in policy.styles]} if policy.styles else {}
    return {"name": policy.name, "kind": policy.kind, "weights": dict(policy.weights), **styles}


@cache
def build_name() -> str:
    """The version and a hash of this package's source, as two checkouts can share a version number."""
    sources = sorted(
        path.read_bytes().replace(b"\r\n", b"\n") for path in Path(__file__).parent.rglob("*.py")
    )
    return f"portsim {__version__} (build {hashlib.sha256(b''.join(sources)).hexdigest()[:8]})"
