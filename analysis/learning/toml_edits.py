"""Gives a user's TOML text other data, and keeps its comments and as much of its layout as can be."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from sim.errors import InputError
from sim.formats import Source
from sim.inputs.toml_files import comments_in

Data = Mapping[str, Any]


def with_data(text: str, wanted: Data, source: Source, ordered: Sequence[str] = ()) -> str:
    """The result is read back, as tomlkit misplaces what is added among dotted keys.

    Under the `ordered` keys, the order of the tables counts too.
    """
    text = text if text.endswith("\n") else text + "\n"  # or tomlkit would add keys to the last line
    for edit in (_edited_in_place, _with_changed_tables_last):
        with suppress(TOMLKitError, ValueError, LookupError):
            edited = _with_comments_of(text, edit(text, wanted))
            found = tomllib.loads(edited)
            if found == wanted and all(_order(found.get(key)) == _order(wanted.get(key)) for key in ordered):
                return edited
    raise InputError(
        f"{source}: its layout cannot be edited safely, so it is left alone. "
        "Write its tables under [headings], and give the same command again."
    )


def _edited_in_place(text: str, wanted: Data) -> str:
    document = tomlkit.parse(text)
    _update(document, tomllib.loads(text), wanted)
    return tomlkit.dumps(document)


def _with_changed_tables_last(text: str, wanted: Data) -> str:
    document, old = tomlkit.parse(text), tomllib.loads(text)
    tables = {key: part for key, part in wanted.items() if isinstance(part, dict)}
    moved = {
        key: part
        for key, part in tables.items()
        if (part, _order(part)) != (old.get(key), _order(old.get(key)))
    }
    _update(document, old, {key: part for key, part in wanted.items() if key not in moved})
    return f"{tomlkit.dumps(document).rstrip()}\n\n{tomlkit.dumps(moved)}".strip() + "\n"


def _update(table: Any, old: Data, wanted: Data) -> None:
    for key in [key for key in reversed(list(old)) if key not in wanted]:  # tomlkit fails in other orders
        del table[key]
    for key, part in wanted.items():
        if isinstance(part, dict) and isinstance(old.get(key), dict):
            _update(table[key], old[key], part)
        elif old.get(key) != part:
            table[key] = part


def _with_comments_of(text: str, edited: str) -> str:
    """Those that went with a removed key or table come last."""
    before, after = (Counter(comment for _, comment in comments_in(one)) for one in (text, edited))
    lost = list((before - after).elements())
    return "\n".join([edited.rstrip(), "", *lost, ""]) if lost else edited


def _order(part: Any) -> list[Any]:
    items = part.items() if isinstance(part, dict) else ()
    return [(key, _order(inner)) for key, inner in items if isinstance(inner, dict)]
