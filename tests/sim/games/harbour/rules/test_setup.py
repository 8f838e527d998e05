"""What each seat starts with."""

import pickle

import pytest

import sim
from analysis.report.card_export.export import exported
from sim.errors import InputError
from sim.games.harbour.cards.goods import unpacked
from sim.games.harbour.rules.moves import apply_move, start
from sim.games.harbour.rules.state import Game, Move
from sim.games.harbour.rules.tasks import clear_move
from sim.inputs.rule_numbers import find_number
from sim.inputs.rulebooks import load_rulebook
from sim.native.records import new_records
from tests.sim.games.harbour.position import DEFINITION, goods, table_for

SEATS = {"seats": {"second": {"goods": {"fish": 6, "stone": 1}}, "fourth": {"goods": {"wood": 2}}}}


def stocks_at_the_start(players, choices=(), **options):
    rules, game = table_for(players, SEATS, **options).packed_rules[0], new_records(Game, 1)[0]
    start(game, rules, 1, new_records(DEFINITION.heuristic.mind, 1)[0].ranks)
    for letters in choices:
        move = new_records(Move, 1)[0]
        clear_move(move)
        move.get = goods(letters)
        apply_move(game, rules, move)
    assert game.turn_number == 1
    return [list(unpacked(stock).values()) for stock in game.stock]


def test_a_seat_has_its_further_goods_besides_those_that_it_chooses():
    stocks = stocks_at_the_start(3, ["fff", "fwl", "sss"])
    assert stocks == [[3, 0, 0, 0], [6, 1, 1, 1], [0, 0, 3, 0], [0, 0, 0, 0]]


def test_further_goods_join_those_of_a_first_game_up_to_the_limit():
    assert stocks_at_the_start(4, first_game=True) == [[1, 1, 1, 1], [6, 1, 2, 1], [1, 1, 1, 1], [1, 3, 1, 1]]


def test_the_training_dummy_is_not_the_second_seat():
    assert stocks_at_the_start(1, ["www"])[:2] == [[0, 3, 0, 0], [1, 1, 1, 1]]


def test_more_than_a_full_pile_is_refused():
    with pytest.raises(InputError, match=r"seats\.second\.goods\.fish"):
        load_rulebook("harbour", {"seats": {"second": {"goods": {"fish": 7}}}})


@pytest.mark.parametrize("form", ["toml", "csv", "xlsx"])
def test_the_goods_of_the_seats_survive_an_export(form, tmp_path):
    rulebook, path = load_rulebook("harbour", SEATS), tmp_path / f"cards.{form}"
    path.write_bytes(exported(rulebook, path.suffix))
    assert load_rulebook("harbour", path) == rulebook


def test_a_dotted_key_names_one_good_of_one_seat():
    rulebook = find_number(load_rulebook("harbour", SEATS), "seats.second.goods.wood").set_to(3)
    assert rulebook.seats.second.goods == {"fish": 6, "stone": 1, "wood": 3}


def test_rules_with_seats_can_be_sent_to_another_process():
    rulebook = load_rulebook("harbour", SEATS)
    assert pickle.loads(pickle.dumps(rulebook)) == rulebook


def test_a_seat_scores_its_starting_points_from_the_first_move():
    game = sim.new_game("harbour", 3, variant={"seats": {"third": {"points": 2}}})
    assert list(game.scores) == [0, 0, 2]
