"""Building buildings and ships, and shipping goods."""

import pytest

from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    LUXURY_LINER,
    STEEL_SHIP,
    WOODEN_SHIP,
    build_again,
    buy,
    final_actions,
    holding,
    position,
    round_end,
    sell,
    tokens,
    use,
)

SHIPS = [WOODEN_SHIP, IRON_SHIP, STEEL_SHIP, LUXURY_LINER]
PILES = [["marketplace", "charcoal_kiln", "abattoir"], ["clay_mound", "tannery"], ["bakehouse"]]


def build(target, give, firm="building_firm_b1", **choices):
    return use(firm, target=target, give=give, **choices)


def launch(ship, give, fuel="1 coal", wharf="wharf_12", **choices):
    return use(wharf, target=ship, give=give, fuel=fuel, **choices)


@pytest.mark.parametrize(("firm", "fee"), [("building_firm_b1", ""), ("building_firm_b2", "1 fish")])
def test_a_building_firm_builds_one_top_card_which_the_player_owns_at_once(firm, fee):
    game = position(piles=PILES, red=holding(f"2 wood, 1 clay,{fee}"))
    game.play("red", build("marketplace", "2 wood", firm, fee=fee))
    assert (game.place("marketplace"), game.disc("red"), game.goods("red")) == ("red", firm, {"clay": 1})
    assert game.piles[0] == ["charcoal_kiln", "abattoir"]
    assert not game.allows("red", build_again("charcoal_kiln", "1 clay"))


def test_a_building_needs_exactly_its_cost_and_must_be_on_top():
    game = position(piles=PILES, red=holding("3 wood, 1 clay"))
    assert not game.allows("red", build("marketplace", "1 wood"))
    assert not game.allows("red", build("marketplace", "3 wood"))
    assert not game.allows("red", build("charcoal_kiln", "1 clay"))
    assert not game.allows("red", build("bakehouse", "2 clay"))


def test_a_card_without_a_cost_or_of_the_town_can_be_bought_but_not_built():
    game = position(town=["fishery"], piles=PILES, red=holding("10 franc, 1 wood, 1 clay"))
    assert not game.allows("red", build("clay_mound", "")) and game.allows("red", buy("clay_mound"))
    assert not game.allows("red", build("fishery", "1 wood, 1 clay")) and game.allows("red", buy("fishery"))


def test_a_firm_builds_no_ship_and_a_wharf_no_building():
    game = position(town=[WOODEN_SHIP], piles=PILES, red=holding("5 wood, 1 coal", "wharf_12"))
    assert not game.allows("red", build(WOODEN_SHIP, "5 wood", fuel="1 coal"))
    assert not game.allows("red", launch("marketplace", "2 wood", fuel=""))


def test_an_empty_proposal_pile_stays_empty():
    game = position(piles=PILES, red=holding("2 clay")).play("red", build("bakehouse", "2 clay"), END_TURN)
    assert game.piles == [*PILES[:2], []]


def test_the_construction_firm_builds_one_or_two_and_the_second_may_be_just_uncovered():
    game = position(piles=PILES, red=holding("2 fish, 2 wood, 3 clay"))
    game.play("red", build("marketplace", "2 wood", "construction_firm", fee="2 fish"))
    assert game.allows("red", END_TURN)
    game.play("red", build_again("charcoal_kiln", "1 clay"))
    assert game.cards_of("red") == {"marketplace", "charcoal_kiln"} and game.goods("red") == {"clay": 2}
    assert not game.allows("red", build_again("bakehouse", "2 clay"))


def test_a_player_may_buy_between_the_two_builds_except_in_the_final_actions():
    settings = {"piles": PILES, "red": holding("2 franc, 3 wood, 1 brick", "construction_firm")}
    first = build("marketplace", "2 wood", "construction_firm")
    game = position(**settings).play(
        "red", first, buy("clay_mound"), build_again("tannery", "1 wood, 1 brick")
    )
    assert game.place("tannery") == "red"
    assert not final_actions(**settings).play("red", first).allows("red", buy("clay_mound"))


