"""An ability's steps: whether they can be taken, whether a choice of tokens is legal, and taking them."""

from sim.contract import CAPPED, NO_CARD
from sim.games.le_havre.cards.abilities import ENERGY, FOOD, LOAN
from sim.games.le_havre.cards.counts import MOST_COUNTED
from sim.games.le_havre.cards.effects import RATE_UNIT
from sim.games.le_havre.cards.goods import FRANC, ITEMS, OFFERS
from sim.games.le_havre.cards.triggers import (
    GOES_TO_TOWN,
    LEAVES,
    STAYS,
    SUPPLY,
    TAKEN_FROM_TOWN,
    TAKES_OFFER,
    VISIT,
)
from sim.games.le_havre.rules.ability_payments import (
    basket_bounds,
    basket_choices,
    energy_due,
    fill_in_use,
    fitting_offers,
)
from sim.games.le_havre.rules.ability_state import (
    BURNT,
    EATEN,
    GET_COUNT,
    GIVE_COUNT,
    GIVEN,
    HANDED,
    LIMIT,
    PICKED,
    TOKEN_ROWS,
)
from sim.games.le_havre.rules.counting import count_for, meets_conditions
from sim.games.le_havre.rules.events import announce_amount, seats_now
from sim.games.le_havre.rules.ownership import give_to_player, give_to_town, is_standing, may_own, withdraw
from sim.games.le_havre.rules.payments import (
    MAX_HOLDING,
    count_of,
    has_run_away,
    is_due_exactly,
    is_exact,
    take_loans,
    total_of,
)
from sim.games.le_havre.rules.state import TOWN, Game, Rules
from sim.native.kernel import bit, count_bits, has_bit, lowest_bit, rare
from sim.native.records import Ints

MOST_GAINED = 2 * MAX_HOLDING  # of one good at once, which stops the game anyway
MOST_SAVED_ACTIONS = 9


