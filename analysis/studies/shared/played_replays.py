"""Example games, played and told at once, for a study that does not measure apart from writing."""

from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.report.document import Replay
from analysis.studies.shared import example_games as played
from analysis.studies.shared.example_replays import example_replay


def example_games(
    experiment: Experiment, value: CardValue, side: str, sorts: tuple[str, ...]
) -> list[Replay]:
    return [example_replay(game) for game in played.example_games(experiment, value, side, sorts)]
