"""The cards, rule numbers and options, as the files give them."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from sim.contract import Rulebook, Strict
from sim.games.harbour.cards.abilities import Abilities, Ability
from sim.games.harbour.cards.actions import Action
from sim.games.harbour.cards.codes import (
    MAX_BOARDS,
    MAX_BOATS,
    MAX_BUILDINGS,
    MAX_CENTRE,
    MAX_COST,
    MAX_SEATS,
)
from sim.games.harbour.cards.counting import Countable, Counting, Symbol, Where, counted_text
from sim.games.harbour.cards.effects import (
    Goods,
    Mode,
    action_text,
    check_enough_types,
    chosen_text,
)
from sim.games.harbour.cards.goods import STORAGE
from sim.games.harbour.cards.lasting import Lasting, NoAbility
from sim.games.seats import BySeat
from sim.wording import counted, listed

CardId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]+$", max_length=60)]


def symbols_text(symbols: Sequence[str]) -> str:
    return f"Symbols: {listed(symbol.replace('_', ' ') for symbol in symbols)}"


class _Named(Strict):
    name: str = Field(min_length=1, max_length=80, description="The name on the card.")
    provenance: str = Field("", max_length=500, description="Where its numbers and action come from.")
    stand_in: bool = Field(False, description="Whether part of it is made up in place of the printed card.")


class PointsPer(Counting):
    """Further points at the end of the game."""

    per: Countable = Field(description="What is counted, for the owner.")
    where: Where = "own"
    points: int = Field(ge=0, le=20, description="Points for each.")


class _Place(_Named):
    action: Action = Field([], description="The steps that a visitor takes.")
    or_action: Action = Field([], description="Steps that a visitor may take instead.")

    def actions_text(self) -> str:
        return " Or: ".join(map(action_text, filter(None, (self.action, self.or_action)))) or "No action."


class Building(_Place):
    group: Literal["base", "high_tide"] = Field(
        "base", description="high_tide cards play only with High Tide."
    )
    cost: int = Field(ge=0, le=MAX_COST, description="The price in dollars.")
    points: int = Field(ge=0, le=100, description="The points that it scores.")
    symbols: list[Literal[Symbol, "small_business", "bonus_action"]] = Field(
        [], max_length=6, description="Its symbols. Anchor, coin and warehouse count each time they appear."
    )
    second_space: Action = Field([], description="The steps of a space that opens while the first is taken.")
    points_per: PointsPer | None = Field(None, description="Further points at the end of the game.")
    while_here: Goods = Field(
        {},
        description="Goods for the pawn that stands here, each time another arrives on an adjacent building. "
        "It is short for such an ability.",
    )
    abilities: Abilities = []
    buyable: bool = Field(True, description="Whether it can be bought.")
    copyable: bool = Field(True, description="Whether another card may take its action.")
    intended: bool = Field(False, description="Whether the game is meant to turn on it. It is then no fault.")

    @model_validator(mode="after")
    def _has_no_rule_of_the_set_up(self) -> Self:
        if any(ability.rule.kind == "free_building" for ability in self.abilities):
            raise ValueError("free_building acts before the first turn, so only a character can have it.")
        return self

    def all_abilities(self) -> list[Ability]:
        """With the one that `while_here` is short for, last."""
        if not any(self.while_here.values()):
            return self.abilities
        short = {"when": "another player arrives next door", "while_here": True, "get": self.while_here}
        return [*self.abilities, Ability.model_validate(short)]

    def rules_text(self) -> str:
        parts = [self.actions_text(), *(ability.text() for ability in self.all_abilities())]
        if self.second_space:
            parts.append(f"Second space, while the first is taken: {action_text(self.second_space)}")
        if self.points_per and self.points_per.points:
            thing = counted_text(self.points_per.per, self.points_per.where)
            parts.append(
                f"At the end, score {counted(self.points_per.points, 'more points')} for each {thing}."
            )
        return " ".join(parts)

    def text(self) -> str:
        parts = [self.rules_text()]
        if self.symbols:
            parts.append(f"{symbols_text(self.symbols)}.")
        return " ".join(parts if self.buyable else [*parts, "Cannot be bought."])


class Boat(_Named):
    pay: Goods = Field({}, description="The goods lost to hire it.")
    pay_any: int = Field(0, ge=0, le=STORAGE, description="Further goods lost, of the hirer's choice.")
    mode: Mode = "mix"
    value: int = Field(ge=0, le=MAX_COST, description="The dollars that it adds to a purchase.")

    @model_validator(mode="after")
    def _has_enough_types(self) -> Self:
        check_enough_types(self.pay_any, self.mode)
        return self

    def price_text(self) -> str:
        named = [f"{count} {good}" for good, count in self.pay.items() if count]
        return listed(named + [chosen_text(self.pay_any, self.mode)] * bool(self.pay_any)) or "nothing"

    def text(self) -> str:
        return f"Hire for {self.price_text()}; return it for ${self.value} towards a building."


class Board(_Place):
    symbols: list[Symbol] = Field([], max_length=6, description="The symbols that its owner starts with.")


class Character(Board):
    group: Literal["base", "promo"] = Field(
        "base", description="promo boards are dealt only with that option."
    )
    ability: Lasting = Field(
        NoAbility(kind="none"),
        description="What its owner alone may do. It is short for an ability with this rule.",
    )
    abilities: Abilities = []

    def all_abilities(self) -> list[Ability]:
        """With the one that `ability` is short for, last."""
        if self.ability.kind == "none":
            return self.abilities
        return [*self.abilities, Ability.model_validate({"rule": self.ability})]


class Dummy(Board):
    goods: Goods = Field(description="The goods that it starts with.")


class Seat(Strict):
    goods: Goods = Field(
        {}, description="Further goods that this seat holds before it chooses its own. Any beyond 6 are lost."
    )
    points: int = Field(0, ge=0, le=20, description="Points that this seat starts with.")


class Seats(BySeat[Seat]):
    """A seat that is not at the table is passed over."""


class Numbers(Strict):
    """The rulebook's own numbers."""

    buildings_to_end: int = Field(ge=1, le=6, description="Buildings at ground level that end the game.")
    starting_goods: int = Field(ge=0, le=STORAGE, description="Goods of choice at the start.")
    extra_buildings: int = Field(
        ge=0,
        le=MAX_CENTRE - MAX_SEATS,
        description="Buildings in the centre beyond one a player. Solo play counts two.",
    )
    extra_boats: int = Field(ge=0, le=4, description="Boats beyond one a player.")
    inland_price: int = Field(ge=0, le=MAX_COST, description="Dollars from Inland Traders.")
    second_story_discount: int = Field(
        ge=0, le=MAX_COST, description="Dollars off a Small Business upstairs."
    )
    bonus_points: list[Annotated[int, Field(ge=0, le=100)]] = Field(
        min_length=STORAGE + 1,
        max_length=STORAGE + 1,
        description="A bonus card's points for 0 to 6 of its good.",
    )
    solo_moves: int = Field(ge=1, le=200, description="Turns to win in, without the Dummy.")
    turn_cap: int = Field(
        ge=1, le=500, description="Turns per player after which a game counts as unfinished."
    )


