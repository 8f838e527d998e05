"""What a building can do: one model per kind, holding the card's numbers."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sim.contract import Strict
from sim.games.le_havre.cards.goods import ItemName, goods_text, names_text
from sim.wording import counted, listed

MAX_AMOUNT = 99
RATE_UNIT = 60  # fractional rates are kept in sixtieths, so halves, thirds, quarters and fifths are exact


def without_zeros(amounts: dict[ItemName, float]) -> dict[ItemName, float]:
    return {name: amount for name, amount in amounts.items() if amount}


Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
Rate = Annotated[float, Field(ge=0, le=MAX_AMOUNT)]
Goods = Annotated[dict[ItemName, Amount], AfterValidator(without_zeros)]
Rates = Annotated[dict[ItemName, Rate], AfterValidator(without_zeros)]
ShipType = Literal["wooden", "iron", "steel", "luxury_liner"]
Choices = Annotated[list[ItemName], Field(min_length=1, max_length=17)]


def ship_name(ship: str) -> str:
    return "luxury liner" if ship == "luxury_liner" else f"{ship} ship"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _rounding(gains: Iterable[float], energy: float = 0) -> str:
    """A sentence, if there are fractions."""
    if any(gain % 1 for gain in gains):
        return " Round the energy up and the gains down." if energy % 1 else " Round the gains down."
    return " Round the energy up." if energy % 1 else ""


def _how_often(limit: int | None) -> str:
    return "Any number of times" if limit is None else "Once" if limit == 1 else f"Up to {limit} times"


class NoAction(Strict):
    """No action."""

    kind: Literal["none"] = "none"

    def text(self) -> str:
        return "No action."


class Build(Strict):
    """Build proposed buildings."""

    kind: Literal["build"]
    count: int = Field(1, ge=1, le=3, description="Buildings per visit, at most.")
    wood_saved: Amount = Field(0, description="Wood saved. If above 0, the cost must include wood.")

    def text(self) -> str:
        text = "Build one building" if self.count == 1 else f"Build up to {self.count} buildings"
        return (
            f"{text} whose cost includes wood, paying {self.wood_saved} wood less."
            if self.wood_saved
            else f"{text}."
        )


class Gain(Strict):
    """Take goods or francs from the supply."""

    kind: Literal["gain"]
    get: Goods = Field({}, description="What the visitor gets.")
    per_hammer: Goods = Field({}, description="More for every hammer the visitor owns.")
    per_fishing: Goods = Field({}, description="More for every fishing symbol the visitor owns.")
    with_hammer: Goods = Field({}, description="More if the visitor owns any hammer.")
    extra: Goods = Field({}, description="More if the visitor chooses to pay extra_energy.")
    extra_energy: Amount = Field(0, description="Energy that the extra goods cost.")
    needs: Goods = Field({}, description="What the visitor must hold, and keeps.")

    def text(self) -> str:
        parts = [
            (self.get, ""),
            (self.per_hammer, " per hammer you own"),
            (self.per_fishing, " per fishing symbol you own"),
            (self.with_hammer, " if you own a hammer"),
            (self.extra, f" if you pay {self.extra_energy} energy"),
        ]
        gains = ", plus ".join(goods_text(goods) + when for goods, when in parts if goods) or "nothing"
        return f"If you hold {goods_text(self.needs)}, gain {gains}." if self.needs else f"Gain {gains}."


class Convert(Strict):
    """Turn goods into other goods or francs, repeatedly."""

    kind: Literal["convert"]
    give: Goods = Field(min_length=1, description="Handed in each time.")
    get: Rates = Field(description="Gained each time. Fractions add up and are rounded down.")
    limit: Positive | None = Field(None, description="Times per visit, at most. Empty for no limit.")
    energy_each: Rate = Field(0, description="Energy each time. Fractions add up and are rounded up.")
    energy_once: Amount = Field(0, description="Energy per visit.")
    get_once: Goods = Field({}, description="Gained once per visit.")
    substitutes: bool = Field(True, description="Whether brick may stand in for clay, and steel for iron.")

    @model_validator(mode="after")
    def _hands_something_in(self) -> Self:
        if not self.give:
            raise ValueError("give must name at least one good.")
        return self

    def text(self) -> str:
        energy = f" and {self.energy_each:g} energy" if self.energy_each else ""
        text = f"{_how_often(self.limit)}, turn {goods_text(self.give)}{energy} into {goods_text(self.get)}."
        text += _rounding(self.get.values(), self.energy_each)
        text += f" A visit costs {self.energy_once} energy." if self.energy_once else ""
        return text + (f" A visit also brings {goods_text(self.get_once)}." if self.get_once else "")


class Trade(Strict):
    """Make either or both of two exchanges."""

    kind: Literal["trade"]
    give: Goods = Field({}, description="Handed in each time.")
    food_each: Amount = Field(0, description="Food paid each time. All of it is paid as one sum.")
    get: Rates = Field(description="Gained each time. Fractions add up and are rounded down.")
    limit: Positive | None = Field(None, description="Times per visit, at most. Empty for no limit.")
    second_give: Goods = Field({}, description="As give, for the second exchange.")
    second_food_each: Amount = Field(0, description="As food_each, for the second exchange.")
    second_get: Rates = Field(description="As get, for the second exchange.")
    second_limit: Positive | None = Field(None, description="As limit, for the second exchange.")

    @model_validator(mode="after")
    def _both_cost_something(self) -> Self:
        if not (self.give or self.food_each) or not (self.second_give or self.second_food_each):
            raise ValueError("each exchange must cost goods or food.")
        return self

    def text(self) -> str:
        exchanges = [
            (self.give, self.food_each, self.get, self.limit),
            (self.second_give, self.second_food_each, self.second_get, self.second_limit),
        ]
        texts = []
        for give, food, get, limit in exchanges:
            cost = listed([goods_text(give)] * bool(give) + [f"{food} food"] * bool(food))
            texts.append(f"{_how_often(limit).lower()}, turn {cost} into {goods_text(get)}")
        return f"Either or both: {'; '.join(texts)}." + _rounding(
            [*self.get.values(), *self.second_get.values()]
        )


class Choose(Strict):
    """Take one each of several different goods."""

    kind: Literal["choose"]
    choices: Choices = Field(description="The goods on offer.")
    count: Amount = Field(0, description="Kinds taken.")
    per_craftsman: Amount = Field(0, description="More kinds for every craftsman building owned.")
    solo_limit: Positive | None = Field(None, description="Kinds at most in the solo game.")
    orders_specials: bool = Field(False, description="Whether the visitor orders the next two specials.")

    def text(self) -> str:
        per = f"{counted(self.per_craftsman, 'goods')} per craftsman building you own"
        count = counted(self.count, "goods")
        if self.per_craftsman:
            count = f"{count}, plus {per}" if self.count else per
        text = f"Take {count}, all different, from {names_text(self.choices)}."
        if self.solo_limit:
            text += f" Playing alone, take at most {self.solo_limit}."
        if self.orders_specials:
            text += " Then look at the next two special buildings, and put them back in either order."
        return text


class Barter(Strict):
    """Make either or both of two swaps of any goods for a chosen one."""

    kind: Literal["barter"]
    count: Positive = Field(description="Goods handed in for the first swap.")
    choices: Choices = Field(description="What the first swap offers.")
    second_count: Positive = Field(description="Goods handed in for the second swap.")
    second_choices: Choices = Field(description="What the second swap offers.")

    def text(self) -> str:
        return (
            f"Either or both: swap any {counted(self.count, 'goods')} for 1 {names_text(self.choices)}; "
            f"swap any {counted(self.second_count, 'goods')} for 1 {names_text(self.second_choices)}."
        )


class SellAny(Strict):
    """Sell any goods for francs."""

    kind: Literal["sell_any"]
    francs: Amount = Field(description="Francs for each upgraded good.")
    count: Positive = Field(description="Standard goods that make 1 franc.")

    def text(self) -> str:
        francs, goods = counted(self.francs, "francs"), counted(self.count, "standard goods")
        return f"Sell goods: {francs} per upgraded good, and 1 franc per {goods}."


class Wharf(Strict):
    """Build one ship."""

    kind: Literal["wharf"]
    bricks: Amount = Field(1, description="Bricks that modernise it, for ships that are not wooden.")

    def text(self) -> str:
        bricks = counted(self.bricks, "bricks")
        return f"Build a ship. The first one built here that is not wooden also costs {bricks}."


class ShipGoods(Strict):
    """Sell goods by ship."""

    kind: Literal["ship_goods"]
    energy_each: Amount = Field(description="Energy for each ship sent.")

    def text(self) -> str:
        return f"Sell goods by ship at their shipping values, paying {self.energy_each} energy per ship."


class EmptyOffers(Strict):
    """Take goods of each empty offer's kind."""

    kind: Literal["empty_offers"]
    count: Positive = Field(description="Taken for each empty offer.")

    def text(self) -> str:
        return f"For each empty offer space, gain {self.count} of its kind from the supply."


