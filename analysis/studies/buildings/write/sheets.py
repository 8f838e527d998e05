"""The tables that only the workbook has: gifts, prices, bans, timing and pairs."""

from collections.abc import Sequence

from analysis.report.document import Column, DataTable, Text
from analysis.studies.buildings.card_measures import MEASURES, averaged
from analysis.studies.buildings.results import Evidence
from analysis.studies.buildings.write.card_pages import overall_verdict
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.buildings.write.sections import CARD, card_cells
from analysis.studies.shared.fault_phrases import verdict_phrase
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, cells, ranged


def sheets(reading: Reading, evidence: Evidence) -> list[DataTable]:
    makers = (_verdict_table, _count_table, _sources_table, _timing_table, _pairs_table, _retests_table)
    tables = [make(reading, evidence) for make in (*makers, _bans_table, _play_table)]
    return [table for table in tables if table.frame.height]


def _causes(reading: Reading, subject: str) -> str:
    faults = (fault for fault in reading.faults if fault.subject == subject)
    return "; ".join(verdict_phrase(fault).removeprefix("is ") for fault in faults)


def _timing_table(reading: Reading, evidence: Evidence) -> DataTable:
    rows = [
        card_cells(reading, one.subject)
        | {"players": one.players, "round": one.round, "deals": one.worth.deals}
        | cells("worth", one.worth)
        | cells("lead", one.lead)
        for one in evidence.timings
    ]
    columns = [CARD, PLAYERS, Column("round", "Round", "d"), ranged("worth", "Worth", ".1f")]
    columns += [ranged("lead", "Lead added", ".1f"), DEALS]
    caption = "The card is given at the start of that round, in games where no player owns it by then."
    return DataTable("Worth by round", frame_of(rows), columns, caption)


def _pairs_table(reading: Reading, evidence: Evidence) -> DataTable:
    rows = [
        card_cells(reading, pair.first.id)
        | {"other": reading.label(pair.second.id), "confirmed": pair.confirmed}
        | cells("together", pair.together)
        | cells("extra", pair.extra)
        for pair in evidence.pairs
    ]
    extra = "Beyond the two cards' own gains and, if many pairs were tried, a usual pair's extra."
    columns = [CARD, Column("other", "With"), ranged("together", "Lead from both", ".1f")]
    columns += [ranged("extra", "Extra", about=extra)]
    columns += [Column("confirmed", "Confirmed", about="The extra is clearly above zero.")]
    caption = f"Both are given in round 1, on fresh deals. In {reading.unit}."
    return DataTable("Pairs", frame_of(rows), columns, caption)


def _retests_table(reading: Reading, evidence: Evidence) -> DataTable:
    rows = [
        card_cells(reading, test.subject)
        | {"verdict": overall_verdict(reading, test.subject), "players": test.players, "policy": test.policy}
        | {"outcome": test.outcome, "deals": test.imbalance.deals}
        | cells("distance", test.imbalance)
        for test in evidence.retests
    ]
    columns = [CARD, VERDICT, PLAYERS, Column("policy", "The player follows"), ranged("distance", "From par")]
    columns += [Column("outcome", "The verdict", about="Whether the card stays far from par."), DEALS]
    return DataTable("Under other bots", frame_of(rows), columns)


def _measure_table(
    reading: Reading, evidence: Evidence, title: str, columns: Sequence[Column], caption: Text
) -> DataTable:
    """A row for each card, averaged over the player counts. A column's key is its measure."""
    rows = []
    for card in evidence.cards:
        rank = evidence.ranks[card.card.id]
        row = card_cells(reading, card.card.id) | cells("distance", card.imbalance)
        row |= {
            "rank": rank,
            "verdict": overall_verdict(reading, card.card.id),
            "cause": _causes(reading, card.card.id),
            "value": card.card.value,
        }
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, averaged(card, key))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns, caption)


def _verdict_table(reading: Reading, evidence: Evidence) -> DataTable:
    columns = [
        Column("rank", "Rank", "d"),
        CARD,
        VERDICT,
        Column("cause", "Why"),
        ranged(
            "distance",
            "From par",
            about=f"In {reading.unit} of lead: to own or to use, whichever is further from the other cards.",
        ),
        Column("price", "Price", "d", about="Printed. A dash means that the card cannot be bought."),
        *_price_columns(),
        *_worth_columns(reading),
    ]
    return _measure_table(
        reading,
        evidence,
        "Verdicts",
        columns,
        "The gravest verdict at any player count. The figures are averages over the counts.",
    )


