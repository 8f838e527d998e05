"""A game chosen to show what a card does. `example_games` plays it, and `example_replays` tells it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.contract import Card, Step

TYPICAL, EXTREME = "typical", "extreme"


@dataclass(frozen=True)
class ExampleGame:
    card: Card
    sort: str  # TYPICAL or EXTREME
    is_gift: bool  # or else a ban
    players: int
    seat: int
    seed: int
    game: int
    set_draw: str  # the rule option that brought the card up, as it is typed, or ""
    among: int  # the games that it was chosen from
    due_round: int
    baseline_scores: Sequence[int]
    arm_scores: Sequence[int]
    steps: Sequence[Step]
    labels: Sequence[str]


def replay_id(subject: str, sort: str) -> str:
    return f"{sort}-game-{subject}"
