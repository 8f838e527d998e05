"""The report's sections, but for the one on each card."""

from itertools import groupby
from statistics import fmean, median
from typing import Any

import polars as pl

from analysis.experiments.card_trial import OWN
from analysis.experiments.card_values import RankedCard
from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Note, Paragraph, Section, Strong
from analysis.stats.estimates import average
from analysis.studies.buildings.card_measures import averaged
from analysis.studies.buildings.write import tables
from analysis.studies.buildings.write.headlines import main_table, usual_bargain
from analysis.studies.buildings.write.tables import CARD, card_cells
from analysis.studies.buildings.write.wording import Wording
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, VERDICT, cells, ranged
from analysis.studies.shared.phrases import cell_margin
from analysis.studies.shared.retests import FAILS, HOLDS, UNSETTLED

PLOTTED_CARDS, PLOTTED_SOURCES, PLOTTED_TIMINGS = 36, 15, 6
PLOT_CAPTION = (
    "Each card is shown on the side that decides its verdict. A line that only just clears the fair range "
    "is too close to call, as among so many cards a few do that by chance."
)
SOURCES = {
    "value": "printed value",
    "bonus": "end bonus",
    "fees": "fees",
    "use_and_rest": "own use and the rest",
}


def ranking(words: Wording) -> Section:
    cards = words.evidence.cards
    tolerance = fmean(card.tolerance for card in cards)
    guide = Bullets(
        [
            [
                Strong("Lead"),
                " is a player's final score less the average of the others', or the score itself in a solo "
                "game. Cards are judged by it, as a card can also win by ending the game or by taking from "
                "the others.",
            ],
            [
                Strong("To own: "),
                "how much more lead the card brings than its price would in cash. A new price or value "
                "changes that.",
            ],
            [
                Strong("To use: "),
                "the lead that a player loses if barred from its action. A new action or fee changes that.",
            ],
            [
                Strong("Par"),
                " is what the other cards do (to own: those of that price). A card is too strong or too "
                f"weak when it is clearly more than {tolerance:.1f} {words.score} from par, and fair when "
                "it is clearly nearer.",
            ],
            "A range in brackets, or a line through a dot, shows where the true average very likely lies "
            "(a 95% interval). Single games vary far more.",
        ]
    )
    blocks: list[Block] = [guide]
    if measured := [card for card in cards if card.imbalance.known]:
        blocks += [_ranked_plot(words, measured[:PLOTTED_CARDS], tolerance), _heat_map(words, measured)]
    by_count = tables.count_table(words, words.evidence.values, "By player count", of_one_card=False)
    blocks += [
        Note(
            "Any free card helps, so a large worth or win chance is no fault. What counts is the distance "
            "from par, which allows for the price."
        ),
        tables.verdict_table(words),
        Section("Each card at each player count", [by_count], folded=True),
    ]
    return Section("Ranking", blocks)


def _sided_label(words: Wording, card: RankedCard) -> str:
    return f"{words.label(card.card)}, to {card.deciding_side}"


def _ranked_plot(words: Wording, cards: list[RankedCard], tolerance: float) -> Block:
    rows = [
        {"name": _sided_label(words, card), "verdict": card.verdict} | card.imbalance.cells()
        for card in cards
    ]
    total = len(words.evidence.cards)
    return figures.ranked(
        frame_of(rows),
        "How far each card is from par",
        label="name",
        axis=f"{words.lead.capitalize()} above or below par",
        fair=(-tolerance, tolerance),
        caption=f"The first {len(cards)} of the {total} cards in the ranking. " * (len(cards) < total)
        + PLOT_CAPTION,
    )


