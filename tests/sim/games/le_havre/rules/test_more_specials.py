"""A worked example of each further special building."""

import pytest

from sim.games.le_havre.rules.state import AFTER_ACTION
from tests.sim.games.le_havre import harness
from tests.sim.games.le_havre.harness import (
    DECLINE,
    LUXURY_LINER,
    PAY_INTEREST,
    WOODEN_SHIP,
    buy,
    choose,
    holding,
    sell,
    table_of,
    take,
    tokens,
    use,
)

MORE = {"options": {"more_specials": True}}
FOOD_1, FOOD_2, FRANC_1, CLOSED = {"food": 1}, {"food": 2}, {"franc": 1}, {}
# Set, value, price, type, hammers, fishing symbols and fee.
PRINTED = {
    "biofuel_facility": ("hameau", 8, 8, "industrial", 1, 0, CLOSED),
    "blast_furnace": ("hameau", 10, 10, "industrial", 0, 0, {"food": 3, "franc": 2}),
    "cattle_drive": ("promo", 4, 4, "none", 0, 0, FOOD_1),
    "cattle_market": ("hameau", 8, 8, "public", 0, 0, FOOD_2),
    "clay_company": ("hameau", 6, 6, "craftsman", 0, 0, FOOD_1),
    "cobblers": ("hameau", 6, 6, "craftsman", 0, 0, FOOD_1),
    "department_of_agriculture": ("hameau", 6, 6, "public", 0, 0, FRANC_1),
    "dunny": ("promo", 14, 14, "public", 0, 0, CLOSED),
    "emporium": ("hameau", 6, 6, "economic", 0, 0, FRANC_1),
    "fishermans_hut": ("hameau", 4, 6, "craftsman", 0, 1, {}),
    "flea_market": ("hameau", 2, 2, "none", 1, 1, {}),
    "fur_factory": ("hameau", 6, 6, "craftsman", 0, 0, FOOD_1),
    "fur_industry": ("hameau", 8, 8, "industrial", 0, 0, FOOD_2),
    "hides_trader": ("hameau", 6, 6, "economic", 0, 0, FOOD_1),
    "inn": ("hameau", 4, 4, "economic", 0, 0, {"food": 2, "franc": 1}),
    "logging_camp": ("promo", 6, 6, "none", 1, 1, {}),
    "lumber_mill": ("hameau", 6, 8, "craftsman", 1, 0, CLOSED),
    "major_corporation": ("hameau", 20, 20, "economic", 0, 0, {"franc": 3}),
    "ms_dagmar": ("promo", 50, 50, "ship", 0, 0, CLOSED),
    "ranch": ("hameau", 6, 10, "economic", 0, 0, CLOSED),
    "rattletrap_car": ("hameau", 0, None, "public", 0, 0, CLOSED),  # its -2 is scored by an ability
    "souvenir_shop": ("hameau", 8, 10, "economic", 0, 0, CLOSED),
    "stock_market": ("hameau", 6, 12, "economic", 0, 0, CLOSED),
    "trading_firm": ("hameau", 6, 6, "economic", 0, 0, FOOD_1),
    "wainwrights": ("hameau", 6, 6, "craftsman", 0, 0, FOOD_1),
    "wholesale_bakery": ("hameau", 8, 8, "economic", 0, 0, FOOD_1),
    "wreckers": ("hameau", 6, 6, "industrial", 0, 0, FRANC_1),
}


def position(players=3, **settings):
    return harness.position(players, variant=MORE, **settings)


def inside(card, goods, *cards, **settings):
    """Red has just entered a building of their own."""
    return position(red=holding(goods, card, *cards), **settings).play("red", use(card))


def test_the_cards_have_their_figures_and_say_where_those_are_from():
    cards = {
        key: card
        for key, card in table_of(2, variant=MORE).rulebook.buildings.items()
        if card.expansion != "none"
    }
    assert {
        key: (card.expansion, card.value, card.price, card.type, card.hammers, card.fishing, card.entry)
        for key, card in cards.items()
    } == PRINTED
    assert {(card.provenance, *card.sources) for card in cards.values()} == {("single-source", "kobiela")}
    solo = {card.id for card in table_of(1, variant=MORE).cards}
    assert set(cards) - solo == {"cattle_drive", "souvenir_shop", "stock_market"}


@pytest.mark.parametrize(
    ("card", "held", "times", "given", "left"),
    [
        ("clay_company", "2 wood, 1 clay, 1 brick", 2, "2 wood, 1 clay, 1 brick", "6 franc"),
        ("cobblers", "3 leather", 3, "3 leather", "6 bread, 6 franc"),
        ("fur_industry", "3 hides, 10 franc", 1, "3 hides, 10 franc", "22 franc"),
        ("hides_trader", "7 hides", 1, "6 hides", "1 hides, 18 franc"),
        ("wholesale_bakery", "9 bread", 9, "9 bread", "18 franc"),
    ],
)
def test_a_conversion(card, held, times, given, left):
    game = position(red=holding(held, card)).play("red", use(card, times=times, give=given))
    assert game.goods("red") == tokens(left)


