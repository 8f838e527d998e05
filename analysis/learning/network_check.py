"""The last check of a training run, on deals that it never saw."""

from dataclasses import dataclass

from analysis.lab.experiment import Experiment
from analysis.lab.matches import against_field
from analysis.lab.seeds import fresh_seed
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate, mean_of
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.runner import Runner

CHECK_SHARE = 0.02  # of the games learnt from
FEWEST_DEALS, MOST_DEALS = 20, 2000


@dataclass(frozen=True)
class NetworkCheck:
    gain: Estimate  # in the lead of one seat among the field, over the starting policy's
    win_share: Estimate


def check_network(
    table: Table, trained: Policy, before: Policy, field: Policy | None, games: int, seed: int, runner: Runner
) -> NetworkCheck:
    """Without a `field`, the starting policy has the other seats."""
    deals = min(max(round(CHECK_SHARE * games / table.players), FEWEST_DEALS), MOST_DEALS)
    fresh = fresh_seed(seed, "network check")
    batches = [against_field(table, policy, field or before, deals, fresh) for policy in (trained, before)]
    new, old = Experiment(Settings(table.rulebook, players=(table.players,)), runner).play_matches(batches)
    return NetworkCheck(mean_of(new.per_deal(new.leads - old.leads)), mean_of(new.wins))
