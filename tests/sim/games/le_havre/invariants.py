"""What must hold in every position of Le Havre, and the scores worked out from the rulebook alone."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import floor

from sim.contract import NO_CARD
from sim.games.le_havre.cards.effects import KIND_NAMES
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES
from sim.games.le_havre.rules.state import (
    GONE,
    PROPOSED,
    ROUND_STACK,
    SHIP_PILE,
    SYMBOL_NAMES,
    TOWN,
    UNSEEN,
    WAITING,
)

RULE_SETS = [{}, {"length": "short"}]


@lru_cache(maxsize=8)
def faces(table):
    """The models of the buildings and of the ships, by the kernels' numbers for them."""
    return tuple(
        {card.index: getattr(table.rulebook, name)[card.id] for card in table.cards if card.table == name}
        for name in ("buildings", "rounds")
    )


def cards_by_place(table, game):
    places = {place: [] for place in range(GONE, table.players)}
    for card, place in enumerate(game.place[: len(table.cards)].tolist()):
        places[place].append(card)
    return places


def check_position(table, game, removed=1):
    """A study may have `removed` a card. A yacht takes a ship out of the game too, and a card may leave."""
    places = cards_by_place(table, game)
    _check_counts(table, game)
    _check_piles(table, game, places)
    buildings, ships = faces(table)
    swapped = {face.action.ship for face in buildings.values() if face.action.kind == "yacht"}
    leaving = {card for card, face in ships.items() if face.ship in swapped} | {
        card
        for card, face in buildings.items()
        if any(one.this_card == "leaves the game" for one in face.abilities)
    }
    assert len(set(places[GONE]) - leaving) <= removed
    _check_masks(table, game, places)
    _check_holdings(table, game, places)
    _check_discs(table, game)


def _check_counts(table, game):
    assert min(game.goods.min(), game.offers.min(), game.loans.min(), game.food_due.min()) >= 0
    assert not game.goods[table.players :].any()
    assert (game.loans == game.loans_taken - game.loans_repaid - game.loans_cancelled).all()
    assert (game.loans_by_round.sum(axis=1) == game.loans_taken).all()
    assert sorted(game.tiles.tolist()) == list(range(7))
    assert 0 <= game.seat < table.players and 0 <= game.active < table.players


def _check_piles(table, game, places):
    buildings, ships = faces(table)
    piles = [pile[:height].tolist() for pile, height in zip(game.piles, game.pile_height, strict=True)]
    assert sorted(card for pile in piles for card in pile) == places[PROPOSED]
    for pile in piles:
        numbers = [buildings[card].number for card in pile if not buildings[card].tops_a_pile]
        assert numbers == sorted(numbers, reverse=True), "the lowest number is on top"
    assert game.waiting == len(places[WAITING])
    assert not places[WAITING] or all(piles), "a waiting building fills an empty pile"

    for name, pile, height in zip(SHIP_TYPE_NAMES, game.ship_piles, game.ship_height, strict=True):
        of_type = [ship for ship in places[SHIP_PILE] if ships[ship].ship == name]
        assert sorted(pile[:height].tolist()) == of_type
    assert sorted(game.specials[: game.specials_unseen].tolist()) == places[UNSEEN]
    assert 0 <= game.specials_left <= game.specials_unseen
    assert all(buildings[card].group == "special" for card in places[UNSEEN] + places[WAITING])
    assert set(places[ROUND_STACK]) <= set(ships) and set(places[TOWN]) <= set(buildings)


def _check_masks(table, game, places):
    buildings, _ = faces(table)
    slots = game.slot.tolist()

    def mask(cards):
        return sum(1 << slots[card] for card in cards if card in buildings)

    standing = [
        card for place in (TOWN, *range(table.players)) for card in places[place] if card in buildings
    ]
    assert all(game.card_in_slot[slots[card]] == card for card in standing)
    assert game.town == mask(places[TOWN])
    assert game.owned[: table.players].tolist() == [mask(places[seat]) for seat in range(table.players)]
    of_kind = Counter()
    for card in standing:
        of_kind[buildings[card].kind_with(table.players)] += mask([card])
    assert game.of_kind.tolist() == [of_kind[name] for name in KIND_NAMES]


def _symbols(table, cards):
    buildings, _ = faces(table)
    symbols = Counter()
    for card in cards:
        symbols[buildings[card].type if card in buildings else "ship"] += 1
        if card in buildings:
            symbols.update(hammer=buildings[card].hammers, fishing=buildings[card].fishing)
    return symbols


def _check_holdings(table, game, places):
    _, ships = faces(table)
    for seat in range(table.players):
        symbols = _symbols(table, places[seat])
        assert game.symbols[seat].tolist() == [symbols[name] for name in SYMBOL_NAMES]
        fleet = [ships[card].ship for card in places[seat] if card in ships]
        assert game.ships[seat].tolist() == [fleet.count(name) for name in SHIP_TYPE_NAMES]
        food = sum(table.rulebook.ships[name].food[table.players - 1] for name in fleet)
        assert game.fleet_food[seat] == food


def _check_discs(table, game):
    buildings, _ = faces(table)
    discs = [card for card in game.disc.tolist() if card != NO_CARD]
    for card in discs:
        assert game.place[card] >= 0 or game.place[card] == TOWN, "a disc stands on a built building"
        assert KIND_NAMES.index(buildings[card].kind_with(table.players)) < KIND_NAMES.index("none")
    assert game.is_final or len(set(discs)) == len(discs), "a disc blocks its building"


def recount(table, game):
    places = cards_by_place(table, game)
    return [_wealth(table, game, seat, places[seat]) for seat in range(table.players)]


def _wealth(table, game, seat, cards):
    buildings, ships = faces(table)
    francs, *goods = game.goods[seat].tolist()
    symbols = _symbols(table, cards)
    wealth = francs - table.rulebook.loan.end_penalty * int(game.loans[seat])
    wealth += sum(buildings[card].value if card in buildings else ships[card].ship_value for card in cards)
    for bonus in (buildings[card].action for card in cards if card in buildings):
        if bonus.kind == "end_bonus":
            for name in ("craftsman", "economic", "industrial", "public", "ship"):
                wealth += getattr(bonus, f"per_{name}") * symbols[name]
            wealth += floor(Fraction(bonus.per_good).limit_denominator(60) * sum(goods))
    return wealth
