"""Sentences about one boat."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import permutations

import numpy as np

from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.boats.boat_measures import averaged
from analysis.studies.boats.results import TOLERANCE, RankedBoat
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL, replay_id
from analysis.studies.shared.phrases import amount, section_id
from analysis.studies.shared.retests import FAILS, HOLDS, ROLLOUT, UNSETTLED
from sim.contract import Card
from sim.wording import listed


def money(number: float) -> str:
    return f"{'-' if round(number, 1) < 0 else ''}${abs(round(number, 1)):.2f}"


def dollars(estimate: Estimate, gloss: str = "") -> str:
    """The range is rounded outwards, so that a narrow one does not look exact."""
    low, high = np.floor(10 * estimate.low) / 10, np.ceil(10 * estimate.high) / 10
    return f"{money(estimate.value)} ({gloss}{money(low)} to {money(high)})"


class Wording:
    def __init__(self, boats: Sequence[RankedBoat], replay_ids: Collection[str]) -> None:
        self.boats, self._replay_ids = boats, replay_ids
        self._names = Counter(boat.card.name for boat in boats)

    def label(self, card: Card) -> str:
        """No two boats have the same one, and a stand-in never goes without saying so."""
        name = card.name if self._names[card.name] == 1 else f"{card.name} [{card.id}]"
        return f"{name} (stand-in)" if card.stand_in else name

    def link(self, card: Card) -> Link:
        return Link(self.label(card), section_id(card))

    def verdict(self, boat: RankedBoat) -> list[Span]:
        """The verdict, its cause, how far it holds, and a game to see it in."""
        sentences = (_cause(boat), _across_counts(boat), *_under_other_bots(boat))
        links = [
            Link(f"Replay {sort} game.", replay_id(boat.card.id, key))
            for key, sort in ((TYPICAL, "a typical"), (EXTREME, "an extreme"))
        ]
        return [
            *(self.link(boat.card), " is ", Strong(boat.verdict), f": {' '.join(filter(None, sentences))}"),
            *(span for link in links if link.to in self._replay_ids for span in (" ", link)),
        ]

    @property
    def are_level(self) -> bool:
        """Their verdicts may differ all the same, when they all lie near the bar."""
        gaps = [boat.imbalance for boat in self.boats]
        if len(gaps) == 1 or not all(gap.known for gap in gaps):
            return False
        return all((one - other).high < TOLERANCE for one, other in permutations(gaps, 2))

    def tally(self) -> Text:
        if len(self.boats) == 1:
            return ""
        counts = Counter(boat.verdict for boat in self.boats)
        parts = [f"{counts[name]} {name}" for name in (TOO_STRONG, TOO_WEAK, FAIR, TOO_CLOSE) if counts[name]]
        summary = f"all {next(iter(counts))}" if len(counts) == 1 else listed(parts)
        gaps = [boat.imbalance.value for boat in self.boats if boat.imbalance.known]
        subject = f"The {len(self.boats)} {'stand-in ' * all(boat.card.stand_in for boat in self.boats)}boats"
        spread = (
            f" They pay from {_beside_fair(min(gaps))} to {_beside_fair(max(gaps))} the value at which a "
            f"hire breaks even, and a gap matters from {money(TOLERANCE)}."
            if len(gaps) > 1
            else ""
        )
        if self.are_level:
            advice = ", but change them together or not at all" if len(counts) > 1 else ""
            return [
                Strong(f"{subject} are level with one another."),
                f"{spread} That makes {summary}{advice}.",
            ]
        return [f"{subject} come out as ", Strong(summary), f".{spread}"]


def _beside_fair(gap: float) -> str:
    return f"{money(abs(gap))} {'above' if gap > 0 else 'below'}"


def _cause(boat: RankedBoat) -> str:
    fair, value = averaged(boat, "fair_value"), boat.card.value
    if boat.is_out_of_reach:
        hired = averaged(boat, "hired_share").value
        return f"players seldom have its cargo, and hire it in {hired:.0%} of games."
    if not fair.known:
        return "too few hires were played to find its fair value."
    text = (
        f"it pays ${value}, and its cargo and the turn to hire it are worth {dollars(fair, 'very likely ')}."
    )
    if boat.is_faulty:
        return f"{text} The nearest fair value is ${max(round(fair.value), 0)}."
    if boat.verdict == FAIR:
        return text
    if abs(boat.imbalance.value) > boat.imbalance.margin:
        lean = "generous" if boat.imbalance.value > 0 else "stingy"
        return f"{text} So it is {lean}, but perhaps not by the {money(TOLERANCE)} that would matter."
    return f"{text} The gap may or may not be more than the {money(TOLERANCE)} that would matter."


def _across_counts(boat: RankedBoat) -> str:
    by_verdict: dict[str, list[int]] = {}
    for value in boat.values:
        by_verdict.setdefault(value.verdict, []).append(value.players)
    if len(boat.values) == 1 or list(by_verdict) == [boat.verdict] == [TOO_CLOSE]:
        return ""
    if list(by_verdict) == [boat.verdict]:
        return "This holds at every player count."
    if list(by_verdict) == [TOO_CLOSE]:
        return "This shows only when the player counts are taken together."
    parts = [f"{verdict} {with_players(counts)}" for verdict, counts in by_verdict.items()]
    return f"Count by count, it is {'; '.join(parts)}."


def _under_other_bots(boat: RankedBoat) -> list[str]:
    if boat.verdict == TOO_CLOSE or not boat.retests:
        return []
    outcomes = Counter(test.outcome for test in boat.retests if test.policy != ROLLOUT)
    parts = [f"is confirmed under {outcomes[HOLDS]} of {outcomes.total()} other strategies"]
    parts += [f"fails under {outcomes[FAILS]}"] * (FAILS in outcomes)
    parts += [f"is not settled under {outcomes[UNSETTLED]}"] * (UNSETTLED in outcomes)
    looking_ahead = [test.outcome for test in boat.retests if test.policy == ROLLOUT]
    return [
        f"It {listed(parts)}.",
        *(f"With the look-ahead bot it {'is ' * (one == UNSETTLED)}{one}." for one in looking_ahead),
    ]


def facts(boat: RankedBoat) -> list[str]:
    """What each experiment showed, averaged over the player counts."""
    sentences: dict[str, Callable[[], str]] = {
        "hire_lead": lambda: (
            "One hire, at a chance picked at random, changes a player's lead by "
            f"{_signed(boat, 'hire_lead')}."
        ),
        "uses": lambda: (
            f"When dealt, it is hired in {averaged(boat, 'hired_share').value:.0%} of games, is spent "
            f"{averaged(boat, 'uses').value:.1f} times a game, and pays "
            f"{money(averaged(boat, 'payout').value)} a game."
        ),
        "ban_lead": lambda: (
            f"Being allowed to hire it is worth {_signed(boat, 'ban_lead')} of lead, and "
            f"{_chances(boat, 'ban_win_share')}."
        ),
        "worth": lambda: (
            f"Starting with it for nothing is worth {_signed(boat, 'worth')} of final score, and "
            f"{_chances(boat, 'win_share')}."
        ),
        "removal_rounds_change": lambda: (
            f"With another boat dealt in its place, the average score changes by "
            f"{_signed(boat, 'removal_score_change')} and the game's length by "
            f"{amount(averaged(boat, 'removal_rounds_change'), 'rounds', '+.1f')}."
        ),
    }
    return [sentence() for measure, sentence in sentences.items() if averaged(boat, measure).known]


def _signed(boat: RankedBoat, measure: str) -> str:
    return amount(averaged(boat, measure), "points", "+.1f")


def _chances(boat: RankedBoat, measure: str) -> str:
    return amount(averaged(boat, measure) * 100, "wins in 100 games", "+.0f")
