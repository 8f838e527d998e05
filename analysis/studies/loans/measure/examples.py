"""Games to replay: one in which borrowing made its usual difference, and one in which it made the most."""

from dataclasses import replace

import numpy as np

from analysis.lab.experiment import Experiment
from analysis.lab.trial import BASELINE
from analysis.studies.loans.habits import AVOIDER, BORROWER, Situation
from analysis.studies.loans.results import DebtGame
from analysis.studies.shared.examples import EXTREME, TYPICAL
from sim.play.replays import replay_game

SEARCHED_GAMES = 200


def example_games(experiment: Experiment, situation: Situation) -> list[DebtGame]:
    trials = [situation.trials[name] for name in (BORROWER, AVOIDER)]
    batches = [trial.batch((), 0, min(SEARCHED_GAMES, trials[0].deals[BASELINE])) for trial in trials]
    borrower, avoider = experiment.play_matches(batches)
    games = np.flatnonzero(borrower.finished & avoider.finished)
    if not len(games):
        return []
    gains, usual = (borrower.leads - avoider.leads)[games], situation.debt().value
    picks = {TYPICAL: np.argmin(np.abs(gains - usual)), EXTREME: np.argmax(gains * np.sign(usual))}

    def example(sort: str, game: int) -> DebtGame:
        played, own = replay_game(replace(batches[0], first_game=game)), borrower.places[game, 0]
        return DebtGame(
            sort,
            situation.players,
            trials[0].seed,
            game,
            among=len(games),
            loans=int(own["loans_taken"]),
            scores=(int(own["score"]), int(avoider.places["score"][game, 0])),
            leads=(borrower.leads[game], avoider.leads[game]),
            steps=played.steps,
            labels=played.labels,
        )

    return [example(sort, int(games[pick])) for sort, pick in picks.items()]
