"""Forms, the design file and the list of cards, without a server."""

import io
import tomllib
from copy import deepcopy
from types import SimpleNamespace

import pytest

from analysis.report.card_export.export import exported
from analysis.workbench import commands, editing, forms, published
from analysis.workbench.design import Design, without_credits
from analysis.workbench.jobs import Jobs
from analysis.workbench.server import templates
from analysis.workbench.view import View
from benchmark.served import form_in
from sim.errors import InputError
from sim.games import GAMES
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook

FINDINGS = """subject,players,measure,estimate,low,high,role,probable_role
colliery,2,fair_price,21.8,18,25,,
colliery,4,fair_price,18.2,15,21,,
colliery,2,gain_when_taken,40,34,46,,
colliery,4,gain_when_taken,30,23,35,,
colliery,2,worth,45,35,56,must-have,
colliery,4,worth,38,31,46,unclear,healthy
bank,4,fair_price,24,22,26,,
bank,4,gain_when_taken,0.2,-1,1,,
card_20,4,fair_price,9,8,10,,
"""


@pytest.fixture
def design(tmp_path):
    return Design(tmp_path, "le-havre")


def view_of(design, tab="buildings", item="colliery", **given):
    return View(design, Jobs(design.path.parent), tab, item, given)


def shown(view, region):
    return templates.get_template("regions.html").render(view=view, names=[region])


def shown_form(view):
    return form_in(shown(view, "fields")) | {"seen": view.part_stamp}


def edit(design, typed, tab="buildings", item="colliery"):
    return editing.edit(view_of(design, tab, item, **shown_form(view_of(design, tab, item)) | typed))


def layout_of(view):
    records = [field for field in view.form.walk() if field.shape.form in ("record", "kinds") and field.value]
    return tuple((field.name, field.value.get("kind"), *field.value) for field in records)


def places_in(view):
    cards = [(table, key) for table in view.shape.tables for key in getattr(view.rulebook, table)]
    return [*cards, *(("rules", key) for key in view.rule_groups)]


@pytest.mark.parametrize("game", GAMES)
def test_every_sort_of_card_and_rule_comes_back_from_its_form_unchanged(tmp_path, game):
    design = Design(tmp_path, game)
    if game == "le-havre":
        edit(design, {"card.more_specials": "on"}, "rules", "options")
    views = [view_of(design, tab, item) for tab, item in places_in(view_of(design))]
    # Of the cards that differ only in their goods and numbers, one is enough.
    for view in {layout_of(view): view for view in views}.values():
        tab, item = view.tab, view.item
        held = getattr(design.rulebook, item) if tab == "rules" else getattr(design.rulebook, tab)[item]
        read = type(held).model_validate(forms.read(view.part_shape, shown_form(view)))
        assert without_credits(read.model_dump(mode="json")) == without_credits(view.part), item


@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_menu_offers_can_be_shown_and_read(tmp_path, game):
    view = view_of(Design(tmp_path, game))
    shape = view.part_shape
    draft = forms.draft_of(shape, next(iter(view.rulebook.buildings.values())).model_dump(mode="json"))
    forms.reshape(forms.Field(shape, draft), "add", "card.abilities", "")
    choices = [
        ("add", "card.abilities.0", key) for key in forms.Field(shape, draft).nearest(("abilities", 0)).menu
    ]
    action = forms.Field(shape, draft).nearest(("action",))
    choices += [
        ("kind" if action.kinds else "add", "card.action", kind) for kind in action.kinds or action.menu
    ]
    assert len(choices) > 25
    for choice in choices:
        view = view_of(view.design, item="new")
        view.typed = deepcopy(draft)
        forms.reshape(forms.Field(shape, view.typed), *choice)
        assert view.typed != draft or choice[2] == draft["action"]["kind"]
        read = forms.read(shape, shown_form(view))
        assert read == view.typed or choice[2] == "card", choice  # whose empty text is read as none


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"card.value": "1000"}, "card.value"),
        ({"card.value": ""}, "card.value"),
        ({"card.value": "2.5"}, "card.value"),
        ({"card.name": " "}, "card.name"),
        ({"card.action.get.coal": "-1"}, "card.action.get.coal"),
    ],
)
def test_a_mistake_is_named_at_its_field_and_is_not_saved(design, typed, field):
    assert list(edit(design, typed).mistakes) == [field]
    assert not design.path.exists()


@pytest.mark.parametrize(("game", "card"), [("le-havre", "colliery"), ("harbour", "abbey")])
def test_a_new_ability_is_no_mistake_until_it_is_filled_in_wrongly(tmp_path, game, card):
    design = Design(tmp_path, game)
    added = edit(design, {"how": "add", "field": "card.abilities"}, item=card)
    assert added.is_unfinished and not design.path.exists()
    assert 'class="prompt"' in shown(added, "fields") and "mistake" not in shown(added, "status")
    wrong = editing.edit(view_of(design, item=card, **shown_form(added) | {"card.abilities.0.get.fish": "x"}))
    assert not wrong.is_unfinished and "mistake" in shown(wrong, "status")


