"""Judges whether debt pays, and ranks the habits."""

from collections.abc import Iterator, Sequence

from analysis.lab.card_trial import LEAD
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_FEW_DEALS, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.loans.habits import HABITS, LOAN_FIELDS, Situation, main_of
from analysis.studies.loans.results import DEBT, Standings
from analysis.studies.loans.verdicts import (
    ABOUT_EVEN,
    LOSES,
    NARROWLY_LOSES,
    NARROWLY_PAYS,
    PAYS,
    PROBABLY_LOSES,
    PROBABLY_PAYS,
    SELDOM_ARISES,
)
from analysis.studies.shared.findings import DESCRIPTION, Row

_MEASURES = {"worth": "score", LEAD: LEAD, "win_share": "win"}  # and the field of each
_DEBT_VERDICTS = {TOO_STRONG: PAYS, TOO_WEAK: LOSES, FAIR: ABOUT_EVEN, TOO_CLOSE: TOO_CLOSE}


def judge_habits(situations: Sequence[Situation]) -> Standings:
    names = [name for name in HABITS if name in situations[0].trials]
    gains = {(name, one): one.gain(name) for one in situations for name in names}
    gains |= {(DEBT, one): one.debt() for one in situations}
    verdicts = judge(gains, {(name, one): one.tolerance for name, one in gains})
    debt = {one: _debt_verdict(verdicts[DEBT, one], one) for one in situations}
    names.sort(key=lambda name: -sum(gains[name, one].value for one in main_of(situations)))
    return Standings(situations, names, verdicts, debt)


def _debt_verdict(verdict: str, situation: Situation) -> str:
    """A gain that is clearly not zero is not left as merely in doubt."""
    gain = situation.debt()
    if not situation.has_debt:
        return SELDOM_ARISES
    if verdict != TOO_CLOSE or gain.deals in TOO_FEW_DEALS or not gain.margin < abs(gain.value):
        return _DEBT_VERDICTS[verdict]
    if abs(gain.value) < 2 * situation.tolerance:
        return NARROWLY_PAYS if gain.value > 0 else NARROWLY_LOSES
    return PROBABLY_PAYS if gain.value > 0 else PROBABLY_LOSES


def standings_findings(standings: Standings) -> Iterator[Row]:
    for one, verdict in standings.debt_verdicts.items():
        for measure, field in _MEASURES.items():
            yield one.finding(DEBT, measure, one.debt(field), verdict)
    for name in standings.habits:
        for one in standings.situations:
            for measure, field in _MEASURES.items():
                yield one.finding(name, measure, one.gain(name, field), standings.verdicts[name, one])
            yield one.finding(name, "wins", one.trials[name].level("win"), kind=DESCRIPTION)
            for field in LOAN_FIELDS:
                yield one.finding(name, field, one.trials[name].level(field), kind=DESCRIPTION)
