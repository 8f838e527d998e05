"""What `balance` has found."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.lab.card_roles import OPEN, PROBABLE, RULED_OUT, SHOWN, Ruling, claims_of
from analysis.lab.card_trial import OWN, USE
from analysis.lab.card_values import RankedCard
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.balance.levers import Edit
from analysis.studies.shared.faults import faults_of
from analysis.studies.shared.findings import Row
from analysis.studies.shared.ruling_rows import ruling_rows
from sim.contract import Card

FAULTS = (TOO_STRONG, TOO_WEAK)


@dataclass(frozen=True)
class Attempt:
    edit: Edit
    after: Sequence[Ruling]  # on fresh deals, at each table


@dataclass(frozen=True)
class Mend:
    """The search for a change that takes one fault from one card."""

    fault: str
    before: Sequence[Ruling]
    attempts: Sequence[Attempt] = ()
    changes_tried: int = 0

    @property
    def card(self) -> Card:
        return self.before[0].card

    @property
    def fix(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts and self.holds(self.attempts[-1].after) else None

    @property
    def worst(self) -> Row:
        """The row that shows the fault, at the table where it is worst."""
        (row,) = (fault.worst for fault in faults_of(self.before) if fault.finding == self.fault)
        return row

    def row_after(self, attempt: Attempt) -> Row | None:
        """The figure that showed the fault, at the table where it was worst, under the change."""
        worst = self.worst
        # Players may now take the other way.
        measure = f"{worst['way']}_gain" if worst["measure"] == "deal_gain" else worst["measure"]
        (ruling,) = (ruling for ruling in attempt.after if ruling.players == worst["players"])
        return next(
            (row | {"way": worst["way"]} for row in ruling_rows(ruling) if row["measure"] == measure), None
        )

    def holds(self, after: Sequence[Ruling]) -> bool:
        return self.is_gone(after) and not self.brings_a_fault(after)

    def still_holds(self, together: Sequence[Ruling]) -> bool:
        """Beside other fixes. Of so many figures some are open by chance; their side of the bar counts."""
        for new in together:
            is_past = self.fault in new.decided.standing(SHOWN, PROBABLE)
            was_found = any(old.players == new.players and self._is_found(old) for old in self.before)
            if was_found and self.fault in new.decided.standing(OPEN):
                is_past = not claims_of(new.decided.evidence)[self.fault].value < 0
            if is_past:
                return False
        return not self.brings_a_fault(together)

    def _is_found(self, ruling: Ruling) -> bool:
        return self.fault in ruling.decided.standing(SHOWN, PROBABLE)

    def is_gone(self, after: Sequence[Ruling]) -> bool:
        """Ruled out where it was found, and no longer likely anywhere."""
        for old, new in zip(self.before, after, strict=True):
            standing = new.decided.claims.get(self.fault, RULED_OUT)
            if standing != RULED_OUT and (self._is_found(old) or standing != OPEN):
                return False
        return True

    def brings_a_fault(self, after: Sequence[Ruling]) -> bool:
        pairs = zip(self.before, after, strict=True)
        return any(
            set(new.decided.faults) - set(old.decided.standing(SHOWN, PROBABLE, OPEN)) for old, new in pairs
        )


@dataclass(frozen=True)
class MendedSet:
    start: Sequence[Ruling]
    mends: Sequence[Mend]  # in the order in which they were made
    kept: Sequence[Mend]  # those whose fixes hold together


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    sides: Sequence[str]  # those that it is to bring into range

    def holds(self, card: RankedCard) -> bool:
        return all(card.sides[side].verdict == FAIR for side in self.sides)


@dataclass(frozen=True)
class BoatOutcome:
    start: RankedCard
    tries: dict[Edit, RankedCard]  # of the last search
    proposal: Proposal | None
    checks: list[tuple[Edit, RankedCard]]  # on fresh deals, in order

    @property
    def is_confirmed(self) -> bool:
        return self.proposal is not None and self.proposal.holds(self.checks[-1][1])

    @property
    def needs_no_change(self) -> bool:
        sides = self.start.sides
        return sides[OWN].verdict == FAIR and sides[USE].verdict not in FAULTS
