"""Whether to borrow."""

from collections.abc import Mapping, Sequence

import polars as pl

from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Section, Span, Strong, Text
from analysis.stats.estimates import UNKNOWN
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.habits import AVOIDER, BORROWER, Situation, main_of
from analysis.studies.loans.results import DEBT, DebtRetest, Standings
from analysis.studies.loans.write.labels import BOT, LENGTH, place_of
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, cells, ranged
from analysis.studies.shared.phrases import READING_RANGES, amount, title_of


def debt_figure(standings: Sequence[Standings]) -> Figure:
    rows = [
        place_of(one) | (one.debt() if one.has_debt else UNKNOWN).cells()
        for bot in standings
        for one in main_of(bot.situations)
    ]
    return figures.lines(
        frame_of(rows).with_columns(bot=pl.format("{} bots", "bot")),
        "What debt gains over avoiding it",
        x="players",
        x_axis="Players",
        axis="Francs gained by borrowing",
        series="bot",
        reference=0,
        caption=""
        if all(row["estimate"] is not None for row in rows)
        else "It leaves out tables with too few loans.",
    )


def debt_section(standings: Sequence[Standings], replays: Sequence[Span], retests: Section) -> Section:
    rows = []
    for one, verdict in (case for bot in standings for case in bot.debt_verdicts.items()):
        row = place_of(one) | {"verdict": verdict} | one.debt().cells() | cells("score", one.debt("score"))
        for name in (BORROWER, AVOIDER):
            row[f"{name}_win"] = one.trials[name].level("win").value if one.players > 1 else None
            row[f"{name}_loans_taken"] = one.trials[name].level("loans_taken").value
        rows.append(row | {"usual_loans": one.ordinary.described("loans_taken").value})
    columns = [
        PLAYERS,
        BOT,
        LENGTH,
        Column("verdict", "Debt"),
        Column("estimate", "Lead gained", "+.1f", ("low", "high")),
        ranged("score", "Score gained"),
        Column(f"{BORROWER}_win", "Borrower wins", ".0%"),
        Column(f"{AVOIDER}_win", "Avoider wins", ".0%"),
        Column(f"{BORROWER}_loans_taken", "Borrower's loans", ".1f"),
        Column(f"{AVOIDER}_loans_taken", "Avoider's loans", ".1f"),
        Column("usual_loans", "Usual loans", ".1f", about="What the bot takes when it has no fixed habit."),
    ]
    guide: list[Text] = [
        [
            "The rules allow a loan only when a player cannot pay for food or interest. So the choice is "
            "whether to spend turns on food. Here one player either avoids loans at any cost or lets feeding "
            "force them, on the same deals and against the same opponents.",
            *replays,
        ],
        [Strong("Lead"), " is a player's final score less the average of any opponents, in francs."],
        READING_RANGES,
    ]
    if len(standings) > 1:
        deciding, screening = (bot.situations[0].field.name for bot in standings)
        guide.append(
            f"The advice is from games of {deciding} bots, which weigh what a move denies a rival, such as "
            f"staying on the Wharf or the Local Court. The simpler {screening} bots are a second opinion."
        )
    caption = (
        f"Debt pays, or loses, when that is clearly by more than {MATTERING_SHARE:.0%} of an average score. "
        "Where it seldom arises, the gap between the two players is not due to loans."
    )
    table = DataTable("Borrowing against avoiding", frame_of(rows), columns, caption)
    return Section("Whether to borrow", [Bullets(guide), table, retests], id=DEBT)


def retests_section(situation: Situation, retests: Mapping[str, DebtRetest]) -> Section:
    rows = [
        {"policy": title_of(name), "outcome": one.outcome, "deals": one.gain.deals}
        | {"borrower": one.borrower_loans, "avoider": one.avoider_loans}
        | cells("gain", one.gain)
        for name, one in retests.items()
    ]
    columns = [
        Column("policy", "The player follows"),
        ranged("gain", "Lead gained by borrowing"),
        Column("outcome", "The result"),
        Column("borrower", "Borrower's loans", ".1f"),
        Column("avoider", "Avoider's loans", ".1f"),
        DEALS,
    ]
    caption = (
        f"For {situation.field.name} bots {with_players([situation.players])}, borrowing is worth "
        f"{amount(situation.debt(), 'francs', '+.1f')}. Here the player follows another strategy or looks "
        "ahead (rollout), on fresh deals and with no further tuning. “Not settled” means too few games."
    )
    blocks: list[Block] = [DataTable("Debt under other bots", frame_of(rows), columns, caption)]
    return Section("Other ways of playing", blocks, folded=True)
