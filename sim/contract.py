"""What the runner, the store and the studies know about a game. They know nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator

from sim.native.card_sets import SET_WORDS
from sim.native.records import Floats, Ints, Mask, Masks, Record, Shorts, opened, shape
from sim.wording import listed, printable

MAX_PLAYERS = 5
MAX_STYLES = 6  # of one policy, the usual one included
MAX_RULES = 32  # of one policy
MOST_CARDS = 160  # in play at one table
MOST_MOVES = 1024  # listed in one position
MOST_CHOICES = 60  # that `expert` weighs in one decision
MOST_SHUFFLED = 128  # cards in one pile
LONGEST_NAME = 80
NOBODY = -1
NO_CARD = NO_NETWORK = -1
A_BOARD = -2  # a player's board, where a move names a card
BOARD = "player board"  # its id, which no card can have
MOST_HOLDINGS, MOST_OWNED = 24, 128  # sorts of things that a seat holds, and its cards

# A game's status. CAPPED is by a limit of the game's own, and TURN_TOO_LONG by MOST_DECISIONS.
PLAYING, FINISHED, CAPPED, ILLEGAL, TURN_TOO_LONG = range(5)
MOST_DECISIONS = 1000  # in one turn, by all seats. Cards can allow a move again and again.

# How a game's heuristic values goods and cards. Each kind of bot names one: see `sim.bots.kinds`.
AT_RANDOM, AT_FACE_VALUE, BY_WEIGHTS = range(3)

# An intervention's kind. A game numbers its own from FIRST_OWN_INTERVENTION on.
INTERVENTIONS = ("gift", "cash_instead", "ban_own", "ban_use", "remove", "force", "nudge")
GIFT, CASH_INSTEAD, BAN_OWN, BAN_USE, REMOVE, FORCE, NUDGE = range(len(INTERVENTIONS))
FIRST_OWN_INTERVENTION = len(INTERVENTIONS)

# What the seat may be about to do with its card when an intervention steps in.
ABOUT_TO = ("", "gain", "use")
ANYTHING, GAINING, USING = range(3)

# A move's kind, in the table of moves and in a policy's rules.
MOVE_MEANINGS = {
    "take": "Takes an offer.",
    "use": "Visits a building, fee included.",
    "build": "Builds a card. The visit has no `use` row.",
    "buy": "Buys a card.",
    "sell": "Sells a card.",
    "hire": "Hires a boat.",
    "repay": "Repays loans.",
    "start": "Gets its starting goods.",
    "feed": "Feeds its workers.",
    "interest": "Pays interest.",
    "harvest": "Gains grain and cattle.",
    "pass": "Takes no action.",
    "ability": "Uses an optional ability outside a visit.",
    "side_effect": "Is affected by another seat's move.",
}
MOVE_KINDS = tuple(MOVE_MEANINGS)
(
    TAKE_MOVE, USE_MOVE, BUILD_MOVE, BUY_MOVE, SELL_MOVE, HIRE_MOVE, REPAY_MOVE,
    START_MOVE, FEED_MOVE, INTEREST_MOVE, HARVEST_MOVE, PASS_MOVE, ABILITY_MOVE, SIDE_EFFECT_MOVE,
) = range(len(MOVE_KINDS))  # fmt: skip
FOLLOW_UP = -1  # a choice that belongs to the move before it


class GameState(Record):
    """The fields that every game's state starts with."""

    status: int
    round_number: int  # from 1
    moves: int  # decisions made so far, by all seats
    turn_began_at: int  # `moves` then
    # Indexes into the packed policies: the place in the line-up, plus the player count for each later style.
    policy: Ints = shape(MAX_PLAYERS)
    expected_policy: Ints = shape(MAX_PLAYERS, MAX_PLAYERS)  # how one seat's policy would play another seat


class PolicyWeights(Record):
    """Base of a game's policy record. Its other fields are declared with `sim.bots.weights.weight`."""

    kind: int  # its place in `sim.bots.kinds.BOT_KINDS`
    valuing: int
    network: int  # the place of its evaluator and ranker, or NO_NETWORK
    # Its rules, which `sim.bots.leanings` reads. A mask has a bit for each.
    rule_count: int
    rule_kind: Ints = shape(MAX_RULES)
    rule_from: Ints = shape(MAX_RULES)
    rule_until: Ints = shape(MAX_RULES)
    rule_leaning: Floats = shape(MAX_RULES)
    rules_of_any_card: Mask
    rules_of_card: Masks = shape(MOST_CARDS)