@pytest.mark.parametrize(
    ("card", "held", "too_much", "legal", "left"),
    [
        ("blast_furnace", "3 coke", choose(7, fuel="3 coke"), choose(6, fuel="2 coke"), "1 coke, 6 iron"),
        ("logging_camp", "3 meat", choose(8, food="3 meat"), choose(7, food="3 meat"), "7 wood"),
        (
            "wreckers",
            "5 bread",
            choose(3, food="5 bread"),
            choose(2, food="3 bread"),
            "2 bread, 4 wood, 4 clay, 2 iron",
        ),
        (
            "fur_factory",
            "5 hides, 2 leather",
            choose(5, give="5 hides"),
            choose(4, give="4 hides"),
            "1 hides, 2 leather, 16 franc",
        ),
        (
            "wainwrights",
            "6 wood, 1 iron, 1 steel",
            choose(3, give="6 wood"),
            choose(2, give="4 wood"),
            "2 wood, 1 iron, 1 steel, 10 franc",
        ),
        (
            "emporium",
            "10 franc",
            choose(get_any="2 brick"),
            choose(get_any="1 steel, 1 coke, 1 brick"),
            "1 franc, 1 steel, 1 coke, 1 brick",
        ),
        (
            "major_corporation",
            "3 franc, 1 steel, 2 fish",
            choose(get_any="1 wood"),
            choose(get_any="1 steel, 1 fish"),
            "2 steel, 3 fish",
        ),
        (
            "trading_firm",
            "2 coke, 3 coal",
            choose(give_any="2 coke", get_any="1 steel"),
            choose(give_any="2 coke, 2 coal", get_any="2 steel"),
            "1 coal, 2 steel",
        ),
    ],
)
def test_a_visit_with_one_choice(card, held, too_much, legal, left):
    game = inside(card, held)
    assert not game.allows("red", too_much) and not game.allows("red", DECLINE)
    assert game.play("red", legal).goods("red") == tokens(left)
    assert game.now.phase == AFTER_ACTION


def test_the_trading_firm_takes_four_goods_and_gives_none_of_their_kinds_back():
    game = inside("trading_firm", "5 fish, 1 iron")
    assert not game.allows("red", choose(give_any="5 fish", get_any="1 coke"))
    assert not game.allows("red", choose(give_any="1 fish, 1 iron", get_any="3 fish"))
    assert game.allows("red", choose(give_any="1 fish, 1 iron", get_any="1 wood, 1 brick"))


def test_the_biofuel_facility_burns_grain_for_shipping_only():
    game = position(
        red=holding(
            "3 grain, 1 wood, 2 steel", "biofuel_facility", "shipping_line", "blast_furnace", WOODEN_SHIP
        )
    )
    assert not game.copy().allows("red", use("blast_furnace"))
    game.play("red", use("shipping_line", ships=[1, 0, 0, 0], fuel="1 grain, 1 wood", give="2 steel"))
    assert game.goods("red") == tokens("2 grain, 16 franc")


def test_the_cattle_drive_takes_one_from_each_or_two_in_a_game_for_two():
    game = inside("cattle_drive", "", blue=holding("3 cattle"), green=holding("1 cattle"))
    assert [game.goods(seat) for seat in ("red", "blue", "green")] == [{"cattle": 2}, {"cattle": 2}, {}]
    assert inside("cattle_drive", "", players=2, blue=holding("3 cattle")).goods("red") == {"cattle": 2}
    assert not position(red=holding("4 cattle", "cattle_drive")).allows("red", use("cattle_drive"))


def test_the_cattle_market_buys_or_sells_but_never_both():
    bought = inside("cattle_market", "8 franc, 2 cattle").play("red", choose(7, give="7 franc"))
    assert bought.goods("red") == tokens("1 franc, 9 cattle") and bought.now.phase == AFTER_ACTION
    sold = inside("cattle_market", "8 franc, 2 cattle").play("red", DECLINE, choose(2, give="2 cattle"))
    assert sold.goods("red") == {"franc": 14}


def test_the_department_of_agriculture_counts_economic_and_craftsman_buildings():
    assert inside("department_of_agriculture", "", "bank", "fishery", "joinery").goods("red") == tokens(
        "1 meat, 2 bread"
    )
    assert not position(red=holding("", "department_of_agriculture")).allows(
        "red", use("department_of_agriculture")
    )


def test_the_dunny_covers_the_highest_proposal_and_is_built_from_a_brick():
    rules = table_of(2, variant=MORE).packed_rules[0]
    turned_up = rules.round_town.tolist().index(2)
    piles = [["fishery"], ["bank"], ["colliery"]]
    game = harness.round_end(
        turned_up,
        variant=MORE,
        specials=["dunny"],
        piles=piles,
        red=holding("1 brick"),
        blue=holding("1 brick"),
    )
    assert game.feed_all().piles == [["fishery"], ["dunny", "bank"], ["colliery"]]
    firm = game.id_of(0)
    assert game.play(seat := game.to_move, use(firm, target="dunny", give="1 brick")).place("dunny") == seat


