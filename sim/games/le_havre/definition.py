"""Le Havre as the runner sees it."""

from sim.contract import Expansion, ExpertView, GameDefinition, Heuristic, Kernels
from sim.games.le_havre.bot.advice import list_rated
from sim.games.le_havre.bot.endgame import decide_for_real
from sim.games.le_havre.bot.expert_candidates import list_candidates, list_choices
from sim.games.le_havre.bot.expert_inputs import INPUTS, describe, ends_turn, standing, turn_of, whose_turn
from sim.games.le_havre.bot.expert_moves import ExpertMind, prepare, rate, try_candidate
from sim.games.le_havre.bot.expert_tables import add_tables
from sim.games.le_havre.bot.prior_inputs import FEATURES
from sim.games.le_havre.bot.rollout import choose_by_playouts
from sim.games.le_havre.bot.survey import start_surveying
from sim.games.le_havre.bot.trying_options import TRIAL
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.idle import idle_parts
from sim.games.le_havre.cards.in_play import card_names, cards_in_play
from sim.games.le_havre.cards.printing import printed_building, printed_round, printed_ship
from sim.games.le_havre.cards.reach import possible_moves
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.games.le_havre.corrections import CORRECTIONS
from sim.games.le_havre.narration import narrate
from sim.games.le_havre.rules.forced_visits import find_visit
from sim.games.le_havre.rules.hidden_cards import reshuffle_hidden
from sim.games.le_havre.rules.interventions import OWN_INTERVENTIONS, intervene, is_due
from sim.games.le_havre.rules.legal_moves import propose_moves
from sim.games.le_havre.rules.move_names import HOLDINGS, list_cards, list_holdings, name_move
from sim.games.le_havre.rules.moves import apply_move, seat_to_move
from sim.games.le_havre.rules.packing import pack_rules
from sim.games.le_havre.rules.payments import MAX_HOLDING
from sim.games.le_havre.rules.scoring import record_card, record_seat, wealth
from sim.games.le_havre.rules.setup import set_up
from sim.games.le_havre.rules.state import Game, LeHavreSeatRow, Move
from sim.games.le_havre.tabletop.host import Host

DEFINITION = GameDefinition(
    id="le-havre",
    title="Le Havre",
    score_unit="francs",
    money_unit="francs",
    player_counts=(1, 2, 3, 4, 5),
    rulebook=LeHavreRulebook,
    state=Game,
    move=Move,
    seat_row=LeHavreSeatRow,
    kernels=Kernels(
        start=set_up,
        seat_to_move=seat_to_move,
        propose_moves=propose_moves,
        apply=apply_move,
        reshuffle_hidden=reshuffle_hidden,
        score=wealth,
        is_due=is_due,
        intervene=intervene,
        record_seat=record_seat,
        record_card=record_card,
        find_visit=find_visit,
        name_move=name_move,
        list_holdings=list_holdings,
        list_cards=list_cards,
    ),
    heuristic=Heuristic(
        weights=Weights,
        mind=ExpertMind,
        add_tables=add_tables,
        start=start_surveying,
        choose=decide_for_real,
        choose_by_playouts=choose_by_playouts,
        list_rated=list_rated,
        rule_kinds=("take", "use", "build", "buy", "sell", "repay", "ability"),
        scratch_slots=2 * TRIAL + 1,  # a playout plans its own last turns
        expert=ExpertView(
            inputs=INPUTS,
            features=FEATURES,
            card_numbers=lambda rules: rules.card_numbers,
            spread=40.0,
            describe=describe,
            standing=standing,
            turn=turn_of,
            whose_turn=whose_turn,
            ends_turn=ends_turn,
            list_candidates=list_candidates,
            list_choices=list_choices,
            prepare=prepare,
            try_candidate=try_candidate,
            rate=rate,
        ),
    ),
    holdings=HOLDINGS,
    key_holdings=("buildings", "ships", "loans", "steel"),
    pack_rules=pack_rules,
    cards=cards_in_play,
    card_names=card_names,
    possible_moves=possible_moves,
    printers={"buildings": printed_building, "ships": printed_ship, "rounds": printed_round},
    idle_parts=idle_parts,
    narrate=narrate,
    tabletop=Host,
    rule_set=lambda rulebook: "short" if rulebook.is_short else "",
    interventions=OWN_INTERVENTIONS,
    cap=f"passed the limit of {MAX_HOLDING:,} goods and francs, or loans, for one player",
    expansions=(Expansion("more_specials", "the expansion"),),
    corrections=CORRECTIONS,
)
