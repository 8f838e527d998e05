"""What each good is worth to the deciding player. Set once a turn; moves are then scored by differences."""

from sim.contract import GREEDY, NO_CARD, RANDOM
from sim.kernel import bit, has_bit, inlined, kernel, lowest_bit
from sim.le_havre.actions import (
    BUILD,
    CONVERT,
    END_BONUS,
    GAIN,
    NO_ACTION,
    RATE_UNIT,
    SAVE_ENERGY,
    SHIP_GOODS,
    WHARF,
)
from sim.le_havre.cards import TILES
from sim.le_havre.goods import (
    BREAD,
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
    MEAT,
    SMOKED_FISH,
    STEEL,
    UPGRADE,
    WOOD,
)
from sim.le_havre.payments import lasting_total
from sim.le_havre.policy.lanes import MOST_COUNTED
from sim.le_havre.policy.luck import luck
from sim.le_havre.policy.mind import FEES, IMPOSSIBLE, Mind, relief, worth_of_change
from sim.le_havre.policy.survey import survey
from sim.le_havre.policy.weights import Weights
from sim.le_havre.rounds import BREEDING_CATTLE, interest_on
from sim.le_havre.state import (
    BEFORE_ACTION,
    CRAFTSMAN,
    FEEDING,
    HAMMER,
    LUXURY_LINER,
    MAX_FLEET_FOOD,
    SHIP,
    SHIP_TYPES,
    SYMBOLS,
    Game,
    Rules,
)

TIE_BREAK = 0.01  # of the shipping value, so that worthless goods are still given up in a sensible order
FARM_GOODS = bit(GRAIN) | bit(CATTLE) | bit(HIDES)
MINED_GOODS = bit(COAL) | bit(IRON)
GREEDY_SHARE = 0.75


@inlined
def between(mind: Mind, early: float, late: float) -> float:
    return early + (late - early) * mind.late


@inlined
def share_of(amount: float, whole: float) -> float:
    return max(0.0, min(1.0, amount / whole))


