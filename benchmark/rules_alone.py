"""The rules with no bot: the recorded moves of `tuned` games, applied again in a compiled loop."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark.fast_catan import fast_catan_players
from benchmark.measuring import SUBJECTS, Player, number, play_games, race, show
from sim.contract import MAX_PLAYERS, MOST_SHUFFLED, Kernels
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.native.records import Ints, Mask, Masks, Record, Records, new_records, shape
from sim.native.streams import deal_key
from sim.play.batch import Batch, Engine, entry_point, play_traced

RECORDED_GAMES, SEED, SECONDS = 200, 0, 0.25


class Script(Record):
    """Where a recorded game's moves lie, and how it ended."""

    key: Mask
    first_move: int
    moves: int
    players: int
    status: int
    scores: Ints = shape(MAX_PLAYERS)


@dataclass(frozen=True)
class Recording:
    table: Table
    scripts: NDArray[Any]
    moves: NDArray[Any]
    engine: Engine

    def apply_again(self, numbers: range) -> int:
        """Goes round the recorded games, and returns the count of moves."""
        recorded = self.scripts[np.arange(numbers.start, numbers.stop) % len(self.scripts)]
        played, definition = recorded.copy(), self.table.definition
        played["status"] = played["scores"] = 0
        arrays = [
            played,
            self.moves,
            self.table.packed_rules,
            new_records(definition.state, 2),
            np.zeros(MOST_SHUFFLED, np.int64),
        ]
        title = f"the rules of {definition.title}"
        entry_point(_build_loop(definition.kernels), arrays, self.engine, title)(*arrays)
        if not np.array_equal(played, recorded):
            raise RuntimeError(f"{definition.title}: the recorded moves end with other scores.")
        return int(played["moves"].sum())


@cache
def _build_loop(kernels: Kernels) -> Callable[..., None]:
    start, apply, score = kernels.start, kernels.apply, kernels.score

    def apply_scripts(scripts: Records[Script], moves: Any, rulebooks: Any, games: Any, ranks: Masks) -> None:
        rules, game = rulebooks[0], games[0]
        for index in range(len(scripts)):
            script = scripts[index]
            games[0] = games[1]  # which stays blank
            start(game, rules, script.key, ranks)
            for move in range(script.first_move, script.first_move + script.moves):
                apply(game, rules, moves[move])
            script.status = game.status
            for seat in range(script.players):
                script.scores[seat] = score(game, rules, seat)

    return apply_scripts


def record(table: Table, games: int, engine: Engine = "compiled") -> Recording:
    lineup = (load_policy("tuned", table),) * table.players
    scripts: Any = new_records(Script, games)
    moves: list[Any] = []
    for deal, script in enumerate(scripts):
        results, trace = play_traced(Batch(table, lineup, SEED, deal, 1, engine=engine))
        script.key, script.players = deal_key(SEED, deal), table.players
        script.first_move, script.moves = sum(map(len, moves)), len(trace.moves) - 1
        script.status = results.games["status"][0, 0]
        script.scores[: table.players] = results.seats["score"][0, 0]
        moves.append(trace.moves[1:])
    joined: Any = new_records(table.definition.move, sum(map(len, moves)))
    np.concatenate(moves, out=joined)
    return Recording(table, scripts, joined, engine)


def rules(full: bool) -> None:
    from benchmark.peers import backgammon_players

    rounds, backgammon = 27 if full else 9, backgammon_players()
    players: dict[tuple[str, str], Player] = {(name, "random"): one for name, one in backgammon.items()}
    for subject in SUBJECTS:
        players[subject.title, "rules"] = record(subject.table(), RECORDED_GAMES).apply_again
        players[subject.title, "random"] = partial(play_games, subject.batch("random", "random"))
        players[subject.title, "tuned"] = partial(play_games, subject.batch())
    has_fastcatan = find_spec("fastcatan") is not None
    speeds, rows = race(players | (fast_catan_players() if has_fastcatan else {}), rounds, SECONDS), []
    peer = max((speeds[name, "random"] for name in backgammon), key=lambda speed: speed.games)
    for subject in SUBJECTS:
        alone, tuned = speeds[subject.title, "rules"], speeds[subject.title, "tuned"]
        figures = alone.games, alone.games * alone.count_per_game, alone.times(peer)
        rows.append([subject.title, *map(number, figures), f"{tuned.times(alone):.0%}"])
    show(
        ["Game", "Games a second", "Moves a second", "Times the faster backgammon", "Share of tuned's time"],
        rows,
        f"The rules alone, the limit for any bot: the moves of {RECORDED_GAMES} tuned games are applied\n"
        "again, and every game's final scores are checked.\n"
        f"One thread, CPU time: the median of {rounds} interleaved rounds of {SECONDS} s.",
    )
    moves = {key: number(speed.games * speed.count_per_game) for key, speed in speeds.items()}
    show(
        ["Engine", "The rules alone", "With random moves"],
        [[name, moves[name, way], moves[name, "random"]] for name, way in speeds if way == "rules"],
        "Moves a second, in the same rounds."
        + (" fastcatan is left out, as it needs Python 3.12." if not has_fastcatan else ""),
    )
