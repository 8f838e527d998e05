"""A run: seeded games of one line-up at one table, as a row for each game and seat."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np
import polars as pl

from sim.bots.policy import Policy
from sim.contract import CAPPED, FINISHED, ILLEGAL, TURN_TOO_LONG
from sim.errors import InputError, unknown
from sim.games.table import Table
from sim.inputs.departures import warn_unadapted
from sim.inputs.policy_files import policy_at
from sim.inputs.rulebooks import Variant
from sim.native.process_state import require_polars
from sim.native.streams import MAX_SEED
from sim.play import arguments
from sim.play.batch import Batch, Results

log = logging.getLogger("portsim")

MAX_GAMES = 10**11
STATUS_NAMES = {FINISHED: "finished", CAPPED: "capped", TURN_TOO_LONG: "capped", ILLEGAL: "illegal"}

# A piece takes a fraction of a second: long beside the cost of sending it, and short enough to wait for.
PIECE_GAMES = 1000
LEAST_PIECES = 64  # so that a short run keeps every thread busy
RECORDED_WIDTH = 10_000  # a recorded piece's games times their holdings: some 30 MB, and many are under way

SEATS, MOVES, ROUNDS = TABLES = ("seats", "moves", "rounds")
RECORDED_TABLES = (MOVES, ROUNDS)

PolicyName = str | PathLike[str] | Policy  # the last from `analysis.adapted_policy`


@dataclass(frozen=True)
class Run:
    table: Table
    policies: tuple[Policy, ...]  # one for all seats, or one per player
    games: int
    seed: int

    @property
    def games_per_deal(self) -> int:
        """A mixed line-up plays each deal in every rotation, so that seat and luck cancel out."""
        return len(self.policies)

    def batch(self, numbers: range, record: bool = False) -> Batch:
        is_mixed = len(self.policies) > 1
        lineup = self.policies if is_mixed else self.policies * self.table.players
        # Judging every round would slow `tuned` more than all the rest of recording, but not `expert`.
        judge = next((policy.network for policy in lineup if policy.network), None)
        return Batch(
            self.table,
            lineup,
            self.seed,
            numbers.start,
            len(numbers),
            self.games_per_deal,
            mix_neighbours=is_mixed,
            record=record,
            judge=judge if record else None,
        )

    def pieces(self, numbers: range, record: bool = False) -> Iterator[Batch]:
        """Batches of whole deals, sized by their cost. No row depends on their size."""
        games = min(PIECE_GAMES // self.batch(numbers[:1]).cost, self.games // LEAST_PIECES)
        if record:
            games = min(games, RECORDED_WIDTH // len(self.table.definition.holdings))
        size = max(1, games // self.games_per_deal) * self.games_per_deal
        return (
            self.batch(range(start, min(start + size, numbers.stop)), record) for start in numbers[::size]
        )

    def seat_rows(self, pieces: Sequence[Results]) -> pl.DataFrame:
        """The rows of consecutive pieces."""
        players = self.table.players
        numbers = numbers_of(pieces)
        batch, game = self.batch(numbers), np.arange(numbers.start, numbers.stop).repeat(players)
        seats = np.concatenate([piece.seats[0].ravel() for piece in pieces])
        games = np.concatenate([piece.games[0] for piece in pieces]).repeat(players)
        fields = [name for name in seats.dtype.names or () if not seats.dtype[name].shape]
        status = pl.Series(np.ascontiguousarray(games["status"]))
        rows = pl.DataFrame(
            {
                "game": game,
                "deal": game // self.games_per_deal,
                "seat": np.tile(np.arange(players), len(numbers)),
                "policy": pl.Series([policy.name for policy in batch.lineup]).gather(batch.seating().ravel()),
                **{name: np.ascontiguousarray(seats[name]) for name in fields},
                "rounds": np.ascontiguousarray(games["rounds"]),
                "finished": games["status"] == FINISHED,
                "status": status.replace_strict(STATUS_NAMES),
                "cause": status.replace_strict(self.table.definition.causes, default=None),
            }
        )
        # polars sums 32-bit numbers in 32 bits, which ten million scores overflow.
        return rows.cast({pl.Int32: pl.Int64})

    def recorded_rows(self, table: str, piece: Results) -> Any:
        """As an Arrow table."""
        from sim.play.recording import move_table, round_table  # other runs need not import pyarrow

        rows_of = {MOVES: move_table, ROUNDS: round_table}[table]
        return rows_of(self.batch(numbers_of([piece]), record=True), piece)


def without_recording(piece: Results) -> Results:
    return replace(piece, moves=None, rounds=None, owned=None)


def numbers_of(pieces: Sequence[Results]) -> range:
    """The games of consecutive pieces."""
    return range(int(pieces[0].numbers[0]), int(pieces[-1].numbers[-1]) + 1)


def plan_run(table: Table, policies: Sequence[PolicyName], games: int, seed: int) -> Run:
    if len(policies) not in (0, 1, table.players):
        raise InputError(
            f"{len(policies)} policies were given for {table.players} players. "
            "Give one for all seats, or one per player."
        )
    lineup = _standard_lineup([policy_at(table, one) for one in policies or ["tuned"]])
    games, seed = arguments.whole("games", games, 1, MAX_GAMES), arguments.whole("seed", seed, 0, MAX_SEED)
    return Run(table, lineup, games, seed)


def _standard_lineup(policies: Sequence[Policy]) -> tuple[Policy, ...]:
    """Sorted, so that the order given changes no row, and with a name of its own for each distinct policy."""
    keys = [(policy.name, repr(policy.play_key)) for policy in policies]
    lineup: list[Policy] = []
    for key, copies in sorted(Counter(keys).items()):
        policy, taken = policies[keys.index(key)], {earlier.name for earlier in lineup}
        names = [policy.name, *(f"{policy.name} ({number})" for number in range(2, len(policies) + 1))]
        lineup += [replace(policy, name=next(name for name in names if name not in taken))] * copies
    # Rotating copies of one policy would only play the same game again.
    return tuple(lineup if len(set(keys)) > 1 else lineup[:1])


def _as_stored(rows: pl.DataFrame) -> pl.DataFrame:
    """With names as strings: an Enum of one table's cards would not join, or stack on, another's."""
    return rows.with_columns(pl.col(pl.Enum).cast(pl.String), pl.col("^cards$").cast(pl.List(pl.String)))


def simulate(
    game: str,
    players: int,
    games: int,
    seed: int = 0,
    policies: PolicyName | Sequence[PolicyName] | None = None,
    variant: Variant | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    table: str = SEATS,
) -> pl.DataFrame:
    """Plays `games` games and returns the rows that `portsim run` would store.

    `table` is "seats", with a row for each game and seat, or the "moves" or "rounds" of a recorded run.
    `policies` holds names, files or what `analysis.adapted_policy` returns: one for all seats (by default
    "tuned"), or one per player.
    `variant` is a file, a mapping of the same shape, or a list of those, each laid over the one before.
    `options` is as `{"length": "short"}`. Bad input raises a `ValueError` that names the cause.
    """
    require_polars()
    runner = arguments.runner(threads)
    rulebook = arguments.rulebook(game, arguments.variants(variant), arguments.options(options))
    players = arguments.whole("players", players, 0, 99)
    given = arguments.several("policies", policies)
    ready = [one for one in given if isinstance(one, Policy)]
    named = arguments.policies([one for one in given if not isinstance(one, Policy)])
    run = plan_run(Table(rulebook, players), [*ready, *named], games, seed)
    if (table := arguments.text("table", table)) not in TABLES:
        raise unknown("table", table, TABLES)
    adapted = {policy.play_key for policy in ready}
    others = [policy for policy in run.policies if policy.play_key not in adapted]
    warn_unadapted(run.table, others, "Use analysis.adapted_policy")
    pieces, recorded = [], []
    for piece in runner.map(run.pieces(range(run.games), record=table != SEATS)):
        if table != SEATS:
            recorded.append(_as_stored(pl.DataFrame(run.recorded_rows(table, piece))))
        pieces.append(without_recording(piece))
    seats = run.seat_rows(pieces)
    if unfinished := seats.filter(finished=False, seat=0).select("game", "cause").rows():
        log.warning(
            "%d of %d games did not finish, first game %d of seed %d, which %s.",
            *(len(unfinished), run.games, unfinished[0][0], run.seed, unfinished[0][1]),
        )
    return pl.concat(recorded) if recorded else seats
