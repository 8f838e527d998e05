import pytest

from analysis.studies.balance.levers import first_passing


@pytest.mark.parametrize("most", [0, 1, 2, 9, 40])
def test_the_search_finds_the_least_number_from_any_guess(most):
    for least in range(1, most + 2):
        for guess in range(-1, most + 3):
            tried = []
            found = first_passing(
                lambda n, tried=tried, least=least: tried.append(n) or n >= least, guess, most
            )
            assert found == (least if least <= most else None)
            assert set(tried) <= set(range(1, most + 1)) and len(tried) <= (2 if guess == least else 12)
