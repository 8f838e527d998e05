"""What portsim shares with the rest of its caller's process, across threads and forks."""

import os
import threading
from contextlib import suppress
from pathlib import Path

# Held by whatever changes a setting of the whole process for a while, such as the filters of warnings.
# Two threads that overlapped would each put back what the other had set.
SETTINGS_LOCK = threading.RLock()

_has_used_polars = _has_lost_polars = False


def require_polars() -> None:
    """A fork copies none of polars' threads, and its next query would wait for them for ever."""
    global _has_used_polars
    if _has_lost_polars:
        raise RuntimeError(
            "portsim cannot work in a process that was forked after portsim or polars had been used. "
            'Start the processes with multiprocessing.get_context("spawn"), or use threads.'
        )
    _has_used_polars = True


def _before_fork() -> None:
    """Only Linux shows whether the caller's own queries have started those threads."""
    global _has_used_polars
    for name in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):  # the thread has just ended
            _has_used_polars |= name.read_bytes() == b"polars-0\n"  # the first of its pool


def _after_fork() -> None:
    global _has_lost_polars
    _has_lost_polars = _has_used_polars


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
