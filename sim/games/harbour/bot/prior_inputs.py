"""What `expert`'s prior is told of a decision. Goods are listed by their place in the market, from $2 up."""

from sim.bots.prior import GAINED, USED, Features, Ranker, card_row
from sim.contract import NO_CARD
from sim.games.harbour.bot.card_worth import money_of, purse_of
from sim.games.harbour.bot.mind import POINT, Mind, worth_in
from sim.games.harbour.bot.options import after_summary
from sim.games.harbour.bot.tables import FIRST_BOAT_NUMBERS, BotRules
from sim.games.harbour.cards.codes import BUY, CHANGE_MARKET, GAIN_ANY, MAX_SEATS, SYMBOLS, TOLL, VISIT
from sim.games.harbour.cards.goods import GOOD_TYPES, STORAGE, amount, lesser, stored
from sim.games.harbour.cards.market import LOWEST_PRICE, after_shipping, good_at
from sim.games.harbour.rules.scoring import visible_score
from sim.games.harbour.rules.shipping import cargo
from sim.games.harbour.rules.state import FIRST_OPTION, NO_BOAT, NOWHERE, Game, Move
from sim.games.harbour.rules.tasks import seat_after
from sim.native.kernel import count_bits, has_bit, inlined, kernel
from sim.native.records import Shorts

FEATURES = Features(temperature=0.3)
_FLAG, _LEVEL = (0, 1), 30  # added to a difference in points
_TASKS, _SUMS = (VISIT, GAIN_ANY, CHANGE_MARKET, TOLL, BUY), (6, 8, 10, 12)


def _add_seat(name: str, stock: tuple[int, ...]) -> int:
    first = FEATURES.add(f"{name}: goods", stock, GOOD_TYPES)
    FEATURES.add(f"{name}: money", (0, 4, 6, 8, 10, 14, 24))
    FEATURES.add(f"{name}: dollars in boats", (0, 5, 12))
    FEATURES.add(f"{name}: buildings to go", (0, 1, 2, 3, 5))
    FEATURES.add(f"{name}: points against the mover", (0, 20, 27, 30, 33, 40, 60))
    return first


MONEY, PURSE, TO_GO, POINTS, SEAT_INPUTS = range(GOOD_TYPES, GOOD_TYPES + 5)
SEATS = _add_seat("own", (0, 1, 2, 3, 4, 5, 6))
for _after in range(1, MAX_SEATS):
    _add_seat(f"seat {_after} on", (0, 2, 3, 4, 5, 6))
SIGNS = FEATURES.add("symbols, free boats", (0, 1, 4), len(SYMBOLS) + 1)
PROMISE = FEATURES.add("worth of the best building for each sum", (0, 6, 12, 30), len(_SUMS))
CHEAPEST = FEATURES.add("lowest price", (0, 6, 8, 12))
BONUS_GOOD = FEATURES.add("place of the bonus card's good", _FLAG, GOOD_TYPES)
TASK = FEATURES.add("task", _FLAG, len(_TASKS))
STAGE = FEATURES.add("ending, owes a toll, will buy next, is at home", _FLAG, 4)
TIME = FEATURES.add("round, solo turns left", (0, 2, 5, 10, 20), 2)
AT_STAKE = FEATURES.add("gain of the best visit", (0, 2, 5, 12, 30))

COUNTS, DOLLARS, GAPS_TOLD, CHOSEN = STORAGE + 1, 16, 16, 5
AT_SITE, AT_SHOP, AT_OTHER, AT_BOAT, STAYING, VISIT_SORTS = range(6)
NOTHING = FEATURES.add_rows("nothing", 1)
PILES = FEATURES.add_rows(
    "a place in the market, by its goods before and after", GOOD_TYPES * COUNTS * COUNTS
)
VISITS = FEATURES.add_rows("a visit, by owner and goods of its choice", VISIT_SORTS * 3 * CHOSEN)
ANSWERS = FEATURES.add_rows("an answer, by task and whether it is the heuristic's", len(_TASKS) * 2)
GAPS = FEATURES.add_rows("a visit's gap to the best, in quarters of a point", GAPS_TOLD)
RIVALS_MONEY = FEATURES.add_rows("the next rival's money after an answer", DOLLARS)
OWN_MONEY = FEATURES.add_rows("own money afterwards", DOLLARS)


