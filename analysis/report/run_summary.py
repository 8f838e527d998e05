"""What `portsim run` prints at the end. It reads one chunk at a time, so memory stays level."""

from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path

import polars as pl
from scipy.special import stdtrit

from sim.contract import CAPPED, ILLEGAL
from sim.play.runs import Run
from sim.storage.chunks import list_chunks
from sim.storage.run_folder import is_recorded

LISTED_GAMES = 10
_MEASURES = {"win": ("win share", ".1%"), "score": ("mean score", ".1f")}


def summarise(run: Run, folder: Path) -> str:
    groups = ["seat", "policy"] if len(run.policies) > 1 else ["seat"]
    sums: dict[str, list[pl.DataFrame]] = {group: [] for group in groups}
    unfinished = _Unfinished(run)
    winning_total = 0
    for chunk in list_chunks(folder):
        rows = chunk.rows()
        for group, parts in sums.items():
            parts[:] = [pl.concat([*parts, _sums(rows, group)]).group_by(group).sum()]
        winning_total += int(rows["score"].to_numpy().reshape(-1, run.table.players).max(axis=1).sum())
        unfinished.add(rows)
    definition = run.table.definition
    lines = [
        f"{definition.title} for {run.table.players}, seed {run.seed}: {run.games:,} games in {folder}",
        *unfinished.describe(folder),
        f"The top score averages {winning_total / run.games:.1f} {definition.score_unit}.",
    ]
    if is_recorded(folder):
        lines.append(f"Every move is in {folder / 'moves'}, and every round in {folder / 'rounds'}.")
    for group, parts in sums.items():
        lines += ["", *_table(parts[0].sort(group), group)]
    return "\n".join([*lines, "", "± gives the 95% interval, computed per deal."])


def _sums(rows: pl.DataFrame, group: str) -> pl.DataFrame:
    """The sums over deals that a mean and its error need. No deal is split between chunks."""
    deals = rows.group_by(group, "deal").agg(pl.len().alias("rows"), pl.col(*_MEASURES).sum())
    count, totals = pl.col("rows").cast(pl.Float64), pl.col(*_MEASURES).cast(pl.Float64)
    return deals.group_by(group).agg(
        pl.len().cast(pl.Int64).alias("deals"),
        count.sum(),
        (count**2).sum().alias("rows_squared"),
        totals.sum(),
        (totals**2).sum().name.suffix("_squared"),
        (totals * count).sum().name.suffix("_by_rows"),
    )


def _estimate(sums: dict[str, float], measure: str) -> str:
    style, deals, mean = _MEASURES[measure][1], sums["deals"], sums[measure] / sums["rows"]
    spread = (
        sums[f"{measure}_squared"] - 2 * mean * sums[f"{measure}_by_rows"] + mean**2 * sums["rows_squared"]
    )
    if deals < 2 or spread <= 1e-9 * sums[f"{measure}_squared"]:
        return format(mean, style)  # deals that all agree say nothing of the error
    margin = stdtrit(deals - 1, 0.975) * sqrt(spread * deals / (deals - 1)) / sums["rows"]
    if not float(format(margin, style).rstrip("%")):
        style = style.replace("1", "3")
    return f"{mean:{style}} ± {margin:{style}}"


def _table(sums: pl.DataFrame, group: str) -> list[str]:
    cells = [[group, *(title for title, _ in _MEASURES.values())]]
    cells += [[str(row[group]), *(_estimate(row, name) for name in _MEASURES)] for row in sums.to_dicts()]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


class _Unfinished:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._counts: Counter[str] = Counter()
        self._first: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, rows: pl.DataFrame) -> None:
        # Runs stored before version 0.3 have no cause, and only one for each status.
        causes = self._run.table.definition.causes
        by_status = pl.col("status").replace({"capped": causes[CAPPED], "illegal": causes[ILLEGAL]})
        stopped = rows.filter(finished=False, seat=0).select("game", why=pl.coalesce("^cause$", by_status))
        for cause, numbers in stopped.group_by("why", maintain_order=True).agg("game").rows():
            self._counts[cause] += len(numbers)
            self._first[cause] = [*self._first[cause], *numbers][:LISTED_GAMES]

    def describe(self, folder: Path) -> list[str]:
        lines = [
            f"{self._counts[cause]:,} {cause} and count as they stood. Seed {self._run.seed}, "
            f"game {', '.join(map(str, listed))}{', ...' if self._counts[cause] > len(listed) else ''} "
            f"(portsim replay {folder} --game {listed[0]})"
            for cause, listed in self._first.items()
        ]
        return lines or ["Every game finished."]
