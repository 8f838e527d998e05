"""Plays batches on a pool of threads. The kernels release the GIL."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Protocol

from sim.errors import InputError
from sim.play.batch import Batch, Results, play


class Runner(Protocol):
    def map(self, batches: Iterable[Batch]) -> Iterator[Results]:
        """Each batch's results, in order. Batches are taken lazily, so memory stays level."""
        ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ThreadRunner:
    """Callers on several threads share its pool, whose threads end when it is dropped."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or available_cores()
        self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix="portsim")

    def map(self, batches: Iterable[Batch]) -> Iterator[Results]:
        waiting: deque[Future[Results]] = deque()
        try:
            for batch in batches:
                waiting.append(self._pool.submit(play, batch))
                if len(waiting) > 2 * self.threads:
                    yield _awaited(waiting.popleft())
            while waiting:
                yield _awaited(waiting.popleft())
        finally:
            for future in waiting:
                future.cancel()


def _awaited(future: Future[Results]) -> Results:
    # Once polars is imported, Ctrl-C no longer breaks a wait that has no timeout.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


@contextmanager
def open_runner(threads: int | None = None, scheduler: str | None = None) -> Iterator[Runner]:
    """Threads on this machine, or the workers of the Dask scheduler at that address."""
    if scheduler is None:
        yield ThreadRunner(threads)
        return
    if threads is not None:
        raise InputError(
            "Give --threads or --scheduler, not both: a cluster's workers have their own threads."
        )
    from sim.play.cluster import connect

    with connect(scheduler) as runner:
        yield runner
