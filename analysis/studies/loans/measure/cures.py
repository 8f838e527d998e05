"""Where debt pays, the deciding bot tries the higher interest that the sweep points to."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from analysis.lab.experiment import Experiment
from analysis.lab.trial import BASELINE
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.loans.habits import AVOIDER, BORROWER, Challenge, Situation, main_of
from analysis.studies.loans.measure.trials import against
from analysis.studies.loans.results import CURE, Cure, Standings, Sweep
from analysis.studies.loans.terms import INTEREST, with_term
from analysis.studies.loans.verdicts import ENOUGH, NO, PAYING, PROBABLY, YES
from analysis.studies.shared.findings import Row


def try_cures(
    experiment: Experiment, standings: Standings, sweeps: Mapping[tuple[str, Situation], Sweep]
) -> list[Cure]:
    interest = {one.players: sweep for (term, one), sweep in sweeps.items() if term == INTEREST}
    return [
        cure
        for one in main_of(standings.situations)
        if standings.debt_verdicts[one] in PAYING
        for cure in search(interest[one.players], partial(_cure, experiment, one))
    ]


def search(sweep: Sweep, play: Callable[[int], Cure]) -> list[Cure]:
    """The least that is enough lies between the sweep's tipping point and today's, or the sweep's end."""
    highest, cures = max(sweep.gains), dict[int, Cure]()
    if highest == sweep.today:
        return []

    def is_enough(interest: int) -> bool:
        if interest not in cures:
            cures[interest] = play(interest)
        return cures[interest].verdict in ENOUGH

    first = math.ceil(sweep.stopping_point.value) if sweep.stopping_point.known else sweep.today + 1
    too_low, enough = (sweep.today, first) if is_enough(first) else (first, highest)
    if is_enough(enough):
        while enough - too_low > 1:
            middle = (too_low + enough) // 2
            too_low, enough = (too_low, middle) if is_enough(middle) else (middle, enough)
    return [cures[interest] for interest in sorted(cures)]


def _cure(experiment: Experiment, situation: Situation, interest: int) -> Cure:
    """Borrowing against avoiding, on deals that neither the advice nor the sweep has seen."""
    table, seed = with_term(situation.table, INTEREST, interest), experiment.settings.fresh_seed("cures")
    borrower, avoider = (
        against(experiment, table, situation.policy(habit), situation.field, seed)
        for habit in (BORROWER, AVOIDER)
    )
    experiment.play_each([borrower, avoider], situation.trials[BORROWER].deals[BASELINE])
    gain = Challenge(borrower, avoider).gain()
    return Cure(situation, interest, gain, _verdict(gain, situation.tolerance))


def _verdict(gain: Estimate, tolerance: float) -> str:
    if gain.value <= tolerance:
        return YES if gain.high <= tolerance else PROBABLY
    return NO if gain.low > tolerance else TOO_CLOSE


def cure_findings(cures: Sequence[Cure]) -> list[Row]:
    return [one.situation.finding(CURE, f"lead_at_{one.interest}", one.gain, one.verdict) for one in cures]
