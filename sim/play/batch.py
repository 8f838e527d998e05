"""A run of consecutive games, small enough to send to a thread or another machine, and its results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.bots.kinds import BOT_KINDS
from sim.bots.looking_ahead import AHEAD, MOVES_AHEAD
from sim.bots.network import Evaluator, Network, load_evaluator
from sim.bots.notebook import Lesson, Notebook, Ranking
from sim.bots.policy import Policy
from sim.bots.prior import Ranker, load_ranker
from sim.bots.rules import Rule, pack_policy_rules
from sim.bots.weights import weights_of
from sim.contract import (
    ABOUT_TO,
    INTERVENTIONS,
    MAX_PLAYERS,
    MOST_MOVES,
    NO_CARD,
    NO_NETWORK,
    CardRow,
    Intervened,
    Intervention,
    MoveName,
    Trace,
)
from sim.errors import InputError
from sim.games.table import Arm, Table
from sim.native.card_sets import card_set
from sim.native.records import Records, new_records
from sim.native.streams import deal_key
from sim.play.driver import KEPT_SLOTS, GameRow, driver_of
from sim.play.jobs import STYLE_DRAWS, Job
from sim.play.recorder import MOVE_COLUMNS, ROUND_COLUMNS, Recorder
from sim.play.requests import Request

# "checked" is compiled with bounds checking, and "stock" by `numba.njit` whatever the release of Numba.
Engine = Literal["compiled", "checked", "stock", "python"]

# By game and player count: the most rows of moves, rows of rounds and cards owned that a game has needed.
_room_per_game: dict[tuple[str, int], NDArray[np.float64]] = {}
SAMPLE_GAMES = 4
RANKINGS_A_LESSON = 2  # room for, as a turn has more than one decision


@dataclass(frozen=True)
class Batch:
    """Game `g` is deal `g // games_per_deal`, and `lineup[p]` has seat `(p + g) % players`.

    `lineup[0]` is in the studied seat. With `games_per_deal` equal to the player count, each deal is played
    in every rotation. With `mix_neighbours`, the deals go through every order of `lineup[1:]` in turn, so
    that no policy always follows the same one.
    """

    table: Table
    lineup: tuple[Policy, ...]  # one per player
    seed: int
    first_game: int
    games: int
    games_per_deal: int = 1
    arms: tuple[Arm, ...] = ()
    with_cards: bool = False
    branch: bool = True
    engine: Engine = "compiled"
    mix_neighbours: bool = False
    # For training, without branching: room for `expert`'s lessons in a game, the noise in its choices, and
    # the share of the first network's decisions that give a ranking.
    lessons: int = 0
    noise: float = 0.0
    studied: float = 0.0
    # Without arms: keep each move and round, and what that network expects. See `sim.play.recording`.
    record: bool = False
    judge: Network | None = None

    def seating(self) -> NDArray[np.int64]:
        """The index into the line-up [game, seat], as the driver seats it."""
        numbers = np.arange(self.first_game, self.first_game + self.games)
        players, rows = self.table.players, np.arange(self.games)
        places, order = np.tile(np.arange(players), (self.games, 1)), numbers // self.games_per_deal
        for position in range(2, players if self.mix_neighbours else 0):
            other = position - order % position
            places[rows, position], places[rows, other] = places[rows, other], places[rows, position]
            order //= position
        return places[rows[:, None], (np.arange(players) - numbers[:, None]) % players]

    @property
    def cost(self) -> int:
        """Of one game and its arms, in ordinary games."""
        return (1 + len(self.arms)) * max(1, sum(policy.cost for policy in self.lineup))

    def split(self, games: int) -> list["Batch"]:
        end = self.first_game + self.games
        starts = range(self.first_game, end, games)
        return [replace(self, first_game=start, games=min(games, end - start)) for start in starts]


@dataclass(frozen=True)
class Results:
    """Structured arrays. On an arm axis, 0 is the baseline and `i + 1` is `batch.arms[i]`."""

    numbers: NDArray[np.int64]  # [game]
    games: NDArray[Any]  # GameRow [arm, game]
    seats: NDArray[Any]  # the game's SeatRow [arm, game, seat]
    subjects: NDArray[Any]  # CardRow [arm, game], of the arm's own card
    cards: NDArray[Any]  # CardRow [game, card] in the baseline; no cards unless `with_cards`
    lessons: NDArray[Any] | None = None  # Lesson, in the order of play
    rankings: NDArray[Any] | None = None
    # If recorded: [column, row] twice, and the cards of each row of `rounds`, one after another.
    moves: NDArray[np.int32] | None = None
    rounds: NDArray[np.int32] | None = None
    owned: NDArray[np.int32] | None = None

    def of_studied_seat(self) -> NDArray[Any]:
        """Its rows [arm, game]."""
        seat = self.numbers % self.seats.shape[2]
        return self.seats[:, np.arange(len(self.numbers)), seat]


class Workspace(NamedTuple):
    """The driver's arguments, in its order."""

    jobs: Any
    rulebooks: Any
    policies: Any
    evaluators: Any
    rankers: Any
    notebooks: Any
    lessons: Any
    rankings: Any
    interventions: Any
    games: Any
    minds: Any
    moves: Any
    kept_games: Any
    kept_minds: Any
    game_rows: Any
    seat_rows: Any
    subject_rows: Any
    card_rows: Any
    traced_games: Any
    traced_minds: Any
    traced_moves: Any
    requests: Any
    names: Any
    recorders: Any
    move_sheet: Any
    round_sheet: Any
    card_sheet: Any