def test_the_sawmill_saves_one_wood_and_builds_only_what_needs_wood():
    game = position(town=["sawmill"], piles=PILES, red=holding("2 wood, 2 clay"))
    assert not game.allows("red", build("bakehouse", "2 clay", "sawmill"))
    assert not game.allows("red", build("marketplace", "2 wood", "sawmill"))
    game.play("red", build("marketplace", "1 wood", "sawmill"))
    assert game.goods("red") == tokens("1 wood, 2 clay") and game.place("marketplace") == "red"


@pytest.mark.parametrize(
    ("card", "give", "is_legal"),
    [
        ("abattoir", "1 wood, 1 brick, 1 steel", True),
        ("bakehouse", "1 clay, 1 brick", True),
        ("abattoir", "1 charcoal, 1 clay, 1 iron", False),
        ("bank", "3 brick, 1 clay, 1 steel", False),
        ("bank", "4 brick, 1 iron", False),
    ],
)
def test_brick_may_replace_clay_and_steel_iron_but_not_the_reverse(card, give, is_legal):
    game = position(piles=[[card]], red=holding("1 wood, 1 charcoal, 2 clay, 4 brick, 1 iron, 1 steel"))
    assert game.allows("red", build(card, give)) == is_legal


@pytest.mark.parametrize(
    ("card", "give", "fuel", "is_legal"),
    [
        ("kiln", "1 brick", "1 wood", True),
        ("steelworks", "1 steel", "1 coke, 5 wood", True),
        ("brickworks", "1 brick", "1 wood", False),
        ("steel_mill", "1 steel", "5 wood", False),
    ],
)
def test_conversions_take_substitutes_except_at_the_brickworks_and_steel_mill(card, give, fuel, is_legal):
    game = position(red=holding("1 brick, 1 steel, 5 wood, 1 coke", card))
    assert game.allows("red", use(card, times=1, give=give, fuel=fuel)) == is_legal


@pytest.mark.parametrize(
    ("card", "give"),
    [("bakehouse", "1 clay"), ("charcoal_kiln", ""), ("tannery", "1 wood"), ("marketplace", "2 wood")],
)
def test_the_masons_guild_saves_its_owner_one_clay_or_brick_on_each_building(card, give):
    game = position(piles=[[card]], red=holding(give, "masons_guild")).play("red", build(card, give))
    assert game.place(card) == "red"


def test_the_masons_guild_helps_nobody_else_and_no_modernisation():
    game = position(piles=PILES, red=holding("1 clay"), blue=holding("", "masons_guild"))
    assert not game.allows("red", build("bakehouse", "1 clay"))
    game = position(town=[IRON_SHIP], red=holding("4 iron, 1 coal", "masons_guild", "wharf_12"))
    assert not game.allows("red", launch(IRON_SHIP, "4 iron"))


@pytest.mark.parametrize("wharf", ["wharf_12", "wharf_17"])
@pytest.mark.parametrize(
    ("ship", "give"),
    [
        (WOODEN_SHIP, "5 wood"),
        (IRON_SHIP, "4 iron, 1 brick"),
        (STEEL_SHIP, "2 steel, 1 brick"),
        (LUXURY_LINER, "3 steel, 1 brick"),
    ],
)
def test_a_wharf_builds_one_ship_for_its_fee_the_materials_and_3_energy(wharf, ship, give):
    game = position(town=[wharf, *SHIPS], red=holding(f"2 fish, 1 coal, {give}"))
    assert not game.allows("red", launch(ship, give, "", wharf, fee="2 fish"))
    game.play("red", launch(ship, give, "1 coal", wharf, fee="2 fish"))
    assert (game.place(ship), game.goods("red")) == ("red", {})


def test_a_wooden_ship_from_wood_alone_takes_eight():
    for wood, fuel, is_legal in ((7, "2 wood", False), (7, "3 wood", False), (8, "3 wood", True)):
        game = position(town=[WOODEN_SHIP], red=holding(f"{wood} wood", "wharf_12"))
        assert game.allows("red", launch(WOODEN_SHIP, "5 wood", fuel)) == is_legal


