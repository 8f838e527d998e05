"""The summary's findings: as many faults as its page has room for, each with the change to make."""

from collections.abc import Iterator, Sequence

from analysis.experiments.card_evidence import BUILD
from analysis.experiments.card_roles import BAD_DEAL, BARGAIN, DEAD, FAULTS, HARDLY_USED, MUST_HAVE
from analysis.report.document import Link, Span, Strong, Text, words_in
from analysis.stats.verdicts import TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.buildings.results import AFTER_CHANGE, NONE_FOUND
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.fault_phrases import (
    evidence_phrase,
    how_often,
    size,
    verdict_phrase,
    with_counts,
)
from analysis.studies.shared.faults import Fault

MOST_NAMED, MOST_OF_A_SORT = 3, 5
FAULTS_SECTION = "faults"


def headlines(reading: Reading, further: Sequence[Text], words: int) -> list[Text]:
    """`further` are kept whatever the room."""
    faults = _in_turn(reading.gravest_faults)
    if any(reading.rows(fault.subject, AFTER_CHANGE) for fault in faults):
        faults = [fault for fault in faults if reading.rows(fault.subject, AFTER_CHANGE)]
    extras = [*_blind_spots(reading), *further]
    for count in range(len(faults), -1, -1):
        shown = [fault for fault in reading.gravest_faults if fault in faults[:count]]
        texts = [_overview(reading), *_faults(reading, shown), *extras, *_left_out(reading, shown)]
        if count <= 1 or _length(texts) <= words:
            break
    for text in _skill(reading):
        texts += [text] * (_length([*texts, text]) <= words)
    return texts


def _length(texts: Sequence[Text]) -> int:
    return len(texts) + words_in(*texts)


def _in_turn(faults: Sequence[Fault]) -> list[Fault]:
    """In the order in which they get room, so that many of one sort do not crowd out the others."""

    def turn(fault: Fault) -> tuple[bool, bool]:
        alike = [
            other for other in faults if (other.finding, other.is_sure) == (fault.finding, fault.is_sure)
        ]
        return not fault.is_sure, alike.index(fault) >= (MOST_OF_A_SORT if fault.finding != BAD_DEAL else 1)

    return sorted(faults, key=turn)


def _overview(reading: Reading) -> Text:
    sure = [fault for fault in reading.gravest_faults if fault.is_sure]
    scope = f"with {reading.deciding_bot} bots"
    if not sure:
        close = reading.findings.filter(measure="worth", verdict=TOO_CLOSE)["subject"].n_unique()
        unsure = f", but {close} {'is' if close == 1 else 'are'} too close to call" if close else ""
        return f"Of {counted(len(reading.cards), 'card')}, none is shown to be at fault {scope}{unsure}."
    printed = {subject for subject, card in reading.cards.items() if not card.stand_in}
    real = sum(fault.subject in printed for fault in sure)
    has_both = 0 < len(printed) < len(reading.cards)
    opening = f"Cards at fault whose printed text is known: {real or 'none'}. " * has_both
    spans: list[Span] = [f"{opening}Of {counted(len(reading.cards), 'card')}, "]
    for verdict in (TOO_STRONG, TOO_WEAK):
        if subjects := [fault.subject for fault in sure if FAULTS[fault.finding] == verdict]:
            is_named = len(subjects) <= MOST_NAMED and len(spans) == 1 and not has_both
            who = joined([reading.link(one) for one in subjects]) if is_named else [str(len(subjects))]
            spans += [
                ", and " * (len(spans) > 1),
                *who,
                " is " if len(subjects) == 1 else " are ",
                Strong(verdict),
            ]
    where = with_players(reading.players) if len(reading.players) == 1 else "at one player count or more"
    return [*spans, f", {where}."]


def joined(spans: Sequence[Span]) -> list[Span]:
    gaps = ["", *[", "] * (len(spans) - 2), " and "]
    return [part for gap, span in zip(gaps, spans, strict=False) for part in (gap, span)]


