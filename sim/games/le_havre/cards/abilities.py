"""An ability: a trigger, and the steps that it sets off. docs/abilities.md is its manual."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from sim.contract import Strict
from sim.games.le_havre.cards import triggers
from sim.games.le_havre.cards.counts import Count, Counted, CountedThings, as_list, is_steady
from sim.games.le_havre.cards.effects import MAX_AMOUNT, Amount, Goods, Positive, ShipType, without_zeros
from sim.games.le_havre.cards.goods import ITEM_NAMES, ITEMS, OFFERS, SMOKED_FISH, ItemName, OfferName
from sim.games.le_havre.cards.triggers import TRIGGERS, Actor, ExtraAction, Fate, Payee, Payer, Trigger, Whose

ABILITIES_PER_CARD = 6
MAX_ABILITIES = 256  # of all cards together
MOST_CONDITIONS = 4
THIS_CARD = "this"

CostName = Literal[ItemName, "food", "energy", "loan"]
COST_NAMES: tuple[str, ...] = get_args(CostName)
COSTS = len(COST_NAMES)
FOOD, ENERGY, LOAN = range(ITEMS, COSTS)
BuildingType = Literal["craftsman", "economic", "industrial", "public"]

Costs = Annotated[dict[CostName, Amount], AfterValidator(without_zeros)]
_SIGNED = Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)
Gains = Annotated[dict[ItemName, Annotated[float, _SIGNED]], AfterValidator(without_zeros)]
Savings = Annotated[
    dict[Literal[ItemName, "food", "energy"], Annotated[int, _SIGNED]], AfterValidator(without_zeros)
]
Conditions = Annotated[dict[Counted, Amount], Field(max_length=MOST_CONDITIONS)]
Among = Annotated[
    list[Literal[ItemName, "standard", "upgraded"]], Field(max_length=19), BeforeValidator(as_list)
]
Sorts = Annotated[
    list[Literal[ItemName, BuildingType, ShipType]], Field(max_length=17), BeforeValidator(as_list)
]

_GROUPS = {"standard": ITEM_NAMES[1:SMOKED_FISH], "upgraded": ITEM_NAMES[SMOKED_FISH:]}
_SAVED = {
    triggers.BUILDS: ITEM_NAMES,
    triggers.BUILDS_SHIP: (*ITEM_NAMES, "energy"),
    triggers.SHIPS: ("energy",),
    triggers.VISITS: ("energy",),
    triggers.BUYS: ("franc",),
    triggers.PAYS_INTEREST: ("franc",),
    triggers.AT_FEEDING: ("food",),
}
_AT_SCORING = {"when", "players", "needs", "at_most", "get", "per", "every", "in_sets", "most"}


class _Counted(Strict):
    """A bare number stands for the key `count`."""

    model_config = ConfigDict(json_schema_extra={"shorthand": ["count"]})

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, given: Any) -> Any:
        return {"count": given} if type(given) in (int, float) else given


class Basket(_Counted):
    """Goods of the player's choice. A bare number is the count."""

    count: Count | None = Field(
        None, description="Goods in all: exactly so many given, or up to so many got. Empty for any number."
    )
    fewest: Positive | None = Field(
        None, description="Goods in all, at least. With it, count is only the most."
    )
    among: Among = Field(
        [], description="The kinds: goods, franc, standard or upgraded. Empty for all sixteen goods."
    )
    each: Positive | None = Field(None, description="Of one kind, at most.")
    kinds: Positive | None = Field(None, description="Different kinds, at most.")
    only_held: bool = Field(False, description="Whether the player must already hold the kind.")
    price: Amount = Field(0, description="Francs for each good: paid for one got, gained for one given.")
    prices: dict[ItemName, Amount] = Field({}, description="The kinds that have another price.")
    plus_shipping: bool = Field(False, description="Whether a good's shipping value is added to its price.")

    @property
    def goods(self) -> list[str]:
        named = {good for name in self.among for good in _GROUPS.get(name, (name,))}
        return [name for name in ITEM_NAMES if name in (named or ITEM_NAMES[1:])]

    @property
    def is_priced(self) -> bool:
        return bool(self.price or self.prices or self.plus_shipping)


class Offers(_Counted):
    """Whole offers. A bare number is the count."""

    count: int = Field(1, ge=1, le=OFFERS, description="Offers taken, as far as enough fit. 7 takes all.")
    among: Annotated[list[OfferName], Field(max_length=OFFERS), BeforeValidator(as_list)] = Field(
        [], description="The offers to choose from. Empty for all seven."
    )
    smallest: Positive = Field(1, description="Tokens that an offer holds at least.")
    largest: Positive | None = Field(None, description="Tokens that an offer holds at most.")


