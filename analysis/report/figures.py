"""The report's figures. Each takes a long frame and the names of its columns.

Intervals are drawn when the frame has the columns `low` and `high`. `panel` names a column to make small
multiples by. `format` is a Python number format; one that ends in "%" turns shares into percentages.
"""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure as Canvas
from numpy.typing import NDArray

from analysis.report import drawing
from analysis.report.cells import shown
from analysis.report.document import TONES, Figure, Text, tone_of
from analysis.report.drawing import COLOURS, INK, MARKERS, MUTED, TONE_STYLES, groups_of, label_of

ROW_HEIGHT = 0.22  # inches
LINE_HEIGHT = 0.16  # of each further line of a row's name
PAGE_ROWS = 45  # of a heat map, that fit on a sheet of paper
LONG_LIST = 25  # rows from which a figure has its scale on top too
DIVERGING = LinearSegmentedColormap.from_list("diverging", ["#4a9bd1", "#f7f7f5", "#e8833a"])
SEQUENTIAL = LinearSegmentedColormap.from_list("sequential", ["#f7f7f5", "#4a9bd1"])


@dataclass(frozen=True)
class Mark:
    """A labelled place on the x axis, such as a tipping point or the printed value."""

    x: float
    label: str
    panel: Any = None  # the value of the one panel that shows it


def ranked(
    frame: pl.DataFrame,
    title: str,
    *,
    label: str,
    axis: str,
    value: str = "estimate",
    reference: float | None = 0.0,
    fair: tuple[float, float] | None = None,
    panel: str | None = None,
    format: str = "",
    caption: Text = "",
) -> Figure:
    """Dots with intervals, highest first, in the colour and shape of the column `verdict` if there is one."""
    means = frame.group_by(label, maintain_order=True).agg(
        pl.col(value).cast(pl.Float64).fill_nan(None).mean()
    )
    names = means.sort(value, descending=True, nulls_last=True, maintain_order=True)[label].to_list()
    panels = groups_of(frame, panel)

    def draw(canvas: Canvas) -> None:
        legend: dict[str, Artist] = {}
        grid = _list_panels(canvas, names, 1, panel, list(panels))
        for axes, part in zip(grid, panels.values(), strict=True):
            legend |= _dots(axes, part, label, names, value)
            _list_axes(canvas, axes, names, reference, format, len(panels))
            axes.grid(axis="y", linestyle=":")
            if fair:
                legend["fair range"] = axes.axvspan(*fair, color="#009e73", alpha=0.1, linewidth=0, zorder=0)
        order = {name: rank for rank, name in enumerate(TONES)}
        drawing.add_legend(canvas, dict(sorted(legend.items(), key=lambda entry: order.get(entry[0], 99))))
        _label_scale(canvas, grid, axis)

    return _figure(title, draw, caption)


def heat_map(
    frame: pl.DataFrame,
    title: str,
    *,
    row: str,
    column: str,
    axis: str,
    column_axis: str = "",
    row_axis: str = "",
    value: str = "estimate",
    centre: float | None = 0.0,
    format: str = "+.1f",
    caption: Text = "",
) -> Figure:
    """Numbers on colour: orange above `centre` and blue below it, or shades of blue if it is None."""
    rows, columns = _distinct(frame, row), _distinct(frame, column)
    grid = np.full((max(len(rows), 1), max(len(columns), 1)), np.nan)
    grid[_places(frame, row, rows), _places(frame, column, columns)] = _numbers(frame, value)
    colours, scale = SEQUENTIAL if centre is None else DIVERGING, _colour_range(grid, centre)
    key = "Bluer is higher." if centre is None else f"Orange is above {shown(centre, format)}, blue below."

    def draw(canvas: Canvas, part: slice = slice(None)) -> None:
        cells, names = grid[part], drawing.row_labels(canvas, rows[part])
        room = drawing.characters(canvas, 0.6) // max(1, len(columns))
        headings = [textwrap.fill(label_of(name), max(6, room), break_long_words=False) for name in columns]
        is_upright = any(len(line) > room + 1 for heading in headings for line in heading.splitlines())
        if is_upright:
            headings = [textwrap.fill(label_of(name), 14, break_long_words=False) for name in columns]
        height = max(_row_height(names) * len(names), min(0.4 * len(names), 3))
        canvas.set_figheight(1.3 + 0.7 * is_upright + height)
        axes = canvas.subplots()
        axes.pcolormesh(cells, cmap=colours, norm=scale, edgecolor="white", linewidth=1)
        size = 9 if len(columns) <= 8 else 7
        for (y, x), number in np.ndenumerate(cells):
            text = shown(float(number), format)
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", size=size, in_layout=False)
        axes.set_xticks(np.arange(len(columns)) + 0.5, headings, size=size)
        axes.set_yticks(np.arange(len(names)) + 0.5, names)
        axes.tick_params(labeltop=True, labelbottom=len(names) >= LONG_LIST, labelcolor=INK)
        axes.tick_params(axis="x", labelrotation=90 * is_upright)
        axes.set(ylabel=row_axis, frame_on=False, ylim=(len(cells), 0))
        axes.set_xlabel(textwrap.fill(column_axis, drawing.characters(canvas, 0.6)))
        axes.xaxis.set_label_position("top")
        text = f"{axis[:1].upper()}{axis[1:].rstrip('.')}. {key}"
        canvas.supxlabel(textwrap.fill(text, drawing.characters(canvas)), color=MUTED)

    figure = _figure(title, draw, caption)
    if len(rows) <= PAGE_ROWS:
        return figure
    _, length = drawing.grid_shape(len(rows), PAGE_ROWS)
    parts = [slice(start, start + length) for start in range(0, len(rows), length)]
    return replace(
        figure, pages=[drawing.drawn(f"{title} {part.start}", partial(draw, part=part)) for part in parts]
    )


