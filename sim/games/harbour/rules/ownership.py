"""Where the cards lie: the deck, the centre's line and each player's line."""

from sim.contract import NO_CARD, NOBODY
from sim.games.harbour.cards.codes import (
    ADJACENT,
    BUILDING,
    CENTRE,
    HIRED_BOAT,
    LEFT,
    OCCUPIED,
    OPPONENTS,
    PER_PLACE,
    RIGHT,
    SECOND_STORY,
)
from sim.games.harbour.cards.goods import amount
from sim.games.harbour.rules.lasting import grant_lasting
from sim.games.harbour.rules.state import DISCARD_STREAM, NO_ACTION, NOWHERE, SECOND_SPACE, Game, Rules
from sim.native.card_sets import in_set
from sim.native.kernel import bit, count_bits, has_bit, inlined, kernel, lowest_bit
from sim.native.streams import draw_below, subkey


@kernel
def draw(game: Game) -> int:
    """The top card, or NO_CARD. An empty deck is made anew from the discards."""
    if game.deck_size == 0:
        stream = subkey(subkey(game.key, DISCARD_STREAM), game.moves)
        for index in range(game.discard_count):
            place = draw_below(stream, index, index + 1)
            game.deck[index] = game.deck[place]
            game.deck[place] = game.discards[index]
        game.deck_size, game.discard_count = game.discard_count, 0
        if game.deck_size == 0:
            return NO_CARD
    game.deck_size -= 1
    return int(game.deck[game.deck_size])


@kernel
def put_under_deck(game: Game, card: int) -> None:
    for index in range(game.deck_size, 0, -1):
        game.deck[index] = game.deck[index - 1]
    game.deck[0] = card
    game.deck_size += 1


@kernel
def discard(game: Game, card: int) -> None:
    game.discards[game.discard_count] = card
    game.discard_count += 1


@kernel
def note_appearance(game: Game, card: int) -> None:
    game.changes += 1
    if game.appeared_round[card] == 0:
        game.appeared_round[card] = game.round_number


@kernel
def show(game: Game, card: int) -> None:
    note_appearance(game, card)
    game.shown[game.shown_count] = card
    game.shown_count += 1


@kernel
def is_shown(game: Game, card: int) -> bool:
    found = False
    for index in range(game.shown_count):
        found = found or game.shown[index] == card
    return found


@kernel
def put_back_shown(game: Game, but: int) -> None:
    for index in range(game.shown_count):
        game.changes += 1
        if game.shown[index] != but:
            put_under_deck(game, game.shown[index])
    game.shown_count = 0


@inlined
def note_triggers(game: Game, rules: Rules, card: int, site: int) -> None:
    if rules.triggers[card]:
        game.triggers |= rules.triggers[card]
        game.with_triggers |= bit(site)


@inlined
def is_unusable(game: Game, seat: int, card: int) -> bool:
    return game.unusable_card[seat] != NO_CARD and in_set(game.unusable, card)


@kernel
def open_site(game: Game, rules: Rules, card: int) -> int:
    site = int(game.sites)
    game.sites += 1
    game.card_at[site], game.site_of[card], game.owner[site] = card, site, NOBODY
    game.in_play |= bit(site)
    game.with_second_space |= bit(site) * int(rules.action[card, SECOND_SPACE] != NO_ACTION)
    note_triggers(game, rules, card, site)
    note_appearance(game, card)
    for seat in range(rules.seats):
        if is_unusable(game, seat, card):
            game.barred[seat] |= bit(site)
    return site


@kernel
def refill_centre(game: Game, rules: Rules) -> None:
    while count_bits(game.centre) < rules.centre_size:
        card = draw(game)
        if card == NO_CARD:
            return
        game.centre |= bit(open_site(game, rules, card))


@kernel
def add_to_line(game: Game, rules: Rules, seat: int, card: int, below: int) -> int:
    """Gives the seat a card from the centre or from off the table. Returns its site."""
    site = int(game.site_of[card])
    if site == NOWHERE:
        site = open_site(game, rules, card)
    if below == NOWHERE:
        game.column[site] = count_bits(game.owned[seat] & ~game.upstairs)
    else:
        game.column[site] = game.column[below]
        game.upstairs |= bit(site)
        game.built_over |= bit(below)
    game.centre &= ~bit(site)
    game.owned[seat] |= bit(site)
    game.owner[site], game.gained_round[site] = seat, game.round_number
    game.symbols[seat] += rules.symbols[card]
    grant_lasting(game, rules, seat, card)
    game.changes += 1
    return site


@kernel
def free_roofs(game: Game, seat: int) -> int:
    """The seat's sites that can take a second story."""
    return int(game.owned[seat] & ~(game.upstairs | game.built_over))


@kernel
def adjacent_sites(game: Game, site: int) -> int:
    adjacent = 0
    if has_bit(game.centre, site):
        left, right = int(game.centre) & (bit(site) - 1), int(game.centre) & ~(bit(site) - 1) & ~bit(site)
        while left & (left - 1):
            left &= left - 1
        return left | (right & -right)
    line = int(game.owned[game.owner[site]])
    while line:
        other = lowest_bit(line)
        line &= line - 1
        if abs(game.column[other] - game.column[site]) == 1:
            adjacent |= bit(other)
    return adjacent


@kernel
def _neighbours_on(game: Game, site: int, side: int) -> int:
    """The centre grows to the right, and a player's line to the left."""
    adjacent, found = adjacent_sites(game, site), 0
    while adjacent:
        other = lowest_bit(adjacent)
        adjacent &= adjacent - 1
        is_left = other < site if has_bit(game.centre, site) else game.column[other] > game.column[site]
        found |= bit(other) * int(is_left == (side == LEFT))
    return found


@kernel
def sites_at(game: Game, rules: Rules, seat: int, place: int, site: int) -> int:
    """The buildings in one of the `PLACES`, as the seat sees it from the site."""
    if place == OCCUPIED:
        sites = 0
        for other in range(rules.seats):
            if other != seat and game.pawn[other] != NOWHERE:
                sites |= bit(game.pawn[other])
        return sites
    if place == ADJACENT:
        return adjacent_sites(game, site)
    if place in (LEFT, RIGHT):
        return _neighbours_on(game, site, place)
    if place == OPPONENTS:
        return int(game.in_play & ~(game.centre | game.owned[seat]))
    return int(game.centre if place == CENTRE else game.owned[seat])


@inlined
def count_of(game: Game, rules: Rules, seat: int, counted: int, site: int) -> int:
    if counted < HIRED_BOAT:
        return amount(game.symbols[seat], counted)
    return _count_further(game, rules, seat, counted, site)


@kernel
def _count_further(game: Game, rules: Rules, seat: int, counted: int, site: int) -> int:
    if counted == HIRED_BOAT:
        return count_bits(game.hired[seat])
    sites, thing = sites_at(game, rules, seat, counted // PER_PLACE, site), counted % PER_PLACE
    if thing >= SECOND_STORY:
        return count_bits(sites if thing == BUILDING else sites & int(game.upstairs))
    symbols = 0
    while sites:
        symbols += amount(rules.symbols[game.card_at[lowest_bit(sites)]], thing)
        sites &= sites - 1
    return symbols
