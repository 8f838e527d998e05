"""The moves worth trying, each with as large an amount as the player can pay for."""

from sim.contract import MOST_MOVES, NO_CARD
from sim.games.le_havre.cards.effects import BARTER, CHOOSE, CONVERT, SELL_ANY, SHIP_GOODS, TRADE
from sim.games.le_havre.cards.goods import FISH, ITEMS, OFFERS
from sim.games.le_havre.rules.ability_payments import dearest_offers, fill_in_use, fitting_offers, most_times
from sim.games.le_havre.rules.ability_steps import is_possible
from sim.games.le_havre.rules.moves import may_buy
from sim.games.le_havre.rules.ownership import is_on_top, top_proposal
from sim.games.le_havre.rules.payments import count_of, repayable_loans, total_of
from sim.games.le_havre.rules.purse import set_aside_smallest
from sim.games.le_havre.rules.resolving import begin_ability_move, may_decline
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUILDING_AGAIN,
    BUY,
    CHOOSING,
    END_TURN,
    FEED,
    FEEDING,
    INTEREST,
    NO_LIMIT,
    ORDER_SPECIALS,
    ORDERING_SPECIALS,
    PASS,
    PAY_INTEREST,
    PILES,
    REPAY,
    SELL,
    SHIP_TYPES,
    TAKE,
    TOWN,
    USE_ABILITY,
    Game,
    Move,
    Rules,
    begin_move,
)
from sim.games.le_havre.rules.visit_payments import (
    ALL_GOODS,
    begin_visit,
    fill_in_visit,
    set_aside_construction,
    ways_at,
)
from sim.games.le_havre.rules.visits import is_open
from sim.native.kernel import bit, count_bits, has_bit, kernel
from sim.native.records import Records

Moves = Records[Move]


@kernel
def _add(game: Game, moves: Moves, kind: int, card: int) -> Move:
    """While the list is made, `moves[0].card` is the count so far."""
    moves[0].card = min(moves[0].card + 1, MOST_MOVES)
    move = moves[moves[0].card]
    begin_move(move, kind, game.seat, card)
    return move


@kernel
def propose_moves(game: Game, rules: Rules, moves: Moves) -> int:
    moves[0].card, phase = 0, game.phase
    if phase == ORDERING_SPECIALS:
        for swaps in range(2):
            _add(game, moves, ORDER_SPECIALS, NO_CARD).times[0] = swaps
        return int(moves[0].card)
    if phase == CHOOSING:
        _ability_uses(game, rules, moves)
        return int(moves[0].card)
    if phase == BEFORE_ACTION:
        _main_actions(game, rules, moves)
    elif phase == INTEREST:
        _add(game, moves, PAY_INTEREST, NO_CARD)
    elif phase == FEEDING:
        _fill_purse(game)
        due = min(game.food_due[game.seat], total_of(game.purse, rules.food))
        set_aside_smallest(game.purse, rules.food, due, _add(game, moves, FEED, NO_CARD).food)
    else:
        for pile in range(PILES if phase == BUILDING_AGAIN else 0):
            if top_proposal(game, pile) != NO_CARD:
                _fill_purse(game)
                move = _add(game, moves, BUILD_AGAIN, game.firm)
                set_aside_construction(game, rules, game.seat, move, top_proposal(game, pile))
        _add(game, moves, END_TURN, NO_CARD)
    _free_moves(game, rules, moves)
    return int(moves[0].card)


@kernel
def _ability_uses(game: Game, rules: Rules, moves: Moves) -> None:
    """Declining, once, and as often as possible; and of single offers, each."""
    seat, ability = game.seat, game.ability
    if may_decline(game, rules, seat):
        begin_ability_move(game, rules, _add(game, moves, USE_ABILITY, NO_CARD))
    if not is_possible(game, rules, ability, seat):
        return
    most, offers = (
        most_times(game, rules, ability, seat),
        dearest_offers(game, rules, ability, rules.face_value),
    )
    _add_use(game, rules, moves, most, offers)
    if most > 1:
        _add_use(game, rules, moves, 1, offers)
    others = fitting_offers(game, rules, ability) & ~offers if rules.offers_count[ability] == 1 else 0
    for offer in range(OFFERS):
        if has_bit(others, offer):
            _add_use(game, rules, moves, most, bit(offer))


