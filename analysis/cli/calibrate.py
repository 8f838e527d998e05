"""Checks the building study's intervals and verdicts against a large run (`make calibrate`)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import Annotated

import typer

from analysis.cli.options import ThreadsOption
from analysis.cli.progress import progress_bar
from analysis.lab.card_evidence import CardEvidence
from analysis.lab.card_roles import SHOWN, standings
from analysis.lab.experiment import Experiment, Progress
from analysis.lab.settings import Depth, Settings
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_STRONG, TOO_WEAK, judge
from analysis.studies.buildings.card_measures import MEASURES
from analysis.studies.buildings.measure.evidence import judge_all, studied_cards, value_all
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import Runner, ThreadRunner

LEAST_COVERAGE, MOST_FALSE_ALARMS = 0.92, 0.10
CHECKED = ("worth", "win_share", "fair_price", "ban_use_loss", "own_imbalance", "use_imbalance")
# What roles and deals rest on. A name is left out at a table where no card has it.
JUDGED = ("visits_per_round", "banned_win_share", "forced_visit_gain", "build_gain", "buy_gain")
LARGE_RUN = 300  # times a small study's deals; its own error counts against all of them at once
TARGET_APPEARANCES = 200  # about what the target error asks of a usual card

STUDIES = 200  # fewer would measure coverage too loosely to pass or fail it
# (game, players, cards, deals of a small study)
CASES = {
    "quick": [("harbour", 3, 4, 200)],
    "full": [("harbour", 3, 8, 300), ("le-havre", 3, 6, 150)],
}

Figures = dict[tuple[str, str], Estimate]  # by card and measure


@dataclass(frozen=True)
class Calibration:
    coverage: dict[str, float]  # by measure
    intervals: int
    false_alarms: float  # the share of studies with a false fault: by par or by roles, whichever is more

    @property
    def passed(self) -> bool:
        return min(self.coverage.values()) >= LEAST_COVERAGE and self.false_alarms <= MOST_FALSE_ALARMS

    def __str__(self) -> str:
        coverage = ", ".join(f"{name} {share:.1%}" for name, share in self.coverage.items())
        return (
            f"{'passed' if self.passed else 'FAILED'}\n"
            f"    coverage of {self.intervals:,} intervals (at least {LEAST_COVERAGE:.0%}): {coverage}\n"
            f"    studies with a false verdict (at most {MOST_FALSE_ALARMS:.0%}): {self.false_alarms:.1%}"
        )


def figures_of(settings: Settings, runner: Runner | None = None) -> Figures:
    """What the study would report, at one table."""
    experiment = Experiment(settings, runner)
    cards = value_all(experiment)
    values = [value for card in cards for value in card.values]
    figures = {(value.card.id, name): MEASURES[name].of(value) for value in values for name in CHECKED}
    for evidence in (ruling.decided.evidence for ruling in judge_all(experiment, cards)):
        figures |= {(evidence.card.id, name): estimate for name, estimate in _judged(evidence)}
    return {key: estimate for key, estimate in figures.items() if estimate.known}


def _judged(evidence: CardEvidence) -> Iterator[tuple[str, Estimate]]:
    if use := evidence.use:
        yield from zip(JUDGED, (use.rate, use.banned_wins, use.forced), strict=False)
    yield from ((f"{way}_gain", deal.gain) for way, deal in evidence.deals.items())


def compare(studies: Sequence[Figures], truth: Figures) -> Calibration:
    covered: dict[str, list[bool]] = {}
    for study in studies:
        for key in study.keys() & truth.keys():
            miss = abs(study[key].value - truth[key].value)
            covered.setdefault(key[1], []).append(miss <= study[key].margin + 1e-9)
    return Calibration(
        {name: sum(covered[name]) / len(covered[name]) for name in (*CHECKED, *JUDGED) if name in covered},
        sum(map(len, covered.values())),
        max(map(fmean, zip(*(_false_alarms(study, truth) for study in studies), strict=True))),
    )


def _false_alarms(study: Figures, truth: Figures) -> tuple[bool, bool]:
    """With the truth taken away, a study is real noise on cards that all lie exactly on the bar of a fault.

    That is the hardest case. Distances from par and the faults of buildings are corrected apart, and no
    verdict rests on both, so each has its own rate.
    """
    noise = {key: study[key] - truth[key].value for key in study.keys() & truth.keys()}
    from_par = judge({key: one for key, one in noise.items() if key[1].endswith("imbalance")}, 1e-9)
    # Too few visits, too few wins and too little gain are faults, and so is too much gain.
    claims = {(key, side): side * one for key, one in noise.items() if key[1] in JUDGED for side in (-1, 1)}
    return bool({TOO_STRONG, TOO_WEAK} & set(from_par.values())), SHOWN in standings(claims).values()


def calibrate(
    small: Settings, studies: int, runner: Runner | None = None, progress: Progress | None = None
) -> Iterator[tuple[str, Calibration]]:
    """With the settings' deals, and then with a target error."""
    deals = small.deals or 0
    truth = figures_of(replace(small, deals=LARGE_RUN * deals, seed=0), runner)
    spread = median(one.error * math.sqrt(one.deals) for key, one in truth.items() if key[1] == "worth")
    target = float(f"{1.96 * spread / math.sqrt(TARGET_APPEARANCES):.2g}")
    ways = {
        f"--deals {deals}": small,
        f"--target-error {target:g}": replace(small, deals=None, target_error=target),
    }
    for index, (flag, settings) in enumerate(ways.items()):
        results = []
        for seed in range(1 + index * studies, 1 + (index + 1) * studies):
            results.append(figures_of(replace(settings, seed=seed), runner))
            if progress:
                progress(seed, len(ways) * studies)
        yield flag, compare(results, truth)


def _small_study(game: str, players: int, cards: int, deals: int) -> Settings:
    """Of cards spread evenly over the game's list. `tuned` decides too, which is faster."""
    rulebook = load_rulebook(game)
    ids = [card.id for card in studied_cards(Table(rulebook, players))]
    only = tuple(ids[len(ids) * i // cards] for i in range(cards))
    return Settings(rulebook, (players,), deals=deals, only=only, policies=("tuned",))


def main(depth: Annotated[Depth, typer.Option()] = "quick", threads: ThreadsOption = None) -> None:
    """Exits with 1 if intervals cover too seldom or chance gives too many verdicts."""
    passed = True
    for case in CASES[depth]:
        small = _small_study(*case)
        print(f"{small.title}, {small.players[0]} players: {STUDIES} studies of {', '.join(small.only)}")
        with progress_bar("Calibration", unit="studies") as progress:
            for flag, result in calibrate(small, STUDIES, ThreadRunner(threads), progress):
                print(f"  {flag}: {result}", flush=True)
                passed &= result.passed
    raise typer.Exit(0 if passed else 1)


if __name__ == "__main__":
    typer.run(main)