class ExpertWeights(PolicyWeights):
    """Base of the policy record of a game that has an `ExpertView`. It declares each of these as a weight."""

    expert_moves: float
    prior_reach: float
    prior_trust: float
    look_moves: float
    look_reach: float
    look_share: float
    look_shuffles: float


class BotMind(Record):
    """Base of what a game's bots work out and keep between moves. It is saved with a branch."""

    ranks: Masks = shape(MOST_SHUFFLED)  # scratch space for shuffles


class Intervention(Record):
    """One thing done to the studied seat, once, in the middle of a game. See `sim.games.table.Arm`."""

    kind: int
    card: int
    other: int
    amount: int
    at_round: int
    about_to: int
    twins: Masks = shape(SET_WORDS)  # the cards with the action of `card`, itself included


class MoveName(Record):
    """What a decision is, in words that every game shares."""

    kind: int
    card: int
    at: int  # the card whose action it came through
    is_action: int  # the main action of a turn
    is_for_all: int  # it gets a row for each seat that it changes, and none otherwise
    turn: int  # a replay begins a step when this changes,
    opens_step: int  # or when this is set


class SeatRow(Record):
    """Base of a game's row of results for one seat."""

    score: int
    win: float
    turns: int


class CardRow(Record):
    """What became of one card in one game. A round of 0 means never; `seat_` is the studied seat."""

    appeared_round: int  # when it could first be gained or used
    opened_round: int  # when it could first be used
    gained_round: int  # when a player first gained it
    owner: int  # at the end, or NOBODY
    built: int  # times gained for goods
    bought: int  # times bought or hired
    uses: int
    payout: int  # money that it paid to its users
    seat_gained_round: int
    seat_uses: int
    seat_fees: int  # collected from other players, counted in money
    seat_value: int  # printed points scored
    seat_bonus: int  # end bonus scored


class Strict(BaseModel):
    """Base of everything read from a file."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("name", "description", "provenance", "note", check_fields=False)
    @classmethod
    def _stays_text(cls, text: str | None) -> str | None:
        """Done here, so that no command need think of it. Escapes must not push a text past its limit."""
        return text and printable(text)[: max(len(text), LONGEST_NAME)]


class Rulebook(Strict):
    """Base of a game's cards and rule numbers. Each has a model `options` too, which `--option` sets."""

    game: str


@dataclass(frozen=True)
class Card:
    """A card in play at one table, as a study sees it."""

    index: int  # the kernels' number for it; `cards[i].index == i`
    id: str
    name: str
    table: str  # the variant table that holds it, such as "buildings" or "boats"
    group: str  # the game's word for its sort, such as "special"
    provenance: str
    stand_in: bool
    cost: int | None  # in money; None if it cannot be bought
    value: int
    text: str  # what it does, written from its numbers
    cost_key: str | None  # the keys of `cost` and `value` within its variant table entry
    value_key: str
    # For a card that is paid for and given back, not owned: the game's intervention that makes a seat take it
    # within `amount` rounds. Such cards have a study of their own, named after their table.
    hired_by: str | None = None
    expansion: str = ""  # the option that adds it to the game, such as "more_specials"
    action: str = ""  # equal for cards whose visits do the same, whatever their fees; empty if there is none
    is_core: bool = False  # the rules run on its kind of action, or its designer marks it as intended
    materials: str = ""  # the goods that build it, in words; empty if it cannot be built
    resale: int = 0  # the money that its owner can sell it for at once
    # Goods by name: those that a visit hands in and that only cards supply, and those that it brings.
    needs: tuple[str, ...] = ()
    makes: tuple[str, ...] = ()

    @property
    def can_be_built(self) -> bool:
        return bool(self.materials)


@dataclass(frozen=True)
class PrintedCard:
    """All that a player would read on a card."""

    name: str
    facts: tuple[str, ...]  # short lines, such as "Price: 14 francs"
    text: str  # what it does
    stand_in: bool = False

    @property
    def lines(self) -> list[str]:
        name = f"{self.name} (a stand-in)" if self.stand_in else self.name
        return [name, *(f"{fact}." for fact in self.facts), self.text]


@dataclass(frozen=True)
class CardName:
    """What a policy's rules mean by a name: one card, or all the copies of one."""

    title: str  # as it stands within a sentence
    ids: tuple[str, ...]
    kinds: tuple[str, ...]  # of the moves that can have it


@dataclass(frozen=True)
class PossibleMoves:
    """What a policy's rules could ever meet at one table."""

    rounds: int  # at most
    cards: Mapping[str, set[str]]  # ids, by each kind of move that has a card


