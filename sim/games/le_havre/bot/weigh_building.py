"""Weighing a visit to a building firm or a wharf. Each function writes its choices to the move."""

from sim.bots.leanings import leaning_to
from sim.contract import BUILD_MOVE, NO_CARD
from sim.games.le_havre.bot.card_worth import OUT_OF_REACH, building_lanes, building_profit, card_worth
from sim.games.le_havre.bot.material_lanes import WOOD_BITS, covers
from sim.games.le_havre.bot.mind import IMPOSSIBLE, Mind, energy_cost, lanes_of
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import YACHT
from sim.games.le_havre.cards.goods import BRICK, WOOD
from sim.games.le_havre.rules.construction import bricks_to_modernise
from sim.games.le_havre.rules.ownership import may_own
from sim.games.le_havre.rules.purse import cheapest_ship
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, Game, Move
from sim.native.kernel import bit, has_bit, kernel, lowest_bit


@kernel
def second_proposal(game: Game, pile: int) -> int:
    height = game.pile_height[pile]
    return game.piles[pile, height - 2] if height > 1 else NO_CARD


@kernel
def can_build_something(rules: BotRules, mind: Mind) -> bool:
    """False only if no firm could help, whatever wood it saves."""
    lanes = mind.lanes + lanes_of(rules, WOOD, rules.most_wood_saved)
    return (
        covers(lanes, mind.target_lanes[0])
        | covers(lanes, mind.target_lanes[1])
        | covers(lanes, mind.target_lanes[2])
    )


@kernel
def weigh_firm(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, firm: int, builds: int, move: Move
) -> float:
    best = IMPOSSIBLE
    for pile in range(PILES):
        card, lanes = mind.target[pile], mind.target_lanes[pile]
        if lanes == OUT_OF_REACH:
            continue
        saved = min(rules.wood_saved[firm], rules.cost[card, WOOD])
        lanes -= lanes_of(rules, WOOD, min(saved, lanes & WOOD_BITS))
        if not covers(mind.lanes, lanes) or (rules.wood_saved[firm] and not saved):
            continue
        score = mind.target_profit[pile] + saved * mind.last_price[WOOD]
        if builds > 1:
            score += _second_profit(game, rules, mind, policy, pile, mind.lanes - lanes)
        if score > best:
            best, move.target = score, card
    return best


@kernel
def _second_profit(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, first_pile: int, left: int
) -> float:
    best = 0.0
    for pile in range(PILES):
        if pile != first_pile and covers(left, mind.target_lanes[pile]):
            best = max(best, mind.target_profit[pile])
    uncovered = second_proposal(game, first_pile)
    if covers(left, building_lanes(game, rules, mind, uncovered)):
        best = max(best, building_profit(game, rules, mind, policy, uncovered))
    return best


@kernel
def weigh_wharf(game: Game, rules: BotRules, mind: Mind, policy: Weights, wharf: int, move: Move) -> float:
    best = IMPOSSIBLE
    for ship_type in range(SHIP_TYPES):
        ship, lanes = mind.target[PILES + ship_type], mind.target_lanes[PILES + ship_type]
        if not covers(mind.lanes, lanes):
            continue
        bricks = bricks_to_modernise(game, rules, wharf, ship)
        score = mind.target_profit[PILES + ship_type] - bricks * mind.last_price[BRICK]
        if score >= max(best, mind.to_beat):
            score -= energy_cost(mind, rules, rules.ship_energy[ship_type])
        if score > best and bricks + rules.cost[ship, BRICK] <= mind.held[BRICK]:
            best, move.target = score, ship

    # Only the first yacht for each type of ship is looked at.
    yachts, seen = game.of_kind[YACHT] & game.town, 0
    while yachts:
        yacht = game.card_in_slot[lowest_bit(yachts)]
        yachts &= yachts - 1
        ship_type = rules.swapped_ship[yacht]
        if has_bit(seen, ship_type) or game.ships[mind.seat, ship_type] == 0:
            continue
        seen |= bit(ship_type)
        ship, bricks = (
            cheapest_ship(game, rules, mind.seat, ship_type),
            bricks_to_modernise(game, rules, wharf, yacht),
        )
        score = card_worth(game, rules, mind, policy, yacht) - card_worth(game, rules, mind, policy, ship)
        score -= bricks * mind.last_price[BRICK]
        if policy.rule_count:
            score += leaning_to(policy, game.round_number, BUILD_MOVE, yacht)
        if score > best and may_own(game, mind.seat, yacht) and bricks <= mind.held[BRICK]:
            best, move.target, move.given_ship = score, yacht, ship
    return best
