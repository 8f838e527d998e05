"""Studies for Python callers: what `analysis` exports."""

import operator
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import polars as pl

from analysis.lab import STUDY_FORMAT
from analysis.settings import Depth, Settings
from analysis.studies.catalogue import write_study
from sim.errors import InputError
from sim.folders import read_manifest
from sim.rulebooks import load_rulebook
from sim.runner import ThreadRunner

FilePath = str | PathLike[str]


def run_study(
    study: str,
    game: str,
    out: FilePath,
    *,
    players: int | Iterable[int] = (),
    deals: int | None = None,
    target_error: float | None = None,
    only: str | Iterable[str] = (),
    depth: Depth = "quick",
    seed: int = 0,
    policies: FilePath | Iterable[FilePath] = (),
    variant: FilePath | None = None,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    replace: bool = False,
) -> pl.DataFrame:
    """Does what `portsim study` does, and returns the rows of `findings.csv`.

    Bad input raises a `ValueError` that names the cause.
    """
    flags = ["--variant", fspath(variant)] if variant else []
    for key, value in (options or {}).items():
        flags += ["--option", f"{key}={str(value).lower() if isinstance(value, bool) else value}"]
    settings = Settings(
        load_rulebook(game, variant, options),
        players=tuple(_whole("players", count) for count in _several(players)),
        seed=_whole("seed", seed),
        deals=None if deals is None else _whole("deals", deals),
        target_error=target_error,
        only=tuple(dict.fromkeys(_several(only))),
        depth=depth,
        policies=tuple(map(fspath, _several(policies))),
        source_flags=tuple(flags),
    )
    if threads is not None and _whole("threads", threads) < 1:
        raise InputError(f"threads must be at least 1, not {threads}.")
    return write_study(study, settings, Path(out), ThreadRunner(threads), replace=replace).findings


def read_study(folder: FilePath) -> dict[str, pl.DataFrame]:
    """A finished study's tables by the names of the workbook's sheets. Each has `to_pandas()`."""
    manifest, workbook = Path(folder, "study.json"), Path(folder, "report.xlsx")
    if not manifest.is_file():
        raise InputError(f"{folder}: it holds no study, as it has no study.json.")
    read_manifest(manifest, STUDY_FORMAT)
    if not workbook.is_file():
        raise InputError(f"{folder}: the study is not finished. Give its command again to resume it.")
    try:
        sheets = pl.read_excel(
            workbook, sheet_id=0, engine="openpyxl", infer_schema_length=None, raise_if_empty=False
        )
    except (BadZipFile, KeyError) as error:
        raise InputError(f"{workbook}: not a readable workbook. Give the study's command again.") from error
    return {name: frame for name, frame in sheets.items() if name != "Summary"}


def _several(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _whole(name: str, number: Any) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {number!r}.") from None
