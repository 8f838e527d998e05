"""Sentences on a card's faults and blind spots, from the rows of `ruling_rows` alone."""

from collections.abc import Sequence

from analysis.lab.card_evidence import BUILD
from analysis.lab.card_roles import BAD_DEAL, BARGAIN, DEAD, HARDLY_USED, MUST_HAVE, NICHE
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.faults import Fault
from analysis.studies.shared.findings import Row
from analysis.studies.shared.ruling_rows import BLIND_SPOT, SCREENED

CALLED = {
    MUST_HAVE: "a must-have",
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


def verdict_phrase(fault: Fault) -> str:
    """Such as "is probably a bad deal with 2 and 3 players"."""
    return f"is {'probably ' * (not fault.is_sure)}{CALLED[fault.finding]} {with_counts(fault.players)}"


def with_counts(counts: Sequence[int]) -> str:
    is_run = len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts)
    return f"with {counts[0]} to {counts[-1]} players" if is_run else with_players(counts)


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
        return f"it is visited {how_often(figure)}" + ", but a visit pays or a strategy uses it" * is_excused(
            row
        )
    if measure == "deal_chance":
        return f"a player can afford to {verb} it in {figure:.0%} of its games"
    if measure == "forced_visit_gain":
        return f"a visit that they pass up {gains}"
    if measure == "forced_deal_gain":
        return f"being made to {verb} it {gains}"
    return f"{verb}ing it at the first chance {gains}"


def is_excused(visits: Row) -> bool:
    """Whether a card is visited as seldom as a dead one, and yet is not dead."""
    return bool(visits["role"] == NICHE and visits["estimate"] < HARDLY_USED)


def size(figure: float) -> str:
    return f"{abs(figure):.{int(abs(figure) < 9.5)}f}"


def how_often(per_round: float) -> str:
    if per_round < 1 / 1000:
        return "next to never"
    if per_round >= 2 / 3:
        return f"{per_round:.1f} times a round"
    return f"once in {float(f'{1 / per_round:.2g}'):.0f} rounds"
