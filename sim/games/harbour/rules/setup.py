"""Dealing a game, and the choices that players make before the first turn."""

from sim.contract import NO_CARD, NOBODY
from sim.games.harbour.cards.codes import CHOOSE_BOARD, CHOOSE_FREE_BUILDING, FREE_BUILDING, MAX_SEATS
from sim.games.harbour.cards.market import LOWEST_PRICE, MARKETS, good_at
from sim.games.harbour.rules.lasting import ability_count, grant_lasting
from sim.games.harbour.rules.ownership import (
    add_to_line,
    draw,
    is_shown,
    note_triggers,
    put_back_shown,
    put_under_deck,
    refill_centre,
    show,
)
from sim.games.harbour.rules.purchase import may_own
from sim.games.harbour.rules.state import (
    BOARD_STREAM,
    BOAT_STREAM,
    BONUS_STREAM,
    DECK_STREAM,
    DUMMY_BOARD,
    FIRST_CHARACTER,
    MARKET_STREAM,
    NO_BOAT,
    NOWHERE,
    PLAIN_BOARD,
    Game,
    Rules,
)
from sim.games.harbour.rules.tasks import offer_goods, push
from sim.native.kernel import bit, kernel
from sim.native.records import Masks
from sim.native.streams import draw_below, shuffle_cards, subkey


@kernel
def deal(game: Game, rules: Rules, key: int, ranks: Masks) -> None:
    """`ranks` is scratch space. The deck's own array serves to shuffle the boats and boards first."""
    game.key, game.round_number, game.turn_seat = key, 1, NOBODY
    game.ability_site = NOWHERE
    game.market = draw_below(subkey(key, MARKET_STREAM), 0, MARKETS)
    _deal_boats(game, rules, ranks)
    _seat_players(game, rules, ranks)
    for card in range(rules.buildings):
        game.deck[card], game.site_of[card] = card, NOWHERE
    game.deck_size = rules.buildings
    shuffle_cards(game.deck, rules.buildings, rules.tag, subkey(key, DECK_STREAM), ranks)
    refill_centre(game, rules)


@kernel
def _deal_boats(game: Game, rules: Rules, ranks: Masks) -> None:
    for boat in range(rules.boats):
        game.deck[boat] = boat
    shuffle_cards(game.deck, rules.boats, rules.boat_tag, subkey(game.key, BOAT_STREAM), ranks)
    for index in range(rules.boats_dealt):
        game.free_boats |= bit(game.deck[index])
        game.boat_appeared_round[game.deck[index]] = 1
    game.next_boat = game.deck[rules.boats_dealt] if rules.boats_dealt < rules.boats else NO_BOAT


@kernel
def _seat_players(game: Game, rules: Rules, ranks: Masks) -> None:
    for index in range(rules.characters):
        game.deck[index] = FIRST_CHARACTER + index
    shuffle_cards(game.deck, rules.characters, rules.tag, subkey(game.key, BOARD_STREAM), ranks)
    # There is one bonus card per good, so a deal of them is an order of the goods, as a market is.
    bonus_order = draw_below(subkey(game.key, BONUS_STREAM), 0, MARKETS)
    game.sites, game.in_play = rules.seats, bit(rules.seats) - 1
    for seat in range(MAX_SEATS):
        game.pawn[seat], game.barred_card[seat], game.unusable_card[seat] = NOWHERE, NO_CARD, NO_CARD
    for seat in range(rules.seats - 1, -1, -1):
        game.owned[seat], game.owner[seat], game.card_at[seat] = bit(seat), seat, PLAIN_BOARD
        game.bonus_good[seat] = good_at(bonus_order, LOWEST_PRICE + seat)
        game.stock[seat] = rules.fixed_goods[seat]
        if seat == rules.dummy:
            take_board(game, rules, seat, DUMMY_BOARD)
            continue
        offer_goods(game, seat, rules.chosen_goods)
        if rules.characters > 0:
            push(game, CHOOSE_BOARD, seat, game.deck[2 * seat], game.deck[2 * seat + 1])
        else:
            take_board(game, rules, seat, PLAIN_BOARD)


@kernel
def take_board(game: Game, rules: Rules, seat: int, board: int) -> None:
    game.card_at[seat] = board
    game.symbols[seat] += rules.symbols[board]
    grant_lasting(game, rules, seat, board)
    note_triggers(game, rules, board, seat)
    game.changes += 1


@kernel
def choose_board(game: Game, rules: Rules, seat: int, board: int, first: int, second: int) -> bool:
    if board != first and board != second:
        return False
    take_board(game, rules, seat, board)
    for _ in range(game.deck_size):
        if game.shown_count == ability_count(game, seat, FREE_BUILDING):
            break
        card = draw(game)
        if rules.buyable[card]:
            show(game, card)
        else:
            put_under_deck(game, card)
    if game.shown_count > 0:
        push(game, CHOOSE_FREE_BUILDING, seat, 0, 0)
    return True


@kernel
def choose_free_building(game: Game, rules: Rules, seat: int, card: int) -> bool:
    if card != NO_CARD:
        if not is_shown(game, card) or not may_own(game, rules, seat, card):
            return False
        game.unscored |= bit(add_to_line(game, rules, seat, card, NOWHERE))
    put_back_shown(game, card)
    return True
