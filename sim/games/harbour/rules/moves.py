"""The rules' one door: check a move, apply it, and run the game on to the next choice."""

from sim.contract import CAPPED, FINISHED, ILLEGAL, MOST_DECISIONS, NOBODY, PLAYING, TURN_TOO_LONG
from sim.games.harbour.cards.codes import (
    BUY,
    CHANGE_MARKET,
    CHOOSE_BOARD,
    COPY,
    COPY_REVEALED,
    DOUBLE,
    FIRST_CHOICE,
    GAIN_ANY,
    GAIN_OTHERS,
    HELD_TURN,
    HIRE,
    NEWS_STAND,
    PAY,
    PAY_ANY,
    PAY_TAX,
    ROUND_ENDS,
    STEAL,
    TOLL,
    TRANSMUTE,
    TRANSMUTER,
    TURN_ENDS,
    USE_ABILITY,
    VISIT,
)
from sim.games.harbour.rules.dummy import play_dummy
from sim.games.harbour.rules.effects import (
    change_market,
    copy_action,
    copy_revealed,
    double,
    gain_any,
    gain_others,
    hand_over,
    pay,
    pay_any,
    pay_toll,
    resolve_without_choice,
    steal,
    transmute,
)
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.purchase import buy
from sim.games.harbour.rules.setup import choose_board, choose_free_building, deal
from sim.games.harbour.rules.shipping import hire_boat, ship_for_boat
from sim.games.harbour.rules.state import Game, Move, Rules
from sim.games.harbour.rules.taking_actions import is_good_on_its_way
from sim.games.harbour.rules.tasks import bring_forward, push, seat_after
from sim.games.harbour.rules.triggers import EVERYWHERE, set_off
from sim.games.harbour.rules.visits import visit
from sim.games.harbour.rules.waiting_abilities import take_next_ability, use_ability
from sim.native.kernel import bit, has_bit, inlined, kernel
from sim.native.records import Masks


@kernel
def start(game: Game, rules: Rules, key: int, ranks: Masks) -> None:
    deal(game, rules, key, ranks)
    run_to_next_choice(game, rules)


@inlined
def seat_to_move(game: Game) -> int:
    return int(game.task_seat[game.tasks - 1])


@kernel
def apply_move(game: Game, rules: Rules, move: Move) -> None:
    """An illegal move ends the game with the status ILLEGAL, in a position that means nothing."""
    game.moves += 1
    if move.task != 0:
        if not 0 < move.task <= game.task_peers[game.tasks - 1]:
            game.status = ILLEGAL
            return
        bring_forward(game, move.task)
    kind, seat, count, detail = _pop(game)
    if seat == rules.dummy:
        play_dummy(game, rules, move, kind, count, detail)
    elif kind < FIRST_CHOICE:
        resolve_without_choice(game, rules, kind, seat, count, detail)
    elif not _resolve(game, rules, move, kind, seat, count, detail):
        game.status = ILLEGAL
    run_to_next_choice(game, rules)
    if game.owes_toll and game.stock[game.turn_seat] == 0 and not is_good_on_its_way(game, rules):
        game.status = ILLEGAL
    elif game.moves - game.turn_began_at > MOST_DECISIONS and game.status == PLAYING:
        game.status = TURN_TOO_LONG


@inlined
def _pop(game: Game) -> tuple[int, int, int, int]:
    game.tasks -= 1
    top = game.tasks
    kind, seat = int(game.task_kind[top]), int(game.task_seat[top])
    return kind, seat, int(game.task_count[top]), int(game.task_detail[top])


