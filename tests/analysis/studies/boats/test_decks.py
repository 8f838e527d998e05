from analysis.studies.boats.decks import plausible_deck, redrawn_buildings
from sim.inputs.rulebooks import load_rulebook


def test_a_plausible_deck_changes_only_what_is_made_up():
    typed = {
        "buildings": {"inn": {"cost": 5}, "bank": {"stand_in": False}},
        "boats": {"boat_1": {"value": 7}},
    }
    given = load_rulebook("harbour", typed, {"high_tide": True})
    decks = [plausible_deck(given, 0, number) for number in range(6)]
    changed = {key for deck in decks for key, card in deck.buildings.items() if card != given.buildings[key]}
    assert changed == set(redrawn_buildings(given)) and len(changed) == 38
    assert not changed & {"inn", "bank", "sushi_shop", "butcher", "news_stand"}
    for deck in decks:
        type(given).model_validate(deck.model_dump())
        for key, card in deck.buildings.items():
            facts = {"name", "cost", "points", "symbols", "points_per", "stand_in"}
            assert card.model_dump(include=facts) == given.buildings[key].model_dump(include=facts)
    assert {(deck.boats["boat_1"].value, deck.boats["boat_2"].value) for deck in decks} == {
        (7, 3),
        (7, 4),
        (7, 5),
    }
    assert decks[0] == plausible_deck(given, 0, 0) != plausible_deck(given, 1, 0)
    assert decks[0].buildings != decks[3].buildings
