"""A map of how often each action is used against what a ban on it costs, with the roles as regions."""

import numpy as np
import polars as pl
from matplotlib.figure import Figure as Canvas

from analysis.report import drawing
from analysis.report.document import Figure
from analysis.report.drawing import MUTED, TONE_STYLES, label_of

FEWEST_VISITS, MOST_KEPT = 1 / 1000, 1.5  # cards beyond these are drawn at the edge
TONES = {"must-have": "strong", "dead": "weak", "core": "neutral", "unclear": "unsure"}
TICKS = {1 / 1000: "1/1000", 1 / 100: "1/100", 1 / 10: "1/10", 1: "1"}


def role_map(frame: pl.DataFrame, title: str, *, dead: float, niche: float, must_have: float) -> Figure:
    """`frame` has `name`, `is_named`, `role`, `visits` a round, and the share of wins `kept` under a ban."""
    cards = frame.with_columns(pl.col("visits").clip(FEWEST_VISITS), pl.col("kept").clip(0, MOST_KEPT))
    left, right = FEWEST_VISITS / 1.4, 1.6 * max(1.0, *cards["visits"])

    def draw(canvas: Canvas) -> None:
        canvas.set_figheight(3.1)
        axes = canvas.subplots()
        axes.set(xscale="log", xlim=(left, right), ylim=(-0.08, MOST_KEPT + 0.2))
        axes.set(xlabel="Visits a round", ylabel="Wins kept if barred")
        axes.set_xticks(list(TICKS), list(TICKS.values()))
        axes.set_yticks([0, 0.5, 1], ["none", "half", "all"])
        axes.minorticks_off()
        axes.axvspan(left, dead, color=TONE_STYLES["weak"][0], alpha=0.1, linewidth=0)
        axes.fill_between(
            [niche, right], -1, must_have, color=TONE_STYLES["strong"][0], alpha=0.1, linewidth=0
        )
        axes.axvline(niche, color=drawing.RULE, linewidth=1)
        for name, x in {"dead": left * dead, "niche": dead * niche, "healthy": niche * right}.items():
            axes.text(np.sqrt(x), MOST_KEPT + 0.08, name, ha="center", color=MUTED)
        axes.text(niche / 1.06, must_have / 2, "must-have", ha="right", va="center", color=MUTED)
        for (role,), group in cards.group_by("role", maintain_order=True):
            colour, marker = TONE_STYLES[TONES.get(str(role), "fair")]
            (dots,) = axes.plot(group["visits"], group["kept"], marker, color=colour, markersize=4)
            if role in ("core", "unclear"):
                dots.set_label(str(role))
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="lower left", handletextpad=0)
        height, named = -1.0, cards.filter("is_named").sort("kept")
        for card in named.iter_rows(named=True):
            height = max(card["kept"], height + 0.13)  # so that no name covers another
            line = {"arrowstyle": "-", "color": drawing.RULE, "relpos": (1, 0.5)}
            dot, name = (card["visits"], card["kept"]), label_of(card["name"], 24)
            axes.annotate(
                name,
                dot,
                (min(named["visits"]) / 1.25, height),
                arrowprops=line,
                ha="right",
                va="center",
                size=9,
            )

    return Figure(title, drawing.drawn(title, draw), drawing.drawn(title, draw, drawing.NARROW))
