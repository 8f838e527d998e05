"""The main actions that a bot weighed, as moves for a person to choose from."""

from sim.games.le_havre.bot.choosing import choose_best_option
from sim.games.le_havre.bot.mind import IMPOSSIBLE, POSSIBLE
from sim.games.le_havre.bot.prices import count_holdings
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trying_options import UNTRIED, Games, Minds, Moves, Policies, deciding_policy
from sim.native.kernel import rare
from sim.native.records import Floats


@rare
def list_rated(
    games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies, ratings: Floats
) -> int:
    count = 0
    for option in range(minds[0].options):
        if minds[0].option_score[option] > UNTRIED / 2:
            games[1] = games[0]
            minds[1] = minds[0]
            game, mind = games[1], minds[1]
            count_holdings(game, rules, mind)  # the bot's own move has set goods aside
            ratings[count], mind.option_score[option] = mind.option_score[option], -IMPOSSIBLE
            choose_best_option(game, rules, mind, deciding_policy(game, policies), moves[1 + count])
            count += mind.option_score[option] > POSSIBLE
    return count
