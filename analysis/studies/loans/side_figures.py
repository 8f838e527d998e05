"""Figures that only `findings.csv` and the workbook show. A quick study has them at one player count."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from analysis.lab.findings import Findings, Measure
from analysis.lab.metrics import described, effect, joined, level, reading
from analysis.lab.questions import Lab, Question
from analysis.lab.sizes import LOAN_EXTRAS, LOAN_SIDE
from analysis.lab.trial import LEAD, TABLE_SCORE, Trial
from analysis.stats.estimates import Estimate, mean
from analysis.stats.verdicts import FAIR, TOO_STRONG, Scale, Verdict
from analysis.studies.loans import borrowing, debt, repaying
from analysis.studies.loans.borrowing import DEBT, GAINS, LEAD_GAINED, borrowing_gain, stops_paying_scale
from analysis.studies.loans.habits import AVOIDER, BORROWER, HABITS, habit_trial, loan_trial, player
from analysis.studies.loans.terms import at_other_length, changed, rules_of, surcharge, terms_of
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.games.table import Arm, Table
from sim.inputs.policy_files import strategy_names

LOAN, WORTH = "loan", GAINS["score"]
FORGIVEN = {number: Arm("forgive_loan", amount=number) for number in (1, 2, 3, 5, 8)}
PROFIT = Scale((FAIR, TOO_STRONG), (1,))  # francs made on one loan
IS_LESS = Scale(("yes", "no"), (0,))

COST = Measure("cost_of_loan_{case}", "Score gained if that loan is forgiven")
PER_LOAN = Measure("score_per_loan", "Score that borrowing gains for each loan", signed=True, digits=1)
SLOPE = Measure(
    "naive_score_per_{case}",
    "Slope of scores against loans",
    signed=True,
    is_description=True,
    cases=("taken", "left"),
)
SCORE_WITH = Measure("score_with_{case}_loans", "Score of those with so many loans", is_description=True)
IN_A_CROWD = Measure(
    "worth_with_{case}_other_borrowers", "Score gained by debt, if the rest never borrow", signed=True
)
SCORE_SHARE = Measure(
    "score_share",
    "Debt's gain as a share of a score, in the short game less the standard",
    "share",
    signed=True,
)
HOUSE_RULE = Measure(
    "lead_{case}",
    "Lead among players who never borrow",
    signed=True,
    meaning="Lead of a borrower among avoiders, without and with `loan.heavy_interest`, and of the plain bot",
    cases=("without", "with", "with_care"),
)


def answer(lab: Lab) -> None:
    # With 3 players debt is common and the Local Court is in play.
    nearest = min(lab.tables, key=lambda table: abs(table.players - 3))
    tables = lab.tables if lab.settings.depth == "full" or lab.settings.only else [nearest]
    parts = _habits, _other_length, _forgiven_loans, _score_sheets, _arguments
    questions = [one for table in tables for part in parts for one in part(lab, table)]
    questions += [_short_for_two(lab, table) for table in lab.tables if table.players == 2]
    found = lab.keep(lab.settle(questions))
    for profit in found.where(WORTH, LOAN):
        if surcharge(terms_of(nearest)) < 0 and not profit.estimate.high < 0:  # it needs no proof by play
            profit.verdict = Verdict(TOO_STRONG)
    leads = [one for one in lab.findings.where(LEAD_GAINED, players=nearest.players) if one.subject in HABITS]
    ranking = [one.subject for one in sorted(leads, key=lambda one: -one.value)]
    is_faulty = any(one.is_surely(TOO_STRONG) for one in found.where(WORTH, LOAN))
    ranking.insert(0 if is_faulty else len(ranking), LOAN)
    for one in lab.findings:
        rank = ranking.index(one.subject) + 1 if one.subject in ranking else None
        one.more = {"length": rules_of(nearest).options.length, "rank": rank, **one.more}
    other = rules_of(at_other_length(nearest)).options.length
    _share_verdicts(lab.findings, GAINS)
    _share_verdicts(lab.findings, {field: _at_length(measure, other) for field, measure in GAINS.items()})


def _share_verdicts(findings: Findings, gains: Mapping[str, Measure]) -> None:
    """The verdict on a gain in lead stands on the rows of that gain in score and in wins too."""
    for lead in findings.where(gains[LEAD]):
        for measure in gains.values():
            findings.get(measure, lead.subject, lead.players).verdict = lead.verdict


def _at_length(measure: Measure, length: str) -> Measure:
    return replace(measure, name=f"{measure.name}_{length}")


def _asked(lab: Lab) -> list[str]:
    return [habit for habit in HABITS if habit in borrowing.NAMES or habit in (lab.settings.only or HABITS)]


def _habits(lab: Lab, table: Table) -> Iterator[Question]:
    for habit in _asked(lab):
        if habit not in borrowing.NAMES:
            yield from borrowing.habit_questions(lab, table, habit, LOAN_SIDE)
    for plan in repaying.PLANS:
        if plan not in repaying.ADVISED:
            yield repaying.plan_question(lab, table, plan)


def _other_length(lab: Lab, table: Table) -> Iterator[Question]:
    other = at_other_length(table)
    length = rules_of(other).options.length
    for one in chain(
        borrowing.debt_questions(lab, other, LOAN_EXTRAS),
        debt.ordinary_questions(lab, other, LOAN_EXTRAS),
        *(borrowing.habit_questions(lab, other, habit, LOAN_EXTRAS) for habit in _asked(lab)),
    ):
        yield replace(one, measure=_at_length(one.measure, length), more={"length": length})


def _forgiven_loans(lab: Lab, table: Table) -> Iterator[Question]:
    trial, later = lab.trial(table), list(FORGIVEN.values())[1:]

    def profit(played: Trial) -> Estimate:
        sums, counts = (
            np.sum([played.sums(arm, one) for arm in later], 0) for one in ("change.score", "due")
        )
        return terms_of(table).receive - mean(sums, counts, games_per_deal=len(later))

    yield Question(WORTH, LOAN, reading(trial, profit, *later), LOAN_SIDE, scale=PROFIT)
    for number, arm in FORGIVEN.items():
        yield Question(COST, LOAN, effect(trial, arm), LOAN_SIDE if number == 1 else LOAN_EXTRAS, case=number)


def _score_sheets(lab: Lab, table: Table) -> Iterator[Question]:
    """What players' score sheets suggest that a loan does, beside what it does."""
    trial = debt.ordinary_trial(lab, table)
    for case in SLOPE.cases:
        loans, score = described(trial, f"loans_{case}"), described(trial, "score")
        covariance = described(trial, f"loans_{case}_by_score") - loans * score
        variance = described(trial, f"loans_{case}_squared") - loans * loans
        yield Question(SLOPE, debt.ORDINARY, covariance / variance, LOAN_EXTRAS, case=case)
    for count in range(debt.MOST_LOANS_GROUPED + 1):
        score = described(trial, "group_score", count, per="group")
        yield Question(SCORE_WITH, debt.ORDINARY, score, LOAN_EXTRAS, case=count)
    score, loans = (borrowing_gain(lab, table, AVOIDER, field) for field in ("score", "loans_taken"))
    yield Question(PER_LOAN, DEBT, score / loans, LOAN_EXTRAS)


