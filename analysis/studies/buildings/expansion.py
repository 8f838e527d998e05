"""What does each expansion that is switched on do to the game, and which cards does it bring?"""

from dataclasses import dataclass

from analysis.lab import sizes
from analysis.lab.findings import MISSING
from analysis.lab.questions import Lab, Question
from analysis.report.exhibits import Answer, Grid, player_columns
from analysis.studies.audit import Audit, audit_questions, audit_trial, read_audit, switched_off
from analysis.studies.buildings.deck import studied_cards
from sim.contract import Expansion


@dataclass(frozen=True, eq=False, kw_only=True)
class Expansions(Answer):
    audits: list[Audit]


def answer(lab: Lab) -> Expansions | None:
    options = lab.settings.rulebook.model_dump().get("options", {})
    played = [one for one in lab.settings.definition.expansions if options[one.option]]
    if lab.settings.only or not played:
        return None
    return Expansions(audits=[_audit(lab, one) for one in played], sheets=[_their_cards(lab)])


def _audit(lab: Lab, expansion: Expansion) -> Audit:
    questions: list[Question] = []
    for table in lab.tables:
        rules = switched_off(table, expansion), table
        off, on = (audit_trial(one, lab.settings.lineup(one), lab.settings.seed) for one in rules)
        questions += audit_questions(off, on, expansion, "gained", sizes.ORDINARY_PLAY)
    return read_audit(lab.keep(lab.settle(questions)), expansion)


def _their_cards(lab: Lab) -> Grid:
    counts = [table.players for table in lab.tables]
    rows = [
        [
            one.card.name,
            *(str(one.at[n].verdict) if n in one.at else MISSING for n in counts),
            one.card.provenance,
        ]
        for one in lab.answer(studied_cards)
        if one.card.expansion
    ]
    return Grid(
        "Cards of the expansion", ["Card", *player_columns(counts, "Verdict, by players"), "Provenance"], rows
    )
