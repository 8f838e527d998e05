"""Buying, selling and passing."""

import pytest

from sim.contract import ILLEGAL
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.visit_payments import find_main_action
from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    LUXURY_LINER,
    PASS,
    STEEL_SHIP,
    WOODEN_SHIP,
    buy,
    final_actions,
    holding,
    position,
    sell,
    take,
    tokens,
    use,
)


@pytest.mark.parametrize(
    ("card", "price"), [("construction_firm", 8), ("feedlot", 8), ("colliery", 10), ("bank", 40)]
)
def test_the_towns_buildings_and_top_proposals_are_bought_at_their_price(card, price):
    settings = {"town": ["feedlot", "colliery"], "piles": [["bank"]], "offers": "1 wood"}
    assert not position(red=holding(f"{price - 1} franc, 9 meat"), **settings).allows("red", buy(card))
    game = position(red=holding(f"{price} franc"), **settings).play("red", buy(card))
    assert (game.place(card), game.goods("red")) == ("red", {})
    assert game.allows("red", take("wood"))


@pytest.mark.parametrize("card", ["church", "bank", "farm", "colliery", "fishery", LUXURY_LINER, IRON_SHIP])
def test_unpriced_covered_unseen_and_owned_cards_cannot_be_bought(card):
    game = position(
        town=[LUXURY_LINER],
        piles=[["church"], ["tannery", "bank"]],
        specials=["farm"],
        red=holding("99 franc", "fishery"),
        blue=holding("", "colliery", IRON_SHIP),
    )
    assert not game.allows("red", buy(card))


@pytest.mark.parametrize(
    ("ship", "price"), [("card_1", 14), ("card_9", 14), ("card_6", 20), ("card_15", 20), ("card_17", 30)]
)
def test_a_ship_is_bought_at_its_types_price_whatever_its_value(ship, price):
    game = position(town=[ship], red=holding("30 franc")).play("red", buy(ship))
    assert (game.place(ship), game.goods("red")) == ("red", tokens(f"{30 - price} franc"))


def test_a_building_sells_to_the_town_for_half_its_value_not_its_price_or_bonus():
    game = position(red=holding("", "bank", "steel_mill")).play("red", sell("bank"))
    assert (game.goods("red"), game.place("bank")) == ({"franc": 8}, "town")


def test_half_an_odd_value_is_rounded_down():
    game = position(variant={"buildings": {"bank": {"value": 15}}}, red=holding("", "bank"))
    assert game.play("red", sell("bank")).goods("red") == {"franc": 7}


def test_only_ones_own_cards_are_sold():
    game = position(blue=holding("", "bank"))
    assert not game.allows("red", sell("bank")) and not game.allows("red", sell("building_firm_b1"))


def test_a_sold_ship_goes_on_top_of_its_pile():
    game = position(town=["card_17"], red=holding("", STEEL_SHIP)).play("red", sell(STEEL_SHIP))
    assert (game.goods("red"), game.top_ships) == ({"franc": 8}, [None, None, STEEL_SHIP, None])


@pytest.mark.parametrize("visitor", ["red", "blue"])
def test_buying_or_selling_a_building_sends_its_disc_home_and_frees_it(visitor):
    for move, owned in ((buy("fishery"), ()), (sell("fishery"), ("fishery",))):
        holdings = {"red": holding("10 franc", *owned, at="fishery" if visitor == "red" else None)}
        holdings.setdefault(visitor, holding(at="fishery"))
        game = position(town=["fishery"], **holdings)
        assert not game.allows("red", use("fishery"))
        game.play("red", move)
        assert game.disc(visitor) is None and game.allows("red", use("fishery"))


@pytest.mark.parametrize("card", ["fishery", WOODEN_SHIP])
def test_what_is_sold_cannot_be_bought_back_in_the_same_turn(card):
    game = position(1, offers="1 wood", red=holding("20 franc", card)).play("red", sell(card))
    assert not game.allows("red", buy(card))
    assert not game.play("red", take("wood")).allows("red", buy(card))
    assert game.play("red", END_TURN).allows("red", buy(card))


