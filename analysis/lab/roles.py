"""The parts that a card's action can play. The workbench reads them too, so this loads no library."""

from collections.abc import Mapping
from typing import Literal

CORE, MUST_HAVE, HEALTHY, NICHE = "core", "must-have", "healthy", "niche"
DEAD, IDLE, NO_ACTION = "dead", "idle", "no action"
ROLE_TONES: dict[str, Literal["strong", "weak", "good", "plain"]] = {
    MUST_HAVE: "strong",
    DEAD: "weak",
    NICHE: "plain",
    IDLE: "plain",
    HEALTHY: "good",
    CORE: "plain",
}


def shown_role(role: str, is_sure: bool, faults: Mapping[str, bool]) -> tuple[str, bool]:
    """A dead action is no fault on a card that is worth getting, and to call that card dead would mislead.

    `faults` says of each whether it is sure. A card is shown as surely dead only if that fault is.
    """
    if role != DEAD:
        return role, is_sure
    return (DEAD, faults[DEAD]) if DEAD in faults else (IDLE, is_sure)
