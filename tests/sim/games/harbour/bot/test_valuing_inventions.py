"""The bots seek a plainly generous card, of any trigger or step, and not a plainly useless one."""

import numpy as np
import pytest

from sim.games.harbour.cards.codes import TRIGGERS
from sim.play.batch import play
from sim.play.replays import replay_game
from tests.sim.games.harbour.bot.test_policies import batch_of
from tests.sim.games.harbour.invented import building, step
from tests.sim.games.harbour.position import table_for

PLENTY = {"fish": 2, "wood": 2, "stone": 2, "livestock": 2}
WASTE = {"give": {"fish": 3}, "get": {"wood": 1}}
OWNER_S = [when for when in TRIGGERS if when not in ("always", "visit")]


def fate(*action, **keys):
    """How often it is bought and visited, in games that begin with it in the centre."""
    card = building(*action, **{"cost": 8, "points": 4} | keys)
    table = table_for(3, {"buildings": {"new": card}}, high_tide=True)
    rows = play(batch_of(table, "tuned", "tuned", 600, with_cards=True)).cards[:, table.card("new").index]
    rows = rows[rows["appeared_round"] == 1]
    return rows["bought"].mean(), rows["uses"].mean()


@pytest.mark.parametrize("when", OWNER_S)
def test_a_generous_ability_gets_its_building_bought(when):
    assert fate(abilities=[{"when": when, "get": PLENTY}])[0] > 0.6
    assert fate(abilities=[{"when": when, **WASTE}])[0] < 0.2


@pytest.mark.parametrize("when", ["visit", "turn ends", "round ends", "another player arrives next door"])
def test_a_generous_ability_for_the_pawn_gets_its_building_visited(when):
    most = dict.fromkeys(PLENTY, 6) if "door" in when else PLENTY
    assert fate(abilities=[{"when": when, "while_here": True, "get": most}], buyable=False)[1] > 2
    assert fate(abilities=[{"when": when, "while_here": True, **WASTE}], buyable=False)[1] < 0.3


@pytest.mark.parametrize(
    "rule",
    [
        step("keep_each", count=4),
        step("gain_on_buy", count=6),
        step("big_discount", from_cost=0, dollars=6),
        step("points_per_building", points=4),
    ],
    ids=lambda rule: rule["kind"],
)
def test_a_generous_lasting_ability_gets_its_building_bought(rule):
    assert fate(abilities=[{"rule": rule}])[0] > 0.6


def test_a_discount_on_no_building_is_not_sought():
    assert fate(abilities=[{"rule": step("big_discount", from_cost=30, dollars=10)}])[0] < 0.2


def stay(*steps):
    return [step("stay", cards=2, each_turn=list(steps))]


@pytest.mark.parametrize(
    ("generous", "useless"),
    [
        ([step("double"), step("double")], [step("pay_any", count=4), step("double", good="fish")]),
        (
            [step("gain_per", per="building", where="centre")],
            [step("gain_per", per="second_story", where="centre")],
        ),
        ([step("gain_any", count=6), step("pay_any")], [step("gain_any"), step("pay_any", count=3)]),
        (stay(step("gain_any", count=5)), stay()),
    ],
    ids=["double", "counting", "paying last", "stay"],
)
def test_a_generous_action_is_used(generous, useless):
    assert fate(*generous, buyable=False)[1] > 2 and fate(*useless, buyable=False)[1] < 0.3


def test_a_boat_for_goods_of_choice_is_hired_if_it_pays():
    boats = {
        "boat_1": {"pay": {}, "pay_any": 2, "value": 7},
        "boat_2": {"pay": {}, "pay_any": 5, "value": 1},
    }
    table = table_for(3, {"boats": boats}, high_tide=True)
    rows = play(batch_of(table, "tuned", "tuned", 200, with_cards=True)).cards
    rich, poor = (rows[:, table.card(boat).index] for boat in boats)
    assert rich["bought"][rich["appeared_round"] > 0].mean() > 2 and poor["bought"].mean() < 0.1


def everywhere(*abilities):
    cards = table_for(2).rulebook.buildings_in_play()
    return table_for(2, {"buildings": {card: {"abilities": list(abilities)} for card in cards}})


def told(table):
    return " ".join(step.text for step in replay_game(batch_of(table, "tuned", "tuned", 1)).steps)


def test_a_good_exchange_is_taken_a_bad_one_is_declined_and_the_replay_says_so():
    good = told(everywhere({"when": "visit", "give": {"fish": 1}, "get": PLENTY}))
    assert "Uses the ability of" in good
    bad = told(
        everywhere({"when": "turn ends", "steps": [step("pay_any", count=2), step("opponents_gain_any")]})
    )
    assert "Declines the ability of" in bad and "Uses the ability" not in bad


def test_a_replay_tells_goods_that_come_without_a_move():
    text = told(everywhere({"when": "another player buys", "get": {"stone": 1}}))
    assert any(f"takes effect. The {place} player gains 1 stone." in text for place in ("first", "second"))


@pytest.mark.parametrize("bot", ["random", "tuned", "expert"])
def test_the_shorthands_play_the_games_of_their_general_forms(bot):
    turn = [step("gain_any"), step("copy", source="revealed")]
    bonus = {"when": "another player arrives next door", "while_here": True, "get": {"livestock": 1}}
    forms = [
        (
            step("escape_room", cards=3),
            {"while_here": bonus["get"], "abilities": []},
            {"ability": step("beg")},
            step("gain_per", per="adjacent_anchor"),
        ),
        (
            step("stay", cards=3, until="anchor", each_turn=turn),
            {"while_here": {}, "abilities": [bonus]},
            {"ability": step("none"), "abilities": [{"rule": step("beg")}]},
            step("gain_per", per="anchor", where="adjacent"),
        ),
    ]
    results, cards = [], []
    for room, farm, beggar, count in forms:
        variant = {
            "buildings": {"escape_room": {"action": [room], "or_action": [count]}, "dairy_farm": farm},
            "characters": {"beggar": beggar},
        }
        table = table_for(3, variant, high_tide=True, characters=True, promos=True)
        results.append(play(batch_of(table, bot, bot, 300 if bot != "expert" else 20)).seats)
        cards.append([(card.text, card.action) for card in table.cards])
    assert np.array_equal(*results)
    assert cards[0] == cards[1]
