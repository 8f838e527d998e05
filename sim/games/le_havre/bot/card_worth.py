"""What owning a building or a ship is worth, and what building one would gain."""

from sim.contract import BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.ability_worth import abilities_worth
from sim.games.le_havre.bot.leanings import build_leaning, purchase_leaning
from sim.games.le_havre.bot.material_lanes import ENERGY_LANE, GUARDS, counted
from sim.games.le_havre.bot.mind import (
    CENTIME,
    IMPOSSIBLE,
    TARGETS,
    Mind,
    between,
    pull_of,
    share_of,
    worth_of_change,
)
from sim.games.le_havre.bot.tables import MAX_FLEET_FOOD, BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.abilities import ENERGY
from sim.games.le_havre.cards.effects import (
    END_BONUS,
    MORE_CATTLE,
    NO_ACTION,
    RATE_UNIT,
    SAVE_CLAY,
    SAVE_ENERGY,
    WHARF,
)
from sim.games.le_havre.cards.goods import BRICK, CLAY, FRANC, IRON, ITEMS, STEEL
from sim.games.le_havre.cards.triggers import BUILDS, BUILDS_SHIP
from sim.games.le_havre.rules.changed_costs import change_materials, saved_on
from sim.games.le_havre.rules.construction import building_cost
from sim.games.le_havre.rules.ownership import is_ship, may_own, top_proposal, top_ship
from sim.games.le_havre.rules.payments import count_of, lasting_total
from sim.games.le_havre.rules.state import (
    HAMMER,
    PILES,
    PROPOSED,
    SHIP,
    SHIP_TYPES,
    SYMBOLS,
    WOODEN_SHIP,
    Game,
)
from sim.native.kernel import count_bits, has_bit, kernel, lowest_bit, rare

OUT_OF_REACH = GUARDS
MOST_TRAFFIC = 0.5  # visits per turn
UNWANTED = -100.0


