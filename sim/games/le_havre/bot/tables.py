"""What the policies work out from the cards once, before any game."""

import numpy as np

from sim.contract import MAX_PLAYERS
from sim.games.le_havre.bot.ability_tables import AbilityTables, fill_ability_tables
from sim.games.le_havre.bot.material_lanes import (
    BRICK_LANE,
    CLAY_LANE,
    ENERGY_LANE,
    IRON_LANE,
    MOST_COUNTED,
    MOST_ENERGY_EACH,
    STEEL_LANE,
    WOOD_LANE,
)
from sim.games.le_havre.cards.effects import ABILITIES, BUILD, CHOOSE, CONVERT, GAIN, RATE_UNIT
from sim.games.le_havre.cards.goods import (
    BRICK,
    CLAY,
    FISH,
    FRANC,
    IRON,
    ITEMS,
    SMOKED_FISH,
    STEEL,
    UPGRADE,
    WOOD,
)
from sim.games.le_havre.cards.rulebook import MAX_BUILDINGS, MAX_ROUND_CARDS, TILES
from sim.games.le_havre.rules.state import CRAFTSMAN, HAMMER, MAX_CARDS, SHIP_TYPES, Rules
from sim.native.records import Floats, Ints, Masks, Records, extended, opened, shape

TYPICAL_YIELD = 10
TYPICAL_BATCH = 6
TYPICAL_ENERGY_PRICE = 0.5
EXCHANGE_DRAW = 0.4  # of visitors, beside a building that asks for nothing
DIVIDER_BITS = 32
MAX_FLEET_FOOD = 99


class BotRules(AbilityTables):
    """The packed rules, followed by the bots' tables. `AbilityTables` sums up each card's abilities."""

    harvests_left: Ints = shape(MAX_ROUND_CARDS + 2)
    food_left: Ints = shape(MAX_ROUND_CARDS + 2, MAX_FLEET_FOOD + 1)  # from this round on, by ships' food
    by_shipping_value: Ints = shape(ITEMS - 1)  # the goods, dearest first
    by_capacity: Ints = shape(SHIP_TYPES)  # the ship types, roomiest first
    turns: Ints = shape(MAX_PLAYERS)  # main actions in the whole game
    per_energy: Floats = shape(ITEMS)  # reciprocals, to save dividing
    energy_divider: Masks = shape(ITEMS)  # the same in fixed point, rounded up
    per_food: Floats = shape(ITEMS)
    fee: Ints = shape(MAX_BUILDINGS)  # in francs where they are asked, else in food
    helped_by: Ints = shape(MAX_BUILDINGS)  # the symbol that adds to its action, or -1
    most_wood_saved: int
    most_added: (
        float  # roughly, by abilities to an action's score; one that trails by less is weighed exactly
    )
    item_lanes: Masks = shape(ITEMS)  # see `material_lanes`
    cost_lanes: Masks = shape(MAX_CARDS)
    visit_yield: Floats = shape(MAX_BUILDINGS)  # roughly, the francs that a visit adds
    visit_size: Floats = shape(MAX_BUILDINGS)  # how it draws visitors, beside others of its kind
    choice_lanes: Masks = shape(MAX_BUILDINGS)  # of all the goods that it offers a choice of,
    choice_food: Ints = shape(MAX_BUILDINGS)  # and their food
    cashes_in: Ints = shape(MAX_BUILDINGS)  # 1 for a conversion that gives only francs
    refines: Ints = shape(MAX_BUILDINGS)  # the one good that a conversion takes, or 0
    per_refined: Floats = shape(MAX_BUILDINGS)  # turns a rate of that conversion into one for each such good
    refined: Floats = shape(MAX_BUILDINGS)  # for each of them: upgraded goods made,
    proceeds: Floats = shape(MAX_BUILDINGS)  # francs and other goods at their shipping values,
    burnt: Floats = shape(MAX_BUILDINGS)  # and energy


def add_tables(packed: Records[Rules]) -> Records[BotRules]:
    records = extended(packed, BotRules)
    _fill_tables(opened(records[0]))
    return records


