"""What a study can do to one seat in the middle of a game. The boats are numbered on from the buildings."""

from sim.contract import BAN_OWN, BAN_USE, CASH_INSTEAD, GIFT, NO_CARD, NOBODY, REMOVE, Intervention
from sim.games.harbour.cards.codes import BOUGHT, HELD_TURN, VISIT
from sim.games.harbour.rules.forced_hire import FORCED_HIRE, force_hire, is_hire_due
from sim.games.harbour.rules.ownership import add_to_line, refill_centre
from sim.games.harbour.rules.purchase import count_towards_end
from sim.games.harbour.rules.shipping import take_boat
from sim.games.harbour.rules.state import NO_BOAT, NOWHERE, Game, Rules
from sim.games.harbour.rules.triggers import set_off
from sim.native.card_sets import SET_WORDS, in_set, next_in_set
from sim.native.kernel import bit, has_bit, kernel
from sim.native.records import Ints

MAX_VOUCHER = 1000


@kernel
def _is_owned(game: Game, rules: Rules, card: int) -> bool:
    if card < rules.buildings:
        return game.site_of[card] != NOWHERE and game.owner[game.site_of[card]] != NOBODY
    hired = 0
    for seat in range(rules.seats):
        hired |= game.hired[seat]
    return has_bit(hired, card - rules.buildings)


@kernel
def is_due(game: Game, rules: Rules, intervention: Intervention, seat: int) -> bool:
    card = intervention.card
    if intervention.kind == FORCED_HIRE:
        return is_hire_due(game, rules, intervention, seat)
    twin = next_in_set(intervention.twins, 0) if intervention.at_round == 0 else NO_CARD
    while twin != NO_CARD:
        if game.appeared_round[twin] > 0:
            return True
        twin = next_in_set(intervention.twins, twin + 1)
    if intervention.at_round > 0:
        is_up = game.round_number == intervention.at_round and game.moves == game.round_began_at
    elif card < rules.buildings:
        is_up = game.appeared_round[card] > 0
    else:
        is_up = game.boat_appeared_round[card - rules.buildings] > 0
    if not is_up or _is_owned(game, rules, card):
        return False
    # In the last turns a gift would be a building beyond the limit, which no money could match.
    return not game.ending or intervention.kind in (BAN_OWN, BAN_USE, REMOVE)


@kernel
def intervene(game: Game, rules: Rules, intervention: Intervention, seat: int) -> None:
    kind, card = intervention.kind, intervention.card
    if kind == FORCED_HIRE:
        force_hire(game, rules, intervention, seat)
        return
    game.changes += int(kind != GIFT)
    if kind == CASH_INSTEAD:
        game.voucher[seat] = min(max(intervention.amount, 0), MAX_VOUCHER)
        if card < rules.buildings:
            _restrict_building(game, rules, REMOVE, seat, card)
    elif kind == GIFT:
        _give(game, rules, seat, card)
    elif card >= rules.buildings:
        _restrict_boat(game, kind, seat, card - rules.buildings)
    elif kind == BAN_USE:
        _bar_from_using(game, intervention, seat)
    else:
        _restrict_building(game, rules, kind, seat, card)
    if intervention.other != NO_CARD and not _is_owned(game, rules, intervention.other):
        _give(game, rules, seat, intervention.other)
    refill_centre(game, rules)


@kernel
def _give(game: Game, rules: Rules, seat: int, card: int) -> None:
    """A purchase at full price in all but the payment and the turn, so it counts towards the end."""
    if card >= rules.buildings:
        boat = card - rules.buildings
        if game.boat_appeared_round[boat] == 0:
            game.boat_appeared_round[boat] = game.round_number
        take_boat(game, rules, seat, boat)
        return
    _take_from_piles(game, rules, card)
    site = add_to_line(game, rules, seat, card, NOWHERE)
    set_off(game, rules, BOUGHT, seat, bit(site))
    game.bonus_moves[seat] += rules.bonus_action[card]
    if rules.buyable[card]:
        count_towards_end(game, rules, seat)


@kernel
def _restrict_boat(game: Game, kind: int, seat: int, boat: int) -> None:
    if kind in (BAN_OWN, BAN_USE):
        game.barred_boats[seat] |= bit(boat)
    elif kind == REMOVE and has_bit(game.free_boats, boat):
        game.free_boats &= ~bit(boat)
        if game.next_boat != NO_BOAT:
            game.free_boats |= bit(game.next_boat)
            game.boat_appeared_round[game.next_boat] = game.round_number


@kernel
def _bar_from_using(game: Game, intervention: Intervention, seat: int) -> None:
    game.unusable_card[seat] = intervention.card
    for word in range(SET_WORDS):
        game.unusable[word] = intervention.twins[word]
    for site in range(game.sites):
        game.barred[seat] |= bit(site) * int(in_set(game.unusable, game.card_at[site]))


@kernel
def _restrict_building(game: Game, rules: Rules, kind: int, seat: int, card: int) -> None:
    site = game.site_of[card]
    sites = 0 if site == NOWHERE else bit(site)
    if kind == BAN_OWN:
        game.barred_card[seat] = card
    elif kind == REMOVE:
        _take_from_piles(game, rules, card)
        game.centre &= ~sites
        game.in_play &= ~sites
        for other in range(rules.seats):
            if site != NOWHERE and game.pawn[other] == site:
                _evict(game, other)


@kernel
def _evict(game: Game, seat: int) -> None:
    """Frees a pawn whose building has gone, at the start of a round. A held pawn starts its turn anew."""
    game.pawn[seat] = NOWHERE
    for index in range(game.set_aside[seat]):
        game.discards[game.discard_count] = game.aside[seat, index]
        game.discard_count += 1
    game.set_aside[seat] = 0
    if seat == game.turn_seat:
        game.tasks, game.repeats, game.ability_site = 1, 0, NOWHERE
        game.task_kind[0], game.task_seat[0], game.task_count[0], game.task_peers[0] = VISIT, seat, 0, 0


@kernel
def _without(cards: Ints, count: int, card: int) -> int:
    kept = 0
    for index in range(count):
        if cards[index] != card:
            cards[kept] = cards[index]
            kept += 1
    return kept


@kernel
def _take_from_piles(game: Game, rules: Rules, card: int) -> None:
    game.deck_size = _without(game.deck, game.deck_size, card)
    game.discard_count = _without(game.discards, game.discard_count, card)
    game.shown_count = _without(game.shown, game.shown_count, card)
    for seat in range(rules.seats):
        game.set_aside[seat] = _without(game.aside[seat], game.set_aside[seat], card)
    for task in range(game.tasks):
        if game.task_kind[task] == HELD_TURN and game.set_aside[game.task_seat[task]] == 0:
            game.task_kind[task] = VISIT
