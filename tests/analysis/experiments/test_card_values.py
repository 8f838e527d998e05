import pytest

from analysis.experiments.card_trial import CardTrial
from analysis.experiments.card_valuation import Request, value_cards
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.stats.estimates import Estimate


def valued(toy, values, only=None, deals=600, **how):
    table = toy.toy_table(values=values)
    cards = [card for card in table.cards if only is None or card.id in only]
    request = Request(CardTrial(table, (toy.toy_policy(),) * 3, seed=1), cards)
    return {
        value.card.id: value
        for value in value_cards(Experiment(Settings(table.rulebook)), [request], deals, **how)
    }


def test_a_card_that_nobody_buys_is_worth_its_value_and_that_is_its_fair_price(toy):
    value = valued(toy, (6, 6, 6, 6, 6, 6, 6, 9))["hut_7"]
    assert (value.worth.low, value.worth.high) == (9, 9)
    assert value.fair_price.value == pytest.approx(9)


@pytest.mark.parametrize("only", [None, ["hut_0", "hut_1", "hut_7"]])
def test_cards_are_judged_against_the_others_when_all_are_bargains(toy, only):
    values = valued(toy, (6, 8, 8, 8, 8, 8, 8, 30), only)
    assert [values[f"hut_{i}"].verdict for i in (0, 1, 7)] == ["too weak", "fair", "too strong"]
    assert values["hut_1"].sides["own"].par.value == pytest.approx(2, abs=0.3)


def test_a_card_is_not_too_weak_for_lacking_an_action(toy, monkeypatch):
    def edge(self, card, side):
        return Estimate.exact({"hut_0": 0, "hut_7": 20}.get(card.id, 5) if side == "use" else 0)

    monkeypatch.setattr(CardTrial, "edge", edge)
    values = valued(toy, [6] * 8, deals=50)
    assert values["hut_0"].sides["use"].imbalance.value < -4
    assert (values["hut_0"].verdict, values["hut_7"].verdict) == ("fair", "too strong")


def test_a_target_error_spends_deals_on_the_cards_that_need_them(toy):
    values = valued(toy, (6, 6, 6, 6, 6, 6, 6, 30), target_error=0.5)
    assert all(value.worth.margin <= 0.5 for value in values.values())
    assert values["hut_7"].worth.deals > 5 * values["hut_0"].worth.deals
