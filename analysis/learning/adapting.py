"""How a bot adapts to one table: the heuristic is tuned, the network refitted, and a play-off decides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.lab.settings import Settings
from analysis.learning.goal import FEWEST_GAMES, Budget, Goal
from analysis.learning.play_off import PlayOffs
from analysis.learning.self_play import BATCH_GAMES, GENERATION_GAMES, Course, train
from analysis.learning.shifts import free_weights, shifted
from analysis.learning.tuner import tune
from analysis.stats.estimates import Estimate
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch
from sim.play.runner import Runner

SEED = 0  # whatever the command's, so that one set of rules has one bot
PILOT_GAMES, FEWEST_TURNS = 16, 30
# Of the average score. A short search also moves habits that do not matter, and with them the game's figures.
LEAST_TUNING_GAIN = 0.01
SLOWER_WITHOUT_PRIOR = 2  # such a network tries every move, in play and in learning
MEASURING_SHARE = 0.2  # of the play-offs' games, for the winner's gain on fresh deals


@dataclass(frozen=True)
class Effort:
    """In players' turns, which take about as long in any game and at any player count."""

    learning: int
    play_offs: int


TUNING = Effort(learning=2_600_000, play_offs=800_000)
FOLLOWING = Effort(learning=0, play_offs=120_000)
REFIT_TO_RULES = Effort(learning=260_000, play_offs=180_000)
REFIT_TO_CARDS = Effort(learning=28_000, play_offs=55_000)
REFIT_RATE = 5e-4
REFITTED, HEURISTIC = "a refitted network", "the heuristic, with no network"


@dataclass(frozen=True)
class Adapted:
    bot: Policy  # the one to play with
    gain: Estimate  # the lead of one such seat among those that started; alone, the gain in score
    games: int
    outcome: str  # such as "the habits of never_borrow, tuned again"; empty if the start stays


def retuned(table: Table, start: Policy, runner: Runner) -> Adapted:
    """A short search finds no distant way to play, so it sets out from the shipped habit that does best."""
    contest = _Contest(table, start, runner, TUNING)
    least, half = LEAST_TUNING_GAIN * contest.score, contest.play_off_games // 2
    origin = contest.play_offs.winner([contest.start, *contest.habits], half, least, outright=True)
    winner = contest.play_offs.winner([origin, contest.tuned(origin)], half, least)
    return contest.result(winner)


def followed(table: Table, start: Policy, tuned: Policy, runner: Runner) -> Adapted:
    """A shipped habit is `tuned` under a constraint, so it can take over what that has learnt."""
    contest, shipped = _Contest(table, start, runner, FOLLOWING), shipped_habits(table)["tuned"]
    if tuned.play_key == shipped.play_key:
        return contest.result(contest.start)
    moved = shifted(start, free_weights(table, start), shipped.weights, tuned.weights)
    entrants = [
        contest.start,
        replace(moved, name="its weights, moved as far as those of tuned"),
        contest.bound(tuned, "the new weights of tuned"),
    ]
    return contest.result(contest.play_offs.best_challenger(tuned, entrants, contest.play_off_games)[0])


def refitted(table: Table, start: Policy, tuned: Policy, runner: Runner) -> Adapted:
    """To changed rules, for which `tuned` has adapted. Its opinions carry the network while that is wrong."""
    contest, shipped = _Contest(table, start, runner, REFIT_TO_RULES), shipped_habits(table)["tuned"].weights
    moved = {name: tuned.weights[name] for name in free_weights(table, start)}
    pupil = start.changed("", {name: value for name, value in moved.items() if value != shipped[name]})
    return contest.among_experts(contest.start, pupil, tuned)


def refitted_to_cards(table: Table, start: Policy, tuned: Policy, holder: Policy, runner: Runner) -> Adapted:
    """`tuned` and `holder` have adapted to the rules, if any changed."""
    contest = _Contest(table, start, runner, REFIT_TO_CARDS)
    named = replace(holder, name=REFITTED if holder.network else HEURISTIC)
    return contest.among_experts(named, holder if holder.network else start, tuned)


