"""From a card's evidence to its role, its faults and its verdict. `docs/studies.md` gives the reasons."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analysis.experiments.card_evidence import SELDOM_TAKEN, CardEvidence, Deal, Use
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import (
    FAIR,
    TOO_CLOSE,
    TOO_FEW_DEALS,
    TOO_STRONG,
    TOO_WEAK,
    Key,
    discoveries,
)
from sim.contract import Card

CORE, MUST_HAVE, HEALTHY, NICHE, DEAD = "core", "must-have", "healthy", "niche", "dead"
UNCLEAR, NO_ACTION = "unclear", "no action"
BARGAIN, BAD_DEAL = "too good a deal", "bad deal"
# Gravest first.
FAULTS = {MUST_HAVE: TOO_STRONG, BARGAIN: TOO_STRONG, DEAD: TOO_WEAK, BAD_DEAL: TOO_WEAK}
USE_FAULTS, DEAL_FAULTS = (MUST_HAVE, DEAD), (BARGAIN, BAD_DEAL)
UNUSED, UNTAKEN = "a visit", "gaining it"  # the blind spots

# How a claim stands. A probable one is clear by itself, but not among as many as the study tests.
SHOWN, PROBABLE, OPEN, RULED_OUT = "shown", "probable", "open", "ruled out"

KEPT_WINS = 1 / 3  # a seat that keeps less of its wins is out of the game
SOLO_LOSS = 0.15  # and alone, one that loses this share of its score
SELDOM_USED, HARDLY_USED = 1 / 12, 1 / 60  # visits for each round in which a card is open
BARGAIN_BAR, NOTHING_MUCH = 3, 1 / 3  # in tolerances; a card should be worth having
CORE_LEEWAY = 2  # the game is built round when a firm, a wharf or a ship is worth taking
OFTEN_TAKEN = 1 / 4  # of its games. Such a card has its moment, even if that is not the first.
LONG_ENOUGH = 2  # rounds left, in which to find the price of a card


@dataclass(frozen=True, eq=False)
class Assessment:
    evidence: CardEvidence
    claims: Mapping[str, str]  # how each fault and blind spot that the card could have stands

    @property
    def faults(self) -> list[str]:
        return self.standing(SHOWN)

    def standing(self, *standings: str) -> list[str]:
        return [fault for fault in FAULTS if self.claims.get(fault) in standings]

    @property
    def blind_spots(self) -> list[str]:
        return [spot for spot in (UNUSED, UNTAKEN) if self.claims.get(spot) == SHOWN]

    @property
    def role(self) -> str:
        use = self.evidence.use
        if use is None:
            return NO_ACTION
        if self.evidence.is_core:
            return CORE
        for fault in USE_FAULTS:
            if self.claims[fault] == SHOWN:
                return fault
        if any(self.claims[fault] != RULED_OUT for fault in USE_FAULTS):
            return UNCLEAR
        return NICHE if use.rate.value < SELDOM_USED else HEALTHY

    @property
    def verdict(self) -> str:
        return self.verdict_on(tuple(FAULTS))

    def verdict_on(self, faults: Sequence[str]) -> str:
        if shown := [fault for fault in self.faults if fault in faults]:
            return FAULTS[shown[0]]
        return TOO_CLOSE if set(self.standing(PROBABLE, OPEN)) & set(faults) else FAIR


@dataclass(frozen=True, eq=False)
class Ruling:
    """A card at one table. One bot screens it, and a stronger one decides whatever might be a fault."""

    screened: Assessment
    decided: Assessment  # with the screening's figures where they left no doubt
    screening_bot: str
    deciding_bot: str
    use_bot: str  # whose ban and forced visit `decided` has
    deal_bot: str  # and whose deal

    @property
    def card(self) -> Card:
        return self.decided.evidence.card

    @property
    def players(self) -> int:
        return self.decided.evidence.players

    @property
    def role(self) -> str:
        return self.decided.role

    @property
    def verdict(self) -> str:
        return self.decided.verdict


def assess(cards: Sequence[CardEvidence]) -> list[Assessment]:
    """Pass all that a study judges in one call, so that the false-discovery rate holds for it all."""
    claims = {one: claims_of(one) for one in cards}
    found = standings({_test_of(one, name): excess for one in cards for name, excess in claims[one].items()})
    plain = {one: {name: found[_test_of(one, name)] for name in claims[one]} for one in cards}
    return [Assessment(one, plain[one] | dict(_excused(one, plain[one]))) for one in cards]


def standings(excesses: Mapping[Key, Estimate]) -> dict[Key, str]:
    """Of the claims that these are above zero."""
    found = discoveries({key: _chance_of(one) for key, one in excesses.items()})

    def standing(key: Key, excess: Estimate) -> str:
        if not excess.known or excess.deals in TOO_FEW_DEALS:
            return OPEN
        if excess.low > 0:
            return SHOWN if key in found else PROBABLE
        return RULED_OUT if excess.high < 0 else OPEN

    return {key: standing(key, excess) for key, excess in excesses.items()}


def _chance_of(excess: Estimate) -> float:
    """The one-sided p-value. What a sample never showed has no spread, yet may be missed by chance."""
    if not excess.value > 0:
        return 1.0
    return max(
        excess.p_value() / 2, math.exp(-3 * excess.value / excess.least_margin) if excess.least_margin else 0
    )


def _test_of(card: CardEvidence, claim: str) -> tuple[int, str, str]:
    """Twins share the experiments on their action."""
    return card.players, card.card.action if claim in (*USE_FAULTS, UNUSED) else card.card.id, claim


def claims_of(card: CardEvidence) -> dict[str, Estimate]:
    """For each fault and blind spot, how far the card is past its bar."""
    tolerance, claims = card.tolerance, {}
    if (use := card.use) and not card.is_core:
        is_solo = card.players == 1
        claims[MUST_HAVE] = (
            use.ban_loss - SOLO_LOSS * card.score if is_solo else KEPT_WINS / card.players - use.banned_wins
        )
        claims[DEAD] = HARDLY_USED - use.rate
        if use.rate.value < SELDOM_USED:
            claims[UNUSED] = use.forced - NOTHING_MUCH * tolerance
    if deal := card.deal:
        bar = tolerance * (CORE_LEEWAY if card.is_core else 1)
        claims[BARGAIN] = deal.gain - BARGAIN_BAR * bar
        claims[BAD_DEAL] = SELDOM_TAKEN - deal.able if is_out_of_reach(card) else -deal.gain - bar
        if deal.taken.value < OFTEN_TAKEN:
            claims[UNTAKEN] = deal.forced - NOTHING_MUCH * tolerance
    return claims


def is_out_of_reach(card: CardEvidence) -> bool:
    """Hardly anyone can ever pay for it, though it comes up in good time."""
    deal = card.deal
    # A card that shares its cost with a pile of others is soon covered by the next.
    if deal is None or card.card.cost_key is None or not card.rounds_left.value >= LONG_ENOUGH:
        return False
    if deal.gain.deals not in TOO_FEW_DEALS and deal.gain.high < -card.tolerance:
        return False  # what it loses says more
    return deal.taken.value < SELDOM_TAKEN and deal.able.value < SELDOM_TAKEN


def _excused(card: CardEvidence, claims: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The claims that the card's other figures weaken or rule out."""
    if card.use and claims.get(DEAD, RULED_OUT) != RULED_OUT:
        yield DEAD, _deadness(card.use, claims, card.tolerance)
    if card.use and MUST_HAVE in claims and card.use.rate.high < SELDOM_USED and claims[MUST_HAVE] == OPEN:
        yield MUST_HAVE, RULED_OUT  # most games are won without it
    if claims.get(UNTAKEN) == SHOWN and claims[BARGAIN] != RULED_OUT:
        yield BARGAIN, OPEN  # rivals who took it would change the figure
    if card.deal and is_out_of_reach(card):
        yield BARGAIN, RULED_OUT
    elif card.deal and _was_ill_timed(card, card.deal):
        yield BAD_DEAL, RULED_OUT


def _deadness(use: Use, claims: Mapping[str, str], tolerance: float) -> str:
    little = NOTHING_MUCH * tolerance
    if use.needed_by or use.loss_if_used.low > little or claims.get(UNUSED) == SHOWN:
        return RULED_OUT
    # A visit that the rules never allow has no figure, and cannot pay.
    might_pay = use.forced.known and use.forced.value > 0 and use.forced.high > little
    return claims[DEAD] if use.loss_if_used.value <= little and not might_pay else OPEN


def _was_ill_timed(card: CardEvidence, deal: Deal) -> bool:
    if card.rounds_left.high < LONG_ENOUGH:
        return True  # its only chance is the turn in which everyone cashes in
    if deal.taken.value < SELDOM_TAKEN:
        return False
    gained, own_choice = sum(one.taken.value for one in card.deals.values()), deal.gain - deal.forced
    return gained >= OFTEN_TAKEN or own_choice.low > card.tolerance / 2
