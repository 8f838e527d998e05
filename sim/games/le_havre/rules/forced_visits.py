"""The visit that a study forces on its seat, for as much as it can pay."""

from sim.games.le_havre.rules.legal_moves import fill_in_largest_visit
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    FORCING_STREAM,
    Game,
    Move,
    Rules,
)
from sim.games.le_havre.rules.visit_payments import begin_visit, ways_at
from sim.games.le_havre.rules.visits import is_open
from sim.native.kernel import rare
from sim.native.streams import draw_below, subkey


@rare
def find_visit(game: Game, rules: Rules, card: int, move: Move) -> bool:
    """From a round that the deal picks, as the first chance to use a building is seldom a good one."""
    if (
        game.appeared_round[card] == 0
        or game.phase != BEFORE_ACTION
        or not is_open(game, rules, game.seat, card)
    ):
        return False
    opened = int(game.opened_round[game.slot[card]])
    delay = draw_below(subkey(game.key, FORCING_STREAM), 0, max(1, rules.rounds + 1 - opened))
    for other in range(rules.players if game.round_number >= opened + delay else 0):
        for way in range(ways_at(rules, move.card) if begin_visit(game, rules, move, card, other) else 0):
            if fill_in_largest_visit(game, rules, move, card, other, way):
                return True
    return False
