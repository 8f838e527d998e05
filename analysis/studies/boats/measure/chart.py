"""Plays the break-even chart: a made-up boat for every size and mix of cargo."""

from collections.abc import Sequence

from analysis.experiments.experiment import Experiment
from analysis.studies.boats.hires import Cargo, Hires, Load
from analysis.studies.boats.measure.break_evens import find_break_evens
from analysis.studies.boats.results import MIXES, Lines, mix_counts
from analysis.studies.shared.findings import Row, measured
from sim.games.harbour.cards.goods import GOOD_TYPES


def play_chart(experiment: Experiment, tables: Sequence[Hires], deals: int) -> Lines:
    found = find_break_evens(
        experiment, [(hires, _rotations(mix)) for hires in tables for mix in MIXES], deals
    )
    return {(hires.table.players, mix): found[hires, _rotations(mix)] for hires in tables for mix in MIXES}


def chart_findings(lines: Lines) -> list[Row]:
    return [
        measured(f"cargo_{mix_counts(mix, '_')}", players, "break_even", line.value)
        for (players, mix), line in lines.items()
    ]


def _rotations(mix: Load) -> Cargo:
    """Each good takes each place in turn, as the buildings do not yield all goods alike."""
    return tuple(mix[shift:] + mix[:shift] for shift in range(GOOD_TYPES))
