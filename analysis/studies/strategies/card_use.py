"""The cards that rollout uses beside those that tuned does. A card that tuned misses is undervalued."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.trial import BASELINE, Trial
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.estimates import Estimate, share
from analysis.stats.verdicts import TOO_CLOSE, discoveries
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of, share_finding
from analysis.studies.shared.parts import VERDICT, Part, finding_cells, ranged
from sim.contract import Card
from sim.play.batch import Batch, Results
from sim.wording import listed

REGULAR = 0.10  # of the games in which the card came up
NEGLECT = 0.25  # of rollout's share of games
FEWEST_GAMES = 20  # with the card, to say that rollout seldom uses it
MISSED, USED, SELDOM = "missed by tuned", "used by tuned", "seldom used by rollout"


def card_columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    """Each is [card, game], for the studied seat."""
    cards = results.cards.T
    used = cards["seat_uses"] > 0
    return {"came_up": (cards["appeared_round"] > 0) | used, "used": used}


@dataclass(frozen=True)
class _Use:
    card: Card
    rollout: Estimate
    tuned: Estimate
    games: int  # of rollout's, with the card

    def verdict(self, is_clear_gap: bool) -> str:
        if self.rollout.value < REGULAR and self.games >= FEWEST_GAMES:
            return SELDOM
        if self.tuned.value >= NEGLECT * (self.rollout.value if self.rollout.value >= REGULAR else 1):
            return USED
        return MISSED if is_clear_gap and self.rollout.value >= REGULAR else TOO_CLOSE


def card_use(rollout: Sequence[Trial], self_play: Sequence[Trial]) -> Part:
    """Both bots' games are pooled over the tables at which rollout played."""
    tables = [trial.table for trial in rollout]
    tuned = [trial for trial in self_play if trial.table in tables]
    cards = {card.id: card for table in tables for card in table.cards}
    uses = [
        _Use(
            card,
            _share_used(rollout, name),
            _share_used(tuned, name),
            int(_pooled(rollout, name, "came_up").sum()),
        )
        for name, card in cards.items()
    ]
    uses = [use for use in uses if use.rollout.value > 0 or use.tuned.value > 0]
    if not uses:
        return Part([], [], [])
    gaps = discoveries({use.card.id: (use.rollout - use.tuned).p_value() for use in uses})
    uses.sort(key=lambda use: -np.nan_to_num(use.rollout.value - use.tuned.value))
    findings, rows, names = [], [], Counter(card.name for card in cards.values())
    for use in uses:
        verdict = use.verdict(use.card.id in gaps)
        slow = share_finding(use.card.id, None, "used_by_rollout", use.rollout, verdict)
        fast = share_finding(use.card.id, None, "used_by_tuned", use.tuned, verdict)
        findings += [slow, fast]
        name = use.card.name + (f" [{use.card.id}]" if names[use.card.name] > 1 else "")
        name += " (stand-in)" if use.card.stand_in else ""
        row = {"name": name, "id": use.card.id, "verdict": verdict, "games": use.games}
        rows.append(row | finding_cells("rollout", slow) | finding_cells("tuned", fast))
    columns = [
        Column("name", "Card"),
        ranged(
            "rollout",
            "rollout uses it",
            ".0%",
            "The share of the games with this card in which the seat did.",
        ),
        ranged("tuned", "tuned uses it", ".0%"),
        VERDICT,
        Column("games", "rollout's games with it", ",d"),
    ]
    caption = (
        f"One seat among tuned bots, with {listed(table.players for table in tables)} players together. "
        f"A card is missed if rollout uses it in {REGULAR:.0%} of its games or more, and tuned less than "
        f"{NEGLECT:.0%} as often. Cards that neither bot used are left out."
    )
    missed = [str(row["name"]) for row in rows if row["verdict"] == MISSED]
    summary = _summary(missed, sum(row["verdict"] == TOO_CLOSE for row in rows))
    table = DataTable("Use by rollout and by tuned", frame_of(rows), columns, caption)
    blocks: list[Block] = [Paragraph(summary), Section("Every card", [table], folded=True)]
    section = Section("Cards that the bots use", blocks, id="use")
    return Part([], [section], findings, [summary] if missed else [])


def _summary(missed: Sequence[str], unsure: int) -> str:
    text = (
        f"rollout regularly uses {listed(missed)}, and tuned hardly does. Studies played by tuned may "
        f"undervalue {'it' if len(missed) == 1 else 'them'}."
        if missed
        else "No card was found that rollout uses regularly and tuned does not."
    )
    return f"{text} For {counted(unsure, 'card')} there were too few games to tell." if unsure else text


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
