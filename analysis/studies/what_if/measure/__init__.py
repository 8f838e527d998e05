"""Plays the game before and after a variant."""

from collections.abc import Iterator

from analysis.experiments.experiment import Experiment
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import TYPICAL, ExampleGame
from analysis.studies.shared.findings import frame_of
from analysis.studies.what_if.measure.comparison import Comparer
from analysis.studies.what_if.measure.findings import effect_findings
from analysis.studies.what_if.results import Comparison, Effects, Results, Tuning
from sim.contract import Rulebook

MOST_REPLAYS = 2


def measure(experiment: Experiment, before: Rulebook, retune: bool) -> Results:
    comparer = Comparer(experiment, before)
    comparison = comparer.compare()
    retuned = comparer.compare_retuned() if retune and comparer.differing else None
    tunings = [
        Tuning(side, table.players, tuned.games, tuned.check.gain, tuned.check.is_better)
        for pair in comparer.differing
        for side, table in zip(("before", "after"), pair, strict=True)
        if (tuned := comparer.tunings.get(table))
    ]
    effects = Effects(comparer.changes, bool(comparer.differing), comparison, retuned, tunings)
    return Results(
        frame_of(effect_findings(effects)),
        effects,
        list(_examples(experiment, comparison)),
        experiment.games + sum(tuning.games for tuning in tunings),
        experiment.unfinished,
        experiment.unfinished_note(),
    )


def _examples(experiment: Experiment, comparison: Comparison) -> Iterator[ExampleGame]:
    for ranked in list(comparison.after.values())[:MOST_REPLAYS]:
        value = ranked.values[len(ranked.values) // 2]
        if value.imbalance.known and value.worth.known:
            yield from example_games(experiment, value, ranked.deciding_side, (TYPICAL,))
