"""A game between people and bots. The bots move by themselves, and a person's move can be taken back."""

from collections.abc import Sequence

from sim.bots.policy import Policy
from sim.contract import Note
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.native.records import new_records, opened
from sim.play.scenes import Scene

PERSON = "person"


def strongest_policy(table: Table) -> Policy:
    """`expert` where it has a network."""
    expert = load_policy("expert", table) if "expert" in shipped_policies(table.game) else None
    return expert if expert and expert.network else load_policy("tuned", table)


class Sitting:
    def __init__(self, table: Table, seed: int, bots: Sequence[Policy | None]) -> None:
        """`bots` is by seat, with None for a person."""
        self.table, self.seed, self.bots = table, seed, tuple(bots)
        self.adviser = strongest_policy(table)
        self.lineup = [bot or self.adviser for bot in bots]
        self.scenes = [Scene.dealt(table, seed, self.lineup)]
        self.notes: list[Note] = []  # the move made in each scene but the last

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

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
        self.scenes.append(self.scene.after(note))
        self.notes.append(note)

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
            if self.bots[note.seat] is None and _formality(self.scenes[index]) is None:
                del self.scenes[index + 1 :], self.notes[index:]
                return note
        return None


def _formality(scene: Scene) -> Note | None:
    """The move to make without asking."""
    if len(scene.notes) == 1 and not scene.details(scene.notes[0]):
        return scene.notes[0]
    return next((note for note in scene.notes if scene.tabletop.is_formality(scene.state, note)), None)
