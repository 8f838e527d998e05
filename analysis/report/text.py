"""Fills in a template as Markdown in which only the template's own words are markup.

Its punctuation is swapped for lone surrogates, which no file can hold. Whatever other punctuation comes out
is escaped at the end, so users' text stays text through any macro, filter or concatenation.
"""

import html
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from analysis.report.exhibits import Exhibit, Link
from sim.wording import counted, listed, with_players

MARKDOWN = MarkdownIt("commonmark", {"html": False})
# What a file may be able to do. A template words a sentence for both cases with `coloured(yes, no)`.
COLOURED, HOVERING = "coloured", "hovering"

_HIDE = {ord(mark): 0xD800 + ord(mark) for mark in "\\`*_[]<>&~|#+-=.)"}
_REVEAL = {hidden: mark for mark, hidden in _HIDE.items()}
_OPEN, _BETWEEN, _CLOSE, _SHOW, _EITHER = map(chr, range(0xD900, 0xD905))
_LINK = re.compile(f"{_OPEN}(.*?){_BETWEEN}(.*?){_CLOSE}")
_EXHIBIT = re.compile(rf"{_SHOW}(\d+){_SHOW}")
_CHOICE = re.compile(rf"{_EITHER}(\w+){_EITHER}(.*?){_EITHER}(.*?){_EITHER}", re.DOTALL)
_CODE = re.compile(f"(({'`'.translate(_HIDE)}+).*?\\2)", re.DOTALL)
_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\uda00-\udfff\ufffe\uffff]+")
_INLINE = re.compile(
    rf"[\\`*\[\]|~]|<(?! )|&(?=#?\w+;)|#(?!\w)|!(?={_OPEN})|(?<=\S)\$"  # GitHub reads $x$ as mathematics
    r"|(?<![^\W_])_|_(?![^\W_])"
)
_LIST_OR_QUOTE = rf"[ {'-+*>'.translate(_HIDE)}]|\d+[{'.)'.translate(_HIDE)}] "
_LINE_START = re.compile(
    rf"^(?:{_LIST_OR_QUOTE})*(?:(?=>|[-+](?: |$)|--|=+ *$|-+ *$)|\d+(?=[.)](?: |$)))", re.MULTILINE
)
_shown: ContextVar[list[Exhibit]] = ContextVar("shown")


@dataclass(frozen=True)
class Text:
    """A filled-in block or page. Its exhibits and links wait for the file that it goes into."""

    source: str
    exhibits: Sequence[Exhibit]

    def __bool__(self) -> bool:
        return bool(self.source)

    def markdown(
        self, show: Callable[[Exhibit], str], address: Callable[[str], str], can: Collection[str] = ()
    ) -> str:
        """`address` gives "" for a place that the file cannot lead to."""
        return _EXHIBIT.sub(lambda found: show(self.exhibits[int(found[1])]), self._worded(address, can))

    def html(self, show: Callable[[Exhibit], str], address: Callable[[str], str]) -> Markup:
        page = MARKDOWN.render(self._worded(address, (COLOURED, HOVERING)))
        place = f"(?:<p>)?{_EXHIBIT.pattern}(?:</p>)?"
        return Markup(re.sub(place, lambda found: show(self.exhibits[int(found[1])]), page))

    def plain(self) -> str:
        """On one line, without markup or exhibits."""
        blocks = MARKDOWN.parse(self.markdown(show=lambda exhibit: "", address=lambda to: ""))
        lines = (
            "".join(" " if "break" in part.type else part.content for part in block.children or ())
            for block in blocks
        )
        return " ".join(" ".join(lines).split())

    def _worded(self, address: Callable[[str], str], can: Collection[str]) -> str:
        def link(found: re.Match[str]) -> str:
            target = address(bytes.fromhex(found[2]).decode())
            return f"[{found[1]}]({target})" if target else found[1]

        chosen = _CHOICE.sub(lambda found: found[2] if found[1] in can else found[3], self.source)
        return re.sub(r"(?m)^- *(\n|\Z)| +$", "", _LINK.sub(link, chosen))  # what an empty choice leaves


def filled_in(render: Callable[[], Iterable[str]]) -> Text:
    """`render` runs a template of an `environment`, or a block of one."""
    exhibits: list[Exhibit] = []
    _shown.set(exhibits)
    parts = _CODE.split(html.unescape("".join(render())))
    prose, code = parts[::3], [*parts[1::3], ""]
    source = "".join(
        _escaped(words) + span.replace("`", "'") for words, span in zip(prose, code, strict=True)
    )
    return Text(re.sub(r"\n\s*\n", "\n\n", source.translate(_REVEAL)).strip(), exhibits)


def one_line(text: str) -> str:
    """Without what would break a line, a drawing or a file."""
    return _UNSEEN.sub(" ", text)


def escaped(text: str) -> str:
    return _escaped(one_line(text).strip())


def _escaped(text: str) -> str:
    return _LINE_START.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", text))


class _OwnMarkup(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield token._replace(value=token.value.translate(_HIDE)) if token.type == "data" else token


def environment(*folders: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(folders),
        extensions=[_OwnMarkup],
        autoescape=True,
        finalize=_printed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(link=Link, counted=counted)
    templates.globals.update({ability: partial(_either, ability) for ability in (COLOURED, HOVERING)})
    templates.filters.update(listed=_listed, with_players=with_players)
    return templates


def _printed(value: Any) -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, Exhibit):
        _shown.get().append(value)
        return Markup(f"\n\n{_SHOW}{len(_shown.get()) - 1}{_SHOW}\n\n")
    if isinstance(value, Link):
        return Markup(f"{_OPEN}{_printed(value.text)}{_BETWEEN}{value.to.encode().hex()}{_CLOSE}")
    return escape(one_line(str(value)))


def _listed(items: Iterable[Any], last: str = "and") -> Markup:
    """The items may be links."""
    return Markup(listed(map(_printed, items), _printed(last)))


def _either(ability: str, able: Any, unable: Any = "") -> Markup:
    return Markup(_EITHER.join(["", ability, _printed(able), _printed(unable), ""]))
