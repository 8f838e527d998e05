"""The actions of the buildings, but for the firms, the wharves and the Shipping Line."""

import pytest

from sim.games.le_havre.cards.goods import ITEM_NAMES
from tests.sim.games.le_havre.harness import (
    END_TURN,
    IRON_SHIP,
    WOODEN_SHIP,
    final_actions,
    holding,
    order_specials,
    position,
    sell,
    table_of,
    tokens,
    use,
)

PLENTY = ", ".join(f"99 {name}" for name in ITEM_NAMES)
CRAFTSMEN = ["fishery", "joinery", "bakehouse", "charcoal_kiln", "smokehouse", "abattoir", "tannery", "kiln"]
STANDARD_GOODS = ["fish", "wood", "clay", "iron", "grain", "cattle", "coal", "hides"]


def visit(card, goods="", *cards, **settings):
    """Red, who holds just this, is about to use the town's building."""
    return position(town=[card], red=holding(goods, *cards), **settings)


def joined(*texts):
    total = {}
    for text in texts:
        for name, count in tokens(text).items():
            total[name] = total.get(name, 0) + count
    return ", ".join(f"{count} {name}" for name, count in total.items())


# The building, its fee, what the visitor owns, and what they gain.
GAINS = [
    ("fishery", "", "", "3 fish"),
    ("fishery", "", "smokehouse hunting_lodge", "6 fish"),
    ("hardware_store", "1 fish", "", "1 wood, 1 brick, 1 iron"),
    ("clay_mound", "1 fish", "", "3 clay"),
    ("clay_mound", "1 fish", "joinery ironworks", "5 clay"),
    ("colliery", "2 fish", "", "3 coal"),
    ("colliery", "2 fish", "joinery", "4 coal"),
    ("colliery", "2 fish", "joinery ironworks", "4 coal"),
    ("grocery_market", "1 franc", "", "1 fish, 1 smoked_fish, 1 grain, 1 bread, 1 cattle, 1 meat"),
    ("ironworks", "1 franc", "", "3 iron"),
    ("labour_exchange", "", "hunting_lodge fishery", "3 fish, 1 coal"),
    ("farm", "1 franc", "", "2 fish, 2 grain, 2 wood, 1 cattle, 1 hides"),
    ("iron_mine_and_coal_seam", "1 fish", "", "2 iron, 1 coal"),
    ("fishpond_and_wood", "1 franc", "", "3 fish, 3 wood"),
    ("plant_nursery", "1 fish", "", "4 wood, 3 franc"),
    ("smelter", "2 franc", "", "1 iron, 1 coal, 1 coke"),
    ("hunting_lodge", "1 fish", "", "2 hides, 3 meat"),
]


@pytest.mark.parametrize(("card", "fee", "owned", "gained"), GAINS)
def test_a_building_gives_its_goods(card, fee, owned, gained):
    game = visit(card, fee, *owned.split(), blue=holding("", "business_office"))
    assert not fee or not game.allows("red", use(card))
    assert game.play("red", use(card, fee=fee)).goods("red") == tokens(gained)


def test_the_labour_exchange_cannot_be_entered_without_a_symbol():
    assert not visit("labour_exchange").allows("red", use("labour_exchange"))


def test_the_ironworks_gives_a_fourth_iron_for_6_energy_and_no_fifth():
    game = position(red=holding("4 coal, 2 wood", "ironworks"))
    assert not game.allows("red", use("ironworks", times=1, fuel="1 coal, 2 wood"))
    assert not game.allows("red", use("ironworks", times=2, fuel="4 coal"))
    game.play("red", use("ironworks", times=1, fuel="2 coal"))
    assert game.goods("red") == tokens("4 iron, 2 coal, 2 wood")


def test_the_church_multiplies_5_bread_and_2_fish_once():
    for goods in ("4 bread, 9 fish", "9 bread, 1 fish, 9 smoked_fish"):
        assert not visit("church", goods).allows("red", use("church"))
    for before, after in (("5 bread, 2 fish", "10 bread, 5 fish"), ("10 bread, 4 fish", "15 bread, 7 fish")):
        assert visit("church", before).play("red", use("church")).goods("red") == tokens(after)


