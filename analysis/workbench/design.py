"""A game's design: one variant file, with a copy of each earlier state for undoing."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from analysis.learning.toml_edits import with_data
from analysis.report.card_export.toml_export import variant_toml
from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.changes import Change, changes_between
from sim.inputs.problems import Problem
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import shape_of
from sim.inputs.shipped import OPTIONS, all_expansions, shipped_rulebook
from sim.inputs.toml_files import comments_in, decoded, read_bytes
from sim.inputs.validation import attempt
from sim.inputs.variants import REMOVED
from sim.storage.folders import write_atomically

Data = dict[str, Any]
Place = tuple[str, ...]  # a card, as ("buildings", "colliery"), or a group of rules, as ("loan",)
CREDITS = ("provenance", "sources")  # they follow from an edit, and nobody types them


class Design:
    def __init__(self, folder: Path, game: str) -> None:
        self.game, self.path, self.folder = game, folder / f"{game}.toml", folder / game
        self.reference_path = self.folder / "reference.toml"
        self._versions, self._undone = self.folder / "versions", self.folder / "undone"

    @property
    def content(self) -> bytes:
        return self._read(self.path)

    @property
    def rulebook(self) -> Rulebook:
        return self.rulebook_in(self.path)

    @property
    def reference(self) -> Rulebook:
        return self.rulebook_in(self.reference_path)

    @property
    def shipped(self) -> Rulebook:
        """With every card that an option can add."""
        return shipped_rulebook(self.game, all_expansions(self.game))

    @property
    def stamp(self) -> str:
        """A page sends back the one that it shows, which tells whether it is out of date."""
        return stamp_of([self.content.hex(), self._read(self.reference_path).hex()])

    def rulebook_in(self, path: Path) -> Rulebook:
        return _loaded(self.game, path, self._read(path)) if path.exists() else shipped_rulebook(self.game)

    def with_options(self, path: Path, source: Rulebook) -> Rulebook:
        """A variant under the options of `source`. An option brings its cards, and takes them away."""
        return load_rulebook(self.game, path if path.exists() else None, part_at(source, (OPTIONS,)))

    def as_variant(self, rulebook: Rulebook) -> bytes:
        return variant_toml(shipped_rulebook(self.game), rulebook).encode()

    def put(self, parts: Mapping[Place, Data | None]) -> list[Problem]:
        """Saves these cards or rules, unless there is a problem. None removes a card."""
        data = self.rulebook.model_dump(mode="json")
        for (*table, key), part in parts.items():
            holder = data[table[0]] if table else data
            if part is None:
                holder.pop(key, None)
            else:
                holder[key] = part
        rulebook, problems = attempt(type(self.rulebook), data)
        if rulebook is None:
            return problems
        if (OPTIONS,) in parts:
            rulebook = self.with_options(self.path, rulebook)
        if rulebook != self.rulebook:
            self.save(self._with_comments(self.as_variant(rulebook)))
        return []

    def save(self, content: bytes) -> None:
        self._note_version()
        write_atomically(self.path, content)
        self._note_version()

    def undo(self) -> None:
        self._note_version()
        *earlier, last = _numbered(self._versions)
        if not earlier:
            raise InputError("There is nothing to undo.")
        write_atomically(self.path, earlier[-1].read_bytes())
        self._undone.mkdir(exist_ok=True)
        last.replace(self._undone / last.name)

    def redo(self) -> None:
        self._note_version()
        if not (undone := _numbered(self._undone)):
            raise InputError("There is nothing to redo.")
        write_atomically(self.path, undone[0].read_bytes())
        undone[0].replace(self._versions / undone[0].name)

    @property
    def can_undo(self) -> bool:
        return any(path.read_bytes() != self.content for path in _numbered(self._versions)[-2:])

    @property
    def can_redo(self) -> bool:
        return bool(_numbered(self._undone))

    def free_id(self, name: str) -> str:
        stem = "_".join(re.findall(r"[a-z0-9]+", name.lower()))[:50] or "card"
        tables = shape_of(type(self.shipped)).tables
        books = (self.shipped, self.reference, self.rulebook)
        taken = {card for book in books for table in tables for card in getattr(book, table)}
        return next(key for n in count(1) if (key := f"{stem}_{n}" if n > 1 else stem) not in taken)

    def _read(self, path: Path) -> bytes:
        return read_bytes(path) if path.exists() else _untouched(self.game)

    def _note_version(self) -> None:
        """An edit in another program becomes a version too, so that undoing never passes over it."""
        versions = _numbered(self._versions)
        if not versions or versions[-1].read_bytes() != self.content:
            number = int(versions[-1].stem) + 1 if versions else 0
            write_atomically(self._versions / f"{number:06}.toml", self.content, sync=False)
            for path in _numbered(self._undone):
                path.unlink()

    def _with_comments(self, variant: bytes) -> bytes:
        """Keeps what the user wrote in the file, and the rulebook does not hold."""
        text, wanted = decoded(self.content, str(self.path)), tomllib.loads(variant.decode())
        stated = tomllib.loads(text)
        for table in shape_of(type(self.shipped)).tables:
            for key, card in stated.get(table, {}).items():
                if card.get(REMOVED) and len(card) > 1 and key not in getattr(self.shipped, table):
                    wanted.setdefault(table, {}).setdefault(key, card)
        if any(comments_in(text)) or wanted != tomllib.loads(variant.decode()):
            return with_data(text, wanted, self.path).encode()
        return variant


def part_at(rulebook: Rulebook, place: Place) -> Data | None:
    part = getattr(rulebook, place[0])
    part = part.get(place[1]) if place[1:] else part
    return None if part is None else part.model_dump(mode="json")


def without_credits(part: Data | None) -> Data | None:
    return part and {key: value for key, value in part.items() if key not in CREDITS}


def edits(before: Rulebook, after: Rulebook) -> list[Change]:
    return [change for change in changes_between(before, after) if change.key not in CREDITS]


def stamp_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _numbered(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{'[0-9]' * 6}.toml"))


@lru_cache
def _untouched(game: str) -> bytes:
    return variant_toml(shipped_rulebook(game), shipped_rulebook(game)).encode()


@lru_cache(maxsize=16)
def _loaded(game: str, path: Path, content: bytes) -> Rulebook:
    rulebook = load_rulebook(game, path)
    if read_bytes(path) != content:  # or the cache would keep it under other content
        raise InputError(f"{path}: another program is writing it.")
    return rulebook
