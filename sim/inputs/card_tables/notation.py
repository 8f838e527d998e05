"""A value as the text of one cell, and back.

    2 wood, 1 clay                                       amounts
    2 food or 1 franc                                    amounts of which one is paid
    2, 3, 4                                              a list
    convert: give = 1 grain; get = 1 bread               an effect
    pay: 1 fish | gain: 2 wood                           a list of amounts, lists or effects
    when = visit; get = 2 fish; limit = (per = own ship)  a record, such as an ability, with one inside it

A part that has the separator of what surrounds it, or a looser one, stands in round brackets.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sim.errors import suggestion
from sim.inputs.problems import quoted
from sim.inputs.shapes import NOTHING, Shape, is_empty
from sim.inputs.variants import Whole

SEPARATORS = ",;|"  # from the tightest to the loosest
YES = ("yes", "y", "true", "x", "1", "1.0", "1,0", "✓", "✔", "☑", "☒", "✅")
NO = ("no", "n", "false", "0", "0.0", "0,0", "☐")
NUMBER = r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
AMOUNT = re.compile(rf"(?:({NUMBER}) ?(?:[x*] )?)?([^\W\d].*)")
RANGE = re.compile(r"(0|[1-9][0-9]?) ?(?:[-\u2013\u2014]|\.\.|to) ?([1-9][0-9]?)")
MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
DATE = re.compile(
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}|\d\d?[-/. ]+{MONTH}(?:[-/. ]+\d{{2,4}})?|{MONTH}[-/. ]+\d{{1,4}})"
    r"(?:[ T]\d\d?:[\d:]+(?: [AP]M)?)?",
    re.IGNORECASE,
)
BECAME_DATE = "the spreadsheet turned this into a date. Format the cell as text and type it again."
OPENING_KEY = re.compile(r"\b(?:when|rule) ?=", re.IGNORECASE)  # an ability has one of these
OR = re.compile(r" or |/", re.IGNORECASE)
AND = re.compile(r" and |[+&]", re.IGNORECASE)
PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|.', re.DOTALL)


class Unreadable(ValueError):
    """The message says why, and how to write it."""


def as_key(text: str) -> str:
    """ "Smoked Fish" as "smoked_fish"."""
    return re.sub(r"[\W_]+", "_", text.lower()).strip("_")


def written(shape: Shape, value: Any) -> str:
    if value in (None, "", [], {}):
        return NOTHING
    if isinstance(value, bool):
        return YES[0] if value else NO[0]
    if isinstance(value, list):
        separator = _separator(shape)
        parts = (_part(shape.item, item, separator) for item in value)
        return (", " if separator == "," else " | ").join(parts)
    if not isinstance(value, Mapping):
        return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
    if is_amounts(shape):
        amounts = (f"{written(shape.item, n)} {name.replace('_', ' ')}" for name, n in value.items())
        return (" or " if shape.is_either else ", ").join(amounts)
    if shape.form == "map":
        return "; ".join(f"{key} = {_part(shape.item, item, ';')}" for key, item in value.items())
    return _written_record(shape, value)


def _written_record(shape: Shape, value: Mapping[str, Any]) -> str:
    record = shape.record_of(value)
    kind = value["kind"] if shape.form == "kinds" else ""
    keys = [
        key for key, field in record.fields.items() if key in record.required or value[key] != field.default
    ]
    if record.shorthand and len(keys) <= 1 and set(keys) <= set(record.shorthand):
        key = (keys or record.shorthand)[0]
        if not is_empty(value[key]) and "=" not in (text := written(record.fields[key], value[key])):
            return text
    keys = [key for key in keys if not (kind and key == "kind")] or ([] if kind else list(value))
    if kind and keys == [_only_key(record)] and is_amounts(record.fields[keys[0]]):
        return f"{kind}: {written(record.fields[keys[0]], value[keys[0]])}"
    settings = "; ".join(f"{key} = {_part(record.fields[key], value[key], ';')}" for key in keys)
    return ": ".join(filter(None, [kind, settings]))


def _only_key(record: Shape) -> str | None:
    """An effect with a single key may leave out its name."""
    keys = [key for key in record.fields if key != "kind"]
    return keys[0] if len(keys) == 1 else None


def _part(shape: Shape, value: Any, within: str) -> str:
    text = written(shape, value)
    if shape.form == "text" and value is not None:
        is_plain = value == text != NOTHING and text == text.strip() and not re.search(r'[,;|()"]', text)
        return text if is_plain else json.dumps(value, ensure_ascii=False)
    if shape.shorthand and "=" not in text and within != ",":
        return text
    return f"({text})" if _separator(shape) in set(SEPARATORS[SEPARATORS.index(within) :]) else text


def is_amounts(shape: Shape) -> bool:
    return (
        shape.form == "map"
        and shape.item.form in ("whole", "number")
        and any(map(str.isidentifier, shape.keys))
    )


def is_text(shape: Shape) -> bool:
    return (shape.item if shape.form == "list" else shape).form == "text"


def _separator(shape: Shape) -> str:
    if shape.form == "list":
        return "|" if _separator(shape.item) else ","
    return "," if is_amounts(shape) else ";" if shape.form in ("map", "record", "kinds") else ""


def read_lines(shape: Shape, lines: Sequence[str]) -> Any:
    """A whole cell. Within a value, a line break is a space where that makes sense, and else a comma."""
    text = _on_one_line(shape, lines, " ")
    try:
        return read(shape, text)
    except Unreadable:
        if DATE.fullmatch(text):
            raise Unreadable(f"{quoted(text)}: {BECAME_DATE}") from None
        if len(lines) == 1 or not _separator(shape):
            raise
    return read(shape, _on_one_line(shape, lines, ", "))


def _on_one_line(shape: Shape, lines: Sequence[str], within_value: str) -> str:
    """A line starts the next item of a list if it names a kind, or opens another ability."""
    text = lines[0]
    for line in lines[1:]:
        is_kind = as_key(line.partition(":")[0]) in shape.item.kinds
        is_next_ability = OPENING_KEY.search(line) and OPENING_KEY.search(text.rpartition("|")[2])
        if text.endswith((*SEPARATORS, ":", "=", "(")) or line.startswith((*SEPARATORS, ":", "=", ")")):
            text += " "
        elif _separator(shape) == "|" and (is_kind or is_next_ability):
            text += " | "
        elif "=" in line and _separator(shape):
            text += "; "
        else:
            text += within_value
        text += line
    return text


def read(shape: Shape, text: str) -> Any:
    """The value that the text stands for. Its bounds are for the rulebook's model to check."""
    text = text.strip()
    if text.lower() == NOTHING and NOTHING not in [*shape.choices, *shape.kinds]:
        if shape.optional:
            return None
        if shape.form in ("list", "map"):
            return [] if shape.form == "list" else {}
    match shape.form:
        case "text":
            return text
        case "whole" | "number":
            return read_number(text, whole=shape.form == "whole")
        case "flag":
            return read_flag(text)
        case "choice":
            return _choice(text, shape.choices, in_short=shape.in_short)
        case "list":
            return [_read_part(shape.item, item) for item in _items(shape, text)]
        case "map" if is_amounts(shape):
            return _read_amounts(shape, text)
        case "kinds":
            word, _, settings = text.partition(":")
            kind = _choice(word, list(shape.kinds), "a kind of effect (write it as kind: key = value)")
            return Whole(_read_settings(shape.kinds[kind], settings), kind=kind)
    if shape.shorthand and "=" not in text:
        # The first key takes a number, and the last whatever else there is.
        text = f"{shape.shorthand[0 if re.fullmatch(NUMBER, text) else -1]} = {text}"
    return Whole(_read_settings(shape, text))


