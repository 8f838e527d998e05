"""What an ability can count, and a number that is worked out from such counts."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from sim.contract import Strict
from sim.games.le_havre.cards.effects import Amount, Positive
from sim.games.le_havre.cards.goods import ITEM_NAMES, ITEMS

MOST_COUNTED = 999  # no count goes higher, so that no product of counts can overflow
MOST_TERMS = 6

# What a player has. Those before FIRST_SYMBOL can change in the middle of a payment.
HOLDINGS = (
    *(name.replace("_", " ") for name in ITEM_NAMES),
    "good", "standard good", "upgraded good", "kind of good", "food", "energy", "visitor",
    "craftsman building", "economic building", "industrial building", "public building", "ship", "hammer",
    "fishing symbol", "building", "type of building",
    "wooden ship", "iron ship", "steel ship", "luxury liner", "place on a ship", "loan",
)  # fmt: skip
GOOD, STANDARD_GOOD, UPGRADED_GOOD, KIND_OF_GOOD, FOOD_HELD, ENERGY_HELD, VISITOR, FIRST_SYMBOL = range(
    ITEMS, ITEMS + 8
)
BUILDING, TYPE_OF_BUILDING, FIRST_SHIP_TYPE = range(HOLDINGS.index("building"), HOLDINGS.index("iron ship"))
PLACE_ON_A_SHIP, LOAN_HELD = HOLDINGS.index("place on a ship"), HOLDINGS.index("loan")

ON_THE_TABLE = (
    "player", "other player", "round", "round left", "token involved", "ship sent", "empty offer",
    "token on offer", *(f"{name} on offer" for name in ITEM_NAMES[:7]),
)  # fmt: skip
PLAYER, OTHER_PLAYER, ROUND, ROUND_LEFT, TOKEN_INVOLVED, SHIP_SENT = range(6)
EMPTY_OFFER, TOKEN_ON_OFFER, FIRST_OFFER = range(6, 9)

# A term is its scope plus its place in one of the two lists.
SCOPE = 64
OWN, RIVAL, OF_TOWN, OF_TABLE = range(0, 4 * SCOPE, SCOPE)
TERMS = {
    **{name: OWN + thing for thing, name in enumerate(HOLDINGS)},
    **{f"own {name}": OWN + thing for thing, name in enumerate(HOLDINGS)},
    **{f"rival {name}": RIVAL + thing for thing, name in enumerate(HOLDINGS)},
    **{f"town {HOLDINGS[thing]}": OF_TOWN + thing for thing in range(FIRST_SYMBOL, BUILDING + 1)},
    **{name: OF_TABLE + thing for thing, name in enumerate(ON_THE_TABLE)},
}
COUNTED_IN_SHORT = (
    f"one of {', '.join(HOLDINGS)}, each also with 'own' or 'rival' before it, and buildings and symbols "
    f"with 'town'; or one of {', '.join(ON_THE_TABLE)}"
)


def is_steady(name: str) -> bool:
    """Whether it stays the same while a payment is made."""
    thing = TERMS[name] % SCOPE
    return thing < TOKEN_INVOLVED if TERMS[name] >= OF_TABLE else thing >= FIRST_SYMBOL


def spaced(name: Any) -> Any:
    return name.replace("_", " ") if isinstance(name, str) else name


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


if TYPE_CHECKING:
    Counted = str
else:
    Counted = Annotated[
        Literal[tuple(TERMS)],
        BeforeValidator(spaced),
        Field(json_schema_extra={"in_short": COUNTED_IN_SHORT}),
    ]
CountedThings = Annotated[list[Counted], Field(max_length=MOST_TERMS), BeforeValidator(as_list)]


class Count(Strict):
    """A number: plus + times for every so many things counted. A bare number is times, a bare name is per."""

    model_config = ConfigDict(json_schema_extra={"shorthand": ["times", "per"]})

    times: Amount = Field(
        default=1, description="The number itself or, with per, what each counted thing adds."
    )
    per: CountedThings = Field(default=[], description="What is counted. Several things are added up.")
    every: Positive = Field(default=1, description="So many count as one. The rest is dropped.")
    in_sets: bool = Field(default=False, description="Whether only whole sets of the things in per count.")
    plus: Amount = Field(default=0, description="Added to the result.")
    most: Positive | None = Field(default=None, description="The result at most.")

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, given: Any) -> Any:
        if isinstance(given, str | list):
            return {"per": given}
        return {"times": given} if type(given) in (int, float) else given
