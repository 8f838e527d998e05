import pytest

from sim.contract import Trace
from sim.games.harbour.cards.goods import GOODS
from sim.games.harbour.definition import DEFINITION
from sim.games.harbour.rules.moves import apply_move
from sim.games.table import Arm
from sim.inputs.policy_files import load_policy
from sim.native.records import new_records
from sim.play.batch import Batch, pack_policies, play_traced
from tests.sim.games.harbour.position import Position, table_for


def told(position, *choices):
    count = len(choices) + 1
    games, minds, moves = (
        new_records(r, count) for r in (DEFINITION.state, DEFINITION.heuristic.mind, DEFINITION.move)
    )
    games[0] = position.game
    for index, choice in enumerate(choices, 1):
        games[index], moves[index] = games[index - 1], position.move(choice)
        apply_move(games[index], position.rules, moves[index])
    table = position.table
    policies = pack_policies(table, (load_policy("tuned", table),) * table.players)
    trace = Trace(games, minds, moves, policies, table.bot_rules)
    return DEFINITION.narrate(table.rulebook, table.players, trace)


def test_a_purchase_is_one_step_with_the_market_after_it():
    position = Position(["bank"], ["llllll"], [["masoners_hall"]], hired=[["boat_1"]])
    purchase = {"card": "bank", "ship": "l", "keep": "l", "boats": ["boat_1"]}
    [step] = told(position, {"site": 0, "option": 1}, purchase)
    assert step.text == (
        "Goes to its own starting building. Buys Bank ($10, 10 points) with a shipment of livestock ($5), "
        "Boat 1 ($4) and a discount, keeping 1 livestock."
    )
    assert step.reason == "No building in the centre for $10 or less has more points than Bank."
    assert step.extra["market"] == ["livestock", "fish", "wood", "stone"]
    assert (step.goods[0], step.scores) == ({"fish": 0, "wood": 0, "stone": 0, "livestock": 1}, [18, 0])


def test_a_purchase_for_less_than_the_price_names_a_discount():
    position = Position(["inn"], ["lllll"], [["bank", "quarry"]])
    [step] = told(position, {"site": 0, "option": 1}, {"card": "inn", "ship": "l"})
    assert step.text.endswith("($7, 8 points) with a shipment of livestock ($5) and a discount.")


def test_an_exchange_is_told_with_its_toll():
    position = Position(stocks=["wl"], owns=[[], ["bait_shop"]])
    [step] = told(position, {"site": "bait_shop", "option": 0, "give": "w"})
    assert (
        step.text
        == "Goes to the second player's Bait Shop, pays a toll of 1 wood, pays 1 livestock and gains 3 fish."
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


def test_another_player_s_windfall_is_told():
    position = Position(["fish_market", "dairy_farm"]).visit("dairy_farm")
    [step] = told(position, {"site": "fish_market", "option": 0})
    assert step.text == (
        "Goes to Fish Market and gains 2 fish. The ability of Dairy Farm takes effect. "
        "The first player gains 1 livestock."
    )


@pytest.mark.parametrize(
    ("arm", "words"),
    [
        (Arm("gift", "inn", at_round=1), "gives the first player Inn"),
        (Arm("gift", "boat_1", at_round=2), "gives the first player Boat 1"),
        (Arm("cash_instead", "boat_1", amount=7, at_round=1), "gives the first player a voucher for $7"),
        (Arm("ban_use", "inn", at_round=1), "bars the first player from using Inn"),
        (Arm("hire", "boat_1", at_round=1), "makes the first player hire Boat 1"),
        (Arm("remove", "inn", at_round=2), "removes Inn"),
    ],
)
def test_an_experiment_is_told_once(arm, words):
    table = table_for(2, high_tide=True)
    _, trace = play_traced(Batch(table, (load_policy("tuned", table),) * 2, 2, 0, 1, arms=(arm,)))
    story = " ".join(step.text for step in DEFINITION.narrate(table.rulebook, 2, trace))
    assert story.count("The study") == 1 and f"The study {words}." in story
