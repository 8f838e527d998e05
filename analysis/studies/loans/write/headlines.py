"""The summary's findings. Each is made of the findings table and the loan's terms alone."""

from collections.abc import Sequence

import polars as pl

from analysis.report.document import Link, Span, Strong, words_in
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG
from analysis.studies.loans import verdicts
from analysis.studies.loans.habits import AVOIDER, BORROWER, COURT, HABITS, SPENDER
from analysis.studies.loans.results import CURE, DEBT, LOAN, REPAYMENT, SCREENED
from analysis.studies.loans.terms import INTEREST, value_of
from analysis.studies.loans.write.labels import HABIT_NAMES, PLANS, term_name
from analysis.studies.loans.write.readings import (
    Reading,
    answers_by_count,
    by_count,
    counts_by,
    figures_by_count,
    number,
    outcome,
    readings,
)
from analysis.studies.shared.counts import counted, with_players
from sim.games.le_havre.cards.rulebook import Loan
from sim.wording import listed

Headline = list[Span]  # empty when there is nothing to say

MOST_WORDS_FIRST, MOST_WORDS = 35, 250  # the rest of a summary's page is for its title, figure and notices
LARGER_BY = 1.5  # times; from there two bots that give the same advice still disagree
BORROWING_ADVICE = {
    verdicts.PAYS: "take loans rather than chase food",
    verdicts.PROBABLY_PAYS: "lean towards borrowing",
    verdicts.NARROWLY_PAYS: "lean towards borrowing",
    verdicts.ABOUT_EVEN: "borrowing matters little",
    verdicts.NARROWLY_LOSES: "lean against loans",
    verdicts.PROBABLY_LOSES: "lean against loans",
    verdicts.LOSES: "avoid loans",
    verdicts.SELDOM_ARISES: "loans are seldom needed",
    TOO_CLOSE: "neither way clearly wins",
}
WAIT, NOTHING_BEATS_WAITING = "wait until the end", "nothing is shown to beat waiting until the end"
DETOURS = {SPENDER: "spending francs to force loans", COURT: "planning on the Local Court"}
_ANY_PLAN = "|".join(f"lead_{plan}" for plan in PLANS)


def summary_findings(findings: pl.DataFrame, terms: Loan) -> list[Headline]:
    """Gravest first. If they would not fit the page, the details are left to the evidence."""
    opening = [faulty_loan(findings, terms), whether_to_borrow(findings)]
    findings = _where_debt_arises(findings)
    gains, winner = what_debt_gains(findings), winning_habit(findings)
    detours, disagreement = costly_detours(findings), where_bots_disagree(findings)
    kept = [*opening, gains, what_to_change(findings, terms)]
    kept += [winner, when_to_repay(findings), detours, disagreement]
    for detail in (detours, gains, disagreement, winner):
        if words_in(*kept) > MOST_WORDS:
            kept.remove(detail)
    return [headline for headline in kept if headline]


def _where_debt_arises(findings: pl.DataFrame) -> pl.DataFrame:
    """Without a bot's rows at a player count where it hardly borrows, as they say nothing about loans."""
    debt = readings(findings, DEBT, f"lead({SCREENED})?")
    for one in debt:
        if one.verdict == verdicts.SELDOM_ARISES:
            findings = findings.filter((pl.col("players") != one.players) | (pl.col("bot") != one.bot))
    return findings


def faulty_loan(findings: pl.DataFrame, terms: Loan) -> Headline:
    counts = sorted(findings.filter(subject=LOAN, measure="worth", verdict=TOO_STRONG)["players"])
    if not counts:
        return []
    cheapest = min(terms.repay, terms.end_penalty)
    text = (
        f"it brings {counted(terms.receive, 'franc')} and can be settled for {cheapest}. "
        f"Make the repayment and the end penalty at least {terms.receive}; that change is untested."
        if cheapest < terms.receive
        else "in play, a further loan brings more than it costs. No change is confirmed to mend that."
    )
    return [Link("The loan", LOAN), " is ", Strong(TOO_STRONG), f" {with_players(counts)}: {text}"]


