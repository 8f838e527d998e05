"""What the first, second and later loans cost, and whether a loan is a source of money."""

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Note, Paragraph, Section, Span, Strong
from analysis.stats.estimates import average, known_average
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.loans.results import FIRST, FORGIVEN, LATER, LOAN, Costs
from analysis.studies.loans.terms import terms_of
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part, cells
from analysis.studies.shared.phrases import amount


def costs_part(costs: Costs) -> Part:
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
    pooled = [{"number": number} | costs.cost([number]).cells() for number in FORGIVEN]
    headline = _fault(costs) if costs.verdicts[None] == TOO_STRONG else _first_and_later(costs)
    blocks: list[Block] = [
        Paragraph(headline),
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
            frame_of(pooled),
            "What a player's first, second and later loans cost",
            x="number",
            x_axis="The player's loans, in the order taken",
            axis="Francs of final score",
            reference=receive,
            caption=f"All player counts together. The level line is the {counted(receive, 'franc')} that a "
            "loan brings.",
        ),
        Section(
            "By player count", [DataTable("The cost of each loan", frame_of(points), columns)], folded=True
        ),
    ]
    return Part([headline], [Section("What one loan costs", blocks, id=LOAN)])


def _first_and_later(costs: Costs) -> list[Span]:
    first, later = costs.cost(FIRST), costs.cost(LATER)
    if not (first.known and later.known):
        return ["Too few loans were taken to measure what one costs."]
    gap = first - later
    comparison = "more" if gap.low > 0 else "less" if gap.high < 0 else "neither clearly more nor less"
    return [
        Strong(f"A first loan costs {comparison} than a later one:"),
        f" {amount(first, 'francs')} of final score against {amount(later)}, for the "
        f"{terms_of(costs.situations[0].table).receive} that each brings. That is before "
        "the turn that it saves on finding food.",
    ]


def _fault(costs: Costs) -> list[Span]:
    terms, cost = terms_of(costs.situations[0].table), costs.cost(LATER)
    way_out = "to repay" if terms.repay <= terms.end_penalty else "if it is never repaid"
    text = f" It brings {counted(terms.receive, 'franc')}"
    text += f" and costs {terms.receive - costs.paper_profit} {way_out}." if costs.paper_profit > 0 else "."
    if cost.known:
        text += f" In play each loan after the first costs {amount(cost, 'francs')} of final score."
    taken = average(one.ordinary.described("loans_taken") for one in costs.situations)
    debt = known_average(one.debt() for one in costs.situations)
    text += f" Players take {taken.value:.1f} loans a game"
    text += f", and borrowing is worth {amount(debt, 'francs', '+.0f')} of lead." if debt.known else "."
    if len(costs.situations) > 1 and all(costs.verdicts[one] == TOO_STRONG for one in costs.situations):
        text += " This holds at every player count."
    return [Link("The loan", LOAN), " is ", Strong(TOO_STRONG), ": it pays out more than it costs.", text]
