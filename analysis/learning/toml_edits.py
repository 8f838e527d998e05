"""Edits of a tomlkit document that keep its comments."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.items import Item


def set_keys(parent: Any, path: Sequence[str], values: Mapping[str, Any]) -> None:
    """Key by key, so that the comments among them stay."""
    if not path:
        parent.update(values)
    elif path[0] in parent:
        set_keys(parent[path[0]], path[1:], values)
    else:
        parent[path[0]] = reduce(lambda inner, key: {key: inner}, reversed(path[1:]), dict(values))


def remove_table(document: Any, path: Sequence[str]) -> None:
    """Also the tables that this empties. A table's comment lines stay, as the last may be about the next."""
    parent = reduce(getitem, path[:-1], document)
    table = parent[path[-1]]
    heading = table.trivia.comment if isinstance(table, Item) else ""  # one given in pieces has none
    lines = [heading, *tomlkit.dumps(table).splitlines()]
    del parent[path[-1]]
    for line in lines:
        if line.lstrip().startswith("#"):
            document.add(tomlkit.comment(line.strip().removeprefix("#").strip()))
    if path[:-1] and not reduce(getitem, path[:-1], document):
        remove_table(document, path[:-1])
