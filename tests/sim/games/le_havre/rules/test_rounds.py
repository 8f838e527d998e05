"""Interest, loans, the round end and the final actions."""

import pytest

from sim.contract import FINISHED, PLAYING
from sim.games.le_havre.rules.rounds import begin_round_end, begin_turn
from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    PAY_INTEREST,
    STEEL_SHIP,
    WOODEN_SHIP,
    buy,
    deal,
    feed,
    final_actions,
    holding,
    position,
    repay,
    round_end,
    sell,
    take,
    tokens,
    use,
)

FIRMS = {"building_firm_b1", "building_firm_b2", "construction_firm"}


def interest_tile(players=2, **settings):
    """The supply step of the third turn has just been made."""
    game = position(players, turn=1, **settings)
    game.skip_turn()
    return game


def test_every_debtor_pays_1_franc_of_interest_however_many_loans_they_hold():
    game = interest_tile(
        3, red=holding("4 franc", loans=5), blue=holding("4 franc"), green=holding("4 franc", loans=1)
    )
    assert game.offers == tokens("1 wood, 1 fish") and not game.allows("green", take("wood"))
    game.play("green", PAY_INTEREST).play("red", PAY_INTEREST)
    assert [game.goods(seat)["franc"] for seat in ("red", "blue", "green")] == [3, 4, 3]
    assert game.allows("green", take("wood"))


def test_interest_is_due_only_on_the_wood_and_fish_tile():
    game = position(1, red=holding("9 franc", loans=1))
    due = []
    for _ in range(6):
        game.skip_turn()
        due.append(game.allows("red", PAY_INTEREST))
    assert due == [False, True, False, False, False, False]


def test_food_cannot_pay_interest_so_a_player_without_a_franc_borrows():
    game = interest_tile(blue=holding("3 meat", "fishery", loans=1)).play("blue", PAY_INTEREST)
    assert (game.goods("blue"), game.loans("blue")) == (tokens("3 meat, 3 franc"), 2)


def test_a_debtor_may_sell_or_repay_before_interest_but_not_buy():
    game = interest_tile(red=holding("", "fishery", loans=1)).play("red", sell("fishery"))
    assert not game.allows("red", buy("building_firm_b1"))
    paid = game.copy().play("red", PAY_INTEREST)
    assert (paid.goods("red"), paid.loans("red")) == ({"franc": 4}, 1)
    game.play("red", repay(), PAY_INTEREST)
    assert (game.goods("red"), game.loans("red")) == ({}, 0)


@pytest.mark.parametrize(
    ("players", "loans", "due"), [(3, 2, 1), (3, 3, 2), (3, 7, 2), (2, 2, 2), (1, 1, 1), (1, 3, 1)]
)
def test_the_heavy_interest_house_rule_starts_at_as_many_loans_as_players(players, loans, due):
    game = interest_tile(
        players, variant={"loan": {"heavy_interest": 2}}, red=holding("4 franc", loans=loans)
    )
    assert game.play("red", PAY_INTEREST).goods("red") == {"franc": 4 - due}


def test_heavy_interest_is_fixed_before_the_loan_that_pays_it():
    game = interest_tile(variant={"loan": {"heavy_interest": 6}}, red=holding(loans=1), blue=holding(loans=2))
    game.play("red", PAY_INTEREST).play("blue", PAY_INTEREST)
    assert (game.goods("red"), game.loans("red")) == ({"franc": 4 - 1}, 2)
    assert (game.goods("blue"), game.loans("blue")) == ({"franc": 8 - 6}, 4)


def test_a_loan_is_repaid_for_5_francs():
    game = position(red=holding("14 franc, 9 meat", loans=3))
    assert not game.allows("red", repay(3)) and not game.allows("red", repay(-1))
    game.play("red", repay(2))
    assert (game.goods("red"), game.loans("red")) == (tokens("4 franc, 9 meat"), 1)
    assert not position(red=holding("5 franc")).allows("red", repay())


