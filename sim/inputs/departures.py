"""How a table departs from the game that the shipped bots have learnt: in its rules, its cards, or both."""

import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from sim.bots.policy import Policy
from sim.contract import BY_WEIGHTS, Rulebook
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shipped import OPTIONS
from sim.wording import listed

SEATS = "seats"


class Departure(NamedTuple):
    """Options are none, as the bots have learnt them. Nor are a seat's goods, which are only a position."""

    rules: Table | None  # the shipped cards under the table's rules, if a rule has changed
    cards: Table | None  # the table's own cards under those rules, if they are other cards

    def concerns(self, policy: Policy) -> bool:
        """The heuristic reads a card's numbers. A network has also learnt what the shipped ones lead to."""
        return policy.bot.valuing == BY_WEIGHTS and bool(self.rules or (self.cards and policy.network))


def departure_of(table: Table) -> Departure:
    shipped = Table(_shipped_with_options(table.rulebook), table.players)
    if shipped.rulebook == table.rulebook:
        return Departure(None, None)
    own = _with_parts_of(shipped, table, {SEATS})
    ruled = _with_parts_of(shipped, own, {OPTIONS, *(card.table for card in (*shipped.cards, *own.cards))})
    return Departure(
        None if _plays_alike(ruled, shipped) else ruled, None if _plays_alike(own, ruled) else own
    )


def warn_unadapted(table: Table, policies: Iterable[Policy], remedy: str) -> None:
    departure = departure_of(table)
    if names := sorted({policy.name for policy in policies if departure.concerns(policy)}):
        logging.getLogger("portsim").warning(
            "%s %s not adapted to the changed %s, and may play badly. %s to change that.",
            *(listed(names), "have" if names[1:] else "has", "rules" if departure.rules else "cards", remedy),
        )


def _shipped_with_options(rulebook: Rulebook) -> Rulebook:
    options: dict[str, Any] = rulebook.model_dump().get(OPTIONS, {})
    try:
        return load_rulebook(rulebook.game, options=options)
    except InputError:  # a list names a card of the variant's
        plain = {name: value for name, value in options.items() if not isinstance(value, list)}
        return load_rulebook(rulebook.game, options=plain)


def _with_parts_of(source: Table, table: Table, parts: set[str]) -> Table:
    """Or the table as it is, if its rules cannot be played with those parts."""
    own = dict(table.rulebook)
    taken = {name: part for name, part in source.rulebook if name in parts and part != own[name]}
    if not taken:
        return table
    try:
        mixed = Table(type(table.rulebook).model_validate(own | taken), table.players)
        _ = mixed.packed_rules
    except (InputError, ValidationError):
        return table
    return mixed


def _plays_alike(one: Table, other: Table) -> bool:
    return one.rulebook == other.rulebook or one.packed_rules.tobytes() == other.packed_rules.tobytes()
