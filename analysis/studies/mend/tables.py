"""The report of `balance`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from analysis.lab.findings import MISSING, Finding
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.report.exhibits import Cell, Grid, figure, player_columns
from analysis.report.writing import Report
from analysis.studies.catalogue import report_of, template_of
from analysis.studies.compare.labels import label_of
from analysis.studies.compare.shifts import UNCHANGED
from analysis.studies.mend.balance import Advice, Case
from analysis.studies.mend.search import Candidate, Subject
from analysis.studies.mend.side_effects import Effects
from sim.wording import with_players

Move = tuple[Finding, Finding]  # before and after


@dataclass(frozen=True)
class Shown:
    """A candidate, with its figures at each player count."""

    case: Case
    candidate: Candidate
    table: Grid


def report_on(lab: Lab, advice: Advice, command: str) -> Report:
    offered: list[Shown] = []
    missed: list[Shown] = []
    for case in advice.cases:
        if case.mending is None:
            continue
        fixes = case.fixes if len(advice.cases) == 1 else filter(None, [advice.together.get(case)])
        for shown, candidates in ((offered, fixes), (missed, filter(None, [case.mending.nearest_miss]))):
            for candidate in candidates:
                title = f"{case.mending.subject.name}: {candidate.change}"
                moves = [
                    (after, moved(before, after))
                    for before, after in moves_of(case.mending.subject, candidate)
                ]
                moves += _side_cells(candidate.effects)
                shown.append(Shown(case, candidate, _by_players(title, moves)))
                lab.keep(after_change(case.mending.subject, candidate))
    values = {
        "request": advice.request,
        "cases": advice.cases,
        "together": advice.together,
        "effects": advice.effects,
        "offered": offered,
        "missed": missed,
        "overview": overview(
            [(one.case.subject, one.candidate) for one in offered or missed if one.case.subject]
        ),
        "set_effects": _by_players("The changes together", _side_cells(advice.effects)),
        "standing": {
            case: _by_players("As it stands", [(one, figure(one)) for one in case.figures])
            for case in advice.cases
        },
    }
    return report_of("balance", lab, template_of(__package__), values, command)


def after_change(subject: Subject, candidate: Candidate) -> Iterator[Finding]:
    """Rows of `findings.csv`."""
    more = {"name": subject.name, "change": candidate.change, "mends": candidate.is_fix}
    for one in candidate.evidence:
        yield replace(one, measure=replace(one.measure, name="after_change"), verdict=None, more=more)


def moves_of(subject: Subject, candidate: Candidate) -> list[Move]:
    """The table where the fault was worst comes first."""
    before = {(one.subject, one.players): one for one in subject.before}
    return [(before[one.subject, one.players], one) for one in candidate.evidence]


def overview(fixes: Sequence[tuple[Subject, Candidate]]) -> Grid:
    """Each with the figure of its fault, where that was worst."""
    rows: list[list[Cell | str]] = []
    for subject, fix in fixes:
        before, after = moves_of(subject, fix)[0]
        change = Cell(fix.change, struck=fix.struck)
        rows.append([subject.name, change, figure_label(after), moved(before, after)])
    return Grid("What to change", ["", "Change", "Figure", "Before and after"], rows)


def moved(before: Finding, after: Finding) -> Cell:
    return replace(figure(after), text=f"{before} \N{RIGHTWARDS ARROW} {after}")


def _side_cells(effects: Effects) -> Iterator[tuple[Finding, Cell]]:
    """Of the seats, the first and those that moved. What may be chance gets no figures."""
    moving = {one.subject for one in effects.shifts if one.moved}
    for one in effects.shifts:
        if one.measure is not SEAT_WIN_SHARE or one.after.case == 0 or one.subject in moving:
            unclear = Cell("the same" if one.word == UNCHANGED else "no clear change", is_minor=True)
            yield one.after, moved(one.before, one.after) if one.is_clear else unclear


def figure_label(found: Finding) -> Cell:
    return Cell(f"{label_of(found)}, {with_players([found.players or 0])}", is_minor=True)


def _by_players(title: str, figures: Iterable[tuple[Finding, Cell]]) -> Grid:
    """Of two cells for one figure, it shows the first."""
    cells: dict[str, dict[int, Cell]] = {}
    for found, cell in figures:
        cells.setdefault(label_of(found), {}).setdefault(found.players or 0, cell)
    counts = sorted({count for row in cells.values() for count in row})
    rows = [
        [Cell(label), *(row.get(count, Cell(MISSING)) for count in counts)] for label, row in cells.items()
    ]
    return Grid(title, ["", *player_columns(counts)], rows)
