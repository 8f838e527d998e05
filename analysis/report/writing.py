"""A report's words: a study's template, filled in with its answers, as Markdown.

A template has the blocks `title`, `claim`, `summary` and `limits`. Every other block is a section.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, pass_context
from jinja2.runtime import Context
from markdown_it import MarkdownIt
from markupsafe import Markup

from analysis.report.exhibits import Answer, Exhibit, Grid, Link, Page, Replay, Tabs
from sim.wording import counted, listed, with_players

TEMPLATES = Path(__file__).with_name("templates")
FRAME = ("title", "claim", "summary", "limits")
_MARKUP = re.compile(r"[&<>\\`*\[\]|~#!]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=\d)[.)](?= |$)")


@dataclass(frozen=True, eq=False, kw_only=True)
class Report:
    study: str
    game: str
    template: Template
    values: Mapping[str, Any]  # the answers by their blocks' names, and what every template knows
    findings: pl.DataFrame = field(repr=False)
    command: str  # reproduces it
    played: str  # one line on the games behind it
    notices: Sequence[str] = ()  # plain sentences that go with the claim

    @cached_property
    def sections(self) -> list[str]:
        """Without those that have no answer under these settings, or nothing to say."""
        answered = [
            name for name in self.template.blocks if name not in FRAME and self.values.get(name, True)
        ]
        return [name for name in answered if Writer(self, show=lambda exhibit: "shown").block(name)]

    @property
    def pages(self) -> list[Page]:
        return [page for answer in self._answers for page in answer.pages]

    @property
    def replays(self) -> list[Replay]:
        return [replay for answer in self._answers for replay in answer.replays]

    @property
    def _answers(self) -> list[Answer]:
        return [value for value in self.values.values() if isinstance(value, Answer)]

    @cached_property
    def title(self) -> str:
        return self.plain("title")

    @cached_property
    def claim(self) -> str:
        return self.plain("claim")

    def plain(self, block: str) -> str:
        """Without markup or exhibits."""
        tokens = MarkdownIt("commonmark", {"html": False}).parse(Writer(self).block(block))
        lines = (
            "".join(part.content or " " * ("break" in part.type) for part in one.children or ())
            for one in tokens
        )
        return " ".join(" ".join(lines).split())

    def exhibits(self, *blocks: str) -> list[Exhibit]:
        """Those that these blocks show, or the summary and all sections."""
        shown: dict[Exhibit, str] = {}
        writer = Writer(self, show=lambda exhibit: shown.setdefault(exhibit, ""))
        for name in blocks or ("summary", *self.sections):
            writer.block(name)
        return list(shown)

    def grids(self) -> list[Grid]:
        """The workbook's, in the order of the report."""
        parts = (one.parts.values() if isinstance(one, Tabs) else [one] for one in self.exhibits())
        shown = [part for some in parts for part in some if isinstance(part, Grid)]
        return list(dict.fromkeys([*shown, *(sheet for answer in self._answers for sheet in answer.sheets)]))


@dataclass(frozen=True)
class Writer:
    """Fills in templates for one sort of file, which has its own way to show an exhibit and to link."""

    report: Report
    show: Callable[[Exhibit], str] = lambda exhibit: ""
    address: Callable[[str], str] = lambda to: ""  # empty if that file cannot lead there

    def block(self, name: str) -> str:
        template = self.report.template
        context = template.new_context({**self.report.values, "_writer": self})
        # The top level defines the macros. The blocks are silenced for it, as some may have no answer.
        context.blocks = {block: [_nothing] for block in template.blocks}
        list(template.root_render_func(context))
        return _tidied("".join(template.blocks[name](context))) if name in template.blocks else ""

    def page(self, page: Page) -> str:
        template = self.report.template.environment.get_template(page.template)
        return _tidied(template.render({**self.report.values, **page.values, "_writer": self}))

    def markdown(self, value: Any) -> str:
        if isinstance(value, Markup):
            return value
        if isinstance(value, Exhibit):
            return f"\n\n{self.show(value)}\n\n"
        if isinstance(value, Link) and (address := self.address(value.to)):
            return f"[{escaped(value.text)}]({address})"
        return escaped(str(value))


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


@cache
def template_in(folder: Path, name: str) -> Template:
    """Whatever a template prints is escaped, so users' text stays text."""
    templates = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        finalize=pass_context(_printed),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(link=Link, counted=counted)
    templates.filters.update(listed=pass_context(_listed), with_players=with_players)
    return templates.get_template(name)


def _printed(context: Context, value: Any) -> Markup:
    return Markup(context["_writer"].markdown(value))


def _listed(context: Context, items: Sequence[Any], last: str = "and") -> Markup:
    """The items may be links."""
    return Markup(listed((_printed(context, item) for item in items), last))


def _nothing(context: Context) -> Iterator[str]:
    yield ""


def _tidied(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()
