"""Picks the writer for a file's format."""

from analysis.report.card_export.tables import rulebook_csv
from analysis.report.card_export.toml_export import rulebook_toml
from analysis.report.card_export.workbook import rulebook_workbook
from sim.contract import Rulebook
from sim.inputs.shipped import expansions_of, shipped_rulebook


def exported(rulebook: Rulebook, suffix: str) -> bytes:
    """A file that, as a variant of the shipped game, gives this rulebook."""
    shipped = shipped_rulebook(rulebook.game, expansions_of(rulebook))
    if suffix == ".toml":
        return rulebook_toml(shipped, rulebook).encode()
    return rulebook_csv(shipped, rulebook) if suffix == ".csv" else rulebook_workbook(shipped, rulebook)
