"""The `portsim` command. Heavy imports stay inside the commands, so that --help is quick."""

import errno
import io
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from analysis.cli import (
    balance,
    balance_check,
    cards,
    check,
    play,
    replay,
    reports,
    run,
    serve,
    study,
    sweep,
    train,
    tune,
    what_if,
)
from analysis.cli.interrupts import INTERRUPTED, stopping_on_ctrl_c
from analysis.cli.options import Commands
from analysis.cli.progress import watched
from sim.errors import InputError
from sim.inputs.problems import each_warning_once
from sim.storage.folders import mark_environment_in_use
from sim.wording import printable

BAD_INPUT = 2
BROKEN_PIPE = 141  # as a shell reports a program that SIGPIPE ended

app = typer.Typer(
    cls=Commands,
    help="Plays millions of seeded games of Le Havre and Harbour, and reports what each card is worth.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(serve.serve)
app.command()(run.run)
app.command()(play.play)
app.command()(replay.replay)
app.command()(study.study)
app.command()(reports.reports)
app.command()(tune.tune)
app.command()(train.train)
app.command()(cards.cards)
app.command()(check.check)
app.command()(what_if.what_if)
app.command()(sweep.sweep)
app.command()(balance.balance)
app.command()(balance_check.balance_check)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's name or a ± must not end a command on a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    mark_environment_in_use()
    try:
        code = _run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        print(end="", flush=True)
    except BrokenPipeError:
        # Python flushes both streams again as it exits.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return BROKEN_PIPE
    return code


def _run(arguments: list[str]) -> int:
    """Typer's own `main` would answer a broken pipe with 1, which here means a failed check."""
    command = typer.main.get_command(app)
    try:
        with (
            stopping_on_ctrl_c(),
            watched(),
            _notices_on_stderr(),
            each_warning_once(),
            command.make_context("portsim", arguments) as context,
        ):
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except InputError as error:
        return _refuse(str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        return _refuse(_describe_failure(error))
    return 0


def _refuse(message: str) -> int:
    _tell(f"Error: {message}")
    return BAD_INPUT


def _tell(message: str) -> None:
    # A progress bar swaps `sys.stderr` while it is shown, so as to keep these lines above itself.
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def _describe_failure(error: OSError) -> str:
    message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message += " What was saved is kept: make room, then give the same command again."
    return message


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell(f"Warning: {record.getMessage()}" if record.levelno >= logging.WARNING else record.getMessage())


@contextmanager
def _notices_on_stderr() -> Iterator[None]:
    log, handler = logging.getLogger("portsim"), _StderrHandler()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
