"""The visits that a bot weighed, as moves for a person to choose from."""

from sim.games.harbour.bot.mind import POINT, WORTHLESS, Mind, worth_in
from sim.games.harbour.bot.options import propose_visit
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import VISIT
from sim.games.harbour.rules.moves import seat_to_move
from sim.games.harbour.rules.state import Game, Move
from sim.native.kernel import rare
from sim.native.records import Floats, Records


@rare
def list_rated(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: BotRules,
    policies: Records[Weights],
    ratings: Floats,
) -> int:
    game, mind, count = games[0], minds[0], 0
    is_visit = game.task_kind[game.tasks - 1] == VISIT and seat_to_move(game) != rules.dummy
    for index in range(mind.visits if is_visit else 0):
        visit = int(mind.ranked_visits[index])
        if worth_in(visit) > WORTHLESS:
            propose_visit(game, rules, mind, moves[1 + count], visit)
            ratings[count] = worth_in(visit) / POINT
            count += 1
    return count
