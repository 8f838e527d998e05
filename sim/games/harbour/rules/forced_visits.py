"""The visit that a study forces on its seat."""

from sim.games.harbour.cards.codes import VISIT
from sim.games.harbour.rules.state import FORCING_STREAM, NOWHERE, SECOND_SPACE, Game, Move, Rules
from sim.games.harbour.rules.tasks import clear_move
from sim.games.harbour.rules.visits import can_visit
from sim.native.kernel import rare
from sim.native.streams import draw_below, subkey

_USING_ROUNDS = 6  # the deal picks one of a building's first rounds


@rare
def find_visit(game: Game, rules: Rules, card: int, move: Move) -> bool:
    top = game.tasks - 1
    if card >= rules.buildings or game.site_of[card] == NOWHERE or game.task_kind[top] != VISIT:
        return False
    site, seat = game.site_of[card], game.task_seat[top]
    clear_move(move)
    delay = draw_below(subkey(game.key, FORCING_STREAM), 0, _USING_ROUNDS)
    for option in range(SECOND_SPACE + 1 if game.round_number >= game.appeared_round[card] + delay else 0):
        if can_visit(game, rules, seat, site, option):
            move.site, move.option = site, option
            return True
    return False
