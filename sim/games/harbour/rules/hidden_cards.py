"""What lies face down: the deck, cards set aside, and the other players' bonus cards."""

from sim.games.harbour.cards.market import LOWEST_PRICE, MARKETS, good_at
from sim.games.harbour.rules.state import BONUS_STREAM, DECK_STREAM, Game, Rules
from sim.native.kernel import kernel
from sim.native.records import Masks
from sim.native.streams import draw_below, shuffle_cards, subkey


@kernel
def reshuffle_hidden(game: Game, rules: Rules, seat: int, key: int, ranks: Masks) -> None:
    """Deals anew all that the seat cannot see. The result does not depend on how it lay before."""
    game.key = key
    for other in range(rules.seats):
        for index in range(game.set_aside[other]):
            game.deck[game.deck_size] = game.aside[other, index]
            game.deck_size += 1
    shuffle_cards(game.deck, game.deck_size, rules.tag, subkey(key, DECK_STREAM), ranks)
    for other in range(rules.seats):
        for index in range(game.set_aside[other]):
            game.deck_size -= 1
            game.aside[other, index] = game.deck[game.deck_size]
    order, price = draw_below(subkey(key, BONUS_STREAM), 0, MARKETS), LOWEST_PRICE
    for other in range(rules.seats):
        if other != seat:
            price += good_at(order, price) == game.bonus_good[seat]
            game.bonus_good[other] = good_at(order, price)
            price += 1
