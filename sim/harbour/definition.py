"""Harbour, as the runner and the studies see it."""

from sim.contract import GameDefinition, Intervention, Kernels
from sim.harbour.cards import HarbourRulebook, cards_in_play
from sim.harbour.corrections import CORRECTIONS
from sim.harbour.forced_hire import FORCED_HIRE, OWN_INTERVENTIONS, force_hire, is_hire_due
from sim.harbour.interventions import intervene, is_due
from sim.harbour.mind import Mind
from sim.harbour.moves import run_to_next_choice
from sim.harbour.narration import narrate
from sim.harbour.outlook import tie_noise
from sim.harbour.packing import pack_rules
from sim.harbour.rollout import SCRATCH_SLOTS, step
from sim.harbour.scoring import record_card, record_seat
from sim.harbour.setup import deal
from sim.harbour.state import Game, HarbourSeatRow, Move, Rules
from sim.harbour.weights import Weights
from sim.kernel import kernel


@kernel
def _start(game: Game, mind: Mind, rules: Rules, key: int) -> None:
    deal(game, rules, key, mind.ranks)
    mind.deal_noise = tie_noise(game, rules)
    run_to_next_choice(game, rules)


@kernel
def _is_due(game: Game, rules: Rules, intervention: Intervention, seat: int) -> bool:
    if intervention.kind == FORCED_HIRE:
        return is_hire_due(game, rules, intervention, seat)
    return is_due(game, rules, intervention, seat)


@kernel
def _intervene(game: Game, mind: Mind, rules: Rules, intervention: Intervention, seat: int) -> None:
    if intervention.kind == FORCED_HIRE:
        force_hire(game, rules, intervention, seat)
    else:
        intervene(game, rules, intervention, seat)


DEFINITION = GameDefinition(
    id="harbour",
    title="Harbour",
    score_unit="points",
    money_unit="dollars",
    player_counts=(1, 2, 3, 4),
    rulebook=HarbourRulebook,
    state=Game,
    mind=Mind,
    move=Move,
    policy=Weights,
    seat_row=HarbourSeatRow,
    kernels=Kernels(_start, step, _is_due, _intervene, record_seat, record_card),
    pack_rules=pack_rules,
    cards=cards_in_play,
    narrate=narrate,
    rule_set=lambda rulebook: "high_tide" if rulebook.options.high_tide else "",
    interventions=OWN_INTERVENTIONS,
    scratch_slots=SCRATCH_SLOTS,
    corrections=CORRECTIONS,
)