@kernel
def describe_position(game: Game, rules: BotRules, mind: Mind, inputs: Shorts) -> None:
    seat, kind, own_points = mind.seat, game.task_kind[game.tasks - 1], visible_score(game, rules, mind.seat)
    for after in range(rules.seats):
        other, at = seat_after(rules, seat, after), SEATS + after * SEAT_INPUTS
        for slot in range(GOOD_TYPES):
            inputs[at + slot] = amount(game.stock[other], good_at(game.market, LOWEST_PRICE + slot))
        inputs[at + MONEY] = min(money_of(game, other, game.stock[other], game.market), 99)
        inputs[at + PURSE] = min(purse_of(game, other), 99)
        inputs[at + TO_GO] = max(0, rules.buildings_to_end - game.built[other])
        inputs[at + POINTS] = (
            min(visible_score(game, rules, other) - own_points + _LEVEL, 999) if after else 0
        )
    for symbol in range(len(SYMBOLS)):
        inputs[SIGNS + symbol] = amount(game.symbols[seat], symbol)
    inputs[SIGNS + len(SYMBOLS)], inputs[CHEAPEST] = count_bits(game.free_boats), min(mind.cheapest[seat], 99)
    for place, money in enumerate(_SUMS):
        inputs[PROMISE + place] = min(mind.own_promise[money] // POINT, 99)
    for slot in range(GOOD_TYPES):
        is_bonus_good = good_at(game.market, LOWEST_PRICE + slot) == mind.bonus_good
        inputs[BONUS_GOOD + slot] = is_bonus_good * rules.bonus_cards
    for place, task in enumerate(_TASKS):
        inputs[TASK + place] = kind == task
    inputs[STAGE], inputs[STAGE + 1], inputs[STAGE + 3] = (
        game.ending,
        game.owes_toll != 0,
        game.pawn[seat] == seat,
    )
    inputs[STAGE + 2] = game.tasks > 1 and game.task_kind[game.tasks - 2] == BUY
    inputs[TIME], inputs[TIME + 1] = game.round_number, max(0, rules.solo_moves - game.turn_number)
    inputs[AT_STAKE] = (
        max(0, min((worth_in(mind.best_visit) - mind.idle) // POINT, 99)) if kind == VISIT else 0
    )


@inlined
def _describe_goods(game: Game, seat: int, stock: int, market: int, rows: Shorts) -> None:
    for slot in range(GOOD_TYPES):
        before = amount(game.stock[seat], good_at(game.market, LOWEST_PRICE + slot))
        after = amount(stock, good_at(market, LOWEST_PRICE + slot))
        rows[slot] = PILES + (slot * COUNTS + min(before, STORAGE)) * COUNTS + min(after, STORAGE)
    rows[4] = OWN_MONEY + min(money_of(game, seat, stock, market), DOLLARS - 1)


@kernel
def describe_visit(
    game: Game, rules: BotRules, mind: Mind, move: Move, behind: float, ranker: Ranker, choice: int
) -> None:
    rows, stock, sort, owner, chosen = ranker.rows[choice], int(mind.stock), STAYING, 0, 0
    rows[5] = NOTHING
    if move.boat != NO_BOAT:
        rows[5], sort = card_row(GAINED, FIRST_BOAT_NUMBERS + move.boat), AT_BOAT
        stock -= lesser(move.give, stock)
    elif move.site != NOWHERE:
        card = game.card_at[move.site]
        rows[5] = card_row(USED, card)
        sort = (
            AT_SHOP
            if rules.shop_option[card] == move.option
            else AT_SITE
            if move.option == FIRST_OPTION
            else AT_OTHER
        )
        owner = 0 if has_bit(game.centre, move.site) else 1 + int(game.owner[move.site] == mind.seat)
        if move.option == FIRST_OPTION:
            stock, chosen = after_summary(game, rules, mind, card, lesser(rules.summary_pay[card], stock))
    _describe_goods(game, mind.seat, stock, game.market, rows)
    rows[6] = VISITS + (sort * 3 + owner) * CHOSEN + min(chosen, CHOSEN - 1)
    rows[7] = GAPS + int(max(0.0, min(4 * behind + 0.99, GAPS_TOLD - 1.0)))


@kernel
def describe_answer(
    game: Game, rules: BotRules, seat: int, move: Move, is_own: bool, ranker: Ranker, choice: int
) -> None:
    rows, kind, stock, market = (
        ranker.rows[choice],
        game.task_kind[game.tasks - 1],
        int(game.stock[seat]),
        int(game.market),
    )
    rows[5] = NOTHING
    if kind == CHANGE_MARKET:
        market = move.market
    elif kind != BUY:
        stock = stored(stock - lesser(move.give, stock) + move.get)
    elif move.card != NO_CARD:
        rows[5] = card_row(GAINED, move.card)
        stock = stored(stock - lesser(cargo(game, seat, stock, market, move.ship, True), stock) + move.keep)
        market = after_shipping(market, move.ship)
    _describe_goods(game, seat, stock, market, rows)
    for place, task in enumerate(_TASKS):
        rows[6] = ANSWERS + 2 * place + int(is_own) if kind == task else rows[6]
    rival = seat_after(rules, seat, 1)
    rows[7] = RIVALS_MONEY + min(money_of(game, rival, game.stock[rival], market), DOLLARS - 1)