@kernel
def take_seat(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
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
def set_prices(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    take_seat(game, rules, mind, policy)
    mind.priced_turn = game.turn + 1
    for item in range(ITEMS):
        mind.spare[item] = TIE_BREAK * rules.shipping[item]
        mind.premium[item] = mind.wanted[item] = 0.0
    mind.spare[FRANC] = 1.0
    _price_symbols(game, rules, mind, policy)
    _expect_traffic(mind, policy)
    if policy.kind in (RANDOM, GREEDY):
        _price_simply(game, rules, mind, policy)
    elif not game.is_final:
        _price_cargo(game, rules, mind, policy)
        _price_needs(game, rules, mind, policy)
        _price_refining(game, rules, mind, policy)
    mark_margins(rules, mind)
    # Food's premium is for being eaten, so it does not count when choosing what to eat.
    for food in FOODS:
        mind.eating_price[mind.seat, food] = mind.spare[food]
    mind.eating_price[mind.seat, FRANC] += mind.premium[FRANC]


@kernel
def count_holdings(game: Game, rules: Rules, mind: Mind) -> None:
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
def mark_margins(rules: Rules, mind: Mind) -> None:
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
def _price_loans(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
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
def _price_symbols(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    seat = mind.seat
    hope = policy.bonus_hope * share_of(mind.turns_left, policy.material_turns)
    for symbol in range(SYMBOLS):
        mind.symbol_worth[symbol] = hope * mind.free_bonus[symbol]
    mind.symbol_worth[CRAFTSMAN] += mind.turns_left * policy.craftsman_worth
    mind.symbol_worth[HAMMER] += mind.turns_left * policy.more_hammers
    slots = game.of_kind[END_BONUS] & game.owned[seat]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        for symbol in range(SHIP + 1):
            mind.symbol_worth[symbol] += rules.per_symbol[card, symbol]
        for good in range(FISH, ITEMS):
            mind.spare[good] += rules.per_good[card] / RATE_UNIT


@kernel
def _expect_traffic(mind: Mind, policy: Weights) -> None:
    for kind in range(NO_ACTION):
        mind.traffic[kind] = policy.other_traffic
    mind.traffic[GAIN], mind.traffic[CONVERT] = policy.gain_traffic, policy.convert_traffic
    mind.traffic[WHARF], mind.traffic[SHIP_GOODS] = policy.wharf_traffic, policy.shipping_traffic
    mind.traffic[BUILD] = policy.firm_traffic * (1.0 - mind.late)


@kernel
def _price_simply(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    """Greedy takes goods at their face value. Random's prices only vary its choices within an action."""
    for good in range(FISH, ITEMS):
        face_value = max(rules.shipping[good], rules.food[good])
        if policy.kind == RANDOM:
            mind.spare[good] = face_value * luck(game, mind.seat) * 1.5
        elif not game.is_final:
            mind.spare[good] = face_value * GREEDY_SHARE


@kernel
def _price_cargo(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    """A good is worth what it ships for, as far as there will be room for it behind the better goods."""
    turns = mind.turns_left
    share = between(mind, policy.cargo_early, policy.cargo_late) + policy.cargo_last / max(1, turns)
    if game.of_kind[SHIP_GOODS] == 0:
        share *= policy.unbuilt_share * share_of(turns - 1, 4.0)
    shipments = min(policy.shipments + policy.shipments_per_turn * turns, (turns + 1) / 2)
    shipments = min(shipments, (policy.shipping_turns + 1) / 2)
    room = shipments * (mind.capacity + policy.fleet_growth * (turns - 1)) - policy.future_cargo * (turns - 1)
    per_place = 1.0 / (min(policy.cargo_doubt, 2.0 * turns))
    leftover = policy.leftover_worth * (1.0 - mind.late)
    for rank in range(ITEMS - 1):
        good = rules.by_shipping_value[rank]
        room -= mind.held[good]
        fits = max(0.0, min(1.0, 0.5 + room * per_place))
        worth = share * fits * (rules.shipping[good] - policy.cargo_cost)
        mind.spare[good] = max(mind.spare[good], worth, leftover)


@inlined
def _want(mind: Mind, item: int, price: float, count: float, spare: float) -> None:
    """Raises the price of the first `count`, and of the rest."""
    mind.spare[item] = max(mind.spare[item], spare)
    mind.premium[item] = max(0.0, price - mind.spare[item])
    mind.wanted[item] = max(0.0, count)


@inlined
def _want_material(mind: Mind, policy: Weights, item: int, price: float, count: float, time: float) -> None:
    wanted = (count + policy.demand_share * mind.demand[item]) * time
    _want(mind, item, price, wanted, price * policy.spare_material * (1.0 - mind.late))


@kernel
def _price_needs(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    seat, early = mind.seat, 1.0 - mind.late
    cash_premium = policy.cash_premium * max(0.0, 1.0 - mind.late / policy.cash_until)
    _want(mind, FRANC, 1.0 + cash_premium, policy.cash_wanted, 1.0)

    food_left = rules.food_left[game.round_number, min(game.fleet_food[seat], MAX_FLEET_FOOD)]
    fees = min(policy.food_for_fees, 2.0 * mind.turns_left)
    missing = (
        min(float(food_left), policy.food_rounds * mind.food_due) + fees - (mind.food - mind.held[FRANC])
    )
    food_price = between(mind, policy.food_early, policy.food_late)
    for food in (FISH, SMOKED_FISH, BREAD, MEAT):
        each = rules.food[food]
        _want(
            mind,
            food,
            food_price * each,
            mind.held[food] + missing * rules.per_food[food],
            policy.spare_food * early * each,
        )

    time = share_of(mind.turns_left, policy.material_turns)
    _want_material(
        mind, policy, WOOD, between(mind, policy.wood_early, policy.wood_late), policy.wood_wanted, time
    )
    _want_material(
        mind, policy, CLAY, between(mind, policy.clay_early, policy.clay_late), policy.clay_wanted, time
    )
    _want_material(
        mind, policy, BRICK, between(mind, policy.brick_early, policy.brick_late), policy.brick_wanted, time
    )
    _want_material(
        mind, policy, IRON, between(mind, policy.iron_early, policy.iron_late), policy.iron_wanted, time
    )
    _want_material(
        mind, policy, STEEL, between(mind, policy.steel_early, policy.steel_late), policy.steel_wanted, time
    )

    energy = policy.energy_wanted * time
    if mind.refinery[IRON] != NO_CARD and mind.turns_left > 1:
        energy += policy.energy_per_iron * mind.held[IRON] * (1.0 if mind.refinery_built[IRON] else mind.late)
    if game.of_kind[SHIP_GOODS]:
        energy += policy.energy_per_ship * (game.symbols[seat, SHIP] - game.ships[seat, LUXURY_LINER])
    energy_price = between(mind, policy.energy_early, policy.energy_late)
    energy_price += policy.energy_last / max(1, mind.turns_left)
    for fuel in (CHARCOAL, COKE, COAL):
        each = rules.energy[fuel]
        _want(mind, fuel, energy_price * each, energy * rules.per_energy[fuel], 0.0)
        energy -= mind.held[fuel] * each


@inlined
def _refine(rules: Rules, mind: Mind, policy: Weights, good: int, share: float) -> None:
    card = mind.refinery[good]
    if card == NO_CARD or has_bit(mind.shunned_items, good):
        return
    batch = mind.held[good] + 2
    made = worth_of_change(mind, good + UPGRADE, batch) / batch * rules.refined[card]
    worth = (
        made
        + rules.proceeds[card]
        - rules.burnt[card] * between(mind, policy.energy_early, policy.energy_late)
    )
    worth *= share if mind.refinery_built[good] else share * policy.unbuilt_share
    _want(mind, good, mind.spare[good] + mind.premium[good], mind.wanted[good], worth)


@kernel
def _price_refining(game: Game, rules: Rules, mind: Mind, policy: Weights) -> None:
    """A standard good is worth a share of what it can become; the rest pays for the turn that takes."""
    time = share_of(mind.turns_left - 1, policy.refining_turns)
    _refine(rules, mind, policy, FISH, policy.fish_share * time)
    _refine(rules, mind, policy, WOOD, policy.wood_share * time)
    _refine(rules, mind, policy, CLAY, policy.clay_share * time)
    _refine(rules, mind, policy, IRON, policy.iron_share * time)
    _refine(rules, mind, policy, GRAIN, policy.grain_share * time)
    _refine(rules, mind, policy, CATTLE, policy.cattle_share * time)
    _refine(rules, mind, policy, COAL, policy.coal_share * time)
    _refine(rules, mind, policy, HIDES, policy.hides_share * time)
    harvests = rules.harvests_left[game.round_number]
    _want(mind, GRAIN, mind.spare[GRAIN] + harvests * policy.grain_harvest, 1.0, 0.0)
    herd_price = mind.spare[CATTLE] + harvests * policy.cattle_harvest / BREEDING_CATTLE
    _want(mind, CATTLE, herd_price, BREEDING_CATTLE, 0.0)
