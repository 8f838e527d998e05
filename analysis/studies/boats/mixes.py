"""Does the mix of a cargo matter? The break-even of every mix of 1 to 6 goods, with the cards as given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from analysis.lab import sizes
from analysis.lab.findings import Findings, Measure
from analysis.lab.hires import USUALLY, Hires, PayLine, at_usual_pay, pooled_break_even
from analysis.lab.questions import Lab, Question
from analysis.report.exhibits import Answer, by_players
from analysis.stats.estimates import known_average
from analysis.stats.verdicts import Verdict
from sim.games.harbour.cards.goods import GOOD_TYPES, GOODS, STORAGE
from sim.games.harbour.cards.rulebook import Boat

Mix = tuple[int, ...]  # the counts of a cargo's goods, largest first and whichever goods they are

CARGO_SIZES = range(1, STORAGE + 1)
# The evenest mix of each size comes last.
MIXES: dict[int, list[Mix]] = {
    size: [mix for mix in combinations_with_replacement(range(size, -1, -1), GOOD_TYPES) if sum(mix) == size]
    for size in CARGO_SIZES
}
EVERY_MIX = [mix for mixes in MIXES.values() for mix in mixes]
BREAK_EVEN = Measure("break_even", "Break-even", "money", digits=1)
AT_LEAST = Verdict("at least")


@dataclass(frozen=True, eq=False, kw_only=True)
class Mixes(Answer):
    found: Findings
    usual: dict[tuple[int, int], list[Mix]]  # by players and size: those that a player usually comes to hold


def size_subject(size: int) -> str:
    return f"goods_{size}"


def boat_for(counts: Sequence[int]) -> Boat:
    """The counts are in the order of the goods."""
    pay = dict(zip(GOODS, counts, strict=True))
    return at_usual_pay(Boat.model_validate({"name": "Boat", "pay": pay, "value": 0}))


def answer(lab: Lab) -> Mixes | None:
    if lab.settings.only:
        return None
    found, usual = Findings(), {}
    for table in lab.tables:
        lines = _lines(lab, Hires.at(lab, table, lab.settings.seed))
        own = lab.settle(_question(_subject(mix), [line]) for mix, line in lines.items())
        for size, mixes in MIXES.items():
            held = [mix for mix in mixes if lines[mix].chance.read().value >= USUALLY]
            usual[table.players, size] = held or mixes[-1:]
            alike = [lines[mix] for mix in usual[table.players, size]]
            found.extend(lab.settle([_question(size_subject(size), alike)]))
            floor = own.get(BREAK_EVEN, _subject(mixes[-1]), table.players).estimate
            for mix in mixes:
                one = own.get(BREAK_EVEN, _subject(mix), table.players)
                found.extend([one if mix in held else replace(one, estimate=floor, verdict=AT_LEAST)])
    lab.keep(found)
    rows = {_counts(mix, " + "): found.where(subject=_subject(mix)) for mix in EVERY_MIX}
    sheet = by_players("Break-even by mix", rows, [table.players for table in lab.tables], first="Goods")
    return Mixes(found=found, usual=usual, sheets=[sheet])


def _lines(lab: Lab, hires: Hires) -> dict[Mix, PayLine]:
    """The goods move on with each mix, as the buildings do not yield all goods alike."""
    boats = {mix: boat_for(np.roll(mix, place).tolist()) for place, mix in enumerate(EVERY_MIX)}
    return hires.lines(lab, boats)


def _question(subject: str, lines: Sequence[PayLine]) -> Question:
    return Question(BREAK_EVEN, subject, pooled_break_even(lines, known_average), sizes.CARGO_MIX)


def _subject(mix: Mix) -> str:
    return f"cargo_{_counts(mix, '_')}"


def _counts(mix: Mix, joint: str) -> str:
    return joint.join(str(count) for count in mix if count)