def test_the_round_ends_after_the_whole_seventh_turn_and_the_next_uses_the_first_tile():
    game = position(2, turn=6, offers="4 franc, 1 grain", red=holding("3 franc"), blue=holding("3 franc"))
    game.play("red", take("franc"), buy("building_firm_b1"), END_TURN)
    assert game.offers == {"grain": 1}
    game.play("red", feed("3 franc")).play("blue", feed("3 franc"))
    assert (game.to_move, game.offers) == ("blue", tokens("1 grain, 1 wood, 1 cattle"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1 cattle", "1 cattle"),
        ("1 grain, 2 cattle", "2 grain, 3 cattle"),
        ("8 grain, 8 cattle", "9 grain, 9 cattle"),
        ("2 bread, 2 meat", "2 bread, 2 meat"),
    ],
)
def test_a_harvest_adds_1_grain_to_any_and_1_cattle_to_two_or_more(before, after):
    assert round_end(1, blue=holding(before)).goods("blue") == tokens(after)


def test_some_round_cards_have_no_harvest():
    assert round_end(1, 3, red=holding("1 grain, 2 cattle")).goods("red") == tokens("1 grain, 2 cattle")


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 4), (6, 8), (7, 8)])
def test_the_feedlot_doubles_the_harvest_of_its_owners_herd_of_2_to_6(before, after):
    game = round_end(1, red=holding(f"{before} cattle", "feedlot"), blue=holding("2 cattle"))
    assert (game.goods("red"), game.goods("blue")) == ({"cattle": after}, {"cattle": 3})


def test_ships_lower_the_food_due_and_their_surplus_is_lost():
    game = round_end(4, red=holding("3 fish", "card_1"), blue=holding("", IRON_SHIP, STEEL_SHIP))
    assert (game.food_due("red"), game.food_due("blue")) == (7 - 4, 0)
    game.play("red", feed("3 fish")).play("blue", feed())
    assert (game.goods("red"), game.goods("blue"), game.loans("red")) == ({}, {}, 0)


def test_feeding_takes_any_mix_of_food_and_francs_with_no_token_to_spare():
    game = round_end(4, red=holding("7 franc, 2 fish, 2 smoked_fish, 2 bread, 3 meat, 9 grain"))
    accepted = ["7 franc", "3 meat", "1 meat, 2 bread", "2 smoked_fish, 2 fish, 1 franc"]
    refused = ["", "2 meat", "2 smoked_fish, 1 bread", "3 meat, 1 fish", "2 meat, 1 grain", "7 fish"]
    assert [food for food in accepted + refused if game.allows("red", feed(food))] == accepted


@pytest.mark.parametrize(("fish", "loans", "francs"), [(7, 1, 3), (4, 1, 0), (3, 2, 3), (0, 2, 0)])
def test_a_player_who_falls_short_gives_up_all_food_and_takes_the_fewest_loans(fish, loans, francs):
    game = round_end(5, red=holding(f"{fish} fish, 1 franc", "fishery"))
    assert not game.allows("red", feed(f"{fish} fish"))
    assert not fish or not game.allows("red", feed("1 franc"))
    game.play("red", feed(f"{fish} fish, 1 franc"))
    assert (game.goods("red"), game.loans("red")) == (tokens(f"{francs} franc"), loans)
    assert game.place("fishery") == "red"


def test_there_is_no_limit_on_loans():
    game = round_end(14, red=holding(loans=11)).play("red", feed())
    assert game.loans("red") == 11 + 5


def test_a_player_may_sell_or_repay_before_feeding_but_not_buy():
    game = round_end(1, red=holding("3 franc", "fishery", loans=1)).play("red", sell("fishery"))
    assert not game.allows("red", buy("building_firm_b1"))
    game.play("red", repay(), feed("3 franc"))
    assert (game.goods("red"), game.loans("red")) == ({}, 0)


def test_a_ship_sold_during_feeding_still_feeds_that_round():
    game = round_end(4, red=holding("1 fish", WOODEN_SHIP))
    game.play("red", sell(WOODEN_SHIP), feed("1 fish, 2 franc"))
    assert (game.goods("red"), game.loans("red")) == ({}, 0)


def test_the_town_builds_the_lowest_top_proposal_after_feeding_even_one_without_a_cost():
    game = round_end(2, piles=[["colliery"], ["clay_mound", "tannery"], ["wharf_12"]])
    assert game.cards_of("town") == FIRMS
    assert game.feed_all().cards_of("town") == FIRMS | {"clay_mound"}
    assert game.piles == [["colliery"], ["tannery"], ["wharf_12"]]


def test_a_special_building_goes_to_the_town_to_be_used_or_bought_from_the_next_turn():
    game = round_end(3, specials=["farm", "zoo"], blue=holding("20 franc")).feed_all()
    assert game.cards_of("town") == FIRMS | {"farm"} and game.now.specials_left == 5
    assert game.allows("blue", use("farm", fee="1 franc")) and game.allows("blue", buy("farm"))


