"""The error that bad input raises, and the wording it shares."""

import difflib
import re
from collections.abc import Iterable

LISTED_NAMES = 12
LISTED_WITHOUT_GUESS = 40


class InputError(ValueError):
    """Something the user gave is wrong. The message names the place and the cause."""


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence that gives the nearest valid name if one is near, and all of them when they are few."""
    names = sorted(valid)
    if not names:
        return "Nothing is allowed here."
    choices = f"Choose from: {', '.join(names)}."
    if nearest := _nearest(name.lower()[:100], names):
        return f"The nearest valid name is '{nearest}'." + (
            f" {choices}" if 1 < len(names) <= LISTED_NAMES else ""
        )
    return choices if len(names) <= LISTED_WITHOUT_GUESS else "No valid name is near it."


def _nearest(name: str, names: list[str]) -> str | None:
    """One that is spelt almost alike, or else shares whole words, as 'local_court' does with 'court'."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", text))

    def has_all(parts: set[str], whole: set[str]) -> bool:
        return bool(parts) and all(difflib.get_close_matches(part, whole, cutoff=0.85) for part in parts)

    own = words(name)
    related = [other for other in names if has_all(own, words(other)) or words(other) <= own]
    near = difflib.get_close_matches(name, names, n=1, cutoff=0.65)
    return next(iter(near or difflib.get_close_matches(name, related, n=1, cutoff=0)), None)


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    return InputError(f"Unknown {what} '{name}'. {suggestion(name, valid)}")
