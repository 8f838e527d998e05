"""The findings table as the report reads it. No sentence draws on anything else, but for the cards' names."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import polars as pl

from analysis.experiments.card_roles import FAULTS, SELDOM_USED
from analysis.report.document import Link
from analysis.studies.buildings.results import is_changed
from analysis.studies.shared.faults import Fault, faults_in
from analysis.studies.shared.findings import Row
from analysis.studies.shared.phrases import section_id
from analysis.studies.shared.ruling_rows import BLIND_SPOT, SCREENED
from sim.contract import Card

FAR_APART = 1.5  # times as many visits, beyond both intervals


class Reading:
    def __init__(self, findings: pl.DataFrame, cards: Sequence[Card], unit: str) -> None:
        self.findings, self.unit = findings, unit
        self.cards = {card.id: card for card in cards}
        self._names = Counter(card.name for card in cards)
        self._rows: dict[tuple[str, str], dict[int, Row]] = {}
        for row in findings.sort("players").iter_rows(named=True):
            self._rows.setdefault((row["subject"], row["measure"]), {})[row["players"]] = row
        worths = findings.filter(measure="worth")
        self.players: list[int] = sorted(set(worths["players"]))
        self.screening_bot: str = worths["bot"][0]
        self.deciding_bot: str = next(
            (bot for bot in findings["bot"].drop_nulls().unique().sort() if bot != self.screening_bot),
            self.screening_bot,
        )

    def rows(self, subject: str, measure: str) -> dict[int, Row]:
        """By player count."""
        return self._rows.get((subject, measure), {})

    def figure(self, subject: str, measure: str, players: int) -> float | None:
        figure: float | None = self.rows(subject, measure).get(players, {}).get("estimate")
        return figure

    def label(self, subject: str) -> str:
        """No two cards have the same one, and a stand-in never goes without saying so."""
        card = self.cards[subject]
        name = card.name if self._names[card.name] == 1 else f"{card.name} [{card.id}]"
        return f"{name} (stand-in)" if card.stand_in else name

    def link(self, subject: str) -> Link:
        return Link(self.label(subject), section_id(self.cards[subject]))

    @cached_property
    def faults(self) -> list[Fault]:
        """The sure ones first: a variant's own, then those of printed cards, each sort gravest first."""
        return sorted(
            (fault for fault in faults_in(self.findings) if fault.finding in FAULTS),
            key=lambda fault: (
                not fault.is_sure,
                not is_changed(self.cards[fault.subject]),
                self.cards[fault.subject].stand_in,
            ),
        )

    @cached_property
    def gravest_faults(self) -> list[Fault]:
        """One for each card that has any."""
        firsts = {fault.subject: fault for fault in reversed(self.faults)}
        return [fault for fault in self.faults if firsts[fault.subject] is fault]

    @cached_property
    def blind_spots(self) -> list[Fault]:
        return [fault for fault in faults_in(self.findings) if fault.finding == BLIND_SPOT]

    @cached_property
    def overruled(self) -> list[Fault]:
        """What the screening bot is sure of, where the deciding bot finds the card fair."""
        found = []
        for fault in (fault for fault in faults_in(self.findings, screened=True) if fault.is_sure):
            verdicts = self.rows(fault.subject, "worth")
            rows = [row for row in fault.rows if verdicts[row["players"]]["verdict"] == "fair"]
            if rows and fault.finding in FAULTS:
                found.append(Fault(fault.subject, fault.finding, True, rows))
        return found

    def visited_more_by(self, deciding_bot: bool) -> dict[str, list[int]]:
        """The cards, widest gap first, and the player counts, at which that bot clearly visits far more."""
        gaps: dict[str, dict[int, float]] = {}
        for subject in self.cards:
            for players, decided in self.rows(subject, "visits_per_round").items():
                screened = self.rows(subject, SCREENED + "visits_per_round").get(players, decided)
                more, less = (decided, screened) if deciding_bot else (screened, decided)
                if more["low"] > max(FAR_APART * less["high"], SELDOM_USED):
                    gaps.setdefault(subject, {})[players] = more["estimate"] - less["estimate"]
        return {
            subject: list(gaps[subject]) for subject in sorted(gaps, key=lambda one: -sum(gaps[one].values()))
        }

    @cached_property
    def gravest_players(self) -> int:
        """The player count at which the first fault is worst, or else the middle one."""
        return int(self.faults[0].worst["players"]) if self.faults else self.players[len(self.players) // 2]