def whether_to_borrow(findings: pl.DataFrame) -> Headline:
    debt = by_count(findings, DEBT, "lead")
    if not debt:
        return ["Too few games were played to say whether to borrow."]
    advice = answers_by_count({players: BORROWING_ADVICE[one.verdict] for players, one in debt.items()})
    top = max(debt.values(), key=lambda one: abs(one.value))
    headline: Headline = [f"For {top.bot} bots, ", Strong(f"{advice}.")]
    borrower, avoider = (by_count(findings, habit, "wins").get(top.players) for habit in (BORROWER, AVOIDER))
    if borrower and avoider and top.players > 1 and top.verdict in (verdicts.PAYS, verdicts.LOSES):
        shares = f"borrowers win {borrower.value:.0%}, avoiders {avoider.value:.0%}"
        wins = f" Against normal play with {top.players}, {shares}."
        if words_in([*headline, wins]) <= MOST_WORDS_FIRST:
            headline.append(wins)
    return headline


def what_debt_gains(findings: pl.DataFrame) -> Headline:
    debt = list(by_count(findings, DEBT, "lead").values())
    if not debt:
        return []
    stake = "lead (alone, its score)" if debt[0].players == 1 else "lead over the others"
    stake = "score" if debt[-1].players == 1 else stake
    change = f"changes the {debt[0].bot} bot's {stake} by {figures_by_count(debt, sign='+')}"
    return [Link("Borrowing", DEBT), f" instead of avoiding loans {change}."]


def winning_habit(findings: pl.DataFrame) -> Headline:
    """A fixed habit that beats playing freely."""
    strong = {
        habit: [one for one in readings(findings, habit, "lead") if one.verdict == TOO_STRONG]
        for habit in HABITS
    }
    habit = max(HABITS, key=lambda name: max((one.value for one in strong[name]), default=0))
    if not strong[habit]:
        return []
    return [
        "The habit ",
        Link(HABIT_NAMES[habit], "habits"),
        f" beats the usual play of {strong[habit][0].bot} bots, by {figures_by_count(strong[habit])}.",
    ]


def costly_detours(findings: pl.DataFrame) -> Headline:
    """The habits that go out of their way for loans, wherever they clearly lose."""
    cancelled = readings(findings, COURT, "loans_cancelled")
    with_court = [one.players for one in cancelled if one.value > 0]
    losing = {
        habit: [
            one
            for one in readings(findings, habit, "lead")
            if one.high < 0 and one.verdict != FAIR and (habit != COURT or one.players in with_court)
        ]
        for habit in DETOURS
    }
    clauses = [f"{DETOURS[habit]} loses {figures_by_count(rows)}" for habit, rows in losing.items() if rows]
    bots = [one.bot for rows in losing.values() for one in rows]
    return [f"Against the usual play of {bots[0]} bots, {'; '.join(clauses)}."] if bots else []


def when_to_repay(findings: pl.DataFrame) -> Headline:
    plans = readings(findings, REPAYMENT, _ANY_PLAN)
    if not plans:
        return []
    better = [one for one in plans if one.verdict == verdicts.BEATS_WAITING]
    best = {one.players: one for one in sorted(better, key=lambda one: one.value)}
    in_doubt = {one.players for one in plans if one.verdict != verdicts.LOSES_TO_WAITING}
    advice = {one.players: NOTHING_BEATS_WAITING if one.players in in_doubt else WAIT for one in plans}
    advice |= {players: f"repay {_plan(one)}" for players, one in best.items()}
    clauses = []
    for words, counts in counts_by(advice).items():
        gains = listed(number(best[players].value) for players in counts if players in best)
        clauses.append(
            f"{with_players(counts)}, {words}" + (f", which beats waiting by {gains} francs" if gains else "")
        )
    text = f" for {plans[0].bot} bots: {'; '.join(clauses)}."
    if losing := [one for one in plans if one.verdict == verdicts.LOSES_TO_WAITING]:
        worst = min(losing, key=lambda one: one.value)
        losses, wins = ([one for one in rows if one.measure == worst.measure] for rows in (losing, better))
        text += f" Repaying {_plan(worst)} loses {figures_by_count(losses)}"
        text += f", but gains {figures_by_count(wins)}." if wins else "."
    return [Strong("When to repay,"), text]


