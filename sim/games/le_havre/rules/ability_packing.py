"""From the cards' abilities to the kernels' record."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import numpy as np

from sim.contract import NO_CARD
from sim.games.le_havre.cards.abilities import COST_NAMES, THIS_CARD, Ability, Basket
from sim.games.le_havre.cards.counts import MOST_COUNTED, TERMS, Count
from sim.games.le_havre.cards.effects import RATE_UNIT
from sim.games.le_havre.cards.goods import ITEM_NAMES, ITEMS, OFFERS
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES, Building
from sim.games.le_havre.cards.triggers import PARTIES, TRIGGERS, ExtraAction, Fate, Whose
from sim.games.le_havre.rules.ability_state import (
    ABSENT_CARD,
    FIRST_SHIP_SORT,
    GET_COUNT,
    GIVE_COUNT,
    HANDED,
    LIMIT,
    PICKED,
)
from sim.games.le_havre.rules.state import SYMBOL_NAMES, Rules

UNBOUNDED = 2**31 - 1


def pack_abilities(rules: Rules, buildings: Mapping[str, Building], card_ids: Sequence[str]) -> None:
    rules.face_value[:] = np.maximum(rules.shipping, rules.food)
    indexes = {card_id: index for index, card_id in enumerate(card_ids)}
    for card, building in enumerate(buildings.values()):
        for ability in building.abilities_with(rules.players):
            index = rules.abilities
            rules.abilities += 1
            _pack_trigger(rules, index, card, ability, indexes | {THIS_CARD: card})
            _pack_steps(rules, index, ability)
        rules.first_ability[card + 1] = rules.abilities


def _mask(names: Sequence[str], order: Sequence[str]) -> int:
    return sum(1 << index for index, name in enumerate(order) if name in names)


def _amounts(amounts: Mapping[Any, float], unit: int = 1) -> list[int]:
    return [round(amounts.get(name, 0) * unit) for name in COST_NAMES]


def _pack_trigger(rules: Rules, index: int, card: int, ability: Ability, cards: Mapping[str, int]) -> None:
    rules.ability_card[index] = card
    rules.ability_event[index], rules.ability_subject[index] = TRIGGERS[ability.when]
    rules.card_triggers[card] |= ability.has_steps << ability.event
    rules.card_savings[card] |= ability.changes_a_cost << ability.event
    rules.about_card[index] = cards.get(ability.card, ABSENT_CARD) if ability.card else NO_CARD
    rules.about_items[index] = _mask(ability.only, ITEM_NAMES)
    ship_sorts = _mask(ability.only, SHIP_TYPE_NAMES) << FIRST_SHIP_SORT
    rules.about_sorts[index] = _mask(ability.only, SYMBOL_NAMES) | ship_sorts
    rules.whose[index] = get_args(Whose).index(ability.whose)
    conditions = [(name, low, UNBOUNDED) for name, low in ability.needs.items()]
    conditions += [(name, 0, high) for name, high in ability.at_most.items()]
    rules.conditions[index] = len(conditions)
    for place, (name, low, high) in enumerate(conditions):
        rules.condition_term[index, place] = TERMS[name]
        rules.condition_low[index, place], rules.condition_high[index, place] = low, high


def _pack_steps(rules: Rules, index: int, ability: Ability) -> None:
    for name in ("has_steps", "is_choice", "either", "required", "same_value", "borrow", "free_entry"):
        getattr(rules, name)[index] = getattr(ability, name)
    rules.other_kinds[index] = ability.other_kinds or ability.same_value
    for name in ("who", "paid_by", "paid_to"):
        getattr(rules, name)[index] = PARTIES.index(getattr(ability, name))
    rules.extra_action[index] = get_args(ExtraAction).index(ability.extra_action)
    rules.this_card[index] = get_args(Fate).index(ability.this_card)
    rules.ability_substitutes[index] = ability.substitutes
    rules.ability_give[index], rules.ability_save[index] = _amounts(ability.give), _amounts(ability.save)
    rules.ability_get[index] = _amounts(ability.get, RATE_UNIT)[:ITEMS]
    rules.ability_get_items[index] = _mask(list(ability.get), ITEM_NAMES)
    rules.ability_burn[index] = _amounts(ability.burn)[:ITEMS]
    _pack_count(rules, index, GET_COUNT, ability.get_count)
    _pack_count(rules, index, GIVE_COUNT, ability.give_per or Count())
    _pack_count(rules, index, LIMIT, ability.limit or (None if ability.repeats_freely else Count()))
    for side, basket in ((HANDED, ability.give_any), (PICKED, ability.get_any)):
        _pack_count(rules, index, side, basket.count if basket else None)
        if basket:
            _pack_basket(rules, index, side, basket)
    if offers := ability.offers:
        rules.offers_count[index] = offers.count
        rules.offers_among[index] = _mask(offers.among or ITEM_NAMES[:OFFERS], ITEM_NAMES)
        rules.offers_smallest[index], rules.offers_largest[index] = (
            offers.smallest,
            offers.largest or UNBOUNDED,
        )


def _pack_count(rules: Rules, index: int, which: int, given: Count | None) -> None:
    """None is as many as can be counted."""
    count, at = given or Count(), (index, which)
    rules.count_terms[at] = len(count.per)
    rules.count_term[index, which, : len(count.per)] = [TERMS[name] for name in count.per]
    rules.count_times[at] = count.times if given else MOST_COUNTED
    rules.count_every[at], rules.count_in_sets[at] = count.every, count.in_sets
    rules.count_plus[at], rules.count_most[at] = count.plus, count.most or MOST_COUNTED


def _pack_basket(rules: Rules, index: int, side: int, basket: Basket) -> None:
    at = index, side
    rules.basket_goods[at] = _mask(basket.goods, ITEM_NAMES)
    rules.basket_fewest[at] = basket.fewest or (0 if side == HANDED and basket.count else 1)
    rules.basket_each[at], rules.basket_kinds[at] = basket.each or MOST_COUNTED, basket.kinds or ITEMS
    rules.basket_only_held[at] = basket.only_held
    rules.basket_price[at] = [basket.prices.get(name, basket.price) for name in ITEM_NAMES]
    rules.basket_price[at] += rules.shipping * basket.plus_shipping
