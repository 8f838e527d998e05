"""`portsim train`"""

import shlex
from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.cli.options import (
    GameArgument,
    PlayersOption,
    RuleOptions,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
    VariantOption,
    flag_words,
    load_rules,
    whole_option,
)
from analysis.cli.progress import progress_bar
from sim.errors import InputError

if TYPE_CHECKING:
    from analysis.learning.network_check import NetworkCheck
    from sim.bots.policy import Policy
    from sim.games.table import Table

DEFAULT_GAMES, MOST_GAMES = 20_000, 100_000_000


def train(
    game: GameArgument,
    players: PlayersOption,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The policy file to write. Its other player counts stay.")
    ],
    games: Annotated[
        int, whole_option("--games", 1, MOST_GAMES, "N", "Games to learn from.")
    ] = DEFAULT_GAMES,
    policy: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The policy to start from; one with no network starts from nothing. "
            "Default: --out if it exists, or expert.",
        ),
    ] = None,
    start_players: Annotated[
        int | None,
        whole_option("--start-players", 1, 5, "N", "Start from its network for this many players."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Learn to beat a field of this policy. Default: self-play."),
    ] = None,
    edited: Annotated[
        int, whole_option("--edited", 0, 100, "PERCENT", "The share of games under randomly edited rules.")
    ] = 50,
    seed: SeedOption = 0,
    variant: VariantOption = None,
    option: RuleOptions = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the checkpoint, and start again.")] = False,
) -> None:
    """Train the network of expert for one player count.

    The same command resumes a run that was stopped. A starting network stays if the result is clearly worse
    on fresh deals.
    """
    from analysis.learning import self_play
    from analysis.learning.network_check import check_network
    from analysis.learning.policy_writer import guard_table, with_rules_of, write_network
    from sim.games.table import Table
    from sim.inputs.policy_files import load_policy
    from sim.play.runner import open_runner

    table = Table(load_rules(game, variant, option), players)
    if out.suffix.lower() != ".toml":
        raise InputError(f"--out {out}: a policy file's name ends in .toml.")
    if out.exists() and not (existing := load_policy(out, table)).bot.has_network:
        raise InputError(f"{out}: it is a policy of the kind '{existing.kind}', which has no network.")
    check_not_edited = guard_table(out, table)
    source = policy or (str(out) if out.exists() else "expert")
    before = load_policy(source, table)
    if out.exists():
        before = with_rules_of(existing, before, out, source)
    network = load_policy(source, Table(table.rulebook, start_players or players)).network
    field = load_policy(against, table) if against else None
    # The checkpoint holds its name, which must not change when another table's training makes --out.
    start = changed(before, name="expert", kind="expert", network=network)
    course = self_play.Course(table, start, games, seed, edited / 100, field)
    checkpoint = out.with_name(f"{out.stem}.{table.name}.checkpoint.npz")
    if replace and checkpoint.exists():
        self_play.read_checkpoint(checkpoint)  # refuses a file that is not portsim's
        checkpoint.unlink()
    with open_runner(threads, scheduler) as runner, progress_bar("Training") as progress:
        trained = self_play.train(course, runner, checkpoint, progress)
        if network and trained.network and not network.prior:
            # It keeps the prior in any case. Without one, it would have twice the time in the check.
            start = changed(start, network=changed(network, prior=trained.network.prior))
        before = start if network else load_policy("tuned", table)
        check = check_network(table, trained, before, field, games, seed, runner)
    print(_describe(check, table, before, field))
    check_not_edited()
    words = flag_words(variant=variant, option=option, players=players, games=games, policy=policy)
    words += flag_words(start_players=start_players, against=against, edited=None if edited == 50 else edited)
    words += flag_words(seed=seed, out=out)
    kept = start if network and check.gain.high < 0 else trained
    if kept is start:
        print("That is clearly worse, so the starting network stays.")
    written = write_network(out, table, kept, shlex.join(["portsim", "train", game, *words]), source)
    print(f"Wrote {written}, and its name in {out}.")
    checkpoint.unlink(missing_ok=True)


def _describe(check: "NetworkCheck", table: "Table", before: "Policy", field: "Policy | None") -> str:
    gain, share, unit = check.gain, check.win_share, table.definition.score_unit
    old = "the starting network" if before.network else "'tuned'"
    lines = [
        f"On {gain.deals:,} fresh deals the new network gains {gain.value:+.2f} {unit} on {old} "
        f"(95% interval {gain.low:+.2f} to {gain.high:+.2f})."
    ]
    if table.players > 1:
        lines.append(
            f"One seat wins {share.value:.1%} ({share.low:.1%} to {share.high:.1%}) against a field of "
            f"{repr(field.name) if field else old}; a fair share is {1 / table.players:.1%}."
        )
    return "\n".join(lines)
