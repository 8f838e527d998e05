"""What the compiled loop is asked to play, and how it seats and deals each game."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.contract import MAX_PLAYERS, MAX_STYLES, GameDefinition, GameState
from sim.native.kernel import kernel
from sim.native.records import Ints, Mask, Record, shape
from sim.native.streams import deal_key, draw_below, subkey

STYLE_STREAM = 1 << 20  # clear of every game's own streams
STYLE_DRAWS = 10_000


class Job(Record):
    seed: Mask
    first_game: Mask
    games: int
    games_per_deal: int
    players: int
    mix_neighbours: int
    cards: int  # card rows to record per game
    branch: int  # 0 plays every arm from the set-up instead, to the same results
    traced: int  # set to the number of positions that the last arm of the last game has
    # By place in the line-up: the draw after each style's last.
    style_ends: Ints = shape(MAX_PLAYERS, MAX_STYLES)


@kernel
def _deal_styles(game: GameState, job: Job, key: int) -> None:
    """A seat's draw belongs to the deal, so its style stays the same in every arm and line-up."""
    for seat in range(job.players):
        draw = draw_below(subkey(key, STYLE_STREAM), seat, STYLE_DRAWS)
        for viewer in range(job.players):
            position, style = game.policy[viewer], 0
            while draw >= job.style_ends[position, style]:
                style += 1
            game.expected_policy[viewer, seat] = position + style * job.players
    for seat in range(job.players):
        game.policy[seat] = game.expected_policy[seat, seat]


@cache
def set_up_of(definition: GameDefinition) -> Callable[[Any, Any, Any, Job, int], None]:
    start, start_bots = definition.kernels.start, definition.heuristic.start

    @kernel
    def set_up(game: GameState, mind: Any, rules: Any, job: Job, number: int) -> None:
        # The line-up moves on one seat each game, and its first policy is in the studied seat.
        for position in range(job.players):
            game.policy[(position + number) % job.players] = position
        # The deal's number, in the factorial base, picks one order of all but the first policy.
        order = number // job.games_per_deal
        for position in range(2, job.players if job.mix_neighbours else 0):
            seat, other = (
                (position + number) % job.players,
                (position - order % position + number) % job.players,
            )
            game.policy[seat], game.policy[other] = game.policy[other], game.policy[seat]
            order //= position
        key = deal_key(job.seed, number // job.games_per_deal)
        _deal_styles(game, job, key)
        start(game, rules, key, mind.ranks)
        start_bots(game, mind, rules)

    return set_up
