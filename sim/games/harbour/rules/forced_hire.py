"""An intervention that makes the studied seat hire a boat, which shows what that turn and cargo bought.

`Arm("hire", boat, at_round=r, amount=n)` falls due on the seat's first turn with the cargo in stock, counting
from a round that the deal picks among the `n` from `r` on. The boat may come from the box.
"""

from sim.contract import FIRST_OWN_INTERVENTION, Intervention
from sim.games.harbour.cards.codes import VISIT
from sim.games.harbour.rules.moves import run_to_next_choice
from sim.games.harbour.rules.shipping import can_hire, pay_for_boat
from sim.games.harbour.rules.state import FORCING_STREAM, NOWHERE, Game, Rules
from sim.native.kernel import has_bit, kernel
from sim.native.streams import draw_below, subkey

OWN_INTERVENTIONS = ("hire",)
FORCED_HIRE = FIRST_OWN_INTERVENTION


@kernel
def is_hire_due(game: Game, rules: Rules, intervention: Intervention, seat: int) -> bool:
    boat = intervention.card - rules.buildings
    if boat < 0 or game.ending or game.turn_seat != seat or game.tasks != 1:
        return False
    if game.task_kind[0] != VISIT or game.task_count[0] != 0:
        return False
    if not can_hire(rules, game.stock[seat], boat):
        return False
    for holder in range(rules.seats):
        if has_bit(game.hired[holder], boat):
            return False
    delay = draw_below(subkey(game.key, FORCING_STREAM), 0, max(intervention.amount, 1))
    return game.round_number >= intervention.at_round + delay


@kernel
def force_hire(game: Game, rules: Rules, intervention: Intervention, seat: int) -> None:
    boat = intervention.card - rules.buildings
    game.tasks = 0
    game.pawn[seat] = NOWHERE
    pay_for_boat(game, rules, seat, boat, rules.boat_pay[boat], rules.boat_pay_any[boat])
    game.changes += 1
    run_to_next_choice(game, rules)
