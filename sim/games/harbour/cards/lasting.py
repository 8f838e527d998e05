"""The lasting abilities, which change a rule for a card's owner. Each is a kind and its numbers."""

from typing import Annotated, Literal

from pydantic import Field

from sim.contract import Strict
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.harbour.cards.effects import Count, Drawn, Good, Slot, some_goods
from sim.games.harbour.cards.goods import GOODS, one
from sim.games.harbour.cards.market import LOWEST_PRICE
from sim.wording import counted

Dollars = Annotated[int, Field(ge=1, le=10, description="How many dollars.")]
Points = Annotated[int, Field(ge=1, le=10, description="Points for each.")]
NamedGood = Annotated[Good, Field(description="The good.")]


class NoAbility(Strict):
    """No ability."""

    kind: Literal["none"] = Field(description="The kind of ability.")


class Transmute(Strict):
    """Once a turn, before or after the action, discard any good to turn some of one type into another."""

    kind: Literal["transmute"] = Field(description="The kind of ability.")
    count: Count = 2


class KeepExcess(Strict):
    """In a purchase, shipping loses only as many goods as the slot demands."""

    kind: Literal["keep_excess"] = Field(description="The kind of ability.")


class SlotBonus(Strict):
    """In a purchase, shipping the good in one slot brings more money."""

    kind: Literal["slot_bonus"] = Field(description="The kind of ability.")
    slot: Slot
    dollars: Dollars = 1


class ShareBuilding(Strict):
    """Except by a Bonus Action, you may move to an occupied building. Its visitor gains goods of choice."""

    kind: Literal["share_building"] = Field(description="The kind of ability.")
    count: Count = 1


class ShipShort(Strict):
    """You may ship one good with fewer than its slot demands, though never with none."""

    kind: Literal["ship_short"] = Field(description="The kind of ability.")
    good: NamedGood
    count: Count = 1


class CheaperPay(Strict):
    """An action's payment is smaller by goods of your choice. Tolls and boats are not."""

    kind: Literal["cheaper_pay"] = Field(description="The kind of ability.")
    count: Count = 1


class SymbolVarietyPoints(Strict):
    """Score for each of anchor, coin, top hat and warehouse that you own at all."""

    kind: Literal["symbol_variety_points"] = Field(description="The kind of ability.")
    points: Points = 1


class GainOnBuy(Strict):
    """After each purchase, gain goods of your choice."""

    kind: Literal["gain_on_buy"] = Field(description="The kind of ability.")
    count: Count = 1


class PointsPerBuilding(Strict):
    """Score for each building that you bought."""

    kind: Literal["points_per_building"] = Field(description="The kind of ability.")
    points: Points = 1


class FreeVisit(Strict):
    """You pay no toll, and gain goods of your choice after using an opponent's building."""

    kind: Literal["free_visit"] = Field(description="The kind of ability.")
    count: Count = 1


class ChangeInGoods(Strict):
    """After a purchase, gain a good of your choice for each dollar overpaid, up to a limit."""

    kind: Literal["change_in_goods"] = Field(description="The kind of ability.")
    count: Count = 2


class BigDiscount(Strict):
    """Buildings from a given printed cost up are cheaper."""

    kind: Literal["big_discount"] = Field(description="The kind of ability.")
    from_cost: int = Field(ge=0, le=MAX_COST, description="The lowest printed cost that gets the discount.")
    dollars: Dollars = 1


class SwapAfterBuy(Strict):
    """After a purchase has moved the market, you may swap two markers."""

    kind: Literal["swap_after_buy"] = Field(description="The kind of ability.")


class Beg(Strict):
    """When an opponent gains goods at their own starting building, gain goods of your choice."""

    kind: Literal["beg"] = Field(description="The kind of ability.")
    count: Count = 1


class ExtraGood(Strict):
    """Each time you gain one good, gain more of it. The steps of one action count as one time. In another
    player's turn, each one that you gain does."""

    kind: Literal["extra_good"] = Field(description="The kind of ability.")
    good: NamedGood
    count: Count = 1


class Royalty(Strict):
    """When anyone ships one good for a purchase, gain some of it afterwards."""

    kind: Literal["royalty"] = Field(description="The kind of ability.")
    good: NamedGood
    count: Count = 1


class FreeBuilding(Strict):
    """At the start, take one of the deck's top cards. It scores nothing and does not bring the end nearer."""

    kind: Literal["free_building"] = Field(description="The kind of ability.")
    look: Drawn = 2


class PricePoints(Strict):
    """Score the price that one good has at the end."""

    kind: Literal["price_points"] = Field(description="The kind of ability.")
    good: NamedGood


class KeepEach(Strict):
    """In a purchase, keep some of each type that you ship."""

    kind: Literal["keep_each"] = Field(description="The kind of ability.")
    count: Count = 1


Lasting = Annotated[
    NoAbility | Transmute | KeepExcess | SlotBonus | ShareBuilding | ShipShort | CheaperPay
    | SymbolVarietyPoints | GainOnBuy | PointsPerBuilding | FreeVisit | ChangeInGoods | BigDiscount
    | SwapAfterBuy | Beg | ExtraGood | Royalty | FreeBuilding | PricePoints | KeepEach,
    Field(discriminator="kind"),
]  # fmt: skip


_TEXTS = {
    "none": "",
    "transmute": "Once a turn, you may discard a good to turn {goods} of one type into another type.",
    "keep_excess": "When you buy, shipping loses only as many goods as the slot demands.",
    "slot_bonus": "When you buy, shipping the ${slot} good brings ${dollars} more.",
    "share_building": "You may move to an occupied building; its visitor gains {goods} of their choice.",
    "ship_short": "You may ship {good} with {count} fewer than its slot demands.",
    "cheaper_pay": "Actions cost you {goods} less.",
    "symbol_variety_points": "At the end, score {score} for each kind of symbol you own.",
    "gain_on_buy": "After each purchase, gain {goods} of your choice.",
    "points_per_building": "At the end, score {score} for each building you bought.",
    "free_visit": "You pay no toll, and gain {goods} of your choice at an opponent's building.",
    "change_in_goods": "After a purchase, gain a good for each dollar overpaid, up to {count}.",
    "big_discount": "Buildings that cost ${from_cost} or more are ${dollars} cheaper for you.",
    "swap_after_buy": "After a purchase, you may swap two market markers.",
    "beg": "When an opponent gains goods at their own starting building, gain {goods} of your choice.",
    "extra_good": "Each time you gain {good}, gain {count} more.",
    "royalty": "When anyone ships {good} for a purchase, gain {count} {good}.",
    "free_building": "Start with one of the deck's top {look} buildings, which scores no points.",
    "price_points": "At the end, score 1 point for each dollar of the price of {good}.",
    "keep_each": "When you buy, keep {count} of each type that you ship.",
}


def lasting_text(rule: Lasting) -> str:
    fields = dict(rule)
    goods, score = some_goods(fields.get("count", 0)), counted(fields.get("points", 0), "points")
    return _TEXTS[rule.kind].format(**fields, goods=goods, score=score)


def packed_lasting(rule: Lasting) -> int:
    """How much it gives. If it is about one good or slot, that amount is in the good's or the slot's lane."""
    fields = dict(rule)
    count: int = next((fields[key] for key in ("count", "dollars", "points", "look") if key in fields), 1)
    lane = (
        GOODS.index(fields["good"]) if "good" in fields else fields.get("slot", LOWEST_PRICE) - LOWEST_PRICE
    )
    return count * one(lane)
