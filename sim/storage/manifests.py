"""What decides a game besides its seed, in a form to store and to compare."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from sim import __version__
from sim.bots.policy import Policy
from sim.contract import GameDefinition
from sim.games.table import Table
from sim.native.fingerprint import fingerprint
from sim.play.driver import driver_of
from sim.storage.stored_policies import describe_policy

RECORDING = "recording_format"  # in a run whose moves and rounds are stored, which is no other work
_ENGINE_KEYS = ("version", "engine")
_engine_ids: WeakKeyDictionary[Table, str] = WeakKeyDictionary()


def engine_id(table: Table) -> str:
    """Changes with the compiled code and with the numbers it is given, so stale results are noticed."""
    if table not in _engine_ids:
        code = _code_id(table.definition)
        _engine_ids[table] = hashlib.sha256(code.encode() + table.bot_rules.tobytes()).hexdigest()[:16]
    return _engine_ids[table]


@cache
def _code_id(definition: GameDefinition) -> str:
    return fingerprint(driver_of(definition))


def describe_play(table: Table, policies: Sequence[Policy]) -> dict[str, Any]:
    """Entries for a manifest: the versions, and the rules and policies in full."""
    return {
        "version": __version__,
        "engine": engine_id(table),
        "game": table.game,
        "players": table.players,
        "policies": [describe_policy(policy) for policy in policies],
        "rules": table.rulebook.model_dump(mode="json", by_alias=True),
    }


def is_same_engine(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    return all(stored.get(key) == wanted.get(key) for key in _ENGINE_KEYS)


def differences(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    """The keys in which two manifests ask for different work."""
    ignored = (*_ENGINE_KEYS, RECORDING, "networks")  # the policies name the networks
    return [key for key in {**wanted, **stored} if key not in ignored and stored.get(key) != wanted.get(key)]
