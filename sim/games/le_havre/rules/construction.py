"""Building buildings and ships."""

from sim.games.le_havre.cards.effects import SAVE_CLAY, YACHT
from sim.games.le_havre.cards.goods import BRICK, CLAY, ITEMS, WOOD
from sim.games.le_havre.cards.triggers import BUILDS, BUILDS_SHIP
from sim.games.le_havre.rules.changed_costs import change_materials
from sim.games.le_havre.rules.events import announce
from sim.games.le_havre.rules.ownership import give_to_player, is_on_top, is_ship, may_own, withdraw
from sim.games.le_havre.rules.payments import lasting_total, pay_due, pay_energy
from sim.games.le_havre.rules.state import TOWN, WOODEN_SHIP, Game, Move, Rules
from sim.native.kernel import bit, has_bit, inlined, kernel
from sim.native.records import Ints


@kernel
def building_cost(game: Game, rules: Rules, seat: int, card: int, wood_saved: int, due: Ints) -> None:
    for item in range(ITEMS):
        due[item] = rules.cost[card, item]
    due[WOOD] = max(0, due[WOOD] - wood_saved)
    saved = BRICK if due[BRICK] > 0 else CLAY
    due[saved] = max(0, due[saved] - lasting_total(game, rules, seat, SAVE_CLAY))
    if has_bit(game.saving, BUILDS):
        change_materials(game, rules, BUILDS, seat, card, due)


@kernel
def may_build(game: Game, rules: Rules, seat: int, card: int, wood_saved: int) -> bool:
    """Whether a firm would build this top card, given the goods."""
    saves_wood = wood_saved == 0 or rules.cost[card, WOOD] > 0
    return rules.cost_items[card] != 0 and saves_wood and may_own(game, seat, card)


@kernel
def build_building(game: Game, rules: Rules, seat: int, move: Move, wood_saved: int) -> bool:
    card = move.target
    if not (0 <= card < rules.buildings and is_on_top(game, rules, card)):
        return False
    building_cost(game, rules, seat, card, wood_saved, game.due)
    if not (may_build(game, rules, seat, card, wood_saved) and pay_due(game, seat, move.give, True)):
        return False
    announce(game, BUILDS, seat, card)
    give_to_player(game, rules, card, seat)
    game.times_built[card] += 1
    return True


@kernel
def bricks_to_modernise(game: Game, rules: Rules, wharf: int, ship: int) -> int:
    is_modern = game.slot[wharf] >= 0 and has_bit(game.modernised, game.slot[wharf])
    return 0 if is_modern or not _needs_modern_wharf(rules, ship) else rules.bricks[wharf]


@inlined
def _needs_modern_wharf(rules: Rules, ship: int) -> bool:
    return rules.ship_type[ship] != WOODEN_SHIP if is_ship(rules, ship) else rules.modernises[ship] != 0


@kernel
def ship_cost(game: Game, rules: Rules, seat: int, wharf: int, ship: int, due: Ints) -> None:
    """A yacht takes no materials, but may take the wharf's bricks."""
    for item in range(ITEMS):
        due[item] = rules.cost[ship, item] * is_ship(rules, ship)
    if has_bit(game.saving, BUILDS_SHIP) and is_ship(rules, ship):
        change_materials(game, rules, BUILDS_SHIP, seat, ship, due)
    due[BRICK] += bricks_to_modernise(game, rules, wharf, ship)


@kernel
def use_wharf(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    ship = move.target
    if not (0 <= ship < rules.cards and may_own(game, seat, ship)):
        return False
    ship_cost(game, rules, seat, move.card, ship, game.due)
    if not pay_due(game, seat, move.give, True):
        return False
    if _needs_modern_wharf(rules, ship):
        game.modernised |= bit(game.slot[move.card])
    if not is_ship(rules, ship):
        return _swap_for_yacht(game, rules, seat, move)
    energy = rules.ship_energy[rules.ship_type[ship]]
    if not (is_on_top(game, rules, ship) and pay_energy(game, rules, seat, move, energy)):
        return False
    announce(game, BUILDS_SHIP, seat, ship)
    give_to_player(game, rules, ship, seat)
    game.times_built[ship] += 1
    return True


@kernel
def _swap_for_yacht(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    yacht, ship = move.target, move.given_ship
    if rules.kind[yacht] != YACHT or game.place[yacht] != TOWN or not rules.buildings <= ship < rules.cards:
        return False
    if game.place[ship] != seat or rules.ship_type[ship] != rules.swapped_ship[yacht]:
        return False
    withdraw(game, rules, ship)
    give_to_player(game, rules, yacht, seat)
    game.times_built[yacht] += 1
    return True
