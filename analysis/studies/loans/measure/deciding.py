"""The bot whose games give the advice, and the faster one that plays the study's many other experiments."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.studies.loans.habits import FREE, Situation
from analysis.studies.loans.measure.trials import against
from sim.bots.policy import Policy
from sim.bots.weights import weights_of
from sim.games.table import Table

_EXPERTS_OWN = ("expert_", "prior_", "look_", "ability_")  # how the names of its weights begin


def screening_bot(settings: Settings, table: Table) -> Policy:
    asked = settings.policy(table)
    return settings.shipped("tuned", table) if asked.bot.has_network else settings.adapt(asked, table)


def seat_deciding_bot(experiment: Experiment, screened: Sequence[Situation]) -> list[Situation]:
    """The same tables and habits, not yet played. There are none if the bot that screens decides too."""
    situations = []
    for one in screened:
        field = experiment.settings.lineup(one.table)[0]
        if field.bot.has_network:
            bots = {name: with_habit(field, one.policy(name), one.table) for name in one.trials}
            if one.policy(FREE) is one.field:  # else it was tuned as the habits were, to stay their yardstick
                bots[FREE] = field
            trials = {name: against(experiment, one.table, bot, field) for name, bot in bots.items()}
            situations.append(
                Situation(one.table, True, against(experiment, one.table, field, field), trials)
            )
    return situations


def with_habit(expert: Policy, habit: Policy, table: Table) -> Policy:
    """The habit proposes the moves and the network chooses, in one style as it always does."""
    own = {name: value for name, value in expert.weights.items() if name.startswith(_EXPERTS_OWN)}
    bot = replace(habit, kind=expert.kind, network=expert.network, styles=()).holding(own)
    if "court_appeal" in habit.held and habit.weights["court_appeal"] > 0:
        # It hears only a share of the habit's scores, and at that share it would pass the court by.
        most = weights_of(table.definition.heuristic.weights)["court_appeal"].high
        trust = max(own["expert_trust"], habit.weights["court_appeal"] / most)
        appeal = min(habit.weights["court_appeal"] / trust, most)
        return bot.holding({"court_appeal": appeal, "expert_trust": trust})
    return bot
