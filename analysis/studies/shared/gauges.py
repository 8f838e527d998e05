"""The figures that are read from a set of rules, each with its name and unit."""

from dataclasses import dataclass

from analysis.stats.estimates import Estimate

GAME, SEAT, STRATEGY, CARD = "game", "seat", "strategy", "card"
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
MATTERING_WIN_SHARE, MATTERING_GAIN_SHARE = 0.02, 0.05
# What a player does in a game, such as loans taken, matters from this share of itself, or this many.
MATTERING_COUNT_SHARE, MATTERING_COUNT = 0.1, 0.05


@dataclass(frozen=True)
class Gauge:
    """One thing that is measured, such as the game's length or a strategy's wins."""

    topic: str
    subject: str
    measure: str
    label: str
    unit: str = ""  # empty for a share or a count
    format: str = ".1f"


@dataclass(frozen=True)
class Reading:
    estimate: Estimate
    matters_from: float  # the smallest change in it that a designer would care about


def game_gauges(score_unit: str) -> list[Gauge]:
    return [
        Gauge(GAME, GAME, "rounds", "Game length", "rounds"),
        Gauge(GAME, GAME, "turns", "Turns per player"),
        Gauge(GAME, GAME, "mean_score", "Average score", score_unit),
        Gauge(GAME, GAME, "winning_score", "Winner's score", score_unit),
    ]


def count_gauge(name: str) -> Gauge:
    words = f"amount {name}" if name.endswith("ed") and "_" not in name else name.replace("_", " ")
    return Gauge(GAME, GAME, name, f"{words.capitalize()} per player", format=".2f")


def seat_gauge(seat: int) -> Gauge:
    return Gauge(SEAT, f"seat_{seat}", "seat_win_share", f"{ORDINALS[seat]} player", format=".1%")


def strategy_gauge(name: str) -> Gauge:
    return Gauge(STRATEGY, name, "win_share", name.replace("_", " ").capitalize(), format=".1%")
