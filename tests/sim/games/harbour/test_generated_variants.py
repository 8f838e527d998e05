"""Whatever variant is accepted, the kernels stay in bounds, move legally, stop and score rightly."""

from dataclasses import replace

import pytest

from sim.contract import ILLEGAL, PLAYING
from sim.errors import InputError
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.variants import apply_variant
from sim.play.batch import Batch, play, play_traced
from tests.sim.games.harbour.invariants import RULE_SETS, check_position, recount
from tests.sim.games.random_variants import random_rulebook


def generated_table(seed):
    options = {"high_tide": False, "inland_traders": False} | RULE_SETS[seed % len(RULE_SETS)]
    rulebook = apply_variant(random_rulebook("harbour", seed, edits=150), {"options": options}, "options")
    return Table(rulebook, players=1 + seed // len(RULE_SETS) % 4)


def check_variant(table, seed, games):
    arms = tuple(Arm(kind, table.cards[-1].id) for kind in ("gift", "ban_own", "ban_use", "remove"))
    for name in ("random", "greedy", "tuned"):
        lineup = (load_policy(name, table),) * table.players
        batch = Batch(table, lineup, seed, 0, games, with_cards=True, engine="checked")
        statuses = play(replace(batch, arms=arms)).games["status"]
        assert not {ILLEGAL, PLAYING} & set(statuses.flat), name
    results, trace = play_traced(batch)
    for position in trace.games[:: 1 + len(trace.games) // 10]:
        check_position(table, position)
    assert results.seats["score"][0, 0].tolist() == recount(table, trace.games[-1])


@pytest.mark.parametrize("seed", range(16))
def test_a_generated_variant_is_played_soundly(seed):
    check_variant(generated_table(seed), seed, games=2)


def test_a_deck_too_small_to_deal_is_refused():
    rulebook = generated_table(0).rulebook
    removals = {card_id: {"removed": True} for card_id in rulebook.buildings}
    with pytest.raises(InputError, match="buildings"):
        _ = Table(apply_variant(rulebook, {"buildings": removals}, "variant"), 4).packed_rules
