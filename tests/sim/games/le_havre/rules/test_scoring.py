import pytest

from tests.sim.games.le_havre.harness import (
    END_TURN,
    LUXURY_LINER,
    STEEL_SHIP,
    WOODEN_SHIP,
    final_actions,
    holding,
    position,
    take,
)
from tests.sim.games.le_havre.invariants import recount


def score(held):
    game = position(red=held)
    assert recount(game.table, game.now)[0] == game.row("red").score
    return game.row("red").score


def finished(players=1, **settings):
    """Each player's final action brings a good."""
    game = final_actions(players, offers="1 fish, 1 wood, 1 clay", **settings)
    for offer in ("fish", "wood", "clay")[:players]:
        game.play(game.to_move, take(offer), END_TURN)
    return game


def test_wealth_is_francs_and_card_values_and_goods_count_for_nothing():
    assert score(holding("3 franc, 9 steel, 9 meat", "church", "colliery", WOODEN_SHIP)) == 3 + 26 + 10 + 4


def test_each_loan_costs_7_and_wealth_can_be_negative():
    assert score(holding("4 franc", loans=2)) == -10


# One each of craftsman, economic, public and no type, and two industrial, worth 70 in all.
STREET = ("fishery", "shipping_line", "local_court", "clay_mound", "colliery", "steel_mill")


@pytest.mark.parametrize(
    ("card", "value", "bonus"),
    [
        ("storehouse", 4, 3),
        ("dock", 10, 4 * 2),
        ("town_hall", 6, 4 * 2 + 2 * 1),
        ("bank", 16, 3 * 2 + 2 * 2),
        ("business_park", 10, 2 * 2),
        ("guildhouse", 4, 2 * 2),
        ("football_stadium", 24, 0),
    ],
)
def test_an_end_bonus_counts_its_owners_cards_or_goods(card, value, bonus):
    held = holding("5 franc, 4 wood, 3 steel", *STREET, WOODEN_SHIP, LUXURY_LINER, card)
    assert score(held) == 5 + 70 + 4 + 30 + value + bonus


def test_an_end_bonus_counts_nobody_elses_cards():
    game = position(red=holding("", "bank"), blue=holding("", *STREET))
    assert (game.row("red").score, game.row("blue").score) == (16 + 2, 70)


def test_the_luxury_yacht_counts_as_a_ship_for_the_dock():
    assert score(holding("", "dock", "luxury_yacht")) == 10 + 20 + 4


def test_loans_are_repaid_after_all_final_actions_and_nothing_is_sold():
    game = final_actions(2, offers="1 fish, 1 wood", red=holding("14 franc", "church", loans=3))
    assert game.play("red", take("fish"), END_TURN).loans("red") == 3
    game.play("blue", take("wood"), END_TURN)
    assert (game.loans("red"), game.row("red").score) == (1, 4 + 26 - 7)


def test_a_loan_that_a_variant_makes_cheaper_to_keep_is_not_repaid_at_scoring():
    game = finished(variant={"loan": {"end_penalty": 4}}, red=holding("10 franc", loans=2))
    assert game.row("red").score == 10 - 2 * 4


@pytest.mark.parametrize(("francs", "wins"), [((8, 9, 7), [0, 1, 0]), ((9, 9, 7), [0.5, 0.5, 0])])
def test_the_richest_wins_and_tied_players_share_the_win(francs, wins):
    seats = ("red", "blue", "green")
    game = finished(3, **{seat: holding(f"{count} franc") for seat, count in zip(seats, francs, strict=True)})
    assert [game.row(seat).win for seat in seats] == wins


def test_worked_example_of_scoring():
    cards = (WOODEN_SHIP, STEEL_SHIP, "bank", "steel_mill", "colliery", "fishery")
    row = finished(2, red=holding("12 franc, 5 steel", *cards, loans=3)).row("red")
    assert (row.score, row.loans_repaid, row.loans_left, row.buildings, row.ships) == (81, 2, 1, 4, 2)
