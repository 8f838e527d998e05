"""The search: edits are screened by a bot that has not adapted to them, and then judged on fresh deals.

1. Edits are screened at the table where the fault is worst. Two numbers change together only if too few
   single ones reach the subject's `Aim`.
2. The smallest that reach it are judged at every table, by the bot adapted to them. A fix must take the
   figure past the judge's bar everywhere, and bring no must-have, dead action or opposite fault.
3. `side_effects` compares it as `what-if` would. One that breaks a shipped limit is not offered.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import Metric
from analysis.lab.questions import Lab, Question
from analysis.lab.sizes import Size
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Belief
from analysis.studies.mend.edits import Edit, Ladder, abreast
from analysis.studies.mend.side_effects import Effects, Weigher
from sim.contract import Rulebook
from sim.errors import InputError
from sim.games.table import Table

MOST_OFFERED = 3
MOST_CONFIRMED = 4  # edits that are judged, whether or not they hold
PAIRED_LADDERS = 4
SHARPENED_AT_ONCE = 2
_SCREENED = Measure("screened", "While screening")


@dataclass(frozen=True)
class Aim:
    """A fix should take a figure well past the judge's bar, or no sample could confirm it."""

    bar: float
    target: float
    too_far: float

    def progress(self, figure: float) -> float:
        """0 at the bar, and 1 at the target."""
        return (figure - self.bar) / (self.target - self.bar) if math.isfinite(figure) else -math.inf

    def miss(self, figure: Estimate, hope: float = 0) -> float:
        """0 between the target and too far, and 1 at the bar. `hope` counts standard errors in its favour."""
        if not figure.known:
            return math.inf
        made = self.progress(figure.value)
        slack = hope * figure.error / abs(self.target - self.bar)
        return max(1 - made - slack, made - self.progress(self.too_far) - slack, 0)


@dataclass(frozen=True)
class Outcome:
    """What the judge makes of an edit at one table."""

    evidence: Sequence[Finding]
    is_mended: Belief
    new_faults: Sequence[str] = ()
    other_faults: Sequence[str] = ()  # that remain, or are lesser ones of the same sort


@dataclass(kw_only=True, eq=False)
class Subject(ABC):
    """Something to mend. Each kind gives its edits, its aim and its judge."""

    lab: Lab
    id: str
    name: str
    fault: str
    tables: Sequence[Table]  # the one where the fault is worst comes first
    before: Sequence[Finding]
    aim: Aim
    size: Size  # of an edit's first screening
    doublings: int = 2  # of that, for the edits that lead
    rarity: int = 1
    ladders: Sequence[Ladder] = ()
    fitting: Collection[str] = ()  # the sorts of number that bear on a card's fault

    @abstractmethod
    def figure(self, rulebook: Rulebook) -> Metric:
        """What the aim is about, as played by the bots of the unedited tables."""

    @abstractmethod
    def judge(self, table: Table, seed: int) -> Outcome: ...

    @abstractmethod
    def wording(self, edit: Edit, rulebook: Rulebook) -> tuple[str, str]:
        """Short labels of what it replaces, and of what it puts there."""

    def allows(self, rulebook: Rulebook) -> bool:
        return True

    def explore(self, screen: "Screen", wanted: int) -> None:
        """One number at a time, and if too few reach the aim, two of which neither would do alone."""
        ladders = screen.climb(self.ladders)
        short = [rungs for one in ladders if (rungs := screen.short_of_the_aim(one))]
        if sum(screen.progress(one[-1]) >= 1 for one in ladders) < wanted:
            leading = sorted(short, key=lambda one: -screen.progress(one[-1]))[:PAIRED_LADDERS]
            screen.climb([abreast(*pair) for pair in combinations(leading, 2) if _go_together(*pair)])


def _go_together(one: Ladder, other: Ladder) -> bool:
    """To pay less of a good and get more of it would be one change, made twice."""
    first, second = ({key.replace(".give.", ".get.") for key in ladder[0].keys} for ladder in (one, other))
    return not first & second


