"""The studied cards, each with its judgement at every player count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from analysis.lab.cards import BARGAIN, CASH_VALUE, FAULTS, Judgement, judge_cards
from analysis.lab.findings import Finding, Measure
from analysis.lab.judged import about_card, marked_name
from analysis.lab.questions import Lab
from analysis.lab.roles import DEAD, MUST_HAVE, ROLE_TONES
from analysis.report.exhibits import Cell, Link
from analysis.stats.estimates import known_average
from analysis.stats.verdicts import TOO_CLOSE, Verdict
from sim.contract import Card

MOST_RECHECKED = 8  # faults


@dataclass(frozen=True, eq=False)
class Studied:
    card: Card
    at: dict[int, Judgement]  # by player count

    @property
    def page(self) -> str:
        return f"card-{self.card.id}"

    @property
    def link(self) -> Link:
        return Link(marked_name(self.card), self.page)

    def findings(self, measure: Measure) -> list[Finding]:
        return [one[measure] for one in self.at.values()]

    def average(self, measure: Measure) -> Finding:
        return Finding(
            measure, self.card.id, None, known_average(one.estimate for one in self.findings(measure))
        )

    def counts_with(self, fault: str) -> list[int]:
        """The player counts at which it surely has that fault."""
        return [count for count, one in self.at.items() if Verdict(fault) in one.faults]

    def always_has(self, fault: str) -> bool:
        return self.counts_with(fault) == [count for count, one in self.at.items() if one.comes_up]

    @property
    def is_idle(self) -> bool:
        """Its action is dead wherever it comes up, and surely so somewhere."""
        roles = [one.role for one in self.at.values() if one.comes_up]
        return Verdict(DEAD) in roles and all(role.word == DEAD for role in roles)


def studied_cards(lab: Lab) -> list[Studied]:
    """Highest cash value first."""
    only = lab.settings.only
    cards = {
        table: [card for card in table.cards if not card.hired_by and (not only or card.id in only)]
        for table in lab.tables
    }
    judged = judge_cards(lab, cards)
    deck: dict[str, Studied] = {}
    for one in judged:
        deck.setdefault(one.card.id, Studied(one.card, {})).at[one.players] = one
    by_value = sorted(
        deck.values(), key=lambda card: -np.nan_to_num(card.average(CASH_VALUE).value, nan=-np.inf)
    )
    lab.recheck(_headlines(by_value, lab.featured_table.players))
    for card in sorted(by_value, key=_gravity):
        lab.keep(finding for one in card.at.values() for finding in one.findings())
    return by_value


def add_card_columns(lab: Lab) -> None:
    """To every row of a card that has been kept, by whichever question."""
    ranked = enumerate(sorted(lab.answer(studied_cards), key=_gravity), start=1)
    columns = {one.card.id: about_card(one.card) | {"rank": rank, "change": None} for rank, one in ranked}
    for finding in lab.findings:
        finding.more = {**columns.get(finding.subject, {}), **finding.more}


def _gravity(card: Studied) -> int:
    return next((place for place, fault in enumerate(FAULTS) if card.counts_with(fault)), len(FAULTS))


def _headlines(deck: Sequence[Studied], players: int) -> list[Finding]:
    """The first cash value of a card with a price of its own, and what shows that cards are too strong."""
    values = (card.at[players][CASH_VALUE] for card in deck if players in card.at and card.card.cost_key)
    faults = [
        card.at[count].evidence_for(fault)
        for fault in (MUST_HAVE, BARGAIN)
        for card in deck
        for count in card.counts_with(fault)
    ]
    return [one for one in values if one.known][:1] + faults[:MOST_RECHECKED]


def level_with(first: Studied, others: Iterable[Studied], measure: Measure) -> list[Studied]:
    """Those that follow it, up to one that is clearly behind on average."""
    best = first.average(measure).estimate
    return list(takewhile(lambda card: (best - card.average(measure).estimate).low <= 0, others))


def role_cell(role: Verdict, suffix: str = "") -> Cell:
    if role.word not in ROLE_TONES:
        return Cell("unclear" if role.word == TOO_CLOSE else role.word, is_minor=True)
    return Cell(role.word + suffix, tone=ROLE_TONES[role.word], is_probable=not role.is_sure, is_badge=True)
