"""Moves and holdings, as the tables of moves and rounds have them."""

from sim.contract import (
    A_BOARD,
    ABILITY_MOVE,
    BUY_MOVE,
    FOLLOW_UP,
    HIRE_MOVE,
    NO_CARD,
    PASS_MOVE,
    USE_MOVE,
    MoveName,
)
from sim.games.harbour.cards.codes import BUY, HIRE, NEWS_STAND, TRANSMUTE, USE_ABILITY, VISIT
from sim.games.harbour.cards.goods import GOOD_TYPES, GOODS, amount
from sim.games.harbour.rules.state import DECLINE, FIRST_BOARD, NO_BOAT, NOWHERE, Game, Move, Rules
from sim.games.harbour.rules.tasks import acting_site
from sim.native.kernel import bit, count_bits, inlined, kernel, lowest_bit
from sim.native.records import Ints

HOLDINGS = (*GOODS, "dollars", "buildings", "boats")  # dollars are what the hired boats will pay


@inlined
def _card_at(game: Game, site: int) -> int:
    if site == NOWHERE:
        return NO_CARD
    return int(game.card_at[site]) if game.card_at[site] < FIRST_BOARD else A_BOARD


@kernel
def name_move(game: Game, rules: Rules, move: Move, name: MoveName) -> None:
    task = game.tasks - 1 - move.task
    kind, seat = game.task_kind[task], game.task_seat[task]
    is_bonus = kind == VISIT and game.task_count[task] == 1
    name.kind, name.card, name.at = FOLLOW_UP, NO_CARD, NO_CARD
    name.is_action = name.is_for_all = 0
    # A replay tells the Dummy's turn with the player's before it.
    is_dummy_turn = game.turn_seat == rules.dummy
    name.turn = game.turn_number - is_dummy_turn if game.turn_number else -1 - seat
    name.opens_step = is_bonus and not is_dummy_turn
    if seat == rules.dummy or game.turn_number == 0:
        return
    if kind in (VISIT, HIRE, NEWS_STAND) and move.boat != NO_BOAT:
        name.kind, name.card, name.is_action = HIRE_MOVE, rules.buildings + move.boat, kind == VISIT
        name.at = NO_CARD if kind == VISIT else _card_at(game, acting_site(game, seat))
    elif kind == VISIT and move.site != NOWHERE:
        name.kind, name.card, name.is_action = USE_MOVE, _card_at(game, move.site), 1
    elif kind == VISIT and not is_bonus:
        name.kind, name.is_action = PASS_MOVE, 1
    elif kind == BUY and move.card != NO_CARD:
        name.kind, name.card, name.at = BUY_MOVE, move.card, _card_at(game, acting_site(game, seat))
    elif kind == USE_ABILITY and move.option != DECLINE:
        name.kind, name.card = ABILITY_MOVE, _card_at(game, game.ability_site)
    elif kind == TRANSMUTE and move.give != 0:
        name.kind, name.is_for_all = ABILITY_MOVE, 1


@inlined
def list_holdings(game: Game, rules: Rules, seat: int, held: Ints) -> None:
    for good in range(GOOD_TYPES):
        held[good] = amount(game.stock[seat], good)
    held[GOOD_TYPES], held[GOOD_TYPES + 1] = game.boat_money[seat], count_bits(game.owned[seat]) - 1
    held[GOOD_TYPES + 2] = count_bits(game.hired[seat])


@kernel
def list_cards(game: Game, rules: Rules, seat: int, cards: Ints) -> int:
    count, sites, boats = 0, int(game.owned[seat]) & ~bit(seat), int(game.hired[seat])
    while sites:
        cards[count] = game.card_at[lowest_bit(sites)]
        count, sites = count + 1, sites & (sites - 1)
    while boats:
        cards[count] = rules.buildings + lowest_bit(boats)
        count, boats = count + 1, boats & (boats - 1)
    return count
