"""Plays batches on the workers of a Dask scheduler. Batches and results travel by network, never by disk."""

import asyncio
import logging
import pickle
import platform
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from typing import Any

from sim.errors import InputError
from sim.play.batch import Batch, Results
from sim.play.build import build_name

log = logging.getLogger("portsim")

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 60.0
CHECK_SECONDS = 2.0
TASKS_PER_THREAD = 4
SUBMISSIONS = 4  # of one task. Dask gives a task up once four workers have died while they held it.
# A task costs this process some milliseconds, so quick batches travel in groups.
TASK_SECONDS, LARGEST_GROUP = 0.5, 32


@contextmanager
def connect(address: str) -> Iterator["ClusterRunner"]:
    try:
        from distributed import Client
        from distributed.comm.core import CommClosedError, FatalCommClosedError
    except ImportError:
        raise InputError('--scheduler needs Dask. In a clone of portsim: pip install ".[cluster]"') from None
    if not address.strip():
        raise InputError("--scheduler: give an address such as tcp://127.0.0.1:8786.")

    class ClosedByHand(Client):
        def __del__(self) -> None:
            """One that failed to start would try to close for seconds, and then print a traceback."""

    with _quiet_dask():
        connection = _connection_arguments(address)
        try:
            with ThreadPoolExecutor(1) as pool:  # this thread may have an event loop, as in a notebook
                theirs = pool.submit(asyncio.run, _dask_version_at(address, connection)).result()
        except (FatalCommClosedError, CommClosedError):
            raise InputError(
                f"{address} answered, but no connection came about. Check that it is a Dask scheduler, "
                "that both sides use tls:// or both tcp://, and that one authority signed both certificates."
            ) from None
        except (OSError, AssertionError, MemoryError):
            raise InputError(f"No Dask scheduler answered at {address} within {CONNECT_SECONDS} s.") from None
        except (ValueError, RuntimeError) as error:
            raise InputError(
                f"--scheduler {address}: {error}. Write it as tcp://HOST:PORT or tls://HOST:PORT."
            ) from None
        try:
            client: Any = ClosedByHand(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # whatever the scheduler raised comes here
            raise _other_dask(address, theirs) or InputError(f"The scheduler at {address}: {error}") from None
        try:
            runner = ClusterRunner(client, address)
            runner.check_workers()
            yield runner
        except (CancelledError, CommClosedError):
            raise _other_dask(address, theirs) or InputError(
                f"The scheduler at {address} went away. What was saved is kept: give the same command again."
            ) from None
        finally:
            client.close()


def _connection_arguments(address: str) -> dict[str, Any]:
    """From Dask's configuration, where its client finds them too."""
    from distributed import Security

    try:
        arguments = Security().get_connection_args("client")
    except (OSError, ValueError) as error:
        raise InputError(f"Dask's settings under distributed.comm.tls cannot be used: {error}") from None
    if address.startswith("tls://") and arguments["ssl_context"] is None:
        raise InputError(
            f"--scheduler {address}: set ca-file, client.cert and client.key under distributed.comm.tls in "
            "Dask's configuration."
        )
    return arguments


def _other_dask(address: str, theirs: str) -> InputError | None:
    """Many pairs of versions work together, so the difference is named only once something has failed."""
    ours = version("distributed")
    if theirs == ours:
        return None
    return InputError(
        f"The scheduler at {address} broke off. It has Dask {theirs}, and this machine has Dask {ours}. "
        "Install the same on both, and give the same command again."
    )


async def _dask_version_at(address: str, connection: dict[str, Any]) -> str:
    """Dask's own timeout stops at the handshake, so a port that accepts and stays silent would hang it."""
    from distributed.core import rpc

    async with rpc(address, timeout=CONNECT_SECONDS, connection_args=connection) as scheduler:
        versions = await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS)
    return versions["packages"]["distributed"]


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for each failure that is reported here in one sentence."""
    levels = {
        logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))
    }
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _remote_task() -> Callable[[str, bytes | None], Any]:
    """Nested, so that Dask sends the code itself, and a worker without this portsim can still answer."""

    def play_if_same(expected: str, batches: bytes | None) -> Any:
        try:
            from sim.play.batch import play
            from sim.play.build import build_name
        except ImportError as error:
            return f"no working portsim ({error})"
        if batches is None or build_name() != expected:
            return build_name()
        started = time.perf_counter()
        return [play(batch) for batch in pickle.loads(batches)], time.perf_counter() - started

    return play_if_same


class ClusterRunner:
    """Dask plays the batches of a lost worker again elsewhere, and a batch gives the same rows anywhere."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._task = client, address, _remote_task()
        self._threads = 0
        self._counted_at = self._had_workers_at = time.monotonic()

    def check_workers(self) -> None:
        # Python comes first, as code sent to another Python could crash the worker.
        python = ".".join(platform.python_version_tuple()[:2])
        for worker, versions in self._client.get_versions()["workers"].items():
            if not (theirs := versions["packages"]["python"]).startswith(f"{python}."):
                raise _mismatch(f"The worker {worker}", f"Python {theirs}", f"Python {python}")
        for worker, build in self._client.run(self._task, build_name(), None, on_error="ignore").items():
            if build != build_name():
                raise _mismatch(f"The worker {worker}", build, build_name())
        self._count_threads()
        if self._threads:
            log.info(
                "Worker threads: %d. A new worker compiles first, for a minute or two.",
                self._threads,
            )
        else:
            log.info("Waiting for a worker to join %s.", self._address)

    def map(self, batches: Iterable[Batch]) -> Iterator[Results]:
        waiting: deque[tuple[Any, list[Batch]]] = deque()  # Dask cancels a task when its future is dropped
        rest, size = iter(batches), 1
        while True:
            while len(waiting) <= TASKS_PER_THREAD * self._threads and (group := list(islice(rest, size))):
                waiting.append((self._submit(group), group))
            if not waiting:
                return
            results, seconds = self._result(*waiting.popleft())
            fitting = int(TASK_SECONDS * len(results) / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * len(results), LARGEST_GROUP))
            yield from results

    def _submit(self, group: list[Batch]) -> Any:
        return self._client.submit(self._task, build_name(), pickle.dumps(group), pure=False)

    def _result(self, future: Any, group: list[Batch]) -> tuple[list[Results], float]:
        """A group's results, and the seconds that the worker spent on them."""
        from distributed import KilledWorker

        submissions = 1
        while True:
            if time.monotonic() - self._counted_at >= CHECK_SECONDS:
                self._count_threads()
            try:
                result = future.result(timeout=CHECK_SECONDS)
            except TimeoutError:
                continue
            except KilledWorker:
                if submissions == SUBMISSIONS:
                    raise InputError(
                        f"Workers kept dying under one task, which was submitted {SUBMISSIONS} times. Their "
                        "logs say why. What was saved is kept: give the same command again."
                    ) from None
                future, submissions = self._submit(group), submissions + 1
                continue
            if isinstance(result, str):
                raise _mismatch("A worker that joined later", result, build_name())
            return result

    def _count_threads(self) -> None:
        if self._client.status != "running":
            raise CancelledError
        self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        if self._threads:
            self._had_workers_at = self._counted_at
        elif self._counted_at - self._had_workers_at > WORKERLESS_SECONDS:
            raise InputError(
                f"The scheduler at {self._address} has had no worker for {WORKERLESS_SECONDS:.0f} s. "
                f"Start one with: dask worker {self._address}"
            )


def _mismatch(worker: str, theirs: str, ours: str) -> InputError:
    return InputError(
        f"{worker} has {theirs}, and this machine has {ours}. "
        "Install the same on both, and restart the worker."
    )
