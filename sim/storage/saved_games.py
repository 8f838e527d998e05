"""A saved game: one JSON file with the rules in full, the seed, who sits where, and every move by name."""

import json
import logging
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import Base64Bytes, BaseModel, Field

from sim import __version__
from sim.bots.policy import Policy
from sim.contract import MAX_PLAYERS
from sim.errors import InputError
from sim.formats import ForeignFileError, check_sizes, parse_stored
from sim.games import definition_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.problems import quoted
from sim.inputs.toml_files import decoded, read_bytes
from sim.inputs.validation import validated
from sim.native.streams import MAX_SEED
from sim.play.sitting import Sitting, shipped_bot
from sim.storage.folders import write_atomically
from sim.storage.stored_policies import StoredPolicy, describe_networks, describe_policy, restore_policy

log = logging.getLogger("portsim")

SAVE_FORMAT = 1
HOLDS = "a saved game of portsim"
MAX_MOVES, MAX_BYTES = 20_000, 10_000_000
_RESTORE = "Restore it from a copy."


class _Seat(BaseModel):
    """A person's has neither."""

    bot: str | None = None  # a shipped policy, which plays on as each release has it
    policy: StoredPolicy | None = None  # any other, in full


class _SavedGame(BaseModel):
    game: str
    players: int
    seed: int = Field(ge=0, le=MAX_SEED)
    seats: list[_Seat] = Field(max_length=MAX_PLAYERS)
    scores: list[int] = Field(max_length=MAX_PLAYERS)
    moves: list[dict[str, Any]] = Field(max_length=MAX_MOVES)
    rules: dict[str, Any]
    networks: dict[str, Base64Bytes] = {}


class SaveFile:
    """Writes only over what it has read or written itself."""

    def __init__(self, path: Path, sitting: Sitting, content: bytes | None = None) -> None:
        self.path, self.sitting, self._content = path, sitting, content
        self.stored_scores: list[int] | None = None

    @classmethod
    def opened(cls, path: Path) -> Self:
        content = read_bytes(path, MAX_BYTES)
        document = _document(path, content)
        check_sizes({key: part for key, part in document.items() if key != "moves"}, path)
        stored = validated(_SavedGame, document, str(path))
        try:
            definition = definition_of(stored.game)
            table = Table(validated(definition.rulebook, stored.rules, "rules"), stored.players)
            if table.game != stored.game:
                raise InputError(f"rules: they are for {quoted(table.game)}, not for {quoted(stored.game)}.")
            if len(stored.seats) != table.players:
                raise InputError("seats: there must be one for each player.")
            table.packed_rules  # noqa: B018 (it refuses rules that cannot be played)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        bots: list[Policy | None] = []
        for seat in stored.seats:  # a policy is slow to read, and most tables have only one
            first = stored.seats.index(seat)
            bots.append(bots[first] if first < len(bots) else _bot(seat, stored, table, path))
        sitting = Sitting(table, stored.seed, bots)
        for number, move in enumerate(stored.moves, 1):
            _play(sitting, move, f"{path}: moves, item {number}")
        file = cls(path, sitting, content)
        file.stored_scores = stored.scores
        if sitting.scene.position.scores != stored.scores:  # not shown, as they count the secret cards
            log.warning(
                "%s: its moves give other scores than it has. Either portsim or the file has changed since.",
                path,
            )
        return file

    def replaced_by(self, sitting: Sitting) -> "SaveFile":
        return SaveFile(self.path, sitting, self._content)

    def save(self) -> None:
        if self.path.exists() and read_bytes(self.path, MAX_BYTES) != self._content:
            raise InputError(
                f"{self.path}: another portsim or program has written there, so it is left alone."
            )
        sitting = self.sitting
        moves = [json.dumps(note.model_dump(mode="json", exclude_defaults=True)) for note in sitting.notes]
        parts = {key: json.dumps(value) for key, value in self._heading.items()}
        parts |= {
            "scores": json.dumps(sitting.scene.position.scores),
            "moves": "[\n" + ",\n".join(moves) + "\n]",
        }
        lines = ",\n".join(f'"{key}": {part}' for key, part in (parts | self._bulk).items())
        content = f"{{\n{lines}\n}}\n".encode()
        if content != self._content or not self.path.exists():
            write_atomically(self.path, content)
            self._content = content

    @cached_property
    def _heading(self) -> dict[str, Any]:
        table = self.sitting.table
        return {
            "format": SAVE_FORMAT,
            "holds": HOLDS,
            "version": __version__,
            "game": table.game,
            "players": table.players,
            "seed": self.sitting.seed,
            "seats": [_seat(bot, table) for bot in self.sitting.bots],
        }

    @cached_property
    def _bulk(self) -> dict[str, str]:
        seats = zip(self.sitting.bots, self._heading["seats"], strict=True)
        networks = describe_networks(bot for bot, seat in seats if bot and "policy" in seat)
        return {
            "rules": self.sitting.table.rulebook.model_dump_json(by_alias=True),
            "networks": json.dumps(networks),
        }


def _document(path: Path, content: bytes) -> dict[str, Any]:
    with suppress(ForeignFileError):
        document = parse_stored(decoded(content, str(path)), path, SAVE_FORMAT, {"holds"}, _RESTORE)
        if document["holds"] == HOLDS:
            return document
    raise ForeignFileError(f"{path}: not a game that `portsim play` saved, so it is left alone.")


def _seat(bot: Policy | None, table: Table) -> dict[str, Any]:
    if bot is None:
        return {}
    is_shipped = (
        bot.name in shipped_policies(table.game)
        and load_policy(bot.name, table).play_digest == bot.play_digest
    )
    return {"bot": bot.name} if is_shipped else {"policy": describe_policy(bot)}


def _bot(seat: _Seat, stored: _SavedGame, table: Table, path: Path) -> Policy | None:
    """The moves so far do not hang on the bots, so a game outlives them."""
    try:
        if seat.policy:
            return restore_policy(seat.policy, stored.networks, table, path)
        if seat.bot is None or seat.bot in shipped_policies(table.game):
            return load_policy(seat.bot, table) if seat.bot else None
        raise InputError(f"{path}: seats: this portsim has no policy {quoted(seat.bot)}.")
    except InputError as error:
        policy = shipped_bot("expert", table)
        log.warning("%s That seat goes to %s.", error, policy.name)
        return policy


def _play(sitting: Sitting, move: dict[str, Any], place: str) -> None:
    scene = sitting.scene
    check_sizes({"move": move}, place)
    note = validated(scene.tabletop.note_model, move, place)
    try:
        is_allowed = scene.allows(note)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    if not is_allowed:
        raise InputError(f"{place}: the rules do not allow this move there. Restore the file from a copy.")
    sitting.play(note)
