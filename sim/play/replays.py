"""One game played again, with every move in words."""

from dataclasses import dataclass

from sim.contract import Step
from sim.games.table import Table
from sim.play.batch import Batch, play_traced


@dataclass(frozen=True)
class Replay:
    table: Table
    seed: int
    game: int
    deal: int
    status: int
    policies: list[str]  # this and the next three are by seat
    scores: list[int]
    wins: list[float]
    styles: list[str]  # empty for a policy's usual one
    steps: list[Step]

    @property
    def labels(self) -> list[str]:
        return [
            f"{name} as {style}" if style else name
            for name, style in zip(self.policies, self.styles, strict=True)
        ]


def replay_game(batch: Batch) -> Replay:
    """The batch's first game, under its last arm if it has arms."""
    table, number = batch.table, batch.first_game
    results, trace = play_traced(batch)
    seats = results.seats[-1, 0]
    seated = [divmod(int(index), table.players) for index in trace.games[0].policy[: table.players]]
    return Replay(
        table=table,
        seed=batch.seed,
        game=number,
        deal=number // batch.games_per_deal,
        status=int(results.games["status"][-1, 0]),
        policies=[batch.lineup[place].name for _, place in seated],
        scores=seats["score"].tolist(),
        wins=seats["win"].tolist(),
        styles=[batch.lineup[place].styles[style - 1].name if style else "" for style, place in seated],
        steps=table.definition.narrate(table.rulebook, table.players, trace),
    )
