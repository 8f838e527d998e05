"""Buying, selling and repaying: the moves that cost no turn."""

from sim.bots.leanings import leaning_to
from sim.contract import NO_CARD, REPAY_MOVE
from sim.games.le_havre.bot.card_worth import card_worth
from sim.games.le_havre.bot.leanings import purchase_leaning, sale_leaning
from sim.games.le_havre.bot.mind import IMPOSSIBLE, Mind, worth_of_change, worth_of_francs
from sim.games.le_havre.bot.prices import set_prices
from sim.games.le_havre.bot.racing import uncovering_leaning
from sim.games.le_havre.bot.rivals import worth_of_outbidding
from sim.games.le_havre.bot.survey import survey
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.rules.changed_costs import price_for
from sim.games.le_havre.rules.moves import may_buy
from sim.games.le_havre.rules.ownership import is_ship
from sim.games.le_havre.rules.payments import repayable_loans
from sim.games.le_havre.rules.rounds import interest_on
from sim.games.le_havre.rules.state import BUY, PILES, REPAY, SELL, SHIP_TYPES, Game, Move, begin_move
from sim.native.kernel import inlined, kernel, lowest_bit, rare


@inlined
def purchase_gain(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    if not may_buy(game, rules, mind.seat, card):
        return IMPOSSIBLE
    margin = policy.ship_buy_margin if is_ship(rules, card) else policy.buy_margin
    margin -= worth_of_outbidding(game, rules, mind, policy, card)
    if policy.rule_count:
        margin -= purchase_leaning(game, policy, card) + uncovering_leaning(game, rules, policy, card)
    price = price_for(game, rules, mind.seat, card)
    return card_worth(game, rules, mind, policy, card) + worth_of_francs(mind, -price) - margin


@kernel
def sale_gain(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    proceeds = worth_of_change(mind, FRANC, rules.value[card] // 2)
    if policy.rule_count:
        proceeds += sale_leaning(game, policy, card)
    return proceeds - card_worth(game, rules, mind, policy, card) - policy.sell_margin


@kernel
def best_purchase(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> int:
    """The card that is most worth buying, or NO_CARD."""
    best, highest = NO_CARD, 0.0
    for index in range(mind.cards_for_sale if mind.held[FRANC] >= mind.lowest_price else 0):
        card = mind.for_sale[index]
        gain = purchase_gain(game, rules, mind, policy, card)
        if gain > highest:
            best, highest = card, gain
    return best


@kernel
def propose_purchase(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> bool:
    """Or the sale of a building that pays for a ship."""
    survey(game, rules, mind)
    card = best_purchase(game, rules, mind, policy)
    if card != NO_CARD:
        begin_move(move, BUY, mind.seat, card)
        return True
    for target in range(PILES, PILES + SHIP_TYPES if mind.targeted == game.changes else PILES):
        ship = mind.target[target]
        gain = mind.target_worth[target] - policy.ship_buy_margin
        if gain < 0 or rules.price[ship] <= mind.held[FRANC]:
            continue
        gain += worth_of_francs(mind, -rules.price[ship])
        missing = rules.price[ship] - mind.held[FRANC]
        if propose_sale(game, rules, mind, policy, missing, gain, move):
            return True
    return policy.rule_count > 0 and _propose_preferred_sale(game, rules, mind, policy, move)


@rare
def _propose_preferred_sale(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> bool:
    """Only a rule makes it sell with no need for the money."""
    for card in range(rules.cards):
        may_sell = game.place[card] == mind.seat and not rules.unsellable[card]
        if (
            may_sell
            and sale_leaning(game, policy, card) > 0
            and sale_gain(game, rules, mind, policy, card) > 0
        ):
            begin_move(move, SELL, mind.seat, card)
            return True
    return False


@inlined
def could_pay_to_sell(policy: Weights, francs: int, gain: float) -> bool:
    """A sale loses as much as it raises, less whatever francs in hand are worth beyond their face."""
    return gain > policy.sell_margin + francs * (1.0 - policy.cash_premium)


@kernel
def propose_sale(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, francs: int, gain: float, move: Move
) -> bool:
    """Sells the building that raises these francs at the least loss, if what they gain is greater."""
    if not could_pay_to_sell(policy, francs, gain):
        return False
    best, highest = NO_CARD, -gain
    slots = game.owned[mind.seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        if rules.value[card] // 2 >= francs and not rules.unsellable[card]:
            score = sale_gain(game, rules, mind, policy, card)
            if score > highest:
                best, highest = card, score
    if best != NO_CARD:
        begin_move(move, SELL, mind.seat, best)
    return best != NO_CARD


@kernel
def propose_sale_against_loans(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, missing: int, move: Move
) -> bool:
    """Tries to cover the whole shortfall, then one loan's worth of it."""
    loans = (missing + rules.loan_receive - 1) // rules.loan_receive
    if not could_pay_to_sell(policy, missing, loans * mind.loan_cost):
        return False
    set_prices(game, rules, mind, policy)
    if propose_sale(game, rules, mind, policy, missing, loans * mind.loan_cost, move):
        return True
    last_loan = missing - (loans - 1) * rules.loan_receive
    return loans > 1 and propose_sale(game, rules, mind, policy, last_loan, mind.loan_cost, move)


@kernel
def propose_repayment(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> bool:
    loans = game.loans[mind.seat]
    leaning = leaning_to(policy, game.round_number, REPAY_MOVE, NO_CARD) if policy.rule_count else 0.0
    if loans == 0 or (mind.late < policy.repay_from and leaning <= 0):
        return False
    spare = mind.food - mind.food_due - policy.repay_reserve + leaning
    repaid = min(repayable_loans(game, rules, mind.seat), int(max(0.0, spare) / max(1, rules.loan_repay)))
    if not policy.repay_singly and leaning <= 0:
        while repaid > 0 and interest_on(rules, loans - repaid) == interest_on(rules, loans - repaid + 1):
            repaid -= 1
    if repaid > 0:
        begin_move(move, REPAY, mind.seat, NO_CARD)
        move.times[0] = repaid
    return repaid > 0
