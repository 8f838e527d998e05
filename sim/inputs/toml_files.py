"""Reading a text or TOML file as people save it."""

import logging
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from sim.errors import InputError
from sim.inputs.problems import SIGNED, Entries, KeyPath, Problem

log = logging.getLogger("portsim")

ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]
MAX_FILE_BYTES = 500_000
MAX_TOML_LINES = 10_000

KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
KEY_LINE = re.compile(rf"\s*(\[*)\s*((?:{KEY})(?:\s*\.\s*(?:{KEY}))*)\s*([\]=])")
# The parser's time grows with the square of a dotted key's length.
ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*(?>{KEY})[ \t]*){{20}}")
STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' r"'{3}.*?'{3,5}|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'|(#[^\n]*)", re.DOTALL
)
SIGN = re.compile(r"(?<![\deE])(?<!\bby=)(?<!\bby = )\+")  # a rule's `by` is a change
INLINE_DOTTED_KEY = re.compile(r"[{,]\s*((?:[\w-]+\.){1,9}[\w-]+)\s*=")
CURLY_QUOTES = "\u201c\u201d\u2018\u2019\u201e"


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(raw) > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit:,} bytes.")
    return raw


def decoded(raw: bytes, source: str) -> str:
    # Card names are too short to be judged by their looks: "Mill™" in UTF-8 looks better as Windows-1252.
    # So no reading is dropped as untidy, and of those that are text, UTF-8 comes first, then Windows-1252.
    matches = from_bytes(raw, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = (one for match in matches for one in (match, *match.submatch) if _is_text(str(one)))
    text = min(texts, key=lambda one: (one.encoding != "utf_8", one.encoding != "cp1252"), default=None)
    if text is None:
        raise InputError(f"{source}: not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if text.encoding == "cp1252":
        advice = "If a name looks wrong, save it as UTF-8."
        log.warning("%s: the text is not Unicode, so it is read as Windows-1252. %s", source, advice)
    return re.sub(r"\r+\n|\r", "\n", str(text).lstrip("\ufeff").rstrip("\x1a"))


def _is_text(text: str) -> bool:
    """Bytes in the wrong encoding give null characters, or none of the ASCII that keys are written in."""
    return "\0" not in text and any(map(str.isascii, text.lstrip("\ufeff") or " "))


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
        entries = Entries(tomllib.loads(text), _lines_of_keys(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: not valid TOML: {error}.{_advice(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise too_deep from None
    bare = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    signed = (number for number, line in enumerate(bare.split("\n"), 1) if SIGN.search(line))
    entries.doubts = [Problem((), SIGNED, f"line {number}") for number in signed]
    return entries


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    comments = (found for found in STRING_OR_COMMENT.finditer(text) if found[1])
    return ((text.count("\n", 0, found.start()) + 1, found[1].strip()) for found in comments)


def _advice(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    if fence := re.search(r"^[ \t]*(```|~~~)", text, re.MULTILINE):
        return (
            f" The lines that start with {fence[1]} are a Markdown fence: delete them, and all outside them."
        )
    if any(quote in line for quote in CURLY_QUOTES):
        return ' Use straight quotes ("), not curly ones.'
    if "\N{NO-BREAK SPACE}" in line:
        return " The line has a no-break space: type its spaces again."
    if re.search(r"=\s*-?\d+,\d", line):
        return " Write a decimal with a point, as in 0.5."
    if re.search(r"=\s*(?!true|false)[A-Za-z]", line):
        return ' Text needs quotes, as in name = "Mill", and a switch is true or false.'
    if re.match(r"""\s*(\{|["']?[\w.-]+["']?\s*:)""", line):
        return " This looks like JSON or YAML. Write key = value."
    return ""


def _lines_of_keys(text: str) -> dict[KeyPath, str]:
    """Where each table and key first stands. The parser keeps no lines, and the text is known to be valid."""
    lines: dict[KeyPath, str] = {}
    table: KeyPath = ()
    items: Counter[KeyPath] = Counter()  # so far, of each list of tables
    in_long_string = False
    for number, line in enumerate(text.split("\n"), 1):
        found = None if in_long_string else KEY_LINE.match(line)
        if found and bool(found[1]) == (found[3] == "]"):
            keys = tuple(key.strip("\"'") for key in re.findall(KEY, found[2]))
            table, path = (keys, keys) if found[1] else (table, table + keys)
            if found[1] == "[[":
                table = path = (*keys, items[keys])
                items[keys] += 1
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], f"line {number}")
            for dotted in INLINE_DOTTED_KEY.findall(line):
                lines.setdefault((*path, *dotted.split(".")), f"line {number}")
        in_long_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines
