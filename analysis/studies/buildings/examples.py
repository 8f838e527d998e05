"""Games to replay: one in which a card made its usual difference, and one in which it made the most."""

from dataclasses import replace

import numpy as np

from analysis.card_trial import USE
from analysis.lab import Lab
from analysis.report.document import Replay
from analysis.valuation import CardValue
from sim.contract import FINISHED
from sim.replays import replay_game
from sim.table import Arm

SEARCHED_GAMES = 400
TYPICAL, EXTREME = "typical", "extreme"


def replay_id(subject: str, sort: str) -> str:
    return f"{sort}-game-{subject}"


def example_games(lab: Lab, value: CardValue, side: str, sorts: tuple[str, ...]) -> list[Replay]:
    """Each replay is the game that has the card in it: the gift's arm, or the baseline of the ban."""
    card, trial = value.card, value.experiments.trial
    arm = Arm("ban_use" if side == USE else "gift", card.id)
    batch = trial.batch((arm,), 0, min(SEARCHED_GAMES, trial.deals[arm]))
    (results,) = lab.runner.map([batch])
    scores = results.of_position()["score"]
    with_card, without = scores if side == USE else scores[::-1]
    due_round = results.games["applied_round"][1]
    due = (due_round > 0) & (results.games["status"] == FINISHED).all(axis=0)
    seat_rows = results.cards[:, card.index] if side == USE else results.subjects[1]
    games = np.flatnonzero(due & (seat_rows["seat_uses"] > 0) if side == USE else due)
    if not len(games):
        return []
    gains = (with_card - without)[games]
    usual = (value.sides[USE].edge if side == USE else value.worth).value
    picks = {TYPICAL: games[np.argmin(np.abs(gains - usual))], EXTREME: games[np.argmax(gains)]}

    def replay(sort: str) -> Replay:
        game = int(picks[sort])
        played = replay_game(replace(batch, first_game=game, arms=() if side == USE else (arm,)))
        seat = game % value.players
        story = (
            f"Seat {seat} uses {card.name} and scores {with_card[game]}; barred from it, it scores "
            f"{without[game]}."
            if side == USE
            else f"Seat {seat} is given {card.name} in round {due_round[game]} and scores {with_card[game]}; "
            f"without the gift it scores {without[game]}."
        )
        reason = "the nearest to the average" if sort == TYPICAL else "the largest"
        steps = [(index, step) for index, step in enumerate(played.steps) if step.round >= due_round[game]]
        mentions = [index for index, step in steps if step.seat == seat and card.name in step.text]
        return Replay(
            replay_id(card.id, sort),
            f"{card.name}: {'a typical' if sort == TYPICAL else 'an extreme'} game with {value.players} "
            "players",
            played.steps,
            played.policies,
            about=f"{story} That difference is {reason} of {len(games)} games; in any one game much of it is "
            f"luck. Game {game} of seed {trial.seed}.",
            studied_seat=seat,
            key_step=mentions[0] if side == USE and mentions else steps[0][0] if steps else None,
        )

    return [replay(sort) for sort in sorts]
