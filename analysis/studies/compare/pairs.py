"""The rules before and after a change, at one player count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.lab.boats import FAIR_VALUE, HIRED_SHARE, IMBALANCE, OUT_OF_REACH, BoatJudgement
from analysis.lab.cards import BANNED_WINS, CASH_VALUE, GAIN, GAINED_SHARE, WORTH, Judgement
from analysis.lab.findings import Finding, Findings
from analysis.lab.judged import marked_name
from analysis.stats.verdicts import TOO_STRONG, Verdict
from analysis.studies.buildings.details import WIN_SHARE
from analysis.studies.compare.labels import OF_A_CARD, label_of
from analysis.studies.compare.shifts import Shift, largest_first, shifts_between, suffixed
from analysis.studies.compare.sides import USES, Judged, Side
from sim.contract import Card

OF_A_BUILDING = (CASH_VALUE, GAIN, BANNED_WINS, USES, GAINED_SHARE, WORTH, WIN_SHARE)
OF_A_BOAT = (FAIR_VALUE, IMBALANCE, HIRED_SHARE)


def standing(one: Judged) -> Verdict:
    """A building's gravest fault, or else the card's verdict."""
    return one.faults[0] if isinstance(one, Judgement) and one.faults else one.verdict


@dataclass(frozen=True, eq=False)
class ChangedCard:
    card: Card  # as it is after, unless it is removed
    players: int
    before: Judged | None
    after: Judged | None

    @property
    def was(self) -> Verdict | None:
        return standing(self.before) if self.before else None

    @property
    def now(self) -> Verdict | None:
        return standing(self.after) if self.after else None

    @property
    def has_turned(self) -> bool:
        """A card near a bar may get another probable verdict by chance, which is no news."""
        if not (self.before and self.after):
            return True
        was, now = self.before.verdict, self.after.verdict
        return was.word != now.word and (was.is_sure or now.is_sure)

    @property
    def blind_spots(self) -> list[str]:
        if isinstance(self.after, BoatJudgement):
            is_shunned = self.after[HIRED_SHARE].estimate.high < OUT_OF_REACH
            return ["hiring it"] if is_shunned and self.after.verdict == Verdict(TOO_STRONG) else []
        return self.after.blind_spots if self.after else []

    def figures(self) -> Iterator[tuple[Finding, Finding]]:
        for measure in OF_A_BOAT if self.card.hired_by else OF_A_BUILDING:
            absent = Finding(measure, self.card.id, self.players)
            before, after = (one[measure] if one else absent for one in (self.before, self.after))
            if before.known or after.known:
                yield before, after


@dataclass(frozen=True, eq=False)
class Pair:
    before: Side
    after: Side  # the very same, if the change alters no game
    changed: Sequence[str]  # the ids of the cards to judge
    asks_about_loans: bool = False

    @property
    def players(self) -> int:
        return self.after.players

    @cached_property
    def deck(self) -> dict[str, Card]:
        return {card.id: card for side in (self.before, self.after) for card in side.table.cards}

    @cached_property
    def cards(self) -> list[ChangedCard]:
        old, new = (side.judged(self.changed, with_values=True) for side in (self.before, self.after))
        return [ChangedCard(self.deck[one], self.players, old.get(one), new.get(one)) for one in new | old]

    @property
    def judged_so_far(self) -> list[ChangedCard]:
        """The changed cards that have been judged after the change. This plays nothing."""
        found = self.after.judgements
        return [
            ChangedCard(found[one].card, self.players, None, found[one])
            for one in self.changed
            if one in found
        ]

    @cached_property
    def card_shifts(self) -> list[Shift]:
        return shifts_between((two for one in self.cards for two in one.figures()), self.before.tolerance)

    @cached_property
    def game_shifts(self) -> list[Shift]:
        """With the seats."""
        return self._between(*(Findings([*side.game, *side.seats]) for side in (self.before, self.after)))

    @cached_property
    def strategy_shifts(self) -> list[Shift]:
        return self._between(self.before.strategies, self.after.strategies)

    @cached_property
    def borrowing_shifts(self) -> list[Shift]:
        """One, of what borrowing gains, or none."""
        return self._between(self.before.borrowing, self.after.borrowing) if self.asks_about_loans else []

    @property
    def table_shifts(self) -> list[Shift]:
        """All that are no card's."""
        return self.game_shifts + self.strategy_shifts + self.borrowing_shifts

    @property
    def shown_shifts(self) -> list[Shift]:
        """Those that a page has, the largest first."""
        return largest_first(
            [one for one in self.card_shifts if one.measure in OF_A_CARD] + self.table_shifts
        )

    def label(self, shift: Shift) -> str:
        return label_of(
            shift.after, marked_name(self.deck[shift.subject]) if shift.measure in OF_A_CARD else ""
        )

    @cached_property
    def usage_shifts(self) -> list[Shift]:
        """Of the cards that have no such figures from a judge."""
        return self._of_other_cards(self._between(self.before.usage, self.after.usage))

    @cached_property
    def gift_shifts(self) -> list[Shift]:
        return self._of_other_cards(self._between(self.before.gifts, self.after.gifts))

    def rows(self, others: Sequence[Shift]) -> Iterator[Finding]:
        """The figures after and the changes, of the changed cards and of `others`."""
        yield from _rows([one.after for one in self.cards], [shift.after for shift in others])
        yield from (shift.change for shift in (*self.card_shifts, *others))

    def rows_before(self, others: Sequence[Shift], suffix: str) -> Iterator[Finding]:
        rows = _rows([one.before for one in self.cards], [shift.before for shift in others])
        return (replace(row, measure=suffixed(row.measure, suffix)) for row in rows)

    def _of_other_cards(self, shifts: Sequence[Shift]) -> list[Shift]:
        return [one for one in shifts if one.subject not in self.changed or self.deck[one.subject].hired_by]

    def _between(self, before: Findings, after: Findings) -> list[Shift]:
        keys = {(one.measure, one.subject, one.players, one.case): None for one in (*after, *before)}
        return shifts_between(((before.get(*key), after.get(*key)) for key in keys), self.before.tolerance)


def _rows(judged: Sequence[Judged | None], others: Sequence[Finding]) -> Iterator[Finding]:
    """Any changed card's `worth` carries its verdict, and a boat's is among the `others`."""
    verdicts = {(WORTH, one.card.id): one.verdict for one in judged if one}
    yield from (row for one in judged if one for row in one.findings())
    for row in others:
        yield replace(row, verdict=verdicts.get((row.measure, row.subject), row.verdict))
