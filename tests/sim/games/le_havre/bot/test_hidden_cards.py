"""No policy sees the face-down special buildings or supply tiles."""

import numpy as np
import pytest

from sim.contract import PLAYING
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.state import BEFORE_ACTION, ORDERING_SPECIALS
from sim.inputs.policy_files import load_policy
from sim.native.records import new_records
from sim.play.batch import Batch, play_traced
from tests.sim.bots.deciding import decide
from tests.sim.games.le_havre.harness import table_of

# Two rounds, each of which turns up a special building, so that an uncompiled playout is quick.
BRIEF = {
    "rounds": {f"card_{number}": {"removed": True} for number in range(3, 21)}
    | {f"card_{number}": {"town": ["special"] * 5} for number in (1, 2)}
}


def reshuffle(game, dice):
    seen = 2 if game.phase == ORDERING_SPECIALS else 0
    dice.shuffle(game.specials[: game.specials_unseen - seen])
    dice.shuffle(game.tiles[min(game.turn + 1, TILES) :])


def decision(table, policy, game, mind, dice=None):
    """The move, and all that the policy worked out for it."""
    definition = table.definition
    games, minds, moves = (
        new_records(record, definition.heuristic.scratch_slots)
        for record in (definition.state, definition.heuristic.mind, definition.move)
    )
    games[0], minds[0] = game, mind
    if dice:
        reshuffle(games[0], dice)
        assert not np.array_equal(games[0].specials, game.specials)
    decide(table, policy, games, minds, moves)
    return moves[0].tobytes(), minds[0].tobytes()


def positions(table, policy):
    _, trace = play_traced(Batch(table, (policy,) * 2, 3, 0, 1))
    return [
        (game, mind) for game, mind in zip(trace.games, trace.minds, strict=True) if game.status == PLAYING
    ]


@pytest.mark.parametrize("name", ["random", "greedy", "tuned", "expert"])
def test_reshuffling_the_hidden_cards_changes_no_move(name):
    table, dice = table_of(2), np.random.default_rng(0)
    policy = load_policy(name, table)
    played = positions(table, policy)
    for game, mind in played[:16] + played[16::9]:
        assert decision(table, policy, game, mind, dice) == decision(table, policy, game, mind)


def test_reshuffling_the_hidden_cards_changes_no_playout():
    table, dice = table_of(2, variant=BRIEF), np.random.default_rng(0)
    policy = load_policy("rollout", table).changed("rollout", {"playout_moves": 2, "playouts": 1})
    choices = [(game, mind) for game, mind in positions(table, policy) if game.phase == BEFORE_ACTION]
    for game, mind in (choices[0], choices[3]):
        assert decision(table, policy, game, mind, dice) == decision(table, policy, game, mind)


def test_reshuffling_the_hidden_cards_changes_no_plan_for_the_last_turns():
    table, dice = table_of(2, variant=BRIEF), np.random.default_rng(0)
    policy = load_policy("tuned", table)
    for game, mind in positions(table, policy):
        if game.phase == BEFORE_ACTION and game.turn >= 12:
            assert decision(table, policy, game, mind, dice) == decision(table, policy, game, mind)
