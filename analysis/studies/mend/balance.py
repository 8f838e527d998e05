"""What `portsim balance` does: it judges its subjects, searches, and confirms several fixes as a set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from analysis.lab.boats import FAIR_VALUE, judge_boats
from analysis.lab.cards import CASH_VALUE, judge_cards
from analysis.lab.findings import Finding
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import known_average
from analysis.stats.verdicts import FAIR, TOO_CLOSE, Belief, Verdict
from analysis.studies import loans
from analysis.studies.compare.comparison import check_playable
from analysis.studies.loans.borrowing import PAYS, borrowing_question
from analysis.studies.mend.boats import faulty_boat
from analysis.studies.mend.cards import faulty_card
from analysis.studies.mend.edits import USUAL_REACH
from analysis.studies.mend.levers import Change, sorts_of
from analysis.studies.mend.loans import LOANS, paying_loans
from analysis.studies.mend.search import MOST_OFFERED, Candidate, Mending, Subject, confirm, search
from analysis.studies.mend.seats import are_even, seats_at
from analysis.studies.mend.side_effects import Effects, Weigher, weigher_of
from sim.contract import Card, Rulebook
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.card_lookup import card_at, tables_with
from sim.inputs.departures import SEATS
from sim.inputs.problems import quoted
from sim.inputs.seat_goods import GOODS, seat_keys

MOST_CARDS, MOST_REACH = 40, 10
QUICK_TABLES = 8  # at quick depth, fixes are offered until so many tables have been judged
LACKING = {
    "cost": "cost in money of its own",
    "build": "materials of its own",
    "action": "number in its action",
}

Kind = Literal["cards", "boats", "seats", "loans"]


@dataclass(frozen=True)
class Request:
    kind: Kind
    ids: Sequence[str]
    only: Change | None = None
    reach: float = USUAL_REACH


def request_of(
    settings: Settings, ids: Sequence[str], change: Change | Literal["goods"] | None, reach: float
) -> Request:
    """Refuses bad input. A card with the id `seats` keeps it, and `--change goods` then means the seats."""
    if not 1 <= reach <= MOST_REACH:
        raise InputError(f"--reach must be from 1 to {MOST_REACH}, not {reach:g}.")
    if len(ids) > MOST_CARDS:
        raise InputError(f"Give at most {MOST_CARDS} cards, not {len(ids)}.")
    check_playable(settings, [settings.rulebook])
    is_card = len(ids) > 1 or any(card_at(table, ids[0]) for table in settings.tables)
    if list(ids) == [SEATS] and (change == GOODS or not (is_card or change)):
        seat_keys(settings.rulebook)
        if settings.tables[0].players == 1:
            raise InputError("--players 1: a lone player has no seat to be even with. Give counts from 2 up.")
        return Request("seats", ids)
    if change == "goods" or (ids[0] == SEATS and not is_card):
        raise InputError(
            f"--change {change}: the seats have only goods, and a card has none. Leave the flag out."
        )
    if ids[0] == LOANS and not is_card:
        loans.checked(settings)
        if change:
            raise InputError(f"--change {change}: that is for a card. Leave the flag out.")
        return Request("loans", ids, reach=reach)
    tables = [tables_with(settings.tables, card_id)[0] for card_id in ids]
    cards = [table.card(card_id) for table, card_id in zip(tables, ids, strict=True)]
    for table, card in zip(tables, cards, strict=True):
        if card.hired_by and not all(other.hired_by for other in cards):
            raise InputError(
                f"{quoted(card.id)} is hired, and is mended apart from buildings. Give it alone."
            )
        if change and change not in sorts_of(table, card):
            raise InputError(
                f"--change {change}: '{card.id}' has no {LACKING.get(change, change)}. Leave the flag out."
            )
    return Request("boats" if cards[0].hired_by else "cards", ids, change, reach)


@dataclass(frozen=True, eq=False)
class Case:
    """One subject as it stands, and what became of the search for it."""

    figures: Sequence[Finding]  # its cash value, break-even, wins or gain from borrowing, at each table
    faults: dict[int, Belief]  # in the one that was searched for, by player count
    subject: Subject | None  # if it has a fault
    card: Card | None = None
    is_undecided: bool = False  # it shows no fault, but is not shown to have none
    mending: Mending | None = None

    @property
    def fair_price(self) -> int | None:
        """The whole price, or pay, nearest to an even deal over the player counts."""
        average = known_average(one.estimate for one in self.figures)
        return max(round(average.value), 0) if average.known else None

    @property
    def keeps_price(self) -> bool:
        """Its price is within the interval of its cash value, or within one of it."""
        worth = known_average(one.estimate for one in self.figures)
        price = self.card.cost if self.card else None
        return price is not None and abs(worth.value - price) <= max(worth.margin, 1)

    def searched(self, most: int, weigher: Weigher | None = None) -> "Case":
        return replace(self, mending=search(self.subject, most, weigher)) if self.subject else self

    @property
    def fixes(self) -> Sequence[Candidate]:
        return self.mending.fixes if self.mending else ()


@dataclass(frozen=True, eq=False)
class Advice:
    request: Request
    cases: Sequence[Case]
    together: dict[Case, Candidate]  # the fixes to make. If there are several, as they were judged in a set.
    effects: Effects  # of them all

    @property
    def offers(self) -> list[dict[Subject, Candidate]]:
        """Best first: each fix of a single subject, or else the one set."""
        if len(self.cases) > 1:
            return (
                [{case.subject: fix for case, fix in self.together.items() if case.subject}]
                if self.together
                else []
            )
        return [{case.subject: fix} for case in self.cases if case.subject for fix in case.fixes]

    @property
    def leaves_a_fault(self) -> bool:
        return any(case.subject and case not in self.together for case in self.cases)


def balance(lab: Lab, request: Request) -> Advice:
    """Side effects are weighed for each fix of a single subject, and otherwise for the set."""
    cases, weigher = _STANDING[request.kind](lab, request), weigher_of(lab)
    if len(cases) == 1:
        most = 1 if request.kind == "seats" else MOST_OFFERED
        if lab.settings.depth == "quick" and request.kind != "boats":
            most = min(most, max(QUICK_TABLES // len(lab.tables), 1))
        cases = [one.searched(most, weigher) for one in cases]
        best = {case: fix for case in cases for fix in case.fixes[:1]}
        return Advice(request, cases, best, next((fix.effects for fix in best.values()), Effects()))
    cases = [one.searched(most=1) for one in cases]
    return Advice(
        request, cases, *_as_a_set(lab, {case: case.fixes[0] for case in cases if case.fixes}, weigher)
    )


def _as_a_set(
    lab: Lab, fixes: dict[Case, Candidate], weigher: Weigher
) -> tuple[dict[Case, Candidate], Effects]:
    """Those that fail beside the others are left out, and so is the largest of a set that breaks a limit."""
    while fixes:
        rulebook: Rulebook = reduce(
            lambda rules, fix: fix.edit.made_to(rules), fixes.values(), lab.settings.rulebook
        )
        again = {
            case: confirm(case.subject, fix.edit, rulebook, f"set of {len(fixes)}")
            for case, fix in fixes.items()
            if case.subject
        }
        failed = [case for case, fix in again.items() if not fix.is_fix]
        if not failed:
            tables = (Table(rulebook, table.players) for table in lab.tables)
            effects = sum((weigher(table, True) for table in tables), Effects())
            if not effects.broken:
                return again, effects
            failed = [max(fixes, key=lambda case: fixes[case].edit.size)]
        fixes = {case: fix for case, fix in fixes.items() if case not in failed}
    return {}, Effects()


def _present(lab: Lab, request: Request) -> dict[Table, list[Card]]:
    return {table: [one for one in table.cards if one.id in request.ids] for table in lab.tables}


def _cards(lab: Lab, request: Request) -> list[Case]:
    judged, cases = judge_cards(lab, _present(lab, request)), []
    for card_id in request.ids:
        own = [one for one in judged if one.card.id == card_id]
        subject = faulty_card(lab, own, request.only, request.reach)
        lab.keep(finding for one in own for finding in one.findings())
        faults = {one.players: one.beliefs[subject.fault] for one in own if subject}
        is_undecided = any(one.verdict.word == TOO_CLOSE for one in own)
        cases.append(Case([one[CASH_VALUE] for one in own], faults, subject, own[0].card, is_undecided))
    return cases


def _boats(lab: Lab, request: Request) -> list[Case]:
    judged, cases = judge_boats(lab, _present(lab, request)), []
    for card_id in request.ids:
        own = [one for one in judged if one.card.id == card_id]
        subject = faulty_boat(lab, own, request.only, request.reach)
        lab.keep(finding for one in own for finding in one.findings())
        faults = {one.players: Belief.that(one.verdict, subject.fault) for one in own if subject}
        figures = [one[FAIR_VALUE] for one in own if not one.is_out_of_reach]
        cases.append(
            Case(figures, faults, subject, own[0].card, any(one.verdict.word != FAIR for one in own))
        )
    return cases


def _seats(lab: Lab, request: Request) -> list[Case]:
    seats = seats_at(lab, lab.tables)
    lab.keep(seats.before)
    faults = {
        table.players: -are_even([one for one in seats.before if one.players == table.players])
        for table in lab.tables
    }
    return [Case(seats.before, faults, seats if max(faults.values()) > 0 else None)]


def _loans(lab: Lab, request: Request) -> list[Case]:
    found = list(lab.keep(lab.settle(borrowing_question(lab, table) for table in lab.tables)))
    faults = {one.players or 0: Belief.that(one.verdict, PAYS) for one in found}
    is_undecided = any(one.verdict == Verdict(TOO_CLOSE, is_sure=False) for one in found)
    return [Case(found, faults, paying_loans(lab, lab.tables, found, request.reach), None, is_undecided)]


_STANDING = {"cards": _cards, "boats": _boats, "seats": _seats, "loans": _loans}
