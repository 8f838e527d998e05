"""Plays the game before and after each variant."""

from collections.abc import Iterator, Mapping

from analysis.experiments.experiment import Experiment
from analysis.studies.balance_check.limits import Limits
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import TYPICAL, ExampleGame
from analysis.studies.shared.findings import frame_of
from analysis.studies.what_if.measure.comparison import Comparer, Played
from analysis.studies.what_if.measure.findings import effect_findings
from analysis.studies.what_if.results import Comparison, Effects, Results
from sim.contract import Rulebook

MOST_REPLAYS = 2


def measure(
    experiment: Experiment,
    before: Rulebook,
    variants: Mapping[str, Rulebook],
    limits: Limits | None,
    tune: bool | None,
) -> Results:
    played = Played()
    effects = [
        _effects(name, Comparer(experiment, before, after, limits, played), tune)
        for name, after in variants.items()
    ]
    rows = (
        row | ({"variant": one.name} if len(effects) > 1 else {})
        for one in effects
        for row in effect_findings(one)
    )
    games = experiment.games + sum(tuned.games for tuned in played.tunings.values())
    return Results(frame_of(rows), effects, games, experiment.unfinished, experiment.unfinished_note())


def _effects(name: str, comparer: Comparer, tune: bool | None) -> Effects:
    comparison = comparer.compare()
    retuned = comparer.compare_retuned(tune)
    tunings = {
        (side, table.players): comparer.tunings[table]
        for pair in comparer.differing
        for side, table in zip(("before", "after"), pair, strict=True)
        if table in comparer.tunings
    }
    tables = [after for _, after in comparer.pairs]
    examples = list(_examples(comparer.experiment, retuned or comparison))
    return Effects(
        name, tables, comparer.changes, bool(comparer.differing), comparison, retuned, tunings, examples
    )


def _examples(experiment: Experiment, comparison: Comparison) -> Iterator[ExampleGame]:
    for ranked in list(comparison.after.values())[:MOST_REPLAYS]:
        value = ranked.values[len(ranked.values) // 2]
        if value.imbalance.known and value.worth.known:
            yield from example_games(experiment, value, ranked.deciding_side, (TYPICAL,))
