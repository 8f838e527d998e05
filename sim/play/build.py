"""Which portsim this is, so that a cluster can refuse a worker with another."""

import hashlib
from functools import cache
from pathlib import Path

from sim import __version__


@cache
def build_name() -> str:
    """The version and a hash of this package's source, as two checkouts can share a version number."""
    sources = sorted(
        path.read_bytes().replace(b"\r\n", b"\n") for path in Path(__file__).parents[1].rglob("*.py")
    )
    return f"portsim {__version__} (build {hashlib.sha256(b''.join(sources)).hexdigest()[:8]})"
