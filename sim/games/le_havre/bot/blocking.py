"""What it is worth to have a disc on a building that a rival wants."""

from sim.contract import NO_CARD
from sim.games.le_havre.bot.mind import Mind, between, share_of
from sim.games.le_havre.bot.tables import TYPICAL_BATCH, BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import ABILITIES, BUILD, CHOOSE, CONVERT, GAIN, SHIP_GOODS, WHARF
from sim.games.le_havre.cards.goods import FISH, FRANC, ITEMS
from sim.games.le_havre.rules.state import PILES, SHIP_TYPES, Game
from sim.native.kernel import count_bits, inlined, kernel

GOOD_CARGO = 3  # francs, from which a good is worth its place on a ship


@inlined
def worth_of_blocking(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, kind: int, card: int
) -> float:
    """Of entering a building before the rivals do."""
    worth = 0.0
    if kind in (GAIN, ABILITIES):
        worth = between(mind, policy.block_gain_early, policy.block_gain_late) * rules.visit_size[card]
    elif kind == CHOOSE:
        worth = policy.block_market * (1.0 - mind.late)
    elif kind == CONVERT:
        worth = policy.block_refining * mind.late * _rivals_refining(game, rules, mind, policy, card)
    elif kind == SHIP_GOODS:
        share = policy.block_shipping + policy.block_shipping_last / max(1, mind.turns_left)
        worth = share * _rivals_cargo(game, rules, mind, policy)
        worth += policy.cash_plan * _ship_within_reach(game, rules, mind)
    elif kind == WHARF:
        worth = policy.block_wharf * mind.rival_ship / max(1, count_bits(game.of_kind[WHARF]))
    elif kind == BUILD:
        worth = policy.block_firm * mind.rival_building * rules.count[card, 0]
    return mind.wariness * worth


@kernel
def worth_of_staying(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> float:
    """Taking an offer leaves the disc where it is."""
    card, worth = game.disc[mind.seat], 0.0
    if card == NO_CARD:
        return worth
    kind = rules.kind[card]
    if kind in (GAIN, ABILITIES):
        worth = between(mind, policy.stay_gain_early, policy.stay_gain_late) * rules.visit_size[card]
    elif kind == CHOOSE:
        worth = policy.stay_market * (1.0 - mind.late)
    elif kind == CONVERT:
        worth = policy.stay_refining * _rivals_refining(game, rules, mind, policy, card)
    elif kind == SHIP_GOODS:
        share = policy.stay_shipping + policy.stay_shipping_last / max(1, mind.turns_left)
        worth = share * _rivals_cargo(game, rules, mind, policy)
    elif kind == WHARF:
        worth = policy.stay_wharf * mind.rival_ship
    elif kind == BUILD:
        worth = policy.stay_firm * mind.rival_building * rules.count[card, 0]
    return mind.wariness * worth


@inlined
def _rivals_refining(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    """Roughly, the francs that the keenest rival would make there, beyond those of another move."""
    good, limit, batch = rules.refines[card], rules.limit[card, 0], 0
    for seat in range(rules.players if good else 0):
        batch = max(batch, min(game.goods[seat, good], limit) * (seat != mind.seat))
    francs = batch * rules.visit_yield[card] / max(1, min(TYPICAL_BATCH, limit))
    return max(0.0, francs - policy.refining_threshold)


@kernel
def _rivals_cargo(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> float:
    most = 0.0
    for seat in range(rules.players):
        if seat != mind.seat:
            most = max(most, _cargo_of(game, rules, seat) - policy.cargo_threshold)
    return most


@kernel
def _ship_within_reach(game: Game, rules: BotRules, mind: Mind) -> float:
    """The gain from the best ship that a shipment would pay for in the same turn."""
    francs, best = mind.held[FRANC] + _cargo_of(game, rules, mind.seat), 0.0
    for target in range(PILES, PILES + SHIP_TYPES):
        if mind.target_worth[target] > 0 and mind.held[FRANC] < rules.price[mind.target[target]] <= francs:
            best = max(best, mind.target_worth[target] - rules.price[mind.target[target]])
    return best


@kernel
def _cargo_of(game: Game, rules: BotRules, seat: int) -> float:
    """Roughly, the francs that one shipment would bring."""
    places = goods = francs = 0
    for ship_type in range(SHIP_TYPES):
        places += game.ships[seat, ship_type] * rules.ship_capacity[ship_type]
    for good in range(FISH, ITEMS):
        count = game.goods[seat, good] * (rules.shipping[good] >= GOOD_CARGO)
        goods += count
        francs += count * rules.shipping[good]
    return francs * share_of(places, max(1, goods))
