"""A few seconds of further training for `expert`, before it plays a study under a variant."""

from dataclasses import replace

from analysis.experiments.experiment import Experiment
from analysis.learning.self_play import Course, train
from sim.bots.network import Network
from sim.bots.policy import Policy
from sim.contract import Rulebook
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.wording import listed

REFIT_GAMES = 1024
EDITED_SHARE = 0.25  # keeps it sound on both sides of a comparison, which share one network


class Refits:
    """Made for an experiment, it refits each network when the study first seats it."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._networks: dict[tuple[int, str], Network | None] = {}
        if _is_variant(experiment.settings.rulebook):
            experiment.settings = replace(experiment.settings, adapt=self._refitted)

    @property
    def notices(self) -> list[str]:
        counts = sorted({players for players, _ in self._networks})
        notice = (
            f"The network of expert was first refitted to the variant, on {REFIT_GAMES:,} games with "
            f"{listed(counts)} players. After a large change, portsim train fits it better."
        )
        return [notice] if counts else []

    def _refitted(self, policy: Policy, players: int) -> Policy:
        if policy.network is None:
            return policy
        settings, key = self._experiment.settings, (players, policy.network.digest)
        if key not in self._networks:
            table, seed = Table(settings.rulebook, players), settings.fresh_seed("refit")
            course = Course(table, policy, REFIT_GAMES, seed, EDITED_SHARE)
            self._networks[key] = train(course, self._experiment.runner).network
        return replace(policy, network=self._networks[key])


def _is_variant(rulebook: Rulebook) -> bool:
    """Options alone are none, as the shipped networks have been trained on them."""
    given = rulebook.model_dump()
    return given != load_rulebook(rulebook.game, options=given.get("options")).model_dump()