def _count_table(reading: Reading, evidence: Evidence) -> DataTable:
    columns = [
        PLAYERS,
        VERDICT,
        *_worth_columns(reading),
        _price_columns()[0],
        ranged("own_imbalance", "To own, from par"),
        ranged("use_imbalance", "To use, from par"),
        Column("deals", "Deals", ",d", about="Those in which the card came up."),
    ]
    rows = []
    for value in evidence.values:
        row = card_cells(reading, value.card.id)
        row |= {
            "players": value.players,
            "verdict": reading.rows(value.card.id, "worth")[value.players]["verdict"],
            "deals": value.worth.deals,
        }
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, MEASURES[key].of(value))
        rows.append(row)
    return DataTable("By player count", frame_of(rows), [CARD, *columns])


def _sources_table(reading: Reading, evidence: Evidence) -> DataTable:
    columns = [
        CARD,
        ranged("worth", "Worth"),
        Column("value", "Printed value", "d"),
        ranged(
            "worth_from_value",
            "From value",
            about="Below the printed value if the player would often gain the card anyway, or sells it.",
        ),
        ranged("worth_from_bonus", "From end bonus"),
        ranged("worth_from_fees", "From fees"),
        ranged(
            "worth_from_use_and_rest",
            "From own use and the rest",
            about="What is left: free use, symbols and cost saved, less whatever it takes the place of.",
        ),
        ranged("extra_own_uses", "Extra uses", about="How many more times the player uses it for owning it."),
    ]
    return _measure_table(
        reading, evidence, "Sources of worth", columns, f"In {reading.unit}, averaged over the player counts."
    )


def _bans_table(reading: Reading, evidence: Evidence) -> DataTable:
    columns = [
        CARD,
        ranged(
            "ban_own_loss", "Loss if barred from owning", ".1f", "Below zero: the bot does better without it."
        ),
        ranged("ban_use_loss", "Loss if barred from using", ".1f"),
        ranged("removal_score_change", "Removed: average score"),
        ranged("removal_rounds_change", "Removed: rounds", "+.2f"),
    ]
    caption = f"Losses are in {reading.unit} of lead. A ban is on one player; a removal is for everyone."
    return _measure_table(reading, evidence, "Bans and removal", columns, caption)


def _play_table(reading: Reading, evidence: Evidence) -> DataTable:
    columns = [
        CARD,
        Column(
            "appeared_share",
            "Comes up",
            ".0%",
            about="In ordinary deals. The other columns count only games in which it does.",
        ),
        Column("appeared_round", "In round", ".1f"),
        Column("built_share", "Built", ".0%"),
        Column("bought_share", "Bought", ".0%"),
        Column("gained_round", "Gained in round", ".1f"),
        Column("uses", "Uses a game", ".2f"),
        ranged(
            "win_rate_when_owned",
            "Win rate when owned",
            ".0%",
            "A description, not a value: players who are already ahead gain more cards.",
        ),
        ranged(
            "win_share", "Win chance added", "+.1%", "From the gift experiment: what the card itself causes."
        ),
    ]
    return _measure_table(
        reading,
        evidence,
        "Ordinary play",
        columns,
        "Games with no experiment, averaged over the player counts.",
    )


def _worth_columns(reading: Reading) -> list[Column]:
    return [
        ranged(
            "worth",
            "Worth",
            ".1f",
            f"The {reading.unit} of final score that a player gains by getting it free.",
        ),
        ranged("lead", "Lead added", ".1f", "The same, less what the other players gain on average."),
        ranged("win_share", "Win chance added", "+.1%", "By getting it free. +5% takes 25% to 30%."),
    ]


def _price_columns() -> list[Column]:
    return [
        ranged(
            "fair_price",
            "Fair price",
            ".1f",
            "The cash that does as much good as the card.",
        ),
        ranged(
            "par_price",
            "Par price",
            ".1f",
            "The price at which it would be as good a buy as the other cards.",
        ),
    ]
