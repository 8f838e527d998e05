import pytest

from sim.contract import BAN_OWN, BAN_USE, CASH_INSTEAD, GIFT, REMOVE
from sim.games.harbour.rules.interventions import is_due
from sim.games.table import Arm
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, play
from tests.sim.games.harbour.position import Position, table_for


def due(position, kind, card, at_round=0):
    return is_due(position.game, position.rules, position.arm(kind, card, at_round=at_round), 0)


def test_a_gift_is_a_purchase_without_the_payment_and_counts_towards_the_end():
    position = Position(["inn"], owns=[["pub", "ranch", "quarry"]], deck=["abbey"]).intervene(GIFT, "inn")
    assert (position.score(), position.centre[-1], position.game.ending) == (16 + 8, "abbey", 1)


def test_a_gift_takes_cards_from_the_deck_and_brings_a_bonus_action():
    position = Position().intervene(GIFT, "quick_fish_shop", other="pub")
    assert position.owns() == ["quick_fish_shop", "pub"] and "pub" not in position.deck
    assert position.visit("inn").visit("fish_market").actor == 1


def test_a_voucher_makes_up_the_shortfall_and_keeps_the_rest():
    position = Position(["inn", "bank"], ["lllll"]).intervene(CASH_INSTEAD, "abbey", amount=4).shop()
    assert not position.allows(card="bank", ship="l", voucher=5)
    assert not position.allows(card="inn", ship="l", voucher=4)
    assert position.play(card="inn", ship="l", voucher=2).game.voucher[0] == 2


def test_bans_bind_only_the_studied_seat():
    position = Position(["inn"], ["wwwssss"] * 2).intervene(BAN_OWN, "inn")
    assert position.allows_visit("inn") and not position.shop().allows(card="inn", ship="ws")
    assert position.play().shop().allows(card="inn", ship="ws")
    position = (
        Position(["inn"], ["fw"] * 2, boats=["boat_1"]).intervene(BAN_USE, "inn").intervene(BAN_OWN, "boat_1")
    )
    assert not position.allows_visit("inn") and not position.allows(boat="boat_1", give="fw")
    assert position.idle().allows_visit("inn") and position.allows(boat="boat_1", give="fw")


def test_a_removed_card_is_replaced():
    position = Position(["inn"], deck=["abbey"], boats=["boat_1"])
    position.game.next_boat = 8
    position.intervene(REMOVE, "inn").intervene(REMOVE, "boat_1")
    assert "inn" not in position.centre + position.deck
    assert (position.centre[-1], position.boats) == ("abbey", ["boat_9"])


def test_an_arm_falls_due_when_its_card_comes_up_but_a_gift_or_cash_not_in_the_last_turns():
    position = Position(["inn"], ["lllll"], [["pub", "ranch", "quarry"]], ["abbey"])
    assert due(position, GIFT, "inn") and not due(position, BAN_OWN, "abbey")
    position.shop().play(card="inn", ship="l")
    assert [due(position, kind, "abbey") for kind in (GIFT, CASH_INSTEAD, BAN_OWN)] == [False, False, True]


def test_at_round_falls_due_at_the_start_of_the_round_if_nobody_owns_the_card():
    position = Position(owns=[[], ["pub"]]).idle()
    assert not due(position, GIFT, "abbey", at_round=2)
    assert due(position.idle(), GIFT, "abbey", at_round=2) and not due(position, GIFT, "pub", at_round=2)
    assert not due(position.visit("inn"), GIFT, "abbey", at_round=2)


@pytest.fixture(scope="module")
def played():
    table = table_for(3, high_tide=True)
    vouchers = (Arm("cash_instead", "boat_1", amount=amount, at_round=1) for amount in (8, 0))
    arms = (Arm("gift", "inn", at_round=1), Arm("ban_own", "boat_1"), *vouchers)
    return table, play(
        Batch(table, (load_policy("tuned", table),) * 3, 3, 0, 300, arms=arms, with_cards=True)
    )


def test_the_rows_of_a_gift_and_a_ban(played):
    _, results = played
    gift, ban = results.subjects[1], results.subjects[2]
    assert (gift["owner"] == results.numbers % 3).all() and (gift["seat_value"] == 8).all()
    assert not gift["bought"].any()
    assert not ban["seat_gained_round"].any() and ban["bought"].any()


def test_the_bots_spend_a_voucher_and_an_empty_one_changes_nothing(played):
    _, results = played
    wins = results.of_studied_seat()["win"].mean(axis=1)
    assert wins[3] > wins[0] + 0.15
    assert (results.seats[4] == results.seats[0]).all()


def test_card_rows_add_up_to_the_seat_rows(played):
    table, results = played
    buildings, boats = results.cards[:, :57], results.cards[:, 57:]
    assert (boats["bought"].sum(axis=1) == results.seats["boats_hired"][0].sum(axis=1)).all()
    assert (boats["uses"] == boats["bought"] - (boats["owner"] >= 0)).all()
    assert (boats["payout"] == boats["uses"] * [card.value for card in table.cards[57:]]).all()
    assert (buildings["bought"].sum(axis=1) == results.seats["buildings"][0].sum(axis=1)).all()
    assert (
        (buildings["seat_value"] + buildings["seat_bonus"]).sum(axis=1)
        == results.of_studied_seat()["score"][0]
    ).all()
