"""What should a boat pay? A verdict for every cargo and whole pay, over the plausible decks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from analysis.lab import sizes
from analysis.lab.boats import TOLERANCE, verdict_on
from analysis.lab.findings import Finding
from analysis.lab.hires import Hires, PayLine, paying, pooled_break_even
from analysis.lab.questions import Lab, Question
from analysis.lab.seeds import fresh_seed
from analysis.report.exhibits import Cell, Column, Grid, Tabs, Tone, figure
from analysis.stats.estimates import UNKNOWN, Estimate, known_average
from analysis.stats.spread import Spread, spread_of
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Verdict
from analysis.studies.boats import mixes
from analysis.studies.boats.decks import (
    DECKS,
    deck_range,
    keep_over_decks,
    plausible_decks,
    redrawn_buildings,
)
from analysis.studies.boats.mixes import BREAK_EVEN, CARGO_SIZES, Mixes, boat_for, size_subject
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.table import Table
from sim.wording import counted, number_text

WORDS: dict[str, tuple[str, Tone]] = {
    TOO_WEAK: ("weak", "weak"),
    FAIR: ("fair", "good"),
    TOO_STRONG: ("strong", "strong"),
}
MOST_MISFITS = 1 / 4  # of the rows, for a rule of thumb to be worth giving

BreakEvens = Mapping[int, Mapping[int, Finding]]  # by players and goods


@dataclass(frozen=True)
class RuleOfThumb:
    per_good: int
    extra: int
    misfits: dict[int, list[int]]  # by goods: the player counts at which it is not fair


@dataclass(frozen=True)
class Prices:
    rule: RuleOfThumb | None
    is_measured: bool
    grid: Tabs
    deck_gap: float | None  # the most by which the decks are shown to differ in a break-even
    redrawn: int  # buildings whose action changes from deck to deck
    decks: int = DECKS


def answer(lab: Lab) -> Prices | None:
    if (given := lab.answer(mixes.answer)) is None:
        return None
    lines, questions = [], []
    for table in lab.tables:
        hires = Hires.at(lab, table, lab.settings.seed)
        for size, some in _lines(lab, hires, given).items():
            metric = pooled_break_even(some, _over_decks)
            questions.append(
                Question(BREAK_EVEN, size_subject(size), metric, sizes.DECK_BREAK_EVEN, rarity=hires.effort)
            )
            lines.append(some)
    found = lab.settle(questions)
    lab.recheck(found.where(players=lab.featured_table.players), sizes.DECK_UNDER_MASTER)
    keep_over_decks(lab, {one: _spread(one, some) for one, some in zip(found, lines, strict=True)})
    break_evens = {
        table.players: {
            size: found.get(BREAK_EVEN, size_subject(size), table.players) for size in CARGO_SIZES
        }
        for table in lab.tables
    }
    ranges = filter(None, (deck_range([one]) for one in found))
    return Prices(
        rule=rule_of_thumb(break_evens),
        is_measured=any(one.known for one in found),
        grid=pay_grids(break_evens, lab.featured_table.players),
        deck_gap=max((high - low for low, high in ranges), default=None),
        redrawn=len(redrawn_buildings(lab.answer(plausible_decks)[0])),
    )


def _lines(lab: Lab, hires: Hires, given: Mixes) -> dict[int, list[PayLine]]:
    """A deck has one cargo of each size. Its goods change with the deck, so the range covers them too."""
    lines: dict[int, list[PayLine]] = {size: [] for size in CARGO_SIZES}
    players = hires.table.players
    for number, deck in enumerate(lab.answer(plausible_decks)):
        seed, boats = fresh_seed(hires.seed, "deck hires", number), {}
        random = np.random.default_rng(seed)
        for size in CARGO_SIZES:
            usual = given.usual[players, size]
            boat = boat_for(random.permutation(usual[number % len(usual)]).tolist())
            guess = given.found.get(BREAK_EVEN, size_subject(size), players).estimate
            is_far_off = abs(guess.value - boat.value) > guess.margin + TOLERANCE
            boats[size] = paying(boat, round(guess.value)) if is_far_off else boat
        for size, line in replace(hires, table=Table(deck, players), seed=seed).lines(lab, boats).items():
            lines[size].append(line)
    return lines


def _over_decks(gains: Iterable[Estimate]) -> Estimate:
    return spread_of(gains).average


def _spread(average: Finding, lines: Sequence[PayLine]) -> Spread:
    """A deck's break-even follows from what a hire at the average one gains there."""
    if not average.known:
        return Spread(UNKNOWN)
    gains, richer = ([line.gain_at(average.value + more).read() for line in lines] for more in (0, 1))
    per_dollar = known_average(richer).value - known_average(gains).value
    return spread_of(average.value - gain / per_dollar for gain in gains)


