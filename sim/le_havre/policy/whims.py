"""The random policy's purchases, sales and repayments."""

from sim.contract import NO_CARD
from sim.kernel import kernel
from sim.le_havre.moves import may_buy
from sim.le_havre.ownership import is_on_top
from sim.le_havre.payments import repayable_loans
from sim.le_havre.policy.luck import luck
from sim.le_havre.state import (
    BUY,
    FEEDING,
    INTEREST,
    ORDERING_SPECIALS,
    REPAY,
    SELL,
    TOWN,
    Game,
    Move,
    Rules,
    begin_move,
)

REPAYING_CHANCE = 0.1
SELLING_CHANCE = 0.3


@kernel
def propose_whim(game: Game, rules: Rules, move: Move) -> bool:
    """Looks at one card at random, and may buy or sell it."""
    seat = game.seat
    if game.phase == ORDERING_SPECIALS:
        return False
    card, chance = int(luck(game, seat) * rules.cards), luck(game, seat)
    is_for_sale = game.place[card] == TOWN or is_on_top(game, rules, card)
    if is_for_sale and game.phase not in (INTEREST, FEEDING) and may_buy(game, rules, seat, card):
        begin_move(move, BUY, seat, card)
    elif game.place[card] == seat and chance < SELLING_CHANCE:
        begin_move(move, SELL, seat, card)
    elif repayable_loans(game, rules, seat) and chance < REPAYING_CHANCE:
        begin_move(move, REPAY, seat, NO_CARD)
        move.times[0] = 1
    else:
        return False
    return True
