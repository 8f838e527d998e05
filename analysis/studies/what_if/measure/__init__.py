"""Plays the game before and after each variant."""

from collections.abc import Iterator, Mapping

from analysis.lab.card_trial import OWN, USE
from analysis.lab.experiment import Experiment
from analysis.stats.verdicts import FAIR, TOO_STRONG
from analysis.studies.balance_check.limits import Limits
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import TYPICAL, ExampleGame
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.judged_cards import with_ruling_columns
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
    return Results(
        with_ruling_columns(frame_of(rows)),
        effects,
        games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )


def _effects(name: str, comparer: Comparer, tune: bool | None) -> Effects:
    comparison, retuned = comparer.compare(tune)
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
    """Of the cards that are not fair, first."""
    cards = sorted(comparison.after, key=lambda card: card.verdict == FAIR)
    for card_id in list(dict.fromkeys(card.value.card.id for card in cards))[:MOST_REPLAYS]:
        card = next(card for card in cards if card.value.card.id == card_id)
        if card.value.imbalance.known and card.value.worth.known:
            side = USE if card.verdict_on(USE) == TOO_STRONG else OWN
            yield from example_games(experiment, card.value, side, (TYPICAL,))
