"""The cards that rollout uses beside those that tuned does. A card that tuned misses is undervalued."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.lab.trial import BASELINE, Trial
from analysis.stats.estimates import Estimate, share
from analysis.stats.verdicts import TOO_CLOSE, discoveries
from analysis.studies.shared.findings import Row, share_finding
from analysis.studies.strategies.results import MISSED, NEGLECT, REGULAR, SELDOM, USED, CardUse
from sim.play.batch import Batch, Results

FEWEST_GAMES = 20  # with the card, to say that rollout seldom uses it


def card_columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """Each is [card, game], for the studied seat."""
    cards = results.cards.T
    used = cards["seat_uses"] > 0
    return {"came_up": (cards["appeared_round"] > 0) | used, "used": used}


def card_use(rollout: Sequence[Trial], self_play: Sequence[Trial]) -> list[CardUse]:
    """Both bots' games are pooled over the tables at which rollout played."""
    tables = [trial.table for trial in rollout]
    tuned = [trial for trial in self_play if trial.table in tables]
    cards = {card.id: card for table in tables for card in table.cards}
    uses = [
        CardUse(
            card,
            _share_used(rollout, name),
            _share_used(tuned, name),
            int(_pooled(rollout, name, "came_up").sum()),
        )
        for name, card in cards.items()
    ]
    uses = [use for use in uses if use.rollout.value > 0 or use.tuned.value > 0]
    gaps = discoveries({use.card.id: (use.rollout - use.tuned).p_value() for use in uses})
    uses.sort(key=lambda use: -np.nan_to_num(use.rollout.value - use.tuned.value))
    return [replace(use, verdict=_verdict(use, use.card.id in gaps)) for use in uses]


def card_use_findings(uses: Sequence[CardUse]) -> Iterator[Row]:
    for use in uses:
        yield share_finding(use.card.id, None, "used_by_rollout", use.rollout, use.verdict)
        yield share_finding(use.card.id, None, "used_by_tuned", use.tuned, use.verdict)


def _verdict(use: CardUse, is_clear_gap: bool) -> str:
    if use.rollout.value < REGULAR and use.games >= FEWEST_GAMES:
        return SELDOM
    if use.tuned.value >= NEGLECT * (use.rollout.value if use.rollout.value >= REGULAR else 1):
        return USED
    return MISSED if is_clear_gap and use.rollout.value >= REGULAR else TOO_CLOSE


def _pooled(trials: Sequence[Trial], card_id: str, column: str) -> Any:
    """Per bucket. Each table has its own numbers for its cards."""
    return sum(
        trial.sums(BASELINE, f"all.{column}")[card.index]
        for trial in trials
        for card in trial.table.cards
        if card.id == card_id
    )


def _share_used(trials: Sequence[Trial], card_id: str) -> Estimate:
    games_per_deal = sum(trial.games_per_deal for trial in trials)  # the tables share their deal numbers
    return share(_pooled(trials, card_id, "used"), _pooled(trials, card_id, "came_up"), games_per_deal)
