"""The error that bad input raises, and the wording it shares."""

import difflib
from collections.abc import Iterable

LISTED_NAMES = 12


class InputError(ValueError):
    """Something the user gave is wrong. The message names the place and the cause."""


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence that gives the nearest valid name, and all of them when they are few."""
    names = sorted(valid)
    if not names:
        return "Nothing is allowed here."
    nearest = difflib.get_close_matches(name.lower()[:100], names, n=1, cutoff=0)[0]
    choices = f" Choose from: {', '.join(names)}." if 1 < len(names) <= LISTED_NAMES else ""
    return f"The nearest valid name is '{nearest}'.{choices}"


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    return InputError(f"Unknown {what} '{name}'. {suggestion(name, valid)}")
