"""Listing the main actions open to the deciding player, each with its score.

A move that cannot reach `mind.to_beat` gets only an upper bound for its score. That changes no choice, but a
replay may show a runner-up closer than it was.
"""

from sim.contract import AT_FACE_VALUE, AT_RANDOM, BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.ability_worth import add_triggered_worth
from sim.games.le_havre.bot.blocking import worth_of_blocking, worth_of_staying
from sim.games.le_havre.bot.buying_and_selling import purchase_gain, sale_gain
from sim.games.le_havre.bot.card_worth import building_lanes, building_profit
from sim.games.le_havre.bot.leanings import eviction_leaning, offer_leaning
from sim.games.le_havre.bot.material_lanes import covers
from sim.games.le_havre.bot.mind import (
    BUY_FIRST,
    ENTER,
    EVICT_FIRST,
    IMPOSSIBLE,
    OFFER,
    POSSIBLE,
    SELL_FIRST,
    UNCOVER_FIRST,
    Mind,
    worth_of_francs,
)
from sim.games.le_havre.bot.rivals import worth_of_being_first
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_abilities import weigh_visit_abilities
from sim.games.le_havre.bot.weigh_building import can_build_something, second_proposal
from sim.games.le_havre.bot.weigh_goods import (
    weigh_offer,
)
from sim.games.le_havre.bot.weighing import appeal_of, entry_cost, fee_cost, weigh_action, weigh_card
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    ABILITIES,
    BARTER,
    BUILD,
    CANCEL_LOANS,
    CHOOSE,
    CONVERT,
    EMPTY_OFFERS,
    EVICT,
    EXHIBIT,
    GAIN,
    SELL_ANY,
    SHIP_GOODS,
    TRADE,
    TWO_OFFERS,
    VISITORS,
    WHARF,
)
from sim.games.le_havre.cards.goods import FRANC, OFFERS
from sim.games.le_havre.rules.state import PILES, TOWN, Game, Move
from sim.games.le_havre.rules.visits import may_use
from sim.native.card_sets import next_in_set
from sim.native.kernel import bit, inlined, kernel, lowest_bit, rare


@inlined
def _add_option(mind: Mind, way: int, card: int, score: float) -> None:
    mind.option_way[mind.options] = way
    mind.option_card[mind.options] = card
    mind.option_score[mind.options] = score
    mind.options += score > POSSIBLE
    mind.to_beat = max(mind.to_beat, score - mind.thoroughness)


@kernel
def blocked_slots(game: Game, rules: BotRules, seat: int) -> int:
    blocked = 0
    for other in range(0 if game.is_final else rules.players):
        blocked |= bit(game.slot[game.disc[other]]) if game.disc[other] != NO_CARD else 0
    return blocked | _forbidden_slots(game, seat)


@kernel
def _forbidden_slots(game: Game, seat: int) -> int:
    forbidden = 0 if game.barred[seat] == NO_CARD else bit(game.slot[game.barred[seat]])
    card = next_in_set(game.unusable, 0) if seat == game.banned_seat else NO_CARD
    while card != NO_CARD:
        forbidden |= 0 if game.slot[card] == NO_CARD else bit(game.slot[card])
        card = next_in_set(game.unusable, card + 1)
    return forbidden


@inlined
def _weigh_option(
    game: Game,
    rules: BotRules,
    mind: Mind,
    policy: Weights,
    kind: int,
    card: int,
    way: int,
    access: float,
    move: Move,
) -> None:
    to_beat = mind.to_beat
    access += appeal_of(game, rules, mind, policy, kind, card) + worth_of_blocking(
        game, rules, mind, policy, kind, card
    )
    mind.to_beat -= access
    score = weigh_action(game, rules, mind, policy, kind, card, move) + access
    mind.to_beat = to_beat
    _add_option(mind, way, card, score)


@kernel
def _weigh_rare_option(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int, way: int, access: float, move: Move
) -> None:
    _weigh_option(game, rules, mind, policy, rules.kind[card], card, way, access, move)


