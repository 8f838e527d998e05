"""Moving a pawn: where it may go, the toll, and what its arrival sets off."""

import numpy as np

from sim.contract import NOBODY
from sim.games.harbour.cards.codes import (
    BEG,
    FREE_VISIT,
    MAX_SEATS,
    RIVAL_NEXT_DOOR,
    RIVAL_VISITS,
    SHARE_BUILDING,
    TOLL,
    TOP_HAT,
    YOU_VISIT,
)
from sim.games.harbour.cards.goods import amount
from sim.games.harbour.rules.effects import pay_toll
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import adjacent_sites
from sim.games.harbour.rules.shipping import boats_for, can_hire, hire_boat
from sim.games.harbour.rules.state import (
    FIRST_OPTION,
    MAX_SITES,
    NO_BOAT,
    NOWHERE,
    SECOND_SPACE,
    Game,
    Move,
    Rules,
)
from sim.games.harbour.rules.taking_actions import begin_action, can_pay, can_take, yields_goods
from sim.games.harbour.rules.tasks import offer_goods, push
from sim.games.harbour.rules.triggers import set_off
from sim.native.kernel import bit, has_bit, inlined, kernel, lowest_bit, rare

_SITE_BITS = np.array([0, *map(bit, range(MAX_SITES))])  # from NOWHERE on


@inlined
def _under_pawn(game: Game, seat: int) -> int:
    return int(_SITE_BITS[game.pawn[seat] - NOWHERE])


@kernel
def open_spaces(game: Game, seat: int) -> tuple[int, int]:
    """The sites whose first space, and those whose second space, the seat's pawn may enter."""
    allowed = int(game.in_play & ~game.barred[seat]) & ~_under_pawn(game, seat)
    taken = taken_second = 0
    if game.with_second_space == 0 and ability_count(game, seat, SHARE_BUILDING) == 0:
        for other in range(MAX_SEATS):
            taken |= _under_pawn(game, other)
        return allowed & ~taken, 0
    for other in range(MAX_SEATS):
        site = _under_pawn(game, other)
        taken |= site * (1 - int(game.on_second_space[other]))
        taken_second |= site * int(game.on_second_space[other])
    second = allowed & taken & int(game.with_second_space)
    if ability_count(game, seat, SHARE_BUILDING) != 0 and not game.is_bonus_move:
        return allowed, second
    return allowed & ~taken, second & ~taken_second


@inlined
def toll_sites(game: Game, seat: int) -> int:
    if amount(game.symbols[seat], TOP_HAT) > 0 or ability_count(game, seat, FREE_VISIT) != 0:
        return 0
    return int(game.in_play & ~(game.centre | game.owned[seat]))


@kernel
def can_visit(game: Game, rules: Rules, seat: int, site: int, option: int) -> bool:
    if not 0 <= site < MAX_SITES or not FIRST_OPTION <= option <= SECOND_SPACE:
        return False
    first, second = open_spaces(game, seat)
    if not has_bit(second if option == SECOND_SPACE else first, site):
        return False
    action = rules.action[game.card_at[site], option]
    return can_take(game, rules, seat, action, site, has_bit(toll_sites(game, seat), site))


@kernel
def has_legal_visit(game: Game, rules: Rules, seat: int) -> bool:
    for site in range(game.sites):
        for option in range(SECOND_SPACE + 1):
            if can_visit(game, rules, seat, site, option):
                return True
    boats = boats_for(game, seat)
    while boats:
        if can_hire(rules, game.stock[seat], lowest_bit(boats)):
            return True
        boats &= boats - 1
    return False


@kernel
def place_pawn(game: Game, rules: Rules, seat: int, site: int, second_space: bool) -> None:
    game.pawn[seat], game.on_second_space[seat] = site, second_space
    game.visits[site, seat] += 1
    if game.triggers:
        _arrive(game, rules, seat, site)


@inlined
def _arrive(game: Game, rules: Rules, seat: int, site: int) -> None:
    set_off(game, rules, YOU_VISIT, seat, bit(site))
    set_off(game, rules, RIVAL_VISITS, seat, bit(site))
    # Most arrivals are far from any ability, so the neighbours are looked for only if they might matter.
    near = game.centre if game.owner[site] == NOBODY else game.owned[game.owner[site]]
    if near & game.with_triggers:
        set_off(game, rules, RIVAL_NEXT_DOOR, seat, adjacent_sites(game, site))


@kernel
def visit(game: Game, rules: Rules, seat: int, move: Move, optional: bool) -> bool:
    if move.site == NOWHERE:
        if move.boat == NO_BOAT and (optional or has_legal_visit(game, rules, seat)):
            return optional
        game.pawn[seat] = NOWHERE
        return hire_boat(game, rules, seat, move, 0)
    site = move.site
    if move.boat != NO_BOAT or not can_visit(game, rules, seat, site, move.option):
        return False
    action = rules.action[game.card_at[site], move.option]
    if not has_bit(toll_sites(game, seat), site):
        if move.give != 0:
            return False
    elif move.give == 0:
        game.owes_toll = 1
        push(game, TOLL, seat, 0, site)
    elif not pay_toll(game, seat, move.give, site) or not can_pay(
        game, rules, seat, action, game.stock[seat]
    ):
        return False
    place_pawn(game, rules, seat, site, move.option == SECOND_SPACE)
    if rules.lasting_in_play:
        _reward_abilities(game, rules, seat, site, action)
    begin_action(game, rules, seat, action)
    return True


@rare
def _reward_abilities(game: Game, rules: Rules, seat: int, site: int, action: int) -> None:
    """The goods that lasting abilities bring from a visit, once its action is done."""
    if game.owner[site] != seat and game.owner[site] != NOBODY:
        offer_goods(game, seat, ability_count(game, seat, FREE_VISIT))
    gains_at_home = site == seat and yields_goods(game, rules, seat, action, site)
    for other in range(rules.seats):
        if other != seat and gains_at_home:
            offer_goods(game, other, ability_count(game, other, BEG))
        shares = game.pawn[other] == site and game.on_second_space[other] == game.on_second_space[seat]
        if other != seat and shares:
            offer_goods(game, other, ability_count(game, seat, SHARE_BUILDING))