def _heat_map(words: Wording, cards: list[RankedCard]) -> Block:
    rows: list[dict[str, Any]] = [
        {"name": _sided_label(words, card), "players": value.players}
        | value.sides[card.deciding_side].imbalance.cells()
        for card in sorted(cards, key=lambda card: card.imbalance.value, reverse=True)
        for value in card.values
    ]
    order = {"players": sorted({row["players"] for row in rows})}
    margin = median(row["high"] - row["estimate"] for row in rows if row["estimate"] is not None)
    # The map takes its columns in the order in which they first appear.
    first_row = pl.DataFrame(order).with_columns(name=pl.lit(rows[0]["name"]))
    return figures.heat_map(
        pl.concat([first_row, frame_of(rows)], how="diagonal_relaxed"),
        "Distance from par, by player count",
        row="name",
        column="players",
        axis=f"{words.lead} above or below par",
        column_axis="Players",
        caption=f"{cell_margin(margin)}, so small differences along a row are chance.",
    )


def prices(words: Wording) -> Section | None:
    cards = sorted(main_table(list(words.evidence.cards)), key=lambda card: card.card.cost or 0)
    rows = []
    for price, group in groupby(cards, key=lambda card: card.card.cost):
        sides = [card.sides[OWN] for card in group]
        rows.append(
            {"price": price, "line": "cards of this price"} | average(side.edge for side in sides).cells()
        )
        rows.append({"price": price, "line": "par"} | average(side.par for side in sides).cells())
    if len(rows) < 6 or not usual_bargain(words):
        return None
    figure = figures.lines(
        frame_of(rows),
        "Are cards worth their price?",
        x="price",
        x_axis=f"Printed price, in {words.money}",
        axis=f"{words.lead.capitalize()} from the card instead of its price",
        series="line",
        reference=0,
        caption="Above zero, a player is better off with the card than with its price in cash.",
    )
    bargains = sum(card.sides[OWN].edge.low > 0 for card in cards)
    losses = sum(card.sides[OWN].edge.high < 0 for card in cards)
    count = f"Of {len(cards)} cards, {bargains} clearly beat their price and {losses} clearly fall short."
    return Section("Prices", [Paragraph(f"{usual_bargain(words)} {count}"), figure])


def sources(words: Wording) -> Section:
    measured = [card for card in words.evidence.cards if averaged(card, "worth").known]
    measured.sort(key=lambda card: averaged(card, "worth").value, reverse=True)
    rows = [
        {
            "name": words.label(card.card),
            "source": label,
            "estimate": averaged(card, f"worth_from_{part}").value,
        }
        for card in measured[:PLOTTED_SOURCES]
        for part, label in SOURCES.items()
    ]
    blocks: list[Block] = [Section("Every card's sources", [tables.sources_table(words)], folded=True)]
    if rows:
        axis = f"{words.score.capitalize()} of final score"
        caption = (
            "The cards with the highest worth. “The rest” is below zero when the gift takes the place of "
            "something that the player would have gained anyway."
        )
        title = "What a gift of the card brings"
        blocks.insert(
            0,
            figures.bars(
                frame_of(rows), title, label="name", axis=axis, series="source", stacked=True, caption=caption
            ),
        )
    return Section("Where the worth comes from", blocks)


def timing(words: Wording) -> Section | None:
    evidence = words.evidence
    cards = {card.card.id: card.card for card in evidence.cards}
    rows = [
        card_cells(words, cards[one.subject])
        | {"players": one.players, "round": one.round}
        | cells("worth", one.worth)
        | cells("lead", one.lead)
        | {"deals": one.worth.deals}
        for one in evidence.timings
    ]
    if not rows:
        return None
    frame = frame_of(rows)
    usual = [one for one in evidence.timings if one.players == evidence.usual_players]
    first_cards = list(dict.fromkeys(one.subject for one in usual))[:PLOTTED_TIMINGS]
    plotted = frame_of(
        [
            {"card": words.label(cards[one.subject]), "round": one.round, "line": line} | estimate.cells()
            for one in usual
            if one.subject in first_cards
            for line, estimate in (("own score (worth)", one.worth), ("lead", one.lead))
        ]
    )
    columns = [CARD, PLAYERS, Column("round", "Round", "d"), ranged("worth", "Worth", ".1f")]
    columns += [ranged("lead", "Lead added", ".1f"), Column("deals", "Deals", ",d")]
    blocks: list[Block] = [
        Paragraph(
            "Here a player is given the card at the start of a set round, even before it would have come up. "
            "Only games in which no player owns it by then are counted."
        ),
        figures.lines(
            plotted,
            f"Worth by the round it is gained in, {with_players([evidence.usual_players])}",
            x="round",
            x_axis="Round",
            axis=f"{words.score.capitalize()} added",
            series="line",
            panel="card",
            caption="The first cards of the ranking.",
        ),
        Section("Every card by round", [DataTable("Worth by round", frame, columns)], folded=True),
    ]
    return Section("Early or late", blocks)


