"""How `expert` compares moves: it plays the likeliest to the end of the turn, where its network judges them.

The network's prior says which are likely. With a network that has none, they are the heuristic's best.

A move that leads all others at first sight by `prior_reach` is made at once. Otherwise those within that
reach are tried, up to `expert_moves` of them. A rating is the final lead that the network expects, plus a
little of the prior's guess (`prior_trust`) and of the heuristic's score (`expert_trust`).
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sim.bots.leanings import is_forbidden
from sim.bots.lessons import is_studied, note_ranking
from sim.bots.network import Evaluator, evaluate
from sim.bots.notebook import (
    EVALUATORS,
    LESSONS,
    NO_CANDIDATE,
    NOTEBOOKS,
    RANKERS,
    REAL,
    TRIAL,
    UNRATED,
    Aids,
    Notebook,
    best_rated,
)
from sim.bots.prior import guess_leads, list_contenders
from sim.contract import ILLEGAL, MOST_CHOICES, PLAYING, ExpertView, ExpertWeights, GameDefinition, GameState
from sim.native.kernel import inlined, kernel, rare

SHOWN = 8  # choices that get a rating for a reader


class Comparer(NamedTuple):
    """Kernels that take the arguments of a `Choose`, and the aids."""

    try_out: Callable[..., bool]
    compare: Callable[..., int]
    rate_runners_up: Callable[..., None]


@cache
def deciding_policy_of(game: GameDefinition) -> Callable[[Any, Any], ExpertWeights]:
    """A kernel for the policy of the seat to move."""
    seat_to_move = game.kernels.seat_to_move

    @inlined
    def deciding(games: Any, policies: Any) -> ExpertWeights:
        policy: ExpertWeights = policies[games[REAL].policy[seat_to_move(games[REAL])]]
        return policy

    return deciding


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


@inlined
def _begin_rating(notebook: Notebook, count: int) -> None:
    notebook.rated = count
    for candidate in range(count):
        notebook.ratings[candidate] = UNRATED


@cache
def comparer_of(game: GameDefinition, view: ExpertView) -> Comparer:
    seat_to_move, choose_plainly, outlook = game.kernels.seat_to_move, game.heuristic.choose, outlook_of(game)
    deciding, list_candidates, list_choices = (
        deciding_policy_of(game),
        view.list_candidates,
        view.list_choices,
    )
    prepare, try_candidate, rate = view.prepare, view.try_candidate, view.rate

    @kernel
    def try_out(
        games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, index: int
    ) -> bool:
        """Rates a candidate, if it is legal."""
        evaluator, notebook = aids[EVALUATORS][deciding(games, policies).network], aids[NOTEBOOKS][0]
        leaning, notebook.obeyed[index] = try_candidate(games, minds, moves, rules, policies, index)
        notebook.last_tried = index
        if games[TRIAL].status == ILLEGAL:
            return False
        notebook.expected[index] = outlook(games[TRIAL], rules, seat_to_move(games[REAL]), evaluator)
        notebook.ratings[index] = notebook.expected[index] + leaning
        return True

    @kernel
    def try_contenders(
        games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, count: int, is_last: bool
    ) -> None:
        """Those not yet rated. The prior's guess still counts, as the network errs in other ways."""
        policy = deciding(games, policies)
        ranker, notebook = aids[RANKERS][policy.network], aids[NOTEBOOKS][0]
        if notebook.rated == 0:
            _begin_rating(notebook, ranker.choices)
        for choice in ranker.order[:count]:
            is_new = notebook.ratings[choice] == UNRATED
            if is_new and try_out(games, minds, moves, rules, policies, aids, choice):
                behind = ranker.guess[ranker.order[0]] - ranker.guess[choice]
                notebook.ratings[choice] -= policy.prior_trust * behind if ranker.reach < np.inf else 0.0
                if is_last:
                    rate(minds[REAL], choice, notebook.expected[choice])

    @inlined
    def compare_by_prior(
        games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, is_last: bool
    ) -> int:
        _, rankers, notebooks, lessons, rankings = aids
        policy, notebook = deciding(games, policies), notebooks[0]
        ranker = rankers[policy.network]
        ranker.choices = list_choices(games, minds, moves, rules, policies, ranker)
        if ranker.choices == 0:
            return NO_CANDIDATE
        guess_leads(ranker, seat_to_move(games[REAL]))
        studies = (
            ranker.choices > 1 and policy.network == 0 and is_studied(notebook, rankings, games[REAL].moves)
        )
        if not studies:
            reach = ranker.reach if is_last else max(ranker.reach, policy.look_reach)
            count, first = list_contenders(ranker, reach, int(policy.expert_moves)), ranker.order[0]
            # A rule may forbid what follows from a move, which only a trial shows.
            is_clear = count == 1 and is_last and len(lessons) == 0 and policy.rule_count == 0
            if is_clear and prepare(games, minds, moves, rules, policies, first):
                return int(first)
            try_contenders(games, minds, moves, rules, policies, aids, count, is_last)
            best = best_rated(notebook)
            if best != NO_CANDIDATE and not is_forbidden(notebook.ratings[best]):
                return best
        count = list_contenders(ranker, np.inf, MOST_CHOICES)
        try_contenders(games, minds, moves, rules, policies, aids, count, is_last)
        if studies:
            note_ranking(notebook, ranker, rankings[notebook.rankings])
        return best_rated(notebook)

    @kernel
    def compare(
        games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids, is_last: bool
    ) -> int:
        """The best candidate, or NO_CANDIDATE with the heuristic's move in `moves[0]`.

        `is_last` says that no look ahead follows, and so these are the ratings that replays show.
        """
        notebook = aids[NOTEBOOKS][0]
        notebook.rated = 0
        if aids[RANKERS][deciding(games, policies).network].temperature > 0:
            best = compare_by_prior(games, minds, moves, rules, policies, aids, is_last)
        else:
            count = list_candidates(games, minds, moves, rules, policies)
            _begin_rating(notebook, count if count > 1 or len(aids[LESSONS]) else 0)
            for index in range(notebook.rated):
                if try_out(games, minds, moves, rules, policies, aids, index) and is_last:
                    rate(minds[REAL], index, notebook.expected[index])
            best = best_rated(notebook)
        if best == NO_CANDIDATE and notebook.rated:
            notebook.rated = 0
            choose_plainly(games, minds, moves, rules, policies)
        return best

    @rare
    def rate_runners_up(games: Any, minds: Any, moves: Any, rules: Any, policies: Any, aids: Aids) -> None:
        """After the choice, which they must not change."""
        ranker = aids[RANKERS][deciding(games, policies).network]
        if ranker.temperature > 0 and ranker.choices > 1:
            count = list_contenders(ranker, np.inf, SHOWN)
            try_contenders(games, minds, moves, rules, policies, aids, count, True)

    return Comparer(try_out, compare, rate_runners_up)
