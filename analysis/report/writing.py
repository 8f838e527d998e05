"""A report: a study's template with its answers.

A template is Markdown, with the blocks `title`, `claim`, `summary` and `limits`. Every other block is a
section. To write one:

- Only the template's own text is markup. Whatever `{{ }}` prints stays text, so a name needs no escaping.
- Print a `Grid`, `Chart`, `Tabs` or `Link` of `exhibits.py` to show it.
- Markdown has no colour and no hover, so write `{{ coloured("Shaded", "Bold") }}` and
  `{{ hovering("Hover over a figure.") }}`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Template

from analysis.report.exhibits import Answer, Chart, Exhibit, Grid, Page, Replay, Tabs, open_part
from analysis.report.text import Text, environment, filled_in

TEMPLATES = Path(__file__).with_name("templates")
FRAME = ("title", "claim", "summary", "limits")
TICK_KEY = "✓ means that still stronger computer players agreed, and ✗ that they did not."


@dataclass(frozen=True, eq=False, kw_only=True)
class Report:
    study: str
    game: str
    template: Template
    values: Mapping[str, Any]  # the answers by their blocks' names, and what every template knows
    findings: pl.DataFrame = field(repr=False)
    command: str  # reproduces it
    played: str  # one line on the games behind it

    @cached_property
    def blocks(self) -> dict[str, Text]:
        """Without the sections that have no answer under these settings."""
        answered = (name for name in self.template.blocks if name in FRAME or self.values.get(name, True))
        filled = {name: filled_in(partial(self._block, name)) for name in answered}
        return dict.fromkeys(FRAME, Text("", ())) | filled

    @cached_property
    def sections(self) -> list[str]:
        """Those that have something to say."""
        return [name for name, text in self.blocks.items() if text and name not in FRAME]

    @cached_property
    def page_texts(self) -> dict[Page, Text]:
        load = self.template.environment.get_template
        return {
            page: filled_in(partial(load(page.template).generate, {**self.values, **page.values}))
            for page in self.pages
        }

    @property
    def pages(self) -> list[Page]:
        return [page for answer in self._answers for page in answer.pages]

    @property
    def replays(self) -> list[Replay]:
        return [replay for answer in self._answers for replay in answer.replays]

    @cached_property
    def title(self) -> str:
        return self.plain("title")

    @cached_property
    def claim(self) -> str:
        return self.plain("claim")

    def plain(self, block: str) -> str:
        """Without markup or exhibits."""
        return self.blocks[block].plain()

    def exhibits(self, *blocks: str) -> list[Exhibit]:
        """Those that these blocks show, or the summary and all sections."""
        texts = (self.blocks[name] for name in blocks or ("summary", *self.sections))
        return list(dict.fromkeys(exhibit for text in texts for exhibit in text.exhibits))

    @property
    def opening(self) -> list[Grid | Chart]:
        """What the summary shows before a tab is pressed."""
        return [open_part(exhibit) for exhibit in self.exhibits("summary")]

    @property
    def tick_key(self) -> str:
        """For under the summary, if it has such marks."""
        grids = (part for one in self.exhibits("summary") for part in _parts(one) if isinstance(part, Grid))
        return TICK_KEY if any(cell.tick for grid in grids for row in grid.body for cell in row) else ""

    def grids(self) -> list[Grid]:
        """The workbook's: first the table that the report opens with, then the others in their order."""
        first = [part for part in self.opening if isinstance(part, Grid)][:1]
        shown = [part for one in self.exhibits() for part in _parts(one) if isinstance(part, Grid)]
        hidden = [sheet for answer in self._answers for sheet in answer.sheets]
        return list(dict.fromkeys([*first, *shown, *hidden]))

    @property
    def _answers(self) -> list[Answer]:
        return [value for value in self.values.values() if isinstance(value, Answer)]

    def _block(self, name: str) -> Iterator[str]:
        context = self.template.new_context(dict(self.values))
        # The top level defines the macros. The blocks are silenced for it, as some may have no answer.
        context.blocks = {block: [lambda context: iter(())] for block in self.template.blocks}
        list(self.template.root_render_func(context))
        return self.template.blocks[name](context)


def _parts(exhibit: Exhibit) -> list[Grid | Chart]:
    return list(exhibit.parts.values()) if isinstance(exhibit, Tabs) else [exhibit]


@cache
def template_in(folder: Path, name: str) -> Template:
    return environment(folder, TEMPLATES).get_template(name)
