"""Where the parts of a chart or a table stand in its SVG. The templates draw them, and lengths are pixels."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from analysis.report.exhibits import Cell, Chart, Grid
from analysis.report.text import one_line
from sim.wording import number_text

BROAD, NARROW = 660, 350
FONT, LINE, GAP = 12, 16, 8
KEY = 24  # a line's sample in the legend
BAR, WIDEST_COLUMN = 56, 260


def text_width(text: str) -> float:
    """At least that in the widest of the usual fonts, as the viewer's own draws it."""

    def ems(letter: str) -> float:
        if letter in "mwMW%@" or ord(letter) > 0x2000 or unicodedata.east_asian_width(letter) == "W":
            return 1.0
        return 0.42 if letter in "fijlrtI .,:;'()-" else 0.78 if letter.isupper() else 0.65

    return FONT * sum(map(ems, text))


def wrapped(text: str, room: float) -> list[str]:
    text = one_line(text)
    for letters in range(len(text), 0, -1):
        lines = textwrap.wrap(text, letters)
        if _widest(lines) <= room:
            return lines
    return list(text)


def _widest(texts: Iterable[str]) -> float:
    return max(map(text_width, texts), default=0)


class Label(NamedTuple):
    lines: Sequence[str]
    x: float
    y: float  # of the first line's middle
    anchor: str = "start"

    @property
    def bottom(self) -> float:
        return self.y + LINE * (len(self.lines) - 0.5)


@dataclass
class Axis:
    low: float
    high: float
    ticks: dict[float, str]
    start: float = 0
    end: float = 0

    def __call__(self, value: float) -> float:
        share = (max(value, self.low) - self.low) / (self.high - self.low)
        return round(self.start + (self.end - self.start) * share, 1)


def _axis(values: Sequence[float], spec: str, most_ticks: int, is_padded: bool) -> Axis:
    low, high = min(values, default=0), max(values, default=1)
    if low == high:
        low, high = low - (abs(low) or 1) / 2, high + (abs(low) or 1) / 2
    power = 10 ** math.floor(math.log10((high - low) / most_ticks))
    step = next(times * power for times in (1, 2, 5, 10) if (high - low) / (times * power) <= most_ticks)
    # No finer than the labels can show: with one decimal, a step of 0.05 would give 0.1 twice.
    digit, are_whole = 10 ** math.floor(math.log10(step) + 1e-9), all(x % 1 == 0 for x in values)
    while number_text(digit, spec) == number_text(0, spec) or (digit < 1 and are_whole):
        step = digit = 10 ** round(math.log10(digit) + 1)
    first, last = round(low / step, 6), round(high / step, 6)
    if is_padded or math.ceil(first) >= math.floor(last):
        first, last = math.floor(first), max(math.ceil(last), math.floor(first) + 1)
    ticks = (round(index * step, 9) for index in range(math.ceil(first), math.floor(last) + 1))
    if step >= 1:
        spec = re.sub(r"\.\d[fg]$|g$", ".0f", spec)
    return Axis(first * step, last * step, {tick: number_text(tick, spec) for tick in ticks})


