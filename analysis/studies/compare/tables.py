"""The tables that set figures, cards and limits before a change beside those after it."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.lab.boats import IMBALANCE
from analysis.lab.cards import FAULTS, Judgement
from analysis.lab.findings import MISSING
from analysis.report.exhibits import Cell, Column, Grid, Tabs, Tone, figure
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, Verdict
from analysis.studies.compare.checks import FAIL, PASS, Check
from analysis.studies.compare.comparison import Comparison
from analysis.studies.compare.pairs import Pair, standing
from analysis.studies.compare.shifts import DOWN, UNCHANGED, UP, Shift
from analysis.studies.compare.sides import Judged
from analysis.studies.loans.borrowing import EVEN, LOSES, PAYS
from sim.contract import Rulebook
from sim.games import definition_of
from sim.games.printing import printed_card
from sim.wording import counted

TONES: dict[str, Tone] = {TOO_STRONG: "strong", TOO_WEAK: "weak", FAIR: "good", UP: "strong", DOWN: "weak"}
TONES |= {PAYS: "strong", EVEN: "plain", LOSES: "weak"}

Row = list[Cell | str]


def verdict_cell(verdict: Verdict | None) -> Cell:
    if verdict is None or verdict.word == TOO_CLOSE:
        return Cell("unclear" if verdict else MISSING, is_minor=True)
    tone = TONES[FAULTS.get(verdict.word, verdict.word)]
    return Cell(verdict.word, tone=tone, is_probable=not verdict.is_sure, is_badge=True)


def judged_cell(one: Judged | None) -> Cell:
    """All of a building's faults, or a change from one to another would look like a cure."""
    if isinstance(one, Judgement) and len(one.faults) > 1:
        words = (fault.word + ("" if fault.is_sure else "?") for fault in one.faults)
        return Cell(", ".join(words), tone=TONES[one.verdict.word])
    return verdict_cell(standing(one) if one else None)


def change_cell(shift: Shift) -> Cell:
    if shift.is_clear:
        return figure(shift.change, tone=TONES.get(shift.word, ""))
    if shift.word == UNCHANGED or not shift.change.known:
        return Cell("none" if shift.change.known else MISSING, is_minor=True)
    change = figure(shift.change)
    return Cell("not clear", is_minor=True, hint=f"{change.text} ({change.interval_text})")


def shift_row(shift: Shift, pair: Pair) -> Row:
    return [pair.label(shift), figure(shift.before), figure(shift.after), change_cell(shift)]


def after_cell(shift: Shift) -> Cell:
    """For a table with no column of changes. A fair boat would look faulty if its gap were shaded."""
    return figure(shift.after, tone="" if shift.measure == IMBALANCE else TONES.get(shift.word, ""))


def titled(title: str, players: int) -> str:
    return f"{title}, {counted(players, 'player')}"


def before_and_after(title: str, players: int, rows: Sequence[Row]) -> Grid:
    return Grid(titled(title, players), ["", "Before", "After", "Change"], rows)


def by_count(grids: Mapping[int, Grid], first: int | None = None) -> Grid | Tabs | None:
    if len(grids) > 1:
        parts = {counted(count, "player"): grid for count, grid in grids.items()}
        return Tabs(parts, counted(first, "player") if first else None)
    return next(iter(grids.values()), None)


def edits(title: str, comparison: Comparison, is_whole: bool) -> Grid | None:
    """Each changed card as it is printed, in whole or only the lines that differ, and each other change."""
    printers, rows, printed = definition_of(comparison.after.game).printers, list[Row](), set()
    for change in comparison.changes:
        if (change.table, change.card) in printed:
            continue
        if change.card and change.table in printers:
            old, new = (
                _lines(one, change.table, change.card) for one in (comparison.before, comparison.after)
            )
            if old != new:
                printed.add((change.table, change.card))
                shared = set() if is_whole else set(old) & set(new)
                texts = (" ".join(line for line in lines if line not in shared) for lines in (old, new))
                rows.append([change.name, *(text or MISSING for text in texts)])
                continue
        label = f"{change.name}: {change.key}" if change.card and change.key else change.name
        rows.append([label, change.before or MISSING, change.after or MISSING])
    return Grid(title, ["", "Before", "After"], rows) if rows else None


def _lines(rulebook: Rulebook, table: str, card_id: str) -> list[str]:
    if card_id not in getattr(rulebook, table):
        return []
    name, *lines = printed_card(rulebook, table, card_id).lines
    return [f"{name}.", *lines]


def limits_table(comparisons: Mapping[str, Comparison]) -> Grid | None:
    """Of the limits that are broken, or probably so."""
    rows = [
        [name, *row] if len(comparisons) > 1 else row
        for name, comparison in comparisons.items()
        for row in _limit_rows(comparison)
    ]
    columns: list[Column | str] = ["", "Players", "Before", "After", "Allowed"]
    return Grid("Limits", ["Variant", *columns] if len(comparisons) > 1 else columns, rows) if rows else None


def _limit_rows(comparison: Comparison) -> Iterator[Row]:
    outside = [one for one in comparison.checks if one.is_likely]
    for check in sorted(outside, key=lambda one: (comparison.failed_before(one), one.outcome != FAIL)):
        old = comparison.checks_before.get(check.key)
        before = _check_cell(old) if old else Cell("no" if check.fault else MISSING, is_minor=True)
        yield [
            check.label,
            str(check.players),
            before,
            _check_cell(check),
            check.allowed_text,
        ]


def _check_cell(check: Check) -> Cell:
    is_open = check.outcome not in (FAIL, PASS)
    if check.fault:
        return (
            verdict_cell(Verdict(check.fault, not is_open)) if check.is_likely else Cell("no", is_minor=True)
        )
    return figure(
        check.finding, tone="strong" if check.is_likely else "", is_probable=check.is_likely and is_open
    )
