"""What lies face down: the special buildings and, in the first round, the supply tiles."""

from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.state import SPECIAL_STREAM, TILE_STREAM, Game, Rules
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
    seen = min(game.turn + 1, TILES)
    shuffle_cards(game.tiles[seen:], TILES - seen, rules.tile_tag, subkey(key, TILE_STREAM), ranks)
