"""What lies face down: the special buildings and, in the first round, the supply tiles."""

from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.state import SPECIAL_STREAM, TILE_STREAM, UNSEEN, Game, Rules
from sim.native.kernel import kernel
from sim.native.records import Masks
from sim.native.streams import shuffle_cards, subkey


@kernel
def reshuffle_hidden(game: Game, rules: Rules, seat: int, key: int, ranks: Masks) -> None:
    """The new order depends on the key and on which cards are unseen, never on their old order.

    All seats see alike, as a look at the next special buildings is not remembered.
    """
    game.key = key
    shuffle_cards(game.specials, game.specials_unseen, rules.tag, subkey(key, SPECIAL_STREAM), ranks)
    put_first_specials_on_top(game, rules)
    seen = min(game.turn + 1, TILES)
    shuffle_cards(game.tiles[seen:], TILES - seen, rules.tile_tag, subkey(key, TILE_STREAM), ranks)


@kernel
def put_first_specials_on_top(game: Game, rules: Rules) -> None:
    """The others keep their order."""
    for rank in range(rules.first_specials - 1, -1, -1):
        card = rules.first_special[rank]
        for position in range(game.specials_unseen - 1):
            if game.specials[position] == card:
                game.specials[position], game.specials[position + 1] = game.specials[position + 1], card


@kernel
def may_order_specials(game: Game, rules: Rules) -> bool:
    """Not while one of those that are to come first is still face down."""
    for rank in range(rules.first_specials):
        if game.place[rules.first_special[rank]] == UNSEEN:
            return False
    return game.specials_left >= 2