# The building, its fee, the times, what is handed in and burnt, what comes back, and the most times allowed.
CONVERSIONS = [
    ("joinery", "1 fish", 1, "1 wood", "", "5 franc", 3),
    ("joinery", "1 fish", 2, "2 wood", "", "6 franc", 3),
    ("joinery", "1 fish", 3, "3 wood", "", "7 franc", 3),
    ("bakehouse", "1 fish", 1, "1 grain", "1 wood", "1 bread", None),
    ("bakehouse", "1 fish", 20, "20 grain", "10 wood", "20 bread, 10 franc", None),
    ("charcoal_kiln", "", 9, "9 wood", "", "9 charcoal", None),
    ("smokehouse", "1 franc", 1, "1 fish", "1 wood", "1 smoked_fish", 6),
    ("smokehouse", "2 fish", 6, "6 fish", "1 wood", "6 smoked_fish, 3 franc", 6),
    ("abattoir", "2 franc", 9, "9 cattle", "", "9 meat, 4 hides", None),
    ("brickworks", "1 fish", 7, "7 clay", "4 wood", "7 brick, 3 franc", None),
    ("tannery", "", 4, "4 hides", "", "4 leather, 4 franc", 4),
    ("steel_mill", "2 franc", 3, "3 iron", "15 wood", "3 steel", None),
    ("cokery", "1 franc", 7, "7 coal", "", "7 coke, 7 franc", None),
    ("bakery", "1 fish", 6, "6 bread", "", "18 franc", 6),
    ("baguette_shop", "1 fish", 4, "4 bread, 4 meat", "", "24 franc", 4),
    ("clothing_industry", "1 franc", 5, "5 hides, 5 leather", "", "35 franc", None),
    ("fish_market", "1 fish", 7, "7 fish", "", "14 franc", 7),
    ("fish_restaurant", "1 fish", 9, "9 smoked_fish", "", "27 franc", None),
    ("forest_hut", "1 fish", 4, "4 wood, 4 meat", "", "20 franc", 4),
    ("diner", "1 fish", 3, "3 wood, 3 bread, 3 smoked_fish", "", "24 franc", 3),
    ("patisserie", "1 fish", 3, "3 grain, 3 bread", "", "15 franc", 3),
    ("leather_industry", "2 franc", 1, "3 leather, 14 franc", "", "30 franc", 1),
    ("kiln", "1 fish", 1, "1 clay", "1 wood", "3 brick", 1),
    ("furniture_factory", "2 fish", 5, "5 wood, 5 leather", "", "30 franc", None),
    ("tavern", "", 4, "4 wood, 4 grain", "", "12 franc", 4),
    ("schnaps_distillery", "1 fish", 4, "4 grain", "", "8 franc", 4),
    ("steelworks", "1 franc", 1, "1 iron", "15 wood", "2 steel", 1),
    ("steakhouse", "1 fish", 4, "4 meat, 4 charcoal", "", "24 franc", 4),
    ("brick_manufacturer", "2 franc", 1, "3 brick, 10 franc", "", "24 franc", 1),
]
every_conversion = pytest.mark.parametrize(
    ("card", "fee", "times", "give", "fuel", "gained", "limit"),
    CONVERSIONS,
    ids=[f"{card} {times}" for card, _, times, *_ in CONVERSIONS],
)


@every_conversion
def test_a_conversion_takes_all_its_inputs_and_gives_its_yield(card, fee, times, give, fuel, gained, limit):
    move, goods = use(card, fee=fee, times=times, give=give, fuel=fuel), joined(fee, give, fuel)
    assert visit(card, goods).play("red", move).goods("red") == tokens(gained)
    for name in tokens(goods):
        assert not visit(card, joined(goods, f"-1 {name}")).allows("red", move), name
    for part in ("fee", "give", "fuel"):
        for name in tokens(move[part]):
            assert not visit(card, PLENTY).allows("red", move | {part: joined(move[part], f"-1 {name}")})


@every_conversion
def test_a_conversion_is_made_at_least_once_and_up_to_its_limit(card, fee, times, give, fuel, gained, limit):
    game = visit(card, PLENTY)

    def can_make(count):
        inputs = ", ".join(f"{total // times * count} {name}" for name, total in tokens(give).items())
        fuels = ["", fuel, f"{count // 2} wood", "15 coke"]
        return any(
            game.allows("red", use(card, fee=fee, times=count, give=inputs, fuel=each)) for each in fuels
        )

    assert not can_make(0)
    assert can_make(30) if limit is None else can_make(limit) and not can_make(limit + 1)


