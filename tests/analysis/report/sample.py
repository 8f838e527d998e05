"""A made-up report with every sort of exhibit, and names that try to be markup."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from analysis.report.exhibits import (
    Answer,
    Cell,
    Chart,
    Column,
    Grid,
    Link,
    Page,
    Replay,
    Tabs,
    number,
    player_columns,
)
from analysis.report.writing import Report, template_in
from analysis.stats.estimates import BUCKETS, Estimate
from sim.contract import Step

NAMES = [
    "<b>x</b>",
    "=1+1",
    "**Café** | [a](b) _c_ `d` &amp; ~~e~~ \\",
    "1. first",
    "# Wharf!",
    "- Inn $1-$2",
]
SEED = 2**62 + 1
RANGES = [
    "+9 to +12",
    "\N{MINUS SIGN}12 to +3",
    "+10 to +11",
    "\N{EN DASH}",
    "\N{MINUS SIGN}2 to +1",
    "0 to +1",
]


def about(value, error=0.01):
    return Estimate(value, np.full(BUCKETS, error / BUCKETS**0.5), 1000)


def cards(title, count):
    names = [*NAMES, *(f"Building number {index}" for index in range(len(NAMES), count))]
    rows = [
        [
            Link(name, f"card-{index}"),
            Cell("4 wood, 3 brick, 1 iron", is_minor=True),
            *(
                number(20 - index, shade=1 - index / count, interval=(18 - index, 22 - index))
                for _ in range(4)
            ),
            number(
                9 - 4 * (index % 5), "+.0f", bar=1 - index % 5 / 2.5, holds=[True, False, None][index % 3]
            ),
            Cell("must-have", tone="strong", is_badge=True)
            if index % 2
            else Cell("healthy", tone="good", is_badge=True),
            RANGES[index % len(RANGES)],
        ]
        for index, name in enumerate(names)
    ]
    columns = [
        "Card",
        "Built from",
        *player_columns(range(2, 6), "Value, by players"),
        "Adds",
        "Its action",
        "Range",
    ]
    return Grid(title, columns, rows, sortable=True, first_rows=20)


def verdicts():
    tones = ["weak", "good", "strong", "plain"]
    rows = [
        ["Sure", *(Cell(tone, tone=tone) for tone in tones)],
        ["Probable", *(Cell(tone, tone=tone, is_probable=True) for tone in tones)],
        [
            "Lead",
            number(15, "+.0f", tone="strong"),
            number(-2.5, "+.1f"),
            number(SEED, "d"),
            Cell("4", struck="8"),
        ],
    ]
    return Grid("Verdicts", [Column(""), *player_columns(range(1, 5))], rows)


def chart(title="The lead"):
    lines = {
        name: {round_: about(0.3 + round_ * index / 120) for round_ in range(1, 15)}
        for index, name in enumerate(
            [*NAMES[:3], "WWW a name of a line that goes on and on, and on past a phone's edge"]
        )
    }
    levels = {"An even share of the wins": 0.5, "The limit": 0.505}
    marks = {"Half time": 7, "Decided": 7.2, "The very last round of all": 14}
    return Chart(title, lines, "Round", "Games that the leader wins", ".0%", levels=levels, marks=marks)


def replay(name="typical"):
    steps = [
        Step(
            round=1 + move // 4,
            seat=move % 2,
            text=f"Move {move + 1}: uses {NAMES[0]}.",
            scores=[move, 0],
            goods=[{"wood": move}, {}],
            holdings=[NAMES[:1], []],
            board={"Town": NAMES[1:]},
        )
        for move in range(12)
    ]
    return Replay(name, f"A game with {NAMES[0]}", steps, ["expert", "tuned"])


@cache
def _sample():
    table = Tabs(
        {"Ships": cards("Ships", 6), "Cards: worth/cost": cards("Cards: worth/cost", 60)}, "Cards: worth/cost"
    )
    pages = [
        Page(f"card-{index}", name, "card.md.jinja", {"name": name, "figures": verdicts()})
        for index, name in enumerate(NAMES)
    ]
    return Report(
        study="buildings",
        game="harbour",
        template=template_in(Path(__file__).with_name("templates"), "report.md.jinja"),
        values={
            "title": f"Harbour: cards such as {NAMES[0]}",
            "names": NAMES,
            "table": table,
            "verdicts": verdicts(),
            "charts": [chart(), chart()],
            "cards": Answer(pages=pages, replays=[replay(), replay("other")]),
        },
        findings=pl.DataFrame({"subject": NAMES[:2], "estimate": [9.0, -2.5], "seed": [SEED, 1]}),
        command="portsim study buildings harbour --variant 'a ``` b.toml'",
        played="It rests on 12 games.",
    )


def sample_report(**values):
    return replace(_sample(), values={**_sample().values, **values})


def bare_report(title="Bare", **changes):
    """With no exhibit, page or replay."""
    return replace(sample_report(title=title, table="", verdicts=None, charts=None, cards=None), **changes)


def small_report():
    """With one file of each sort."""
    answer = Answer(pages=_sample().pages[:1], replays=[replay()])
    return sample_report(table=verdicts(), verdicts=None, charts=None, cards=answer)
