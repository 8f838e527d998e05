"""`portsim tune`"""

import dataclasses
import fnmatch
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.cli.options import (
    TUNING_GAMES,
    GameArgument,
    PlayersOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    flag_words,
    load_rules,
    number_option,
    whole_option,
)
from analysis.cli.progress import progress_bar
from sim.errors import InputError, unknown

if TYPE_CHECKING:
    from analysis.learning.goal import Goal
    from analysis.learning.tuner import Tuned
    from sim.bots.policy import Policy
    from sim.games.table import Table

DEFAULT_GAMES = 200_000


def tune(
    game: GameArgument,
    players: PlayersOption,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The policy file to write. Its other player counts stay.")
    ],
    policy: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="The policy to start from. Default: --out if it exists, or tuned."
        ),
    ] = None,
    hold: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Keep this weight at this value. May be repeated."),
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(metavar="NAME,NAME", help="Search only these weights. A * stands for any letters."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Learn to beat a field of this policy. Default: self-play."),
    ] = None,
    style: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE", help="Add this policy as a style, for the share of seats at which it pays."
        ),
    ] = None,
    keep_styles: Annotated[
        bool, typer.Option("--keep-styles", help="Keep the styles' shares, and move all their weights alike.")
    ] = False,
    aim: Annotated[
        str,
        typer.Option(
            metavar="mean|best|win", help="Lead the mean opponent or the best one, or count wins only."
        ),
    ] = "mean",
    own_score: Annotated[
        float,
        number_option(
            "--own-score",
            "a number from 0 to 1",
            "0..1",
            "0 counts only the lead, 1 only the seat's own score.",
        ),
    ] = 0.0,
    games: Annotated[
        int | None,
        whole_option(
            "--games",
            *TUNING_GAMES,
            "N",
            f"The budget in games, from {TUNING_GAMES[0]}. Default: {DEFAULT_GAMES:,}.",
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        number_option(
            "--minutes",
            "a number above 0 and at most 10,080",
            "M",
            "A budget in time, which is not reproducible.",
        ),
    ] = None,
    seed: SeedOption = 0,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the checkpoint, and start again.")] = False,
) -> None:
    """Tune a policy's weights for one player count.

    The same command resumes a run that was stopped. The starting weights stay unless the result beats them on
    fresh deals.
    """
    from analysis.learning import tuner
    from analysis.learning.checkpoint import drop_checkpoint
    from analysis.learning.goal import Budget, Goal
    from analysis.learning.policy_writer import guard_table, write_table
    from sim.games.table import Table
    from sim.inputs.policy_files import load_policy
    from sim.play.runner import open_runner

    table = Table(load_rules(game, variant, option), players)
    if out.suffix.lower() != ".toml":
        raise InputError(f"--out {out}: a policy file's name ends in .toml.")
    source = policy or (str(out) if out.exists() else "tuned")
    start = _starting_policy(table, source, _parse_holds(hold or ()), out)
    searched = dataclasses.replace(start, held=start.held | _left_out(only, start))
    styles = tuple(load_policy(name, table) for name in style or ())
    goal = Goal(load_policy(against, table) if against else None, aim, own_score, styles, keep_styles)
    budget = Budget(DEFAULT_GAMES if games is None and minutes is None else games, minutes)
    checkpoint = out.with_name(f"{out.stem}.{table.name}.checkpoint.json")
    if replace:
        drop_checkpoint(checkpoint)
    check_not_edited = guard_table(out, table)
    with open_runner(threads, scheduler) as runner, progress_bar("Tuning") as progress:
        result = tuner.tune(
            table, searched, budget, goal, seed=seed, runner=runner, checkpoint=checkpoint, progress=progress
        )
    tuned = dataclasses.replace(result.policy, held=start.held)
    print(_describe(result, table, goal))
    check_not_edited()
    if out.exists() and result.policy.play_key == load_policy(out, table).play_key:
        print(f"{out} is unchanged.")
    else:
        words = flag_words(players=players, variant=variant, option=option, policy=policy, hold=hold)
        words += flag_words(only=only, against=against, style=style, aim=None if aim == "mean" else aim)
        words += flag_words(own_score=own_score or None, games=budget.games, minutes=minutes)
        words += flag_words(seed=seed, out=out, keep_styles=keep_styles)
        written = write_table(out, table, tuned, shlex.join(["portsim", "tune", game, *words]), source)
        print(f"Wrote [tables.{table.name}] in {written}.")
    checkpoint.unlink(missing_ok=True)


