"""A policy's choice of where to go.

Most visits are settled by their summary (see `tables`). A purchase or an intricate action gets a close look
only if it could be the best. A *place* is 4 * site + option, or FIRST_BOAT + boat, or STAY.
"""

from sim.bots.leanings import is_forbidden
from sim.contract import AT_RANDOM, USE_MOVE
from sim.games.harbour.bot.goods_prices import nearly_affordable, payable_boats, stock_worth, worth
from sim.games.harbour.bot.leanings import allowed_boats, card_leaning
from sim.games.harbour.bot.mind import NO_CHOICE, POINT, WORTHLESS, Mind, choice_in, ranked, units, worth_in
from sim.games.harbour.bot.tables import TURN_GOODS, BotRules
from sim.games.harbour.bot.weigh_goods import present_worth
from sim.games.harbour.bot.weigh_spending import can_afford, chosen_hire_worth
from sim.games.harbour.bot.weighing import toll_before, visit_worth
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import CHEAPER_PAY, COPY, FREE_VISIT, MAX_BOATS
from sim.games.harbour.cards.goods import (
    GOOD_TYPES,
    ONE_OF_EACH,
    STORAGE,
    amount,
    covers,
    lesser,
    one,
    stored,
)
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import sites_at
from sim.games.harbour.rules.shipping import can_hire, is_on_offer
from sim.games.harbour.rules.state import (
    FIRST_OPTION,
    FIRST_SEAT_STREAM,
    MAX_SITES,
    SECOND_OPTION,
    SECOND_SPACE,
    Game,
    Move,
)
from sim.games.harbour.rules.taking_actions import can_take
from sim.games.harbour.rules.tasks import clear_move
from sim.games.harbour.rules.visits import can_visit, open_spaces, toll_sites
from sim.native.kernel import bit, has_bit, inlined, kernel, lowest_bit, rare
from sim.native.streams import draw_below, subkey

FIRST_BOAT = 4 * MAX_SITES
STAY = FIRST_BOAT + MAX_BOATS
MOST_CHOSEN = 7


@inlined
def _note(mind: Mind, place: int, value: int) -> None:
    visit = ranked(mind, value, place)
    mind.ranked_visits[mind.visits] = visit
    mind.visits += 1
    mind.best_visit = max(int(mind.best_visit), visit)


@kernel
def weigh_visits(game: Game, rules: BotRules, mind: Mind, policy: Weights, optional: bool) -> None:
    """Fills in `mind.ranked_visits` and `mind.best_visit`, from the real position."""
    mind.visits, mind.best_visit = 0, NO_CHOICE
    if optional:
        _note(mind, STAY, present_worth(rules, mind))
    boats = allowed_boats(game, mind) & payable_boats(rules, mind.stock)
    while boats:
        boat = lowest_bit(boats)
        boats &= boats - 1
        left = mind.stock - rules.boat_pay[boat]
        _note(mind, FIRST_BOAT + boat, chosen_hire_worth(rules, mind, boat, left, rules.boat_pay_any[boat]))
    if policy.valuing != AT_RANDOM:
        _weigh_sites(game, rules, mind, policy)
    if policy.valuing == AT_RANDOM or worth_in(mind.best_visit) <= WORTHLESS:
        _pick_at_random(game, rules, mind, policy)


