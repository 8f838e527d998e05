"""Picks the writer for a file's format."""

from analysis.report.card_export.tables import rulebook_csv
from analysis.report.card_export.toml_export import rulebook_toml
from analysis.report.card_export.workbook import rulebook_workbook
from sim.contract import Rulebook
from sim.inputs.rulebooks import load_rulebook


def exported(rulebook: Rulebook, suffix: str) -> bytes:
    """A file that, as a variant of the shipped game, gives this rulebook."""
    shipped = load_rulebook(rulebook.game)
    if suffix == ".toml":
        return rulebook_toml(shipped, rulebook).encode()
    return rulebook_csv(shipped, rulebook) if suffix == ".csv" else rulebook_workbook(shipped, rulebook)
