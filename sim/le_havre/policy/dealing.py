"""Buying, selling and repaying: the moves that cost no turn."""

from sim.contract import NO_CARD
from sim.kernel import inlined, kernel, lowest_bit
from sim.le_havre.goods import FRANC
from sim.le_havre.moves import may_buy
from sim.le_havre.ownership import is_ship, may_own, top_proposal, top_ship
from sim.le_havre.payments import repayable_loans
from sim.le_havre.policy.cards import card_worth
from sim.le_havre.policy.mind import IMPOSSIBLE, Mind, worth_of_change, worth_of_francs
from sim.le_havre.policy.weights import Weights
from sim.le_havre.rounds import interest_on
from sim.le_havre.state import BUY, PILES, REPAY, SELL, SHIP_TYPES, Game, Move, Rules, begin_move


@inlined
def purchase_gain(game: Game, rules: Rules, mind: Mind, policy: Weights, card: int) -> float:
    if not may_buy(game, rules, mind.seat, card):
        return IMPOSSIBLE
    margin = policy.ship_buy_margin if is_ship(rules, card) else policy.buy_margin
    return card_worth(game, rules, mind, policy, card) + worth_of_francs(mind, -rules.price[card]) - margin


@kernel
def sale_gain(game: Game, rules: Rules, mind: Mind, policy: Weights, card: int) -> float:
    proceeds = worth_of_change(mind, FRANC, rules.value[card] // 2)
    return proceeds - card_worth(game, rules, mind, policy, card) - policy.sell_margin


@kernel
def best_purchase(game: Game, rules: Rules, mind: Mind, policy: Weights) -> int:
    """The card that is most worth buying, or NO_CARD."""
    best, highest = NO_CARD, 0.0
    slots = game.town
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        gain = purchase_gain(game, rules, mind, policy, card)
        if gain > highest:
            best, highest = card, gain
    for pile in range(PILES + SHIP_TYPES):
        card = top_proposal(game, pile) if pile < PILES else top_ship(game, pile - PILES)
        gain = IMPOSSIBLE if card == NO_CARD else purchase_gain(game, rules, mind, policy, card)
        if gain > highest:
            best, highest = card, gain
    return best


@kernel
def propose_purchase(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> bool:
    card = best_purchase(game, rules, mind, policy)
    if card != NO_CARD:
        begin_move(move, BUY, mind.seat, card)
        return True
    for ship_type in range(SHIP_TYPES):
        ship = top_ship(game, ship_type)
        if ship == NO_CARD or rules.price[ship] <= mind.held[FRANC] or not may_own(game, mind.seat, ship):
            continue
        price = rules.price[ship]
        gain = (
            card_worth(game, rules, mind, policy, ship)
            + worth_of_francs(mind, -price)
            - policy.ship_buy_margin
        )
        if gain > policy.sell_margin and propose_sale(
            game, rules, mind, policy, price - mind.held[FRANC], gain, move
        ):
            return True
    return False


@kernel
def propose_sale(
    game: Game, rules: Rules, mind: Mind, policy: Weights, francs: int, gain: float, move: Move
) -> bool:
    """Sells the building that raises these francs at the least loss, if what they gain is greater."""
    best, highest = NO_CARD, -gain
    slots = game.owned[mind.seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        if rules.value[card] // 2 >= francs:
            score = sale_gain(game, rules, mind, policy, card)
            if score > highest:
                best, highest = card, score
    if best != NO_CARD:
        begin_move(move, SELL, mind.seat, best)
    return best != NO_CARD


@kernel
def propose_sale_against_loans(
    game: Game, rules: Rules, mind: Mind, policy: Weights, missing: int, move: Move
) -> bool:
    """Tries to cover the whole shortfall, then one loan's worth of it."""
    loans = (missing + rules.loan_receive - 1) // rules.loan_receive
    if propose_sale(game, rules, mind, policy, missing, loans * mind.loan_cost, move):
        return True
    return loans > 1 and propose_sale(game, rules, mind, policy, rules.loan_receive, mind.loan_cost, move)


@kernel
def propose_repayment(game: Game, rules: Rules, mind: Mind, policy: Weights, move: Move) -> bool:
    loans = game.loans[mind.seat]
    if loans == 0 or mind.late < policy.repay_from:
        return False
    spare = mind.food - mind.food_due - policy.repay_reserve
    repaid = min(repayable_loans(game, rules, mind.seat), int(max(0.0, spare) / max(1, rules.loan_repay)))
    if not policy.repay_singly:
        while repaid > 0 and interest_on(rules, loans - repaid) == interest_on(rules, loans - repaid + 1):
            repaid -= 1
    if repaid > 0:
        begin_move(move, REPAY, mind.seat, NO_CARD)
        move.times[0] = repaid
    return repaid > 0
