"""Games to replay: one in which borrowing made its usual difference, and one in which it made the most."""

from dataclasses import replace

import numpy as np

from analysis.experiments.card_trial import LEAD, lead
from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import BASELINE
from analysis.report.document import Replay
from analysis.studies.loans.habits import AVOIDER, BORROWER, Setting
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL, replay_id
from sim.contract import FINISHED
from sim.play.replays import replay_game

SEARCHED_GAMES = 200


def example_games(experiment: Experiment, setting: Setting) -> list[Replay]:
    """Each is the borrower's game."""
    trials = [setting.trials[name] for name in (BORROWER, AVOIDER)]
    batches = [trial.batch((), 0, min(SEARCHED_GAMES, trials[0].deals[BASELINE])) for trial in trials]
    results = list(experiment.runner.map(batches))
    leads = [lead(batch, played)[LEAD][0] for batch, played in zip(batches, results, strict=True)]
    borrower, avoider = (played.of_position()[0] for played in results)
    games = np.flatnonzero(np.all([played.games["status"][0] == FINISHED for played in results], axis=0))
    if not len(games):
        return []
    gains, usual = (leads[0] - leads[1])[games], setting.debt().value
    picks = {TYPICAL: np.argmin(np.abs(gains - usual)), EXTREME: np.argmax(gains * np.sign(usual))}

    def replay(sort: str, game: int) -> Replay:
        played, seat = replay_game(replace(batches[0], first_game=game)), game % setting.players
        borrowing = [index for index, step in enumerate(played.steps) if step.extra["loans"][seat]]
        return Replay(
            replay_id("debt", sort),
            f"Debt: {'a typical' if sort == TYPICAL else 'an extreme'} game "
            f"{with_players([setting.players])}",
            played.steps,
            played.labels,
            about=f"Seat {seat} takes {counted(borrower['loans_taken'][game], 'loan')} and scores "
            f"{borrower['score'][game]}, a lead of {leads[0][game]:+.0f}. Avoiding loans on the same deal, "
            f"it scores {avoider['score'][game]}, a lead of {leads[1][game]:+.0f}. That difference is "
            f"{'the nearest to the average' if sort == TYPICAL else 'the largest'} of {len(games)} games; "
            f"in any one game much of it is luck. Game {game} of seed {trials[0].seed}.",
            studied_seat=seat,
            key_step=borrowing[0] if borrowing else None,
        )

    return [replay(sort, int(games[pick])) for sort, pick in picks.items()]
