"""What one seat of a strategy wins in a field of another."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.lab import sizes
from analysis.lab.findings import Measure
from analysis.lab.metrics import level
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import Trial
from analysis.stats.verdicts import TOO_STRONG, Scale
from sim.bots.policy import Policy
from sim.errors import InputError, unknown
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies, strategy_names

REFERENCE = "tuned"  # always an entrant
MOST_ENTRANTS = 24
WIN_SHARE = Measure("win_share", "Wins of one such player", "share")
STRATEGY_TOLERANCE = 0.05  # either side of an even share
BEHIND, LEVEL = "behind", "level"  # no faults, as a strategy is held to one plan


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
    """`policy` takes each seat of each deal in turn."""
    return Trial(table, (policy,) + (field,) * (table.players - 1), seed, games_per_deal=table.players)


def strategy_question(lab: Lab, table: Table, policy: Policy, field: str = REFERENCE) -> Question:
    """What does one seat of it win in that field? Both adapt to the rules.

    The size counts games, but `--deals` counts deals, each of which is played from every seat.
    """
    settings = lab.settings
    seat, others = settings.adapt(policy, table), settings.shipped(field, table)
    wins = level(lab.shared(field_trial(table, seat, others, settings.seed)), "win")
    deals = sizes.STRATEGY.times(1 / table.players)
    scale = Scale.around(1 / table.players, STRATEGY_TOLERANCE, BEHIND, LEVEL, TOO_STRONG)
    return Question(WIN_SHARE, policy.name, wins, deals, scale=scale, bot=field, more={"field": field})