def lines(
    frame: pl.DataFrame,
    title: str,
    *,
    x: str,
    x_axis: str,
    axis: str,
    value: str = "estimate",
    series: str | None = None,
    panel: str | None = None,
    reference: float | None = None,
    fair: tuple[float, float] | None = None,
    marks: Sequence[Mark] = (),
    format: str = "",
    x_format: str = "",
    caption: Text = "",
) -> Figure:
    """A line with its band for each value of the column `series`."""
    panels, names = groups_of(frame, panel), list(groups_of(frame, series))

    def draw(canvas: Canvas) -> None:
        most_columns = 2 if drawing.is_narrow(canvas) else 3
        rows, _ = drawing.grid_shape(len(panels), most_columns)
        canvas.set_figheight(3.8 if len(panels) == 1 else 1.2 + 2.0 * rows)
        legend: dict[str, Artist] = {}
        grid = drawing.panel_axes(canvas, panel, list(panels), most_columns)
        for axes, (panel_value, part) in zip(grid, panels.items(), strict=True):
            for name, points in groups_of(part, series).items():
                legend[drawing.group_label(series, name)] = _line(axes, points, x, value, names.index(name))
            if reference is not None:
                axes.axhline(reference, color=MUTED, linewidth=0.9, zorder=1)
            if fair:
                legend["fair range"] = axes.axhspan(*fair, color="#009e73", alpha=0.1, linewidth=0, zorder=0)
            _draw_marks(axes, [mark for mark in marks if mark.panel in (None, panel_value)])
            if frame.schema[x].is_numeric():
                whole = bool(np.all(_numbers(frame, x) % 1 == 0))
                drawing.number_axis(
                    axes.xaxis, x_format, drawing.characters(canvas) // (8 if len(panels) == 1 else 16), whole
                )
            drawing.number_axis(axes.yaxis, format, 9 if len(panels) == 1 else 6)
            axes.grid(axis="y")
        drawing.add_legend(canvas, legend if series else {})
        _label_scale(canvas, grid, x_axis)
        canvas.supylabel(textwrap.fill(axis, round(11 * canvas.get_figheight())), color=MUTED)

    return _figure(title, draw, caption)


def bars(
    frame: pl.DataFrame,
    title: str,
    *,
    label: str,
    axis: str,
    value: str = "estimate",
    series: str | None = None,
    stacked: bool = False,
    panel: str | None = None,
    reference: float | None = None,
    format: str = "",
    caption: Text = "",
) -> Figure:
    """Horizontal bars in the frame's order: for each label, one per value of the column `series`."""
    names, kinds, panels = _distinct(frame, label), list(groups_of(frame, series)), groups_of(frame, panel)
    side_by_side = 1 if stacked else len(kinds)
    thickness = 0.76 / side_by_side

    def draw(canvas: Canvas) -> None:
        legend: dict[str, Artist] = {}
        grid = _list_panels(canvas, names, 0.6 + 0.6 * side_by_side, panel, list(panels))
        for axes, part in zip(grid, panels.values(), strict=True):
            axes.use_sticky_edges = not stacked  # or the last part of a stack would touch the frame
            ends = np.zeros((2, len(names)))  # how far each stack reaches to the right and to the left
            for kind, group in groups_of(part, series).items():
                index, places = kinds.index(kind), _places(group, label, names)
                widths = np.nan_to_num(_numbers(group, value))
                side = (widths < 0).astype(int)
                y = places + (0 if stacked else (index - (side_by_side - 1) / 2) * thickness)
                style = {"color": COLOURS[index % len(COLOURS)], "edgecolor": "white", "linewidth": 0.5}
                drawn = axes.barh(y, widths, thickness, ends[side, places], **style)  # type: ignore[arg-type]
                legend |= {drawing.group_label(series, kind): bar for bar in drawn[:1]}
                if stacked:
                    ends[side, places] += widths
                elif _has_intervals(group):
                    axes.hlines(y, _numbers(group, "low"), _numbers(group, "high"), color=INK, linewidth=1)
            _list_axes(canvas, axes, names, reference, format, len(panels))
        drawing.add_legend(canvas, legend if series else {})
        _label_scale(canvas, grid, axis)

    return _figure(title, draw, caption)


def _figure(title: str, draw: Callable[[Canvas], None], caption: Text) -> Figure:
    return Figure(title, drawing.drawn(title, draw), drawing.drawn(title, draw, drawing.NARROW), caption)


