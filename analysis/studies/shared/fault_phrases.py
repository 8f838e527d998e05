"""Sentences on a card's faults and blind spots, from the rows of `ruling_rows` alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from analysis.experiments.card_evidence import BUILD
from analysis.experiments.card_roles import BAD_DEAL, BARGAIN, DEAD, FAULTS, MUST_HAVE
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import Row
from analysis.studies.shared.ruling_rows import BLIND_SPOT, SCREENED

CALLED = {
    MUST_HAVE: "too strong to do without",
    BARGAIN: "too good a deal",
    BAD_DEAL: "a bad deal",
    DEAD: "dead",
    BLIND_SPOT: "a blind spot of the bots",
}
ROLES = (
    "A core card is one that the rules run on. A must-have costs a player who may not use it two thirds of "
    "their wins. A dead card is visited less than once in 60 rounds, and no visit is shown to pay; a niche "
    "one less than once in 12. The rest are healthy."
)


@dataclass(frozen=True)
class Fault:
    """One finding on one card, at the player counts that show it."""

    subject: str
    finding: str
    is_sure: bool
    rows: Sequence[Row]  # the worst first

    @property
    def players(self) -> list[int]:
        return sorted({row["players"] for row in self.rows})

    @property
    def worst(self) -> Row:
        return self.rows[0]


def faults_in(findings: pl.DataFrame, screened: bool = False) -> list[Fault]:
    """Gravest first, and blind spots last. A fault is only probable if no player count is sure of it."""
    rows = findings.filter(
        pl.col("finding").is_not_null(), pl.col("measure").str.starts_with(SCREENED) == screened
    )
    faults = []
    for (subject, finding), group in rows.group_by("subject", "finding", maintain_order=True):
        is_sure = bool(group["sure"].any())
        kept = sorted(group.filter(sure=is_sure).to_dicts(), key=_mildness)
        faults.append(Fault(str(subject), str(finding), is_sure, kept))
    order = [*FAULTS, BLIND_SPOT]
    return sorted(
        faults,
        key=lambda one: (
            one.finding == BLIND_SPOT, not one.is_sure, order.index(one.finding), -len(one.players),
            _mildness(one.worst),
        ),
    )  # fmt: skip


def _mildness(row: Row) -> float:
    measure, figure = row["measure"].removeprefix(SCREENED), float(row["estimate"])
    if measure == "banned_win_share":
        return figure * int(row["players"])
    return figure if row["finding"] in (DEAD, BAD_DEAL) else -figure


def verdict_phrase(fault: Fault) -> str:
    """Such as "is probably a bad deal with 2 and 3 players"."""
    return f"is {'probably ' * (not fault.is_sure)}{CALLED[fault.finding]} {with_players(fault.players)}"


def evidence_phrase(fault: Fault, unit: str) -> str:
    """The figure of the worst player count, to follow a colon."""
    scope = f"with {fault.worst['players']}, " * (len(fault.players) > 1)
    return scope + figure_phrase(fault.worst, unit)


def figure_phrase(row: Row, unit: str) -> str:
    measure, figure = row["measure"].removeprefix(SCREENED), row["estimate"]
    gains = f"{'gains' if figure >= 0 else 'loses'} {size(figure)} {unit}"
    verb = "build" if row.get("way") == BUILD else "buy"
    if measure == "banned_win_share":
        return f"a player barred from it wins {figure:.0%} of games, not {1 / row['players']:.0%}"
    if measure == "action_ban_loss":
        return f"a player barred from it {'loses' if figure >= 0 else 'gains'} {size(figure)} {unit}"
    if measure == "visits_per_round":
        return f"it is visited {how_often(figure)}"
    if measure == "deal_chance":
        return f"a player can afford to {verb} it in {figure:.0%} of its games"
    if measure == "forced_visit_gain":
        return f"a visit that they pass up {gains}"
    if measure == "forced_deal_gain":
        return f"being made to {verb} it {gains}"
    return f"{verb}ing it at the first chance {gains}"


def size(figure: float) -> str:
    return f"{abs(figure):.{int(abs(figure) < 9.5)}f}"


def how_often(per_round: float) -> str:
    if per_round < 1 / 1000:
        return "next to never"
    if per_round >= 2 / 3:
        return f"{per_round:.1f} times a round"
    return f"once in {float(f'{1 / per_round:.2g}'):.0f} rounds"
