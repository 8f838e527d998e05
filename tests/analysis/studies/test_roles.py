"""Roles and deals in the real games: of the printed cards, and of planted ones under ids that say nothing."""

import pytest

from analysis.lab.card_judging import judge_cards, judging_sizes
from analysis.lab.card_trial import CardTrial
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from sim.inputs.rulebooks import load_rulebook


def rulings(game, planted, ids, deals, policies=("tuned",)):
    settings = Settings(load_rulebook(game, {"buildings": planted}), (2,), deals=deals, policies=policies)
    (table,) = settings.tables
    cards = {CardTrial(table, settings.lineup(table), 0): [table.card(card_id) for card_id in ids]}
    return dict(zip(ids, judge_cards(Experiment(settings), cards, judging_sizes(settings)), strict=True))


def copy_of(game, card_id, **changes):
    return load_rulebook(game).buildings[card_id].model_dump(mode="json") | changes


def test_expert_decides_that_two_cards_are_must_haves_and_the_rules_own_are_core():
    ids = ["colliery", "cokery", "shipping_line", "wharf_12", "bank"]
    found = rulings("le-havre", {}, ids, 160, policies=())
    assert [one.role for one in found.values()] == ["must-have", "must-have", "core", "core", "no action"]
    assert (found["cokery"].screening_bot, found["cokery"].use_bot) == ("tuned", "expert")
    assert found["shipping_line"].verdict == found["bank"].verdict == "fair"
    assert found["bank"].decided.evidence.deal.way == "build"


def gain(game, **goods):
    return [{"kind": "gain", "goods": goods}] if game == "harbour" else {"kind": "gain", "get": goods}


@pytest.mark.parametrize(
    ("game", "model", "changes", "role", "verdict"),
    [
        (
            "le-havre",
            "fishery",
            {"action": gain("le-havre", fish=1), "entry": {"food": 2}},
            "dead",
            "too weak",
        ),
        ("le-havre", "fishery", {"action": gain("le-havre", franc=30)}, "must-have", "too strong"),
        ("le-havre", "fishery", {"action": gain("le-havre", franc=30), "intended": True}, "core", None),
        ("harbour", "ranch", {"action": [{"kind": "pay", "goods": {"fish": 1}}]}, "dead", "too weak"),
        ("harbour", "ranch", {"action": gain("harbour", fish=4, wood=4, stone=4)}, "must-have", "too strong"),
    ],
)
def test_a_planted_action_gets_its_role(game, model, changes, role, verdict):
    found = rulings(game, {"x7": copy_of(game, model, **changes)}, ["x7"], 1000 if game == "harbour" else 100)
    assert found["x7"].role == role and verdict in (None, found["x7"].verdict)


@pytest.mark.parametrize(
    ("game", "model", "changes"),
    [
        ("le-havre", "ironworks", {"build": {"wood": 9, "brick": 6}}),
        ("le-havre", "ironworks", {"build": {"wood": 9, "brick": 6}, "price": None}),
        ("harbour", "ranch", {"cost": 21}),
    ],
)
def test_three_times_the_cost_is_a_bad_deal(game, model, changes):
    before, after = (rulings(game, planted, [model], 400)[model] for planted in ({}, {model: changes}))
    assert "bad deal" not in before.decided.faults and "bad deal" in after.decided.faults


@pytest.mark.parametrize(("game", "model"), [("le-havre", "cokery"), ("harbour", "ranch")])
def test_a_copy_is_banned_with_its_model_and_shares_its_role(game, model):
    planted = {"x7": copy_of(game, model)}
    both, alone = rulings(game, planted, [model, "x7"], 300), rulings(game, planted, ["x7"], 300)
    assert (
        both["x7"].role == alone["x7"].role == both[model].role == rulings(game, {}, [model], 300)[model].role
    )
    assert both["x7"].decided.evidence.use.ban_loss.value == both[model].decided.evidence.use.ban_loss.value


def test_a_card_that_comes_up_only_for_the_last_turn_is_no_bad_deal():
    last = rulings("le-havre", {}, ["card_20"], 200)["card_20"]
    assert last.decided.evidence.deal.gain.high < -20 and last.decided.faults == []


def test_a_purchase_that_pays_and_that_the_bot_passes_up_is_a_blind_spot(tmp_path):
    (tmp_path / "shy.toml").write_text('format = 2\ngame = "le-havre"\n[hold]\nbuy_margin = 20\n')
    planted = {"zoo": {"price": 8, "value": 20, "type": "none"}}
    shy, usual = (
        rulings("le-havre", planted, ["zoo"], 600, (bot,))["zoo"]
        for bot in (str(tmp_path / "shy.toml"), "tuned")
    )
    assert shy.decided.blind_spots == ["gaining it"] and usual.decided.blind_spots == []
