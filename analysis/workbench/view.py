"""What one request shows: the page's address, read against the folder as it is now."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from analysis.workbench import forms
from analysis.workbench.design import Data, Design, Place, edits, part_at, stamp_of, without_credits
from analysis.workbench.jobs import Job, Jobs
from analysis.workbench.listing import Listing, cards_in_play
from sim.contract import GameDefinition, PrintedCard, Rulebook
from sim.errors import InputError
from sim.games import definition_of
from sim.games.printing import printed_card
from sim.inputs.changes import Change
from sim.inputs.problems import KeyPath, Problem
from sim.inputs.shapes import Shape, shape_of
from sim.inputs.shipped import OPTIONS, all_expansions, expansions_of, shipped_rulebook

RULES, RESULTS = "rules", "results"  # the tabs that are no table of cards
# The page's settings, with their usual values. They live in its address, so that a reload keeps them.
SETTINGS = {"search": "", "players": "", "sort": "-worth", "with": "4", "depth": "quick", "deals": ""}


@dataclass(frozen=True)
class Notice:
    """`kind` picks the words in bar.html."""

    kind: str
    subject: Any = None
    warnings: tuple[str, ...] = ()


@dataclass(eq=False)
class View:
    design: Design
    jobs: Jobs
    tab: str
    item: str
    given: Mapping[str, Any]  # the request's query and form
    notice: Notice | None = None
    # Of an edit:
    typed: Data | None = None
    problems: list[Problem] = field(default_factory=list)
    is_in_conflict: bool = False
    cursor: KeyPath | None = None

    @property
    def game(self) -> GameDefinition:
        return definition_of(self.design.game)

    @property
    def shape(self) -> Shape:
        return shape_of(self.game.rulebook)

    @property
    def settings(self) -> dict[str, str]:
        return {key: str(self.given.get(key, usual)) for key, usual in SETTINGS.items()}

    @property
    def path(self) -> str:
        return self.link(self.tab, self.item)

    @property
    def address(self) -> str:
        chosen = {key: value for key, value in self.settings.items() if value != SETTINGS[key]}
        return f"{self.path}?{urlencode(chosen)}".removesuffix("?")

    def link(self, tab: str, item: str = "") -> str:
        return f"/{self.design.game}/{tab}/{item}".removesuffix("/")

    def moved_to(self, tab: str, item: str = "", notice: Notice | None = None) -> "View":
        return View(self.design, self.jobs, tab, item, self.given, notice)

    @cached_property
    def fault(self) -> str:
        """Why the design or its reference cannot be read, after an edit in another program."""
        try:
            _ = self.design.rulebook, self.design.reference
        except InputError as error:
            return str(error)
        return ""

    @cached_property
    def rulebook(self) -> Rulebook:
        return self.design.rulebook

    @cached_property
    def changes(self) -> list[Change]:
        return [] if self.fault else edits(self.design.reference, self.rulebook)

    @cached_property
    def listing(self) -> Listing:
        players = self.settings["players"]
        return Listing(self.rulebook, self.tab, int(players) if players.isdecimal() else None)

    @property
    def rule_groups(self) -> list[str]:
        return [key for key, shape in self.shape.fields.items() if shape.form == "record"]

    @cached_property
    def stand_ins(self) -> list[Place]:
        cards = [
            (table, key)
            for table in self.shape.tables
            for key, card in getattr(self.rulebook, table).items()
            if getattr(card, "stand_in", False)
        ]
        groups = [
            (key,) for key in self.rule_groups if getattr(getattr(self.rulebook, key), "stand_in", False)
        ]
        return [*cards, *groups]

    @property
    def next_stand_in(self) -> str:
        places = self.stand_ins
        place = places[(places.index(self.place) + 1) % len(places) if self.place in places else 0]
        return self.link(*place) if place[1:] else self.link(RULES, *place)

    @property
    def place(self) -> Place:
        return (self.item,) if self.tab == RULES else (self.tab, self.item)

    @cached_property
    def part(self) -> Data | None:
        """The open card or group of rules."""
        return self._part_in(self.rulebook)

    @cached_property
    def shipped_part(self) -> Data | None:
        return self._part_in(self.design.shipped)

    @property
    def is_left_out(self) -> bool:
        """Whether the design has the open card, and no table does."""
        is_judged = bool(self.part) and self.tab != RULES and self.listing.is_played
        return is_judged and self.item not in self.listing.in_play

    @property
    def missing_option(self) -> str:
        """The option that would bring the open card, if it is off."""
        game = self.design.game
        if self.is_left_out:
            options = getattr(self.rulebook, OPTIONS)
            switched = (
                (name, self.rulebook.model_copy(update={OPTIONS: options.model_copy(update={name: True})}))
                for name, value in options
                if value is False
            )
            return next((name for name, on in switched if self.item in cards_in_play(on, self.tab)), "")
        if not self.is_deck or self._part_in(shipped_rulebook(game, expansions_of(self.rulebook))):
            return ""
        options = sorted(all_expansions(game))
        return next((one for one in options if self._part_in(shipped_rulebook(game, frozenset([one])))), "")

    @property
    def is_as_shipped(self) -> bool:
        return without_credits(self.part) == without_credits(self.shipped_part)

    @property
    def part_stamp(self) -> str:
        return stamp_of(without_credits(self.part))

    @property
    def part_shape(self) -> Shape:
        return self.shape.fields[self.item] if self.tab == RULES else self.shape.tables[self.tab].item

    @property
    def is_deck(self) -> bool:
        """Whether cards can be added and removed."""
        return self.tab in self.shape.tables and "name" in self.part_shape.fields

    @cached_property
    def form(self) -> forms.Field:
        return forms.Field(self.part_shape, self.typed or forms.draft_of(self.part_shape, self.part or {}))

    @property
    def printed(self) -> PrintedCard | None:
        is_printable = self.part and self.tab in self.game.printers
        return printed_card(self.rulebook, self.tab, self.item) if is_printable else None

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """By the name of the field that each concerns."""
        found: dict[str, str] = {}
        for problem in self.problems:
            is_within = problem.path[: len(self.place)] == self.place
            nearest = self.form.nearest(problem.path[len(self.place) :] if is_within else ())
            found.setdefault(nearest.name, problem.cause)
        return found

    @property
    def is_unfinished(self) -> bool:
        """Whether all that keeps an edit from being saved is a part that is yet to be filled in."""
        fields = [field for field in self.form.walk() if field.name in self.mistakes] if self.problems else []
        return bool(fields) and all(field.is_unbegun for field in fields)

    @property
    def disputed(self) -> list[str]:
        """The keys in which the form differs from what is saved."""
        saved = forms.draft_of(self.part_shape, self.part) if self.part else {}
        return [key for key, value in saved.items() if self.form.value.get(key) != value]

    @property
    def idle_parts(self) -> list[str]:
        """Why a part of an edited card can never act."""
        parts = () if self.is_as_shipped else self.game.idle_parts(self.rulebook)
        return [cause for path, cause in parts if path[:2] == self.place]

    @cached_property
    def history(self) -> list[Job]:
        return self.jobs.history(self.design.game)

    @cached_property
    def running(self) -> Job | None:
        return self.jobs.running

    @cached_property
    def job(self) -> Job | None:
        """The open result: by default the newest."""
        return next((job for job in self.history if self.item in ("", job.number)), None)

    def _part_in(self, rulebook: Rulebook) -> Data | None:
        is_known = self.item in self.rule_groups if self.tab == RULES else self.tab in self.shape.tables
        return part_at(rulebook, self.place) if is_known else None
