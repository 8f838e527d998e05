"""Le Havre's cards and rule numbers, as files hold them."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from sim.contract import Rulebook, Strict
from sim.errors import suggestion
from sim.games.le_havre.cards.abilities import ABILITIES_PER_CARD, MAX_ABILITIES, THIS_CARD, Ability
from sim.games.le_havre.cards.effects import (
    KIND_NAMES,
    NO_ACTION,
    Action,
    Amount,
    Goods,
    NoAction,
    Positive,
    ShipType,
)
from sim.games.le_havre.cards.goods import OfferName
from sim.games.seats import BySeat

MAX_BUILDINGS = 128
MAX_DRAWN = 12  # special buildings in the face-down pile
MAX_ROUND_CARDS = 32
MAX_STANDING = 60  # start, standard and drawn special buildings in one game; each has a bit in a mask
MAX_MONEY = 999
TILES = 7
NEEDS_OPTION = " The further special buildings need more_specials=true."

SHIP_TYPE_NAMES: tuple[ShipType, ...] = get_args(ShipType)

Money = Annotated[int, Field(ge=0, le=MAX_MONEY)]
PlayerCounts = Annotated[list[Annotated[int, Field(ge=1, le=5)]], Field(max_length=5)]
CardId = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,60}$")]
Name = Annotated[str, Field(min_length=1, max_length=80)]
Provenance = Literal["confirmed", "single-source", "recalled", "printed", "variant"]
TownBuilds = Literal["none", "standard", "special"]


class Building(Strict):
    name: Name = Field(description="The name on the card.")
    group: Literal["start", "standard", "special"] = Field(
        "standard", description="Start: the town has it. Standard: in a proposal pile. Special: face down."
    )
    expansion: Literal["none", "hameau", "promo"] = Field(
        "none", description="The further set that it is from. Such a card needs the option more_specials."
    )
    number: int = Field(15, ge=0, le=999, description="Orders a proposal pile, lowest on top.")
    value: Money = Field(description="Francs it scores. It sells for half.")
    price: Money | None = Field(None, description="Francs to buy it. Empty if it cannot be bought.")
    build: Goods = Field(
        {},
        description="Goods to build it. Empty if it cannot be built. A special building with such a cost "
        "waits, once turned up, for an empty proposal pile.",
    )
    entry: dict[Literal["food", "franc"], Amount] = Field(
        {},
        description="The entry fee. With both food and francs, the visitor pays one or the other.",
        json_schema_extra={"either": True},
    )
    type: Literal["craftsman", "economic", "industrial", "public", "ship", "none"] = Field(
        "none", description="The type, which end bonuses and some actions count."
    )
    hammers: int = Field(0, ge=0, le=9, description="Hammer symbols.")
    fishing: int = Field(0, ge=0, le=9, description="Fishing symbols.")
    action: Action = Field(NoAction(), description="What it does.")
    abilities: list[Ability] = Field(
        [],
        max_length=ABILITIES_PER_CARD,
        description="What else it does, and when. They apply in this order.",
    )
    sellable: bool = Field(True, description="Whether its owner may sell it.")
    tops_a_pile: bool = Field(
        False, description="Whether, once turned up, it covers the proposal with the highest number."
    )
    players: PlayerCounts = Field([1, 2, 3, 4, 5], description="Player counts whose standard game uses it.")
    players_short: PlayerCounts = Field([1, 2, 3, 4, 5], description="The same for the shortened game.")
    in_town_short: PlayerCounts = Field([], description="Counts whose shortened game starts with it built.")
    intended: bool = Field(False, description="Whether the game is meant to turn on it. It is then no fault.")
    provenance: Provenance = Field("variant", description="How well the card's figures are known.")
    sources: list[Name] = Field([], max_length=12, description="Where the figures come from.")
    note: str = Field("", max_length=300, description="A doubt about the card.")

    def abilities_with(self, players: int) -> list[Ability]:
        return [ability for ability in self.abilities if players in ability.players]

    def kind_with(self, players: int) -> str:
        """One of `KIND_NAMES`."""
        is_entered = any(ability.when == "visit" for ability in self.abilities_with(players))
        return "abilities" if is_entered and self.action.kind == "none" else self.action.kind

    @model_validator(mode="after")
    def _can_be_visited(self) -> Self:
        kind = self.action.kind
        is_closed = kind == "evict" or KIND_NAMES.index(kind) > NO_ACTION
        if is_closed and any(ability.when == "visit" for ability in self.abilities):
            raise ValueError(f"an action of the kind '{kind}' leaves no room for an ability at a visit.")
        return self


class Ship(Strict):
    """A type of ship. Values are on the round cards."""

    build: Goods = Field(description="Materials to build it.")
    energy: Amount = Field(description="Energy to build it.")
    price: Money | None = Field(None, description="Francs to buy it. Empty if it cannot be bought.")
    food: list[Amount] = Field(min_length=5, max_length=5, description="Food a round, for 1 to 5 players.")
    capacity: int = Field(ge=0, le=20, description="Goods it carries.")
    provenance: Provenance = Field("variant", description="How well the figures are known.")
    sources: list[Name] = Field([], max_length=12, description="Where the figures come from.")


Positions = Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(min_length=5, max_length=5)]


class RoundCard(Strict):
    """A round, and on its back a ship. Each list has an entry for 1, 2, 3, 4 and 5 players."""

    name: Name = Field(description="The name that reports give the ship.")
    ship: ShipType = Field(description="The type of the ship on its back.")
    ship_value: Money = Field(description="Francs that the ship scores.")
    harvest: bool = Field(description="Whether the round ends with a harvest.")
    food: list[Amount] = Field(min_length=5, max_length=5, description="Food due, for 1 to 5 players.")
    town: list[TownBuilds] = Field(min_length=5, max_length=5, description="What the town builds.")
    order: Positions = Field(description="Its place in the standard game; 0 where it is not used.")
    order_short: Positions = Field(description="Its place in the shortened game; 0 where it is not used.")
    starts_short: list[Literal["none", "seat_1", "seat_2", "pile"]] = Field(
        ["none"] * 5, min_length=5, max_length=5, description="Where the shortened game starts the ship."
    )
    provenance: Provenance = Field("variant", description="How well the card's figures are known.")
    sources: list[Name] = Field([], max_length=12, description="Where the figures come from.")


class Loan(Strict):
    receive: Positive = Field(description="Francs that a loan brings.")
    repay: Amount = Field(description="Francs that repay a loan.")
    end_penalty: Amount = Field(description="Francs that a loan costs at scoring.")
    interest: Amount = Field(description="Francs due each round from a player with any loans.")
    heavy_interest: Amount | None = Field(
        None,
        description="House rule: the interest for at least as many loans as there are players. Not solo.",
    )
    interest_per_loan: Amount = Field(
        0, description="House rule: francs due each round for every loan. Above 0, it is the only interest."
    )


class Setup(Strict):
    player: Goods = Field(description="What each player starts with.")
    offers: dict[OfferName, Amount] = Field(description="What the offers start with.")
    special_buildings: int = Field(ge=0, le=MAX_DRAWN, description="Special buildings in the face-down pile.")


class Seat(Strict):
    goods: Goods = Field({}, description="Further goods and francs that this seat starts with.")


class Seats(BySeat[Seat]):
    """A seat that is not at the table is passed over."""


class SupplyTile(Strict):
    goods: dict[OfferName, Annotated[int, Field(ge=0, le=9)]] = Field(description="Added to the offers.")
    interest: bool = Field(False, description="Whether interest is due on it.")


class Food(Strict):
    fish: Positive = Field(description="Food in a fish.")
    smoked_fish: Positive = Field(description="Food in a smoked fish.")
    bread: Positive = Field(description="Food in a bread.")
    meat: Positive = Field(description="Food in a meat.")


class Energy(Strict):
    wood: Positive = Field(description="Energy in a wood.")
    charcoal: Positive = Field(description="Energy in a charcoal.")
    coal: Positive = Field(description="Energy in a coal.")
    coke: Positive = Field(description="Energy in a coke.")


class Shipping(Strict):
    """Francs that each good fetches by ship."""

    fish: Amount
    wood: Amount
    clay: Amount
    iron: Amount
    grain: Amount
    cattle: Amount
    coal: Amount
    hides: Amount
    smoked_fish: Amount
    charcoal: Amount
    brick: Amount
    steel: Amount
    bread: Amount
    meat: Amount
    coke: Amount
    leather: Amount


class Options(Strict):
    length: Literal["standard", "short"] = Field(
        "standard",
        description="The short game has fewer rounds and buildings, a richer start and no special buildings.",
    )
    more_specials: bool = Field(default=False, description="The further special buildings join the deck.")
    first_specials: list[CardId] = Field(
        default=[],
        max_length=MAX_DRAWN,
        description="The ids of special buildings that are turned up first, in order, if the player count "
        "uses them. Until all have come up, nobody reorders the pile.",
    )

    @field_validator("first_specials", mode="before")
    @classmethod
    def _split_at_commas(cls, ids: Any) -> Any:
        return re.findall(r"[^,\s]+", "" if ids == "none" else ids) if isinstance(ids, str) else ids


class LeHavreRulebook(Rulebook):
    options: Options = Options(length="standard")
    buildings: dict[CardId, Building] = Field(max_length=MAX_BUILDINGS)
    ships: dict[ShipType, Ship] = Field(min_length=len(SHIP_TYPE_NAMES))
    rounds: dict[CardId, RoundCard] = Field(max_length=MAX_ROUND_CARDS)
    supply_tiles: dict[CardId, SupplyTile] = Field(min_length=TILES, max_length=TILES)
    setup: Setup
    setup_short: Setup
    seats: Seats = Field(Seats(), description="Further starting goods, by seat.")
    loan: Loan
    food: Food
    energy: Energy
    shipping: Shipping

    @model_validator(mode="after")
    def _fits_the_engine(self) -> Self:
        for shared in self.buildings.keys() & self.rounds.keys():
            raise ValueError(f"'{shared}' is the id of both a building and a round card.")
        standing = sum(building.group != "special" for building in self.buildings.values())
        standing += max(self.setup.special_buildings, self.setup_short.special_buildings)
        if standing > MAX_STANDING:
            raise ValueError(f"a game can hold {MAX_STANDING} buildings, and this one would hold {standing}.")
        return self

    @model_validator(mode="after")
    def _abilities_fit(self) -> Self:
        count = sum(len(building.abilities) for building in self.buildings.values())
        if count > MAX_ABILITIES:
            raise ValueError(f"the cards can have {MAX_ABILITIES} abilities in all, and these have {count}.")
        known = [THIS_CARD, *self.buildings, *self.rounds]
        for card_id, building in self.buildings.items():
            # A variant may remove a card that one of an expansion names.
            for ability in building.abilities if building.expansion == "none" else ():
                if ability.card and ability.card not in known:
                    advice = suggestion(ability.card, known) + self._option_hint(ability.card)
                    raise ValueError(
                        f"an ability of '{card_id}' names the unknown card '{ability.card}'. {advice}"
                    )
        return self

    @model_validator(mode="after")
    def _can_turn_up_the_first_specials(self) -> Self:
        first, drawn = self.options.first_specials, self.chosen_setup.special_buildings
        specials = [card_id for card_id, building in self.buildings.items() if building.group == "special"]
        for card_id in first:
            if card_id not in specials:
                advice = suggestion(card_id, specials) + self._option_hint(card_id)
                raise ValueError(f"first_specials: '{card_id}' is not a special building. {advice}")
            if first.count(card_id) > 1:
                raise ValueError(f"first_specials: '{card_id}' is named twice.")
        if len(first) > drawn:
            raise ValueError(
                f"first_specials names {len(first)}, and this game draws {drawn} special buildings."
            )
        return self

    def _option_hint(self, card_id: str) -> str:
        return "" if card_id in self.buildings or self.options.more_specials else NEEDS_OPTION

    @property
    def chosen_setup(self) -> Setup:
        return self.setup_short if self.is_short else self.setup

    @property
    def is_short(self) -> bool:
        return self.options.length == "short"
