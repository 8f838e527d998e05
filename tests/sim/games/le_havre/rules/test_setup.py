import re
from collections import Counter

import pytest

from sim.errors import InputError
from sim.games.le_havre.cards.goods import ITEM_NAMES, UPGRADE
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES
from sim.games.le_havre.rules.rounds import begin_turn
from sim.games.le_havre.rules.state import FEEDING, INTEREST
from tests.sim.games.le_havre import printed
from tests.sim.games.le_havre.harness import PAY_INTEREST, SEATS, deal, table_of, tokens

FACES = {card: face for card, *face in map(str.split, printed.BUILDINGS.strip().splitlines()[1:])}
MATERIALS = {"w": "wood", "c": "clay", "b": "brick", "i": "iron", "s": "steel"}
FIRMS = {"building_firm_b1", "building_firm_b2", "construction_firm"}
every_table = pytest.mark.parametrize(("length", "players"), printed.ROUNDS)


def test_there_are_3_start_30_standard_and_36_special_buildings():
    buildings = table_of(5).rulebook.buildings
    assert buildings.keys() == FACES.keys()
    assert Counter(card.group for card in buildings.values()) == {"start": 3, "standard": 30, "special": 36}


@pytest.mark.parametrize("card", FACES)
def test_a_building_has_its_printed_face(card):
    number, value, price, cost, food, francs, type_name, hammers, fishing, standard, short = FACES[card]
    face = table_of(5).rulebook.buildings[card]
    assert (face.number, face.value) == (int(number.lstrip("B")), int(value))
    assert face.price == (None if price == "-" else int(price))
    assert face.build == {MATERIALS[letter]: int(count) for count, letter in re.findall(r"(\d)(\w)", cost)}
    assert (face.entry.get("food", 0), face.entry.get("franc", 0)) == (int(food), int(francs))
    assert (face.type, face.hammers, face.fishing) == (type_name, int(hammers), int(fishing))
    for length, counts in (("standard", standard), ("short", short)):
        for players in range(1, 6):
            assert (card in {each.id for each in table_of(players, length).cards}) == (str(players) in counts)


def test_twin_buildings_are_named_by_their_numbers():
    names = [table_of(3).card(card).name for card in ("wharf_12", "wharf_17", "building_firm_b2", "bank")]
    assert names == ["Wharf 12", "Wharf 17", "Building Firm B2", "Bank"]


@pytest.mark.parametrize("players", [0, 6])
def test_the_game_is_for_one_to_five(players):
    with pytest.raises(InputError, match="1 to 5 players"):
        table_of(players)


def test_eight_standard_goods_each_have_an_upgraded_form():
    assert dict(zip(ITEM_NAMES[1 : 1 + UPGRADE], ITEM_NAMES[1 + UPGRADE :], strict=True)) == {
        "fish": "smoked_fish", "wood": "charcoal", "clay": "brick", "iron": "steel",
        "grain": "bread", "cattle": "meat", "coal": "coke", "hides": "leather",
    }  # fmt: skip


@every_table
def test_the_round_cards_are_stacked_in_their_printed_order(length, players):
    game = deal(players, length)
    rules, rounds = game.rules, re.findall(r"(\d+):(\d+)([bs]?)", printed.ROUNDS[length, players])
    assert rules.rounds == len(rounds)
    for number, (card, food, town) in enumerate(rounds, 1):
        ship = rules.round_ship[number]
        assert (game.id_of(ship), game.place(f"card_{card}")) == (f"card_{card}", "round stack")
        assert rules.round_food[number] == int(food)
        assert rules.round_harvest[number] == (int(card) not in printed.NO_HARVEST)
        builds = ["", "b", "s" if game.now.specials_left else ""][rules.round_town[number]]
        assert builds == town
        assert rules.value[ship] == printed.SHIPS[SHIP_TYPE_NAMES[rules.ship_type[ship]]][int(card)]


@pytest.mark.parametrize(
    ("length", "players", "rounds", "turns"),
    [
        *zip(["standard"] * 5, range(1, 6), (7, 14, 18, 20, 20), (49, 49, 42, 35, 28), strict=True),
        *zip(["short"] * 5, range(1, 6), (4, 8, 12, 12, 15), (28, 28, 28, 21, 21), strict=True),
    ],
)
def test_a_round_is_seven_turns_and_turns_go_clockwise_without_a_break(length, players, rounds, turns):
    game = deal(players, length)
    game.now.goods[:players, 0] = 999
    begin_turn(game.now, game.rules)
    movers, feedings = [], []
    while not game.now.is_final:
        assert game.now.phase != INTEREST
        movers.append(game.to_move)
        game.skip_turn()
        if game.now.phase == FEEDING:
            feedings.append(len(movers))
            game.feed_all()
    assert movers == list(SEATS[:players]) * turns
    assert feedings == list(range(7, 7 * rounds + 1, 7))
    assert game.to_move == "red"


