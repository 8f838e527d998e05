"""Moving cards between the piles, the town and the players."""

from sim.contract import NO_CARD
from sim.games.le_havre.rules.state import (
    GONE,
    PILES,
    PROPOSED,
    SHIP_PILE,
    SYMBOLS,
    TOWN,
    UNSEEN,
    WAITING,
    Game,
    Rules,
)
from sim.native.kernel import bit, inlined, kernel
from sim.native.records import Ints


@inlined
def is_ship(rules: Rules, card: int) -> bool:
    return card >= rules.buildings


@inlined
def top_proposal(game: Game, pile: int) -> int:
    height = game.pile_height[pile]
    return game.piles[pile, height - 1] if height > 0 else NO_CARD


@inlined
def top_ship(game: Game, ship_type: int) -> int:
    height = game.ship_height[ship_type]
    return game.ship_piles[ship_type, height - 1] if height > 0 else NO_CARD


@kernel
def is_on_top(game: Game, rules: Rules, card: int) -> bool:
    if is_ship(rules, card):
        return top_ship(game, rules.ship_type[card]) == card
    return top_proposal(game, 0) == card or top_proposal(game, 1) == card or top_proposal(game, 2) == card


@inlined
def is_standing(game: Game, card: int) -> bool:
    return game.place[card] >= 0 or game.place[card] == TOWN


@inlined
def may_own(game: Game, seat: int, card: int) -> bool:
    return card != game.banned_to_own or seat != game.banned_seat


@kernel
def note_appearance(game: Game, card: int) -> None:
    if game.appeared_round[card] == 0:
        game.appeared_round[card] = game.round_number


@kernel
def give_to_player(game: Game, rules: Rules, card: int, seat: int) -> None:
    withdraw(game, rules, card)
    _stand(game, rules, card, seat)
    _count_holding(game, rules, card, seat, 1)
    if game.gained_round[seat, card] == 0:
        game.gained_round[seat, card] = game.round_number


@kernel
def give_to_town(game: Game, rules: Rules, card: int) -> None:
    """A ship goes on top of its pile."""
    withdraw(game, rules, card)
    if is_ship(rules, card):
        ship_type = rules.ship_type[card]
        game.ship_piles[ship_type, game.ship_height[ship_type]] = card
        game.ship_height[ship_type] += 1
        _stand(game, rules, card, SHIP_PILE)
    else:
        _stand(game, rules, card, TOWN)
        game.town |= bit(game.slot[card])


@kernel
def withdraw(game: Game, rules: Rules, card: int) -> None:
    """Takes a card from wherever it is. Discs on it go home."""
    place = game.place[card]
    game.place[card] = GONE
    game.changes += 1
    if place >= 0:
        _count_holding(game, rules, card, place, -1)
    if place == PROPOSED:
        for pile in range(PILES):
            game.pile_height[pile] = _remove(game.piles[pile], game.pile_height[pile], card)
        tend_piles(game)
    elif place == SHIP_PILE:
        ship_type = rules.ship_type[card]
        game.ship_height[ship_type] = _remove(game.ship_piles[ship_type], game.ship_height[ship_type], card)
    elif place == UNSEEN:
        game.specials_unseen = _remove(game.specials, game.specials_unseen, card)
        game.specials_left = min(game.specials_left, game.specials_unseen)
    elif place == WAITING:
        game.waiting -= 1
    elif not is_ship(rules, card) and (place >= 0 or place == TOWN):
        game.town &= ~bit(game.slot[card])
        game.of_kind[rules.kind[card]] &= ~bit(game.slot[card])
        for seat in range(rules.players):
            if game.disc[seat] == card:
                game.disc[seat] = NO_CARD


@kernel
def tend_piles(game: Game) -> None:
    """A waiting special building fills an empty pile, and each top card counts as having come up."""
    game.pile_changes += 1
    for pile in range(PILES):
        if game.pile_height[pile] == 0 and game.waiting > 0:
            card = 0
            while game.place[card] != WAITING:
                card += 1
            game.waiting -= 1
            game.place[card] = PROPOSED
            game.piles[pile, 0] = card
            game.pile_height[pile] = 1
        if game.pile_height[pile] > 0:
            note_appearance(game, top_proposal(game, pile))


@kernel
def _stand(game: Game, rules: Rules, card: int, place: int) -> None:
    game.place[card] = place
    note_appearance(game, card)
    if not is_ship(rules, card):
        if game.slot[card] == NO_CARD:
            game.slot[card] = game.slots_taken
            game.card_in_slot[game.slots_taken] = card
            game.opened_round[game.slots_taken] = game.round_number
            game.slots_taken += 1
        game.of_kind[rules.kind[card]] |= bit(game.slot[card])
        game.listening |= rules.card_triggers[card]
        game.saving |= rules.card_savings[card]


@kernel
def _count_holding(game: Game, rules: Rules, card: int, seat: int, sign: int) -> None:
    game.card_values[seat] += sign * rules.value[card]
    for symbol in range(SYMBOLS):
        game.symbols[seat, symbol] += sign * rules.symbols[card, symbol]
    if is_ship(rules, card):
        game.ships[seat, rules.ship_type[card]] += sign
        game.fleet_food[seat] += sign * rules.ship_food[rules.ship_type[card]]
    else:
        game.owned[seat] ^= bit(game.slot[card])


@kernel
def _remove(pile: Ints, height: int, card: int) -> int:
    """The pile's height without the card, which need not be in it."""
    position = height - 1
    while position >= 0 and pile[position] != card:
        position -= 1
    if position < 0:
        return height
    for above in range(position + 1, height):
        pile[above - 1] = pile[above]
    return height - 1
