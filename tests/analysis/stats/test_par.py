import pytest

from analysis.stats.estimates import Estimate
from analysis.stats.par import Par, Peer


def par_of(figures):
    return Par(
        {
            name: Peer(price, Estimate.exact(figure), Estimate.exact(1))
            for name, (price, figure) in figures.items()
        },
        1,
    )


CURVE = {f"card_{price}": (price, 2 + price / 2) for price in range(2, 22)}


def test_par_follows_the_price():
    assert par_of(CURVE).at(10).value == pytest.approx(7, abs=0.1)


def test_a_wild_card_at_a_wild_price_hardly_moves_par():
    par = par_of(CURVE | {"wild": (60, -500)})
    assert par.at(10).value == pytest.approx(7, abs=0.3)
    assert par.at(20).value == pytest.approx(12, abs=0.5)


def test_the_line_is_not_carried_on_past_the_usual_prices():
    assert par_of(CURVE).at(60).value == pytest.approx(12, abs=0.5)


def test_a_card_is_not_compared_with_itself():
    cards = dict.fromkeys("abcd", (5, 3)) | {"e": (5, 3.9)}
    assert par_of(cards).at(5, leaving_out="e").value == pytest.approx(3)


def test_with_too_few_others_a_card_is_judged_by_its_price_alone():
    assert par_of({"a": (5, 3), "b": (6, 3)}).at(5).value == 0
