"""A card's verdict at one table in words, from its rows of findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analysis.lab.card_roles import CORE, FAULTS, NICHE
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.fault_phrases import CALLED, is_excused
from analysis.studies.shared.findings import Row
from analysis.studies.shared.ruling_rows import BLIND_SPOT, SCREENED
from sim.wording import listed

FAIR_ROLES = {CORE: "fair, as a core card", NICHE: "fair but seldom used"}
# The measures that a verdict rests on, with their names and formats.
RULING_FIGURES = {
    "deal_gain": ("Lead from gaining it at the first chance", "+.1f"),
    "banned_win_share": ("Wins of a player barred from it", ".0%"),
    "action_ban_loss": ("Lead lost when barred from it", ".1f"),
    "visits_per_round": ("Visits a round", ".3f"),
}
PAR_FIGURES = {"own_imbalance": ("To own, from par", "+.1f"), "use_imbalance": ("To use, from par", "+.1f")}
HOW_JUDGED = (
    "A building is judged by the part that its action plays, and by the deal that it is at its real cost. "
    "Unless --policy is given, the tuned bot screens it and the expert bot decides what is in doubt."
)


@dataclass(frozen=True)
class Standing:
    verdict: str
    words: str  # they follow "is"
    evidence: Row | None = field(default=None, compare=False)  # of a fault, or of why it is not dead
    blind_spot: Row | None = field(default=None, compare=False)
    decider: str = field(default="", compare=False)  # the bot, where another screened the card

    @property
    def is_fault(self) -> bool:
        return self.verdict in (TOO_STRONG, TOO_WEAK)


def standing_in(rows: Mapping[str, Row]) -> Standing | None:
    """From its rows by measure. None if the card is not in play."""
    if "worth" not in rows:
        return None
    return _by_ruling(rows) if rows["worth"]["role"] else _by_par(rows)


def _by_ruling(rows: Mapping[str, Row]) -> Standing:
    verdict, role = rows["worth"]["verdict"], rows["worth"]["role"]
    decided = [row for measure, row in rows.items() if row["bot"] and not measure.startswith(SCREENED)]
    screening = {row["bot"] for measure, row in rows.items() if measure.startswith(SCREENED)}
    decider = next((row["bot"] for row in decided if screening and row["bot"] not in screening), "")
    spot = next((row for row in decided if row["finding"] == BLIND_SPOT), None)
    faults = [row for row in decided if row["finding"] in FAULTS]
    if not faults:
        visits = rows.get("visits_per_round")
        words = FAIR_ROLES.get(role, FAIR) if verdict == FAIR else verdict
        return Standing(verdict, words, visits if visits and is_excused(visits) else None, spot, decider)
    worst = min(faults, key=lambda row: (not row["sure"], list(FAULTS).index(row["finding"])))
    return Standing(
        verdict, "probably " * (not worst["sure"]) + CALLED[worst["finding"]], worst, spot, decider
    )


def _by_par(rows: Mapping[str, Row]) -> Standing:
    verdict = rows["worth"]["verdict"]
    sides = {
        words: row["verdict"] for side, words in SIDE_WORDS.items() if (row := rows.get(f"{side}_imbalance"))
    }
    faults = [
        f"{fault} {listed(names)}"
        for fault in (TOO_STRONG, TOO_WEAK)
        if (names := [words for words, found in sides.items() if found == fault])
    ]
    is_unseen = verdict == TOO_CLOSE and rows["worth"]["estimate"] is None
    return Standing(verdict, listed(faults) or ("too seldom seen to judge" if is_unseen else verdict))