def _arguments(lab: Lab, table: Table) -> Iterator[Question]:
    """Claims that players make about loans."""
    others = [name for name in (*_asked(lab), *strategy_names(table)) if name != AVOIDER]
    leads = [level(habit_trial(lab, table, name)) for name in (AVOIDER, *others)]
    gap = joined(lambda avoiding, *rest: avoiding - min(rest, key=lambda lead: lead.value), *leads)
    yield Question(LEAD_GAINED, "avoiding_is_the_main_way_to_lose", gap, LOAN_EXTRAS, scale=IS_LESS)
    if table.players == 1:
        return

    def seated(at: Table, habit: str | None, borrowers: int = 0) -> Trial:
        habits = [habit, *[BORROWER] * borrowers, *[AVOIDER] * (at.players - 1 - borrowers)]
        return loan_trial(lab, at, tuple(player(lab, at, one) for one in habits), mix_neighbours=True)

    gains = [
        level(seated(table, BORROWER, count), "score") - level(seated(table, AVOIDER, count), "score")
        for count in range(table.players)
    ]
    yield from (Question(IN_A_CROWD, DEBT, gain, LOAN_EXTRAS, case=count) for count, gain in enumerate(gains))
    yield Question(WORTH, "debt_pays_less_in_a_crowd", gains[-1] - gains[0], LOAN_EXTRAS, scale=IS_LESS)

    terms, cured = terms_of(table), stops_paying_scale(lab, table)
    heavy = min(terms.interest + 1, MAX_AMOUNT) if terms.heavy_interest is None else terms.heavy_interest
    plain, house = (changed(table, {"loan": {"heavy_interest": rule}}) for rule in ("none", heavy))
    for case, at, habit in (
        ("without", plain, BORROWER),
        ("with", house, BORROWER),
        ("with_care", house, None),
    ):
        lead = level(seated(at, habit))
        yield Question(HOUSE_RULE, "house_rule_cures_debt", lead, LOAN_EXTRAS, case=case, scale=cured)


def _short_for_two(lab: Lab, table: Table) -> Question:
    shares = {
        rules_of(one).options.length: borrowing_gain(lab, one, AVOIDER)
        / level(habit_trial(lab, one, BORROWER), TABLE_SCORE)
        for one in (table, at_other_length(table))
    }
    gap = shares["short"] - shares["standard"]
    return Question(SCORE_SHARE, "debt_pays_less_when_short", gap, LOAN_EXTRAS, scale=IS_LESS)
