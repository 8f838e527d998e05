"""What the first, second and later loans cost."""

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Note, Paragraph, Section
from analysis.studies.loans.results import FORGIVEN, LOAN, Costs
from analysis.studies.loans.terms import terms_of
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, cells


def costs_section(costs: Costs) -> Section:
    receive, points = terms_of(costs.situations[0].table).receive, []
    for one in costs.situations:
        for number, arm in FORGIVEN.items():
            cost, reached = costs.cost([number], one), one.ordinary.due_share(arm)
            row = {"players": one.players, "number": number, "reached": reached.value} | cost.cells()
            points.append(row | cells("net", receive - cost))
    columns = [
        PLAYERS,
        Column("number", "Loan", "d"),
        Column("reached", "Players who take it", ".0%"),
        Column("estimate", "Cost", ".1f", ("low", "high")),
        Column("net", f"After the {receive} it brings", "+.1f", ("net_low", "net_high")),
        DEALS,
    ]
    frame = frame_of(points)
    blocks: list[Block] = [
        Paragraph(
            "To find what a loan costs, it is torn up just after it is taken, and the player keeps the "
            "francs. The cost is the final score that this adds: the repayment, any interest, and all that "
            "the player would have given up to pay them. A player who is forgiven a first loan pays "
            "interest again from the next one."
        ),
        Note(
            "This is a loan's price alone. What it buys is a turn that need not be spent on food, so debt "
            "can pay even where each loan costs more than it brings."
        ),
        figures.lines(
            frame,
            "What a player's first, second and later loans cost",
            x="number",
            x_axis="The player's loans, in the order taken",
            axis="Francs of final score",
            panel="players",
            reference=receive,
            caption=f"For {costs.situations[0].field.name} bots. The level line is the "
            f"{counted(receive, 'franc')} that a loan brings.",
        ),
        DataTable("The cost of each loan", frame, columns),
    ]
    return Section("What one loan costs", blocks, id=LOAN, folded=not costs.is_faulty)
