"""Phrasing that card texts, replays and reports share."""

import re
from collections.abc import Iterable

# Control characters, no-break spaces, line separators, overrides of the direction, and halves of a character.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
PLACES = ("first", "second", "third", "fourth", "fifth")


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: float, noun: str) -> str:
    """Such as "1 franc" or "1,200 games". The noun may be given in either number."""
    return f"{count:,.12g} {noun.removesuffix('s')}{'' if count == 1 else 's'}"


def number_text(number: float, spec: str) -> str:
    """With a true minus sign, and none on a zero."""
    return re.sub(r"^[-+](?=0\.?0*%?$)", "", format(number, spec)).replace("-", "\N{MINUS SIGN}")


def player_counts(counts: Iterable[int], last: str = "and") -> str:
    """Such as "2 and 4 players", or "2 to 4 players"."""
    ordered = sorted(set(counts))
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]} to {ordered[-1]} players"
    return "1 player" if ordered == [1] else f"{listed(ordered, last)} players"


def with_players(counts: Iterable[int], last: str = "and") -> str:
    return f"with {player_counts(counts, last)}"


def player_names(players: int) -> list[str]:
    """By seat, as they stand within a sentence."""
    return ["the player"] if players == 1 else [f"the {place} player" for place in PLACES[:players]]


def seat_numbers(players: int) -> list[str]:
    """In place of `player_names` at the table, where people choose and name seats by number."""
    return [f"seat {seat}" for seat in range(players)]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """On one line, and with nothing that could steer a terminal."""
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)
