"""Whatever the cards and the bots, a game ends or is capped, and says why."""

import random

import numpy as np
import pytest

import sim
from analysis.cli import main
from sim.contract import CAPPED, FINISHED, MOST_DECISIONS, TURN_TOO_LONG
from sim.games.le_havre.cards.triggers import TRIGGERS
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.variants import apply_variant
from sim.play.batch import Batch, play
from sim.play.runs import Run
from tests.sim.games.harbour.test_generated_abilities import generated_table
from tests.sim.games.le_havre.generated_abilities import generated_variant

BOTS = ["random", "greedy", "tuned", "rollout", "expert"]
TOO_LONG = "passed the limit of 1,000 decisions in one turn"
RENEWAL = """game = "le-havre"
[buildings.marketplace]
abilities = [{ when = "you repay", borrow = 1, get = { franc = 1 } }]
"""


def le_havre_table(seed):
    """Generated cards, and in every other deck one that lends again when anybody makes a free move."""
    dice, variant = random.Random(seed), generated_variant(seed)
    if seed % 2:
        free_moves = [when for when in TRIGGERS if when.endswith(("repays", "buys", "sells"))]
        lends = {"who": "every player", "borrow": 1, "get": {"franc": dice.randint(1, 9)}}
        abilities = [{"when": when, **lends} for when in free_moves if when.startswith("anybody")]
        variant["buildings"]["made_0"] |= {"group": "start", "abilities": abilities}
    return Table(load_rulebook("le-havre", variant), 1 + seed % 5)


def harbour_table(seed):
    """Generated cards, and in every fourth deck none that can be bought."""
    table = generated_table(seed)
    unsold = {"buildings": {card: {"buyable": False} for card in table.rulebook.buildings if seed % 4 == 1}}
    return Table(apply_variant(table.rulebook, unsold, "variant"), table.players)


def lineup_of(table, names):
    brief = {"playouts": 1} | ({"playout_moves": 2} if table.game == "le-havre" else {"candidates": 2})
    policies = [load_policy(name, table) for name in (names * 5)[: table.players]]
    return tuple(one.changed(one.name, brief) if one.name == "rollout" else one for one in policies)


@pytest.mark.parametrize(("generate", "cap"), [(le_havre_table, TURN_TOO_LONG), (harbour_table, CAPPED)])
def test_every_game_of_generated_cards_ends_or_is_capped_with_its_cause(generate, cap):
    met = set()
    for seed in range(12):
        table = generate(seed)
        for names in (["tuned"], ["expert"], random.Random(seed).sample(BOTS, 5)):
            run = Run(table, lineup_of(table, names), table.players, seed)
            results = play(run.batch(range(run.games)))
            met |= set(results.games["status"].flat)
            for status, cause in run.seat_rows([results]).select("status", "cause").unique().rows():
                assert (status, bool(cause)) in {("finished", False), ("capped", True)}, (seed, names)
    assert met >= {FINISHED, cap}


@pytest.mark.parametrize("bot", ["tuned", "rollout", "expert"])
def test_a_loan_that_is_renewed_for_ever_stops_the_game_and_the_bots_trials(tmp_path, bot):
    (path := tmp_path / "renewal.toml").write_text(RENEWAL)
    table = Table(load_rulebook("le-havre", path), 3)
    statuses = play(Batch(table, lineup_of(table, [bot, "tuned"]), 1, 0, 6)).games["status"]
    assert TURN_TOO_LONG in statuses and set(statuses.flat) <= {FINISHED, TURN_TOO_LONG}


def test_a_run_its_replay_and_its_rows_name_the_cause(tmp_path, capsys, caplog):
    (path := tmp_path / "renewal.toml").write_text(RENEWAL)
    rows = sim.simulate("le-havre", 3, 1, 1, variant=path)
    assert rows.select("finished", "status", "cause").unique().rows() == [(False, "capped", TOO_LONG)]
    assert TOO_LONG in caplog.text
    flags = ["--players", "3", "--games", "1", "--seed", "1", "--variant", str(path)]
    assert main(["run", "le-havre", *flags, "--out", str(tmp_path / "run")]) == 0
    assert f"1 {TOO_LONG}" in capsys.readouterr().out
    assert main(["replay", str(tmp_path / "run"), "--game", "0"]) == 0
    assert f"The game {TOO_LONG}." in capsys.readouterr().out


def test_a_turn_of_harbour_that_buys_the_whole_deck_is_stopped():
    """Each purchase brings another move, and sets off every card bought before it."""
    ability = {"when": "you buy", "per": "building", "steps": [{"kind": "gain_any"}] * 4}
    card = {"cost": 0, "points": 9, "symbols": ["bonus_action"], "action": [{"kind": "buy"}]}
    buildings = dict.fromkeys(load_rulebook("harbour").buildings, card | {"abilities": [ability] * 4})
    table = Table(load_rulebook("harbour", {"buildings": buildings}), 2)
    games = play(Batch(table, lineup_of(table, ["tuned"]), 0, 0, 4)).games
    stopped = games[games["status"] == TURN_TOO_LONG]
    assert len(stopped) and np.all(stopped["moves"] > MOST_DECISIONS)
