import pytest

from sim.contract import BAN_OWN, BAN_USE, CASH_INSTEAD, GIFT, REMOVE
from sim.games.le_havre.rules.interventions import FORGIVE_LOAN
from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    PASS,
    WOODEN_SHIP,
    buy,
    feed,
    final_actions,
    holding,
    position,
    round_end,
    sell,
    take,
    use,
)

PILES = [["clay_mound", "colliery", "bank"], ["fishery"], ["tannery"]]


@pytest.mark.parametrize("kind", [GIFT, CASH_INSTEAD, BAN_OWN, BAN_USE, REMOVE])
def test_every_kind_falls_due_when_its_card_comes_to_the_top_of_a_pile(kind):
    game = position(piles=PILES, red=holding("12 franc"))
    game.now.appeared_round[:] = 0
    assert not game.is_due("blue", kind, "colliery")
    assert game.play("red", buy("clay_mound")).is_due("blue", kind, "colliery")
    # A ban on use holds whoever owns the card.
    assert game.play("red", buy("colliery")).is_due("blue", kind, "colliery") == (kind == BAN_USE)


@pytest.mark.parametrize("card", ["farm", "card_4"])
def test_a_special_building_or_a_ship_comes_up_at_a_round_end(card):
    game = round_end(3, specials=["farm"])
    assert not game.is_due("red", GIFT, card)
    assert game.feed_all().is_due("red", GIFT, card)


def test_a_timed_intervention_falls_due_at_the_start_of_its_round_if_nobody_owns_the_card():
    game = round_end(1, piles=PILES, red=holding("", "church"))
    assert not game.is_due("red", GIFT, "bank", at_round=2)
    game.feed_all()
    assert game.is_due("red", GIFT, "bank", at_round=2)
    assert not game.is_due("blue", GIFT, "church", at_round=2)
    game.skip_turn()
    assert not game.play("red", sell("church")).is_due("blue", GIFT, "church", at_round=2)


@pytest.mark.parametrize("card", ["colliery", "construction_firm", "farm", "card_1", "card_2", "card_20"])
def test_a_gift_takes_the_card_from_wherever_it_lies_for_nothing(card):
    game = position(piles=PILES, town=["card_1", "card_2"], specials=["farm"])
    game.intervene("blue", GIFT, card)
    assert (game.cards_of("blue"), game.goods("blue"), game.now.specials_left) == ({card}, {}, 6)


def test_a_ship_given_before_its_round_does_not_come_out_again():
    game = round_end(1)
    game.intervene("blue", GIFT, "card_1")
    assert (game.feed_all().place("card_1"), game.top_ships[0]) == ("blue", None)


def test_a_second_gift_is_not_taken_from_a_player():
    for other, owned in (("bank", {"fishery", "bank"}), ("church", {"fishery"})):
        game = position(piles=PILES, red=holding("", "church"))
        game.intervene("blue", GIFT, "fishery", other)
        assert game.cards_of("blue") == owned


def test_cash_instead_sends_the_card_to_the_town():
    game = position(piles=PILES)
    game.intervene("blue", CASH_INSTEAD, "fishery", amount=10)
    assert (game.goods("blue"), game.piles[1]) == ({"franc": 10}, [])


@pytest.mark.parametrize(
    ("card", "move"),
    [
        ("fishery", buy("fishery")),
        ("fishery", use("building_firm_b1", target="fishery", give="1 wood, 1 clay")),
        (WOODEN_SHIP, buy(WOODEN_SHIP)),
        (WOODEN_SHIP, use("wharf_12", target=WOODEN_SHIP, give="5 wood", fuel="1 coal")),
        ("luxury_yacht", use("wharf_12", target="luxury_yacht", given_ship=IRON_SHIP)),
    ],
)
def test_a_ban_on_owning_stops_one_seat_buying_building_or_swapping(card, move):
    for banned in ("red", "blue"):
        held = holding("14 franc, 5 wood, 1 clay, 1 coal", "wharf_12", IRON_SHIP)
        game = position(piles=PILES, town=[WOODEN_SHIP, "luxury_yacht"], red=held)
        game.intervene(banned, BAN_OWN, card)
        assert game.allows("red", move) == (banned != "red")


def test_each_ban_leaves_the_other_right_and_the_other_seats_alone():
    game = position(town=["fishery"], offers="1 wood", red=holding("10 franc"))
    owning = game.copy()
    owning.intervene("red", BAN_OWN, "fishery")
    assert owning.allows("red", use("fishery"))
    game.intervene("red", BAN_USE, "fishery")
    assert not game.play("red", buy("fishery")).allows("red", use("fishery"))
    assert game.play("red", take("wood"), END_TURN).allows("blue", use("fishery"))


def test_a_ban_on_use_holds_through_the_harbour_watch_and_can_force_a_pass():
    game = final_actions(
        town=["fishery"], red=holding("1 franc", "harbour_watch"), blue=holding(at="fishery")
    )
    evict = use("fishery", via="harbour_watch", evicted="blue")
    assert game.allows("red", evict) and not game.allows("red", PASS)
    game.intervene("red", BAN_USE, "fishery")
    assert not game.allows("red", evict) and game.allows("red", PASS)


def test_removing_a_card_uncovers_the_next_and_frees_its_visitor():
    game = position(piles=PILES, blue=holding(at="building_firm_b1"))
    game.intervene("red", REMOVE, "clay_mound")
    game.intervene("red", REMOVE, "building_firm_b1")
    assert (game.piles[0], game.place("building_firm_b1"), game.disc("blue")) == (PILES[0][1:], "gone", None)


def test_a_forgiven_loan_is_cancelled_once_taken_and_its_francs_are_kept():
    game = round_end(1, red=holding(loans=1))
    assert not game.is_due("red", FORGIVE_LOAN, amount=2)
    game.play("red", feed())
    assert game.is_due("red", FORGIVE_LOAN, amount=2) and not game.is_due("blue", FORGIVE_LOAN, amount=1)
    game.intervene("red", FORGIVE_LOAN, amount=2)
    row = game.row("red")
    assert (row.loans_taken, row.loans_cancelled, row.loans_left, game.goods("red")) == (
        2,
        1,
        1,
        {"franc": 1},
    )
