import json
import shutil

import pytest

from analysis.report.folder import write_report
from analysis.report.index import KEY, write_index
from sim.errors import InputError
from tests.analysis.report.sample import NAMES, bare_report, sample_report
from tests.analysis.report.test_folder import contents, rendered, texts
from tests.released.test_stored_files import FIRST, SECOND


def text(path):
    return path.read_text(encoding="utf-8")


def test_the_index_has_each_reports_claim_and_picture_by_game_with_the_buildings_first(tmp_path):
    write_report(bare_report("Pace", study="pacing"), tmp_path / "a")
    write_report(report := sample_report(), tmp_path / "my study")
    write_report(bare_report("Loans", game="le-havre"), tmp_path / "z")
    write_report(bare_report("Toy", game="unknown"), tmp_path / "more" / "toy")
    assert NAMES[0] not in text(write_index(tmp_path))
    index = rendered(tmp_path / "index.md")
    assert texts(index, "h3") == ["Loans", report.title, "Pace", "Toy"]
    key, *claims = texts(index, "p")
    assert key == KEY and KEY in text(tmp_path / "index.html")
    assert all(claim.startswith(report.claim) for claim in claims if claim)
    assert [image.get("src") for image in index.iter("img")] == ["my%20study/figures/picture.svg"]
    assert texts(rendered(tmp_path / "harbour.md"), "h2") == [report.title, "Pace"]


def test_a_report_links_to_an_index_that_lies_above_it_and_the_index_edits_no_report(tmp_path):
    write_report(bare_report(), tmp_path / "study")
    before = contents(tmp_path / "study")
    write_index(tmp_path)
    assert contents(tmp_path / "study") == before and "index.html" not in text(tmp_path / "study/report.html")
    for name, address in (("study", "../index.html"), ("more/study", "../../index.html")):
        write_report(bare_report(), tmp_path / name)
        assert all(f'href="{address}"' in text(page) for page in (tmp_path / name).glob("*.html"))


def test_a_report_does_not_link_to_a_strangers_index(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    write_report(bare_report(), tmp_path / "study")
    assert "index.html" not in text(tmp_path / "study/report.html")


def test_the_studies_of_earlier_releases_are_listed_with_their_first_finding_and_figure(tmp_path):
    shutil.copytree(FIRST / "study", tmp_path / "first")
    shutil.copytree(SECOND / "studies/loans", tmp_path / "second")
    write_index(tmp_path)
    index = rendered(tmp_path / "index.md")
    assert [link.get("href") for link in index.findall("h3/a")] == ["second/summary.md", "first/report.md"]
    assert [(tmp_path / image.get("src")).is_file() for image in index.iter("img")] == [True]
    assert "neither way clearly wins" in text(tmp_path / "le-havre.html")
    assert "Quarry" in text(tmp_path / "harbour.md") and "Replay" not in text(tmp_path / "harbour.md")


def test_the_page_of_a_game_with_no_study_left_goes(tmp_path):
    for game in ("le-havre", "harbour"):
        write_report(bare_report(game=game), tmp_path / f"{game}-study")
    write_index(tmp_path)
    shutil.rmtree(tmp_path / "harbour-study")
    write_index(tmp_path)
    assert {path.stem for path in tmp_path.glob("[!.]*.*")} == {"index", "le-havre"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, r"summary\.json: it has the newer format 2"),
        ({"cards": 3}, r"summary\.json: .*damaged"),
    ],
)
def test_the_index_refuses_an_empty_folder_and_a_summary_that_it_cannot_read(tmp_path, changes, message):
    with pytest.raises(InputError, match="no study folder"):
        write_index(tmp_path)
    write_report(bare_report(), tmp_path / "study")
    summary = tmp_path / "study/summary.json"
    summary.write_text(json.dumps(json.loads(text(summary)) | changes))
    with pytest.raises(InputError, match=message):
        write_index(tmp_path)
