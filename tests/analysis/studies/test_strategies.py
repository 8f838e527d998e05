from collections import Counter
from itertools import chain
from unittest.mock import patch

import polars as pl
import pytest

from analysis.cli import main
from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.lab.trial import Trial
from analysis.report.document import plain
from analysis.stats.estimates import Estimate
from analysis.studies.strategies.measure.card_use import card_use, card_use_findings
from analysis.studies.strategies.measure.mixed_fields import lineups
from analysis.studies.strategies.measure.seat_checks import check_seats, seats_among_experts
from analysis.studies.strategies.measure.standings import play_pairings, standings_of
from analysis.studies.strategies.results import Habit
from analysis.studies.strategies.sizes import Sizes
from analysis.studies.strategies.study import study
from analysis.studies.strategies.write.card_use import card_use_part
from analysis.studies.strategies.write.habits import differences
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner
from tests import toy_game, toy_policies
from tests.analysis.report.browser import check_page
from tests.analysis.report.summaries import check_summary


@pytest.fixture(autouse=True)
def shipped(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bold.toml").write_text('game = "toy"\nname = "<b>x</b>"\nweights.least_profit = 4.5')
    (tmp_path / "rash.toml").write_text('game = "toy"\nweights.least_profit = -1')
    return toy_policies.install(monkeypatch, tmp_path / "configs")


def studied(**settings):
    return study(Experiment(Settings(load_rulebook("toy"), **{"players": (3,), "deals": 200} | settings)))


def verdicts(findings, measure):
    return dict(findings.filter(measure=measure).select("subject", "verdict").iter_rows())


def test_the_command_writes_a_study_folder_with_the_known_order(tmp_path, capsys):
    assert (
        main(["study", "strategies", "toy", "--out", "out", "--deals", "150", "--policy", "bold.toml"]) == 0
    )
    assert "With 2, 3 or 4 players the best named strategy is <b>x</b>." in capsys.readouterr().out
    findings = pl.read_csv(tmp_path / "out" / "findings.csv")
    for players in (2, 3, 4):
        shares = findings.filter(measure="win_share", players=players).sort("estimate")
        assert shares["subject"].to_list()[:2] == ["miser", "picky"]
        assert findings.filter(measure="seat_win_share", players=players)["estimate"].sum() == pytest.approx(
            1
        )
        best = shares.filter(pl.col("subject") != "tuned").row(-1, named=True)
        assert best["verdict"] == "best"
        mixed = findings.filter(measure="mixed_win_share", players=players).sort("estimate")
        assert mixed["estimate"].mean() == pytest.approx(1 / players)
        assert mixed.select("subject", "verdict").row(0) == ("miser", "below even")
        miser = {row["measure"]: row for row in findings.filter(subject="miser", players=players).to_dicts()}
        assert (miser["moves_buy"]["estimate"], miser["moves_buy"]["verdict"]) == (0, "less")
        assert miser["turn_share_take"]["estimate"] == 1
        picky = findings.filter(
            pl.col("measure").str.starts_with("acquired_"), subject="picky", players=players
        )
        assert picky.filter(pl.col("estimate") > 0)["measure"].to_list() == ["acquired_hut_7"]
    assert "0.0 purchases" in (tmp_path / "out" / "report.md").read_text(encoding="utf-8")
    check_page(tmp_path / "out" / "report.html")
    check_summary(tmp_path / "out")


@pytest.mark.parametrize(("entrants", "players", "tables"), [(6, 4, 15), (24, 5, 48), (9, 4, 45), (2, 5, 2)])
def test_mixed_fields_seat_every_entrant_equally_often(entrants, players, tables):
    names = [f"bot {number}" for number in range(entrants)]
    chosen = lineups(names, players, seed=0)
    assert len(chosen) == tables and {len(set(lineup)) for lineup in chosen} == {min(entrants, players)}
    assert Counter(chain(*chosen)) == dict.fromkeys(names, tables * players // entrants)


def test_at_the_quick_depth_only_the_pairings_with_tuned_get_every_deal():
    settings = Settings(load_rulebook("toy"), players=(2,))
    rows = standings_of(play_pairings(Experiment(settings), Sizes(settings))).pairings
    deals = {(row["subject"], row["field"]): row["deals"] for row in rows}
    assert deals["picky", "tuned"] == deals["tuned", "miser"] == 2 * deals["picky", "miser"] == 500


def test_a_strategy_is_described_by_its_clearest_differences_from_tuned():
    def habits(name, *figures):
        return [Habit(name, 4, *about, Estimate.exact(size), verdict) for *about, size, verdict in figures]

    figures = [
        ("moves", "hire", "hiring", 4, "more", 1),
        ("gains", "boats", "boats", 4, "more", 1),
        ("moves", "use", "visits", 30, "too close to call", 10),
        ("moves", "buy", "buying", 3.01, "less", 3.04),
        ("first_round", "boats", "boats", 2, "less", 3),
        ("acquired", "mill", "Mill", 0.9, "more", 0.25),
    ]
    own, usual = (
        habits("sea_dog", *(one[:5] for one in figures)),
        habits("tuned", *((*one[:3], one[5], "") for one in figures)),
    )
    assert plain(differences(own, usual)) == (
        "sea dog: 4.0 hires (1.0) and the first boat in round 2.0 (3.0). It gains Mill 0.90 times (0.25)."
    )
    assert plain(differences(own[2:4], usual)) == "sea dog: no clear difference."


def test_the_order_of_policy_flags_changes_nothing():
    one, other = (studied(policies=("bold.toml", "rash.toml")[::step], deals=30) for step in (1, -1))
    assert one.findings.equals(other.findings)
    assert one.headlines == other.headlines
    assert {"<b>x</b>", "rash"} < set(one.findings["subject"])


def test_a_sound_bot_is_not_exploited_and_the_first_seat_is_favoured():
    findings = studied(deals=400).findings
    assert findings.filter(measure="exploit_gain")["high"].item() < 0.05
    assert (
        verdicts(findings, "seat_win_share")["seat_0"] == "too strong"
    )  # it has the first pick of each card
    ladder = verdicts(findings, "ladder_win_share")
    assert (ladder["tuned"], ladder["rollout"]) == (
        "stronger",
        "too close to call",
    )  # the toy never looks ahead


def test_a_planted_weakness_is_found_and_put_in_words(shipped):
    (shipped / "tuned.toml").write_text('game = "toy"\nkind = "tuned"\nweights.least_profit = 8')
    report = studied()
    assert verdicts(report.findings, "exploit_gain") == {"best_response": "exploit"}
    assert plain(report.headlines[0]).startswith("One way to play is too strong, picky with 3 players")
    assert "“tuned” can be exploited. With 3 players" in " ".join(map(plain, report.headlines))
    bullets = [plain(item) for block in report.blocks() for item in getattr(block, "items", ())]
    (change,) = [text for text in bullets if "least_profit" in text]
    assert change.startswith("It lowers least_profit from 8 to") and "Alone, that helps" in change
    assert "Profit that a card must bring" in change


def seat_checks(depth, variant=None, **options):
    """For two tuned players of High Tide, whose first seat is taken to be too strong."""
    rulebook = load_rulebook("harbour", variant, {"high_tide": True, **options})
    settings = Settings(rulebook, players=(2,), deals=1000, depth=depth)
    seats = [{"subject": "seat_0", "players": 2, "estimate": 0.6, "verdict": "too strong"}]
    with patch.object(Settings, "among_experts", lambda settings: settings):
        rows = check_seats(Experiment(settings), Sizes(settings), seats)
    return {row["measure"]: row for row in rows if row["subject"] != "seat_1"}


def test_harbours_first_seat_is_fair_under_the_other_reading_so_no_goods_are_tried(monkeypatch):
    monkeypatch.undo()
    rows = seat_checks("full")
    assert set(rows) == {"seat_win_share_other_reading"}
    assert rows["seat_win_share_other_reading"]["estimate"] == pytest.approx(0.5, abs=0.02)
    assert rows["seat_win_share_other_reading"]["change"] == "the game ends with the round"


def test_experts_play_every_game_that_advice_on_seats_rests_on(monkeypatch):
    monkeypatch.undo()
    bots, play = set(), ThreadRunner.map
    monkeypatch.setattr(
        ThreadRunner,
        "map",
        lambda runner, batches: play(
            runner, (bots.update(one.name for one in batch.lineup) or batch for batch in batches)
        ),
    )
    rulebook = load_rulebook("harbour", options={"high_tide": True})
    settings = Settings(rulebook, players=(4,), deals=100, policies=("greedy",))
    experiment, sizes = Experiment(settings), Sizes(settings)
    assert seats_among_experts(experiment, sizes)[4, 0].wins.low > 1 / 4
    seats = [{"subject": "seat_0", "players": 4, "estimate": 0.4, "verdict": "too strong"}]
    assert "gifts_tried" in {row["measure"] for row in check_seats(experiment, sizes, seats)}
    assert bots == {"expert"}


def test_a_planted_head_start_is_undone_and_that_is_confirmed(monkeypatch):
    monkeypatch.undo()
    rows = seat_checks("quick", {"seats": {"first": {"goods": {"fish": 3, "wood": 3}}}}, finish_round=True)
    assert rows["seat_win_share_other_reading"]["change"] == "every other player gets a last turn"
    assert rows["gifts_tried"]["verdict"] == "confirmed"
    assert rows["seat_win_share_with_goods"]["change"] == "drop the seats' extra goods"
    assert rows["seat_win_share_with_goods"]["estimate"] == pytest.approx(0.5, abs=0.02)


def bought_as_used(batch, results):
    cards = results.cards.T
    return {"came_up": cards["appeared_round"] > 0, "used": cards["seat_gained_round"] > 0}


def test_a_card_that_only_rollout_uses_is_flagged():
    table = toy_game.toy_table(2)
    experiment, field = Experiment(Settings(table.rulebook)), toy_game.toy_policy(least_profit=6)
    rollout, tuned = (
        experiment.play(Trial(table, (seat, field), 0, describe=bought_as_used, with_cards=True), 400)
        for seat in (toy_game.toy_policy(least_profit=4), field)
    )
    uses = card_use([rollout], [tuned])
    assert verdicts(pl.DataFrame(card_use_findings(uses)), "used_by_tuned") == {
        "hut_4": "missed by tuned",
        "hut_5": "missed by tuned",
        "hut_6": "used by tuned",
        "hut_7": "used by tuned",
    }
    assert "Hut 4" in card_use_part(uses, [table]).limits[0]


def test_the_smallest_study_claims_no_winner():
    report = studied(deals=2)
    assert "Whether a strategy dominates is too close to call" in " ".join(map(plain, report.headlines))
    assert "best" not in set(report.findings["verdict"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--only mizer", "'miser'"),
        ("--only tuned", "only entrant"),
        ("--policy rollout", "--deals 20"),
        ("--policy nowhere.toml", "cannot be read"),
    ],
)
def test_bad_input_is_refused_before_the_folder_is_made(tmp_path, capsys, flags, message):
    assert main(["study", "strategies", "toy", "--out", "out", *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
