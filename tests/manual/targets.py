"""The Make targets, as in `make help`."""

import re

from tests.manual.tables import ROOT

TARGETS = dict(re.findall(r"^([a-z-]+):.*## (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE))


def markdown():
    return "\n".join(f"- `{name}`: {about}" for name, about in TARGETS.items())