@kernel
def _add_use(game: Game, rules: Rules, moves: Moves, times: int, offers: int) -> None:
    move = _add(game, moves, USE_ABILITY, rules.ability_card[game.ability])
    move.times[0], move.chosen[0] = times, offers
    fill_in_use(game, rules, game.ability, game.seat, times, rules.face_value, rules.face_value, move.tokens)


@kernel
def _fill_purse(game: Game) -> None:
    for item in range(ITEMS):
        game.purse[item] = game.goods[game.seat, item]


@kernel
def _free_moves(game: Game, rules: Rules, moves: Moves) -> None:
    for card in range(rules.cards):
        if game.place[card] == game.seat and not rules.unsellable[card]:
            _add(game, moves, SELL, card)
        elif may_buy(game, rules, game.seat, card) and (
            game.place[card] == TOWN or is_on_top(game, rules, card)
        ):
            _add(game, moves, BUY, card)
    loans = repayable_loans(game, rules, game.seat)
    if loans > 0:
        _add(game, moves, REPAY, NO_CARD).times[0] = 1
    if loans > 1:
        _add(game, moves, REPAY, NO_CARD).times[0] = loans


@kernel
def _main_actions(game: Game, rules: Rules, moves: Moves) -> None:
    for offer in range(0 if game.must_visit else OFFERS):
        if game.offers[offer] > 0:
            _add(game, moves, TAKE, offer)
    for card in range(rules.buildings):
        for other in range(rules.players if is_open(game, rules, game.seat, card) else 0):
            _visits(game, rules, moves, card, other)
    if moves[0].card == 0:
        _add(game, moves, PASS, NO_CARD)


@kernel
def _visits(game: Game, rules: Rules, moves: Moves, card: int, other: int) -> None:
    move = moves[min(moves[0].card + 1, MOST_MOVES)]
    for way in range(ways_at(rules, move.card) if begin_visit(game, rules, move, card, other) else 0):
        if fill_in_largest_visit(game, rules, moves[min(moves[0].card + 1, MOST_MOVES)], card, other, way):
            moves[0].card = min(moves[0].card + 1, MOST_MOVES)


@kernel
def fill_in_largest_visit(game: Game, rules: Rules, move: Move, card: int, other: int, way: int) -> bool:
    if not _fits(game, rules, move, card, other, way, 1):
        return False
    if rules.kind[move.card] in (CONVERT, TRADE, SELL_ANY, SHIP_GOODS):
        _fits(game, rules, move, card, other, way, _most_times(game, rules, move, card, other, way))
    _prefer_dear_goods(game, rules, move, way)
    return True


@kernel
def _fits(game: Game, rules: Rules, move: Move, card: int, other: int, way: int, times: int) -> bool:
    is_possible = begin_visit(game, rules, move, card, other)
    return is_possible and fill_in_visit(game, rules, game.seat, move, way, times)


@kernel
def _most_times(game: Game, rules: Rules, move: Move, card: int, other: int, way: int) -> int:
    most, step = 1, 1
    while step > 0:
        if most + step <= NO_LIMIT and _fits(game, rules, move, card, other, way, most + step):
            most, step = most + step, 2 * step
        else:
            step //= 2
    return most


@kernel
def _dearest(rules: Rules, goods: int) -> int:
    best = NO_CARD
    for good in range(ITEMS):
        if has_bit(goods, good) and (best == NO_CARD or rules.shipping[good] > rules.shipping[best]):
            best = good
    return best


@kernel
def _prefer_dear_goods(game: Game, rules: Rules, move: Move, way: int) -> None:
    kind = rules.kind[move.card]
    if kind in (CHOOSE, BARTER):
        count, move.chosen[way] = count_bits(move.chosen[way]), 0
        for _ in range(count):
            move.chosen[way] |= bit(_dearest(rules, rules.choices[move.card, way] & ~move.chosen[way]))
    elif kind == SHIP_GOODS:
        room, goods = 0, ALL_GOODS
        for ship_type in range(SHIP_TYPES):
            room += move.ships[ship_type] * rules.ship_capacity[ship_type]
        for good in range(FISH, ITEMS):
            game.purse[good] += move.give[good]
            move.give[good] = 0
        while goods:
            good = _dearest(rules, goods)
            goods -= bit(good)
            move.give[good] = min(game.purse[good], room - count_of(move.give))
