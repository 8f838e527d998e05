"""A game's cards and rule numbers: the shipped ones, with a variant and options laid over them."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from sim.contract import Rulebook
from sim.errors import InputError, suggestion
from sim.games import definition_of, game_folder
from sim.toml_files import read_toml
from sim.validation import validated

VARIANT_FORMAT = 1

Variant = str | PathLike[str] | Mapping[str, Any]
AnyRulebook = TypeVar("AnyRulebook", bound=Rulebook)


def load_rulebook(
    game: str, variant: Variant | None = None, options: Mapping[str, Any] | None = None
) -> Rulebook:
    rulebook = _shipped_rulebook(game)
    if isinstance(variant, Mapping):
        rulebook = apply_variant(rulebook, variant, "variant")
    elif variant is not None:
        rulebook = apply_variant(rulebook, read_toml(Path(variant)), str(variant))
    if options:
        rulebook = apply_variant(rulebook, {"options": dict(options)}, "--option")
    return rulebook


@cache
def _shipped_rulebook(game: str) -> Rulebook:
    model = definition_of(game).rulebook
    data: dict[str, Any] = {"game": game}
    for path in sorted(game_folder(game).glob("*.toml")):
        for name, table in read_toml(path).items():
            data[name] = data.get(name, {}) | table if isinstance(table, dict) else table
    return validated(model, data, str(game_folder(game)))


def apply_variant(rulebook: AnyRulebook, variant: Mapping[str, Any], source: str) -> AnyRulebook:
    changes = dict(variant)
    if changes.pop("format", VARIANT_FORMAT) != VARIANT_FORMAT:
        raise InputError(f"{source}: format: this portsim reads variants of format {VARIANT_FORMAT} only.")
    if changes.get("game", rulebook.game) != rulebook.game:
        raise InputError(f"{source}: game: it is for {changes['game']!r}, not for '{rulebook.game}'.")
    return validated(type(rulebook), _merged(rulebook, changes, f"{source}: "), source)


def _merged(current: Any, change: Any, place: str) -> Any:
    """Cards and tables merge key by key. Lists, sets of goods and an effect of another kind are replaced."""
    if not isinstance(change, Mapping):
        return change
    if isinstance(current, BaseModel):
        fields = dict(current)
        if change.get("kind", fields.get("kind")) != fields.get("kind"):
            return change
        return fields | {key: _merged(fields.get(key), new, f"{place}{key}.") for key, new in change.items()}
    if isinstance(current, dict) and any(isinstance(card, BaseModel) for card in current.values()):
        return _merged_cards(current, change, place)
    return change


def _merged_cards(cards: dict[str, Any], changes: Mapping[str, Any], place: str) -> dict[str, Any]:
    merged = dict(cards)
    for card_id, change in changes.items():
        is_table = isinstance(change, Mapping)
        if card_id not in cards and not (is_table and "name" in change):
            raise InputError(
                f"{place}{card_id}: unknown id (a new card needs a name). {suggestion(card_id, cards)}"
            )
        if is_table and change.get("removed") is True:
            merged.pop(card_id, None)
        else:
            merged[card_id] = _merged(cards.get(card_id), change, f"{place}{card_id}.")
    return merged
