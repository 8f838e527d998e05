"""A game's cards and rule numbers: the shipped ones, with variants and options laid over them."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from sim.contract import Rulebook
from sim.errors import InputError, suggestion
from sim.games import GAMES
from sim.inputs.card_tables.files import open_variant
from sim.inputs.card_tables.layout import VALUE, heading_of, rows_of
from sim.inputs.card_tables.notation import YES, as_key
from sim.inputs.card_tables.rows import variant_of
from sim.inputs.card_tables.sheets import ID, Sheet
from sim.inputs.problems import Problem, quoted, refusal
from sim.inputs.shapes import part_of, shape_of
from sim.inputs.shipped import OPTIONS, expansions_in, shipped_rulebook, without_expansions
from sim.inputs.variants import apply_variant, edits_between

Layer = str | PathLike[str] | Mapping[str, Any]
Variant = Layer | Sequence[Layer]  # a later one lies over an earlier one
Content = Mapping[str, Any] | list[Sheet]


def load_rulebook(
    game: str, variant: Variant | None = None, options: Mapping[str, Any] | None = None
) -> Rulebook:
    layers = [] if variant is None else variant if isinstance(variant, list | tuple) else [variant]
    # The files come first: one past the limits is refused before the game's code is imported.
    opened = [_opened(layer) for layer in layers]
    # An expansion's cards are there from the start, so that any layer can change them.
    stated = [options, *(_options_in(content) for content, _ in opened)]
    expansions = frozenset().union(*(expansions_in(game, given) for given in stated))
    rulebook = shipped = shipped_rulebook(game, expansions)
    for content, source in opened:
        if rulebook is not shipped and _restates(shipped, content):
            # Read as it stands, a whole export would undo every earlier variant.
            content = edits_between(shipped, _laid_over(shipped, content, source, shipped))
        rulebook = _laid_over(rulebook, content, source, shipped)
    if options:
        rulebook = apply_variant(rulebook, {OPTIONS: dict(options)}, "--option", shipped)
    return without_expansions(rulebook, expansions)


def game_named_by(paths: Iterable[str | PathLike[str]]) -> str | None:
    """The game of the first file that names one. Loading refuses a later file that is for another."""
    for content, source in map(_opened, paths):
        heading = content if isinstance(content, Mapping) else heading_of(content)
        game = heading.get("game")
        if isinstance(game, str) and game in GAMES:
            return game
        if game is not None:
            cause = f"unknown game {quoted(game)}. {suggestion(str(game), GAMES)}"
            raise refusal(source, [Problem(("game",), cause)], heading)
    return None


def _opened(layer: object) -> tuple[Content, str]:
    if isinstance(layer, Mapping):
        return layer, "variant"
    if isinstance(layer, str | PathLike):
        return open_variant(Path(layer)), str(layer)
    raise InputError(f"variant: must be a file's path, a dict or a list of those, not {quoted(layer)}.")


def _laid_over(rulebook: Rulebook, content: Content, source: str, shipped: Rulebook) -> Rulebook:
    changes = content if isinstance(content, Mapping) else variant_of(content, rulebook, source)
    return apply_variant(rulebook, changes, source, shipped)


def _restates(shipped: Rulebook, content: Content) -> bool:
    """Whether it gives most of the shipped cards with their names, as `portsim cards` does."""
    cards = [(table, card) for table in shape_of(type(shipped)).tables for card in getattr(shipped, table)]
    if isinstance(content, Mapping):
        named = {card for table, card in cards if part_of(part_of(content.get(table), card), "name")}
    else:
        named = {as_key(row.text(ID)) for row in rows_of(content) if row.text("name")}
    return sum(card in named for _, card in cards) > len(cards) / 2


def _options_in(content: Content) -> Any:
    """As far as they are switches. A table's cells cannot be read before its cards are known."""
    if isinstance(content, Mapping):
        return content.get(OPTIONS)
    rows = (row for row in rows_of(content) if row.text(VALUE).lower() in YES)
    return {as_key(row.text(ID)).removeprefix(f"{OPTIONS}_"): True for row in rows}
