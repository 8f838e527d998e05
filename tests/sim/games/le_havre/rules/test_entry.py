"""A turn's main action: offers, discs, entry fees, and what counts as payment."""

import pytest

from tests.sim.games.le_havre.harness import (
    END_TURN,
    STEEL_SHIP,
    buy,
    holding,
    position,
    repay,
    sell,
    take,
    tokens,
    use,
)

FISHERY = use("fishery")


def test_a_turn_has_exactly_one_main_action():
    game = position(town=["fishery"], offers="1 wood, 1 clay")
    assert not game.allows("red", END_TURN)
    game.play("red", take("wood"))
    assert not game.allows("red", take("clay")) and not game.allows("red", FISHERY)
    assert game.play("red", END_TURN).to_move == "blue"


def test_only_the_player_whose_turn_it_is_moves():
    game = position(offers="1 wood", blue=holding("9 franc", "fishery", loans=1))
    for move in (take("wood"), buy("building_firm_b1"), sell("fishery"), repay()):
        assert not game.allows("blue", move)


def test_buying_selling_and_repaying_are_free_before_and_after_the_main_action():
    game = position(offers="1 wood", red=holding("20 franc", "fishery", "tannery", loans=2))
    game.play("red", buy("building_firm_b1"), sell("fishery"), repay(), take("wood"))
    game.play("red", buy("building_firm_b2"), sell("tannery"), repay(), END_TURN)
    assert game.goods("red") == tokens(f"{20 - 4 + 5 - 5 - 6 + 6 - 5} franc, 1 wood")


def test_the_supply_step_adds_the_next_tiles_two_items_to_the_offers():
    game = position(offers="1 wood, 2 fish").play("red", take("wood"), END_TURN)
    assert game.offers == tokens("3 fish, 1 clay")


@pytest.mark.parametrize("offer", ["franc", "fish", "wood", "clay", "iron", "grain", "cattle"])
def test_an_offer_is_taken_whole_and_an_empty_one_not_at_all(offer):
    assert not position().allows("red", take(offer))
    game = position(offers=f"300 {offer}").play("red", take(offer))
    assert (game.goods("red"), game.offers) == ({offer: 300}, {})


@pytest.mark.parametrize("good", ["coal", "hides"])
def test_coal_and_hides_have_no_offer(good):
    assert not position(offers="1 franc, 1 cattle").allows("red", take(good))


def test_a_disc_stays_and_blocks_while_its_player_takes_offers():
    game = position(2, town=["fishery"], offers="1 wood", red=holding(at="fishery"))
    game.play("red", take("wood"), END_TURN)
    assert game.disc("red") == "fishery" and not game.allows("blue", FISHERY)


@pytest.mark.parametrize("players", [1, 2])
def test_a_player_cannot_use_the_building_that_their_own_disc_stands_on(players):
    game = position(players, town=["farm"], offers="1 wood", red=holding("1 franc", "fishery", at="fishery"))
    assert not game.allows("red", FISHERY)
    for move, is_free in ((take("wood"), False), (use("farm", fee="1 franc"), True)):
        later = game.copy().play("red", move, END_TURN)
        if players == 2:
            later.skip_turn()
        assert later.allows("red", FISHERY) == is_free


def test_a_card_in_a_pile_cannot_be_used():
    assert not position(piles=[["fishery"]]).allows("red", FISHERY)
    assert not position(specials=["tavern"], red=holding("1 wood, 1 grain")).allows(
        "red", use("tavern", times=1, give="1 wood, 1 grain")
    )


def test_a_visitor_must_carry_out_the_action_and_cannot_enter_only_to_block():
    game = position(town=["charcoal_kiln"], piles=[["marketplace"]], red=holding("2 wood"))
    assert not game.allows("red", use("charcoal_kiln", times=0))
    assert not game.allows("red", use("building_firm_b1"))
    assert game.allows("red", use("charcoal_kiln", times=1, give="1 wood"))


def test_the_towns_fee_goes_to_the_supply():
    game = position(2, town=["colliery"], red=holding("2 fish"))
    assert not game.allows("red", use("colliery"))
    game.play("red", use("colliery", fee="2 fish"))
    assert (game.goods("red"), game.goods("blue"), game.disc("red")) == ({"coal": 3}, {}, "colliery")


