"""One decision of a bot, uncompiled."""

from sim.bots.notebook import Lesson, Notebook, Ranking
from sim.contract import MOST_MOVES
from sim.native.records import new_records
from sim.play.batch import pack_networks, pack_policies


def decide(table, policy, games, minds, moves):
    lineup, listed = (policy,) * table.players, new_records(table.definition.move, 1 + MOST_MOVES)
    aids = (
        *pack_networks(table, lineup),
        new_records(Notebook, 2),
        new_records(Lesson, 0),
        new_records(Ranking, 0),
    )
    arguments = games, minds, listed, table.bot_rules[0], pack_policies(table, lineup)
    policy.bot.chooser(table.definition)(*arguments, *[aids] * policy.bot.has_network)
    moves[0] = listed[0]
