"""What the cards in play make of the goods. Made again only when a card has moved."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.mind import Mind
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.cards.effects import CANCEL_LOANS, CONVERT, END_BONUS
from sim.games.le_havre.cards.goods import BRICK, CLAY, IRON, SMOKED_FISH, STEEL, WOOD
from sim.games.le_havre.rules.ownership import top_proposal, top_ship
from sim.games.le_havre.rules.state import NO_LIMIT, NOT_FOR_SALE, PILES, SHIP_TYPES, SYMBOLS, Game
from sim.native.kernel import inlined, kernel, lowest_bit

MATERIALS = (WOOD, CLAY, IRON, BRICK, STEEL)
DEPTH_DISCOUNT = 0.6  # how much a proposal counts beside the one above it


@inlined
def start_surveying(game: Game, mind: Mind, rules: BotRules) -> None:
    """An empty mind will do: the first decision finds its survey out of date."""


@kernel
def survey(game: Game, rules: BotRules, mind: Mind) -> None:
    if mind.surveyed == game.changes:
        return
    mind.surveyed = game.changes
    _list_for_sale(game, rules, mind)
    slots = game.of_kind[CONVERT] | game.of_kind[CANCEL_LOANS] | (game.of_kind[END_BONUS] & game.town)
    if (mind.surveyed_piles != game.pile_changes) | (mind.surveyed_slots != slots):
        mind.surveyed_piles, mind.surveyed_slots = game.pile_changes, slots
        _survey_buildings(game, rules, mind, slots)


@kernel
def _survey_buildings(game: Game, rules: BotRules, mind: Mind, slots: int) -> None:
    mind.has_court = False
    for item in MATERIALS:
        mind.demand[item] = 0.0
    for good in range(SMOKED_FISH):
        mind.refinery[good] = NO_CARD
    for symbol in range(SYMBOLS):
        mind.free_bonus[symbol] = 0.0

    for pile in range(PILES):
        nearness = 1.0
        for position in range(game.pile_height[pile] - 1, -1, -1):
            card = game.piles[pile, position]
            for item in MATERIALS:
                mind.demand[item] += nearness * rules.cost[card, item]
            nearness *= DEPTH_DISCOUNT
            _note_card(rules, mind, card, False)
    while slots:
        _note_card(rules, mind, game.card_in_slot[lowest_bit(slots)], True)
        slots &= slots - 1


@kernel
def _list_for_sale(game: Game, rules: BotRules, mind: Mind) -> None:
    mind.cards_for_sale, mind.lowest_price = 0, NO_LIMIT
    slots = game.town
    while slots:
        _offer_for_sale(rules, mind, game.card_in_slot[lowest_bit(slots)])
        slots &= slots - 1
    for pile in range(PILES):
        _offer_for_sale(rules, mind, top_proposal(game, pile))
    for ship_type in range(SHIP_TYPES):
        _offer_for_sale(rules, mind, top_ship(game, ship_type))


@kernel
def _offer_for_sale(rules: BotRules, mind: Mind, card: int) -> None:
    if card != NO_CARD and rules.price[card] != NOT_FOR_SALE:
        mind.for_sale[mind.cards_for_sale] = card
        mind.cards_for_sale += 1
        mind.lowest_price = min(mind.lowest_price, rules.price[card])


@kernel
def _note_card(rules: BotRules, mind: Mind, card: int, is_built: bool) -> None:
    good = rules.refines[card]
    if good:
        rival = mind.refinery[good]
        if rival == NO_CARD or _promise(rules, card, is_built) > _promise(
            rules, rival, mind.refinery_built[good] != 0
        ):
            mind.refinery[good] = card
            mind.refinery_built[good] = is_built
    elif rules.kind[card] == END_BONUS:
        for symbol in range(SYMBOLS):
            mind.free_bonus[symbol] += rules.per_symbol[card, symbol]
    elif rules.kind[card] == CANCEL_LOANS:
        mind.has_court = True


@kernel
def _promise(rules: BotRules, card: int, is_built: bool) -> float:
    """Ranks the buildings that take one good. An upgrade counts for more than it would fetch."""
    return (rules.visit_yield[card] + 10 * rules.refined[card]) * (1.0 if is_built else 0.7)
