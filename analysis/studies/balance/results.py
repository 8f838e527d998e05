"""What `balance` has found for a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.experiments.card_trial import OWN, USE
from analysis.experiments.card_values import RankedCard
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.balance.levers import Edit

FAULTS = (TOO_STRONG, TOO_WEAK)
LEAST_BOUGHT_SHARE = 0.02


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    sides: Sequence[str]  # those that it is to bring into range

    def holds(self, card: RankedCard) -> bool:
        return all(card.sides[side].verdict == FAIR for side in self.sides)


@dataclass(frozen=True)
class Outcome:
    start: RankedCard
    tries: dict[Edit, RankedCard]  # of the last search
    proposal: Proposal | None
    checks: list[tuple[Edit, RankedCard]]  # on fresh deals, in order
    unpaid: Edit | None = None  # a smaller change, of a price that players would not pay

    @property
    def is_confirmed(self) -> bool:
        return self.proposal is not None and self.proposal.holds(self.checks[-1][1])

    @property
    def needs_no_change(self) -> bool:
        sides = self.start.sides
        return sides[OWN].verdict == FAIR and sides[USE].verdict not in FAULTS


def is_price_paid(card: RankedCard) -> bool:
    """A price mends nothing if players mostly build the card from goods, or no longer take it at all."""
    bought = card.averaged(lambda value: value.experiments.in_play(value.card, "bought"))
    built = card.averaged(lambda value: value.experiments.in_play(value.card, "built"))
    return bought.value >= max(built.value, LEAST_BOUGHT_SHARE)