class TwoOffers(Strict):
    """Pay to take two neighbouring offers of goods."""

    kind: Literal["two_offers"]
    francs: Amount = Field(description="Francs paid to the supply.")

    def text(self) -> str:
        return f"Pay {goods_text({'franc': self.francs})} and take two neighbouring offers of goods."


class CancelLoans(Strict):
    """Cancel loans: a single loan, or all but one up to a limit."""

    kind: Literal["cancel_loans"]
    count: Positive = Field(description="Loans cancelled, at most.")
    francs: Amount = Field(0, description="Francs gained by a visitor who holds exactly 2 loans.")

    def text(self) -> str:
        francs = f" and gain {counted(self.francs, 'francs')}" if self.francs else ""
        most = self.count if self.count <= 2 else f"all but one, and at most {self.count}"
        return f"If you have 1 loan, cancel it. With 2, cancel one{francs}. With more, cancel {most}."


class Visitors(Strict):
    """Gain francs for other players in your buildings."""

    kind: Literal["visitors"]
    francs: Positive = Field(description="Francs for each such player.")

    def text(self) -> str:
        return f"Gain {goods_text({'franc': self.francs})} for each other player in your buildings."


class Exhibit(Strict):
    """Gain francs for goods that you keep."""

    kind: Literal["exhibit"]
    choices: Choices = Field(description="The goods that count.")
    count: Positive = Field(description="Goods that make 1 franc.")

    def text(self) -> str:
        return f"Gain 1 franc per {self.count} {names_text(self.choices)} that you hold. You keep them."