def _faults(reading: Reading, faults: Sequence[Fault]) -> Iterator[Text]:
    dead = [fault for fault in faults if fault.finding == DEAD and fault.is_sure]
    for fault in faults:
        if len(dead) > 1 and fault is dead[0]:
            yield _dead_cards(reading, dead)
        elif len(dead) < 2 or fault not in dead:
            yield [*fault_sentence(reading, fault), f" {advice(reading, fault)}"]


def fault_sentence(reading: Reading, fault: Fault) -> list[Span]:
    return [reading.link(fault.subject), f" {verdict_phrase(fault)}: {evidence_phrase(fault, reading.unit)}."]


def _dead_cards(reading: Reading, faults: Sequence[Fault]) -> Text:
    spans: list[Span] = [
        f"These may be worth owning, but their actions are dead, used less than {how_often(HARDLY_USED)}."
    ]
    changes = {
        fault.subject: row for fault in faults for row in reading.rows(fault.subject, AFTER_CHANGE).values()
    }
    for fault in faults:
        change = changes[fault.subject]["change"] if fault.subject in changes else ""
        advised = ": no change was found" if change == NONE_FOUND else f": change {change}" * bool(change)
        spans += [" ", reading.link(fault.subject), f" {with_counts(fault.players)}{advised}."]
    if rates := [row["estimate"] for row in changes.values() if row["estimate"] is not None]:
        return [
            *spans,
            f" Where it was deadest, each changed card is then visited {how_often(min(rates))} or more.",
        ]
    return [*spans, "" if changes else " Let them give more, or take less."]


def advice(reading: Reading, fault: Fault) -> str:
    """The confirmed change and what it does, if one was searched for. Otherwise the way to go."""
    if not fault.is_sure:
        return "More games would settle it."
    changed = next(iter(reading.rows(fault.subject, AFTER_CHANGE).values()), None)
    if changed is None or fault not in reading.gravest_faults:
        cost = "building cost" if fault.worst["way"] == BUILD else "price"
        return {
            MUST_HAVE: "Let it give less, or limit it.",
            DEAD: "Let it give more, or take less.",
            BARGAIN: f"Lower its value, or raise its {cost}.",
            BAD_DEAL: f"Raise its value, or lower its {cost}.",
        }[fault.finding]
    if changed["change"] == NONE_FOUND:
        return "No single change was found that mends it."
    return f"Change {changed['change']}{_outcome(fault, changed['estimate'], reading.unit)}."


def _outcome(fault: Fault, figure: float | None, unit: str) -> str:
    if figure is None:
        return ""
    if fault.worst["measure"] in ("banned_win_share", "deal_chance"):
        return f", and that becomes {figure:.0%}"
    if fault.finding == DEAD:
        return f", and it is visited {how_often(figure)}"
    is_loss = (figure < 0) != (fault.worst["measure"] == "action_ban_loss")
    return f", and that becomes a {'loss' if is_loss else 'gain'} of {size(figure)} {unit}"


def _left_out(reading: Reading, shown: Sequence[Fault]) -> Iterator[Text]:
    rest = [fault for fault in reading.gravest_faults if fault not in shown]
    sure, probable = (sum(fault.is_sure == is_sure for fault in rest) for is_sure in (True, False))
    parts = [counted(sure, "more faulty card")] * bool(sure) + [
        f"{counted(probable, 'card')} probably at fault"
    ] * bool(probable)
    if parts:
        yield [Link("The evidence", FAULTS_SECTION), f" has {' and '.join(parts)}."]


def _blind_spots(reading: Reading) -> Iterator[Text]:
    for spot in reading.blind_spots[:1]:
        others = len({one.subject for one in reading.blind_spots}) - 1
        more = f" So it is with {counted(others, 'other card')}." if others else ""
        yield [*fault_sentence(reading, spot), f"{more} No fault rests on that."]


def _skill(reading: Reading) -> Iterator[Text]:
    for subject, counts in list(reading.visited_more_by(deciding_bot=True).items())[:1]:
        bots = f"{reading.deciding_bot} visits it far more than {reading.screening_bot}"
        yield [reading.link(subject), f" rewards skill {with_counts(counts)}: {bots}."]
