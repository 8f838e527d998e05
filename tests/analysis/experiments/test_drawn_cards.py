from collections import Counter

import numpy as np
import pytest

from analysis.experiments.card_trial import CardTrial
from analysis.experiments.card_valuation import play_arms
from analysis.experiments.drawn_cards import orders_in_turn
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.experiments.trial import BASELINE
from sim.contract import Draw
from sim.games.table import Arm, Table
from sim.inputs.rulebooks import load_rulebook

# With three players, the round cards have the town build a special building after these rounds.
SPECIAL_ROUNDS = (4, 8, 12, 15)


def gifted(card_ids, deals, **options):
    settings = Settings(load_rulebook("le-havre", options=options), (3,))
    (table,) = settings.tables
    experiments = CardTrial(table, settings.lineup(table), seed=1)
    experiments.bring_up(map(table.card, card_ids))
    arms = {Arm("gift", card_id): deals for card_id in card_ids}
    play_arms(Experiment(settings), {experiments: {BASELINE: deals, **arms}})
    return experiments


@pytest.mark.parametrize(("cards", "places"), [(2, 1), (5, 4), (36, 4), (37, 5)])
def test_each_card_takes_each_place_once_in_a_cycle(cards, places):
    draw = Draw(tuple(f"card_{number}" for number in range(cards)), places, "first", None, None)
    turns = [orders_in_turn(draw, 0, turn) for turn in range(places)]
    for card_id in draw.cards:
        assert sorted(orders[card_id].index(card_id) for orders in turns) == list(range(places))
        assert all(len(set(orders[card_id])) == places for orders in turns)


def test_cards_share_their_draws_and_change_companions():
    draw = Draw(tuple(f"card_{number}" for number in range(36)), 4, "first", None, None)
    turns = [orders_in_turn(draw, 0, turn) for turn in range(8)]
    assert {len(set(orders.values())) for orders in turns} == {36 // 4}
    assert len(Counter(other for orders in turns for other in orders["card_0"])) > 12


def test_a_special_building_is_judged_on_every_deal_and_described_as_rare():
    experiments = gifted(["town_square"], 64)
    card = experiments.table.card("town_square")
    assert experiments.worth(card).deals == experiments.in_play(card, "uses").deals == 64
    share = experiments.appearing_share(card)
    assert share.low < 4 / 36 < share.high < 0.3
    comes_up = experiments.in_play(card, "appeared_round").value
    assert comes_up == pytest.approx(1 + sum(SPECIAL_ROUNDS) / 4)


def test_two_deals_give_an_interval():
    experiments = gifted(["town_square"], 2)
    assert experiments.worth(experiments.table.card("town_square")).known


def test_a_users_first_specials_stay_first():
    experiments = gifted(["zoo", "town_square"], 12, first_specials="zoo")
    zoo, square = (experiments.table.card(card_id) for card_id in ("zoo", "town_square"))
    assert experiments.appearing_share(zoo).value == 1
    assert experiments.in_play(zoo, "appeared_round").value == 1 + SPECIAL_ROUNDS[0]
    assert experiments.worth(square).deals == 12
    assert experiments.in_play(square, "appeared_round").value == pytest.approx(
        1 + sum(SPECIAL_ROUNDS[1:]) / 3
    )


def test_a_card_that_a_users_first_specials_crowd_out_never_comes_up():
    experiments = gifted(["town_square"], 4, first_specials="zoo,farm,bakery,tavern")
    assert experiments.worth(experiments.table.card("town_square")).deals == 0


@pytest.mark.parametrize("options", [{}, {"first_specials": "zoo"}])
def test_a_patched_table_is_the_one_that_packing_gives(options):
    table = Table(load_rulebook("le-havre", options=options), 3)
    draw = table.definition.draw(table.rulebook, 3)
    order = draw.cards[-draw.places :]
    patched, packed = table.with_draw(draw, order), Table(draw.with_order(order), 3)
    assert np.array_equal(patched.bot_rules, packed.bot_rules) and patched.cards == packed.cards
    assert np.array_equal(patched.packed_rules, packed.packed_rules)
    assert not np.array_equal(table.bot_rules, packed.bot_rules)
