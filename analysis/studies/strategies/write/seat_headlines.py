"""What the summary says about turn order, from the findings alone."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.lab.tournament import REFERENCE
from analysis.report.document import Link, Span, Text, plain
from analysis.stats.verdicts import FAIR
from analysis.studies.shared.findings import Row
from analysis.studies.strategies import seat_rows
from analysis.studies.strategies.results import EXPERT
from analysis.studies.strategies.seat_rows import beyond_even, is_evened_out, unfair_seats
from sim.wording import listed

FIRST_WORDS = 35  # at most, in a headline that may open the summary
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def rows_of(findings: pl.DataFrame, measure: str) -> list[Row]:
    return findings.filter(measure=measure).drop_nulls("estimate").to_dicts()


def judged_seats(findings: pl.DataFrame) -> list[Row]:
    """The seats' wins as the game stands, among experts if it has them."""
    return rows_of(findings, seat_rows.UNDER_EXPERT) or rows_of(findings, seat_rows.AS_IT_IS)


def bot_of(seat: Row) -> str:
    return EXPERT if seat["measure"] == seat_rows.UNDER_EXPERT else REFERENCE


def ordinal(row: Row) -> str:
    return ORDINALS[int(row["subject"].removeprefix("seat_"))]


def wins(row: Row) -> str:
    """With a decimal where it could be taken for an even share."""
    return format(row["estimate"], ".1%" if abs(beyond_even(row)) < 0.01 else ".0%")


def even(row: Row) -> str:
    return f"{1 / row['players']:.0%}"


def seat_headlines(findings: pl.DataFrame) -> list[Text]:
    seats = judged_seats(findings)
    if not (unfair := unfair_seats(seats)):
        return [_no_fault(findings, seats)] if seats else []
    worst = unfair[0]
    fault: list[Span] = [
        Link("Turn order", "seats"),
        f" is unfair with {worst['players']} players: among “{bot_of(worst)}” bots the {ordinal(worst)} "
        f"player wins {wins(worst)} of games, not {even(worst)}.",
    ]
    first, *further = _changes(findings, worst)
    if len(f"{plain(fault)} {first}".split()) <= FIRST_WORDS:
        fault.append(f" {first}")
    else:
        further.insert(0, first)
    texts: list[Text] = [fault, " ".join(further), " ".join(_other_counts(findings, seats, unfair))]
    return [text for text in texts if text]


def _no_fault(findings: pl.DataFrame, seats: Sequence[Row]) -> Text:
    worst = seat_rows.widest_first(seats)[0]
    sentences = [
        f" is {' and '.join(_fair_or_unsure(seats, ()))}. At worst the {ordinal(worst)} of "
        f"{worst['players']} “{bot_of(worst)}” bots wins {wins(worst)} of games, "
        f"against an even {even(worst)}."
    ]
    for row in unfair_seats(rows_of(findings, seat_rows.OTHER_READING))[:1]:
        sentences.append(f" But if {row['change']}, the {ordinal(row)} of {row['players']} wins {wins(row)}.")
    return [Link("Turn order", "seats"), *sentences]


def _same_seat(findings: pl.DataFrame, measure: str, seat: Row) -> list[Row]:
    place = seat["subject"], seat["players"]
    return [row for row in rows_of(findings, measure) if (row["subject"], row["players"]) == place]


def _changes(findings: pl.DataFrame, seat: Row) -> Iterator[str]:
    """At least one sentence."""
    players = seat["players"]
    reread = rows_of(findings.filter(players=players), seat_rows.OTHER_READING)
    for row in _same_seat(findings, seat_rows.OTHER_READING, seat):
        yield f"If instead {row['change']}, that is {wins(row)}."
    if is_evened_out(reread, players):
        yield "The rules allow that too. Adopt it: it evens the seats out."
    else:
        for row in seat_rows.widest_first(reread)[:1]:
            verb = (
                "Adopt it, though" if abs(beyond_even(row)) < abs(beyond_even(seat)) else "It is no fairer:"
            )
            yield f"The rules allow that too. {verb} the {ordinal(row)} player then wins {wins(row)}."
    gifts = _same_seat(findings, seat_rows.WITH_GOODS, seat)
    for row in gifts:
        change = "under the present reading, " * bool(reread) + row["change"]
        yield f"{change[0].upper()}{change[1:]}, and the {ordinal(row)} wins {wins(row)}."
    if not gifts and not is_evened_out(reread, players):
        yield "No change was found that evens out every seat."


def _other_counts(findings: pl.DataFrame, seats: Sequence[Row], unfair: Sequence[Row]) -> Iterator[str]:
    others = sorted(unfair[1:], key=lambda row: row["players"])
    if others:
        cases = (
            f"with {row['players']} players the {ordinal(row)} wins {wins(row)} (not {even(row)})"
            for row in others
        )
        yield f"Other tables are unfair too: {'; '.join(cases)}."
    remedies: dict[str, list[int]] = {}
    for row in others:
        remedies.setdefault(_remedy(findings, row["players"]), []).append(row["players"])
    yield from (f"With {listed(counts, 'or')} players {remedy}." for remedy, counts in remedies.items())
    if rest := _fair_or_unsure(seats, unfair):
        yield f"Turn order is {' and '.join(rest)}."


def _remedy(findings: pl.DataFrame, players: int) -> str:
    here = findings.filter(players=players)
    if is_evened_out(reread := rows_of(here, seat_rows.OTHER_READING), players):
        return f"it evens out if {reread[0]['change']}"
    if gifts := rows_of(here, seat_rows.WITH_GOODS):
        return str(gifts[0]["change"])
    if rows_of(here, seat_rows.GIFTS_TRIED):
        return "no change was found that evens it out"
    return "no change was tried"


def _fair_or_unsure(seats: Sequence[Row], unfair: Sequence[Row]) -> list[str]:
    counts = {row["players"] for row in seats} - {row["players"] for row in unfair}
    unsure = counts & {row["players"] for row in seats if row["verdict"] != FAIR}
    groups = {"fair": counts - unsure, "too close to call": unsure}
    return [f"{word} with {listed(sorted(group), 'or')} players" for word, group in groups.items() if group]
