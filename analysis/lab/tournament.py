"""One seat of each entrant against a field of each other, all on the same deals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from analysis.lab.card_trial import lead
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate
from analysis.stats.ranking import Ranking, rank
from sim.bots.policy import Policy
from sim.errors import InputError, unknown
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies, strategy_names

REFERENCE = "tuned"  # always an entrant
MOST_ENTRANTS = 24


def entrants(table: Table, extra: Sequence[str] = (), only: Sequence[str] = ()) -> list[Policy]:
    """`tuned`, the shipped strategies (or `only` these) and the `extra` names or files, sorted by name."""
    shipped = shipped_policies(table.game)
    strategies = strategy_names(table)
    policies = {source: load_policy(source, table) for source in {REFERENCE, *strategies, *extra}}
    names = [policy.name for policy in policies.values()]
    for source, policy in policies.items():
        # Such as an edited copy of a shipped file. It goes by its path, whatever the order of the flags.
        if source in shipped or names.count(policy.name) > 1 or policy.name in shipped:
            policies[source] = replace(policy, name=source)
    known = {policy.name for policy in policies.values()}
    for name in only:
        if name not in known:
            raise unknown("strategy", name, known)
    wanted = {REFERENCE, *extra, *(only or strategies)}
    chosen = [policy for source, policy in policies.items() if source in wanted]
    if len(chosen) > MOST_ENTRANTS:
        raise InputError(f"A tournament takes at most {MOST_ENTRANTS} entrants, not {len(chosen)}.")
    return sorted(chosen, key=lambda policy: policy.name)


def field_trial(table: Table, policy: Policy, field: Policy, seed: int) -> Trial:
    """`policy` takes each seat of each deal in turn. Its levels are "win", "score" and "lead"."""
    lineup = (policy,) + (field,) * (table.players - 1)
    return Trial(table, lineup, seed, measure=lead, games_per_deal=table.players)


class Tournament:
    """At one table of two or more. The entrants' names differ."""

    def __init__(self, table: Table, policies: Sequence[Policy], seed: int) -> None:
        self.table = table
        self.policies = {policy.name: policy for policy in sorted(policies, key=lambda policy: policy.name)}
        # With two players, A against B and B against A are the same games.
        pairs = combinations(self.policies, 2) if table.players == 2 else permutations(self.policies, 2)
        self.trials = {
            (seat, field): field_trial(table, self.policies[seat], self.policies[field], seed)
            for seat, field in pairs
        }

    @property
    def deals(self) -> int:
        return min((trial.deals.get(BASELINE, 0) for trial in self.trials.values()), default=0)

    def deals_of(self, seat: str, field: str) -> int:
        """One pairing may have been played on for longer than the others."""
        trial = self.trials.get((seat, field)) or self.trials.get((field, seat))
        return trial.deals.get(BASELINE, 0) if trial else self.deals

    def win_share(self, seat: str, field: str) -> Estimate:
        if seat == field:
            return Estimate.exact(1 / self.table.players)
        if (seat, field) not in self.trials:
            return 1 - self.win_share(field, seat)
        return self.trials[seat, field].level("win")

    def win_shares(self) -> dict[tuple[str, str], Estimate]:
        return {
            (seat, field): self.win_share(seat, field) for seat in self.policies for field in self.policies
        }

    def ranking(self) -> Ranking:
        return rank(self.win_shares())
