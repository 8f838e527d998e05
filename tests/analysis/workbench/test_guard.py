"""The real server, asked on 127.0.0.1 for what it must refuse."""

import json
import socket

import pytest

from analysis.cli import main
from analysis.workbench.guard import MAX_REQUEST_BYTES
from analysis.workbench.jobs import Jobs
from benchmark.served import served
from sim.errors import InputError

pytestmark = pytest.mark.slow

CARD = "/le-havre/buildings/colliery"
SECRET = "not for the page"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("guard")
    (root / "secret.toml").write_text(f"# {SECRET}")
    with served(root / "workbench") as running:
        yield running
    assert not (root / "workbench" / "le-havre.toml").exists()


def test_the_token_is_traded_for_a_cookie_that_scripts_cannot_read(server):
    token = server.launch_address.partition("token=")[2]
    answer = server.request("GET", f"/?token={token}", {})
    assert (answer.status, answer.headers["Location"]) == (303, "/")
    assert "HttpOnly" in answer.headers["Set-Cookie"] and token not in answer.headers["Set-Cookie"]
    assert server.launch_address.startswith("http://127.0.0.1:")
    assert server.get(CARD).status == 200


@pytest.mark.parametrize(
    "path", ["/", "/?token=", "/?token=%C3%A9", CARD, "/le-havre/cards.toml", "/static/htmx.min.js"]
)
def test_a_request_without_the_token_is_refused(server, path):
    wrong = server.cookie.partition("=")[0] + "=guess"
    assert [server.request("GET", path, headers).status for headers in ({}, {"Cookie": wrong})] == [403, 403]


@pytest.mark.parametrize("host", ["example.invalid", "example.invalid:{port}", "127.0.0.1", "127.0.0.1:1"])
def test_another_host_is_refused(server, host):
    headers = {"Cookie": server.cookie, "Host": host.format(port=server.host.partition(":")[2])}
    assert server.request("GET", CARD, headers).status == 403


@pytest.mark.parametrize(
    "origin", [None, "null", "http://example.invalid", "http://127.0.0.1", "http://127.0.0.1:1"]
)
def test_a_change_from_another_origin_is_refused(server, origin):
    headers = {"Cookie": server.cookie} | ({"Origin": origin} if origin else {})
    assert server.request("POST", f"{CARD}?do=remove", headers).status == 403


def test_a_link_changes_nothing(server):
    server.get(f"{CARD}?do=remove")
    assert not (server.folder / "le-havre.toml").exists()


@pytest.mark.parametrize(
    "path",
    [
        "/../secret.toml",
        "/%2e%2e/secret.toml",
        "/static/../server.py",
        "/static/%2e%2e/server.py",
        "/le-havre/results/../../../secret.toml",
        "/le-havre/results/%2e%2e/report.html",
        "/le-havre/results/1/..%2f..%2f..%2f..%2fsecret.toml",
    ],
)
def test_a_path_outside_the_folder_is_refused(server, path):
    answer = server.get(path)
    assert answer.status == 404 and SECRET not in answer.text


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    headers = {"Cookie": server.cookie, "Origin": server.origin}
    path = f"{CARD}?do=bring_in"
    assert (
        server.request("POST", path, headers | {"Content-Length": str(MAX_REQUEST_BYTES + 1)}).status == 413
    )
    assert server.request("POST", path, headers | {"Transfer-Encoding": "chunked"}).status == 411


@pytest.mark.parametrize(
    "form",
    [
        {"do": "study", "name": "--help"},
        {"do": "study", "name": "pacing", "with": "4 --out x"},
        {"do": "study", "name": "pacing", "depth": "--replace"},
        {"do": "study", "name": "pacing", "deals": "1"},
        {"do": "sweep", "number": "--out", "from": "1", "to": "2"},
        {"do": "sweep", "number": "value", "from": "nan", "to": "2"},
        {"do": "take_fix", "file": "../../../../../secret.toml"},
    ],
)
def test_only_known_words_and_numbers_start_a_job(server, form):
    assert "message wrong" in server.post(CARD, form).text
    assert not (server.folder / "le-havre").exists()


def test_a_folder_or_a_port_in_use_is_refused_in_one_line(server, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments in ([server.folder], [tmp_path, "--port", str(taken.getsockname()[1])]):
            assert main(["serve", *map(str, arguments), "--no-browser"]) == 2
            printed = capsys.readouterr()
            assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_strangers_job_is_not_resumed_and_its_links_are_not_followed(tmp_path):
    result = tmp_path / "workbench/harbour/results/1"
    result.mkdir(parents=True)
    record = {"format": 1, "about": {}, "started": 0, "exit_code": None, "cancelled": False}
    arguments = ["cards", "harbour", "--out", str(tmp_path / "outside.toml")]
    (result / "job.json").write_text(json.dumps(record | {"arguments": arguments}))
    (tmp_path / "secret.toml").write_text(SECRET)
    (result / "design.toml").symlink_to(tmp_path / "secret.toml")
    jobs = Jobs(tmp_path / "workbench")
    jobs.resume_stopped()
    assert jobs.running is None and jobs.history("harbour")[0].state == "stopped"
    with pytest.raises(InputError, match="leads out"):
        jobs.history("harbour")[0].read("design.toml")
