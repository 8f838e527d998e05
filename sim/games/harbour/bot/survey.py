"""A policy's look at the table, once a turn: what goods, buildings and the rivals' plans are worth now."""

from sim.contract import AT_RANDOM, BY_WEIGHTS
from sim.games.harbour.bot.card_worth import list_offers, money_of, points_per, purse_of, rivals_built
from sim.games.harbour.bot.goods_prices import factors
from sim.games.harbour.bot.leanings import allowed_boats, read_rules
from sim.games.harbour.bot.mind import CHOICES, POINT, SUMS, Mind, units
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import COIN, HIRED_BOAT, MAX_SEATS
from sim.games.harbour.cards.goods import amount, one
from sim.games.harbour.rules.state import FIRST_SEAT_STREAM, NO_ACTION, Game
from sim.games.harbour.rules.tasks import seat_after
from sim.native.kernel import bit, has_bit, inlined, kernel
from sim.native.streams import draw_below, subkey

PATIENT_ROUNDS, MOST_IMPATIENCE = 30, 60.0
TIE_BREAK = 2  # the worth of a good that can only break a tie


@kernel
def draw_tie_noise(game: Game, mind: Mind, rules: BotRules) -> None:
    """Drawn from the opening centre and market, which everyone sees."""
    tags = 0
    for site in range(rules.seats, game.sites):
        tags += int(rules.tag[game.card_at[site]])
    mind.deal_noise = draw_below(tags, game.market, CHOICES)


@inlined
def is_stale(game: Game, mind: Mind, seat: int) -> bool:
    is_same_turn = mind.seat == seat and mind.turn_number == game.turn_number
    return not is_same_turn or mind.offers_changes[seat] != game.changes or mind.is_random != 0


@kernel
def survey(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int) -> None:
    mind.seat, mind.turn_number, mind.bonus_good = seat, game.turn_number, game.bonus_good[seat]
    mind.forecasts = mind.knows_scores = mind.is_random = mind.plan_key = 0
    mind.noise, mind.idle_purse = mind.deal_noise, -1
    if mind.studied_sites < game.sites and game.turn_number > 0:
        _study_sites(game, rules, mind)
    mind.has_rules, mind.forbidden_boats = policy.rule_count, 0
    if policy.rule_count:
        read_rules(game, rules, mind, policy)
    if policy.valuing != BY_WEIGHTS:
        _price_naively(game, mind, policy, seat)
    if mind.offers_changes[seat] != game.changes or mind.is_random != 0:
        list_offers(game, rules, mind, policy, seat)
    for money in range(SUMS):
        mind.own_promise[money] = mind.promise[seat, money]
    if policy.valuing == BY_WEIGHTS:
        _price_goods(game, rules, mind, policy, seat)
    _watch_rivals(game, rules, mind, policy, seat)


@kernel
def _study_sites(game: Game, rules: BotRules, mind: Mind) -> None:
    for site in range(mind.studied_sites, game.sites):
        card = game.card_at[site]
        mind.intricate_sites |= bit(site) * int(rules.intricate[card])
        mind.rich_sites |= bit(site) * int(rules.rich[card])
        mind.paying_sites |= bit(site) * int(rules.summary_pay[card] != 0)
        mind.shop_sites |= bit(site) * int(rules.shop_option[card] != NO_ACTION)
        mind.two_way_sites |= bit(site) * int(rules.two_way[card])
        mind.variable_sites |= bit(site) * int(rules.points_each[card] > 0)
        counts = (rules.summary_gain_each[card] | rules.summary_chosen_each[card]) != 0
        mind.counted_symbols |= one(rules.summary_symbol[card]) * int(counts)
    mind.studied_sites = game.sites
    # What was listed during the set-up knew nothing of these sites.
    for seat in range(MAX_SEATS):
        mind.offers_changes[seat] = 0


@inlined
def _has_future(game: Game, rules: BotRules, seat: int) -> bool:
    """Whether the seat can still act after this visit."""
    if game.bonus_moves[seat] > 0:
        return True
    if game.ending:
        return has_bit(game.last_turns, seat)
    return not 0 < rules.solo_moves <= game.turn_number


