"""What a visit to a building gains and costs, whatever its kind."""

from sim.bots.leanings import leaning_to
from sim.contract import NO_CARD, USE_MOVE
from sim.games.le_havre.bot.mind import (
    FEES,
    IMPOSSIBLE,
    Mind,
    between,
    worth_of_francs,
)
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_abilities import weigh_visit_abilities
from sim.games.le_havre.bot.weigh_building import weigh_firm, weigh_wharf
from sim.games.le_havre.bot.weigh_goods import (
    weigh_choice,
    weigh_conversion,
    weigh_empty_offers,
    weigh_gain,
    weigh_trade,
    weigh_two_offers,
)
from sim.games.le_havre.bot.weigh_sales import weigh_barter, weigh_sale, weigh_shipping
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BARTER,
    BUILD,
    CANCEL_LOANS,
    CHOOSE,
    CONVERT,
    EMPTY_OFFERS,
    EXHIBIT,
    GAIN,
    MAX_AMOUNT,
    SELL_ANY,
    SHIP_GOODS,
    TRADE,
    TWO_OFFERS,
    VISITORS,
    WHARF,
)
from sim.games.le_havre.cards.goods import FRANC, ITEMS
from sim.games.le_havre.rules.changed_costs import change_energy, is_fee_waived
from sim.games.le_havre.rules.counting import visitors_of
from sim.games.le_havre.rules.effects import exhibit_francs, loans_to_cancel
from sim.games.le_havre.rules.rounds import interest_on
from sim.games.le_havre.rules.state import Game, Move
from sim.native.kernel import inlined, kernel, rare


@inlined
def weigh_action(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, card: int, move: Move
) -> float:
    """What a building's action gains, before any fee."""
    if kind == GAIN:
        return weigh_gain(game, rules, mind, card, move)
    if kind == CONVERT:
        return weigh_conversion(rules, mind, card, move)
    if kind == TRADE:
        return weigh_trade(rules, mind, card, move)
    if kind == BUILD:
        return weigh_firm(game, rules, mind, policy, card, rules.count[card, 0], move)
    if kind == WHARF:
        return weigh_wharf(game, rules, mind, policy, card, move)
    if kind == SHIP_GOODS:
        if game.saving:
            return _weigh_shipping_with_savings(game, rules, mind, card, move)
        return weigh_shipping(game, rules, mind, card, move)
    if kind == CHOOSE:
        return weigh_choice(game, rules, mind, card, move)
    if kind == BARTER:
        return weigh_barter(rules, mind, card, move)
    if kind == SELL_ANY:
        return weigh_sale(rules, mind, card, move)
    if kind == EMPTY_OFFERS:
        return weigh_empty_offers(game, rules, mind, card)
    if kind == TWO_OFFERS:
        return weigh_two_offers(game, rules, mind, card, move)
    if kind == CANCEL_LOANS:
        return _weigh_court(game, rules, mind, policy, card)
    if kind == ABILITIES:
        return weigh_visit_abilities(game, rules, mind, policy, card, True)
    francs = 0
    if kind == VISITORS:
        francs = rules.francs[card] * visitors_of(game, rules, mind.seat)
    elif kind == EXHIBIT:
        francs = exhibit_francs(rules, card, mind.held)
    return worth_of_francs(mind, francs) if francs else IMPOSSIBLE


@kernel
def weigh_card(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int, move: Move) -> float:
    return weigh_action(game, rules, mind, policy, rules.kind[card], card, move)


@rare
def _weigh_shipping_with_savings(game: Game, rules: BotRules, mind: Mind, card: int, move: Move) -> float:
    """What further fuels give counts as saved."""
    saved = MAX_AMOUNT - change_energy(game, rules, mind.seat, card, NO_CARD, MAX_AMOUNT)
    for item in range(ITEMS):
        saved += mind.held[item] * (game.fuel_worth[item] - rules.energy[item])
    saved = max(0, min(saved, MAX_AMOUNT))
    mind.energy_saved += saved
    score = weigh_shipping(game, rules, mind, card, move)
    mind.energy_saved -= saved
    return score


@kernel
def _weigh_court(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    loans = game.loans[mind.seat]
    if loans == 0:
        return IMPOSSIBLE
    cancelled = loans_to_cancel(rules, card, loans)
    can_repay = mind.turns_left > 1 or mind.held[FRANC] >= loans * rules.loan_repay
    score = cancelled * ((rules.loan_repay if can_repay else rules.loan_penalty) + policy.court_appeal)
    interest = interest_on(rules, loans) - interest_on(rules, loans - cancelled)
    score += interest * policy.interest_share * (rules.rounds - game.round_number)
    return score + (worth_of_francs(mind, rules.francs[card]) if loans == 2 else 0.0)


@inlined
def fee_cost(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    """As a visitor would pay it, or -IMPOSSIBLE."""
    by_food = mind.food_fee_price[min(rules.fee_food[card], FEES - 1)]
    by_francs = mind.franc_fee_price[min(rules.fee_francs[card], FEES - 1)]
    fee = rules.fee[card]
    to_rival = fee * max(0, min(1, game.place[card] + 1))
    return min(by_food, by_francs) * min(1, fee) + max(0, fee - FEES + 1) + policy.rivalry * to_rival


@inlined
def entry_cost(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    if game.saving and is_fee_waived(game, rules, mind.seat, card):
        return 0.0
    return fee_cost(game, rules, mind, policy, card) * min(1, abs(game.place[card] - mind.seat))


@inlined
def appeal_of(game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, card: int) -> float:
    appeal = 0.0
    if kind in (GAIN, CHOOSE, EMPTY_OFFERS):
        appeal = between(mind, policy.gain_early, policy.gain_late)
        appeal += policy.market_appeal if kind == CHOOSE else 0.0
    elif kind in (CONVERT, TRADE, BARTER):
        # Refining is best put off until the batch is large, but francs are wanted most at the start.
        early = policy.cashing_early if rules.cashes_in[card] else policy.convert_early
        appeal = between(mind, early, policy.convert_late)
    elif kind == SHIP_GOODS:
        appeal = policy.shipping_appeal if mind.turns_left <= policy.shipping_turns else IMPOSSIBLE
    elif kind == SELL_ANY:
        appeal = policy.dumping_appeal
    appeal *= mind.leaning
    return appeal + leaning_to(policy, game.round_number, USE_MOVE, card) if policy.rule_count else appeal