@kernel
def _resolve(game: Game, rules: Rules, move: Move, kind: int, seat: int, count: int, detail: int) -> bool:
    if kind == VISIT:
        return visit(game, rules, seat, move, count == 1)
    if kind == GAIN_ANY:
        return gain_any(game, seat, move.get, count, detail)
    if kind == BUY:
        return buy(game, rules, seat, move, count)
    if kind == TOLL:
        return pay_toll(game, seat, move.give, detail)
    if kind == GAIN_OTHERS:
        return gain_others(game, seat, move.get, count, detail)
    if kind == PAY:
        return pay(game, seat, move.give, rules.pay[detail], count)
    if kind == PAY_ANY:
        return pay_any(game, seat, move.give, count, detail)
    if kind == PAY_TAX:
        return hand_over(game, seat, detail, move.give, 1)
    if kind == STEAL:
        return steal(game, rules, seat, move, count)
    if kind == CHANGE_MARKET:
        return change_market(game, move.market, detail)
    if kind == HIRE:
        return hire_boat(game, rules, seat, move, count)
    if kind == NEWS_STAND:
        return ship_for_boat(game, rules, seat, move, count)
    if kind == COPY:
        return copy_action(game, rules, seat, move, detail)
    if kind == COPY_REVEALED:
        return copy_revealed(game, rules, seat, move.option, detail, count == 1)
    if kind == TRANSMUTE:
        return transmute(game, seat, move)
    if kind == DOUBLE:
        return double(game, seat, move.get, detail)
    if kind == USE_ABILITY:
        return use_ability(game, rules, seat, move.option, detail)
    if kind == CHOOSE_BOARD:
        return choose_board(game, rules, seat, move.card, count, detail)
    return choose_free_building(game, rules, seat, move.card)


@kernel
def run_to_next_choice(game: Game, rules: Rules) -> None:
    while game.status == PLAYING:
        if game.tasks == 0:
            _finish_turn(game, rules)
        elif game.task_kind[game.tasks - 1] < FIRST_CHOICE and game.task_peers[game.tasks - 1] == 0:
            kind, seat, count, detail = _pop(game)
            resolve_without_choice(game, rules, kind, seat, count, detail)
        else:
            return


@kernel
def _finish_turn(game: Game, rules: Rules) -> None:
    seat = game.turn_seat
    if game.is_waiting:
        take_next_ability(game, rules)
    elif seat != NOBODY and game.bonus_moves[seat] > 0:
        game.bonus_moves[seat] -= 1
        if game.set_aside[seat] == 0:
            game.is_bonus_move = 1
            push(game, VISIT, seat, 1, 0)
    elif game.may_transmute:
        game.may_transmute = 0
        push(game, TRANSMUTE, seat, 0, 0)
    elif has_bit(game.triggers, TURN_ENDS) and game.closed_turn < game.turn_number:
        game.closed_turn, game.had_extra_good = game.turn_number, 0
        set_off(game, rules, TURN_ENDS, seat, EVERYWHERE)
    elif (game.ending and game.last_turns == 0) or 0 < rules.solo_moves <= game.turn_number:
        game.status = FINISHED
    else:
        seat = seat_after(rules, seat, 1)
        while game.ending and not has_bit(game.last_turns, seat):
            seat = seat_after(rules, seat, 1)
        if (
            has_bit(game.triggers, ROUND_ENDS)
            and seat <= game.turn_seat
            and game.closed_round < game.round_number
        ):
            game.closed_round, game.had_extra_good = game.round_number, 0
            set_off(game, rules, ROUND_ENDS, seat, EVERYWHERE)
        else:
            _begin_turn(game, rules, seat)


@kernel
def _begin_turn(game: Game, rules: Rules, seat: int) -> None:
    if game.turns[seat] >= rules.turn_cap and not game.ending:
        game.status = CAPPED
        return
    if seat <= game.turn_seat:
        game.round_number += 1
        game.round_began_at = game.moves
    game.turn_seat, game.turn_began_at = seat, game.moves
    game.is_bonus_move = game.had_extra_good = 0
    game.last_turns &= ~bit(seat)
    game.turns[seat] += 1
    game.turn_number += 1
    push(game, HELD_TURN if game.set_aside[seat] > 0 else VISIT, seat, 0, 0)
    if ability_count(game, seat, TRANSMUTER) != 0:
        game.may_transmute = 1
        push(game, TRANSMUTE, seat, 0, 0)
