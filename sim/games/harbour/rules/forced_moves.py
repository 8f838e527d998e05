"""The move by which the studied seat would use or buy a building now, with its real payment."""

from sim.contract import TO_BUY, TO_USE, Intervention
from sim.games.harbour.cards.codes import BUY, VISIT
from sim.games.harbour.rules.legal_moves import pay_least
from sim.games.harbour.rules.purchase import may_own, price_for
from sim.games.harbour.rules.state import FORCING_STREAM, NOWHERE, SECOND_SPACE, Game, Move, Rules
from sim.games.harbour.rules.tasks import clear_move
from sim.games.harbour.rules.visits import can_visit
from sim.native.kernel import has_bit, rare
from sim.native.streams import draw_below, subkey

_USING_ROUNDS = 6  # the deal picks one of a building's first rounds


@rare
def find_move(game: Game, rules: Rules, intervention: Intervention, move: Move) -> bool:
    card, top = intervention.card, game.tasks - 1
    if card >= rules.buildings or game.site_of[card] == NOWHERE:
        return False
    site, seat = game.site_of[card], game.task_seat[top]
    clear_move(move)
    if intervention.when_able == TO_BUY and game.task_kind[top] == BUY:
        price = price_for(game, rules, seat, card) - game.task_count[top]
        is_for_sale = has_bit(game.centre, site) and may_own(game, rules, seat, card)
        return is_for_sale and pay_least(game, rules, move, seat, card, price)
    if intervention.when_able != TO_USE or game.task_kind[top] != VISIT:
        return False
    delay = draw_below(subkey(game.key, FORCING_STREAM), 0, _USING_ROUNDS)
    for option in range(SECOND_SPACE + 1 if game.round_number >= game.appeared_round[card] + delay else 0):
        if can_visit(game, rules, seat, site, option):
            move.site, move.option = site, option
            return True
    return False
