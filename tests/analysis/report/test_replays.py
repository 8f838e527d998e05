"""Real games, as their replays explain them."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from analysis.report.replay_text import as_json, as_text
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.examples import TYPICAL, ExampleGame
from sim.games.table import Arm, Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.replays import replay_game
from sim.play.runs import plan_run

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
def test_every_purchase_sale_and_repayment_has_a_reason(game, policies):
    replay = played(game, policies)
    deals = [step for step in replay.steps if re.search(r"(Buys|Sells|Repays) (?!nothing)", step.text)]
    assert deals and all(step.reason for step in deals)
    assert as_text(replay).count("Why: ") >= len(deals)


@pytest.mark.parametrize(("game", "unit"), [("le-havre", "francs"), ("harbour", "points")])
def test_the_last_step_names_the_winner(game, unit):
    replay = played(game)
    seat = replay.wins.index(1)
    assert not any(step.ending for step in replay.steps[:-1])
    assert f"Seat {seat} ({replay.labels[seat]}) wins" in replay.steps[-1].ending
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


@pytest.mark.parametrize(
    ("game", "card_id", "at_round"),
    [
        ("le-havre", "building_firm_b1", 0),
        ("le-havre", "cokery", 0),
        ("harbour", "inn", 1),
        ("harbour", "inn", 3),
    ],
)
def test_the_key_move_is_the_gift(game, card_id, at_round):
    replay = played(game, ("tuned",) * 2, (Arm("gift", card_id, at_round=at_round),))
    card, scores = replay.table.card(card_id), replay.scores
    example = ExampleGame(card, TYPICAL, True, 2, 0, 1, 0, "", 1, 1, scores, scores, replay.steps, ["a", "b"])
    told = re.compile(f"(study (gives|gave) seat 0 the|is given) {card.name}")
    assert [example_replay(example).key_step] == [
        index for index, step in enumerate(replay.steps) if told.search(step.text)
    ]
