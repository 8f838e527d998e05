"""A limits file: what a designer will accept."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sim.contract import Rulebook, Strict
from sim.errors import suggestion
from sim.formats import check_format
from sim.games import configs_folder, definition_of
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, Entries, Problem, quoted, refusal, warn
from sim.inputs.shapes import part_of, shape_of
from sim.inputs.shipped import all_expansions, shipped_rulebook
from sim.inputs.toml_files import read_toml
from sim.inputs.validation import attempt

LIMITS_FORMAT = 2
# Format 1 held cards against par. Each of its keys has a successor, which keeps its number.
SUCCESSORS = {
    "to_own": ("price_gap", "how far a changed card's cash value, or a boat's break-even, is from its price"),
    "to_use": ("most_ban_loss", "how much lead a player loses who may not use a changed card"),
}

# Strict, so that `true` is not read as 1.
Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Amount = Annotated[float, Field(ge=0, le=10_000, strict=True)]
Faults = Annotated[list[Literal["must-have", "too good a deal", "dead", "bad deal"]], Field(max_length=4)]


class TableLimits(Strict):
    """A limit that is left out is not checked."""

    seat_advantage: Share | None = Field(
        default=None, description="How far a seat's share of wins may be from an even share, from 0 to 1."
    )
    fewest_rounds: Amount | None = Field(default=None, description="The fewest rounds of the average game.")
    most_rounds: Amount | None = Field(default=None, description="The most rounds of the average game.")
    strategy_share: Share | None = Field(
        default=None,
        description="The largest share of wins for one seat of a shipped strategy among `tuned` bots.",
    )

    @model_validator(mode="after")
    def _rounds_are_in_order(self) -> Self:
        if self.most_rounds is not None and (self.fewest_rounds or 0) > self.most_rounds:
            raise ValueError("fewest_rounds is more than most_rounds.")
        return self


class CardLimits(Strict):
    forbid: Faults = Field(
        default=[],
        description="Faults that no building or ship may have. This judges every card, which is slow.",
    )
    forbid_new: Faults = Field(
        default=[],
        description="Faults that none may have unless it had them before. "
        "This judges only the changed cards, and those that are now visited or gained clearly more or less.",
    )
    price_gap: Amount | None = Field(
        default=None,
        description="How far a changed card's cash value, or a boat's break-even, may be from its price. "
        "A card that can be built, or cannot be bought, may be worth any amount less.",
    )
    most_ban_loss: Amount | None = Field(
        default=None,
        description="The most lead lost by a player who may not use a changed card, unless it is core.",
    )
    exempt: list[str] = Field(
        default=[], max_length=200, description="The ids of cards that are not checked."
    )


class Limits(TableLimits):
    format: int = Field(default=LIMITS_FORMAT, ge=1, le=LIMITS_FORMAT)
    game: str
    fail_if_unsure: bool = Field(default=False, description="Whether a figure that is unsure fails too.")
    players: dict[str, TableLimits] = Field(
        default={}, description="Limits on seats, rounds and strategies with N players."
    )
    cards: CardLimits = CardLimits()

    def at(self, players: int) -> TableLimits:
        own = self.players.get(str(players), TableLimits()).model_dump(exclude_none=True)
        return TableLimits.model_construct(**self.model_dump(include=set(TableLimits.model_fields)) | own)

    def apply_to(self, counts: Iterable[int]) -> bool:
        on_cards = self.cards.model_dump(exclude={"exempt"}, exclude_defaults=True)
        return bool(on_cards) or any(self.at(players).model_dump(exclude_none=True) for players in counts)


def shipped_limits(game: str) -> Path:
    return configs_folder() / "limits" / f"{game.replace('-', '_')}.toml"


def usual_limits(rulebook: Rulebook) -> Limits:
    """Those that are shipped for its game, if any are."""
    path = shipped_limits(rulebook.game)
    return read_limits(path, rulebook) if path.exists() else Limits(game=rulebook.game)


def read_limits(path: Path, rulebook: Rulebook) -> Limits:
    data = read_toml(path)
    check_format(path, data.get("format", LIMITS_FORMAT), LIMITS_FORMAT)
    if str(data.get("format", 1)).partition(".")[0] == "1":
        _migrate(data)
    limits, problems = attempt(Limits, data)
    if data.get("game", rulebook.game) != rulebook.game:
        problems = [Problem(("game",), f"it is for {quoted(data['game'])}, not for '{rulebook.game}'.")]
    else:
        problems += _unknown_names(data, rulebook)
        problems += _contradictions(limits) if limits else ()
    if problems or limits is None:
        raise refusal(str(path), problems, data)
    warn(str(path), data.doubts, data)
    return limits


def _migrate(data: Entries) -> None:
    cards = data.get("cards")
    for old, (new, checked) in SUCCESSORS.items():
        if isinstance(cards, dict) and old in cards and new not in cards:
            cards[new] = cards.pop(old)
            data.places["cards", new] = data.places.get(("cards", old), "")
            cause = (
                f"par is no longer measured, so this number now limits {checked}. "
                f"To keep that, rename the key to {new} and set format = {LIMITS_FORMAT}."
            )
            data.doubts.append(Problem(("cards", old), cause))


def _contradictions(limits: Limits) -> Iterator[Problem]:
    """Between a player count's own limits and those that it takes from the top of the file."""
    for name in filter(str.isdecimal, limits.players):
        fewest, most = (table := limits.at(int(name))).fewest_rounds, table.most_rounds
        if fewest is not None and most is not None and fewest > most:
            cause = (
                f"no game has at least {fewest:g} rounds (fewest_rounds) and at most {most:g} (most_rounds)."
            )
            yield Problem(("players", name), cause)


def _unknown_names(data: dict[str, Any], rulebook: Rulebook) -> Iterator[Problem]:
    """From the raw file, so that they are listed with its other problems."""
    counts = [str(count) for count in definition_of(rulebook.game).player_counts]
    for name in data["players"] if isinstance(data.get("players"), dict) else ():
        if name not in counts:
            yield Problem(("players", name), f"unknown player count. {suggestion(name, counts)}")
    # A shipped card stays a valid name when a variant or an option leaves it out.
    books = (rulebook, shipped_rulebook(rulebook.game, all_expansions(rulebook.game)))
    ids = {name for book in books for table in shape_of(type(book)).tables for name in getattr(book, table)}
    exempt = part_of(data.get("cards"), "exempt")
    for name in exempt[:MAX_PROBLEMS_SHOWN] if isinstance(exempt, list) else ():
        if isinstance(name, str) and name not in ids:
            yield Problem(("cards", "exempt"), f"unknown card {quoted(name)}. {suggestion(name, ids)}")
