"""Le Havre as the runner sees it."""

from sim.contract import ROLLOUT, Correction, GameDefinition, Intervention, Kernels
from sim.kernel import kernel
from sim.le_havre.cards import LeHavreRulebook
from sim.le_havre.interventions import OWN_INTERVENTIONS, intervene, is_due
from sim.le_havre.moves import apply_move
from sim.le_havre.narration import narrate
from sim.le_havre.packing import cards, pack_rules
from sim.le_havre.policy.endgame import decide
from sim.le_havre.policy.mind import Mind
from sim.le_havre.policy.rollout import choose_by_playouts
from sim.le_havre.policy.search import IMAGINED, deciding_policy
from sim.le_havre.policy.weights import Weights
from sim.le_havre.rounds import MAX_HOLDING
from sim.le_havre.scoring import record_card, record_seat
from sim.le_havre.setup import set_up
from sim.le_havre.state import BEFORE_ACTION, Game, LeHavreSeatRow, Move, Rules
from sim.records import Records


@kernel
def _start(game: Game, mind: Mind, rules: Rules, key: int) -> None:
    set_up(game, rules, key, mind.ranks)


@kernel
def _step(
    games: Records[Game], minds: Records[Mind], moves: Records[Move], rules: Rules, policies: Records[Weights]
) -> None:
    game = games[0]
    if deciding_policy(game, policies).kind == ROLLOUT and game.phase == BEFORE_ACTION:
        choose_by_playouts(games, minds, moves, rules, policies)
    else:
        decide(games, minds, moves, 0, rules, policies)
    apply_move(game, rules, moves[0])


@kernel
def _intervene(game: Game, mind: Mind, rules: Rules, intervention: Intervention, seat: int) -> None:
    intervene(game, rules, intervention, seat)


DEFINITION = GameDefinition(
    id="le-havre",
    title="Le Havre",
    score_unit="francs",
    money_unit="francs",
    player_counts=(1, 2, 3, 4, 5),
    rulebook=LeHavreRulebook,
    state=Game,
    mind=Mind,
    move=Move,
    policy=Weights,
    seat_row=LeHavreSeatRow,
    kernels=Kernels(_start, _step, is_due, _intervene, record_seat, record_card),
    pack_rules=pack_rules,
    cards=cards,
    narrate=narrate,
    rule_set=lambda rulebook: "short" if rulebook.is_short else "",
    interventions=OWN_INTERVENTIONS,
    scratch_slots=2 * IMAGINED + 1,  # a playout plans its own last turns
    cap=f"passed the limit of {MAX_HOLDING:,} goods and francs for one player",
    corrections=(
        Correction(
            (0, 2),
            "heavy interest is not for the solo game",
            lambda rulebook, players: players == 1 and rulebook.loan.heavy_interest is not None,
        ),
    ),
)
