"""Checks that intervals and verdicts are as sure as they say (`make calibrate`).

A large run gives the true figure of each question that the judge of cards asks. Every bar is then put exactly
there, where stopping early does most harm, and any sure verdict counts as wrong.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import Annotated

import typer

from analysis.cli.options import ThreadsOption
from analysis.cli.progress import progress_bar
from analysis.lab.cards import ABOVE, BELOW, judge_cards
from analysis.lab.experiment import Progress
from analysis.lab.findings import Finding, Findings
from analysis.lab.questions import Lab, Question
from analysis.lab.settings import Depth, Settings
from analysis.lab.sizes import Size
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Scale
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import Runner, ThreadRunner

LEAST_COVERAGE, MOST_WRONG = 0.92, 0.05
LARGE_RUN = 40  # times a question's most deals; its own error counts against all the small studies at once
TARGET_DEALS = 500  # about what the target error asks of the noisiest figure
STUDIES = 200  # fewer would measure coverage too loosely to pass or fail it
CASES = {"quick": {"harbour": 4}, "full": {"harbour": 8, "le-havre": 6}}  # cards, by game

Truth = Mapping[Question, Estimate]


@dataclass(frozen=True)
class Calibration:
    coverage: dict[str, float]  # by measure
    intervals: int
    wrong: float  # of the verdicts

    @property
    def passed(self) -> bool:
        return min(self.coverage.values()) >= LEAST_COVERAGE and self.wrong <= MOST_WRONG

    def __str__(self) -> str:
        coverage = ", ".join(f"{name} {share:.1%}" for name, share in self.coverage.items())
        return (
            f"{'passed' if self.passed else 'FAILED'}\n"
            f"    coverage of {self.intervals:,} intervals (at least {LEAST_COVERAGE:.0%}): {coverage}\n"
            f"    sure verdicts on a figure that lies on its bar (at most {MOST_WRONG:.0%}): {self.wrong:.1%}"
        )


def true_figures(settings: Settings, runner: Runner | None = None) -> Truth:
    asked: list[Question] = []

    class Listening(Lab):
        def settle(self, questions: Iterable[Question]) -> Findings:
            asked.extend(new := list(questions))
            return super().settle(new)

    judge_cards(
        Listening(settings, runner), {one: [one.card(id) for id in settings.only] for one in settings.tables}
    )
    large = [replace(one, size=_large(one, settings), scale=None) for one in asked]
    found = zip(
        asked, _settled(large, replace(settings, seed=settings.fresh_seed("truth")), runner), strict=True
    )
    return {
        question: finding.estimate for question, finding in found if finding.known and finding.estimate.error
    }


def _large(question: Question, settings: Settings) -> Size:
    most = max(question.size.looks(settings)[-1], TARGET_DEALS if question.has_target else 0)
    return question.size.times(LARGE_RUN * most / question.size.deals(settings))


def on_their_bars(truth: Truth, settings: Settings, runner: Runner | None = None) -> list[Finding]:
    questions = [replace(one, scale=Scale((BELOW, ABOVE), (figure.value,))) for one, figure in truth.items()]
    return _settled(questions, settings, runner)


def _settled(questions: Sequence[Question], settings: Settings, runner: Runner | None) -> list[Finding]:
    @cache
    def reseeded(trial: Trial) -> Trial:
        return replace(trial, seed=settings.seed)

    return list(
        Lab(settings, runner).settle(replace(one, metric=one.metric.on(reseeded)) for one in questions)
    )


def compare(studies: Iterable[Sequence[Finding]], truth: Truth) -> Calibration:
    covered: dict[str, list[bool]] = {}
    sure = []
    for study in studies:
        for found, true in zip(study, truth.values(), strict=True):
            if found.known:
                is_covered = found.estimate.low <= true.value <= found.estimate.high
                covered.setdefault(found.measure.name, []).append(is_covered)
                sure.append(found.is_surely(BELOW, ABOVE))
    return Calibration({name: fmean(hits) for name, hits in covered.items()}, len(sure), fmean(sure))


def calibrate(
    small: Settings, studies: int, runner: Runner | None = None, progress: Progress = lambda done, total: None
) -> Iterator[tuple[str, Calibration]]:
    """With the depth's own sizes, and then the questions that a target error applies to."""
    truth = true_figures(small, runner)
    targeted = {asked: one for asked, one in truth.items() if asked.has_target}
    spread = max(one.error * math.sqrt(one.deals) for one in targeted.values())
    target = float(f"{1.96 * spread / math.sqrt(TARGET_DEALS):.2g}")
    ways = {
        f"--depth {small.depth}": (small, truth),
        f"--target-error {target:g}": (replace(small, target_error=target), targeted),
    }
    for index, (flag, (settings, figures)) in enumerate(ways.items()):
        results = []
        for seed in range(1 + index * studies, 1 + (index + 1) * studies):
            results.append(on_their_bars(figures, replace(settings, seed=seed), runner))
            progress(seed, len(ways) * studies)
        yield flag, compare(results, figures)


def _small_study(game: str, cards: int) -> Settings:
    """Of cards spread evenly over the game's list. `tuned` plays, as any bot tests the statistics."""
    settings = Settings(load_rulebook(game), players=(3,), policies=("tuned",))
    ids = [card.id for card in settings.tables[0].cards]
    return replace(
        settings, only=tuple(ids[len(ids) * (2 * index + 1) // (2 * cards)] for index in range(cards))
    )


def main(depth: Annotated[Depth, typer.Option()] = "quick", threads: ThreadsOption = None) -> None:
    """Exits with 1 if intervals cover too seldom or chance gives too many verdicts."""
    passed = True
    for game, cards in CASES[depth].items():
        small = _small_study(game, cards)
        print(f"{small.title}, {small.players[0]} players: {STUDIES} studies of {', '.join(small.only)}")
        with progress_bar("Calibration", unit="studies") as progress:
            for flag, result in calibrate(small, STUDIES, ThreadRunner(threads), progress):
                print(f"  {flag}: {result}", flush=True)
                passed &= result.passed
    raise typer.Exit(0 if passed else 1)


if __name__ == "__main__":
    typer.run(main)