@kernel
def _is_closing(game: Game, rules: BotRules, mind: Mind, seat: int) -> bool:
    """Whether a rival can pay for the building that ends the game."""
    least = mind.cheapest[seat] + amount(game.symbols[seat], COIN)
    found = False
    for other in range(rules.seats):
        money = money_of(game, other, game.stock[other], game.market)
        found |= (other != seat) & (game.built[other] + 1 >= rules.buildings_to_end) & (money >= least)
    return found


@inlined
def _price_goods(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int) -> None:
    is_late = rivals_built(game, seat) + 1 >= rules.buildings_to_end
    is_last = game.built[seat] + 1 >= rules.buildings_to_end
    future = 1.0 if _has_future(game, rules, seat) else 0.0
    stock = future * (policy.late_stock if is_late else 1.0) * (policy.last_stock if is_last else 1.0)
    ready = future * (policy.late_ready if is_late else 1.0) * (policy.last_ready if is_last else 1.0)
    if is_late and _is_closing(game, rules, mind, seat):
        stock, ready = stock * policy.closing_stock, ready * policy.closing_ready
    good, fits = units(policy.good * stock) + TIE_BREAK, units(policy.fits_next * stock)
    fits_now = units(policy.fits_now * stock)
    mind.next_factors = factors(good, fits, units(policy.stacked * stock / 4), 0)
    mind.now_factors = factors(0, fits_now, 0, 0)
    mind.good = good + fits + fits_now
    mind.ready, mind.near = units(policy.ready * ready), units(policy.near * ready)
    mind.steady, mind.dollar = units(policy.steady * ready), units(policy.boat_dollar * stock)
    mind.urge = units(
        min(policy.impatience * max(int(game.round_number) - PATIENT_ROUNDS, 0), MOST_IMPATIENCE)
    )
    mind.bonus_card = units(policy.bonus_card if future else 1.0)
    mind.rival_good = units(policy.rival_good * future)
    mind.boat_in_reach, mind.open_boats = units(policy.boat_in_reach * stock), allowed_boats(game, mind)
    mind.boat_held = units(policy.boat_held * stock)
    if mind.variable_sites & game.owned[seat]:
        mind.boat_held += units(policy.point) * points_per(game, rules, mind, seat, HIRED_BOAT)
    mind.boat_hired = int(mind.boat_held) + units(policy.boat if future else min(policy.boat, 0.0))


@kernel
def _price_naively(game: Game, mind: Mind, policy: Weights, seat: int) -> None:
    """Greedy counts a good or a boat's dollar as a point, and prefers goods that it could ship.
    To random nothing but a building is worth anything."""
    mind.now_factors = 0
    mind.ready = mind.near = mind.steady = mind.bonus_card = mind.rival_good = 0
    mind.boat_hired = mind.boat_held = mind.boat_in_reach = mind.urge = 0
    mind.good = mind.dollar = POINT
    mind.next_factors = factors(POINT, POINT // 10, POINT // 40, 0)
    if policy.valuing == AT_RANDOM:
        mind.is_random = 1
        mind.noise = draw_below(subkey(game.key, FIRST_SEAT_STREAM + seat), game.moves, CHOICES)
        mind.good = mind.dollar = mind.next_factors = 0


@inlined
def _watch_rivals(game: Game, rules: BotRules, mind: Mind, policy: Weights, seat: int) -> None:
    mind.rival_buys_at = int(mind.cheapest[seat]) + int(policy.rival_margin + 8.5) - 8
    watched = (int(game.last_turns) if game.ending else -1) * int(
        (policy.valuing == BY_WEIGHTS) & (mind.urge == 0)
    )
    for rival in range(MAX_SEATS - 1):
        other = seat_after(rules, seat, min(rival + 1, int(rules.seats)))
        is_rival = int((other != seat) & has_bit(watched, other))
        # The offers are at this seat's prices, so a rival's purse makes up the difference in coins.
        coins = amount(game.symbols[other], COIN) - amount(game.symbols[seat], COIN)
        could_end = int(game.built[other] + 1 >= rules.buildings_to_end)
        mind.rival_stock[rival] = game.stock[other] * is_rival
        mind.rival_purse[rival] = purse_of(game, other) + coins
        mind.rival_threat[rival] = (units(policy.spoil) + units(policy.spoil_ending) * could_end) * is_rival
