"""The tuned policy's weights. The manual lists their texts in this order, with one row for each family.

A worth moves evenly from its `_early` weight to its `_late` one, and a `_last` weight is divided by the turns
left. `block_` weights reward entering a building before a rival, and `stay_` weights staying there.
"""

from sim.bots.weights import weight
from sim.contract import ExpertWeights

MOST_EXPERT_MOVES = 20

# What each family of weights means.
_FOOD = "Francs for food that will be eaten."
_MATERIAL = "Francs for one that is wanted for building."
_IRON = "Francs for iron that is wanted for building."
_STEEL = "Francs for steel that is wanted for building."
_STOCK = "How many to keep, whatever there is to build."
_ENERGY = "Francs for wanted energy."
_ENERGY_STOCK = "Energy to keep for each, once it can refine or ship."
_CARGO = "Share of its shipping profit that a good is worth."
_REFINED = "Share of its refined worth that the raw good has."
_YIELD_TRAFFIC = "Visits a turn to such a building, per 10 francs that it yields."
_TRAFFIC = "Visits a turn to such a building."
_CAPACITY = "Francs for a place on a first ship."
_ACTION = "Francs added to that action."
_BLOCKED_GAIN = "Francs at a source of 10 francs in goods."
_BLOCKED_MARKET = "Francs at a market, early."
_BLOCKED_REFINING = "Share of a rival's gain from refining; for entering, late."
_BLOCKED_CARGO = "Share of a rival's cargo."
_BLOCKED_LAST_CARGO = "Further share of that cargo."
_BLOCKED_BUILD = "Share of the next player's profit there."
_RACE = "Further share of the profit from a card that the next player, or the town, could build."
_MARGIN = "Francs that buying a building, or a ship, must gain."


