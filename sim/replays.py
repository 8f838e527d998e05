"""One game played again, with every move in words."""

from dataclasses import dataclass, replace

from sim.batch import Batch, play_traced
from sim.contract import Step
from sim.table import Table


@dataclass(frozen=True)
class Replay:
    table: Table
    seed: int
    game: int
    deal: int
    status: int
    policies: list[str]  # this and the next two are by seat
    scores: list[int]
    wins: list[float]
    steps: list[Step]


def replay_game(batch: Batch) -> Replay:
    """The batch's first game, under its last arm if it has arms."""
    table, number = batch.table, batch.first_game
    results, trace = play_traced(batch)
    seats = results.seats[-1, 0]
    return Replay(
        table=table,
        seed=batch.seed,
        game=number,
        deal=number // batch.games_per_deal,
        status=int(results.games["status"][-1, 0]),
        policies=[batch.lineup[index].name for index in replace(batch, games=1).seating()[0]],
        scores=seats["score"].tolist(),
        wins=seats["win"].tolist(),
        steps=table.definition.narrate(table.rulebook, table.players, trace),
    )
