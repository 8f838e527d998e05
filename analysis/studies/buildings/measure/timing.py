"""How a card's worth changes with the round in which it is gained."""

from collections.abc import Sequence

from analysis.experiments.card_trial import LEAD, lead
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import Trial
from analysis.studies.buildings.results import Timing
from sim.games.table import Arm

# Shares of an average game's rounds.
MOMENTS = {"quick": (0.1, 0.45, 0.8), "full": (0.1, 0.275, 0.45, 0.625, 0.8)}


def measure_timing(experiment: Experiment, values: Sequence[CardValue], deals: int) -> list[Timing]:
    trials: dict[Trial, Trial] = {}
    arms: dict[Trial, list[Arm]] = {}
    for value in values:
        main = value.experiments.trial
        trial = trials.setdefault(main, Trial(main.table, main.lineup, main.seed, measure=lead))
        length = main.level("rounds").value
        rounds = sorted({max(1, round(moment * length)) for moment in MOMENTS[experiment.settings.depth]})
        arms.setdefault(trial, []).extend(Arm("gift", value.card.id, at_round=number) for number in rounds)
    experiment.play_all({trial: dict.fromkeys(its_arms, deals) for trial, its_arms in arms.items()})
    return [
        Timing(str(arm.card), trial.table.players, arm.at_round, trial.effect(arm), trial.effect(arm, LEAD))
        for trial, its_arms in arms.items()
        for arm in its_arms
        if trial.effect(arm).known
    ]
