"""The things a player holds. The first seven are the offers, in their order on the board."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

from sim.wording import listed

ItemName = Literal[
    "franc", "fish", "wood", "clay", "iron", "grain", "cattle", "coal", "hides",
    "smoked_fish", "charcoal", "brick", "steel", "bread", "meat", "coke", "leather",
]  # fmt: skip
OfferName = Literal["franc", "fish", "wood", "clay", "iron", "grain", "cattle"]
ITEM_NAMES: tuple[ItemName, ...] = get_args(ItemName)

ITEMS = len(ITEM_NAMES)
OFFERS = len(get_args(OfferName))
FRANC, FISH, WOOD, CLAY, IRON, GRAIN, CATTLE, COAL, HIDES = range(9)
SMOKED_FISH, CHARCOAL, BRICK, STEEL, BREAD, MEAT, COKE, LEATHER = range(9, ITEMS)
UPGRADE = SMOKED_FISH - FISH  # from a standard good to its upgraded form

FOODS = (FISH, SMOKED_FISH, MEAT, BREAD, FRANC)
FUELS = (COKE, CHARCOAL, COAL, WOOD)

_PLURALS = {"franc": "francs", "brick": "bricks"}


def goods_text(amounts: Mapping[Any, float]) -> str:
    """Such as "2 wood, 1 brick and 3 francs"."""
    parts = []
    for name, amount in amounts.items():
        word = name.removesuffix("s") if amount == 1 else _PLURALS.get(name, name)
        if amount:
            parts.append(f"{amount:g} {word.replace('_', ' ')}")
    return listed(parts) or "nothing"


def names_text(names: Iterable[str], last: str = "or") -> str:
    """Such as "smoked fish or bread"."""
    return listed([name.replace("_", " ") for name in names], last)
