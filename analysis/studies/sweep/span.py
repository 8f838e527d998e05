"""The values that a sweep tries."""

import math

from analysis.studies.shared.rule_numbers import RuleNumber
from sim.errors import InputError

MOST_VALUES, USUAL_STEPS = 41, 8


def values_between(number: RuleNumber, first: float, last: float, step: float | None) -> list[float]:
    """Lowest first. Both ends are always tried, even if the last step is then a short one."""
    low, high = number.bounds
    for flag, given in (("--from", first), ("--to", last), ("--step", step)):
        if given is None:
            continue
        if not math.isfinite(given) or (number.is_whole and given % 1):
            sort = "whole" if number.is_whole else "finite"
            raise InputError(f"{flag} {given:g}: {number.key} is a {sort} number.")
        if flag != "--step" and not low <= given <= high:
            raise InputError(f"{flag} {given:g}: {number.key} must be from {low:g} to {high:g}.")
    if first == last:
        raise InputError("--from and --to are the same. To try one value, use `portsim what-if`.")
    if step is not None and step <= 0:
        raise InputError(f"--step must be above 0, not {step:g}.")
    first, last = sorted((first, last))
    if step is None:
        step = math.ceil((last - first) / USUAL_STEPS) if number.is_whole else (last - first) / USUAL_STEPS
    steps = round((last - first) / step, 9)
    if steps > MOST_VALUES - 1:
        raise InputError(f"--step {step:g}: a sweep tries at most {MOST_VALUES} values. Give a larger step.")
    return sorted({*(round(first + index * step, 9) for index in range(math.ceil(steps))), last})
