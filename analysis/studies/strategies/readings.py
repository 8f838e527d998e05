"""Rules that can be read in two ways, and on which seat advantage hangs."""

from dataclasses import dataclass

from sim.contract import Rulebook

# By game: the option that switches between the readings, and what holds when it is off and when it is on.
READINGS = {
    "harbour": (
        "finish_round",
        ("every other player gets a last turn", "the game ends with the round"),
    ),
}


@dataclass(frozen=True)
class Reading:
    option: str
    is_on: bool
    words: str  # they follow "if"


def other_reading(rulebook: Rulebook) -> Reading | None:
    if rulebook.game not in READINGS:
        return None
    option, words = READINGS[rulebook.game]
    is_on = not rulebook.model_dump()["options"][option]
    return Reading(option, is_on, words[is_on])
