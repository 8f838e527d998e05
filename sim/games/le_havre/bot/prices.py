"""What each good is worth to the deciding player. Set once a turn; moves are then scored by differences."""

from sim.contract import AT_RANDOM, BY_WEIGHTS
from sim.games.le_havre.bot.goods_prices import price_cargo, price_needs, price_refining
from sim.games.le_havre.bot.material_lanes import MOST_COUNTED
from sim.games.le_havre.bot.mind import FEES, IMPOSSIBLE, Mind, relief, share_of
from sim.games.le_havre.bot.random_moves import draw_share
from sim.games.le_havre.bot.survey import survey
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BUILD,
    CHOOSE,
    CONVERT,
    END_BONUS,
    GAIN,
    NO_ACTION,
    RATE_UNIT,
    SAVE_ENERGY,
    SHIP_GOODS,
    WHARF,
)
from sim.games.le_havre.cards.goods import (
    BRICK,
    CATTLE,
    CHARCOAL,
    CLAY,
    COAL,
    COKE,
    FISH,
    FOODS,
    FRANC,
    FUELS,
    GRAIN,
    HIDES,
    IRON,
    ITEMS,
    STEEL,
    WOOD,
)
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.cards.triggers import SCORING
from sim.games.le_havre.rules.payments import lasting_total
from sim.games.le_havre.rules.rounds import interest_on
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    CRAFTSMAN,
    FEEDING,
    HAMMER,
    SHIP,
    SHIP_TYPES,
    SYMBOLS,
    Game,
)
from sim.native.kernel import bit, has_bit, kernel, lowest_bit

TIE_BREAK = 0.01  # of the shipping value, so that worthless goods are still given up in a sensible order
FARM_GOODS = bit(GRAIN) | bit(CATTLE) | bit(HIDES)
MINED_GOODS = bit(COAL) | bit(IRON)
GREEDY_SHARE = 0.75


