"""A card's abilities: a trigger and steps, or a lasting change to a rule."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sim.games.harbour.cards import codes
from sim.games.harbour.cards.actions import check_steps
from sim.games.harbour.cards.codes import Trigger
from sim.games.harbour.cards.counting import Countable, Counting, Where, counted_text
from sim.games.harbour.cards.effects import Gain, Goods, Pay, Payment, Plain, action_text
from sim.games.harbour.cards.goods import STORAGE
from sim.games.harbour.cards.lasting import Lasting, NoAbility, lasting_text

# None of these buys, ships, hires or moves a pawn, so no ability sets off another.
AbilityStep = Annotated[Payment | Plain, Field(discriminator="kind")]

_OCCASIONS = {
    "visit": "you visit it",
    "bought": "you buy it",
    "you buy": "you buy another building",
    "you hire": "you hire a boat",
    "turn ends": "your turn ends",
    "round ends": "a round ends",
    "another player visits": "another player visits it",
    "another player hires": "another player hires a boat",
}


Most = Annotated[int, Field(ge=1, le=STORAGE, description="The most that are counted.")]


class Limit(Counting):
    per: Countable = Field(description="What is counted.")
    where: Where = "own"
    most: Most = STORAGE


class Ability(Counting):
    when: Trigger = Field(
        "always",
        description="What sets it off. Only a rule holds always. 'bought' is this card's purchase or gift, "
        "'you buy' is another's, and the last round has no end.",
    )
    rule: Lasting = Field(NoAbility(kind="none"), description="A lasting change to the rules for the owner.")
    give: Goods = Field({}, description="Goods paid first. The ability may then be declined.")
    get: Goods = Field({}, description="Goods gained.")
    steps: list[AbilityStep] = Field(
        [], max_length=codes.MAX_STEPS, description="Further steps, none of which buys, hires or copies."
    )
    per: Countable | None = Field(None, description="Without a payment: it happens once for each of these.")
    where: Where = "own"
    most: Most = STORAGE
    limit: Limit | None = Field(None, description="With a payment: how often it may be used. If empty, once.")
    while_here: bool = Field(False, description="Whether it serves a pawn that stands here, not the owner.")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.when == "always":
            if self.rule.kind == "none" or self.action or self.times or self.while_here:
                raise ValueError(
                    "an ability has either a rule and nothing else, or when and what happens then."
                )
        elif self.rule.kind != "none":
            raise ValueError(f"a rule holds always, so it cannot have when = {self.when}.")
        elif all(isinstance(step, Payment) for step in self.action):
            raise ValueError("say what happens, with get or steps.")
        if self.most != STORAGE and not self.per:
            raise ValueError("most needs per: without it, an ability happens once.")
        if self.per if self.is_optional else self.limit:
            raise ValueError("an ability with a payment is counted with limit, and one without it with per.")
        check_steps(self.action)
        return self

    @property
    def action(self) -> list[AbilityStep]:
        paid = [Pay(kind="pay", goods=self.give)] * any(self.give.values())
        return [*paid, *[Gain(kind="gain", goods=self.get)] * any(self.get.values()), *self.steps]

    @property
    def is_optional(self) -> bool:
        return any(isinstance(step, Payment) for step in self.action)

    @property
    def times(self) -> Limit | None:
        """None for once."""
        return Limit(per=self.per, where=self.where, most=self.most) if self.per else self.limit

    def text(self) -> str:
        if self.when == "always":
            return lasting_text(self.rule)
        here = " while you stand here" if self.while_here else ""
        parts = [f"When {_OCCASIONS.get(self.when, self.when)}{here}"]
        if times := self.times:
            most = f" (at most {times.most})" if times.most < STORAGE else ""
            parts.append(f"for each {counted_text(times.per, times.where)}{most}")
        parts += ["if you like"] * self.is_optional
        return f"{', '.join(parts)}: {action_text(self.action)}"


Abilities = Annotated[
    list[Ability],
    Field(max_length=codes.MAX_ABILITIES, description="What it does besides its action, each when it says."),
]
