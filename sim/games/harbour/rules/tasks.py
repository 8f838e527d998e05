"""The stack of things that must happen before the game goes on, and the smallest changes that they make."""

from sim.contract import NO_CARD, NOBODY
from sim.games.harbour.cards.codes import EXTRA_GOOD, GAIN_ANY
from sim.games.harbour.cards.goods import MIX, amount, one, stored
from sim.games.harbour.rules.state import DECLINE, NO_BOAT, NOWHERE, Game, Move, Rules
from sim.native.kernel import inlined, kernel

MOST_GAINED = 24  # a full stock


@inlined
def push(game: Game, kind: int, seat: int, count: int, detail: int) -> None:
    top = game.tasks
    game.task_kind[top], game.task_seat[top] = kind, seat
    game.task_count[top], game.task_detail[top] = count, detail
    game.task_peers[top] = 0
    game.tasks = top + 1


@kernel
def offer_goods(game: Game, seat: int, count: int) -> None:
    """The seat is to gain goods of its choice."""
    if count > 0:
        push(game, GAIN_ANY, seat, min(count, MOST_GAINED), MIX)


@kernel
def bring_forward(game: Game, depth: int) -> None:
    top, other = game.tasks - 1, game.tasks - 1 - depth
    game.task_kind[top], game.task_kind[other] = game.task_kind[other], game.task_kind[top]
    game.task_count[top], game.task_count[other] = game.task_count[other], game.task_count[top]
    game.task_detail[top], game.task_detail[other] = game.task_detail[other], game.task_detail[top]


@inlined
def clear_move(move: Move) -> None:
    move.site, move.option, move.card, move.boat, move.victim = NOWHERE, DECLINE, NO_CARD, NO_BOAT, NOBODY
    move.task = move.market = move.boats = move.voucher = move.inland = 0
    move.give = move.get = move.ship = move.keep = 0


@inlined
def seat_after(rules: Rules, seat: int, steps: int) -> int:
    later = seat + steps
    return later if later < rules.seats else later - rules.seats


@inlined
def ability_count(game: Game, seat: int, ability: int) -> int:
    """The number on the seat's ability if it is this one, else 0."""
    return int(game.ability_count[seat]) if game.ability[seat] == ability else 0


@kernel
def gain(game: Game, seat: int, goods: int) -> None:
    if game.ability[seat] == EXTRA_GOOD and game.turn_number > 0:
        good, is_acting = game.ability_detail[seat], seat == game.turn_seat
        if amount(goods, good) > 0 and not (is_acting and game.had_extra_good):
            game.had_extra_good |= int(is_acting)
            goods += one(good) * int(game.ability_count[seat])
    game.stock[seat] = stored(game.stock[seat] + goods)
