"""Scores, the winner, and the rows that a game leaves behind."""

from sim.contract import NOBODY, CardRow
from sim.games.harbour.cards.codes import POINTS_PER_BUILDING, PRICE_POINTS, SYMBOL_VARIETY_POINTS
from sim.games.harbour.cards.goods import GOOD_TYPES, amount, total, types_in
from sim.games.harbour.cards.market import prices
from sim.games.harbour.rules.ownership import count_of
from sim.games.harbour.rules.state import NOWHERE, Game, HarbourSeatRow, Rules
from sim.native.kernel import count_bits, has_bit, inlined, kernel, lowest_bit
from sim.native.records import Masks


@inlined
def variable_points(game: Game, rules: Rules, site: int) -> int:
    card = game.card_at[site]
    if rules.points_each[card] == 0:
        return 0
    return int(rules.points_each[card]) * count_of(
        game, rules, game.owner[site], rules.points_per[card], site
    )


@kernel
def lasting_points(lasting: Masks, buildings: int, symbols: int, market: int) -> int:
    points = buildings * int(lasting[POINTS_PER_BUILDING])
    points += count_bits(types_in(symbols)) * int(lasting[SYMBOL_VARIETY_POINTS])
    for good in range(GOOD_TYPES):
        points += amount(prices(market), good) * amount(lasting[PRICE_POINTS], good)
    return points


@kernel
def visible_score(game: Game, rules: Rules, seat: int) -> int:
    """All but the secret bonus card."""
    sites = int(game.owned[seat] & ~game.unscored)
    points = int(rules.starting_points[seat])
    if rules.lasting_in_play:
        points += lasting_points(game.lasting[seat], count_bits(sites) - 1, game.symbols[seat], game.market)
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        points += int(rules.points[game.card_at[site]]) + variable_points(game, rules, site)
    return points


@kernel
def score(game: Game, rules: Rules, seat: int) -> int:
    points = visible_score(game, rules, seat)
    if rules.bonus_cards and seat != rules.dummy:
        points += int(rules.bonus_points[amount(game.stock[seat], game.bonus_good[seat])])
    return points


@kernel
def _standing(game: Game, rules: Rules, seat: int) -> int:
    """The score, then the buildings, then the goods, as one number."""
    return (score(game, rules, seat) * 32 + count_bits(game.owned[seat])) * 32 + total(game.stock[seat])


@kernel
def win_share(game: Game, rules: Rules, seat: int) -> float:
    if rules.seats == 1:
        return 1.0 if game.ending else 0.0
    own, level = _standing(game, rules, seat), 1
    for other in range(rules.seats):
        if other != seat:
            theirs = _standing(game, rules, other)
            if theirs > own or (theirs == own and other == rules.dummy):
                return 0.0
            level += theirs == own
    return 1.0 / level


@kernel
def record_seat(game: Game, rules: Rules, seat: int, row: HarbourSeatRow) -> None:
    row.score = score(game, rules, seat)
    row.win = win_share(game, rules, seat)
    row.turns = game.turns[seat]
    row.buildings = count_bits(game.owned[seat]) - 1
    row.boats_hired = game.boats_hired[seat]


@kernel
def record_card(game: Game, rules: Rules, card: int, seat: int, row: CardRow) -> None:
    """The boats are numbered on from the buildings."""
    row.owner = NOBODY
    if card < rules.buildings:
        _record_building(game, rules, card, seat, row)
    else:
        _record_boat(game, rules, card - rules.buildings, seat, row)


@kernel
def _record_building(game: Game, rules: Rules, card: int, seat: int, row: CardRow) -> None:
    row.appeared_round = game.appeared_round[card]
    site = game.site_of[card]
    if site == NOWHERE:
        return
    row.opened_round = row.appeared_round
    for player in range(rules.players):
        row.uses += game.visits[site, player]
    row.seat_uses = game.visits[site, seat]
    if game.owner[site] != NOBODY and game.owner[site] != rules.dummy:
        row.owner, row.gained_round = game.owner[site], game.gained_round[site]
        row.bought = has_bit(game.bought, site)
    if row.owner == seat:
        row.seat_gained_round, row.seat_fees = game.gained_round[site], game.tolls[site]
        if not has_bit(game.unscored, site):
            row.seat_value, row.seat_bonus = rules.points[card], variable_points(game, rules, site)


@kernel
def _record_boat(game: Game, rules: Rules, boat: int, seat: int, row: CardRow) -> None:
    row.appeared_round, row.bought = game.boat_appeared_round[boat], game.boat_hires[boat]
    for player in range(rules.players):
        gained = game.boat_gained_round[boat, player]
        if gained > 0 and (row.gained_round == 0 or gained < row.gained_round):
            row.gained_round = gained
        if has_bit(game.hired[player], boat):
            row.owner = player
        row.uses += game.boat_uses[boat, player]
    row.payout = row.uses * rules.boat_value[boat]
    row.seat_gained_round, row.seat_uses = game.boat_gained_round[boat, seat], game.boat_uses[boat, seat]
