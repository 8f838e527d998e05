"""Does borrowing pay? One seat lets feeding force loans on it, and then plays the same deals wary of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from analysis.lab import sizes
from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import Metric, level
from analysis.lab.questions import Lab, Question
from analysis.lab.sizes import Size
from analysis.lab.trial import LEAD
from analysis.report.exhibits import Answer, Grid, Replay, by_players
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Scale, Verdict
from analysis.studies.loans.habits import (
    AVOIDER,
    BORROWER,
    LOAN_COUNTS,
    TAKEN,
    WARY,
    habit_trial,
    with_printed_terms,
)
from sim.games.table import Table
from sim.play.replays import replay_game

BORROWING, DEBT = "borrowing", "debt"  # the borrower against the wary player, and against the avoider
LOSES, EVEN, PAYS, SELDOM_ARISES = "loses", "about even", "pays", "seldom arises"
FEWEST_LOANS = 0.25  # a game. If the borrower takes fewer, it is not debt that parts it from the others.
SEARCHED_GAMES = 20

LEAD_GAINED = Measure("lead", "Lead gained", signed=True)
GAINS = {
    LEAD: LEAD_GAINED,
    "score": Measure("worth", "Score gained", signed=True),
    "win": Measure("win_share", "Wins gained", "share", signed=True),
}
WINS = Measure("wins", "Wins", "share", is_description=True)
NAMES = {BORROWER: "Accepts loans", WARY: "Chases food", AVOIDER: "Avoids loans at any cost"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Borrowing(Answer):
    gains: dict[Table, Finding]  # over the wary player, with the verdict
    clearest: Table  # where that is largest
    wins: list[Finding]  # there, of each of NAMES
    interest: list[Finding]  # paid there, by the borrower and by the wary player
    leads: Grid
    players: Grid


def borrowing_gain(
    lab: Lab, table: Table, over: str = WARY, field: str = LEAD, seed: int | None = None
) -> Metric:
    borrower, other = (habit_trial(lab, table, habit, seed=seed) for habit in (BORROWER, over))
    return level(borrower, field) - level(other, field)


def borrowing_scale(lab: Lab, table: Table) -> Scale:
    """Its bars are the same under any terms."""
    return Scale.around(0, lab.tolerance(with_printed_terms(lab, table)), LOSES, EVEN, PAYS)


def stops_paying_scale(lab: Lab, table: Table) -> Scale:
    return Scale(("yes", "no"), borrowing_scale(lab, table).bars[1:])


def borrowing_question(
    lab: Lab, table: Table, size: Size = sizes.BORROWING, seed: int | None = None
) -> Question:
    """The table may have any terms. No bot adapts to them, so it is cheap to ask of many."""
    gain = borrowing_gain(lab, table, seed=seed)
    return Question(LEAD_GAINED, BORROWING, gain, size, scale=borrowing_scale(lab, table))


def answer(lab: Lab) -> Borrowing:
    headline = lab.keep(lab.settle(borrowing_question(lab, table) for table in lab.tables))
    gains = dict(zip(lab.tables, headline, strict=True))
    lab.recheck(headline)
    found = lab.keep(lab.settle(one for table in lab.tables for one in _evidence(lab, table)))
    for table, gain in gains.items():
        if found.get(TAKEN, BORROWER, table.players).value < FEWEST_LOANS:
            gain.verdict = found.get(LEAD_GAINED, DEBT, table.players).verdict = Verdict(SELDOM_ARISES)
    clearest, counts = max(gains, key=lambda table: gains[table].value), [one.players for one in lab.tables]
    leads = {
        "Instead of chasing food": list(headline),
        "Instead of avoiding loans at any cost": found.where(LEAD_GAINED, DEBT),
    }
    players = {
        f"{name}: {label}": found.where(measure, habit)
        for measure, label in ((WINS, "wins"), (TAKEN, "loans taken"))
        for habit, name in NAMES.items()
        if measure is TAKEN or counts != [1]
    }
    return Borrowing(
        gains=gains,
        clearest=clearest,
        wins=found.where(WINS, players=clearest.players),
        interest=[found.get(LOAN_COUNTS["interest_paid"], one, clearest.players) for one in (BORROWER, WARY)],
        leads=by_players("What borrowing gains", leads, counts),
        players=by_players("Three ways with loans", players, counts),
        replays=_typical_deal(lab, clearest, gains[clearest].value),
    )


def _evidence(lab: Lab, table: Table) -> Iterator[Question]:
    for field in ("score", "win"):
        yield Question(GAINS[field], BORROWING, borrowing_gain(lab, table, WARY, field), sizes.LOAN_EXTRAS)
    yield from debt_questions(lab, table, sizes.LOAN_HABITS)
    for habit in NAMES:
        yield from habit_questions(lab, table, habit, sizes.LOAN_SIDE)


def debt_questions(lab: Lab, table: Table, size: Size) -> Iterator[Question]:
    for field, measure in GAINS.items():
        scale = borrowing_scale(lab, table) if field == LEAD else None
        yield Question(measure, DEBT, borrowing_gain(lab, table, AVOIDER, field), size, scale=scale)


def habit_questions(lab: Lab, table: Table, habit: str, size: Size) -> Iterator[Question]:
    """Its gains are over the bot with no habit, which is known to have no lead and an even share of wins."""
    trial, usual = habit_trial(lab, table, habit), habit_trial(lab, table, None)
    even = {LEAD: 0, "win": 1 / table.players} if table.players > 1 else {}
    scale = replace(borrowing_scale(lab, table), words=(TOO_WEAK, FAIR, TOO_STRONG))
    for field, measure in GAINS.items():
        gain = level(trial, field) - even.get(field, level(usual, field))
        yield Question(measure, habit, gain, size, scale=scale if field == LEAD else None)
    for field, measure in ({"win": WINS} | LOAN_COUNTS).items():
        yield Question(measure, habit, level(trial, field), sizes.LOAN_EXTRAS)


def _typical_deal(lab: Lab, table: Table, usual_gain: float) -> list[Replay]:
    """Played both ways."""
    batches = [habit_trial(lab, table, habit).batch((), 0, SEARCHED_GAMES) for habit in (BORROWER, WARY)]
    borrower, wary = lab.play_matches(batches)
    game = int(np.argmin(abs(borrower.leads - wary.leads - usual_gain)))
    played = [replay_game(replace(batch, first_game=game)) for batch in batches]
    return [
        Replay(f"typical-game-{name}", NAMES[habit], one.steps, one.labels, studied_seat=game % table.players)
        for name, habit, one in zip((DEBT, "wary"), (BORROWER, WARY), played, strict=True)
    ]
