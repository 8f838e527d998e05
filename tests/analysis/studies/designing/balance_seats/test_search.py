"""The search, against made-up games in which each piece adds a known strength to its seat."""

import math

from analysis.stats.estimates import Estimate
from analysis.studies.balance_seats.gifts import Gift
from analysis.studies.balance_seats.results import Shares
from analysis.studies.balance_seats.search import Stock, search


def searched(strengths, worth, money=None, tries=120):
    """`strengths` is by player count, and `worth` by good. Gives the first even gift, and all tried."""
    asked = []

    def judge(gift):
        asked.append(gift)
        added = [sum(worth[good] for good in pieces) for pieces in gift.pieces]
        odds = {len(row): [math.exp(a + b) for a, b in zip(row, added, strict=False)] for row in strengths}
        return Shares(gift, {n: [Estimate.exact(x / sum(row)) for x in row] for n, row in odds.items()}, 1)

    found = search(len(strengths[-1]), Stock(list(worth), money, most=12), judge, tries)
    gift = next((shares.gift for shares in found if shares.is_even), None)
    return gift and [gift.goods(seat) for seat in range(len(gift.pieces))], asked


def test_money_is_preferred_to_one_good_that_would_do():
    # 3 points from even are 0.12 of strength between two seats, so 4 coins leave too much of 0.75.
    assert searched([(0.75, 0)], {"gem": 0.75, "coin": 0.15}, money="coin")[0] == [{}, {"coin": 5}]


def test_with_no_money_the_fewest_pieces_are_preferred():
    assert searched([(0.8, 0)], {"fish": 0.2, "gem": 0.8})[0] == [{}, {"gem": 1}]


def test_much_money_gives_way_to_few_goods():
    assert searched([(2, 0)], {"coin": 0.17, "gem": 1}, money="coin")[0] == [{}, {"gem": 2}]


def test_the_first_seat_is_given_goods_if_it_is_behind():
    assert searched([(0, 1, 0.5)], {"fish": 0.5})[0] == [{"fish": 2}, {}, {"fish": 1}]


def test_goods_are_mixed_where_each_alone_is_too_coarse():
    assert searched([(1.7, 0)], {"fish": 0.7, "wood": 1.0})[0] == [{}, {"fish": 1, "wood": 1}]


def test_one_gift_serves_several_player_counts():
    assert searched([(0.5, 0), (1, 0.5, 0)], {"fish": 0.5})[0] == [{}, {"fish": 1}, {"fish": 2}]


def test_counts_that_need_different_gifts_end_the_search_without_one():
    gift, asked = searched([(1, 0), (0, 1, 0)], {"fish": 0.3, "wood": 0.4}, tries=60)
    assert gift is None and len(asked) == len(set(asked)) == 60


def test_the_search_ends_when_nothing_is_left_to_try():
    gift, asked = searched([(9, 0)], {"fish": 0.1})
    assert gift is None and asked[-1] == Gift(((), ("fish",) * 12))