def test_a_player_may_sell_one_building_to_buy_another_and_sell_that_too():
    game = position(red=holding("", "fishery"))
    game.play("red", sell("fishery"), buy("building_firm_b1"), sell("building_firm_b1"))
    assert game.goods("red") == {"franc": 5 - 4 + 2}


def test_a_building_just_bought_is_free_to_use_and_its_symbols_count():
    game = position(piles=[["clay_mound"]], red=holding("6 franc"))
    game.play("red", buy("clay_mound"), buy("building_firm_b1"), use("clay_mound"))
    assert game.goods("red") == {"clay": 4}


def test_a_player_with_no_legal_final_action_passes():
    game = final_actions(2, town=["colliery", "fishery", "bank"], red=holding("1 fish", at="fishery"))
    assert game.play("red", PASS, END_TURN).goods("red") == {"fish": 1}
    assert not game.allows("blue", PASS)


def test_nobody_passes_while_an_offer_is_left():
    assert not position(offers="1 clay").allows("red", PASS)
    assert not final_actions(offers="1 clay").allows("red", PASS)


# The least that lets a player use each sort of building.
@pytest.mark.parametrize(
    ("town", "goods", "cards"),
    [
        ("colliery", "2 fish", ""),
        ("ironworks", "1 franc", ""),
        ("church", "5 bread, 2 fish", ""),
        ("labour_exchange", "", "storehouse"),
        ("smokehouse", "3 fish, 1 wood", ""),
        ("brick_manufacturer", "3 brick, 11 franc, 1 fish", ""),
        ("kiln", "1 brick, 1 coke, 1 meat", ""),
        ("bakehouse", "1 grain, 1 fish", "wind_farm"),
        ("coal_trader", "2 meat", ""),
        ("furriery", "1 leather, 1 fish", ""),
        ("town_square", "1 franc", "masons_guild"),
        ("business_office", "1 franc, 1 hides", ""),
        ("bridge_over_the_seine", "2 franc, 1 fish, 2 clay", ""),
        ("bridge_over_the_seine", "2 franc, 1 coke", ""),
        ("black_market", "1 fish", ""),
        ("zoo", "1 franc, 2 fish, 1 cattle", ""),
        ("shipping_line", "1 bread, 1 fish, 1 coal", WOODEN_SHIP),
        (f"wharf_12 {WOODEN_SHIP}", "8 wood, 2 fish", ""),
        (f"wharf_12 {IRON_SHIP}", "3 iron, 1 steel, 1 brick, 1 coal, 1 meat", ""),
        ("wharf_12 luxury_yacht", "2 fish", IRON_SHIP),
        ("", "4 brick, 1 steel", ""),
    ],
)
def test_passing_is_legal_only_with_too_little_for_any_building(town, goods, cards):
    def game_with(held, owned):
        text = ", ".join(f"{count} {name}" for name, count in held.items())
        return final_actions(town=town.split(), piles=[["bank"]], red=holding(text, *owned.split()))

    held = tokens(goods)
    assert_must_act(game_with(held, cards))
    for name in held:
        assert game_with(held | {name: held[name] - 1}, cards).allows("red", PASS), name
    assert not cards or game_with(held, "").allows("red", PASS)


def test_a_loan_or_a_visitor_is_enough_to_bar_passing():
    assert final_actions(town=["local_court"]).allows("red", PASS)
    assert_must_act(final_actions(town=["local_court"], red=holding(loans=1)))
    owner = holding("", "arts_center", "abattoir")
    assert final_actions(red=owner).allows("red", PASS)
    assert_must_act(final_actions(red=owner, blue=holding(at="abattoir")))


def test_the_harbour_watch_is_enough_to_bar_passing():
    settings = {"town": ["harbour_watch", "fishery"], "blue": holding(at="fishery")}
    assert position(red=holding("1 franc"), **settings).allows("red", PASS)
    assert_must_act(position(red=holding("1 franc, 1 fish"), **settings))


def assert_must_act(game):
    assert not game.allows("red", PASS)
    move = game.packed("red", PASS)[0]
    assert find_main_action(game.now, game.rules, 0, move)
    apply_move(game.now, game.rules, move)
    assert game.now.status != ILLEGAL
