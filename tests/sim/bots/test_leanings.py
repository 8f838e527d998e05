"""Bots follow their policy's rules, as the table of moves shows."""

import random
from dataclasses import replace

import polars as pl
import pytest

from sim.bots.rules import Rule
from sim.contract import ILLEGAL
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play import batch as batches
from sim.play.batch import Batch, play
from sim.play.position import Position
from sim.play.recording import move_rows, round_rows
from tests.sim.games.harbour import test_generated_abilities as harbour_decks
from tests.sim.games.le_havre import generated_abilities as le_havre_decks

each_bot = pytest.mark.parametrize("bot", ["tuned", "expert"])
OPTIONS = {"le-havre": {"more_specials": True}, "harbour": {"high_tide": True, "characters": True}}
DECKS = {"le-havre": le_havre_decks, "harbour": harbour_decks}
FREE_MOVES = {"le-havre": ("buy", "sell", "repay"), "harbour": ()}  # which take the place of no other


def table_of(game, players=3):
    return Table(load_rulebook(game, options={"high_tide": True} if game == "harbour" else {}), players)


def ruled(table, bot, *rules):
    return replace(load_policy(bot, table), rules=tuple(Rule(**rule) for rule in rules))


def played(table, policy, games, field="tuned"):
    """The tables of moves and rounds, with `policy` in one seat and `field` in the others."""
    lineup = (policy, *[load_policy(field, table)] * (table.players - 1))
    batch = Batch(table, lineup, 1, 0, games, record=True)
    results = play(batch)
    assert ILLEGAL not in results.games["status"]
    own = (pl.col("seat") == pl.col("game") % table.players).alias("own")
    return move_rows(batch, results).with_columns(own), round_rows(batch, results).with_columns(own)


def share_owning(rounds, cards):
    last = rounds.filter("own", pl.col("round") == pl.col("round").max().over("game"))
    return sum(bool(set(owned) & set(cards)) for owned in last["cards"].to_list()) / last.height


@each_bot
def test_never_build_before_round_5_is_obeyed_and_binds_no_other_seat(bot):
    table = table_of("le-havre")
    moves, _ = played(table, ruled(table, bot, {"never": "build", "until_round": 4}), 60)
    first = dict(moves.filter(kind="build").group_by("own").agg(pl.col("round").min()).iter_rows())
    assert first == {True: 5, False: 1}


@pytest.mark.parametrize(
    ("bot", "options", "games"), [("tuned", {}, 1800), ("expert", {"length": "short"}, 500)]
)
def test_a_seat_that_prefers_to_build_the_colliery_and_a_wharf_owns_them_more_often(bot, options, games):
    """Among its equals. At these tables the Colliery's gain is some three standard errors above the bar."""
    table = Table(load_rulebook("le-havre", options=options), 3)
    rule = {"prefer": "build", "card": ["colliery", "wharf"], "by": 15}
    usual, keen = (played(table, ruled(table, bot, *rules), games, bot)[1] for rules in ([], [rule]))
    for cards in (["colliery"], ["wharf_12", "wharf_17"]):
        assert share_owning(keen, cards) > share_owning(usual, cards) + 0.1


@each_bot
@pytest.mark.parametrize(
    ("game", "kind", "card"),
    [
        ("le-havre", "take", None),
        ("le-havre", "use", "fishery"),
        ("le-havre", "build", "wooden_ship"),
        ("le-havre", "buy", None),
        ("le-havre", "sell", None),
        ("le-havre", "repay", None),
        ("harbour", "use", ["inn", "pub", "ranch", "quarry", "abbey", "library"]),
        ("harbour", "buy", ["inn", "pub", "ranch", "quarry", "abbey", "library"]),
        ("harbour", "hire", None),
    ],
)
def test_a_preference_makes_its_moves_more_common_and_one_below_0_rarer(bot, game, kind, card):
    table, counts = table_of(game), []
    for by in (-20, 20):
        policy = ruled(table, bot, {"prefer": kind, "card": card, "by": by})
        moves = played(table, policy, 12)[0].filter("own", kind=kind)
        counts.append(sum(breaks(table, policy.rules, *move) for move in named(moves)))
    assert counts[1] > 1.5 * counts[0]


