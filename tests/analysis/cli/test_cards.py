import io
import sys

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from analysis.cli import main
from analysis.report.card_export.export import exported
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_cards_read_back_unchanged_give_the_same_games(game, tmp_path, capsys):
    shipped = sim.simulate(game, players=3, games=12, seed=1)
    for name in ("cards.toml", "cards.csv", "CARDS.XLSX"):
        assert main(["cards", game, "--out", str(tmp_path / name)]) == 0
        assert main(["check", str(tmp_path / name)]) == 0
        assert "It changes nothing." in capsys.readouterr().out
        assert_frame_equal(sim.simulate(game, players=3, games=12, seed=1, variant=tmp_path / name), shipped)


def test_an_edited_file_is_overwritten_only_on_request(tmp_path, capsys):
    out = tmp_path / "cards.xlsx"
    command = ["cards", "harbour", "--out", str(out)]
    assert [main(command), main(command)] == [0, 0]
    edits = exported(load_rulebook("harbour", {"boats": {"boat_1": {"value": 9}}}), ".xlsx")
    out.write_bytes(edits)
    assert main(command) == 2
    assert "--replace" in capsys.readouterr().err
    assert out.read_bytes() == edits
    assert main([*command, "--replace"]) == 0


def test_another_suffix_is_refused(tmp_path, capsys):
    assert main(["cards", "harbour", "--out", str(tmp_path / "cards.pdf")]) == 2
    assert ".toml, .csv, .xlsx" in capsys.readouterr().err


def test_check_says_what_a_table_changes_once_it_knows_the_game(tmp_path, capsys):
    (path := tmp_path / "mine.csv").write_text("id,value\ncolliery,20\n")
    assert main(["check", str(path)]) == 2
    assert "--game" in capsys.readouterr().err
    assert main(["check", str(path), "--game", "le-havre"]) == 0
    assert capsys.readouterr().out.splitlines()[1:3] == ["  Colliery: value changes from 10 to 20.", ""]


def test_check_refuses_a_variant_that_nobody_can_play(tmp_path, capsys):
    removals = "".join(f"card_{number}.removed = true\n" for number in range(1, 21))
    (path := tmp_path / "mine.toml").write_text(f'game = "le-havre"\n[rounds]\n{removals}')
    assert main(["check", str(path)]) == 2
    assert "no round card" in capsys.readouterr().err


def test_check_lists_a_policys_problems_or_its_differences(toy_files, tmp_path, capsys):
    (path := tmp_path / "mine.toml").write_text('game = "toy"\n[tables.3]\nleast_profit = 7\n')
    assert main(["check", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["  least_profit = 7 (players: 3)"]

    path.write_text('game = "toy"\n[styles.2.miser]\nshare = 0.25\nleast_profit = 20\n')
    assert main(["check", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["  other styles: 'miser' 25% (players: 2)"]

    path.write_text('game = "toy"\nkind = "tund"\n[weights]\nleast_proft = 1\n[hold]\nleast_profit = 99\n')
    assert main(["check", str(path)]) == 2
    places = [line.split("mine.toml: ")[1].split(": ")[:2] for line in capsys.readouterr().err.splitlines()]
    assert places == [["line 2", "kind"], ["line 4", "weights.least_proft"], ["line 6", "hold.least_profit"]]


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path, monkeypatch):
    variant = tmp_path / "renamed.toml"
    variant.write_text('game = "le-havre"\n[buildings.bank]\nname = "Crédit"\n', encoding="utf-8")
    shown = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(shown, encoding="ascii", write_through=True))
    assert main(["check", str(variant)]) == 0
    assert b"Cr\\xe9dit" in shown.getvalue()


STEERING = "Pub \\u001b[31mRED\\u0007\\u009b\\nsecond line"


def test_no_name_steers_the_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cards = "".join(
        f'[buildings.{card}]\nname = "{STEERING}"\n' for card in load_rulebook("harbour").buildings
    )
    (tmp_path / "names.toml").write_text(f'game = "harbour"\n{cards}')
    (tmp_path / "bot.toml").write_text(f'game = "harbour"\nname = "{STEERING}"\n')
    (tmp_path / "bad.toml").write_text(f'game = "harbour"\n"{STEERING}" = 1\n')
    run = "run harbour --players 2 --games 1 --threads 1 --variant names.toml --policy bot.toml --out run"
    for command in ("check names.toml", "check bot.toml", "check bad.toml", run, "replay run --game 0"):
        assert main(command.split()) == (2 if "bad" in command else 0)
        printed = "".join(capsys.readouterr())
        assert ("RED" in printed or command == run) and "\nsecond" not in printed
        assert printed.replace("\n", "").isprintable()


def test_check_lists_all_that_is_unusual_about_a_new_card(tmp_path, capsys):
    (path := tmp_path / "new.csv").write_text(
        "id,name,value,price,sellable,players_short,entry\nrope_walk,Rope Walk,8,8,no,none,1 food or 1 franc"
    )
    assert main(["check", str(path), "--game", "le-havre"]) == 0
    assert "entry (1 food or 1 franc), sellable no, players_short none." in capsys.readouterr().out


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_polars_reads_an_export_as_it_stands(game):
    unpriced = {"options": {"more_specials": True}, "ships": {"steel": {"price": "none"}}}
    for variant in (None, unpriced) if game == "le-havre" else (None,):
        rulebook = load_rulebook(game, variant)
        rows = pl.read_csv(exported(rulebook, ".csv"))
        assert rows.filter(table="buildings").height == len(rulebook.buildings)