@lru_cache(maxsize=16)  # a study asks again for each bot that it seats
def shipped_habits(table: Table) -> Mapping[str, Policy]:
    """`tuned`, and every other shipped policy of its kind."""
    shipped = [load_rulebook(table.game)]  # a habit may name a card that the variant has removed
    policies = {name: load_policy(name, table, shipped) for name in shipped_policies(table.game)}
    return {name: policy for name, policy in policies.items() if policy.kind == "tuned"}


class _Contest:
    """While it lasts, each entrant's name says where it came from."""

    def __init__(self, table: Table, start: Policy, runner: Runner, effort: Effort) -> None:
        self._table, self._runner, self.start = table, runner, replace(start, name="")
        self.habits = [self.bound(one, f"the habits of {one.name}") for one in shipped_habits(table).values()]
        experiment = Experiment(Settings(table.rulebook), runner)
        lineup = (shipped_habits(table)["tuned"],) * table.players
        (pilot,) = experiment.play_matches([Batch(table, lineup, SEED, 0, PILOT_GAMES)])
        turns = max(int(pilot.seats["turns"].sum()) // PILOT_GAMES, FEWEST_TURNS)
        if start.network and not start.network.prior:
            turns = SLOWER_WITHOUT_PRIOR * turns
        self.score = abs(float(pilot.seats["score"].mean()))
        self._learning_games = effort.learning // turns
        self._measuring_games = round(MEASURING_SHARE * effort.play_offs / turns)
        self.play_off_games = effort.play_offs // turns - self._measuring_games
        self.play_offs, self._games = PlayOffs(experiment, table, SEED), PILOT_GAMES

    def tuned(self, origin: Policy) -> Policy:
        if not free_weights(self._table, origin):
            return origin
        budget, goal = Budget(max(self._learning_games, FEWEST_GAMES)), Goal(keep_styles=True)
        result = tune(self._table, origin, budget, goal, seed=fresh_seed(SEED, "tuning"), runner=self._runner)
        self._games += result.games
        return replace(result.found, name=f"{origin.name or 'its weights'}, tuned again")

    def among_experts(self, holder: Policy, pupil: Policy, tuned: Policy) -> Adapted:
        """The refit first meets the heuristics, and the best of those then the networks that there were."""
        refit, third = self._refit(pupil), self.play_off_games // 3
        best = self.play_offs.winner([refit, self.bound(tuned, HEURISTIC), *self.habits], third)
        return self.result(self.play_offs.winner([holder, best, self.start], 2 * third))

    def result(self, winner: Policy) -> Adapted:
        gain = self.play_offs.gain(winner, self.start, self._measuring_games)
        outcome = "" if winner.play_key == self.start.play_key else winner.name
        return Adapted(winner, gain, self._games + self.play_offs.games, outcome)

    def _refit(self, pupil: Policy) -> Policy:
        table, games, seed = self._table, self._learning_games, fresh_seed(SEED, "refit")
        generation = min(max(games // BATCH_GAMES, 1) * BATCH_GAMES, GENERATION_GAMES)
        course = Course(table, pupil, games, seed, edited_share=0)
        course = replace(course, first_rate=REFIT_RATE, generation_games=generation)
        self._games += course.generations * course.generation_games
        return replace(train(course, self._runner), name=REFITTED)

    def bound(self, habit: Policy, name: str) -> Policy:
        """What the starting policy holds, and its rules, bind whatever may take its place."""
        kind = habit.kind if self.start.bot.has_network else self.start.kind
        rules = self.start.rules or (habit.rules if self.start.bot.follows_rules else ())
        bound = replace(habit, name=name, kind=kind, held=frozenset(), rules=rules)
        return bound.holding({weight: self.start.weights[weight] for weight in self.start.held})
