"""Abilities on buildings: lasting ones, and those with a trigger."""

import pytest

from analysis.report.card_export.export import exported
from sim.contract import GIFT
from sim.errors import InputError
from sim.inputs.rulebooks import load_rulebook
from tests.sim.games.harbour.invented import building, step, with_cards

STONE = {"stone": 1}


def owning(*abilities, stocks=("ff", "ff"), line=("new",), **settings):
    """Seat 0 owns the card. Either seat can ship its fish for `a`, or hire the raft."""
    raft = {"raft": {"name": "Raft", "value": 2}}
    cards = {"new": building(abilities=list(abilities))}
    return with_cards(cards, ["a", "c", "d"], stocks, [line], boats=["raft"], boats_made=raft, **settings)


def rule(kind, **keys):
    return {"rule": step(kind, **keys)}


def buy(position, card="a"):
    return position.shop().play(card=card, ship="f")


DEEDS = {
    "you buy": (buy, {"you buy", "you ship", "turn ends"}),
    "you hire": (lambda p: p.play(boat="raft"), {"you hire", "turn ends"}),
    "you visit": (lambda p: p.visit("new"), {"visit", "turn ends"}),
    "they buy": (
        lambda p: buy(p.visit("d")),
        {"another player buys", "another player ships", "turn ends", "round ends"},
    ),
    "they hire": (
        lambda p: p.visit("d").play(boat="raft"),
        {"another player hires", "turn ends", "round ends"},
    ),
    "they visit": (
        lambda p: p.visit("d").visit("new", give="f"),
        {"another player visits", "turn ends", "round ends"},
    ),
    "they visit the owner's board": (
        lambda p: p.visit("d").visit(0, 1, give="f").play(),
        {"another player arrives next door", "turn ends", "round ends"},
    ),
}
TRIGGERS = sorted(set().union(*(triggers for _, triggers in DEEDS.values())) | {"bought"})


@pytest.mark.parametrize("when", TRIGGERS)
def test_a_trigger_pays_the_owner_once_for_its_deed_and_for_no_other(when):
    for name, (deed, triggers) in DEEDS.items():
        assert deed(owning({"when": when, "get": STONE})).stock().count("s") == (when in triggers), name


def test_a_visit_pays_whoever_visits():
    assert owning({"when": "visit", "get": STONE}).visit("d").visit("new", give="f").stock(1) == "fs"


def test_a_building_has_no_part_in_its_own_purchase_unless_it_waits_to_be_bought():
    abilities = [
        {"when": "bought", "get": STONE},
        {"when": "you buy", "get": {"wood": 1}},
        rule("gain_on_buy"),
        rule("royalty", good="fish"),
    ]
    cards = {"new": building(abilities=abilities)}
    position = buy(with_cards(cards, ["new"], ["ff"]), "new")
    assert (position.stock(), position.actor) == ("s", 1)
    assert with_cards(cards, ["new"]).intervene(GIFT, "new").stock() == "s"


def test_while_here_serves_the_pawn_on_the_card_and_not_its_owner():
    position = owning({"when": "round ends", "while_here": True, "get": STONE})
    position.visit("d").visit("new", give="f")
    assert (position.stock(0), position.stock(1)) == ("fff", "fs")


@pytest.mark.parametrize(("limit", "stones"), [(6, 4), (3, 3)])
def test_an_ability_happens_once_for_each_thing_counted_up_to_its_limit(limit, stones):
    ability = {"when": "turn ends", "get": STONE, "per": "building", "most": limit}
    assert owning(ability, line=["new", "b", "e"]).visit("d").stock() == "ff" + "s" * stones


def test_an_exchange_may_be_repeated_as_counted_and_declined():
    ability = {"when": "turn ends", "give": {"fish": 1}, "get": {"wood": 2}, "limit": {"per": "building"}}
    assert owning(ability, stocks=["fff"]).visit("d").play(option=0).play(option=0).stock() == "fwwww"
    declined = owning(ability).visit("d").play()
    assert (declined.stock(), declined.actor) == ("ff", 1)
    assert owning(ability, stocks=["s"]).visit("d").actor == 1


