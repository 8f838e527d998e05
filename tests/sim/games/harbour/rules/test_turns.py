"""The set-up, moving, tolls and the end of the game."""

import pytest

from sim.contract import CAPPED, FINISHED, PLAYING
from sim.errors import InputError
from sim.games.harbour.definition import DEFINITION
from sim.games.harbour.rules.state import NOWHERE
from sim.native.records import new_records
from tests.sim.games.harbour.invariants import members
from tests.sim.games.harbour.position import Position, table_for

THREE = ["pub", "ranch", "quarry"]  # 16 points, a top hat and two coins


def dealt(table, key=1):
    game, mind = new_records(DEFINITION.state, 1)[0], new_records(DEFINITION.heuristic.mind, 1)[0]
    DEFINITION.kernels.start(game, table.packed_rules[0], key, mind.ranks)
    return game


def just_dealt(players=2, **options):
    position = Position(players=players, **options)
    position.games[0] = dealt(position.table)
    return position


@pytest.mark.parametrize(("players", "centre", "boats"), [(1, 5, 2), (2, 5, 3), (3, 6, 4), (4, 7, 5)])
def test_the_centre_has_three_buildings_and_one_boat_more_than_players(players, centre, boats):
    game = dealt(table_for(players, high_tide=True))
    assert (len(members(game.centre)), len(members(game.free_boats))) == (centre, boats)
    assert game.deck_size == 57 - centre


def test_the_base_game_has_36_buildings_and_no_boats():
    game = dealt(table_for(4))
    assert (game.deck_size + 7, game.free_boats) == (36, 0)


def test_the_opening_centre_and_market_are_random():
    games = [dealt(table_for(4), key) for key in range(40)]
    assert len({card for game in games for card in game.card_at[4:11]}) == 36
    assert len({game.market for game in games}) > 12


def test_a_deal_survives_the_removal_of_a_card():
    def order(table):
        game = dealt(table)
        return [table.cards[card].id for card in [*game.card_at[2:7], *game.deck[: game.deck_size][::-1]]]

    without = order(table_for(2, {"buildings": {"bank": {"removed": True}}}))
    assert without == [card for card in order(table_for(2)) if card != "bank"]


def test_players_choose_three_goods_in_turn_order_and_pawns_start_off_the_board():
    position = just_dealt()
    assert not position.allows(get="ff") and not position.allows(get="ffws")
    position.play(get="ffw").play(get="lll")
    assert (position.stock(0), position.stock(1), position.actor) == ("ffw", "lll", 0)
    assert list(position.game.pawn[:2]) == [NOWHERE, NOWHERE] and position.allows_visit(0)


def test_a_first_game_starts_with_one_of_each_good():
    assert just_dealt(first_game=True).stock(1) == "fwsl"


def test_a_player_keeps_one_of_two_characters_that_nobody_else_was_dealt():
    position = just_dealt(4, characters=True)
    offers = [
        int(b)
        for task in range(1, 8, 2)
        for b in (position.game.task_count[task], position.game.task_detail[task])
    ]
    assert len(set(offers)) == 8
    assert not position.allows(card=offers[0])
    assert position.play(card=offers[-1]).game.card_at[0] == offers[-1]


def test_each_player_has_a_bonus_card_of_another_good():
    assert sorted(dealt(table_for(4, bonus_cards=True)).bonus_good) == [0, 1, 2, 3]


def test_high_tide_refuses_inland_traders():
    with pytest.raises(InputError, match="Inland Traders"):
        table_for(2, high_tide=True, inland_traders=True)


def test_a_pawn_must_move_and_blocks_its_building_even_for_the_owner():
    position = Position(stocks=["f", ""], owns=[[], ["fish_market"]]).visit("fish_market", give="f")
    assert not position.allows_visit("fish_market")
    position.visit("inn")
    assert not position.allows_visit("fish_market") and not position.allows_visit("inn")
    assert not position.allows()


def test_a_player_with_no_legal_move_takes_the_pawn_off():
    centre = ["bait_shop", "blacksmith", "butcher", "sushi_shop", "golem_crafters"]
    position = Position(centre).shop().play().shop().play().play()
    assert (position.game.pawn[0], position.actor) == (NOWHERE, 1)


