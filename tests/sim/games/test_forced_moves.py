"""A forced visit, construction or purchase is a real move, and a ban covers the cards of one action."""

import numpy as np
import pytest

from sim.contract import FINISHED
from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.native.card_sets import card_set, in_set, next_in_set
from sim.play.batch import Batch, play, play_traced


def batch(game, *arms, games=30):
    table = Table(load_rulebook(game), 3)
    return Batch(table, (load_policy("tuned", table),) * 3, 1, 0, games, arms=arms)


@pytest.mark.parametrize(
    ("game", "card", "way", "tally"),
    [
        ("le-havre", "tannery", "build", "built"),
        ("le-havre", "card_8", "build", "built"),
        ("le-havre", "tannery", "buy", "bought"),
        ("harbour", "ranch", "buy", "bought"),
    ],
)
def test_one_arm_gains_the_card_and_the_other_may_not_from_the_same_moment(game, card, way, tally):
    results = play(batch(game, *(Arm(kind, card, when_able=way) for kind in ("force", "ban_own"))))
    _, forced, barred = results.games["applied_round"]
    due, (_, gained, refused) = forced > 0, results.subjects
    assert due.any() and np.array_equal(forced, barred) and (results.games["status"] == FINISHED).all()
    assert (gained[tally][due] > 0).all() and (gained["seat_gained_round"][due] > 0).all()
    assert not refused["seat_gained_round"][due].any()


@pytest.mark.parametrize(("game", "card"), [("le-havre", "smokehouse"), ("harbour", "pub")])
def test_a_forced_visit_is_made(game, card):
    results = play(batch(game, Arm("force", card, when_able="use")))
    due = results.games["applied_round"][1] > 0
    assert due.any() and (results.subjects["seat_uses"][1][due] > 0).all()


def test_a_forced_purchase_costs_its_printed_price():
    # The first seat starts with 5 francs, and the first Building Firm costs 4.
    _, trace = play_traced(batch("le-havre", Arm("force", "building_firm_b1", when_able="buy")))
    assert trace.games[0].goods[0, 0] == 1 and trace.games[0].card_values[0] == 4


def test_a_seat_barred_from_one_wharf_builds_no_ship_at_the_other():
    results = play(batch("le-havre", Arm("ban_use", "wharf_12"), Arm("ban_use", "wharf_17")))
    assert not results.subjects["seat_uses"][1:].any() and results.subjects["uses"][1:].any()
    assert np.array_equal(results.seats[1], results.seats[2])


def test_a_set_of_cards_gives_back_its_members():
    members = [0, 31, 32, 70, 127]
    cards = np.array(card_set(members))
    assert [card for card in range(150) if in_set(cards, card)] == members
    assert [next_in_set(cards, start) for start in (0, 1, 32, 33, 71, 128)] == [0, 31, 32, 70, 127, -1]
