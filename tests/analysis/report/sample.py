"""A small report with every kind of block, and card names that look like markup and formulas."""

from functools import cache

import polars as pl

from analysis.report import figures
from analysis.report.document import (
    Bullets,
    Code,
    Column,
    DataTable,
    Link,
    Note,
    Paragraph,
    Replay,
    Report,
    Section,
    Strong,
)
from sim.contract import Step

NAMES = ["<b>x</b>", "=1+1", "$5 or $6 | *a* [b](c)", "</script><img src=//x>", "Colliery"]
SEED = 2**63 + 1

CARDS = pl.DataFrame(
    {
        "subject": [f"card_{index}" for index in range(5)],
        "name": NAMES,
        "players": 3,
        "measure": "worth",
        "estimate": [9.0, -2.5, 10.25, None, -0.01],
        "low": [8.0, -3.5, 9.5, None, -1.0],
        "high": [10.0, -1.5, 11.0, None, 1.0],
        "deals": 12_000,
        "verdict": ["too strong", "too weak", "too strong", "too close to call", "fair"],
        "seed": pl.Series([SEED, 1, 2, 3, 4], dtype=pl.UInt64),
    }
)


def step(index):
    return Step(
        seat=index % 2,
        round=1 + index // 4,
        text=f"Move {index}: uses {NAMES[index % 5]}.",
        goods=[{"wood": 2 * index, "clay": 0}, {"fish": 3}],
        scores=[index, 5],
        holdings=[NAMES[: index // 2], []],
        board={"For sale": NAMES[index // 2 :]},
        alternatives=[(f"Take {index} wood", 2.25), (NAMES[0], -1.0)],
        ratings=f"In {NAMES[0]}.",
        chosen=1,
    )


REPLAY = Replay(
    "typical", f"A game with {NAMES[0]}", [step(i) for i in range(8)], ["tuned", NAMES[1]], "Seed 1.", 0, 2
)


@cache
def sample_report():
    columns = [
        Column("name", "Card", link="subject"),
        Column("estimate", "Worth", "+.1f", interval=("low", "high"), about="Points that it adds."),
        Column("verdict", "Verdict"),
        Column("deals", "Deals", ",d"),
        Column("seed", "Seed"),
    ]
    ranking = [
        figures.ranked(CARDS, f"Worth of {NAMES[0]}", label="name", axis="Points", fair=(-1, 1)),
        Note("An interval is not a range of outcomes."),
        Bullets([*NAMES, "1. first"]),
        DataTable("Cards: worth/cost", CARDS, columns, caption=["Played by ", Code("tuned"), "."]),
    ]
    cards = [
        Section(
            name, [Paragraph(name), Bullets([name, "1. first"])], f"card_{index}", folded=True, tags=["fair"]
        )
        for index, name in enumerate(NAMES)
    ]
    return Report(
        title=f"Cards such as {NAMES[0]}",
        subtitle="12,000 deals with 3 players.",
        notices=[f"{NAMES[3]} is a stand-in."],
        headlines=[
            [Link(NAMES[0], "card_0"), " is ", Strong("too strong"), ". ", Link("Replay a game", "typical")],
            f"{NAMES[1]} is too weak.",
        ],
        figure=figures.bars(CARDS, f"Lead of {NAMES[0]}", label="name", axis="Points", caption=NAMES[2]),
        caveat=["Bots played. See ", Link("the ranking", "ranking"), "."],
        sections=[Section("Ranking", ranking, "ranking"), Section("Card by card", cards)],
        replays=[REPLAY],
        limits=["The bots are not experts."],
        command="portsim study buildings toy --out 'a <b> `c`'",
        findings=CARDS,
    )
