"""One game played again, with every move in words."""

from dataclasses import dataclass, replace

from sim.contract import CAPPED, FINISHED, Step
from sim.games.table import Table
from sim.play.batch import Batch, play_traced
from sim.wording import listed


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
    trace = replace(trace, rules=table.bot_rules, intervened_round=int(results.games["applied_round"][-1, 0]))
    seats = results.seats[-1, 0]
    seated = [divmod(int(index), table.players) for index in trace.games[0].policy[: table.players]]
    played = Replay(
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
    if steps := played.steps:
        is_given = batch.arms and batch.arms[-1].kind == "gift" and trace.intervened_round
        if is_given and not any(step.intervened for step in steps):
            # It came with the set-up, so no move shows it as a change.
            card = table.card(str(batch.arms[-1].card))
            gift = f"Before this move, the study gave seat {number % table.players} the {card.name}."
            steps[0] = replace(steps[0], text=f"{steps[0].text} {gift}", intervened=True)
        steps[-1] = replace(steps[-1], ending=f"{steps[-1].ending} {_result(played)}".strip())
    return played


def _result(replay: Replay) -> str:
    definition, scores = replay.table.definition, replay.scores
    if replay.status != FINISHED:
        return f"The game {definition.cap}." if replay.status == CAPPED else ""
    if len(scores) == 1:
        return f"Seat 0 ends with {scores[0]} {definition.score_unit}."
    winners = [seat for seat, win in enumerate(replay.wins) if win]
    names = listed(f"{seat} ({replay.labels[seat]})" for seat in winners)
    score = f"{scores[winners[0]]} {definition.score_unit}"
    if len(winners) > 1:
        return f"Seats {names} share the win with {score}."
    return f"Seat {names} wins{' the tie-break' * (scores.count(scores[winners[0]]) > 1)} with {score}."
