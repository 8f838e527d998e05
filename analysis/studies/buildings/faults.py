"""Which cards should change, and which only look as if they should?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.lab.cards import APPEARED_SHARE, BAD_DEAL, BARGAIN, FAULTS, Judgement
from analysis.lab.questions import Lab
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.report.exhibits import Cell, Grid, Link, Tone, figure, number, player_columns
from analysis.stats.verdicts import TOO_STRONG, Belief
from analysis.studies.buildings.deck import Studied, studied_cards

MOST_GAMES = 0.5


@dataclass(frozen=True)
class Faulty:
    """Cards that surely have one fault at the same player counts."""

    links: list[Link]
    counts: tuple[int, ...]  # empty if that is all of them


@dataclass(frozen=True)
class Starved:
    link: Link
    good: str
    suppliers: list[Link]


@dataclass(frozen=True)
class Faults:
    cards: dict[str, list[Faulty]]  # by fault, the most widespread first
    evidence: dict[str, Grid]  # by fault, with the probable ones too
    good_though_idle: list[Link]
    starved: list[Starved]
    blind_spots: list[tuple[Link, str, list[int]]]


def answer(lab: Lab) -> Faults:
    deck, counts = lab.answer(studied_cards), [table.players for table in lab.tables]
    suspects = {fault: [card for card in deck if _counts(card, fault)] for fault in FAULTS}
    return Faults(
        {fault: _grouped(fault, its_cards) for fault, its_cards in suspects.items()},
        {fault: _evidence(fault, its_cards, counts) for fault, its_cards in suspects.items() if its_cards},
        [
            card.link
            for card in deck
            if card.is_idle and not card.counts_with(DEAD) and _is_worth_getting(card)
        ],
        [starved for card in deck if card.is_idle for starved in _starved(card, deck)],
        [
            (card.link, spot, [count for count, one in card.at.items() if spot in one.blind_spots])
            for card in deck
            for spot in dict.fromkeys(spot for one in card.at.values() for spot in one.blind_spots)
        ],
    )


def _grouped(fault: str, cards: Sequence[Studied]) -> list[Faulty]:
    groups: dict[tuple[int, ...], list[Link]] = {}
    for card in cards:
        if counts := card.counts_with(fault):
            groups.setdefault(() if card.always_has(fault) else tuple(counts), []).append(card.link)
    ordered = sorted(groups, key=lambda counts: (bool(counts), -len(counts), counts))
    return [Faulty(groups[counts], counts) for counts in ordered]


def _counts(card: Studied, fault: str) -> list[int]:
    return [count for count, one in card.at.items() if one.beliefs[fault] > 0]


def _is_worth_getting(card: Studied) -> bool:
    return any(one.is_worth_getting is Belief.YES for one in card.at.values())


def _starved(card: Studied, deck: Sequence[Studied]) -> Iterator[Starved]:
    """A supplier that seldom comes up does not count. One that was not studied may be busy."""
    studied = {one.card.id: one for one in deck}
    others = {other.id: other for one in card.at.values() for other in one.trials.table.cards}
    for good in card.card.needs:
        ids = [other.id for other in others.values() if good in other.makes and other.id != card.card.id]
        if all(one in studied for one in ids):
            usual = [studied[one] for one in ids if studied[one].average(APPEARED_SHARE).value > MOST_GAMES]
            if usual and all(other.is_idle for other in usual):
                yield Starved(card.link, good, [other.link for other in usual])


def _evidence(fault: str, cards: Sequence[Studied], counts: Sequence[int]) -> Grid:
    tone: Tone = "strong" if FAULTS[fault] == TOO_STRONG else "weak"

    def cell(one: Judgement) -> Cell:
        belief = one.beliefs[fault]
        return figure(
            one.evidence_for(fault), tone=tone if belief > 0 else "", is_probable=belief is Belief.PROBABLY
        )

    rows: list[list[Cell | Link]] = [
        [card.link, *(cell(card.at[count]) if count in card.at else Cell() for count in counts)]
        for card in cards
    ]
    if fault == MUST_HAVE and 1 not in counts:
        rows.append(
            [
                Cell("An even share", is_minor=True),
                *(number(1 / count, ".0%", is_minor=True) for count in counts),
            ]
        )
    title = {
        MUST_HAVE: "Must-haves",
        BARGAIN: "Too good a deal",
        DEAD: "Dead actions",
        BAD_DEAL: "Bad deals",
    }[fault]
    return Grid(title, ["Card", *player_columns(counts)], rows)
