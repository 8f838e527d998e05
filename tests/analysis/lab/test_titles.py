import pytest

from analysis.lab.titles import title_of
from sim.inputs.rulebooks import load_rulebook

FOUR = {"buildings": {card: {"value": 1} for card in ("marketplace", "sawmill", "fishery", "joinery")}}


@pytest.mark.parametrize(
    ("variant", "title"),
    [
        ({}, "Le Havre"),
        ({"options": {"length": "short"}}, "Le Havre (length: short)"),
        ({"buildings": {"colliery": {"value": 20, "price": 20}}}, "Le Havre (Colliery changed)"),
        ({"ships": {"iron": {"energy": 1}}}, "Le Havre (Iron Ship changed)"),
        (
            {"loan": {"interest": 2}, "buildings": {"bank": {"removed": True}}},
            "Le Havre (loan interest changed, Bank removed)",
        ),
        (FOUR, "Le Havre (Marketplace, Sawmill and 2 more changed)"),
    ],
)
def test_a_title_says_what_changed(variant, title):
    assert title_of(load_rulebook("le-havre", variant)) == title


def test_against_other_rules_it_keeps_their_options_and_leaves_out_their_changes():
    printed = {"options": {"high_tide": True}, "buildings": {"abbey": {"cost": 3}}}
    after = load_rulebook("harbour", [printed, {"boats": {"boat_1": {"value": 9}}}])
    assert title_of(after, load_rulebook("harbour", printed)) == "Harbour (high tide, Boat 1 changed)"