class Evict(Strict):
    """Send a player home and use that building, paying its fee too."""

    kind: Literal["evict"]
    francs: Amount = Field(description="Francs paid to that player.")

    def text(self) -> str:
        return f"Pay a player {goods_text({'franc': self.francs})} to leave a building, and use it."


class EndBonus(Strict):
    """No action. The owner scores more at the end."""

    kind: Literal["end_bonus"]
    per_craftsman: Amount = Field(0, description="Francs per craftsman building.")
    per_economic: Amount = Field(0, description="Francs per economic building.")
    per_industrial: Amount = Field(0, description="Francs per industrial building.")
    per_public: Amount = Field(0, description="Francs per public building.")
    per_ship: Amount = Field(0, description="Francs per ship.")
    per_good: Rate = Field(0, description="Francs per good held, rounded down.")

    def text(self) -> str:
        rates = {
            "craftsman building": self.per_craftsman,
            "economic building": self.per_economic,
            "industrial building": self.per_industrial,
            "public building": self.per_public,
            "ship": self.per_ship,
            "good": self.per_good,
        }
        parts = [f"{counted(rate, 'francs')} per {name}" for name, rate in rates.items() if rate]
        if not parts:
            return "At the end, score nothing."
        rounding = ", rounded down" if self.per_good % 1 else ""
        return f"At the end, score {listed(parts)} you own{rounding}."


class Yacht(Strict):
    """No action. While the town has it, a visitor to a wharf may swap a ship for it."""

    kind: Literal["yacht"]
    ship: ShipType = Field("iron", description="The type of ship that is handed in.")
    modernises: bool = Field(False, description="Whether a wharf that is not modern must be modernised.")

    def text(self) -> str:
        ship, wharf = with_article(ship_name(self.ship)), "modernised wharf" if self.modernises else "wharf"
        return f"While the town has it, a visitor to a {wharf} may swap {ship} for it."


class MoreCattle(Strict):
    """No action. The owner's small herd grows faster."""

    kind: Literal["more_cattle"]
    count: Positive = Field(description="Further cattle at a harvest.")
    limit: Positive = Field(description="The largest herd that gets them.")

    def text(self) -> str:
        return f"At each harvest, gain {self.count} more cattle if you have 2 to {self.limit}."


class SaveClay(Strict):
    """No action. The owner's buildings cost less clay or brick."""

    kind: Literal["save_clay"]
    count: Positive = Field(description="Bricks saved on each building or, if it names none, clay.")

    def text(self) -> str:
        return f"Each building that you build costs {self.count} clay or brick less."


class SaveEnergy(Strict):
    """No action. The owner pays less energy."""

    kind: Literal["save_energy"]
    count: Positive = Field(description="Energy saved in each action.")

    def text(self) -> str:
        return f"Each of your actions costs {self.count} energy less."


Action = Annotated[
    Build | Gain | Convert | Trade | Choose | Barter | SellAny | Wharf | ShipGoods | EmptyOffers | TwoOffers
    | CancelLoans | Visitors | Exhibit | Evict
    | NoAction | EndBonus | Yacht | MoreCattle | SaveClay | SaveEnergy,
    Field(discriminator="kind"),
]  # fmt: skip

# The kernels' numbers for the kinds. Those before NO_ACTION can be entered. "abilities" is no kind of
# action: it marks a card that is entered only for its abilities.
KIND_NAMES = (
    "build", "gain", "convert", "trade", "choose", "barter", "sell_any", "wharf", "ship_goods",
    "empty_offers", "two_offers", "cancel_loans", "visitors", "exhibit", "evict", "abilities",
    "none", "end_bonus", "yacht", "more_cattle", "save_clay", "save_energy",
)  # fmt: skip
KINDS = len(KIND_NAMES)
(
    BUILD, GAIN, CONVERT, TRADE, CHOOSE, BARTER, SELL_ANY, WHARF, SHIP_GOODS, EMPTY_OFFERS,
    TWO_OFFERS, CANCEL_LOANS, VISITORS, EXHIBIT, EVICT, ABILITIES,
    NO_ACTION, END_BONUS, YACHT, MORE_CATTLE, SAVE_CLAY, SAVE_ENERGY,
) = range(KINDS)  # fmt: skip
