"""Which two cards are worth more together than apart? A search, and then a check on fresh deals."""

from dataclasses import dataclass, replace
from itertools import combinations

from analysis.lab import sizes
from analysis.lab.cards import VISITS_PER_ROUND
from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import effect
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import Trial
from analysis.report.exhibits import Link
from analysis.stats.estimates import average
from analysis.stats.verdicts import directions
from analysis.studies.buildings.deck import Studied, studied_cards
from sim.games.table import Arm

EXTRA = Measure(
    "extra_with_{case}",
    "Lead that the pair adds beyond each alone",
    signed=True,
    meaning="Lead that the pair adds beyond each alone, less what pairs usually add",
    cases=("ID",),
)
MORE, LESS = "more together", "less together"
CANDIDATES = {"quick": 6, "full": 12}
FINALISTS, FINAL_SCALE, FEWEST_FOR_A_NORM = 3, 3, 10


@dataclass(frozen=True)
class Pair:
    cards: tuple[Link, Link]
    extra: Finding


def answer(lab: Lab) -> list[Pair]:
    """Among the most valuable cards that players use. They are given in round 1, when any two are free."""
    table, deck = lab.featured_table, {card.card.id: card for card in lab.answer(studied_cards)}
    used = [card for card in deck.values() if table.players in card.at and _is_used(card, table.players)]
    pairs = combinations((card.card.id for card in used[: CANDIDATES[lab.settings.depth]]), 2)
    search = [one for one in lab.settle(_extra(lab.trial(table), *pair) for pair in pairs) if one.known]
    # Any second gift may do less good than the first, or more, whatever the cards.
    usual = average(one.estimate for one in search) if len(search) >= FEWEST_FOR_A_NORM else 0.0
    fresh = lab.trial(table, seed=lab.settings.fresh_seed("pairs"))
    finalists = sorted(search, key=lambda one: -one.value)[:FINALISTS]
    again = (_extra(fresh, one.subject, str(one.case)) for one in finalists)
    checked = lab.keep(lab.settle(replace(one, size=one.size.times(FINAL_SCALE)) for one in again))
    for one, verdict in directions({one: one.estimate - usual for one in checked}, MORE, LESS).items():
        one.estimate, one.verdict = one.estimate - usual, verdict
    return [
        Pair((deck[one.subject].link, deck[str(one.case)].link), one)
        for one in checked
        if one.is_surely(MORE)
    ]


def _is_used(card: Studied, players: int) -> bool:
    return card.at[players][VISITS_PER_ROUND].known and not card.at[players].is_seldom_used


def _extra(trial: Trial, first: str, second: str) -> Question:
    both, one, other = (
        effect(trial, Arm("gift", card, partner, at_round=1))
        for card, partner in ((first, second), (first, None), (second, None))
    )
    return Question(EXTRA, first, both - one - other, sizes.PAIRS, case=second)
