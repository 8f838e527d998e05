"""How strong the bots are, and what looking ahead costs."""

from collections.abc import Sequence

from analysis.lab.tournament import REFERENCE
from analysis.report.document import Block, Code, Column, DataTable, Paragraph, Section, Text
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.findings import frame_of, share_finding
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, cells, ranged
from analysis.studies.shared.phrases import share_text
from analysis.studies.strategies.results import TOP, WEAKER, Ladder
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.wording import listed

ABOUT: Text = [
    "Every figure here is a figure about the bots. There are five: ",
    Code("random"),
    " makes any legal move, ",
    Code("greedy"),
    " takes what pays now, ",
    Code("tuned"),
    " has weights found by self-play, ",
    Code("expert"),
    " puts its best few moves to a network that sees the whole table, and ",
    Code("rollout"),
    " tries them by playing the game out. Each takes one seat among copies of a simpler one.",
]


def ladder_part(ladder: Ladder, tables: Sequence[Table]) -> Part:
    rows = [
        share_finding(
            upper, table.players, "ladder_win_share", trial.level("win"), ladder.verdicts[table, upper]
        )
        | {"field": trial.lineup[1].name, "even": 1 / table.players}
        | cells("lead", trial.level("lead"))
        for (table, upper), trial in ladder.rungs.items()
    ]
    columns = [
        PLAYERS,
        Column("subject", "One seat of"),
        Column("field", "Among"),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
        ranged(
            "lead", f"Lead in {ladder.main_table.definition.score_unit}", "+.1f", "Over the mean opponent."
        ),
        DEALS,
    ]
    top = ladder.rungs[ladder.main_table, TOP]
    blocks: list[Block] = [
        Paragraph(_conclusion(ladder)),
        Paragraph(ABOUT),
        DataTable("Ladder", frame_of(rows), columns),
        Section("Their speed and styles", [Paragraph(_cost(ladder)), *_styles(tables)], folded=True),
    ]
    gap = top.level("lead")
    limit = (
        f"No bot has been measured against people. With {top.table.players} players, rollout's lead over its "
        f"average tuned opponent is {gap.value:+.1f} {top.table.definition.score_unit} (95% interval "
        f"{gap.low:+.1f} to {gap.high:+.1f}). Much of that is foresight, as it knows how tuned will move."
    )
    section = Section("How strong the bots are", blocks, id="ladder")
    return Part([], [section], limits=[limit])


def _styles(tables: Sequence[Table]) -> list[Block]:
    clauses = [
        f"with {table.players} players, {listed(f'as {one.name} in {one.share:.0%}' for one in styles)}"
        for table in tables
        if (styles := load_policy(REFERENCE, table).styles)
    ]
    text = (
        "Some ways to play pay only while few take them up, so tuned leaves its usual style in some of its "
        f"games: {'; '.join(clauses)}."
    )
    return [Paragraph(text)] if clauses else []


def _conclusion(ladder: Ladder) -> Text:
    rungs, table = ladder.rungs, ladder.main_table
    tuned, rollout = (rungs[table, name].level("win") for name in (REFERENCE, TOP))
    if losses := _rungs_with(WEAKER, "loses to", ladder):
        opening = f"Read this report with care: {listed(losses)}."
    elif doubts := _rungs_with(TOO_CLOSE, "beats", ladder):
        opening = f"It is too close to call whether {', and whether '.join(doubts)}."
    else:
        opening = "Each bot clearly beats the simpler one below it."
    return (
        f"{opening} With {table.players} players, tuned wins {tuned.value:.0%} "
        "of games among greedy bots, and the far slower rollout, which looks ahead, wins "
        f"{share_text(rollout)} among tuned bots."
    )


def _rungs_with(verdict: str, verb: str, ladder: Ladder) -> list[str]:
    counts: dict[str, list[int]] = {}
    for (table, upper), trial in ladder.rungs.items():
        if ladder.verdicts[table, upper] == verdict:
            counts.setdefault(f"{upper} {verb} {trial.lineup[1].name}", []).append(table.players)
    return [f"{pair} with {listed(players, 'or')} players" for pair, players in counts.items()]


def _cost(ladder: Ladder) -> str:
    table, fast, slow = ladder.main_table, ladder.tuned_seconds, ladder.rollout_seconds
    return (
        f"With {table.players} players, a game with one rollout seat took {1000 * slow:,.1f} ms of processor "
        f"time on this computer, about {float(f'{slow / fast:.2g}'):,.0f} times as long as one of "
        "tuned bots."
    )
