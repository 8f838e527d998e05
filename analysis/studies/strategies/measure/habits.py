"""What one seat of each entrant really does among tuned bots, from the moves table."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from analysis.lab.experiment import Experiment
from analysis.lab.tally import Recorded, Tally
from analysis.lab.tournament import REFERENCE, Tournament
from analysis.lab.trial import BASELINE
from analysis.stats.estimates import Estimate, share
from analysis.stats.verdicts import directions
from analysis.studies.shared import seat_play
from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.play_names import CHOSEN_KINDS, LESS, MORE, holding_name
from analysis.studies.strategies.results import ACQUIRED, FIRST_ROUND, GAINS, MOVES, TURN_SHARE, VISITS, Habit
from analysis.studies.strategies.sizes import Sizes

# By figure and subject: the subject's name, and its size.
Figures = dict[tuple[str, str], tuple[str, Estimate]]


def play_habits(experiment: Experiment, sizes: Sizes, tournaments: Sequence[Tournament]) -> list[Habit]:
    """All entrants get the same seats of the same deals, so their differences from tuned are paired."""
    tallies = {
        (name, each.table.players): Tally(
            each.table,
            (policy,) + (each.policies[REFERENCE],) * (each.table.players - 1),
            experiment.settings.seed,
            questions=habit_questions,
        )
        for each in tournaments
        for name, policy in each.policies.items()
    }
    experiment.play_all({tally: {BASELINE: sizes.habit_deals(tally.table)} for tally in tallies.values()})
    figures: dict[tuple[str, int], Figures] = {}
    for each in tournaments:
        here = {(name, each.table.players): tallies[name, each.table.players] for name in each.policies}
        figures |= {entrant: _figures(tally, list(here.values())) for entrant, tally in here.items()}
    gaps = {
        (name, players, key): estimate - figures[REFERENCE, players][key][1]
        for (name, players), own in figures.items()
        for key, (_, estimate) in own.items()
        if name != REFERENCE
    }
    verdicts = directions({key: gap for key, gap in gaps.items() if gap.known}, MORE, LESS)
    return [
        Habit(name, players, *key, about, estimate, verdicts.get((name, players, key), ""))
        for (name, players), own in figures.items()
        for key, (about, estimate) in own.items()
        if estimate.known
    ]


def habit_questions(recorded: Recorded) -> Iterator[pl.LazyFrame]:
    definition, players = recorded.table.definition, recorded.table.players
    moves = recorded.moves().filter(pl.col("seat") == pl.col("game") % players)  # the studied seat
    frames = [seat_play.by_kind(moves), seat_play.by_card(moves)]
    if holdings := definition.key_holdings:
        frames += [seat_play.gains(moves, holdings), seat_play.first_gains(moves, holdings)]
    return (frame.drop("seat") for frame in frames)


def habit_findings(habits: Sequence[Habit]) -> Iterator[Row]:
    for one in habits:
        yield finding(one.entrant, one.players, f"{one.figure}_{one.subject}", one.estimate, one.verdict)


def _figures(tally: Tally, everyone: Sequence[Tally]) -> Figures:
    """What any entrant at the table did has a figure for each, so that "never" is one too."""

    def seen(figure: str, names: dict[str, str]) -> list[tuple[str, str]]:
        return [
            named for named in names.items() if any(one.total(figure, named[0]).any() for one in everyone)
        ]

    holdings = {holding: holding_name(holding) for holding in tally.table.definition.key_holdings}
    turns = np.sum([tally.total("turns", kind) for kind in CHOSEN_KINDS], axis=0)
    figures: Figures = {}
    for kind, name in seen("turns", CHOSEN_KINDS):
        turns_a_game = max(round(turns.sum() / tally.deals[BASELINE]), 1)
        figures[TURN_SHARE, kind] = name, share(tally.total("turns", kind), turns, turns_a_game)
    cards = seat_play.card_names(tally.table)
    for figure, names in ((MOVES, CHOSEN_KINDS), (GAINS, holdings), (VISITS, cards), (ACQUIRED, cards)):
        figures |= {
            (figure, subject): (name, tally.per_game(figure, subject))
            for subject, name in seen(figure, names)
        }
    for holding, name in seen(GAINS, holdings):
        figures[FIRST_ROUND, holding] = (
            name,
            tally.ratio("milestone_round", "milestone_share", f"first_{holding}"),
        )
    return figures
