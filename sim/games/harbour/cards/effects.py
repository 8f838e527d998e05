"""The steps that an action is made of, as a card file gives them. Each is a kind and its numbers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sim.contract import Strict
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.counting import (
    Countable,
    Counting,
    Place,
    Where,
    counted_code,
    counted_text,
    place_text,
)
from sim.games.harbour.cards.goods import GOOD_TYPES, GOODS, MODES, STORAGE
from sim.games.harbour.cards.market import ANY_ORDER, HIGHEST_PRICE, LOWEST_PRICE, SWAP
from sim.wording import listed

Good = Literal["fish", "wood", "stone", "livestock"]
Goods = dict[Good, Annotated[int, Field(ge=0, le=STORAGE)]]
Mode = Annotated[
    Literal["mix", "same", "different"],
    Field(description="Any mix of types, all of the same type, or all different."),
]
Count = Annotated[int, Field(ge=1, le=STORAGE, description="How many goods.")]
Slot = Annotated[int, Field(ge=LOWEST_PRICE, le=HIGHEST_PRICE, description="The market slot, by its price.")]
Discount = Annotated[int, Field(ge=0, le=codes.MAX_COST, description="Dollars off the price.")]
Drawn = Annotated[
    int, Field(ge=1, le=codes.MAX_DRAWN, description="How many cards from the top of the deck.")
]
Task = tuple[int, int, int]  # kind, count, detail


def goods_text(goods: Mapping[Good, int] | Mapping[str, int]) -> str:
    return listed([f"{count} {name}" for name, count in goods.items() if count]) or "nothing"


def some_goods(count: int) -> str:
    return "1 good" if count == 1 else f"{count} goods"


def chosen_text(count: int, mode: Mode) -> str:
    how = {"mix": "your choice", "same": "one type", "different": "different types"}
    return f"{some_goods(count)} of {how[mode if count > 1 else 'mix']}"


def check_enough_types(count: int, mode: Mode) -> None:
    if mode == "different" and count > GOOD_TYPES:
        raise ValueError(f"there are only {GOOD_TYPES} different goods, not {count}.")


def _good_code(good: str) -> int:
    return codes.ANY_GOOD if good == "any" else GOODS.index(good)


class Pay(Strict):
    """Lose these goods."""

    kind: Literal["pay"] = Field(description="The kind of step.")
    goods: Goods = Field(description="The goods lost. A player who lacks them cannot take the action.")

    def text(self) -> str:
        return f"Pay {goods_text(self.goods)}."


class Gain(Strict):
    """Gain these goods."""

    kind: Literal["gain"] = Field(description="The kind of step.")
    goods: Goods = Field(description="The goods gained.")

    def text(self) -> str:
        return f"Gain {goods_text(self.goods)}."


class _OfChoice(Strict):
    count: Count = 1
    mode: Mode = "mix"

    @model_validator(mode="after")
    def _has_enough_types(self) -> Self:
        check_enough_types(self.count, self.mode)
        return self

    def chosen(self) -> str:
        return chosen_text(self.count, self.mode)


class PayAny(_OfChoice):
    """Lose goods of your choice."""

    kind: Literal["pay_any"] = Field(description="The kind of step.")

    def text(self) -> str:
        return f"Pay {self.chosen()}."


class GainAny(_OfChoice):
    """Gain goods of your choice."""

    kind: Literal["gain_any"] = Field(description="The kind of step.")

    def text(self) -> str:
        return f"Gain {self.chosen()}."

    def task(self) -> Task:
        return codes.GAIN_ANY, self.count, MODES.index(self.mode)


class GainOthers(Strict):
    """Gain several types that you did not just pay."""

    kind: Literal["gain_others"] = Field(description="The kind of step.")
    types: int = Field(ge=1, le=GOOD_TYPES, description="How many types.")
    each: Count

    def text(self) -> str:
        return f"Gain {self.each} each of {self.types} other types."

    def task(self) -> Task:
        return codes.GAIN_OTHERS, self.types, self.each


class GainPer(Counting):
    """Gain a good for each thing counted."""

    kind: Literal["gain_per"] = Field(description="The kind of step.")
    good: Literal[Good, "any"] = Field("any", description="The good gained; any is a mix of your choice.")
    per: Countable = Field(description="What is counted.")
    where: Where = "own"

    def text(self) -> str:
        good = "good of your choice" if self.good == "any" else self.good
        return f"Gain 1 {good} for each {counted_text(self.per, self.where)}."

    def task(self) -> Task:
        return codes.GAIN_PER, _good_code(self.good), counted_code(self.per, self.where)


class Double(Strict):
    """Gain as many of one good as you hold."""

    kind: Literal["double"] = Field(description="The kind of step.")
    good: Literal[Good, "any"] = Field("any", description="The good doubled; any is one of your choice.")

    def text(self) -> str:
        return f"Double your stock of {'one good of your choice' if self.good == 'any' else self.good}."

    def task(self) -> Task:
        return codes.DOUBLE, 0, _good_code(self.good)


class GainSlot(Strict):
    """Gain the good that has this price."""

    kind: Literal["gain_slot"] = Field(description="The kind of step.")
    slot: Slot
    count: Count = 1

    def text(self) -> str:
        return f"Gain {self.count} of the good whose price is ${self.slot}."

    def task(self) -> Task:
        return codes.GAIN_SLOT, self.count, self.slot


class Buy(Strict):
    """You may buy a building."""

    kind: Literal["buy"] = Field(description="The kind of step.")
    discount: Discount = 0

    def text(self) -> str:
        return f"You may buy a building{f' for ${self.discount} less' if self.discount else ''}."

    def task(self) -> Task:
        return codes.BUY, self.discount, 0


class BuyFromDeck(Strict):
    """You may buy from the centre or the deck's top cards. The rest go under."""

    kind: Literal["buy_from_deck"] = Field(description="The kind of step.")
    look: Drawn

    def text(self) -> str:
        return f"You may buy a building from the centre or from the top {self.look} of the deck."

    def task(self) -> Task:
        return codes.BUY, 0, self.look