# The keys that lead to a card, or to a part of one, and why it can never act.
IdlePart = tuple[tuple[str | int, ...], str]


@dataclass(frozen=True)
class Glossary:
    """The names that a replay uses. All its steps share one."""

    goods: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # the words for one, and for several
    is_stand_in: Mapping[str, bool] = field(default_factory=dict)  # by the name of each card


@dataclass(frozen=True)
class Visited:
    """A card on which players stand."""

    label: str  # as it is without them
    players: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """One move of a replay and the position after it."""

    seat: int
    round: int
    text: str
    goods: list[dict[str, int]]
    scores: list[int]
    holdings: list[list[str]]  # each seat's cards, as labels
    board: dict[str, list[str]]  # the shared areas by title, as labels
    alternatives: list[tuple[str, float]] = field(default_factory=list)  # the policy's best, best first
    extra: dict[str, Any] = field(default_factory=dict)  # further keys of the JSON step
    ratings: str = ""  # the unit of the alternatives' numbers, and what they mean
    chosen: int | None = None  # the move's index in `alternatives`, if it is among them
    reason: str = ""  # for a move that has no rated alternatives, such as a purchase
    ending: str = ""  # what the end of the game brings, in the last step
    intervened: bool = False  # whether `text` tells what a study did
    glossary: Glossary = field(default_factory=Glossary)
    position: int = 0  # the index in the trace of the one after it
    remark: str = ""  # on a person's move that `master` thinks costly
    visited: Mapping[str, Visited] = field(default_factory=dict)  # by those labels that name a visitor


@dataclass(frozen=True)
class Intervened:
    """Where a study stepped into a traced game."""

    position: int  # the first that it changed
    untouched: Any  # the game there, as it would have been
    told: str = ""  # what the study did, if the difference between the two does not show it


@dataclass(frozen=True)
class Trace:
    """A game's records after each move. Index 0 is the set-up and has no move."""

    games: Sequence[Any]
    minds: Sequence[Any]
    moves: Sequence[Any]
    policies: Sequence[Any]  # packed, as `GameState.policy` indexes them
    rules: Any  # packed, with the bots' tables
    intervened: Intervened | None = None

    def opened(self) -> "Trace":
        """For uncompiled code to read. See `sim.native.records.opened`."""
        parts = (self.games, self.minds, self.moves, self.policies)
        games, minds, moves, policies = ([opened(record) for record in part] for part in parts)
        intervened = self.intervened and replace(self.intervened, untouched=opened(self.intervened.untouched))
        return replace(self, games=games, minds=minds, moves=moves, policies=policies, intervened=intervened)

    def as_moved(self, position: int) -> Any:
        """The game as the move or the set-up left it, before any study stepped in."""
        if self.intervened and self.intervened.position == position:
            return self.intervened.untouched
        return self.games[position]

    def study_at(self, position: int, deeds_between: Callable[[Any, Any], Iterable[str]]) -> list[str]:
        """What a study did there, in sentences. `deeds_between` has phrases for how two games differ."""
        if not self.intervened or self.intervened.position != position:
            return []
        if self.intervened.told:
            return [self.intervened.told]
        deeds = listed(deeds_between(self.intervened.untouched, self.games[position]))
        return [f"The study {deeds}."] if deeds else []


@dataclass(frozen=True)
class Kernels:
    """A game's rules, compiled. They know no bot. `ranks` is scratch space for shuffles."""

    # (game, rules, key, ranks): deal from the key, and run on to the first decision. The game comes zeroed.
    start: Callable[[Any, Any, int, Any], None]
    # (game)
    seat_to_move: Callable[[Any], int]
    # (game, rules, moves): write the moves worth trying from `moves[1]` on, each with a sensible payment and
    # amount, and count them. `sim.bots.legal_moves` keeps those that `apply` accepts.
    propose_moves: Callable[[Any, Any, Any], int]
    # (game, rules, move): run on to the next decision. An illegal move, or one that leaves no legal move,
    # gives the status ILLEGAL and a position that means nothing. Every game must stop, whatever is played:
    # bots play on in trial copies until it does. So a turn past MOST_DECISIONS gives TURN_TOO_LONG.
    apply: Callable[[Any, Any, Any], None]
    # (game, rules, seat, key, ranks): deal anew what the seat cannot see, regardless of how it lay.
    reshuffle_hidden: Callable[[Any, Any, int, int, Any], None]
    # (game, rules, seat): as things stand
    score: Callable[[Any, Any, int], int]
    # (game, rules, intervention, seat)
    is_due: Callable[[Any, Any, Any, int], bool]
    # (game, rules, intervention, seat)
    intervene: Callable[[Any, Any, Any, int], None]
    # (game, rules, seat, row)
    record_seat: Callable[[Any, Any, int, Any], None]
    # (game, rules, card, studied seat, row)
    record_card: Callable[[Any, Any, int, int, Any], None]
    # (game, rules, card, move): write a visit to the card by the seat to move, if a study may force one now.
    find_visit: Callable[[Any, Any, int, Any], bool]
    # (game, rules, move, name): for a legal move that is about to be made
    name_move: Callable[[Any, Any, Any, Any], None]
    # (game, rules, seat, counts): write a count for each of `GameDefinition.holdings`.
    list_holdings: Callable[[Any, Any, int, Any], None]
    # (game, rules, seat, cards): write those that it owns, and count them.
    list_cards: Callable[[Any, Any, int, Any], int]


