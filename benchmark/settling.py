"""The games that a building study saves by playing on only where a verdict is open."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace

from analysis.lab.cards import Judgement, judge_cards
from analysis.lab.findings import Findings
from analysis.lab.questions import Lab, Question
from analysis.lab.settings import Settings
from benchmark.measuring import PLAYERS, SUBJECTS, at_most, number, play_games, show, show_targets

SHARE_OF_GAMES = 0.5


@dataclass(frozen=True)
class Judging:
    cards: list[Judgement]
    games: int
    seconds: float


class EqualShares(Lab):
    """Every verdict gets from the start what otherwise only the hardest get."""

    def settle(self, questions: Iterable[Question]) -> Findings:
        return super().settle(
            replace(one, size=replace(one.size.times(1 << one.size.doublings), doublings=0))
            if one.scale
            else one
            for one in questions
        )


def _judge(lab: Lab) -> Judging:
    started = time.process_time()
    cards = judge_cards(lab, {table: table.cards for table in lab.tables}, with_values=False)
    return Judging(cards, lab.games, time.process_time() - started)


def settling(full: bool) -> None:
    subject = SUBJECTS[0]
    play_games(subject.batch(), range(1))  # compiles
    settings = Settings(subject.table().rulebook, (PLAYERS,), depth="full" if full else "quick")
    settled, equal = _judge(Lab(settings)), _judge(EqualShares(settings))
    show(
        ["Shares", "Games", "CPU seconds"],
        [
            [name, f"{one.games:,}", number(one.seconds)]
            for name, one in (("Until settled", settled), ("Equal", equal))
        ],
        f"The roles and verdicts of {len(equal.cards)} cards in {subject.title}, at {settings.depth} depth.",
    )
    differing = [
        [one.card.id, str(one.role), str(other.role)]
        for one, other in zip(settled.cards, equal.cards, strict=True)
        if one.role.is_sure and one.role.word != other.role.word
    ]
    if differing:
        show(["Card", "Until settled", "With equal shares"], differing)
    show_targets(
        [
            ["Games, over those of equal shares", *at_most(settled.games / equal.games, SHARE_OF_GAMES)],
            ["Cards whose sure role is another", *at_most(len(differing), 0)],
        ]
    )
