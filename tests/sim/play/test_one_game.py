import random
from copy import deepcopy

import pytest

import sim
from sim.contract import MOVE_KINDS

SHORT, HIGH_TIDE = {"length": "short"}, {"high_tide": True}
EXTRAS = {"characters": True, "promos": True, "bonus_cards": True, "inland_traders": True}
TABLES = [
    *(("le-havre", players, {} if players == 1 else SHORT) for players in range(1, 6)),
    *(("harbour", players, options) for players, options in enumerate(({}, EXTRAS, HIGH_TIDE, HIGH_TIDE), 1)),
]


def named(game, words):
    (move,) = (move for move in game.moves() if str(move) == words)
    return move


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
@pytest.mark.parametrize("policy", ["tuned", "expert"])
def test_following_a_policy_s_advice_plays_its_game(name, players, options, policy):
    seed = players + len(policy)
    game = sim.new_game(name, players=players, seed=seed, options=options)
    while not game.over:
        assert game.seat in range(players)  # never the Training Dummy's
        moves, ratings = zip(*game.advice(policy), strict=True)
        assert list(ratings) == sorted(ratings, reverse=True)
        game.play(moves[0])
    rows = sim.simulate(name, players, 1, seed, policy, options=options, threads=1)
    assert game.scores == rows["score"].to_list()
    assert (game.seat, game.moves(), game.advice(policy)) == (None, [], [])
    with pytest.raises(ValueError, match="The game is over"):
        game.play(moves[0])


@pytest.mark.parametrize("base", ["tuned", "expert"])
@pytest.mark.parametrize(("name", "kind", "options"), [("le-havre", "build", SHORT), ("harbour", "buy", {})])
def test_advice_follows_a_policy_s_rules(tmp_path, name, kind, options, base):
    policy, rule = tmp_path / "late.toml", f'[[rules]]\nnever = "{kind}"\nuntil_round = 4\n'
    policy.write_text(f'format = 2\ngame = "{name}"\nbase = "{base}"\n{rule}')
    game, kinds = sim.new_game(name, 2, 1, options=options), []
    while not game.over:
        advised = [move for move, _ in game.advice(policy)]
        kinds += [{move.kind for move in advised}] * bool(advised[0].kind)
        game.play(advised[0])
    moves = sim.simulate(name, 2, 1, 1, policy, options=options, threads=1, table="moves")
    assert game.scores == sim.simulate(name, 2, 1, 1, policy, options=options, threads=1)["score"].to_list()
    early = moves.filter(moves["round"] <= 4, moves["is_action"]).height
    assert kind not in set().union(*kinds[:early]) and kind in set().union(*kinds)


def test_a_forbidden_move_that_expert_weighed_is_no_advice(tmp_path):
    policy = tmp_path / "sailor.toml"
    policy.write_text('format = 2\ngame = "harbour"\nbase = "expert"\n[[rules]]\nnever = "use"\n')
    game = sim.new_game("harbour", 3, 5, options=HIGH_TIDE)
    for _ in range(30):
        moves, ratings = zip(*game.advice(policy), strict=True)
        assert min(ratings) > -1000 and "use" not in [move.kind for move in moves[1:]]
        game.play(moves[0])


@pytest.mark.parametrize(
    ("name", "options"), [("le-havre", SHORT), ("harbour", EXTRAS), ("harbour", HIGH_TIDE)]
)
def test_in_random_play_moves_have_distinct_words_and_all_advice_can_be_played(name, options):
    game, dice = sim.new_game(name, 2, 3, options=options), random.Random(0)
    for _ in range(60):
        moves = game.moves()
        assert len({str(move) for move in moves}) == len(set(moves)) == len(moves)
        assert {move.kind for move in moves} <= {None, *MOVE_KINDS}
        advised = [move for move, _ in game.advice("expert")]
        for move in advised:
            game.copy().play(move)
        game.play(dice.choice(dice.choice([moves, advised])))


def test_a_move_has_the_kind_and_card_of_the_table_of_moves():
    game = sim.new_game("le-havre", 2, seed=1)
    seen = []
    for words in ("Take 2 wood", "Buy the Building Firm B1 for 4 francs", "End the turn"):
        seen.append((named(game, words).kind, named(game, words).card))
        game.play(named(game, words))
    for words in ("Take 2 clay", "End the turn"):
        game.play(named(game, words))
    building = named(game, "At the Building Firm B1: build the Marketplace from 2 wood")
    assert [*seen, (building.kind, building.card)] == [
        ("take", None), ("buy", "building_firm_b1"), (None, None), ("build", "marketplace"),
    ]  # fmt: skip


def test_a_copy_goes_its_own_way_and_takes_the_same_moves():
    game = sim.new_game("le-havre", 2, seed=1)
    before, scores = game.moves(), game.scores
    for twin in (game.copy(), deepcopy(game), sim.new_game("le-havre", 2, seed=1)):
        assert twin.moves() == before
        twin.play(named(game, "Take 2 francs"))
        assert twin.scores == [scores[0] + 2, scores[1]]
    assert (game.moves(), game.scores) == (before, scores)
    assert deepcopy({"game": game, "untried": before})["untried"] == before


def test_a_stale_or_foreign_move_is_refused_and_changes_nothing():
    game = sim.new_game("le-havre", 2, seed=1)
    stale = named(game, "Take 2 wood")
    for words in ("Take 2 clay", "End the turn", "Take 3 fish", "End the turn"):
        game.play(named(game, words))
    before = game.moves()
    assert "Take 4 wood" in map(str, before) and stale not in before
    for move in (stale, sim.new_game("harbour", 2).moves()[0], "Take 4 wood", 0, None, (before[0], 1.0)):
        with pytest.raises(ValueError, match=r"moves\(\)"):
            game.play(move)
    assert (game.seat, game.moves()) == (0, before)


def test_a_variant_applies():
    game = sim.new_game("le-havre", 2, variant={"seats": {"second": {"goods": {"franc": 3}}}})
    assert game.scores == [5, 8]


@pytest.mark.parametrize(
    "wrong",
    [
        {"game": "havre"}, {"players": 6}, {"players": "2"}, {"seed": -1}, {"seed": 1.5}, {"variant": 3},
        {"variant": "gone.toml"}, {"options": {"lenght": "short"}},
    ],
)  # fmt: skip
def test_bad_arguments_are_refused_as_simulate_refuses_them(wrong):
    given = {"game": "le-havre", "players": 2} | wrong
    with pytest.raises(ValueError) as expected:
        sim.simulate(games=1, **given)
    with pytest.raises(ValueError) as found:
        sim.new_game(**given)
    assert str(found.value) == str(expected.value)


def test_an_unknown_adviser_is_refused():
    game = sim.new_game("harbour", 2)
    with pytest.raises(ValueError, match="nearest valid name is 'expert'"):
        game.advice("expret")
    with pytest.raises(ValueError, match="policy: must be the name or file of a policy"):
        game.advice(3)
