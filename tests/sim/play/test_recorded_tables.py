"""What holds for the moves and rounds of any game, at any table."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from analysis.cli import main
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play
from sim.play.recording import move_rows, round_rows
from sim.play.replays import replay_game
from tests.sim.games.harbour import test_generated_abilities, test_generated_variants
from tests.sim.games.le_havre import generated, generated_abilities
from tests.sim.games.test_conformance import cases

KEYS = ["game", "round", "seat"]
GENERATORS = [generated, generated_abilities, test_generated_variants, test_generated_abilities]


def batch_of(table, names, seed, games):
    lineup = tuple([load_policy(name, table) for name in names] * table.players)[: table.players]
    return Batch(table, lineup, seed, 7, games, record=True, judge=lineup[0].network)


def check_tables(batch):
    results, plain = play(batch), play(replace(batch, record=False, judge=None))
    assert np.array_equal(results.seats, plain.seats) and np.array_equal(results.games, plain.games)
    moves, rounds = move_rows(batch, results), round_rows(batch, results)
    counts = ["score", *batch.table.definition.holdings]

    changes = moves.group_by(KEYS).agg(pl.col(counts).sum())
    assert changes.join(rounds, KEYS, "anti").is_empty()
    by_round = rounds.select(KEYS).join(changes, KEYS, "left", maintain_order="left")
    held = by_round.with_columns(pl.col(counts).fill_null(0).cum_sum().over("game", "seat"))
    assert_frame_equal(held, rounds.select(*KEYS, *counts))

    last = rounds.filter(pl.col("round") == pl.col("round").max().over("game"))
    assert last["game"].to_list() == results.numbers.repeat(batch.table.players).tolist()
    assert last["score"].to_list() == results.seats["score"].ravel().tolist()
    assert last["round"].to_list() == results.games["rounds"].repeat(batch.table.players).tolist()
    assert rounds.height == last["round"].sum()

    assert rounds.select(counts[1:]).to_numpy().min() >= 0
    buildings = {card.id for card in batch.table.cards if card.table == "buildings"}
    assert [len(buildings & set(cards)) for cards in rounds["cards"].to_list()] == list(rounds["buildings"])
    return moves


def check_against_the_replay(batch, moves):
    """The replay reads the positions themselves, and shares no code with the recorder."""
    steps, rows = replay_game(batch).steps, moves.filter(game=batch.first_game)
    names = ["score", *steps[0].goods[0]]
    changes = np.zeros((len(steps) + 1, batch.table.players, len(names)), int)
    np.add.at(changes, (rows["step"].to_numpy(), rows["seat"].to_numpy()), rows.select(names).to_numpy())
    # A row takes in the choices that follow it, so the two agree just before the next row.
    for count in {*(rows["step"] - 1), len(steps)} - {-1, 0}:
        step = steps[count - 1]
        told = [[score, *goods.values()] for score, goods in zip(step.scores, step.goods, strict=True)]
        assert changes[: count + 1].sum(axis=0).tolist() == told


@pytest.mark.parametrize("case", cases(lambda counts, index: counts))
def test_the_moves_add_up_to_the_rounds_and_change_no_game(case):
    game, options, players = case
    table = Table(load_rulebook(game, options=options), players)
    check_tables(batch_of(table, ["random", "greedy"], players, 10))
    batch = batch_of(table, ["expert", "tuned"], players, 6)
    moves = check_tables(batch)
    if players == 2 and len(options) < 2:
        check_against_the_replay(batch, moves)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("generator", GENERATORS, ids=lambda module: module.__name__)
def test_they_add_up_in_a_generated_variant(generator, seed):
    check_tables(batch_of(generator.generated_table(seed), ["tuned", "random"], seed, 6))


@pytest.mark.parametrize(("game", "half_a_win"), [("le-havre", 0), ("harbour", 10)])
def test_only_a_run_with_expert_has_an_outlook_and_the_last_is_the_lead(game, half_a_win):
    assert sim.simulate(game, 2, 2, table="rounds")["outlook"].is_null().all()
    rounds = sim.simulate(game, 2, 4, policies=["expert", "tuned"], table="rounds")
    last = rounds.filter(pl.col("round") == pl.col("round").max().over("game"))
    leads = last.select(pl.col("score") * 2 - pl.col("score").sum().over("game"))["score"]
    wins = sim.simulate(game, 2, 4, policies=["expert", "tuned"])["win"]
    assert last["outlook"].to_list() == (leads + half_a_win * (2 * wins - 1)).to_list()
    assert rounds["outlook"].null_count() == 0


def test_the_tables_of_different_player_counts_stack_and_join_on_names():
    moves, rounds = (
        pl.concat(sim.simulate("le-havre", players, 2, table=table) for players in (2, 3))
        for table in ("moves", "rounds")
    )
    wharves = moves.filter(pl.col("card").str.starts_with("wharf"))
    assert wharves.height == moves.join(pl.DataFrame({"card": ["wharf_12", "wharf_17"]}), "card").height > 0
    assert rounds.schema["cards"] == pl.List(pl.String)


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_no_stored_column_has_a_type_whose_sum_wraps_or_loses_whole_numbers(game, tmp_path):
    assert main(["run", game, "--players=2", "--games=2", "--record", f"--out={tmp_path}"]) == 0
    for table in ("seats", "moves", "rounds"):
        for rows in (pl.read_parquet(tmp_path / table), sim.simulate(game, 2, 2, table=table)):
            assert {kind for kind in rows.dtypes if kind.is_numeric()} <= {pl.Int64, pl.Float64}
