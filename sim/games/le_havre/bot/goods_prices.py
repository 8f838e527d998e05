"""What the tuned policy takes goods to be worth: as cargo, as things it needs, and refined."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.mind import Mind, between, share_of, worth_of_change
from sim.games.le_havre.bot.tables import MAX_FLEET_FOOD, BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    SHIP_GOODS,
)
from sim.games.le_havre.cards.goods import (
    BREAD,
    BRICK,
    CATTLE,
    CHARCOAL,
    CLAY,
    COAL,
    COKE,
    FISH,
    FRANC,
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
from sim.games.le_havre.rules.rounds import BREEDING_CATTLE
from sim.games.le_havre.rules.state import LUXURY_LINER, SHIP, Game
from sim.native.kernel import has_bit, inlined, kernel


@kernel
def price_cargo(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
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
def price_needs(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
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
def _refine(rules: BotRules, mind: Mind, policy: Weights, good: int, share: float) -> None:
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
def price_refining(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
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
