"""The language of abilities: its rules, what the bots make of it, and that no card breaks a game."""

import random
from dataclasses import replace
from functools import cache

import pytest

from analysis.report.card_export.export import exported
from sim.bots.legal_moves import legal_moves_of
from sim.contract import CAPPED, FINISHED, ILLEGAL, MOST_MOVES, PLAYING, TURN_TOO_LONG
from sim.errors import InputError
from sim.games.le_havre.cards.abilities import Ability
from sim.games.le_havre.cards.triggers import TRIGGERS
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.state import AFTER_ACTION, BEFORE_ACTION, Game, Move
from sim.inputs.rulebooks import load_rulebook
from sim.native.records import new_records
from sim.play.batch import play, play_traced
from tests.sim.games.le_havre import generated_abilities, harness
from tests.sim.games.le_havre.harness import (
    DECLINE,
    END_TURN,
    IRON_SHIP,
    PASS,
    WOODEN_SHIP,
    buy,
    choose,
    holding,
    table_of,
    take,
    tokens,
    use,
)
from tests.sim.games.le_havre.invariants import check_position
from tests.sim.games.le_havre.test_generated_variants import batch_of, every_intervention

SEEDS = range(30)
generated_table = cache(generated_abilities.generated_table)


def with_card(*abilities, **face):
    return {"buildings": {"new": {"name": "New", "value": 0, "abilities": list(abilities), **face}}}


def position(*abilities, **settings):
    return harness.position(3, variant=with_card(*abilities), **settings)


SHIPMENT = use("shipping_line", ships=[1, 0, 0, 0], fuel="1 coal", give="2 steel")
SHIPPER = holding("1 coal, 2 steel", "shipping_line", WOODEN_SHIP)
NET_MENDER = (
    {"when": "visit", "give": {"wood": 1}, "get": {"fish": 2}, "limit": {"per": "own ship"}},
    {"when": "another player ships", "get": {"franc": 1}},
    {"when": "round ends", "get": {"fish": 1}},
)


def test_a_card_has_several_abilities():
    game = position(*NET_MENDER, red=holding("3 wood", "new", WOODEN_SHIP, IRON_SHIP)).play("red", use("new"))
    assert not game.allows("red", choose(3, give="3 wood"))
    assert game.play("red", choose(2, give="2 wood")).goods("red") == tokens("1 wood, 4 fish")
    assert position(*NET_MENDER, red=SHIPPER, blue=holding("", "new")).play("red", SHIPMENT).goods(
        "blue"
    ) == {"franc": 1}
    assert harness.round_end(1, variant=with_card(*NET_MENDER), blue=holding("", "new")).goods("blue") == {
        "fish": 1
    }


def test_francs_for_each_loan_held():
    game = position(
        {"when": "visit", "get": {"franc": 3}, "per": "own loan"}, red=holding("", "new", loans=2)
    )
    assert game.play("red", use("new")).goods("red") == {"franc": 6}


def test_a_gain_at_harvest_comes_only_with_a_harvest():
    variant = with_card({"when": "harvest", "get": {"grain": 2}})
    harvests = table_of(2, variant=variant).packed_rules[0].round_harvest.tolist()
    for has_harvest, goods in ((1, {"grain": 2}), (0, {})):
        game = harness.round_end(harvests.index(has_harvest, 1), variant=variant, red=holding("", "new"))
        assert game.goods("red") == goods


def test_a_toll_when_a_rival_ships_is_told_in_the_replay():
    toll = {
        "when": "another player ships",
        "get": {"franc": 1},
        "per": "token involved",
        "paid_by": "that player",
    }
    game = position(toll, red=SHIPPER, blue=holding("", "new"))
    assert game.narrated("red", SHIPMENT).text.endswith(
        "With the New, the second player gains 2 francs; the first player pays 2 francs."
    )
    assert (game.goods("red"), game.goods("blue")) == ({"franc": 14}, {"franc": 2})


def test_a_toll_counts_the_ships_sent_and_not_those_owned():
    toll = {"when": "another player ships", "get": {"franc": 3}, "per": "ship sent", "paid_by": "that player"}
    shipper = holding("1 coal, 2 steel", "shipping_line", WOODEN_SHIP, IRON_SHIP)
    game = position(toll, red=shipper, blue=holding("", "new")).play("red", SHIPMENT)
    assert (game.goods("red"), game.goods("blue")) == ({"franc": 13}, {"franc": 3})


