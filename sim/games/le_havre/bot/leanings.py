"""What a policy's rules add to each sort of move."""

from sim.bots.leanings import is_forbidden, leaning_to
from sim.contract import ABILITY_MOVE, BUILD_MOVE, BUY_MOVE, NO_CARD, SELL_MOVE, TAKE_MOVE, USE_MOVE
from sim.games.le_havre.bot.racing import NO_OFFER, stock_at_stake, uncovering_leaning
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import OFFERS
from sim.games.le_havre.cards.triggers import VISIT
from sim.games.le_havre.rules.state import (
    BUILD_AGAIN,
    BUY,
    SELL,
    TAKE,
    USE,
    USE_ABILITY,
    Game,
    Move,
    begin_move,
)
from sim.games.le_havre.rules.visit_payments import begin_visit, fill_in_visit, ways_at
from sim.games.le_havre.rules.visits import is_open
from sim.native.kernel import inlined, rare


@rare
def purchase_leaning(game: Game, policy: Weights, card: int) -> float:
    """It does not buy what it would rather sell, or it would earn that leaning again and again."""
    selling = leaning_to(policy, game.round_number, SELL_MOVE, card)
    return leaning_to(policy, game.round_number, BUY_MOVE, card) - max(0.0, selling)


@rare
def sale_leaning(game: Game, policy: Weights, card: int) -> float:
    """It is as loath to sell a card as it is keen to get it."""
    building = leaning_to(policy, game.round_number, BUILD_MOVE, card)
    buying = leaning_to(policy, game.round_number, BUY_MOVE, card)
    return leaning_to(policy, game.round_number, SELL_MOVE, card) - max(0.0, building, buying)


@rare
def ability_leaning(game: Game, rules: BotRules, policy: Weights, ability: int) -> float:
    """What a visitor chooses is part of the visit."""
    if rules.ability_event[ability] == VISIT:
        return 0.0
    return leaning_to(policy, game.round_number, ABILITY_MOVE, rules.ability_card[ability])


@rare
def offer_leaning(game: Game, rules: BotRules, policy: Weights, offer: int) -> float:
    gathering = stock_at_stake(game, rules, policy, offer, NO_CARD)
    return gathering + leaning_to(policy, game.round_number, TAKE_MOVE, NO_CARD)


@rare
def build_leaning(game: Game, rules: BotRules, policy: Weights, card: int) -> float:
    leaning = leaning_to(policy, game.round_number, BUILD_MOVE, card)
    leaning -= stock_at_stake(game, rules, policy, NO_OFFER, card)
    return leaning + uncovering_leaning(game, rules, policy, card)


@rare
def move_leaning(game: Game, rules: BotRules, policy: Weights, move: Move) -> float:
    """Of a move that is about to be made."""
    kind, card, now = move.kind, move.card, game.round_number
    if kind == TAKE:
        return offer_leaning(game, rules, policy, card)
    if kind == BUY:
        return purchase_leaning(game, policy, card) + uncovering_leaning(game, rules, policy, card)
    if kind == SELL:
        return sale_leaning(game, policy, card)
    if kind == BUILD_AGAIN:
        return build_leaning(game, rules, policy, move.target)
    if kind == USE_ABILITY and move.times[0] > 0:
        return ability_leaning(game, rules, policy, game.ability)
    if kind != USE:
        return 0.0
    leaning = leaning_to(policy, now, USE_MOVE, card)
    if move.via != NO_CARD:
        leaning += eviction_leaning(game, policy, move.via)
    if rules.kind[card] in (BUILD, WHARF):
        leaning += build_leaning(game, rules, policy, move.target)
    return leaning


@inlined
def own_leaning(game: Game, rules: BotRules, policy: Weights, seat: int, move: Move) -> float:
    """For any policy, and for a move of any seat while this one looks ahead."""
    return move_leaning(game, rules, policy, move) if policy.rule_count and move.seat == seat else 0.0


@rare
def eviction_leaning(game: Game, policy: Weights, card: int) -> float:
    """The rules that name no card count for the building that it goes on to."""
    now = game.round_number
    return leaning_to(policy, now, USE_MOVE, card) - leaning_to(policy, now, USE_MOVE, NO_CARD)


@rare
def find_allowed_action(game: Game, rules: BotRules, policy: Weights, move: Move) -> bool:
    """Writes the first main action that no rule forbids, however useless."""
    for offer in range(0 if game.must_visit else OFFERS):
        begin_move(move, TAKE, game.seat, offer)
        if game.offers[offer] > 0 and not is_forbidden(move_leaning(game, rules, policy, move)):
            return True
    for card in range(rules.buildings):
        for other in range(rules.players if is_open(game, rules, game.seat, card) else 0):
            for way in range(ways_at(rules, move.card) if begin_visit(game, rules, move, card, other) else 0):
                begin_visit(game, rules, move, card, other)
                is_legal = fill_in_visit(game, rules, game.seat, move, way, 1)
                if is_legal and not is_forbidden(move_leaning(game, rules, policy, move)):
                    return True
    return False
