"""Reading a text or TOML file as people save it."""

import codecs
import re
import tomllib
from pathlib import Path

from sim.errors import InputError
from sim.problems import Entries, KeyPath

MAX_FILE_BYTES = 500_000
MAX_TOML_LINES = 10_000

KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
KEY_LINE = re.compile(rf"\s*(\[*)\s*((?:{KEY})(?:\s*\.\s*(?:{KEY}))*)\s*([\]=])")
# The parser's time grows with the square of a dotted key's length.
ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*(?>{KEY})[ \t]*){{20}}")
CURLY_QUOTES = "\u201c\u201d\u2018\u2019\u201e"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return raw


def decoded(raw: bytes, source: str) -> str:
    for encoding in _encodings_of(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    raise InputError(f"{source}: not a text file in UTF-8, UTF-16 or Windows-1252.")


def _encodings_of(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if 0 in raw[:2]:  # UTF-16 with no byte-order mark
        return ("utf-16-be",) if raw[0] == 0 else ("utf-16-le",)
    return ("utf-8", "cp1252")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def read_toml(path: Path) -> Entries:
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, source: str) -> Entries:
    if text.count("\n") > MAX_TOML_LINES:
        raise InputError(f"{source}: the file is longer than the limit of {MAX_TOML_LINES:,} lines.")
    too_deep = InputError(f"{source}: not valid here: a key or value is nested too deeply, or too long.")
    if ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return Entries(tomllib.loads(text), _lines_of_keys(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: not valid TOML: {error}.{_advice(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise too_deep from None


def _advice(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    if any(quote in line for quote in CURLY_QUOTES):
        return ' Use straight quotes ("), not curly ones.'
    if "\N{NO-BREAK SPACE}" in line:
        return " The line has a no-break space: type its spaces again."
    if re.search(r"=\s*-?\d+,\d", line):
        return " Write a decimal with a point, as in 0.5."
    if re.search(r"=\s*(?!true|false)[A-Za-z]", line):
        return ' Text needs quotes, as in name = "Mill", and a switch is true or false.'
    return ""


def _lines_of_keys(text: str) -> dict[KeyPath, str]:
    """Where each table and key first stands. The parser keeps no lines, and the text is known to be valid."""
    lines: dict[KeyPath, str] = {}
    table: KeyPath = ()
    in_long_string = False
    for number, line in enumerate(text.split("\n"), 1):
        found = None if in_long_string else KEY_LINE.match(line)
        if found and bool(found[1]) == (found[3] == "]"):
            keys = tuple(key.strip("\"'") for key in re.findall(KEY, found[2]))
            table, path = (keys, keys) if found[1] else (table, table + keys)
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], f"line {number}")
        in_long_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines
