"""Mends a hired card by its value. It searches on one set of deals, and confirms on others."""

from collections.abc import Sequence

from analysis.lab.card_trial import OWN, USE, CardTrial
from analysis.lab.card_valuation import Request, value_cards
from analysis.lab.card_values import RankedCard, rank_cards
from analysis.lab.experiment import Experiment
from analysis.lab.settings import MIN_DEALS
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.balance.levers import Edit, Lever, first_passing, levers_of
from analysis.studies.balance.results import BoatOutcome, Proposal
from analysis.studies.shared.probe import main_deals
from sim.games.table import Table

USUAL_DEALS = 2400  # for each try, shared among the player counts
ROUGH_SHARE, CONFIRMING = 1 / 4, 2  # of those deals
# While a verdict is open, the deals double until the interval is this share of the fair range, or this often.
PRECISION, MOST_DOUBLINGS = 1 / 4, 3
MOST_CONFIRMATIONS = 3


class _Appraiser:
    """The card under each edit, on one seed. Games once played are kept."""

    def __init__(
        self, experiment: Experiment, tables: Sequence[Table], card_id: str, seed: int, deals: int
    ) -> None:
        self._experiment, self._tables, self._card_id, self._seed = experiment, tables, card_id, seed
        self._trials: dict[Edit | None, list[CardTrial]] = {}
        self.deals = deals

    def appraise(self, edit: Edit | None, sides: Sequence[str]) -> RankedCard:
        """With par and the fair range measured under the same rules."""
        card = self.value(edit, self.deals, None)
        for _ in range(MOST_DOUBLINGS if self._experiment.settings.deals is None else 0):
            open_sides = [card.sides[side] for side in sides if card.sides[side].verdict == TOO_CLOSE]
            if all(side.imbalance.margin <= PRECISION * card.tolerance for side in open_sides):
                break
            self.deals *= 2
            card = self.value(edit, self.deals, None)
        return card

    def value(self, edit: Edit | None, deals: int, against: RankedCard | None) -> RankedCard:
        if edit not in self._trials:
            rulebook = edit.rulebook if edit else self._tables[0].rulebook
            tables = [Table(rulebook, table.players) for table in self._tables]
            self._trials[edit] = [
                CardTrial(t, self._experiment.settings.lineup(t), self._seed) for t in tables
            ]
        requests = [
            Request(
                trial, [trial.table.card(self._card_id)], against=against.values[i : i + 1] if against else ()
            )
            for i, trial in enumerate(self._trials[edit])
        ]
        return rank_cards(value_cards(self._experiment, requests, deals))[0]


class _Search:
    """For the smallest edit, with par held where `reference` has it."""

    def __init__(self, appraiser: _Appraiser, deals: int, reference: RankedCard, sign: int) -> None:
        self._appraiser, self._deals, self._reference, self._sign = appraiser, deals, reference, sign
        self.tries: dict[Edit, RankedCard] = {}

    def best(self, lever: Lever, goals: Sequence[Sequence[str]], guess: int) -> Proposal | None:
        edits = ((self._smallest(lever, sides, guess), sides) for sides in goals)
        return next((Proposal(edit, sides) for edit, sides in edits if edit), None)

    def _at(self, edit: Edit) -> RankedCard:
        if edit not in self.tries:
            self.tries[edit] = self._appraiser.value(edit, self._deals, self._reference)
        return self.tries[edit]

    def _smallest(self, lever: Lever, sides: Sequence[str], guess: int) -> Edit | None:
        steps = first_passing(
            lambda steps: self._is_far_enough(Edit(lever, steps), sides), guess, lever.most_steps
        )
        if steps is None:
            return None
        # One step may cross the whole range, and then the step before may be the nearer.
        edit = Edit(lever, steps)
        if steps > 1 and self._sign * self._at(edit).sides[OWN].imbalance.value < 0:
            edit = min(edit, Edit(lever, steps - 1), key=lambda one: self._distance(one, sides))
        return edit if self._distance(edit, sides) <= self._reference.tolerance else None

    def _distance(self, edit: Edit, sides: Sequence[str]) -> float:
        return max(abs(self._at(edit).sides[side].imbalance.value) for side in sides)

    def _is_far_enough(self, edit: Edit, sides: Sequence[str]) -> bool:
        """In range with room for the interval, or else out on the other side, where more cannot help."""
        card = self._at(edit)
        gaps = [self._sign * card.sides[side].imbalance for side in sides]
        is_in = all(gap.value + min(gap.margin, card.tolerance / 2) <= card.tolerance for gap in gaps)
        return is_in or self._sign * card.sides[OWN].imbalance.value < -card.tolerance


def measure(experiment: Experiment, tables: Sequence[Table], card_id: str) -> BoatOutcome:
    settings = experiment.settings
    deals = settings.deals or main_deals(experiment, tables[0], USUAL_DEALS) // len(tables)
    appraiser = _Appraiser(experiment, tables, card_id, settings.seed, deals)
    start = appraiser.appraise(None, [OWN])
    sign, goals = _goals(start)
    if not goals:
        return BoatOutcome(start, {}, None, [])
    (lever,) = levers_of(tables[0], start.card, ["value"], weaken=sign > 0)
    guess = round(abs(start.sides[OWN].imbalance.value) - start.tolerance / 2)
    rough = _Search(appraiser, max(round(ROUGH_SHARE * appraiser.deals), MIN_DEALS), start, sign)
    proposal = rough.best(lever, goals, guess)
    # A wild card bends par and the scores, so they are measured again near the fix.
    reference = appraiser.appraise(proposal.edit, proposal.sides) if proposal else start
    checks: list[tuple[Edit, RankedCard]] = []
    while True:
        search = _Search(appraiser, appraiser.deals, reference, sign)
        proposal = search.best(lever, goals, proposal.edit.steps if proposal else guess)
        if proposal is None:
            return BoatOutcome(start, search.tries, None, checks)
        seed = settings.fresh_seed(f"confirmation {len(checks)}")
        appraiser = _Appraiser(experiment, tables, card_id, seed, CONFIRMING * deals)
        reference = appraiser.appraise(proposal.edit, proposal.sides)
        checks.append((proposal.edit, reference))
        if proposal.holds(reference) or len(checks) == MOST_CONFIRMATIONS:
            return BoatOutcome(start, search.tries, proposal, checks)


def _goals(start: RankedCard) -> tuple[int, list[Sequence[str]]]:
    """Which side of par the card is on, and the sets of its sides to bring into range, the best first."""
    own, use = start.sides[OWN], start.sides[USE]
    use_sign = {TOO_STRONG: 1, TOO_WEAK: -1}.get(use.verdict, 0)
    if not own.imbalance.known:
        return 0, []
    if use_sign and own.verdict in (FAIR, TOO_CLOSE):
        return use_sign, [(OWN, USE)]
    if own.verdict == FAIR:
        return 0, []
    sign = 1 if own.imbalance.value > 0 else -1
    return sign, [(OWN, USE), (OWN,)] if use_sign == sign else [(OWN,)]
