"""When to repay."""

from collections.abc import Sequence

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.studies.loans.results import Repaying
from analysis.studies.loans.write.labels import BOT, PLANS, place_of
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT


def repaying_section(by_bot: Sequence[Repaying]) -> Section:
    frame = frame_of(
        place_of(one)
        | {"plan": PLANS[plan].capitalize(), "verdict": repaying.verdicts[plan, one]}
        | {"interest": repaying.interest[plan, one].value}
        | gain.cells()
        for repaying in by_bot
        for (plan, one), gain in repaying.leads.items()
    ).sort("players", maintain_order=True)
    bot = frame["bot"][0]
    columns = [
        PLAYERS,
        BOT,
        Column("plan", "Repays"),
        VERDICT,
        Column("estimate", "Lead gained", "+.1f", ("low", "high")),
        Column("interest", "Change in interest paid", "+.1f"),
        DEALS,
    ]
    blocks: list[Block] = [
        Paragraph(
            "The same borrower repays by each of these plans, and is compared with one who waits until the "
            "end. Spare francs are those that the next feeding does not need. Where the interest is the same "
            "for any debt, only repaying every loan lowers it."
        ),
        figures.heat_map(
            frame.filter(bot=bot),
            "Repaying early, against waiting until the end",
            row="plan",
            column="players",
            axis="Francs of lead gained",
            column_axis="Players",
            caption=f"For {bot} bots. The table says which differences are clear.",
        ),
        DataTable("When to repay", frame, columns),
    ]
    return Section("When to repay", blocks, id="repay")
