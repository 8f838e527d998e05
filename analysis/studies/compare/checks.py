"""Holds rules against a limits file, for every command that does so."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from analysis.lab.boats import IMBALANCE, TOLERANCE
from analysis.lab.cards import BAD_DEAL, BAN_LOSS, BARGAIN, CASH_VALUE, GAINED_SHARE, Judgement
from analysis.lab.findings import Finding, Measure
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.verdicts import Belief, Verdict
from analysis.studies.compare.labels import label_of
from analysis.studies.compare.limits import CardLimits, Limits, TableLimits
from analysis.studies.compare.pairs import Pair
from analysis.studies.compare.shifts import DOWN, UP, suffixed
from analysis.studies.compare.sides import GAME, ROUNDS, USES, Judged, Side
from sim.wording import with_players

PASS, FAIL, UNSURE = "ok", "FAIL", "unsure"
PRICE_GAP = Measure("price_gap", "Cash value above its price", "money", signed=True, digits=1)
FORBIDDEN = {DEAD: "dead card", BARGAIN: "card that is too good a deal"}
FAULT = Measure(
    "{case}_limit", "A forbidden fault, as a verdict only", "number", cases=("FAULT", "new_FAULT")
)
# A card that was not edited is judged for a new fault if play has moved its way.
SIGNS = {
    MUST_HAVE: (USES, UP),
    DEAD: (USES, DOWN),
    BARGAIN: (GAINED_SHARE, UP),
    BAD_DEAL: (GAINED_SHARE, DOWN),
}
FEW_VISITS = 1  # in a game: a dead card has fewer, and a must-have more


@dataclass(frozen=True, eq=False)
class Check:
    rule: str  # its key in a limits file
    label: str  # of the figure, or the card's name
    finding: Finding  # for a fault, the figure that shows it.
    outcome: str
    allowed: tuple[float, float] = (-math.inf, math.inf)
    fault: str = ""
    is_likely: bool = False  # to be outside the limit, whether or not that is sure

    @property
    def players(self) -> int:
        return self.finding.players or 0

    @property
    def key(self) -> Hashable:
        return self.rule, self.fault, self.finding.subject, self.players

    @property
    def excess(self) -> float:
        """How far it is outside what is allowed; negative inside."""
        low, high = self.allowed
        return max(low - self.finding.value, self.finding.value - high) if self.finding.known else 0

    @property
    def allowed_text(self) -> str:
        if self.fault:
            return f"no {'new ' if self.rule == 'forbid_new' else ''}{FORBIDDEN.get(self.fault, self.fault)}"
        low, high = (self.finding.measure.text(end) if math.isfinite(end) else "" for end in self.allowed)
        return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"

    @property
    def line(self) -> str:
        """For a terminal."""
        found, estimate = self.finding, self.finding.estimate
        card = f" [{found.subject}]" if self.rule in CardLimits.model_fields else ""
        ends = " to ".join(map(found.measure.text, (estimate.low, estimate.high)))
        figure = f"{found} ({ends})" if found.known else "too seldom seen"
        if self.fault:
            figure = {FAIL: "", PASS: "not ", UNSURE: "perhaps "}[self.outcome] + self.fault
        return f"{self.label}{card}, {with_players([self.players])}: {figure}; allowed: {self.allowed_text}."

    def row(self, suffix: str) -> Finding:
        """Its estimate is the nearer limit, and its interval all that is allowed. A fault's has neither."""
        found = replace(self.finding, verdict=Verdict(self.outcome), more={})
        if self.fault:
            name = f"{'new_' if self.rule == 'forbid_new' else ''}{re.sub('[- ]', '_', self.fault)}"
            return replace(found, measure=suffixed(FAULT, suffix), estimate=UNKNOWN, case=name)
        ends = [float(end) if math.isfinite(end) else None for end in self.allowed]
        nearer = min((end for end in ends if end is not None), key=lambda end: abs(end - found.value))
        found.estimate = replace(Estimate.exact(nearer), deals=found.estimate.deals)
        return replace(
            found, measure=suffixed(found.measure, f"_limit{suffix}"), more={"low": ends[0], "high": ends[1]}
        )


def checks_of(limits: Limits, pair: Pair) -> Iterator[Check]:
    """Of the side after."""
    yield from _of_table(limits.at(pair.players), pair.after)
    if (limits.cards.price_gap, limits.cards.most_ban_loss) != (None, None):
        yield from _of_changed_cards(limits.cards, pair)
    yield from _of_faults(limits.cards, pair)


