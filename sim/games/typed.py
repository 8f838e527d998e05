"""Goods and numbers as a person types them at the table."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from sim.errors import InputError
from sim.wording import listed

NOTHING = ("nothing", "none", "0")


def typed_number(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text) or not low <= int(text) <= high:
        raise InputError(f"Type a number from {low} to {high}.")
    return int(text)


def typed_switch(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise InputError("Type yes or no.")
    return text.lower().startswith("y")


def typed_goods(text: str, names: Sequence[str]) -> dict[str, int]:
    """From "2 fish and 1 franc" or "fi fi fr", in the order of `names`."""
    text = " ".join(text.lower().split())
    if text in NOTHING:
        return {}
    for name in names:
        first, _, second = name.partition("_")
        text = text.replace(f"{first} {second}", name) if second else text
    text = re.sub(r"[,+;]|\band\b", " ", text).strip()
    if not re.fullmatch(r"(?:(?:[0-9]{1,5} *)?[a-z_]++ *)+", text):
        raise InputError(f"Type each number before its good, as in '2 {_spoken(names[0])}', or 'nothing'.")
    counts: Counter[str] = Counter()
    for count, word in re.findall(r"([0-9]*) *([a-z_]+)", text):
        counts[_named(word, names)] += int(count or 1)
    return {name: counts[name] for name in names if counts[name]}


def require_held(goods: Mapping[str, int], held: Mapping[str, int]) -> None:
    for name, count in goods.items():
        if count > held.get(name, 0):
            raise InputError(f"You have {max(0, held.get(name, 0))} {_spoken(name)} to spare, not {count}.")


def _named(word: str, names: Sequence[str]) -> str:
    found = [name for name in names if word in (name, f"{name}s")]
    found = found or [name for name in names if name.startswith(word)]
    if len(found) != 1:
        raise InputError(
            f"'{word[:20]}' is not one good. Choose from {listed(map(_spoken, found or names))}."
        )
    return found[0]


def _spoken(name: str) -> str:
    return name.replace("_", " ")
