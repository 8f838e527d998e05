import re
from pathlib import Path

import polars as pl
import pytest

from analysis.lab.findings import MISSING
from analysis.studies.compare.sides import ROUNDS
from tests.analysis.report.browser import check_summary
from tests.analysis.studies.compare.tables import rows_of

WHAT_IF = "what-if toy --players 2,3 --deals 60"


@pytest.fixture
def variants(toy_game, write):
    write("a.toml", buildings={"hut_1": {"value": 30}})
    write("b.toml", rounds=4, buildings={"hut_7": {"removed": True}})
    write("=c.toml", buildings={"hut_1": {"value": 9}, "tower": {"name": "Tower", "price": 2, "value": 30}})


def test_each_variant_has_the_findings_that_it_has_alone(variants, portsim):
    assert portsim(WHAT_IF, "--variant", "a.toml", "--beside", "b.toml", "--out", "both")[0] == 0
    both = pl.read_csv("both/findings.csv", infer_schema=False)
    for name in ("a", "b"):
        assert portsim(WHAT_IF, "--variant", f"{name}.toml", "--out", name)[0] == 0
        alone = pl.read_csv(f"{name}/findings.csv", infer_schema=False)
        assert both.filter(variant=f"{name}.toml").select(alone.columns).equals(alone)


def test_one_table_sets_them_side_by_side_and_the_games_are_counted_once(variants, portsim, reports):
    assert portsim(f"{WHAT_IF} --variant a.toml --beside b.toml --beside =c.toml --out out")[0] == 0
    table = reports[0].exhibits("summary")[0].parts["2 players"]
    assert table.columns[1:] == ["Before", "a.toml", "b.toml", "=c.toml"]
    rows = rows_of(table)
    assert rows[ROUNDS.label] == ["6.0", "6.0", "4.0", "6.0"]
    assert rows["Tower"] == [MISSING, MISSING, MISSING, "too good a deal"]
    assert "'=c.toml" in Path("out/findings.csv").read_text()
    for page in ("report.md", "report.html"):
        assert len(set(re.findall(r"\d[\d,]{3,} games", Path("out", page).read_text()))) == 1


def test_eight_variants_of_every_card_fit_the_summary_and_the_report(toy_game, portsim, write):
    for index in range(8):
        write(f"{index}.toml", rounds=7, buildings={f"hut_{i}": {"value": 3 * index + i} for i in range(8)})
    beside = " ".join(f"--beside {index}.toml" for index in range(1, 8))
    assert (
        portsim(f"what-if toy --players 2 --deals 12 --no-tune --variant 0.toml {beside} --out out")[0] == 0
    )
    check_summary(Path("out"))


def test_it_takes_the_place_of_the_last_variant_only(variants, portsim, write, finding):
    write("base.toml", rounds=5)
    line = "--before base.toml --variant base.toml --variant a.toml --beside =c.toml --out out"
    assert portsim(f"{WHAT_IF} {line}")[0] == 0
    assert finding("game", "rounds", players=2, variant="'=c.toml")["estimate"] == 5


def test_files_of_one_name_are_told_apart_by_their_paths(variants, portsim):
    Path("new").mkdir()
    Path("b.toml").rename("new/a.toml")
    assert portsim(f"{WHAT_IF} --variant a.toml --beside new/a.toml --out out")[0] == 0
    assert set(pl.read_csv("out/findings.csv")["variant"]) == {"a.toml", str(Path("new/a.toml"))}


def test_a_folder_is_not_resumed_with_another_variant_beside(variants, portsim):
    assert portsim(f"{WHAT_IF} --variant a.toml --beside b.toml --out out")[0] == 0
    for flags in ("--beside =c.toml", ""):
        code, printed = portsim(f"{WHAT_IF} --variant a.toml {flags} --out out")
        assert code == 2 and "--replace" in printed


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--beside ./a.toml", "in the comparison already"),
        ("--beside no.toml", "no.toml"),
        ("--beside b.toml " * 8, "at most 7"),
    ],
)
def test_bad_input_leaves_no_folder(variants, portsim, flags, message):
    code, printed = portsim(f"{WHAT_IF} --variant a.toml {flags} --out out")
    assert (code, Path("out").exists()) == (2, False) and message in printed
