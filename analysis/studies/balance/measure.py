"""Mends buildings and ships: `tuned` searches on one set of deals, and `expert` confirms on others."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from analysis.lab.card_evidence import BUILD, CardEvidence, ban_arm, deal_arms, read_evidence, ways_of
from analysis.lab.card_judging import JudgingSizes, judge_cards, judging_sizes
from analysis.lab.card_roles import (
    BAD_DEAL,
    BARGAIN,
    DEAD,
    FAULTS,
    MUST_HAVE,
    PROBABLE,
    SHOWN,
    SOLO_LOSS,
    USE_FAULTS,
    Ruling,
    claims_of,
    is_out_of_reach,
)
from analysis.lab.card_trial import CardTrial
from analysis.lab.card_valuation import play_arms
from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.balance.levers import CHANGES, Change, Edit, Lever, first_passing, levers_of
from analysis.studies.balance.results import Attempt, Mend, MendedSet
from analysis.studies.shared.card_lookup import card_at
from sim.contract import Rulebook
from sim.errors import InputError
from sim.games.table import Table

# A fix aims well inside the bar, or no sample could confirm it. Each failed attempt takes the next aim.
AIMS = {
    MUST_HAVE: (0.55, 0.7, 0.85),  # of an even share of the wins
    DEAD: (1 / 20, 1 / 9, 1 / 4),  # visits a round
    BARGAIN: (1.0, 0.5, 0.0),  # tolerances gained
    BAD_DEAL: (-0.5, 0.0, 1.0),
}
MOST_ATTEMPTS = 3
PAST_THE_AIM = 3  # a third of the wins counts like trebling a number
SCALES = {"quick": 3, "full": 1}  # of the building study's deals


def mending_sizes(experiment: Experiment) -> JudgingSizes:
    return judging_sizes(experiment.settings, SCALES[experiment.settings.depth])


def judge(experiment: Experiment, rulebook: Rulebook, card_ids: Sequence[str], seed: int) -> list[Ruling]:
    settings = experiment.settings
    tables = [Table(rulebook, table.players) for table in settings.tables]
    cards = {
        CardTrial(table, settings.lineup(table), seed): present
        for table in tables
        if (present := [card for card_id in card_ids if (card := card_at(table, card_id))])
    }
    return judge_cards(experiment, cards, mending_sizes(experiment))


def of_card(rulings: Sequence[Ruling], card_id: str) -> list[Ruling]:
    return [ruling for ruling in rulings if ruling.card.id == card_id]


def _likely_faults(rulings: Sequence[Ruling]) -> list[str]:
    """Gravest first."""
    found = {fault for ruling in rulings for fault in ruling.decided.standing(SHOWN, PROBABLE)}
    return [fault for fault in FAULTS if fault in found]


def mend_together(experiment: Experiment, card_ids: Sequence[str], changes: Collection[Change]) -> MendedSet:
    """Each fix is made on top of those before it. One that does not hold beside the others is dropped."""
    settings = experiment.settings
    rulebook, mends = settings.rulebook, list[Mend]()
    start = judge(experiment, rulebook, card_ids, settings.seed)
    for card_id in card_ids:
        now = of_card(start, card_id)
        if _likely_faults(now) and rulebook is not settings.rulebook:
            now = judge(experiment, rulebook, [card_id], settings.seed)  # an earlier fix may have cured it
        for fault in _likely_faults(now):
            if fault in _likely_faults(now):
                mends.append(mend(experiment, rulebook, now, fault, changes))
                if fix := mends[-1].fix:
                    rulebook, now = fix.edit.rulebook, list(fix.after)
    kept = [one for one in mends if one.fix]
    return MendedSet(start, mends, _holding_together(experiment, kept) if len(kept) > 1 else kept)


def _holding_together(experiment: Experiment, mends: list[Mend]) -> list[Mend]:
    rulebook, ids = experiment.settings.rulebook, list(dict.fromkeys(one.card.id for one in mends))
    for one in mends:
        rulebook = one.attempts[-1].edit.made_to(rulebook)
    together = judge(experiment, rulebook, ids, experiment.settings.fresh_seed(f"set of {len(mends)}"))
    holding = [one for one in mends if one.still_holds(of_card(together, one.card.id))]
    return holding if len(holding) in (0, len(mends)) else _holding_together(experiment, holding)


def mend(
    experiment: Experiment,
    rulebook: Rulebook,
    before: Sequence[Ruling],
    fault: str,
    changes: Collection[Change] = CHANGES,
) -> Mend:
    """The search is at the table where the fault is worst, and the confirmation at all of them."""
    found = [ruling for ruling in before if fault in ruling.decided.standing(SHOWN, PROBABLE)]
    worst = max(found, key=lambda ruling: _excess(ruling.decided.evidence, fault)).decided.evidence
    fitting = [change for change in _changes_for(fault, worst) if change in changes]
    table = Table(rulebook, worst.players)
    levers = levers_of(table, worst.card, fitting, weaken=FAULTS[fault] == TOO_STRONG)
    search, outcome = _Search(experiment, table, worst, fault), Mend(fault, before)
    # The searching bot may not see the fault that the deciding one does.
    unchanged = search.play(table)
    aims = [aim for aim in AIMS[fault] if not search.reaches(unchanged, aim)]
    while aims and len(outcome.attempts) < MOST_ATTEMPTS and not outcome.fix:
        edit = min(search.edits(levers, aims[0]), key=lambda one: search.upheaval(one, aims[0]), default=None)
        if edit is None:
            break
        if any(attempt.edit == edit for attempt in outcome.attempts):
            aims.pop(0)
            continue
        seed = fresh_seed(experiment.settings.seed, f"{worst.card.id} {fault}", len(outcome.attempts))
        after = judge(experiment, edit.rulebook, [worst.card.id], seed)
        outcome = replace(outcome, attempts=[*outcome.attempts, Attempt(edit, after)])
        if outcome.brings_a_fault(after):
            levers.remove(edit.lever)
    return replace(outcome, changes_tried=len(search.tried))


def _excess(evidence: CardEvidence, fault: str) -> float:
    """Comparable between player counts."""
    excess = claims_of(evidence)[fault].value
    return (
        excess * evidence.players
        if fault == MUST_HAVE
        else excess
        if fault == DEAD
        else excess / evidence.tolerance
    )


def _changes_for(fault: str, evidence: CardEvidence) -> list[Change]:
    """A price mends nothing if players build the card."""
    if fault in USE_FAULTS:
        return ["action", "limit", "fee"]
    return ["value", "build" if evidence.deal and evidence.deal.way == BUILD else "cost"]


class _Search:
    """One card under each edit, on one seed. Games once played are kept."""

    def __init__(self, experiment: Experiment, table: Table, start: CardEvidence, fault: str) -> None:
        self._experiment, self._start, self._fault = experiment, start, fault
        # The many edits are screened by the bot of the unedited table, and only a confirmation adapts anew.
        self._lineup = experiment.settings.lineup(table)
        self.tried: dict[Edit, CardEvidence | None] = {}

    def edits(self, levers: Sequence[Lever], aim: float) -> Iterator[Edit]:
        """Each lever's smallest that reaches the aim."""
        for lever in levers:

            def passes(steps: int, lever: Lever = lever) -> bool:
                evidence = self._at(Edit(lever, steps))
                return evidence is not None and self.reaches(evidence, aim)

            most = lever.most_steps
            while most > 0 and self._at(Edit(lever, most)) is None and most > lever.most_steps - 2:
                most -= 1  # the rules refuse some numbers at 0
            if most > 0 and passes(most) and (steps := first_passing(passes, (most + 1) // 2, most)):
                evidence = self._at(Edit(lever, steps))
                if evidence and self._is_still_a_card(evidence):
                    yield Edit(lever, steps)

    def upheaval(self, edit: Edit, aim: float) -> float:
        """A small step in a number can still be a leap in play, so going past the aim counts too."""
        evidence = self.tried[edit]
        if evidence is None or evidence.use is None or self._fault not in USE_FAULTS:
            return edit.size
        if self._fault == DEAD:
            return edit.size + math.log(evidence.use.rate.value / aim)
        return edit.size + PAST_THE_AIM * max(evidence.use.banned_wins.value * evidence.players - aim, 0)

    def _at(self, edit: Edit) -> CardEvidence | None:
        if edit not in self.tried:
            try:
                self.tried[edit] = self.play(Table(edit.rulebook, self._start.players))
            except InputError:
                self.tried[edit] = None
        return self.tried[edit]

    def play(self, table: Table) -> CardEvidence:
        settings, card = self._experiment.settings, table.card(self._start.card.id)
        trial, deals = (
            CardTrial(table, self._lineup, settings.seed),
            mending_sizes(self._experiment).screening,
        )
        trial.bring_up([card])
        self._experiment.play_all(trial.ordinary_plan([card], deals))
        if self._fault == MUST_HAVE:
            play_arms(self._experiment, {trial: {ban_arm(trial, card): deals}})
        elif self._fault != DEAD:
            arms = [arm for way in ways_of(card) for arm in deal_arms(card, way)]
            play_arms(self._experiment, {trial: dict.fromkeys(arms, deals)})
        return replace(read_evidence(trial, card), score=self._start.score)

    def reaches(self, evidence: CardEvidence, aim: float) -> bool:
        """Or goes beyond it, however far."""
        use, deal = evidence.use, evidence.deal
        if self._fault == DEAD:
            return use is not None and use.rate.value >= aim
        if self._fault == MUST_HAVE and use and evidence.players == 1:
            return use.ban_loss.value <= (1 - aim) * SOLO_LOSS * evidence.score
        if self._fault == MUST_HAVE:
            return use is None or use.banned_wins.value * evidence.players >= aim
        if deal is None or is_out_of_reach(evidence) or not deal.gain.known:
            return self._fault == BARGAIN
        gain = deal.gain.value / evidence.tolerance
        return gain <= aim if self._fault == BARGAIN else gain >= aim

    def _is_still_a_card(self, evidence: CardEvidence) -> bool:
        """One step may take it from a fault to the opposite one."""
        opposite = {MUST_HAVE: DEAD, BARGAIN: BAD_DEAL, BAD_DEAL: BARGAIN}.get(self._fault, "")
        excess = claims_of(evidence).get(opposite)
        return excess is None or not excess.value > 0