@rare
def stated_gain(rules: Rules, ability: int, units: int, item: int) -> int:
    """Rounded towards 0."""
    rate = units * int(rules.ability_get[ability, item])
    amount = min(abs(rate) // RATE_UNIT, MOST_GAINED)
    return amount if rate > 0 else -amount


@rare
def real_gain(game: Game, rules: Rules, ability: int, seat: int, units: int, item: int) -> int:
    """Nobody hands over more than they have."""
    amount = stated_gain(rules, ability, units, item)
    if amount < 0 or rules.paid_by[ability] == SUPPLY:
        return max(amount, -int(game.goods[seat, item]))
    payers, total = seats_now(game, rules, ability, rules.paid_by[ability]) & ~bit(seat), 0
    for payer in range(rules.players):
        total += min(amount, int(game.goods[payer, item])) if has_bit(payers, payer) else 0
    return total


@rare
def _can_move_card(game: Game, rules: Rules, ability: int, seat: int) -> bool:
    card, fate = rules.ability_card[ability], rules.this_card[ability]
    if fate == STAYS or not is_standing(game, card):
        return False
    if fate in (LEAVES, GOES_TO_TOWN):
        return fate == LEAVES or game.place[card] != TOWN
    # Or a card could be sold and taken back without end.
    is_free = game.sold_in_turn[card] != game.turn + 1 and may_own(game, seat, card)
    return is_free and game.place[card] != seat and (fate != TAKEN_FROM_TOWN or game.place[card] == TOWN)


@rare
def is_possible(game: Game, rules: Rules, ability: int, seat: int) -> bool:
    """Whether the seat can use the ability in hand to some effect. If so, `game.trial` holds one use."""
    if rules.either[ability] and game.either_used[seat] == rules.ability_card[ability] + 1:
        return False
    if not (rules.has_steps[ability] and meets_conditions(game, rules, ability, seat)):
        return False
    if rules.offers_count[ability] and not fitting_offers(game, rules, ability):
        return False
    if not fill_in_use(game, rules, ability, seat, 1, rules.face_value, rules.face_value, game.trial):
        return False
    units = count_for(game, rules, ability, GET_COUNT, seat) * count_for(game, rules, ability, LIMIT, seat)
    for item in range(ITEMS):
        if rules.ability_get[ability, item] and real_gain(game, rules, ability, seat, units, item):
            return True
    saved = units * int(rules.ability_save[ability, FOOD])
    if saved < 0 or (saved > 0 and game.food_due[seat] > 0) or _can_move_card(game, rules, ability, seat):
        return True
    only_pays = rules.is_choice[ability] and not (
        rules.ability_get_items[ability] or rules.ability_save[ability, FOOD]
    )
    picks = rules.basket_goods[ability, PICKED] or rules.offers_count[ability]
    moves_loans = rules.ability_give[ability, LOAN] or rules.borrow[ability]
    return bool(only_pays or picks or rules.extra_action[ability] or moves_loans)


@rare
def _is_legal_basket(
    game: Game, rules: Rules, ability: int, side: int, seat: int, times: int, goods: Ints
) -> bool:
    kinds = 0
    for item in range(ITEMS):
        kinds |= bit(item) if goods[item] else 0
        if goods[item] > times * int(rules.basket_each[ability, side]):
            return False
    if rules.basket_goods[ability, side] == 0:
        return True
    fewest, most = basket_bounds(game, rules, ability, side, seat, times)
    are_allowed = kinds & ~basket_choices(game, rules, ability, side, seat) == 0
    return (
        are_allowed
        and count_bits(kinds) <= rules.basket_kinds[ability, side]
        and fewest <= count_of(goods) <= most
    )


@rare
def paid_in(rules: Rules, ability: int, tokens: Ints, item: int) -> int:
    paid = int(tokens[GIVEN, item] + tokens[EATEN, item] + tokens[BURNT, item] + tokens[HANDED, item])
    return paid + (total_of(tokens[PICKED], rules.basket_price[ability, PICKED]) if item == FRANC else 0)


@rare
def is_legal_use(
    game: Game, rules: Rules, ability: int, seat: int, times: int, tokens: Ints, offers: int
) -> bool:
    """Of an ability that is possible."""
    if not 0 < times <= count_for(game, rules, ability, LIMIT, seat):
        return False
    units = times * count_for(game, rules, ability, GIVE_COUNT, seat)
    for item in range(ITEMS):
        for row in range(TOKEN_ROWS):
            if not 0 <= tokens[row, item] <= (MOST_COUNTED if row <= PICKED else game.goods[seat, item]):
                return False
    for item in range(ITEMS):
        game.due[item] = units * int(rules.ability_give[ability, item])
        is_swapped_back = rules.other_kinds[ability] and tokens[HANDED, item] and tokens[PICKED, item]
        if is_swapped_back or paid_in(rules, ability, tokens, item) > game.goods[seat, item]:
            return False
    if rules.same_value[ability] and total_of(tokens[HANDED], rules.shipping) != total_of(
        tokens[PICKED], rules.shipping
    ):
        return False
    fitting = fitting_offers(game, rules, ability)
    if offers & ~fitting or count_bits(offers) != min(count_bits(fitting), rules.offers_count[ability]):
        return False
    energy = energy_due(game, rules, ability, seat, units * int(rules.ability_give[ability, ENERGY]))
    return (
        units * int(rules.ability_give[ability, LOAN]) <= game.loans[seat]
        and is_due_exactly(game, tokens[GIVEN], rules.ability_substitutes[ability] != 0)
        and is_exact(tokens[EATEN], rules.food, units * int(rules.ability_give[ability, FOOD]))
        and is_exact(tokens[BURNT], game.fuel_worth, energy)
        and _is_legal_basket(game, rules, ability, HANDED, seat, times, tokens[HANDED])
        and _is_legal_basket(game, rules, ability, PICKED, seat, times, tokens[PICKED])
    )


@rare
def take_steps(
    game: Game, rules: Rules, ability: int, seat: int, times: int, tokens: Ints, offers: int
) -> None:
    """Everything is counted before anything is paid."""
    card, francs = rules.ability_card[ability], int(game.goods[seat, FRANC])
    units = times * count_for(game, rules, ability, GET_COUNT, seat)
    loans = times * count_for(game, rules, ability, GIVE_COUNT, seat) * int(rules.ability_give[ability, LOAN])
    game.loans[seat] -= loans
    game.loans_cancelled[seat] += loans
    take_loans(game, rules, seat, times * int(rules.borrow[ability]))
    _move_goods(game, rules, ability, seat, units, tokens)
    for offer in range(OFFERS):
        if has_bit(offers, offer):
            if rules.ability_event[ability] == VISIT:
                announce_amount(game, TAKES_OFFER, seat, offer, game.offers[offer])
            game.goods[seat, offer] += game.offers[offer]
            game.offers[offer] = 0
    food_due = int(game.food_due[seat]) - units * int(rules.ability_save[ability, FOOD])
    game.food_due[seat] = max(0, min(food_due, MOST_COUNTED))
    if rules.extra_action[ability]:
        sort = rules.extra_action[ability] - 1
        game.extra_actions[seat, sort] = min(game.extra_actions[seat, sort] + times, MOST_SAVED_ACTIONS)
    if _can_move_card(game, rules, ability, seat):
        _move_card(game, rules, card, rules.this_card[ability], seat)

    game.must_act = 0
    if rules.either[ability]:
        game.either_used[seat] = card + 1
    game.uses[seat, game.slot[card]] += rules.ability_event[ability] != VISIT
    game.payout[game.slot[card]] += max(0, game.goods[seat, FRANC] - francs)
    for other in range(rules.players):
        if has_run_away(game, other):
            game.status = CAPPED


@rare
def _move_goods(game: Game, rules: Rules, ability: int, seat: int, units: int, tokens: Ints) -> None:
    payees = seats_now(game, rules, ability, rules.paid_to[ability])
    payee = lowest_bit(payees) if payees else NO_CARD
    payers = seats_now(game, rules, ability, rules.paid_by[ability]) & ~bit(seat)
    for item in range(ITEMS):
        amount = stated_gain(rules, ability, units, item)
        paid = min(paid_in(rules, ability, tokens, item) + max(0, -amount), int(game.goods[seat, item]))
        game.goods[seat, item] += tokens[PICKED, item] - paid
        if amount > 0:
            game.goods[seat, item] += real_gain(game, rules, ability, seat, units, item)
            for payer in range(rules.players):
                game.goods[payer, item] -= (
                    min(amount, game.goods[payer, item]) if has_bit(payers, payer) else 0
                )
        if payee != NO_CARD:
            game.goods[payee, item] += paid
    game.goods[seat, FRANC] += total_of(tokens[HANDED], rules.basket_price[ability, HANDED])


@rare
def _move_card(game: Game, rules: Rules, card: int, fate: int, seat: int) -> None:
    if fate == LEAVES:
        withdraw(game, rules, card)
    elif fate == GOES_TO_TOWN:
        give_to_town(game, rules, card)
        game.sold_in_turn[card], game.sold_by[card] = game.turn + 1, game.active
    else:
        give_to_player(game, rules, card, seat)