@kernel
def take_seat(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """The deciding player's time, holdings and cost of borrowing, without the prices."""
    seat = mind.seat = game.seat
    mind.priced_turn = 0
    mind.turns_left = rules.turns[seat] - game.turns[seat] - (game.phase == BEFORE_ACTION)
    mind.late = min(1.0, game.turn / (rules.rounds * TILES))
    mind.leaning = 1.0 - game.is_final
    mind.shunned_items = (0 if policy.farms else FARM_GOODS) | (0 if policy.smelts else MINED_GOODS)
    survey(game, rules, mind)
    count_holdings(game, rules, mind)
    _price_loans(game, rules, mind, policy)


@kernel
def set_prices(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    take_seat(game, rules, mind, policy)
    mind.priced_turn = game.turn + 1
    for item in range(ITEMS):
        mind.spare[item] = TIE_BREAK * rules.shipping[item]
        mind.premium[item] = mind.wanted[item] = 0.0
    mind.spare[FRANC] = 1.0
    _price_symbols(game, rules, mind, policy)
    _expect_traffic(mind, policy)
    if policy.valuing != BY_WEIGHTS:
        _price_simply(game, rules, mind, policy)
    elif not game.is_final:
        price_cargo(game, rules, mind, policy)
        price_needs(game, rules, mind, policy)
        price_refining(game, rules, mind, policy)
    mark_margins(rules, mind)
    # Food's premium is for being eaten, so it does not count when choosing what to eat.
    for food in FOODS:
        mind.eating_price[mind.seat, food] = mind.spare[food]
    mind.eating_price[mind.seat, FRANC] += mind.premium[FRANC]


@kernel
def count_holdings(game: Game, rules: BotRules, mind: Mind) -> None:
    seat = mind.seat
    held_items = lanes = capacity = food = energy = 0
    for item in range(ITEMS):
        mind.held[item] = game.goods[seat, item]
        held_items |= min(int(mind.held[item]), 1) << item
    for item in (WOOD, CLAY, BRICK, IRON, STEEL, CHARCOAL, COAL, COKE):
        lanes += rules.item_lanes[item] * min(mind.held[item], MOST_COUNTED)
    for item in FOODS:
        food += mind.held[item] * rules.food[item]
    for item in FUELS:
        energy += mind.held[item] * rules.energy[item]
    for ship_type in range(SHIP_TYPES):
        capacity += game.ships[seat, ship_type] * rules.ship_capacity[ship_type]
    mind.held_items, mind.lanes, mind.capacity = held_items, lanes, capacity
    mind.food, mind.energy = food, energy
    mind.energy_saved = lasting_total(game, rules, seat, SAVE_ENERGY)
    due = max(0, rules.round_food[game.round_number] - game.fleet_food[seat])
    mind.food_due = 0 if game.is_final else due


@kernel
def mark_margins(rules: BotRules, mind: Mind) -> None:
    for item in range(ITEMS):
        room = mind.wanted[item] - mind.held[item]
        mind.last_price[item] = mind.spare[item] + mind.premium[item] * max(0.0, min(1.0, room + 1.0))
        mind.next_price[item] = mind.spare[item] + mind.premium[item] * max(0.0, min(1.0, room))
    mind.fuel_price = -IMPOSSIBLE
    for fuel in FUELS:
        rank = 0
        for other in FUELS:
            dearer_by = (
                mind.last_price[fuel] * rules.energy[other] - mind.last_price[other] * rules.energy[fuel]
            )
            rank += (dearer_by > 0) | ((dearer_by == 0) & (other > fuel))
        mind.fuel_order[rank] = fuel
        unit_price = mind.last_price[fuel] * rules.per_energy[fuel] - IMPOSSIBLE * max(0, 1 - mind.held[fuel])
        mind.fuel_price = min(mind.fuel_price, unit_price)
    one = two = -IMPOSSIBLE
    for food in FOODS:
        price = mind.last_price[food] - IMPOSSIBLE * max(0, 1 - mind.held[food])
        one = min(one, price)
        two = min(two, price * max(1, 3 - rules.food[food]))
    mind.food_fee_price[0] = mind.franc_fee_price[0] = -IMPOSSIBLE
    for fee in range(1, FEES):
        hunger = -relief(mind, -fee)
        in_food = one if fee == 1 else two * (fee / 2)
        mind.food_fee_price[fee] = in_food + hunger - IMPOSSIBLE * max(0, fee - mind.food)
        in_francs = fee * mind.last_price[FRANC]
        mind.franc_fee_price[fee] = in_francs + hunger - IMPOSSIBLE * max(0, fee - mind.held[FRANC])


@kernel
def _price_loans(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    loans = game.loans[mind.seat]
    interest = interest_on(rules, loans + 1) - interest_on(rules, loans)
    repayment = float(min(rules.loan_repay, rules.loan_penalty))
    if mind.has_court and loans < 3 and mind.turns_left > 2:
        repayment *= 1.0 - policy.court_hope * (1.0 - mind.late)
    mind.loan_cost = repayment - rules.loan_receive + policy.loan_aversion
    mind.loan_cost += policy.interest_share * interest * (rules.rounds - game.round_number)
    has_another_turn = game.turn % TILES + rules.players < TILES and game.phase != FEEDING
    mind.hunger_price = (
        mind.loan_cost / rules.loan_receive * (policy.early_hunger if has_another_turn else 1.0)
    )


@kernel
def _price_symbols(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    seat = mind.seat
    hope = policy.bonus_hope * share_of(mind.turns_left, policy.material_turns)
    for symbol in range(SYMBOLS):
        mind.symbol_worth[symbol] = hope * mind.free_bonus[symbol]
    craftsman = policy.craftsman_worth + policy.more_craftsmen * game.symbols[seat, CRAFTSMAN]
    mind.symbol_worth[CRAFTSMAN] += mind.turns_left * craftsman
    mind.symbol_worth[HAMMER] += mind.turns_left * policy.more_hammers
    slots = game.of_kind[END_BONUS] & game.owned[seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        for symbol in range(SHIP + 1):
            mind.symbol_worth[symbol] += rules.per_symbol[card, symbol]
        for good in range(FISH, ITEMS):
            mind.spare[good] += rules.per_good[card] / RATE_UNIT
    slots = game.owned[seat] if has_bit(game.listening, SCORING) else 0
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        for symbol in range(SYMBOLS):
            mind.symbol_worth[symbol] += rules.score_per_symbol[card, symbol]
        for good in range(FISH, ITEMS):
            mind.spare[good] += rules.score_per_item[card, good]


@kernel
def _expect_traffic(mind: Mind, policy: Weights) -> None:
    for kind in range(NO_ACTION):
        mind.traffic[kind] = policy.other_traffic
    mind.traffic[GAIN], mind.traffic[CONVERT] = policy.gain_traffic, policy.convert_traffic
    mind.traffic[WHARF], mind.traffic[SHIP_GOODS] = policy.wharf_traffic, policy.shipping_traffic
    mind.traffic[ABILITIES] = policy.gain_traffic
    mind.traffic[CHOOSE] = policy.market_traffic
    mind.traffic[BUILD] = policy.firm_traffic * (1.0 - mind.late)


@kernel
def _price_simply(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Greedy takes goods at their face value. Random's prices only vary its choices within an action."""
    for good in range(FISH, ITEMS):
        face_value = max(rules.shipping[good], rules.food[good])
        if policy.valuing == AT_RANDOM:
            mind.spare[good] = face_value * draw_share(game, mind.seat) * 1.5
        elif not game.is_final:
            mind.spare[good] = face_value * GREEDY_SHARE
