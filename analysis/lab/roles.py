"""The parts that a card's action can play. The workbench reads them too, so this loads no library."""

from collections.abc import Collection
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


def shown_role(role: str, faults: Collection[str]) -> str:
    """A dead action is no fault on a card that is worth getting, and to call that card dead would mislead."""
    return IDLE if role == DEAD and DEAD not in faults else role
