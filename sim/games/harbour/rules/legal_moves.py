"""The answers worth trying to the tasks that are open. The rules' check then drops the illegal ones."""

from sim.contract import MOST_MOVES
from sim.games.harbour.cards.codes import (
    BUY,
    CHANGE_MARKET,
    CHOOSE_BOARD,
    CHOOSE_FREE_BUILDING,
    COPY,
    COPY_REVEALED,
    DOUBLE,
    GAIN_ANY,
    GAIN_OTHERS,
    HIRE,
    NEWS_STAND,
    PAY,
    PAY_ANY,
    PAY_TAX,
    STEAL,
    TOLL,
    TRANSMUTE,
    TRANSMUTER,
    USE_ABILITY,
    VISIT,
)
from sim.games.harbour.cards.goods import (
    BUNDLES,
    DIFFERENT,
    GOOD_TYPES,
    MIX,
    ONE_OF_EACH,
    SAME,
    STORAGE,
    bundle_span,
    covers,
    one,
    total,
)
from sim.games.harbour.cards.market import NO_PRICE, after_shipping, proceeds, reachable_markets
from sim.games.harbour.rules.effects import doubling, other_types
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import free_roofs, sites_at
from sim.games.harbour.rules.purchase import price_for
from sim.games.harbour.rules.shipping import (
    boats_for,
    boats_value,
    cargo,
    dearest_to_keep,
    purchase_money,
    shippable,
)
from sim.games.harbour.rules.state import (
    FIRST_OPTION,
    NO_BOAT,
    NOWHERE,
    SECOND_OPTION,
    SECOND_SPACE,
    Game,
    Move,
    Rules,
)
from sim.games.harbour.rules.tasks import clear_move
from sim.games.harbour.rules.visits import can_visit, toll_sites
from sim.native.kernel import has_bit, inlined, kernel, lowest_bit
from sim.native.records import Records

Moves = Records[Move]


@kernel
def _add(moves: Moves) -> Move:
    """While the list is made, `moves[0]` holds the task being answered, and in `card` the count so far."""
    moves[0].card = min(moves[0].card + 1, MOST_MOVES)
    move = moves[moves[0].card]
    clear_move(move)
    move.task = moves[0].task
    return move


@kernel
def propose_moves(game: Game, rules: Rules, moves: Moves) -> int:
    top = game.tasks - 1
    moves[0].card = 0
    for depth in range(game.task_peers[top] + 1):
        moves[0].task, task = depth, top - depth
        if game.task_seat[task] == rules.dummy:
            _add(moves)
        else:
            kind, seat = game.task_kind[task], game.task_seat[task]
            _answer(game, rules, moves, kind, seat, game.task_count[task], game.task_detail[task])
    return int(moves[0].card)


@kernel
def _answer(game: Game, rules: Rules, moves: Moves, kind: int, seat: int, count: int, detail: int) -> None:
    if kind == GAIN_ANY:
        _gains(moves, count, detail, 1)
    elif kind == GAIN_OTHERS:
        _gains(moves, other_types(game.just_paid, count)[1], DIFFERENT, detail)
    elif kind == PAY:
        _payments(moves, rules.pay[detail], count, NO_BOAT)
    elif kind == PAY_ANY:
        _losses(moves, count, detail)
    elif kind in (TOLL, PAY_TAX):
        _losses(moves, 1, MIX)
    elif kind == STEAL and rules.seats > 1:
        _thefts(game, rules, moves, count)
    elif kind == CHANGE_MARKET:
        markets = reachable_markets(game.market, detail)
        while markets:
            _add(moves).market = lowest_bit(markets)
            markets &= markets - 1
    elif kind == CHOOSE_BOARD:
        _add(moves).card = count
        _add(moves).card = detail
    else:
        _add(moves)
        _answer_optional(game, rules, moves, kind, seat, count, detail)


@kernel
def _answer_optional(
    game: Game, rules: Rules, moves: Moves, kind: int, seat: int, count: int, detail: int
) -> None:
    """All but the answer that declines."""
    if kind == VISIT:
        _visits(game, rules, moves, seat)
        _hires(game, rules, moves, seat, 0)
    elif kind == BUY:
        for site in range(game.sites):
            if has_bit(game.centre, site):
                _purchases(game, rules, moves, seat, game.card_at[site], count)
        for index in range(game.shown_count):
            _purchases(game, rules, moves, seat, game.shown[index], count)
    elif kind == HIRE:
        _hires(game, rules, moves, seat, count)
    elif kind == NEWS_STAND:
        _shipments_for_boats(game, rules, moves, seat, count)
    elif kind == COPY:
        sources = sites_at(game, rules, seat, detail, game.pawn[seat])
        while sources:
            _borrowings(moves, lowest_bit(sources))
            sources &= sources - 1
    elif kind == COPY_REVEALED:
        _borrowings(moves, NOWHERE)
    elif kind == TRANSMUTE:
        _transmutations(moves, ability_count(game, seat, TRANSMUTER))
    elif kind == DOUBLE:
        for good in range(GOOD_TYPES):
            if doubling(game.stock[seat], good, detail):
                _add(moves).get = doubling(game.stock[seat], good, detail)
    elif kind == USE_ABILITY:
        _add(moves).option = FIRST_OPTION
    elif kind == CHOOSE_FREE_BUILDING:
        for index in range(game.shown_count):
            _add(moves).card = game.shown[index]


