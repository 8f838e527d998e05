"""Compiled entry points, kept on disk under a hash of all that went into them.

Numba's own cache misses an edit to a callee in another file and ignores flags, so it is not used, and a
user's other Numba code is left alone.
"""

import hashlib
import logging
import os
import pickle
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import config, serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from sim.errors import InputError
from sim.native.fingerprint import fingerprint
from sim.native.process_state import SETTINGS_LOCK

log = logging.getLogger("portsim")

# The releases of Numba that `compiler` has been tried on. `stock_compiler` serves on the others.
OWN_COMPILER_RELEASES = {(0, 68)}

# Numba's settings that change no code. Any other may, as NUMBA_OPT and NUMBA_BOUNDSCHECK do.
_IDLE_SETTINGS = re.compile("THREAD|CACHE|CUDA|DISABLE_JIT|^_")
_DIGEST_BYTES = 32
_loaded: dict[tuple[Any, ...], Any] = {}


def cache_folder() -> Path:
    return Path(os.environ.get("PORTSIM_CACHE") or platformdirs.user_cache_dir("portsim"))


def compiled(
    entry: Callable[..., Any], arrays: Sequence[Any], *, title: str, check_bounds: bool, stock: bool = False
) -> Callable[..., Any]:
    """`entry` as native code. It must always be called with contiguous arrays of the types of `arrays`."""
    is_own = not stock and numba.version_info.short in OWN_COMPILER_RELEASES
    compiler = "compiler" if is_own else "stock_compiler"
    key = (entry, check_bounds, compiler)
    if key not in _loaded:
        with SETTINGS_LOCK:  # Numba catches warnings while it works
            if key not in _loaded:
                arguments = tuple(numba.typeof(array) for array in arrays)
                _loaded[key] = _load_or_compile(entry, arguments, title, check_bounds, compiler)
    return _loaded[key].entry_point


def _load_or_compile(
    entry: Any, arguments: tuple[Any, ...], title: str, check_bounds: bool, compiler: str
) -> Any:
    path = cache_folder() / f"{_cache_key(entry, arguments, check_bounds, compiler)}.bin"
    result = _load(path)
    if result is None:
        if config.DISABLE_JIT:  # type: ignore[attr-defined]
            raise InputError(f"{title} cannot be compiled while NUMBA_DISABLE_JIT is set, so unset it.")
        wait, seconds = ("about a minute", 60) if compiler == "compiler" else ("about two minutes", 120)
        log.info("Compiling %s. This happens once and takes %s.", title, wait, extra={"seconds": seconds})
        started = time.perf_counter()
        result = import_module(f"sim.native.{compiler}").compile_entry(entry, arguments, check_bounds)
        log.info("Compiled %s in %.0f s.", title, time.perf_counter() - started)
        _save(path, result)
    return result


def _cache_key(entry: Any, arguments: tuple[Any, ...], check_bounds: bool, compiler: str) -> str:
    processor = cpu_target.target_context.codegen().magic_tuple()
    modules = (compiler, "passes", "instructions", "signatures")
    sources = [Path(__file__).with_name(f"{name}.py").read_bytes() for name in modules]
    config.reload_config()  # as Numba does before it compiles
    settings = sorted(
        (name, value)
        for name, value in vars(config).items()
        if name.isupper() and not _IDLE_SETTINGS.search(name)
    )
    parts = (fingerprint(entry), arguments, check_bounds, sources, processor, numba.__version__, settings)
    return hashlib.sha256(repr((parts, sys.version)).encode()).hexdigest()[:32]


def _load(path: Path) -> Any:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    digest, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    if hashlib.sha256(payload).digest() != digest:
        return None
    with global_compiler_lock:
        return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def _save(path: Path, result: Any) -> None:
    with global_compiler_lock:
        payload = serialize.dumps(result._reduce())
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, path.name)
            partial.write_bytes(hashlib.sha256(payload).digest() + payload)
            partial.replace(path)
    except OSError:
        _warn_uncached(path.parent)


@cache
def _warn_uncached(folder: Path) -> None:
    log.warning(
        "Cannot write to %s, so every start will compile again. Set PORTSIM_CACHE to a writable folder.",
        folder,
    )