def _left_out(only: str | None, policy: "Policy") -> set[str]:
    names = set(policy.weights)
    for pattern in map(str.strip, (only or "*").split(",")):
        if not (matching := fnmatch.filter(policy.weights, pattern)):
            raise unknown("weight", pattern, policy.weights)
        names -= set(matching)
    return names


def _parse_holds(pairs: Sequence[str]) -> dict[str, float]:
    holds: dict[str, float] = {}
    for pair in pairs:
        name, _, text = (part.strip() for part in pair.partition("="))
        try:
            value = float(text)
        except ValueError:
            raise InputError(f"--hold {pair}: write it as NAME=VALUE, with a number such as 0.5.") from None
        if name in holds and holds[name] != value:
            raise InputError(f"--hold {name} is given twice, with different values.")
        holds[name] = value
    return holds


def _starting_policy(table: "Table", source: str, holds: dict[str, float], out: Path) -> "Policy":
    """It holds whatever `out` holds too, or the file would not play as the weights were tuned."""
    from analysis.learning.policy_writer import with_rules_of
    from sim.inputs.policy_files import check_weights, load_policy

    check_weights(holds, table, "--hold ")
    start = load_policy(source, table)
    if out.exists():
        target = load_policy(out, table)
        if target.kind != start.kind:
            raise InputError(f"{out}: it is a policy of the kind '{target.kind}', and {source} is not.")
        kept = {name: target.weights[name] for name in target.held}
        for name in sorted(kept.keys() & holds.keys()):
            if kept[name] != holds[name]:
                raise InputError(f"--hold {name}: {out} holds it at {kept[name]:g}. Change it there.")
        start = with_rules_of(target, start.holding(kept), out, source)
    return start.holding(holds)


def _describe(result: "Tuned", table: "Table", goal: "Goal") -> str:
    check, unit = result.check, table.definition.score_unit
    gain, share = check.gain, check.win_share
    measure = "points of win share" if goal.aim == "win" and table.players > 1 else unit
    change = f"gain {gain.value:+.2f} {measure} on"
    if check.rival_wins:
        change = f"give their strongest rival {gain.value:.2f} {measure} less than"
    lines = [
        f"Played {result.games:,} games in {result.generations} generations.",
        f"On {gain.deals:,} fresh deals the new weights {change} the old "
        f"(95% interval {gain.low:+.2f} to {gain.high:+.2f}).",
    ]
    if table.players > 1:
        field = f"'{goal.against.name}'" if goal.against else "the starting policy"
        lines.append(
            f"One seat wins {share.value:.1%} ({share.low:.1%} to {share.high:.1%}) against a field of "
            f"{field}; a fair share is {1 / table.players:.1%}."
        )
    if check.rival_wins:
        before, after = check.rival_wins
        shares = ", ".join(f"{style.name} {style.share:.0%}" for style in result.found.styles) or "none"
        lines.append(f"That rival wins {after:.1%}, against {before:.1%} before. Other styles: {shares}.")
    if goal.against is None:
        before, after = check.winning_scores
        lines.append(f"In self-play the winner averages {after:.1f} {unit}, against {before:.1f} before.")
    if any(check.unfinished):
        lines.append(f"Unfinished games: {check.unfinished[1]}, against {check.unfinished[0]} before.")
    if not check.is_better:
        lines.append("That is not clearly better, so the starting weights stay.")
    return "\n".join(lines)
