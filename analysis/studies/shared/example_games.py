"""Games to replay: one in which a card made its usual difference, and one in which it made the most."""

from dataclasses import replace

import numpy as np

from analysis.experiments.card_trial import LEAD, USE, lead
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.studies.shared.examples import EXTREME, TYPICAL, ExampleGame
from sim.contract import FINISHED
from sim.games.table import Arm
from sim.play.batch import Batch, Results
from sim.play.replays import replay_game

SEARCHED_GAMES = 200


def example_games(
    experiment: Experiment, value: CardValue, side: str, sorts: tuple[str, ...]
) -> list[ExampleGame]:
    """Each is the game that has the card in it: the gift's arm, or the baseline of the ban."""
    card, experiments = value.card, value.experiments
    arm = Arm("ban_use" if side == USE else "gift", card.id)
    pooled = experiments.brought_up.get(card.id)
    trial = min(pooled.draws, key=lambda draw: draw.order.index(card.id)) if pooled else experiments.trial
    batch = trial.batch((arm,), 0, min(SEARCHED_GAMES, experiments.played(arm)))
    (results,) = experiment.runner.map([batch])
    usable = (results.games["applied_round"][1] > 0) & (results.games["status"] == FINISHED).all(axis=0)
    if side == USE:
        usable &= results.cards["seat_uses"][:, card.index] > 0
    games = np.flatnonzero(usable)
    if not len(games):
        return []
    figures = lead(batch, results) | {"score": results.of_position()["score"]}
    changes = {name: (values[1] - values[0])[games] for name, values in figures.items()}
    oddness = sum(np.abs(change - experiments.effect(arm, name).value) for name, change in changes.items())
    gains = -changes[LEAD] if side == USE else changes[LEAD]
    picks = {TYPICAL: np.argmin(oddness), EXTREME: np.argmax(gains)}
    option = experiments.draw.option if pooled and experiments.draw else ""
    return [_replayed(batch, results, int(games[picks[sort]]), sort, len(games), option) for sort in sorts]


def _replayed(batch: Batch, results: Results, row: int, sort: str, among: int, option: str) -> ExampleGame:
    """`option` is the one that set the draw, if any did."""
    game = batch.first_game + row
    order = batch.table.rulebook.model_dump()["options"][option] if option else []
    (arm,), players = batch.arms, batch.table.players
    is_gift = arm.kind == "gift"
    played = replay_game(replace(batch, first_game=game, arms=batch.arms if is_gift else ()))
    baseline_scores, arm_scores = results.seats["score"][:, row].tolist()
    return ExampleGame(
        card=batch.table.card(str(arm.card)),
        sort=sort,
        is_gift=is_gift,
        players=players,
        seat=game % players,
        seed=batch.seed,
        game=game,
        set_draw=f"{option}={','.join(order)}" if option else "",
        among=among,
        due_round=int(results.games["applied_round"][1, row]),
        baseline_scores=baseline_scores,
        arm_scores=arm_scores,
        steps=played.steps,
        labels=played.labels,
    )