def test_the_design_is_a_variant_and_a_card_typed_back_is_the_shipped_one(design):
    edit(design, {"card.value": "20"})
    colliery = load_rulebook("le-havre", design.path).buildings["colliery"]
    assert (colliery.value, colliery.provenance) == (20, "variant")
    edit(design, {"card.value": "10"})
    assert load_rulebook("le-havre", design.path) == load_rulebook("le-havre")


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("le-havre", "buildings"),
        ("le-havre", "rounds"),
        *(("harbour", one) for one in ("buildings", "boats", "characters")),
    ],
)
def test_a_new_card_gets_an_id_that_no_card_has(tmp_path, game, table):
    design = Design(tmp_path, game)
    keys = [editing.add(view_of(design, table, "", name=name)).item for name in ("Bank", "Bank", "港")]
    assert keys == ["bank_2", "bank_3", "card"]
    assert set(keys) <= set(getattr(load_rulebook(game, design.path), table))


def test_a_new_card_of_harbour_is_listed_despite_a_search_and_can_be_edited(tmp_path):
    design = Design(tmp_path, "harbour")
    assert "Net Loft" in shown(editing.add(view_of(design, item="", name="Net Loft", search="abbey")), "list")
    edit(design, {"how": "add", "field": "card.action", "choice": "gain_slot"}, item="net_loft")
    edit(design, {"card.action.0.slot": "4", "card.points": "7"}, item="net_loft")
    card = load_rulebook("harbour", design.path).buildings["net_loft"]
    assert (card.points, card.action[0].slot) == (7, 4)


def test_a_card_that_an_option_leaves_out_offers_to_turn_it_on(tmp_path):
    design = Design(tmp_path, "harbour")
    view = view_of(design, tab="boats", item="boat_1")
    assert "do=turn_on" in shown(view, "side")
    editing.turn_on(view)
    assert load_rulebook("harbour", design.path).options.high_tide
    assert "do=turn_on" not in shown(view_of(design, tab="boats", item="boat_1"), "side")


def test_an_expansion_card_is_listed_and_can_be_edited_once_its_option_is_on(design):
    view = view_of(design, item="blast_furnace")
    assert view.listing.rows["blast_furnace"].status == ""
    assert "do=turn_on" in shown(view, "side") and not view_of(design).missing_option
    editing.turn_on(view)
    edit(design, {"card.value": "33"}, item="blast_furnace")
    saved = load_rulebook("le-havre", design.path)
    assert saved.options.more_specials and saved.buildings["blast_furnace"].value == 33


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [("-1", "5", "below 0"), ("1000", "5", "above 999"), ("1.5", "5", "whole"), ("5", "5", "different")],
)
def test_a_range_that_cannot_be_played_starts_no_job(design, first, last, cause):
    with pytest.raises(InputError, match=cause):
        commands.sweep(view_of(design, **{"number": "value", "from": first, "to": last}))
    assert not design.folder.exists()


def test_undo_and_redo_walk_through_every_edit_even_one_from_outside(design):
    edit(design, {"card.value": "20"})
    design.path.write_text(design.path.read_text().replace("20", "30"))
    edit(design, {"card.value": "40"})
    values = []
    for step in [design.undo] * 3 + [design.redo] * 3:
        step()
        values.append(design.rulebook.buildings["colliery"].value)
    assert values == [30, 20, 10, 20, 30, 40]
    assert design.can_undo and not design.can_redo


def test_an_edit_keeps_the_comments_and_the_shelved_cards_of_the_file(design):
    design.path.write_text('# Why\n[buildings.idea]\nname = "Idea"  # later\nvalue = 3\nremoved = true\n')
    edit(design, {"card.value": "20"})
    text = design.path.read_text()
    assert all(kept in text for kept in ("# Why", "# later", "Idea"))
    assert design.rulebook.buildings["colliery"].value == 20


def test_an_edit_of_a_card_that_changed_meanwhile_waits_for_a_decision(design):
    stale = shown_form(view_of(design)) | {"card.price": "5"}
    edit(design, {"card.value": "30"}, item="bank")
    edit(design, {"card.value": "20"})
    refused = editing.edit(view_of(design, **stale))
    assert refused.is_in_conflict and design.rulebook.buildings["colliery"].value == 20
    assert refused.disputed == ["value", "price"]
    editing.edit(view_of(design, **stale, instead_of=refused.part_stamp))
    cards = design.rulebook.buildings
    assert (cards["colliery"].value, cards["colliery"].price, cards["bank"].value) == (10, 5, 30)


def test_a_file_that_was_spoilt_outside_is_left_alone_until_it_is_undone(design):
    edit(design, {"card.value": "20"})
    form = shown_form(view_of(design))
    design.path.write_text("value = = 3")
    assert "line 1" in view_of(design).fault
    with pytest.raises(InputError):
        editing.edit(view_of(design, **form))
    editing.undo(view_of(design))
    assert design.rulebook.buildings["colliery"].value == 20
    editing.redo(view_of(design))
    assert design.path.read_text() == "value = = 3"


