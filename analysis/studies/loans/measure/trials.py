"""The study's trials. Each line-up is played once, however many questions it answers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab.card_trial import lead
from analysis.lab.experiment import Experiment
from analysis.lab.trial import Trial
from analysis.studies.loans.habits import LOAN_FIELDS, MOST_LOANS_GROUPED, Challenge
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.play.batch import Batch, Results


def loan_trial(
    experiment: Experiment, table: Table, lineup: Sequence[Policy], seed: int | None = None
) -> Trial:
    """Neighbours are mixed, so that borrowers do not always sit together."""
    seed = experiment.settings.seed if seed is None else seed
    fields = ("score", "win", *LOAN_FIELDS)
    return experiment.shared(
        Trial(table, tuple(lineup), seed, fields, lead, _every_seat, mix_neighbours=True)
    )


def against(
    experiment: Experiment, table: Table, policy: Policy, field: Policy, seed: int | None = None
) -> Trial:
    return loan_trial(experiment, table, (policy, *[field] * (table.players - 1)), seed)


def challenge(experiment: Experiment, table: Table, policy: Policy, field: Policy) -> Challenge:
    usual = against(experiment, table, field, field) if table.players == 1 else None
    return Challenge(against(experiment, table, policy, field), usual)


def play_challenges(experiment: Experiment, groups: Iterable[Mapping[Any, Challenge]], deals: int) -> None:
    experiment.play_each((trial for group in groups for one in group.values() for trial in one.trials), deals)


def _every_seat(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """Means over the seats, but for `place_score`, which is by place in the line-up."""
    seats = results.seats[0]
    score, taken, left = (seats[name].astype(float) for name in ("score", "loans_taken", "loans_left"))
    groups = taken == np.arange(MOST_LOANS_GROUPED + 1)[:, None, None]
    by_seat = {
        **{name: seats[name] for name in ("score", *LOAN_FIELDS)},
        "borrowed": taken > 0,
        "by_round": np.moveaxis(seats["loans_by_round"], 2, 0),
        "group": groups,
        "group_score": groups * score,
        "loans_taken_squared": taken**2,
        "loans_taken_by_score": taken * score,
        "loans_left_squared": left**2,
        "loans_left_by_score": left * score,
    }
    places = np.take_along_axis(score, batch.seating().argsort(axis=1), axis=1)
    return {name: values.mean(axis=-1) for name, values in by_seat.items()} | {"place_score": places.T}
