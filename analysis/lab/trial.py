"""Arms played on the same deals at one table, kept as sums and read as paired estimates."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.estimates import BUCKETS, Estimate, Floats, bucket_sums, mean, share
from sim.bots.policy import Policy
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results

BASELINE = None  # where an arm is expected: the game with no intervention
# Every trial has these. The lead is the studied seat's score less the others' average, or alone its score.
LEAD, TABLE_SCORE = "lead", "table_score"

Columns = Callable[[Batch, Results], Mapping[str, NDArray[Any]]]
Sums = dict[str, Floats]


@dataclass(eq=False)
class Trial:
    """`lineup[0]` is in the studied seat, which moves on with each game. An `Experiment` fills a trial.

    An arm's figures count only the games in which it fell due. Trials with one seed share their deals, so
    the difference of two of their estimates is paired too.
    """

    table: Table
    lineup: tuple[Policy, ...]
    seed: int
    fields: tuple[str, ...] = ("score", "win")  # of the studied seat's row
    measure: Columns | None = None  # further fields, each an array [arm, game] with the baseline first
    describe: Columns | None = None  # figures of the baseline alone, each an array [..., game]
    with_cards: bool = False  # whether those two read `Results.cards`
    games_per_deal: int = 1
    mix_neighbours: bool = False  # who sits next to whom changes with the deal
    deals: dict[Arm | None, int] = field(default_factory=dict, init=False)  # played so far
    _sums: dict[Arm | None, Sums] = field(default_factory=dict, init=False, repr=False)

    @property
    def key(self) -> Hashable:
        """Equal for trials that play the same games and keep the same figures."""
        policies = tuple(policy.play_key for policy in self.lineup)
        seating = self.seed, self.games_per_deal, self.mix_neighbours
        return self.table.packed_rules.tobytes(), policies, seating, self.fields, self.measure, self.describe

    @property
    def sources(self) -> list[str]:
        """Names what makes its further figures, for a checkpoint."""
        return [getattr(source, "__qualname__", "") for source in (self.measure, self.describe)]

    def effect(self, arm: Arm, name: str = "score", per: str = "due") -> Estimate:
        """The arm's figure less the baseline's, per game in which it fell "due" or its card was "in_play"."""
        effect = mean(self.sums(arm, f"change.{name}"), self.sums(arm, per), self.games_per_deal)
        effect = replace(effect, bounds=(-1, 1)) if name == "win" else effect
        # What made no difference in n deals may yet do so in 3 of n.
        unseen = 3 / max(effect.deals, 3)
        may_be_idle = per != "due" or arm.kind in ("ban_own", "ban_use", "remove", "nudge")
        if name == "win" and (may_be_idle or self.sums(arm, "changed").any()):
            return replace(effect, least_margin=unseen)
        if name in ("score", LEAD) and may_be_idle and effect.known:
            return replace(effect, least_margin=unseen * math.sqrt(max(self._score_variance(arm), 0)))
        return effect

    def level(self, name: str = "score", arm: Arm | None = BASELINE) -> Estimate:
        sums, counts = self.sums(arm, f"level.{name}"), self.sums(arm, "due")
        return (share if name == "win" else mean)(sums, counts, self.games_per_deal)

    def due_share(self, arm: Arm) -> Estimate:
        return share(self.sums(arm, "due"), self.sums(arm, "games"), self.games_per_deal)

    def described(
        self, name: str, index: Any = (), per: str | None = None, is_share: bool = False
    ) -> Estimate:
        """The mean of `describe`'s figure `name[index]`, per game or per unit of its figure `per[index]`."""
        counts = self.sums(BASELINE, "games") if per is None else self.sums(BASELINE, f"all.{per}")[index]
        return (share if is_share else mean)(
            self.sums(BASELINE, f"all.{name}")[index], counts, self.games_per_deal
        )

    def _score_variance(self, arm: Arm) -> float:
        """From game to game, over all the arm's deals."""
        games = max(self.sums(arm, "games").sum(), 1)
        return float(self.sums(arm, "square").sum() / games - (self.sums(arm, "score").sum() / games) ** 2)

    def sums(self, arm: Arm | None, column: str) -> Floats:
        return self._sums[arm][column] if arm in self._sums else np.zeros(BUCKETS)

    def batch(self, arms: tuple[Arm, ...], first_deal: int, deals: int) -> Batch:
        games = (first_deal * self.games_per_deal, deals * self.games_per_deal)
        batch = Batch(self.table, self.lineup, self.seed, *games, self.games_per_deal, arms, self.with_cards)
        return replace(batch, mix_neighbours=self.mix_neighbours)

    def summarise(self, batch: Batch, results: Results) -> Sums:
        """Bucket sums, each [arm, bucket] but for `describe`'s."""
        due = results.games["applied_round"] > 0
        seats = np.where(due, results.games["seat"], results.numbers % self.table.players)
        due[0] = True
        arms, games = np.arange(len(due))[:, None], np.arange(batch.games)
        scores = results.seats["score"]
        by_seat = {name: results.seats[name] for name in ("score", *self.fields)} | {LEAD: leads(scores)}
        pairs = {name: (rows[arms, games, seats], rows[0, games, seats]) for name, rows in by_seat.items()}
        further = {TABLE_SCORE: scores.mean(axis=2), **(self.measure(batch, results) if self.measure else {})}
        pairs |= {name: (values, values[0]) for name, values in further.items()}
        columns = {"games": np.ones(due.shape), "due": due, "in_play": results.subjects["appeared_round"] > 0}
        for name, (values, before) in pairs.items():
            numbers = np.asarray(values, dtype=np.float64)
            columns |= {f"level.{name}": due * numbers, f"change.{name}": due * (numbers - before)}
        own = pairs["score"][0].astype(np.float64)
        columns |= {"score": own, "square": own**2, "changed": columns["change.score"] != 0}
        if self.describe:
            columns |= {f"all.{name}": values for name, values in self.describe(batch, results).items()}
        deals = results.numbers // self.games_per_deal
        return {name: bucket_sums(values, deals) for name, values in columns.items()}

    def add(self, batch: Batch, sums: Sums) -> None:
        """Takes in a batch that carries on from where its arms had got to."""
        first, end = (
            game // self.games_per_deal for game in (batch.first_game, batch.first_game + batch.games)
        )
        for row, arm in enumerate((BASELINE, *batch.arms)):
            if self.deals.get(arm, 0) != first:
                continue  # the baseline of deals that an earlier arm has brought in
            own = {name: values[row] for name, values in sums.items() if not name.startswith("all.")}
            own = sums | own if arm is BASELINE else own
            self._sums[arm] = added(self._sums.get(arm, {}), own)
            self.deals[arm] = end


def leads(scores: NDArray[Any]) -> Floats:
    """From scores [..., seat]."""
    return scores - (scores.sum(axis=-1, keepdims=True) - scores) / max(scores.shape[-1] - 1, 1)


def added(sums: Mapping[str, Floats], more: Mapping[str, Floats]) -> Sums:
    return {**sums, **{name: sums.get(name, 0.0) + values for name, values in more.items()}}