def chart_layout(chart: Chart, width: int) -> dict[str, Any]:
    """Every label has room of its own outside the plot, so none lies over a line or another label."""
    lines = {name: {x: y for x, y in line.items() if y.known} for name, line in chart.lines.items()}
    points = [y for line in lines.values() for y in line.values()]
    # A band that dips below 0 should not give a count a negative axis.
    floor = 0 if all(y.value >= 0 for y in points) and "+" not in chart.format else -math.inf
    ends = [end for y in points for end in (max(y.low, floor), y.high)]
    places = [*(x for line in lines.values() for x in line), *chart.marks.values()]
    y = _axis([*ends, *chart.levels.values()], chart.format, 5, is_padded=True)
    levels = {
        name: wrapped(name, width / 5) for name in sorted(chart.levels, key=lambda one: -chart.levels[one])
    }
    left = _widest(y.ticks.values()) + 2 * GAP
    right = width - _widest(line for name in levels.values() for line in name) - 2 * GAP
    tick_room = _widest(number_text(place, chart.x_format) for place in places) + 3 * GAP
    x = _axis(places, chart.x_format, max(2, min(12, int((right - left) / tick_room))), is_padded=False)
    x.start, x.end = left + tick_room / 4, right - tick_room / 4

    title = Label(wrapped(chart.y_label, width - GAP), GAP / 2, GAP + LINE / 2)
    legend = _legend(list(lines) if len(lines) > 1 else [], title.bottom + GAP / 2, width)
    top = max(label.bottom for label in [title, *legend]) + GAP
    marks: list[tuple[float, Label]] = []
    taken = -1.0  # how far the labels of marks reach in the row at hand
    for name, place in sorted(chart.marks.items(), key=lambda mark: mark[1]):
        text = wrapped(name, width / 2)
        middle = min(max(x(place), _widest(text) / 2), width - _widest(text) / 2)
        if middle - _widest(text) / 2 < taken:
            top = max(label.bottom for _, label in marks)
        marks.append((x(place), Label(text, middle, top + LINE / 2, "middle")))
        taken = middle + _widest(text) / 2 + GAP
    top = max([top, *(label.bottom for _, label in marks)])
    y.end = top + GAP
    y.start = y.end + 90 + width / 6

    level_labels, free = [], top
    for name, text in levels.items():
        level = y(chart.levels[name])
        level_labels.append((level, Label(text, right + GAP, max(level, free + LINE / 2))))
        free = level_labels[-1][1].bottom
    foot = Label(
        wrapped(chart.x_label, width - GAP), width / 2, max(y.start + LINE + GAP, free) + GAP, "middle"
    )
    return {
        "chart": chart, "lines": lines, "x": x, "y": y, "left": left, "right": right, "title": title,
        "legend": legend, "marks": marks, "levels": level_labels, "foot": foot,
        "width": width, "height": round(foot.bottom + GAP),
    }  # fmt: skip


def _legend(names: Sequence[str], top: float, width: int) -> list[Label]:
    labels: list[Label] = []
    x = GAP / 2
    for name in names:
        text = wrapped(name, width - KEY - GAP)
        if labels and x + KEY + _widest(text) > width:
            x, top = GAP / 2, max(label.bottom for label in labels)
        labels.append(Label(text, x + KEY, top + LINE / 2))
        x += KEY + _widest(text) + GAP
    return labels


class Box(NamedTuple):
    """A heading or a cell."""

    cell: Cell
    lines: Sequence[str]
    x: float
    width: float
    alignment: str


def grid_layout(grid: Grid) -> dict[str, Any]:
    body, head = grid.body[: grid.first_rows or None], [one for _, columns in grid.groups for one in columns]
    texts = [[wrapped(cell.full_text, WIDEST_COLUMN) for cell in row] for row in body]
    widths = []
    for index, column in enumerate(head):
        bar = BAR + GAP if any(row[index].bar is not None for row in body) else 0
        cells = _widest(line for row in texts for line in row[index]) + bar
        widths.append(round(max(cells, _widest(wrapped(column.label, max(cells, 110))), 20)) + 3 * GAP)
    groups, first = [], 0
    for group, columns in grid.groups:
        span = range(first, first := first + len(columns))
        lacking = min(text_width(group) / 2 + 4 * GAP, WIDEST_COLUMN) - sum(widths[index] for index in span)
        for index in span:
            widths[index] += max(0, math.ceil(lacking / len(span)))
        x, width = sum(widths[: span.start]), sum(widths[index] for index in span)
        groups += [Box(Cell(), wrapped(group, width), x, width, "centre")] if group else []
    columns_at = list(zip(accumulate(widths, initial=0), widths, grid.alignments, strict=False))
    labels = [
        Box(Cell(), wrapped(one.label, at[1] - GAP), *at) for one, at in zip(head, columns_at, strict=True)
    ]
    rows = [
        [Box(cell, lines, *at) for cell, lines, at in zip(row, row_texts, columns_at, strict=True)]
        for row, row_texts in zip(body, texts, strict=True)
    ]
    headings = [groups, labels] if groups else [labels]
    rows = [*headings, *rows]
    heights = [LINE * max(1, *(len(box.lines) for box in row)) + GAP for row in rows]
    more = len(grid.body) - len(body)
    return {
        "grid": grid, "rows": list(zip(rows, accumulate(heights, initial=0), heights, strict=False)),
        "headings": len(headings), "more": more, "bar": BAR,
        "width": max(sum(widths), 140), "height": sum(heights) + (LINE + GAP if more else 1),
    }  # fmt: skip
