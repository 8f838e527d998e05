"""The building study of Le Havre's own cards."""

from analysis.lab.cards import WORTH
from analysis.lab.questions import Lab
from analysis.lab.roles import IDLE
from analysis.lab.settings import Settings
from analysis.studies.buildings.cards import adds_nothing
from analysis.studies.buildings.deck import studied_cards
from sim.inputs.rulebooks import load_rulebook


def test_a_card_that_is_not_worth_its_cost_adds_nothing_and_a_good_idle_one_is_no_fault():
    only = ("luxury_yacht", "church")
    lab = Lab(Settings(load_rulebook("le-havre"), (4,), only=only, deals=48))
    church, yacht = studied_cards(lab)
    assert adds_nothing(yacht) and not adds_nothing(church)
    assert not yacht.at[4].faults and not church.at[4].faults
    assert church.at[4].role_as_shown.word == IDLE


def test_special_buildings_are_played_at_the_one_table_and_come_up_as_often_as_others(monkeypatch):
    """So memory stays level, as no copy of the rules is made for an order of them."""
    tables, play_all = set(), Lab.play_all
    monkeypatch.setattr(
        Lab, "play_all", lambda lab, plan: tables.update(one.table for one in plan) or play_all(lab, plan)
    )
    lab = Lab(Settings(load_rulebook("le-havre"), (3,), only=("zoo", "kiln"), deals=16, policies=("tuned",)))
    assert all(one.at[3][WORTH].estimate.deals >= 8 for one in studied_cards(lab))
    assert tables == set(lab.tables)
