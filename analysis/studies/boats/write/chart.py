"""The break-even chart: the fair value of every size and mix of cargo, on which any boat can be placed."""

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Strong, Text
from analysis.stats.estimates import Estimate, known_average
from analysis.studies.boats.hires import Load
from analysis.studies.boats.results import CARGO_SIZES, MIXES, TOLERANCE, Lines, mix_counts
from analysis.studies.boats.write.wording import dollars, money
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import Part, cells, ranged
from analysis.studies.shared.phrases import cell_margin


def break_even_chart(lines: Lines) -> Part:
    guide = Paragraph(
        [
            Strong("To place a real card,"),
            " count the goods that it asks for and find that row: 2 fish and 1 wood is “3 goods: 2+1”. If "
            f"the card pays within {money(TOLERANCE)} of the figure for your player count, it is fair. The "
            "chart was played with no boat of the card files in the game, so it holds whatever is printed.",
        ]
    )
    blocks = [guide, *_figures(lines), Section("The chart with its ranges", [_table(lines)], folded=True)]
    return Part([_headline(lines)], [Section("The break-even chart", blocks, id="chart")])


def _label(mix: Load) -> str:
    size = counted(sum(mix), "good")
    return size if sum(mix) == 1 else f"{size}: {'all alike' if sum(mix) == mix[0] else mix_counts(mix, '+')}"


def _of_size(lines: Lines, size: int, players: int | None = None) -> Estimate:
    return known_average(
        line.value for (count, mix), line in lines.items() if sum(mix) == size and players in (None, count)
    )


def _headline(lines: Lines) -> Text:
    two, four = _of_size(lines, 2), _of_size(lines, 4)
    if not (two.known and four.known):
        return ""
    counts = sorted({players for players, _ in lines})
    fewest, most = (
        known_average(_of_size(lines, size, counts[end]) for size in CARGO_SIZES) for end in (0, -1)
    )
    gap, shift = most - fewest, ""
    if abs(gap.value) > gap.margin:
        shift = (
            f" It needs {money(abs(gap.value))} {'more' if gap.value > 0 else 'less'} "
            f"{with_players(counts[-1:])} than with {counts[0]}."
        )
    return [
        "Whatever is printed on it, a boat ",
        Strong(f"breaks even at {money(two.value)} for 2 goods and {money(four.value)} for 4"),
        f": each further good needs {dollars((four - two) / 2)} more.{shift} ",
        Link("Place a real card on the chart.", "chart"),
    ]


def _figures(lines: Lines) -> list[Block]:
    margins = sorted(line.value.margin for line in lines.values() if line.value.known)
    if not margins:
        return []
    grid = [
        {"mix": _label(mix), "players": players} | line.value.cells()
        for (players, mix), line in lines.items()
    ]
    sizes = [
        {"size": size, "players": players} | _of_size(lines, size, players).cells()
        for players in sorted({players for players, _ in lines})
        for size in CARGO_SIZES
    ]
    blanks = " A dash: players had that cargo too seldom to measure it." * (len(margins) < len(lines))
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
            caption=f"{cell_margin(margins[len(margins) // 2])}. Only players who "
            "happen to have the cargo count, and one with a surplus of a good may part with it "
            f"cheaply.{blanks}",
        ),
        figures.lines(
            frame_of(sizes),
            "Break-even by size of cargo",
            x="size",
            x_axis="Goods in the cargo",
            axis="Dollars that the boat must pay",
            series="players",
            caption="Averaged over the mixes. A boat well above its line is too strong.",
        ),
    ]


def _table(lines: Lines) -> DataTable:
    counts, rows = sorted({players for players, _ in lines}), []
    for mix in MIXES:
        row = {"mix": _label(mix), "chance": known_average(lines[n, mix].chance for n in counts).value}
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
            about="The share of games in which a player comes to have it. Only those games count, so a cargo "
            "that seldom comes needs more than its figure before anyone gathers it on purpose.",
        ),
    ]
    return DataTable("Break-even chart", frame_of(rows), columns, "In dollars.")