def test_the_coal_trader_sells_1_charcoal_and_up_to_5_coal_for_one_sum_of_food():
    def trade(charcoal, coal, food):
        return use("coal_trader", fee="1 fish", times=charcoal, second=coal, food=food)

    game = visit("coal_trader", "1 fish, 4 meat, 1 franc")
    assert game.allows("red", trade(1, 0, "1 franc")) and game.allows("red", trade(0, 3, "2 meat"))
    for move in (trade(0, 0, ""), trade(2, 0, "1 meat"), trade(0, 6, "4 meat"), trade(1, 3, "2 meat")):
        assert not game.allows("red", move)
    assert game.allows("red", trade(1, 1, "1 meat"))
    assert game.play("red", trade(1, 5, "4 meat")).goods("red") == tokens("1 charcoal, 5 coal, 1 franc")


def test_the_furriery_trades_any_hides_for_bread_and_buys_up_to_2_leather():
    def trade(hides, leather):
        return use(
            "furriery", fee="1 fish", times=hides, second=leather, give=f"{hides} hides, {leather} leather"
        )

    game = visit("furriery", "1 fish, 9 hides, 3 leather")
    assert game.allows("red", trade(1, 0)) and game.allows("red", trade(0, 1))
    assert not game.allows("red", trade(0, 0)) and not game.allows("red", trade(0, 3))
    assert game.play("red", trade(9, 2)).goods("red") == tokens("9 bread, 10 franc, 1 leather")


def sizes_allowed(game, card, goods):
    moves = [use(card, fee="1 franc", chosen=" ".join(goods[:size])) for size in range(len(goods) + 1)]
    return [size for size, move in enumerate(moves) if game.allows("red", move)]


@pytest.mark.parametrize(
    ("players", "craftsmen", "kinds"), [(5, 0, 2), (5, 3, 5), (5, 7, 8), (1, 1, 3), (1, 3, 4)]
)
def test_the_marketplace_gives_2_kinds_and_one_per_craftsman_but_4_at_most_solo(players, craftsmen, kinds):
    owned = [card for card in CRAFTSMEN if card != "joinery"][:craftsmen]
    game = visit("marketplace", "1 franc", *owned, players=players)
    assert sizes_allowed(game, "marketplace", STANDARD_GOODS) == [kinds]


def test_the_solo_marketplaces_cap_is_a_number_on_the_card():
    variant = {"buildings": {"marketplace": {"action": {"solo_limit": "none"}}}}
    game = visit("marketplace", "1 franc", *CRAFTSMEN[2:5], players=1, variant=variant)
    assert sizes_allowed(game, "marketplace", STANDARD_GOODS) == [5]


def test_the_marketplace_gives_one_each_of_standard_goods_only():
    game = visit("marketplace", "2 fish")
    for chosen in ("coal franc", "coal brick"):
        assert not game.allows("red", use("marketplace", fee="2 fish", chosen=chosen))
    game.play("red", use("marketplace", fee="2 fish", chosen="coal hides"))
    assert game.goods("red") == tokens("1 coal, 1 hides")


@pytest.mark.parametrize(("swap", "built"), [(False, "farm"), (True, "zoo")])
def test_the_marketplaces_visitor_chooses_which_of_two_special_buildings_comes_first(swap, built):
    game = position(2, turn=20, specials=["farm", "zoo"], red=holding("", "marketplace"))
    assert not game.allows("red", order_specials(swap))
    game.play("red", use("marketplace", chosen="coal hides"), order_specials(swap), END_TURN).feed_all()
    assert game.cards_of("town") & {"farm", "zoo"} == {built}


def test_one_special_building_needs_no_ordering():
    game = position(red=holding("", "marketplace"))
    game.now.specials_left = 1
    game.play("red", use("marketplace", chosen="coal hides"))
    assert not game.allows("red", order_specials(True)) and game.allows("red", END_TURN)


@pytest.mark.parametrize(("craftsmen", "kinds"), [(0, []), (2, [2]), (8, [7])])
def test_the_town_square_gives_an_upgraded_good_per_craftsman(craftsmen, kinds):
    upgraded = ["smoked_fish", "charcoal", "brick", "bread", "meat", "coke", "leather"]
    assert (
        sizes_allowed(visit("town_square", "1 franc", *CRAFTSMEN[:craftsmen]), "town_square", upgraded)
        == kinds
    )


