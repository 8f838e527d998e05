"""The tournament: the ranking at each player count, and every pairing."""

from collections.abc import Sequence

from analysis.lab.tournament import REFERENCE
from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Paragraph, Section, Strong, Text
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, finding_cells, ranged
from analysis.studies.shared.phrases import READING_RANGES, title_of
from analysis.studies.strategies.results import MATTERING_GAIN, Standings

CROWDED = (
    "A strategy may do well alone and badly when the whole table follows it. This ranking counts both, so "
    "its order can differ from the one above."
)
METHOD = (
    "One seat of each entrant plays a field of each other entrant, from every seat of the same deals. A's "
    "edge on B is half the difference between what one A wins among Bs and what one B wins among As. The "
    "ranking is by each entrant's edge on the strongest mix of entrants, the one on which nobody has an edge "
    "(Nash averaging). So entering a strategy twice, or a weak one many times, changes nobody's figure. "
    "Intervals come from ranking again many times, with the deals reweighted at random."
)


def standings_part(standings: Standings, mixed: Sequence[Row]) -> Part:
    described: list[Text] = [
        [Strong(title_of(name)), f": {policy.description}" if policy.description else ""]
        for name, policy in standings.entrants.items()
    ]
    blocks: list[Block] = [
        Bullets(described),
        _shares_table(standings.shares),
        _mixed_table(mixed),
        Section("When others take a strategy up too", _ranking_blocks(standings), "crowded", folded=True),
        Section("Every pairing", _pairing_blocks(standings.pairings), id="pairings", folded=True),
    ]
    limit = "A share in mixed fields hangs on who else has entered: weak entrants raise everyone else's."
    return Part([], [Section("Which strategy is best", blocks, id="ranking")], limits=[limit])


def _shares_table(shares: Sequence[Row]) -> DataTable:
    caption = (
        "One seat follows the strategy, and the all-round bot, tuned, plays the others. The verdicts compare "
        f"the strategies. One is too strong if it is shown to win {100 * MATTERING_GAIN:g} more games in 100 "
        f"than an even share. {READING_RANGES}"
    )
    named = [row for row in shares if row["subject"] != REFERENCE]
    return _wins_table("Alone among tuned bots", named, caption, DEALS)


def _mixed_table(mixed: Sequence[Row]) -> DataTable:
    caption = (
        "Each seat plays another entrant, as far as there are enough. Every entrant sits at as many tables, "
        "and in every seat of their deals. With 2 players this is the average of its pairings."
    )
    return _wins_table("In mixed fields", mixed, caption)


def _wins_table(title: str, shares: Sequence[Row], caption: str, *further: Column) -> DataTable:
    rows = sorted(shares, key=lambda row: (row["players"], -row["estimate"]))
    frame = frame_of(row | {"name": title_of(row["subject"]), "even": 1 / row["players"]} for row in rows)
    columns = [
        PLAYERS,
        Column("name", "Strategy"),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
    ]
    return DataTable(title, frame, [*columns, *further], caption)


def _ranking_blocks(standings: Standings) -> list[Block]:
    frame = frame_of(
        edge
        | {key: 100 * edge[key] for key in ("estimate", *INTERVAL)}
        | finding_cells("share", share)
        | {"name": title_of(edge["subject"])}
        for edge, share in zip(standings.edges, standings.shares, strict=True)
    )
    columns = [
        PLAYERS,
        Column("name", "Strategy"),
        Column(
            "place", "Place", "d", ("best_place", "worst_place"), about="With the range that chance allows."
        ),
        VERDICT,
        Column(
            "estimate", "Gap to the best", "+.1f", INTERVAL, about="In wins per 100 games; 0 is the best."
        ),
        ranged("share", "Wins among tuned bots", ".1%"),
        DEALS,
    ]
    caption = "The all-round bot, tuned, is the benchmark. The verdicts compare the named strategies' gaps."
    return [Paragraph(CROWDED), DataTable("Ranking", frame, columns, caption), Paragraph(METHOD)]


def _pairing_blocks(pairings: Sequence[Row]) -> list[Block]:
    frame = frame_of(
        row | {"one": title_of(row["subject"]), "rest": title_of(row["field"])} for row in pairings
    )
    maps = [
        figures.heat_map(
            part, f"Pairings with {players} players", row="one", column="rest", centre=1 / players,
            format=".0%", axis="The one seat's share of the wins", row_axis="One seat plays",
            column_axis="All other seats play",
        )
        for (players,), part in frame.group_by("players", maintain_order=True)
    ]  # fmt: skip
    columns = [
        PLAYERS,
        Column("one", "One seat plays"),
        Column("rest", "All others play"),
        Column("estimate", "The one seat wins", ".1%", INTERVAL),
        DEALS,
    ]
    return [*maps, DataTable("Pairings", frame.filter(frame["subject"] != frame["field"]), columns)]
