"""One small function for each kind of step. Those that take a move return whether it was legal."""

from sim.contract import NO_CARD
from sim.games.harbour.cards.codes import (
    ANY_GOOD,
    BEGIN_STAY,
    COPY_DECK_TOP,
    COPY_REVEALED,
    GAIN,
    GAIN_PER,
    GAIN_SLOT,
    HELD_TURN,
    OPPONENTS_GAIN,
    PAY_TAX,
    TAX,
    TRANSMUTER,
)
from sim.games.harbour.cards.goods import (
    DIFFERENT,
    GOOD_TYPES,
    MIX,
    ONE_OF_EACH,
    SAME,
    amount,
    covers,
    is_bundle,
    is_goods,
    of_types,
    one,
    total,
    types_in,
)
from sim.games.harbour.cards.market import MARKETS, good_at, reachable_markets
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import count_of, discard, draw, put_under_deck, sites_at
from sim.games.harbour.rules.shipping import is_payment
from sim.games.harbour.rules.state import DECLINE, MAX_SITES, NO_SYMBOL, NOWHERE, Game, Move, Rules
from sim.games.harbour.rules.taking_actions import (
    begin_action,
    can_borrow,
    can_borrow_any,
    can_borrow_from,
)
from sim.games.harbour.rules.tasks import MOST_GAINED, acting_site, gain, offer_goods, push, seat_after
from sim.native.kernel import count_bits, has_bit, kernel, rare


@kernel
def resolve_without_choice(game: Game, rules: Rules, kind: int, seat: int, count: int, detail: int) -> None:
    if kind == GAIN:
        gain(game, seat, rules.gain[detail])
    elif kind == GAIN_SLOT:
        gain(game, seat, one(good_at(game.market, detail)) * int(count))
    elif kind == GAIN_PER:
        _gain_per(game, rules, seat, count, detail)
    elif kind == OPPONENTS_GAIN:
        for steps in range(rules.seats - 1, 0, -1):
            offer_goods(game, seat_after(rules, seat, steps), count)
    elif kind == TAX:
        _tax(game, rules, seat)
    elif kind == COPY_DECK_TOP:
        _copy_deck_top(game, rules, seat)
    elif kind == BEGIN_STAY:
        _begin_stay(game, seat, count, detail)
    elif kind == HELD_TURN:
        _held_turn(game, rules, seat)


@kernel
def _gain_per(game: Game, rules: Rules, seat: int, good: int, counted: int) -> None:
    count = min(count_of(game, rules, seat, counted, acting_site(game, seat)), MOST_GAINED)
    if good == ANY_GOOD:
        offer_goods(game, seat, count)
    else:
        gain(game, seat, one(good) * count)


@kernel
def _tax(game: Game, rules: Rules, seat: int) -> None:
    if rules.seats == 2:
        offer_goods(game, seat, 1)
    for steps in range(rules.seats - 1, 0, -1):
        other = seat_after(rules, seat, steps)
        if game.stock[other] != 0:
            push(game, PAY_TAX, other, 0, seat)


@kernel
def _copy_deck_top(game: Game, rules: Rules, seat: int) -> None:
    card = draw(game)
    if card != NO_CARD:
        put_under_deck(game, card)
    if card != NO_CARD and can_borrow_any(game, rules, seat, card):
        push(game, COPY_REVEALED, seat, 0, card)
    else:
        offer_goods(game, seat, 1)


@kernel
def _begin_stay(game: Game, seat: int, cards: int, action: int) -> None:
    game.held_action[seat] = action
    for _ in range(cards):
        card = draw(game)
        if card != NO_CARD:
            for index in range(game.set_aside[seat], 0, -1):
                game.aside[seat, index] = game.aside[seat, index - 1]
            game.aside[seat, 0] = card
            game.set_aside[seat] += 1
    if game.set_aside[seat] > 0:
        push(game, HELD_TURN, seat, 0, 0)


@kernel
def _held_turn(game: Game, rules: Rules, seat: int) -> None:
    card = game.aside[seat, game.set_aside[seat] - 1]
    action, game.held_in_turn = game.held_action[seat], game.turn_number
    is_freed = rules.freed_by[action] != NO_SYMBOL and amount(rules.symbols[card], rules.freed_by[action]) > 0
    leaving = game.set_aside[seat] if is_freed else 1
    for _ in range(leaving):
        game.set_aside[seat] -= 1
        discard(game, game.aside[seat, game.set_aside[seat]])
    first = game.tasks
    begin_action(game, rules, seat, action)
    if rules.spends[action] == COPY_REVEALED:
        game.task_detail[first] = card


