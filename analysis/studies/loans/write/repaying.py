"""When to repay."""

from collections.abc import Mapping, Sequence

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.estimates import Estimate
from analysis.studies.loans.results import Repaying
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part
from analysis.studies.shared.phrases import amount

PLANS = {
    "at_once": "at once with any francs",
    "when_spare": "whenever francs are spare",
    "from_half": "with spare francs from halfway",
    "from_three_quarters": "with spare francs late in the game",
    "to_stop_interest": "only when that lowers the interest",
}


def repaying_part(repaying: Repaying) -> Part:
    gains = repaying.gains
    rows = [
        {"plan": PLANS[plan], "players": one.players, "interest": repaying.interest[plan, one].value}
        | gain.cells()
        for (plan, one), gain in repaying.leads.items()
    ]
    columns = [
        Column("plan", "Repays"),
        PLAYERS,
        Column("estimate", "Lead gained", "+.1f", ("low", "high")),
        Column("interest", "Change in interest paid", "+.1f"),
        DEALS,
    ]
    advice = _advice(gains, repaying.clear)
    blocks: list[Block] = [
        Paragraph(advice),
        figures.bars(
            frame_of([{"plan": PLANS[plan].capitalize()} | gain.cells() for plan, gain in gains.items()]),
            "Repaying early, against waiting until the end",
            label="plan",
            axis="Francs of lead gained",
            reference=0,
            caption="Spare francs are those that the next feeding does not need. Averaged over the "
            "player counts.",
        ),
        Section("By player count", [DataTable("When to repay", frame_of(rows), columns)], folded=True),
    ]
    return Part([advice], [Section("When to repay", blocks, id="repay")])


def _advice(gains: Mapping[str, Estimate], clear: Sequence[str]) -> str:
    better, worse = ([plan for plan in clear if sign * gains[plan].value > 0] for sign in (1, -1))
    if better:
        best = better[-1]
        text = f"Repaying {PLANS[best]} beats waiting until the end, by {amount(gains[best], 'francs')}."
    else:
        text = "No way of repaying early is shown to beat waiting until the end."
    if worse:
        text += f" Repaying {PLANS[worse[0]]} loses {amount(-gains[worse[0]], 'francs')}."
    return text
