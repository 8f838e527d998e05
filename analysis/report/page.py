"""Pages that work offline: each is one HTML file with its styles, scripts and figures inside."""

from functools import cache
from itertools import count
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from analysis.report import figures, replays
from analysis.report.exhibits import Chart, Exhibit, Grid, Replay
from analysis.report.text import Text, one_line
from analysis.report.writing import TEMPLATES, Report
from sim.wording import counted, number_text


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters.update(
        number=number_text, one_line=one_line, counted=counted, text_width=figures.text_width
    )
    templates.globals.update(
        kind_of=lambda part: type(part).__name__,
        figures=figures,
        drawing=_drawing,
        stand_in_marker=replays.stand_in_marker,
        stand_in_note=replays.stand_in_note,
        packed=replays.packed,
        seat_names=replays.seat_names,
    )
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def figure_file(part: Grid | Chart, width: int = figures.BROAD) -> str:
    """An SVG with its own styles and paper, which reads in light and dark viewers."""
    if isinstance(part, Chart):
        return render("chart.svg", **figures.chart_layout(part, width), is_file=True) + "\n"
    return render("grid.svg", **figures.grid_layout(part), is_file=True) + "\n"


def _drawing(chart: Chart, width: int) -> Markup:
    return Markup(render("chart.svg", **figures.chart_layout(chart, width), is_file=False))


class Html:
    """A report's texts for one page."""

    def __init__(self, report: Report, evidence: str = "") -> None:
        """`evidence` is the file that has the sections, if this is another."""
        self.steps: dict[str, set[str]] = {
            replay.id: set() for replay in report.replays
        }  # that links lead to
        self._places = {*report.sections, "limits", *self.steps, *(page.id for page in report.pages)}
        self._evidence, self._numbers = evidence, count()

    def address(self, to: str) -> str:
        place, _, step = to.partition("/")
        if step and place in self.steps:
            self.steps[place].add(step)
        return f"{self._evidence}#{quote(to)}" if place in self._places else ""

    def __call__(self, text: Text) -> Markup:
        return text.html(self._shown, self.address)

    def _shown(self, exhibit: Exhibit) -> str:
        macros: Any = _templates().get_template("exhibit.html").module
        return macros.show(exhibit, f"tabs-{next(self._numbers)}", self.address)


def report_page(report: Report, index: str = "") -> str:
    """`index` is the way to the index of all reports, if there is one."""
    return render("report.html", report=report, html=Html(report), index=index)


def summary_page(report: Report, index: str = "") -> str:
    return render("summary.html", report=report, html=Html(report, evidence="report.html"), index=index)


def replay_page(replay: Replay) -> str:
    """In ASCII, so that it survives any console's encoding on its way to a file."""
    return render("replay.html", replay=replay).encode("ascii", "xmlcharrefreplace").decode()
