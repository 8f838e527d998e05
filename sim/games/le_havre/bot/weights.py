"""The tuned policy's weights. One with an early and a late value moves evenly from one to the other."""

from sim.bots.weights import weight
from sim.contract import ExpertWeights

MOST_EXPERT_MOVES = 20


class Weights(ExpertWeights):
    # Francs, food and loans
    cash_premium: float = weight(0.3, 0.12, 0, 3, "What a franc in hand is worth early on, beyond 1.")
    cash_until: float = weight(0.9, 0.12, 0.05, 2, "Share of the game after which a franc is only a franc.")
    cash_wanted: float = weight(14, 4, 0, 80, "Francs in hand that are worth more than 1 each early on.")
    food_early: float = weight(1.1, 0.15, 0, 5, "Francs for a unit of food that will be eaten, early.")
    food_late: float = weight(0.9, 0.15, 0, 5, "Francs for a unit of food that will be eaten, late.")
    food_rounds: float = weight(3, 1, 0, 20, "Rounds of food worth keeping in store.")
    food_for_fees: float = weight(3, 1.5, 0, 30, "Food worth keeping for entry fees.")
    spare_food: float = weight(
        0.5, 0.15, 0, 3, "Francs for a unit of food beyond what will be eaten soon, early."
    )
    loan_aversion: float = weight(0.5, 0.8, -20, 200, "Francs that a loan is felt to cost beyond its terms.")
    interest_share: float = weight(0.3, 0.2, 0, 3, "Share of all future interest charged to a first loan.")
    early_hunger: float = weight(
        0.5, 0.2, 0, 1, "Share of a shortfall that counts with turns still to fix it."
    )
    repay_from: float = weight(0.0, 0.15, 0, 1, "Share of the game from which loans are repaid.")
    repay_reserve: float = weight(
        2, 3, -99, 99, "Food and francs to keep past the next feeding when repaying."
    )
    repay_singly: float = weight(
        0, 0, 0, 1, "1 to repay whenever it can; 0 only when that lowers the interest."
    )
    court_appeal: float = weight(0, 1.5, -20, 50, "Extra francs felt for each loan cancelled.")
    court_hope: float = weight(0.2, 0.2, 0, 2, "Share of a repayment it expects a court in play to save.")

    # Building materials
    wood_early: float = weight(2.0, 0.25, 0, 15, "Francs for a wood that is wanted for building, early.")
    wood_late: float = weight(1.2, 0.3, 0, 15, "Francs for a wood that is wanted for building, late.")
    wood_wanted: float = weight(3, 1, 0, 30, "Wood worth keeping whatever is on offer to build.")
    clay_early: float = weight(2.0, 0.25, 0, 15, "Francs for a clay that is wanted for building, early.")
    clay_late: float = weight(1.0, 0.3, 0, 15, "Francs for a clay that is wanted for building, late.")
    clay_wanted: float = weight(1, 1, 0, 30, "Clay worth keeping whatever is on offer to build.")
    brick_early: float = weight(3.5, 0.4, 0, 15, "Francs for a brick that is wanted for building, early.")
    brick_late: float = weight(3.0, 0.4, 0, 15, "Francs for a brick that is wanted for building, late.")
    brick_wanted: float = weight(1, 1, 0, 30, "Bricks worth keeping whatever is on offer to build.")
    iron_early: float = weight(4.5, 0.4, 0, 20, "Francs for an iron that is wanted for building, early.")
    iron_late: float = weight(4.0, 0.4, 0, 20, "Francs for an iron that is wanted for building, late.")
    iron_wanted: float = weight(3, 1, 0, 30, "Iron worth keeping whatever is on offer to build.")
    steel_early: float = weight(9, 1, 0, 30, "Francs for a steel that is wanted for building, early.")
    steel_late: float = weight(9, 0.7, 0, 30, "Francs for a steel that is wanted for building, late.")
    steel_wanted: float = weight(4, 1, 0, 30, "Steel worth keeping whatever is on offer to build.")
    demand_share: float = weight(0.5, 0.15, 0, 3, "Share of the piles' nearer costs that it stocks up for.")
    material_turns: float = weight(4, 1.2, 1, 30, "Turns left below which it wants fewer materials.")
    spare_material: float = weight(
        0.5, 0.12, 0, 1, "Share of its price that an unwanted material keeps, early."
    )

    # Energy
    energy_early: float = weight(0.8, 0.15, 0, 4, "Francs for a unit of energy that is wanted, early.")
    energy_late: float = weight(0.7, 0.1, 0, 4, "Francs for a unit of energy that is wanted, late.")
    energy_last: float = weight(
        0.3, 0.25, -2, 5, "More for wanted energy with one turn left; half with two, and so on."
    )
    energy_wanted: float = weight(5, 2, 0, 60, "Energy worth keeping in any case.")
    energy_per_iron: float = weight(
        4, 1, 0, 15, "Energy worth keeping for each iron, once iron can be refined."
    )
    energy_per_ship: float = weight(
        2, 1, 0, 15, "Energy worth keeping for each ship, once goods can be shipped."
    )

    # Cargo
    cargo_early: float = weight(0.6, 0.1, 0, 2, "Share of its shipping profit that a good is worth, early.")
    cargo_late: float = weight(0.75, 0.06, 0, 2, "Share of its shipping profit that a good is worth, late.")
    cargo_last: float = weight(
        0.1, 0.08, -1, 1, "More of a good's shipping profit with one turn left; half with two, and so on."
    )
    cargo_cost: float = weight(1.0, 0.3, 0, 8, "Francs that a place on a ship costs.")
    shipments: float = weight(1.0, 0.25, 0, 6, "Shipments it counts on in any case.")
    shipments_per_turn: float = weight(0.12, 0.05, 0, 1, "Further shipments it counts on for each turn left.")
    fleet_growth: float = weight(0.3, 0.15, 0, 3, "Places on ships it expects to add each turn.")
    future_cargo: float = weight(0.8, 0.3, 0, 5, "Better cargo it expects to gather each turn.")
    cargo_doubt: float = weight(8, 3, 1, 60, "Goods over which cargo goes from sure to fit to sure not to.")
    leftover_worth: float = weight(0.3, 0.15, 0, 3, "Francs for a good with no other use, early.")

    # Refining
    fish_share: float = weight(0.4, 0.1, 0, 1.5, "Share of its refined worth that a fish has.")
    wood_share: float = weight(0.4, 0.1, 0, 1.5, "Share of its refined worth that a wood has.")
    clay_share: float = weight(0.45, 0.1, 0, 1.5, "Share of its refined worth that a clay has.")
    iron_share: float = weight(0.7, 0.08, 0, 1.5, "Share of its refined worth that an iron has.")
    grain_share: float = weight(0.5, 0.1, 0, 1.5, "Share of its refined worth that a grain has.")
    cattle_share: float = weight(0.55, 0.1, 0, 1.5, "Share of its refined worth that a head of cattle has.")
    coal_share: float = weight(0.65, 0.06, 0, 1.5, "Share of its refined worth that a coal has.")
    hides_share: float = weight(0.4, 0.15, 0, 1.5, "Share of its refined worth that a hide has.")
    refining_turns: float = weight(2, 0.7, 1, 20, "Spare turns below which refining looks less likely.")
    unbuilt_share: float = weight(
        0.85, 0.1, 0, 1.2, "How much a building still in the piles counts as in play."
    )
    grain_harvest: float = weight(0.5, 0.2, 0, 5, "Francs for each grain that harvests will bring.")
    cattle_harvest: float = weight(1.2, 0.3, 0, 8, "Francs for each head of cattle that harvests will bring.")

    # Owning buildings and ships
    gain_traffic: float = weight(
        0.08, 0.03, 0, 1, "Visits per turn to a source of goods that yields 10 francs."
    )
    convert_traffic: float = weight(
        0.03, 0.015, 0, 1, "Visits per turn to a converting building, per 10 francs it adds."
    )
    firm_traffic: float = weight(0.03, 0.015, 0, 1, "Visits per turn to a building firm.")
    wharf_traffic: float = weight(0.06, 0.025, 0, 1, "Visits per turn to a wharf.")
    shipping_traffic: float = weight(0.06, 0.025, 0, 1, "Visits per turn to a shipping line.")
    market_traffic: float = weight(0.04, 0.025, 0, 1, "Visits per turn to a building with a choice of goods.")
    other_traffic: float = weight(0.04, 0.02, 0, 1, "Visits per turn to any other building with an action.")
    opening_worth: float = weight(
        0.5, 1.0, -10, 20, "Francs for each own future visit that a new building allows."
    )
    hammer_worth: float = weight(0.25, 0.1, 0, 2, "Francs per turn left for a first hammer.")
    more_hammers: float = weight(0.02, 0.025, 0, 1, "Francs per turn left for a further hammer.")
    craftsman_worth: float = weight(0.08, 0.04, 0, 1, "Francs per turn left for a craftsman building.")
    more_craftsmen: float = weight(
        0, 0.015, -0.2, 0.5, "More for each craftsman building that it owns already."
    )
    bonus_hope: float = weight(
        0.3, 0.15, 0, 2, "Chance it gives itself of an end bonus that nobody owns yet."
    )
    bonus_growth: float = weight(0.05, 0.03, 0, 1, "Cards of each type it expects to add each turn.")
    lasting_worth: float = weight(
        0.15, 0.1, 0, 2, "Francs per turn left for each unit that a lasting effect saves."
    )
    ship_food_worth: float = weight(0.9, 0.12, 0, 4, "Francs for each food that a ship will save.")
    capacity_early: float = weight(2, 0.8, 0, 20, "Francs for a place on a first ship, early.")
    capacity_late: float = weight(3, 0.7, 0, 20, "Francs for a place on a first ship, late.")
    capacity_wanted: float = weight(20, 4, 1, 99, "Places on ships at which more are worth nothing.")

    # Choosing an action
    offer_appeal: float = weight(0, 0.5, -20, 20, "Francs added to taking an offer.")
    offer_share: float = weight(1, 0.08, 0, 3, "How much an offer's worth counts.")
    gain_early: float = weight(0, 0.7, -20, 30, "Francs added to taking goods at a building, early.")
    gain_late: float = weight(0, 0.7, -20, 30, "Francs added to taking goods at a building, late.")
    market_appeal: float = weight(0, 0.7, -20, 30, "Further francs added to choosing goods at a building.")
    convert_early: float = weight(0, 1, -20, 30, "Francs added to converting goods, early.")
    convert_late: float = weight(0, 1, -20, 30, "Francs added to converting goods, late.")
    cashing_early: float = weight(
        0, 1, -20, 30, "Takes the place of `convert_early` when only francs come of it."
    )
    build_early: float = weight(1, 1, -20, 30, "Francs added to each building built, early.")
    build_late: float = weight(1, 1, -20, 30, "Francs added to each building built, late.")
    wharf_early: float = weight(0, 1.8, -20, 30, "Francs added to building a ship, early.")
    wharf_late: float = weight(0, 1.8, -20, 30, "Francs added to building a ship, late.")
    shipping_appeal: float = weight(0, 1.5, -20, 30, "Francs added to shipping goods.")
    dumping_appeal: float = weight(-2, 1.5, -30, 20, "Francs added to selling mixed goods cheaply.")
    unblocking_appeal: float = weight(
        0, 1, -20, 20, "Francs added to using a building by buying, selling or evicting first."
    )
    plan_share: float = weight(
        0.3, 0.1, 0, 1.5, "Share of a build's profit credited to getting its last good."
    )
    plan_threshold: float = weight(
        3, 2, -10, 40, "Francs of a build's profit that any other turn would bring too."
    )
    return_share: float = weight(
        0.2, 0.12, -1, 1, "Share of its own building's lead over other moves credited to stepping off it."
    )
    return_last: float = weight(
        0.3,
        0.2,
        -1,
        2,
        "More credit for stepping off a good building with one turn left; half with two, and so on.",
    )
    rivalry: float = weight(0.3, 0.2, 0, 3, "Francs felt for each franc of fee that goes to a rival.")
    buy_margin: float = weight(0.5, 0.8, -20, 99, "Francs that buying a building must gain.")
    ship_buy_margin: float = weight(5, 2.5, -20, 99, "Francs that buying a ship must gain.")
    sell_margin: float = weight(2, 1.5, -10, 99, "Francs that a sale must gain.")

    # Blocking
    block_gain_early: float = weight(
        0, 0.5, -10, 20, "Francs for entering a source of goods that yields 10 francs first, early."
    )
    block_gain_late: float = weight(
        0, 0.5, -10, 20, "Francs for entering a source of goods that yields 10 francs first, late."
    )
    block_market: float = weight(
        0, 1.2, -15, 30, "Francs for entering a building with a choice of goods first, early."
    )
    block_refining: float = weight(
        0, 0.1, -1, 2, "Share of what a rival would gain by refining, for entering first, late."
    )
    block_shipping: float = weight(
        0, 0.05, -1, 2, "Share of a rival's cargo, for entering a shipping line first."
    )
    block_shipping_last: float = weight(
        0, 0.15, -2, 3, "More of that cargo with one turn left; half with two, and so on."
    )
    block_wharf: float = weight(
        0, 0.1, -1, 2, "Share of the next player's profit from a ship, for entering a wharf first."
    )
    block_firm: float = weight(
        0, 0.05, -1, 2, "Share of the next player's profit from a building, for entering a firm first."
    )
    stay_gain_early: float = weight(
        0, 0.6, -10, 20, "Francs for staying on a source of goods that yields 10 francs, early."
    )
    stay_gain_late: float = weight(
        0, 0.6, -10, 20, "Francs for staying on a source of goods that yields 10 francs, late."
    )
    stay_market: float = weight(
        0, 1.2, -15, 30, "Francs for staying on a building with a choice of goods, early."
    )
    stay_refining: float = weight(
        0, 0.08, -1, 2, "Share of what a rival would gain by refining, for staying there."
    )
    stay_shipping: float = weight(0, 0.06, -1, 2, "Share of a rival's cargo, for staying on a shipping line.")
    stay_shipping_last: float = weight(
        0, 0.15, -2, 3, "More of that cargo for staying, with one turn left; half with two, and so on."
    )
    stay_wharf: float = weight(
        0, 0.08, -1, 2, "Share of the next player's profit from a ship, for staying on a wharf."
    )
    stay_firm: float = weight(
        0, 0.05, -1, 2, "Share of the next player's profit from a building, for staying on a firm."
    )
    refining_threshold: float = weight(
        10, 4, 0, 99, "Francs of a rival's refining that are not worth blocking."
    )
    cargo_threshold: float = weight(20, 7, 0, 200, "Francs of a rival's cargo that are not worth blocking.")

    # Racing the next player
    rich_offer_share: float = weight(
        0, 0.12, -1, 2, "Further share of an offer's worth beyond 8 francs, which a rival would take."
    )
    deny_materials: float = weight(
        0, 0.25, -2, 4, "How much it counts that an offer would let the next player build."
    )
    lost_race: float = weight(
        0, 0.3, -2, 3, "Share of an offer's credit that is lost if the next player can build first."
    )
    next_card_share: float = weight(
        0, 0.06, -1, 1, "Share of a pile's second card's value credited to getting its last good."
    )
    building_race: float = weight(
        0, 0.12, -1, 3, "Further share of its profit for a building that the next player could build."
    )
    ship_race: float = weight(
        0, 0.12, -1, 3, "Further share of its profit for a ship that the next player could build."
    )
    town_race: float = weight(
        0, 0.15, -1, 3, "Further share of its profit for a building that the town is about to build."
    )
    uncovering_share: float = weight(
        0, 0.1, -1, 2, "Share of a building's profit charged for uncovering it to a rival who can build."
    )
    uncovering_near: float = weight(
        0, 0.1, -1, 2, "The same when that rival lacks up to a wood, a clay and an iron."
    )
    outbidding_appeal: float = weight(
        0, 1, -10, 20, "Francs added to buying a building that the next player could buy."
    )
    first_use_appeal: float = weight(
        0, 1.5, -20, 20, "Francs added to buying the top of a pile, to use it or the card below at once."
    )
    cash_plan: float = weight(
        0, 0.2, -1, 3, "Share of a ship's gain credited to the shipment that pays for it."
    )

    # Constraints, for strategies
    farms: float = weight(1, 0, 0, 1, "0 never to refine grain, cattle or hides.")
    smelts: float = weight(1, 0, 0, 1, "0 never to refine coal or iron.")
    most_buildings: float = weight(99, 0, 0, 99, "Buildings that it will own, at most.")
    shipping_turns: float = weight(999, 0, 0, 999, "Turns left from which it will ship goods.")
    keeps_habit: float = weight(
        0, 0, 0, 1, "1 for `expert` to feel `loan_aversion` too, and not only what its network expects."
    )

    # Looking ahead
    planned_turns: float = weight(
        1, 0, 0, 8, "Last turns before the final action that it plays out alone first."
    )
    planned_moves: float = weight(3, 0, 1, 12, "Best moves that it plays out in those turns.")
    planning_trust: float = weight(
        0.15, 0.08, 0, 3, "Weight of a move's own score beside the wealth that playing it out gives."
    )
    playout_moves: float = weight(4, 0, 1, 12, "Best moves that `rollout` plays out.")
    playouts: float = weight(3, 0, 1, 64, "Times that `rollout` plays each of its best moves out.")
    playout_noise: float = weight(0, 0, 0, 10, "Francs of random error in the moves of a playout.")
    playout_trust: float = weight(0.5, 0, 0, 20, "Weight that `rollout` gives to the heuristic's own score.")

    # Expert and master
    expert_moves: float = weight(8, 0, 2, MOST_EXPERT_MOVES, "Most moves that `expert` puts to its network.")
    expert_trust: float = weight(0.05, 0, 0, 20, "Weight that `expert` gives to the heuristic's own score.")
    ability_trust: float = weight(
        0.6, 0, 0, 2, "Weight that it gives to an estimate of what a card's abilities will bring."
    )
    prior_reach: float = weight(
        2.7, 0, 0, 999, "Francs by which a move may trail at first sight and still be tried. More is slower."
    )
    prior_trust: float = weight(0.3, 0, 0, 20, "Weight that it gives to its first sight of a move.")
    look_moves: float = weight(1, 0, 1, 12, "Best moves that it plays on through its next turn; 1 for none.")
    look_reach: float = weight(6, 0, 0, 999, "Francs by which a move may trail and still be played on.")
    look_share: float = weight(0.6, 0, 0, 1, "Share of a move's rating that comes from playing it on.")
    look_shuffles: float = weight(1, 0, 1, 32, "Deals of the hidden cards on which it plays each one on.")
