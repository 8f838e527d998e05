"""The five ways of handling debt, each as a bot for one player count and length of game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.experiments.card_trial import LEAD
from analysis.experiments.card_values import LEAST_TOLERANCE
from analysis.experiments.experiment import Experiment
from analysis.experiments.seeds import fresh_seed
from analysis.experiments.sizes import play_to_target
from analysis.experiments.trial import Trial
from analysis.learning.goal import FEWEST_GAMES, Budget, Goal
from analysis.learning.tuner import tune
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.bench import Bench, Challenge, changed, rules_of
from analysis.studies.loans.sizes import Sizes
from analysis.studies.shared.findings import EXPERIMENT, Row, measured
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, policy_path, read_policy_file
from sim.inputs.rulebooks import load_rulebook

AVOIDER, BORROWER, SPENDER, COURT = "never_borrow", "borrow_and_carry", "spend_down", "local_court"
HABITS = {
    AVOIDER: "Never borrow",
    BORROWER: "Borrow and carry",
    "repay_at_once": "Repay at once",
    SPENDER: "Spend down",
    COURT: "Local Court",
}
LENGTHS = {"standard": "standard", "short": "shortened"}
FREE = "free"  # the bot under no constraint

# A study's budget can tune a few weights but not a hundred, so it takes those that bear on money and food.
_MONEY_AND_FOOD = re.compile("cash|food|loan|interest|hunger|repay|court|margin|harvest|wharf")


@dataclass(frozen=True, eq=False)
class Setting:
    """One player count and length of game, where each habit takes one seat among ordinary bots."""

    table: Table
    is_main: bool  # it has the length that the study was asked for
    ordinary: Trial  # the study's bot in every seat
    trials: Mapping[str, Trial]  # by habit, and FREE

    @property
    def players(self) -> int:
        return self.table.players

    @property
    def length(self) -> str:
        return rules_of(self.table).options.length

    @property
    def field(self) -> Policy:
        return self.ordinary.lineup[0]

    @property
    def tolerance(self) -> float:
        return max(MATTERING_SHARE * abs(self.ordinary.described("score").value), LEAST_TOLERANCE)

    def policy(self, habit: str) -> Policy:
        return self.trials[habit].lineup[0]

    def gain(self, habit: str, field: str = LEAD) -> Estimate:
        """Over the bot under no constraint, in the same seat."""
        free = self.trials[FREE]
        is_even = free is self.ordinary and self.players > 1 and field != "score"
        return Challenge(self.trials[habit], None if is_even else free).gain(field)

    def debt(self, field: str = LEAD) -> Estimate:
        """Letting feeding force loans, over avoiding them."""
        return Challenge(self.trials[BORROWER], self.trials[AVOIDER]).gain(field)

    def finding(
        self, subject: str, measure: str, estimate: Estimate, verdict: str = "", kind: str = EXPERIMENT
    ) -> Row:
        name = measure if self.is_main else f"{measure}_{self.length}"
        return measured(subject, self.players, name, estimate, verdict, kind) | {"length": self.length}


def both_lengths(tables: Sequence[Table]) -> list[Table]:
    other = next(name for name in LENGTHS if name != rules_of(tables[0]).options.length)
    return [*tables, *(changed(table, {"options": {"length": other}}) for table in tables)]


def seat_habits(bench: Bench, sizes: Sizes) -> tuple[list[Setting], str]:
    """Every setting, played, and a sentence on where the bots' weights come from."""
    experiment, asked = bench.experiment, bench.experiment.settings
    names = [name for name in HABITS if name in (*(asked.only or HABITS), AVOIDER, BORROWER)]
    tables = both_lengths(asked.tables)
    retunes = asked.depth == "full" or not _has_shipped_rules(asked.tables[0])
    games = max(sizes.tuning, FEWEST_GAMES)
    settings, improved = [], []
    for table in tables:
        field = asked.lineup(table)[0]
        starts = {name: load_policy(name, table) for name in names} | {FREE: field}
        bots = {
            name: _retuned(experiment, table, start, field, games)
            if retunes and start.kind == "tuned"
            else start
            for name, start in starts.items()
        }
        improved += [bots[name] is not starts[name] for name in names]
        ordinary = bench.against(table, field, field, sizes.habits)
        trials = {name: bench.against(table, bot, field, sizes.habits) for name, bot in bots.items()}
        settings.append(Setting(table, table in asked.tables, ordinary, trials))
    _play(bench, settings, sizes.habits)
    return settings, _tuned_here(improved, games) if retunes else _as_shipped(names, tables)


def _has_shipped_rules(table: Table) -> bool:
    return table.rulebook == load_rulebook(table.game, options=rules_of(table).options.model_dump())


def _retuned(experiment: Experiment, table: Table, start: Policy, field: Policy, games: int) -> Policy:
    """It keeps its styles, so that two habits in one seat differ in their debt and not in their plan."""
    others = {name for name in start.weights if not _MONEY_AND_FOOD.search(name)}
    seed = fresh_seed(experiment.settings.seed, f"{start.name} at {table.name}")
    result = tune(
        table,
        replace(start, held=start.held | others),
        Budget(games=games),
        Goal(against=field, keep_styles=True),
        seed=seed,
        runner=experiment.runner,
        checkpoint=experiment.checkpoint_folder / f"tuning-{seed}.json"
        if experiment.checkpoint_folder
        else None,
        may_restart=True,
        progress=experiment.side_progress(),
    )
    experiment.games += result.games
    return replace(result.found, held=start.held) if result.check.is_better else start


def _play(bench: Bench, settings: Sequence[Setting], deals: int) -> None:
    def play(wanted: Mapping[Setting, int]) -> None:
        for setting, count in wanted.items():
            for trial in (setting.ordinary, *setting.trials.values()):
                bench.want(trial, count)
        bench.play()

    def estimates(setting: Setting) -> list[Estimate]:
        gains = [setting.gain(name, field) for name in setting.trials for field in (LEAD, "score")]
        return [setting.debt(), setting.debt("score"), *gains]

    play_to_target(play, dict.fromkeys(settings, deals), estimates, bench.experiment.settings.target_error)


def _tuned_here(improved: Sequence[bool], games: int) -> str:
    return (
        "Each habit was tuned again in this study, under its constraint, for each player count and length: "
        f"about {games:,} games each, on the weights for money and food. In {sum(improved)} of "
        f"{len(improved)} cases fresh deals showed a gain; the others kept their shipped weights."
    )


def _as_shipped(names: Sequence[str], tables: Sequence[Table]) -> str:
    files = [read_policy_file(policy_path(name, tables[0].game), tables[0]) for name in names]
    own = [table.name in file.tables for file in files for table in tables]
    opening = "No habit was tuned in this study, as the rules are the shipped ones; --depth full tunes them."
    if all(own):
        return f"{opening} Each plays with the weights shipped for it at that player count and length."
    if not any(own):
        return f"{opening} Each is the ordinary bot under a constraint, and may look weaker than it is."
    return (
        f"{opening} In {sum(own)} of {len(own)} cases a habit has shipped weights of its own for the player "
        "count and length. In the others its weights were not tuned for it, and it may look weaker than it "
        "is."
    )
