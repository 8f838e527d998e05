import shutil

import pytest

from sim.bots.kinds import BOT_KINDS
from sim.errors import InputError
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, read_policy_file, shipped_policies, shipped_tunings
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.toml_files import read_toml
from tests import toy_game, toy_policies


@pytest.fixture
def shipped(monkeypatch, tmp_path):
    return toy_policies.install(monkeypatch, tmp_path)


def load(folder, text, players=3):
    (folder / "mine.toml").write_text(f'game = "toy"\n{text}')
    return load_policy(folder / "mine.toml", toy_game.toy_table(players))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", 3.5),
        ('kind = "tuned"', 3.5),
        ('kind = "greedy"', 0),
        ('base = "picky"', 6.5),
        ("weights.least_profit = 1\ntables.2.least_profit = 2", 1),
        ("weights.least_profit = 1\ntables.3.least_profit = 2", 2),
        ("hold.least_profit = 4\ntables.3.least_profit = 2", 4),
    ],
)
def test_later_sources_win(shipped, text, expected):
    assert load(shipped, text).weights == {"least_profit": expected}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tables.5.least_profit = 1", "tables.5: unknown table"),
        ("tables.3_players.least_profit = 1", "nearest valid name is '3'"),
        ("tables.2.least_profits = 1", "tables.2.least_profits: unknown weight"),
        ("weights.least_profit = 21", "from -20 to 20"),
        ("format = 3\nnew_key = 1", "newer format 3"),
        ('base = "tunde"', "nearest valid name is 'tuned'"),
        ('base = "mine"', "its own base"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(shipped, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load(shipped, text)


STYLED = "tables.3.least_profit = 1\nstyles.3.miser = { share = 0.25, least_profit = 20 }\n"


def test_a_style_belongs_to_its_table_and_takes_its_share_from_the_usual_one(shipped):
    policy = load(shipped, STYLED)
    assert policy.shares == [0.75, 0.25]
    assert [style.weights["least_profit"] for style in policy.each_style()] == [1, 20]
    assert load(shipped, STYLED, players=2).shares == [1]


def test_a_policy_keeps_the_styles_of_its_base_until_it_makes_them_alike(shipped):
    (shipped / "styled.toml").write_text(f'game = "toy"\n{STYLED}')
    assert load(shipped, 'base = "styled"').shares == [0.75, 0.25]
    for change in ("weights", "tables.3", "hold"):
        assert load(shipped, f'base = "styled"\n{change}.least_profit = 4').all_weights == [
            {"least_profit": 4}
        ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("styles.3.a.least_profit = 1", "styles.3.a.share: give the style's share"),
        ("styles.3.a.share = 1.5", "styles.3.a.share: .*from 0 to 1"),
        ("styles.3.a.share = 0.6\nstyles.3.b.share = 0.6", "styles.3: the shares add up to 1.2"),
        ("styles.3.a = { share = 0.5, least_profits = 1 }", "styles.3.a.least_profits: unknown weight"),
        ("styles.9.a.share = 0.5", "styles.9: unknown table"),
        ("\n".join(f"styles.3.{name}.share = 0" for name in "abcdef"), "at most 5 styles"),
    ],
)
def test_a_bad_style_is_refused(shipped, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load(shipped, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", 1),
        ("weights.least_profit = 2", 2),
        ("tables.3.least_profit = 5", 5),
        ("hold.least_profit = 4", 4),
    ],
)
def test_a_tuning_lies_over_the_base_and_under_the_file(shipped, tmp_path, text, expected):
    (shipped.parent / "tuning").mkdir()
    (shipped.parent / "tuning" / "found.toml").write_text(f'game = "toy"\n{STYLED}')
    policy = load(tmp_path, f'tuning = "found"\n{text}')
    assert policy.weights == {"least_profit": expected}
    assert policy.shares == ([1] if text else [0.75, 0.25])
    assert list(read_policy_file(tmp_path / "mine.toml", toy_game.toy_table(3)).tables) == ["3"]
    with pytest.raises(InputError, match=r"mine\.toml: .*unknown tuning 'fuond'.*'found'"):
        load(tmp_path, 'tuning = "fuond"')


@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_a_shipped_policy_is_advice_that_plays_the_same_when_copied_elsewhere(tmp_path, game):
    table, tunings = Table(load_rulebook(game), 4), shipped_tunings(game)
    assert tunings and tunings.keys() <= shipped_policies(game).keys()
    for name, path in shipped_policies(game).items():
        advice = read_toml(path)
        assert not advice.keys() & {"weights", "tables"} and not any(advice.get("styles", {}).values())
        assert advice.get("made_by", {}).keys() == {f"network_{key}" for key in advice.get("networks", {})}
        assert advice.get("tuning") == (name if name in tunings else None)
        assert load_policy(shutil.copy(path, tmp_path), table) == load_policy(name, table)
    for path in tunings.values():
        assert read_toml(path).keys() <= {"format", "game", "weights", "tables", "styles", "made_by"}


@pytest.mark.parametrize("line", ["", "format = 1", "format = 2"])
def test_a_file_of_any_format_keeps_its_weights_and_lies_over_todays_base(tmp_path, caplog, line):
    table, path = Table(load_rulebook("le-havre"), 2), tmp_path / "mine.toml"
    path.write_text(f'{line}\ngame = "le-havre"\nweights.cash_until = 0.5')
    assert load_policy(path, table).weights == {**load_policy("tuned", table).weights, "cash_until": 0.5}
    assert not caplog.text


@pytest.mark.parametrize("kind", BOT_KINDS)
@pytest.mark.parametrize("game", ["le-havre", "harbour"])
def test_a_file_with_only_a_kind_is_the_shipped_bot_of_that_kind(tmp_path, game, kind):
    table, path = Table(load_rulebook(game), 3), tmp_path / "mine.toml"
    path.write_text(f'game = "{game}"\nkind = "{kind}"')
    assert load_policy(path, table).play_key == load_policy(kind, table).play_key
