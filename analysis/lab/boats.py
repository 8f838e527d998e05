"""The one judge of a boat: the pay at which a hire breaks even, and how far its own pay is from that.

A gift skips a boat's cargo and its turn, so it cannot say whether the boat is balanced. The verdict rests on
the forced hires of `hires.py` instead.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from analysis.lab import sizes
from analysis.lab.card_metrics import CardTrials
from analysis.lab.findings import Finding, Measure
from analysis.lab.hires import USUALLY, Hires, PayLine, at_usual_pay, paying
from analysis.lab.judged import CardAtTable, about_card, settle_cards
from analysis.lab.questions import Lab, Question
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_FEW_DEALS, TOO_STRONG, TOO_WEAK, UNDECIDED, Scale, Verdict
from sim.contract import Card
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.harbour.cards.goods import GOODS
from sim.games.harbour.cards.rulebook import Boat, HarbourRulebook
from sim.games.table import Table

TOLERANCE = 1  # dollars: the smallest change that a card can print. A boat just so far off is still fair.
OUT_OF_REACH = 0.25  # of games; a building that hires without the cargo keeps any boat above 0
# Less than for other verdicts: break-evens lie near whole dollars, so a whole set of boats may lie on a bar.
ERROR = 0.01
_GAP = Scale((TOO_WEAK, FAIR, TOO_STRONG), (-TOLERANCE, math.nextafter(TOLERANCE, math.inf)))

FAIR_VALUE = Measure("fair_value", "Break-even", "money", digits=1)
IMBALANCE = Measure("imbalance", "Pay above its break-even", "money", signed=True, digits=1)
IN_STOCK = Measure("cargo_in_stock_share", "A player comes to hold its cargo", "share", is_description=True)
HIRED_SHARE = Measure("hired_share", "Games in which it is hired", "share", is_description=True)


def verdict_on(pay: int, break_even: Estimate) -> Verdict:
    """By the break-even as it is printed, so that equal figures never get different words."""
    if not break_even.known or break_even.deals in TOO_FEW_DEALS:
        return UNDECIDED
    shown = round(break_even.value, FAIR_VALUE.digits)
    word = _GAP.judge(Estimate.exact(pay - shown)).word
    return Verdict(word, is_sure=_GAP.judge(pay - replace(break_even, value=shown), ERROR) == Verdict(word))


def nearest_pay(break_even: Estimate) -> int | None:
    return min(max(round(break_even.value), 0), MAX_COST) if break_even.known else None


@dataclass(eq=False)
class BoatJudgement(CardAtTable):
    """A boat at one table."""

    hires: Hires
    own_line: PayLine
    line: PayLine  # gives the break-even. For a cargo that is seldom held, it has as many goods of all kinds.

    @property
    def break_even(self) -> Estimate:
        """Its own pay plays no part in it."""
        return self[FAIR_VALUE].estimate

    @property
    def is_seldom_held(self) -> bool:
        """Its break-even is then a floor."""
        return self[IN_STOCK].value < USUALLY

    @property
    def is_out_of_reach(self) -> bool:
        """No pay makes up for a cargo that players neither happen to have nor gather.

        If the boat pays too little, that may be why they do not gather it.
        """
        is_rare = all(self[measure].value < OUT_OF_REACH for measure in (IN_STOCK, HIRED_SHARE))
        return is_rare and verdict_on(self.card.value, self.break_even).word != TOO_WEAK

    @property
    def verdict(self) -> Verdict:
        if self.is_out_of_reach:
            shares = (self[measure].estimate for measure in (IN_STOCK, HIRED_SHARE))
            return Verdict(TOO_WEAK, is_sure=all(share.high < OUT_OF_REACH for share in shares))
        verdict = verdict_on(self.card.value, self.break_even)
        return (
            replace(verdict, is_sure=False) if self.is_seldom_held and verdict.word != TOO_WEAK else verdict
        )

    def findings(self) -> list[Finding]:
        """The rows of `fair_value` and `imbalance` carry the verdict."""
        about = about_card(self.card)
        cargo = "out of reach" if self.is_out_of_reach else "seldom in stock" if self.is_seldom_held else None
        basis = {"pays": self.card.value, "cargo": cargo}
        return [
            replace(one, more=about | basis if measure is FAIR_VALUE else about)
            for measure, one in self.found.items()
        ]


def judge_boats(
    lab: Lab, cards: Mapping[Table, Sequence[Card]], seed: int | None = None, scale: float = 1
) -> list[BoatJudgement]:
    """In the order given. A boat's figures are the same whichever others are judged with it.

    `scale` multiplies the deals. They are fixed beforehand, so no verdict is had by stopping at a lucky time.
    """
    seed, judged = lab.settings.seed if seed is None else seed, []
    for table, boats in cards.items():
        if boats:
            trials, hires = CardTrials(table, lab.settings.lineup(table), seed), Hires.at(lab, table, seed)
            lines = _first_lines(lab, hires, {card: at_usual_pay(boat_of(table, card)) for card in boats})
            judged += [BoatJudgement(card, trials, hires, line, line) for card, line in lines.items()]
    settle_cards(lab, judged, [_its_cargo], scale)
    for one in judged:
        if one.is_seldom_held:
            one.line = one.hires.line(lab, at_usual_pay(_evened(one.line.boat)))
    settle_cards(lab, judged, [_its_break_even], scale)
    far_off = [one for one in judged if _lies_off_its_line(one)]
    for one in far_off:
        one.line = one.hires.line(lab, paying(one.line.boat, round(one.break_even.value)))
    settle_cards(lab, far_off, [_its_break_even], scale)
    for one in judged:
        one[FAIR_VALUE].verdict = one.verdict
        gap = one.card.value - one.break_even
        one.found[IMBALANCE] = Finding(IMBALANCE, one.card.id, one.players, gap, verdict=one.verdict)
    return judged


def _first_lines(lab: Lab, hires: Hires, boats: Mapping[Card, Boat]) -> dict[Card, PayLine]:
    """Towards a target each stops at another time. In one trial, all would take the luck of the longest."""
    if lab.settings.target_error:
        return {card: hires.line(lab, boat) for card, boat in boats.items()}
    return hires.lines(lab, boats)


def _its_cargo(one: BoatJudgement) -> Iterator[Question]:
    yield Question(IN_STOCK, one.card.id, one.own_line.chance, sizes.BOAT_CARGO)
    yield Question(HIRED_SHARE, one.card.id, one.trials.in_play(one.card, "bought"), sizes.BOAT_PLAY)


def _its_break_even(one: BoatJudgement) -> Iterator[Question]:
    yield Question(FAIR_VALUE, one.card.id, one.line.break_even, sizes.BREAK_EVEN, rarity=one.hires.effort)


def _lies_off_its_line(one: BoatJudgement) -> bool:
    """Gains are not quite straight in the pay, so a break-even must be read between its two boats."""
    low, high = one.line.pays.values()
    return one.break_even.known and (one.break_even.high < low or one.break_even.low > high)


def boat_of(table: Table, card: Card) -> Boat:
    return cast(HarbourRulebook, table.rulebook).boats[card.id]


def _evened(boat: Boat) -> Boat:
    """As many goods, with the named ones spread evenly over the kinds and a free choice of the others."""
    each, odd = divmod(sum(boat.pay.values()), len(GOODS))
    pay = {good: each + (place < odd) for place, good in enumerate(GOODS)}
    return boat.model_copy(update={"pay": pay, "mode": "mix"})
