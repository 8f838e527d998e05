"""What a sweep is to try, checked before any game is played."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from analysis.lab.settings import Settings
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.card_lookup import absence_note, card_at, tables_with
from sim.inputs.rule_numbers import RuleNumber
from sim.wording import with_players

MOST_VALUES, USUAL_STEPS = 41, 8


@dataclass(frozen=True)
class Sweep:
    number: RuleNumber
    values: Sequence[float]
    watched: str  # the id of the card to judge at each value; empty for none


def planned(settings: Settings, number: RuleNumber, values: Sequence[float], card: str | None) -> Sweep:
    """Refuses what cannot be played, before any game is."""
    tables, own_card = settings.tables, number.card or ""
    if note := absence_note(tables, own_card):
        raise InputError(note)
    if number.seat is not None and number.seat >= tables[0].players:
        raise InputError(
            f"{number.key}: there is no {number.path[1]} player {with_players([tables[0].players])}. "
            f"Give --players from {number.seat + 1} up."
        )
    if card:
        tables_with(tables, card)
    for table in tables:
        settings.lineup(table)
    for value, rulebook in [(value, number.set_to(value)) for value in values]:
        try:
            _ = [Table(rulebook, table.players).packed_rules for table in tables]
        except InputError as error:
            raise InputError(f"{number.key} = {value:g} cannot be played: {error}") from None
    is_card = any(found.table == number.path[0] for table in tables if (found := card_at(table, own_card)))
    return Sweep(number, values, card or (own_card if is_card else ""))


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