def test_a_swap_for_other_kinds_gives_none_back():
    swap = {"when": "visit", "give_any": 2, "get_any": 2, "other_kinds": True}
    game = position(swap, red=holding("2 wood", "new")).play("red", use("new"))
    assert not game.allows("red", choose(give_any="2 wood", get_any="1 wood, 1 iron"))
    assert game.play("red", choose(give_any="2 wood", get_any="2 iron")).goods("red") == tokens("2 iron")


def test_a_loan_from_a_card_brings_its_four_francs():
    game = position({"when": "visit", "borrow": 2, "get": {"iron": 1}}, red=holding("", "new"))
    assert game.play("red", use("new")).goods("red") == {"franc": 8, "iron": 1}
    assert game.loans("red") == 2


def test_taking_any_second_offer_sets_off_no_third():
    game = position(
        {"when": "you take an offer", "offers": 1}, red=holding("", "new"), offers="2 fish, 3 wood, 1 iron"
    )
    game.play("red", take("fish"), choose(offers="iron"))
    assert game.goods("red") == tokens("2 fish, 1 iron") and game.now.phase == AFTER_ACTION


def test_income_for_each_ship_with_a_divisor_and_a_cap():
    def income(**count):
        variant = with_card({"when": "round ends", "get": {"franc": 5}, "per": "own ship", **count})
        red = holding("", "new", WOODEN_SHIP, IRON_SHIP, harness.STEEL_SHIP)
        return harness.round_end(1, variant=variant, red=red).goods("red")["franc"]

    assert (income(), income(every=2), income(most=2)) == (15, 5, 10)


def test_a_choice_out_of_turn_pauses_the_game_and_may_be_declined():
    ability = {"when": "another player takes an offer", "give": {"wood": 1}, "get": {"iron": 1}}
    game = position(ability, blue=holding("2 wood", "new"), offers="1 fish").play("red", take("fish"))
    assert game.allows("blue", DECLINE) and not game.allows("red", END_TURN)
    assert game.play("blue", choose(give="1 wood")).goods("blue") == tokens("1 wood, 1 iron")
    assert (game.to_move, game.now.phase) == ("red", AFTER_ACTION)


def test_a_turn_has_two_extra_actions_at_most():
    game = position(
        {"when": "you take an offer", "extra_action": "any"},
        red=holding("", "new"),
        offers="1 fish, 1 wood, 1 clay, 1 iron",
    )
    assert game.play("red", take("fish"), take("wood")).now.phase == BEFORE_ACTION
    assert game.play("red", take("clay")).now.phase == AFTER_ACTION and game.row("red").turns == 1


def test_an_extra_visit_is_passed_only_if_no_building_can_be_used():
    ability = {"when": "you take an offer", "extra_action": "visit"}
    game = position(ability, red=holding("", "new"), offers="1 fish, 1 wood").play("red", take("fish"))
    assert game.allows("red", PASS) and not game.allows("red", take("wood"))
    game = position(ability, red=holding("", "new", "fishery"), offers="1 fish").play("red", take("fish"))
    assert not game.allows("red", PASS)


def test_nobody_passes_who_could_pay_the_fee_and_keep_what_the_ability_takes():
    variant = with_card({"when": "visit", "give": {"fish": 1}, "get": {"franc": 9}}, entry={"food": 1})
    game = harness.final_actions(variant=variant, town=["new"], red=holding("1 fish, 1 meat"))
    assert not game.allows("red", PASS) and not game.allows("red", use("new", fee="1 fish"))
    assert game.allows("red", use("new", fee="1 meat"))


