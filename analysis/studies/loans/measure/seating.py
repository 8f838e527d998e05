"""Gives each habit a bot for each player count and length of game, and plays it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from analysis.lab.card_trial import LEAD
from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.lab.sizes import play_to_target
from analysis.lab.trial import BASELINE
from analysis.learning.goal import FEWEST_GAMES, Budget, Goal
from analysis.learning.tuner import tune_in_study
from analysis.stats.estimates import Estimate
from analysis.studies.loans.habits import AVOIDER, BORROWER, FREE, HABITS, Situation
from analysis.studies.loans.measure.deciding import screening_bot
from analysis.studies.loans.measure.trials import against
from analysis.studies.loans.results import Retuning, ShippedWeights
from analysis.studies.loans.sizes import Sizes
from analysis.studies.loans.terms import both_lengths, rules_of
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import policy_path, read_policy_file
from sim.inputs.rulebooks import load_rulebook

# A study's budget can tune a few weights but not a hundred, so it takes those that bear on money and food.
_MONEY_AND_FOOD = re.compile("cash|food|loan|interest|hunger|repay|court|margin|harvest|wharf")


def seat_habits(experiment: Experiment, sizes: Sizes) -> tuple[list[Situation], Retuning | ShippedWeights]:
    """Every situation of the bot that screens, and where the bots' weights come from."""
    asked = experiment.settings
    names = [name for name in HABITS if name in (*(asked.only or HABITS), AVOIDER, BORROWER)]
    tables = both_lengths(asked.tables)
    retunes = asked.depth == "full" or not _has_shipped_rules(asked.tables[0])
    games = max(sizes.tuning, FEWEST_GAMES)
    situations, improved = [], []
    for table in tables:
        field = screening_bot(asked, table)
        starts = {name: asked.shipped(name, table) for name in names} | {FREE: field}
        bots = {
            name: _retuned(experiment, table, start, field, games)
            if retunes and start.kind == "tuned"
            else start
            for name, start in starts.items()
        }
        improved += [bots[name] is not starts[name] for name in names]
        ordinary = against(experiment, table, field, field)
        trials = {name: against(experiment, table, bot, field) for name, bot in bots.items()}
        situations.append(Situation(table, table in asked.tables, ordinary, trials))
    return situations, Retuning(games, improved) if retunes else _as_shipped(names, tables)


def _has_shipped_rules(table: Table) -> bool:
    return table.rulebook == load_rulebook(table.game, options=rules_of(table).options.model_dump())


def _retuned(experiment: Experiment, table: Table, start: Policy, field: Policy, games: int) -> Policy:
    """It keeps its styles, so that two habits in one seat differ in their debt and not in their plan."""
    others = {name for name in start.weights if not _MONEY_AND_FOOD.search(name)}
    seed = fresh_seed(experiment.settings.seed, f"{start.name} at {table.name}")
    held, goal = replace(start, held=start.held | others), Goal(against=field, keep_styles=True)
    result = tune_in_study(experiment, table, held, Budget(games=games), goal, seed, f"tuning-{seed}")
    experiment.games += result.games
    return replace(result.found, held=start.held) if result.check.is_better else start


def play_habits(experiment: Experiment, situations: Sequence[Situation], deals: int) -> None:
    def play(wanted: Mapping[Situation, int]) -> None:
        experiment.play_all(
            {
                trial: {BASELINE: count}
                for one, count in wanted.items()
                for trial in (one.ordinary, *one.trials.values())
            }
        )

    def estimates(situation: Situation) -> list[Estimate]:
        gains = [situation.gain(name, field) for name in situation.trials for field in (LEAD, "score")]
        return [situation.debt(), situation.debt("score"), *gains]

    play_to_target(play, dict.fromkeys(situations, deals), estimates, experiment.settings.target_error)


def _as_shipped(names: Sequence[str], tables: Sequence[Table]) -> ShippedWeights:
    files = [read_policy_file(policy_path(name, tables[0].game), tables[0]) for name in names]
    return ShippedWeights([table.name in file.tables for file in files for table in tables])
