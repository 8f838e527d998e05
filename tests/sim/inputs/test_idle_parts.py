"""A card, an ability or a policy's rule that can never act gets a warning, and one that can gets none."""

import re

import pytest

from sim.games import configs_folder
from sim.games.table import Table
from sim.inputs.card_tables.notation import read
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import shape_of
from sim.play.batch import Batch, play

NEW = {
    "le-havre": {"name": "Kiosk", "group": "start", "value": 6, "price": 1},
    "harbour": {"name": "Kiosk", "cost": 6, "points": 6},
}


def with_kiosk(game, options=None, **cells):
    fields = shape_of(type(load_rulebook(game))).tables["buildings"].item.fields
    card = NEW[game] | {key: read(fields[key], text) for key, text in cells.items()}
    return load_rulebook(game, {"buildings": {"kiosk": card}}, options)


# The cause, the ability, and what makes it act in place of its part in square brackets.
IDLE_IN_LE_HAVRE = [
    ("rounded down", "when = round ends; get = [0.5] franc", "1"),
    ("rounded down", "when = round ends; get = [0.1] fish; per = player", "0.5"),
    ("no offer of coal", "when = you take an offer; only = [coal]; get = 1 coal", "wood"),
    ("francs are not shipped", "when = any player ships; [only = franc; ]get = 1 coal", ""),
    (
        "never concern black_market",
        "when = any player builds; card = [black_market]; get = 1 coal",
        "fishery",
    ),
    ("never concern bank", "when = you visit; card = [bank]; get = 1 coal", "building_firm_b1"),
    ("of the type wooden", "when = any player [builds]; only = wooden; get = 1 coal", "builds a ship"),
    ("whose can only be pile", "when = you build; whose = [town]; get = 1 coal", "pile"),
    (
        "sold has no owner",
        "when = [you sell]; card = this; get = 1 coal",
        "any player sells; who = that player",
    ),
    ("not another player", "when = [another player buys]; card = this; get = 1 coal", "you buy"),
    ("who pays it", "when = you build; get = 1 franc; paid_by = [that player]", "next player"),
    ("per always counts 0", "when = [round ends]; get = 1 fish; per = token involved", "you take an offer"),
    ("can be 1 at most", "when = harvest; needs = 2 fish; at_most = [1] own fish; get = 1 fish", "99"),
    ("can be 20 at most", "when = round ends; needs = [21] round; get = 1 fish", "2"),
    ("limit is always 0", "when = harvest; limit = [0]; get = 1 fish", "2"),
    ("no offer holds", "when = harvest; offers = (count = 7; smallest = 2; largest = [1])", "9"),
    ("fits get_any", "when = harvest; get_any = (among = coal; each = 1; fewest = [2])", "1"),
    ("only a special building", "when = [turned up]; who = every player; get = 1 fish", "harvest"),
    ("solo game", "when = another player builds; players = [1]; get = 1 fish", "3"),
]


@pytest.mark.parametrize(("cause", "ability", "instead"), IDLE_IN_LE_HAVRE)
def test_the_warning_agrees_with_what_le_havre_plays(cause, ability, instead, caplog):
    def uses(text):
        table = Table(with_kiosk("le-havre", abilities=text), 3)
        lineup = tuple(load_policy(name, table) for name in ("tuned", "random", "tuned"))
        cards = play(Batch(table, lineup, seed=1, first_game=0, games=30, with_cards=True)).cards
        return cards["uses"][:, table.card("kiosk").index].sum()

    assert uses(re.sub(r"\[.*\]", instead, ability)) > 0
    assert caplog.messages == []
    assert uses(re.sub(r"[\[\]]", "", ability)) == 0
    (warning,) = caplog.messages
    assert "buildings.kiosk.abilities, item 1: " in warning and cause in warning


