"""The manual's tables that come from the code. `make manual` writes them again.

A page marks one with `<!-- from the code: MODULE WORD... -->` and `<!-- end -->`. Between them goes what
`markdown(WORD...)` of that module of this folder returns.
"""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = re.compile(r"(<!-- from the code: (\w+)(.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def updated(page):
    def filled(marked):
        opening, module, words, closing = marked.groups()
        return f"{opening}\n{import_module(f'tests.manual.{module}').markdown(*words.split())}\n\n{closing}"

    return GENERATED.sub(filled, page)


def table(header, rows):
    def cell(text):
        return " ".join(text.split()).replace("|", "\\|")

    lines = [f"| {' | '.join(map(cell, line))} |" for line in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