def read_number(text: str, whole: bool) -> int | float:
    digits = text.replace("\N{MINUS SIGN}", "-").strip("$€£ ")
    if not re.fullmatch(NUMBER, digits):
        advice = " A formula needs its result saved." if text.startswith("=") else ""
        raise Unreadable(f"{quoted(text)} is not a number.{advice}")
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}{'[.,]' if whole else ','}\d{{3}}", digits):
        raise Unreadable(f"{quoted(text)} could be a decimal or thousands. Write it with other digits.")
    number = float(digits.replace(",", "."))
    if whole and not number.is_integer():
        raise Unreadable(f"must be a whole number, not {quoted(text)}.")
    return int(number) if number.is_integer() else number


def read_flag(text: str) -> bool:
    if text.lower() not in YES + NO:
        raise Unreadable(f"must be yes or no, not {quoted(text)}.")
    return text.lower() in YES


def _choice(text: str, choices: list[Any], what: str = "allowed", in_short: str = "") -> Any:
    by_key = {as_key(str(choice)): choice for choice in choices}
    key = as_key(re.sub(r"^(\d+)[.,]0+$", r"\1", text))
    for spelling in (key, key.removesuffix("s"), key + "s"):
        if spelling in by_key:
            return by_key[spelling]
    raise Unreadable(f"{quoted(text)} is not {what}. {suggestion(key, map(str, choices), in_short)}")


