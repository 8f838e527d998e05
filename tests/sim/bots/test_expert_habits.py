"""What `expert` must not leave undone, with its prior and with a network that has none."""

from dataclasses import replace

import polars as pl
import pytest

from sim.contract import FINISHED
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.rules.state import AFTER_ACTION, END_TURN
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play, play_traced
from sim.play.recording import move_rows

either_network = pytest.mark.parametrize("has_prior", [True, False])


def expert(table, has_prior=True):
    bot = load_policy("expert", table)
    return bot if has_prior else replace(bot, network=replace(bot.network, prior=None))


@either_network
def test_no_game_of_harbour_is_capped_though_buildings_score_half(has_prior):
    cards = load_rulebook("harbour").buildings
    variant = {"buildings": {name: {"points": card.points // 2} for name, card in cards.items()}}
    table = Table(load_rulebook("harbour", variant), 2)
    assert (play(Batch(table, (expert(table, has_prior),) * 2, 0, 0, 600)).games["status"] == FINISHED).all()


@either_network
def test_it_ends_no_turn_with_a_loan_that_its_policy_would_repay(has_prior):
    table = Table(load_rulebook("le-havre"), 3)
    bot = expert(table, has_prior).changed(
        "prompt", {"repay_singly": 1, "repay_from": 0, "repay_reserve": -99}
    )
    ends = []
    for deal in range(6):
        trace = play_traced(Batch(table, (bot,) * 3, 0, deal, 1))[1]
        ends += [
            (game.loans[game.seat], game.goods[game.seat, FRANC])
            for game, move in zip(trace.games, trace.moves[1:], strict=False)
            if move.kind == END_TURN and game.phase == AFTER_ACTION and not game.is_final
        ]
    in_debt = [francs for loans, francs in ends if loans]
    assert len(in_debt) > 50 and max(in_debt) < table.rulebook.loan.repay


def trades(table, kind, games=60):
    batch = Batch(table, (expert(table),) * table.players, 0, 0, games, record=True)
    return move_rows(batch, play(batch)).filter(kind=kind)


def with_special(card):
    variant = {"buildings": {"den": {"name": "Den", "group": "special", "number": 90, "value": 4, **card}}}
    return Table(load_rulebook("le-havre", variant, {"first_specials": ["den"]}), 3)


@pytest.mark.parametrize(
    "ability",
    [
        {"when": "round ends", "get": {"franc": 1}, "paid_by": "each other player"},
        {"when": "another player takes an offer", "get": {"franc": 2}},
        {"when": "another player ships", "get": {"franc": 8}, "paid_by": "that player"},
    ],
)
def test_it_buys_a_card_whose_ability_pays_for_it_and_not_a_dear_one(ability):
    cheap, dear = (
        trades(with_special({"price": price, "abilities": [ability]}), "buy")
        .filter(card="den")["game"]
        .n_unique()
        for price in (8, 150)
    )
    assert cheap > 45 and dear < 6


@pytest.mark.parametrize(("price", "least", "most"), [(8, 50, 60), (40, 0, 3)])
def test_it_buys_a_card_that_saves_energy_unless_it_is_dear(price, least, most):
    table = with_special({"price": price, "value": 8, "action": {"kind": "save_energy", "count": 3}})
    assert least <= trades(table, "buy").filter(card="den")["game"].n_unique() <= most


def test_it_sells_with_no_loan_to_avoid_and_nothing_to_buy():
    """`tuned` sells only for those, or to enter the building. This one scores less than its sale brings."""
    fine = {"when": "scoring", "get": {"franc": -12}}
    table = with_special({"price": 0, "value": 20, "abilities": [fine]})
    assert trades(table, "sell").filter(pl.col("card") == "den")["game"].n_unique() > 45
