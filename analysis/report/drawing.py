"""The look that all figures share, and their way from matplotlib to a small, repeatable SVG."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.native.process_state import SETTINGS_LOCK

BROAD, NARROW = 6.4, 4.5  # inches. A phone shows the narrow drawing's 9 pt text at 10 px.
LABEL_LINE = 20  # characters in a line of a row's name, in a narrow drawing
INK, MUTED, RULE = "#1f2a33", "#5b6770", "#dfe4e8"
# Okabe and Ito's colours, which stay apart under each colour blindness. Shapes repeat them for print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1f2a33", "#8c8c8c")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
TONE_STYLES = {
    "strong": ("#d55e00", "^"),
    "weak": ("#0072b2", "v"),
    "fair": ("#009e73", "s"),
    "unsure": ("#7a848c", "o"),
    "neutral": (INK, "D"),
}
LONGEST_LABEL = 40
PAGE_FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"

STYLE = {
    "font.size": 10,
    "text.parse_math": False,
    "text.color": INK,
    "svg.fonttype": "none",
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "figure.labelsize": 10,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.labelcolor": MUTED,
    "xtick.major.size": 0,
    "ytick.labelcolor": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "lines.markersize": 5,
}


def drawn(title: str, draw: Callable[[Canvas], None], width: float = BROAD) -> str:
    """The SVG. `draw` sets the height."""
    # The salt fixes the SVG's ids and keeps those of a page's figures apart.
    style = STYLE | {"svg.hashsalt": f"{title} {width}"}
    with SETTINGS_LOCK, matplotlib.style.context(["default", style]), warnings.catch_warnings():
        # The viewer's fonts draw the text, so a glyph that matplotlib's font lacks is no loss.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Canvas(figsize=(width, width), layout="constrained")
        draw(figure)
        return _svg_of(figure)


def characters(figure: Canvas, share: float = 1.0) -> int:
    """How many fit across that share of the figure."""
    return round(12.5 * figure.get_figwidth() * share)


def number_axis(axis: Axis, spec: str, ticks: int, whole: bool = False) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole))
    if spec.endswith("%"):
        axis.set_major_formatter(PercentFormatter(1.0))


def add_legend(figure: Canvas, entries: dict[str, Artist]) -> None:
    if entries:
        widths = [len(label) + 5 for label in entries]
        room = characters(figure)
        columns = len(entries) if sum(widths) <= room else max(1, room // max(widths))
        legend = figure.legend(
            entries.values(), ["-"] * len(entries), loc="outside upper center", ncols=columns,
            columnspacing=1.2, handletextpad=0.4,
        )  # fmt: skip
        # Set afterwards, because some releases drop a label that starts with an underscore.
        for text, label in zip(legend.get_texts(), entries, strict=True):
            text.set_text(textwrap.fill(label, room - 5))


def _svg_of(figure: Canvas) -> str:
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    root = ElementTree.fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", buffer.getvalue()))
    for element in root.iter():
        _tidy(element)
    for parent in reversed(list(root.iter())):
        parent[:] = [kept for child in parent for kept in _without_wrapping(child)]
    root.attrib |= {"xmlns": SVG, "font-family": PAGE_FONT, "stroke-linejoin": "round"}
    return ElementTree.tostring(root, encoding="unicode")


def _tidy(element: ElementTree.Element) -> None:
    element.tag = element.tag.removeprefix(f"{{{SVG}}}")
    element.tail = None
    if element.tag != "text":
        element.text = None
    if element.tag == "g":
        element.attrib.pop("id", None)
    if XLINK_HREF in element.attrib:
        element.set("href", element.attrib.pop(XLINK_HREF))
    if style := element.get("style"):
        element.set("style", re.sub(r"font-family: [^;]*(; )?", "", style))
    if element.get("transform", "").startswith("rotate(-0 "):
        del element.attrib["transform"]
    for name in {"d", "x", "y", "width", "height", "transform"} & set(element.attrib):
        element.set(name, " ".join(re.sub(r"(\.\d\d)\d+", r"\1", element.attrib[name]).split()))


def _without_wrapping(element: ElementTree.Element) -> list[ElementTree.Element]:
    if element.tag == "style":  # inside a page it would style everything
        return []
    return list(element) if element.tag == "g" and not element.attrib else [element]
