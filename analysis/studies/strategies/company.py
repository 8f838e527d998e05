"""How do the strategies fare against one another? Side figures, for the workbook and `findings.csv`.

A's edge on B is half the difference between the wins of one A among Bs and those of one B among As.
Wins in mixed fields depend on who has entered, and their intervals do not allow for the choice of tables.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.metrics import Metric, described, joined, level
from analysis.lab.questions import Lab, Question
from analysis.lab.seeds import fresh_seed
from analysis.lab.tournament import BEHIND, REFERENCE, field_trial
from analysis.lab.trial import Trial
from analysis.report.exhibits import Answer, Cell, Column, Grid, by_players, figure
from analysis.stats.estimates import Estimate, average
from analysis.stats.ranking import rank
from analysis.stats.verdicts import TOO_FEW_DEALS, UNDECIDED, Verdict, directions
from analysis.studies.strategies.entries import entries
from analysis.studies.strategies.wins import BENCHMARK
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.batch import Batch, Results

PAIRING = Measure("pairing_win_share", "Wins of one seat in a field of another", "share")
EDGE = Measure("edge", "Edge in wins on the best mix of entrants", "share", signed=True)
MIXED = Measure("mixed_win_share", "Wins in mixed fields", "share")
MOST_LINEUPS = 48


@dataclass(frozen=True, eq=False, kw_only=True)
class Company(Answer):
    thriving: dict[str, list[int]]  # the player counts at which a plan beats all-round play in mixed fields


def answer(lab: Lab) -> Company:
    entered, asked = lab.answer(entries), list[Question]()
    counts = [table.players for table in entered]
    for table, here in entered.items():
        policies = {one.name: lab.settings.adapt(one.policy, table) for one in here}
        asked += [*_pairings(lab, table, policies), *_mixed_fields(lab, table, policies)]
    found = lab.settle(replace(one, bot=REFERENCE) for one in asked)
    found.extend(_among_copies(one.name, table.players) for table, here in entered.items() for one in here)
    lab.keep(found)
    edges = lab.keep(edge for players in counts for edge in _edges(found, players))
    gaps = {
        one: one.estimate - 1 / players for players in counts for one in found.where(MIXED, players=players)
    }
    for one, verdict in directions(gaps, "above even", "below even").items():
        one.verdict = verdict
    everyone = next(iter(entered.values()))
    names = [one.name for one in everyone]
    thriving = {
        one.label: [players for players in counts if _thrives(found, one.name, players)]
        for one in everyone
        if one.field == REFERENCE
    }
    return Company(
        thriving={label: where for label, where in thriving.items() if where},
        sheets=[
            by_players("Mixed fields", {name: found.where(MIXED, name) for name in names}, counts),
            by_players("Edges", {name: edges.where(subject=name) for name in names}, counts),
            *(_pairings_grid(found, names, players) for players in counts),
        ],
    )


def _pairings(lab: Lab, table: Table, policies: Mapping[str, Policy]) -> Iterator[Question]:
    def wins(seat: str, field: str) -> Metric:
        # With two players, A against B and B against A are the same games.
        if table.players == 2 and (seat == REFERENCE, seat) > (field == REFERENCE, field):
            return -wins(field, seat) + 1
        trial = lab.shared(field_trial(table, policies[seat], policies[field], lab.settings.seed))
        return level(trial, "win")

    size = sizes.PAIRING.times(1 / table.players)
    for seat, field in permutations(policies, 2):
        yield Question(PAIRING, seat, wins(seat, field), size, case=field, more={"field": field})


def _among_copies(name: str, players: int) -> Finding:
    even = Estimate.exact(1 / players)
    return Finding(PAIRING, name, players, even, case=name, bot=REFERENCE, more={"field": name})


def _edges(found: Findings, players: int) -> Iterator[Finding]:
    pairings = found.where(PAIRING, players=players)
    deals = min(one.estimate.deals for one in pairings if one.subject != one.case)
    ranking = rank({(one.subject, str(one.case)): one.estimate for one in pairings})
    leaders = ranking.leaders(set(ranking.names) - {REFERENCE})
    for name in ranking.order():
        verdict = (
            Verdict(BEHIND) if name not in leaders else Verdict("best") if len(leaders) == 1 else UNDECIDED
        )
        verdict = BENCHMARK if name == REFERENCE else UNDECIDED if deals in TOO_FEW_DEALS else verdict
        places = dict(zip(("place", "best_place", "worst_place"), ranking.place(name), strict=True))
        value, low, high = ranking.edge(name)
        # The interval is the ranking's own, which is not even about the figure.
        edge = replace(Estimate.exact(value), deals=deals, least_margin=high - low, bounds=(low, high))
        yield Finding(EDGE, name, players, edge, verdict=verdict, bot=REFERENCE, more=places)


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


def _mixed_fields(lab: Lab, table: Table, policies: Mapping[str, Policy]) -> Iterator[Question]:
    seed, players = lab.settings.seed, table.players
    chosen = lineups(list(policies), players, seed)
    seats: dict[str, list[Metric]] = {name: [] for name in policies}
    for number, names in enumerate(chosen):
        lineup, own_seed = tuple(policies[name] for name in names), fresh_seed(seed, "mixed field", number)
        trial = Trial(
            table, lineup, own_seed, describe=_by_place, games_per_deal=players, mix_neighbours=True
        )
        for place, name in enumerate(names):
            seats[name].append(described(trial, "wins", place, is_share=True))
    size = sizes.MIXED_FIELDS.times(1 / players / len(chosen))
    for name, shares in seats.items():
        yield Question(MIXED, name, joined(lambda *each: average(each), *shares), size)


def _by_place(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"wins": np.take_along_axis(results.seats[0]["win"], batch.seating().argsort(axis=1), axis=1).T}


def _thrives(found: Findings, name: str, players: int) -> bool:
    own, usual = (found.get(MIXED, subject, players) for subject in (name, REFERENCE))
    return own.is_surely("above even") and (own.estimate - usual.estimate).low > 0


def _pairings_grid(found: Findings, names: Sequence[str], players: int) -> Grid:
    rows: list[list[Cell | str]] = [
        [seat, *(figure(found.get(PAIRING, seat, players, field)) for field in names)] for seat in names
    ]
    columns = [Column(name, "In a field of") for name in names]
    return Grid(f"Pairings with {players} players", ["One seat of", *columns], rows)
