"""A real scheduler and worker processes, all started here on loopback."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from analysis.cli import main
from sim.errors import InputError
from sim.play import cluster
from sim.play.runner import open_runner
from sim.play.runs import plan_run
from sim.storage.run_folder import write_run
from tests.toy_portsim import wait_until

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")


@contextmanager
def local_cluster(workers, **more):
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        preload=["tests.toy_portsim"],
        **more,
    ) as started:
        yield started


@pytest.fixture(scope="module")
def two_workers():
    with local_cluster(2) as started:
        yield started


@pytest.fixture
def run(toy_files):
    return plan_run(toy_files.toy_table(), [], 3000, 9)


def command(folder, address):
    return [
        "run",
        "toy",
        "--players=3",
        "--games=3000",
        "--seed=9",
        f"--out={folder}",
        f"--scheduler={address}",
    ]


def test_a_cluster_gives_the_rows_of_a_local_run(toy_files, two_workers, tmp_path):
    expected = sim.simulate("toy", 3, 3000, 9)
    assert main(command(tmp_path, two_workers.scheduler_address)) == 0
    assert_frame_equal(pl.read_parquet(tmp_path / "seats"), expected)


def test_a_cluster_plays_and_records_expert_with_the_network_that_it_is_sent(two_workers, tmp_path):
    flags = ["--players=2", "--games=200", "--policy=expert", f"--scheduler={two_workers.scheduler_address}"]
    assert main(["run", "harbour", *flags, "--record", f"--out={tmp_path}"]) == 0
    for table in ("seats", "moves", "rounds"):
        expected = sim.simulate("harbour", 2, 200, policies="expert", table=table)
        assert_frame_equal(pl.read_parquet(tmp_path / table), expected)


def test_a_cluster_tunes_to_the_weights_of_a_local_run(toy_files, two_workers, tmp_path):
    out, files = tmp_path / "mine.toml", []
    for flags in ([], [f"--scheduler={two_workers.scheduler_address}"]):
        out.write_text('game = "toy"\nweights.least_profit = 8\n')
        assert main(["tune", "toy", "--players=3", "--games=1500", f"--out={out}", *flags]) == 0
        files.append(out.read_text())
    assert files[0] == files[1] and "[tables.3]" in files[0]


def test_a_worker_on_another_version_is_refused(toy_files, two_workers, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "build_name", lambda: "portsim 9.9")
    assert main(command(tmp_path / "run", two_workers.scheduler_address)) == 2
    message = capsys.readouterr().err
    assert f"has portsim {sim.__version__}" in message
    assert "this machine has portsim 9.9" in message
    assert not (tmp_path / "run").exists()


def test_the_version_is_checked_again_with_every_batch(run, two_workers, monkeypatch):
    with open_runner(scheduler=two_workers.scheduler_address) as runner:
        monkeypatch.setattr(cluster, "build_name", lambda: "portsim 9.9")
        with pytest.raises(InputError, match="A worker that joined later has portsim"):
            list(runner.map(run.pieces(range(10))))


def test_killing_a_worker_halfway_changes_no_row(run, two_workers, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "LARGEST_GROUP", 2)  # so that tasks are still out at that point
    victims, workers_before = [two_workers.workers[0].pid], set(two_workers.scheduler.workers)

    def kill_halfway(done, total):
        if done > total / 2 and victims:
            os.kill(victims.pop(), signal.SIGKILL)
            wait_until(lambda: workers_before - set(two_workers.scheduler.workers))

    with open_runner(scheduler=two_workers.scheduler_address) as runner:
        write_run(run, tmp_path, runner, kill_halfway)
    assert not victims
    assert_frame_equal(pl.read_parquet(tmp_path / "seats"), sim.simulate("toy", 3, 3000, 9))


@pytest.mark.parametrize("deaths", [1, 2])
def test_a_task_that_dask_gives_up_is_submitted_again_a_few_times(
    run, two_workers, tmp_path, monkeypatch, deaths
):
    monkeypatch.setattr(two_workers.scheduler, "allowed_failures", 0)
    monkeypatch.setattr(cluster, "SUBMISSIONS", 2)
    task, batch = cluster._remote_task(), run.batch(range(10))

    def dying(expected, batches):
        if batches and (died := len(list(tmp_path.iterdir()))) < deaths:
            (tmp_path / str(died)).touch()
            os._exit(1)
        return task(expected, batches)

    monkeypatch.setattr(cluster, "_remote_task", lambda: dying)
    with open_runner(scheduler=two_workers.scheduler_address) as runner:
        if deaths == 1:
            assert_frame_equal(run.seat_rows(list(runner.map([batch]))), sim.simulate("toy", 3, 10, 9))
        else:
            with pytest.raises(InputError, match="Workers kept dying under one task, which was submitted 2"):
                list(runner.map([batch]))
    assert len(list(tmp_path.iterdir())) == deaths


def certified(path):
    """Dask's settings for a new certificate, made as the manual says."""
    key, cert = f"{path}.key", f"{path}.crt"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=portsim"
    subprocess.run([*make.split(), "-keyout", key, "-out", cert], check=True, capture_output=True)
    roles = {role: {"cert": cert, "key": key} for role in ("scheduler", "worker", "client")}
    settings = {f"{role}.{name}": file for role, files in roles.items() for name, file in files.items()}
    return {f"distributed.comm.tls.{name}": file for name, file in (settings | {"ca-file": cert}).items()}


