import json
import signal
import subprocess
import sys

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

import sim
from analysis.cli import main
from sim.contract import CAPPED, ILLEGAL
from sim.play import runner
from sim.play.batch import play
from sim.storage import run_folder
from sim.storage.chunks import list_chunks
from tests import toy_portsim
from tests.command_lines import overridden

pytestmark = pytest.mark.usefixtures("toy_files")

LINEUP = ["--policy", "tuned", "--policy", "random", "--policy", "greedy"]


def run_command(folder, games=300):
    return ["run", "toy", "--players", "3", "--games", str(games), "--seed", "4", "--out", str(folder)]


def test_the_summary_gives_means_with_intervals_per_deal(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(run_folder, "CHUNK_GAMES", 70)
    folder = tmp_path / "brackets [1]"
    assert main([*run_command(folder), *LINEUP]) == 0
    rows = sim.simulate("toy", 3, 300, 4, LINEUP[1::2]).filter(policy="random")
    deals = rows.group_by("deal").agg(pl.col("win", "score").mean())
    win, score = (stats.t.ppf(0.975, 99) * stats.sem(deals[name]) for name in ("win", "score"))
    expected = f"random {deals['win'].mean():.1%} ± {win:.1%} {deals['score'].mean():.1f} ± {score:.1f}"
    printed = " ".join(capsys.readouterr().out.split())
    assert expected in printed
    assert "Every game finished." in printed


def test_games_that_do_not_finish_are_kept_counted_and_named(tmp_path, capsys, caplog, monkeypatch):
    def play_with_faults(batch):
        results = play(batch)
        results.games["status"][0, results.numbers % 20 == 3] = CAPPED
        results.games["status"][0, results.numbers == 250] = ILLEGAL
        return results

    monkeypatch.setattr(runner, "play", play_with_faults)
    assert main(run_command(tmp_path)) == 0
    printed = capsys.readouterr().out
    assert "15 hit the turn cap and count as they stood. Seed 4, game 3, 23, 43" in printed
    assert "1 stopped at an illegal move and count as they stood. Seed 4, game 250 " in printed
    assert "Every game finished" not in printed
    assert pl.read_parquet(tmp_path / "seats")["finished"].sum() == (300 - 16) * 3
    sim.simulate("toy", 3, 300, 4)
    assert "16 of 300 games did not finish, first game 3 of seed 4" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "9"], "nearest valid count is 4"),
        (["--players", "many"], "--players"),
        (["--policy", "gredy"], "nearest valid name is 'greedy'"),
        (["--games", "-5"], "--games must be from 1 to 100,000,000,000"),
        (["--games", "1e12"], "--games must be from 1 to 100,000,000,000"),
        (["--seed", "-1"], "--seed"),
        (["--thread", "1"], "--threads"),
        (["--option", "short"], "KEY=VALUE"),
        (["--option", "a=1", "--option", "a=2"], "given twice"),
        (["--variant", "missing.toml"], "missing.toml"),
        (["--threads", "1", "--scheduler", "x"], "not both"),
        (["--out", __file__], "this is a file"),
        (["--out", f"{__file__}/below"], "Not a directory"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(tmp_path, capsys, arguments, message):
    assert main(overridden(run_command(tmp_path / "out"), arguments)) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert not (tmp_path / "out").exists()


def test_an_unknown_command_is_given_the_nearest(capsys):
    assert main(["repay"]) == 2
    assert "'replay'" in capsys.readouterr().err


def test_help_imports_nothing_heavy():
    script = "import sys, analysis.cli; analysis.cli.main(['--help']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=toy_portsim.ROOT, capture_output=True, text=True
    )
    assert "Usage: portsim" in done.stdout
    assert not {"numpy", "numba", "polars", "pandas", "pydantic", "scipy", "rich"} & set(done.stdout.split())


@pytest.mark.parametrize(
    ("stop", "code", "flags"), [(signal.SIGINT, 130, []), (signal.SIGKILL, -9, ["--record"])]
)
def test_a_stopped_run_resumes_to_the_rows_of_an_unbroken_one(tmp_path, capsys, stop, code, flags):
    command = [*run_command(tmp_path, games=50_000), *flags]
    with toy_portsim.stalling_after(30_000, *command) as process:
        toy_portsim.wait_until(lambda: list_chunks(tmp_path))
        assert main(command) == 2
        assert "another portsim is writing" in capsys.readouterr().err
        process.send_signal(stop)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == code
    assert main(command) == 0
    assert "already holds" in capsys.readouterr().err
    for table in ["seats", "moves", "rounds"] if flags else ["seats"]:
        assert_frame_equal(pl.read_parquet(tmp_path / table), sim.simulate("toy", 3, 50_000, 4, table=table))


def test_a_write_that_the_system_refuses_is_a_plain_message(tmp_path):
    resource = pytest.importorskip("resource")
    command = run_command(tmp_path, games=5000)
    sim.simulate("toy", 3, 1)  # so that the command has nothing to compile
    process = toy_portsim.start(
        *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
    )
    message = process.communicate(timeout=120)[1]
    assert (process.returncode, message.count("\n")) == (2, 1)
    assert "make room" in message
    assert main(command) == 0
    assert_frame_equal(pl.read_parquet(tmp_path / "seats"), sim.simulate("toy", 3, 5000, 4))


@pytest.fixture
def stored(tmp_path, capsys):
    main([*run_command(tmp_path), *LINEUP])
    capsys.readouterr()
    return tmp_path


def test_a_replay_has_the_stored_scores_and_every_move(stored, capsys):
    rows = pl.read_parquet(stored / "seats").filter(game=299)
    assert main(["replay", str(stored), "--game", "299", "--format", "json"]) == 0
    printed = capsys.readouterr()
    replay = json.loads(printed.out)
    assert replay["scores"] == replay["stored_scores"] == rows["score"].to_list()
    assert replay["policies"] == rows["policy"].to_list()
    assert [step["seat"] for step in replay["steps"]] == [0, 1, 2] * 6
    assert printed.err == ""
    assert main(["replay", str(stored), "--game", "299"]) == 0
    assert f"Second player ({rows['policy'][1]}): {rows['score'][1]}" in capsys.readouterr().out


def test_a_replay_that_differs_from_the_stored_row_says_so(stored, capsys):
    manifest = stored / "run.json"
    manifest.write_text(manifest.read_text().replace('"rounds": 6', '"rounds": 2'))
    main(["replay", str(stored), "--game", "7"])
    assert "not the game that was stored" in capsys.readouterr().err


def test_a_replay_with_no_stored_row_says_so(stored, capsys):
    list_chunks(stored)[0].path.write_bytes(b"PAR1")
    main(["replay", str(stored), "--game", "0"])
    assert "could not be checked" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("below", "arguments", "message"),
    [
        ("", ["--game", "300"], "games 0 to 299"),
        ("", ["--game", "1", "--format", "jsn"], "nearest valid name is 'json'"),
        ("seats", ["--game", "1"], "no run.json"),
    ],
)
def test_a_bad_replay_request_exits_with_2(stored, capsys, below, arguments, message):
    assert main(["replay", str(stored / below), *arguments]) == 2
    assert message in capsys.readouterr().err
