"""Mended faults that change how some stored games of Harbour replay."""

from collections.abc import Callable

from sim.contract import MOST_DECISIONS, Correction
from sim.games.harbour.bot.survey import PATIENT_ROUNDS
from sim.games.harbour.bot.tables import add_tables
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.harbour.rules.packing import pack_rules


def _deals(ability: str) -> Callable[[HarbourRulebook, int], bool]:
    return lambda rulebook, _: any(
        board.ability.kind == ability for board in rulebook.characters_in_play().values()
    )


def _has_short_while_here(rulebook: HarbourRulebook, players: int) -> bool:
    return any(any(card.while_here.values()) for card in rulebook.buildings_in_play().values())


def _has_abilities(rulebook: HarbourRulebook, players: int) -> bool:
    tables = rulebook.buildings_in_play(), rulebook.characters_in_play()
    return any(place.abilities for table in tables for place in table.values())


CORRECTIONS = (
    Correction((0, 2), "excess goods are kept only when buying a building", _deals("keep_excess")),
    Correction((0, 2), "an extra good comes with each gain, not once a turn", _deals("extra_good")),
    Correction((0, 2), "a Bonus Action never goes to an occupied building", _deals("share_building")),
    Correction(
        (0, 2),
        "bots spend a boat that pays more than a usual building costs",
        lambda rulebook, players: add_tables(pack_rules(rulebook, players))[0].rich_boats != 0,
    ),
    Correction((0, 3), "bots value the goods of while_here, as on the Dairy Farm", _has_short_while_here),
    Correction((0, 3), f"a turn of more than {MOST_DECISIONS:,} decisions stops the game", _has_abilities),
    Correction(
        (0, 3),
        f"after round {PATIENT_ROUNDS} expert no longer puts off buying",
        lambda rulebook, players: True,
        lambda policy: policy.kind == "expert",
    ),
)
