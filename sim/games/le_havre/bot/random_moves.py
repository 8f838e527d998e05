"""A seat's own random numbers, and the random policy's purchases, sales and repayments."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.rules.moves import may_buy
from sim.games.le_havre.rules.ownership import is_on_top
from sim.games.le_havre.rules.payments import repayable_loans
from sim.games.le_havre.rules.state import (
    BUY,
    CHOOSING,
    FEEDING,
    INTEREST,
    ORDERING_SPECIALS,
    REPAY,
    SEAT_STREAM,
    SELL,
    TOWN,
    Game,
    Move,
    begin_move,
)
from sim.native.kernel import kernel
from sim.native.streams import draw_below, subkey

REPAYING_CHANCE = 0.1
SELLING_CHANCE = 0.3
_STEPS = 1 << 30


@kernel
def draw_share(game: Game, seat: int) -> float:
    """From 0 up to 1."""
    game.draws[seat] += 1
    return draw_below(subkey(game.key, SEAT_STREAM + seat), game.draws[seat], _STEPS) / _STEPS


@kernel
def propose_at_random(game: Game, rules: BotRules, move: Move) -> bool:
    """Looks at one card at random, and may buy or sell it."""
    seat = game.seat
    if game.phase in (ORDERING_SPECIALS, CHOOSING):
        return False
    card, chance = int(draw_share(game, seat) * rules.cards), draw_share(game, seat)
    is_for_sale = game.place[card] == TOWN or is_on_top(game, rules, card)
    if is_for_sale and game.phase not in (INTEREST, FEEDING) and may_buy(game, rules, seat, card):
        begin_move(move, BUY, seat, card)
    elif game.place[card] == seat and chance < SELLING_CHANCE and not rules.unsellable[card]:
        begin_move(move, SELL, seat, card)
    elif repayable_loans(game, rules, seat) and chance < REPAYING_CHANCE:
        begin_move(move, REPAY, seat, NO_CARD)
        move.times[0] = 1
    else:
        return False
    return True
