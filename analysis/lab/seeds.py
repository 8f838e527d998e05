"""Seeds for deals that nothing else has seen."""

import zlib

from sim.native.streams import subkey


def fresh_seed(seed: int, purpose: str, number: int = 0) -> int:
    """A seed whose deals are unrelated to those of `seed` and of any other purpose or number."""
    return subkey(subkey(seed, 1 + zlib.crc32(purpose.encode())), number)
