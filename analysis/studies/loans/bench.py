"""The study's line-ups, each played once however many questions it answers."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.card_trial import LEAD, lead
from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate
from sim.bots.policy import Policy
from sim.games.le_havre.cards.rulebook import LeHavreRulebook, Loan
from sim.games.table import Arm, Table
from sim.inputs.rulebooks import apply_variant
from sim.play.batch import Batch, Results

LOAN_FIELDS = ("loans_taken", "loans_repaid", "loans_cancelled", "loans_left", "interest_paid")
MOST_LOANS_GROUPED = 20


def rules_of(table: Table) -> LeHavreRulebook:
    return cast(LeHavreRulebook, table.rulebook)


def terms_of(table: Table) -> Loan:
    return rules_of(table).loan


def changed(table: Table, changes: Mapping[str, Any]) -> Table:
    return Table(apply_variant(table.rulebook, changes, "the loan study"), table.players)


class _MixedTrial(Trial):
    """Who sits next to whom changes with the deal, so that borrowers are not always neighbours."""

    def batch(self, arms: tuple[Arm, ...], first_deal: int, deals: int) -> Batch:
        return replace(super().batch(arms, first_deal, deals), mix_neighbours=True)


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


@dataclass(frozen=True)
class Challenge:
    """One seat that plays its own way, beside what it would get by playing the usual way."""

    trial: Trial
    usual: Trial | None  # None where that is known: no lead, and an even share of the wins

    def gain(self, field: str = LEAD) -> Estimate:
        if self.usual:
            return self.trial.level(field) - self.usual.level(field)
        return self.trial.level(field) - {LEAD: 0, "win": 1 / self.trial.table.players}[field]


class Bench:
    """Ask for trials, call `play`, then read them."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._trials: dict[Hashable, Trial] = {}
        self._wanted: dict[Trial, dict[Arm | None, int]] = {}

    def trial(self, table: Table, lineup: Sequence[Policy], deals: int, seed: int | None = None) -> Trial:
        seed = self.experiment.settings.seed if seed is None else seed
        play = tuple(policy.play_key for policy in lineup)
        key = (table.packed_rules.tobytes(), play, seed)
        if key not in self._trials:
            fields = ("score", "win", *LOAN_FIELDS)
            self._trials[key] = _MixedTrial(table, tuple(lineup), seed, fields, lead, _every_seat)
        self.want(self._trials[key], deals)
        return self._trials[key]

    def against(
        self, table: Table, policy: Policy, field: Policy, deals: int, seed: int | None = None
    ) -> Trial:
        return self.trial(table, (policy, *[field] * (table.players - 1)), deals, seed)

    def challenge(self, table: Table, policy: Policy, field: Policy, deals: int) -> Challenge:
        usual = self.against(table, field, field, deals) if table.players == 1 else None
        return Challenge(self.against(table, policy, field, deals), usual)

    def want(self, trial: Trial, deals: int, arms: Iterable[Arm] = ()) -> None:
        wanted = self._wanted.setdefault(trial, {})
        for arm in (BASELINE, *arms):
            wanted[arm] = max(wanted.get(arm, 0), deals)

    def play(self) -> None:
        self.experiment.play_all(self._wanted)
        self._wanted = {}
