"""The stack of things that must happen before the game goes on, and the smallest changes that they make."""

from sim.contract import NO_CARD, NOBODY
from sim.games.harbour.cards.codes import EXTRA_GOOD, GAIN_ANY
from sim.games.harbour.cards.goods import MIX, of_types, stored, types_in
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.state import DECLINE, NO_BOAT, NOWHERE, Game, Move, Rules
from sim.native.kernel import inlined, kernel, rare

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
def acting_site(game: Game, seat: int) -> int:
    """Where the steps being taken are counted from."""
    return int(game.pawn[seat] if game.ability_site == NOWHERE else game.ability_site)


@rare
def _extra_goods(game: Game, seat: int, goods: int) -> int:
    extra = ability_count(game, seat, EXTRA_GOOD) * int(game.turn_number > 0)
    types = types_in(goods) & types_in(extra)
    if seat == game.turn_seat:
        types &= ~int(game.had_extra_good)
        game.had_extra_good |= types
    return of_types(extra, types)


@inlined
def gain(game: Game, seat: int, goods: int) -> None:
    if ability_count(game, seat, EXTRA_GOOD) != 0:
        goods += _extra_goods(game, seat, goods)
    game.stock[seat] = stored(game.stock[seat] + goods)
