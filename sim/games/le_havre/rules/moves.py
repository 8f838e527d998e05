"""Checking and applying a move. An illegal move ends the game with the status ILLEGAL."""

from sim.contract import CAPPED, ILLEGAL, MOST_DECISIONS, NO_CARD, TURN_TOO_LONG
from sim.games.le_havre.cards.goods import FRANC, OFFERS
from sim.games.le_havre.cards.triggers import BUYS, REPAYS, SELLS
from sim.games.le_havre.rules.changed_costs import price_for
from sim.games.le_havre.rules.construction import build_building
from sim.games.le_havre.rules.effects import take_offer
from sim.games.le_havre.rules.events import announce, announce_amount, announce_gains, remember_goods
from sim.games.le_havre.rules.ownership import give_to_player, give_to_town, is_on_top, may_own
from sim.games.le_havre.rules.payments import has_run_away, repay_loans, repayable_loans
from sim.games.le_havre.rules.resolving import has_extra_action, resolve_events, use_ability
from sim.games.le_havre.rules.rounds import call_next_to_feed, end_turn, feed, pay_interest
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUILDING_AGAIN,
    BUY,
    CHOOSING,
    END_TURN,
    FEED,
    FEEDING,
    INTEREST,
    NOT_FOR_SALE,
    ORDER_SPECIALS,
    ORDERING_SPECIALS,
    PASS,
    PAY_INTEREST,
    REPAY,
    SELL,
    TAKE,
    TOWN,
    USE,
    USE_ABILITY,
    Game,
    Move,
    Rules,
    begin_move,
)
from sim.games.le_havre.rules.visit_payments import find_main_action
from sim.games.le_havre.rules.visits import use_building
from sim.native.kernel import inlined, kernel


@inlined
def seat_to_move(game: Game) -> int:
    return int(game.seat)


@kernel
def apply_move(game: Game, rules: Rules, move: Move) -> None:
    make_move(game, rules, move)
    resolve_events(game, rules)


@inlined
def make_move(game: Game, rules: Rules, move: Move) -> None:
    """Without the abilities that it sets off."""
    seat, watches_gains = game.seat, rules.abilities > 0 and game.phase != CHOOSING
    game.moves += 1
    if watches_gains:
        remember_goods(game, rules)
    if move.seat != seat or not _apply(game, rules, seat, move):
        game.status = ILLEGAL
    elif move.kind in (USE, SELL, PAY_INTEREST) and has_run_away(game, seat):
        game.status = CAPPED
    elif game.moves - game.turn_began_at > MOST_DECISIONS:
        game.status = TURN_TOO_LONG
    elif watches_gains:
        announce_gains(game, rules)


@kernel
def _apply(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    kind, phase = move.kind, game.phase
    if kind == END_TURN and phase in (AFTER_ACTION, BUILDING_AGAIN):
        if phase == BUILDING_AGAIN and has_extra_action(game):
            game.phase = AFTER_ACTION
        else:
            end_turn(game, rules)
        return True
    if kind in (TAKE, USE, PASS) and phase == BEFORE_ACTION:
        return _main_action(game, rules, seat, move)
    if kind == FEED and phase == FEEDING and feed(game, rules, seat, move.food):
        call_next_to_feed(game, rules)
        return True
    if kind == PAY_INTEREST and phase == INTEREST:
        pay_interest(game, rules, seat)
        return True
    if kind == BUILD_AGAIN and phase == BUILDING_AGAIN:
        game.builds_left -= 1
        game.phase = BUILDING_AGAIN if game.builds_left > 0 else AFTER_ACTION
        return build_building(game, rules, seat, move, rules.wood_saved[game.firm])
    if phase == ORDERING_SPECIALS:
        return kind == ORDER_SPECIALS and _order_specials(game, move.times[0] != 0)
    if phase == CHOOSING:
        return kind == USE_ABILITY and use_ability(game, rules, seat, move)
    if kind == BUY:
        return _buy(game, rules, seat, move.card)
    if kind == SELL:
        return _sell(game, rules, seat, move.card)
    if kind == REPAY and 0 < move.times[0] <= repayable_loans(game, rules, seat):
        repay_loans(game, rules, seat, move.times[0])
        announce_amount(game, REPAYS, seat, FRANC, move.times[0])
        return True
    return False


@kernel
def _main_action(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    game.phase = AFTER_ACTION
    game.turns[seat] += 1
    if move.kind == TAKE:
        return not game.must_visit and 0 <= move.card < OFFERS and take_offer(game, seat, move.card)
    if move.kind == USE:
        game.must_visit = 0
        return use_building(game, rules, seat, move)
    has_action = find_main_action(game, rules, seat, move)
    begin_move(move, PASS, seat, NO_CARD)  # the search wrote over it, and a replay reads it
    game.must_visit = 0
    return not has_action


@kernel
def _order_specials(game: Game, swaps: bool) -> bool:
    top = game.specials_unseen - 1
    if swaps:
        game.specials[top], game.specials[top - 1] = game.specials[top - 1], game.specials[top]
    game.phase = AFTER_ACTION
    return True


@inlined
def may_buy(game: Game, rules: Rules, seat: int, card: int) -> bool:
    """Whether the player may now buy this card of the town or from the top of a pile."""
    is_buying_back = game.sold_in_turn[card] == game.turn + 1 and game.sold_by[card] == seat
    is_affordable = NOT_FOR_SALE < price_for(game, rules, seat, card) <= game.goods[seat, FRANC]
    return is_affordable and not game.is_final and not is_buying_back and may_own(game, seat, card)


@kernel
def _buy(game: Game, rules: Rules, seat: int, card: int) -> bool:
    if game.phase in (INTEREST, FEEDING) or not NO_CARD < card < rules.cards:
        return False
    if not (may_buy(game, rules, seat, card) and (game.place[card] == TOWN or is_on_top(game, rules, card))):
        return False
    game.goods[seat, FRANC] -= price_for(game, rules, seat, card)
    announce(game, BUYS, seat, card)
    give_to_player(game, rules, card, seat)
    game.times_bought[card] += 1
    return True


@kernel
def _sell(game: Game, rules: Rules, seat: int, card: int) -> bool:
    if not NO_CARD < card < rules.cards or game.place[card] != seat or rules.unsellable[card]:
        return False
    announce(game, SELLS, seat, card)
    game.goods[seat, FRANC] += rules.value[card] // 2
    give_to_town(game, rules, card)
    game.sold_in_turn[card] = game.turn + 1
    game.sold_by[card] = seat
    return True
