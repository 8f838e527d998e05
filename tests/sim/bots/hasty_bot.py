"""A whole new kind of bot: it makes the legal move that raises its score most at once."""

from sim.bots.kinds import BotKind
from sim.bots.legal_moves import legal_moves_of
from sim.native.kernel import kernel


def chooser(game):
    list_legal_moves = legal_moves_of(game.kernels)
    seat_to_move, apply, score = game.kernels.seat_to_move, game.kernels.apply, game.kernels.score

    @kernel
    def choose(games, minds, moves, rules, policies):
        seat, best, highest = seat_to_move(games[0]), 1, -1_000_000
        for index in range(1, list_legal_moves(games, moves, rules) + 1):
            games[1] = games[0]
            moves[0] = moves[index]
            apply(games[1], rules, moves[0])
            if score(games[1], rules, seat) > highest:
                best, highest = index, score(games[1], rules, seat)
        moves[0] = moves[best]

    return choose


HASTY = BotKind(chooser, cost=5)
