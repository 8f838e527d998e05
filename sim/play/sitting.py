"""A game between people and bots. The bots move by themselves, and a person's move can be taken back."""

from collections.abc import Iterator, Sequence

from sim.bots.policy import Policy
from sim.contract import Note
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.native.records import new_records, opened
from sim.play.scenes import Scene

PERSON = "person"
ADAPTED = "adapted "  # before the name of a bot that has adapted to the table's rules
KEPT_EVERY = 100  # moves. A scene is large, so those between are played again when they are wanted.


def shipped_bot(name: str, table: Table) -> Policy:
    """`expert` or `master`, or `tuned` where they have no network."""
    bot = load_policy(name, table) if name in shipped_policies(table.game) else None
    return bot if bot and bot.network else load_policy("tuned", table)


def _adviser(table: Table, bots: Sequence[Policy | None]) -> Policy:
    """`master`, which builds on an adapted `expert` if one has a seat."""
    master = shipped_bot("master", table)
    for bot in filter(None, bots):
        if bot.name in (f"{ADAPTED}expert", f"{ADAPTED}master"):
            return bot.changed(ADAPTED + master.name, master.looking_weights)
    return master


class Sitting:
    def __init__(self, table: Table, seed: int, bots: Sequence[Policy | None]) -> None:
        """`bots` is by seat, with None for a person."""
        self.table, self.seed, self.bots = table, seed, tuple(bots)
        self.adviser = _adviser(table, bots)
        self.lineup = [bot or self.adviser for bot in bots]
        self.scene = Scene.dealt(table, seed, self.lineup)
        self.notes: list[Note] = []  # the moves so far
        self._kept = [self.scene]

    def scenes(self, moves: int = 0) -> Iterator[Scene]:
        """The scene after so many moves, and each later one."""
        first = min(moves, len(self.notes)) // KEPT_EVERY * KEPT_EVERY
        scene = self._kept[first // KEPT_EVERY]
        for made in range(first, len(self.notes)):
            if made >= moves:
                yield scene
            scene = scene.after(self.notes[made])
        if moves <= len(self.notes):
            yield self.scene

    @property
    def has_secrets(self) -> bool:
        """Whether the game is still going on, and a seat knows what the others must not."""
        scene, seats = self.scene, range(self.table.players)
        return scene.seat is not None and any(
            scene.tabletop.view(scene.state, seat).secrets for seat in seats
        )

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def wins(self) -> list[float]:
        """Each seat's share of the win, which is 0 until the game is over."""
        definition, rules = self.table.definition, opened(self.table.bot_rules[0])
        rows = new_records(definition.seat_row, self.table.players)
        for seat, row in enumerate(rows if self.scene.seat is None else ()):
            definition.kernels.record_seat(self.scene.state, rules, seat, row)
        return [float(row.win) for row in rows]

    def play(self, note: Note) -> None:
        self.scene = self.scene.after(note)
        self.notes.append(note)
        if len(self.notes) % KEPT_EVERY == 0:
            self._kept.append(self.scene)

    def run_on(self) -> None:
        """To the next decision that a person has to make, or to the end."""
        while (seat := self.scene.seat) is not None:
            bot = self.bots[seat]
            note = self.scene.choice(bot) if bot else _formality(self.scene)
            if note is None:
                return
            self.play(note)

    def undo(self) -> Note | None:
        """Takes back the last decision of a person and all that followed, and returns it if there is one."""
        for index, note in reversed(list(enumerate(self.notes))):
            if self.bots[note.seat] is None and _formality(scene := next(self.scenes(index))) is None:
                self.scene = scene
                del self._kept[index // KEPT_EVERY + 1 :], self.notes[index:]
                return note
        return None


def _formality(scene: Scene) -> Note | None:
    """The move to make without asking."""
    if len(scene.notes) == 1 and not scene.details(scene.notes[0]):
        return scene.notes[0]
    return next((note for note in scene.notes if scene.tabletop.is_formality(scene.state, note)), None)