def test_the_town_square_gives_no_steel_and_no_standard_good():
    game = visit("town_square", "1 franc", "fishery")
    for chosen in ("steel", "coal"):
        assert not game.allows("red", use("town_square", fee="1 franc", chosen=chosen))
    assert game.play("red", use("town_square", fee="1 franc", chosen="coke")).goods("red") == {"coke": 1}


@pytest.mark.parametrize(
    ("give", "first", "second", "is_legal"),
    [
        ("3 fish, 1 coke", "steel", "", True),
        ("1 fish", "", "charcoal", True),
        ("1 coke", "", "brick", True),
        ("5 fish", "steel", "leather", True),
        ("", "", "", False),
        ("3 fish", "steel", "", False),
        ("4 fish", "steel", "leather", False),
        ("3 fish, 1 franc", "steel", "", False),
        ("1 fish", "", "coke", False),
        ("2 fish", "", "brick leather", False),
    ],
)
def test_the_business_office_swaps_4_goods_for_steel_and_1_for_a_lesser_good(give, first, second, is_legal):
    game = visit("business_office", joined("1 franc", give))
    move = use("business_office", fee="1 franc", give=give, chosen=first, second_chosen=second)
    assert game.allows("red", move) == is_legal
    assert not is_legal or game.play("red", move).goods("red") == dict.fromkeys(
        f"{first} {second}".split(), 1
    )


def test_the_bridge_pays_1_franc_per_upgraded_good_and_per_3_standard_goods():
    goods = "2 steel, 1 bread, 4 fish, 2 coal, 2 hides"
    game = visit("bridge_over_the_seine", f"5 franc, {goods}")
    for give in ("", "2 fish", "3 franc", "3 steel"):
        assert not game.allows("red", use("bridge_over_the_seine", fee="2 franc", give=give))
    game.play("red", use("bridge_over_the_seine", fee="2 franc", give=goods))
    assert game.goods("red") == {"franc": 5 - 2 + 3 + 2}


def test_the_black_market_gives_2_for_each_empty_offer_francs_included():
    move, full = use("black_market", fee="1 meat"), "1 fish, 1 wood, 1 clay, 1 grain, 1 cattle"
    game = visit("black_market", "1 meat", offers=full).play("red", move)
    assert (game.goods("red"), game.offers) == (tokens("2 franc, 2 iron"), tokens(full))
    assert not visit("black_market", "1 meat", offers=f"{full}, 1 franc, 1 iron").allows("red", move)


def test_the_haulage_firm_takes_two_neighbouring_offers_of_goods_for_3_francs():
    offers = "1 franc, 2 fish, 3 wood, 4 iron, 5 grain, 6 cattle"
    moves = {offer: use("haulage_firm", fee="1 meat", first_offer=offer) for offer in ITEM_NAMES[:7]}
    game = visit("haulage_firm", "1 meat, 3 franc", offers=offers)
    assert [offer for offer, move in moves.items() if game.allows("red", move)] == ["fish", "iron", "grain"]
    game.play("red", moves["grain"])
    assert game.goods("red") == tokens("5 grain, 6 cattle")
    assert game.offers == tokens("1 franc, 2 fish, 3 wood, 4 iron")
    assert not visit("haulage_firm", "2 meat, 2 franc", offers=offers).allows("red", moves["fish"])


@pytest.mark.parametrize(("loans", "left", "francs"), [(1, 0, 0), (2, 1, 2), (3, 1, 0), (6, 4, 0)])
def test_the_local_court_cancels_loans(loans, left, francs):
    game = position(town=["local_court"], red=holding(loans=loans)).play("red", use("local_court"))
    assert (game.loans("red"), game.goods("red")) == (left, tokens(f"{francs} franc"))


def test_the_local_court_is_only_for_debtors():
    assert not visit("local_court").allows("red", use("local_court"))


