"""What the policies work out from the cards once, before any game."""

import numpy as np

from sim.le_havre.actions import BUILD, CHOOSE, CONVERT, GAIN, RATE_UNIT
from sim.le_havre.cards import TILES
from sim.le_havre.goods import BRICK, CLAY, FISH, FRANC, IRON, ITEMS, SMOKED_FISH, STEEL, UPGRADE, WOOD
from sim.le_havre.policy.lanes import (
    BRICK_LANE,
    CLAY_LANE,
    ENERGY_LANE,
    IRON_LANE,
    MOST_COUNTED,
    MOST_ENERGY_EACH,
    STEEL_LANE,
    WOOD_LANE,
)
from sim.le_havre.state import CRAFTSMAN, DIVIDER_BITS, HAMMER, MAX_FLEET_FOOD, Rules
from sim.records import Floats

TYPICAL_YIELD = 10
TYPICAL_BATCH = 6
TYPICAL_ENERGY_PRICE = 0.5


def pack_tables(rules: Rules) -> None:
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
    face_value = np.maximum(rules.shipping, rules.food).astype(float)
    for card in range(rules.buildings):
        if rules.kind[card] == GAIN:
            _pack_gain(rules, card, face_value)
        elif rules.kind[card] == CONVERT:
            _pack_conversion(rules, card, face_value)
    size = rules.visit_yield / TYPICAL_YIELD
    kinds = [rules.kind == kind for kind in (GAIN, CONVERT, BUILD)]
    rules.visit_size[:] = np.select(kinds, [size**2, size, rules.count[:, 0]], 1)


def _pack_lanes(rules: Rules) -> None:
    lanes = rules.item_lanes
    lanes[WOOD], lanes[CLAY], lanes[IRON] = WOOD_LANE, CLAY_LANE, IRON_LANE
    lanes[BRICK], lanes[STEEL] = BRICK_LANE + CLAY_LANE, STEEL_LANE + IRON_LANE
    lanes += np.minimum(rules.energy, MOST_ENERGY_EACH).astype(np.int64) * ENERGY_LANE
    rules.cost_lanes[:] = np.minimum(rules.cost, MOST_COUNTED) @ lanes


def _pack_gain(rules: Rules, card: int, face_value: Floats) -> None:
    """A standard good counts as half way to its upgraded form."""
    value = face_value.copy()
    value[FISH:SMOKED_FISH] = np.maximum(
        value[FISH:SMOKED_FISH], (value[FISH:SMOKED_FISH] + value[SMOKED_FISH:]) / 2
    )
    gained = rules.get_once[card] + rules.per_hammer[card] + rules.per_fishing[card] + rules.with_hammer[card]
    rules.visit_yield[card] = gained @ value / (3 if rules.give_items[card, 0] else 1)


def _pack_conversion(rules: Rules, card: int, face_value: Floats) -> None:
    give, get = rules.give[card, 0], rules.get[card, 0] / RATE_UNIT
    energy, batch = rules.energy_each[card] / RATE_UNIT, min(TYPICAL_BATCH, rules.limit[card, 0])
    margin = (get - give) @ face_value - energy * TYPICAL_ENERGY_PRICE
    rules.visit_yield[card] = max(0, margin * batch + rules.get_once[card] @ face_value)
    rules.cashes_in[card] = not (get + rules.get_once[card])[FISH:].any()
    inputs = np.flatnonzero(give)
    if len(inputs) == 1 and FRANC < inputs[0] < SMOKED_FISH and batch > 1:
        good = rules.refines[card] = inputs[0]
        rules.refined[card] = get[good + UPGRADE] / give[good]
        get[good + UPGRADE] = 0
        rules.proceeds[card] = get @ face_value / give[good]
        rules.burnt[card] = (energy + rules.energy_once[card] / batch) / give[good]
