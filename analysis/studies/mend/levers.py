"""The changes to a building or a ship that a designer might print.

No card loses its product or a choice of fees, and no purchase is made to pay for itself. Where money is
paid in, the reach applies to the gain. An action with no limit may get one.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, Literal

from analysis.studies.mend.edits import Edit, Ladder, ladder, steps_from
from sim.contract import Card
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.problems import dotted
from sim.inputs.rule_numbers import RuleNumber, find_number, number_keys
from sim.inputs.seat_goods import money_good
from sim.inputs.shapes import part_of

Change = Literal["cost", "value", "action", "limit", "fee", "build"]
OF_ITS_USE: tuple[Change, ...] = ("action", "limit", "fee")
OF_ITS_DEAL: tuple[Change, ...] = ("value", "cost", "build")
# By the card's key that holds the number.
_SORTS: dict[str, Change] = {
    "build": "build",
    "entry": "fee",
    **dict.fromkeys(("action", "or_action", "second_space", "while_here", "abilities"), "action"),
}
# The way that makes a card stronger. Any other number of an action is tried both ways.
_STRONGER: dict[Change, int] = {"value": 1, "limit": 1, "cost": -1, "build": -1, "fee": -1}
_INGREDIENTS = ("give", "second_give", "needs")
_PAID = (*_INGREDIENTS, "pay", "energy", "food")
_GAINED = ("get", "gain", "extra", "per", "with")
_PLACES = ("to", "slot", "solo_limit")  # numbers that are no amounts, or that only a solo game reads
_EXTRAS = ("energy_once", "energy_each", "with_hammer", "get_once")  # without which it is the same card
NEW_LIMITS, UNLIMITED = (8, 6, 5, 4, 3), 10
SWAP = 0.6  # in an edit's size


def sorts_of(table: Table, card: Card) -> set[Change]:
    """Those that it has a number for, or could be given one."""
    return {change for change, _ in _numbers(table, card)}


def ladders_of(
    table: Table, card: Card, changes: Collection[Change], weaken: bool, reach: float
) -> list[Ladder]:
    ladders: list[Ladder] = [
        ladder(_with_twins(table, card, number), number.value or _unset(change), values)
        for change, number in _numbers(table, card)
        if change in changes
        for values in _values(change, number, weaken, reach)
    ]
    if "action" in changes and not weaken:
        ladders += [[swap] for swap in _swaps(table, card)]
    return [one for one in ladders if one]


def is_sound(before: Card, after: Card) -> bool:
    """No purchase may bring points, or money back, for nothing."""
    if before.cost is None or after.cost is None or not before.resale:
        return True
    return after.value - after.cost <= max(before.value - before.cost, 0) or (
        not before.can_be_built and after.cost > after.resale
    )


def _numbers(table: Table, card: Card) -> Iterator[tuple[Change, RuleNumber]]:
    rulebook, place = table.rulebook, f"{card.table}.{card.id}."
    yield "value", find_number(rulebook, place + card.value_key)
    if card.cost_key and card.cost is not None:
        yield "cost", find_number(rulebook, place + card.cost_key)
    keys = [key.removeprefix(place) for key in number_keys(rulebook, (card.table, card.id))]
    unset = (
        ["action.limit"] if any(key.startswith("entry.") for key in keys) else ["action.limit", "entry.franc"]
    )
    for key in dict.fromkeys([*keys, *(unset if card.action else ())]):
        if (change := _SORTS.get(key.partition(".")[0])) and key.rpartition(".")[2] not in _PLACES:
            with suppress(InputError):  # its sort of card or action has no such number
                yield "limit" if key.endswith("limit") else change, find_number(rulebook, place + key)


def _unset(change: Change) -> float:
    return UNLIMITED if change == "limit" else 0


def _values(change: Change, number: RuleNumber, weaken: bool, reach: float) -> Iterator[list[float]]:
    """For each way that may help."""
    if number.value is None and change == "limit":
        yield list(NEW_LIMITS) if weaken else []
        return
    start, (low, high) = number.value or 0, number.bounds
    is_tip = weaken and start == 1 and number.path[-1] == money_good(number.rulebook)
    step = 0.5 if not number.is_whole and (start % 1 or is_tip) else 1
    # What is handed in and comes back is no gain: to pay 14 francs for 30 is to gain 16.
    returned = _at(number, *number.path[:-2], "give", number.path[-1]) if number.path[-2] == "get" else None
    stake = returned if returned and returned < start else 0
    stronger = _STRONGER.get(change) or _way_of(number)
    for direction in [-stronger if weaken else stronger] if stronger else [1, -1]:
        values = [stake + value for value in steps_from(start - stake, direction, reach, step)]
        if step < 1 and values == [0.5]:
            values.append(0)
        yield [one for one in values if low <= one <= high and (one or _may_vanish(change, number))]


def _way_of(number: RuleNumber) -> int:
    steps = [_at(number, *number.path[:end], "kind") for end in range(len(number.path))]
    words = {word for name in (*number.path[3:], *filter(None, steps[4:])) for word in str(name).split("_")}
    return -1 if words & set(_PAID) else 1 if words & set(_GAINED) and "opponents" not in words else 0


def _may_vanish(change: Change, number: RuleNumber) -> bool:
    has_company = len(_at(number, *number.path[:-1]) or ()) > 1
    if change == "fee":
        return not has_company  # or it would only take a choice of fees away
    is_tip = number.path[-2] == "get" and has_company and number.path[-1] == money_good(number.rulebook)
    return is_tip or any(step in _EXTRAS for step in number.path)


def _at(number: RuleNumber, *path: str | int) -> Any:
    part: Any = getattr(number.rulebook, str(number.path[0]))[number.path[1]].model_dump(mode="json")
    for step in path[2:]:
        part = part_of(part, step)
    return part


def _with_twins(table: Table, card: Card, number: RuleNumber) -> list[str]:
    """Changed alone, an action would only leave its part to its twin."""
    is_shared = _SORTS.get(str(number.path[2])) == "action" and number.path[2] != "abilities"
    cards = table.twins(card) if is_shared else [card]
    return [dotted((one.table, one.id, *number.path[2:])) for one in cards]


def _swaps(table: Table, card: Card) -> Iterator[Edit]:
    """An upgraded ingredient, for the good that it is made from."""
    handed_in = _goods(table, card, "give")
    sources = _sources(table) if card.needs else {}
    for good, number in handed_in.items():
        if (plain := sources.get(good)) and plain not in _goods(table, card, "get"):
            amount = sum(handed_in[name].value or 0 for name in (good, plain) if name in handed_in)
            keys = _with_twins(table, card, number)
            added = [(key.removesuffix(good) + plain, amount) for key in keys]
            yield Edit((*added, *((key, 0) for key in keys)), SWAP)


def _sources(table: Table) -> dict[str, str]:
    """By the main product of each card that works on one good, that good."""
    sources: dict[str, str] = {}
    for card in (one for one in table.cards if one.makes):
        given, products = _goods(table, card, "give"), list(_goods(table, card, "get"))
        if len(given) == 1 and products and products[0].replace("_", " ") in card.makes:
            sources.setdefault(products[0], *given)
    return sources


def _goods(table: Table, card: Card, part: str) -> dict[str, RuleNumber]:
    keys = number_keys(table.rulebook, (card.table, card.id, "action", part))
    return {key.rpartition(".")[2]: find_number(table.rulebook, key) for key in keys}
