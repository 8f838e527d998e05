"""Harbour, as the runner and the studies see it."""

from sim.contract import ExpertView, GameDefinition, Heuristic, Kernels
from sim.games.harbour.bot.advice import list_rated
from sim.games.harbour.bot.choosing import choose
from sim.games.harbour.bot.expert_inputs import INPUTS, describe, ends_turn, standing, turn_of, whose_turn
from sim.games.harbour.bot.expert_moves import (
    ExpertMind,
    list_candidates,
    list_choices,
    prepare,
    rate,
    try_candidate,
)
from sim.games.harbour.bot.prior_inputs import FEATURES
from sim.games.harbour.bot.rollout import SCRATCH_SLOTS, choose_by_playouts
from sim.games.harbour.bot.survey import draw_tie_noise
from sim.games.harbour.bot.tables import add_tables
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.idle import idle_parts, possible_moves
from sim.games.harbour.cards.in_play import card_names, cards_in_play
from sim.games.harbour.cards.printing import printed_boat, printed_building, printed_character
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.harbour.corrections import CORRECTIONS
from sim.games.harbour.narration import narrate
from sim.games.harbour.rules.forced_hire import OWN_INTERVENTIONS
from sim.games.harbour.rules.forced_visits import find_visit
from sim.games.harbour.rules.hidden_cards import reshuffle_hidden
from sim.games.harbour.rules.interventions import intervene, is_due
from sim.games.harbour.rules.legal_moves import propose_moves
from sim.games.harbour.rules.move_names import HOLDINGS, list_cards, list_holdings, name_move
from sim.games.harbour.rules.moves import apply_move, seat_to_move, start
from sim.games.harbour.rules.packing import pack_rules
from sim.games.harbour.rules.scoring import record_card, record_seat, score
from sim.games.harbour.rules.state import Game, HarbourSeatRow, Move
from sim.games.harbour.tabletop.host import Host

DEFINITION = GameDefinition(
    id="harbour",
    title="Harbour",
    score_unit="points",
    money_unit="dollars",
    player_counts=(1, 2, 3, 4),
    rulebook=HarbourRulebook,
    state=Game,
    move=Move,
    seat_row=HarbourSeatRow,
    kernels=Kernels(
        start=start,
        seat_to_move=seat_to_move,
        propose_moves=propose_moves,
        apply=apply_move,
        reshuffle_hidden=reshuffle_hidden,
        score=score,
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
        start=draw_tie_noise,
        choose=choose,
        choose_by_playouts=choose_by_playouts,
        list_rated=list_rated,
        rule_kinds=("use", "buy", "hire", "ability"),
        scratch_slots=SCRATCH_SLOTS,
        expert=ExpertView(
            inputs=INPUTS,
            features=FEATURES,
            card_numbers=lambda rules: rules.card_numbers,
            spread=12.0,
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
    key_holdings=("buildings", "boats"),
    pack_rules=pack_rules,
    cards=cards_in_play,
    card_names=card_names,
    possible_moves=possible_moves,
    printers={"buildings": printed_building, "boats": printed_boat, "characters": printed_character},
    idle_parts=idle_parts,
    narrate=narrate,
    tabletop=Host,
    rule_set=lambda rulebook: "high_tide" if rulebook.options.high_tide else "",
    interventions=OWN_INTERVENTIONS,
    corrections=CORRECTIONS,
)
