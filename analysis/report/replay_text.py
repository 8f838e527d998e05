"""A replay as text to read and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import fields
from itertools import groupby
from typing import Any

from analysis.report.replays import COSTLY, glossary_of, player_labels, stand_in_marker, stand_in_note
from sim.contract import FINISHED, PLAYING, Step
from sim.play.replays import Replay
from sim.play.runs import STATUS_NAMES
from sim.wording import player_names

REPLAY_FORMAT = 1
_NOT_IN_JSON = ("extra", "intervened", "glossary", "position", "remark", "visited")
_ENDINGS = {PLAYING: "The game is not over. Scores as they stand", FINISHED: "Final scores"}


def title_of(replay: Replay) -> str:
    return (
        f"{replay.table.definition.title} for {replay.table.players}, seed {replay.seed}, game {replay.game}"
    )


def as_text(replay: Replay) -> str:
    seated = zip(player_labels(replay.table.players), replay.labels, strict=True)
    lines = [title_of(replay), *(f"  {player}: {name}" for player, name in seated)]
    marked = stand_in_marker(replay.steps)
    lines += filter(None, [stand_in_note(replay.steps)])
    for number, steps in groupby(replay.steps, key=lambda step: step.round):
        lines += ["", f"Round {number}", *map(marked, _round(list(steps)))]
    lines += [text for step in replay.steps if step.ending for text in ("", step.ending)]
    definition = replay.table.definition
    ending = (
        _ENDINGS.get(replay.status) or f"The game {definition.causes[replay.status]}. Scores as they stood"
    )
    lines += ["", f"{ending}, in {definition.score_unit}"]
    lines += map(marked, _standings(replay))
    if replay.costly is not None or replay.keeps_secrets:
        lines += ["", review_of(replay), *(f"  {marked(line)}" for line in _costly(replay))]
    return "\n".join(lines)


def review_of(replay: Replay) -> str:
    """Of a saved game."""
    if not replay.steps:
        return "No move has been made yet."
    if replay.costly is None:
        return "Costly moves are marked once the game is over, as they would give secrets away."
    if not replay.costly:
        return "master finds no costly move among those that people made."
    return (
        f"{COSTLY} marks the moves of people that master thinks cost most, in the final lead that "
        "it expects. Its figures are estimates."
    )


def _costly(replay: Replay) -> Iterator[str]:
    names = player_names(replay.table.players)
    for move in replay.costly or ():
        remark = move.remark(replay.table.definition.score_unit)
        yield f"Round {replay.steps[move.step].round}, {names[move.seat]}: {remark}"


def _round(steps: list[Step]) -> Iterator[str]:
    players = player_labels(len(steps[0].scores))
    for step in steps:
        yield f"  {players[step.seat]}: {step.text}"
        if step.reason:
            yield f"    Why: {step.reason}"
        if step.remark:
            yield f"    {COSTLY} {step.remark}"
    words = glossary_of(steps).goods
    for seat, goods in enumerate(steps[-1].goods):
        held = ", ".join(
            f"{count} {words.get(good, (good, good))[count != 1]}" for good, count in goods.items() if count
        )
        yield f"    [{players[seat]} has a score of {steps[-1].scores[seat]} and holds {held or 'nothing'}]"


def _standings(replay: Replay) -> Iterator[str]:
    players = player_labels(replay.table.players)
    for seat, (name, score, win) in enumerate(zip(replay.labels, replay.scores, replay.wins, strict=True)):
        has_rivals = replay.table.players > 1
        result = "" if not (win and has_rivals) else ", wins" if win == 1 else ", shares the win"
        yield f"  {players[seat]} ({name}): {score}{result}"
        if replay.steps and (cards := replay.steps[-1].holdings[seat]):
            yield f"    {', '.join(cards)}"


def as_json(replay: Replay, stored_scores: list[int] | None) -> str:
    document = {
        "format": REPLAY_FORMAT,
        "game": replay.game,
        "deal": replay.deal,
        "seed": replay.seed,
        "status": {PLAYING: "playing", **STATUS_NAMES}[replay.status],
        "policies": replay.policies,
        "styles": replay.styles,
        "scores": replay.scores,
        "stored_scores": stored_scores,
        "wins": replay.wins,
        "stand_ins": sorted(name for name, is_one in glossary_of(replay.steps).is_stand_in.items() if is_one),
        "steps": [_json_step(step) for step in replay.steps],
    }
    if replay.costly is not None:
        keys = ("step", "seat", "move", "better", "cost")
        document["costly"] = [{key: getattr(move, key) for key in keys} for move in replay.costly]
    return json.dumps(document, default=lambda number: number.item())


def _json_step(step: Step) -> dict[str, Any]:
    names = [field.name for field in fields(step) if field.name not in _NOT_IN_JSON]
    return {name: getattr(step, name) for name in names} | step.extra