def test_the_fishermans_hut_adds_half_and_feeds_its_owner_each_round():
    assert inside("fishermans_hut", "7 fish").goods("red") == {"fish": 10}
    for players, fish in ((2, 2), (3, 1)):
        game = harness.round_end(1, players, variant=MORE, blue=holding("", "fishermans_hut"))
        assert (game.goods("red"), game.goods("blue")) == ({}, {"fish": fish})


def test_the_flea_market_gives_one_offer_of_two_and_every_offer_of_one():
    game = inside("flea_market", "", offers="1 franc, 2 fish, 2 wood, 3 clay, 1 iron")
    assert not any(
        game.allows("red", move) for move in (DECLINE, choose(offers="clay"), choose(offers="fish wood"))
    )
    assert game.play("red", choose(offers="wood")).goods("red") == tokens("1 franc, 2 wood, 1 iron")
    assert not position(red=holding("", "flea_market"), offers="1 iron").allows("red", use("flea_market"))


def test_the_inn_smokes_fish_and_sells_two_meat():
    game = inside("inn", "5 fish, 3 meat").play("red", choose(5, give="5 fish"))
    assert not game.allows("red", choose(3, give="3 meat")) and game.allows("red", DECLINE)
    assert game.play("red", choose(2, give="2 meat")).goods("red") == tokens("5 smoked_fish, 1 meat, 8 franc")


def test_the_lumber_mill_adds_to_the_sawmill_and_leaves_ships_alone():
    red = holding("7 wood, 1 coal", "lumber_mill", "sawmill", "wharf_12")
    game = position(red=red, piles=[["joinery"], [], []], town=[WOODEN_SHIP])
    assert not game.allows("red", use("wharf_12", target=WOODEN_SHIP, give="4 wood", fuel="1 coal"))
    assert game.play("red", use("sawmill", target="joinery", give="1 wood")).place("joinery") == "red"


def test_the_ms_dagmar_is_swapped_for_a_liner_at_a_modern_wharf():
    game = position(red=holding("1 brick", "wharf_12", LUXURY_LINER), town=["ms_dagmar"])
    swap = use("wharf_12", target="ms_dagmar", given_ship=LUXURY_LINER)
    assert not game.allows("red", swap)
    game.play("red", swap | {"give": "1 brick"})
    assert (game.place("ms_dagmar"), game.place(LUXURY_LINER), game.row("red").ships) == ("red", "gone", 1)
    assert game.now.modernised


def test_the_ranch_scores_six_for_each_cattle():
    assert position(red=holding("3 cattle, 2 meat", "ranch")).row("red").score == 6 + 18


def test_the_rattletrap_car_goes_to_the_first_to_gain_iron_and_stays():
    game = position(town=["rattletrap_car"], offers="1 iron, 1 wood", blue=holding("", "ironworks"))
    assert game.copy().play("red", take("wood")).place("rattletrap_car") == "town"
    game.play("red", take("iron"))
    assert game.row("red").score == -2 and not game.allows("red", sell("rattletrap_car"))
    assert game.play("red", harness.END_TURN).play("blue", use("ironworks")).place("rattletrap_car") == "red"


def test_the_souvenir_shop_earns_from_visits_to_its_owners_buildings():
    game = position(blue=holding("", "souvenir_shop", "fishery"), town=["clay_mound"], red=holding("1 fish"))
    assert game.copy().play("red", use("clay_mound", fee="1 fish")).goods("blue") == {}
    assert game.play("red", use("fishery")).goods("blue") == {"franc": 1}


def test_the_stock_market_waives_interest_and_earns_from_the_franc_offer_and_the_bank():
    def francs_after(*moves, **settings):
        red = holding("40 franc, 4 brick, 1 steel", "flea_market")
        game = position(red=red, blue=holding("", "stock_market"), offers="1 franc, 2 wood", **settings)
        return game.play("red", *moves).goods("blue").get("franc", 0)

    pile = [["bank"], [], []]
    assert (francs_after(take("franc")), francs_after(take("wood"))) == (1, 0)
    assert francs_after(use("flea_market"), choose(offers="wood")) == 1
    assert (francs_after(buy("bank"), piles=pile), francs_after(buy("bank"), town=["bank"])) == (3, 0)
    assert francs_after(use(position().id_of(0), target="bank", give="4 brick, 1 steel"), piles=pile) == 3
    game = position(turn=1, red=holding("", "stock_market", loans=2))
    game.skip_turn()
    assert (game.play("red", PAY_INTEREST).goods("red"), game.loans("red")) == ({}, 2)
