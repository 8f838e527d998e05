"""A game's cards and rule numbers: the shipped ones, with variants and options laid over them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from sim.contract import Rulebook
from sim.errors import InputError, suggestion
from sim.games import GAMES, definition_of
from sim.inputs.card_tables.files import open_variant
from sim.inputs.card_tables.layout import VALUE, heading_of, rows_of
from sim.inputs.card_tables.notation import YES, as_key
from sim.inputs.card_tables.rows import variant_of
from sim.inputs.card_tables.sheets import ID, LISTED, Sheet
from sim.inputs.changes import changes_between
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, Entries, KeyPath, Problem, quoted, refusal, warn
from sim.inputs.shapes import part_of, shape_of
from sim.inputs.shipped import OPTIONS, expansions_in, shipped_rulebook, without_expansions
from sim.inputs.variants import apply_variant, edits_between, with_removed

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
    rulebook = known = shipped = shipped_rulebook(game, expansions)
    last_edits: dict[KeyPath, tuple[str, Mapping[str, Any]]] = {}  # by card: the file and its entries
    for content, source in opened:
        before = rulebook
        if rulebook != shipped and _restates(shipped, content):
            # Read as it stands, a whole export would undo every earlier variant.
            changes = _changes_in(content, shipped, source)
            alone = apply_variant(shipped, changes, source, shipped)
            rulebook = apply_variant(rulebook, edits_between(shipped, alone), source, shipped, known)
            warn(source, _not_undone(alone, rulebook), changes)
        else:
            changes = _changes_in(content, known, source)
            rulebook = apply_variant(rulebook, changes, source, shipped, known)
        known = with_removed(rulebook, known)
        last_edits |= dict.fromkeys(_edited_cards(before, rulebook), (source, changes))
    if options:
        rulebook = apply_variant(rulebook, {OPTIONS: dict(options)}, "--option", shipped)
    rulebook = without_expansions(rulebook, expansions)
    for part in _newly_idle(rulebook, shipped) if opened else ():
        source, changes = last_edits.get(part.path[:2], (opened[-1][1], {}))
        warn(source, [part], changes)
    return rulebook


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
        return Entries(layer, {}), "variant"
    if isinstance(layer, str | PathLike):
        return open_variant(Path(layer)), str(layer)
    raise InputError(f"variant: must be a file's path, a dict or a list of those, not {quoted(layer)}.")


def _changes_in(content: Content, rulebook: Rulebook, source: str) -> Mapping[str, Any]:
    return content if isinstance(content, Mapping) else variant_of(content, rulebook, source)


def _edited_cards(before: Rulebook, after: Rulebook) -> Iterator[KeyPath]:
    for table in shape_of(type(after)).tables:
        old = getattr(before, table)
        yield from ((table, key) for key, card in getattr(after, table).items() if card != old.get(key))


def _not_undone(alone: Rulebook, joined: Rulebook) -> Iterator[Problem]:
    """A shipped value in a whole export may have been left alone, or typed back."""
    kept = [change.sentence for change in changes_between(alone, joined) if change.kind != "added"]
    if kept:
        cause = (
            "a whole export counts only where it differs from the shipped game, so it does not undo this: "
            f"{' '.join(kept[:LISTED])}{' And more.' if kept[LISTED:] else ''} "
            "To put a shipped value back, use a short file."
        )
        yield Problem((), cause)


def _newly_idle(rulebook: Rulebook, shipped: Rulebook) -> Iterator[Problem]:
    """A shipped card may be taken out of play on purpose, and an option may leave parts of it idle."""
    idle_parts = definition_of(rulebook.game).idle_parts
    found = [(path, cause) for path, cause in idle_parts(rulebook) if not _is_card_of(shipped, path)]
    if found:
        usual = set(idle_parts(shipped.model_copy(update={OPTIONS: dict(rulebook)[OPTIONS]})))
        yield from [Problem(*part) for part in found if part not in usual][:MAX_PROBLEMS_SHOWN]


def _is_card_of(rulebook: Rulebook, path: KeyPath) -> bool:
    table, card, *part = path
    return not part and card in getattr(rulebook, str(table))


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
