"""Studies and adapted bots for Python callers: what `analysis` exports."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile

import polars as pl

from analysis.lab.settings import MAX_DEALS, MIN_DEALS, OWN_OPTIONS, Depth, Settings
from analysis.learning.adapter import adapted_bots
from analysis.studies.catalogue import write_study
from sim.bots.policy import Policy
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.problems import each_warning_once
from sim.inputs.rulebooks import Variant
from sim.native.process_state import require_polars
from sim.native.streams import MAX_SEED
from sim.play import arguments
from sim.storage.folders import read_manifest
from sim.storage.study_folder import STUDY_FORMAT

FilePath = str | PathLike[str]
UNNAMED_VARIANT = "given in Python"  # where a report's command would name the file


def run_study(
    study: str,
    game: str,
    out: FilePath,
    *,
    players: int | Iterable[int] | None = (),
    deals: int | None = None,
    target_error: float | None = None,
    only: str | Iterable[str] | None = (),
    depth: Depth = "quick",
    seed: int = 0,
    policies: FilePath | Iterable[FilePath] | None = (),
    variant: Variant | None = None,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    replace: bool = False,
) -> pl.DataFrame:
    """Does what `portsim study` does, and returns the rows of `findings.csv`.

    Bad input raises a `ValueError` that names the cause.
    """
    require_polars()
    study, game = arguments.text("study", study), arguments.text("game", game)
    folder = Path(arguments.path("out", out))
    runner, replace = arguments.runner(threads), arguments.switch("replace", replace)
    layers, chosen = arguments.variants(variant), arguments.options(options)
    if deals is not None and target_error is not None:
        raise InputError("Give deals or target_error, not both.")
    counts, cards = arguments.several("players", players), arguments.several("only", only)
    settings = Settings(
        arguments.rulebook(game, layers, {**chosen, **OWN_OPTIONS.get((study, game), {})}),
        players=tuple(arguments.whole("players", count, 0, 99) for count in counts),
        seed=arguments.whole("seed", seed, 0, MAX_SEED),
        deals=None if deals is None else arguments.whole("deals", deals, MIN_DEALS, MAX_DEALS),
        target_error=None if target_error is None else arguments.positive("target_error", target_error),
        only=tuple(dict.fromkeys(arguments.text("only", card) for card in cards)),
        depth=cast(Depth, arguments.text("depth", depth)),
        policies=tuple(arguments.policies(policies)),
        source_flags=_source_flags(layers, chosen),
    )
    with each_warning_once():
        return write_study(study, settings, folder, runner, replace=replace).findings


def adapted_policy(
    game: str,
    players: int,
    policy: FilePath = "expert",
    variant: Variant | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
) -> Policy:
    """The bot that `portsim run --adapt` seats, for `sim.simulate` and a game's `advice`.

    Bad input raises a `ValueError` that names the cause.
    """
    rulebook = arguments.rulebook(game, arguments.variants(variant), arguments.options(options))
    table = Table(rulebook, arguments.whole("players", players, 0, 99))
    start = load_policy(arguments.path("policy", policy, "the name or file of a policy"), table)
    return adapted_bots(table, [start], arguments.runner(threads))[0]


def _source_flags(layers: Sequence[Variant], options: Mapping[str, Any]) -> tuple[str, ...]:
    flags = []
    for layer in layers:
        flags += ["--variant", layer if isinstance(layer, str) else UNNAMED_VARIANT]
    for key, value in options.items():
        flags += ["--option", f"{key}={str(value).lower() if isinstance(value, bool) else value}"]
    return tuple(flags)


def read_study(folder: FilePath) -> dict[str, pl.DataFrame]:
    """A finished study's tables by the names of the workbook's sheets. Each has `to_pandas()`."""
    require_polars()
    folder = arguments.path("folder", folder)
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