@kernel
def _gains(moves: Moves, count: int, mode: int, each: int) -> None:
    """Beyond a full pile there are too many ways, so those listed fill one pile after another."""
    start, end = bundle_span(min(count, STORAGE), mode)
    for index in range(start, end if count <= STORAGE else start):
        _add(moves).get = BUNDLES[index] * each
    for first in range(GOOD_TYPES if count > STORAGE else 0):
        move = _add(moves)
        for number in range(count):
            move.get += one((first + number // STORAGE) % GOOD_TYPES)


@kernel
def _losses(moves: Moves, count: int, mode: int) -> None:
    start, end = bundle_span(count, mode)
    for index in range(start, end):
        _add(moves).give = BUNDLES[index]


@kernel
def _payments(moves: Moves, price: int, waived: int, boat: int) -> None:
    start, end = bundle_span(min(waived, total(price), STORAGE), MIX)
    for index in range(start, end):
        if covers(price, BUNDLES[index]):
            move = _add(moves)
            move.give, move.boat = price - BUNDLES[index], boat


@kernel
def _thefts(game: Game, rules: Rules, moves: Moves, most: int) -> None:
    for victim in range(rules.seats):
        start, end = bundle_span(min(most, total(game.stock[victim])), MIX)
        for index in range(start, end):
            move = _add(moves)
            move.victim, move.get = victim, BUNDLES[index]


@kernel
def _visits(game: Game, rules: Rules, moves: Moves, seat: int) -> None:
    """A toll is left for later, and may also be paid first where the action could use up its good."""
    for site in range(game.sites):
        for option in range(SECOND_SPACE + 1):
            if can_visit(game, rules, seat, site, option):
                spends = rules.spends[rules.action[game.card_at[site], option]] != 0
                for good in range(-1, GOOD_TYPES if spends and has_bit(toll_sites(game, seat), site) else 0):
                    move = _add(moves)
                    move.site, move.option, move.give = site, option, 0 if good < 0 else one(good)


@kernel
def _hires(game: Game, rules: Rules, moves: Moves, seat: int, waived: int) -> None:
    boats = boats_for(game, seat)
    while boats:
        _payments(moves, rules.boat_pay[lowest_bit(boats)], waived, lowest_bit(boats))
        boats &= boats - 1


@kernel
def _borrowings(moves: Moves, site: int) -> None:
    for option in range(SECOND_OPTION + 1):
        move = _add(moves)
        move.site, move.option = site, option


@kernel
def _transmutations(moves: Moves, count: int) -> None:
    start, end = bundle_span(count, SAME)
    for source in range(start, end):
        for spare in range(GOOD_TYPES):
            for index in range(start, end):
                move = _add(moves)
                move.give, move.get = BUNDLES[source] + one(spare), BUNDLES[index]


@inlined
def _goods_kept(game: Game, seat: int, stock: int, types: int, buying: bool) -> tuple[int, int]:
    """What warehouses keep of a shipment, and the stock after it."""
    lost = cargo(game, seat, stock, game.market, types, buying)
    kept = dearest_to_keep(game, seat, lost, after_shipping(game.market, types))
    return kept, stock - lost + kept


@kernel
def _shipments_for_boats(game: Game, rules: Rules, moves: Moves, seat: int, premium: int) -> None:
    allowed = types = shippable(game, seat, game.stock[seat], game.market)
    while types:
        for boat in range(rules.boats):
            if rules.boat_value[boat] == proceeds(game.market, types) + premium:
                move = _add(moves)
                move.boat, move.ship = boat, types
                move.keep = _goods_kept(game, seat, game.stock[seat], types, False)[0]
        types = (types - 1) & allowed


@kernel
def _purchases(game: Game, rules: Rules, moves: Moves, seat: int, card: int, discount: int) -> None:
    price = price_for(game, rules, seat, card) - discount
    _pay_least(game, rules, _add(moves), seat, card, price)
    roofs = free_roofs(game, seat) * int(rules.small_business[card])
    while roofs:
        move = _add(moves)
        move.site = lowest_bit(roofs)
        _pay_least(game, rules, move, seat, card, price - rules.second_story_discount)
        roofs &= roofs - 1


@kernel
def _pay_least(game: Game, rules: Rules, move: Move, seat: int, card: int, price: int) -> None:
    """The payment that wastes least money, and if it can leaves a good for a toll."""
    move.card, least = card, NO_PRICE
    most = purchase_money(game, seat, game.market, shippable(game, seat, game.stock[seat], game.market))
    if (
        most
        + boats_value(rules, game.hired[seat])
        + rules.inland_price * rules.inland_traders
        + game.voucher[seat]
        < price
    ):
        return
    for inland in range(1 + int(rules.inland_traders != 0 and covers(game.stock[seat], ONE_OF_EACH))):
        stock, boats = int(game.stock[seat]) - inland * ONE_OF_EACH, int(game.hired[seat])
        while True:
            allowed = types = shippable(game, seat, stock, game.market)
            while True:
                money = boats_value(rules, boats) + purchase_money(game, seat, game.market, types)
                money += inland * int(rules.inland_price)
                kept, left = _goods_kept(game, seat, stock, types, True)
                waste = abs(money - price) + NO_PRICE // 2 * int(game.owes_toll != 0 and left == 0)
                if money + game.voucher[seat] >= price and waste < least:
                    least, move.voucher, move.inland = waste, max(price - money, 0), inland
                    move.ship, move.keep, move.boats = types, kept, boats
                if types == 0:
                    break
                types = (types - 1) & allowed
            if boats == 0:
                break
            boats = (boats - 1) & int(game.hired[seat])
