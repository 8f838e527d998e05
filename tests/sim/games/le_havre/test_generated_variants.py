"""No accepted variant overflows, hangs, crashes or leads a policy into an illegal move."""

import random
import warnings
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sim.contract import CAPPED, FINISHED, ILLEGAL, INTERVENTIONS
from sim.errors import InputError
from sim.games.le_havre.cards.effects import KIND_NAMES
from sim.games.le_havre.cards.goods import ITEM_NAMES
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced
from tests.sim.games.le_havre import generated
from tests.sim.games.le_havre.harness import table_of
from tests.sim.games.le_havre.invariants import check_position, faces, recount

SEEDS = range(60)
generated_table = cache(generated.generated_table)


@cache
def policy(name, players):
    loaded = load_policy(name, table_of(players))
    return loaded.changed(name, {"playout_moves": 2, "playouts": 1}) if name == "rollout" else loaded


def batch_of(table, names, seed, games=1, **settings):
    lineup = tuple(policy(name, table.players) for name in (names * 5)[: table.players])
    return Batch(table, lineup, seed, 0, games, engine="checked", with_cards=True, **settings)


def every_intervention(table, seed):
    dice, cards = random.Random(seed), [card.id for card in table.cards]
    arms = [Arm("gift", dice.choice(cards), other=dice.choice(cards)), Arm("forgive_loan", amount=1)]
    arms += [Arm("ban_own", dice.choice(cards), about_to="gain"), Arm("ban_use", cards[0], about_to="use")]
    for kind in INTERVENTIONS:
        arms += [Arm(kind, dice.choice(cards), amount=999, at_round=at) for at in (0, dice.choice([1, 2, 9]))]
    return tuple(arms)


def assert_sound(batch):
    """The positions of the batch's first game, under its last arm."""
    results, trace = play_traced(batch)
    status = results.games["status"][-1, 0]
    assert status in (FINISHED, CAPPED)
    for game in [*trace.games[:: len(trace.games) // 8 + 1], trace.games[-1]]:
        check_position(batch.table, game)
    if status == FINISHED:
        assert results.seats["score"][-1, 0].tolist() == recount(batch.table, trace.games[-1])


def assert_same_uncompiled(batch):
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # uncompiled, an overflow warns
        uncompiled = play(replace(batch, engine="python"))
    compiled = play(batch)
    for name in ("games", "seats", "cards"):
        assert np.array_equal(getattr(uncompiled, name), getattr(compiled, name)), name


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_variant_is_played_legally_and_in_bounds_under_every_intervention(seed):
    table = generated_table(seed)
    for names in (["random"], ["tuned"], ["greedy", "tuned", "random"]):
        batch = batch_of(table, names, seed, games=2, arms=every_intervention(table, seed))
        assert ILLEGAL not in play(batch).games["status"], names
    assert_sound(replace(batch, arms=batch.arms[seed % len(batch.arms) :][:1]))


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_rollout_plays_a_generated_variant_legally_and_in_bounds(seed):
    batch = batch_of(generated_table(seed), ["rollout", "tuned", "random", "tuned", "greedy"], seed)
    assert ILLEGAL not in play(batch).games["status"]


def test_the_generated_variants_reach_every_action_and_the_limits():
    tables, used = [generated_table(seed) for seed in SEEDS], set()
    for table in tables:
        uses = play(batch_of(table, ["random", "tuned"], 0, games=4)).cards["uses"].sum(axis=0)
        used |= {face.action.kind for card, face in faces(table)[0].items() if uses[card]}
    assert used == set(KIND_NAMES[: KIND_NAMES.index("abilities")])
    assert {face.action.kind for table in tables for face in faces(table)[0].values()} == set(KIND_NAMES) - {
        "abilities"
    }
    assert {int(table.packed_rules[0].rounds) for table in tables} >= {1, 32}
    assert {int(table.packed_rules[0].buildings) for table in tables} >= {0, 128}


def test_compiled_and_uncompiled_code_agree_on_generated_variants():
    brief = [seed for seed in SEEDS if generated_table(seed).packed_rules[0].rounds <= 3]
    assert len(brief) >= 6
    for seed in brief[:6]:
        assert_same_uncompiled(batch_of(generated_table(seed), ["tuned", "random"], seed))


EVERYTHING = dict.fromkeys(ITEM_NAMES, 99)


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "convert", "give": {"franc": 1}, "get": EVERYTHING},
        {"kind": "trade", "food_each": 1, "get": EVERYTHING, "second_food_each": 1, "second_get": EVERYTHING},
    ],
    ids=["convert", "trade"],
)
def test_a_game_whose_goods_multiply_without_end_is_stopped_before_anything_overflows(action):
    card = {"name": "Mint", "group": "start", "value": 0, "price": 0}
    buildings = {f"mint_{number}": card | {"action": action} for number in range(3)}
    hoard = card | {"action": {"kind": "end_bonus", "per_good": 99}}
    buildings |= {f"hoard_{number}": hoard for number in range(18)}
    variant = {"buildings": buildings, "food": {"meat": 99}, "setup": {"player": {"franc": 25}}}
    batch = batch_of(table_of(2, variant=variant), ["tuned"], 0, games=4)
    results = play(batch)
    assert (results.games["status"] == CAPPED).all()
    assert (results.seats["score"].max(axis=2) > 0).all()
    assert_same_uncompiled(replace(batch, games=1))


def test_a_variant_with_more_buildings_than_a_game_holds_is_refused():
    def with_new(count):
        cards = {f"new_{number}": {"name": "New", "value": 1} for number in range(count)}
        return load_rulebook("le-havre", {"buildings": cards})

    assert len(with_new(21).buildings) == 90
    with pytest.raises(InputError, match="can hold 60 buildings"):
        with_new(22)


def test_a_variant_without_a_round_is_refused():
    rounds = {f"card_{number}": {"order": [0, 1, 1, 1, 1]} for number in range(1, 21)}
    with pytest.raises(InputError, match="no round card"):
        _ = Table(load_rulebook("le-havre", {"rounds": rounds}), 1).packed_rules
