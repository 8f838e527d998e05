"""Each bot against a field of the bot below it, and what looking ahead costs."""

import time
from collections.abc import Iterator
from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.tournament import field_trial
from analysis.lab.trial import BASELINE, Trial
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.findings import Row, finding, share_finding
from analysis.studies.strategies.measure.card_use import card_columns
from analysis.studies.strategies.results import EXPERT, RUNGS, STRONGER, TOP, WEAKER, Ladder
from analysis.studies.strategies.sizes import Sizes
from sim.inputs.policy_files import load_policy
from sim.play.batch import Batch, play

TIMED_GAMES = 200


def play_ladder(experiment: Experiment, sizes: Sizes) -> Ladder:
    rungs, deals = {}, {}
    for table in sizes.tables:
        for upper, lower in RUNGS.items():
            if upper == EXPERT and table.definition.heuristic.expert is None:
                continue
            trial = field_trial(
                table, load_policy(upper, table), load_policy(lower, table), experiment.settings.seed
            )
            if upper == TOP:
                if table not in sizes.rollout_tables:
                    continue
                trial = replace(trial, describe=card_columns, with_cards=True, games_per_deal=1)
            rungs[table, upper] = trial
            deals[trial] = sizes.rollout_deals(table) if upper == TOP else sizes.ladder_deals(table)
    experiment.play_all({trial: {BASELINE: count} for trial, count in deals.items()})
    verdicts = {rung: _verdict(trial) for rung, trial in rungs.items()}
    return Ladder(rungs, verdicts, sizes.main_table, *_timed(rungs[sizes.main_table, TOP]))


def ladder_findings(ladder: Ladder) -> Iterator[Row]:
    for (table, upper), trial in ladder.rungs.items():
        field, verdict = {"field": trial.lineup[1].name}, ladder.verdicts[table, upper]
        yield share_finding(upper, table.players, "ladder_win_share", trial.level("win"), verdict) | field
        yield finding(upper, table.players, "ladder_lead", trial.level("lead")) | field


def _verdict(trial: Trial) -> str:
    gain = trial.level("win") - 1 / trial.table.players
    return STRONGER if gain.low > 0 else WEAKER if gain.high < 0 else TOO_CLOSE


def _timed(top: Trial) -> tuple[float, float]:
    """On this thread and not by the runner, as only that shows the processor time."""
    table = top.table
    plain = Batch(table, (top.lineup[1],) * table.players, top.seed, 0, TIMED_GAMES)
    play(replace(plain, games=1))  # a cluster may have played all the others, so this may compile
    return _seconds_per_game(plain), _seconds_per_game(top.batch((), 0, table.players))


def _seconds_per_game(batch: Batch) -> float:
    started = time.thread_time()
    play(batch)
    return max(time.thread_time() - started, 1e-6) / batch.games
