"""The compiled half of a game played move by move. The driver serves it, so that a game is compiled once."""

from collections.abc import Callable
from typing import Any

from sim.bots.legal_moves import legal_moves_of
from sim.bots.looking_ahead import foresight_of
from sim.bots.notebook import NOTEBOOKS, Aids
from sim.contract import GameDefinition, MoveName
from sim.native.kernel import rare
from sim.native.records import Mask, Record
from sim.play.jobs import Job, set_up_of

DEAL, ASK_SEAT, LIST, APPLY, SCORE, NAME, FORESEE, CHOOSE, ADVISE = range(9)


class Request(Record):
    operation: int
    seat: int
    key: Mask
    ends: int  # of the seat's turns, to foresee
    answer: int
    lead: float


def server_of(definition: GameDefinition, decide: Callable[..., None]) -> Callable[..., None]:
    kernels, set_up, foresee = definition.kernels, set_up_of(definition), foresight_of(definition)
    seat_to_move, apply, score = kernels.seat_to_move, kernels.apply, kernels.score
    name_move = kernels.name_move
    list_legal_moves, list_rated = legal_moves_of(kernels), definition.heuristic.list_rated

    @rare
    def serve(
        request: Request,
        name: MoveName,
        job: Job,
        games: Any,
        minds: Any,
        moves: Any,
        rules: Any,
        policies: Any,
        aids: Aids,
    ) -> None:
        game, operation, notebook = games[0], request.operation, aids[NOTEBOOKS][0]
        if operation == DEAL:
            set_up(game, minds[0], rules, job, job.first_game)
        elif operation == ASK_SEAT:
            request.answer = seat_to_move(game)
        elif operation == LIST:
            request.answer = list_legal_moves(games, moves, rules)
        elif operation == APPLY:
            apply(game, rules, moves[0])
        elif operation == SCORE:
            request.answer = score(game, rules, request.seat)
        elif operation == NAME:
            name_move(game, rules, moves[0], name)
        elif operation == FORESEE:
            request.lead = foresee(games, minds, moves, rules, policies, aids, 0, request.key, request.ends)
        else:
            notebook.rated = 0
            decide(games, minds, moves, rules, policies, aids)
            request.answer = notebook.rated
            if operation == ADVISE and notebook.rated == 0:
                request.answer = list_rated(games, minds, moves, rules, policies, notebook.ratings)

    return serve