def test_an_owner_is_paid_in_the_very_tokens_and_gives_no_change():
    game = position(red=holding("1 meat"), blue=holding("3 franc", "colliery"))
    game.play("red", use("colliery", fee="1 meat"))
    assert (game.goods("red"), game.goods("blue")) == ({"coal": 3}, tokens("3 franc, 1 meat"))


def test_ones_own_building_is_free():
    game = position(red=holding("2 fish", "colliery"))
    assert not game.allows("red", use("colliery", fee="2 fish"))
    assert game.play("red", use("colliery")).goods("red") == tokens("2 fish, 3 coal")


LARDER = "3 franc, 3 fish, 2 smoked_fish, 2 bread, 2 meat, 3 grain, 3 cattle, 3 wood"


@pytest.mark.parametrize(
    ("card", "accepted", "refused"),
    [
        pytest.param(
            "clay_mound",
            ["1 fish", "1 franc", "1 smoked_fish", "1 meat"],
            ["", "2 fish", "1 grain", "1 cattle", "1 fish, 1 wood", "1 meat, -1 fish"],
            id="1 food, and the player picks the mix",
        ),
        pytest.param(
            "colliery",
            ["2 fish", "1 fish, 1 franc", "2 franc", "1 smoked_fish", "1 bread", "1 meat"],
            ["1 fish", "1 franc", "3 fish", "1 bread, 1 fish", "2 grain"],
            id="2 food, with no token to spare",
        ),
        pytest.param(
            "ironworks",
            ["1 franc", "3 fish", "1 meat", "1 bread, 1 fish", "2 smoked_fish"],
            ["2 fish", "1 bread", "1 smoked_fish", "3 franc", "1 franc, 1 bread"],
            id="3 food or 1 franc",
        ),
        pytest.param(
            "smelter",
            ["2 franc"],
            ["1 franc", "3 franc", "2 fish", "1 meat", "1 franc, 1 fish"],
            id="2 francs, which food cannot pay",
        ),
    ],
)
def test_a_fee_is_paid_in_food_or_francs(card, accepted, refused):
    game = position(town=[card], red=holding(LARDER))
    assert [fee for fee in accepted + refused if game.allows("red", use(card, fee=fee))] == accepted


def test_a_fee_cannot_come_from_the_yield_a_ship_or_a_loan():
    game = position(town=["fishpond_and_wood", "plant_nursery"], red=holding("", STEEL_SHIP))
    for card, fee in (("fishpond_and_wood", "1 fish"), ("plant_nursery", "1 franc"), ("plant_nursery", "")):
        assert not game.allows("red", use(card, fee=fee))


def test_goods_paid_as_the_fee_are_not_there_for_the_action():
    move = use("fish_market", fee="1 fish", times=1, give="1 fish")
    assert not position(town=["fish_market"], red=holding("1 fish")).allows("red", move)
    assert position(town=["fish_market"], red=holding("2 fish")).allows("red", move)


def test_wood_gives_1_energy_charcoal_and_coal_3_coke_10_and_francs_none():
    game = position(red=holding("9 franc, 2 iron, 12 wood, 4 charcoal, 4 coal, 2 coke", "steel_mill"))
    accepted = ["10 wood", "1 coke", "3 coal, 1 wood", "3 charcoal, 1 wood", "2 coal, 2 charcoal"]
    refused = [
        "9 wood",
        "3 coal",
        "3 charcoal",
        "3 coal, 1 franc",
        "1 coke, 1 wood",
        "4 coal, 1 wood",
        "2 coke",
    ]
    allowed = [
        fuel
        for fuel in accepted + refused
        if game.allows("red", use("steel_mill", times=2, give="2 iron", fuel=fuel))
    ]
    assert allowed == accepted


def test_energy_is_added_up_and_rounded_up_and_gains_are_rounded_down():
    game = position(red=holding("5 grain, 3 wood", "bakehouse"))
    assert not game.allows("red", use("bakehouse", times=5, give="5 grain", fuel="2 wood"))
    game.play("red", use("bakehouse", times=5, give="5 grain", fuel="3 wood"))
    assert game.goods("red") == tokens("5 bread, 2 franc")


def test_spare_energy_is_not_carried_over_to_the_next_action():
    game = position(1, red=holding("1 grain, 1 clay, 1 coke", "bakehouse", "brickworks"))
    game.play("red", use("bakehouse", times=1, give="1 grain", fuel="1 coke"), END_TURN)
    assert game.goods("red") == tokens("1 bread, 1 clay")
    assert not game.allows("red", use("brickworks", times=1, give="1 clay"))
