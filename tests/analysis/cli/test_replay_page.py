import polars as pl
import pytest

from analysis.cli import main
from tests.analysis.report.browser import opened


@pytest.mark.parametrize(("game", "area"), [("le-havre", "Offers"), ("harbour", "Market")])
def test_the_page_shows_the_board_and_alternatives_and_ends_at_the_stored_scores(
    game, area, tmp_path, capsys
):
    run, path = tmp_path / "run", tmp_path / "game.html"
    assert main(["run", game, "--players=3", "--games=2", f"--out={run}"]) == 0
    capsys.readouterr()
    assert main(["replay", str(run), "--game=1", "--format=html"]) == 0
    path.write_text(capsys.readouterr().out, encoding="ascii")
    stored = pl.read_parquet(run / "seats").filter(game=1).sort("seat")["score"]
    with opened(path) as page:
        assert area in page.locator(".board .label").all_text_contents()
        alternatives = 0
        for _ in range(8):
            alternatives += page.locator(".alternative").count()
            page.keyboard.press("ArrowRight")
        assert alternatives > 1
        page.keyboard.press("End")
        assert [
            int(text.split()[1]) for text in page.locator(".score").all_text_contents()
        ] == stored.to_list()
