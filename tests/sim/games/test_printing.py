"""Cards as they would be printed, and `check` reading them back."""

import pytest

from analysis.cli import main
from sim.games import definition_of
from sim.games.printing import printed_card
from sim.inputs.changes import changed_cards
from sim.inputs.rulebooks import load_rulebook

MILL = {
    "name": "Rope Mill", "value": 7, "price": 9, "build": {"wood": 2, "iron": 1},
    "entry": {"food": 2, "franc": 1}, "type": "industrial", "hammers": 2,
    "players": [4, 5], "players_short": [],
    "action": {"kind": "convert", "give": {"grain": 1}, "get": {"franc": 1.5}, "limit": 4},
    "abilities": [{"when": "another player buys", "card": "bank", "get": {"franc": 3}, "players": [5]}],
}  # fmt: skip


def test_a_building_shows_all_that_is_on_it():
    rulebook = load_rulebook("le-havre", {"buildings": {"mill": MILL}})
    assert printed_card(rulebook, "buildings", "mill").lines == [
        "Rope Mill",
        "Standard building, no. 15.",
        "Price: 9 francs.",
        "Value: 7 francs.",
        "Built from: 2 wood and 1 iron.",
        "Entry: 2 food or 1 franc.",
        "Type: industrial.",
        "Symbols: 2 hammers.",
        "Standard game: only with 4 and 5 players.",
        "Shortened game: left out.",
        "Up to 4 times, turn 1 grain into 1.5 francs. Round the gains down. "
        "When another player buys the Bank, only with 5 players: gain 3 francs.",
    ]


@pytest.mark.parametrize(("game", "options"), [("le-havre", {"more_specials": True}), ("harbour", {})])
def test_every_shipped_card_can_be_printed_in_play_or_not(game, options):
    rulebook = load_rulebook(game, None, options)
    for table in definition_of(game).printers:
        for card_id, source in getattr(rulebook, table).items():
            card = printed_card(rulebook, table, card_id)
            assert card.name and card.facts and card.text.endswith(".")
            assert not set("_{}") & set("".join(card.lines))
            assert ("stand-in" in card.lines[0]) == getattr(source, "stand_in", False)


@pytest.mark.parametrize(
    ("game", "table", "card_id", "edit", "shown"),
    [
        ("le-havre", "buildings", "marketplace", {"action": {"solo_limit": 3}}, "at most 3"),
        ("le-havre", "buildings", "town_hall", {"action": {"per_public": 5}}, "5 francs per public building"),
        ("le-havre", "ships", "iron", {"capacity": 7}, "7 goods"),
        ("le-havre", "rounds", "card_8", {"ship_value": 33}, "33 francs"),
        ("harbour", "buildings", "brewery", {"cost": 13}, "$13"),
        ("harbour", "boats", "boat_1", {"value": 9}, "$9"),
        ("harbour", "characters", "fisherman", {"ability": {"count": 3}}, "3 more"),
    ],
)
def test_an_edit_shows_on_its_card_alone(game, table, card_id, edit, shown):
    before, after = load_rulebook(game), load_rulebook(game, {table: {card_id: edit}})
    assert changed_cards(before, after) == [(table, card_id)]
    old, new = (" ".join(printed_card(rulebook, table, card_id).lines) for rulebook in (before, after))
    assert shown in new and shown not in old


def test_an_edit_of_a_card_that_an_option_brings_in_shows_that_card_alone():
    after = load_rulebook(
        "le-havre", {"options": {"more_specials": True}, "buildings": {"ranch": {"value": 1}}}
    )
    assert changed_cards(load_rulebook("le-havre"), after) == [("buildings", "ranch")]


def test_what_no_player_would_see_changes_no_card():
    edits = {"bank": {"intended": True}, "church": {"removed": True}}
    after = load_rulebook(
        "le-havre", {"buildings": edits, "options": {"more_specials": True}, "loan": {"repay": 6}}
    )
    assert changed_cards(load_rulebook("le-havre"), after) == []


def test_check_reads_back_new_and_changed_cards(tmp_path, capsys):
    cards = '[boats.ark]\nname = "Ark"\nvalue = 8\npay_any = 5\n[buildings.brewery]\ncost = 13\n'
    (path := tmp_path / "mine.toml").write_text(f'game = "harbour"\n{cards}')
    assert main(["check", str(path)]) == 0
    printed, rulebook = (
        [line.strip() for line in capsys.readouterr().out.splitlines()],
        load_rulebook("harbour", path),
    )
    for card in (("boats", "ark"), ("buildings", "brewery")):
        lines = printed_card(rulebook, *card).lines
        assert printed[printed.index(lines[0]) :][: len(lines)] == lines
