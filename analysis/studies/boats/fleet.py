"""Does each boat pay what it should? And for one that does not, what would be fair?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from analysis.lab.boats import FAIR_VALUE, BoatJudgement, boat_of, judge_boats, nearest_pay, verdict_on
from analysis.lab.findings import MISSING, Finding, Measure
from analysis.lab.judged import about_card, marked_name
from analysis.lab.questions import Lab
from analysis.report.exhibits import Cell, Column, Grid, number, player_columns
from analysis.stats.estimates import Estimate, known_average
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Verdict
from analysis.studies.boats.decks import is_made_up
from analysis.studies.boats.prices import dollars, verdict_cell
from sim.contract import Card

MENDED = Measure(
    "mended_imbalance", "Imbalance at a fair pay, on fresh deals", "money", signed=True, digits=1
)
CONFIRMING_SCALE = 0.5  # of the judge's deals
HEADLINES = 2  # boats that the claim names, and that `master` plays again


@dataclass(eq=False)
class Studied:
    card: Card
    at: list[BoatJudgement]
    mended: list[Finding] = field(default_factory=list)

    @property
    def name(self) -> str:
        return marked_name(self.card)

    @property
    def is_typed_in(self) -> bool:
        return not is_made_up(self.card)

    @property
    def imbalance(self) -> Estimate:
        return self.card.value - self.break_even

    @property
    def is_out_of_reach(self) -> bool:
        return any(one.is_out_of_reach for one in self.showing)

    @property
    def fault(self) -> Verdict | None:
        """One that is sure at any player count, or else probable at most of them."""
        verdicts = [one.verdict for one in self.at]
        words = [verdict.word for verdict in verdicts]
        faults = sorted((TOO_STRONG, TOO_WEAK), key=lambda word: -words.count(word))
        sure = [Verdict(word) for word in faults if Verdict(word) in verdicts]
        probable = [Verdict(word, is_sure=False) for word in faults if 2 * words.count(word) > len(words)]
        return next(iter(sure + probable), None)

    @property
    def showing(self) -> list[BoatJudgement]:
        """The tables at which it has its fault."""
        return [one for one in self.at if self.fault and one.verdict.word == self.fault.word]

    @property
    def faulty_counts(self) -> list[int]:
        return [one.players for one in self.showing]

    @property
    def break_even(self) -> Estimate:
        return known_average(one.break_even for one in self.at)

    @property
    def best_pay(self) -> int | None:
        """For all player counts at once, if any pay would do."""
        return None if self.is_out_of_reach else nearest_pay(self.break_even)

    @property
    def is_confirmed(self) -> bool:
        """Fresh deals found that pay fair at every player count."""
        return bool(self.mended) and all(one.word == FAIR for one in self.mended)

    @property
    def gravity(self) -> tuple[bool, bool, float]:
        gap = abs(self.imbalance.value) if self.imbalance.known else 0
        return bool(self.fault and self.fault.is_sure), bool(self.fault), gap


@dataclass(frozen=True)
class Fleet:
    typed_in: list[Studied]  # gravest first, as are the next two
    faulty: list[Studied]  # of those
    stand_ins: list[Studied]
    stand_in_gap: Estimate  # their average pay above the break-even
    has_floors: bool
    table: Grid
    headlines: int = HEADLINES


def studied_boats(lab: Lab) -> list[Studied]:
    """Gravest first."""
    only = lab.settings.only
    cards = {
        table: [card for card in table.cards if card.hired_by and (not only or card.id in only)]
        for table in lab.tables
    }
    boats: dict[str, Studied] = {}
    for one in judge_boats(lab, cards):
        boats.setdefault(one.card.id, Studied(one.card, [])).at.append(one)
    return sorted(boats.values(), key=lambda boat: boat.gravity, reverse=True)


def answer(lab: Lab) -> Fleet:
    boats = lab.answer(studied_boats)
    typed_in = [boat for boat in boats if boat.is_typed_in]
    faulty = [boat for boat in typed_in if boat.fault]
    stand_ins = sorted((boat for boat in boats if not boat.is_typed_in), key=lambda boat: boat.card.index)
    lab.recheck(boat.showing[0][FAIR_VALUE] for boat in faulty[:HEADLINES])
    _confirm(lab, [boat for boat in boats if boat.fault and (boat.fault.is_sure or boat.is_typed_in)])
    for rank, boat in enumerate(boats, start=1):
        findings = (*(finding for one in boat.at for finding in one.findings()), *boat.mended)
        lab.keep(replace(one, more={**one.more, "rank": rank}) for one in findings)
    return Fleet(
        typed_in=typed_in,
        faulty=faulty,
        stand_ins=stand_ins,
        stand_in_gap=known_average(boat.imbalance for boat in stand_ins),
        has_floors=any(one.is_seldom_held for boat in boats for one in boat.at),
        table=_table([*typed_in, *stand_ins], [table.players for table in lab.tables]),
    )


def _confirm(lab: Lab, boats: Sequence[Studied]) -> None:
    """On fresh deals, as the fair pay was picked on the first."""
    mended = {
        boat.card.id: (boat, pay)
        for boat in boats
        if (pay := boat.best_pay) is not None and pay != boat.card.value
    }
    cards = {table: [table.card(boat_id) for boat_id in mended] for table in lab.tables}
    for one in judge_boats(lab, cards, lab.settings.fresh_seed("fair pay"), CONFIRMING_SCALE):
        boat, pay = mended[one.card.id]
        about = about_card(boat.card) | {"pays": pay}
        gap, verdict = pay - one.break_even, verdict_on(pay, one.break_even)
        boat.mended.append(Finding(MENDED, boat.card.id, one.players, gap, verdict=verdict, more=about))


def _table(boats: Sequence[Studied], counts: Sequence[int]) -> Grid:
    columns: list[Column | str] = ["Boat", "Goods handed in", "Pays the player"]
    columns += [
        *player_columns(counts, "Break-even, by players"),
        *player_columns(counts, "Verdict, by players"),
        Column("Fair pay", hint="Its break-even over all player counts, to the nearest dollar"),
    ]
    rows: list[list[Cell | str]] = [
        [
            boat.name,
            Cell(boat_of(boat.at[0].trials.table, boat.card).price_text(), is_minor=True),
            number(boat.card.value, text=f"${boat.card.value}"),
            *map(_break_even_cell, boat.at),
            *(verdict_cell(one.verdict) for one in boat.at),
            _advice_cell(boat),
        ]
        for boat in boats
    ]
    return Grid("Each boat", columns, rows, sortable=True)


def _break_even_cell(one: BoatJudgement) -> Cell:
    cell = dollars(one[FAIR_VALUE])
    return replace(cell, text=f"{cell.text}+") if one.is_seldom_held and one.break_even.known else cell


def _advice_cell(boat: Studied) -> Cell:
    if (pay := boat.best_pay) is None:
        return Cell("ask for less" if boat.is_out_of_reach else MISSING, is_minor=True)
    is_sure = round(boat.break_even.low) == round(boat.break_even.high)
    return number(pay, text=f"${pay}" if is_sure else f"about ${pay}")
