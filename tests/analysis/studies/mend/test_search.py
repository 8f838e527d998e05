"""The search, on made-up figures."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from analysis.lab.findings import Finding, Measure
from analysis.lab.metrics import reading
from analysis.lab.sizes import Size
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Belief
from analysis.studies.mend.edits import ladder, steps_from
from analysis.studies.mend.search import Aim, Outcome, Subject, search
from analysis.studies.mend.side_effects import Effects

LOSS, SCORE = Measure("loss", "Loss"), Measure("mean_score", "Score")
HUTS = [f"buildings.hut_{number}.price" for number in range(3)]  # each starts at 6


@dataclass(kw_only=True, eq=False)
class Made(Subject):
    """A loss of 36, whose bar is 10. Each coin on a hut's price takes its slope off that."""

    slopes: tuple[float, ...]
    unseen: float = 0  # more loss, which only the judge sees

    def loss(self, rulebook):
        prices = [hut.price for hut in rulebook.buildings.values()]
        return 36 - sum(slope * (price - 6) for slope, price in zip(self.slopes, prices, strict=False))

    def figure(self, rulebook):
        return reading(self.lab.trial(self.tables[0]), lambda trial: Estimate.exact(self.loss(rulebook)))

    def judge(self, table, seed):
        loss = self.loss(table.rulebook) + self.unseen
        return Outcome(
            [Finding(LOSS, "hut", 2, Estimate.exact(loss))], Belief.YES if loss < 10 else Belief.NO
        )

    def wording(self, edit, rulebook):
        return "", ", ".join(f"{key.split('.')[1]} {value}" for key, value in edit.values)


@pytest.fixture
def mend(toy_game, lab_for):
    def mend(*slopes, weigher=None, unseen=0):
        lab = lab_for("toy", (2,))
        subject = Made(
            lab=lab, id="hut", name="Hut", fault="made up", tables=lab.tables, before=[], slopes=slopes,
            aim=Aim(bar=10, target=6, too_far=-6), size=Size(quick=2, full=2), unseen=unseen,
            ladders=[ladder([key], 6, steps_from(6, 1, reach=2)) for key in HUTS[: len(slopes)]],
        )  # fmt: skip
        return search(subject, weigher=weigher)

    return mend


def changes(candidates):
    return [one.change for one in candidates]


def test_each_number_gets_its_smallest_change_and_the_smallest_comes_first(mend):
    assert changes(mend(6, 15, 10).fixes) == ["hut_1 8", "hut_2 9", "hut_0 11"]


def test_two_numbers_change_where_neither_would_do(mend):
    assert changes(mend(3, 3).fixes) == ["hut_0 11, hut_1 11"]


def test_no_fix_is_another_fix_with_something_added(mend):
    found = mend(4.5, 0.5)
    assert changes(found.fixes) == ["hut_0 12"]


def test_a_change_that_leaves_a_loss_of_19_is_only_the_nearest_miss(mend):
    found = mend(17 / 6)
    assert not found.fixes and found.nearest_miss.change == "hut_0 12"
    assert found.nearest_miss.evidence[0].value == pytest.approx(19)


def test_a_change_that_goes_much_too_far_is_no_candidate(mend):
    assert changes(mend(60, 15).fixes) == ["hut_1 8"]


def test_the_judge_has_the_last_word_and_the_search_then_goes_further(mend):
    found = mend(10, unseen=8)
    assert (changes(found.misses), changes(found.fixes)) == (["hut_0 9"], ["hut_0 10"])


def effects_of_hut_1(effects):
    return lambda table, is_main: effects if table.card("hut_1").cost > 6 else Effects()


def test_a_change_that_breaks_a_limit_is_not_offered(mend):
    found = mend(10, 15, weigher=effects_of_hut_1(Effects(broken=("a limit",))))
    assert changes(found.fixes) == ["hut_0 9"] and "hut_1 8" in changes(found.misses)


def test_a_large_side_effect_counts_against_a_fix(mend):
    before, after = (Finding(SCORE, "game", 2, Estimate.exact(score)) for score in (200, 150))
    shift = SimpleNamespace(before=before, after=after, measure=SCORE, moved=True)
    found = mend(10, 15, weigher=effects_of_hut_1(Effects((shift,))))
    assert changes(found.fixes)[:2] == ["hut_0 9", "hut_1 8"] and found.fixes[1].effects.large is shift
