"""The published figures of the shipped cards."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from analysis.lab.roles import shown_role

# A boat's cash value is its break-even.
VALUES, GAIN, WORTH = ("fair_price", "fair_value"), "gain_when_taken", "worth"


@dataclass
class Figures:
    """Of one card at one player count."""

    value: float | None = None
    interval: tuple[float, float] | None = None
    gain: float | None = None
    role: str = ""
    is_probable: bool = False


Published = dict[str, dict[int, Figures]]  # by card and player count


def reports_folder() -> Path:
    """The wheel carries the findings inside this package; a clone has them in `reports/`."""
    packaged = Path(__file__).with_name("reports")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "reports"


def findings_of(game: str) -> list[Path]:
    patterns = (f"{game}-{study}/findings.csv" for study in ("buildings*", "boats"))
    return [path for pattern in patterns for path in reports_folder().glob(pattern)]


@cache
def published(game: str, options_on: frozenset[str]) -> Published:
    """A card in several reports has the figures of the one whose options are on, or else of the plain one."""

    def preference(path: Path) -> tuple[bool, int]:
        option = path.parent.name.partition("-buildings-")[2].replace("-", "_")
        return option in options_on, -len(option)

    paths = sorted(findings_of(game), key=preference)
    return {card: at for path in paths for card, at in _read(path).items()}


@cache
def _read(path: Path) -> Published:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["players"]]
    faults: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for row in rows:
        if row.get("finding"):
            faults[row["subject"], row["players"]][row["finding"]] = row["sure"] == "true"
    found: Published = defaultdict(lambda: defaultdict(Figures))
    for row in rows:
        if row["measure"] not in (*VALUES, GAIN, WORTH):
            continue
        figures = found[row["subject"]][int(row["players"])]
        if row["measure"] == WORTH:
            probable = row.get("probable_role", "")
            its_faults = faults[row["subject"], row["players"]]
            figures.role, is_sure = shown_role(probable or row.get("role", ""), not probable, its_faults)
            figures.is_probable = not is_sure
        elif row["estimate"] and row["measure"] == GAIN:
            figures.gain = float(row["estimate"])
        elif row["estimate"]:
            figures.value = float(row["estimate"])
            if row["low"] and row["high"]:
                figures.interval = float(row["low"]), float(row["high"])
    return {card: dict(at) for card, at in found.items()}
