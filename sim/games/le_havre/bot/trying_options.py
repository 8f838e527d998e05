"""Trying the best few options out in copies of the game, and taking the one that ends best."""

from collections.abc import Callable

from sim.contract import NO_CARD
from sim.games.le_havre.bot.choosing import choose_best_option
from sim.games.le_havre.bot.mind import IMPOSSIBLE, Mind
from sim.games.le_havre.bot.options import best_option
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trial_copies import copy_game, copy_mind
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.state import Game, Move
from sim.native.kernel import inlined, kernel
from sim.native.records import Records

# A search from one slot keeps its ranking in the next slot, and tries them out in the one after.
RANKING, TRIAL = 1, 2
UNTRIED = -1000.0  # added to the score of an option that was not tried

Games = Records[Game]
Minds = Records[Mind]
Moves = Records[Move]
Policies = Records[Weights]
Trial = Callable[[Games, Minds, Moves, int, BotRules, Policies, int], float]
Search = Callable[[Games, Minds, Moves, int, BotRules, Policies, int, float], None]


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
        rules: BotRules,
        policies: Policies,
        tries: int,
        trust: float,
    ) -> None:
        copy_mind(minds, slot + RANKING, slot)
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
def play_option_in_copy(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: BotRules, policy: Weights, option: int
) -> None:
    """Copies the game to the trial slot, and makes the option's first move there."""
    copy_game(games, slot + TRIAL, slot)
    copy_mind(minds, slot + TRIAL, slot + RANKING)
    game, mind, move = games[slot + TRIAL], minds[slot + TRIAL], moves[slot + TRIAL]
    mind.option_score[option] = -IMPOSSIBLE
    choose_best_option(game, rules, mind, policy, move)
    apply_move(game, rules, move)
