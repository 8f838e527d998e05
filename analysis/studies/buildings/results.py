"""What the building study's `measure` hands to its `write`, beside the findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.experiments.card_roles import Ruling
from analysis.experiments.card_values import CardValue, RankedCard
from analysis.experiments.settings import Settings
from analysis.stats.estimates import Estimate
from analysis.studies.balance.results import Mend
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.examples import ExampleGame
from analysis.studies.shared.retests import Retest
from sim.contract import Card
from sim.inputs.variants import FROM_VARIANT

AFTER_CHANGE, NONE_FOUND = "after_change", "none found"  # a measure, and its `change` if there is no fix


@dataclass(frozen=True)
class Timing:
    subject: str
    players: int
    round: int
    worth: Estimate
    lead: Estimate


@dataclass(frozen=True)
class Pair:
    first: Card
    second: Card
    players: int
    together: Estimate
    extra: Estimate  # in lead, beyond the sum of each alone, and beyond what any two cards bring
    confirmed: bool


@dataclass(frozen=True)
class Evidence:
    settings: Settings
    rulings: Sequence[Ruling]
    mends: Sequence[Mend]
    cards: Sequence[RankedCard]  # their gifts and prices; as ranked, but a variant's own faults first
    ranks: Mapping[str, int]  # from 1, by the figures alone
    usual_players: int  # the table of the experiments that are not run at all of them
    timings: Sequence[Timing]
    pairs: Sequence[Pair]
    retests: Sequence[Retest]
    audits: Sequence[Audit]
    examples: Sequence[ExampleGame]
    games: int
    unfinished: int
    unfinished_note: str

    @property
    def values(self) -> list[CardValue]:
        return [value for card in self.cards for value in card.values]


def is_changed(card: Card) -> bool:
    return card.provenance == FROM_VARIANT
