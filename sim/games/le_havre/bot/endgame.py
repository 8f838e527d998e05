"""The last turns, which prices judge badly: `tuned` plays them out as if nobody else moved."""

from sim.bots.leanings import beyond_trust
from sim.contract import BY_WEIGHTS, NO_CARD, PLAYING
from sim.games.le_havre.bot.choosing import choose, choose_best_option, weigh_options
from sim.games.le_havre.bot.leanings import own_leaning
from sim.games.le_havre.bot.mind import Mind
from sim.games.le_havre.bot.options import best_option
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trying_options import (
    TRIAL,
    Games,
    Minds,
    Moves,
    Policies,
    deciding_policy,
    play_option_in_copy,
    searching_by,
)
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.ownership import give_to_town
from sim.games.le_havre.rules.resolving import resolve_events
from sim.games.le_havre.rules.rounds import begin_round_end, feed
from sim.games.le_havre.rules.scoring import wealth
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    END_TURN,
    FEED,
    ORDERING_SPECIALS,
    ROUND_STACK,
    Game,
)
from sim.native.kernel import inlined, kernel

CLEAR_LEAD = 8.0  # francs; an option further behind the best is not worth playing out


@kernel
def _play_alone(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: BotRules, policies: Policies, option: int
) -> float:
    """The deciding player's final wealth, if their loans get repaid, and what their rules add."""
    seat, policy = games[slot].seat, deciding_policy(games[slot], policies)
    play_option_in_copy(games, minds, moves, slot, rules, policy, option)
    game, mind, move = games[slot + TRIAL], minds[slot + TRIAL], moves[slot + TRIAL]
    leaning = beyond_trust(own_leaning(games[slot], rules, policy, seat, move), policy.planning_trust)
    while game.status == PLAYING and not game.is_final:
        if game.phase == ORDERING_SPECIALS:
            game.phase = AFTER_ACTION  # they are face down
        choose(game, rules, mind, policy, move)
        leaning += own_leaning(game, rules, policy, seat, move)
        if move.kind == FEED:
            feed(game, rules, seat, move.food)
            game.events = 0  # what a loan sets off is left out
            _skip_to_next_round(game, rules)
        elif move.kind != END_TURN:
            apply_move(game, rules, move)
        else:
            _skip_to_own_turn(game, rules)
    # In the final action goods are worth nothing, so an option's score is the wealth that it adds.
    weigh_options(game, rules, mind, policy, 0.0, move)
    best = best_option(mind)
    saved = game.loans[seat] * max(0, rules.loan_penalty - rules.loan_repay)
    return wealth(game, rules, seat) + saved + leaning + (0.0 if best == NO_CARD else mind.option_score[best])


@kernel
def _skip_to_own_turn(game: Game, rules: BotRules) -> None:
    game.turn += rules.players
    game.phase = BEFORE_ACTION
    if game.turn >= game.round_number * TILES:
        begin_round_end(game, rules)
        game.seat = game.active
        resolve_events(game, rules)


@kernel
def _skip_to_next_round(game: Game, rules: BotRules) -> None:
    ship = rules.round_ship[game.round_number]
    if game.place[ship] == ROUND_STACK:
        give_to_town(game, rules, ship)
    game.phase = BEFORE_ACTION
    if game.round_number < rules.rounds:
        game.round_number += 1
    else:
        game.is_final = 1
        game.barred[game.seat] = game.disc[game.seat]


_choose_by_planning = searching_by(_play_alone)


@kernel
def _close_options(mind: Mind) -> int:
    best, close = best_option(mind), 0
    for option in range(0 if best == NO_CARD else mind.options):
        close += mind.option_score[option] >= mind.option_score[best] - CLEAR_LEAD
    return close


@kernel
def decide(games: Games, minds: Minds, moves: Moves, slot: int, rules: BotRules, policies: Policies) -> None:
    """One decision, by any policy that plays no whole games out."""
    game, policy = games[slot], deciding_policy(games[slot], policies)
    turns_left = rules.turns[game.seat] - game.turns[game.seat] - 1
    if (
        0 < turns_left <= policy.planned_turns
        and game.phase == BEFORE_ACTION
        and policy.valuing == BY_WEIGHTS
    ):
        weigh_options(game, rules, minds[slot], policy, CLEAR_LEAD, moves[slot])
        tries = min(int(policy.planned_moves), _close_options(minds[slot]))
        if tries > 1:
            _choose_by_planning(games, minds, moves, slot, rules, policies, tries, policy.planning_trust)
        else:
            choose_best_option(game, rules, minds[slot], policy, moves[slot])
    else:
        choose(game, rules, minds[slot], policy, moves[slot])


@inlined
def decide_for_real(games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies) -> None:
    decide(games, minds, moves, 0, rules, policies)
