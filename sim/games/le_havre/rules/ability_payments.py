"""A use of an ability, filled in from what the player holds: the cheapest tokens go and the dearest come.

`keep` prices the goods that go and `want` those that come. `game.purse` holds what is left.
"""

from sim.contract import NO_CARD
from sim.games.le_havre.cards.abilities import ENERGY, FOOD, LOAN
from sim.games.le_havre.cards.counts import MOST_COUNTED
from sim.games.le_havre.cards.effects import SAVE_ENERGY
from sim.games.le_havre.cards.goods import FRANC, ITEMS, OFFERS
from sim.games.le_havre.cards.triggers import VISIT
from sim.games.le_havre.rules.ability_state import (
    BURNT,
    EATEN,
    GIVE_COUNT,
    GIVEN,
    HANDED,
    LIMIT,
    PICKED,
    TOKEN_ROWS,
)
from sim.games.le_havre.rules.changed_costs import change_energy
from sim.games.le_havre.rules.counting import count_for
from sim.games.le_havre.rules.payments import lasting_total
from sim.games.le_havre.rules.purse import set_aside_cheapest, set_aside_cost
from sim.games.le_havre.rules.state import Game, Rules
from sim.native.kernel import bit, count_bits, has_bit, rare
from sim.native.records import Floats, Ints

MOST_SWAPPED = 12  # beyond the fewest, in a swap by value that is filled in


@rare
def basket_choices(game: Game, rules: Rules, ability: int, side: int, seat: int) -> int:
    goods = int(rules.basket_goods[ability, side])
    for item in range(ITEMS if rules.basket_only_held[ability, side] else 0):
        goods &= ~bit(item) if game.goods[seat, item] == 0 else goods
    return goods


@rare
def basket_bounds(
    game: Game, rules: Rules, ability: int, side: int, seat: int, times: int
) -> tuple[int, int]:
    """The fewest and the most goods in it."""
    count = count_for(game, rules, ability, side, seat)
    fewest = int(rules.basket_fewest[ability, side]) if rules.basket_fewest[ability, side] else count
    return fewest * times, min(count * times, MOST_COUNTED)


@rare
def energy_due(game: Game, rules: Rules, ability: int, seat: int, energy: int) -> int:
    """Writes what each good burns for to `game.fuel_worth`. Savings are for visits only."""
    card = rules.ability_card[ability]
    if rules.ability_event[ability] != VISIT:
        change_energy(game, rules, seat, card, NO_CARD, 0)
        return energy
    return max(
        0,
        change_energy(game, rules, seat, card, NO_CARD, energy)
        - lasting_total(game, rules, seat, SAVE_ENERGY),
    )


@rare
def fitting_offers(game: Game, rules: Rules, ability: int) -> int:
    offers = 0
    for offer in range(OFFERS):
        if rules.offers_smallest[ability] <= game.offers[offer] <= rules.offers_largest[ability]:
            offers |= bit(offer)
    return offers & int(rules.offers_among[ability])


@rare
def dearest_offers(game: Game, rules: Rules, ability: int, want: Floats) -> int:
    offers = fitting_offers(game, rules, ability)
    while count_bits(offers) > rules.offers_count[ability]:
        worst, lowest = NO_CARD, 0.0
        for offer in range(OFFERS):
            if has_bit(offers, offer) and (worst == NO_CARD or game.offers[offer] * want[offer] < lowest):
                worst, lowest = offer, game.offers[offer] * want[offer]
        offers -= bit(worst)
    return offers


@rare
def fill_in_use(
    game: Game, rules: Rules, ability: int, seat: int, times: int, keep: Floats, want: Floats, tokens: Ints
) -> bool:
    """If this succeeds, the tokens are a legal way to use the ability so many times."""
    units = times * count_for(game, rules, ability, GIVE_COUNT, seat)
    if times > count_for(game, rules, ability, LIMIT, seat):
        return False
    if units * int(rules.ability_give[ability, LOAN]) > game.loans[seat]:
        return False
    for item in range(ITEMS):
        game.purse[item] = game.goods[seat, item]
        game.due[item] = units * int(rules.ability_give[ability, item])
        for row in range(TOKEN_ROWS):
            tokens[row, item] = 0
    food = units * int(rules.ability_give[ability, FOOD])
    energy = energy_due(game, rules, ability, seat, units * int(rules.ability_give[ability, ENERGY]))
    if not (
        set_aside_cost(game.purse, game.due, rules.ability_substitutes[ability] != 0, tokens[GIVEN])
        and set_aside_cheapest(game.purse, game.fuel_worth, keep, energy, tokens[BURNT])
        and set_aside_cheapest(game.purse, rules.food, keep, food, tokens[EATEN])
    ):
        return False
    if rules.same_value[ability]:
        return _fill_swap(game, rules, ability, seat, times, keep, want, tokens)
    return _fill_basket(game, rules, ability, HANDED, seat, times, keep, tokens) and _fill_basket(
        game, rules, ability, PICKED, seat, times, want, tokens
    )


