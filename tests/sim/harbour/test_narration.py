import pytest

from sim.batch import Batch, play_traced
from sim.contract import Trace
from sim.harbour.definition import DEFINITION
from sim.harbour.goods import GOODS
from sim.harbour.moves import apply_move
from sim.policies import load_policy
from sim.records import new_records
from tests.sim.harbour.position import Position, table_for


def told(position, *choices):
    count = len(choices) + 1
    games, minds, moves = (
        new_records(r, count) for r in (DEFINITION.state, DEFINITION.mind, DEFINITION.move)
    )
    games[0] = position.game
    for index, choice in enumerate(choices, 1):
        games[index], moves[index] = games[index - 1], position.move(choice)
        apply_move(games[index], position.rules, moves[index])
    return DEFINITION.narrate(position.table.rulebook, position.table.players, Trace(games, minds, moves))


def test_a_purchase_is_one_step_with_the_market_after_it():
    position = Position(["bank"], ["llllll"], [["masoners_hall"]], hired=[["boat_1"]])
    purchase = {"card": "bank", "ship": "l", "keep": "l", "boats": ["boat_1"]}
    [step] = told(position, {"site": 0, "option": 1}, purchase)
    assert step.text == (
        "Goes to its own starting building. Buys Bank ($10, 10 points) with a shipment of livestock ($5) and "
        "Boat 1 ($4), keeping 1 livestock."
    )
    assert step.extra["market"] == ["livestock", "fish", "wood", "stone"]
    assert (step.goods[0], step.scores) == ({"fish": 0, "wood": 0, "stone": 0, "livestock": 1}, [18, 0])


def test_an_exchange_is_told_with_its_toll():
    position = Position(stocks=["wl"], owns=[[], ["bait_shop"]])
    [step] = told(position, {"site": "bait_shop", "option": 0, "give": "w"})
    assert (
        step.text == "Goes to Seat 1's Bait Shop, pays a toll of 1 wood, pays 1 livestock and gains 3 fish."
    )


@pytest.mark.parametrize("players", [1, 4])
def test_a_whole_game_is_told(players):
    table = table_for(players, high_tide=True, characters=True, promos=True)
    lineup = (load_policy("tuned", table),) * players
    for game in range(3):
        results, trace = play_traced(Batch(table, lineup, 2, game, 1))
        steps = DEFINITION.narrate(table.rulebook, players, trace)
        assert sum(step.text.lower().count("buys ") - step.text.count("Buys nothing") for step in steps) >= 4
        assert all(sorted(step.extra["market"]) == sorted(GOODS) for step in steps)
        assert any(step.alternatives for step in steps)
        assert steps[-1].scores == results.seats["score"][0, 0].tolist()
