"""The one way to read a file that carries a format number. It needs no library, as `make clean` uses it."""

import json
import re
from collections.abc import Mapping, Set
from os import PathLike
from typing import Any

from sim.errors import InputError

Source = str | PathLike[str]

RESTORE = "Restore it from a copy, or give the command that wrote it a new folder with --out."
MOST_ENTRIES, MOST_VALUES = 1000, 100_000  # in one list or table, and under one key of a file
_OPENING = '{"format"'


class DamagedFileError(InputError):
    """It looks like a file of portsim's, but cannot be read."""


class ForeignFileError(InputError):
    """Another program or a person wrote it."""


def format_fault(found: object, newest: int) -> str | None:
    """Why a file with this `format` cannot be read. People also write the number as "1" or 1.0."""
    number = re.fullmatch(r"([1-9][0-9]{0,8})(\.0)?", str(found))
    if number is None:
        return f"the format must be a whole number from 1, such as {newest}."
    if int(number[1]) > newest:
        return (
            f"it has the newer format {number[1]}, and this portsim reads up to format {newest}. "
            "Upgrade portsim to use it."
        )
    return None


def check_format(source: Source, found: object, newest: int) -> None:
    if fault := format_fault(found, newest):
        raise InputError(f"{source}: {fault}")


def parse_stored(
    content: bytes | str, source: Source, newest: int, keys: Set[str], advice: str = RESTORE
) -> dict[str, Any]:
    """A JSON object that portsim wrote. Other programs have format numbers too, so it must have `keys`.

    `advice` says what to do about a damaged one.
    """
    foreign = ForeignFileError(f"{source}: not written by portsim, so it is left alone. Choose another name.")
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        text = content if isinstance(content, str) else content.decode(errors="replace")
        bare = re.sub(r"[\s\0]+", "", text)  # a power cut can leave a file cut short, or full of zeros
        if '"format"' not in bare and not _OPENING.startswith(bare):
            raise foreign from None
        place = f"line {error.lineno}: " if bare and isinstance(error, json.JSONDecodeError) else ""
        state = "damaged" if bare else "empty"
        raise DamagedFileError(f"{source}: {place}the file is {state}. {advice}") from None
    if not isinstance(stored, dict) or "format" not in stored:
        raise foreign
    check_format(source, stored["format"], newest)  # first, as a newer format may have other keys
    if not keys <= stored.keys():
        raise foreign
    return stored


def check_sizes(stored: Mapping[str, Any], source: Source) -> None:
    """Refuses at once what no game could hold, as checking each of its entries would take gigabytes."""
    for key, whole in stored.items():
        waiting, values = [whole], 0
        while waiting:
            if isinstance(part := waiting.pop(), dict | list):
                values += len(part)
                if len(part) > MOST_ENTRIES or values > MOST_VALUES:
                    raise InputError(
                        f"{source}: {key[:40]}: it is past the limit of {MOST_ENTRIES:,} entries in a "
                        f"list or table, or {MOST_VALUES:,} in all. Restore the file from a copy."
                    )
                waiting += part.values() if isinstance(part, dict) else part
