from pathlib import Path

from analysis.report.weight_tables import updated

PAGE = Path(__file__).parents[3] / "docs" / "weights.md"


def test_the_manual_lists_the_current_policies_and_weights():
    page = PAGE.read_text(encoding="utf-8")
    assert page == updated(page), "Run: python -m analysis.report.weight_tables docs/weights.md"