def test_an_option_brings_its_cards_and_leaves_the_edited_one_behind(design):
    usual = set(design.rulebook.buildings)
    edit(design, {"card.more_specials": "on"}, "rules", "options")
    added = sorted(set(design.rulebook.buildings) - usual)
    edit(design, {"card.value": "33"}, item=added[0])
    edit(design, {"card.more_specials": ""}, "rules", "options")
    assert len(added) > 1 and set(design.rulebook.buildings) - usual == {added[0]}
    edit(design, {"card.more_specials": "on"}, "rules", "options")
    assert [change.key for change in view_of(design).changes] == ["more_specials", "value"]


def test_a_stand_in_stays_one_until_its_owner_says_otherwise(tmp_path):
    design = Design(tmp_path, "harbour")
    left = len(view_of(design).stand_ins)
    edit(design, {"card.value": "3"}, "boats", "boat_1")
    assert len(view_of(design).stand_ins) == left
    edit(design, {"card.stand_in": ""}, "boats", "boat_1")
    edit(design, {"card.name": "Seagull"}, "boats", "boat_1")
    assert len(view_of(design).stand_ins) == left - 1
    assert design.rulebook.boats["boat_1"].provenance == "printed"


@pytest.mark.parametrize("suffix", editing.SUFFIXES)
def test_a_file_comes_in_alone_or_over_the_design(design, suffix):
    content = exported(load_rulebook("le-havre", {"loan": {"repay": 7}}), suffix)
    edit(design, {"card.value": "20"})
    for on_top, keys in (("on", ["value", "repay"]), ("", ["repay"])):
        upload = SimpleNamespace(filename=f"mine{suffix}", file=io.BytesIO(content))
        editing.bring_in(view_of(design, file=upload, on_top=on_top))
        assert [change.key for change in view_of(design).changes] == keys


def test_a_bad_file_is_refused_by_its_own_name_and_row(design):
    upload = SimpleNamespace(filename="mine.csv", file=io.BytesIO(b"id,value\ncolliery,lots\n"))
    with pytest.raises(InputError, match=r"^mine\.csv: row 2"):
        editing.bring_in(view_of(design, file=upload))
    assert not design.path.exists()


@pytest.fixture
def figures(tmp_path, monkeypatch):
    (tmp_path / "le-havre-buildings").mkdir()
    (tmp_path / "le-havre-buildings" / "findings.csv").write_text(FINDINGS)
    monkeypatch.setattr(published, "reports_folder", lambda: tmp_path)
    published.published.cache_clear()
    yield
    published.published.cache_clear()


def test_the_list_has_the_published_figures_by_player_count(design, figures):
    listing = view_of(design).listing
    colliery = listing.rows["colliery"]
    assert [row.id for row in listing.shown("", "-worth")[:2]] == ["bank", "colliery"]
    assert (colliery.gain, colliery.roles) == (35, {"must-have": [2], "healthy": [4]})
    assert colliery.is_probably("healthy") and not colliery.is_probably("must-have")
    assert [row.id for row in listing.shown("MUST-have coal", "name")] == ["colliery"]
    for_two = view_of(design, players="2").listing
    assert for_two.rows["colliery"].gain == 40
    assert {row.id for row in for_two.shown("", "name")} == {
        card.id for card in Table(design.rulebook, 2).cards if card.table == "buildings"
    }


def test_a_gain_of_nothing_has_no_sign(design, figures):
    assert '"centre">+35<' in shown(view_of(design), "row")
    assert '"centre">0<' in shown(view_of(design, item="bank"), "row")


def test_a_column_without_figures_is_left_out(design, figures, tmp_path):
    assert "sort-gain" in shown(view_of(design), "list")
    (tmp_path / "harbour-buildings").mkdir()
    (tmp_path / "harbour-buildings/findings.csv").write_text(
        FINDINGS.replace("colliery", "abbey").replace("gain_when_taken", "other")
    )
    harbour = shown(view_of(Design(tmp_path, "harbour")), "list")
    assert "sort-role" in harbour and "sort-gain" not in harbour


def test_an_edited_card_has_no_published_figures_nor_has_a_ship_of_an_edited_type(design, figures):
    assert view_of(design, "rounds").listing.rows["card_20"].figures
    edit(design, {"card.hammers": "2"})
    edit(design, {"card.energy": "9"}, "ships", design.rulebook.rounds["card_20"].ship)
    rows = view_of(design).listing.rows | view_of(design, "rounds").listing.rows
    assert [bool(rows[key].figures) for key in ("colliery", "card_20", "bank")] == [False, False, True]


def test_the_wheel_carries_every_report_that_the_list_reads():
    root = published.reports_folder().parent
    project = tomllib.loads((root / "pyproject.toml").read_text())
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    paths = [path.relative_to(root).as_posix() for game in GAMES for path in published.findings_of(game)]
    assert paths and all(carried.get(path) == f"analysis/workbench/{path}" for path in paths)


def test_a_good_card_whose_action_is_unused_is_idle_as_in_the_report():
    cards = published.published("le-havre", frozenset())
    assert (cards["church"][4].role, cards["diner"][4].role) == ("idle", "dead")
