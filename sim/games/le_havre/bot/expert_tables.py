"""Each card as a row of small numbers. `expert`'s network sums them over the places where buildings lie."""

import numpy as np

from sim.bots.prior import CARD_NUMBERS, LARGEST_NUMBER
from sim.contract import MOST_CARDS
from sim.games.le_havre.bot import tables
from sim.games.le_havre.bot.unseen_worth import unseen_worth
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.effects import RATE_UNIT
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
from sim.games.le_havre.cards.rulebook import MAX_BUILDINGS, MAX_ROUND_CARDS
from sim.games.le_havre.rules.state import FISHING, HAMMER, NOT_FOR_SALE, SHIP, SHIP_TYPES, Rules
from sim.native.records import Floats, Ints, Records, Shorts, extended, opened, shape
from sim.native.vectors import NARROW

PROFILE = 3 * NARROW
LARGE_BATCH = 10
_SORTS = (
    (effects.BUILD,),
    (effects.WHARF,),
    (effects.SHIP_GOODS,),
    (effects.CHOOSE,),
    (effects.CANCEL_LOANS,),
    (effects.BARTER,),
    (effects.SELL_ANY,),
    (effects.EMPTY_OFFERS, effects.TWO_OFFERS),
    (effects.VISITORS, effects.EVICT),
    (effects.MORE_CATTLE, effects.SAVE_CLAY, effects.SAVE_ENERGY),
)


class ExpertRules(tables.BotRules):
    profile: Shorts = shape(MAX_BUILDINGS, PROFILE)
    refining_margin: Ints = shape(MAX_BUILDINGS)  # in quarters of a franc, for each good refined
    refining_limit: Ints = shape(MAX_BUILDINGS)

    # For the prior.
    card_numbers: Shorts = shape(MOST_CARDS, CARD_NUMBERS)
    main_good: Ints = shape(MAX_BUILDINGS)  # that an exchange takes, or that a visit brings
    most_taken: Ints = shape(MAX_BUILDINGS)
    unseen: Floats = shape(MAX_ROUND_CARDS + 1, 1 + MOST_CARDS)  # by round, and card + 1


def add_tables(packed: Records[Rules]) -> Records[ExpertRules]:
    records = extended(tables.add_tables(packed), ExpertRules)
    rules = opened(records[0])
    for card in range(rules.buildings):
        row = _profile(rules, card)
        rules.profile[card, : len(row)] = np.clip(np.round(row), 0, 99)
        if good := rules.refines[card]:
            made = rules.refined[card] * rules.face_value[good + UPGRADE] + rules.proceeds[card]
            margin = made - rules.face_value[good] - rules.burnt[card] * tables.TYPICAL_ENERGY_PRICE
            rules.refining_margin[card] = min(max(0, round(4 * margin)), 200)
            rules.refining_limit[card] = min(int(rules.limit[card, 0]) * int(rules.give[card, 0, good]), 99)
        rules.unseen[: rules.rounds + 1, card + 1] = unseen_worth(rules, card)
        takes, brings = _visit(rules, card)
        good = rules.main_good[card] = np.argmax((takes if takes.any() else brings) * rules.face_value)
        rules.most_taken[card] = min(rules.limit[card].astype(int) @ rules.give[card, :, good], 99)
    rules.card_numbers[: rules.buildings, :PROFILE] = np.minimum(
        rules.profile[: rules.buildings], LARGEST_NUMBER
    )
    further = np.column_stack(_further_numbers(rules))[: rules.cards]
    rules.card_numbers[: rules.cards, PROFILE:] = np.clip(np.round(further), 0, LARGEST_NUMBER)
    return records


def _further_numbers(rules: ExpertRules) -> list[Floats]:
    """Columns for ships too, beyond a building's profile."""
    is_ship = np.arange(len(rules.value)) >= rules.buildings
    return [
        *(8 * is_ship * (rules.ship_type == ship_type) for ship_type in range(SHIP_TYPES)),
        2 * is_ship * rules.ship_food[rules.ship_type],
        2 * is_ship * rules.ship_capacity[rules.ship_type],
        is_ship * rules.value / 2,
        rules.price / 3,
        *(4 * rules.symbols[:, symbol] for symbol in (*range(SHIP), FISHING)),
        2 * rules.cost[:, BRICK],
        2 * rules.cost[:, IRON],
        4 * rules.cost[:, STEEL],
    ]


def _visit(rules: ExpertRules, card: int) -> tuple[Floats, Floats]:
    """The goods that a full visit takes, and those that it brings."""
    times = np.minimum(rules.limit[card], LARGE_BATCH) * (
        rules.kind[card] in (effects.CONVERT, effects.TRADE)
    )
    brings = times @ rules.get[card] / RATE_UNIT + rules.get_once[card] + rules.with_hammer[card]
    brings += rules.per_hammer[card] + rules.per_fishing[card] + rules.visit_in[card]
    return times @ rules.give[card] + rules.visit_out[card], brings


def _profile(rules: ExpertRules, card: int) -> list[float]:
    takes, brings = _visit(rules, card)
    cost, is_for_sale = rules.cost[card], rules.price[card] != NOT_FOR_SALE
    return [
        *(4 * (rules.kind[card] in kinds) * max(1, min(rules.count[card, 0], 2)) for kinds in _SORTS),
        brings[FRANC] / 2,
        *(brings[FISH:ITEMS] * np.where(brings[FISH:ITEMS] > 5, 1, 2)),
        *takes[FISH:SMOKED_FISH],
        takes[SMOKED_FISH:].sum() + takes[FRANC],
        (brings - takes) @ rules.face_value / 4,
        2 * rules.fee[card],
        rules.value[card] / 3,
        is_for_sale * (rules.value[card] - rules.price[card] + 4) / 2,
        cost[WOOD],
        cost[CLAY] + cost[BRICK],
        cost[IRON] + 2 * cost[STEEL],
        4 * rules.symbols[card, HAMMER],
        rules.per_symbol[card, : SHIP + 1].sum()
        + 8 * rules.per_good[card] / RATE_UNIT
        + rules.usual_score[card] / 3,
        rules.energy_each[card] * 2 / RATE_UNIT + rules.energy_once[card],
        4 * rules.wood_saved[card],
        2 * (rules.round_in[card] - rules.round_out[card]) @ rules.face_value,
    ]
