"""Phrasing that card texts, replays and reports share."""

import re
from collections.abc import Iterable

# Control characters, no-break spaces, line separators, overrides of the direction, and halves of a character.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def printable(text: str) -> str:
    """On one line, and with nothing that could steer a terminal."""
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)