@each_bot
@pytest.mark.parametrize("game", OPTIONS)
def test_rules_that_never_apply_change_no_game(bot, game):
    table = table_of(game)
    idle = [{"never": kind, "from_round": 900} for kind in table.definition.heuristic.rule_kinds]
    idle.append({"prefer": "use", "card": "not_in_play", "by": 50})
    plain, with_rules = (played(table, ruled(table, bot, *rules), 12)[0] for rules in ([], idle))
    assert plain.equals(with_rules)


def test_rules_are_packed_once_for_all_seats_styles_and_batches(monkeypatch):
    table, calls, real = table_of("le-havre", 4), [], batches.pack_policy_rules
    monkeypatch.setattr(batches, "pack_policy_rules", lambda *given: calls.append(1) or real(*given))
    policy = ruled(table, "tuned", {"never": "sell"}, {"prefer": "use", "card": "wharf", "by": 2})
    for _ in range(3):
        packed = batches.pack_policies(table, (policy,) * 4)
    assert len(calls) == 1 and len(packed) > 4
    assert (packed["rules_of_card"][:, table.named_cards["wharf"]] == 0b10).all()


def named(moves):
    return moves.select("round", "kind", "card", "at").iter_rows()


def breaks(table, rules, round_number, kind, card, at):
    """Whether a rule is about the move. In Le Havre, a move also uses the building that it comes through."""
    done = [(kind, card), *([("use", at)] if at and table.game == "le-havre" else [])]
    names = table.named_cards
    return any(
        (rule.from_round or 0) <= round_number <= (rule.until_round or round_number)
        and kind == rule.kind
        and (not rule.card or card in [table.cards[i].id for name in rule.card for i in names.get(name, ())])
        for rule in rules
        for kind, card in done
    )


def random_bans(dice, table):
    names = table.definition.card_names(table.rulebook)
    for kind in dice.choices(table.definition.heuristic.rule_kinds, k=dice.randint(1, 4)):
        cards = [name for name, card in names.items() if kind in card.kinds]
        some = dice.sample(cards, len(cards) // dice.choice([2, 3, 8])) if dice.random() < 0.7 else []
        first, last = dice.choice([None, 2, 5]), dice.choice([None, 5, 9])
        yield {"never": kind, "card": some or None, "from_round": first, "until_round": last}


def check_it_had_no_choice(table, policy, seed, deal):
    position, ids = Position(table, seed, deal), {card.index: card.id for card in table.cards}

    def is_forbidden(move):
        kind, card, at = position.name(move)
        return breaks(table, policy.rules, position.state.round_number, kind, ids.get(card), ids.get(at))

    while not position.is_over:
        move = position.advise(policy)[0][0]
        if is_forbidden(move):
            legal = position.legal_moves()
            others = [one for one in legal if position.name(one)[0] not in FREE_MOVES[table.game]]
            assert all(map(is_forbidden, others)), (deal, position.state.moves, position.name(move))
        position.play(move)


@each_bot
@pytest.mark.parametrize("game", OPTIONS)
@pytest.mark.parametrize("seed", range(12))
def test_random_bans_are_obeyed_unless_no_other_move_is_legal(bot, game, seed):
    dice = random.Random(seed)
    if seed % 3:
        table = Table(load_rulebook(game, options=OPTIONS[game]), 1 + seed % 4)
    else:
        table = DECKS[game].generated_table(1 + seed)
    policy = ruled(table, bot, *random_bans(dice, table))
    batch = Batch(table, (policy,) * table.players, seed, 0, 6, record=True)
    results = play(batch)
    assert ILLEGAL not in results.games["status"]
    # The rules, and not the player, repay the loans that are left at the end.
    is_settling = (pl.col("kind") == "repay") & (pl.col("step") == pl.col("step").max().over("game"))
    games = move_rows(batch, results).filter(~is_settling).partition_by("game")
    doubtful = [one for one in games if any(breaks(table, policy.rules, *move) for move in named(one))]
    for moves in doubtful[:1]:
        check_it_had_no_choice(table, policy, seed, moves["game"][0])


@each_bot
@pytest.mark.parametrize(("game", "kinds"), [("le-havre", ["take", "use"]), ("harbour", ["use", "hire"])])
def test_a_bot_that_may_do_nothing_still_moves(bot, game, kinds):
    table = table_of(game)
    moves, _ = played(table, ruled(table, bot, *({"never": kind} for kind in kinds)), 3)
    assert moves.filter("own", pl.col("kind").is_in(kinds))["game"].n_unique() == 3
