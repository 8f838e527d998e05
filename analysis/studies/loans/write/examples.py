"""The story of a game to replay."""

from analysis.report.document import Replay
from analysis.studies.loans.results import DebtGame
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.examples import TYPICAL, replay_id


def debt_replay(example: DebtGame) -> Replay:
    sort, seat, scores, leads = example.sort, example.game % example.players, example.scores, example.leads
    borrowing = [index for index, step in enumerate(example.steps) if step.extra["loans"][seat]]
    return Replay(
        replay_id("debt", sort),
        f"Debt: {'a typical' if sort == TYPICAL else 'an extreme'} game {with_players([example.players])}",
        example.steps,
        example.labels,
        about=f"Seat {seat} takes {counted(example.loans, 'loan')} and scores "
        f"{scores[0]}, a lead of {leads[0]:+.0f}. Avoiding loans on the same deal, "
        f"it scores {scores[1]}, a lead of {leads[1]:+.0f}. That difference is "
        f"{'the nearest to the average' if sort == TYPICAL else 'the largest'} of {example.among} games; "
        f"in any one game much of it is luck. Game {example.game} of seed {example.seed}.",
        studied_seat=seat,
        key_step=borrowing[0] if borrowing else None,
    )
