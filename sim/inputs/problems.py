"""What is wrong in a file and where, gathered so that one message can give all of it."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sim.errors import InputError
from sim.wording import printable

log = logging.getLogger("portsim")

SIGNED = "a number with a sign is read as the new value, not as a change to the old one."
MAX_PROBLEMS_SHOWN = 50
LONGEST_QUOTE = 60

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    path: KeyPath
    cause: str
    place: str = ""  # given only where the path does not lead to it


class Entries(dict[str, Any]):
    """A file's keys and values, which know where in the file they stand."""

    def __init__(self, values: Mapping[str, Any], places: Mapping[KeyPath, str]) -> None:
        super().__init__(values)
        self.places = dict(places)
        self.problems: list[Problem] = []  # found in reading; the values concerned are left out
        self.doubts: list[Problem] = []  # what may be meant otherwise than it is read


def dotted(path: KeyPath) -> str:
    """A list's entries count from 1, so that the entry for 4 players is `.4`."""
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in path)


def quoted(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def refusal(source: str, problems: Iterable[Problem], data: Mapping[str, Any]) -> InputError:
    return InputError("\n".join(_lines(source, problems, data)))


def warn(source: str, doubts: Iterable[Problem], data: Mapping[str, Any]) -> None:
    for line in _lines(source, doubts, data):
        log.warning("%s", line)


@contextmanager
def each_warning_once() -> Iterator[None]:
    """For a command or a study, which may read a file many times."""
    given: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        is_repeated = record.levelno >= logging.WARNING and record.getMessage() in given
        given.add(record.getMessage())
        return not is_repeated

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _lines(source: str, problems: Iterable[Problem], data: Mapping[str, Any]) -> list[str]:
    """A line for each problem, in the order of the file."""
    places = data.places if isinstance(data, Entries) else {}
    ranks = {place: rank for rank, place in enumerate(dict.fromkeys(places.values()))}
    placed = [(problem.place or _place_of(problem.path, places), problem) for problem in problems]
    placed.sort(key=lambda pair: ranks.get(pair[0], -1 if pair[0] else len(ranks)))
    lines = list(dict.fromkeys(_line(source, place, problem) for place, problem in placed))
    if len(lines) > MAX_PROBLEMS_SHOWN:
        lines[MAX_PROBLEMS_SHOWN:] = [f"{source}: and more problems, past these {MAX_PROBLEMS_SHOWN}."]
    return lines


def _place_of(path: KeyPath, places: Mapping[KeyPath, str]) -> str:
    starts = (path[:length] for length in range(len(path), 0, -1))
    return next((places[start] for start in starts if start in places), "")


def _line(source: str, place: str, problem: Problem) -> str:
    keys = (f"item {key + 1}" if isinstance(key, int) else key[:LONGEST_QUOTE] for key in problem.path)
    parts = [source, place, ".".join(keys).replace(".item ", ", item "), problem.cause]
    return printable(": ".join(filter(None, parts)))