def test_a_toll_is_one_good_paid_before_the_action():
    position = Position(stocks=["ws", ""], owns=[[], ["inn"]])
    assert not position.allows_visit("inn", give="ws") and not position.allows_visit("inn", give="f")
    position.visit("inn", give="w")
    assert (position.stock(0), position.stock(1)) == ("sll", "w")


def test_a_toll_may_come_out_of_what_the_action_gave():
    position = Position(owns=[[], ["inn"]]).visit("inn")
    assert not position.allows()
    position.play(give="l")
    assert (position.stock(0), position.stock(1)) == ("l", "l")


def test_a_toll_paid_first_must_leave_the_payment():
    position = Position(stocks=["l"], owns=[[], ["bait_shop"]])
    assert not position.allows_visit("bait_shop", give="l") and position.allows_visit("bait_shop")


def test_a_move_whose_toll_cannot_be_paid_is_illegal():
    assert not Position().allows_visit(1, option=1)
    assert not Position(["inn"], ["wwwssss"]).visit(1, option=1).allows(card="inn", ship="ws")


def test_a_toll_to_a_full_stock_is_lost():
    position = Position(stocks=["w", "wwwwww"], owns=[[], ["inn"]]).visit("inn", give="w")
    assert (position.stock(0), position.stock(1)) == ("ll", "wwwwww")


@pytest.mark.parametrize("owns", [[["pub"], ["inn"]], [["inn"]], []], ids=["top hat", "own", "centre"])
def test_no_toll_is_due(owns):
    position = Position(owns=owns).visit("inn")
    assert (position.stock(0), position.stock(1), position.actor) == ("ll", "", 1)


def test_after_a_fourth_building_every_other_player_has_one_more_turn():
    position = Position(["inn"], ["", "lllll"], [[], THREE], players=3)
    position.idle().shop().play(card="inn", ship="l").idle()
    assert (position.game.status, position.actor) == (PLAYING, 0)
    position.visit("library").play(get="fw")
    assert position.game.status == FINISHED and list(position.game.turns[:3]) == [2, 1, 1]


def test_with_finish_round_everyone_has_as_many_turns():
    position = Position(["inn"], ["", "lllll"], [[], THREE], players=3, finish_round=True)
    position.idle().shop().play(card="inn", ship="l").idle()
    assert position.game.status == FINISHED and list(position.game.turns[:3]) == [1, 1, 1]


def test_a_fourth_building_in_the_last_turns_does_not_extend_the_game():
    position = Position(["inn", "butcher"], ["lllll", "sssss"], [THREE, ["bank", "clocktower", "abbey"]])
    position.shop().play(card="inn", ship="l").shop()
    position.play(card="butcher", ship="s")
    assert position.game.status == FINISHED
    assert (position.score(0), position.score(1), position.wins()) == (16 + 8, 10 + 12 + 11 + 7, [0, 1])


@pytest.mark.parametrize(
    ("owns", "stocks", "wins"),
    [
        ([["bank"], ["pub", "ranch"]], ["fff", ""], [0, 1]),
        ([["bank"], ["library"]], ["fff", "ww"], [1, 0]),
        ([["bank"], ["library"]], ["ff", "ww"], [0.5, 0.5]),
    ],
    ids=["buildings", "goods", "shared"],
)
def test_a_tie_goes_to_most_buildings_then_most_goods_then_is_shared(owns, stocks, wins):
    assert Position(stocks=stocks, owns=owns).wins() == wins


@pytest.mark.parametrize(("stock", "points"), list(enumerate([0, 1, 1, 2, 3, 4, 5])))
def test_a_bonus_card_scores_by_the_stock_of_its_good(stock, points):
    position = Position(stocks=["f" * stock + "www"], bonus_cards=True)
    position.game.bonus_good[0] = 0
    assert position.score() == points


def test_the_turn_cap_stops_a_game():
    position = Position(variant={"rules": {"turn_cap": 1}}).idle().idle()
    assert position.game.status == CAPPED