def test_only_the_top_ship_of_a_pile_can_be_built_or_bought():
    game = position(town=["card_1", "card_2"], red=holding("14 franc, 5 wood, 1 coal", "wharf_12"))
    for ship, is_legal in (("card_1", False), ("card_2", True), ("card_3", False)):
        assert game.allows("red", launch(ship, "5 wood")) == game.allows("red", buy(ship)) == is_legal


def test_one_visitors_brick_modernises_that_wharf_for_everybody_for_good():
    game = position(
        town=["wharf_17", "card_6", "card_8"],
        red=holding("2 fish, 4 iron, 1 brick, 1 coal"),
        blue=holding("2 fish, 4 iron, 1 brick, 1 coal", "wharf_12"),
    )
    assert not game.allows("red", launch("card_8", "4 iron", fee="2 fish"))
    game.play("red", launch("card_8", "4 iron, 1 brick", fee="2 fish"), END_TURN).play(
        "blue", sell("wharf_12")
    )
    assert game.allows("blue", launch("card_6", "4 iron", fee="2 fish"))
    assert not game.allows("blue", launch("card_6", "4 iron, 1 brick", fee="2 fish"))
    assert not game.allows("blue", launch("card_6", "4 iron", wharf="wharf_17", fee="2 fish"))


def test_a_wharf_is_not_modernised_with_a_wooden_ship_or_with_no_ship():
    goods = "5 wood, 4 iron, 1 brick, 2 coal"
    game = position(1, town=[WOODEN_SHIP, IRON_SHIP], red=holding(f"2 fish, {goods}", "wharf_12"))
    assert not game.allows("red", launch(WOODEN_SHIP, "5 wood, 1 brick"))
    assert not game.allows("red", use("wharf_12", give="1 brick"))
    game.play("red", launch(WOODEN_SHIP, "5 wood"), sell("wharf_12"), END_TURN)
    assert not game.allows("red", launch(IRON_SHIP, "4 iron", fee="2 fish"))
    assert game.allows("red", launch(IRON_SHIP, "4 iron, 1 brick", fee="2 fish"))


@pytest.mark.parametrize(
    ("ship", "food"),
    list(zip(SHIPS, [(5, 4, 3, 2, 1), (7, 5, 4, 3, 2), (10, 7, 6, 5, 3), (0, 0, 0, 0, 0)], strict=True)),
)
def test_a_ship_gives_food_by_the_number_of_players(ship, food):
    for players, last_round, due in zip(range(1, 6), (7, 14, 18, 20, 20), (35, 20, 15, 11, 6), strict=True):
        game = round_end(last_round, players, red=holding("", ship))
        assert game.food_due("red") == due - food[players - 1]


def ship_goods(give, ships, fuel="1 coal", **choices):
    return use("shipping_line", give=give, ships=ships, fuel=fuel, **choices)


@pytest.mark.parametrize(("type_index", "room"), list(enumerate([2, 3, 4, 0])))
def test_a_ship_carries_up_to_its_capacity(type_index, room):
    game = position(red=holding("9 steel, 1 coal", "shipping_line", SHIPS[type_index]))
    ships = [int(index == type_index) for index in range(4)]
    loads = [count for count in range(6) if game.allows("red", ship_goods(f"{count} steel", ships))]
    assert loads == list(range(1, room + 1))


@pytest.mark.parametrize(
    ("good", "francs"),
    tokens(
        "1 fish, 1 wood, 1 clay, 2 iron, 1 grain, 3 cattle, 3 coal, 2 hides, "
        "2 smoked_fish, 2 charcoal, 2 brick, 8 steel, 3 bread, 2 meat, 5 coke, 4 leather"
    ).items(),
)
def test_a_good_fetches_its_shipping_value_and_the_ship_stays(good, francs):
    fuel = "1 charcoal" if good == "coal" else "1 coal"
    game = position(red=holding(f"1 {good}, {fuel}", "shipping_line", WOODEN_SHIP))
    game.play("red", ship_goods(f"1 {good}", [1, 0, 0, 0], fuel))
    assert (game.goods("red"), game.place(WOODEN_SHIP)) == ({"franc": francs}, "red")