def test_the_seven_supply_tiles_keep_their_shuffled_order_all_game():
    game = deal(2)
    game.now.offers[:] = 0
    begin_turn(game.now, game.rules)
    added = []
    for _ in range(14):
        added.append(" ".join(f"{count} {name}" for name, count in game.offers.items()))
        game.now.offers[:] = 0
        game.skip_turn()
        game.feed_all()
        while game.now.phase == INTEREST:
            game.play(game.to_move, PAY_INTEREST)
    assert added[:7] == added[7:]
    assert set(added) == {
        "1 wood 1 cattle", "1 wood 1 clay", "1 franc 1 wood", "1 fish 1 clay", "1 fish 1 wood",
        "1 fish 1 grain", "1 franc 1 iron",
    }  # fmt: skip


def test_tiles_piles_and_special_buildings_are_shuffled_for_each_deal():
    games = [deal(4, key=key) for key in range(6)]
    assert len({tuple(game.now.tiles) for game in games}) == 6
    assert len({str(game.piles) for game in games}) == 6
    assert len({tuple(game.now.specials[30:36]) for game in games}) == 6


@every_table
def test_every_seat_starts_with_the_same_goods_and_its_disc_at_home(length, players):
    start = {
        "standard": "5 franc, 1 coal",
        "short": "5 franc, 2 fish, 2 wood, 2 clay, 2 iron, 1 cattle, 2 coal, 2 hides",
    }
    game = deal(players, length)
    for seat in SEATS[:players]:
        assert (game.goods(seat), game.disc(seat), game.loans(seat)) == (tokens(start[length]), None, 0)


def test_the_offers_start_fuller_in_the_shortened_game():
    assert deal(3).offers == tokens("2 franc, 2 fish, 2 wood, 1 clay")
    assert deal(3, "short").offers == tokens("3 franc, 3 fish, 3 wood, 2 clay, 1 iron, 1 grain, 1 cattle")


@every_table
def test_the_town_starts_with_the_firms_and_in_the_shortened_game_with_more(length, players):
    more = {1: "marketplace sawmill black_market", 2: "marketplace", 3: "", 4: "sawmill", 5: "sawmill"}
    expected = FIRMS | set(more[players].split() if length == "short" else ())
    assert deal(players, length).cards_of("town") == expected


@every_table
def test_the_proposals_form_three_equal_piles_with_the_lowest_numbers_on_top(length, players):
    cards = {"standard": (15, 18, 27, 30, 30), "short": (12, 15, 21, 21, 27)}[length][players - 1]
    for pile in deal(players, length).piles:
        numbers = [int(FACES[card][0]) for card in pile]
        assert len(pile) == cards / 3 and numbers == sorted(numbers)


def test_a_deal_with_the_black_market_on_top_of_a_pile_is_kept():
    earlier = [card for card, face in FACES.items() if face[0] in map(str, range(1, 11))]
    variant = {"buildings": {card: {"removed": True} for card in earlier}}
    tops = {pile[0] for key in range(8) for pile in deal(4, key=key, variant=variant).piles}
    assert "black_market" in tops


def test_six_special_buildings_lie_face_down_and_none_in_the_shortened_game():
    assert (deal(3).now.specials_left, len(deal(3).cards_of("unseen"))) == (6, 36)
    assert (deal(3, "short").now.specials_left, deal(3, "short").cards_of("unseen")) == (0, set())


def test_the_solo_game_leaves_out_the_harbour_watch():
    assert deal(2).cards_of("unseen") - deal(1).cards_of("unseen") == {"harbour_watch"}


@every_table
def test_only_the_shortened_game_for_one_or_two_starts_with_ships(length, players):
    starting = {
        ("short", 1): {"card_1": "red", "card_3": "ship pile"},
        ("short", 2): {"card_1": "red", "card_3": "blue"},
    }
    game = deal(players, length)
    places = {card.id: game.place(card.id) for card in game.table.cards if card.table == "rounds"}
    in_play = {card: place for card, place in places.items() if place != "round stack"}
    assert in_play == starting.get((length, players), {})
    assert all(game.table.card(card).value == 2 for card in in_play)
