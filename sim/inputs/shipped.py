"""The rulebooks in `configs/`. A game's file `options/NAME.toml` has the cards that this option adds."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from sim.contract import Rulebook
from sim.games import definition_of, game_folder
from sim.inputs.shapes import shape_of
from sim.inputs.toml_files import read_toml
from sim.inputs.validation import attempt, validated

AnyRulebook = TypeVar("AnyRulebook", bound=Rulebook)
OPTIONS = "options"


@cache
def shipped_rulebook(game: str, expansions: frozenset[str] = frozenset()) -> Rulebook:
    """With the cards of these options, which stay off."""
    folder = game_folder(game)
    data: dict[str, Any] = {"game": game}
    for path in [
        *sorted(folder.glob("*.toml")),
        *(folder / OPTIONS / f"{o}.toml" for o in sorted(expansions)),
    ]:
        for name, table in read_toml(path).items():
            data[name] = data.get(name, {}) | table if isinstance(table, dict) else table
    return validated(definition_of(game).rulebook, data, str(folder))


def all_expansions(game: str) -> frozenset[str]:
    return frozenset(path.stem for path in (game_folder(game) / OPTIONS).glob("*.toml"))


def expansions_in(game: str, options: Any) -> frozenset[str]:
    """The options among these that are on and bring cards."""
    given = dict(options) if isinstance(options, Mapping) else {}
    model: Any = getattr(definition_of(game).rulebook.model_fields.get(OPTIONS), "annotation", None)
    return frozenset(
        name
        for name in all_expansions(game)
        if name in given and getattr(attempt(model, {name: given[name]})[0], name, False)
    )


def expansions_of(rulebook: Rulebook) -> frozenset[str]:
    return expansions_in(rulebook.game, rulebook.model_dump(include={OPTIONS}).get(OPTIONS))


def option_advice(rulebook: Rulebook, card_id: str) -> str:
    """For the id of a card that the rulebook lacks only because an option is off. Otherwise empty."""
    tables = shape_of(type(rulebook)).tables
    base = shipped_rulebook(rulebook.game)
    for option in sorted(all_expansions(rulebook.game) - expansions_of(rulebook)):
        full = shipped_rulebook(rulebook.game, frozenset({option}))
        if any(card_id in getattr(full, name).keys() - getattr(base, name).keys() for name in tables):
            return (
                f"'{card_id}' is in the game only with the option {option}. "
                f"Add --option {option}=true, or turn {OPTIONS}.{option} on in the variant."
            )
    return ""


def with_expansions(rulebook: AnyRulebook, options: Any) -> AnyRulebook:
    """With the cards of the options that these turn on. A card that has one of their ids stays."""
    turned_on = expansions_in(rulebook.game, options) - expansions_of(rulebook)
    if not turned_on:
        return rulebook
    base, full = shipped_rulebook(rulebook.game), shipped_rulebook(rulebook.game, turned_on)
    tables = {}
    for name in shape_of(type(rulebook)).tables:
        cards, known = getattr(rulebook, name), {*getattr(rulebook, name), *getattr(base, name)}
        tables[name] = cards | {key: card for key, card in getattr(full, name).items() if key not in known}
    return rulebook.model_copy(update=tables)


def without_expansions(rulebook: AnyRulebook, expansions: frozenset[str]) -> AnyRulebook:
    """Without the cards of those of these options that are off, unless a variant has changed them."""
    turned_off = expansions - expansions_of(rulebook)
    if not turned_off:
        return rulebook
    base, full = shipped_rulebook(rulebook.game), shipped_rulebook(rulebook.game, turned_off)
    tables = {}
    for name in shape_of(type(rulebook)).tables:
        kept, added = getattr(base, name), getattr(full, name)
        cards = getattr(rulebook, name).items()
        tables[name] = {key: card for key, card in cards if key in kept or card != added.get(key)}
    return validated(type(rulebook), dict(rulebook) | tables, OPTIONS)
