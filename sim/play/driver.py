"""The compiled loop that plays a batch of any game: a baseline per game, and each arm branched from it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.bots.comparing import deciding_policy_of
from sim.bots.kinds import BOT_KINDS, BotKind, choose_for
from sim.bots.leanings import prefer_to_gain
from sim.bots.lessons import lesson_closer
from sim.bots.network import Evaluator
from sim.bots.notebook import Aids, Lesson, Notebook, Ranking
from sim.bots.prior import Ranker
from sim.contract import (
    ANYTHING,
    FORCE,
    GAINING,
    ILLEGAL,
    NO_CARD,
    NOBODY,
    NUDGE,
    PLAYING,
    CardRow,
    GameDefinition,
    GameState,
    Intervention,
    MoveName,
)
from sim.native.card_sets import next_in_set
from sim.native.kernel import kernel
from sim.native.records import Ints, Record, Records
from sim.play.jobs import Job, set_up_of
from sim.play.recorder import Recorder, begin_recording, watcher_of
from sim.play.requests import Request, server_of

KEPT_SLOTS = 3
BLANK, SAVED, TURN_START = range(KEPT_SLOTS)  # of the `kept` arrays


class GameRow(Record):
    status: int
    rounds: int
    moves: int
    applied_round: int  # when the arm's intervention happened; 0 if it never fell due
    seat: int  # that it happened to


def driver_of(definition: GameDefinition) -> Callable[..., None]:
    return _build_driver(definition, tuple(BOT_KINDS.values()))


@cache
def _build_driver(definition: GameDefinition, kinds: tuple[BotKind, ...]) -> Callable[..., None]:
    """The entry point for one game. Result arrays are flat, in the order (arm, game, seat or card).

    Arm 0 is the baseline and arm `i + 1` has `interventions[i]`. An intervention happens at the first
    position, the set-up included, at which `is_due` holds, or the seat can make its forced visit. One that
    waits for what the seat is about to do sees it done, and goes back to the start of that turn.
    """
    kernels, choose, set_up = definition.kernels, choose_for(definition, kinds), set_up_of(definition)
    seat_to_move, apply = kernels.seat_to_move, kernels.apply
    is_due, intervene, find_visit = kernels.is_due, kernels.intervene, kernels.find_visit
    record_seat, record_card = kernels.record_seat, kernels.record_card
    close_lessons, deciding = lesson_closer(definition), deciding_policy_of(definition)

    @kernel
    def decide(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        choose(deciding(games, policies).kind, games, minds, moves, rules, policies, aids)

    serve, watch = server_of(definition, decide), watcher_of(definition)

    @kernel
    def can_visit(games: Any, moves: Any, rules: Any, card: int, seat: int) -> bool:
        """If so, `games[1]` is the game after that move."""
        if seat_to_move(games[0]) != seat or not find_visit(games[0], rules, card, moves[1]):
            return False
        games[1] = games[0]
        apply(games[1], rules, moves[1])
        return bool(games[1].status != ILLEGAL)

    @kernel
    def has_done(game: GameState, rules: Any, intervention: Intervention, seat: int, row: CardRow) -> bool:
        """Whether the seat has gained or used the card, as the intervention asks. `row` is scratch space."""
        row.seat_gained_round = row.seat_uses = row.uses = row.payout = 0
        if intervention.about_to == GAINING:
            record_card(game, rules, intervention.card, seat, row)
            return bool(row.seat_gained_round > 0)
        twin = next_in_set(intervention.twins, 0)
        while twin != NO_CARD and row.seat_uses == 0:
            record_card(game, rules, twin, seat, row)
            twin = next_in_set(intervention.twins, twin + 1)
        return bool(row.seat_uses > 0)

    @kernel
    def step_in(games: Any, rules: Any, policies: Any, intervention: Intervention, seat: int) -> None:
        if intervention.kind == FORCE:
            games[0] = games[1]
        elif intervention.kind == NUDGE:
            spare = len(policies) - 1
            policies[spare] = policies[games[0].policy[seat]]
            prefer_to_gain(policies[spare], intervention.card, float(intervention.amount))
            games[0].policy[seat] = spare
        else:
            intervene(games[0], rules, intervention, seat)

    @kernel
    def record_arm(game: GameState, rules: Any, job: Job, slot: int, row: GameRow, seat_rows: Any) -> None:
        row.status = game.status
        row.rounds = game.round_number
        row.moves = game.moves
        for seat in range(job.players):
            record_seat(game, rules, seat, seat_rows[slot * job.players + seat])

    def play_games(
        jobs: Records[Job],
        rulebooks: Any,
        policies: Any,
        evaluators: Records[Evaluator],
        rankers: Records[Ranker],
        notebooks: Records[Notebook],
        lessons: Records[Lesson],
        rankings: Records[Ranking],
        interventions: Records[Intervention],
        games: Any,
        minds: Any,
        moves: Any,
        kept_games: Any,
        kept_minds: Any,
        game_rows: Records[GameRow],
        seat_rows: Any,
        subject_rows: Records[CardRow],
        card_rows: Records[CardRow],
        traced_games: Any,
        traced_minds: Any,
        traced_moves: Any,
        requests: Records[Request],
        names: Records[MoveName],
        recorders: Records[Recorder],
        move_sheet: Ints,
        round_sheet: Ints,
        card_sheet: Ints,
    ) -> None:
        job, rules, game, mind = jobs[0], rulebooks[0], games[0], minds[0]
        arms, aids = len(interventions) + 1, (evaluators, rankers, notebooks, lessons, rankings)
        sheets, spare_row = (move_sheet, round_sheet, card_sheet), subject_rows[len(subject_rows) - 1]
        goes_back = False
        for index in range(arms - 1):
            goes_back |= interventions[index].about_to != ANYTHING
        if len(requests):
            serve(requests[0], names[0], job, games, minds, moves, rules, policies, aids)
        for offset in range(job.games):
            number = job.first_game + offset
            seat = number % job.players
            for arm in range(1 if job.branch else arms):
                # With branching, this one pass is the baseline and watches for every arm.
                first_watched, last_watched = (1, arms - 1) if job.branch else (max(arm, 1), arm)
                games[0] = kept_games[BLANK]
                minds[0] = kept_minds[BLANK]
                set_up(game, mind, rules, job, number)
                job.traced = traced_at_turn_start = 0
                kept_turn, kept_seat, turn_is_over = -1, NOBODY, False
                if len(recorders):
                    begin_recording(recorders[0], game, offset)
                while True:
                    for watched in range(first_watched, last_watched + 1):
                        slot = watched * job.games + offset
                        intervention = interventions[watched - 1]
                        if game_rows[slot].applied_round > 0:
                            continue
                        its_seat = kept_seat if intervention.about_to == GAINING else seat
                        if intervention.about_to != ANYTHING:
                            falls_due = turn_is_over and its_seat == kept_seat
                            falls_due = falls_due and has_done(game, rules, intervention, its_seat, spare_row)
                        elif game.status != PLAYING:
                            falls_due = False
                        elif intervention.kind == FORCE:
                            falls_due = can_visit(games, moves, rules, intervention.card, seat)
                        else:
                            falls_due = is_due(game, rules, intervention, seat)
                        if not falls_due:
                            continue
                        kept_games[SAVED] = game
                        kept_minds[SAVED] = mind
                        if intervention.about_to != ANYTHING:
                            games[0] = kept_games[TURN_START]
                            minds[0] = kept_minds[TURN_START]
                            if not job.branch:  # the trace goes back too, to the move that led there
                                job.traced = traced_at_turn_start
                                if job.traced < len(traced_moves):
                                    moves[0] = traced_moves[job.traced]
                        game_rows[slot].applied_round, game_rows[slot].seat = game.round_number, its_seat
                        step_in(games, rules, policies, intervention, its_seat)
                        if job.branch:
                            while game.status == PLAYING:
                                decide(games, minds, moves, rules, policies, aids)
                                apply(game, rules, moves[0])
                            record_arm(game, rules, job, slot, game_rows[slot], seat_rows)
                            if intervention.card != NO_CARD:
                                record_card(game, rules, intervention.card, seat, subject_rows[slot])
                            games[0] = kept_games[SAVED]
                            minds[0] = kept_minds[SAVED]
                    if goes_back and game.status == PLAYING and (turn_is_over or kept_seat == NOBODY):
                        kept_turn, kept_seat = game.turn_began_at, seat_to_move(game)
                        traced_at_turn_start = job.traced
                        kept_games[TURN_START] = game
                        kept_minds[TURN_START] = mind
                    if job.traced < len(traced_games):
                        traced_games[job.traced] = game
                        traced_minds[job.traced] = mind
                        traced_moves[job.traced] = moves[0]
                    job.traced += 1
                    if game.status == PLAYING:
                        decide(games, minds, moves, rules, policies, aids)
                    if len(recorders):
                        watch(recorders[0], names[0], game, rules, moves[0], evaluators, sheets)
                    if game.status != PLAYING:
                        break
                    apply(game, rules, moves[0])
                    turn_is_over = goes_back and (
                        game.status != PLAYING
                        or game.turn_began_at != kept_turn
                        or seat_to_move(game) != kept_seat
                    )
                close_lessons(game, rules, aids)

                # An arm that never fell due is this same game.
                for ended in range(arm, arms if job.branch else arm + 1):
                    slot = ended * job.games + offset
                    if ended == arm or game_rows[slot].applied_round == 0:
                        record_arm(game, rules, job, slot, game_rows[slot], seat_rows)
                        if ended > 0 and interventions[ended - 1].card != NO_CARD:
                            record_card(game, rules, interventions[ended - 1].card, seat, subject_rows[slot])
                if arm == 0:
                    for card in range(job.cards):
                        record_card(game, rules, card, seat, card_rows[offset * job.cards + card])

    return play_games
