"""What cards are worth, and whether they are balanced. `docs/studies.md` gives the reasons."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from analysis.card_trial import CardTrial
from analysis.estimates import Estimate
from analysis.lab import Lab, deals_for_target
from analysis.par import Par, Peer
from analysis.verdicts import FAIR, MATTERING_SHARE, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from sim.contract import Card
from sim.table import Arm

# The two ways in which a card can be out of line.
OWN, USE = "own", "use"
SIDES = (OWN, USE)

LEAST_TOLERANCE = 0.1  # for rules under which scores are about 0
PILOT_DEALS = 200
# A card that is only there for comparison gets this share of the deals, as par averages over many.
PEER_SHARE, FEWEST_PEER_DEALS = 1 / 12, 32
MOST_TOP_UP = 8  # times the deals, for a card that seldom comes up
# Towards a target, a card has come up this often before its spread is believed, or else is given up.
FEWEST_APPEARANCES, MOST_DEALS_UNSEEN = 100, 20_000


@dataclass(frozen=True)
class Side:
    edge: Estimate  # in final score: what owning gains over the price, or what using gains
    par: Estimate  # the usual edge of the other cards at this price
    verdict: str = TOO_CLOSE

    @property
    def imbalance(self) -> Estimate:
        return self.edge - self.par


@dataclass(frozen=True, eq=False)
class CardValue:
    card: Card
    experiments: CardTrial
    sides: dict[str, Side]
    pars: dict[str, Par]
    tolerance: float  # the smallest imbalance that matters

    @property
    def players(self) -> int:
        return self.experiments.table.players

    @property
    def worth(self) -> Estimate:
        return self.experiments.worth(self.card)

    @property
    def win_share(self) -> Estimate:
        return self.experiments.worth(self.card, "win")

    @property
    def fair_price(self) -> Estimate:
        return self.experiments.fair_price(self.card)

    @property
    def deciding_side(self) -> str:
        """A side that is out of line before one in doubt, and then the further from par."""

        def gravity(name: str) -> tuple[int, float]:
            side = self.sides[name]
            distance = abs(side.imbalance.value) if side.imbalance.known else 0
            return {TOO_STRONG: 2, TOO_WEAK: 2, TOO_CLOSE: 1, FAIR: 0}[side.verdict], distance

        return max(self.sides, key=gravity)

    @property
    def imbalance(self) -> Estimate:
        return self.sides[self.deciding_side].imbalance

    @property
    def verdict(self) -> str:
        return self.sides[self.deciding_side].verdict


@dataclass(frozen=True, eq=False)
class Request:
    """The cards to value at one table."""

    experiments: CardTrial
    cards: Sequence[Card]
    sides: Sequence[str] = SIDES
    # Values of the same cards, whose par and tolerance are kept. No other card is played then.
    against: Collection[CardValue] = ()

    @property
    def peers(self) -> list[Card]:
        tables = set() if self.against else {card.table for card in self.cards}
        return [card for card in self.experiments.table.cards if card.table in tables]


def value_cards(
    lab: Lab, requests: Sequence[Request], deals: int, target_error: float | None = None, top_up: bool = False
) -> list[CardValue]:
    """Plays `deals` at each table, or on from a pilot until `target_error` is met, and judges all together.

    With `top_up`, a card that seldom comes up is played on more deals.
    """
    first = PILOT_DEALS if target_error else deals
    wanted = {request: dict.fromkeys(request.cards, first) for request in requests}
    while True:
        lab.play_all({request.experiments.trial: _plan(request, wanted[request]) for request in requests})
        values = {request: _values(request) for request in requests}
        more = {request: dict(wanted[request]) for request in requests}
        for request in requests:
            for value in values[request]:
                if target_error:
                    more[request][value.card] = _towards(value, wanted[request][value.card], target_error)
                elif top_up:
                    more[request][value.card] = _topped_up(value, deals)
        if more == wanted:
            return _judged([value for request in requests for value in values[request]])
        wanted, top_up = more, False


def _towards(value: CardValue, played: int, target_error: float) -> int:
    if value.worth.deals < FEWEST_APPEARANCES:
        return 2 * played if played < MOST_DEALS_UNSEEN else played
    edges = [side.edge for side in value.sides.values()]
    return deals_for_target([value.worth, *edges], played, target_error)


def _topped_up(value: CardValue, deals: int) -> int:
    """In doublings, so that cards share stretches of deals, until it comes up in about half as many."""
    shortfall = deals / 2 / max(value.worth.deals, 1)
    return deals * min(2 ** max(round(math.log2(shortfall)), 0), MOST_TOP_UP)


def _plan(request: Request, wanted: dict[Card, int]) -> dict[Arm | None, int]:
    experiments = request.experiments
    fewest = min(wanted.values(), default=0)
    for_peers = min(fewest, max(round(PEER_SHARE * fewest * len(wanted) ** 0.5), FEWEST_PEER_DEALS))
    plan: dict[Arm | None, int] = {}
    for card, deals in (dict.fromkeys(request.peers, for_peers) | wanted).items():
        price, more_cash = experiments.cash_arms(card)
        plan |= {Arm("gift", card.id): deals, price: deals}
        if USE in request.sides:
            plan[Arm("ban_use", card.id)] = deals
        if card in wanted:
            plan[more_cash] = min(deals, max(deals // 3, PILOT_DEALS))
            if _is_built_only(experiments, card):
                plan[Arm("ban_own", card.id)] = deals
    return plan


def _is_built_only(experiments: CardTrial, card: Card) -> bool:
    """It has no price, although others of its table have."""
    peers = (peer for peer in experiments.table.cards if peer.table == card.table)
    return card.cost is None and any(peer.cost is not None for peer in peers)


def _edge(experiments: CardTrial, card: Card, side: str) -> Estimate:
    if side == USE:
        return experiments.loss(card, "ban_use")
    if card.cost is not None:
        return experiments.bargain(card)
    return experiments.loss(card, "ban_own") if _is_built_only(experiments, card) else experiments.worth(card)


def _values(request: Request) -> list[CardValue]:
    experiments, earlier = request.experiments, {value.card.id: value for value in request.against}
    tolerance = max(MATTERING_SHARE * abs(experiments.trial.level("table_score").value), LEAST_TOLERANCE)
    pars_by_table = {
        table: {side: _par(request, table, side, tolerance) for side in request.sides}
        for table in {card.table for card in request.peers}
    }

    def value(card: Card) -> CardValue:
        if earlier:
            pars, limit = earlier[card.id].pars, earlier[card.id].tolerance
        elif _is_built_only(experiments, card):
            pars, limit = dict.fromkeys(request.sides, Par({}, tolerance)), tolerance
        else:
            pars, limit = pars_by_table[card.table], tolerance
        sides = {
            side: Side(_edge(experiments, card, side), pars[side].at(card.cost or 0, leaving_out=card.id))
            for side in request.sides
        }
        return CardValue(card, experiments, sides, pars, limit)

    return [value(card) for card in request.cards]


def _par(request: Request, table: str, side: str, tolerance: float) -> Par:
    experiments = request.experiments
    peers = {
        peer.id: Peer(peer.cost or 0, _edge(experiments, peer, side), experiments.appearing_share(peer))
        for peer in request.peers
        if peer.table == table and not _is_built_only(experiments, peer)
    }
    return Par(peers, tolerance)


def _judged(values: list[CardValue]) -> list[CardValue]:
    tests = {(value, name): side.imbalance for value in values for name, side in value.sides.items()}
    verdicts = judge(tests, {key: key[0].tolerance for key in tests})
    return [
        replace(
            value,
            sides={name: replace(side, verdict=verdicts[value, name]) for name, side in value.sides.items()},
        )
        for value in values
    ]