def test_the_town_builds_nothing_without_a_symbol_or_without_a_card():
    assert round_end(1).feed_all().cards_of("town") == FIRMS
    assert round_end(2, piles=[]).feed_all().cards_of("town") == FIRMS
    game = round_end(3)
    game.now.specials_left = 0
    assert game.feed_all().cards_of("town") == FIRMS


def test_the_special_symbol_does_nothing_in_the_shortened_game():
    game = deal(2, "short", variant={"rounds": {"card_2": {"town": ["special"] * 5}}})
    begin_turn(game.now, game.rules)
    begin_round_end(game.now, game.rules)
    game.play("red", feed()).play("blue", feed())
    assert game.cards_of("town") == FIRMS | {"marketplace"}


def test_the_round_card_becomes_a_ship_on_top_of_its_pile_even_after_the_last_round():
    assert round_end(2, town=["card_1"]).feed_all().top_ships == ["card_2", None, None, None]
    assert round_end(14).feed_all().top_ships == [None, None, None, "card_20"]


def test_worked_example_of_feeding_loans_and_interest():
    game = round_end(
        5,
        piles=[["abattoir"], ["smokehouse"], ["brickworks"]],
        red=holding("1 fish, 1 franc, 1 grain, 1 cattle", "card_1"),
        blue=holding("4 meat, 3 cattle"),
    )
    game.play("red", feed("1 fish, 1 franc"))
    assert (game.goods("red"), game.loans("red")) == (tokens("1 franc, 2 grain, 1 cattle"), 1)
    assert not game.allows("blue", feed())
    game.play("blue", feed("3 meat"))
    assert game.goods("blue") == tokens("1 meat, 4 cattle")
    assert game.place("smokehouse") == "town" and game.table.card(game.top_ships[0]).value == 6

    game.skip_turn()
    game.skip_turn()
    penniless = game.copy()
    game.play("red", PAY_INTEREST)
    assert (game.goods("red"), game.goods("blue")) == (
        tokens("2 grain, 1 cattle"),
        tokens("1 meat, 4 cattle"),
    )
    penniless.now.goods[0] = 0
    penniless.play("red", PAY_INTEREST)
    assert (penniless.goods("red"), penniless.loans("red")) == ({"franc": 3}, 2)


def test_each_player_takes_one_final_action_with_no_supply_interest_harvest_or_feeding():
    debtor = holding("15 franc, 1 grain", loans=1)
    game = round_end(18, 3, offers="1 wood, 1 clay, 1 iron", red=debtor, blue=debtor, green=debtor).feed_all()
    for seat, offer in (("red", "wood"), ("blue", "clay"), ("green", "iron")):
        assert game.now.status == PLAYING
        game.play(seat, take(offer), END_TURN)
        assert (game.goods(seat), game.loans(seat)) == ({"grain": 1, offer: 1}, 1)
    assert (game.now.status, game.offers) == (FINISHED, {})


def test_the_final_actions_allow_selling_repaying_and_building_but_no_buying_and_fees_are_due():
    goods = "30 franc, 5 wood, 1 coal"
    settings = {"town": ["wharf_12", WOODEN_SHIP], "piles": [["marketplace"]]}
    game = final_actions(red=holding(goods, "fishery", loans=1), **settings)
    for card in ("wharf_12", WOODEN_SHIP, "marketplace"):
        assert not game.allows("red", buy(card))
    assert game.allows("red", sell("fishery")) and game.allows("red", repay())
    assert game.allows("red", use("building_firm_b1", target="marketplace", give="2 wood"))
    launch = use("wharf_12", target=WOODEN_SHIP, give="5 wood", fuel="1 coal")
    assert not game.allows("red", launch) and game.allows("red", launch | {"fee": "2 franc"})


def test_other_discs_do_not_block_in_the_final_actions():
    game = final_actions(3, town=["fishery"], green=holding(at="fishery"))
    game.play("red", use("fishery"), END_TURN).play("blue", use("fishery"), END_TURN)
    assert game.goods("red") == game.goods("blue") == {"fish": 3}
    assert not game.allows("green", use("fishery"))


def test_the_building_where_ones_disc_stood_is_barred_in_the_final_action_even_if_sold():
    game = final_actions(red=holding("", "fishery", at="fishery")).play("red", sell("fishery"))
    assert game.disc("red") is None and not game.allows("red", use("fishery"))