def _plan(reading: Reading) -> str:
    return PLANS[reading.measure.removeprefix("lead_")]


def what_to_change(findings: pl.DataFrame, terms: Loan) -> Headline:
    paying = [one for one in readings(findings, DEBT, "lead") if one.verdict in verdicts.PAYING]
    if not paying:
        return []
    tried = sorted(readings(findings, CURE, r"lead_at_\d+"), key=_interest)
    # The lowest that is enough, or else the highest.
    cures = {one.players: one for one in tried}
    cures |= {one.players: one for one in reversed(tried) if one.verdict in verdicts.ENOUGH}
    interest, today = term_name(terms, INTEREST), value_of(terms, INTEREST)
    is_sure = all(one.verdict == verdicts.PAYS for one in paying)
    fault = f"Loans are {'' if is_sure else 'probably '}too cheap to refuse"
    return [
        Strong(f"{fault} {with_players([one.players for one in paying])}."),
        " That may be as you intend."
        f" If not, the remedy tried on {paying[0].bot} bots is to raise the {interest} from {today}.",
        *(f" {_cure(one.players, cures.get(one.players))}" for one in paying),
    ]


def _interest(cure: Reading) -> int:
    return int(cure.measure.removeprefix("lead_at_"))


def _cure(players: int, cure: Reading | None) -> str:
    scope = with_players([players]).capitalize()
    if cure is None:
        return f"{scope}, no cure was found."
    interest, left = _interest(cure), f"{outcome(cure)} francs"
    if cure.verdict in verdicts.ENOUGH:
        likely = "" if cure.verdict == verdicts.YES else "probably "
        return f"{scope}, {likely}make it {interest}: borrowing then {left}."
    return f"{scope}, no cure was found: at {interest} borrowing still {left}."


def where_bots_disagree(findings: pl.DataFrame) -> Headline:
    """On borrowing, and on the most disputed of the plans that one bot would advise."""
    on_debt = [
        (own, other)
        for own, other in _pairs_apart(findings, DEBT, "lead")
        if BORROWING_ADVICE[own.verdict] != BORROWING_ADVICE[other.verdict]
        or (own.verdict != verdicts.ABOUT_EVEN and _is_far(own.value, other.value))
    ]
    on_repaying = [
        (own, other)
        for own, other in _pairs_apart(findings, REPAYMENT, _ANY_PLAN)
        if (own.verdict == verdicts.BEATS_WAITING) != (other.verdict == verdicts.BEATS_WAITING)
    ]
    text = _two_views("Borrowing", on_debt) if on_debt else ""
    if on_repaying:
        widest = max(on_repaying, key=lambda pair: abs(pair[0].value - pair[1].value))
        text += _two_views(f"Repaying {_plan(widest[0])}", [widest])
    return [Strong("The bots disagree."), text] if text else []


def _two_views(action: str, pairs: Sequence[tuple[Reading, Reading]]) -> str:
    own, other = zip(*pairs, strict=True)
    return (
        f" {action} is worth {figures_by_count(other, sign='+')} to the simpler {other[0].bot} bots, but "
        f"{listed(number(one.value, '+') for one in own)} to {own[0].bot} bots."
    )


def _is_far(one: float, other: float) -> bool:
    return max(abs(one), abs(other)) >= LARGER_BY * min(abs(one), abs(other))


def _pairs_apart(findings: pl.DataFrame, subject: str, measures: str) -> list[tuple[Reading, Reading]]:
    """Each is the deciding bot's row, and the screening bot's."""
    screened = {
        (one.players, one.measure): one for one in readings(findings, subject, f"({measures}){SCREENED}")
    }
    pairs = (
        (own, screened.get((own.players, own.measure + SCREENED)))
        for own in readings(findings, subject, measures)
    )
    return [(own, other) for own, other in pairs if other and own.is_apart_from(other)]
