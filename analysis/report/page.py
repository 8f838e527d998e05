"""Pages that work offline: each is one HTML file with its styles, scripts and figures inside."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from analysis.report import replays
from analysis.report.charts import chart_svg
from analysis.report.exhibits import Exhibit, Page, Replay
from analysis.report.writing import TEMPLATES, Report, Writer


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals.update(
        kind_of=lambda part: type(part).__name__,
        chart_svg=chart_svg,
        stand_in_marker=replays.stand_in_marker,
        stand_in_note=replays.stand_in_note,
        packed=replays.packed,
        seat_names=replays.seat_names,
    )
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


class Html:
    """A report's blocks as HTML. An exhibit passes through the Markdown as a fence that holds its number."""

    def __init__(self, report: Report, evidence: str = "") -> None:
        """`evidence` is the file that has the sections, if this is another."""
        self.evidence, self._exhibits = evidence, list[Exhibit]()
        self._places = {*report.sections, "limits", *(one.id for one in (*report.pages, *report.replays))}
        self._writer = Writer(report, self._fence, self.address)
        self._markdown = MarkdownIt("commonmark", {"html": False})
        self._markdown.add_render_rule(
            "fence", lambda _, tokens, at, *rest: self._shown(int(tokens[at].info))
        )

    def address(self, to: str) -> str:
        return f"{self.evidence}#{to}" if to.partition("/")[0] in self._places else ""

    def block(self, name: str) -> Markup:
        return Markup(self._markdown.render(self._writer.block(name)))

    def page(self, page: Page) -> Markup:
        return Markup(self._markdown.render(self._writer.page(page)))

    def _fence(self, exhibit: Exhibit) -> str:
        self._exhibits.append(exhibit)
        return f"```{len(self._exhibits) - 1}\n```"

    def _shown(self, index: int) -> str:
        return render("exhibit.html", exhibit=self._exhibits[index], name=f"exhibit-{index}", html=self)


def report_page(report: Report) -> str:
    return render("report.html", report=report, html=Html(report))


def summary_page(report: Report) -> str:
    return render("summary.html", report=report, html=Html(report, evidence="report.html"))


def replay_page(replay: Replay) -> str:
    """In ASCII, so that it survives any console's encoding on its way to a file."""
    return render("replay.html", replay=replay).encode("ascii", "xmlcharrefreplace").decode()
