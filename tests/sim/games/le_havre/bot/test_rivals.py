"""A weight for rivals moves the score of the option that it names, and only if a rival is concerned."""

import pytest

from sim.bots.weights import weights_of
from sim.games.le_havre.bot.choosing import weigh_options
from sim.games.le_havre.bot.mind import ENTER, OFFER, Mind
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import ITEM_NAMES
from sim.games.le_havre.rules.state import Move
from sim.inputs.policy_files import load_policy
from sim.native.records import new_records
from sim.play.batch import pack_policies
from tests.sim.games.le_havre.harness import IRON_SHIP, WOODEN_SHIP, holding, position

DEFAULTS = {name: weight.default for name, weight in weights_of(Weights).items()}


def score(game, subject, **weights):
    policy = load_policy("tuned", game.table).changed("plain", DEFAULTS | {"cargo_threshold": 0} | weights)
    mind, packed = new_records(Mind, 1)[0], pack_policies(game.table, (policy,) * 2)[0]
    weigh_options(game.now, game.table.bot_rules[0], mind, packed, 1000.0, new_records(Move, 1)[0])
    wanted = (OFFER, ITEM_NAMES.index(subject)) if subject in ITEM_NAMES else (ENTER, game.index(subject))
    options = list(zip(mind.option_way, mind.option_card, strict=True))[: mind.options]
    return mind.option_score[options.index(wanted)]


def change(subject, weight, red, blue, **settings):
    game = position(2, red=red, blue=blue, **settings)
    return score(game, subject, **{weight: 1}) - score(game, subject)


MARKET = {"piles": [["marketplace"], [], []]}  # it costs 2 wood


@pytest.mark.parametrize(
    ("subject", "weight", "red", "concerned", "unconcerned", "settings"),
    [
        ("cokery", "block_refining", holding("1 coal", "cokery"), "9 coal", "5 wood", {"turn": 50}),
        ("building_firm_b1", "block_firm", holding("2 wood"), "2 wood", "1 wood", MARKET),
        ("building_firm_b1", "building_race", holding("2 wood"), "2 wood", "1 wood", MARKET),
        ("wood", "deny_materials", holding(), "", "2 wood", MARKET | {"offers": "2 wood"}),
        (
            "fish",
            "stay_refining",
            holding("", "cokery", at="cokery"),
            "9 coal",
            "",
            {"offers": "1 fish"},
        ),
    ],
)
def test_a_move_gains_by_what_it_takes_from_the_rival(subject, weight, red, concerned, unconcerned, settings):
    assert change(subject, weight, red, holding(concerned), **settings) > 0
    assert change(subject, weight, red, holding(unconcerned), **settings) == 0


def test_blocking_the_shipping_line_is_worth_the_cargo_that_fits_the_rival_s_ships():
    red = holding("1 coal, 2 steel", "shipping_line", IRON_SHIP)
    assert change("shipping_line", "block_shipping", red, holding("5 steel", WOODEN_SHIP)) == pytest.approx(
        16
    )
    assert change("shipping_line", "block_shipping", red, holding("5 steel")) == 0


def test_it_is_loath_to_uncover_a_building_that_the_rival_could_build():
    piles, red = [["marketplace", "fishery"], [], []], holding("2 wood")
    assert change("building_firm_b1", "uncovering_share", red, holding("1 wood, 1 clay"), piles=piles) < 0
    assert change("building_firm_b1", "uncovering_share", red, holding("1 wood"), piles=piles) == 0
