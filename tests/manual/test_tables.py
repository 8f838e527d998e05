import pytest

from tests.manual.tables import GENERATED, PAGES, updated

TEXTS = {path.name: path.read_text(encoding="utf-8") for path in PAGES}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if GENERATED.search(text)])
def test_the_tables_are_those_of_the_code(name):
    assert TEXTS[name] == updated(TEXTS[name]), "Run: make manual"
