"""The break-even of every mix of cargo, among the buildings as they are given."""

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Section
from analysis.stats.estimates import known_average
from analysis.studies.boats.hires import USUALLY, Load
from analysis.studies.boats.names import AT_LEAST, mix_counts
from analysis.studies.boats.results import MIXES, Lines
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import cells, ranged
from analysis.studies.shared.phrases import cell_margin

FLOOR_NOTE = (
    f"“{AT_LEAST.capitalize()}”: players come by that cargo in under {USUALLY:.0%} of games, so it has the "
    "figure of as many goods of all kinds. Gathering it costs more."
)


def mix_section(lines: Lines) -> Section:
    return Section("Every mix of goods, with these cards", [*_heat_map(lines), _table(lines)], folded=True)


def _label(lines: Lines, mix: Load) -> str:
    size = counted(sum(mix), "good")
    name = size if sum(mix) == 1 else f"{size}: {'all alike' if sum(mix) == mix[0] else mix_counts(mix, '+')}"
    return name + f" ({AT_LEAST})" * any(line.is_seldom for (_, one), line in lines.items() if one == mix)


def _heat_map(lines: Lines) -> list[Block]:
    margins = sorted(line.value.margin for line in lines.values() if line.value.known)
    if not margins:
        return []
    grid = [
        {"mix": _label(lines, mix), "players": players} | line.value.cells()
        for (players, mix), line in lines.items()
    ]
    blanks = " A dash: too few hires were played to measure it." * (len(margins) < len(lines))
    return [
        figures.heat_map(
            frame_of(grid),
            "The value at which a boat breaks even",
            row="mix",
            column="players",
            axis="dollars that the boat must pay",
            column_axis="Players",
            centre=None,
            format=".1f",
            caption=f"{cell_margin(margins[len(margins) // 2])}. {FLOOR_NOTE}{blanks}",
        )
    ]


def _table(lines: Lines) -> DataTable:
    counts, rows = sorted({players for players, _ in lines}), []
    for mix in MIXES:
        row = {"mix": _label(lines, mix), "chance": known_average(lines[n, mix].chance for n in counts).value}
        for players in counts:
            row |= cells(f"with_{players}", lines[players, mix].value)
        rows.append(row)
    columns = [
        Column("mix", "Cargo"),
        *(ranged(f"with_{players}", counted(players, "player"), ".1f") for players in counts),
        Column(
            "chance",
            "Cargo turns up",
            ".0%",
            about="The share of games in which a player comes to have it.",
        ),
    ]
    return DataTable("Break-even chart", frame_of(rows), columns, f"In dollars. {FLOOR_NOTE}")
