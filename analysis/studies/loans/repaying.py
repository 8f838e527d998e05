"""When to repay: the same borrower with several dates for it."""

from collections.abc import Mapping, Sequence

from analysis.experiments.trial import Trial
from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Paragraph, Section
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import discoveries
from analysis.studies.loans.bench import Bench, Challenge
from analysis.studies.loans.habits import BORROWER, Setting
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part
from analysis.studies.shared.phrases import amount

_SINGLY = {"repay_singly": 1}
# By the measure's name: its words, and the weights that make it so.
PLANS: Mapping[str, tuple[str, Mapping[str, float]]] = {
    "at_once": ("at once with any francs", {"repay_from": 0, "repay_reserve": -99} | _SINGLY),
    "when_spare": ("whenever francs are spare", {"repay_from": 0} | _SINGLY),
    "from_half": ("with spare francs from halfway", {"repay_from": 0.5} | _SINGLY),
    "from_three_quarters": ("with spare francs late in the game", {"repay_from": 0.75} | _SINGLY),
    "to_stop_interest": ("only when that lowers the interest", {"repay_from": 0, "repay_singly": 0}),
}


def when_to_repay(bench: Bench, settings: Sequence[Setting], deals: int) -> Part:
    """On deals of their own, so that every game of a plan has its twin in which the player waits."""
    seed = bench.experiment.settings.fresh_seed("repaying")

    def trial(one: Setting, weights: Mapping[str, float]) -> Trial:
        return bench.against(one.table, one.policy(BORROWER).holding(weights), one.field, deals, seed)

    tests = {
        (plan, one): Challenge(trial(one, weights), trial(one, {}))
        for plan, (_, weights) in PLANS.items()
        for one in settings
    }
    bench.play()
    gains = {plan: average(tests[plan, one].gain() for one in settings) for plan in PLANS}
    rows = [
        {"plan": PLANS[plan][0], "players": one.players, "interest": test.gain("interest_paid").value}
        | test.gain().cells()
        for (plan, one), test in tests.items()
    ]
    columns = [
        Column("plan", "Repays"),
        PLAYERS,
        Column("estimate", "Lead gained", "+.1f", ("low", "high")),
        Column("interest", "Change in interest paid", "+.1f"),
        DEALS,
    ]
    advice = _advice(gains)
    blocks: list[Block] = [
        Paragraph(advice),
        figures.bars(
            frame_of([{"plan": PLANS[plan][0].capitalize()} | gain.cells() for plan, gain in gains.items()]),
            "Repaying early, against waiting until the end",
            label="plan",
            axis="Francs of lead gained",
            reference=0,
            caption="Spare francs are those that the next feeding does not need. Averaged over the "
            "player counts.",
        ),
        Section("By player count", [DataTable("When to repay", frame_of(rows), columns)], folded=True),
    ]
    findings = [one.finding("repayment", f"lead_{plan}", test.gain()) for (plan, one), test in tests.items()]
    return Part([advice], [Section("When to repay", blocks, id="repay")], findings)


def _advice(gains: Mapping[str, Estimate]) -> str:
    clear = sorted(
        discoveries({plan: gain.p_value() for plan, gain in gains.items()}), key=lambda p: gains[p].value
    )
    better, worse = ([plan for plan in clear if sign * gains[plan].value > 0] for sign in (1, -1))
    if better:
        best = better[-1]
        text = f"Repaying {PLANS[best][0]} beats waiting until the end, by {amount(gains[best], 'francs')}."
    else:
        text = "No way of repaying early is shown to beat waiting until the end."
    if worse:
        text += f" Repaying {PLANS[worse[0]][0]} loses {amount(-gains[worse[0]], 'francs')}."
    return text
