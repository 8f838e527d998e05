"""Which buildings of the base game rise or die with High Tide."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from analysis.experiments.trial import Trial
from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.estimates import Estimate, known_average
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.shared.findings import frame_of, measured
from analysis.studies.shared.parts import Part, cells, ranged
from sim.contract import Card
from sim.play.batch import Results
from sim.wording import listed

TOLERANCE = 0.05  # of the games in which the building comes up
DYING = 1 / 3  # of its purchases in the base game
RISES, FALLS, DIES, STEADY = "rises", "falls", "dies", "steady"
FATES = {TOO_STRONG: RISES, TOO_WEAK: FALLS, FAIR: STEADY, TOO_CLOSE: TOO_CLOSE}
PLOTTED = 16


def building_columns(results: Results) -> dict[str, NDArray[Any]]:
    cards = results.cards.T
    return {"appeared": cards["appeared_round"] > 0, "bought": cards["bought"] > 0, "uses": cards["uses"]}


@dataclass(frozen=True, eq=False)
class _Building:
    card: Card
    trials: Mapping[int, tuple[Trial, Trial]]  # by players: without and with

    def at(self, players: int, name: str, high_tide: bool) -> Estimate:
        trial = self.trials[players][high_tide]
        return trial.described(name, trial.table.card(self.card.id).index, "appeared", name == "bought")

    def level(self, name: str, high_tide: bool) -> Estimate:
        return known_average(self.at(players, name, high_tide) for players in self.trials)

    def change(self, name: str, players: int) -> Estimate:
        return self.at(players, name, True) - self.at(players, name, False)

    @property
    def rise(self) -> Estimate:
        return known_average(self.change("bought", players) for players in self.trials)

    @property
    def label(self) -> str:
        return self.card.name + " (stand-in)" * self.card.stand_in

    def fate(self, verdict: str) -> str:
        remainder = self.level("bought", True) - DYING * self.level("bought", False)
        return DIES if verdict == TOO_WEAK and remainder.high < 0 else FATES[verdict]


def base_buildings(trials: Mapping[int, tuple[Trial, Trial]]) -> Part:
    every = [_Building(card, trials) for card in next(iter(trials.values()))[0].table.cards]
    buildings = sorted((one for one in every if one.rise.known), key=lambda one: -one.rise.value)
    if not buildings:
        return Part([], [], [])
    verdicts = judge({one: one.rise for one in buildings}, TOLERANCE)
    fates = {one: one.fate(verdicts[one]) for one in buildings}
    findings = [
        measured(one.card.id, players, measure, one.change(name, players))
        | {"name": one.card.name, "stand_in": one.card.stand_in}
        for one in buildings
        for players in trials
        for name, measure in (("bought", "bought_share_change"), ("uses", "uses_change"))
    ]
    extremes = sorted(buildings, key=lambda one: -abs(one.rise.value))[:PLOTTED]
    blocks: list[Block] = [
        Paragraph(_in_full(fates)),
        figures.ranked(
            frame_of([{"name": one.label} | one.rise.cells() for one in extremes]),
            "The base buildings that change most",
            label="name",
            axis="Change in the share of its games in which it is bought",
            format="+.0%",
            caption="Only games in which the building comes up count, as the larger deck shows each less "
            "often.",
        ),
        Section("Every base building", [_table(fates)], folded=True),
    ]
    return Part([_in_short(fates)], [Section("Base buildings that rise or die", blocks)], findings)


def _in_short(fates: Mapping[_Building, str]) -> str:
    rising, falling, dying = (list(fates.values()).count(fate) for fate in (RISES, FALLS, DIES))
    return (
        f"Purchases clearly rise for {rising} of the {len(fates)} base buildings, fall for {falling + dying} "
        f"and all but stop for {dying or 'none'}."
    )


def _in_full(fates: Mapping[_Building, str]) -> str:
    openings = {
        RISES: "Clearly bought more often",
        FALLS: "Clearly bought less often",
        DIES: f"Dying, with under {DYING:.0%} of their purchases left",
    }
    return " ".join(
        f"{opening}: {listed(one.label for one in fates if fates[one] == fate) or 'none'}."
        for fate, opening in openings.items()
    )


def _table(fates: Mapping[_Building, str]) -> DataTable:
    rows = [
        {"name": one.label, "verdict": fate}
        | {f"{name}_{on}": one.level(name, on).value for name in ("bought", "uses") for on in (False, True)}
        | cells("change", one.rise)
        for one, fate in fates.items()
    ]
    columns = [
        Column("name", "Building"),
        Column("verdict", "With High Tide", about=f"Steady: shown to change by under {TOLERANCE:.0%}."),
        Column("bought_False", "Bought, base game", ".0%"),
        Column("bought_True", "Bought, High Tide", ".0%"),
        ranged("change", "Change", "+.0%"),
        Column("uses_False", "Visits, base game", ".1f"),
        Column("uses_True", "Visits, High Tide", ".1f"),
    ]
    caption = "In the games in which the building comes up, averaged over the player counts."
    return DataTable("Base buildings", frame_of(rows), columns, caption)
