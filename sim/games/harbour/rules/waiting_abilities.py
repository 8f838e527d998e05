"""Taking the abilities that have waited for the end of a visit."""

from sim.games.harbour.cards.codes import USE_ABILITY
from sim.games.harbour.rules.state import ABILITY_SLOTS, DECLINE, FIRST_OPTION, NOWHERE, Game, Rules
from sim.games.harbour.rules.taking_actions import begin_action, can_pay
from sim.games.harbour.rules.tasks import push, seat_after
from sim.games.harbour.rules.triggers import has_payment, times_of
from sim.native.kernel import bit, has_bit, kernel, lowest_bit, rare


@rare
def take_next_ability(game: Game, rules: Rules) -> None:
    seat, action = game.ability_seat, game.ability_action
    if game.repeats == 0:
        _find_next(game, rules)
    elif not has_payment(rules, action):
        use_ability(game, rules, seat, FIRST_OPTION, action)
    elif can_pay(game, rules, seat, action, game.stock[seat]):
        push(game, USE_ABILITY, seat, 0, action)
    else:
        game.repeats = 0


@kernel
def _find_next(game: Game, rules: Rules) -> None:
    """In turn order from the active player, and for each in the order in which the cards came up."""
    for steps in range(rules.seats):
        seat, sites = seat_after(rules, max(game.turn_seat, 0), steps), 0
        for slot in range(ABILITY_SLOTS):
            sites |= int(game.waiting[seat, slot])
        for slot in range(ABILITY_SLOTS if sites else 0):
            site = lowest_bit(sites)
            if has_bit(game.waiting[seat, slot], site):
                game.waiting[seat, slot] &= ~bit(site)
                game.ability_seat, game.ability_site = seat, site
                game.ability_action = rules.ability_action[game.card_at[site], slot]
                if has_bit(game.in_play, site):
                    game.repeats = times_of(game, rules, seat, site, slot)
                return
    game.is_waiting, game.ability_site = 0, NOWHERE


@rare
def use_ability(game: Game, rules: Rules, seat: int, option: int, action: int) -> bool:
    if option == DECLINE:
        game.repeats = 0
        return True
    game.repeats -= 1
    game.set_off[game.ability_site] += 1
    begin_action(game, rules, seat, action)
    return option == FIRST_OPTION