@rare
def most_times(game: Game, rules: Rules, ability: int, seat: int) -> int:
    """For an ability that can be used once."""
    most, step = 1, 1
    while step > 0:
        if fill_in_use(
            game, rules, ability, seat, most + step, rules.face_value, rules.face_value, game.trial
        ):
            most, step = most + step, 2 * step
        else:
            step //= 2
    return most


@rare
def _fill_basket(
    game: Game, rules: Rules, ability: int, side: int, seat: int, times: int, worth: Floats, tokens: Ints
) -> bool:
    """The fewest goods, and then all that are worth their price."""
    if rules.basket_goods[ability, side] == 0:
        return True
    missing, room = basket_bounds(game, rules, ability, side, seat, times)
    goods, kinds = basket_choices(game, rules, ability, side, seat), int(rules.basket_kinds[ability, side])
    for item in range(ITEMS if side == PICKED and rules.other_kinds[ability] else 0):
        goods &= ~bit(item) if tokens[HANDED, item] else goods
    while kinds > 0 and room > 0:
        best, best_profit, best_count = NO_CARD, 0.0, 0
        for item in range(ITEMS):
            price = int(rules.basket_price[ability, side, item])
            count = min(room, times * int(rules.basket_each[ability, side])) if has_bit(goods, item) else 0
            if side == HANDED:
                count = min(count, int(game.purse[item]))
            elif price > 0:
                count = min(count, int(game.purse[FRANC]) // price)
            profit = (price * worth[FRANC] - worth[item]) * (1 if side == HANDED else -1)
            # Where kinds are limited, one that is too scarce would leave the basket short.
            is_enough = count > 0 and (kinds >= count_bits(goods) or count * kinds >= missing)
            if is_enough and (best == NO_CARD or profit > best_profit):
                best, best_profit, best_count = item, profit, count
        is_free = side == PICKED and best != NO_CARD and rules.basket_price[ability, side, best] == 0
        count = best_count if best_profit > 0 or is_free else min(best_count, missing)
        if count <= 0:
            break
        tokens[side, best] = count
        if side == HANDED:
            game.purse[best] -= count
        else:
            game.purse[FRANC] -= count * rules.basket_price[ability, side, best]
        goods, kinds, room, missing = goods - bit(best), kinds - 1, room - count, missing - count
    return missing <= 0


@rare
def _fill_swap(
    game: Game, rules: Rules, ability: int, seat: int, times: int, keep: Floats, want: Floats, tokens: Ints
) -> bool:
    """The best swap of one kind for one other."""
    fewest, most = basket_bounds(game, rules, ability, HANDED, seat, times)
    fewest_got, most_got = basket_bounds(game, rules, ability, PICKED, seat, times)
    most = min(most, times * int(rules.basket_each[ability, HANDED]), fewest + MOST_SWAPPED)
    most_got = min(most_got, times * int(rules.basket_each[ability, PICKED]))
    choices = basket_choices(game, rules, ability, PICKED, seat)
    given = got = given_count = got_count = 0
    best = 0.0
    for old in range(ITEMS):
        held = int(game.purse[old]) if has_bit(rules.basket_goods[ability, HANDED], old) else 0
        for count in range(max(1, fewest), min(most, held) + 1):
            value = count * int(rules.shipping[old])
            for new in range(ITEMS):
                each = int(rules.shipping[new]) if has_bit(choices, new) and new != old else 0
                if each > 0 and value % each == 0 and fewest_got <= value // each <= most_got:
                    profit = value // each * want[new] - count * keep[old]
                    if given_count == 0 or profit > best:
                        best, given, got, given_count, got_count = profit, old, new, count, value // each
    tokens[HANDED, given], tokens[PICKED, got] = given_count, got_count
    return given_count > 0