def test_tls_takes_its_certificates_from_dasks_configuration(toy_files, tmp_path, capsys):
    ours, strangers = certified(tmp_path / "ours"), certified(tmp_path / "strangers")
    with dask.config.set(ours):
        security = distributed.Security(require_encryption=True)
    with local_cluster(1, protocol="tls", security=security) as started:
        address = started.scheduler_address
        assert address.startswith("tls://127.0.0.1:")
        for settings, message in [
            ({}, "set ca-file, client.cert and client.key"),
            (strangers, "one authority signed both"),
            (
                strangers | {"distributed.comm.tls.ca-file": str(tmp_path / "ours.crt")},
                "one authority signed",
            ),
            (ours | {"distributed.comm.tls.client.key": str(tmp_path / "lost.key")}, "tls cannot be used"),
        ]:
            with dask.config.set(settings):
                assert main(command(tmp_path / "run", address)) == 2
            assert message in capsys.readouterr().err
        assert main(command(tmp_path / "run", address.replace("tls", "tcp"))) == 2
        assert "both sides use tls://" in capsys.readouterr().err
        with dask.config.set(ours):
            assert main(command(tmp_path / "run", address)) == 0
    assert_frame_equal(pl.read_parquet(tmp_path / "run" / "seats"), sim.simulate("toy", 3, 3000, 9))


def test_a_scheduler_without_workers_is_reported(toy_files, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "CHECK_SECONDS", 0.1)
    with local_cluster(0) as empty:
        assert main(command(tmp_path, empty.scheduler_address)) == 2
    assert "has had no worker" in capsys.readouterr().err


def test_a_scheduler_that_goes_away_is_reported(run, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with (
        local_cluster(0) as leaving,
        pytest.raises(InputError, match="went away"),
        open_runner(scheduler=leaving.scheduler_address) as runner,
    ):
        leaving.close()
        list(runner.map(run.pieces(range(10))))


@pytest.mark.parametrize("fails_at_once", [False, True])
def test_a_scheduler_with_another_dask_that_fails_is_reported_with_both_versions(run, fails_at_once):
    versions = distributed.versions.get_versions()
    ours, versions["packages"]["distributed"] = versions["packages"]["distributed"], "2099.1.0"

    def cannot_read(**message):
        raise TypeError("an unexpected keyword argument")

    with local_cluster(0) as other:
        other.scheduler.handlers["versions"] = lambda packages=None: versions
        other.scheduler.stream_handlers["update-graph"] = cannot_read
        if fails_at_once:
            other.scheduler.handlers["identity"] = cannot_read
        with pytest.raises(InputError) as refusal, open_runner(scheduler=other.scheduler_address) as runner:
            list(runner.map(run.pieces(range(10))))
    assert f"It has Dask 2099.1.0, and this machine has Dask {ours}." in str(refusal.value)
    assert "went away" not in str(refusal.value)


@pytest.mark.parametrize("accepts", [False, True], ids=["refuses", "stays silent"])
def test_an_address_that_does_not_answer_is_reported(toy_files, tmp_path, capsys, monkeypatch, accepts):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if accepts:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        assert main(command(tmp_path, address)) == 2
    assert capsys.readouterr().err == f"Error: No Dask scheduler answered at {address} within 0.5 s.\n"


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "nonsense://127.0.0.1"])
def test_a_malformed_address_is_reported(toy_files, tmp_path, capsys, address):
    assert main(command(tmp_path, address)) == 2
    assert "tcp://" in capsys.readouterr().err
