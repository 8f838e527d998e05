"""Games to replay: one in which a card made its usual difference, and one in which it made the most."""

from dataclasses import replace

import numpy as np

from analysis.experiments.card_trial import LEAD, USE, lead
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.report.document import Replay
from analysis.studies.shared.phrases import with_players
from sim.contract import FINISHED
from sim.games.table import Arm
from sim.play.batch import Batch, Results
from sim.play.replays import replay_game

SEARCHED_GAMES = 400
TYPICAL, EXTREME = "typical", "extreme"


def replay_id(subject: str, sort: str) -> str:
    return f"{sort}-game-{subject}"


def example_games(
    experiment: Experiment, value: CardValue, side: str, sorts: tuple[str, ...]
) -> list[Replay]:
    """Each replay is the game that has the card in it: the gift's arm, or the baseline of the ban."""
    card, trial = value.card, value.experiments.trial
    arm = Arm("ban_use" if side == USE else "gift", card.id)
    batch = trial.batch((arm,), 0, min(SEARCHED_GAMES, trial.deals[arm]))
    (results,) = experiment.runner.map([batch])
    usable = (results.games["applied_round"][1] > 0) & (results.games["status"] == FINISHED).all(axis=0)
    if side == USE:
        usable &= results.cards["seat_uses"][:, card.index] > 0
    games = np.flatnonzero(usable)
    if not len(games):
        return []
    figures = lead(batch, results) | {"score": results.of_position()["score"]}
    changes = {name: (values[1] - values[0])[games] for name, values in figures.items()}
    oddness = sum(np.abs(change - trial.effect(arm, name).value) for name, change in changes.items())
    gains = -changes[LEAD] if side == USE else changes[LEAD]
    picks = {TYPICAL: np.argmin(oddness), EXTREME: np.argmax(gains)}
    return [_replay(batch, results, int(games[picks[sort]]), sort, len(games)) for sort in sorts]


def _replay(batch: Batch, results: Results, game: int, sort: str, among: int) -> Replay:
    (arm,), players = batch.arms, batch.table.players
    card, seat, is_gift = batch.table.card(str(arm.card)), game % players, arm.kind == "gift"
    played = replay_game(replace(batch, first_game=game, arms=batch.arms if is_gift else ()))
    due_round = results.games["applied_round"][1, game]
    before, after = (_outcome(scores.tolist(), seat) for scores in results.seats["score"][:, game])
    if is_gift:
        story = f"is given {card.name} in round {due_round} and {after}. Without the gift it {before}"
    else:
        story = f"uses {card.name} and {before}. Barred from it, it {after}"
    title, reason = ("a typical", "nearest to the average") if sort == TYPICAL else ("an extreme", "largest")
    later = [(index, step) for index, step in enumerate(played.steps) if step.round >= due_round]
    uses = [index for index, step in later if not is_gift and step.seat == seat and card.name in step.text]
    return Replay(
        replay_id(card.id, sort),
        f"{card.name}: {title} game {with_players([players])}",
        played.steps,
        played.labels,
        about=f"Seat {seat} {story}. That difference is the {reason} of {among} games; in any one game, "
        f"much of it is luck. Game {game} of seed {batch.seed}.",
        studied_seat=seat,
        key_step=next(iter(uses or [index for index, _ in later]), None),
    )


def _outcome(scores: list[int], seat: int) -> str:
    others = ", ".join(str(score) for other, score in enumerate(scores) if other != seat)
    return f"scores {scores[seat]}" + (f" against {others}" if others else "")
