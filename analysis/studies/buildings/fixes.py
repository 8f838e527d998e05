"""At full depth, what is the best fix for each of the gravest faults?"""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.lab.cards import APPEARED_SHARE, FAULTS
from analysis.lab.questions import Lab
from analysis.report.exhibits import Cell, Grid, Link
from analysis.studies.buildings.deck import Studied, studied_cards
from analysis.studies.compare.shifts import Shift
from analysis.studies.mend.cards import faulty_card
from analysis.studies.mend.search import Mending, search
from analysis.studies.mend.side_effects import weigher_of
from analysis.studies.mend.tables import after_change, figure_label, moved, moves_of
from sim.games.printing import printed_card
from sim.wording import with_players

MOST_MENDED = 5


@dataclass(frozen=True)
class Fixes:
    table: Grid
    mended: list[Link]
    side_effects: list[tuple[Link, Shift]]  # the large ones


def answer(lab: Lab) -> Fixes | None:
    if lab.settings.depth != "full":
        return None
    cards, found = _gravest(lab.answer(studied_cards)), {}
    with lab.at_depth("quick"):  # or the searches would take longer than the rest of the study
        weigher = weigher_of(lab)
        for card in cards:
            if subject := faulty_card(lab, list(card.at.values())):
                found[card] = search(subject, most=1, weigher=weigher)
    fixes = {card: mending.best for card, mending in found.items() if mending.best}
    for card, fix in fixes.items():
        lab.keep(after_change(found[card].subject, fix))
    if not found:
        return None
    columns = ["Card", "Problem", "Change", "The card would read", "What was measured", "Before and after"]
    return Fixes(
        Grid("What to change", columns, [_row(card, mending) for card, mending in found.items()]),
        [card.link for card in fixes],
        [(card.link, fix.effects.large) for card, fix in fixes.items() if fix.effects.large],
    )


def _gravest(deck: Sequence[Studied]) -> list[Studied]:
    """By the sort of fault, and then by how many games have it. A stand-in's faults are made up."""
    gravity: dict[Studied, tuple[int, float]] = {}
    for card in deck:
        for place, fault in enumerate(FAULTS):
            if (counts := card.counts_with(fault)) and not card.card.stand_in:
                games = sum(card.at[count][APPEARED_SHARE].value for count in counts)
                gravity.setdefault(card, (place, -games))
    return sorted(gravity, key=gravity.__getitem__)[:MOST_MENDED]


def _row(card: Studied, mending: Mending) -> list[Cell | Link | str]:
    subject, fix = mending.subject, mending.best
    problem = f"{subject.fault.capitalize()} {with_players(card.counts_with(subject.fault))}"
    if fix is None:
        return [card.link, problem, Cell("no modest change mends it", is_minor=True), "", "", ""]
    before, after = moves_of(subject, fix)[0]
    change = Cell(fix.change, struck=fix.struck, is_probable=not fix.is_sure)
    old_text, new_text = (
        printed_card(rulebook, card.card.table, card.card.id).text
        for rulebook in (subject.tables[0].rulebook, fix.rulebook)
    )
    return [
        card.link,
        problem,
        change,
        Cell("" if new_text == old_text else new_text, is_minor=True),
        figure_label(after),
        moved(before, after),
    ]
