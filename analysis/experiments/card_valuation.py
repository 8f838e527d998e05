"""Plays the arms that value cards, until each card has the deals that it needs."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from analysis.experiments.card_trial import OWN, SIDES, USE, CardTrial
from analysis.experiments.card_values import LEAST_TOLERANCE, CardValue, Side, judged
from analysis.experiments.experiment import Experiment
from analysis.experiments.sizes import FEWEST_APPEARANCES, MOST_DEALS_UNSEEN, PILOT_DEALS, deals_for_target
from analysis.experiments.trial import BASELINE
from analysis.stats.estimates import Estimate
from analysis.stats.par import Par, Peer
from analysis.stats.verdicts import MATTERING_SHARE
from sim.contract import Card
from sim.games.table import Arm

# A card that is only there for comparison gets this share of the deals, as par averages over many.
PEER_SHARE, FEWEST_PEER_DEALS, MOST_PEER_DEALS = 1 / 12, 32, 1000
MOST_TOP_UP = 8  # times the deals, for a card that seldom comes up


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
    experiment: Experiment,
    requests: Sequence[Request],
    deals: int,
    target_error: float | None = None,
    top_up: bool = False,
) -> list[CardValue]:
    """Plays `deals` at each table, or on from a pilot until `target_error` is met, and judges all together.

    A card that the game draws at random is brought up on every deal, unless it is only a peer. With `top_up`,
    a card that still seldom comes up is played on more deals.
    """
    for request in requests:
        request.experiments.bring_up(request.cards)
    first = PILOT_DEALS if target_error else deals
    wanted = {request: dict.fromkeys(request.cards, first) for request in requests}
    while True:
        play_arms(experiment, {request.experiments: _plan(request, wanted[request]) for request in requests})
        more = {request: dict(played) for request, played in wanted.items()}
        for request, played in more.items():
            for card in played:
                if target_error:
                    played[card] = _towards(request, card, played[card], target_error)
                elif top_up:
                    played[card] = _topped_up(request.experiments.worth(card), deals)
        if more == wanted:
            return judged([value for request in requests for value in _values(request)])
        wanted, top_up = more, False


def play_arms(experiment: Experiment, deals: Mapping[CardTrial, Mapping[Arm | None, int]]) -> None:
    plans = [experiments.plan(arms) for experiments, arms in deals.items()]
    experiment.play_all({trial: arms for plan in plans for trial, arms in plan.items()})


def _towards(request: Request, card: Card, played: int, target_error: float) -> int:
    worth = request.experiments.worth(card)
    if worth.deals < FEWEST_APPEARANCES:
        return 2 * played if played < MOST_DEALS_UNSEEN else played
    edges = [request.experiments.edge(card, side) for side in request.sides]
    return deals_for_target([worth, *edges], played, target_error)


def _topped_up(worth: Estimate, deals: int) -> int:
    """In doublings, so that cards share stretches of deals, until it comes up in about half as many."""
    shortfall = deals / 2 / max(worth.deals, 1)
    return deals * min(2 ** max(round(math.log2(shortfall)), 0), MOST_TOP_UP)


def _plan(request: Request, wanted: Mapping[Card, int]) -> dict[Arm | None, int]:
    experiments, fewest = request.experiments, min(wanted.values(), default=0)
    for_peers = min(fewest, max(round(PEER_SHARE * fewest), FEWEST_PEER_DEALS), MOST_PEER_DEALS)
    plan: dict[Arm | None, int] = {BASELINE: fewest}
    for card, deals in {**dict.fromkeys(request.peers, for_peers), **wanted}.items():
        plan |= {arm: deals for side in request.sides for arm in experiments.edge_arms(card, side)}
    for card, deals in wanted.items():
        price, more_cash = experiments.cash_arms(card)
        plan |= {
            Arm("gift", card.id): deals,
            price: deals,
            more_cash: min(deals, max(deals // 3, PILOT_DEALS)),
        }
    return plan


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
        elif card.cost is None:  # its edge is net of its real cost, so zero is par
            pars, limit = pars_by_table[card.table] | {OWN: Par({}, tolerance)}, tolerance
        else:
            pars, limit = pars_by_table[card.table], tolerance
        sides = {
            side: Side(experiments.edge(card, side), pars[side].at(card.cost or 0, leaving_out=card.id))
            for side in request.sides
        }
        return CardValue(card, sides, limit, experiments, pars)

    return [value(card) for card in request.cards]


def _par(request: Request, table: str, side: str, tolerance: float) -> Par:
    experiments = request.experiments

    def price(peer: Card) -> int:
        """To use, par is level: a user does not pay the price."""
        return 0 if side == USE else peer.cost or 0

    peers = {
        peer.id: Peer(price(peer), experiments.edge(peer, side), experiments.appearing_share(peer))
        for peer in request.peers
        if peer.table == table and (side == USE or peer.cost is not None)
    }
    return Par(peers, tolerance)