def test_costs_change():
    game = position(
        {"when": "you buy", "only": "craftsman", "save": {"franc": 4}},
        {"when": "you visit", "whose": "town", "free_entry": True},
        {"when": "you build a ship", "save": {"wood": 2, "energy": 3}},
        red=holding("6 franc, 3 wood", "new"),
        town=["fishery", "wharf_12", WOODEN_SHIP],
    )
    assert (
        game.play("red", buy("fishery"), use("wharf_12", target=WOODEN_SHIP, give="3 wood")).goods("red")
        == {}
    )
    fed = harness.round_end(
        1, variant=with_card({"when": "feeding", "save": {"food": 2}}), red=holding("", "new")
    )
    assert fed.food_due("red") == fed.food_due("blue") - 2


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        ({"when": "round end", "get": {"fish": 1}}, "item 1.when: .*round ends"),
        ({"when": "visit", "get": {"fish": 1}, "per": "own shp"}, "own ship"),
        ({"when": "visit"}, "does nothing"),
        ({"when": "harvest", "get": {"fish": 1}, "paid_by": "that player"}, "no player's deed"),
        ({"when": "you build", "card": "bnk", "get": {"fish": 1}}, "unknown card 'bnk'.*bank"),
        ({"when": "you sell", "save": {"wood": 1}}, "costs no wood"),
        ({"when": "visit", "give": {"wood": 1}, "limit": 100}, "from 0 to 99"),
    ],
)
def test_a_faulty_ability_is_refused_with_its_cause(ability, message):
    with pytest.raises(InputError, match=message):
        load_rulebook("le-havre", with_card(ability))


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_abilities_come_back_from_an_export(tmp_path, suffix):
    for seed in range(3):
        rulebook, path = generated_table(seed).rulebook, tmp_path / f"cards{suffix}"
        path.write_bytes(exported(rulebook, suffix))
        assert load_rulebook("le-havre", path) == rulebook


def test_abilities_are_typed_in_one_cell(tmp_path):
    cell = (
        "when = visit; give = 1 wood; get = 2 fish; limit = own ship | "
        "when = another player ships; get = 1 franc | when = round ends; get = 1 fish"
    )
    (tmp_path / "new.csv").write_text(f"table,id,name,value,abilities\nbuildings,new,New,0,{cell}\n")
    assert load_rulebook("le-havre", tmp_path / "new.csv") == load_rulebook(
        "le-havre", with_card(*NET_MENDER)
    )


def fate_of(ability):
    """The shares of games in which a card that scores nothing is bought, and in which it is used."""
    table = table_of(3, variant=with_card(ability, group="start", price=4))
    rows = play(batch_of(table, ["tuned"], 0, games=12)).cards[:, table.card("new").index]
    return (rows["bought"] > 0).mean(), (
        (rows["uses"] > 0) | (rows["owner"] >= 0) * (ability["when"] == "scoring")
    ).mean()


@pytest.mark.parametrize("when", sorted(set(TRIGGERS) - {"visit", "turned up"}))
def test_the_bots_buy_a_generous_card_and_leave_a_useless_one(when):
    bought, used = fate_of({"when": when, "get": {"franc": 40}})
    assert bought > 0.9 and used > 0
    assert fate_of({"when": when, "get": {"franc": -1}})[0] == 0


def test_the_bots_visit_a_generous_card_and_leave_a_useless_one():
    assert fate_of({"when": "visit", "give": {"wood": 1}, "get": {"franc": 20}})[1] == 1
    assert fate_of({"when": "visit", "give": {"steel": 2}, "get": {"fish": 1}}) == (0, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_abilities_are_played_legally_in_bounds_and_to_an_end(seed):
    table = generated_table(seed)
    for names in (["random"], ["tuned"], ["greedy", "tuned", "random"]):
        batch = batch_of(table, names, seed, games=2, arms=every_intervention(table, seed))
        assert set(play(batch).games["status"].ravel().tolist()) <= {FINISHED, CAPPED, TURN_TOO_LONG}, names
    _, trace = play_traced(replace(batch, arms=()))
    check_position(table, trace.games[-1])
    assert all(card.text for card in table.cards)


def test_the_generated_abilities_have_every_key_and_trigger():
    abilities = [
        one
        for seed in SEEDS
        for card in generated_table(seed).rulebook.buildings.values()
        if card.expansion == "none"
        for one in card.abilities
    ]
    assert {one.when for one in abilities} == set(TRIGGERS)
    assert {key for one in abilities for key in one.model_dump(exclude_defaults=True)} == set(
        Ability.model_fields
    )


@pytest.mark.parametrize("seed", SEEDS[1:3])
def test_a_game_with_generated_abilities_always_has_a_legal_move(seed):
    table, dice = generated_table(seed), random.Random(seed)
    games, moves, rules = new_records(Game, 2), new_records(Move, MOST_MOVES + 1), table.packed_rules[0]
    games[0] = play_traced(batch_of(table, ["tuned"], seed))[1].games[0]
    for _ in range(25):
        count = legal_moves_of(table.definition.kernels)(games, moves, rules)
        assert count > 0
        apply_move(games[0], rules, moves[dice.randint(1, count)])
        assert games[0].status != ILLEGAL
        if games[0].status != PLAYING:
            break
