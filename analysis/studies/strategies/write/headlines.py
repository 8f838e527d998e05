"""The summary's sentences, from the findings alone.

A strategy is judged by what one seat wins with it among all-round bots, as in `what-if` and `balance-check`.
"""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.lab.tournament import REFERENCE
from analysis.report.document import Link, Span, Strong, Text, plain
from analysis.studies.shared.findings import Row
from analysis.studies.shared.phrases import MOST_NAMED, title_of
from analysis.studies.strategies import seat_rows
from analysis.studies.strategies.results import BEHIND, EXPERT, EXPLOIT, MATTERING_GAIN, MIXED, WEAKER
from analysis.studies.strategies.seat_rows import beyond_even
from analysis.studies.strategies.write.seat_headlines import even, judged_seats, rows_of, seat_headlines, wins
from sim.wording import listed

MOST_WORDS = 240  # what the title, a notice, the figure and the caveat leave of a page's 400


def headlines(findings: pl.DataFrame) -> list[Text]:
    """Turn order leads if a seat is unfair, unless a strategy is further out of line."""
    shares = [row for row in rows_of(findings, "win_share") if row["subject"] != REFERENCE]
    shares.sort(key=lambda row: -beyond_even(row))
    dominant = [row for row in shares if row["low"] - 1 / row["players"] > MATTERING_GAIN]
    on_strategies = list(_dominance(dominant)) if dominant else [_no_dominance(shares)]
    on_seats = seat_headlines(findings)
    unfair = seat_rows.unfair_seats(judged_seats(findings))
    details, doubts = (
        [_best_by_count(shares), *_in_mixed_fields(findings), *_worst_case(shares)],
        list(_doubts_about_bots(findings)),
    )
    while (
        details
        and len(" ".join(map(plain, [*on_strategies, *on_seats, *details, *doubts])).split()) > MOST_WORDS
    ):
        details.pop()  # the report has them too
    if not unfair:
        ordered = [*on_strategies, *details, *on_seats]
    elif dominant and beyond_even(dominant[0]) > abs(beyond_even(unfair[0])):
        ordered = [*on_strategies, *on_seats, *details]
    else:
        ordered = [*on_seats, *on_strategies, *details]
    return [*ordered, *doubts]


def caveat(findings: pl.DataFrame) -> Text:
    text = "Bots played these games, and a strategy is only as good as the bot that follows it."
    experts = [row for row in rows_of(findings, "ladder_win_share") if row["subject"] == EXPERT]
    for row in sorted(experts, key=lambda row: abs(row["players"] - 4))[:1]:
        text += (
            f" With {row['players']} players, one “expert” bot among “tuned” ones wins {wins(row)} of games."
        )
    return [text, " ", Link("More limits.", "limits")]


def _case(row: Row) -> list[Span]:
    return [
        Strong(title_of(row["subject"])),
        f" with {row['players']} players: alone among all-round “tuned” bots it wins {wins(row)} of games, "
        f"against an even {even(row)}.",
    ]


def _dominance(dominant: Sequence[Row]) -> Iterator[Text]:
    first, *others = dominant
    yield ["One way to play is too strong, ", *_case(first), " No change was tried."]
    if others:
        cases = [f"{title_of(row['subject'])} with {row['players']} players ({wins(row)})" for row in others]
        more = [f"{len(cases) - MOST_NAMED} more"] if len(cases) > MOST_NAMED else []
        yield f"Also too strong: {listed([*cases[:MOST_NAMED], *more])}."


def _no_dominance(shares: Sequence[Row]) -> Text:
    is_sure = all(row["high"] - 1 / row["players"] <= MATTERING_GAIN for row in shares)
    opening = "No strategy dominates." if is_sure else "Whether a strategy dominates is too close to call."
    return [f"{opening} The best case is ", *_case(shares[0])]


def _best_by_count(shares: Sequence[Row]) -> Text:
    counts: dict[tuple[str, ...], list[int]] = {}
    for players in sorted({row["players"] for row in shares}):
        names = sorted(
            row["subject"] for row in shares if row["players"] == players and row["verdict"] != BEHIND
        )
        counts.setdefault(tuple(names) if len(names) <= MOST_NAMED else (), []).append(players)
    spans: list[Span] = []
    for leaders, group in counts.items():
        who = listed(group, "or")
        spans.append(f"; with {who} it is " if spans else f"With {who} players the best named strategy is ")
        for index, name in enumerate(leaders):
            spans += [" or " * bool(index), Strong(title_of(name))]
        spans.append("" if leaders else "too close to call")
    return [*spans, ". ", Link("See them all.", "ranking")]


def _in_mixed_fields(findings: pl.DataFrame) -> Iterator[Text]:
    """Two players make no mixed field."""
    rows = [row for row in rows_of(findings, MIXED) if row["subject"] != REFERENCE and row["players"] > 2]
    for best in sorted(rows, key=beyond_even)[-1:]:
        yield [
            "Where each seat plays its own way, the best named case is ",
            Strong(title_of(best["subject"])),
            f" with {best['players']} players: it wins {wins(best)} of games, against an even {even(best)}.",
        ]


def _worst_case(shares: Sequence[Row]) -> Iterator[Text]:
    worst = shares[-1]
    if len(shares) > 1 and worst["high"] < 1 / worst["players"]:
        yield ["The worst case is ", *_case(worst)]


def _doubts_about_bots(findings: pl.DataFrame) -> Iterator[Text]:
    exploits = [row for row in rows_of(findings, "exploit_gain") if row["verdict"] == EXPLOIT]
    losses = [row for row in rows_of(findings, "ladder_win_share") if row["verdict"] == WEAKER]
    if exploits:
        row = max(exploits, key=lambda row: row["estimate"])
        yield [
            "Read this with care: “tuned” can be ",
            Link("exploited", "exploit"),
            f". With {row['players']} players, a bot made to beat it wins {100 * row['estimate']:.0f} more "
            "games in 100 than an even share.",
        ]
    if losses:
        row = min(losses, key=beyond_even)
        yield (
            f"Read this with care: with {row['players']} players, “{row['subject']}” wins only {wins(row)} "
            f"of games among the simpler “{row['field']}” bots."
        )