def play(batch: Batch) -> Results:
    return _play_recorded(batch) if batch.record else _results(batch, _played(batch))


def play_traced(batch: Batch) -> tuple[Results, Trace]:
    """Plays one game and keeps every position: of its last arm if it has arms, else of the baseline."""
    batch = replace(batch, games=1, branch=False, record=False)
    space = _played(batch, trace_length=int(_played(batch).jobs[0].traced))
    trace = Trace(space.traced_games, space.traced_minds, space.traced_moves, space.policies, space.rulebooks)
    results = _results(batch, space)
    if results.games["applied_round"][-1, 0]:
        trace = _with_intervention(trace, play_traced(replace(batch, arms=()))[1])
    return results, trace


def _with_intervention(trace: Trace, baseline: Trace) -> Trace:
    """The two games are the same until the study steps in."""
    for position, (game, untouched) in enumerate(zip(trace.games, baseline.games, strict=False)):
        if game.tobytes() != untouched.tobytes():
            return replace(trace, intervened=Intervened(position, untouched))
    return trace


def _play_recorded(batch: Batch) -> Results:
    if batch.arms:
        raise ValueError("A recorded batch has no arms")
    table = batch.table.game, batch.table.players
    if table not in _room_per_game and batch.games > SAMPLE_GAMES:
        _play_recorded(replace(batch, games=SAMPLE_GAMES))  # or the whole batch would be played twice
    room = np.ceil(_room_per_game.get(table, np.zeros(3)) * 1.25 * batch.games).astype(int)
    while True:
        space = _played(batch, room=room.tolist())
        needed = np.array(space.recorders[["moves", "rounds", "cards"]][0].tolist())
        _room_per_game[table] = np.maximum(_room_per_game.get(table, 0), needed / max(1, batch.games))
        if (needed <= room).all():
            return replace(
                _results(batch, space),
                moves=space.move_sheet[:, : needed[0]],
                rounds=space.round_sheet[:, : needed[1]],
                owned=space.card_sheet[: needed[2]],
            )
        room = needed


def _played(batch: Batch, trace_length: int = 0, room: Sequence[int] = (0, 0, 0)) -> Workspace:
    space = workspace_for(batch, trace_length, room)
    driver_for(batch, space)(*space)
    return space


def driver_for(batch: Batch, space: Workspace) -> Callable[..., None]:
    definition = batch.table.definition
    return entry_point(driver_of(definition), list(space), batch.engine, definition.title)


def workspace_for(batch: Batch, trace_length: int = 0, room: Sequence[int] = (0, 0, 0)) -> Workspace:
    table, definition = batch.table, batch.table.definition
    played, jobs = (len(batch.arms) + 1) * batch.games, _pack_job(batch)
    state, mind, move = definition.state, definition.heuristic.mind, definition.move
    notebooks, slots = new_records(Notebook, 2), AHEAD + definition.heuristic.scratch_slots
    notebooks[0].studied, notebooks[0].is_curious = batch.studied, trace_length > 0
    notebooks[0].noise, notebooks[0].key = batch.noise, deal_key(batch.seed, batch.first_game) >> 32
    recorders: Any = new_records(Recorder, int(batch.record))
    recorders["players"], recorders["has_judge"] = table.players, batch.judge is not None
    counts = 1 + len(definition.holdings)
    evaluators, rankers = pack_networks(table, batch.lineup, batch.judge)
    return Workspace(
        jobs=jobs,
        rulebooks=table.bot_rules,
        policies=pack_policies(table, batch.lineup, spare=any(arm.kind == "nudge" for arm in batch.arms)),
        evaluators=evaluators,
        rankers=rankers,
        notebooks=notebooks,
        lessons=new_records(Lesson, batch.lessons * played),
        rankings=new_records(Ranking, round(RANKINGS_A_LESSON * batch.studied * batch.lessons * played)),
        interventions=_pack_arms(table, batch.arms),
        games=new_records(state, slots),
        minds=new_records(mind, slots),
        moves=new_records(move, MOVES_AHEAD + 1 + MOST_MOVES),
        kept_games=new_records(state, KEPT_SLOTS),
        kept_minds=new_records(mind, KEPT_SLOTS),
        game_rows=new_records(GameRow, played),
        seat_rows=new_records(definition.seat_row, played * table.players),
        subject_rows=new_records(CardRow, played + 1),
        card_rows=new_records(CardRow, batch.games * int(jobs[0].cards)),
        traced_games=new_records(state, trace_length),
        traced_minds=new_records(mind, trace_length),
        traced_moves=new_records(move, trace_length),
        requests=new_records(Request, 0),
        names=new_records(MoveName, 1),
        recorders=recorders,
        move_sheet=np.empty((len(MOVE_COLUMNS) + counts, room[0]), np.int32),
        round_sheet=np.empty((len(ROUND_COLUMNS) + counts, room[1]), np.int32),
        card_sheet=np.empty(room[2], np.int32),
    )


