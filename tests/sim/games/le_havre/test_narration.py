import pytest

from sim.contract import BAN_OWN, BAN_USE, GIFT, REMOVE
from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    PASS,
    PAY_INTEREST,
    build_again,
    buy,
    feed,
    final_actions,
    holding,
    position,
    repay,
    round_end,
    sell,
    take,
    use,
)

TOWN = [
    "bakehouse",
    "shipping_line",
    "wharf_12",
    "luxury_yacht",
    "haulage_firm",
    "local_court",
    "harbour_watch",
]


def harbour_town():
    return position(
        town=[*TOWN, "colliery"],
        piles=[["marketplace", "charcoal_kiln"], ["bank"]],
        offers="3 wood, 1 clay",
        red=holding("20 franc, 2 fish, 5 grain, 2 wood, 1 clay, 1 coal, 2 steel", IRON_SHIP, loans=2),
        blue=holding("", "fishery", at="colliery"),
    )


@pytest.mark.parametrize(
    ("move", "text"),
    [
        (take("wood"), "Takes 3 wood."),
        (buy("marketplace"), "Buys the Marketplace for 6 francs."),
        (sell(IRON_SHIP), "Sells the Iron Ship (card 10) for 3 francs."),
        (repay(2), "Repays 2 loans."),
        (use("fishery"), "Uses the Fishery. Gains 3 fish."),
        (
            use("bakehouse", fee="1 franc", times=5, give="5 grain", fuel="1 coal"),
            "Uses the Bakehouse for a fee of 1 franc. "
            "Hands in 5 grain; burns 1 coal; gains 2 francs and 5 bread.",
        ),
        (
            use("building_firm_b1", target="marketplace", give="2 wood"),
            "Uses the Building Firm B1. Builds the Marketplace from 2 wood.",
        ),
        (
            use("shipping_line", fee="2 fish", ships=[0, 1, 0, 0], give="2 steel", fuel="1 coal"),
            "Uses the Shipping Line for a fee of 2 fish. Ships 2 steel; burns 1 coal; gains 16 francs.",
        ),
        (
            use("wharf_12", fee="2 fish", target="luxury_yacht", given_ship=IRON_SHIP),
            "Uses the Wharf 12 for a fee of 2 fish. Swaps the Iron Ship (card 10) for the Luxury Yacht.",
        ),
        (
            use("haulage_firm", fee="1 fish", first_offer="wood"),
            "Uses the Haulage Firm for a fee of 1 fish. Gains 3 wood and 1 clay; pays 3 francs.",
        ),
        (use("local_court"), "Uses the Local Court. Gains 2 francs; cancels 1 loan."),
        (
            use("colliery", via="harbour_watch", via_fee="1 franc", evicted="blue", fee="2 fish"),
            "Has the Harbour Watch send the second player home. "
            "Uses the Colliery for a fee of 1 franc and 2 fish. "
            "Gains 3 coal.",
        ),
        (use("colliery"), "Makes an illegal move, which ends the game."),
    ],
)
def test_a_move_is_told_with_what_it_cost_and_brought(move, text):
    assert harbour_town().narrated("red", move).text == text


def test_a_second_build_and_the_next_supply_step_are_told():
    game = harbour_town().play(
        "red", use("construction_firm", fee="2 fish", target="marketplace", give="2 wood")
    )
    step = game.narrated("red", build_again("charcoal_kiln", "1 clay"))
    assert step.text == "Also builds the Charcoal Kiln from 1 clay."
    assert step.reason.startswith("The Construction Firm allows another building")
    assert game.narrated("red", END_TURN).text == "Ends the turn. The supply adds 1 fish and 1 clay."


def test_a_pass_is_told_as_a_pass():
    assert final_actions(town=["colliery"]).narrated("red", PASS).text == "Has no legal action, and passes."


def test_a_round_end_and_its_loans_are_told():
    game = position(
        2, turn=13, offers="1 clay", piles=[["fishery"]], red=holding("1 fish"), blue=holding("", IRON_SHIP)
    )
    step = game.play("blue", take("clay")).narrated("blue", END_TURN)
    assert step.text == "Ends the turn. Round 2 ends with a harvest."
    assert game.narrated("red", feed("1 fish")).text == "Owes 4 food and pays 1 fish. Takes 1 loan."
    assert game.narrated("blue", feed()).text == (
        "Owes no food. The town builds the Fishery. The Wooden Ship (card 2) goes on its pile. "
        "The supply adds 1 wood and 1 cattle."
    )
    game.skip_turn()
    game.skip_turn()
    assert game.narrated("red", PAY_INTEREST).text == "Pays 1 franc in interest."


def test_a_special_building_that_waits_and_the_final_actions_are_told():
    game = round_end(3, specials=["football_stadium"]).play("red", feed())
    assert "The Football Stadium is turned up, and has yet to be built." in game.narrated("blue", feed()).text
    assert round_end(7, 1).narrated("red", feed()).text.endswith("The final actions begin.")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (GIFT, "The study gives the first player the Charcoal Kiln."),
        (REMOVE, "The study removes the Charcoal Kiln."),
        (BAN_OWN, "The study bars the first player from owning the Charcoal Kiln."),
        (BAN_USE, "The study bars the first player from using the Charcoal Kiln."),
    ],
)
def test_an_intervention_is_told_apart_from_the_move_before_it(kind, text):
    step = harbour_town().narrated(
        "red", buy("marketplace"), then=lambda game: game.intervene("red", kind, "charcoal_kiln", amount=9)
    )
    assert step.text == f"Buys the Marketplace for 6 francs. {text}"


def test_a_step_shows_the_position_after_its_move():
    step = harbour_town().narrated("red", use("fishery"))
    assert (step.seat, step.round, step.goods[0]["fish"]) == (0, 1, 5)
    assert step.scores == [20 + 6 - 14, 10, 0, 0, 0]
    assert step.holdings[:2] == [["Iron Ship (card 10)", "2 loans"], ["Fishery (the first player here)"]]
    assert step.board["Offers"] == ["3 wood", "1 clay"]
    assert step.board["Proposal pile 1"] == ["Marketplace", "Charcoal Kiln"]


def test_a_repayment_says_what_it_saves():
    assert harbour_town().narrated("red", repay(2)).reason == (
        "It can spare 10 francs and still pay the next feeding. Its interest falls from 1 franc to 0."
    )
    assert harbour_town().narrated("red", repay(1)).reason.endswith("at the end would cost 7 francs.")


def test_a_sale_at_the_feeding_says_how_much_food_is_missing():
    game = position(2, turn=13, offers="1 clay", red=holding("", "fishery"))
    game.play("blue", take("clay")).play("blue", END_TURN)
    assert game.narrated("red", sell("fishery")).reason.startswith("It is 4 food short")


def test_the_final_repayment_is_told():
    game = final_actions(1, offers="1 clay", red=holding("11 franc", loans=3)).play("red", take("clay"))
    assert game.narrated("red", END_TURN).ending == (
        "The player repays 2 loans for 10 francs and loses 7 francs for 1 loan left unpaid."
    )
