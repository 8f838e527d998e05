"""Mending a building or a ship, and the words of an edit on any printed card."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from analysis.lab import sizes
from analysis.lab.card_metrics import CardTrials
from analysis.lab.cards import (
    ABOVE,
    BAD_DEAL,
    BARGAIN,
    BARGAIN_BAR,
    CORE_LEEWAY,
    FAULTS,
    HARDLY_EVER,
    HARDLY_USED,
    KEPT_WINS,
    OFTEN,
    SOLO_LOSS,
    Judgement,
    judge_cards,
)
from analysis.lab.metrics import Metric
from analysis.lab.questions import Lab
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.stats.verdicts import TOO_STRONG, Belief
from analysis.studies.mend.edits import USUAL_REACH, Edit
from analysis.studies.mend.levers import OF_ITS_DEAL, OF_ITS_USE, Change, is_sound, ladders_of
from analysis.studies.mend.search import Aim, Outcome, Subject
from sim.contract import Card, PrintedCard, Rulebook
from sim.games.printing import printed_card
from sim.games.table import Table

FITTING: dict[str, tuple[Change, ...]] = {
    MUST_HAVE: OF_ITS_USE,
    DEAD: OF_ITS_USE,
    BARGAIN: (*OF_ITS_DEAL, "action"),  # its owner may gain most by free visits
    BAD_DEAL: OF_ITS_DEAL,
}
CONFIRMING = 2  # times the judge's deals, where the fault was worst
_STOPS, _LINKS = ".,;", ("and", "or", "into", "for", "per", "with", "of", "plus", "from", "if", "towards")


def faulty_card(
    lab: Lab, judged: Sequence[Judgement], only: Change | None = None, reach: float = USUAL_REACH
) -> "FaultyCard | None":
    """A sure fault comes before a probable one, and one that `only` could mend before both."""
    beliefs = {fault: max(one.beliefs[fault] for one in judged) for fault in FAULTS}
    faults = [fault for fault, belief in beliefs.items() if belief > 0]
    if not faults:
        return None
    fault = max(faults, key=lambda fault: (only in FITTING[fault], beliefs[fault]))

    def mildness(one: Judgement) -> tuple[int, float]:
        return -one.beliefs[fault], _aim(fault, one).progress(one.evidence_for(fault).value)

    worst, *others = sorted(judged, key=mildness)
    changes: Collection[Change] = [change for change in FITTING[fault] if only in (None, change)]
    return FaultyCard(
        lab=lab,
        id=worst.card.id,
        name=worst.card.name,
        card=worst.card,
        fault=fault,
        judged={one.players: one for one in (worst, *others)},
        tables=[one.trials.table for one in (worst, *others)],
        before=[one.evidence_for(fault) for one in judged],
        aim=_aim(fault, worst),
        size=sizes.CARD_SCREENING,
        rarity=worst.rarity,
        fitting=FITTING[fault],
        ladders=ladders_of(worst.trials.table, worst.card, changes, FAULTS[fault] == TOO_STRONG, reach),
    )


def _aim(fault: str, one: Judgement) -> Aim:
    """On the figure that shows the fault."""
    if fault == DEAD:
        return Aim(bar=HARDLY_USED, target=3 * HARDLY_USED, too_far=1 / 5)
    if fault == BAD_DEAL:
        return Aim(bar=HARDLY_EVER, target=OFTEN, too_far=0.9)
    if fault == MUST_HAVE and one.players > 1:
        return Aim(bar=KEPT_WINS / one.players, target=0.55 / one.players, too_far=0.85 / one.players)
    bargain = BARGAIN_BAR * one.tolerance * (CORE_LEEWAY if one.is_core else 1)
    bar = bargain if fault == BARGAIN else SOLO_LOSS * one.usual_score
    return Aim(bar=bar, target=0.6 * bar, too_far=0)


@dataclass(kw_only=True, eq=False)
class Printed(Subject):
    """A subject that is a card."""

    card: Card

    def printed(self, rulebook: Rulebook | None = None) -> PrintedCard:
        return printed_card(rulebook or self.tables[0].rulebook, self.card.table, self.card.id)

    def wording(self, edit: Edit, rulebook: Rulebook) -> tuple[str, str]:
        old, new = self.printed(), self.printed(rulebook)
        old_words, new_words = _differing_words(_words(old), _words(new))
        struck = [*(fact for fact in old.facts if fact not in new.facts), old_words]
        added = [*(fact for fact in new.facts if fact not in old.facts), new_words]
        return "; ".join(filter(None, struck)), "; ".join(filter(None, added))


@dataclass(kw_only=True, eq=False)
class FaultyCard(Printed):
    judged: dict[int, Judgement]  # by player count, in the order of `tables`

    def allows(self, rulebook: Rulebook) -> bool:
        return is_sound(self.card, Table(rulebook, self.tables[0].players).card(self.id))

    def figure(self, rulebook: Rulebook) -> Metric:
        players = self.tables[0].players
        played, table = self.judged[players].trials.ordinary, Table(rulebook, players)
        trials, card = CardTrials(table, played.lineup, played.seed), table.card(self.id)
        trials.ordinary, trials.arms = self.lab.shared(trials.ordinary), self.lab.shared(trials.arms)
        if self.fault == DEAD:
            return trials.visits_per_round(card)
        if self.fault == BARGAIN:
            return trials.gain_when_taken(card)
        if self.fault == BAD_DEAL:
            return trials.in_play(card, "gained_in_time", per="came_in_time")
        ban = trials.ban(card, is_seldom_used=False)
        return trials.wins_under(ban) if players > 1 else trials.loss_under(ban)

    def judge(self, table: Table, seed: int) -> Outcome:
        scale = CONFIRMING if table.players == self.tables[0].players else 1
        (after,) = judge_cards(self.lab, {table: [table.card(self.id)]}, seed, with_values=False, scale=scale)
        before, evidence = self.judged[table.players], after.evidence_for(self.fault)
        is_mended = -after.beliefs[self.fault]
        if FAULTS[self.fault] != TOO_STRONG and before.beliefs[self.fault] > 0:
            # An excuse for a card that players still leave alone is no cure.
            is_mended = Belief.that(evidence.verdict, ABOVE)
        faults = [one.word for one in after.faults if one.is_sure and one.word != self.fault]
        new = [
            fault
            for fault in faults
            if before.beliefs[fault] is Belief.NO
            and (fault in (MUST_HAVE, DEAD) or FAULTS[fault] != FAULTS[self.fault])
        ]
        return Outcome(
            [evidence], is_mended, new, other_faults=[fault for fault in faults if fault not in new]
        )


def _words(card: PrintedCard) -> list[str]:
    """Without later sentences that hold no number, such as one on rounding."""
    first, *later = re.split(r"(?<=\.) ", card.text)
    return " ".join([first, *(one for one in later if re.search(r"\d", one))]).split()


def _differing_words(old: list[str], new: list[str]) -> tuple[str, str]:
    """With the words that say what a number counts, and the one before if that is not enough."""
    edits = [code for code in SequenceMatcher(None, old, new, False).get_opcodes() if code[0] != "equal"]
    if not edits:
        return "", ""
    first, old_end, new_end = edits[0][1], edits[-1][2], edits[-1][4]
    if first in (old_end, new_end):
        first = max(first - 1, 0)
    while first and old[first - 1][0].isdigit():
        first -= 1
    while old_end < len(old) and old[old_end - 1][-1] not in _STOPS and old[old_end] not in _LINKS:
        old_end, new_end = old_end + 1, new_end + 1
    if first and " ".join(old).count(" ".join(old[first:old_end]).rstrip(_STOPS)) > 1:
        first -= 1
    return " ".join(old[first:old_end]).rstrip(_STOPS), " ".join(new[first:new_end]).rstrip(_STOPS)
