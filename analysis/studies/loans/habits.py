"""Ways to handle debt, each played by the deciding bot in one seat."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analysis.lab.questions import Lab
from analysis.lab.trial import Trial
from analysis.learning.shifts import free_weights, shifted
from analysis.studies.loans.terms import surcharge, terms_of, with_printed_terms
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import load_policy

BORROWER, WARY, AVOIDER = "borrow_and_carry", "wary_of_loans", "never_borrow"
HABITS = (BORROWER, WARY, AVOIDER, "repay_at_once", "spend_down", "local_court")
LOAN_FIELDS = ("loans_taken", "loans_repaid", "loans_cancelled", "loans_left", "interest_paid")
COURT_TRUST = 0.1  # at its usual trust in the heuristic, `expert` would pass the court by


def habit_trial(
    lab: Lab,
    table: Table,
    habit: str | None,
    weights: Mapping[str, float] | None = None,
    seed: int | None = None,
) -> Trial:
    """One seat has the habit, if any, with these further weights. The others have none."""
    seat, rival = player(lab, table, habit).holding(weights or {}), player(lab, table, None)
    return loan_trial(lab, table, (seat, *[rival] * (table.players - 1)), seed)


def loan_trial(
    lab: Lab, table: Table, lineup: tuple[Policy, ...], seed: int | None = None, **more: Any
) -> Trial:
    seed = lab.settings.seed if seed is None else seed
    return lab.shared(Trial(table, lineup, seed, ("score", "win", *LOAN_FIELDS), **more))


def player(lab: Lab, table: Table, habit: str | None) -> Policy:
    """It adapts to all but the loan's terms, or it would give up borrowing and never show a loss by it."""
    printed, seated = with_printed_terms(table), lab.answer(_seated)
    key = printed.packed_rules.tobytes(), habit
    if key not in seated:
        seated[key] = (
            _with_habit(player(lab, printed, None), habit, printed)
            if habit
            else lab.settings.lineup(printed)[0]
        )
    bot, dearer = seated[key], surcharge(terms_of(table)) - surcharge(terms_of(printed))
    if habit == BORROWER and dearer > 0:  # who is to overlook that
        return bot.holding({"loan_aversion": bot.weights["loan_aversion"] - dearer, "keeps_habit": 1})
    return bot


def _seated(lab: Lab) -> dict[tuple[bytes, str | None], Policy]:
    """The players so far, as reading a policy takes as long as a dozen games."""
    return {}


def _with_habit(bot: Policy, name: str, table: Table) -> Policy:
    """It takes the habit's tuning too, as a bot that is only forbidden to borrow sells all that it has."""
    habit, tuned = load_policy(name, table), load_policy("tuned", table)
    held = {weight: habit.weights[weight] for weight in habit.held}
    if bot.network and "court_appeal" in held:
        held |= {"expert_trust": COURT_TRUST, "court_appeal": held["court_appeal"] / COURT_TRUST}
    bot = replace(bot, name=name).holding(held)
    return shifted(bot, free_weights(table, bot), tuned.weights, habit.weights)
