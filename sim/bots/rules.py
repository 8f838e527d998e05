"""A policy's rules: moves that it never makes, and moves that it prefers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sim.bots.leanings import LAST_ROUND, MOST_LEANING, NEVER
from sim.contract import MOST_CARDS, MOVE_KINDS, CardName, PolicyWeights, Strict
from sim.native.records import new_records
from sim.wording import listed

# By kind of move: the verb, its object if the rule names no card, and what comes before a card.
_WORDS = {
    "take": ("take", " an offer", ""),
    "use": ("use", " a building", " "),
    "build": ("build", "", " "),
    "buy": ("buy", "", " "),
    "sell": ("sell", "", " "),
    "hire": ("hire", " a boat", " "),
    "repay": ("repay", " a loan", ""),
    "ability": ("use", " an optional ability", " an optional ability of "),
}


def _as_list(given: Any) -> Any:
    if given in ([], ()):  # `min_length` would also blame a list whose only fault is in its items
        raise ValueError("name at least 1 card, or leave this key out.")
    return given if isinstance(given, list | tuple) else [given]


Kind = Literal["take", "use", "build", "buy", "sell", "hire", "repay", "ability"]
Round = Annotated[int, Field(ge=1, le=LAST_ROUND, strict=True)]
Cards = Annotated[tuple[str, ...], Field(max_length=MOST_CARDS), BeforeValidator(_as_list)]


class Rule(Strict):
    """As a policy file and a stored run have it."""

    never: Kind | None = Field(
        default=None, description="A kind of move that it makes only if it has no other."
    )
    prefer: Kind | None = Field(
        default=None, description="Instead of `never`, a kind of move that it favours or avoids."
    )
    card: Cards | None = Field(
        default=None, description="A card's id, or a list. Without it, the rule covers every card."
    )
    by: Annotated[float, Field(ge=-MOST_LEANING, le=MOST_LEANING, strict=True)] | None = Field(
        default=None,
        description="The francs or points that `prefer` adds; below 0 it avoids the move. "
        f"Preferences add up, to at most {MOST_LEANING:g} either way.",
    )
    from_round: Round | None = Field(default=None, description="The rule's first round.")
    until_round: Round | None = Field(default=None, description="Its last round.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.never is None) == (self.prefer is None):
            raise ValueError("give either 'never' or 'prefer'. Each rule starts with a line [[rules]].")
        if self.prefer and not self.by:
            raise ValueError("'prefer' needs 'by', an amount of the game's money that is not 0.")
        if self.never and self.by is not None:
            raise ValueError("'never' takes no 'by'. To make a move less likely, prefer it by less than 0.")
        if not self.rounds:
            raise ValueError(f"from_round {self.from_round} is after until_round {self.until_round}.")
        return self

    @property
    def kind(self) -> str:
        return str(self.never or self.prefer)

    @property
    def rounds(self) -> range:
        return range(self.from_round or 0, (self.until_round or LAST_ROUND) + 1)

    def sentence(self, names: Mapping[str, CardName], money_unit: str) -> str:
        verb, anything, lead_in = _WORDS[self.kind]
        what = lead_in + listed((names[name].title for name in self.card), "or") if self.card else anything
        if self.by is None:
            return f"Never {verb}s{what}{self._when()}."
        amount = f"{abs(self.by):g} {money_unit.removesuffix('s') if abs(self.by) == 1 else money_unit}"
        return f"Prefers {'not ' if self.by < 0 else ''}to {verb}{what}{self._when()}, by {amount}."

    def _when(self) -> str:
        first, last = self.from_round, self.until_round
        if first and last:
            return f" in round {first}" if first == last else f" in rounds {first} to {last}"
        return f" from round {first} on" if first else f" before round {last + 1}" if last else ""


def pack_policy_rules(rules: Sequence[Rule], cards: Mapping[str, list[int]]) -> Any:
    """A record of the fields of `PolicyWeights` that hold them.

    `cards` has the indexes of those in play, by name. A name that it lacks matches no move.
    """
    packed: Any = new_records(PolicyWeights, 1)
    policy: PolicyWeights = packed[0]
    policy.rule_count = len(rules)
    for index, rule in enumerate(rules):
        policy.rule_kind[index] = MOVE_KINDS.index(rule.kind)
        policy.rule_from[index], policy.rule_until[index] = rule.rounds[0], rule.rounds[-1]
        policy.rule_leaning[index] = NEVER if rule.by is None else rule.by
        policy.rules_of_any_card |= (rule.card is None) << index
        policy.rules_of_card[[card for name in rule.card or () for card in cards.get(name, ())]] |= 1 << index
    return packed[[name for name in packed.dtype.names if name.startswith("rule")]][0]
