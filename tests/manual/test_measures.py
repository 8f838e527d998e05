import re

import polars as pl
import pytest

from analysis.lab.findings import COLUMNS, FURTHER_COLUMNS
from analysis.studies.catalogue import STUDIES
from tests.manual.measures import measures_in, names_of
from tests.manual.tables import ROOT

PAGE = (ROOT / "docs" / "measures.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))
PUBLISHED = sorted(ROOT.glob("reports/*-*/findings.csv"))


def in_tables(text):
    return re.findall(r"`(\w+)`", "".join(re.findall(r"^\|.*?\|", text, re.MULTILINE)))


def undocumented(measures, *headings):
    """A name must be in a table of those sections, perhaps with an ending that their text gives."""
    text = "".join(SECTIONS[heading] for heading in headings)
    names = "|".join([*in_tables(text), *re.findall(r"[Tt]he\s+measure\s+`(\w+)`", text)])
    names = re.sub("[A-Z]{2,}", r"[\\w ]+", names).replace("N", r"\d+")
    endings = "|".join(re.findall(r"`MEASURE(\w+)`", text))
    return {name for name in measures if not re.fullmatch(f"({names})({endings})?", name)}


def test_every_measure_of_the_code_is_in_a_table():
    names = {name for measure in measures_in("lab", "studies") for name in names_of(measure)}
    assert "fair_price" in names
    assert names <= set(in_tables(PAGE))


@pytest.mark.parametrize("study", STUDIES)
def test_the_manual_has_every_measure_and_column_of_the_published_findings(study):
    frames = [pl.read_csv(path, infer_schema=False) for path in PUBLISHED if study in path.parent.name]
    findings = pl.concat(frames, how="diagonal")
    assert not undocumented(set(findings["measure"]), study.capitalize(), "Expansions")
    assert set(findings.columns) <= set(COLUMNS).union(*FURTHER_COLUMNS)


def test_a_name_is_found_only_in_its_own_study_and_form():
    names = {"worth_in_round_3", "worth_in_round_x", "worth_short", "net_cost"}
    assert undocumented(names, "Buildings") == names - {"worth_in_round_3"}
