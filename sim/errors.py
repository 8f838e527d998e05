"""The error that bad input raises, and the wording it shares."""

import difflib
import re
from collections.abc import Iterable

LISTED_NAMES = 12
LISTED_WITHOUT_GUESS = 50
MISSPELT = 0.8  # a name at least this like a valid one needs no list


class InputError(ValueError):
    """Something the user gave is wrong. The message names the place and the cause."""


def suggestion(name: str, valid: Iterable[str], in_short: str = "") -> str:
    """The nearest valid name if one is near, and all of them when they are few or can be given `in_short`."""
    names = sorted(valid)
    if not names:
        return "Nothing is allowed here."
    name, choices = name.lower()[:100], f"Choose {in_short}." if in_short else ""
    if len(names) <= LISTED_WITHOUT_GUESS:
        choices = f"Choose from: {', '.join(names)}."
    if not (nearest := _nearest(name, names)):
        return choices or "No valid name is near it."
    is_sure = len(names) > LISTED_NAMES and difflib.SequenceMatcher(None, name, nearest).ratio() >= MISSPELT
    guess = f"The nearest valid name is '{nearest}'."
    return guess if is_sure or len(names) == 1 else f"{guess} {choices}".strip()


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