class Weights(ExpertWeights):
    # Francs, food and loans
    cash_premium: float = weight(0.3, 0.12, 0, 3, "Extra worth of a franc, early.")
    cash_until: float = weight(0.9, 0.12, 0.05, 2, "Share of the game for which that lasts.")
    cash_wanted: float = weight(14, 4, 0, 80, "Francs in hand that have that worth.")
    food_early: float = weight(1.1, 0.15, 0, 5, _FOOD)
    food_late: float = weight(0.9, 0.15, 0, 5, _FOOD)
    food_rounds: float = weight(3, 1, 0, 20, "Rounds of food to keep.")
    food_for_fees: float = weight(3, 1.5, 0, 30, "Food to keep for entry fees.")
    spare_food: float = weight(0.5, 0.15, 0, 3, "Francs for any further food, early.")
    loan_aversion: float = weight(0.5, 0.8, -20, 200, "Francs felt for a loan, beyond its terms.")
    interest_share: float = weight(0.3, 0.2, 0, 3, "Share of future interest charged to a first loan.")
    early_hunger: float = weight(0.5, 0.2, 0, 1, "Share of a shortfall that counts while turns remain.")
    repay_from: float = weight(0.0, 0.15, 0, 1, "Share of the game from which it repays.")
    repay_reserve: float = weight(2, 3, -99, 99, "Food and francs that repaying must leave after feeding.")
    repay_singly: float = weight(0, 0, 0, 1, "At 1, it repays even if that saves no interest.")
    court_appeal: float = weight(0, 1.5, -20, 50, "Francs added for each loan cancelled.")
    court_hope: float = weight(0.2, 0.2, 0, 2, "Share of a repayment that a court may save.")

    # Building materials
    wood_early: float = weight(2.0, 0.25, 0, 15, _MATERIAL)
    wood_late: float = weight(1.2, 0.3, 0, 15, _MATERIAL)
    wood_wanted: float = weight(3, 1, 0, 30, _STOCK)
    clay_early: float = weight(2.0, 0.25, 0, 15, _MATERIAL)
    clay_late: float = weight(1.0, 0.3, 0, 15, _MATERIAL)
    clay_wanted: float = weight(1, 1, 0, 30, _STOCK)
    brick_early: float = weight(3.5, 0.4, 0, 15, _MATERIAL)
    brick_late: float = weight(3.0, 0.4, 0, 15, _MATERIAL)
    brick_wanted: float = weight(1, 1, 0, 30, _STOCK)
    iron_early: float = weight(4.5, 0.4, 0, 20, _IRON)
    iron_late: float = weight(4.0, 0.4, 0, 20, _IRON)
    iron_wanted: float = weight(3, 1, 0, 30, _STOCK)
    steel_early: float = weight(9, 1, 0, 30, _STEEL)
    steel_late: float = weight(9, 0.7, 0, 30, _STEEL)
    steel_wanted: float = weight(4, 1, 0, 30, _STOCK)
    demand_share: float = weight(0.5, 0.15, 0, 3, "Share of the piles' nearer costs to keep.")
    material_turns: float = weight(4, 1.2, 1, 30, "Turns left below which it wants fewer materials.")
    spare_material: float = weight(0.5, 0.12, 0, 1, "Share of its price that unwanted material keeps, early.")

    # Energy
    energy_early: float = weight(0.8, 0.15, 0, 4, _ENERGY)
    energy_late: float = weight(0.7, 0.1, 0, 4, _ENERGY)
    energy_last: float = weight(0.3, 0.25, -2, 5, "Further francs for wanted energy.")
    energy_wanted: float = weight(5, 2, 0, 60, "Energy to keep in any case.")
    energy_per_iron: float = weight(4, 1, 0, 15, _ENERGY_STOCK)
    energy_per_ship: float = weight(2, 1, 0, 15, _ENERGY_STOCK)

    # Cargo
    cargo_early: float = weight(0.6, 0.1, 0, 2, _CARGO)
    cargo_late: float = weight(0.75, 0.06, 0, 2, _CARGO)
    cargo_last: float = weight(0.1, 0.08, -1, 1, "Further share of that profit.")
    cargo_cost: float = weight(1.0, 0.3, 0, 8, "Francs that a place on a ship costs.")
    shipments: float = weight(1.0, 0.25, 0, 6, "Shipments expected in any case.")
    shipments_per_turn: float = weight(0.12, 0.05, 0, 1, "Further shipments expected per turn left.")
    fleet_growth: float = weight(0.3, 0.15, 0, 3, "New places on ships expected each turn.")
    future_cargo: float = weight(0.8, 0.3, 0, 5, "Better cargo expected each turn.")
    cargo_doubt: float = weight(8, 3, 1, 60, "Goods over which room on its ships fades out.")
    leftover_worth: float = weight(0.3, 0.15, 0, 3, "Francs for a useless good, early.")

    # Refining
    fish_share: float = weight(0.4, 0.1, 0, 1.5, _REFINED)
    wood_share: float = weight(0.4, 0.1, 0, 1.5, _REFINED)
    clay_share: float = weight(0.45, 0.1, 0, 1.5, _REFINED)
    iron_share: float = weight(0.7, 0.08, 0, 1.5, _REFINED)
    grain_share: float = weight(0.5, 0.1, 0, 1.5, _REFINED)
    cattle_share: float = weight(0.55, 0.1, 0, 1.5, _REFINED)
    coal_share: float = weight(0.65, 0.06, 0, 1.5, _REFINED)
    hides_share: float = weight(0.4, 0.15, 0, 1.5, _REFINED)
    refining_turns: float = weight(2, 0.7, 1, 20, "Spare turns below which refining looks less likely.")
    unbuilt_share: float = weight(0.85, 0.1, 0, 1.2, "How much an unbuilt building counts as in play.")
    grain_harvest: float = weight(0.5, 0.2, 0, 5, "Francs for each grain from future harvests.")
    cattle_harvest: float = weight(1.2, 0.3, 0, 8, "The same for cattle.")

    # Owning buildings and ships
    gain_traffic: float = weight(0.08, 0.03, 0, 1, _YIELD_TRAFFIC)
    convert_traffic: float = weight(0.03, 0.015, 0, 1, _YIELD_TRAFFIC)
    firm_traffic: float = weight(0.03, 0.015, 0, 1, _TRAFFIC)
    wharf_traffic: float = weight(0.06, 0.025, 0, 1, _TRAFFIC)
    shipping_traffic: float = weight(0.06, 0.025, 0, 1, _TRAFFIC)
    market_traffic: float = weight(0.04, 0.025, 0, 1, _TRAFFIC)
    other_traffic: float = weight(0.04, 0.02, 0, 1, _TRAFFIC)
    opening_worth: float = weight(0.5, 1.0, -10, 20, "Francs for each visit that a new building allows it.")
    hammer_worth: float = weight(0.25, 0.1, 0, 2, "Francs per turn left for a first hammer.")
    more_hammers: float = weight(0.02, 0.025, 0, 1, "The same for a further hammer.")
    craftsman_worth: float = weight(0.08, 0.04, 0, 1, "Francs per turn left for a craftsman building.")
    more_craftsmen: float = weight(0, 0.015, -0.2, 0.5, "More for each that it owns already.")
    bonus_hope: float = weight(0.3, 0.15, 0, 2, "Its chance of an unowned end bonus.")
    bonus_growth: float = weight(0.05, 0.03, 0, 1, "New cards of each type expected each turn.")
    lasting_worth: float = weight(0.15, 0.1, 0, 2, "Francs per turn left for each unit that a card saves.")
    ship_food_worth: float = weight(0.9, 0.12, 0, 4, "Francs for each food that a ship will save.")
    capacity_early: float = weight(2, 0.8, 0, 20, _CAPACITY)
    capacity_late: float = weight(3, 0.7, 0, 20, _CAPACITY)
    capacity_wanted: float = weight(20, 4, 1, 99, "Places on ships at which more are worth nothing.")

    # Choosing an action
    offer_appeal: float = weight(0, 0.5, -20, 20, "Francs added to taking an offer.")
    offer_share: float = weight(1, 0.08, 0, 3, "How much an offer's worth counts.")
    gain_early: float = weight(0, 0.7, -20, 30, _ACTION)
    gain_late: float = weight(0, 0.7, -20, 30, _ACTION)
    market_appeal: float = weight(0, 0.7, -20, 30, "Further francs added to using a market.")
    convert_early: float = weight(0, 1, -20, 30, _ACTION)
    convert_late: float = weight(0, 1, -20, 30, _ACTION)
    cashing_early: float = weight(0, 1, -20, 30, "Replaces `convert_early` when only francs result.")
    build_early: float = weight(1, 1, -20, 30, _ACTION)
    build_late: float = weight(1, 1, -20, 30, _ACTION)
    wharf_early: float = weight(0, 1.8, -20, 30, _ACTION)
    wharf_late: float = weight(0, 1.8, -20, 30, _ACTION)
    shipping_appeal: float = weight(0, 1.5, -20, 30, _ACTION)
    dumping_appeal: float = weight(-2, 1.5, -30, 20, "Francs added to selling mixed goods cheaply.")
    unblocking_appeal: float = weight(
        0, 1, -20, 20, "Francs added to buying, selling or evicting to enter a building."
    )
    plan_share: float = weight(
        0.3, 0.1, 0, 1.5, "Share of a build's profit credited to getting its last good."
    )
    plan_threshold: float = weight(3, 2, -10, 40, "Francs of that profit that any turn would bring.")
    return_share: float = weight(
        0.2, 0.12, -1, 1, "Share of its building's lead over other moves credited to stepping off."
    )
    return_last: float = weight(0.3, 0.2, -1, 2, "Further share of that lead.")
    rivalry: float = weight(0.3, 0.2, 0, 3, "Francs felt for each franc paid to a rival.")
    buy_margin: float = weight(0.5, 0.8, -20, 99, _MARGIN)
    ship_buy_margin: float = weight(5, 2.5, -20, 99, _MARGIN)
    sell_margin: float = weight(2, 1.5, -10, 99, "Francs that a sale must gain.")

    # Blocking
    block_gain_early: float = weight(0, 0.5, -10, 20, _BLOCKED_GAIN)
    block_gain_late: float = weight(0, 0.5, -10, 20, _BLOCKED_GAIN)
    block_market: float = weight(0, 1.2, -15, 30, _BLOCKED_MARKET)
    block_refining: float = weight(0, 0.1, -1, 2, _BLOCKED_REFINING)
    block_shipping: float = weight(0, 0.05, -1, 2, _BLOCKED_CARGO)
    block_shipping_last: float = weight(0, 0.15, -2, 3, _BLOCKED_LAST_CARGO)
    block_wharf: float = weight(0, 0.1, -1, 2, _BLOCKED_BUILD)
    block_firm: float = weight(0, 0.05, -1, 2, _BLOCKED_BUILD)
    stay_gain_early: float = weight(0, 0.6, -10, 20, _BLOCKED_GAIN)
    stay_gain_late: float = weight(0, 0.6, -10, 20, _BLOCKED_GAIN)
    stay_market: float = weight(0, 1.2, -15, 30, _BLOCKED_MARKET)
    stay_refining: float = weight(0, 0.08, -1, 2, _BLOCKED_REFINING)
    stay_shipping: float = weight(0, 0.06, -1, 2, _BLOCKED_CARGO)
    stay_shipping_last: float = weight(0, 0.15, -2, 3, _BLOCKED_LAST_CARGO)
    stay_wharf: float = weight(0, 0.08, -1, 2, _BLOCKED_BUILD)
    stay_firm: float = weight(0, 0.05, -1, 2, _BLOCKED_BUILD)
    refining_threshold: float = weight(10, 4, 0, 99, "Francs of a rival's refining that it ignores.")
    cargo_threshold: float = weight(20, 7, 0, 200, "The same for cargo.")

    # Racing the next player
    rich_offer_share: float = weight(0, 0.12, -1, 2, "Further share of an offer's worth beyond 8 francs.")
    deny_materials: float = weight(
        0, 0.25, -2, 4, "How much it minds an offer that lets the next player build."
    )
    lost_race: float = weight(0, 0.3, -2, 3, "Share of an offer's credit lost if they can build first.")
    next_card_share: float = weight(0, 0.06, -1, 1, "Like `plan_share`, for a second card's value.")
    building_race: float = weight(0, 0.12, -1, 3, _RACE)
    ship_race: float = weight(0, 0.12, -1, 3, _RACE)
    town_race: float = weight(0, 0.15, -1, 3, _RACE)
    uncovering_share: float = weight(
        0, 0.1, -1, 2, "Share of a building's profit charged for uncovering it to a ready rival."
    )
    uncovering_near: float = weight(0, 0.1, -1, 2, "The same if they lack up to a wood, a clay and an iron.")
    outbidding_appeal: float = weight(0, 1, -10, 20, "Francs added to buying what the next player could buy.")
    first_use_appeal: float = weight(
        0, 1.5, -20, 20, "Francs added to buying a card to use it, or the one below, at once."
    )
    cash_plan: float = weight(
        0, 0.2, -1, 3, "Share of a ship's gain credited to the shipment that pays for it."
    )

    # Constraints, for strategies
    farms: float = weight(1, 0, 0, 1, "At 0, it never refines grain, cattle or hides.")
    smelts: float = weight(1, 0, 0, 1, "At 0, it never refines coal or iron.")
    most_buildings: float = weight(99, 0, 0, 99, "Most buildings that it owns.")
    shipping_turns: float = weight(999, 0, 0, 999, "Turns left from which it ships goods.")
    keeps_habit: float = weight(0, 0, 0, 1, "At 1, `expert` feels `loan_aversion` too.")

    # Looking ahead
    planned_turns: float = weight(1, 0, 0, 8, "Last turns that it first plays out alone.")
    planned_moves: float = weight(3, 0, 1, 12, "Moves that it plays out in those turns.")
    planning_trust: float = weight(
        0.15, 0.08, 0, 3, "Weight of a move's score when it plays its last turns out."
    )
    playout_moves: float = weight(4, 0, 1, 12, "Moves that `rollout` plays out.")
    playouts: float = weight(3, 0, 1, 64, "Times that it plays each out.")
    playout_noise: float = weight(0, 0, 0, 10, "Francs of random error in those playouts.")
    playout_trust: float = weight(0.5, 0, 0, 20, "Weight that `rollout` gives to `tuned`'s score.")

    # Expert and master
    expert_moves: float = weight(8, 0, 2, MOST_EXPERT_MOVES, "Most moves that `expert` tries.")
    expert_trust: float = weight(0.05, 0, 0, 20, "Weight that it gives to `tuned`'s score.")
    ability_trust: float = weight(0.6, 0, 0, 2, "Weight that it gives to an estimate of a card's abilities.")
    prior_reach: float = weight(
        2.7, 0, 0, 999, "Francs by which a move may trail at first sight and be tried."
    )
    prior_trust: float = weight(0.3, 0, 0, 20, "Weight of that first sight.")
    look_moves: float = weight(1, 0, 1, 12, "Moves that it plays on, as `master` does; 1 for none.")
    look_reach: float = weight(6, 0, 0, 999, "Francs by which such a move may trail.")
    look_share: float = weight(0.6, 0, 0, 1, "Share of its rating that comes from playing on.")
    look_shuffles: float = weight(1, 0, 1, 32, "Deals of the hidden cards for each.")
