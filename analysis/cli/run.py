"""`portsim run`"""

import dataclasses
from typing import Annotated

import typer

from analysis.cli.options import (
    MAX_GAMES,
    AdaptOption,
    GameArgument,
    OutFolderOption,
    PlayersOption,
    ReplaceOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    SetAsideOption,
    ThreadsOption,
    VariantOption,
    load_rules,
    whole_option,
)
from analysis.cli.progress import progress_bar
from sim.storage.folders import SET_ASIDE

PolicyOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--policy",
        metavar="NAME|FILE",
        help="The bot: once for all seats, or once per player. Default: tuned.",
    ),
]


def run(
    game: GameArgument,
    players: PlayersOption,
    games: Annotated[
        int, whole_option("--games", 1, MAX_GAMES, "N", f"The number of games, up to {MAX_GAMES:,}.")
    ],
    out: OutFolderOption,
    seed: SeedOption = 0,
    policy: PolicyOptions = None,
    variant: VariantOption = None,
    option: RuleOptions = None,
    adapt: AdaptOption = False,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: ReplaceOption = False,
    set_aside: SetAsideOption = False,
    record: Annotated[bool, typer.Option("--record", help="Also store every move and every round.")] = False,
) -> None:
    """Play games and store a row for each seat.

    The same command resumes a run that was stopped.
    """
    from analysis.report.run_summary import summarise
    from sim.games.table import Table
    from sim.inputs.departures import warn_unadapted
    from sim.play.runner import open_runner
    from sim.play.runs import plan_run
    from sim.storage.run_folder import write_run

    plan = plan_run(Table(load_rules(game, variant, option), players), policy or ["tuned"], games, seed)
    with open_runner(threads, scheduler) as runner:
        if adapt:
            from analysis.learning.adapter import adapted_bots

            plan = dataclasses.replace(plan, policies=adapted_bots(plan.table, plan.policies, runner))
        else:
            warn_unadapted(plan.table, plan.policies, "Add --adapt")
        with progress_bar(plan.table.definition.title) as progress:
            write_run(plan, out, runner, progress, replace=SET_ASIDE if set_aside else replace, record=record)
    print(summarise(plan, out))