class Ability(Strict):
    """A trigger, and what then happens. 'You' are the visitor at a visit, and otherwise the card's owner."""

    when: Trigger = Field(description="The trigger. With 'visit' the building can be entered.")
    only: Sorts = Field(
        [],
        description="The goods, building types or ship types that the deed must concern. "
        "Only those goods are counted.",
    )
    card: Annotated[str, Field(pattern=r"^[a-z0-9_]{1,60}$")] | None = Field(
        None,
        description=f"The id of the card that the deed must concern. A card answers its own building, "
        f"buying or selling only with '{THIS_CARD}'.",
    )
    whose: Whose = Field("any", description="Where that card must have been.")
    players: list[Annotated[int, Field(ge=1, le=5)]] = Field(
        [1, 2, 3, 4, 5], max_length=5, description="Player counts at which the ability exists."
    )
    who: Actor = Field("you", description="Who carries out the steps, and whose things are counted.")
    needs: Conditions = Field(
        {}, description=f"Up to {MOST_CONDITIONS} counted things that they must have at least, and keep."
    )
    at_most: Conditions = Field({}, description="The same, for what they may have at most.")
    give: Costs = Field(
        {},
        description="Handed in each time: goods, francs, food, energy, or a loan, which is cancelled. "
        "Food and energy are each paid as one sum.",
    )
    give_per: Count | None = Field(None, description="A count that multiplies give.")
    give_any: Basket | None = Field(
        None, description="A basket of goods of their choice, handed in each time."
    )
    paid_to: Payee = Field("supply", description="The one player who receives what is handed in or lost.")
    get: Gains = Field(
        {},
        description="Goods and francs gained each time. Fractions add up within one use, and are "
        "rounded down. An amount below 0 is lost.",
    )
    per: CountedThings = Field([], description="Counted things, whose sum multiplies get and save.")
    every: Positive = Field(1, description="So many of per count as one. The rest is dropped.")
    in_sets: bool = Field(False, description="Whether only whole sets of the things in per count.")
    most: Positive | None = Field(None, description="What per multiplies by, at most.")
    paid_by: Payer = Field("supply", description="Who hands over get, each as far as they have it.")
    get_any: Basket | None = Field(None, description="A basket of goods of their choice, gained each time.")
    same_value: bool = Field(
        False, description="Whether get_any is other kinds, of give_any's shipping value."
    )
    other_kinds: bool = Field(False, description="Whether get_any cannot have a kind that give_any has.")
    borrow: int = Field(
        0, ge=0, le=9, description="Loans taken each time, with their francs. They set off no ability."
    )
    limit: Count | None = Field(
        None,
        description="A count: the times at most, or exactly if there is no decision. If it is empty, a plain "
        "exchange at a visit has no limit, and all else happens once.",
    )
    substitutes: bool = Field(True, description="Whether brick may stand in for clay, and steel for iron.")
    offers: Offers | None = Field(None, description="Whole offers that they take.")
    extra_action: ExtraAction = Field(
        "none", description="A further main action, with its fees. One earned out of turn follows their next."
    )
    this_card: Fate = Field("stays", description="What becomes of this card. Taking it is free.")
    save: Savings = Field(
        {},
        description="What the deed costs less, or below 0 more: materials for building, energy for a ship, "
        "shipment or visit, francs for a purchase or interest, and food at feeding.",
    )
    burn: Goods = Field({}, description="The energy that a good gives in the deed.")
    free_entry: bool = Field(False, description="Whether the visit costs no entry fee.")
    either: bool = Field(False, description="Of a card's abilities with this, a player uses one at most.")
    required: bool = Field(
        False,
        description="Whether it cannot be declined. Without an action, the building is closed to a "
        "player who could not use it.",
    )

    @property
    def event(self) -> int:
        return TRIGGERS[self.when][0]

    @property
    def get_count(self) -> Count:
        return Count(per=self.per, every=self.every, in_sets=self.in_sets, most=self.most)

    @property
    def has_cost(self) -> bool:
        return bool(self.give or self.give_any)

    @property
    def is_choice(self) -> bool:
        picks_offers = self.offers is not None and self.offers.count < OFFERS
        return bool(self.has_cost or self.get_any or self.either or picks_offers)

    @property
    def repeats_freely(self) -> bool:
        """Whether it has no limit unless it states one."""
        is_plain = not (self.give_any or self.get_any or self.offers or self.extra_action != "none")
        return self.event == triggers.VISIT and bool(self.give) and is_plain and self.this_card == "stays"

    @property
    def changes_a_cost(self) -> bool:
        """Food saved at feeding is a step instead: it comes off what is due."""
        return bool(self.burn or self.free_entry or (self.save and self.event != triggers.AT_FEEDING))

    @property
    def has_steps(self) -> bool:
        moves_goods = (
            self.has_cost or self.get or self.get_any or self.offers or self.borrow or "food" in self.save
        )
        return bool(moves_goods or self.extra_action != "none" or self.this_card != "stays")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for fault in (*self._trigger_faults(), *self._step_faults(), *self._saving_faults()):
            raise ValueError(fault)
        return self

    def _trigger_faults(self) -> Iterator[str]:
        event, sorts = self.event, set(self.only) - set(ITEM_NAMES)
        if event not in triggers.ABOUT_A_CARD and (sorts or self.card or self.whose != "any"):
            yield f"'{self.when}' concerns no card, so card, whose and a type in only do not fit it."
        if event not in triggers.ABOUT_GOODS and set(self.only) - sorts:
            yield f"'{self.when}' concerns no goods, so a good in only does not fit it."
        if event > triggers.VISIT and "that player" in (self.who, self.paid_by, self.paid_to):
            yield f"'{self.when}' is no player's deed, so there is no 'that player'."
        if event == triggers.TURNED_UP and self.who != "every player":
            yield "a card that is turned up has no owner, so who must be 'every player'."
        stated = {key for key, value in self if value != type(self).model_fields[key].default}
        if event == triggers.SCORING and (stated - _AT_SCORING or set(self.get) != {"franc"}):
            yield "scoring can only get francs, with per, needs and at_most. For more, use 'final actions'."

        if event == triggers.SCORING and "token involved" in (*self.per, *self.needs, *self.at_most):
            yield "no tokens are involved in scoring."
        if event != triggers.SHIPS and "ship sent" in self._counted():
            yield "'ship sent' needs the trigger 'you ship', or that of another or any player."

    def _counted(self) -> set[str]:
        counts = [
            self.limit,
            self.give_per,
            *(basket and basket.count for basket in (self.give_any, self.get_any)),
        ]
        return {
            *self.per,
            *self.needs,
            *self.at_most,
            *(name for count in counts if count for name in count.per),
        }

    def _step_faults(self) -> Iterator[str]:
        given, got = self.give_any, self.get_any
        if not (self.has_steps or self.changes_a_cost):
            yield "the ability does nothing. Give it a step, such as get."
        if not self.per and (self.every > 1 or self.in_sets or self.most):
            yield "every, in_sets and most need per."
        if self.per and not (self.get or self.save):
            yield "per multiplies get or save. Write give_per, or put per inside limit or a count."
        if self.per and self.limit and not self.is_choice:
            yield "limit would repeat this gain. To cap what per counts, write most."
        if self.give_per and not self.give:
            yield "give_per needs give."
        if self.paid_by != "supply" and not self.get:
            yield "paid_by needs get."
        if self.either and self.required:
            yield "an ability cannot be both either and required."
        if self.same_value and not (given and got and not given.is_priced and not got.is_priced):
            yield "same_value needs give_any and get_any, without prices."
        if self.other_kinds and not (given and got):
            yield "other_kinds needs give_any and get_any."
        if got and not (got.count or got.each or got.is_priced or self.same_value):
            yield "get_any needs count, each or a price."

    def _saving_faults(self) -> Iterator[str]:
        for cost in self.save:
            if cost not in _SAVED.get(self.event, ()):
                yield f"'{self.when}' costs no {cost} that could be saved. Give it back with get instead."
        if self.burn and "energy" not in _SAVED.get(self.event, ()):
            yield "burn needs a trigger that costs energy: 'you visit', 'you ship' or 'you build a ship'."
        if self.free_entry and self.event != triggers.VISITS:
            yield "free_entry needs the trigger 'you visit', or that of another or any player."
        barred = [key for key in ("give", "give_any", "get_any", "either", "limit") if getattr(self, key)]
        barred += ["who"] * (self.who != "you") or ["offers"] * (self.is_choice and not barred)
        if self.changes_a_cost and barred:
            yield f"a changed cost always applies to the player who pays, so it takes no {barred[0]}."
        if self.changes_a_cost and set(self.only) & set(ITEM_NAMES):
            yield "a changed cost cannot depend on the goods in only."
        for name in (*self.per, *self.needs, *self.at_most) if self.changes_a_cost else ():
            if not is_steady(name):
                yield f"a changed cost can count cards, loans, players and rounds, but not '{name}'."
