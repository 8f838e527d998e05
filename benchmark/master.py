"""What `master` gains on `expert`, also against a rival that it cannot foresee, and its time."""

import time
from functools import partial

from analysis.stats.estimates import Estimate, mean_of
from benchmark.ladder import one_seat
from benchmark.measuring import SUBJECTS, Subject, at_least, number, play_games, race, show
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch
from sim.play.position import Position

GAMES = 1000  # for each figure, at quick depth
TARGETS = {("le-havre", 2): 75, ("le-havre", 4): 45, ("harbour", 2): 65}  # wins in 100 games among experts


def _wins_and_lead(table: Table, bot: str, field: str, games: int) -> tuple[Estimate, Estimate]:
    """Its wins, and its lead over the average rival; alone, its score."""
    match = one_seat(table, bot, field, games)
    return mean_of(match.wins), mean_of(match.leads, table.players)


def _slowest_answer(table: Table) -> float:
    """In seconds, over one game."""
    bot, position, seconds = load_policy("master", table), Position(table, 0), []
    while not position.is_over:
        started = time.process_time()
        move = position.advise(bot)[0][0]
        seconds.append(time.process_time() - started)
        position.play(move)
    return max(seconds)


def _cost(table: Table) -> float:
    batches = {
        bot: Batch(table, (load_policy(bot, table),) * table.players, 0, 0, 1) for bot in ("master", "expert")
    }
    speeds = race({bot: partial(play_games, batch) for bot, batch in batches.items()}, rounds=3, seconds=0.3)
    return speeds["expert"].times(speeds["master"])


def _row(subject: Subject, players: int, games: int) -> list[str]:
    table = Table(subject.table().rulebook, players)
    wins = _wins_and_lead(table, "master", "expert", games)[0] if players > 1 else None
    gain = (
        _wins_and_lead(table, "master", "tuned", games)[1]
        - _wins_and_lead(table, "expert", "tuned", games)[1]
    )
    target = TARGETS.get((subject.game, players))
    return [
        subject.title,
        str(players),
        f"{wins.value:.1%} ± {100 * wins.margin:.1f}" if wins else "",
        *(at_least(100 * wins.value, target)[1:] if wins and target else ["", ""]),
        f"{gain.value:+.1f} ± {gain.margin:.1f}",
        number(_cost(table)),
        number(1000 * _slowest_answer(table)),
    ]


def master(full: bool) -> None:
    games = GAMES * (8 if full else 1)
    show(
        ["Game", "Players", "Wins", "Target", "", "Gain", "Times expert's time", "Slowest hint, ms"],
        [_row(subject, players, games) for subject in SUBJECTS for players in (1, 2, 4)],
        f"The wins of one master among experts, in {games:,} games. The gain is its lead among tuned bots\n"
        "less expert's, or alone its score less expert's. The time is with master in every seat.",
    )