@kernel
def card_worth(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    """To the deciding player, whether or not they own it already."""
    if is_ship(rules, card):
        return _ship_worth(game, rules, mind, policy, card)
    worth = float(rules.value[card])
    if policy.valuing != BY_WEIGHTS:
        return worth
    seat, turns, kind = mind.seat, mind.turns_left, rules.kind[card]
    is_owned = game.place[card] == seat
    if count_bits(game.owned[seat]) >= policy.most_buildings and not is_owned:
        return UNWANTED
    # Two sums, so that the processor need not wait for one long chain of additions.
    types = tools = 0.0
    for symbol in range(SHIP):
        types += rules.symbols[card, symbol] * mind.symbol_worth[symbol]
    for symbol in range(SHIP, SYMBOLS):
        tools += rules.symbols[card, symbol] * mind.symbol_worth[symbol]
    worth += types + tools
    other_hammers = game.symbols[seat, HAMMER] - is_owned * rules.symbols[card, HAMMER]
    worth += max(0, min(1, rules.symbols[card, HAMMER]) - other_hammers) * turns * policy.hammer_worth
    if kind < NO_ACTION:
        visits = turns * min(MOST_TRAFFIC, mind.traffic[kind] * rules.visit_size[card])
        opening = policy.opening_worth if game.place[card] == PROPOSED else 0.0
        worth += visits * (rules.players * rules.fee[card] + opening)
    elif kind == END_BONUS:
        worth += (count_of(mind.held) - mind.held[FRANC]) * (rules.per_good[card] / RATE_UNIT)
        for symbol in range(SHIP + 1):
            cards = game.symbols[seat, symbol] + policy.bonus_growth * turns
            worth += rules.per_symbol[card, symbol] * (
                cards + (0 if is_owned else rules.symbols[card, symbol])
            )
    elif kind in (MORE_CATTLE, SAVE_CLAY, SAVE_ENERGY):
        worth += turns * policy.lasting_worth * min(2, rules.count[card, 0])
    if rules.abilities:
        worth += abilities_worth(game, rules, mind, policy, card)
    return worth


@kernel
def _ship_worth(game: Game, rules: BotRules, mind: Mind, policy: Weights, ship: int) -> float:
    seat, ship_type = mind.seat, rules.ship_type[ship]
    worth = rules.value[ship] + mind.symbol_worth[SHIP]
    if game.is_final:
        return worth
    food, places = rules.ship_food[ship_type], rules.ship_capacity[ship_type]
    is_owned = game.place[ship] == seat
    other_food, other_places = game.fleet_food[seat] - is_owned * food, mind.capacity - is_owned * places
    food_left = rules.food_left[game.round_number]
    saved = food_left[min(other_food, MAX_FLEET_FOOD)] - food_left[min(other_food + food, MAX_FLEET_FOOD)]
    # The first place on a ship only pays for its energy.
    need = max(0, places - 1) * max(0.0, 1.0 - other_places / policy.capacity_wanted)
    place_worth = between(mind, policy.capacity_early, policy.capacity_late) * share_of(mind.turns_left, 2.0)
    return worth + saved * policy.ship_food_worth + need * place_worth


@kernel
def materials_cost(rules: BotRules, mind: Mind, card: int) -> float:
    cost = 0.0
    items = rules.cost_items[card]
    while items:
        item = lowest_bit(items)
        items &= items - 1
        cost -= worth_of_change(mind, item, -rules.cost[card, item])
    for raw, better in ((CLAY, BRICK), (IRON, STEEL)):
        standing_in = min(max(0, rules.cost[card, raw] - mind.held[raw]), mind.held[better])
        cost += standing_in * max(0.0, mind.last_price[better] - mind.last_price[raw])
    return cost


@rare
def _lanes_due(game: Game, rules: BotRules) -> int:
    lanes = 0
    for item in range(ITEMS):
        lanes += rules.item_lanes[item] * counted(game.due[item])
    return lanes


@rare
def _changed_ship_lanes(game: Game, rules: BotRules, mind: Mind, ship: int) -> int:
    for item in range(ITEMS):
        game.due[item] = rules.cost[ship, item]
    change_materials(game, rules, BUILDS_SHIP, mind.seat, ship, game.due)
    saved = mind.energy_saved + saved_on(game, rules, BUILDS_SHIP, mind.seat, ship, ENERGY)
    energy = counted(max(0, rules.ship_energy[rules.ship_type[ship]] - saved))
    return _lanes_due(game, rules) + energy * ENERGY_LANE


@kernel
def building_lanes(game: Game, rules: BotRules, mind: Mind, card: int) -> int:
    if card == NO_CARD or rules.cost_items[card] == 0 or not may_own(game, mind.seat, card):
        return OUT_OF_REACH
    if has_bit(game.saving, BUILDS):
        building_cost(game, rules, mind.seat, card, 0, game.due)
        return _lanes_due(game, rules)
    saved = lasting_total(game, rules, mind.seat, SAVE_CLAY)
    if saved == 0:
        return rules.cost_lanes[card]
    item = BRICK if rules.cost[card, BRICK] > 0 else CLAY
    return rules.cost_lanes[card] - rules.item_lanes[item] * counted(min(saved, rules.cost[card, item]))


@kernel
def building_profit(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    profit = (
        card_worth(game, rules, mind, policy, card)
        - materials_cost(rules, mind, card)
        + mind.leaning * between(mind, policy.build_early, policy.build_late)
    )
    return profit + build_leaning(game, rules, policy, card) if policy.rule_count else profit


@kernel
def set_targets(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Prices the top of every pile. A ship's lanes include its energy but no brick for the wharf."""
    for target in range(TARGETS):
        mind.target_lanes[target] = OUT_OF_REACH
        mind.target_worth[target] = mind.target_profit[target] = IMPOSSIBLE
    for pile in range(PILES):
        card = mind.target[pile] = top_proposal(game, pile)
        mind.target_lanes[pile] = building_lanes(game, rules, mind, card)
        if mind.target_lanes[pile] != OUT_OF_REACH:
            mind.target_profit[pile] = building_profit(game, rules, mind, policy, card)
    for ship_type in range(SHIP_TYPES):
        ship = mind.target[PILES + ship_type] = top_ship(game, ship_type)
        if ship != NO_CARD and may_own(game, mind.seat, ship):
            energy = counted(max(0, rules.ship_energy[ship_type] - mind.energy_saved))
            mind.target_lanes[PILES + ship_type] = rules.cost_lanes[ship] + energy * ENERGY_LANE
            if has_bit(game.saving, BUILDS_SHIP):
                mind.target_lanes[PILES + ship_type] = _changed_ship_lanes(game, rules, mind, ship)
            worth = mind.target_worth[PILES + ship_type] = _ship_worth(game, rules, mind, policy, ship)
            profit = worth - materials_cost(rules, mind, ship)
            mind.target_profit[PILES + ship_type] = profit + mind.leaning * between(
                mind, policy.wharf_early, policy.wharf_late
            )
            if policy.rule_count:
                mind.target_worth[PILES + ship_type] += purchase_leaning(game, policy, ship)
                mind.target_profit[PILES + ship_type] += build_leaning(game, rules, policy, ship)

    share = 0.0 if game.is_final or policy.valuing != BY_WEIGHTS else policy.plan_share
    for target in range(TARGETS):
        pull = share * max(0.0, mind.target_profit[target] - policy.plan_threshold)
        mind.target_pull[target] = int(pull * (1 / CENTIME))
    wharves = game.of_kind[WHARF]
    needs_brick = wharves & game.modernised == 0 and mind.held[BRICK] == 0
    for ship_type in range(SHIP_TYPES):
        if wharves == 0 or (needs_brick and ship_type != WOODEN_SHIP):
            mind.target_pull[PILES + ship_type] = 0
    mind.targeted = game.changes
    most_pull = 0
    for target in range(TARGETS):
        most_pull = max(most_pull, mind.target_pull[target])
    mind.pull = pull_of(mind, mind.lanes)
    mind.most_pull = most_pull * CENTIME - mind.pull
