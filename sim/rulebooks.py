"""A game's cards and rule numbers: the shipped ones, with a variant and options laid over them."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from sim.card_tables.files import open_variant
from sim.card_tables.rows import variant_of
from sim.contract import Rulebook
from sim.games import definition_of, game_folder
from sim.toml_files import read_toml
from sim.validation import validated
from sim.variants import apply_variant

__all__ = ["Variant", "apply_variant", "load_rulebook"]

Variant = str | PathLike[str] | Mapping[str, Any]


def load_rulebook(
    game: str, variant: Variant | None = None, options: Mapping[str, Any] | None = None
) -> Rulebook:
    if variant is None:
        rulebook = _shipped_rulebook(game)
    elif isinstance(variant, Mapping):
        rulebook = apply_variant(_shipped_rulebook(game), variant, "variant")
    else:
        # The file comes first: one past the limits is refused before the game's code is imported.
        content, shipped = open_variant(Path(variant)), _shipped_rulebook(game)
        changes = content if isinstance(content, Mapping) else variant_of(content, shipped, str(variant))
        rulebook = apply_variant(shipped, changes, str(variant))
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