@kernel
def doubling(stock: int, good: int, allowed: int) -> int:
    """What doubling this good would gain, if the step allows that good."""
    return of_types(stock, one(good)) if allowed in (good, ANY_GOOD) else 0


@rare
def double(game: Game, seat: int, goods: int, allowed: int) -> bool:
    """Nothing is gained only if there is nothing to double."""
    found, has_any = False, False
    for good in range(GOOD_TYPES):
        gained = doubling(game.stock[seat], good, allowed)
        found, has_any = found or (gained != 0 and gained == goods), has_any or gained != 0
    if found:
        gain(game, seat, goods)
    return found or (goods == 0 and not has_any)


@kernel
def gain_any(game: Game, seat: int, goods: int, count: int, mode: int) -> bool:
    if not is_bundle(goods, count, mode):
        return False
    gain(game, seat, goods)
    return True


@kernel
def other_types(paid: int, wanted: int) -> tuple[int, int]:
    """The types that were not paid, and how many of them are to be gained."""
    types = ONE_OF_EACH - types_in(paid)
    return types, min(wanted, count_bits(types))


@kernel
def gain_others(game: Game, seat: int, goods: int, wanted: int, each: int) -> bool:
    allowed, count = other_types(game.just_paid, wanted)
    types = types_in(goods)
    if goods != types * int(each) or types & ~allowed or not is_bundle(types, count, DIFFERENT):
        return False
    gain(game, seat, goods)
    return True


@kernel
def pay(game: Game, seat: int, goods: int, price: int, waived: int) -> bool:
    if not is_payment(game.stock[seat], goods, price, waived):
        return False
    game.stock[seat] -= goods
    game.just_paid = goods
    return True


@kernel
def pay_any(game: Game, seat: int, goods: int, count: int, mode: int) -> bool:
    return is_bundle(goods, count, mode) and pay(game, seat, goods, goods, 0)


@kernel
def hand_over(game: Game, giver: int, receiver: int, goods: int, count: int) -> bool:
    if not is_bundle(goods, count, MIX) or not covers(game.stock[giver], goods):
        return False
    game.stock[giver] -= goods
    gain(game, receiver, goods)
    return True


@kernel
def pay_toll(game: Game, seat: int, goods: int, site: int) -> bool:
    game.owes_toll = 0
    game.tolls[site] += 1
    return hand_over(game, seat, game.owner[site], goods, 1)


@kernel
def steal(game: Game, rules: Rules, seat: int, move: Move, most: int) -> bool:
    if rules.seats == 1:
        return True
    if not 0 <= move.victim < rules.seats or move.victim == seat:
        return False
    return hand_over(game, move.victim, seat, move.get, min(most, total(game.stock[move.victim])))


@kernel
def change_market(game: Game, market: int, way: int) -> bool:
    if not 0 <= market < MARKETS or not has_bit(reachable_markets(game.market, way), market):
        return False
    game.market = market
    return True


@kernel
def borrow(game: Game, rules: Rules, seat: int, card: int, option: int) -> bool:
    if not can_borrow(game, rules, seat, card, option):
        return False
    begin_action(game, rules, seat, rules.action[card, option])
    return True


@kernel
def copy_action(game: Game, rules: Rules, seat: int, move: Move, source: int) -> bool:
    if move.site == NOWHERE:
        return not can_borrow_from(game, rules, seat, source)
    sites = sites_at(game, rules, seat, source, game.pawn[seat])
    is_source = 0 <= move.site < MAX_SITES and has_bit(sites, move.site)
    return is_source and borrow(game, rules, seat, game.card_at[move.site], move.option)


@kernel
def copy_revealed(game: Game, rules: Rules, seat: int, option: int, card: int, optional: bool) -> bool:
    if option == DECLINE:
        return optional or not can_borrow_any(game, rules, seat, card)
    return borrow(game, rules, seat, card, option)


@kernel
def can_transmute(stock: int, give: int, get: int, count: int) -> bool:
    """`give` is any one good and `count` of a type; `get` is `count` of another type."""
    if not is_goods(give) or total(give) != count + 1 or not covers(stock, give):
        return False
    found = False
    for good in range(GOOD_TYPES):
        found = found or (amount(give, good) >= count and amount(get, good) == 0)
    return found and is_bundle(get, count, SAME)


@rare
def transmute(game: Game, seat: int, move: Move) -> bool:
    if move.give == 0 and move.get == 0:
        return True
    if not can_transmute(game.stock[seat], move.give, move.get, ability_count(game, seat, TRANSMUTER)):
        return False
    game.stock[seat] -= move.give
    gain(game, seat, move.get)
    game.may_transmute = 0
    return True
