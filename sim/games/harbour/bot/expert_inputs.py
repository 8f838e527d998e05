"""What `expert`'s network is told of a position, from the side of the player who has just moved.

Goods are listed by their place in the market, from $2 up, as the rules treat the four alike.
"""

from sim.bots.first_layer import Inputs
from sim.contract import FINISHED
from sim.games.harbour.bot.card_worth import purse_of
from sim.games.harbour.bot.goods_prices import money_now, money_soon, payable_boats
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.cards.codes import COIN, MAX_SEATS, SYMBOLS
from sim.games.harbour.cards.goods import (
    GOOD_TYPES,
    amount,
    covers,
    types_reaching,
)
from sim.games.harbour.cards.market import LOWEST_PRICE, after_shipping, good_at, prices
from sim.games.harbour.rules.scoring import score, visible_score, win_share
from sim.games.harbour.rules.state import NO_ACTION, NOWHERE, Game, Move
from sim.games.harbour.rules.tasks import seat_after
from sim.native.kernel import count_bits, has_bit, inlined, kernel, lowest_bit
from sim.native.records import Shorts

WIN_POINTS = 20.0  # what the win is worth, beside the lead in points
SYMBOL_TYPES, SUMS = len(SYMBOLS), 16
LEVEL = 30  # added to a difference in points, as inputs are never negative

INPUTS = Inputs()
_FLAG, _STOCK, _MONEY, _POINTS = (
    (0, 1),
    (0, 1, 2, 3, 4, 5, 6),
    (0, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 24),
    (0, 5, 8, 10, 14),
)


def _add_seat(name: str) -> int:
    first = INPUTS.add(f"{name}: goods", _STOCK, GOOD_TYPES)
    INPUTS.add(f"{name}: goods in the market expected on its turn", _STOCK, GOOD_TYPES)
    INPUTS.add(f"{name}: money now, on its turn, and a turn's goods later", _MONEY, 3)
    INPUTS.add(f"{name}: points for that money", _POINTS, 3)
    INPUTS.add(f"{name}: symbols, boats, shops, cards set aside", (0, 1, 2, 5), SYMBOL_TYPES + 3)
    INPUTS.add(f"{name}: dollars in boats, goods that its buildings net", (0, 4, 6, 10, 20), 2)
    INPUTS.add(f"{name}: buildings to go", (0, 1, 2, 3, 4, 6))
    INPUTS.add(f"{name}: points against the mover", (0, 15, 21, 25, 28, 30, 32, 35, 39, 45, 60))
    INPUTS.add(
        f"{name}: plays, moves again, has a free shop, is at home, has an ability, is banned", _FLAG, 6
    )
    INPUTS.add(f"{name}: best boat that it can pay, best haul open to it", (0, 3, 5, 10), 2)
    return first


LATER_GOODS, MONEY, BUYS, SIGNS = GOOD_TYPES, 2 * GOOD_TYPES, 2 * GOOD_TYPES + 3, 2 * GOOD_TYPES + 6
BOATS, SHOPS, HELD, PURSE, NETS, TO_GO, POINTS, FLAGS = range(SIGNS + SYMBOL_TYPES, SIGNS + SYMBOL_TYPES + 8)
BEST_BOAT, BEST_HAUL, SEAT_INPUTS = range(FLAGS + 6, FLAGS + 9)

SEATS, *_ = (_add_seat(f"seat {after} on") for after in range(MAX_SEATS))
MOST_POINTS = INPUTS.add("most points in the centre for each sum", (0, 8, 16), SUMS)
CENTRE_SIGNS = INPUTS.add(
    "symbols, shops, small businesses and Bonus Actions in the centre", (0, 1, 4), SYMBOL_TYPES + 3
)
SOURCES = INPUTS.add("most of each good from one vacant building, and of any", (0, 2, 3, 6), GOOD_TYPES + 1)
BOAT_CARGO = INPUTS.add("goods that the free boats ask, and their number", (0, 2, 8), GOOD_TYPES + 1)
STAGE = INPUTS.add("ending, finishing the round, bonus cards, inland traders", _FLAG, 4)
TURN_ORDER = INPUTS.add("seat", (0, 1, 2, 3))
TIME = INPUTS.add("round, solo turns left", (0, 2, 5, 10, 15, 20, 40), 2)
BONUS_GOODS = INPUTS.add("own goods of the bonus card", _STOCK)
INPUT_COUNT = len(INPUTS.knots)


@kernel
def standing(game: Game, rules: BotRules, seat: int) -> float:
    is_over, lead = game.status == FINISHED, 0.0
    for other in range(rules.seats):
        points = score(game, rules, other) if is_over else visible_score(game, rules, other)
        lead += points if other == seat else -points / (rules.seats - 1)
    return lead + WIN_POINTS * (win_share(game, rules, seat) - 1 / max(2, rules.seats) if is_over else 0.0)


@inlined
def turn_of(game: Game) -> int:
    return int(game.turn_number)


@inlined
def whose_turn(game: Game) -> int:
    return int(game.turn_seat)


@inlined
def ends_turn(game: Game, move: Move, turn: int) -> bool:
    return bool(game.turn_number != turn)


