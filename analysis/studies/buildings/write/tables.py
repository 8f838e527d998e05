"""The report's tables of cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.experiments.card_values import CardValue
from analysis.report.document import Column, DataTable, Text
from analysis.studies.buildings.card_measures import MEASURES, averaged
from analysis.studies.buildings.write.wording import Wording, cause_of
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, ranged
from analysis.studies.shared.phrases import section_id
from sim.contract import Card

CARD = Column("card", "Card", link="section")


def card_cells(words: Wording, card: Card) -> dict[str, Any]:
    return {"card": words.label(card), "section": section_id(card), "subject": card.id, "price": card.cost}


def measure_table(words: Wording, title: str, columns: Sequence[Column], caption: Text) -> DataTable:
    """A row for each card, averaged over the player counts. A column's key is its measure."""
    rows = []
    for card in words.evidence.cards:
        rank = words.evidence.ranks[card.card.id]
        row = card_cells(words, card.card) | cells("distance", card.imbalance)
        row |= {"rank": rank, "verdict": card.verdict, "cause": cause_of(card), "value": card.card.value}
        row |= {"text": card.card.text, "provenance": card.card.provenance}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, averaged(card, key))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns, caption)


def verdict_table(words: Wording) -> DataTable:
    columns = [
        Column("rank", "Rank", "d"),
        CARD,
        VERDICT,
        Column("cause", "Why"),
        ranged(
            "distance",
            "From par",
            about=f"In {words.lead}: to own or to use, whichever decides the verdict.",
        ),
        Column("price", "Price", "d", about="Printed. A dash means that the card cannot be bought."),
        *_price_columns(words),
        *_worth_columns(words),
    ]
    return measure_table(words, "Verdicts", columns, "Averages over the player counts, gravest first.")


def count_table(words: Wording, values: Sequence[CardValue], title: str, of_one_card: bool) -> DataTable:
    columns = [
        PLAYERS,
        VERDICT,
        *_worth_columns(words),
        _price_columns(words)[0],
        ranged("own_imbalance", "To own, from par"),
        ranged("use_imbalance", "To use, from par"),
        Column("deals", "Deals", ",d", about="Those in which the card came up."),
    ]
    rows = []
    for value in values:
        row = card_cells(words, value.card)
        row |= {"players": value.players, "verdict": value.verdict, "deals": value.worth.deals}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, MEASURES[key].of(value))
        rows.append(row)
    if of_one_card:
        return DataTable(
            title, frame_of(rows), [replace(column, about="") for column in columns], sheet=False
        )
    return DataTable(title, frame_of(rows), [CARD, *columns])


def sources_table(words: Wording) -> DataTable:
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
    return measure_table(
        words, "Sources of worth", columns, f"In {words.score}, averaged over the player counts."
    )


def bans_table(words: Wording) -> DataTable:
    columns = [
        CARD,
        ranged(
            "ban_own_loss", "Loss if barred from owning", ".1f", "Below zero: the bot does better without it."
        ),
        ranged("ban_use_loss", "Loss if barred from using", ".1f"),
        ranged("removal_score_change", "Removed: average score"),
        ranged("removal_rounds_change", "Removed: rounds", "+.2f"),
    ]
    caption = (
        f"Losses are in {words.lead}. A ban applies to one player; removal takes the card from everyone."
    )
    return measure_table(words, "Bans and removal", columns, caption)


def play_table(words: Wording) -> DataTable:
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
    return measure_table(
        words, "Ordinary play", columns, "Games with no experiment, averaged over the player counts."
    )


def provenance_table(words: Wording) -> DataTable:
    columns = [
        CARD,
        Column("subject", "Id"),
        Column("text", "What it does"),
        Column("provenance", "Provenance"),
    ]
    return measure_table(words, "Cards and provenance", columns, "")


def _worth_columns(words: Wording) -> list[Column]:
    return [
        ranged(
            "worth",
            "Worth",
            ".1f",
            f"The {words.score} of final score that a player gains by getting it free.",
        ),
        ranged("lead", "Lead added", ".1f", "The same, less what the other players gain on average."),
        ranged("win_share", "Win chance added", "+.1%", "By getting it free. +5% takes 25% to 30%."),
    ]


def _price_columns(words: Wording) -> list[Column]:
    return [
        ranged(
            "fair_price",
            "Fair price",
            ".1f",
            f"The cash, in {words.money}, that does as much good as the card.",
        ),
        ranged(
            "par_price",
            "Par price",
            ".1f",
            "The price at which it would be as good a buy as the other cards.",
        ),
    ]