def _distinct(frame: pl.DataFrame, key: str) -> list[Any]:
    return frame[key].unique(maintain_order=True).to_list()


def _places(frame: pl.DataFrame, key: str, names: Sequence[Any]) -> NDArray[np.int64]:
    return np.array([names.index(name) for name in frame[key]], dtype=np.int64)


def _numbers(frame: pl.DataFrame, key: str) -> NDArray[np.float64]:
    numbers = frame[key].cast(pl.Float64).to_numpy()
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _has_intervals(frame: pl.DataFrame) -> bool:
    return {"low", "high"} <= set(frame.columns)


def _row_height(labels: Sequence[str]) -> float:
    return ROW_HEIGHT + LINE_HEIGHT * max((label.count("\n") for label in labels), default=0)


def _list_panels(
    canvas: Canvas, names: Sequence[Any], rows_each: float, key: str | None, panels: Sequence[Any]
) -> list[Axes]:
    most_columns = 2 if drawing.is_narrow(canvas) else 5
    row = max(ROW_HEIGHT * rows_each, _row_height(drawing.row_labels(canvas, names)))
    height = 0.5 + max(row * len(names), 3 * ROW_HEIGHT)
    canvas.set_figheight(0.9 + drawing.grid_shape(len(panels), most_columns)[0] * height)
    return drawing.panel_axes(canvas, key, panels, most_columns)


def _list_axes(
    canvas: Canvas, axes: Axes, names: Sequence[Any], reference: float | None, spec: str, panels: int
) -> None:
    axes.set_yticks(range(len(names)), drawing.row_labels(canvas, names))
    axes.set_ylim(len(names) - 0.3, -0.7)
    axes.tick_params(labeltop=len(names) >= LONG_LIST)
    axes.grid(axis="x")
    drawing.number_axis(axes.xaxis, spec, drawing.characters(canvas) // 10 if panels == 1 else 3)
    if reference is not None:
        axes.axvline(reference, color=MUTED, linewidth=0.9, zorder=1.5)


def _label_scale(canvas: Canvas, grid: Sequence[Axes], text: str) -> None:
    if len(grid) == 1 and not drawing.is_narrow(canvas):
        grid[0].set_xlabel(textwrap.fill(text, 48))
    else:
        canvas.supxlabel(textwrap.fill(text, drawing.characters(canvas)), color=MUTED)


def _dots(axes: Axes, frame: pl.DataFrame, label: str, names: Sequence[Any], value: str) -> dict[str, Artist]:
    legend: dict[str, Artist] = {}
    for verdict, group in groups_of(frame, "verdict" if "verdict" in frame.columns else None).items():
        colour, marker = TONE_STYLES[tone_of(verdict)]
        y = _places(group, label, names)
        if _has_intervals(group):
            axes.hlines(y, _numbers(group, "low"), _numbers(group, "high"), color=colour, linewidth=1.6)
        (dots,) = axes.plot(_numbers(group, value), y, marker, color=colour)
        if verdict:
            legend[label_of(verdict)] = dots
    return legend


def _line(axes: Axes, frame: pl.DataFrame, x: str, value: str, index: int) -> Artist:
    is_scale = frame.schema[x].is_numeric()
    frame = frame.sort(x) if is_scale else frame
    places: Any = _numbers(frame, x) if is_scale else [label_of(name) for name in frame[x]]
    colour = COLOURS[index % len(COLOURS)]
    if _has_intervals(frame):
        low, high = _numbers(frame, "low"), _numbers(frame, "high")
        if frame.height == 1:
            axes.vlines(places, low, high, color=colour)
        axes.fill_between(places, low, high, color=colour, alpha=0.16, linewidth=0)
    marker = MARKERS[index % len(MARKERS)]
    every = 1 + frame.height // 25
    return axes.plot(places, _numbers(frame, value), color=colour, marker=marker, markevery=every, ms=4)[0]


def _draw_marks(axes: Axes, marks: Sequence[Mark]) -> None:
    for mark in marks:
        axes.axvline(mark.x, color=INK, linewidth=0.9, linestyle="--")
    middle = sum(axes.get_xlim()) / 2
    for index, mark in enumerate(marks):
        on_left = mark.x > middle
        axes.annotate(
            label_of(mark.label),
            (mark.x, 1),
            xycoords=("data", "axes fraction"),
            xytext=(-4 if on_left else 4, -3 - 13 * index),
            textcoords="offset points",
            ha="right" if on_left else "left",
            va="top",
            size=9,
            bbox={"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1},
            in_layout=False,
        )


def _colour_range(grid: NDArray[np.float64], centre: float | None) -> Normalize:
    numbers = grid[np.isfinite(grid)]
    if not numbers.size:
        return Normalize(0, 1)
    if centre is None:
        return Normalize(numbers.min(), numbers.max())
    # One outlier must not wash out the other colours. Its number is printed anyway.
    reach = float(np.quantile(np.abs(numbers - centre), 0.97, method="higher")) or 1.0
    return Normalize(centre - reach, centre + reach)
