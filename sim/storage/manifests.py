"""What decides a game besides its seed, in a form to store and to compare."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from sim import __version__
from sim.bots.policy import Policy
from sim.bots.weights import weights_of
from sim.contract import GameDefinition
from sim.errors import InputError
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.validation import attempt, validated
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


def is_by_another_engine(stored: Mapping[str, Any]) -> bool:
    """Whether this portsim would have stored another version or engine for the manifest's own rules."""
    try:
        rulebook = validated(definition_of(stored["game"]).rulebook, stored["rules"], "rules")
        players = stored["players"]
        engines = [
            engine_id(Table(rulebook, n)) for n in (players if isinstance(players, list) else [players])
        ]
    except (InputError, TypeError):
        return True
    return stored["version"] != __version__ or stored["engine"] not in (engines, *engines)


def differences(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    """The keys in which two manifests ask for different work, whichever versions wrote them."""
    game = wanted["game"]
    return [
        key
        for key in {**wanted, **stored}
        if key not in (*_ENGINE_KEYS, RECORDING, "networks")  # the policies name the networks
        and _meaning(key, stored.get(key), game) != _meaning(key, wanted.get(key), game)
    ]


def _meaning(key: str, value: Any, game: str) -> Any:
    """A rule, weight or setting that an older version did not know has its default."""
    definition = definition_of(game)
    if key.startswith("rules") and isinstance(value, dict):
        rulebook, _ = attempt(definition.rulebook, value)
        return _without_provenance(rulebook.model_dump(mode="json")) if rulebook else value
    if key == "policies":
        return _with_weights(
            value, {name: w.default for name, w in weights_of(definition.heuristic.weights).items()}
        )
    return None if value is False or value == [] else value


def _without_provenance(rules: Any) -> Any:
    """A card whose figures have since been confirmed is the same card."""
    if not isinstance(rules, dict):
        return rules
    return {key: _without_provenance(part) for key, part in rules.items() if key != "provenance"}


def _with_weights(described: Any, defaults: Mapping[str, float]) -> Any:
    """A policy, a style, or lists of them."""
    if isinstance(described, list):
        return [_with_weights(part, defaults) for part in described]
    if not (isinstance(described, dict) and isinstance(described.get("weights"), dict)):
        return described
    weights = {name: described["weights"].get(name, default) for name, default in defaults.items()}
    return described | {"weights": weights, "styles": _with_weights(described.get("styles", []), defaults)}
