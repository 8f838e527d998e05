"""Setting up a deal."""

from sim.contract import MAX_PLAYERS, NO_CARD, NOBODY
from sim.games.le_havre.cards.goods import ITEMS, OFFERS
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.hidden_cards import put_first_specials_on_top
from sim.games.le_havre.rules.ownership import give_to_player, give_to_town, tend_piles
from sim.games.le_havre.rules.resolving import resolve_events
from sim.games.le_havre.rules.rounds import begin_turn
from sim.games.le_havre.rules.state import (
    GONE,
    PILES,
    PROPOSAL_STREAM,
    PROPOSED,
    SHIP_PILE,
    SPECIAL_STREAM,
    TILE_STREAM,
    TOWN,
    UNSEEN,
    Game,
    Rules,
)
from sim.native.kernel import kernel
from sim.native.records import Masks
from sim.native.streams import shuffle_cards, subkey


@kernel
def set_up(game: Game, rules: Rules, key: int, ranks: Masks) -> None:
    """Leaves the game at the first decision. `ranks` is scratch space for shuffling."""
    lay_out(game, rules, key, ranks)
    begin_turn(game, rules)
    resolve_events(game, rules)


@kernel
def lay_out(game: Game, rules: Rules, key: int, ranks: Masks) -> None:
    game.key = key
    game.round_number = 1
    game.banned_seat = NOBODY
    game.banned_to_own = game.banned_to_use = NO_CARD
    for seat in range(MAX_PLAYERS):
        game.disc[seat] = game.barred[seat] = NO_CARD
    for seat in range(rules.players):
        for item in range(ITEMS):
            game.goods[seat, item] = rules.start_goods[seat, item]
    for offer in range(OFFERS):
        game.offers[offer] = rules.start_offers[offer]
    for tile in range(TILES):
        game.tiles[tile] = tile
    shuffle_cards(game.tiles, TILES, rules.tile_tag, subkey(key, TILE_STREAM), ranks)

    for card in range(rules.buildings):
        game.slot[card] = NO_CARD
    for card in range(rules.cards):
        _place_card(game, rules, card)
    _deal_proposals(game, rules, ranks)
    game.specials_unseen = _shuffle_place(game, rules, UNSEEN, SPECIAL_STREAM, ranks)
    game.specials_left = min(rules.special_buildings, game.specials_unseen)
    put_first_specials_on_top(game, rules)


@kernel
def _place_card(game: Game, rules: Rules, card: int) -> None:
    place = rules.start_place[card]
    game.place[card] = GONE
    if place >= 0:
        give_to_player(game, rules, card, place)
    elif place in (TOWN, SHIP_PILE):
        give_to_town(game, rules, card)
    else:
        game.place[card] = place


@kernel
def _shuffle_place(game: Game, rules: Rules, place: int, stream: int, ranks: Masks) -> int:
    """Shuffles the buildings of one place into `game.specials`, and counts them."""
    count = 0
    for card in range(rules.buildings):
        if game.place[card] == place:
            game.specials[count] = card
            count += 1
    shuffle_cards(game.specials, count, rules.tag, subkey(game.key, stream), ranks)
    return count


@kernel
def _deal_proposals(game: Game, rules: Rules, ranks: Masks) -> None:
    count = _shuffle_place(game, rules, PROPOSED, PROPOSAL_STREAM, ranks)
    # Thirds, not a card to each pile in turn: a variant's extra card then shifts few of the others.
    for position in range(count):
        ranks[game.specials[position]] = position * PILES // count
    # Card indexes follow the printed numbers, so this leaves the lowest on top.
    for card in range(rules.buildings - 1, -1, -1):
        if game.place[card] == PROPOSED:
            pile = ranks[card]
            game.piles[pile, game.pile_height[pile]] = card
            game.pile_height[pile] += 1
    tend_piles(game)
