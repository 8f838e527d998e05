"""The lab, which plays each question until it is settled, and keeps a study's findings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from analysis.lab.experiment import Experiment, Progress
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.metrics import Metric
from analysis.lab.settings import Depth, Settings
from analysis.lab.sizes import ORDINARY_PLAY, UNDER_MASTER, Size, deals_for_target
from analysis.lab.trial import TABLE_SCORE, Trial
from analysis.stats.verdicts import LAST_ERROR, MATTERING_SHARE, Scale, error_at
from sim.bots.policy import Policy
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.play.runner import Runner
from sim.storage.claims import claimed
from sim.storage.folders import Replace
from sim.storage.study_folder import (
    CHECKPOINT_FOLDER,
    STUDY_FORMAT,
    STUDY_MANIFEST,
    clear_study,
    delete_subfolders,
    study_parts,
)

LEAST_TOLERANCE = 1.0  # cards hold whole numbers, so no edit could mend less

Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Question:
    measure: Measure
    subject: str
    metric: Metric
    size: Size
    _: KW_ONLY
    case: Hashable = None
    scale: Scale | None = None  # gives it a verdict
    rarity: int = 1  # times the size, if only some deals bear on it
    has_target: bool = True  # whether `--target-error` applies, if its size is a main one
    bot: str = ""
    more: Mapping[str, Any] = field(default_factory=dict)

    def finding(self, error: float) -> Finding:
        """From what has been played."""
        estimate, players = self.metric.read(), self.metric.sources[0].trial.table.players
        verdict = self.scale.judge(estimate, error) if self.scale else None
        return Finding(self.measure, self.subject, players, estimate, self.case, verdict, self.bot, self.more)


class Lab(Experiment):
    def __init__(
        self,
        settings: Settings,
        runner: Runner | None = None,
        progress: Progress | None = None,
        checkpoint_folder: Path | None = None,
    ) -> None:
        super().__init__(settings, runner, progress, checkpoint_folder)
        self.findings = Findings()
        self._answers: dict[Callable[..., Any], Any] = {}
        self._asked: WeakKeyDictionary[Finding, Question] = WeakKeyDictionary()

    @property
    def tables(self) -> list[Table]:
        return self.settings.tables

    @property
    def featured_table(self) -> Table:
        """For what is shown at one player count only: the nearest to 4."""
        return min(self.tables, key=lambda table: abs(table.players - 4))

    @contextmanager
    def at_depth(self, depth: Depth) -> Iterator[None]:
        """For a part of a study that is played at other sizes than the rest."""
        settings, self.settings = self.settings, replace(self.settings, depth=depth)
        try:
            yield
        finally:
            self.settings = settings

    def trial(self, table: Table, seat: Policy | None = None, seed: int | None = None, **more: Any) -> Trial:
        """The deciding bot has every seat, but for the studied one if `seat` is given."""
        lineup = self.settings.lineup(table)
        lineup = (seat or lineup[0], *lineup[1:])
        return self.shared(Trial(table, lineup, self.settings.seed if seed is None else seed, **more))

    def usual_score(self, table: Table) -> float:
        """Of a player in ordinary games."""
        trial = self.trial(table, seed=self.settings.fresh_seed("usual score"))
        return abs(self.play(trial, ORDINARY_PLAY.deals(self.settings) // 4 + 2).level(TABLE_SCORE).value)

    def tolerance(self, table: Table) -> float:
        """The smallest difference in score that matters."""
        return max(MATTERING_SHARE * self.usual_score(table), LEAST_TOLERANCE)

    def answer(self, question: Callable[["Lab"], Answer]) -> Answer:
        """Worked out once, so that one file of a study can build on another's."""
        if question not in self._answers:
            self._answers[question] = question(self)
        answer: Answer = self._answers[question]
        return answer

    def keep(self, findings: Iterable[Finding]) -> Findings:
        """Puts them in `findings.csv`."""
        kept, bot = Findings(findings), self.settings.bot_name
        for finding in kept:
            finding.bot = finding.bot or bot
        self.findings.extend(kept)
        return kept

    def settle(self, questions: Iterable[Question]) -> Findings:
        """Plays them together. One with a scale is looked at after each doubling, until its verdict is sure.

        A finding is read when its question stops, so it does not hang on how long the others go on.
        """
        asked = list(questions)
        looks = {one: one.size.looks(self.settings)[: None if one.scale else 1] for one in asked}
        deals, found, look = {one: looks[one][0] * one.rarity for one in asked}, {}, 0
        while deals:
            self._play_for(deals)
            for one, played in list(deals.items()):
                count = len(looks[one])
                found[one] = finding = one.finding(
                    LAST_ERROR if self._target_of(one) else error_at(look, count)
                )
                if look + 1 < count and finding.verdict and not finding.verdict.is_sure:
                    deals[one] = looks[one][look + 1] * one.rarity
                elif (more := self._towards_target(one, finding, played)) > played:
                    deals[one] = more
                else:
                    del deals[one]
            look += 1
        self._asked.update({finding: one for one, finding in found.items()})
        return Findings(found[one] for one in asked)

    def recheck(self, findings: Iterable[Finding], size: Size = UNDER_MASTER) -> None:
        """At full depth, `master` plays these settled findings again wherever `expert` sat."""
        if self.settings.depth != "full" or self.settings.bot_name != "expert":
            return
        again = {
            one: replace(self._asked[one], metric=self._asked[one].metric.on(self._among_masters))
            for one in findings
        }
        second = self.settle(replace(question, size=size) for question in again.values())
        for first, other in zip(again, second, strict=True):
            first.under_master, first.holds = other.estimate, _holds(first, other)

    def _among_masters(self, trial: Trial) -> Trial:
        looking = load_policy("master", trial.table).looking_weights
        lineup = tuple(one.changed(one.name, looking) if one.network else one for one in trial.lineup)
        return self.shared(replace(trial, lineup=lineup))

    def _play_for(self, deals: Mapping[Question, int]) -> None:
        plan: dict[Trial, dict[Arm | None, int]] = {}
        for question, count in deals.items():
            for trial, arm in question.metric.needs():
                arms = plan.setdefault(trial, {})
                arms[arm] = max(count, arms.get(arm, 0))
        self.play_all(plan)

    def _target_of(self, question: Question) -> float | None:
        """To stop when an interval looks narrow enough is also to look more than once."""
        return self.settings.target_error if question.size.is_main and question.has_target else None

    def _towards_target(self, question: Question, finding: Finding, played: int) -> int:
        """A share's target is in wins in 100 games."""
        if not (target := self._target_of(question)):
            return played
        return deals_for_target(
            [finding.estimate * (100 if question.measure.unit == "share" else 1)], played, target
        )


def _holds(first: Finding, other: Finding) -> bool | None:
    if not other.known:
        return None
    if first.verdict and other.verdict:
        return True if other.word == first.word else False if other.verdict.is_sure else None
    gap = first.estimate - other.estimate
    return gap.low <= 0 <= gap.high


@contextmanager
def open_lab(
    settings: Settings,
    study: str,
    folder: Path,
    runner: Runner | None = None,
    progress: Progress | None = None,
    *,
    replace: Replace = False,
    manifest: Mapping[str, Any] | None = None,
) -> Iterator[Lab]:
    """Claims the folder; write the report before leaving. `manifest` has a study's own settings."""
    described = {"format": STUDY_FORMAT, "study": study, **settings.manifest(), **(manifest or {})}
    with claimed(folder / STUDY_MANIFEST, described, study_parts, clear_study, replace):
        yield Lab(settings, runner, progress, folder / CHECKPOINT_FOLDER)
        delete_subfolders(folder, CHECKPOINT_FOLDER)
