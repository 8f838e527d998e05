"""The `portsim` command. Heavy imports stay inside the commands, so that --help is quick."""

import errno
import io
import logging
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
    study,
    sweep,
    train,
    tune,
    what_if,
)
from analysis.cli.interrupts import stopping_on_ctrl_c
from sim.errors import InputError

BAD_INPUT = 2

app = typer.Typer(
    help="Plays millions of seeded games of Le Havre and Harbour, and reports what each card is worth.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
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
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's name or a ± must not end a command on a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with stopping_on_ctrl_c(), _notices_on_stderr():
            code = typer.main.get_command(app).main(arguments, "portsim", standalone_mode=False)
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except InputError as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(_describe_failure(error))
    return code if isinstance(code, int) else 0


def _refuse(message: str) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return BAD_INPUT


def _describe_failure(error: OSError) -> str:
    message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message += " What was saved is kept: make room, then give the same command again."
    return message


class _StderrHandler(logging.Handler):
    """Gives each warning once, as a command may read a file several times."""

    def __init__(self) -> None:
        super().__init__()
        self._warnings: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        line = record.getMessage()
        if record.levelno >= logging.WARNING:
            line = f"Warning: {line}"
            if line in self._warnings:
                return
            self._warnings.add(line)
        # A progress bar swaps `sys.stderr` while it is shown, so as to keep these lines above itself.
        print(line, file=sys.stderr, flush=True)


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
