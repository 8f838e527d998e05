"""What the manual names is there: pages, headings, commands, flags, targets and variables."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.manual.flags import COMMANDS
from tests.manual.pages import of_type, tokens
from tests.manual.tables import PAGES, ROOT
from tests.manual.targets import TARGETS

SOURCES = [
    ROOT / "Makefile",
    ROOT / "pyproject.toml",
    *(
        path
        for folder in ("sim", "analysis", "benchmark", "configs", "docs")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".jinja", ".html", ".js", ".ipynb")
    ),
]
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
FLAGS = {
    name: {"--help", *(flag for one in command.params for flag in (*one.opts, *one.secondary_opts))}
    for name, command in COMMANDS.items()
}


def anchors(page):
    """As GitHub makes them."""
    titles = [title.content for opening, title in pairwise(tokens(page)) if opening.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, folder, page=None):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = folder / unquote(address.path) if address.path else page
    return target.exists() and (not address.fragment or address.fragment in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = [token.attrGet("href") or token.attrGet("src") for token in of_type(page, "link_open", "image")]
    assert [link for link in links if not leads_somewhere(link, page.parent, page)] == []


def test_the_pages_that_the_source_names_are_there():
    named = [
        (str(path.relative_to(ROOT)), link)
        for path in SOURCES
        for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", path.read_text(encoding="utf-8"))
    ]
    assert named
    assert [(path, link) for path, link in named if not leads_somewhere(link, ROOT)] == []


def is_real(span, other_programs_flags):
    flags = set(FLAG.findall(span))
    match span.removeprefix(".venv/bin/").split():
        case ["portsim", "--help"]:
            return True
        case ["portsim", name, *_]:
            return name in FLAGS and flags <= FLAGS[name]
        case [name, *_] if name in FLAGS:
            return flags <= FLAGS[name]
        case ["make", *words]:
            return all(word in TARGETS for word in words if word[0].islower())
        case [first, *_] if FLAG.match(first):
            return flags <= other_programs_flags.union(*FLAGS.values())
    return True


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_flags_and_targets_in_the_text_are_real(page):
    in_examples = {flag for block in of_type(page, "fence") for flag in FLAG.findall(block.content)}
    spans = [token.content for token in of_type(page, "code_inline")]
    assert [span for span in spans if not is_real(span, in_examples)] == []


@pytest.mark.parametrize("span", ["portsim walk", "portsim run --deals 2", "--dealt 2", "make nothing"])
def test_a_made_up_command_is_noticed(span):
    assert not is_real(span, set())


def test_every_variable_of_make_and_of_the_environment_is_listed():
    makefile = (ROOT / "Makefile").read_text()
    internal = re.findall(r"^([A-Z_]+) :=", makefile, re.MULTILINE)
    variables = set(re.findall(r"\$\(([A-Z_]+)\)", makefile)).difference(internal)
    for path in SOURCES:
        variables.update(re.findall(r"\bPORTSIM_[A-Z]+", path.read_text(encoding="utf-8")))
    listed = {token.content for token in of_type(ROOT / "docs" / "commands.md", "code_inline")}
    assert variables - listed == set()