# (games, minds, moves, rules, policies): write the next decision in `games[0]` to `moves[0]`. The other slots
# are scratch space.
Choose = Callable[[Any, Any, Any, Any, Any], None]


@dataclass(frozen=True, eq=False)
class ExpertView:
    """What `expert` needs of a game. Leads are in the game's money, or its points."""

    inputs: Any  # a `sim.bots.first_layer.Inputs`
    features: Any  # a `sim.bots.prior.Features`
    card_numbers: Callable[[Any], Shorts]  # (rules): each card as the prior sees it, from the bots' tables
    spread: float  # a large change in the lead, which the network counts as 1
    # (game, rules, seat, inputs): the position at the end of the seat's turn, with nothing that is hidden.
    describe: Callable[[Any, Any, int, Any], None]
    # (game, rules, seat): the seat's lead as things stand. At the end, this is what it plays for.
    standing: Callable[[Any, Any, int], float]
    # (game): tells one turn from the next
    turn: Callable[[Any], int]
    # (game): NOBODY if no turn is under way that the network could judge
    whose_turn: Callable[[Any], int]
    # (game, move, turn): whether this position, with that move to come, is the one to describe for that turn
    ends_turn: Callable[[Any, Any, int], bool]
    # As `Choose`, and then count the heuristic's best candidates. With fewer than two, its own move stands.
    list_candidates: Callable[[Any, Any, Any, Any, Any], int]
    # As `Choose`, with a `sim.bots.prior.Ranker`: describe the position and every candidate to it, and count
    # them. With none, `moves[0]` is the heuristic's move.
    list_choices: Callable[[Any, Any, Any, Any, Any, Any], int]
    # As `Choose`, with a candidate: write its move to `moves[1 + candidate]`, and say whether it is possible.
    prepare: Callable[[Any, Any, Any, Any, Any, int], bool]
    # The same, but leave in `games[1]` the end of the turn, or the status ILLEGAL. Returns all that the
    # policy adds to its rating, and the part of that which its rules and habits ask for.
    try_candidate: Callable[[Any, Any, Any, Any, Any, int], tuple[float, float]]
    # (mind, candidate, expected final lead): keep it for replays
    rate: Callable[[Any, int, float], None]


@dataclass(frozen=True)
class Heuristic:
    """What bots know of one game beyond its rules."""

    weights: type[PolicyWeights]
    mind: type[BotMind]
    # (packed rules): an array of one record that has all their fields, and then the bots' own tables.
    add_tables: Callable[[Any], Any]
    # (game, mind, rules): look at a fresh deal. The mind comes zeroed.
    start: Callable[[Any, Any, Any], None]
    choose: Choose
    choose_by_playouts: Choose
    # As `Choose`, after a choice and with room for ratings: write the moves that it weighed from `moves[1]`
    # on, each with its rating, and count them.
    list_rated: Callable[[Any, Any, Any, Any, Any, Any], int]
    scratch_slots: int = 2  # of games and minds
    expert: ExpertView | None = None
    rule_kinds: tuple[str, ...] = ()  # the kinds of move on which `choose` follows a policy's rules


class Note(Strict):
    """Base of a game's move by names and not by the kernels' numbers, as a saved game stores it."""

    seat: int = Field(ge=0, lt=MAX_PLAYERS)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)  # pydantic's is ten times slower

    def changed(self, **parts: Any) -> Self:
        return self.model_copy(update=parts)

    @property
    def only_ends_turn(self) -> bool:
        return False


@dataclass(frozen=True)
class Detail:
    """A part of a move that its player may change, such as the amount or a payment."""

    part: str
    title: str
    value: str
    changed: Callable[[str], Note]  # the move with what was typed; an InputError says why not