def _fill_tables(rules: BotRules) -> None:
    unfed = np.maximum(0, rules.round_food[:, None] - np.arange(MAX_FLEET_FOOD + 1))
    rules.food_left[:] = np.cumsum(unfed[::-1], axis=0)[::-1]
    rules.harvests_left[:] = np.cumsum(rules.round_harvest[::-1])[::-1]
    rules.by_shipping_value[:] = sorted(range(FISH, ITEMS), key=lambda good: -rules.shipping[good])
    rules.by_capacity[:] = np.argsort(-rules.ship_capacity, kind="stable")
    for seat in range(rules.players):
        rules.turns[seat] = len(range(seat, rules.rounds * TILES, rules.players)) + 1
    rules.per_energy[:], rules.per_food[:] = 1 / np.maximum(1, rules.energy), 1 / np.maximum(1, rules.food)
    rules.fee[:] = np.where(rules.fee_francs > 0, rules.fee_francs, rules.fee_food)
    rules.energy_divider[:] = np.ceil(rules.per_energy * 2**DIVIDER_BITS)
    rules.helped_by[:] = np.select(
        [(rules.per_hammer + rules.with_hammer).any(axis=1), (rules.kind == CHOOSE)], [HAMMER, CRAFTSMAN], -1
    )
    rules.most_wood_saved = rules.wood_saved.max()
    _pack_lanes(rules)
    choosable = (rules.choices[:, :, None] >> np.arange(ITEMS) & 1).sum(axis=1)
    rules.choice_lanes[:], rules.choice_food[:] = choosable @ rules.item_lanes, choosable @ rules.food
    for card in range(rules.buildings):
        if rules.kind[card] == GAIN:
            _pack_gain(rules, card)
        elif rules.kind[card] == CONVERT:
            _pack_conversion(rules, card)
    fill_ability_tables(rules)
    rules.visit_yield[:] += np.maximum(0, (rules.visit_in - rules.visit_out) @ rules.face_value)
    on_top = (rules.visit_in * (rules.kind != ABILITIES)[:, None] + rules.round_in) @ rules.face_value
    rules.most_added = 2 * on_top.max()
    size = rules.visit_yield / TYPICAL_YIELD
    kinds = [rules.kind == kind for kind in (GAIN, CONVERT, BUILD, ABILITIES)]
    of_abilities = np.where(rules.visit_out.any(axis=1), size * EXCHANGE_DRAW, size**2)
    rules.visit_size[:] = np.select(kinds, [size**2, size, rules.count[:, 0], of_abilities], 1)


def _pack_lanes(rules: BotRules) -> None:
    lanes = rules.item_lanes
    lanes[WOOD], lanes[CLAY], lanes[IRON] = WOOD_LANE, CLAY_LANE, IRON_LANE
    lanes[BRICK], lanes[STEEL] = BRICK_LANE + CLAY_LANE, STEEL_LANE + IRON_LANE
    lanes += np.minimum(rules.energy, MOST_ENERGY_EACH).astype(np.int64) * ENERGY_LANE
    rules.cost_lanes[:] = np.minimum(rules.cost, MOST_COUNTED) @ lanes


def _pack_gain(rules: BotRules, card: int) -> None:
    """A standard good counts as half way to its upgraded form."""
    value = rules.face_value.copy()
    value[FISH:SMOKED_FISH] = np.maximum(
        value[FISH:SMOKED_FISH], (value[FISH:SMOKED_FISH] + value[SMOKED_FISH:]) / 2
    )
    gained = rules.get_once[card] + rules.per_hammer[card] + rules.per_fishing[card] + rules.with_hammer[card]
    rules.visit_yield[card] = gained @ value / (3 if rules.give_items[card, 0] else 1)


def _pack_conversion(rules: BotRules, card: int) -> None:
    give, get = rules.give[card, 0], rules.get[card, 0] / RATE_UNIT
    energy, batch = rules.energy_each[card] / RATE_UNIT, min(TYPICAL_BATCH, rules.limit[card, 0])
    margin = (get - give) @ rules.face_value - energy * TYPICAL_ENERGY_PRICE
    rules.visit_yield[card] = max(0, margin * batch + rules.get_once[card] @ rules.face_value)
    rules.cashes_in[card] = not (get + rules.get_once[card])[FISH:].any()
    inputs = np.flatnonzero(give)
    if len(inputs) == 1 and FRANC < inputs[0] < SMOKED_FISH and batch > 1:
        good = rules.refines[card] = inputs[0]
        rules.per_refined[card] = 1.0 / (RATE_UNIT * give[good])
        rules.refined[card] = get[good + UPGRADE] / give[good]
        get[good + UPGRADE] = 0
        rules.proceeds[card] = get @ rules.face_value / give[good]
        rules.burnt[card] = (energy + rules.energy_once[card] / batch) / give[good]
