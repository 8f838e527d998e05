"""Gives an account places of its own, so that several can stand in one report."""

from dataclasses import replace

import polars as pl

from analysis.report.document import (
    Block,
    Bullets,
    DataTable,
    Link,
    Note,
    Paragraph,
    Section,
    Span,
    Text,
    spans_of,
)
from analysis.studies.what_if.write.variant import Account


def set_apart(account: Account, prefix: str, name: str) -> Account:
    """Ids and links get the prefix. Titles that are listed elsewhere, as sheets or replays, get the name."""

    def text(words: Text) -> list[Span]:
        return [replace(one, to=prefix + one.to) if isinstance(one, Link) else one for one in spans_of(words)]

    def section(part: Section) -> Section:
        return replace(part, id=part.id and prefix + part.id, blocks=[*map(block, part.blocks)])

    def block(part: Block) -> Block:
        match part:
            case Section():
                return section(part)
            case Paragraph() | Note():
                return replace(part, text=text(part.text))
            case Bullets():
                return Bullets([*map(text, part.items)])
            case DataTable():
                links = [
                    (prefix + pl.col(column.link)).alias(column.link)
                    for column in part.columns
                    if column.link
                ]
                return replace(part, title=f"{part.title}: {name}", frame=part.frame.with_columns(links))
            case _:
                return replace(part, title=f"{part.title}: {name}")

    return Account(
        [*map(text, account.notices)],
        [replace(one, text=text(one.text)) for one in account.headlines],
        [*map(section, account.sections)],
        [replace(one, id=prefix + one.id, title=f"{one.title} ({name})") for one in account.replays],
    )
