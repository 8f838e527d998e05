"""People at the table: what they are shown, and what they may type."""

import re
import shlex
from collections.abc import Sequence
from itertools import groupby

from analysis.cli.terminal.screen import Screen
from analysis.report.replays import STAND_IN_NOTE, marker_of
from sim.contract import NOBODY, Note, View
from sim.errors import InputError, suggestion
from sim.inputs.problems import quoted
from sim.play.scenes import Scene
from sim.storage.saved_games import SaveFile
from sim.wording import listed

HINTS = 4
HELP = {
    "7": "Make move 7.",
    "change 7": "Change its amount or payment first. A * marks the moves that allow it.",
    "hint": "The moves that the strongest bot likes best.",
    "undo": "Take back the last decision.",
    "board": "The table and the moves again.",
    "cards": "The text of every card that lies face up. 'cards NAME' finds any card.",
    "secret": "What only you may see.",
    "quit": "Leave. The game is saved after every move.",
}
_SHORT = {"c": "change", "h": "hint", "u": "undo", "b": "board", "card": "cards", "s": "secret", "q": "quit"}


class _LeftError(Exception):
    """The person typed `quit`."""


class Dialogue:
    def __init__(self, file: SaveFile) -> None:
        self._file, self._sitting = file, file.sitting
        self._tabletop = self._scene.tabletop
        self._screen = Screen(marker_of(self._tabletop.glossary))
        self._notes: list[Note] = []  # by number, from 1
        self._secrets: list[str] = []  # at the last decision

    @property
    def _scene(self) -> Scene:
        return self._sitting.scene

    def run(self) -> None:
        sitting, path = self._sitting, shlex.quote(str(self._file.path))
        told, needs_board = len(sitting.notes) + 1, True
        self._file.save()
        self._greet(path)
        try:
            while True:
                sitting.run_on()
                self._file.save()
                if self._scene.seat is None:
                    break
                self._show(needs_board, list(sitting.scenes(told)))
                note = self._decision()
                told, needs_board = len(sitting.notes) + 1, note is None
                if note:
                    sitting.play(note)
                    self._file.save()
        except (EOFError, _LeftError, KeyboardInterrupt) as leaving:
            self._screen.say()
            self._screen.say(f"The game is saved. To go on: portsim play {path}")
            if isinstance(leaving, KeyboardInterrupt):
                raise
            return
        self._tell(list(sitting.scenes(told)))
        self._show_result()
        self._screen.say(f"To see it again, with the costliest moves marked: portsim replay {path}")

    def _greet(self, path: str) -> None:
        sitting, say = self._sitting, self._screen.say
        say(f"{sitting.table.definition.title} for {sitting.table.players}, seed {sitting.seed}", bold=True)
        if self._scene.seat is not None:
            say(f"Going on with the game in {path}." if sitting.notes else f"A new game, saved in {path}.")
            say(
                "Type a move's number, or hint, undo, cards or help. A * marks a move whose amount or "
                "payment you may change: for move 7, type change 7."
            )
        if any(self._tabletop.glossary.is_stand_in.values()):
            say(STAND_IN_NOTE)

    def _name(self, seat: int) -> str:
        if seat >= self._sitting.table.players:
            return self._tabletop.opponent
        bot = self._sitting.bots[seat]
        return f"Seat {seat} ({bot.name if bot else 'you' if len(self._sitting.people) == 1 else 'person'})"

    def _tell(self, scenes: Sequence[Scene]) -> None:
        news = [item for scene in scenes for item in scene.news()]
        for seat, items in groupby(news, key=lambda item: item[0]):
            who = "" if seat == NOBODY else f"{self._name(seat)}: "
            self._screen.say(who + " ".join(text for _, text in items), hanging=2)

    def _view(self) -> View:
        seat = self._scene.seat
        return self._tabletop.view(self._scene.state, 0 if seat is None else seat)

    def _show(self, needs_board: bool, news: Sequence[Scene] = ()) -> None:
        """The news comes after the table, as the top of a long one scrolls away."""
        screen, view, notes = self._screen, self._view(), self._sitting.notes
        screen.say()
        # A purchase or a sale before the action leaves the table much as it was.
        is_again = bool(notes) and self._is_same_decision(next(self._sitting.scenes(len(notes) - 1)), view)
        has_table = needs_board or (view.is_main and not is_again)
        if has_table:
            self._show_table(view)
        self._tell(news)
        if not has_table:
            screen.say(view.own)
        if view.secrets and (has_table or view.secrets != self._secrets):
            is_alone = len(self._sitting.people) == 1
            for line in view.secrets if is_alone else ["Type secret to see what only you may see."]:
                screen.say(line, hanging=2)
        self._secrets = view.secrets
        question, *cards = view.question.split("\n")
        screen.say(question, hanging=2, bold=True)
        for card in cards:
            screen.say(card, "  ", hanging=2)
        self._notes = list(self._scene.notes)
        for _, group in groupby(self._notes, key=self._tabletop.rank):
            screen.numbered([self._entry(note) for note in group])

    def _is_same_decision(self, before: Scene, view: View) -> bool:
        if before.seat is None or before.seat != self._scene.seat:
            return False
        earlier = self._tabletop.view(before.state, before.seat)
        return earlier.is_main and earlier.heading == view.heading

    def _entry(self, note: Note) -> tuple[str, str]:
        mark = "*" if self._scene.details(note) else " "
        return f"{self._notes.index(note) + 1:>3}{mark}", self._scene.words(note)

    def _show_table(self, view: View) -> None:
        self._screen.say(f"== {view.heading} ==", bold=True)
        for title, lines in view.areas.items():
            self._screen.area(title, lines)
        self._show_seats(view)
        self._screen.say()

    def _show_seats(self, view: View) -> None:
        for seat, (first, *others) in enumerate(view.seats):
            self._screen.say(f"{self._name(seat)}: {first}", hanging=4, bold=seat == self._scene.seat)
            for line in filter(None, others):
                self._screen.say(line, "  ", hanging=2)

    def _show_result(self) -> None:
        screen, sitting = self._screen, self._sitting
        definition = sitting.table.definition
        screen.say()
        cause = definition.causes.get(self._scene.state.status)
        screen.say(f"== The game {cause or 'is over'} ==", bold=True)
        view = self._view()
        self._show_seats(view)
        screen.say()
        scores = (f"{self._name(seat)} {score}" for seat, score in enumerate(self._scene.position.scores))
        screen.say(f"Final scores, in {definition.score_unit}: {', '.join(scores)}.", bold=True)
        winners = [seat for seat, win in enumerate(sitting.wins()) if win] or range(1, len(view.seats))
        if len(view.seats) > 1 and not cause:
            verb = "wins" if len(winners) == 1 else "share the win"
            screen.say(f"{listed(map(self._name, winners))} {verb}.", bold=True)

    def _decision(self) -> Note | None:
        """None after an undo."""
        while True:
            typed = self._screen.ask(f"seat {self._scene.seat}> ")
            word, rest = re.findall(r"([^\W\d]*)\s*(.*)", typed.lower())[0]
            word = _SHORT.get(word, word)
            try:
                if word == "undo" and not rest:
                    self._undo()
                    return None
                if note := self._obey(word, rest, typed):
                    return note
            except InputError as error:
                self._screen.say(str(error))

    def _obey(self, word: str, rest: str, typed: str) -> Note | None:
        if not word and rest.isdecimal():
            return self._numbered(rest)
        if word == "change":
            return self._changed(self._numbered(rest))
        commands = {"hint": self._hint, "board": lambda: self._show(True), "secret": self._secret}
        if word == "cards":
            self._cards(rest)
        elif word in ("quit", "exit") and not rest:
            raise _LeftError
        elif word in commands and not rest:
            commands[word]()
        elif word == "help" or typed == "?":
            for command, meaning in HELP.items():
                self._screen.area(command, [meaning])
            self._screen.say("The first letter will do for each but cards and help.")
        else:
            opening = f"{quoted(typed)} is no move or command. " if typed else ""
            raise InputError(f"{opening}Type a number from 1 to {len(self._notes)}, or help.")
        return None

    def _numbered(self, text: str) -> Note:
        if not (re.fullmatch(r"[0-9]{1,4}", text) and 1 <= int(text) <= len(self._notes)):
            opening = f"There is no move {quoted(text)}. " if text else ""
            raise InputError(f"{opening}Give a move's number, from 1 to {len(self._notes)}.")
        return self._notes[int(text) - 1]

    def _changed(self, note: Note) -> Note:
        scene, asked = self._scene, set()
        if not scene.details(note):
            raise InputError("That move has nothing to change. A * marks those that have.")
        self._screen.say("Enter keeps what stands in brackets, and back leaves the move unmade.")
        while detail := next((one for one in scene.details(note) if one.part not in asked), None):
            self._screen.say(detail.title, hanging=2)
            typed = self._screen.ask(f"  [{detail.value}]> ")
            if typed.lower() in ("back", "cancel", "undo", "q", "quit"):
                raise InputError("The move is not made.")
            try:
                note = detail.changed(typed) if typed else note
                asked.add(detail.part)
            except InputError as error:
                self._screen.say(str(error))
        if not scene.allows(note):
            raise InputError("The rules do not allow the move in that form, so it is not made.")
        return note

    def _undo(self) -> None:
        if (note := self._sitting.undo()) is None:
            raise InputError("There is no move to take back.")
        self._screen.say(f"Taken back: {self._scene.words(note)}.", hanging=2)

    def _hint(self) -> None:
        adviser, unit = self._sitting.adviser, self._sitting.table.definition.score_unit
        advice = self._scene.advice(adviser)[:HINTS]
        # It may pay otherwise than the list does.
        self._notes += [note for note, _ in advice if note not in self._notes]
        self._screen.say(
            f"{adviser.name} would make the first of these:" if advice[1:] else f"{adviser.name} says:"
        )
        for place, (note, rating) in enumerate(advice):
            label, words = self._entry(note)
            gap = round(advice[0][1] - rating, 1)
            behind = f" [{gap} {unit} worse]" if gap > 0 else " [as good]"
            self._screen.say(words + behind if place else words, f"{label} ", hanging=2)

    def _cards(self, name: str) -> None:
        texts = self._tabletop.card_texts(None if name else self._scene.state)
        found = [text for card, text in texts.items() if name.rstrip("\N{DAGGER}") in card.lower()]
        if not found:
            raise InputError(f"No card is called {quoted(name)}. {suggestion(name, map(str.lower, texts))}")
        for text in found:
            self._screen.say(text, hanging=4)

    def _secret(self) -> None:
        secrets = self._view().secrets
        if not secrets:
            raise InputError("Nothing is secret now.")
        for line in secrets:
            self._screen.say(line, hanging=2)
        if len(self._sitting.people) > 1:
            self._screen.ask("Press Enter to hide it. ")
            self._screen.clear()
            self._show(True)
