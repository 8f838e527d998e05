"""What adapting `expert` to a changed game costs, and whether any shipped policy then beats it."""

import os
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

from analysis.lab.experiment import Experiment
from analysis.lab.matches import against_field
from analysis.lab.settings import Settings
from analysis.learning.adapter import Adapter
from analysis.stats.estimates import Estimate, mean_of
from benchmark.measuring import at_most, number, show, show_targets
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner

SECONDS_FOR_RULES, SECONDS_FOR_CARDS = 45, 5
GAMES = {"expert": 1200, "rollout": 20}  # of one seat among adapted bots, and ten times that at full depth
OTHER_GAMES = 200
SEED = 1
HIGH_TIDE = {"options": {"high_tide": True}}


@dataclass(frozen=True)
class Case:
    title: str
    game: str
    players: int
    variant: Mapping[str, Any]


RULES = (
    Case("Interest on every loan", "le-havre", 2, {"loan": {"interest_per_loan": 1}}),
    Case("A loan brings 6 francs", "le-havre", 3, {"loan": {"receive": 6}}),
    Case("Steel ships for 20, coke for 1", "le-havre", 4, {"shipping": {"steel": 20, "coke": 1}}),
    Case("A fish is 3 food", "le-havre", 5, {"food": {"fish": 3, "smoked_fish": 4}}),
    Case("Coal and coke are 1 energy", "le-havre", 2, {"energy": {"coal": 1, "coke": 1}}),
    Case("All start with 40 francs", "le-havre", 4, {"setup": {"player": {"franc": 40}}}),
    Case("2 buildings end the game", "harbour", 2, {"rules": {"buildings_to_end": 2}}),
    Case("6 buildings end the game", "harbour", 4, {"rules": {"buildings_to_end": 6}, **HIGH_TIDE}),
    Case("No building beyond one each", "harbour", 3, {"rules": {"extra_buildings": 0}, **HIGH_TIDE}),
    Case(
        "Inland traders pay 6",
        "harbour",
        4,
        {"rules": {"inland_price": 6}, "options": {"inland_traders": True}},
    ),
)
CARDS = (
    Case(
        "The Colliery gives 1 coal",
        "le-havre",
        5,
        {"buildings": {"colliery": {"action": {"get": {"coal": 1}}}}},
    ),
    Case("The Library scores 30", "harbour", 4, {"buildings": {"library": {"points": 30}}}),
)


@dataclass(frozen=True)
class Outcome:
    case: Case
    seconds: float
    winner: str
    wins: Mapping[str, Estimate]  # of each shipped policy but `master`

    @property
    def beaten_by(self) -> list[str]:
        return [name for name, wins in self.wins.items() if round(wins.low * self.case.players, 9) > 1]

    def row(self) -> list[str]:
        best = max(self.wins.keys() - GAMES.keys(), key=lambda name: (self.wins[name].value, name))
        shares = [
            f"{self.wins[name].value:.0%} ± {100 * self.wins[name].margin:.0f}" for name in (*GAMES, best)
        ]
        case = self.case
        return [case.title, case.game, str(case.players), number(self.seconds), self.winner, *shares, best]


def measured(case: Case, scale: int) -> Outcome:
    table, runner = Table(load_rulebook(case.game, case.variant), case.players), ThreadRunner(1)
    experiment, expert = Experiment(Settings(table.rulebook), runner), load_policy("expert", table)

    def wins(policy: Policy, field: Policy, games: int) -> Estimate:
        (match,) = experiment.play_matches(
            [against_field(table, policy, field, games // table.players, SEED)]
        )
        return mean_of(match.wins)

    wins(expert, expert, table.players)  # compiles
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, PORTSIM_CACHE=empty):
        started = time.process_time()
        found = Adapter(runner).adapted(table, expert)
        seconds = time.process_time() - started
    assert found is not None
    rivals = {
        name: wins(load_policy(name, table), found.bot, scale * GAMES.get(name, OTHER_GAMES))
        for name in shipped_policies(case.game)
        if name != "master"
    }
    return Outcome(case, seconds, found.outcome or "expert as shipped", rivals)


def adapting(full: bool) -> None:
    rules, cards = ([measured(case, 10 if full else 1) for case in cases] for cases in (RULES, CARDS))
    show(
        ["Change", "Game", "Players", "CPU seconds", "Adapted bot", *GAMES, "Best other", ""],
        [one.row() for one in (*rules, *cards)],
        "The wins of one shipped policy among adapted bots, on deals that adapting has not seen.",
    )
    beaten = sum(bool(one.beaten_by) for one in (*rules, *cards))
    show_targets(
        [
            ["Changes under which a shipped policy wins clearly more than its share", *at_most(beaten, 0)],
            ["Most CPU seconds for a rule", *at_most(max(one.seconds for one in rules), SECONDS_FOR_RULES)],
            ["Most CPU seconds for cards", *at_most(max(one.seconds for one in cards), SECONDS_FOR_CARDS)],
        ]
    )
