"""`expert`: it plays the heuristic's best few moves to the end of the turn, and lets a network judge them."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sim.bots.network import MOST_INPUTS, Evaluator, evaluate
from sim.contract import ILLEGAL, MOST_MOVES, PLAYING, GameDefinition, GameState, PolicyWeights
from sim.native.kernel import inlined, kernel
from sim.native.records import Floats, Record, Records, Shorts, shape
from sim.native.streams import draw_below, subkey

REAL, TRIAL = range(2)  # slots of the games and minds
_NOISE_STEPS = 1 << 20
UNRATED = -1e18


class Lesson(Record):
    """A position in which `expert` ended a turn, for training. Values are leads, in the game's money."""

    seat: int
    network: int  # the place of its evaluator
    turn: int
    is_closed: int  # whether the game has ended, and `outcome` is known
    is_last: int  # of its game
    standing: float  # the lead as it stood
    expected: float  # the final lead that it expected of its best move, which may not be the one made
    outcome: float
    inputs: Shorts = shape(MOST_INPUTS)


class Notebook(Record):
    lessons: int  # written so far
    noise: float  # the most that chance adds to a move's rating, so that other moves get tried
    key: int
    rated: int  # the moves that the latest decision compared, from `moves[1]` on
    ratings: Floats = shape(MOST_MOVES)


# What a bot gets beside the game: an evaluator for each network at the table, and room for lessons.
Aids = tuple[Records[Evaluator], Records[Notebook], Records[Lesson]]


@kernel
def _note(evaluator: Evaluator, lesson: Lesson, standing: float) -> None:
    lesson.standing = standing
    for place in range(MOST_INPUTS):
        lesson.inputs[place] = evaluator.inputs[place]


@kernel
def _open_lesson(notebook: Notebook, lessons: Records[Lesson], seat: int, turn: int) -> int:
    """A later decision of the same turn takes the earlier one's place. Returns -1 if there is no room."""
    latest = notebook.lessons - 1
    if (
        latest >= 0
        and not lessons[latest].is_closed
        and lessons[latest].turn == turn
        and lessons[latest].seat == seat
    ):
        return latest
    if notebook.lessons == len(lessons):
        return -1
    notebook.lessons += 1
    lessons[latest + 1].seat, lessons[latest + 1].turn = seat, turn
    return latest + 1


@cache
def outlook_of(game: GameDefinition) -> Callable[[Any, Any, int, Evaluator], float]:
    """A kernel for the final lead that a network expects at the end of a seat's turn."""
    view = game.heuristic.expert
    if view is None:
        return _no_outlook
    describe, standing_of, spread = view.describe, view.standing, view.spread

    @kernel
    def outlook(position: GameState, rules: Any, seat: int, evaluator: Evaluator) -> float:
        lead = standing_of(position, rules, seat)
        describe(position, rules, seat, evaluator.inputs)
        return lead + spread * evaluate(evaluator, seat) if position.status == PLAYING else lead

    return outlook


@kernel
def _no_outlook(position: GameState, rules: Any, seat: int, evaluator: Evaluator) -> float:
    return 0.0


def chooser(game: GameDefinition) -> Callable[..., None]:
    view, seat_to_move, choose_plainly = (
        game.heuristic.expert,
        game.kernels.seat_to_move,
        game.heuristic.choose,
    )
    if view is None:
        return without_aids(choose_plainly)
    list_candidates, try_candidate, rate = view.list_candidates, view.try_candidate, view.rate
    standing_of, turn_of, outlook = view.standing, view.turn, outlook_of(game)

    @kernel
    def choose(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        seat = seat_to_move(games[REAL])
        policy: PolicyWeights = policies[games[REAL].policy[seat]]
        evaluator, notebook, lessons = aids[0][policy.network], aids[1][0], aids[2]
        count = list_candidates(games, minds, moves, rules, policies)
        if count < (1 if len(lessons) else 2):
            return
        lesson = _open_lesson(notebook, lessons, seat, turn_of(games[REAL]))
        chosen, highest, best_rating = 0, UNRATED, UNRATED
        notebook.rated = count
        for candidate in range(count):
            leaning = try_candidate(games, minds, moves, rules, policies, candidate)
            trial: GameState = games[TRIAL]
            if trial.status == ILLEGAL:
                notebook.ratings[candidate] = UNRATED
                continue
            expected = outlook(trial, rules, seat, evaluator)
            rate(minds[REAL], candidate, expected)
            notebook.ratings[candidate] = rating = expected + leaning
            if lesson >= 0:
                if rating > best_rating:
                    best_rating, lessons[lesson].expected = rating, expected
                    lessons[lesson].network = policy.network
                luck = (
                    draw_below(subkey(notebook.key, notebook.lessons), candidate, _NOISE_STEPS) / _NOISE_STEPS
                )
                rating += notebook.noise * luck * luck * luck
            if rating > highest:
                chosen, highest = 1 + candidate, rating
                if lesson >= 0:
                    _note(evaluator, lessons[lesson], standing_of(trial, rules, seat))
        if chosen > 0:
            moves[0] = moves[chosen]

    return choose


@cache
def without_aids(choose: Callable[..., None]) -> Callable[..., None]:
    @inlined
    def choose_unaided(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        choose(games, minds, moves, rules, policies)

    return choose_unaided


def lesson_closer(game: GameDefinition) -> Callable[[Any, Any, Aids], None]:
    standing_of = game.heuristic.expert.standing if game.heuristic.expert else game.kernels.score

    @kernel
    def close_lessons(ended: Any, rules: Any, aids: Aids) -> None:
        """Gives the lessons of a game that has just ended their outcomes."""
        written, lessons = aids[1][0].lessons, aids[2]
        for index in range(written - 1, -1, -1):
            lesson = lessons[index]
            if lesson.is_closed:
                break
            lesson.is_closed, lesson.is_last = 1, index == written - 1
            lesson.outcome = standing_of(ended, rules, lesson.seat)

    return close_lessons