@inlined
def _list_kind(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, open_slots: int, move: Move
) -> None:
    slots = game.of_kind[kind] & open_slots
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        _weigh_option(
            game, rules, mind, policy, kind, card, ENTER, -entry_cost(game, rules, mind, policy, card), move
        )


@kernel
def list_options(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    """`move` is scratch space."""
    mind.options, mind.to_beat = 0, IMPOSSIBLE
    if game.listening:
        mind.thoroughness = max(mind.thoroughness, rules.most_added)
    block = worth_of_staying(game, rules, mind, policy)
    for offer in range(0 if game.must_visit else OFFERS):
        score = weigh_offer(rules, mind, offer, game.offers[offer])
        score += mind.leaning * (score * (policy.offer_share - 1.0) + policy.offer_appeal)
        score += block + worth_of_being_first(rules, mind, policy, offer, game.offers[offer], score)
        _add_option(mind, OFFER, offer, score + IMPOSSIBLE * max(0, 1 - game.offers[offer]))
    if policy.rule_count:
        _lean_offers(game, rules, mind, policy)
    offers, best_offer = mind.options, mind.to_beat
    has_ways_in = policy.valuing != AT_FACE_VALUE and not game.is_final
    again = _weigh_same_building(game, rules, mind, policy, move) if has_ways_in else IMPOSSIBLE
    # A visit that trails the best offer may yet overtake it.
    mind.to_beat -= max(0.0, _cost_of_staying(mind, policy, again, best_offer))

    blocked = blocked_slots(game, rules, mind.seat)
    # Each kind gets a loop of its own, which the processor predicts far better. The likeliest winners go
    # first, so that the others need only a rough score.
    if can_build_something(rules, mind):
        _list_kind(game, rules, mind, policy, BUILD, ~blocked, move)
    _list_kind(game, rules, mind, policy, WHARF, ~blocked, move)
    _list_kind(game, rules, mind, policy, GAIN, ~blocked, move)
    _list_kind(game, rules, mind, policy, CONVERT, ~blocked, move)
    _list_kind(game, rules, mind, policy, CHOOSE, ~blocked, move)
    _list_kind(game, rules, mind, policy, SHIP_GOODS, ~blocked, move)
    _list_kind(game, rules, mind, policy, BARTER, ~blocked, move)
    _list_kind(game, rules, mind, policy, SELL_ANY, ~blocked, move)
    _list_kind(game, rules, mind, policy, EMPTY_OFFERS, ~blocked, move)
    _list_kind(game, rules, mind, policy, CANCEL_LOANS, ~blocked, move)
    _list_kind(game, rules, mind, policy, VISITORS, ~blocked, move)
    slots = game.of_kind[TRADE] | game.of_kind[TWO_OFFERS] | game.of_kind[EXHIBIT] | game.of_kind[ABILITIES]
    slots &= ~blocked
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        _weigh_rare_option(
            game, rules, mind, policy, card, ENTER, -entry_cost(game, rules, mind, policy, card), move
        )
    if has_ways_in:
        staying = _cost_of_staying(mind, policy, again, max(mind.to_beat, best_offer))
        for option in range(offers):
            mind.option_score[option] -= staying
        mind.to_beat = max(mind.to_beat, best_offer - staying)
        _list_blocked(game, rules, mind, policy, blocked, again - staying, move)
        if policy.valuing != AT_RANDOM and mind.held[FRANC] >= mind.lowest_price:
            _list_proposals(game, rules, mind, policy, move)
    mind.to_beat = IMPOSSIBLE
    if game.listening:
        _add_abilities(game, rules, mind, policy)


@rare
def _lean_offers(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """While they are the only options."""
    mind.to_beat = IMPOSSIBLE
    for option in range(mind.options):
        mind.option_score[option] += offer_leaning(game, rules, policy, mind.option_card[option])
        mind.to_beat = max(mind.to_beat, mind.option_score[option] - mind.thoroughness)


@rare
def _add_abilities(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Those that come on top of an action, which face values leave out."""
    for option in range(mind.options if policy.valuing == BY_WEIGHTS else 0):
        card = mind.option_card[option]
        if mind.option_way[option] == ENTER and rules.kind[card] != ABILITIES:
            mind.option_score[option] += weigh_visit_abilities(game, rules, mind, policy, card, False)
    if policy.valuing == BY_WEIGHTS:
        add_triggered_worth(game, rules, mind, policy)


@kernel
def _weigh_same_building(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> float:
    """Another visit to the building that the player's disc is on."""
    card, to_beat = game.disc[mind.seat], mind.to_beat
    if card == NO_CARD or not may_use(game, mind.seat, card):
        return IMPOSSIBLE
    appeal = appeal_of(game, rules, mind, policy, rules.kind[card], card)
    mind.to_beat -= appeal + max(0.0, policy.unblocking_appeal)
    score = weigh_card(game, rules, mind, policy, card, move) + appeal
    mind.to_beat = to_beat
    return score


@inlined
def _cost_of_staying(mind: Mind, policy: Weights, again: float, to_beat: float) -> float:
    """Only a visit to another building frees the player's present one for the next turn."""
    lead = max(0.0, again - to_beat - mind.thoroughness) * (to_beat > POSSIBLE)
    return lead * (policy.return_share + policy.return_last / max(1, mind.turns_left))


@kernel
def eviction_building(game: Game, rules: BotRules, seat: int) -> int:
    slots = game.of_kind[EVICT] & ~blocked_slots(game, rules, seat) if game.of_kind[EVICT] else 0
    return game.card_in_slot[lowest_bit(slots)] if slots else NO_CARD


@kernel
def _list_blocked(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, blocked: int, again: float, move: Move
) -> None:
    """A disc goes home when its building is bought or sold, or its player is evicted."""
    seat = mind.seat
    watch = eviction_building(game, rules, seat)
    slots = blocked & ~_forbidden_slots(game, seat)
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        way, access = ENTER, IMPOSSIBLE
        if game.place[card] == TOWN:
            way, access = BUY_FIRST, purchase_gain(game, rules, mind, policy, card)
        elif game.place[card] == seat and not rules.unsellable[card]:
            way = SELL_FIRST
            access = sale_gain(game, rules, mind, policy, card) - fee_cost(game, rules, mind, policy, card)
        if watch != NO_CARD and game.disc[seat] != card and mind.held[FRANC] >= rules.francs[watch]:
            eviction = worth_of_francs(mind, -rules.francs[watch])
            eviction -= entry_cost(game, rules, mind, policy, watch)
            eviction -= entry_cost(game, rules, mind, policy, card)
            eviction += eviction_leaning(game, policy, watch) if policy.rule_count else 0.0
            if eviction > access:
                way, access = EVICT_FIRST, eviction
        access = min(0.0, access) + policy.unblocking_appeal
        if access < POSSIBLE:
            continue  # however rich the visit
        if game.disc[seat] == card:
            _add_option(mind, way, card, again + access)
        else:
            _weigh_rare_option(game, rules, mind, policy, card, way, access, move)


@kernel
def _list_proposals(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    """Buying the top of a pile, to use it or to build the card below."""
    for pile in range(PILES):
        card = mind.target[pile]
        access = IMPOSSIBLE if card == NO_CARD else purchase_gain(game, rules, mind, policy, card)
        access = min(0.0, access) + policy.unblocking_appeal + policy.first_use_appeal
        if access < POSSIBLE:
            continue
        if may_use(game, mind.seat, card):
            _weigh_rare_option(game, rules, mind, policy, card, BUY_FIRST, access, move)
        below = second_proposal(game, pile)
        is_in_reach = covers(mind.lanes, building_lanes(game, rules, mind, below))
        if is_in_reach and game.of_kind[BUILD] & ~blocked_slots(game, rules, mind.seat):
            profit = building_profit(game, rules, mind, policy, below) - mind.last_price[FRANC]
            _add_option(mind, UNCOVER_FIRST, card, profit + access)


@kernel
def best_option(mind: Mind) -> int:
    """Its index, or NO_CARD if all are struck out."""
    best, highest = NO_CARD, POSSIBLE
    for option in range(mind.options):
        best = option if mind.option_score[option] > highest else best
        highest = max(highest, mind.option_score[option])
    return best
