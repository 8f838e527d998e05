"""Mended faults that change how some stored games of Le Havre replay."""

from sim.contract import MOST_DECISIONS, Correction
from sim.games.le_havre.rules.packing import pack_rules

CORRECTIONS = (
    Correction(
        (0, 2),
        "heavy interest is not for the solo game",
        lambda rulebook, players: players == 1 and rulebook.loan.heavy_interest is not None,
    ),
    Correction(
        (0, 3),
        f"a turn of more than {MOST_DECISIONS:,} decisions stops the game",
        lambda rulebook, players: bool(pack_rules(rulebook, players)[0].borrow.any()),  # loans to repay
    ),
    Correction(
        (0, 3),
        "expert still repays in a turn in which it declines a purchase",
        lambda rulebook, players: True,
        lambda policy: policy.kind == "expert" and any(one["repay_singly"] for one in policy.all_weights),
    ),
)
