"""What `expert` writes down for training while it plays."""

from collections.abc import Callable
from typing import Any

from sim.bots.first_layer import MOST_INPUTS
from sim.bots.leanings import is_forbidden
from sim.bots.notebook import LESSONS, NOTEBOOKS, REAL, TRIAL, UNRATED, Aids, Lesson, Notebook, Ranking
from sim.bots.prior import PRIOR_INPUTS, Ranker
from sim.contract import MOST_CHOICES, ExpertView, GameDefinition
from sim.native.kernel import kernel
from sim.native.records import Records
from sim.native.streams import draw_below, subkey
from sim.native.vectors import ROWS_EMBEDDED

_STEPS = 1 << 20


@kernel
def _luck(notebook: Notebook, counter: int) -> float:
    return draw_below(subkey(notebook.key, notebook.lessons), counter, _STEPS) / _STEPS


@kernel
def is_studied(notebook: Notebook, rankings: Records[Ranking], moves_made: int) -> bool:
    return notebook.rankings < len(rankings) and _luck(notebook, MOST_CHOICES + moves_made) < notebook.studied


@kernel
def note_ranking(notebook: Notebook, ranker: Ranker, ranking: Ranking) -> None:
    notebook.rankings += 1
    ranking.choices = ranker.choices
    for place in range(PRIOR_INPUTS):
        ranking.inputs[place] = ranker.inputs[place]
    for choice in range(ranker.choices):
        for part in range(ROWS_EMBEDDED):
            ranking.rows[choice, part] = ranker.rows[choice, part]
        ranking.leaning[choice] = ranker.leaning[choice]
        ranking.expected[choice] = (
            UNRATED if is_forbidden(notebook.ratings[choice]) else notebook.expected[choice]
        )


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


@kernel
def _best_with_noise(notebook: Notebook) -> int:
    chosen, highest = 0, UNRATED
    for candidate in range(notebook.rated):
        if notebook.ratings[candidate] > UNRATED:
            luck = _luck(notebook, candidate)
            rating = notebook.ratings[candidate] + notebook.noise * luck * luck * luck
            if rating > highest:
                chosen, highest = candidate, rating
    return chosen


def teacher_of(game: GameDefinition, view: ExpertView, try_out: Callable[..., bool]) -> Callable[..., int]:
    seat_to_move, standing_of, turn_of = game.kernels.seat_to_move, view.standing, view.turn

    @kernel
    def teach(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, best: int) -> int:
        """Picks a candidate, now and then not the best, and keeps the end of its turn as a lesson."""
        evaluators, _, notebooks, lessons, _ = aids
        notebook, seat = notebooks[0], seat_to_move(games[REAL])
        index = _open_lesson(notebook, lessons, seat, turn_of(games[REAL]))
        if index < 0:
            return best
        lesson, chosen = lessons[index], _best_with_noise(notebook)
        lesson.network, lesson.expected = policies[games[REAL].policy[seat]].network, notebook.expected[best]
        if chosen != notebook.last_tried:
            try_out(games, minds, moves, rules, policies, aids, chosen)
        lesson.standing = standing_of(games[TRIAL], rules, seat)
        for place in range(MOST_INPUTS):
            lesson.inputs[place] = evaluators[lesson.network].inputs[place]
        return chosen

    return teach


def lesson_closer(game: GameDefinition) -> Callable[[Any, Any, Aids], None]:
    standing_of = game.heuristic.expert.standing if game.heuristic.expert else game.kernels.score

    @kernel
    def close_lessons(ended: Any, rules: Any, aids: Aids) -> None:
        """Gives the lessons of a game that has just ended their outcomes."""
        written, lessons = aids[NOTEBOOKS][0].lessons, aids[LESSONS]
        for index in range(written - 1, -1, -1):
            lesson = lessons[index]
            if lesson.is_closed:
                break
            lesson.is_closed, lesson.is_last = 1, index == written - 1
            lesson.outcome = standing_of(ended, rules, lesson.seat)

    return close_lessons