def test_each_ship_sails_once_for_3_energy_and_carries_no_francs_and_no_burnt_goods():
    game = position(red=holding("4 steel, 2 coal, 2 franc", "shipping_line", WOODEN_SHIP, IRON_SHIP))
    assert game.allows("red", ship_goods("4 steel", [1, 1, 0, 0], "2 coal"))
    assert not game.allows("red", ship_goods("4 steel", [1, 1, 0, 0], "1 coal"))
    assert not game.allows("red", ship_goods("4 steel", [2, 0, 0, 0], "2 coal"))
    assert not game.allows("red", ship_goods("1 steel, 1 franc", [1, 0, 0, 0]))
    assert not game.allows("red", ship_goods("2 coal", [1, 0, 0, 0]))


def test_worked_example_of_a_ship_and_then_a_shipment():
    goods = "1 meat, 2 smoked_fish, 3 iron, 5 steel, 1 brick, 2 coal, 1 coke, 3 leather"
    game = position(
        3,
        town=["shipping_line", IRON_SHIP],
        red=holding(goods, "card_1", "card_2"),
        blue=holding("", "wharf_12"),
    )
    game.play("red", launch(IRON_SHIP, "1 brick, 3 iron, 1 steel", fee="1 meat"), END_TURN)
    assert game.goods("blue") == {"meat": 1} and game.now.fleet_food[0] == 10
    game.skip_turn()
    game.skip_turn()
    game.play("red", ship_goods("4 steel, 3 leather", [2, 1, 0, 0], "1 coke", fee="1 smoked_fish"))
    assert game.goods("red") == tokens("44 franc, 1 smoked_fish, 1 coal")


def test_the_luxury_yacht_is_swapped_for_an_iron_ship_at_any_wharf():
    game = position(town=["luxury_yacht", "wharf_12"], red=holding("2 fish", IRON_SHIP, STEEL_SHIP))
    swap = use("wharf_12", fee="2 fish", target="luxury_yacht", given_ship=IRON_SHIP)
    assert not game.allows("red", swap | {"given_ship": STEEL_SHIP})
    assert not game.allows("red", swap | {"given_ship": "card_6"})
    game.play("red", swap)
    assert (game.place("luxury_yacht"), game.place(IRON_SHIP), game.goods("red")) == ("red", "gone", {})
    assert game.now.fleet_food[0] == 3 and not game.now.modernised


def test_the_luxury_yacht_is_swapped_only_from_the_town_and_carries_nothing():
    swap = use("wharf_12", target="luxury_yacht", given_ship=IRON_SHIP)
    for owner in ({}, {"blue": holding("", "luxury_yacht")}):
        assert not position(red=holding("", "wharf_12", IRON_SHIP), **owner).allows("red", swap)
    game = position(red=holding("1 steel, 1 coal", "shipping_line", "luxury_yacht"))
    for type_index in range(4):
        assert not game.allows("red", ship_goods("1 steel", [int(index == type_index) for index in range(4)]))


def test_the_football_stadium_waits_for_an_empty_pile_and_is_then_built_or_bought():
    goods = "60 franc, 1 wood, 2 brick, 2 iron"
    game = round_end(3, specials=["football_stadium"], piles=PILES, blue=holding(goods)).feed_all()
    stadium = build("football_stadium", "1 wood, 2 brick, 2 iron")
    assert game.place("football_stadium") == "waiting"
    assert not game.allows("blue", stadium) and not game.allows("blue", buy("football_stadium"))
    game.play("blue", buy("bakehouse"))
    assert game.piles[2] == ["football_stadium"] and game.allows("blue", buy("football_stadium"))
    assert game.play("blue", stadium).place("football_stadium") == "blue"


def test_the_football_stadium_fills_an_empty_pile_at_once_and_the_town_builds_it_as_number_31():
    game = round_end(3, specials=["football_stadium"], piles=[["church"]]).feed_all()
    assert game.piles == [["church"], ["football_stadium"], []]
    for piles, built in (
        ([["football_stadium"], ["church"]], "church"),
        ([["football_stadium"]], "football_stadium"),
    ):
        game = round_end(2, piles=piles).feed_all()
        assert game.place(built) == "town"
