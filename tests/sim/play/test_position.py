"""Both games through the rules' interface alone."""

import random

import pytest

from sim.contract import FINISHED
from sim.games.le_havre.rules.state import END_TURN, PAY_INTEREST
from sim.play.batch import play_traced
from sim.play.position import IllegalMoveError, Position
from tests.sim.games.seated import reshuffled
from tests.sim.games.test_conformance import SEED, batch_of, every_rule_set, every_table, invariants, table  # noqa: F401

# What a move is, apart from its payment and amount.
ESSENTIALS = {
    "le-havre": ["kind", "card", "via", "evicted"],
    "harbour": ["task", "site", "option", "card", "boat", "market"],
}


@every_table
def test_there_is_always_a_listed_move_each_is_accepted_and_the_game_ends(table):  # noqa: F811
    dice = random.Random(table.players)
    for deal in range(2):
        position = Position(table, SEED, deal, "checked")
        while not position.is_over:
            moves = position.legal_moves()
            assert moves
            for move in moves if position.state.moves % 10 == 0 else ():
                position.copy().play(move)
            position.play(dice.choice(moves))
        invariants(table.game).check_position(table, position.state)
        assert position.scores == invariants(table.game).recount(table, position.state)
        assert position.state.status == FINISHED


@every_table
@pytest.mark.parametrize("policy", ["random", "tuned"])
def test_a_bot_s_every_move_is_listed_and_its_moves_alone_give_its_game(table, policy):  # noqa: F811
    results, trace = play_traced(batch_of(table, [policy], 1))
    position, fields = Position(table, SEED, engine="checked"), ESSENTIALS[table.game]
    for move in trace.moves[1:]:
        listed = [listed[fields].tolist() for listed in position.legal_moves()]
        is_plain = table.game == "le-havre" and move.kind in (END_TURN, PAY_INTEREST)
        assert (
            any(one[0] == move.kind for one in listed)
            if is_plain
            else len(listed) == 1 or move[fields].tolist() in listed
        )
        position.play(move)
    assert position.is_over and position.scores == results.seats["score"][0, 0].tolist()


@every_rule_set
def test_an_illegal_move_is_refused_and_changes_nothing(table):  # noqa: F811
    position = Position(table, SEED, engine="checked")
    nonsense, before = position.legal_moves()[0], position.copy().state
    nonsense["card"], nonsense[ESSENTIALS[table.game][0]] = 99, 7
    with pytest.raises(IllegalMoveError):
        position.play(nonsense)
    assert position.state == before


@every_rule_set
def test_a_reshuffle_keeps_the_moves_and_forgets_the_hidden_order(table):  # noqa: F811
    position = Position(table, SEED, engine="checked")
    twin = reshuffled(position, position.seat, 1)
    assert twin.state != position.state
    assert twin.legal_moves() == position.legal_moves()
    assert reshuffled(twin, twin.seat, 2).state == reshuffled(position, position.seat, 2).state
