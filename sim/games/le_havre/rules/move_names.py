"""Moves and holdings, as the tables of moves and rounds have them."""

from sim.contract import (
    ABILITY_MOVE,
    BUILD_MOVE,
    BUY_MOVE,
    FEED_MOVE,
    FOLLOW_UP,
    HARVEST_MOVE,
    INTEREST_MOVE,
    NO_CARD,
    PASS_MOVE,
    REPAY_MOVE,
    SELL_MOVE,
    SIDE_EFFECT_MOVE,
    TAKE_MOVE,
    USE_MOVE,
    MoveName,
)
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import ITEM_NAMES, ITEMS
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.cards.triggers import VISIT
from sim.games.le_havre.rules.state import (
    BUILD_AGAIN,
    BUY,
    END_TURN,
    FEED,
    PASS,
    PAY_INTEREST,
    REPAY,
    SELL,
    SHIP,
    TAKE,
    USE,
    USE_ABILITY,
    Game,
    Move,
    Rules,
)
from sim.native.kernel import count_bits, inlined, kernel, lowest_bit
from sim.native.records import Ints

HOLDINGS = (*ITEM_NAMES, "loans", "buildings", "ships")


@kernel
def name_move(game: Game, rules: Rules, move: Move, name: MoveName) -> None:
    kind = move.kind
    name.kind, name.card, name.at = FOLLOW_UP, NO_CARD, NO_CARD
    name.is_action, name.is_for_all = kind in (TAKE, USE, PASS), kind == END_TURN
    name.turn, name.opens_step = game.turn, 1
    if kind == END_TURN:
        if game.is_final and game.active == rules.players - 1:
            name.kind = REPAY_MOVE
        elif not game.is_final and game.turn % TILES == TILES - 1:
            name.kind = HARVEST_MOVE
        elif game.listening:
            name.kind = SIDE_EFFECT_MOVE
    elif kind == TAKE:
        name.kind = TAKE_MOVE
    elif kind == USE and rules.kind[move.card] in (BUILD, WHARF):
        name.kind, name.card, name.at = BUILD_MOVE, move.target, move.card
    elif kind == USE:
        name.kind, name.card, name.at = USE_MOVE, move.card, move.via
    elif kind == BUILD_AGAIN:
        name.kind, name.card, name.at = BUILD_MOVE, move.target, game.firm
    elif kind in (BUY, SELL):
        name.kind, name.card = BUY_MOVE if kind == BUY else SELL_MOVE, move.card
    elif kind == FEED:
        name.kind = FEED_MOVE
    elif kind == PAY_INTEREST:
        name.kind = INTEREST_MOVE
    elif kind == REPAY:
        name.kind = REPAY_MOVE
    elif kind == PASS:
        name.kind = PASS_MOVE
    elif kind == USE_ABILITY and move.times[0] > 0 and rules.ability_event[game.ability] != VISIT:
        name.kind, name.card = ABILITY_MOVE, rules.ability_card[game.ability]


@inlined
def list_holdings(game: Game, rules: Rules, seat: int, held: Ints) -> None:
    for item in range(ITEMS):
        held[item] = game.goods[seat, item]
    held[ITEMS], held[ITEMS + 1] = game.loans[seat], count_bits(game.owned[seat])
    held[ITEMS + 2] = game.symbols[seat, SHIP]


@kernel
def list_cards(game: Game, rules: Rules, seat: int, cards: Ints) -> int:
    count, slots = 0, game.owned[seat]
    while slots:
        cards[count] = game.card_in_slot[lowest_bit(slots)]
        count, slots = count + 1, slots & (slots - 1)
    for ship in range(rules.buildings, rules.cards):
        cards[count] = ship
        count += game.place[ship] == seat
    return count