@pytest.mark.parametrize(
    ("game", "cells", "warning"),
    [
        ("le-havre", {"price": "none"}, "kiosk: nobody can gain it"),
        ("le-havre", {"price": "none", "build": "1 wood"}, "kiosk: nobody can gain it"),
        ("le-havre", {"players": "none"}, "no game of this length"),
        ("le-havre", {"price": "none", "abilities": "when = harvest; get = 1 fish"}, "the card's owner"),
        ("le-havre", {"action": "convert: give = 1 fish; get = 0.25 meat; limit = 3"}, "rounded down"),
        ("le-havre", {"action": "end_bonus"}, "never give anything"),
        ("le-havre", {"abilities": "when = you build; save = 1 leather"}, "no such card costs leather"),
        ("le-havre", {"abilities": "when = scoring; get = 1 franc; per = round left"}, "always counts 0"),
        (
            "le-havre",
            {"abilities": "when = any player ships; who = that player; give = 1 franc"},
            "only costs",
        ),
        ("harbour", {"buyable": "no"}, "kiosk: nobody can gain it"),
        ("harbour", {"cost": "30"}, "no player can raise $30"),
        ("harbour", {"group": "high_tide"}, "only with the option high_tide"),
        ("harbour", {"buyable": "no", "abilities": "rule = keep_excess"}, "the card's owner"),
        ("harbour", {"abilities": "when = you hire; get = 1 fish"}, "no boats"),
        ("harbour", {"action": "gain_per: per = second_story"}, "no second stories"),
        ("harbour", {"abilities": "rule = big_discount: from_cost = 25"}, "no building costs $25"),
        (
            "harbour",
            {"abilities": "when = another player visits; while_here = yes; get = 1 fish"},
            "no other",
        ),
    ],
)
def test_other_idle_parts_get_a_warning(game, cells, warning, caplog):
    with_kiosk(game, **cells)
    assert warning in caplog.text


def test_an_option_can_bring_a_part_to_life(caplog):
    with_kiosk("harbour", {"high_tide": True}, cost="30", abilities="when = you hire; get = 1 fish")
    assert caplog.messages == []


def test_the_examples_of_abilities_are_new_cards_that_get_no_warning(caplog):
    options, path = {"more_specials": True}, configs_folder() / "variants" / "le_havre_abilities.toml"
    shipped, changed = load_rulebook("le-havre", options=options), load_rulebook("le-havre", path, options)
    assert len(changed.buildings) - len(shipped.buildings) == 32
    assert caplog.messages == []


def test_the_warning_names_the_file_and_the_cell_that_made_the_part(tmp_path, caplog):
    (path := tmp_path / "idle.csv").write_text("id,abilities\nbank,when = harvest; get = 0.5 fish")
    load_rulebook("le-havre", [path, {"loan": {"repay": 6}}])
    assert caplog.messages[0].startswith(f"{path}: row 2, column B: buildings.bank.abilities, item 1: ")


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("le-havre", '{ prefer = "build", card = "black_market", by = 30 }', "can have the Black Market"),
        ("le-havre", '{ never = "use", card = ["colliery", "bank"] }', "can have the Bank"),
        ("le-havre", '{ never = "buy", card = "luxury_liner" }', "can have any luxury liner"),
        ("le-havre", '{ never = "ability" }', "no move of the kind 'ability'"),
        ("le-havre", '{ never = "take", from_round = 21 }', "more than 20 rounds"),
        (
            "le-havre",
            '{ prefer = "buy", card = "wharf_12", by = 5 }, { never = "buy", card = "wharf" }',
            "forbids",
        ),
        ("harbour", '{ prefer = "hire", by = 3 }', "no move of the kind 'hire'"),
        ("harbour", '{ never = "ability", card = "pub" }', "can have the Pub"),
        (
            "le-havre",
            '{ prefer = "buy", card = "wharf", by = +5 }, { never = "buy", card = "wharf_12" }',
            None,
        ),
        ("le-havre", '{ prefer = "build", by = 5 }, { never = "build", until_round = 4 }', None),
        ("harbour", '{ never = "buy", card = "pub", from_round = 9 }', None),
    ],
)
def test_a_rule_that_can_never_act_gets_a_warning(game, rules, cause, tmp_path, caplog):
    (path := tmp_path / "mine.toml").write_text(f'game = "{game}"\nrules = [{rules}]')
    load_policy(path, Table(load_rulebook(game), 3))
    assert len(caplog.messages) == bool(cause)
    assert all("line 2: rules, item 1: " in line and cause in line for line in caplog.messages)