class Options(Strict):
    high_tide: bool = Field(
        default=False, description="High Tide's buildings and boats join, but never with inland_traders."
    )
    characters: bool = Field(
        default=False, description="Each player keeps one of two characters, instead of the plain board."
    )
    promos: bool = Field(default=False, description="With characters, deal the promotional ones too.")
    bonus_cards: bool = Field(default=False, description="Each player has a secret good that scores.")
    inland_traders: bool = Field(
        default=False, description="One of each good may be sold towards a purchase."
    )
    finish_round: bool = Field(
        default=False,
        description="The game ends with the last building's round, as the publisher's description has it.",
    )
    first_game: bool = Field(default=False, description="Players start with one of each good.")
    dummy: bool = Field(
        default=True, description="A solo player faces the Training Dummy, and not an unofficial turn limit."
    )

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if self.high_tide and self.inland_traders:
            raise ValueError("High Tide is played without Inland Traders: turn one of them off.")
        return self


class HarbourRulebook(Rulebook):
    options: Options = Field(Options(), description="The optional rules in use.")
    rules: Numbers = Field(description="The rulebook's own numbers.")
    seats: Seats = Field(Seats(), description="Further starting goods, by seat.")
    buildings: dict[CardId, Building] = Field(max_length=MAX_BUILDINGS, description="The deck.")
    boats: dict[CardId, Boat] = Field(max_length=MAX_BOATS, description="High Tide's boats.")
    characters: dict[CardId, Character] = Field(
        max_length=MAX_BOARDS - 2, description="The character boards."
    )
    plain_board: Board = Field(description="The board that everyone has in a game without characters.")
    training_dummy: Dummy = Field(description="The solo opponent's board.")

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for card_id in sorted(self.boats.keys() & self.buildings.keys()):
            raise ValueError(f"boats.{card_id}: a building has this id too. Give one of them another.")
        return self

    def buildings_in_play(self) -> dict[str, Building]:
        high_tide = self.options.high_tide
        return {key: card for key, card in self.buildings.items() if high_tide or card.group == "base"}

    def boats_in_play(self) -> dict[str, Boat]:
        return self.boats if self.options.high_tide else {}

    def characters_in_play(self) -> dict[str, Character]:
        groups = ("base", "promo") if self.options.promos else ("base",)
        dealt = self.characters if self.options.characters else {}
        return {key: board for key, board in dealt.items() if board.group in groups}
