"""What must hold in every position of Harbour, and the scores worked out from the rulebook alone."""

from collections import Counter

from sim.games.harbour.cards.codes import SYMBOLS
from sim.games.harbour.cards.goods import unpacked
from sim.games.harbour.cards.market import ORDERS
from sim.games.harbour.rules.packing import boards_in_play
from sim.games.harbour.rules.state import FIRST_BOARD, MAX_TASKS

RULE_SETS = [
    {},
    {"high_tide": True},
    {"characters": True, "promos": True, "bonus_cards": True, "inland_traders": True, "dummy": False},
    {"high_tide": True, "characters": True, "promos": True, "first_game": True, "finish_round": True},
]
GOODS = ("fish", "wood", "stone", "livestock")


def members(mask):
    return [index for index in range(63) if int(mask) >> index & 1]


def faces(rulebook):
    """The card models, by the kernels' numbers for them."""
    boards = dict(enumerate(boards_in_play(rulebook).values(), FIRST_BOARD))
    return dict(enumerate(rulebook.buildings_in_play().values())) | boards


def lasting(card):
    rules = [ability.rule for ability in getattr(card, "abilities", [])]
    return [*rules, card.ability] if hasattr(card, "ability") else rules


def check_position(table, game):
    rules, cards = table.packed_rules[0], faces(table.rulebook)
    seats = range(rules.seats)
    assert 0 <= game.market < len(ORDERS) and 0 <= game.tasks < MAX_TASKS

    owned = [members(game.owned[seat]) for seat in seats]
    sites = members(game.centre) + [site for line in owned for site in line]
    assert sorted(sites) == members(game.in_play), "a site is in the centre or in one player's line"
    placed = [game.card_at[site] for site in sites if site >= rules.seats]
    placed += [
        *game.deck[: game.deck_size],
        *game.discards[: game.discard_count],
        *game.shown[: game.shown_count],
    ]
    placed += [card for seat in seats for card in game.aside[seat, : game.set_aside[seat]]]
    assert len(set(placed)) == len(placed), "no card is in two places"
    assert set(placed) <= set(range(rules.buildings))
    assert len(placed) >= rules.buildings - 1, "only a study's removal takes a card out"
    assert len(members(game.centre)) <= rules.centre_size

    boats = members(game.free_boats) + [boat for seat in seats for boat in members(game.hired[seat])]
    assert len(set(boats)) == len(boats), "no boat is in two places"
    assert rules.boats_dealt - 1 <= len(boats) <= rules.boats_dealt + 2

    values = [boat.value for boat in table.rulebook.boats_in_play().values()]
    for seat in seats:
        assert game.stock[seat] >= 0 and all(0 <= n <= 6 for n in unpacked(game.stock[seat]).values())
        assert game.voucher[seat] >= 0
        assert game.boat_money[seat] == sum(values[boat] for boat in members(game.hired[seat]))
        assert all(game.owner[site] == seat for site in owned[seat])
        assert game.pawn[seat] == -1 or game.pawn[seat] in sites
        places = [(game.column[site], site in members(game.upstairs)) for site in owned[seat]]
        assert len(set(places)) == len(places), "a column has one building on each story"
        assert all((column, False) in places for column, _ in places), "a second story stands on something"
        if game.turn_number > 0:
            printed = Counter(symbol for site in owned[seat] for symbol in cards[game.card_at[site]].symbols)
            assert unpacked(game.symbols[seat], SYMBOLS) == {symbol: printed[symbol] for symbol in SYMBOLS}
    if not any(ability.kind == "share_building" for card in cards.values() for ability in lasting(card)):
        pawns = [
            (game.pawn[s], game.on_second_space[s]) for s in seats if game.pawn[s] not in (-1, rules.dummy)
        ]
        assert len(set(pawns)) == len(pawns), "a pawn blocks its space"


def recount(table, game):
    return [_score(table.rulebook, game, seat) for seat in range(table.players)]


def _score(rulebook, game, seat):
    cards = faces(rulebook)
    line = {site: cards[game.card_at[site]] for site in members(game.owned[seat])}
    symbols = Counter(symbol for card in line.values() for symbol in card.symbols)
    scoring = [site for site in line if site != seat and site not in members(game.unscored)]
    points = [given for _, given in rulebook.seats][seat].points
    for site in scoring:
        points += line[site].points
        if extra := line[site].points_per:
            points += extra.points * _count(cards, game, seat, site, extra.per, extra.where)

    rules = [rule for card in line.values() for rule in lasting(card)]

    def each(kind):
        return min(sum(rule.points for rule in rules if rule.kind == kind), 30)

    points += each("points_per_building") * len(scoring)
    points += each("symbol_variety_points") * sum(symbols[symbol] > 0 for symbol in SYMBOLS)
    priced = Counter(rule.good for rule in rules if rule.kind == "price_points")
    points += sum(
        min(n, 6) * (2 + ORDERS[game.market].index(GOODS.index(good))) for good, n in priced.items()
    )
    if rulebook.options.bonus_cards:
        points += rulebook.rules.bonus_points[unpacked(game.stock[seat])[GOODS[game.bonus_good[seat]]]]
    return points


def _count(cards, game, seat, site, per, where):
    if per == "hired_boat":
        return len(members(game.hired[seat]))
    if per.startswith("adjacent_"):
        per, where = per.removeprefix("adjacent_"), "adjacent"
    own, centre = members(game.owned[seat]), members(game.centre)
    left, right = ([other for other in own if game.column[other] - game.column[site] == n] for n in (1, -1))
    sites = {
        "own": own,
        "left": left,
        "right": right,
        "adjacent": left + right,
        "centre": centre,
        "opponents": set(members(game.in_play)) - {*own, *centre},
        "occupied": {pawn for other, pawn in enumerate(game.pawn) if other != seat and pawn >= 0},
    }[where]
    if per in ("building", "second_story"):
        return len(sites if per == "building" else set(sites) & set(members(game.upstairs)))
    return sum(cards[game.card_at[other]].symbols.count(per) for other in sites)