def pairs(words: Wording) -> Section | None:
    found = words.evidence.pairs
    if not found:
        return None
    rows = [
        card_cells(words, pair.first)
        | {"other": words.label(pair.second), "confirmed": pair.confirmed}
        | cells("together", pair.together)
        | cells("extra", pair.extra)
        for pair in found
    ]
    columns = [
        CARD,
        Column("other", "With"),
        ranged("together", "Lead from both", ".1f"),
        ranged(
            "extra",
            "Extra",
            about="Beyond the two cards' own gains and, if many pairs were tried, a usual pair's extra.",
        ),
        Column("confirmed", "Confirmed", about="The extra is clearly above zero."),
    ]
    text = (
        "Pairs among the strongest cards were given to one player in round 1, "
        f"{with_players([found[0].players])}. The best were then played again on fresh deals, which give "
        f"the figures here: {sum(pair.confirmed for pair in found)} of {len(found)} held up. Other cards' "
        "pairs were not tried."
    )
    return Section(
        "Strongest pairs",
        [Paragraph(text), DataTable("Pairs", frame_of(rows), columns, f"In {words.score}.")],
    )


def other_bots(words: Wording) -> Section | None:
    cards = {card.card.id: card for card in words.evidence.cards}
    rows = [
        card_cells(words, cards[test.subject].card)
        | {"verdict": cards[test.subject].verdict, "players": test.players, "policy": test.policy}
        | {"outcome": test.outcome, "deals": test.imbalance.deals}
        | cells("distance", test.imbalance)
        for test in sorted(words.evidence.retests, key=lambda test: list(cards).index(test.subject))
    ]
    if not rows:
        return None
    columns = [CARD, VERDICT, PLAYERS, Column("policy", "The player follows")]
    columns += [
        ranged("distance", "From par"),
        Column("outcome", "The verdict"),
        Column("deals", "Deals", ",d"),
    ]
    outcomes = frame_of(rows)["outcome"].to_list()
    held, failed, unsettled = (outcomes.count(outcome) for outcome in (HOLDS, FAILS, UNSETTLED))
    text = (
        "A verdict might only reflect one way of playing. So it was tested again on fresh deals, with the "
        "studied player following another strategy or, for the top findings, looking ahead (rollout). Of "
        f"{len(rows)} such tests, the verdict holds in {held}, does not hold in {failed}, and needs more "
        f"games in {unsettled}."
    )
    table = DataTable("Under other bots", frame_of(rows), columns)
    return Section("Other ways of playing", [Paragraph(text), Section("Every test", [table], folded=True)])


def bans_and_play(words: Wording) -> Section:
    warning = Note(
        "“Win rate when owned” is not what a card is worth. A player who is already winning can afford more "
        "cards, so it flatters dear ones. “Win chance added” is the card's own doing."
    )
    return Section(
        "Bans and ordinary play",
        [
            Section("What is lost without each card", [tables.bans_table(words)], folded=True),
            Section(
                "How often each is built, bought and used", [warning, tables.play_table(words)], folded=True
            ),
        ],
    )