class MarketSwap(Strict):
    """Swap two market markers."""

    kind: Literal["market_swap"] = Field(description="The kind of step.")

    def text(self) -> str:
        return "Swap two market markers."

    def task(self) -> Task:
        return codes.CHANGE_MARKET, 0, SWAP


class MarketMove(Strict):
    """Move a marker to this price. The others close up."""

    kind: Literal["market_move"] = Field(description="The kind of step.")
    to: Slot

    def text(self) -> str:
        return f"Move a market marker to ${self.to}."

    def task(self) -> Task:
        return codes.CHANGE_MARKET, 0, self.to


class MarketRearrange(Strict):
    """Put the market markers in any order."""

    kind: Literal["market_rearrange"] = Field(description="The kind of step.")

    def text(self) -> str:
        return "Rearrange the market."

    def task(self) -> Task:
        return codes.CHANGE_MARKET, 0, ANY_ORDER


class OpponentsGainAny(Strict):
    """Each opponent in turn gains goods of their choice."""

    kind: Literal["opponents_gain_any"] = Field(description="The kind of step.")
    count: Count = 1

    def text(self) -> str:
        return f"Each opponent gains {some_goods(self.count)} of their choice."

    def task(self) -> Task:
        return codes.OPPONENTS_GAIN, self.count, 0


class Steal(Strict):
    """Take goods of your choice from one opponent."""

    kind: Literal["steal"] = Field(description="The kind of step.")
    count: Count = 1

    def text(self) -> str:
        return f"Take {some_goods(self.count)} from one opponent."

    def task(self) -> Task:
        return codes.STEAL, self.count, 0


class Tax(Strict):
    """Each opponent gives you a good. With one opponent, also gain any good."""

    kind: Literal["tax"] = Field(description="The kind of step.")

    def text(self) -> str:
        return "Each opponent gives you 1 good; with only one opponent, also gain 1 good of your choice."

    def task(self) -> Task:
        return codes.TAX, 0, 0


class Copy(Strict):
    """Take another building's action, without moving or paying its toll."""

    kind: Literal["copy"] = Field(description="The kind of step.")
    source: Literal[Place, "deck_top", "revealed"] = Field(
        description="A building in one of the places that `where` names; the deck's top card, which goes "
        "under the deck and gives any one good if its action cannot be taken; or, if you like, the card "
        "revealed in a turn of a stay."
    )

    def text(self) -> str:
        if self.source == "revealed":
            return "You may take the revealed card's action."
        if self.source == "deck_top":
            return "Take the action of the deck's top card, or gain 1 good of your choice if you cannot."
        whose = (
            "an adjacent building" if self.source == "adjacent" else f"a building {place_text(self.source)}"
        )
        return f"Take the action of {whose}."

    def task(self) -> Task:
        if self.source == "revealed":
            return codes.COPY_REVEALED, 1, 0
        if self.source == "deck_top":
            return codes.COPY_DECK_TOP, 0, 0
        return codes.COPY, 0, codes.PLACES.index(self.source)


class HireBoat(Strict):
    """You may hire a boat for fewer goods, without moving."""

    kind: Literal["hire_boat"] = Field(description="The kind of step.")
    waive: int = Field(
        0, ge=0, le=STORAGE, description="Goods left out of the boat's price, its named goods first."
    )

    def text(self) -> str:
        return f"You may hire a boat{f' for {some_goods(self.waive)} less' if self.waive else ''}."

    def task(self) -> Task:
        return codes.HIRE, self.waive, 0


class NewsStand(Strict):
    """You may ship goods to hire a boat worth exactly this much more."""

    kind: Literal["news_stand"] = Field(description="The kind of step.")
    premium: int = Field(1, ge=0, le=codes.MAX_COST, description="Exactly how many dollars more.")

    def text(self) -> str:
        return f"You may ship goods to hire a boat worth ${self.premium} more than they fetch."

    def task(self) -> Task:
        return codes.NEWS_STAND, self.premium, 0


Payment = Pay | PayAny
Plain = (
    Gain | GainAny | GainOthers | GainPer | GainSlot | Double | MarketSwap | MarketMove | MarketRearrange
    | OpponentsGainAny | Steal | Tax
)  # fmt: skip
Spending = Buy | BuyFromDeck | Copy | HireBoat | NewsStand


def action_text(action: Sequence[Any]) -> str:
    return " ".join(step.text() for step in action) or "No action."
