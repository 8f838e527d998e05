"""Ctrl-C ends a command promptly and without a traceback, whatever it was doing."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

INTERRUPTED = 130
TIDYING_SECONDS = 1.0


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        if not pressed:
            pressed = True
            # A library may swallow the exception, turn it into another, or be slow to close.
            sys.unraisablehook = lambda _: None
            threading.Timer(TIDYING_SECONDS, _stop).start()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if pressed:
            _stop()
        signal.signal(signal.SIGINT, signal.default_int_handler)


def stop_when_input_ends() -> None:
    """For a command that another program runs. The input also ends if that program is killed."""

    def wait() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        _stop()

    threading.Thread(target=wait, daemon=True).start()


def _stop() -> NoReturn:
    """A normal exit would wait for the threads in a kernel or the compiler. No file is left half written."""
    try:
        print("Interrupted.", file=sys.stderr, flush=True)
        sys.stdout.flush()
    finally:
        os._exit(INTERRUPTED)