def _results(batch: Batch, space: Workspace) -> Results:
    arms = len(batch.arms) + 1
    return Results(
        numbers=np.arange(batch.first_game, batch.first_game + batch.games, dtype=np.int64),
        games=space.game_rows.reshape(arms, batch.games),
        seats=space.seat_rows.reshape(arms, batch.games, batch.table.players),
        subjects=space.subject_rows[:-1].reshape(arms, batch.games),
        cards=space.card_rows.reshape(batch.games, space.jobs[0].cards),
        lessons=space.lessons[: space.notebooks[0].lessons] if batch.lessons else None,
        rankings=space.rankings[: space.notebooks[0].rankings] if batch.lessons else None,
    )


def entry_point(entry: Callable[..., None], arrays: list[Any], engine: Engine, title: str) -> Any:
    if engine == "python":
        return entry
    from sim.native.compile_cache import compiled

    return compiled(entry, arrays, title=title, check_bounds=engine == "checked", stock=engine == "stock")


def _pack_job(batch: Batch) -> Records[Job]:
    if batch.games and len(batch.lineup) != batch.table.players:
        raise ValueError("A line-up has one policy per player")
    jobs = new_records(Job, 1)
    job = jobs[0]
    job.seed, job.first_game, job.games = batch.seed, batch.first_game, batch.games
    job.games_per_deal, job.players, job.branch = batch.games_per_deal, batch.table.players, batch.branch
    job.mix_neighbours = batch.mix_neighbours
    job.cards = len(batch.table.cards) if batch.with_cards else 0
    job.style_ends[:] = STYLE_DRAWS
    for position, policy in enumerate(batch.lineup):
        for style, end in enumerate(accumulate(policy.shares[:-1])):
            job.style_ends[position, style] = round(end * STYLE_DRAWS)
    return jobs


def pack_policies(table: Table, policies: tuple[Policy, ...], spare: bool = False) -> Any:
    """The usual style of each policy, then the next style of each, and so on. A nudge needs a spare one."""
    styles = max((len(policy.shares) for policy in policies), default=0)
    packed: Any = new_records(table.definition.heuristic.weights, styles * len(policies) + spare)
    names = weights_of(table.definition.heuristic.weights)
    numbers = packed[["kind", "valuing", "network", *names]]
    for position, policy in enumerate(policies):
        network = _networks(policies).index(policy.network) if policy.network else NO_NETWORK
        bot = list(BOT_KINDS).index(policy.kind), policy.bot.valuing, network
        for style, weights in enumerate(policy.all_weights):
            place = position + style * len(policies)
            numbers[place] = (*bot, *(weights[name] for name in names))
            if policy.rules:
                rules = _packed_rules(table, policy.rules)
                packed[list(rules.dtype.names)][place] = rules
    return packed


@lru_cache(maxsize=MAX_PLAYERS)
def _packed_rules(table: Table, rules: tuple[Rule, ...]) -> Any:
    return pack_policy_rules(rules, table.named_cards)


def _networks(policies: tuple[Policy, ...]) -> list[Network]:
    return list(dict.fromkeys(policy.network for policy in policies if policy.network))


def pack_networks(
    table: Table, policies: tuple[Policy, ...], judge: Network | None = None
) -> tuple[Records[Evaluator], Records[Ranker]]:
    view = table.definition.heuristic.expert
    if view is None:
        return new_records(Evaluator, 0), new_records(Ranker, 0)
    if any(policy.bot.has_network and not policy.network for policy in policies):
        raise InputError(f"An expert needs a network for {table.players} players. `portsim train` makes one.")
    playing = _networks(policies)
    evaluators, rankers = (
        new_records(Evaluator, len(playing) + bool(judge)),
        new_records(Ranker, len(playing)),
    )
    for evaluator, network in zip(evaluators, filter(None, [*playing, judge]), strict=True):
        load_evaluator(evaluator, network, view.inputs)
    for ranker, network in zip(rankers, playing, strict=True):
        if network.prior:
            load_ranker(ranker, network.prior, view.features, view.card_numbers(table.bot_rules[0]))
    return evaluators, rankers


def _pack_arms(table: Table, arms: tuple[Arm, ...]) -> Records[Intervention]:
    kinds = INTERVENTIONS + table.definition.interventions
    packed = new_records(Intervention, len(arms))
    for intervention, arm in zip(packed, arms, strict=True):
        intervention.kind = kinds.index(arm.kind)
        intervention.card = NO_CARD if arm.card is None else table.card(arm.card).index
        intervention.other = NO_CARD if arm.other is None else table.card(arm.other).index
        intervention.amount, intervention.at_round = arm.amount, arm.at_round
        intervention.about_to = ABOUT_TO.index(arm.about_to)
        if arm.kind == "ban_use" and arm.card and table.card(arm.card).action:
            intervention.twins[:] = card_set(card.index for card in table.twins(table.card(arm.card)))
    return packed
