"""One rulebook at one player count. Each figure is played when it is first wanted, and only once."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.boats import BoatJudgement, judge_boats
from analysis.lab.card_metrics import CardTrials, card_columns
from analysis.lab.cards import GAINED_SHARE, ORDINARY_RARITY, WORTH, Judgement, judge_cards
from analysis.lab.findings import Findings, Measure
from analysis.lab.judged import settle_cards
from analysis.lab.metrics import Metric, described, joined
from analysis.lab.questions import Lab, Question
from analysis.lab.seats import seat_figures, seat_questions, seat_trial
from analysis.lab.tournament import REFERENCE, entrants, strategy_question
from analysis.lab.trial import Trial
from analysis.studies.buildings.details import IN_ORDINARY_PLAY, WIN_SHARE
from analysis.studies.loans.borrowing import borrowing_question
from sim.contract import SeatRow
from sim.games.table import Table
from sim.play.batch import Batch, Results

GAME = "game"  # the subject of figures that are no card's, seat's or strategy's
MEAN_SCORE = Measure("mean_score", "Average score", digits=1, is_description=True)
WINNING_SCORE = Measure("winning_score", "The winner's score", digits=1, is_description=True)
ROUNDS = Measure("rounds", "Rounds in a game", "number", digits=1, is_description=True)
TURNS = Measure("turns", "Turns of a player", "number", digits=1, is_description=True)
WHOLE_GAME = (MEAN_SCORE, WINNING_SCORE, ROUNDS, TURNS)
ECHOES = (WINNING_SCORE, TURNS)  # say much the same as the other two
USES, BUILT_SHARE = IN_ORDINARY_PLAY["uses", "appeared"], IN_ORDINARY_PLAY["built", "appeared"]

Judged = Judgement | BoatJudgement


class Side:
    """All sides play the studies' deals, so the difference between two of their figures is paired."""

    def __init__(self, lab: Lab, table: Table, is_cached: bool, scale: float = 1) -> None:
        self._scale = scale
        self.lab, self.table, self.players = lab, table, table.players
        self._playing: Callable[[], AbstractContextManager[None]] = lab.caching if is_cached else nullcontext
        self.judgements: dict[str, Judged] = {}
        self._valued: set[str] = set()

    @cached_property
    def game(self) -> Findings:
        """Scores, length, and what the game counts for each player."""
        measures = (*WHOLE_GAME, *map(_count_measure, _counts(self.table)))
        return self._settle(
            Question(measure, GAME, self._described(measure.name), sizes.SEATS) for measure in measures
        )

    @cached_property
    def seats(self) -> Findings:
        return self._settle(seat_questions(self._ordinary))

    @cached_property
    def strategies(self) -> Findings:
        named = [one for one in entrants(self.table) if one.name != REFERENCE and self.players > 1]
        return self._settle(strategy_question(self.lab, self.table, one) for one in named)

    @cached_property
    def borrowing(self) -> Findings:
        with self._playing():
            return self.lab.settle([borrowing_question(self.lab, self.table)])

    @cached_property
    def usage(self) -> Findings:
        """Of every card, in the games in which it comes up."""
        questions = []
        for card in self.table.cards:
            gained = described(self._ordinary, "gained", card.index, "appeared", is_share=True)
            questions.append(Question(GAINED_SHARE, card.id, gained, sizes.SEATS))
            uses = self._described("uses", card.index, "appeared")
            questions.append(Question(USES, card.id, uses, sizes.SEATS))
        return self._settle(questions)

    @cached_property
    def gifts(self) -> Findings:
        """A rough `worth` of every card."""
        trials = CardTrials(self.table, self._ordinary.lineup, self._ordinary.seed)
        return self._settle(
            Question(WORTH, card.id, trials.gift(card, "score"), sizes.UNCHANGED_CARDS)
            for card in self.table.cards
        )

    @cached_property
    def tolerance(self) -> float:
        with self._playing():
            return self.lab.tolerance(self.table)

    def judged(self, ids: Iterable[str], with_values: bool = False) -> dict[str, Judged]:
        """Those of these cards that are in play, just as the building and the boat study judge them."""
        wanted, done = set(ids), self._valued if with_values else self.judgements
        cards = [card for card in self.table.cards if card.id in wanted]
        fresh = [card for card in cards if card.id not in done]
        with self._playing():
            if boats := [card for card in fresh if card.hired_by]:
                self.judgements |= {one.card.id: one for one in judge_boats(self.lab, {self.table: boats})}
            if buildings := [card for card in fresh if not card.hired_by]:
                found = judge_cards(self.lab, {self.table: buildings}, with_values=with_values)
                self.judgements |= {one.card.id: one for one in found}
                if with_values:
                    settle_cards(self.lab, [one for one in found if one.comes_up], [_further_figures])
        self._valued.update(card.id for card in fresh if with_values or card.hired_by)
        return {card.id: self.judgements[card.id] for card in cards}

    @cached_property
    def _ordinary(self) -> Trial:
        """The games from which the strategies study has its seats, with more read from them."""
        return replace(seat_trial(self.lab, self.table), describe=_figures, with_cards=True)

    def _described(self, name: str, index: Any = (), per: str | None = None) -> Metric:
        least = -math.inf if name in (MEAN_SCORE.name, WINNING_SCORE.name) else 0
        figure = described(self._ordinary, name, index, per)
        return joined(lambda estimate: replace(estimate, bounds=(least, math.inf)), figure)

    def _settle(self, questions: Iterable[Question]) -> Findings:
        with self._playing():
            return self.lab.settle(replace(one, size=one.size.times(self._scale)) for one in questions)


def _further_figures(one: Judgement) -> Iterator[Question]:
    """From the games that the judge has played."""
    yield one.ask(WIN_SHARE, one.trials.gift(one.card, "win"), sizes.CASH_VALUE)
    for measure, name in ((USES, "uses"), (BUILT_SHARE, "built")):
        yield one.ask(measure, one.trials.in_play(one.card, name), sizes.VISITS, rarity=ORDINARY_RARITY)


def _counts(table: Table) -> list[str]:
    """What the game itself counts for each seat. A round of 0 means never, so rounds have no mean."""
    fields = table.definition.seat_row.__annotations__ if table.definition.seat_row is not SeatRow else {}
    return [name for name, kind in fields.items() if kind is int and not name.endswith("_round")]


def _count_measure(name: str) -> Measure:
    words = f"amount {name}" if name.endswith("ed") and "_" not in name else name.replace("_", " ")
    return Measure(name, f"{words.capitalize()}, per player", "number", digits=1, is_description=True)


def _figures(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    counts = {name: results.seats[name][0].mean(axis=1) for name in (TURNS.name, *_counts(batch.table))}
    cards = card_columns(batch, results)
    return (
        seat_figures(batch, results) | counts | {name: cards[name] for name in ("appeared", "gained", "uses")}
    )
