from pathlib import Path

import numpy as np
import pytest

from analysis.stats.estimates import mean_of
from analysis.stats.tipping_points import crossings
from analysis.studies.shared.rule_numbers import find_number
from analysis.studies.sweep.span import values_between
from sim.inputs.changes import changes_between
from sim.inputs.rulebooks import load_rulebook
from tests.analysis.report.browser import check_page


def noisy(line, generator, xs=range(11)):
    return {x: mean_of(generator.normal(line(x), 5, 200)) for x in xs}


def test_a_cards_tipping_points_are_where_it_leaves_the_fair_range(toy_game, portsim, write, finding):
    # Among huts of value 7 that nobody buys, a hut is fair within 1 point of 7.
    write("v.toml", buildings={f"hut_{i}": {"value": 7} for i in range(8)})
    line = "sweep toy buildings.hut_0.value --from 1 --to 9 --step 2 --variant v.toml --deals 200 --out out"
    code, printed = portsim(line)
    assert code == 0
    assert (
        "too weak when its value is below about 6.0 and too strong above about 8.0. It is fair at 7."
        in printed
    )
    assert finding("hut_0", "own_imbalance_tipping_point", verdict="high above")["estimate"] == pytest.approx(
        8
    )
    assert finding("hut_0", "worth", value=5)["estimate"] == 5
    check_page(Path("out/report.html"))


def test_a_rule_is_swept_at_each_player_count(toy_game, portsim, finding):
    code, printed = portsim("sweep toy rounds --from 8 --to 2 --step 2 --players 2,3 --deals 100 --out out")
    assert code == 0
    assert "With 3 players: As rounds goes from 2 to 8, game length rises from 2.0 to 8.0 rounds" in printed
    # 3% more than today's 6 rounds.
    tip = finding("game", "rounds_tipping_point", players=2, verdict="high above")
    assert tip["estimate"] == pytest.approx(6.18)


def test_a_strategy_tips_where_it_passes_an_even_share(toy_game, portsim, write, finding):
    # The other bot buys all that it can pay for, so never buying wins while the huts are poor.
    write("eager.toml", game="toy", weights={"least_profit": -20})
    write("v.toml", buildings={f"hut_{i}": {"price": 99} for i in range(1, 8)} | {"hut_0": {"price": 1}})
    line = (
        "sweep toy buildings.hut_0.value --from -15 --to 25 --players 2 --policy eager.toml --variant v.toml"
    )
    assert portsim(line, "--deals", 1000, "--out", "out")[0] == 0
    tip = finding("miser", "win_share_tipping_point")
    assert tip["verdict"] == "pays below"
    assert tip["low"] < 1 + 3.5 < tip["high"]  # its price, and the roll that buying it forgoes


def test_a_tipping_points_interval_covers_the_truth_and_noise_makes_none():
    generator = np.random.default_rng(0)
    found = [crossings(noisy(lambda x: x - 4.3, generator), 0) for _ in range(60)]
    assert all(len(one) == 1 and one[0].rising for one in found)
    assert sum(one[0].low <= 4.3 <= one[0].high for one in found) >= 55
    assert sum(bool(crossings(noisy(lambda x: 0, generator), 0)) for _ in range(60)) <= 2


@pytest.mark.parametrize(
    ("game", "key", "sentence"),
    [
        (
            "le-havre",
            "buildings.colliery.action.get.coal",
            'Colliery: action.get changes from "3 coal" to "5 coal".',
        ),
        ("le-havre", "buildings.bakehouse.build.iron", 'build changes from "2 clay" to "2 clay, 5 iron".'),
        ("le-havre", "loan.heavy_interest", "loan.heavy_interest changes from none to 5."),
        ("le-havre", "ships.wooden.food.2", '"5, 4, 3, 2, 1" to "5, 5, 3, 2, 1".'),
        ("harbour", "Rules.Buildings_to_end", "rules.buildings_to_end changes from 4 to 5."),
        ("harbour", "buildings.alchemist_shop.action.2.count", "Alchemist Shop: action changes"),
    ],
)
def test_any_number_can_be_set_and_nothing_else_changes(game, key, sentence):
    rulebook = load_rulebook(game)
    changed = find_number(rulebook, key).set_to(5)
    (change,) = changes_between(rulebook, changed)
    assert sentence in change.sentence and find_number(changed, key).value == 5


def test_both_ends_are_always_tried():
    rulebook = load_rulebook("le-havre")
    assert values_between(find_number(rulebook, "buildings.colliery.value"), 0, 20, None) == [
        0,
        3,
        6,
        9,
        12,
        15,
        18,
        20,
    ]
    energy = find_number(rulebook, "buildings.bakehouse.action.energy_each")
    assert values_between(energy, 0, 1.5, 0.5) == [0, 0.5, 1, 1.5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("le-havre buildings.colliary.value --from 1 --to 2", "nearest valid name is 'colliery'"),
        ("le-havre colliery.value --from 1 --to 2", "'buildings.colliery'"),
        ("le-havre buildings.colliery --from 1 --to 2", "Its numbers are buildings.colliery.number"),
        ("le-havre buildings.colliery.name --from 1 --to 2", "is not a number"),
        ("le-havre loan.interest.x --from 1 --to 2", "loan.interest has no parts"),
        ("le-havre buildings.colliery.value --from 1 --to 1000", "must be from 0 to 999"),
        ("le-havre buildings.colliery.value --from 1.5 --to 9", "is a whole number"),
        ("le-havre buildings.colliery.value --from nan --to 9", "is a whole number"),
        ("le-havre buildings.colliery.value --from 3 --to 3", "are the same"),
        ("le-havre buildings.colliery.value --from 0 --to 9 --step 0", "above 0"),
        ("le-havre buildings.colliery.value --from 0 --to 99 --step 1", "at most 41 values"),
        ("le-havre buildings.colliery.value --from 0 --to 9 --players 2,x", "not a player count"),
        ("le-havre loan.interest --from 0 --to 2 --card cort", "nearest valid name"),
        ("harbour buildings.abbey.action.1.count --from 1 --to 5", "count = 5: "),
        ("harbour boats.boat_1.value --from 1 --to 9", "Add --option high_tide=true"),
    ],
)
def test_bad_input_is_refused_before_any_game(portsim, arguments, message):
    code, printed = portsim(f"sweep {arguments} --out out")
    assert (code, Path("out").exists()) == (2, False) and message in printed
