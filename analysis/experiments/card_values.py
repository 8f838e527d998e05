"""What cards are worth, and whether they are balanced. `docs/studies.md` gives the reasons."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import TypeVar

from analysis.experiments.card_trial import OWN, SIDES, USE, CardTrial
from analysis.experiments.experiment import Experiment, deals_for_target
from analysis.stats.estimates import UNKNOWN, Estimate, average, known_average
from analysis.stats.par import Par, Peer
from analysis.stats.verdicts import FAIR, MATTERING_SHARE, TOO_CLOSE, TOO_FEW_DEALS, judge
from sim.contract import Card
from sim.games.table import Arm

LEAST_TOLERANCE = 1.0  # cards hold whole numbers, so no edit could mend less
PILOT_DEALS = 200
# A card that is only there for comparison gets this share of the deals, as par averages over many.
PEER_SHARE, FEWEST_PEER_DEALS, MOST_PEER_DEALS = 1 / 12, 32, 1000
MOST_TOP_UP = 8  # times the deals, for a card that seldom comes up
# Towards a target, a card has come up this often before its spread is believed, or else is given up.
FEWEST_APPEARANCES, MOST_DEALS_UNSEEN = 100, 20_000


@dataclass(frozen=True)
class Side:
    edge: Estimate  # in lead: what owning gains over the price, or what using gains
    par: Estimate  # the usual edge of the other cards at this price
    verdict: str = TOO_CLOSE

    @cached_property
    def imbalance(self) -> Estimate:
        return self.edge - self.par

    @property
    def severity(self) -> tuple[int, float]:
        """Out of line comes before in doubt, and that before fair; then the further from par."""
        if not self.imbalance.known:
            return 1, -math.inf
        distance = abs(self.imbalance.value)
        if self.verdict == TOO_CLOSE:
            return 1, distance - self.imbalance.margin  # or the worst measured would come first
        return (0 if self.verdict == FAIR else 2), distance


@dataclass(frozen=True, eq=False)
class Judgement:
    card: Card
    sides: Mapping[str, Side]
    tolerance: float  # the smallest imbalance that matters

    @property
    def deciding_side(self) -> str:
        return max(self.sides, key=lambda name: self.sides[name].severity)

    @property
    def imbalance(self) -> Estimate:
        return self.sides[self.deciding_side].imbalance

    @property
    def verdict(self) -> str:
        return self.sides[self.deciding_side].verdict


@dataclass(frozen=True, eq=False)
class CardValue(Judgement):
    """A card at one table."""

    experiments: CardTrial
    pars: Mapping[str, Par]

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
    def par_price(self) -> Estimate:
        """The price at which it would be as good a buy as the other cards are."""
        if self.card.cost is None:
            return UNKNOWN
        return self.experiments.price_moved(self.card, self.sides[OWN].imbalance)


@dataclass(frozen=True, eq=False)
class RankedCard(Judgement):
    """A card averaged over the tables at which it was measured."""

    values: Sequence[CardValue]

    def averaged(self, figure: Callable[[CardValue], Estimate]) -> Estimate:
        return known_average(map(figure, self.values))


AnyJudgement = TypeVar("AnyJudgement", bound=Judgement)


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

    With `top_up`, a card that seldom comes up is played on more deals.
    """
    first = PILOT_DEALS if target_error else deals
    wanted = {request: dict.fromkeys(request.cards, first) for request in requests}
    while True:
        experiment.play_all(
            {request.experiments.trial: _plan(request, wanted[request]) for request in requests}
        )
        more = {request: dict(played) for request, played in wanted.items()}
        for request, played in more.items():
            for card in played:
                if target_error:
                    played[card] = _towards(request, card, played[card], target_error)
                elif top_up:
                    played[card] = _topped_up(request.experiments.worth(card), deals)
        if more == wanted:
            return _judged([value for request in requests for value in _values(request)])
        wanted, top_up = more, False


def rank_cards(values: Sequence[CardValue]) -> list[RankedCard]:
    """Gravest first. The values are judged again beside the averages, as that makes more tests."""
    ids = dict.fromkeys(value.card.id for value in values)
    overall = [_overall([value for value in values if value.card.id == card_id]) for card_id in ids]
    judged = _judged([*overall, *values])
    again = [value for value in judged if isinstance(value, CardValue)]
    ranked = [
        RankedCard(
            one.card, one.sides, one.tolerance, [value for value in again if value.card.id == one.card.id]
        )
        for one in judged[: len(overall)]
    ]
    return sorted(ranked, key=lambda card: card.sides[card.deciding_side].severity, reverse=True)


def _overall(values: Sequence[CardValue]) -> Judgement:
    def side(name: str) -> Side:
        known = [value.sides[name] for value in values if value.sides[name].imbalance.known]
        return Side(average(side.edge for side in known), average(side.par for side in known))

    sides = {name: side(name) for name in values[0].sides}
    return Judgement(values[0].card, sides, fmean(value.tolerance for value in values))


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
    plan: dict[Arm | None, int] = {}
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


def _judged(values: Sequence[AnyJudgement]) -> list[AnyJudgement]:
    tests = {(value, name): side.imbalance for value in values for name, side in value.sides.items()}
    verdicts = judge(tests, {key: key[0].tolerance for key in tests})
    for (value, name), imbalance in tests.items():
        # A card needs no action, so to use it can only be too strong.
        if name == USE and imbalance.high <= value.tolerance and imbalance.deals not in TOO_FEW_DEALS:
            verdicts[value, name] = FAIR
    return [
        replace(
            value,
            sides={name: replace(side, verdict=verdicts[value, name]) for name, side in value.sides.items()},
        )
        for value in values
    ]
