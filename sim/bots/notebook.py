"""What `expert` works with beside the game, and what it writes down."""

from typing import Final

from sim.bots.first_layer import MOST_INPUTS
from sim.bots.network import Evaluator
from sim.bots.prior import PRIOR_INPUTS, Ranker
from sim.contract import MOST_CHOICES, MOST_MOVES
from sim.native.kernel import kernel
from sim.native.records import Floats, Record, Records, Shorts, shape
from sim.native.vectors import ROWS_EMBEDDED

REAL, TRIAL = range(2)  # slots of the games and minds
UNRATED = -1e18
NO_CANDIDATE = -1


class Notebook(Record):
    """The latest decision, by candidate. Candidate `i` is `moves[1 + i]`."""

    rated: int  # how many there are, or 0 if none was tried
    last_tried: int
    expected: Floats = shape(MOST_CHOICES)  # the final lead
    obeyed: Floats = shape(MOST_CHOICES)  # what the policy's rules and habits add to that
    ratings: Floats = shape(MOST_MOVES)  # with its opinions too; UNRATED if it was not tried, or is illegal
    is_curious: int  # somebody will read the ratings, so the runners-up get one too

    # For training.
    lessons: int  # written so far
    rankings: int
    noise: float  # the most that chance adds to a move's rating, so that other moves get tried
    studied: float  # the share of decisions in which every choice is tried, for a ranking
    key: int


class Lesson(Record):
    """A position in which `expert` ended a turn, for its network. Values are leads, in the game's money."""

    seat: int
    network: int  # the place of its evaluator
    turn: int
    is_closed: int  # whether the game has ended, and `outcome` is known
    is_last: int  # of its game
    standing: float  # the lead as it stood
    expected: float  # the final lead that it expected of its best move, which may not be the one made
    outcome: float
    inputs: Shorts = shape(MOST_INPUTS)


class Ranking(Record):
    """A decision with every choice tried, for its prior."""

    choices: int
    inputs: Shorts = shape(PRIOR_INPUTS)
    rows: Shorts = shape(MOST_CHOICES, ROWS_EMBEDDED)
    leaning: Floats = shape(MOST_CHOICES)
    expected: Floats = shape(MOST_CHOICES)  # UNRATED for a choice that turned out not to be possible


# An evaluator and a ranker for each network at the table, a notebook for the real game and one for a game
# that is played ahead, and room for what training needs.
Aids = tuple[Records[Evaluator], Records[Ranker], Records[Notebook], Records[Lesson], Records[Ranking]]
EVALUATORS: Final = 0
RANKERS: Final = 1
NOTEBOOKS: Final = 2
LESSONS: Final = 3
RANKINGS: Final = 4


@kernel
def best_rated(notebook: Notebook) -> int:
    best, highest = NO_CANDIDATE, UNRATED
    for candidate in range(notebook.rated):
        best = candidate if notebook.ratings[candidate] > highest else best
        highest = max(highest, notebook.ratings[candidate])
    return best
