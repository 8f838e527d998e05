"""An action: a list of steps, and the steps that hold a pawn and so contain an action themselves.

A visitor must be sure of a last payment whatever they choose, so goods from `gain_any` and `gain_slot` count
only towards a `pay_any` of any mix.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from sim.contract import Strict
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.counting import Counting, Symbol
from sim.games.harbour.cards.effects import Copy, Drawn, GainAny, Payment, Plain, Spending, action_text

HeldStep = Annotated[Plain | Spending, Field(discriminator="kind")]


def _check_spending(steps: Sequence[object]) -> None:
    if sum(isinstance(step, Spending) for step in steps) > 1:
        raise ValueError("an action has at most one step that buys, hires or takes another card's action.")


class Stay(Strict):
    """Set deck cards aside. Now and in later turns, instead of moving, reveal one and take these steps."""

    kind: Literal["stay"] = Field(description="The kind of step.")
    cards: Drawn
    until: Symbol | None = Field(None, description="A revealed card with this symbol discards the rest.")
    each_turn: list[HeldStep] = Field(
        max_length=codes.MAX_STEPS, description="The steps of each turn, none of them a payment."
    )

    @field_validator("each_turn")
    @classmethod
    def _spends_once(cls, steps: list[HeldStep]) -> list[HeldStep]:
        _check_spending(steps)
        return steps

    def text(self) -> str:
        freed = f" A card with the {self.until.replace('_', ' ')} symbol frees you." if self.until else ""
        turn = f"In each of them, reveal a card from the deck and then: {action_text(self.each_turn)}"
        return f"Stay for {'up to ' if self.until else ''}{self.cards} turns. {turn}{freed}"


class EscapeRoom(Strict):
    """A stay until an anchor, in which you gain any good and may copy each card."""

    kind: Literal["escape_room"] = Field(description="The kind of step.")
    cards: Drawn

    def spelt_out(self) -> Stay:
        steps: list[HeldStep] = [GainAny(kind="gain_any"), Copy(kind="copy", source="revealed")]
        return Stay(kind="stay", cards=self.cards, until="anchor", each_turn=steps)

    def text(self) -> str:
        return self.spelt_out().text()


Effect = Annotated[Payment | Plain | Spending | Stay | EscapeRoom, Field(discriminator="kind")]


def check_steps(steps: Sequence[Effect]) -> None:
    paying = [index for index, step in enumerate(steps) if isinstance(step, Payment)]
    if paying not in ([], [0], [len(steps) - 1]):
        raise ValueError("an action has at most one payment, as its first step or its last.")
    _check_spending(steps)
    for step in steps:
        if isinstance(step, Stay | EscapeRoom) and len(steps) > 1:
            raise ValueError(f"{step.kind} must be the only step of its action.")
        if isinstance(step, Spending) and any(paying):
            raise ValueError(f"in an action with {step.kind}, the payment must be the first step.")
        if isinstance(step, Copy) and step.source == "revealed":
            raise ValueError("a card is revealed only in the each_turn of a stay.")


def long_forms(action: Sequence[Effect]) -> list[Effect]:
    return [step.spelt_out() if isinstance(step, EscapeRoom | Counting) else step for step in action]


def _checked(steps: list[Effect]) -> list[Effect]:
    check_steps(steps)
    return steps


Action = Annotated[list[Effect], Field(max_length=codes.MAX_STEPS), AfterValidator(_checked)]
