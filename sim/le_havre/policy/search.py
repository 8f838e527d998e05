"""Trying the best few options out in imagined games, and taking the one that ends best."""

from collections.abc import Callable

from sim.contract import NO_CARD
from sim.kernel import inlined, kernel
from sim.le_havre.moves import apply_move
from sim.le_havre.policy.choosing import choose_best_option
from sim.le_havre.policy.mind import IMPOSSIBLE, Mind
from sim.le_havre.policy.options import best_option
from sim.le_havre.policy.weights import Weights
from sim.le_havre.state import Game, Move, Rules
from sim.records import Records

# A search from one slot keeps its ranking in the next slot, and imagines games in the one after.
RANKING, IMAGINED = 1, 2
UNTRIED = -1000.0  # added to the score of an option that was not tried

Games = Records[Game]
Minds = Records[Mind]
Moves = Records[Move]
Policies = Records[Weights]
Trial = Callable[[Games, Minds, Moves, int, Rules, Policies, int], float]
Search = Callable[[Games, Minds, Moves, int, Rules, Policies, int, float], None]


@inlined
def deciding_policy(game: Game, policies: Policies) -> Weights:
    return policies[game.policy[game.seat]]


def searching_by(try_option: Trial) -> Search:
    """A kernel that chooses among options already weighed. `trust` is the weight of their own scores."""

    @kernel
    def search(
        games: Games,
        minds: Minds,
        moves: Moves,
        slot: int,
        rules: Rules,
        policies: Policies,
        tries: int,
        trust: float,
    ) -> None:
        minds[slot + RANKING] = minds[slot]
        mind, ranking = minds[slot], minds[slot + RANKING]
        for option in range(mind.options):
            mind.option_score[option] += UNTRIED
        for _ in range(tries):
            option = best_option(ranking)
            if option == NO_CARD:
                break
            outcome = try_option(games, minds, moves, slot, rules, policies, option)
            mind.option_score[option] = outcome + trust * ranking.option_score[option]
            ranking.option_score[option] = IMPOSSIBLE
        choose_best_option(games[slot], rules, mind, deciding_policy(games[slot], policies), moves[slot])

    return search


@kernel
def imagine(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: Rules, policy: Weights, option: int
) -> None:
    """Copies the game to the imagined slot, and makes the option's first move there."""
    games[slot + IMAGINED] = games[slot]
    minds[slot + IMAGINED] = minds[slot + RANKING]
    game, mind, move = games[slot + IMAGINED], minds[slot + IMAGINED], moves[slot + IMAGINED]
    mind.option_score[option] = -IMPOSSIBLE
    choose_best_option(game, rules, mind, policy, move)
    apply_move(game, rules, move)
