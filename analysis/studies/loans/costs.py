"""What the first, second and later loans cost, and whether a loan is a source of money."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.experiments.sizes import play_to_target
from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Note, Paragraph, Section, Span, Strong
from analysis.stats.estimates import Estimate, average, known_average, mean
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, judge
from analysis.studies.loans.bench import Bench, terms_of
from analysis.studies.loans.habits import Setting
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, Part, cells
from analysis.studies.shared.phrases import amount
from sim.games.table import Arm

LOAN = "loan"
FORGIVEN = {number: Arm("forgive_loan", amount=number) for number in (1, 2, 3, 5, 8)}
FIRST, LATER = [1], [number for number in FORGIVEN if number > 1]
TOLERANCE = 1.0  # francs of profit on one loan


@dataclass(frozen=True)
class Costs:
    settings: Sequence[Setting]

    @classmethod
    def play(cls, bench: Bench, settings: Sequence[Setting], deals: int) -> "Costs":
        def play(wanted: Mapping[tuple[Setting, Arm], int]) -> None:
            for (setting, arm), count in wanted.items():
                bench.want(setting.ordinary, count, [arm])
            bench.play()

        wanted = {(setting, arm): deals for setting in settings for arm in FORGIVEN.values()}
        target = bench.experiment.settings.target_error
        play_to_target(play, wanted, lambda case: [case[0].ordinary.effect(case[1])], target)
        return cls(settings)

    def cost(self, numbers: Sequence[int], setting: Setting | None = None) -> Estimate:
        """The score that a player gains when such a loan is forgiven, over all the games that have one."""
        arms = [
            (one.ordinary, FORGIVEN[n]) for one in ([setting] if setting else self.settings) for n in numbers
        ]
        sums, counts = (
            np.sum([trial.sums(arm, column) for trial, arm in arms], axis=0)
            for column in ("change.score", "due")
        )
        return mean(sums, counts, games_per_deal=len(numbers))

    def profit(self, setting: Setting | None = None) -> Estimate:
        """Of a loan after the first, which brings no further interest."""
        return terms_of(self.settings[0].table).receive - self.cost(LATER, setting)

    @property
    def paper_profit(self) -> int:
        terms = terms_of(self.settings[0].table)
        return terms.receive - min(terms.repay, terms.end_penalty)

    def verdict(self, setting: Setting | None = None) -> str:
        """A profit in the terms themselves needs no proof, unless play shows that it cannot be had."""
        profit = self.profit(setting)
        if self.paper_profit > 0 and not profit.high < 0:
            return TOO_STRONG
        profits = {one: self.profit(one) for one in (None, *self.settings)}
        if judge(profits, TOLERANCE)[setting] == TOO_STRONG:
            return TOO_STRONG
        return FAIR if profit.high <= TOLERANCE else TOO_CLOSE


def costs_part(costs: Costs) -> Part:
    receive, points, findings = terms_of(costs.settings[0].table).receive, [], []
    for one in costs.settings:
        findings.append(one.finding(LOAN, "worth", costs.profit(one), costs.verdict(one)))
        for number, arm in FORGIVEN.items():
            cost, reached = costs.cost([number], one), one.ordinary.due_share(arm)
            findings.append(one.finding(LOAN, f"cost_of_loan_{number}", cost))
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
    headline = _fault(costs) if costs.verdict() == TOO_STRONG else _first_and_later(costs)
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
    return Part([headline], [Section("What one loan costs", blocks, id=LOAN)], findings)


def _first_and_later(costs: Costs) -> list[Span]:
    first, later = costs.cost(FIRST), costs.cost(LATER)
    if not (first.known and later.known):
        return ["Too few loans were taken to measure what one costs."]
    gap = first - later
    comparison = "more" if gap.low > 0 else "less" if gap.high < 0 else "neither clearly more nor less"
    return [
        Strong(f"A first loan costs {comparison} than a later one:"),
        f" {amount(first, 'francs')} of final score against {amount(later)}, for the "
        f"{terms_of(costs.settings[0].table).receive} that each brings. That is before "
        "the turn that it saves on finding food.",
    ]


def _fault(costs: Costs) -> list[Span]:
    terms, cost = terms_of(costs.settings[0].table), costs.cost(LATER)
    way_out = "to repay" if terms.repay <= terms.end_penalty else "if it is never repaid"
    text = f" It brings {counted(terms.receive, 'franc')}"
    text += f" and costs {terms.receive - costs.paper_profit} {way_out}." if costs.paper_profit > 0 else "."
    if cost.known:
        text += f" In play each loan after the first costs {amount(cost, 'francs')} of final score."
    taken = average(one.ordinary.described("loans_taken") for one in costs.settings)
    debt = known_average(one.debt() for one in costs.settings)
    text += f" Players take {taken.value:.1f} loans a game"
    text += f", and borrowing is worth {amount(debt, 'francs', '+.0f')} of lead." if debt.known else "."
    if len(costs.settings) > 1 and all(costs.verdict(one) == TOO_STRONG for one in costs.settings):
        text += " This holds at every player count."
    return [Link("The loan", LOAN), " is ", Strong(TOO_STRONG), ": it pays out more than it costs.", text]