def test_the_arts_center_pays_4_francs_for_each_other_player_in_the_visitors_buildings():
    move, owner = use("arts_center", fee="1 fish"), holding("1 fish", "fishery", "tannery", "kiln", at="kiln")
    assert not position(town=["arts_center"], red=owner).allows("red", move)
    visitors = {
        "blue": holding(at="fishery"),
        "green": holding(at="tannery"),
        "white": holding("", "farm", at="farm"),
    }
    game = position(town=["arts_center"], red=owner, **visitors).play("red", move)
    assert (game.goods("red"), game.goods("blue")) == ({"franc": 8}, {})


def test_the_zoo_pays_1_franc_per_3_fish_and_cattle_which_are_kept():
    move = use("zoo", fee="1 franc")
    assert visit("zoo", "1 franc, 5 fish, 5 cattle").play("red", move).goods("red") == tokens(
        "3 franc, 5 fish, 5 cattle"
    )
    assert not visit("zoo", "1 franc, 2 fish, 3 smoked_fish, 3 meat").allows("red", move)


EVICT = use("colliery", via="harbour_watch", via_fee="1 fish", evicted="blue", fee="1 bread")


def harbour_watch(goods, start=position, at="colliery"):
    return start(
        town=["harbour_watch"], red=holding(goods), blue=holding(at=at), green=holding("", "colliery")
    )


def test_the_harbour_watch_pays_a_visitor_1_franc_to_go_home_and_both_fees_are_due():
    game = harbour_watch("1 fish, 1 franc, 1 bread").play("red", EVICT)
    assert [game.goods(seat) for seat in ("red", "blue", "green")] == [
        {"coal": 3},
        {"franc": 1},
        {"bread": 1},
    ]
    assert (game.disc("red"), game.disc("blue")) == ("colliery", None)
    assert harbour_watch("1 fish, 1 franc, 1 bread", final_actions).allows("red", EVICT)


def test_the_harbour_watch_needs_another_players_disc_the_franc_and_an_action_to_carry_out():
    game = harbour_watch("1 fish, 1 franc, 1 bread")
    for change in (
        {"fee": ""},
        {"via_fee": ""},
        {"evicted": "green"},
        {"via": "building_firm_b1", "via_fee": ""},
    ):
        assert not game.allows("red", EVICT | change)
    assert not game.allows("red", use("harbour_watch", fee="1 fish"))
    assert not harbour_watch("2 fish, 1 bread").allows("red", EVICT)
    firm = EVICT | {"card": "building_firm_b1", "fee": ""}
    assert not harbour_watch("1 fish, 1 franc", at="building_firm_b1").allows("red", firm)
    game = position(
        town=["harbour_watch", "colliery"], red=holding("1 fish, 1 franc, 1 bread", at="colliery")
    )
    assert not game.allows("red", EVICT | {"evicted": "red"})


@pytest.mark.parametrize(
    ("move", "goods"),
    [
        (use("steel_mill", times=2, give="2 iron", fuel="7 wood"), "2 iron, 7 wood"),
        (use("bakehouse", times=2, give="2 grain"), "2 grain"),
        (use("ironworks", times=1, fuel="3 wood"), "3 wood"),
        (use("wharf_12", target=WOODEN_SHIP, give="5 wood"), "5 wood"),
        (use("shipping_line", ships=[1, 1, 0, 0], give="5 steel", fuel="3 wood"), "5 steel, 3 wood"),
    ],
)
def test_the_wind_farm_saves_its_owner_3_energy_once_in_each_action(move, goods):
    game = position(town=[WOODEN_SHIP], red=holding(goods, "wind_farm", move["card"], "card_1", IRON_SHIP))
    assert game.allows("red", move)
    assert not game.play("red", sell("wind_farm")).allows("red", move)


PASSIVE = [
    "storehouse", "dock", "town_hall", "bank", "business_park", "guildhouse", "luxury_yacht", "feedlot",
    "masons_guild", "wind_farm", "football_stadium",
]  # fmt: skip


@pytest.mark.parametrize("card", PASSIVE)
def test_a_building_without_an_action_cannot_be_entered(card):
    assert not position(red=holding(PLENTY, card)).allows("red", use(card))


def test_every_gain_and_conversion_is_in_the_tables_above():
    kinds = {card: face.action.kind for card, face in table_of(5).rulebook.buildings.items()}
    assert {card for card in kinds if kinds[card] == "gain"} == {row[0] for row in GAINS} | {"church"}
    assert {card for card in kinds if kinds[card] == "convert"} == {row[0] for row in CONVERSIONS}
