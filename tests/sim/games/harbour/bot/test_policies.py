from dataclasses import replace

import numpy as np
import pytest

from sim.contract import CAPPED, FINISHED
from sim.games.harbour.cards.codes import BUY, VISIT
from sim.games.harbour.definition import DEFINITION
from sim.games.harbour.rules.hidden_cards import reshuffle_hidden
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from sim.native.records import new_records
from sim.play.batch import Batch, play, play_traced
from tests.sim.bots.deciding import decide
from tests.sim.games.harbour.position import Position, table_for


def batch_of(table, first, others, games, **settings):
    lineup = [
        load_policy(p, table) if isinstance(p, str) else p for p in [first, *[others] * (table.players - 1)]
    ]
    return Batch(table, tuple(lineup), 11, 0, games, **settings)


def slots(game):
    games, minds, moves = (
        new_records(r, DEFINITION.heuristic.scratch_slots)
        for r in (DEFINITION.state, DEFINITION.heuristic.mind, DEFINITION.move)
    )
    games[0] = game
    return games, minds, moves


def next_move(table, policy, game, hidden_key=None):
    games, minds, moves = slots(game)
    rules = table.bot_rules[0]
    if hidden_key is not None:
        reshuffle_hidden(games[0], rules, game.task_seat[game.tasks - 1], hidden_key, minds[1].ranks)
        assert not np.array_equal(games[0].deck, game.deck)
        games[0].key = game.key  # from which a random bot draws too
    decide(table, policy, games, minds, moves)
    return moves[0]


@pytest.fixture(scope="module")
def trace():
    table = table_for(2, high_tide=True, bonus_cards=True)
    return table, play_traced(batch_of(table, "tuned", "tuned", 1))[1]


# Uncompiled, `master` is too slow. tests/sim/bots/test_master.py checks its every move in a compiled game.
@pytest.mark.parametrize("name", [name for name in shipped_policies("harbour") if name != "master"])
def test_no_policy_sees_the_hidden_cards(trace, name):
    table, trace = trace
    policy, positions = load_policy(name, table), list(trace.games)[:-1:4]
    if policy.kind == "rollout":
        # Uncompiled playouts are slow, so it gets few of them, near the end.
        policy = policy.changed(name, {"playouts": 1, "candidates": 2, "doubt": 100, "trust": 0})
        positions = [game for game in trace.games[:-1] if game.task_kind[game.tasks - 1] in (VISIT, BUY)][
            -10::2
        ]
    for key, game in enumerate(positions):
        assert next_move(table, policy, game, key).item() == next_move(table, policy, game).item()


def test_a_reshuffle_forgets_how_the_hidden_cards_lay():
    position = Position(["escape_room"], deck=["pub", "ranch", "quarry"], players=3, bonus_cards=True)
    games, minds, _ = slots(position.visit("escape_room").game)
    games[1] = games[0]
    reshuffle_hidden(games[1], position.rules, 0, 7, minds[0].ranks)
    assert games[1].aside[0, 0] != games[0].aside[0, 0]
    for slot in (0, 1):
        reshuffle_hidden(games[slot], position.rules, 0, 8, minds[0].ranks)
    assert games[0].tobytes() == games[1].tobytes()
    assert games[0].bonus_good[0] == position.game.bonus_good[0] and len(set(games[0].bonus_good[:3])) == 3


@pytest.mark.parametrize("high_tide", [False, True])
@pytest.mark.parametrize(
    ("players", "first", "others", "least"),
    [
        (4, "tuned", "greedy", 0.6),
        (2, "tuned", "greedy", 0.6),
        (4, "greedy", "random", 0.6),
        (2, "greedy", "random", 0.6),
    ],
)
def test_each_rung_beats_the_one_below(high_tide, players, first, others, least):
    results = play(batch_of(table_for(players, high_tide=high_tide), first, others, 400))
    assert results.of_studied_seat()["win"].mean() > least


@pytest.mark.parametrize(("players", "games", "least"), [(2, 30, 0.65), (4, 20, 0.4)])
def test_rollout_beats_tuned(players, games, least):
    results = play(batch_of(table_for(players), "rollout", "tuned", games))
    assert results.of_studied_seat()["win"].mean() > least


def test_a_policy_that_never_buys_is_stopped_by_the_turn_cap():
    table = table_for(2, high_tide=True)
    miser = load_policy("tuned", table).changed("miser", {"building": -100})
    results = play(batch_of(table, miser, miser, 5))
    assert (results.games["status"] == CAPPED).all()
    assert (results.seats["turns"] == 200).all() and not results.seats["buildings"].any()


@pytest.mark.parametrize(
    "name", [name for name in shipped_policies("harbour") if name not in ("random", "rollout")]
)
def test_a_table_of_one_policy_finishes_its_games(name):
    for high_tide in (False, True):
        results = play(batch_of(table_for(2, high_tide=high_tide), name, name, 500))
        assert (results.games["status"] == FINISHED).all()


def test_a_policy_reads_numbers_and_never_names():
    table = table_for(3, high_tide=True)
    renamed = table_for(3, {"buildings": {"inn": {"name": "Bank"}, "bank": {"name": "Inn"}}}, high_tide=True)
    batch = batch_of(table, "tuned", "greedy", 50)
    assert np.array_equal(play(batch).seats, play(replace(batch, table=renamed)).seats)


def test_a_new_card_needs_few_keys_and_is_used_and_bought():
    card = {"name": "Smokehouse", "cost": 8, "points": 11, "action": [{"kind": "gain", "goods": {"fish": 3}}]}
    table = table_for(3, {"buildings": {"smokehouse": card}})
    rows = play(batch_of(table, "tuned", "tuned", 300, with_cards=True)).cards[
        :, table.card("smokehouse").index
    ]
    rows = rows[rows["appeared_round"] == 1]
    assert rows["bought"].mean() > 0.8 and rows["uses"].mean() > 3


def test_twin_boats_are_hired_equally_often():
    table = table_for(4, {"boats": {"boat_2": {"pay": {"fish": 1, "wood": 1}}}}, high_tide=True)
    hires = play(batch_of(table, "tuned", "tuned", 3000, with_cards=True)).cards["bought"]
    gap = hires[:, table.card("boat_1").index] - hires[:, table.card("boat_2").index]
    assert abs(gap.mean()) < 3.5 * gap.std() / np.sqrt(len(gap))


def test_tuned_does_not_end_a_game_that_it_would_lose_when_it_can_wait():
    owns = [["pub", "ranch", "quarry"], ["clocktower", "fish_market"]]
    position = Position(["blacksmith"], ["ssss"], owns).shop()
    policy = load_policy("tuned", position.table)
    assert next_move(position.table, policy, position.game).card == -1
    ahead = Position(["blacksmith"], ["ssss"], [owns[0], ["clocktower"]]).shop()
    assert ahead.ids[next_move(ahead.table, policy, ahead.game).card] == "blacksmith"


def test_copies_of_a_boat_are_returned_equally_often_whatever_their_numbers():
    copy = {"pay": {"wood": 1, "stone": 1}, "value": 4}
    variant = {"boats": {"boat_1": copy, "twin": {"name": "Twin", **copy}}}
    table = Table(load_rulebook("harbour", variant, {"high_tide": True}), 3)
    cards = play(batch_of(table, "tuned", "tuned", 4000, with_cards=True)).cards
    first, last = (cards["payout"][:, table.card(boat).index] for boat in ("boat_1", "twin"))
    difference = first - last
    assert abs(difference.mean()) < 3 * difference.std() / np.sqrt(len(difference))