def _split(text: str, separator: str) -> list[str]:
    """At each separator outside brackets and quotes."""
    parts, depth = [""], 0
    for piece in PIECE.findall(text):
        depth += (piece == "(") - (piece == ")")
        if piece == separator and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    if depth:
        raise Unreadable(f"the brackets of {quoted(text)} do not pair up.")
    if not all(part.strip() for part in parts[:-1]):
        raise Unreadable(f"{quoted(text)} has nothing before a '{separator}'.")
    return [part.strip() for part in parts if part.strip()]


def _items(shape: Shape, text: str) -> list[str]:
    if shape.item.form == "number" and re.search(r"\d,\d", text):
        if ", " not in text:
            raise Unreadable(f"{quoted(text)} could be one decimal or a list. Write 0.5, or a list as 1, 5.")
        text = re.sub(r"(\d),(\d)", r"\1.\2", text)
    # A list that cannot hold a zero: "3,0" is one number with a decimal comma.
    is_one_number = shape.item.form == "whole" and shape.item.low and re.fullmatch(r"\d+,0+", text)
    items = [text] if is_one_number else _split(text, _separator(shape))
    return [number for item in items for number in _spelt_out(item)] if shape.item.form == "whole" else items


def _spelt_out(item: str) -> list[str]:
    """ "2-4" as 2, 3 and 4."""
    found = RANGE.fullmatch(item)
    numbers = range(int(found[1]), int(found[2]) + 1) if found else ()
    return list(map(str, numbers)) or [item]


def _read_part(shape: Shape, text: str) -> Any:
    if shape.form == "text" and text.startswith('"'):
        try:
            return json.loads(text)
        except ValueError:
            raise Unreadable(f"the quotes of {quoted(text)} do not pair up.") from None
    is_bracketed = _separator(shape) and text.startswith("(") and text.endswith(")")
    return read(shape, text[1:-1] if is_bracketed and _pairs_up(text[1:-1]) else text)


def _pairs_up(text: str) -> bool:
    """False for the inside of "(a) | (b)"."""
    return text.find(")") >= text.find("(") >= 0 or ")" not in text


def _read_amounts(shape: Shape, text: str) -> dict[str, Any]:
    if shape.is_either and AND.search(text, 1):
        raise Unreadable(f"{quoted(text)}: a player pays one or the other, never both. Write 'or'.")
    if OR.search(text) and not shape.is_either:
        raise Unreadable(f"{quoted(text)}: all of these amounts count, so there is no 'or' and no '/'.")
    amounts = []
    # A comma between digits is a decimal comma.
    for part in filter(None, re.split(r"\s*(?:(?<!\d),|,(?!\d)|[+;&]| and )\s*", OR.sub(";", text))):
        found = AMOUNT.fullmatch(part)
        if not found or re.search(r"\d", found[2]):
            example = written(shape, {shape.keys[0]: 2, shape.keys[-1]: 1})
            raise Unreadable(f"cannot read {quoted(part)}. Write amounts as {example}.")
        name = _choice(found[2], shape.keys, in_short=shape.key.in_short)
        amounts.append((name, read(shape.item, found[1] or "1")))
    return _without_repeats(amounts)


def _read_settings(shape: Shape, text: str) -> dict[str, Any]:
    settings, keys = [], list(shape.fields) or shape.keys
    if text.strip() and "=" not in text and _only_key(shape):
        text = f"{_only_key(shape)} = {text}"
    for part in _split(text, ";"):
        word, equals, value = (piece.strip() for piece in part.partition("="))
        if not (equals and value):
            raise Unreadable(f"cannot read {quoted(part)}. Write key = value, with ';' between them.")
        key = _choice(word, keys, "one of its keys") if keys else word
        try:
            settings.append((key, _read_part(shape.fields.get(key, shape.item), value)))
        except Unreadable as error:
            raise Unreadable(f"{key}: {error}") from None
    return _without_repeats(settings)


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise Unreadable(f"'{key}' is given twice.")
        values[key] = value
    return values
