"""Mending a boat, by its pay or its cargo."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.lab import sizes
from analysis.lab.boats import IMBALANCE, TOLERANCE, BoatJudgement, judge_boats
from analysis.lab.hires import at_usual_pay
from analysis.lab.metrics import Metric, joined
from analysis.lab.questions import Lab
from analysis.stats.estimates import average
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Belief
from analysis.studies.mend.cards import Printed
from analysis.studies.mend.edits import USUAL_REACH, Edit, Ladder, ladder, size_of, steps_from
from analysis.studies.mend.levers import Change
from analysis.studies.mend.search import Aim, Outcome
from sim.contract import Card, Rulebook
from sim.games.table import Table
from sim.inputs.rule_numbers import find_number, number_keys

CONFIRMING = 3  # times the judge's deals
# A change of pay counts as next to nothing, so that the best is the whole pay nearest to the break-even.
PAY_SIZE = 0.01


def faulty_boat(
    lab: Lab, judged: Sequence[BoatJudgement], only: Change | None = None, reach: float = USUAL_REACH
) -> "FaultyBoat | None":
    faulty = [one for one in judged if one.verdict.word in (TOO_STRONG, TOO_WEAK)]
    if not faulty:
        return None
    worst = max(faulty, key=lambda one: (one.verdict.is_sure, abs(one[IMBALANCE].value)))
    sign = 1 if worst.verdict.word == TOO_STRONG else -1
    return FaultyBoat(
        lab=lab,
        id=worst.card.id,
        name=worst.card.name,
        card=worst.card,
        fault=worst.verdict.word,
        judged=judged,
        tables=[one.trials.table for one in sorted(judged, key=lambda one: one is not worst)],
        before=[one[IMBALANCE] for one in judged],
        aim=Aim(bar=sign * TOLERANCE, target=sign * TOLERANCE / 2, too_far=-sign * TOLERANCE / 2),
        size=sizes.BREAK_EVEN,
        doublings=0,
        fitting=() if worst.is_out_of_reach else ("value",),
        ladders=[one for one in _ladders(worst, sign, only, reach) if one],
    )


def _ladders(one: BoatJudgement, sign: int, only: Change | None, reach: float) -> Iterator[Ladder]:
    card, rulebook = one.card, one.trials.table.rulebook
    pay = f"{card.table}.{card.id}.{card.value_key}"
    if not one.is_out_of_reach:
        rungs = ladder([pay], card.value, steps_from(card.value, -sign, reach))
        yield [replace(edit, size=PAY_SIZE * edit.size) for edit in rungs]
    if only is None:
        keys = [key for key in number_keys(rulebook, (card.table, card.id)) if key != pay]
        yield _cargoes({key: find_number(rulebook, key).value or 0 for key in keys}, sign, reach)


def _cargoes(cargo: Mapping[str, float], direction: int, reach: float) -> Ladder:
    """The count of goods is one number. Each step goes to the kind that has changed least."""
    steps = sorted(
        (count, -goods, key, value)
        for key, goods in cargo.items()
        for count, value in enumerate(steps_from(goods, direction, reach))
    )
    rungs, changed, total = [], dict(cargo), sum(cargo.values())
    for new_total, (*_, key, value) in zip(
        filter(None, steps_from(total, direction, reach)), steps, strict=False
    ):
        changed[key] = value
        rungs.append(Edit(tuple(changed.items()), size_of(total, new_total)))
    return rungs


@dataclass(kw_only=True, eq=False)
class FaultyBoat(Printed):
    judged: Sequence[BoatJudgement]

    def figure(self, rulebook: Rulebook) -> Metric:
        """Its pay above its break-even, over the player counts."""
        boat, own = (at_usual_pay(getattr(one, self.card.table)[self.id]) for one in (rulebook, self._rules))
        lines = [
            one.line if boat == own else one.hires.lines(self.lab, {self.id: boat})[self.id]
            for one in self.judged
        ]
        pay = self._card_in(rulebook).value
        return joined(lambda *evens: pay - average(evens), *(line.break_even for line in lines))

    @property
    def _rules(self) -> Rulebook:
        return self.tables[0].rulebook

    def _card_in(self, rulebook: Rulebook) -> Card:
        return Table(rulebook, self.tables[0].players).card(self.id)

    def judge(self, table: Table, seed: int) -> Outcome:
        (after,) = judge_boats(self.lab, {table: [table.card(self.id)]}, seed, CONFIRMING)
        return Outcome([after[IMBALANCE]], Belief.that(after.verdict, FAIR))
