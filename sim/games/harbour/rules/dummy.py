"""The Training Dummy, the solo opponent. It has no choices, so it belongs to the rules.

It walks right along the vacant centre buildings and takes their gains without paying. Then it goes home, and
buys the dearest building that it can with the smallest shipment, or takes two goods. It chooses the dearest
good that it cannot yet ship. It sets off other players' abilities, and gets nothing from its own buildings'.
"""

from sim.contract import NO_CARD
from sim.games.harbour.cards.codes import (
    ANY_GOOD,
    GAIN_ANY,
    GAIN_OTHERS,
    GAIN_PER,
    GAIN_SLOT,
    PAY_TAX,
    VISIT,
    WAREHOUSE,
)
from sim.games.harbour.cards.goods import STORAGE, amount, one, stored
from sim.games.harbour.cards.market import HIGHEST_PRICE, LOWEST_PRICE, after_shipping, good_at, proceeds
from sim.games.harbour.rules.effects import hand_over
from sim.games.harbour.rules.ownership import count_of
from sim.games.harbour.rules.purchase import complete_purchase, may_own, price_for
from sim.games.harbour.rules.shipping import ship, shippable
from sim.games.harbour.rules.state import FIRST_OPTION, NOWHERE, Game, Move, Rules
from sim.games.harbour.rules.tasks import MOST_GAINED, clear_move, gain
from sim.games.harbour.rules.visits import open_spaces, place_pawn
from sim.native.kernel import bit, count_bits, has_bit, kernel, lowest_bit


@kernel
def play_dummy(game: Game, rules: Rules, move: Move, kind: int, count: int, detail: int) -> None:
    """Carries out one of its tasks, and leaves any purchase in `move`."""
    clear_move(move)
    seat = rules.dummy
    if kind == VISIT:
        _take_turn(game, rules, seat, move)
    elif kind == GAIN_ANY:
        _choose_goods(game, seat, count)
    elif kind == PAY_TAX:
        price = LOWEST_PRICE
        while amount(game.stock[seat], good_at(game.market, price)) == 0:
            price += 1
        hand_over(game, seat, detail, one(good_at(game.market, price)), 1)


@kernel
def _take_turn(game: Game, rules: Rules, seat: int, move: Move) -> None:
    vacant = open_spaces(game, seat)[0] & int(game.centre)
    if game.pawn[seat] != NOWHERE and has_bit(game.centre, game.pawn[seat]):
        vacant &= ~(bit(game.pawn[seat]) - 1)
    site = lowest_bit(vacant) if vacant else seat
    place_pawn(game, rules, seat, site, False)
    if site == seat:
        move.card = _dearest_affordable(game, rules, seat)
    if move.card == NO_CARD:
        _take_gains(game, rules, seat, site)
    else:
        _buy(game, rules, seat, move)


@kernel
def _choose_goods(game: Game, seat: int, count: int) -> None:
    for _ in range(min(count, MOST_GAINED)):
        stock = game.stock[seat]
        short = with_room = ANY_GOOD
        for price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
            good = good_at(game.market, price)
            if amount(stock, good) < price:
                short = good
            if amount(stock, good) < STORAGE:
                with_room = good
        if with_room != ANY_GOOD:
            game.stock[seat] = stored(stock + one(with_room if short == ANY_GOOD else short))


@kernel
def _take_gains(game: Game, rules: Rules, seat: int, site: int) -> None:
    action = rules.action[game.card_at[site], FIRST_OPTION]
    gain(game, seat, rules.gain[action])
    has_gain, chosen = rules.gain[action] != 0, 0
    for step in range(rules.steps[action]):
        kind = rules.step_kind[action, step]
        count, detail = int(rules.step_count[action, step]), int(rules.step_detail[action, step])
        has_gain = has_gain or kind in (GAIN_ANY, GAIN_OTHERS, GAIN_PER, GAIN_SLOT)
        if kind == GAIN_ANY:
            chosen += count
        elif kind == GAIN_OTHERS:
            chosen += count * detail
        elif kind == GAIN_SLOT:
            gain(game, seat, one(good_at(game.market, detail)) * count)
        elif kind == GAIN_PER and count == ANY_GOOD:
            chosen += count_of(game, rules, seat, detail, site)
        elif kind == GAIN_PER:
            gain(game, seat, one(count) * min(count_of(game, rules, seat, detail, site), STORAGE))
    _choose_goods(game, seat, chosen if has_gain else 1)


@kernel
def _dearest_affordable(game: Game, rules: Rules, seat: int) -> int:
    money = proceeds(game.market, shippable(game, seat, game.stock[seat], game.market))
    best, sites = NO_CARD, int(game.centre)
    while sites:
        card = int(game.card_at[lowest_bit(sites)])
        sites &= sites - 1
        if not may_own(game, rules, seat, card) or price_for(game, rules, seat, card) > money:
            continue
        if best == NO_CARD or (rules.cost[card], rules.points[card]) > (rules.cost[best], rules.points[best]):
            best = card
    return best


@kernel
def _buy(game: Game, rules: Rules, seat: int, move: Move) -> None:
    price, market = price_for(game, rules, seat, move.card), game.market
    allowed = types = shippable(game, seat, game.stock[seat], market)
    move.ship = allowed
    while types:
        types = (types - 1) & allowed
        offer = (proceeds(market, types), count_bits(types))
        if offer[0] >= price and offer < (proceeds(market, move.ship), count_bits(move.ship)):
            move.ship = types
    for slot_price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
        good = good_at(after_shipping(market, move.ship), slot_price)
        if amount(move.ship, good):
            move.keep = one(good) * min(amount(game.stock[seat], good), amount(game.symbols[seat], WAREHOUSE))
    ship(game, seat, move, True)
    complete_purchase(game, rules, seat, move, 0)
