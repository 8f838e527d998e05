"""Tables at which every seat plays another entrant."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.lab.settings import MIN_DEALS
from analysis.lab.tournament import Tournament
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate, average, share
from analysis.stats.verdicts import directions
from analysis.studies.shared.findings import Row, share_finding
from analysis.studies.strategies.results import ABOVE_EVEN, BELOW_EVEN, MIXED
from analysis.studies.strategies.sizes import Sizes
from sim.games.table import Arm
from sim.play.batch import Batch, Results

MOST_LINEUPS = 48


def play_mixed_fields(experiment: Experiment, sizes: Sizes, tournaments: Sequence[Tournament]) -> list[Row]:
    seed = experiment.settings.seed
    fields = {each: _trials(each, seed) for each in tournaments if each.table.players > 2}
    plan: dict[Trial, Mapping[Arm | None, int]] = {}
    for each, trials in fields.items():
        # An entrant gets about as many games as a pairing has.
        tables_each = len(trials) * each.table.players / len(each.policies)
        deals = max(MIN_DEALS, math.ceil(sizes.deals(each.table) / tables_each))
        plan |= {trial: {BASELINE: deals} for trial in trials}
    experiment.play_all(plan)
    shares = {
        (name, each.table.players): _pooled(fields[each], name) if each in fields else _in_duels(each, name)
        for each in tournaments
        for name in each.policies
    }
    verdicts = directions({key: wins - 1 / key[1] for key, wins in shares.items()}, ABOVE_EVEN, BELOW_EVEN)
    return [share_finding(*key, MIXED, wins, verdicts[key]) for key, wins in shares.items()]


def lineups(names: Sequence[str], players: int, seed: int) -> list[tuple[str, ...]]:
    """Every choice of different entrants, if there are few. Each entrant has the same number of seats."""
    if 0 < math.comb(len(names), players) <= MOST_LINEUPS:
        return list(combinations(names, players))
    generator = np.random.default_rng(seed)
    rings = MOST_LINEUPS // len(names) if len(names) > players else 1
    return [
        tuple(names[ring[(first + seat) % len(names)]] for seat in range(players))
        for ring in (generator.permutation(len(names)) for _ in range(rings))
        for first in range(len(names))
    ]


def _trials(tournament: Tournament, seed: int) -> list[Trial]:
    table = tournament.table
    return [
        Trial(
            table,
            tuple(tournament.policies[name] for name in names),
            fresh_seed(seed, "mixed field", number),
            describe=_wins_by_place,
            games_per_deal=table.players,
            mix_neighbours=True,
        )
        for number, names in enumerate(lineups(list(tournament.policies), table.players, seed))
    ]


def _wins_by_place(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"wins": np.take_along_axis(results.seats[0]["win"], batch.seating().argsort(axis=1), axis=1).T}


def _pooled(trials: Sequence[Trial], name: str) -> Estimate:
    seats = [(trial, place) for trial in trials for place, one in enumerate(trial.lineup) if one.name == name]
    wins = np.sum([trial.sums(BASELINE, "all.wins")[place] for trial, place in seats], axis=0)
    games = np.sum([trial.sums(BASELINE, "games") for trial, _ in seats], axis=0)
    copies = len(seats) // len({trial for trial, _ in seats})  # at one table, if there are few entrants
    return share(wins, games, trials[0].games_per_deal * copies)


def _in_duels(tournament: Tournament, name: str) -> Estimate:
    """With two players, the pairings are those tables."""
    return average(tournament.win_share(name, other) for other in tournament.policies if other != name)
