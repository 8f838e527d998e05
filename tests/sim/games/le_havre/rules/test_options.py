"""Starting goods by seat, interest for each loan, and which special buildings come up."""

import pickle

import numpy as np
import pytest

from analysis.report.card_export.export import exported
from sim.contract import MOST_SHUFFLED
from sim.errors import InputError
from sim.games.le_havre.rules.hidden_cards import reshuffle_hidden
from sim.games.le_havre.rules.state import AFTER_ACTION
from sim.games.table import Table
from sim.inputs.changes import changes_between
from sim.inputs.rule_numbers import find_number
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.variants import apply_variant
from tests.sim.games.le_havre.harness import PAY_INTEREST, deal, holding, position, use

MORE = {"more_specials": True}


def specials(game):
    return [game.id_of(card) for card in reversed(game.now.specials[: game.now.specials_unseen])]


def test_a_seat_starts_with_its_further_goods():
    game = deal(
        2, variant={"seats": {"second": {"goods": {"fish": 2, "franc": 1}}, "fifth": {"goods": {"wood": 1}}}}
    )
    assert game.goods("red") == {"franc": 5, "coal": 1}
    assert game.goods("blue") == {"franc": 6, "fish": 2, "coal": 1}
    assert game.goods("black") == {}


def test_a_seats_goods_have_a_dotted_key_and_can_be_sent_to_a_worker():
    rulebook = find_number(load_rulebook("le-havre"), "seats.second.goods.franc").set_to(3)
    assert pickle.loads(pickle.dumps(rulebook)).seats.second.goods == {"franc": 3}


def test_interest_per_loan_replaces_the_flat_interest():
    game = position(2, variant={"loan": {"interest_per_loan": 2}}, turn=1, red=holding("9 franc", loans=3))
    game.skip_turn()
    assert game.play("red", PAY_INTEREST).goods("red") == {"franc": 3}


@pytest.mark.parametrize("named", ["zoo, farm", ["zoo", "farm"]])
def test_the_first_specials_lie_on_top_and_the_others_keep_their_order(named):
    plain, game = deal(3), deal(3, variant={"options": {"first_specials": named}})
    assert specials(game) == [
        "zoo",
        "farm",
        *(card for card in specials(plain) if card not in ("zoo", "farm")),
    ]
    assert game.piles == plain.piles
    reshuffle_hidden(game.now, game.rules, 0, 7, np.zeros(MOST_SHUFFLED, np.int64))
    assert specials(game)[:2] == ["zoo", "farm"]


def test_the_marketplace_cannot_put_a_first_special_back():
    game = position(variant={"options": {"first_specials": "zoo"}}, red=holding("", "marketplace"))
    assert game.play("red", use("marketplace", chosen="fish wood")).now.phase == AFTER_ACTION


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"first_specials": "zo"}, "'zo' is not a special building.*zoo"),
        ({"first_specials": "colliery"}, "'colliery' is not a special building"),
        ({"first_specials": "cobblers"}, "need more_specials=true"),
        ({"first_specials": "zoo,zoo"}, "'zoo' is named twice"),
        ({"first_specials": "zoo", "length": "short"}, "draws 0 special buildings"),
    ],
)
def test_first_specials_that_cannot_come_up_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        load_rulebook("le-havre", options=options)


def test_the_further_specials_join_with_their_option_however_it_is_given():
    rulebook = load_rulebook("le-havre", options=MORE)
    assert rulebook == load_rulebook("le-havre", {"options": MORE})
    assert rulebook == apply_variant(load_rulebook("le-havre"), {"options": MORE}, "a study")
    card = Table(rulebook, 2).card("cobblers")
    assert (card.group, card.expansion, card.provenance) == ("special", "more_specials", "single-source")
    turned_off = apply_variant(rulebook, {"options": {"more_specials": False}}, "a study")
    assert Table(turned_off, 2).cards == Table(load_rulebook("le-havre"), 2).cards


def test_an_edit_to_a_further_special_is_told_as_a_change_of_that_card():
    edited = load_rulebook("le-havre", {"options": MORE, "buildings": {"ranch": {"value": 7}}})
    assert [change.sentence for change in changes_between(load_rulebook("le-havre"), edited)] == [
        "options.more_specials changes from no to yes.",
        "Ranch: value changes from 6 to 7.",
    ]


def test_without_the_option_a_variant_has_the_ids_of_the_further_specials_to_itself():
    rulebook = load_rulebook("le-havre", {"buildings": {"cobblers": {"name": "Mine", "value": 1}}})
    card = Table(rulebook, 2).card("cobblers")
    assert (card.group, card.expansion, card.text) == ("standard", "", "No action.")


@pytest.mark.parametrize("suffix", [".toml", ".csv", ".xlsx"])
def test_the_options_seats_and_further_specials_come_back_from_an_export(tmp_path, suffix):
    variant = {
        "buildings": {"cobblers": {"value": 9}, "clay_company": {"removed": True}},
        "seats": {"third": {"goods": {"fish": 2}}},
    }
    rulebook = load_rulebook("le-havre", variant, MORE | {"first_specials": "cobblers,zoo"})
    path = tmp_path / f"cards{suffix}"
    path.write_bytes(exported(rulebook, suffix))
    assert load_rulebook("le-havre", path) == rulebook
