"""One game played again, with every move in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sim.bots.policy import Policy
from sim.contract import FINISHED, Step, Trace
from sim.games.table import Arm, Table
from sim.play.batch import Batch, play_traced
from sim.play.review import CostlyMove, costliest_moves
from sim.play.sitting import PERSON, Sitting
from sim.wording import capitalised, counted, listed, player_names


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
    costly: list[CostlyMove] | None = None  # of a saved game, costliest first
    keeps_secrets: bool = False  # then the scores are those that all can see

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
    if trace.intervened:
        told = _steering(batch.arms[-1], table, int(results.games["seat"][-1, 0]))
        trace = replace(trace, intervened=replace(trace.intervened, told=told))
    seats = results.seats[-1, 0]
    policies, styles = _seated(trace, batch.lineup)
    played = Replay(
        table=table,
        seed=batch.seed,
        game=number,
        deal=number // batch.games_per_deal,
        status=int(results.games["status"][-1, 0]),
        policies=policies,
        scores=seats["score"].tolist(),
        wins=seats["win"].tolist(),
        styles=styles,
        steps=table.definition.narrate(table.rulebook, table.players, trace),
    )
    return _with_result(played)


def _steering(arm: Arm, table: Table, seat: int) -> str:
    """An intervention on a player's choices. A game's narration tells those that change the table."""
    if arm.kind not in ("force", "nudge"):
        return ""
    player, card = player_names(table.players)[seat], table.card(str(arm.card)).name
    if arm.kind == "force":
        return f"The study makes {player} use the {card} at once."
    amount = counted(abs(arm.amount), table.definition.score_unit)
    way = "lower" if arm.amount < 0 else "higher"
    return f"The study makes {player} rate any move that gains the {card} {amount} {way} from now on."


def replay_sitting(sitting: Sitting) -> Replay:
    """The game so far. A person's moves come with the adviser's ratings, and the costliest are marked.

    What a bot makes of a seat's moves hangs on that seat's secrets, so it is left out while they last.
    """
    table, position = sitting.table, sitting.scene.position
    definition, bots = table.definition, sitting.bots
    trace = position.trace()
    policies, styles = _seated(trace, sitting.lineup)
    steps, keeps_secrets = definition.narrate(table.rulebook, table.players, trace), sitting.has_secrets
    readers = sitting.people if len(sitting.people) == 1 else []
    is_reviewed = bool(readers) or not keeps_secrets
    costly = costliest_moves(sitting) if is_reviewed else []
    for index, step in enumerate(steps):
        if keeps_secrets and step.seat not in readers:
            steps[index] = replace(step, alternatives=[], chosen=None, ratings="", reason="")
        elif bots[step.seat] is None:
            ratings = f"As {sitting.adviser.name} sees it. {step.ratings}" if step.ratings else ""
            steps[index] = replace(step, reason="", ratings=ratings)
    for place, move in enumerate(costly):
        index = next(index for index, step in enumerate(steps) if step.position > move.position)
        remark = f"{steps[index].remark} {move.remark(definition.score_unit)}".strip()
        steps[index], costly[place] = replace(steps[index], remark=remark), replace(move, step=index)
    played = Replay(
        table=table,
        seed=sitting.seed,
        game=0,
        deal=0,
        status=int(position.state.status),
        policies=[name if bot else PERSON for name, bot in zip(policies, bots, strict=True)],
        scores=(steps[-1].scores if steps else [0] * table.players) if keeps_secrets else position.scores,
        wins=sitting.wins(),
        styles=[style if bot else "" for style, bot in zip(styles, bots, strict=True)],
        steps=steps,
        costly=costly if is_reviewed else None,
        keeps_secrets=keeps_secrets,
    )
    return _with_result(played)


def _seated(trace: Trace, lineup: Sequence[Policy]) -> tuple[list[str], list[str]]:
    """By seat, the policies' names and their styles'."""
    seated = [divmod(int(index), len(lineup)) for index in trace.as_moved(0).policy[: len(lineup)]]
    styles = [lineup[place].styles[style - 1].name if style else "" for style, place in seated]
    return [lineup[place].name for _, place in seated], styles


def _with_result(replay: Replay) -> Replay:
    if steps := replay.steps:
        steps[-1] = replace(steps[-1], ending=f"{steps[-1].ending} {_result(replay)}".strip())
    return replay


def _result(replay: Replay) -> str:
    definition, scores = replay.table.definition, replay.scores
    if replay.status != FINISHED:
        return f"The game {cause}." if (cause := definition.causes.get(replay.status)) else ""
    names = player_names(len(scores))
    if len(scores) == 1:
        return f"{capitalised(names[0])} ends with {scores[0]} {definition.score_unit}."
    winners = [seat for seat, win in enumerate(replay.wins) if win]
    who = capitalised(listed(f"{names[seat]} ({replay.labels[seat]})" for seat in winners))
    score = f"{scores[winners[0]]} {definition.score_unit}"
    if len(winners) > 1:
        return f"{who} share the win with {score}."
    is_level = scores.count(scores[winners[0]]) > 1
    return f"{who} {'wins the tie-break' if is_level else 'wins'} with {score}."
