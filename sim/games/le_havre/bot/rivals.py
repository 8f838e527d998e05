"""What a move takes from the rivals or leaves them, judged from the goods and cards that they show."""

from sim.contract import BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.card_worth import OUT_OF_REACH
from sim.games.le_havre.bot.material_lanes import MOST_COUNTED, covers
from sim.games.le_havre.bot.mind import Mind, between, lanes_of, pull_of, share_of
from sim.games.le_havre.bot.tables import TYPICAL_BATCH, BotRules
from sim.games.le_havre.bot.weigh_building import second_proposal
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import ABILITIES, BUILD, CHOOSE, CONVERT, GAIN, SHIP_GOODS, WHARF
from sim.games.le_havre.cards.goods import (
    BRICK,
    CHARCOAL,
    CLAY,
    COAL,
    COKE,
    FISH,
    FOODS,
    IRON,
    ITEMS,
    STEEL,
    WOOD,
)
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.rounds import lowest_proposal
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, TOWN_BUILDS_STANDARD, Game
from sim.native.kernel import count_bits, inlined, kernel

GOOD_CARGO = 3  # francs, from which a good is worth its place on a ship


@kernel
def watch_rivals(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """After `set_targets`, whose profits it changes. Only the next player is watched closely."""
    mind.wariness = float(rules.players > 1 and policy.valuing == BY_WEIGHTS and not game.is_final)
    rival = mind.rival = mind.seat + 1 if mind.seat + 1 < rules.players else 0
    lanes = food = 0
    for item in (WOOD, CLAY, BRICK, IRON, STEEL, CHARCOAL, COAL, COKE):
        lanes += rules.item_lanes[item] * min(game.goods[rival, item], MOST_COUNTED)
    for item in FOODS:
        food += game.goods[rival, item] * rules.food[item]
    mind.rival_lanes, mind.rival_pull = lanes, pull_of(mind, lanes)
    mind.rival_hunger = max(0, rules.round_food[game.round_number] - game.fleet_food[rival] - food)
    mind.rival_building = mind.rival_ship = 0.0
    if mind.wariness:
        _contest_buildings(game, rules, mind, policy)
        for target in range(PILES, PILES + SHIP_TYPES):
            if covers(lanes, mind.target_lanes[target]):
                mind.rival_ship = max(mind.rival_ship, mind.target_profit[target])
                mind.target_profit[target] += policy.ship_race * max(0.0, mind.target_profit[target])


@kernel
def _contest_buildings(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    is_last_chance = game.turn % TILES + rules.players >= TILES
    town_builds = is_last_chance and rules.round_town[game.round_number] == TOWN_BUILDS_STANDARD
    doomed = lowest_proposal(game, rules) if town_builds else NO_CARD
    for pile in range(PILES):
        if mind.target_lanes[pile] == OUT_OF_REACH:
            continue
        profit = max(0.0, mind.target_profit[pile])
        if covers(mind.rival_lanes, mind.target_lanes[pile]):
            mind.rival_building = max(mind.rival_building, profit)
            mind.target_profit[pile] += policy.building_race * profit
        if mind.target[pile] == doomed:
            mind.target_profit[pile] += policy.town_race * profit
        below = second_proposal(game, pile)
        if below != NO_CARD and rules.cost_items[below] and covers(mind.rival_lanes, rules.cost_lanes[below]):
            mind.target_profit[pile] -= policy.uncovering_share * rules.value[below]


@inlined
def worth_of_denying(rules: BotRules, mind: Mind, policy: Weights, item: int, count: int) -> float:
    """Of taking an offer that the rival would otherwise find."""
    if item in (WOOD, CLAY, IRON):
        pull = pull_of(mind, mind.rival_lanes + lanes_of(rules, item, count)) - mind.rival_pull
        return mind.wariness * policy.deny_materials * pull
    return mind.wariness * policy.deny_food * min(mind.rival_hunger, rules.food[item] * count)


@inlined
def worth_of_blocking(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, card: int
) -> float:
    """Of having the player's disc on a building when the rival moves."""
    worth = 0.0
    if kind in (GAIN, ABILITIES):
        worth = between(mind, policy.block_gain_early, policy.block_gain_late) * rules.visit_size[card]
    elif kind == CHOOSE:
        worth = policy.block_market * (1.0 - mind.late)
    elif kind == CONVERT:
        good = rules.refines[card]
        batch = min(game.goods[mind.rival, good], rules.limit[card, 0]) if good else 0
        each = rules.visit_yield[card] / max(1, min(TYPICAL_BATCH, rules.limit[card, 0]))
        worth = between(mind, policy.block_refining_early, policy.block_refining_late) * batch * each
    elif kind == SHIP_GOODS:
        share = policy.block_shipping + policy.block_shipping_last / max(1, mind.turns_left)
        worth = share * _cargo_of(game, rules, mind.rival)
    elif kind == WHARF:
        worth = policy.block_wharf * mind.rival_ship / max(1, count_bits(game.of_kind[WHARF]))
    elif kind == BUILD:
        worth = policy.block_firm * mind.rival_building
    return mind.wariness * worth


@kernel
def worth_of_staying(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> float:
    """Taking an offer leaves the disc where it is."""
    card = game.disc[mind.seat]
    if card == NO_CARD:
        return 0.0
    return policy.staying_share * worth_of_blocking(game, rules, mind, policy, rules.kind[card], card)


@kernel
def _cargo_of(game: Game, rules: BotRules, seat: int) -> float:
    """Roughly, the francs that one shipment would bring."""
    places = goods = francs = 0
    for ship_type in range(SHIP_TYPES):
        places += game.ships[seat, ship_type] * rules.ship_capacity[ship_type]
    for good in range(FISH, ITEMS):
        count = game.goods[seat, good] * (rules.shipping[good] >= GOOD_CARGO)
        goods += count
        francs += count * rules.shipping[good]
    return francs * share_of(places, max(1, goods))
