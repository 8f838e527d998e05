"""Setting triggered abilities off.

One that only gives named goods gives them at once. Any other waits in `Game.waiting` until no task is left,
so that it cannot take a good that a payment or a toll relies on.
"""

from sim.games.harbour.cards.codes import RIVAL_VISITS, ROUND_ENDS
from sim.games.harbour.cards.goods import stored
from sim.games.harbour.rules.ownership import count_of
from sim.games.harbour.rules.state import ABILITY_SLOTS, NOT_COUNTED, Game, Rules
from sim.games.harbour.rules.tasks import gain
from sim.native.kernel import bit, has_bit, inlined, lowest_bit, rare

EVERYWHERE = -1


@inlined
def set_off(game: Game, rules: Rules, trigger: int, actor: int, sites: int) -> None:
    """The abilities with this trigger on these sites. `actor` is the seat that did it."""
    if has_bit(game.triggers, trigger) and sites & game.with_triggers:
        _set_off(game, rules, trigger, actor, sites)


@rare
def _set_off(game: Game, rules: Rules, trigger: int, actor: int, sites: int) -> None:
    sites &= int(game.with_triggers & game.in_play)
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        card = game.card_at[site]
        for slot in range(ABILITY_SLOTS):
            for seat in range(rules.players if rules.trigger[card, slot] == trigger else 0):
                holds = game.pawn[seat] == site if rules.serves_pawn[card, slot] else game.owner[site] == seat
                if holds and (trigger == ROUND_ENDS or (seat != actor) == (trigger >= RIVAL_VISITS)):
                    _serve(game, rules, seat, site, slot)


@rare
def times_of(game: Game, rules: Rules, seat: int, site: int, slot: int) -> int:
    card = game.card_at[site]
    if rules.ability_per[card, slot] == NOT_COUNTED:
        return 1
    count = count_of(game, rules, seat, rules.ability_per[card, slot], site)
    return min(count, int(rules.ability_limit[card, slot]))


@inlined
def has_payment(rules: Rules, action: int) -> bool:
    return rules.pay[action] != 0 or rules.pay_any[action] != 0


@rare
def _serve(game: Game, rules: Rules, seat: int, site: int, slot: int) -> None:
    card = game.card_at[site]
    action = rules.ability_action[card, slot]
    if rules.steps[action] > 0 or has_payment(rules, action):
        game.waiting[seat, slot] |= bit(site)
        game.is_waiting = 1
        return
    stock = game.stock[seat]
    gain(game, seat, stored(rules.gain[action]) * times_of(game, rules, seat, site, slot))
    game.set_off[site] += int(game.stock[seat] != stock)