class Screen:
    """The edits that have been played. All share their deals."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._rulebooks: dict[Edit, Rulebook | None] = {}
        self._doublings: dict[Edit, int] = {}
        self._next_rungs: dict[Edit, Edit] = {}
        self.figures: dict[Edit, Estimate] = {}

    def rulebook(self, edit: Edit) -> Rulebook | None:
        """None if the rules or the subject refuse it."""
        if edit not in self._rulebooks:
            self._rulebooks[edit] = None
            with suppress(InputError):
                rulebook = edit.made_to(self._subject.tables[0].rulebook)
                _ = Table(rulebook, self._subject.tables[0].players).packed_rules
                self._rulebooks[edit] = rulebook if self._subject.allows(rulebook) else None
        return self._rulebooks[edit]

    def play(self, edits: Iterable[Edit]) -> None:
        subject, questions = self._subject, {}
        for edit in edits:
            if rulebook := self.rulebook(edit):
                size = subject.size.times(2 ** self._doublings.setdefault(edit, 0))
                questions[edit] = Question(
                    _SCREENED, "", subject.figure(rulebook), size, rarity=subject.rarity
                )
        found = subject.lab.settle(questions.values())
        self.figures |= {edit: one.estimate for edit, one in zip(questions, found, strict=True)}

    def progress(self, edit: Edit) -> float:
        return self._subject.aim.progress(self.figures[edit].value)

    def miss(self, edit: Edit) -> float:
        return self._subject.aim.miss(self.figures[edit])

    def hoped_miss(self, edit: Edit) -> float:
        return self._subject.aim.miss(self.figures[edit], hope=1 if self._is_rough(edit) else 0.5)

    def _is_rough(self, edit: Edit) -> bool:
        return self._doublings[edit] < self._subject.doublings

    def step_up(self, edits: Iterable[Edit]) -> None:
        """Plays the next rung of each."""
        self.play(self._next_rungs[edit] for edit in edits if edit in self._next_rungs)

    def climb(self, ladders: Iterable[Ladder]) -> list[Ladder]:
        """Plays the top of each, and bisects those that reach the aim. Returns the rungs that are allowed."""
        allowed = [rungs for one in ladders if (rungs := self._up_to_last_allowed(one))]
        self._next_rungs.update(pair for one in allowed for pair in pairwise(one))
        self.play(one[-1] for one in allowed)
        spans = [one for one in allowed if self._is_enough(one[-1])]
        while spans := [one for one in spans if len(one) > 1]:
            middles = [one[len(one) // 2 - 1] for one in spans]
            self.play(middles)
            spans = [
                one[: len(one) // 2] if self._is_enough(middle) else one[len(one) // 2 :]
                for one, middle in zip(spans, middles, strict=True)
            ]
        return allowed

    def short_of_the_aim(self, ladder: Ladder) -> Ladder:
        """Its rungs up to the last that was played and was not enough."""
        ends = [
            end for end, edit in enumerate(ladder, 1) if edit in self.figures and not self._is_enough(edit)
        ]
        return ladder[: max(ends, default=0)]

    def _up_to_last_allowed(self, ladder: Ladder) -> Ladder:
        return next((ladder[:end] for end in range(len(ladder), 0, -1) if self.rulebook(ladder[end - 1])), [])

    def _is_enough(self, edit: Edit) -> bool:
        """A figure is unknown once a card is so poor that nobody takes it."""
        return edit in self.figures and (not self.figures[edit].known or self.progress(edit) >= 1)

    def best(self, is_open: Callable[[Edit], bool] = lambda edit: True) -> Edit | None:
        """The smallest that passes the bar well, or else the nearest. One that may lead gets more deals."""

        def rank(edit: Edit) -> tuple[float, float]:
            miss = self.hoped_miss(edit)
            return (0, miss + edit.size) if miss < 1 else (miss, -edit.size)

        while ranked := sorted(filter(is_open, self.figures), key=rank):
            if not self._is_rough(ranked[0]):
                return ranked[0]
            rough = list(filter(self._is_rough, ranked[:SHARPENED_AT_ONCE]))
            for edit in rough:
                self._doublings[edit] += 1
            self.play(rough)
            self.step_up(edit for edit in rough if self.progress(edit) < 1)
        return None


@dataclass(frozen=True, eq=False)
class Candidate:
    edit: Edit
    rulebook: Rulebook
    struck: str
    change: str
    outcomes: dict[int, Outcome]  # by player count, up to the first at which it fails
    effects: Effects = field(default_factory=Effects)

    @property
    def evidence(self) -> list[Finding]:
        return [finding for one in self.outcomes.values() for finding in one.evidence]

    @property
    def new_faults(self) -> list[str]:
        return list(dict.fromkeys(fault for one in self.outcomes.values() for fault in one.new_faults))

    @property
    def other_faults(self) -> list[str]:
        return list(dict.fromkeys(fault for one in self.outcomes.values() for fault in one.other_faults))

    @property
    def unmended_counts(self) -> list[int]:
        return [count for count, one in self.outcomes.items() if one.is_mended < 0]

    @property
    def is_fix(self) -> bool:
        return not (self.unmended_counts or self.new_faults or self.effects.broken)

    def rules_out(self, edit: Edit) -> bool:
        """If it did too little, so would less of the same. If it did harm, so would more."""
        is_worse = edit.size <= self.edit.size if self.unmended_counts else edit.size >= self.edit.size
        return edit.keys == self.edit.keys and is_worse

    @property
    def is_sure(self) -> bool:
        return all(one.is_mended is Belief.YES for one in self.outcomes.values())


@dataclass(frozen=True, eq=False)
class Mending:
    subject: Subject
    fixes: Sequence[Candidate]  # best first
    misses: Sequence[Candidate]  # nearest first
    screened: Mapping[Edit, Estimate]  # every edit that was played

    @property
    def best(self) -> Candidate | None:
        return self.fixes[0] if self.fixes else None

    @property
    def nearest_miss(self) -> Candidate | None:
        """Only if there is no fix."""
        return self.misses[0] if self.misses and not self.fixes else None


def search(subject: Subject, most: int = MOST_OFFERED, weigher: Weigher | None = None) -> Mending:
    """No two fixes change the same numbers. Without a `weigher`, side effects and limits are left out."""
    screen = Screen(subject)
    subject.explore(screen, most)
    fixes: list[Candidate] = []
    misses: list[Candidate] = []

    def is_open(edit: Edit) -> bool:
        is_like_a_fix = any(fix.edit.keys <= edit.keys for fix in fixes)
        is_like_a_miss = any(one.rules_out(edit) for one in misses)
        # The first is confirmed however it looks, as the nearest miss.
        is_promising = screen.hoped_miss(edit) < 1 or not (fixes or misses)
        return bool(edit.values) and is_promising and not (is_like_a_fix or is_like_a_miss)

    while len(fixes) < most and len(fixes + misses) < MOST_CONFIRMED and (edit := screen.best(is_open)):
        purpose = f"{subject.id} fix {len(fixes + misses)}"
        candidate = confirm(subject, edit, edit.made_to(subject.tables[0].rulebook), purpose, weigher)
        (fixes if candidate.is_fix else misses).append(candidate)
        if candidate.unmended_counts:
            screen.step_up([edit])
    fixes = [fix for fix in fixes if not any(set(one.edit.values) < set(fix.edit.values) for one in fixes)]
    fixes.sort(key=lambda fix: screen.miss(fix.edit) + fix.edit.size + fix.effects.upheaval)
    misses.sort(key=lambda one: (-len(one.outcomes), bool(one.unmended_counts), screen.miss(one.edit)))
    if weigher and not fixes and misses and not misses[0].effects.shifts:
        table = Table(misses[0].rulebook, subject.tables[0].players)
        misses[0] = replace(misses[0], effects=weigher(table, True))
    return Mending(subject, fixes, misses, screen.figures)


def confirm(
    subject: Subject, edit: Edit, rulebook: Rulebook, purpose: str, weigher: Weigher | None = None
) -> Candidate:
    """By the deciding bot, adapted to `rulebook`, on deals that nothing else has played."""
    seed = subject.lab.settings.fresh_seed(purpose)
    found = Candidate(edit, rulebook, *subject.wording(edit, rulebook), outcomes={})
    for place, table in enumerate(Table(rulebook, one.players) for one in subject.tables):
        found = replace(found, outcomes=found.outcomes | {table.players: subject.judge(table, seed)})
        if weigher and found.is_fix:
            found = replace(found, effects=found.effects + weigher(table, place == 0))
        if not found.is_fix:
            break
    return found
