"""The values at which a boat of each size is fair, whatever the deck."""

import math
from collections import Counter
from dataclasses import dataclass

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Figure, Paragraph, Span, Strong, Text
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.boats.names import over_decks, size_subject
from analysis.studies.boats.results import CARGO_SIZES, TOLERANCE
from analysis.studies.boats.write.rows import Rows, deck_cells, deck_columns, money, reach
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS
from sim.wording import listed


@dataclass(frozen=True)
class Band:
    """The whole-dollar values that get one verdict wherever the break-even lies between `low` and `high`."""

    row: Row  # of the break-even over the decks
    low: float
    high: float

    @property
    def fair(self) -> range:
        return range(max(math.ceil(self.high - TOLERANCE), 0), math.floor(self.low + TOLERANCE) + 1)

    @property
    def strong_from(self) -> int:
        return math.floor(self.high + TOLERANCE) + 1

    @property
    def weak_up_to(self) -> int:
        return math.ceil(self.low - TOLERANCE) - 1


def bands(rows: Rows) -> dict[tuple[int, int], Band]:
    """By goods and players. Each also spans the given cards and their boats, so it contradicts no verdict."""
    found, boats = {}, [row for row in rows.every("fair_value") if row["verdict"] != TOO_CLOSE]
    for size in CARGO_SIZES:
        for row in rows.by_count(size_subject(size), over_decks("break_even")):
            players, ends = row["players"], list(reach(row))
            ends += reach(given) if (given := rows.get(size_subject(size), players, "break_even")) else ()
            alike = (boat for boat in boats if (boat["goods"], boat["players"]) == (size, players))
            ends += [boat["estimate"] for boat in alike if boat["estimate"] is not None]
            found[size, players] = Band(row, min(ends), max(ends))
    return found


def price_headlines(rows: Rows, is_first: bool) -> list[Text]:
    """The rule of thumb that holds for the most sizes at every player count, and what the deck does to it."""
    found = bands(rows)
    if not found:
        return []
    rule, effect = _rule(found), _deck_effect(found)
    return [rule, effect] if is_first else [[*rule, f" {effect}"]]  # the first headline must be short


def _rule(found: dict[tuple[int, int], Band]) -> list[Span]:
    counts = sorted({players for _, players in found})
    fair = [
        (value - size, size)
        for size in CARGO_SIZES
        if all((size, players) in found for players in counts)
        for value in found[size, counts[0]].fair
        if all(value in found[size, players].fair for players in counts)
    ]
    scope = with_players(counts)
    if not fair:
        return [Strong("No value is shown to be fair for a boat on every deck"), f" {scope}."]
    premium = Counter(premium for premium, _ in fair).most_common(1)[0][0]
    sizes = [size for one, size in fair if one == premium]
    is_run = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    goods = f"{sizes[0]} to {sizes[-1]}" if is_run else listed(sizes, "or")
    extra = f", {'plus' if premium > 0 else 'less'} ${abs(premium)}" * bool(premium)
    return [
        Strong(f"Let a boat pay $1 for each good{extra}."),
        f" That is fair for {goods} good{'s' * (sizes != [1])} {scope}.",
    ]


def _deck_effect(found: dict[tuple[int, int], Band]) -> str:
    differing = {place: band.row for place, band in found.items() if band.row["decks_differ"]}
    if not differing:
        noise = max(band.row["deck_noise"] for band in found.values())
        return f"Every deck gives about the same fair pay, to within {money(noise)}."
    (size, players), row = max(differing.items(), key=lambda one: one[1]["deck_high"] - one[1]["deck_low"])
    return (
        f"The deck matters most for {counted(size, 'good')} {with_players([players])}: the break-even runs "
        f"from {money(row['deck_low'])} to {money(row['deck_high'])}."
    )


def price_figure(rows: Rows) -> Figure | None:
    points = [
        {"size": size, "players": players, "estimate": band.row["estimate"]}
        | dict(zip(("low", "high"), reach(band.row), strict=True))
        for (size, players), band in bands(rows).items()
    ]
    if not points:
        return None
    return figures.lines(
        frame_of(points),
        "Break-even by size of cargo",
        x="size",
        x_axis="Goods in the cargo",
        axis="Dollars that the boat must pay",
        series="players",
        caption="Lines average the decks. Bands cover the noise, and any decks shown to differ.",
    )


def price_table(rows: Rows) -> list[Block]:
    table = [
        {"goods": size, "fair": listed(band.fair, "or") or None, "strong": band.strong_from}
        | {"weak": band.weak_up_to if band.weak_up_to >= 0 else None}
        | deck_cells(band.row, ".1f")
        for (size, _), band in bands(rows).items()
    ]
    if not table:
        return []
    guide = Paragraph(
        [
            Strong("To place a real card,"),
            " count the goods that it asks for, and read the row for your player count. A boat breaks even "
            "when hiring it does as much good as keeping the goods and taking an ordinary turn, and it is "
            f"fair within {money(TOLERANCE)} of that. A value that is in none of the three columns is too "
            "near the line for the chart to say: type the card in, and run this study.",
        ]
    )
    columns = [
        *(Column("goods", "Goods", "d"), PLAYERS, Column("weak", "Too weak up to, $", "d")),
        *(Column("fair", "Fair at, $"), Column("strong", "Too strong from, $", "d")),
        *deck_columns("Break-even, $", ".1f"),
    ]
    caption = (
        "Each deck has one cargo of each size, whose mix and goods change with the deck. The chart is for "
        "named goods that a player comes by in most games."
    )
    return [guide, DataTable("What a boat should pay", frame_of(table), columns, caption)]
