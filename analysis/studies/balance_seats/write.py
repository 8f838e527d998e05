"""What `balance` found for the seats, as lines for the terminal."""

from collections.abc import Iterator, Sequence

from analysis.lab.settings import Settings
from analysis.report.document import plain
from analysis.studies.balance_seats.gifts import Gift
from analysis.studies.balance_seats.results import TOLERANCE, Outcome, Shares
from analysis.studies.shared.change_phrases import stand_in_notices
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.seat_goods import seat_keys
from sim.contract import Rulebook
from sim.games.table import Table

EVEN = f"within {100 * TOLERANCE:g} points of an even share"
MORE_DEALS = "Give --depth full or more --deals."


def write(outcome: Outcome, settings: Settings) -> Iterator[str]:
    tables = settings.tables
    rulebook, players = settings.rulebook, with_players([table.players for table in tables])
    yield from (f"Note: {plain(notice)}" for notice in stand_in_notices(tables[-1]))
    yield f"Each seat's share of the wins, with {settings.policy(tables[0]).name} in all of them."
    yield from _rows(rulebook, "As it is", outcome.start, "deals")
    for shares in outcome.checks:
        yield from _rows(rulebook, f"With {shares.gift.in_words(rulebook)}", shares, "fresh deals")
    if outcome.needs_no_change:
        yield f"Every seat is {EVEN} {players}. The starting goods need no change."
    elif outcome.nearest is None:
        yield f"So few deals cannot show that a seat is {EVEN}. {MORE_DEALS}"
    elif outcome.confirmed:
        yield from _fix(outcome, outcome.confirmed, tables)
    else:
        name = f"The nearest, with {outcome.nearest.gift.in_words(rulebook)}"
        yield from _rows(rulebook, name, outcome.nearest, "deals of the search")
        tried = counted(outcome.tries, "gift")
        yield f"Of {tried} tried, none is shown to bring every seat {EVEN} {players}."
        yield _next_step(outcome.nearest)


def gift_sentence(rulebook: Rulebook, gift: Gift) -> str:
    if not gift.size:
        return "Let no seat start with further goods."
    return f"Start with {gift.in_words(rulebook)}, on top of the usual goods."


def _rows(rulebook: Rulebook, name: str, shares: Shares, deals: str) -> Iterator[str]:
    yield f"{name}, on {shares.deals:,} {deals}:"
    for players, row in shares.by_count.items():
        seats = (
            f"{key} {amount(one, spec='.1%')}" for key, one in zip(seat_keys(rulebook), row, strict=False)
        )
        yield f"  {players} players: {', '.join(seats)}"


def _fix(outcome: Outcome, confirmed: Shares, tables: Sequence[Table]) -> Iterator[str]:
    rulebook, counts = tables[0].rulebook, list(confirmed.by_count)
    yield (
        f"{gift_sentence(rulebook, confirmed.gift)} On {confirmed.deals:,} fresh deals every seat is then "
        f"{EVEN} {with_players(counts)}. The search tried {counted(outcome.tries, 'gift')}."
    )
    if outcome.start.gift.size:
        yield f"That takes the place of {outcome.start.gift.in_words(rulebook)}."
    if others := [count for count in tables[0].definition.player_counts if count not in (1, *counts)]:
        yield f"A seat gets its goods at every player count, and they were not tried {with_players(others)}."


def _next_step(nearest: Shares) -> str:
    if nearest.distance() <= TOLERANCE:
        return f"The nearest may be even enough, but that is not confirmed. {MORE_DEALS}"
    if len(nearest.by_count) > 1:
        return (
            "A seat gets the same goods at every player count, and the counts may need different ones. Give "
            f"one count at a time, such as --players {min(nearest.by_count)}, and keep a file for each."
        )
    return (
        "One piece may be too large a step. Try changing a rule that favours a seat, with `portsim what-if`."
    )
