"""The judge in the real games: on the printed cards, and on planted ones under ids that say nothing."""

import pytest

from analysis.lab.card_metrics import CardTrials
from analysis.lab.cards import BAN_LOSS, CASH_VALUE, GAIN, VISITS_PER_ROUND, judge_cards
from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.verdicts import Belief, Verdict
from sim.inputs.rulebooks import load_rulebook

pytestmark = pytest.mark.slow


def judged(game, planted, ids, players=2, policy=None, with_values=False, **settings):
    rulebook = load_rulebook(game, {"buildings": planted})
    lab = Lab(Settings(rulebook, (players,), policies=(policy,) if policy else (), **settings))
    (table,) = lab.tables
    found = judge_cards(lab, {table: [table.card(one) for one in ids]}, with_values=with_values)
    return dict(zip(ids, found, strict=True))


def copy_of(game, card_id, **changes):
    return load_rulebook(game).buildings[card_id].model_dump(mode="json") | changes


@pytest.fixture(scope="module")
def printed():
    ids = ["colliery", "cokery", "smokehouse", "church", "shipping_line", "bank"]
    return judged("le-havre", {}, ids, with_values=True)


def test_the_printed_cards_have_the_roles_that_players_know(printed):
    roles = [one.role.word for one in printed.values()]
    assert roles == ["must-have", "must-have", "dead", "dead", "core", "no action"]
    assert printed["shipping_line"].verdict == printed["bank"].verdict == Verdict("fair")


def test_a_used_card_is_worth_more_than_an_early_idle_one(printed):
    assert (printed["cokery"][CASH_VALUE].estimate - printed["smokehouse"][CASH_VALUE].estimate).low > 3
    assert max(printed, key=lambda card: printed[card][GAIN].value) == "colliery"


def test_a_good_card_whose_action_is_idle_is_no_fault(printed):
    church = printed["church"]
    assert church.is_idle > 0 and church.is_worth_getting > 0
    assert church.faults == [] and church.verdict.word == "fair"


def test_a_handful_of_deals_gives_no_figure_for_what_a_card_adds():
    (bank,) = judged("le-havre", {}, ["bank"], policy="tuned", deals=2).values()
    assert 0 < bank[GAIN].estimate.deals < 8 and not bank[GAIN].known


def test_no_card_is_worth_less_than_it_sells_for():
    (sawmill,) = judged("le-havre", {}, ["sawmill"], players=3, with_values=True).values()
    assert sawmill[CASH_VALUE].estimate.low >= 7 and not sawmill.is_undersold


def test_a_card_that_is_not_worth_its_cost_adds_nothing_and_is_no_fault():
    for one in judged("le-havre", {}, ["luxury_yacht", "card_8"], players=4, deals=24).values():
        assert abs(one[GAIN].value) < 2 * one.tolerance and not one.faults


@pytest.mark.parametrize(
    ("group", "number"), [("start", 1), ("standard", 1), ("standard", 16), ("standard", 40)]
)
def test_a_card_with_no_action_is_worth_from_its_resale_to_its_value(group, number):
    blank = {"name": "Blank", "group": group, "number": number, "value": 12, "price": 12}
    lab = Lab(Settings(load_rulebook("le-havre", {"buildings": {"x7": blank}}), (3,)))
    (table,) = lab.tables
    value = CardTrials(table, lab.settings.lineup(table), seed=0).cash_value(table.card("x7"))
    lab.play_all({value.sources[0].trial: {arm: 100 for _, arm in value.needs()}})
    # As played, before it is held to its resale.
    assert value.read().high > 6 and value.read().low < 12 and value.read().margin < 3


def gain(game, **goods):
    return [{"kind": "gain", "goods": goods}] if game == "harbour" else {"kind": "gain", "get": goods}


@pytest.mark.parametrize(
    ("game", "model", "changes", "role", "verdict"),
    [
        (
            "le-havre",
            "smokehouse",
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
    (found,) = judged(game, {"x7": copy_of(game, model, **changes)}, ["x7"], players=3).values()
    assert found.role == Verdict(role) and verdict in (None, found.verdict.word)


@pytest.mark.parametrize(
    ("game", "model", "changes"),
    [
        ("le-havre", "ironworks", {"build": {"wood": 9, "brick": 6}, "price": 36}),
        ("le-havre", "ironworks", {"build": {"wood": 9, "brick": 6}, "price": None}),
        ("harbour", "ranch", {"cost": 21}),
    ],
)
def test_three_times_the_cost_is_a_bad_deal(game, model, changes):
    before, after = (
        judged(game, planted, [model], policy="tuned")[model] for planted in ({}, {model: changes})
    )
    assert before.beliefs["bad deal"] is Belief.NO and after.beliefs["bad deal"] is Belief.YES


@pytest.mark.parametrize(("game", "model"), [("le-havre", "cokery"), ("harbour", "ranch")])
def test_a_copy_is_banned_with_its_model_and_shares_its_role(game, model):
    both = judged(game, {"x7": copy_of(game, model)}, [model, "x7"], policy="tuned")
    assert both["x7"].role == both[model].role
    assert both["x7"][BAN_LOSS].value == both[model][BAN_LOSS].value


def test_a_card_has_the_same_figures_whichever_others_are_judged():
    alone, among = (
        judged("le-havre", {}, ids, policy="tuned", with_values=True, deals=16)["fishery"]
        for ids in (["fishery"], ["zoo", "fishery", "kiln"])
    )
    for measure in (CASH_VALUE, GAIN, BAN_LOSS, VISITS_PER_ROUND):
        assert alone[measure].estimate.cells() == pytest.approx(among[measure].estimate.cells())


def test_a_card_that_comes_up_only_for_the_last_turn_is_no_bad_deal():
    assert judged("le-havre", {}, ["card_20"], policy="tuned")["card_20"].faults == []


def test_a_purchase_that_pays_and_that_the_bot_passes_up_is_a_blind_spot(tmp_path):
    (tmp_path / "shy.toml").write_text('format = 2\ngame = "le-havre"\n[hold]\nbuy_margin = 20\n')
    planted = {"x7": {"name": "Statue", "group": "start", "price": 8, "value": 24}}
    shy, usual = (
        judged("le-havre", planted, ["x7"], policy=bot)["x7"] for bot in (str(tmp_path / "shy.toml"), "tuned")
    )
    assert shy.blind_spots == ["gaining it"] and usual.blind_spots == []
    spots = [one.measure.name for one in shy.findings() if one.more["finding"] == "blind spot"]
    assert spots == ["nudge_gain"]
