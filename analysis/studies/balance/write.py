"""What `balance` found for buildings and ships, as lines for the terminal."""

from collections.abc import Iterator, Sequence

from analysis.lab.card_roles import NO_ACTION, PROBABLE, SHOWN, Ruling
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.balance.edit_phrases import change_phrase
from analysis.studies.balance.results import Mend, MendedSet
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.fault_phrases import CALLED, evidence_phrase, figure_phrase, verdict_phrase
from analysis.studies.shared.faults import faults_of


def write(found: MendedSet, unit: str) -> Iterator[str]:
    for card_id in dict.fromkeys(ruling.card.id for ruling in found.start):
        rulings = [ruling for ruling in found.start if ruling.card.id == card_id]
        yield from _standing(rulings, unit)
        mends = [mend for mend in found.mends if mend.card.id == card_id]
        yield from (f"  {line}" for mend in mends for line in _search(mend, unit))
        if not mends and any(one.decided.standing(SHOWN, PROBABLE) for one in rulings):
            yield "  After the changes above, it shows no fault."
    fixed = [mend for mend in found.mends if mend.fix]
    for mend in (mend for mend in fixed if mend not in found.kept):
        yield f"Left out, as it did not hold beside the other changes: {fix_sentence(mend)}"
    if len(fixed) > 1 and found.kept:
        yield f"Together, on fresh deals, {counted(len(found.kept), 'change')} held."


def fix_sentence(mend: Mend) -> str:
    return f"{mend.card.name}: change {change_phrase(mend, mend.attempts[-1])}."


def _standing(rulings: Sequence[Ruling], unit: str) -> Iterator[str]:
    name = label_of(rulings[0].card)
    for fault in faults_of(rulings):
        yield f"{name} {verdict_phrase(fault)}: {evidence_phrase(fault, unit)}."
    if any(ruling.decided.standing(SHOWN, PROBABLE) for ruling in rulings):
        return
    if unsure := [ruling.players for ruling in rulings if ruling.verdict == TOO_CLOSE]:
        yield f"{name} shows no fault, but is too close to call {with_players(unsure)}."
    else:
        yield f"{name} is fair {with_players([one.players for one in rulings])}, and needs no change."
    if roles := sorted({ruling.role for ruling in rulings} - {NO_ACTION}):
        yield f"  Its role is {' or '.join(roles)}."


def _search(mend: Mend, unit: str) -> Iterator[str]:
    called = CALLED[mend.fault]
    for attempt in mend.attempts:
        change = change_phrase(mend, attempt)
        if attempt is mend.fix:
            row = mend.row_after(attempt)
            figure = f": {with_players([row['players']])}, {figure_phrase(row, unit)}" if row else ""
            yield f"Change {change}. On fresh deals it is then no longer {called}{figure}."
        elif mend.brings_a_fault(attempt.after):
            yield f"To change {change} would bring another fault."
        else:
            yield f"To change {change} was not clearly enough on fresh deals."
    if not mend.fix:
        advice = " More --deals, or --depth full, may confirm one." * bool(mend.attempts)
        yield f"No change was found, of {mend.changes_tried} tried, after which it is not {called}.{advice}"
