"""A workbench in a process of its own, used without a browser."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Served:
    def __init__(self, folder: Path, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.folder, self.process = folder, process
        self.launch_address = process.stdout.readline().strip()
        address = urlsplit(self.launch_address)
        self.host, self.origin = address.netloc, f"http://{address.netloc}"
        self.cookie = self.request("GET", f"/?{address.query}", {}).headers["Set-Cookie"].partition(";")[0]

    def request(self, method: str, path: str, headers: Mapping[str, str], body: str = "") -> Answer:
        with closing(HTTPConnection(self.host)) as connection:
            connection.request(method, path, body, dict(headers))
            answer = connection.getresponse()
            return Answer(answer.status, answer.headers, answer.read().decode(errors="replace"))

    def get(self, path: str) -> Answer:
        return self.request("GET", path, {"Cookie": self.cookie})

    def post(self, path: str, form: Mapping[str, str]) -> Answer:
        headers = {"Cookie": self.cookie, "Origin": self.origin}
        return self.request(
            "POST", path, headers | {"Content-Type": "application/x-www-form-urlencoded"}, urlencode(form)
        )

    def edited(self, path: str, typed: Mapping[str, str]) -> dict[str, str]:
        """What the card's page sends once this is typed."""
        return form_in(self.get(path).text) | dict(typed) | {"do": "edit"}


@contextmanager
def served(folder: Path, **environment: str) -> Iterator[Served]:
    command = [sys.executable, "-m", "analysis.cli", "serve", str(folder), "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            yield Served(folder, process)
        finally:
            process.terminate()


def form_in(html: str) -> dict[str, str]:
    """The values of a page's controls, as a browser would send them."""
    parser = _Controls()
    parser.feed(html)
    return parser.values


class _Controls(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self._select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        if tag == "select":
            self._select = given["name"]
        elif tag == "datalist":
            self._select = ""
        elif tag == "option" and self._select and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
