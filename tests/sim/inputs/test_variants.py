import pytest

from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.changes import changes_between
from sim.inputs.rulebooks import load_rulebook


@pytest.fixture
def load(tmp_path):
    def load(text, game="le-havre", encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return load_rulebook(game, tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_toml_saved_on_windows_loads(encoding, load):
    rulebook = load('[buildings.colliery]\r\nname = "Café"\r\nvalue = 20.0\r\n', encoding=encoding)
    assert (rulebook.buildings["colliery"].name, rulebook.buildings["colliery"].value) == ("Café", 20)


def test_an_effect_of_the_same_kind_changes_key_by_key_and_goods_are_replaced(load):
    smokehouse = load("[buildings.smokehouse]\naction.get = { meat = 1 }").buildings["smokehouse"]
    assert (smokehouse.action.get, smokehouse.action.give, smokehouse.action.limit) == (
        {"meat": 1},
        {"fish": 1},
        6,
    )


def test_an_effect_of_another_kind_starts_afresh(load):
    rulebook = load('[buildings.smokehouse]\naction = { kind = "gain", get = { fish = 1 } }\nprice = "none"')
    assert rulebook.buildings["smokehouse"].action.text() == "Gain 1 fish."
    assert rulebook.buildings["smokehouse"].price is None


def test_only_changed_and_added_cards_are_marked_as_the_variants(load):
    rulebook = load(
        "[buildings.colliery]\nvalue = 20\n[buildings.sawmill]\nvalue = 14\n"
        '[buildings.kiosk]\nname = "Kiosk"\nvalue = 2\nprovenance = "confirmed"'
    )
    assert {key for key, card in rulebook.buildings.items() if card.provenance == "variant"} == {
        "colliery",
        "kiosk",
    }


def test_a_stand_in_stays_one_until_the_owner_says_it_is_the_printed_card():
    def boat(**changes):
        return Table(load_rulebook("harbour", {"boats": {"boat_1": changes}}, {"high_tide": True}), 3).card(
            "boat_1"
        )

    assert boat().stand_in
    assert boat(value=13).stand_in
    assert "variant" in boat(value=13).provenance
    for printed in (boat(value=13, provenance="printed"), boat(value=13, stand_in=False)):
        assert (printed.stand_in, printed.provenance) == (False, "printed")


def test_every_problem_is_given_at_once_with_its_line(load):
    text = '''game = "le-havre"
[buildings.colliery]
note = """
value = 1
"""
vaule = 3
price = -1
build = { wod = 2 }
[buildings.sawmil]
value = 3
[buildings.bakehouse.action]
limit = true
[buildings.fishery]
action = { kind = "gian" }
[lone]
'''
    with pytest.raises(InputError) as refusal:
        load(text)
    starts = [
        "line 6: buildings.colliery.vaule: unknown key. The nearest valid name is 'value'.",
        "line 7: buildings.colliery.price: must be from 0 to 999, not -1.",
        "line 8: buildings.colliery.build.wod: unknown name. The nearest valid name is 'wood'.",
        "line 9: buildings.sawmil: unknown id (a new card needs a name). "
        "The nearest valid name is 'sawmill'.",
        "line 12: buildings.bakehouse.action.limit: must be a number, not true.",
        "line 14: buildings.fishery.action.kind: 'gian' is not a kind of effect. "
        "The nearest valid name is 'gain'.",
        "line 15: lone: unknown key. The nearest valid name is 'loan'.",
    ]
    lines = [line.split("mine.toml: ")[1] for line in str(refusal.value).splitlines()]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[loan]\nrepay = ", "not valid TOML"),
        ("[loan]\nrepay = 0,5\n", "line 2.*decimal with a point"),
        ("game = \u201cle-havre\u201d", "line 1.*straight quotes"),
        ("[options]\nlength = short", "line 2.*Text needs quotes"),
        ('[options]\nlength = "shrot"', "line 2: options.length: .*nearest valid name is 'short'"),
        ("[loan]\nrepay = nan", "line 2: loan.repay: must be a number"),
        ("[loan]\nrepay = 1" + "0" * 30, "line 2: loan.repay: must be from 0 to 99"),
        ("buildings = 3", "line 1: buildings: must be a table"),
        ("[[buildings.colliery]]", "line 1: buildings.colliery: must be a table"),
        ('[buildings."My Mill"]\nname = "Mill"\nvalue = 1', "line 1: .*not allowed as an id"),
        ('[buildings.mill]\nname = "Mill"', "line 1: buildings.mill.value: this key is missing"),
        ("[buildings.sawmil]\nremoved = true", "line 1: .*nearest valid name is 'sawmill'"),
        ("format = 2\nunheard_of = 1", "line 1: format: .*Upgrade portsim to use it.$"),
        ('game = "harbour"\n[boats.boat_1]', "line 1: game: it is for 'harbour', not for 'le-havre'.$"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("\n" * 10_001, "limit of 10,000 lines"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("".join(f'[buildings.b{i}]\nname = "B"\nvalue = 1\n' for i in range(129)), "limit is 128 cards"),
        ("".join(f'[buildings.b{i}]\nname = "B"\nvalue = 1\n' for i in range(60)), "must be at most 128"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_cause(text, message, load):
    with pytest.raises(InputError, match=message):
        load(text)


def test_changes_are_told_in_words(load):
    rulebook = load(
        "[buildings]\ncolliery.value = 20\nbakehouse.action.give = { grain = 2 }\nsawmill.removed = true\n"
        'kiosk = { name = "Kiosk", value = 2, build = { wood = 1 } }\n[loan]\nheavy_interest = 2'
    )
    assert {change.sentence for change in changes_between(load_rulebook("le-havre"), rulebook)} == {
        "Colliery: value changes from 10 to 20.",
        'Bakehouse: action.give changes from "1 grain" to "2 grain".',
        "Sawmill is removed from the buildings.",
        "Kiosk is added to the buildings: value 2, build (1 wood).",
        "loan.heavy_interest changes from none to 2.",
    }
    assert changes_between(rulebook, rulebook) == []
