"""Judges the few buildings that a what-if or a sweep is about."""

from collections.abc import Sequence

from analysis.lab.card_judging import judge_cards, judging_sizes
from analysis.lab.card_trial import CardTrial
from analysis.lab.card_values import CardValue
from analysis.lab.experiment import Experiment
from analysis.studies.shared.judged_cards import JudgedCard
from sim.contract import Card


def judged_cards(experiment: Experiment, values: Sequence[CardValue], scale: float) -> list[JudgedCard]:
    """The values are of one set of rules. `scale` is of the building study's deals.

    The judge plays on where a verdict is open. It has trials of its own, or the two sides of a comparison
    would no longer have the same deals.
    """
    buildings: dict[CardTrial, list[Card]] = {}
    for value in values:
        if not value.card.hired_by:
            buildings.setdefault(value.experiments, []).append(value.card)
    own = {CardTrial(one.table, one.trial.lineup, one.trial.seed): cards for one, cards in buildings.items()}
    rulings = judge_cards(experiment, own, judging_sizes(experiment.settings, scale)) if own else []
    found = {(ruling.card.id, ruling.players): ruling for ruling in rulings}
    return [JudgedCard(value, found.get((value.card.id, value.players))) for value in values]