def test_an_ability_with_a_choice_waits_for_the_action_and_the_toll():
    position = owning({"when": "another player visits", "steps": [step("steal")]}, stocks=["", "fw"])
    assert position.visit("d").visit("new").actor == 1
    position.play(give="f").play(victim=1, get="w")
    assert (position.stock(0), position.stock(1), position.actor) == ("fw", "", 0)


def test_an_ability_s_steps_count_from_its_own_building():
    counting = step("gain_per", good="wood", per="anchor", where="left")
    assert owning({"when": "turn ends", "steps": [counting]}, line=["new", "b"]).visit("d").stock() == "ffww"


def test_lasting_abilities_of_a_character_and_a_building_hold_together():
    abilities = rule("slot_bonus", slot=2, dollars=2), rule("keep_each"), rule("extra_good", good="wood")
    cards = {
        "new": building(step("gain", goods={"wood": 1}), abilities=list(abilities)),
        "dear": building(cost=5),
    }
    position = with_cards(cards, ["dear"], ["ff"], [["new"]], boards=["clockwork_tradesman"])
    assert buy(position, "dear").stock() == "f"  # $2 for the fish, $1 and $2 more; one fish is kept
    assert position.idle().visit("new").stock() == "fww"


def test_each_discount_has_its_own_lowest_cost():
    abilities = [rule("big_discount", from_cost=5, dollars=2), rule("big_discount", from_cost=6, dollars=3)]
    cards = {"new": building(abilities=abilities), "five": building(cost=5), "seven": building(cost=7)}
    position = with_cards(cards, ["five", "seven"], ["ff"], [["new"]]).shop()
    assert position.allows(card="seven", ship="f") and not position.allows(card="five", ship="f")


def test_a_lasting_ability_serves_nobody_while_its_building_is_in_the_centre():
    card = building(step("gain", goods={"wood": 1}), abilities=[rule("extra_good", good="wood")])
    assert with_cards({"new": card}, ["new"]).visit("new").stock() == "w"


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        ({"get": STONE}, "either a rule and nothing else, or when"),
        ({"when": "visit", **rule("keep_excess")}, "a rule holds always"),
        ({"when": "visit", "give": STONE}, "say what happens"),
        ({"when": "visit", "get": STONE, "most": 2}, "most needs per"),
        ({"when": "visit", "give": STONE, "get": STONE, "per": "coin"}, "counted with limit"),
        ({"when": "visit", "steps": [step("buy")]}, "buy"),
        ({"when": "harvest", "get": STONE}, "harvest"),
        (rule("free_building"), "only a character"),
    ],
)
def test_an_ability_that_the_rules_cannot_play_is_refused(ability, cause):
    with pytest.raises(InputError, match=cause):
        owning(ability)


WORDY = building(
    step("stay", cards=2, until="coin", each_turn=[step("double"), step("copy", source="revealed")]),
    abilities=[
        rule("slot_bonus", slot=3, dollars=2),
        {
            "when": "round ends",
            "give": {"fish": 1, "wood": 1},
            "get": STONE,
            "limit": {"per": "anchor", "where": "left"},
        },
        {
            "when": "another player ships",
            "steps": [step("gain_any", count=2, mode="same"), step("market_swap")],
        },
    ],
)


def test_a_card_s_text_tells_its_abilities():
    assert load_rulebook("harbour", {"buildings": {"new": WORDY}}).buildings["new"].text() == (
        "Stay for up to 2 turns. In each of them, reveal a card from the deck and then: "
        "Double your stock of one good of your choice. You may take the revealed card's action. "
        "A card with the coin symbol frees you. "
        "When you buy, shipping the $3 good brings $2 more. "
        "When a round ends, for each anchor next door on the left, if you like: Pay 1 fish and 1 wood. "
        "Gain 1 stone. When another player ships: Gain 2 goods of one type. Swap two market markers."
    )


@pytest.mark.parametrize("form", ["toml", "csv", "xlsx"])
def test_abilities_survive_an_export(form, tmp_path):
    variant = {"buildings": {"new": WORDY}, "boats": {"boat_1": {"pay_any": 2, "mode": "different"}}}
    rulebook, path = load_rulebook("harbour", variant), tmp_path / f"cards.{form}"
    path.write_bytes(exported(rulebook, path.suffix))
    assert load_rulebook("harbour", path) == rulebook