@kernel
def _pick_at_random(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Among all legal visits. The other policies come here only when no visit does them any good."""
    if not mind.is_random:
        mind.visits = 0
    for place in range(4 * game.sites):
        if can_visit(game, rules, mind.seat, place >> 2, place & 3):
            _note(mind, place, 0)
    if policy.rule_count:
        _keep_allowed_visits(game, rules, mind, policy)
    mind.best_visit = ranked(mind, 0, STAY)
    if mind.visits > 0:
        stream = subkey(game.key, FIRST_SEAT_STREAM + mind.seat)
        mind.best_visit = mind.ranked_visits[draw_below(subkey(stream, game.moves), 0, mind.visits)]


@rare
def _keep_allowed_visits(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """If there is none, the rules give way, those against boats too."""
    kept = 0
    for index in range(mind.visits):
        card = game.card_at[choice_in(mind, mind.ranked_visits[index]) >> 2]
        if not is_forbidden(card_leaning(game, rules, policy, USE_MOVE, card)):
            mind.ranked_visits[kept] = mind.ranked_visits[index]
            kept += 1
    if kept > 0:
        mind.visits = kept
        return
    for boat in range(rules.boats):
        if is_on_offer(game, mind.seat, boat) and can_hire(rules, game.stock[mind.seat], boat):
            _note(mind, FIRST_BOAT + boat, 0)


@inlined
def _price_chosen_goods(rules: BotRules, mind: Mind) -> None:
    """What one good of its choice would add, and two; further goods are taken to be ordinary."""
    stock, purse, market = int(mind.stock), int(mind.purse), int(mind.market)
    idle, best, second = worth(rules, mind, stock, purse, market), NO_CHOICE, NO_CHOICE
    for good in range(GOOD_TYPES):
        found = ranked(mind, worth(rules, mind, stored(stock + one(good)), purse, market), good)
        best, second = max(best, found), max(second, min(best, found))
    mind.idle, mind.idle_stock, mind.idle_purse, mind.idle_market = idle, stock, purse, market
    mind.best_good, mind.chosen_worth[1] = choice_in(mind, best), worth_in(best) - idle
    both = stored(stock + one(mind.best_good) + one(choice_in(mind, second)))
    pair = worth(rules, mind, both, purse, market) - idle
    for count in range(2, MOST_CHOSEN + 1):
        mind.chosen_worth[count] = pair + (count - 2) * int(mind.good)


@inlined
def after_summary(game: Game, rules: BotRules, mind: Mind, card: int, paid: int) -> tuple[int, int]:
    """The stock after a card's summary, and the goods of its choice still to come."""
    symbols = min(amount(game.symbols[mind.seat], rules.summary_symbol[card]), STORAGE)
    stock = stored(mind.stock - paid + rules.summary_gain[card] + rules.summary_gain_each[card] * symbols)
    chosen = int(rules.summary_chosen[card]) + int(rules.summary_chosen_each[card]) * symbols
    return stock, min(chosen, MOST_CHOSEN)


@inlined
def _slack(mind: Mind, policy: Weights) -> int:
    """By how much a visit may seem to trail the best and still be looked at."""
    return (units(policy.care) - POINT) * int(mind.good) // POINT + int(mind.doubt)


@inlined
def _further_boards(rules: BotRules, seat: int, sites: int) -> int:
    """The rivals' boards among these sites, but for the first in turn order, which stands for them all."""
    boards = sites & (bit(rules.seats) - 1) & ~bit(seat)
    later = boards & ~(bit(seat) - 1)
    in_turn = later if later else boards
    return boards & ~(in_turn & -in_turn)


@inlined
def _weigh_sites(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    seat = mind.seat
    first, second = open_spaces(game, seat)
    tolls = toll_sites(game, seat)
    intricate = int(mind.intricate_sites) | int(mind.paying_sites) * int(
        ability_count(game, seat, CHEAPER_PAY) != 0
    )
    if policy.rule_count:
        unruled = ~_weigh_ruled_sites(game, rules, mind, policy, first, second, tolls)
        first, second = first & unruled, second & unruled
    twins = _further_boards(rules, seat, first)
    _price_chosen_goods(rules, mind)
    if can_afford(game, rules, mind, stored(mind.stock + ONE_OF_EACH), rules.best_discount):
        _weigh_shops(game, rules, mind, policy, first & int(mind.shop_sites) & ~twins, tolls)
    # Ordinary visits wait until they are seen to have a chance, the free ones first.
    sites = first & ~(twins * int(rules.characters == 0))
    waiting = sites & ~int(mind.rich_sites | (mind.paying_sites & ~tolls))
    sites &= ~waiting
    ordinary = int(mind.idle + mind.chosen_worth[TURN_GOODS]) + _slack(mind, policy) + int(mind.good) // 2
    for tier in range(3):
        _weigh_plain(game, rules, mind, policy, sites & ~intricate, tolls)
        _weigh_intricate(game, rules, mind, policy, sites & intricate, tolls)
        if ordinary - tier * int(mind.good + mind.rival_good) < worth_in(mind.best_visit):
            break
        sites = waiting & (tolls if tier else ~tolls)
        waiting &= ~sites
    others = second | (first & int(mind.two_way_sites))
    while others:
        site = lowest_bit(others)
        others &= others - 1
        option = SECOND_SPACE if has_bit(second, site) else SECOND_OPTION
        _look_closely(game, rules, mind, policy, site, option, tolls, 0)


@rare
def _weigh_ruled_sites(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, first: int, second: int, tolls: int
) -> int:
    """Each that a rule prefers gets a close look, and none that one forbids. Returns both sorts."""
    ruled = 0
    for site in range(game.sites):
        leaning = card_leaning(game, rules, policy, USE_MOVE, game.card_at[site])
        if leaning == 0:
            continue
        ruled |= bit(site)
        for option in range(0 if is_forbidden(leaning) else SECOND_SPACE + 1):
            if has_bit(second if option == SECOND_SPACE else first, site):
                _look_closely(game, rules, mind, policy, site, option, tolls, units(leaning))
    return ruled


@inlined
def _weigh_plain(game: Game, rules: BotRules, mind: Mind, policy: Weights, sites: int, tolls: int) -> None:
    seat, purse, market = mind.seat, int(mind.purse), int(mind.market)
    fee, with_fee = int(mind.good) + int(mind.rival_good), tolls
    if ability_count(game, seat, FREE_VISIT) != 0:
        fee = -int(mind.good) * ability_count(game, seat, FREE_VISIT)
        with_fee = int(game.in_play & ~(game.centre | game.owned[seat]))
    # A pawn on the seat's only free shop cannot buy there next turn.
    stranded = 0
    if has_bit(sites, seat) and mind.shop_sites & game.in_play & ~tolls == bit(seat) and mind.near != 0:
        stranded = units(policy.stranded) * nearly_affordable(mind, mind.stock, purse, market) // POINT
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        stock, chosen = after_summary(game, rules, mind, card, lesser(rules.summary_pay[card], mind.stock))
        value = worth(rules, mind, stock, purse, market) + int(mind.chosen_worth[chosen])
        value -= fee * int(has_bit(with_fee, site)) + stranded * int(site == seat)
        has_toll = (stock | chosen != 0) | (not has_bit(tolls, site))
        is_legal = covers(mind.stock, rules.summary_pay[card]) & has_toll
        _note(mind, 4 * site + FIRST_OPTION, value if is_legal else WORTHLESS)


@kernel
def _weigh_shops(game: Game, rules: BotRules, mind: Mind, policy: Weights, sites: int, tolls: int) -> None:
    """Shops that charge a toll are passed over if there is a free one, and so is a second of one kind."""
    seen, sites = 0, sites & ~tolls if sites & ~tolls else sites
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        option = rules.shop_option[card]
        action = int(rules.action[card, option])
        if action < MAX_SITES and has_bit(seen, action):
            continue
        seen |= bit(min(action, MAX_SITES - 1))
        stock = mind.stock + rules.gain[action] + ONE_OF_EACH * int(rules.steps[action] > 1)
        if can_afford(game, rules, mind, stored(stock), rules.step_count[action, rules.steps[action] - 1]):
            _look_closely(game, rules, mind, policy, site, option, tolls, 0)


@inlined
def _weigh_intricate(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, sites: int, tolls: int
) -> None:
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        action = rules.action[card, FIRST_OPTION]
        value = _glance(game, rules, mind, card)
        if rules.spends[action] == COPY:
            value = max(value, _glance_at_sources(game, rules, mind, action, site))
        value += int(mind.good) * int(rules.summary_hope[card])
        value -= int(mind.good + mind.rival_good) * int(has_bit(tolls, site))
        if value + _slack(mind, policy) > worth_in(mind.best_visit):
            _look_closely(game, rules, mind, policy, site, FIRST_OPTION, tolls, 0)


@inlined
def _glance(game: Game, rules: BotRules, mind: Mind, card: int) -> int:
    stock, chosen = after_summary(game, rules, mind, card, lesser(rules.summary_pay[card], mind.stock))
    return stock_worth(rules, mind, stock) + int(mind.chosen_worth[chosen])


@kernel
def _glance_at_sources(game: Game, rules: BotRules, mind: Mind, action: int, here: int) -> int:
    sites = sites_at(game, rules, mind.seat, rules.step_detail[action, rules.steps[action] - 1], here)
    if sites & mind.shop_sites and can_afford(game, rules, mind, mind.stock, rules.best_discount):
        return -WORTHLESS
    best = WORTHLESS
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        if covers(mind.stock, rules.summary_pay[card]):
            best = max(best, _glance(game, rules, mind, card))
    return best


@kernel
def _look_closely(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, site: int, option: int, tolls: int, leaning: int
) -> None:
    action, owes_toll = rules.action[game.card_at[site], option], has_bit(tolls, site)
    if can_take(game, rules, mind.seat, action, site, owes_toll):
        value = visit_worth(game, rules, mind, policy, action, site, owes_toll)
        _note(mind, 4 * site + option, value + leaning)


@kernel
def propose_visit(game: Game, rules: BotRules, mind: Mind, move: Move, visit: int) -> None:
    clear_move(move)
    place = choice_in(mind, visit)
    if place < FIRST_BOAT:
        move.site, move.option = place >> 2, place & 3
        if has_bit(toll_sites(game, mind.seat), move.site):
            move.give = toll_before(game, rules, mind, rules.action[game.card_at[move.site], move.option])
    elif place != STAY:
        move.boat = place - FIRST_BOAT
        move.give = rules.boat_pay[move.boat]
