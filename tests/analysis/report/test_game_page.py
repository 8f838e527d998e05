import shutil

import pytest

from analysis.report.index import write_index
from tests.analysis.report.sample import NAMES
from tests.analysis.report.summaries import check_one_page, words_in
from tests.analysis.report.test_folder import rendered, texts
from tests.analysis.report.test_index import text, write


def finding(study, rank, words=20):
    return f"Study {study} has finding {rank}" + " and so on" * (words // 3) + "."


def test_a_games_page_quotes_each_of_its_studies_from_the_top_with_one_figure(tmp_path):
    for study, title in enumerate(
        [f"Le Havre: cards such as {NAMES[0]}", "Le Havre: loans", "Harbour: boats"]
    ):
        write(tmp_path / str(study), title=title, notices=[], headlines=[finding(study, n) for n in range(9)])
    write_index(tmp_path)
    page = rendered(tmp_path / "le-havre.md")
    assert texts(page, "h2") == [f"Cards such as {NAMES[0]}", "Loans"]
    assert [link.get("href") for link in page.iter("a")] == ["0/summary.md", "1/summary.md"]
    for study, quotes in enumerate(page.findall("ul")):
        assert 6 <= len(quotes) < 9 and texts(quotes, "li") == [finding(study, n) for n in range(len(quotes))]
    assert [image.get("src") for image in page.iter("img")] == ["0/figures/lead-of-b-x-b.svg"]
    html = text(tmp_path / "le-havre.html")
    assert html.count("<figure") == 1 and NAMES[0] not in html and "stand-in" not in html
    assert 'href="le-havre.html"' in text(tmp_path / "index.html")
    check_one_page(tmp_path / "le-havre.html")


@pytest.mark.parametrize("studies", [4, 12])
def test_many_wordy_studies_still_make_one_page_and_a_short_index(tmp_path, studies):
    notices = ["Some are stand-ins.", "Changed by the variant: " + "a card, " * 50]
    headlines = [finding(0, 0, 30), finding(0, 1), finding(0, 2, 3)]
    write(
        tmp_path / "0",
        title="Harbour (high tide): what each building is worth",
        notices=notices,
        headlines=headlines,
    )
    for study in range(1, studies):
        shutil.copytree(tmp_path / "0", tmp_path / str(study))
    write_index(tmp_path)
    check_one_page(tmp_path / "harbour.html")
    assert "says nothing of the printed card" in text(tmp_path / "harbour.md")
    assert ("The index lists 6 more." in text(tmp_path / "harbour.md")) == (studies == 12)
    assert words_in(tmp_path / "index.md") <= 400


def test_the_page_of_a_game_with_no_study_left_goes(tmp_path):
    for name in ("Le Havre", "Harbour"):
        write(tmp_path / name, title=f"{name}: cards")
    write_index(tmp_path)
    shutil.rmtree(tmp_path / "Harbour")
    write_index(tmp_path)
    assert {path.stem for path in tmp_path.glob("[!.]*.*")} == {"index", "le-havre"}