def has_failed(limits: Limits, checks: Sequence[Check]) -> bool:
    return any(one.outcome == FAIL or (one.outcome == UNSURE and limits.fail_if_unsure) for one in checks)


def _of_table(limits: TableLimits, side: Side) -> Iterator[Check]:
    fewest, most, even = limits.fewest_rounds, limits.most_rounds, 1 / side.players
    if (fewest, most) != (None, None):
        allowed = -math.inf if fewest is None else fewest, math.inf if most is None else most
        yield _within("rounds", side.game.get(ROUNDS, GAME, side.players), allowed)
    if (reach := limits.seat_advantage) is not None:
        allowed = max(even - reach, 0), min(even + reach, 1)
        yield from (_within("seat_advantage", one, allowed) for one in side.seats)
    if (share := limits.strategy_share) is not None:
        yield from (_within("strategy_share", one, (-math.inf, share)) for one in side.strategies)


def _within(rule: str, found: Finding, allowed: tuple[float, float], name: str = "") -> Check:
    (low, high), estimate = allowed, found.estimate
    if estimate.high < low or estimate.low > high:
        outcome = FAIL
    else:
        outcome = PASS if low <= estimate.low and estimate.high <= high else UNSURE
    is_likely = found.value < low or found.value > high
    return Check(rule, label_of(found, name), found, outcome, allowed, is_likely=is_likely)


def _of_faults(limits: CardLimits, pair: Pair) -> Iterator[Check]:
    ids = {card.id for card in pair.after.table.cards if not card.hired_by}.difference(limits.exempt)
    for fault in dict.fromkeys(limits.forbid):
        yield from (
            _of_fault("forbid", fault, one, one.beliefs[fault]) for one in _buildings(pair.after, ids)
        )
    suspects = {
        fault: ids & _suspects(pair, fault) for fault in limits.forbid_new if fault not in limits.forbid
    }
    pair.after.judged(set().union(*suspects.values()))  # together, so that they share their ordinary games
    for fault, its_ids in suspects.items():
        judged = _buildings(pair.after, its_ids)
        doubted = {one.card.id for one in judged if one.beliefs[fault] is not Belief.NO}
        had_it = {one.card.id: one.beliefs[fault] for one in _buildings(pair.before, doubted)}
        for one in judged:
            is_new = min(one.beliefs[fault], -had_it.get(one.card.id, Belief.NO))
            yield _of_fault("forbid_new", fault, one, is_new)


def _suspects(pair: Pair, fault: str) -> set[str]:
    if pair.after is pair.before:
        return set()
    moved = [one for one in pair.usage_shifts if (one.measure, one.word) == SIGNS[fault]]
    if fault in (MUST_HAVE, DEAD):
        moved = [one for one in moved if (one.after.value < FEW_VISITS) == (fault == DEAD)]
    return {*pair.changed, *(one.subject for one in moved)}


def _buildings(side: Side, ids: set[str]) -> list[Judgement]:
    return [one for one in side.judged(ids).values() if isinstance(one, Judgement)]


def _of_fault(rule: str, fault: str, one: Judgement, belief: Belief) -> Check:
    outcome = {Belief.YES: FAIL, Belief.NO: PASS}.get(belief, UNSURE)
    return Check(rule, one.card.name, one.evidence_for(fault), outcome, fault=fault, is_likely=belief > 0)


def _of_changed_cards(limits: CardLimits, pair: Pair) -> Iterator[Check]:
    gap, loss = limits.price_gap, limits.most_ban_loss
    for one in (one.after for one in pair.cards if one.after and one.card.id not in limits.exempt):
        card = one.card
        if gap is not None and (over := _over_price(one)).known:
            # A price that players need not pay cannot make a card too dear.
            low = -gap if card.hired_by or (card.cost is not None and not card.can_be_built) else -math.inf
            check = _within("price_gap", over, (low, gap), card.name)
            # A boat's break-even may be only a floor, which its judge allows for.
            is_doubted = card.hired_by and gap >= TOLERANCE and not one.verdict.is_sure
            yield replace(check, outcome=UNSURE) if is_doubted and check.outcome == FAIL else check
        if loss is not None and isinstance(one, Judgement) and one[BAN_LOSS].known and not one.is_core:
            yield _within("most_ban_loss", one[BAN_LOSS], (-math.inf, loss), card.name)


def _over_price(one: Judged) -> Finding:
    """A boat's pay over its break-even. A card that cannot be bought has its printed value as its price."""
    if one.card.hired_by:
        return one[IMBALANCE]
    price = one.card.value if one.card.cost is None else one.card.cost
    return Finding(PRICE_GAP, one.card.id, one.players, one[CASH_VALUE].estimate - price)
