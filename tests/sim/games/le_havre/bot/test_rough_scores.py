"""Giving the trailing options only a rough score saves time, and must change no choice."""

import pytest

from sim.contract import PLAYING
from sim.games.le_havre.bot.choosing import weigh_options
from sim.games.le_havre.bot.mind import ENTER, Mind
from sim.games.le_havre.rules.state import BEFORE_ACTION, Move
from sim.inputs.policy_files import load_policy
from sim.native.records import new_records
from sim.play.batch import Batch, pack_policies, play_traced
from tests.sim.games.le_havre.generated import generated_table
from tests.sim.games.le_havre.harness import final_actions, holding, position, table_of

EVERY_OPTION = 1000.0


def scores(table, game, mind, weights, thoroughness):
    weigh_options(game, table.bot_rules[0], mind, weights, thoroughness, new_records(Move, 1)[0])
    options = zip(mind.option_way, mind.option_card, mind.option_score, strict=True)
    return {(int(way), int(card)): float(score) for way, card, score in list(options)[: mind.options]}


def check_choice(table, game, mind, weights):
    rough, exact = (scores(table, game, mind, weights, depth) for depth in (0.0, EVERY_OPTION))
    if exact:
        assert exact[max(rough, key=rough.get)] == pytest.approx(max(exact.values()), abs=0.001)


def check_game(table, policy, seed):
    lineup = (policy,) * table.players
    _, trace = play_traced(Batch(table, lineup, seed, 0, 1))
    styles = pack_policies(table, lineup)
    for game, mind in zip(trace.games, trace.minds, strict=True):
        if game.status == PLAYING and game.phase == BEFORE_ACTION:
            check_choice(table, game, mind, styles[game.policy[game.seat]])


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_shipped_bot_chooses_as_if_every_score_were_exact(players):
    table = table_of(players)
    check_game(table, load_policy("tuned", table), seed=players)


@pytest.mark.parametrize(
    "weights",
    [
        {"return_share": 1, "return_last": 2},
        {"return_share": -1, "unblocking_appeal": 5},
        {"loan_aversion": -8, "early_hunger": 1},
    ],
    ids=["steps off", "stays on", "wants loans"],
)
def test_so_does_a_bot_with_other_tastes(weights):
    table = table_of(3)
    check_game(table, load_policy("tuned", table).changed("other", weights), seed=1)


@pytest.mark.parametrize("seed", range(4))
def test_so_does_the_bot_with_edited_cards(seed):
    table = generated_table(seed)
    check_game(table, load_policy("tuned", table), seed)


def test_the_joinery_is_scored_with_its_four_francs_for_any_visit():
    # In the final action goods are worth nothing, so a score is the francs gained.
    game = final_actions(4, offers="5 franc", red=holding("3 wood", "joinery"))
    weights = pack_policies(game.table, (load_policy("tuned", game.table),))[0]
    found = scores(game.table, game.now, new_records(Mind, 1)[0], weights, 0.0)
    assert found[ENTER, game.index("joinery")] == pytest.approx(7, abs=0.1)


def test_a_bot_short_of_cash_prefers_ten_francs_at_the_bridge_to_an_offer_of_five():
    game = position(4, offers="5 franc", red=holding("10 leather", "bridge_over_the_seine"))
    tastes = {"cash_premium": 3, "cash_wanted": 60, "cargo_early": 0, "dumping_appeal": 0}
    policy = load_policy("tuned", game.table).changed("short of cash", tastes)
    found = scores(
        game.table, game.now, new_records(Mind, 1)[0], pack_policies(game.table, (policy,))[0], 0.0
    )
    assert max(found, key=found.get) == (ENTER, game.index("bridge_over_the_seine"))
