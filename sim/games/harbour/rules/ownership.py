"""Where the cards lie: the deck, the centre's line and each player's line."""

from sim.contract import NO_CARD, NOBODY
from sim.games.harbour.cards.codes import ADJACENT_BUILDING, ANCHOR, HIRED_BOAT, SECOND_STORY
from sim.games.harbour.cards.goods import amount
from sim.games.harbour.rules.state import DISCARD_STREAM, NO_ACTION, NOWHERE, SECOND_SPACE, Game, Rules
from sim.native.kernel import bit, count_bits, has_bit, kernel, lowest_bit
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


@kernel
def open_site(game: Game, rules: Rules, card: int) -> int:
    site = int(game.sites)
    game.sites += 1
    game.card_at[site], game.site_of[card], game.owner[site] = card, site, NOBODY
    game.in_play |= bit(site)
    game.with_second_space |= bit(site) * int(rules.action[card, SECOND_SPACE] != NO_ACTION)
    game.has_passer_by_gain |= int(rules.passer_by_gain[card] != 0)
    note_appearance(game, card)
    for seat in range(rules.seats):
        if game.unusable_card[seat] == card:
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
def count_of(game: Game, rules: Rules, seat: int, counted: int, site: int) -> int:
    """How many of something the seat has, or how many lie next to the site."""
    if counted < HIRED_BOAT:
        return amount(game.symbols[seat], counted)
    if counted == HIRED_BOAT:
        return count_bits(game.hired[seat])
    if counted == SECOND_STORY:
        return count_bits(game.owned[seat] & game.upstairs)
    adjacent = adjacent_sites(game, site)
    if counted == ADJACENT_BUILDING:
        return count_bits(adjacent)
    anchors = 0
    while adjacent:
        anchors += amount(rules.symbols[game.card_at[lowest_bit(adjacent)]], ANCHOR)
        adjacent &= adjacent - 1
    return anchors
