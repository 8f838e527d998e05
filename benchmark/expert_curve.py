"""`expert`'s strength against its time, for the settings from which its default is chosen."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analysis.stats.estimates import Estimate, mean_of
from benchmark.measuring import PLAYERS, SUBJECTS, Subject, number, play_games, race, show
from sim.play.batch import play

FIGURE = Path("runs/expert-curve.svg")
SECONDS = 0.1
GAMES = {"le-havre": 6000, "harbour": 24_000}  # for each setting, at quick depth
REACHES = {"le-havre": (0, 0.5, 1, 2, 3), "harbour": (0, 0.5, 1, 2, 4)}  # in times the shipped `prior_reach`


@dataclass(frozen=True)
class Point:
    setting: str
    is_default: bool
    cost: float  # of a game with this bot in every seat, in games of `tuned`
    wins: Estimate  # of one seat, in a field of `tuned`


def _points(subject: Subject, full: bool) -> list[Point]:
    games = GAMES[subject.game] * (4 if full else 1)
    batch = replace(subject.batch("expert"), games=games, games_per_deal=PLAYERS)
    shipped, *field = batch.lineup
    reaches = (times * shipped.weights["prior_reach"] for times in REACHES[subject.game])
    bots = {f"{reach:g}": shipped.changed("expert", {"prior_reach": reach}) for reach in reaches}
    tables = {key: replace(batch, lineup=(bot,) * PLAYERS) for key, bot in bots.items()}
    speeds = race(
        {key: partial(play_games, table) for key, table in [(None, subject.batch()), *tables.items()]},
        9,
        SECONDS,
    )
    return [
        Point(
            key,
            bot.weights == shipped.weights,
            speeds[None].times(speeds[key]),
            mean_of(play(replace(batch, lineup=(bot, *field))).of_studied_seat()["win"][0], PLAYERS),
        )
        for key, bot in bots.items()
    ]


def _draw(axes: Axes, title: str, points: list[Point]) -> None:
    for point in points:
        place, colour = (point.cost, 100 * point.wins.value), "#d55e00" if point.is_default else "#0072b2"
        axes.errorbar(*place, 100 * point.wins.margin, fmt="o", color=colour)
        label = point.setting + ("\ndefault" if point.is_default else "")
        axes.annotate(label, place, (5, -5), textcoords="offset points", va="top", fontsize=8, color=colour)
    axes.margins(0.15)
    axes.set(title=title, xlabel="Time of a game, in games of tuned", ylabel="Wins in 100 games")


def curve(full: bool) -> None:
    figure, rows = Figure(figsize=(9, 3.8), layout="constrained"), []
    for subject, axes in zip(SUBJECTS, figure.subplots(1, len(SUBJECTS)), strict=True):
        points = _points(subject, full)
        _draw(axes, subject.title, points)
        for point in points:
            wins = f"{point.wins.value:.1%} ± {100 * point.wins.margin:.1f}"
            mark = "default" if point.is_default else ""
            rows.append([subject.title, point.setting, mark, number(point.cost), wins])
    FIGURE.parent.mkdir(exist_ok=True)
    figure.savefig(FIGURE)
    show(
        ["Game", "prior_reach", "", "Times tuned's time", "Wins"],
        rows,
        f"The time with expert in every seat, and the wins of one seat among tuned. Drawn in {FIGURE}.",
    )
