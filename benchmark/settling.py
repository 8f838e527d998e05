"""The games that a building study saves by playing on only where a verdict is open."""

import time
from dataclasses import dataclass, replace

from analysis.lab.card_judging import JudgingSizes, judge_cards, judging_sizes
from analysis.lab.card_roles import Ruling
from analysis.lab.card_trial import CardTrial
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.studies.buildings.measure.evidence import studied_cards
from benchmark.measuring import PLAYERS, SUBJECTS, at_most, number, play_games, show, show_targets

SHARE_OF_GAMES = 0.5


@dataclass(frozen=True)
class Judging:
    rulings: list[Ruling]
    games: int
    seconds: float


def equal_shares(sizes: JudgingSizes) -> JudgingSizes:
    """Every card gets from the start what otherwise only the hardest get."""
    return replace(
        sizes,
        screening=sizes.screening << sizes.screening_doublings,
        deciding=sizes.deciding << sizes.doublings,
        screening_doublings=0,
        doublings=0,
    )


def _judge(settings: Settings, sizes: JudgingSizes) -> Judging:
    (table,), experiment, started = settings.tables, Experiment(settings), time.process_time()
    trial = CardTrial(table, settings.lineup(table), settings.seed)
    rulings = judge_cards(experiment, {trial: studied_cards(table)}, sizes)
    return Judging(rulings, experiment.games, time.process_time() - started)


def settling(full: bool) -> None:
    subject = SUBJECTS[0]
    play_games(subject.batch(), range(1))  # compiles
    settings = Settings(subject.table().rulebook, (PLAYERS,), depth="full" if full else "quick")
    sizes = judging_sizes(settings)
    most = equal_shares(sizes)
    settled, equal = _judge(settings, sizes), _judge(settings, most)
    show(
        ["Shares", "Games", "CPU seconds"],
        [
            [name, f"{one.games:,}", number(one.seconds)]
            for name, one in (("Until settled", settled), ("Equal", equal))
        ],
        f"The roles and deals of {len(equal.rulings)} cards in {subject.title}, at {settings.depth} depth.\n"
        f"Equal shares are {most.screening:,} deals of `tuned` and {most.deciding:,} of `expert`.",
    )
    pairs = list(zip(settled.rulings, equal.rulings, strict=True))
    if differing := [
        [one.card.id, f"{one.role}, {one.verdict}", f"{other.role}, {other.verdict}"]
        for one, other in pairs
        if (one.role, one.verdict) != (other.role, other.verdict)
    ]:
        show(["Card", "Until settled", "With equal shares"], differing)
    show_targets(
        [
            ["Games, over those of equal shares", *at_most(settled.games / equal.games, SHARE_OF_GAMES)],
            ["Cards with another role", *at_most(sum(one.role != other.role for one, other in pairs), 0)],
        ]
    )
