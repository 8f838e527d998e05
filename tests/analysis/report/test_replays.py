"""Real games, as their replays explain them."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from analysis.report import exhibits
from analysis.report.page import replay_page
from analysis.report.replay_text import as_json, as_text
from analysis.report.replays import packed
from sim.games.table import Arm, Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.replays import replay_game
from sim.play.runs import plan_run
from sim.wording import PLACES
from tests.analysis.report.browser import opened

BOTS = ("expert", "greedy", "tuned", "rollout")
GAMES = ["le-havre", "harbour"]


@cache
def played(game, policies=BOTS, arms=(), seed=1):
    run = plan_run(Table(load_rulebook(game), len(policies)), policies, games=1, seed=seed)
    return replay_game(replace(run.batch(range(1)), arms=arms))


@pytest.mark.parametrize(
    ("game", "bot", "meaning"),
    [
        ("le-havre", "expert", "In francs: the final lead .* expects"),
        ("le-havre", "greedy", "In francs: what each move adds at face value"),
        ("le-havre", "tuned", "In francs: what each move adds at the bot's own prices"),
        ("le-havre", "rollout", "In francs: the final lead .* played out, plus 0.5 times"),
        ("harbour", "expert", "In points: the final lead .* expects"),
        ("harbour", "tuned", "In points: .* worth after each move, at its own prices.$"),
        ("harbour", "rollout", "In points: .* plays the closest out"),
    ],
)
def test_ratings_say_their_unit_and_meaning(game, bot, meaning):
    replay = played(game)
    steps = [step for step in replay.steps if replay.policies[step.seat] == bot and step.alternatives]
    assert re.match(meaning, steps[0].ratings)
    assert all(step.ratings for step in steps)


def test_le_havre_s_ratings_change_their_meaning_near_the_end():
    replay = played("le-havre")
    ratings = [(replay.policies[step.seat], step.ratings) for step in replay.steps if step.alternatives]
    assert "what each move adds" in [text for bot, text in ratings if bot == "expert"][-1]


def test_le_havre_s_ratings_say_when_tuned_played_its_last_turns_out():
    # A turn with one clear best move is not played out, so one game may have none.
    games = [played("le-havre", ("tuned", "tuned"), seed=seed) for seed in range(4)]
    planned = [
        ["if nobody else moved" in step.ratings for step in game.steps if step.alternatives] for game in games
    ]
    assert any(any(steps) for steps in planned)
    assert not any(any(steps[: len(steps) // 2]) for steps in planned)


@pytest.mark.parametrize("game", GAMES)
def test_the_marked_rating_is_that_of_the_move_made(game):
    steps = [step for step in played(game).steps if step.alternatives]
    marked = [step for step in steps if step.chosen is not None]
    assert len(marked) > 0.9 * len(steps) and any(step.chosen for step in marked)
    for step in marked:
        label = step.alternatives[step.chosen][0]
        subject = re.sub(
            r"^(Take|Go to|Evict the visitor of|\w+) | (to buy|and use it|and build.*|\(second.*)$", "", label
        )
        assert subject in step.text + step.reason


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("policies", [BOTS, ("random", "tuned")])
def test_every_purchase_sale_repayment_and_second_build_has_a_reason(game, policies):
    replay = played(game, policies)
    deals = [
        step for step in replay.steps if re.search(r"(Buys|Sells|Repays|Also builds) (?!nothing)", step.text)
    ]
    assert deals and all(step.reason for step in deals)
    assert as_text(replay).count("Why: ") >= len(deals)


@pytest.mark.parametrize(("game", "unit"), [("le-havre", "francs"), ("harbour", "points")])
def test_the_last_step_names_the_winner(game, unit):
    replay = played(game)
    seat = replay.wins.index(1)
    assert not any(step.ending for step in replay.steps[:-1])
    assert f"The {PLACES[seat]} player ({replay.labels[seat]}) wins" in replay.steps[-1].ending
    assert replay.steps[-1].ending.endswith(f"with {max(replay.scores)} {unit}.")


def test_a_solo_game_says_whether_the_dummy_was_beaten():
    replay = played("harbour", ("tuned",))
    assert ("beats the Training Dummy" in replay.steps[-1].ending) == bool(replay.wins[0])


def test_text_counts_francs_in_the_plural_and_marks_stand_ins():
    assert not re.search(r"\b([02-9]|\d\d+) franc\b|†", as_text(played("le-havre")))
    replay = played("harbour")
    names = json.loads(as_json(replay, None))["stand_ins"]
    bought = [label for labels in replay.steps[-1].holdings for label in labels if label in names]
    assert bought and all(f"{name}†" in as_text(replay) for name in bought)


@pytest.mark.parametrize("game", GAMES)
def test_people_read_no_seat_numbers_while_json_keeps_them(game):
    replay = played(game)
    page = json.dumps(packed(exhibits.Replay("id", "title", replay.steps)))
    assert not re.search(r"(?i)seats? \d", as_text(replay) + page)
    assert "Fourth player" in as_text(replay) and "Fourth player" in page
    assert {step["seat"] for step in json.loads(as_json(replay, None))["steps"]} == {0, 1, 2, 3}


@pytest.mark.parametrize("game", GAMES)
def test_a_card_with_a_visitor_is_known_as_the_card_that_it_is(game):
    for step in played(game).steps:
        labels = [label for area in (*step.holdings, *step.board.values()) for label in area]
        assert set(step.visited) == {label for label in labels if label.endswith(" here)")}
        assert not any("player" in card.label for card in step.visited.values())


@pytest.mark.parametrize(
    ("game", "arm", "told"),
    [
        ("le-havre", Arm("gift", "building_firm_b1"), "gives the first player the Building Firm B1"),
        ("le-havre", Arm("gift", "cokery"), "gives the first player the Cokery"),
        (
            "le-havre",
            Arm("cash_instead", "cokery", amount=9),
            "gives the town the Cokery, gives the first player 9 francs and bars .* from owning",
        ),
        (
            "le-havre",
            Arm("ban_own", "colliery", about_to="gain"),
            r"bars the \w+ player from owning the Colliery",
        ),
        (
            "le-havre",
            Arm("ban_use", "colliery", about_to="use"),
            "bars the first player from using the Colliery",
        ),
        (
            "le-havre",
            Arm("nudge", "building_firm_b1", amount=7),
            "makes the first player rate .* 7 francs higher",
        ),
        ("le-havre", Arm("force", "colliery"), "makes the first player use the Colliery"),
        ("harbour", Arm("gift", "inn", at_round=1), "gives the first player Inn"),
        (
            "harbour",
            Arm("cash_instead", "inn", amount=6, at_round=3),
            r"removes Inn and gives the first player a voucher for \$6",
        ),
        (
            "harbour",
            Arm("nudge", "inn", amount=2, at_round=2),
            "makes the first player rate .* 2 points higher",
        ),
    ],
)
def test_an_arm_is_told_once_and_the_moves_before_it_are_the_baseline_s(game, arm, told):
    plain, replay = played(game, ("tuned",) * 2), played(game, ("tuned",) * 2, (arm,))
    [key] = [index for index, step in enumerate(replay.steps) if step.intervened]
    assert re.search(f"The study {told}", replay.steps[key].text)
    assert as_text(replay).count("The study") == 1 and replay.labels == plain.labels
    assert [step.text for step in replay.steps[:key]] == [step.text for step in plain.steps[:key]]
    assert key == 0 or replay.steps[key].text.startswith(plain.steps[key].text)


def test_a_purchase_for_an_action_that_is_then_not_taken_says_so():
    steps = [step for seed in range(4) for step in played("le-havre", ("expert",) * 2, seed=seed).steps]
    plans = [(step, after) for step, after in pairwise(steps) if step.reason.startswith("It wants to use it")]
    dropped = [step for step, after in plans if after.text.startswith("Takes")]
    assert dropped and all("better action" in step.reason for step in dropped)
    assert not all("better action" in step.reason for step, _ in plans)


def test_the_page_shows_no_gain_of_a_card_that_a_disc_leaves_or_enters(tmp_path):
    steps = played("le-havre", ("tuned",) * 2).steps
    key = next(
        index
        for index, (before, step) in enumerate(pairwise(steps), 1)
        if before.visited.keys() - step.visited.keys() and re.match(r"Uses [^.]*\. Gains", step.text)
    )
    path = tmp_path / "replay.html"
    path.write_text(replay_page(exhibits.Replay("id", "title", steps, key_step=key)), encoding="ascii")
    with opened(path) as page:
        changed = " ".join(page.locator(".chip.changed").all_text_contents())
        cards = [card.label for step in steps[key - 1 : key + 1] for card in step.visited.values()]
        assert changed and not any(card in changed for card in cards)
        assert page.locator(".disc.changed").all_text_contents() == [f"{PLACES[steps[key].seat]} player"]
        page.evaluate("openViewer(document.querySelector('.viewer'), 3)")
        assert f"move 3 of {len(steps)}" in page.locator(".now").text_content()


def test_a_ban_on_a_card_about_to_be_bought_names_its_buyer():
    plain = played("harbour", ("tuned",) * 2)
    purchase = next(step for step in plain.steps if step.reason and step.seat == 1)
    card = next(card for card in plain.table.cards if f"uys {card.name} (" in purchase.text)
    replay = played("harbour", ("tuned",) * 2, (Arm("ban_own", card.id, about_to="gain"),))
    key = plain.steps.index(purchase) - 1
    ban = f"The study bars the second player from buying {card.name}."
    assert replay.steps[key].text == f"{plain.steps[key].text} {ban}"
