"""The manual's pages, as Markdown's tokens."""

from functools import cache

from markdown_it import MarkdownIt


@cache
def tokens(path):
    blocks = MarkdownIt("commonmark").enable("table").parse(path.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def of_type(path, *types):
    return [token for token in tokens(path) if token.type in types]
