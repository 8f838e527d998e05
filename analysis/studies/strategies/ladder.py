"""Each bot against a field of the bot below it, and what looking ahead costs."""

import time
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from analysis.experiments.experiment import Experiment
from analysis.experiments.tournament import REFERENCE, field_trial
from analysis.experiments.trial import BASELINE, Trial
from analysis.report.document import Block, Code, Column, DataTable, Paragraph, Section, Text
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.findings import finding, frame_of, share_finding
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, finding_cells, ranged
from analysis.studies.shared.phrases import share_text
from analysis.studies.strategies.card_use import card_columns
from analysis.studies.strategies.plan import Plan
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, play
from sim.wording import listed

RUNGS = ("random", "greedy", "tuned", "rollout")
TOP = RUNGS[-1]
STRONGER, WEAKER = "stronger", "weaker"
TIMED_GAMES = 200

Rungs = Mapping[tuple[Table, str], Trial]  # by the upper bot

ABOUT: Text = [
    "Every figure here is a figure about the bots. There are four: ",
    Code("random"),
    " makes any legal move, ",
    Code("greedy"),
    " takes what pays now, ",
    Code("tuned"),
    " has weights found by self-play, and ",
    Code("rollout"),
    " tries its best few moves by playing the game out. Each takes one seat among copies of the one before.",
]


def play_ladder(experiment: Experiment, plan: Plan) -> Rungs:
    rungs, deals = {}, {}
    for table in plan.tables:
        for lower, upper in pairwise(RUNGS):
            trial = field_trial(
                table, load_policy(upper, table), load_policy(lower, table), experiment.settings.seed
            )
            if upper == TOP:
                if table not in plan.rollout_tables:
                    continue
                trial = replace(trial, describe=card_columns, with_cards=True, games_per_deal=1)
            rungs[table, upper] = trial
            deals[trial] = plan.rollout_deals(table) if upper == TOP else plan.deals(table)
    experiment.play_all({trial: {BASELINE: count} for trial, count in deals.items()})
    return rungs


def ladder(rungs: Rungs, plan: Plan) -> Part:
    findings, rows = [], []
    for (table, upper), trial in rungs.items():
        field = {"field": trial.lineup[1].name}
        wins = share_finding(upper, table.players, "ladder_win_share", trial.level("win"), _verdict(trial))
        lead = finding(upper, table.players, "ladder_lead", trial.level("lead"))
        findings += [wins | field, lead | field]
        rows.append(wins | field | finding_cells("lead", lead) | {"even": 1 / table.players})
    columns = [
        PLAYERS,
        Column("subject", "One seat of"),
        Column("field", "Among"),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
        ranged("lead", f"Lead in {plan.main_table.definition.score_unit}", "+.1f", "Over the mean opponent."),
        DEALS,
    ]
    top = rungs[plan.main_table, TOP]
    blocks: list[Block] = [
        Paragraph(ABOUT),
        DataTable("Ladder", frame_of(rows), columns),
        Paragraph(_cost(top)),
        *_styles(plan),
    ]
    gap = top.level("lead")
    limit = (
        f"No bot has been measured against people. With {top.table.players} players, rollout's lead over its "
        f"average tuned opponent is {gap.value:+.1f} {top.table.definition.score_unit} (95% interval "
        f"{gap.low:+.1f} to {gap.high:+.1f}). Much of that is foresight, as it knows how tuned will move."
    )
    section = Section("How strong the bots are", blocks, id="ladder")
    return Part([_headline(rungs, plan.main_table)], [section], findings, [limit])


def _styles(plan: Plan) -> list[Block]:
    clauses = [
        f"with {table.players} players, {listed(f'as {one.name} in {one.share:.0%}' for one in styles)}"
        for table in plan.tables
        if (styles := load_policy(REFERENCE, table).styles)
    ]
    text = (
        "Some ways to play pay only while few take them up, so tuned leaves its usual style in some of its "
        f"games: {'; '.join(clauses)}."
    )
    return [Paragraph(text)] if clauses else []


def _verdict(trial: Trial) -> str:
    gain = trial.level("win") - 1 / trial.table.players
    return STRONGER if gain.low > 0 else WEAKER if gain.high < 0 else TOO_CLOSE


def _headline(rungs: Rungs, table: Table) -> Text:
    tuned, rollout = (rungs[table, name].level("win") for name in (REFERENCE, TOP))
    if losses := _rungs_with(WEAKER, "loses to", rungs):
        opening = f"Read this report with care: {listed(losses)}."
    elif doubts := _rungs_with(TOO_CLOSE, "beats", rungs):
        opening = f"It is too close to call whether {', and whether '.join(doubts)}."
    else:
        opening = "Each bot clearly beats the simpler one below it."
    return (
        f"{opening} With {table.players} players, tuned wins {tuned.value:.0%} "
        "of games among greedy bots, and the far slower rollout, which looks ahead, wins "
        f"{share_text(rollout)} among tuned bots."
    )


def _rungs_with(verdict: str, verb: str, rungs: Rungs) -> list[str]:
    counts: dict[str, list[int]] = {}
    for (table, upper), trial in rungs.items():
        if _verdict(trial) == verdict:
            counts.setdefault(f"{upper} {verb} {trial.lineup[1].name}", []).append(table.players)
    return [f"{pair} with {listed(players, 'or')} players" for pair, players in counts.items()]


def _cost(top: Trial) -> str:
    table = top.table
    plain = Batch(table, (top.lineup[1],) * table.players, top.seed, 0, TIMED_GAMES)
    play(replace(plain, games=1))  # a cluster may have played all the others, so this may compile
    fast, slow = _seconds_per_game(plain), _seconds_per_game(top.batch((), 0, table.players))
    return (
        f"With {table.players} players, a game with one rollout seat took {1000 * slow:,.1f} ms of processor "
        f"time on this computer, about {float(f'{slow / fast:.2g}'):,.0f} times as long as one of "
        "tuned bots."
    )


def _seconds_per_game(batch: Batch) -> float:
    started = time.thread_time()
    play(batch)
    return max(time.thread_time() - started, 1e-6) / batch.games
