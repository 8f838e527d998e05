"""`summary.json`: what the index and the workbench show of a study."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from sim.formats import DamagedFileError, ForeignFileError, parse_stored
from sim.games import GAMES, definition_of

SUMMARY_NAME, SUMMARY_FORMAT = "summary.json", 1
WRITE_AGAIN = "Give the study's command again to write it anew."
# Releases 0.1 and 0.2 kept their summary inside report.html.
_IN_PAGE = re.compile(r'<script type="application/json" id="portsim-summary">(.*?)</script>', re.DOTALL)
_REPLAY_LINK = re.compile(r" ?Replay an? (\w+ )?game\.?")


@dataclass(frozen=True)
class CardLink:
    name: str
    link: str  # from the study folder


@dataclass(frozen=True, kw_only=True)
class Summary:
    study: str  # "" for a study of release 0.1 or 0.2
    game: str
    title: str
    claim: str
    picture: str  # a file of the study folder, or ""
    cards: list[CardLink]
    notices: Sequence[str] = ()  # only a study of release 0.1 or 0.2 has any

    def as_json(self) -> str:
        stored = {key: value for key, value in asdict(self).items() if key != "notices"}
        return json.dumps({"format": SUMMARY_FORMAT, **stored}, indent=1) + "\n"


def read_summary(folder: Path) -> Summary | None:
    """None if the folder holds no finished report of portsim's."""
    path, page = folder / SUMMARY_NAME, folder / "report.html"
    if not page.is_file():
        return None
    try:
        if path.is_file():
            stored = parse_stored(path.read_bytes(), path, SUMMARY_FORMAT, {"study", "claim"}, WRITE_AGAIN)
            return TypeAdapter(Summary).validate_python(stored)
    except ValidationError:
        raise DamagedFileError(f"{path}: the file is damaged. {WRITE_AGAIN}") from None
    except ForeignFileError:
        pass
    return _from_page(page)


def _from_page(page: Path) -> Summary | None:
    if not (found := _IN_PAGE.search(page.read_text(encoding="utf-8", errors="replace"))):
        return None
    try:
        stored = parse_stored(found[1], page, 1, {"title", "headlines", "notices"})
    except (DamagedFileError, ForeignFileError):
        return None
    return Summary(
        study="",
        game=next((game for game in GAMES if stored["title"].startswith(definition_of(game).title)), ""),
        title=stored["title"],
        claim=_REPLAY_LINK.sub("", "".join(stored["headlines"][:1])),
        notices=stored["notices"],
        picture=(stored.get("figure") or {}).get("file", ""),
        cards=[],
    )