@kernel
def describe(game: Game, rules: BotRules, seat: int, inputs: Shorts) -> None:
    for place in range(INPUT_COUNT):
        inputs[place] = 0
    cheapest = _describe_centre(game, rules, inputs)
    own_points, market = visible_score(game, rules, seat), int(game.market)
    for after in range(1, rules.seats + 1):
        other = seat_after(rules, seat, after)
        at = SEATS + SEAT_INPUTS * (after if other != seat else 0)
        _describe_seat(game, rules, other, market, inputs, at)
        inputs[at + POINTS] = min(visible_score(game, rules, other) - own_points + LEVEL, 999)
        if inputs[at + MONEY + 1] >= cheapest and inputs[at + FLAGS + 1]:
            market = after_shipping(market, types_reaching(game.stock[other], prices(market)))
    inputs[STAGE], inputs[STAGE + 1] = game.ending, rules.finish_round
    inputs[STAGE + 2], inputs[STAGE + 3], inputs[TURN_ORDER] = rules.bonus_cards, rules.inland_traders, seat
    inputs[TIME], inputs[TIME + 1] = game.round_number, max(0, rules.solo_moves - game.turn_number)
    inputs[BONUS_GOODS] = amount(game.stock[seat], game.bonus_good[seat]) * rules.bonus_cards


@inlined
def _describe_centre(game: Game, rules: BotRules, inputs: Shorts) -> int:
    """Returns the lowest price."""
    cheapest, sites, taken = SUMS, int(game.centre), 0
    for seat in range(rules.seats):
        taken |= 0 if game.pawn[seat] == NOWHERE else 1 << int(game.pawn[seat])
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        if rules.buyable[card]:
            cost = min(rules.cost[card], SUMS - 1)
            cheapest = min(cheapest, cost)
            inputs[MOST_POINTS + cost] = max(
                inputs[MOST_POINTS + cost], rules.points[card] + 2 * rules.points_each[card]
            )
        for symbol in range(SYMBOL_TYPES):
            inputs[CENTRE_SIGNS + symbol] += amount(rules.symbols[card], symbol)
        inputs[CENTRE_SIGNS + SYMBOL_TYPES] += rules.shop_option[card] != NO_ACTION
        inputs[CENTRE_SIGNS + SYMBOL_TYPES + 1] += rules.small_business[card]
        inputs[CENTRE_SIGNS + SYMBOL_TYPES + 2] += rules.bonus_action[card]
        if not has_bit(taken, site):
            for slot in range(GOOD_TYPES):
                gained = amount(rules.summary_gain[card], good_at(game.market, LOWEST_PRICE + slot))
                inputs[SOURCES + slot] = max(inputs[SOURCES + slot], gained)
            inputs[SOURCES + GOOD_TYPES] = max(inputs[SOURCES + GOOD_TYPES], rules.summary_chosen[card])
    for money in range(1, SUMS):
        inputs[MOST_POINTS + money] = max(inputs[MOST_POINTS + money], inputs[MOST_POINTS + money - 1])
    boats = int(game.free_boats)
    inputs[BOAT_CARGO + GOOD_TYPES] = count_bits(boats)
    while boats:
        for slot in range(GOOD_TYPES):
            inputs[BOAT_CARGO + slot] += amount(
                rules.boat_pay[lowest_bit(boats)], good_at(game.market, LOWEST_PRICE + slot)
            )
        boats &= boats - 1
    return cheapest


@kernel
def _describe_seat(game: Game, rules: BotRules, seat: int, market: int, inputs: Shorts, at: int) -> None:
    stock, purse = int(game.stock[seat]), min(purse_of(game, seat), 99)
    for slot in range(GOOD_TYPES):
        inputs[at + slot] = amount(stock, good_at(game.market, LOWEST_PRICE + slot))
        inputs[at + LATER_GOODS + slot] = amount(stock, good_at(market, LOWEST_PRICE + slot))
    means = purse + amount(game.symbols[seat], COIN)
    inputs[at + MONEY], inputs[at + MONEY + 1] = (
        money_now(stock, game.market) + means,
        money_now(stock, market) + means,
    )
    inputs[at + MONEY + 2] = money_soon(stock, market) + means
    for time in range(3):
        inputs[at + BUYS + time] = inputs[MOST_POINTS + min(inputs[at + MONEY + time], SUMS - 1)]
    for symbol in range(SYMBOL_TYPES):
        inputs[at + SIGNS + symbol] = amount(game.symbols[seat], symbol)
    inputs[at + BOATS], inputs[at + HELD], inputs[at + PURSE] = (
        count_bits(game.hired[seat]),
        game.set_aside[seat],
        purse,
    )
    inputs[at + TO_GO] = max(0, rules.buildings_to_end - game.built[seat])
    inputs[at + FLAGS], inputs[at + FLAGS + 1] = (
        1,
        not game.ending or has_bit(game.last_turns, seat) or game.turn_seat == seat,
    )
    inputs[at + FLAGS + 3], inputs[at + FLAGS + 4] = (
        game.pawn[seat] == seat,
        rules.has_lasting[game.card_at[seat]],
    )
    inputs[at + FLAGS + 5] = game.unusable_card[seat] >= 0 or game.barred_boats[seat] != 0
    sites = int((game.owned[seat] | game.centre) & ~game.barred[seat])
    for other in range(rules.seats):
        sites &= -1 if game.pawn[other] == NOWHERE else ~(1 << int(game.pawn[other]))
    haul = 0
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        inputs[at + FLAGS + 2] |= rules.shop_option[card] != NO_ACTION
        haul = max(haul, rules.net_goods[card] * covers(stock, rules.summary_pay[card]))
    inputs[at + BEST_HAUL], sites = haul, int(game.owned[seat])
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        inputs[at + SHOPS] += rules.shop_option[card] != NO_ACTION
        inputs[at + NETS] += rules.net_goods[card]
    boats = payable_boats(rules, stock) & game.free_boats & ~game.barred_boats[seat]
    while boats:
        inputs[at + BEST_BOAT] = max(inputs[at + BEST_BOAT], rules.boat_value[lowest_bit(boats)])
        boats &= boats - 1