@dataclass(frozen=True)
class View:
    """What a seat sees when it decides. Empty lines are left out."""

    heading: str
    areas: dict[str, list[str]]  # the shared ones, by title
    seats: list[list[str]]
    own: str  # enough for a lesser decision,
    is_main: bool  # while this sort needs the whole table
    question: str
    secrets: list[str]  # what only this seat may see


class Tabletop(Protocol):
    """A game as people meet it. A `game` is an opened copy of a state, and a `move` is a record."""

    @property
    def note_model(self) -> type[Note]: ...
    @property
    def glossary(self) -> Glossary: ...
    @property
    def opponent(self) -> str:
        """The name of the one that the rules play, if the game has one."""

    def note(self, game: Any, move: Any) -> Note:
        """Of a legal move, with only the parts that the rules read."""

    def record(self, game: Any, note: Any) -> Any:
        """Raises an InputError for an unknown card."""

    def usual(self, game: Any, note: Any) -> Note:
        """A listed move with the payment that a player would make. The rules may still refuse it."""

    def rank(self, note: Any) -> int:
        """Orders the list of moves, and groups it."""

    def words(self, game: Any, note: Any) -> str: ...
    def details(self, game: Any, note: Any) -> list[Detail]: ...
    def is_formality(self, game: Any, note: Any) -> bool:
        """Whether nobody who has this move would want to be asked."""

    def told(self, before: Any, move: Any, after: Any) -> tuple[list[str], list[str]]:
        """What the others see of a move, in sentences: what its player does, and what then happens."""

    def view(self, game: Any, seat: int) -> View: ...
    def card_texts(self, game: Any) -> dict[str, str]:
        """By name: of the cards that lie face up, or with None for a game, of all."""


@dataclass(frozen=True)
class Correction:
    """A fault whose mending changed some games. A replay of an older run that differs names it."""

    version: tuple[int, ...]  # the first without the fault
    sentence: str  # how the game is played now
    touches: Callable[[Any, int], bool]  # (rulebook, players)
    touches_policy: Callable[[Any], bool] = lambda policy: True  # any one at the table


@dataclass(frozen=True)
class Expansion:
    """Further cards, which a study can audit by playing with and without them."""

    option: str  # the rule option that brings them in
    title: str  # as it stands within a sentence


@dataclass(frozen=True, eq=False)
class GameDefinition:
    id: str
    title: str
    score_unit: str  # plural, such as "francs"
    money_unit: str
    player_counts: tuple[int, ...]
    rulebook: type[Rulebook]

    state: type[GameState]
    move: type[Record]
    seat_row: type[SeatRow]
    kernels: Kernels
    heuristic: Heuristic
    holdings: tuple[str, ...]  # what a seat holds, as columns of the tables of moves and rounds

    # Each takes (rulebook, players).
    pack_rules: Callable[[Any, int], Any]  # an array of one rules record; raises InputError if unplayable
    cards: Callable[[Any, int], list[Card]]
    narrate: Callable[[Any, int, Trace], list[Step]]
    # The rule set that has weights of its own, such as "short", or "" for the standard one.
    rule_set: Callable[[Any], str]

    key_holdings: tuple[str, ...] = ()  # those whose first gain is a chief milestone of a player's game
    interventions: tuple[str, ...] = ()  # the game's own kinds
    cap: str = "hit the turn cap"  # what a game with the status CAPPED did
    corrections: tuple[Correction, ...] = ()
    expansions: tuple[Expansion, ...] = ()  # those that the building study audits
    # (rulebook): for a policy's rules, whether or not the cards are in play
    card_names: Callable[[Any], Mapping[str, CardName]] = lambda rulebook: {}
    possible_moves: Callable[[Any, int], PossibleMoves] | None = None  # (rulebook, players)
    # By the variant's table of cards. Each takes (rulebook, id).
    printers: Mapping[str, Callable[[Any, Any], PrintedCard]] = field(default_factory=dict)
    idle_parts: Callable[[Any], Iterable[IdlePart]] = lambda rulebook: ()
    tabletop: Callable[[Any, int, Any], Tabletop] | None = None  # (rulebook, players, packed rules)

    @property
    def causes(self) -> dict[int, str]:
        """By status, what a game did that stopped before its end."""
        return {
            CAPPED: self.cap,
            TURN_TOO_LONG: f"passed the limit of {MOST_DECISIONS:,} decisions in one turn",
            ILLEGAL: "stopped at an illegal move",
        }
