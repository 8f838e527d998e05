"""What the judges of buildings and of boats share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from analysis.lab.card_metrics import CardTrials
from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab, Question
from sim.contract import Card


@dataclass(eq=False)
class CardAtTable:
    card: Card
    trials: CardTrials
    found: dict[Measure, Finding] = field(default_factory=dict, kw_only=True)

    @property
    def players(self) -> int:
        return self.trials.table.players

    def __getitem__(self, measure: Measure) -> Finding:
        """What was not asked is unknown."""
        return self.found.get(measure) or Finding(measure, self.card.id, self.players)


One = TypeVar("One", bound=CardAtTable)


def settle_cards(
    lab: Lab, judged: Sequence[One], stages: Sequence[Callable[[One], Iterable[Question]]], scale: float = 1
) -> None:
    """Adds the answers to each card's `found`."""
    asked = [(one, question) for one in judged for stage in stages for question in stage(one)]
    found = lab.settle(replace(question, size=question.size.times(scale)) for _, question in asked)
    for (one, _), finding in zip(asked, found, strict=True):
        one.found[finding.measure] = finding


def about_card(card: Card) -> dict[str, Any]:
    """The further columns of its rows in `findings.csv`."""
    return {"name": card.name, "stand_in": card.stand_in}


def marked_name(card: Card) -> str:
    return f"{card.name}\N{DAGGER}" if card.stand_in else card.name
