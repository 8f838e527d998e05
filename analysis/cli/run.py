"""`portsim run`"""

import logging
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.options import (
    MAX_GAMES,
    GameArgument,
    OutFolderOption,
    PlayersOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    load_rules,
    whole_option,
)
from analysis.cli.progress import progress_bar

PolicyOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--policy", metavar="NAME|FILE", help="Once for all seats, or once per player. Default: tuned."
    ),
]


def run(
    game: GameArgument,
    players: PlayersOption,
    games: Annotated[int, whole_option("--games", 1, MAX_GAMES, "N", "The number of games.")],
    out: OutFolderOption,
    seed: SeedOption = 0,
    policy: PolicyOptions = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
    record: Annotated[bool, typer.Option("--record", help="Also store every move and every round.")] = False,
) -> None:
    """Play games and store a row for each seat.

    The same command resumes a run that was stopped.
    """
    from analysis.report.run_summary import summarise
    from sim.games import earlier_cards
    from sim.games.table import Table
    from sim.play.runner import open_runner
    from sim.play.runs import Run, plan_run
    from sim.storage.run_folder import begun_by_another_version, write_run

    def planned(under: Sequence[Path]) -> Run:
        table = Table(load_rules(game, [*under, *(variant or ())], option), players)
        return plan_run(table, policy or ["tuned"], games, seed)

    plan = planned([])
    earlier = (planned([one]) for one in earlier_cards(game))
    begun = begun_by_another_version(out, chain([plan], earlier)) or plan
    if begun is not plan:
        logging.getLogger("portsim").warning("%s keeps the cards and bots of the release that began it.", out)
    with open_runner(threads, scheduler) as runner, progress_bar(plan.table.definition.title) as progress:
        write_run(
            begun, out, runner, progress, replace=replace, keeps_version=begun is not plan, record=record
        )
    print(summarise(begun, out))
