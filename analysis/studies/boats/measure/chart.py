"""Plays the break-even chart: a made-up boat for every size and mix of cargo."""

from collections.abc import Sequence

from analysis.lab.experiment import Experiment
from analysis.stats.estimates import Estimate, known_average
from analysis.studies.boats.hires import Cargo, Hires, Load
from analysis.studies.boats.measure.break_evens import find_break_evens
from analysis.studies.boats.names import AT_LEAST, mix_subject, size_subject
from analysis.studies.boats.results import CARGO_SIZES, MIXES, Lines
from analysis.studies.shared.findings import Row, measured
from sim.games.harbour.cards.goods import GOOD_TYPES


def play_chart(experiment: Experiment, tables: Sequence[Hires], deals: int) -> Lines:
    found = find_break_evens(
        experiment, [(hires, _rotations(mix)) for hires in tables for mix in MIXES], deals
    )
    return {(hires.table.players, mix): found[hires, _rotations(mix)] for hires in tables for mix in MIXES}


def of_size(lines: Lines, size: int, players: int) -> Estimate:
    alike = (lines[players, mix] for mix in MIXES if sum(mix) == size)
    return known_average(line.value for line in alike if not line.is_seldom)


def chart_findings(lines: Lines) -> list[Row]:
    sizes = [
        measured(size_subject(size), players, "break_even", of_size(lines, size, players))
        for players in sorted({players for players, _ in lines})
        for size in CARGO_SIZES
    ]
    return sizes + [
        measured(mix_subject(mix), players, "break_even", line.value, AT_LEAST * line.is_seldom)
        for (players, mix), line in lines.items()
    ]


def _rotations(mix: Load) -> Cargo:
    """Each good takes each place in turn, as the buildings do not yield all goods alike."""
    return tuple(mix[shift:] + mix[:shift] for shift in range(GOOD_TYPES))
