"""A chart as an SVG."""

from functools import lru_cache

from matplotlib.figure import Figure

from analysis.report import drawing
from analysis.report.exhibits import Chart


@lru_cache(maxsize=16)
def chart_svg(chart: Chart, width: float = drawing.BROAD) -> str:
    def draw(canvas: Figure) -> None:
        canvas.set_figheight(3.2)
        axes, legend = canvas.subplots(), {}
        for (name, points), colour, marker in zip(
            chart.lines.items(), drawing.COLOURS, drawing.MARKERS, strict=False
        ):
            known = {x: y for x, y in points.items() if y.known}
            (legend[name],) = axes.plot(
                list(known), [y.value for y in known.values()], color=colour, marker=marker
            )
            lows, highs = [y.low for y in known.values()], [y.high for y in known.values()]
            axes.fill_between(list(known), lows, highs, color=colour, alpha=0.15, linewidth=0)
        for level in chart.levels.values():
            axes.axhline(level, color=drawing.MUTED, linewidth=0.9)
        for mark in chart.marks.values():
            axes.axvline(mark, color=drawing.MUTED, linewidth=0.9)
        drawing.number_axis(axes.xaxis, chart.x_format, 8, whole=True)
        drawing.number_axis(axes.yaxis, chart.format, 6)
        axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
        axes.grid(axis="y")
        drawing.add_legend(canvas, dict(legend))

    return drawing.drawn(chart.title, draw, width)
