"""A forced visit is a real move, and a ban covers the cards of one action."""

import numpy as np
import pytest

from sim.games.table import Arm, Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.native.card_sets import card_set, in_set, next_in_set
from sim.play.batch import Batch, play


def batch(game, *arms, games=30):
    table = Table(load_rulebook(game), 3)
    return Batch(table, (load_policy("tuned", table),) * 3, 1, 0, games, arms=arms)


@pytest.mark.parametrize(("game", "card"), [("le-havre", "smokehouse"), ("harbour", "pub")])
def test_a_forced_visit_is_made(game, card):
    results = play(batch(game, Arm("force", card)))
    due = results.games["applied_round"][1] > 0
    assert due.any() and (results.subjects["seat_uses"][1][due] > 0).all()


def test_a_seat_barred_from_one_wharf_builds_no_ship_at_the_other():
    results = play(batch("le-havre", Arm("ban_use", "wharf_12"), Arm("ban_use", "wharf_17")))
    assert not results.subjects["seat_uses"][1:].any() and results.subjects["uses"][1:].any()
    assert np.array_equal(results.seats[1], results.seats[2])


def test_a_set_of_cards_gives_back_its_members():
    members = [0, 31, 32, 70, 127]
    cards = np.array(card_set(members))
    assert [card for card in range(150) if in_set(cards, card)] == members
    assert [next_in_set(cards, start) for start in (0, 1, 32, 33, 71, 128)] == [0, 31, 32, 70, 127, -1]
