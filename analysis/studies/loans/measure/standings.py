"""Judges whether debt pays, and ranks the habits."""

from collections.abc import Hashable, Iterator, Sequence

from analysis.experiments.card_trial import LEAD
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.loans.habits import HABITS, LOAN_FIELDS, Situation, main_of
from analysis.studies.loans.results import DEBT, Standings
from analysis.studies.shared.findings import DESCRIPTION, Row

_MEASURES = {"worth": "score", LEAD: LEAD, "win_share": "win"}  # and the field of each
DEBT_VERDICTS = {TOO_STRONG: "pays", TOO_WEAK: "loses", FAIR: "about even", TOO_CLOSE: TOO_CLOSE}


def judge_habits(situations: Sequence[Situation]) -> Standings:
    names, main = [name for name in HABITS if name in situations[0].trials], main_of(situations)
    gains: dict[Hashable, Estimate] = {name: average(one.gain(name) for one in main) for name in names}
    tolerances = dict.fromkeys(gains, sum(one.tolerance for one in main) / len(main))
    for one in situations:
        here = {name: one.gain(name) for name in names} | {DEBT: one.debt()}
        for name, gain in here.items():
            gains[name, one], tolerances[name, one] = gain, one.tolerance
    verdicts = judge(gains, tolerances)
    debt = {one: _debt_verdict(verdicts[DEBT, one], one) for one in situations}
    return Standings(situations, sorted(names, key=lambda name: -gains[name].value), verdicts, debt)


def _debt_verdict(verdict: str, situation: Situation) -> str:
    """A gain that is clear, but close to the size that matters, is not left as merely in doubt."""
    gain = situation.debt()
    if verdict == TOO_CLOSE and gain.margin < abs(gain.value) < 2 * situation.tolerance:
        return "narrowly pays" if gain.value > 0 else "narrowly loses"
    return DEBT_VERDICTS[verdict]


def standings_findings(standings: Standings) -> Iterator[Row]:
    for one, verdict in standings.debt_verdicts.items():
        for measure, field in _MEASURES.items():
            yield one.finding(DEBT, measure, one.debt(field), verdict)
    for name in standings.habits:
        for one in standings.situations:
            for measure, field in _MEASURES.items():
                yield one.finding(name, measure, one.gain(name, field), standings.verdicts[name, one])
            for field in LOAN_FIELDS:
                yield one.finding(name, field, one.trials[name].level(field), kind=DESCRIPTION)
