"""Finished stretches of deals, kept beside the compiled games so that a later command need not play them."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import sim
from analysis.lab.checkpoints import Stretch, file_name, packed, unpack
from sim.native.compile_cache import cache_folder
from sim.storage.folders import write_atomically

FOLDER, SUFFIX = "games", ".sums"
MOST_BYTES = 200_000_000
_DIGEST_BYTES = 32


def restore(stretch: Stretch) -> bool:
    """A file that is missing or damaged is played again."""
    try:
        stored = (path := _path(stretch)).read_bytes()
    except OSError:
        return False
    digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    if hashlib.sha256(content).digest() != digest:
        with suppress(OSError):
            path.unlink()
        return False
    unpack(stretch, content)
    with suppress(OSError):
        os.utime(path)
    return True


def keep(stretch: Stretch) -> None:
    """Those that were used longest ago make way. Another command may be doing the same."""
    with suppress(OSError):  # the compiler has warned of a cache that cannot be written
        if (path := _path(stretch)).exists():
            return
        content = packed(stretch)
        write_atomically(path, hashlib.sha256(content).digest() + content, sync=False)
        files = {path: path.stat() for path in (cache_folder() / FOLDER).glob(f"*{SUFFIX}")}
        total = 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
            if (total := total + files[path].st_size) > MOST_BYTES:
                path.unlink(missing_ok=True)


def _path(stretch: Stretch) -> Path:
    key = repr((_code_digest(), file_name(stretch), [card.id for card in stretch.batch.table.cards]))
    return cache_folder() / FOLDER / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}{SUFFIX}"


@cache
def _code_digest() -> str:
    """Python code makes the sums too, and a cache outlives a release."""
    packages = Path(sim.__path__[0]), Path(__file__).parents[1]
    sources = sorted(path for package in packages for path in package.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
