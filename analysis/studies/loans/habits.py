"""Ways to handle debt, each played by the deciding bot in one seat."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from analysis.lab.findings import Measure
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.lab.trial import Trial
from analysis.learning.shifts import free_weights, shifted
from analysis.studies.loans.terms import printed_terms, surcharge, terms_of
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import load_policy

BORROWER, WARY, AVOIDER = "borrow_and_carry", "wary_of_loans", "never_borrow"
HABITS = (BORROWER, WARY, AVOIDER, "repay_at_once", "spend_down", "local_court")
LOAN_COUNTS = {
    field: Measure(field, label, "number", digits=1, is_description=True)
    for field, label in {
        "loans_taken": "Loans taken",
        "loans_repaid": "Loans repaid",
        "loans_cancelled": "Loans cancelled in court",
        "loans_left": "Loans left at the end",
        "interest_paid": "Francs of interest paid",
    }.items()
}
TAKEN = LOAN_COUNTS["loans_taken"]
COURT_TRUST = 0.1  # at its usual trust in the heuristic, `expert` would pass the court by


def habit_trial(lab: Lab, table: Table, habit: str | None, seed: int | None = None) -> Trial:
    """One seat has the habit, if any. The others have none."""
    seat, rival = player(lab, table, habit), player(lab, table, None)
    return loan_trial(lab, table, (seat, *[rival] * (table.players - 1)), seed)


def loan_trial(
    lab: Lab, table: Table, lineup: tuple[Policy, ...], seed: int | None = None, **more: Any
) -> Trial:
    seed = lab.settings.seed if seed is None else seed
    return lab.shared(Trial(table, lineup, seed, ("score", "win", *LOAN_COUNTS), **more))


def player(lab: Lab, table: Table, habit: str | None) -> Policy:
    """It adapts to all but the loan's terms, or it would give up borrowing and never show a loss by it."""
    printed = with_printed_terms(lab, table)
    bot = with_habit(lab.settings, printed, habit) if habit else lab.settings.lineup(printed)[0]
    dearer = surcharge(terms_of(table)) - surcharge(printed_terms())
    if habit in (BORROWER, WARY) and dearer > 0:  # both overlook that, and so borrow about as they do today
        return bot.holding({"loan_aversion": bot.weights["loan_aversion"] - dearer, "keeps_habit": 1})
    return bot


def with_printed_terms(lab: Lab, table: Table) -> Table:
    """The same object each time, so that its rules are packed and its policies read only once."""
    rulebook, known = table.rulebook.model_copy(update={"loan": printed_terms()}), lab.answer(_known_tables)
    for one in known:
        if (one.players, one.rulebook) == (table.players, rulebook):
            return one
    known.append(Table(rulebook, table.players))
    return known[-1]


def _known_tables(lab: Lab) -> list[Table]:
    return list(lab.tables)


@lru_cache(maxsize=128)
def with_habit(settings: Settings, table: Table, name: str) -> Policy:
    """It takes the habit's tuning too, as a bot that is only forbidden to borrow sells all that it has."""
    bot, habit, tuned = settings.lineup(table)[0], load_policy(name, table), load_policy("tuned", table)
    held = {weight: habit.weights[weight] for weight in habit.held}
    if bot.network and "court_appeal" in held:
        held |= {"expert_trust": COURT_TRUST, "court_appeal": held["court_appeal"] / COURT_TRUST}
    bot = replace(bot, name=name).holding(held)
    return shifted(bot, free_weights(table, bot), tuned.weights, habit.weights)
