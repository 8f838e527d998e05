"""What `balance-check` found, as lines for the terminal."""

import math
from collections.abc import Iterator

from analysis.report.cells import shown
from analysis.studies.balance_check.limits import Limits
from analysis.studies.balance_check.results import FAIL, FAULT, PASS, UNSURE, Check, has_failed
from analysis.studies.shared.change_phrases import SIDE_WORDS
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.fault_phrases import CALLED
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY
from analysis.studies.shared.phrases import amount


def write(limits: Limits, outcomes: dict[Check, str]) -> Iterator[str]:
    """Every check that did not pass; for a rule that all pass, the one nearest to its limit."""
    for rule in dict.fromkeys(map(_rule, outcomes)):
        checks = sorted(
            (check for check in outcomes if _rule(check) == rule), key=lambda check: -check.excess
        )
        for check in [check for check in checks if outcomes[check] != PASS] or checks[:1]:
            yield f"{outcomes[check]:<7}{_sentence(check, outcomes[check])}"
    failed, unsure = (list(outcomes.values()).count(outcome) for outcome in (FAIL, UNSURE))
    outcome = "Failed" if has_failed(limits, outcomes) else "Nothing failed" if unsure else "Passed"
    yield (
        f"{outcome}. Of {counted(len(outcomes), 'figure')}: "
        f"{len(outcomes) - failed - unsure} within the limits, {failed} outside, {unsure} too close to call."
        + " More --deals, or --depth full, may settle those."
        * bool(unsure)
    )


def _rule(check: Check) -> str:
    """Such as "Seat advantage with 4 players"."""
    gauge = check.gauge
    if gauge.topic == FAULT:
        return f"No card may be {CALLED[gauge.measure]}"
    if check.players is None:
        return f"Distance from par {SIDE_WORDS[gauge.measure]}, in {gauge.unit}"
    where = with_players([check.players])
    if gauge.topic == GAME:
        return f"Game length {where}, in rounds"
    return f"Seat advantage {where}" if gauge.topic == SEAT else f"Strongest strategy {where}"


def _sentence(check: Check, outcome: str) -> str:
    gauge, estimate = check.gauge, check.estimate
    if gauge.topic == FAULT:
        verb = "is" if outcome == FAIL else "may be"
        card = f"{gauge.label} [{gauge.subject}] {verb}, {with_players([check.players or 0])}"
        return f"{_rule(check)}: {'none is' if outcome == PASS else card}."
    subject = {
        CARD: f"{gauge.label} [{gauge.subject}]",
        GAME: "the average is",
        SEAT: f"the {gauge.label.lower()} wins",
        STRATEGY: f"{gauge.label.lower()} wins",
    }[gauge.topic]
    low, high = (shown(end, gauge.format) if math.isfinite(end) else "" for end in check.allowed)
    allowed = f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
    figure = amount(estimate, spec=gauge.format) if estimate.known else "was too seldom seen to measure"
    return f"{_rule(check)}: {subject} {figure}; allowed: {allowed}."
