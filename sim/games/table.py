"""A rulebook at one player count, and the interventions that a study can make there."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sim.contract import Card, GameDefinition, Rulebook
from sim.errors import InputError, unknown
from sim.games import definition_of


@dataclass(frozen=True, eq=False)
class Table:
    rulebook: Rulebook
    players: int

    def __post_init__(self) -> None:
        counts = self.definition.player_counts
        if self.players not in counts:
            nearest = min(counts, key=lambda count: abs(count - self.players))
            raise InputError(
                f"{self.definition.title} is for {counts[0]} to {counts[-1]} players, not {self.players}. "
                f"The nearest valid count is {nearest}."
            )

    @property
    def game(self) -> str:
        return self.rulebook.game

    @property
    def definition(self) -> GameDefinition:
        return definition_of(self.game)

    @property
    def name(self) -> str:
        """Its key in a policy file, such as "4" or "2_short"."""
        return f"{self.players}_{self.definition.rule_set(self.rulebook)}".rstrip("_")

    @cached_property
    def packed_rules(self) -> Any:
        return self.definition.pack_rules(self.rulebook, self.players)

    @cached_property
    def bot_rules(self) -> Any:
        return self.definition.heuristic.add_tables(self.packed_rules)

    @cached_property
    def cards(self) -> list[Card]:
        return self.definition.cards(self.rulebook, self.players)

    @cached_property
    def named_cards(self) -> dict[str, list[int]]:
        """The indexes of the cards in play, by each name that a policy's rules may give them."""
        indexes = {card.id: card.index for card in self.cards}
        names = self.definition.card_names(self.rulebook).items()
        return {name: [indexes[one] for one in named.ids if one in indexes] for name, named in names}

    def card(self, card_id: str) -> Card:
        if card_id not in self._cards_by_id:
            raise unknown(f"card at {self.players} players", card_id, self._cards_by_id)
        return self._cards_by_id[card_id]

    @cached_property
    def _cards_by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    def twins(self, card: Card) -> list[Card]:
        """The cards with its action, itself included."""
        return [other for other in self.cards if other.action == card.action] if card.action else [card]


@dataclass(frozen=True)
class Arm:
    """An intervention on the studied seat. It falls due when `card` comes up, which may be never.

    With `at_round` it falls due at the start of that round instead, if no player owns the card by then, and
    a gift takes the card from wherever it lies. Only a kind of the game's own may have no card.
    `other` is a second card, given at the same moment from wherever it lies unless a player owns it.
    With `about_to` it falls due at the start of the turn in which the seat would first "use" the card, or in
    which any seat would first "gain" it: the arm then applies to that seat.

    A ban on use covers every card with that action. "force" makes a visit, from a round that the deal picks.
    "cash_instead" is a gift's counterpart: the seat gets money, and the card leaves its place all the same.
    "nudge" gives the seat's policy a rule that prefers to gain the card, by `amount`.
    """

    kind: str  # one of `contract.INTERVENTIONS`, or of the game's own
    card: str | None = None
    other: str | None = None
    amount: int = 0  # money
    at_round: int = 0
    about_to: str = ""