def rule_of_thumb(break_evens: BreakEvens) -> RuleOfThumb | None:
    """The whole dollars that come nearest, if they are fair in most rows."""
    rows = [
        (size, n, one) for n, by_size in break_evens.items() for size, one in by_size.items() if one.known
    ]
    if len({size for size, _, _ in rows}) < len(CARGO_SIZES):
        return None
    per_good, extra = min(
        product(range(1, MAX_COST // max(CARGO_SIZES)), range(MAX_COST)),
        key=lambda rule: sum((rule[0] * size + rule[1] - one.value) ** 2 for size, _, one in rows),
    )
    misfits: dict[int, list[int]] = {}
    for size, players, one in sorted(rows, key=lambda row: row[:2]):
        if verdict_on(per_good * size + extra, one.estimate).word != FAIR:
            misfits.setdefault(size, []).append(players)
    return (
        RuleOfThumb(per_good, extra, misfits)
        if sum(map(len, misfits.values())) <= MOST_MISFITS * len(rows)
        else None
    )


def pay_grids(break_evens: BreakEvens, featured: int) -> Tabs:
    """The columns reach a pay that is too weak and one that is too strong for every cargo."""
    values = [one.value for by_size in break_evens.values() for one in by_size.values() if one.known] or [0]
    lowest, highest = math.floor(min(values)) - TOLERANCE, math.floor(max(values)) + TOLERANCE + 1
    pays = range(min(max(lowest, 1), MAX_COST), min(max(highest, max(CARGO_SIZES)), MAX_COST) + 1)
    columns: list[Column | str] = [
        "Goods handed in",
        *(Column(f"${pay}", "If the boat pays the player") for pay in pays),
        "Break-even",
    ]
    grids = {}
    for players, by_size in break_evens.items():
        # All rows take the widest interval, so that equal break-evens are equally sure.
        known = (one.estimate for one in by_size.values() if one.known)
        widest = max(known, key=lambda estimate: estimate.margin, default=UNKNOWN)
        rows: list[list[Cell | str]] = []
        for size, one in by_size.items():
            verdicts = (verdict_on(pay, replace(widest, value=one.value)) for pay in pays)
            rows.append([counted(size, "good"), *map(verdict_cell, verdicts), dollars(one)])
        label = counted(players, "player")
        grids[label] = Grid(f"Fair pay with {label}", columns, rows)
    return Tabs(grids, first=counted(featured, "player"))


def verdict_cell(verdict: Verdict) -> Cell:
    if verdict.word not in WORDS:
        return Cell("unclear", is_minor=True)
    text, tone = WORDS[verdict.word]
    return Cell(text, tone=tone, is_probable=not verdict.is_sure)


def dollars(finding: Finding) -> Cell:
    if not finding.known:
        return figure(finding)
    sign = "\N{MINUS SIGN}" if round(finding.value, finding.measure.digits) < 0 else ""
    return figure(finding, text=f"{sign}${number_text(abs(finding.value), finding.measure.format)}")
