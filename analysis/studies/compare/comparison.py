"""Compares any number of rulebooks with one that came before."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_WIN_SHARE
from analysis.lab.settings import Settings
from analysis.studies.compare.checks import FAIL, Check, checks_of
from analysis.studies.compare.limits import Limits
from analysis.studies.compare.pairs import ChangedCard, Pair
from analysis.studies.compare.shifts import Shift
from analysis.studies.compare.sides import MEAN_SCORE, ROUNDS, Side
from analysis.studies.loans.terms import differ_in_loans
from sim.contract import Card, Rulebook
from sim.games.table import Table
from sim.inputs.changes import Change, changes_between

LABEL_KEYS = ("name", "provenance", "stand_in")  # a change to these leaves a card as it plays


@dataclass(frozen=True, eq=False)
class Comparison:
    """One rulebook against the one before. Only what is asked for is played."""

    before: Rulebook
    after: Rulebook
    changes: Sequence[Change]
    pairs: Sequence[Pair]  # by player count
    limits: Limits

    @property
    def alters_play(self) -> bool:
        return any(pair.after is not pair.before for pair in self.pairs)

    @property
    def cards(self) -> list[ChangedCard]:
        return [one for pair in self.pairs for one in pair.cards]

    @property
    def shifts(self) -> list[Shift]:
        """Of the changed cards, the game, the seats, the strategies and changed loan terms."""
        return [one for pair in self.pairs for one in pair.card_shifts + pair.table_shifts]

    @property
    def side_effects(self) -> list[Shift]:
        """On scores, length and seats."""
        measures = MEAN_SCORE, ROUNDS, SEAT_WIN_SHARE
        return [one for pair in self.pairs for one in pair.game_shifts if one.measure in measures]

    @cached_property
    def checks(self) -> list[Check]:
        return [one for pair in self.pairs for one in checks_of(self.limits, pair)]

    @cached_property
    def checks_before(self) -> dict[Hashable, Check]:
        unchanged = [Pair(pair.before, pair.before, pair.changed) for pair in self.pairs]
        return {one.key: one for pair in unchanged for one in checks_of(self.limits, pair)}

    @property
    def broken(self) -> list[Check]:
        """Those that fail, and did not before."""
        return [one for one in self.checks if one.outcome == FAIL and not self.failed_before(one)]

    def failed_before(self, check: Check) -> bool:
        return check.key in self.checks_before and self.checks_before[check.key].outcome == FAIL


class Comparer:
    """Rulebooks that play alike share their games. Those of `before` are cached for later commands."""

    def __init__(self, lab: Lab, before: Rulebook, limits: Limits | None = None, scale: float = 1) -> None:
        """`scale` multiplies the deals of all but the cards' judge."""
        self._scale = scale
        self._lab, self._before, self._limits = lab, before, limits or Limits(game=before.game)
        self._sides: dict[Hashable, Side] = {}

    def compare(
        self, after: Rulebook, counts: Iterable[int] | None = None, cards: Sequence[str] | None = None
    ) -> Comparison:
        """By default at the lab's player counts, and with a verdict on each card that has changed."""
        changes, pairs = changes_between(self._before, after), []
        for players in counts or [table.players for table in self._lab.tables]:
            old, new = self._side(self._before, players), self._side(after, players)
            changed = _changed_ids(old.table, new.table, changes) if cards is None else cards
            pairs.append(Pair(old, new, changed, asks_about_loans=differ_in_loans(self._before, after)))
        return Comparison(self._before, after, changes, pairs, self._limits)

    def _side(self, rulebook: Rulebook, players: int) -> Side:
        table = Table(rulebook, players)
        key = players, table.packed_rules.tobytes(), tuple((card.id, card.is_core) for card in table.cards)
        return self._sides.setdefault(
            key, Side(self._lab, table, is_cached=rulebook is self._before, scale=self._scale)
        )


def check_playable(settings: Settings, rulebooks: Iterable[Rulebook]) -> None:
    """Refuses bad input before a folder is touched."""
    for table in (Table(rulebook, table.players) for rulebook in rulebooks for table in settings.tables):
        _ = table.packed_rules, settings.lineup(table)


def _changed_ids(before: Table, after: Table, changes: Sequence[Change]) -> list[str]:
    """Edited cards, and those that a rule or an option alters, brings in or takes out."""

    def face(card: Card) -> tuple[str, int | None, int, str]:
        return card.id, card.cost, card.value, card.text

    if before is after:
        return []
    edited = {(change.table, change.card) for change in changes if change.key not in LABEL_KEYS}
    kept = set(map(face, before.cards)) & set(map(face, after.cards))
    cards = (*after.cards, *before.cards)
    return list(
        {card.id: None for card in cards if (card.table, card.id) in edited or face(card) not in kept}
    )
