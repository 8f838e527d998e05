"""What does High Tide do to the game? Its audit, with the cards as given and over the plausible decks."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import cast

from analysis.lab import sizes
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.hires import with_boats
from analysis.lab.questions import Lab, Question
from analysis.lab.seats import seat_wins
from analysis.lab.seeds import fresh_seed
from analysis.lab.sizes import Size
from analysis.stats.spread import spread_of
from analysis.studies import audit
from analysis.studies.audit import CHANGES, MEAN_SCORE, OFF, ROUNDS, WINNING_SCORE, Audit, audit_trial
from analysis.studies.boats.decks import deck_range, keep_over_decks, plausible_decks
from sim.bots.policy import Policy
from sim.contract import Expansion
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.table import Table

HIGH_TIDE = Expansion("high_tide", "High Tide")
NO_BOATS = "high_tide_without_boats"
# By the option `finish_round`: the two readings of the last turns. The case counts the seats from 1.
SEAT_WINS = {
    False: Measure(
        "seat_{case}_wins_one_more_turn",
        "Wins of the seat, without `finish_round`",
        "share",
        is_description=True,
    ),
    True: Measure(
        "seat_{case}_wins_finish_round", "Wins of the seat, with `finish_round`", "share", is_description=True
    ),
}
QUICK_SIDE_DECKS = (
    5  # play the other reading at quick depth, as to set up a table takes longer than its games
)

Lineups = Mapping[str, tuple[Policy, ...]]  # by rule set


@dataclass(frozen=True)
class Tide:
    audit: Audit
    # The least and the most that any deck changes these by, if the decks are shown to differ.
    rounds_range: tuple[float, float] | None
    score_range: tuple[float, float] | None


def answer(lab: Lab) -> Tide | None:
    if lab.settings.only:
        return None
    seed = lab.settings.seed
    given: list[Question] = []
    of_decks: list[Question] = []
    for table in lab.tables:
        rule_sets = {OFF: audit.switched_off(table, HIGH_TIDE), HIGH_TIDE.option: table}
        lineups = {name: lab.settings.lineup(rules) for name, rules in rule_sets.items()}
        given += _questions(table, lineups, seed, sizes.AUDIT, sizes.AUDIT_EXTRAS)
        boatless = audit_trial(with_boats(table, {}), lineups[HIGH_TIDE.option], seed)
        given += audit.level_questions(boatless, NO_BOATS, sizes.AUDIT_EXTRAS)
        for number, deck in enumerate(lab.answer(plausible_decks)):
            its_table, its_seed = Table(deck, table.players), fresh_seed(seed, "deck deals", number)
            has_both = lab.settings.depth == "full" or number < QUICK_SIDE_DECKS
            asked = _questions(
                its_table, lineups, its_seed, sizes.DECK_AUDIT, sizes.DECK_EXTRAS if has_both else None
            )
            of_decks += (one for one in asked if one.measure is not audit.USES_CHANGE)
    lab.keep(lab.settle(given))
    alike: dict[Hashable, list[Finding]] = {}
    for one in lab.settle(of_decks):
        alike.setdefault((one.measure, one.subject, one.players, one.case), []).append(one)
    spreads = [(some[0], spread_of(one.estimate for one in some)) for some in alike.values()]
    averaged = {replace(first, estimate=spread.average): spread for first, spread in spreads}
    keep_over_decks(lab, averaged)
    found = Findings(averaged)
    return Tide(
        audit.read_audit(found, HIGH_TIDE, shown=(ROUNDS, MEAN_SCORE, WINNING_SCORE)),
        rounds_range=deck_range(found.where(CHANGES[ROUNDS])),
        score_range=deck_range(found.where(CHANGES[MEAN_SCORE])),
    )


def _questions(
    table: Table, lineups: Lineups, seed: int, size: Size, side_size: Size | None
) -> Iterator[Question]:
    """The seats' wins come free with the audit, but for those under the other reading: `side_size`."""
    rulebook = cast(HarbourRulebook, table.rulebook)
    asked, trials = rulebook.options.finish_round, {}
    for name, lineup in lineups.items():
        for finishes, measure in SEAT_WINS.items():
            if (deals := size if finishes == asked else side_size) is None:
                continue
            options = rulebook.options.model_copy(update={"high_tide": name != OFF, "finish_round": finishes})
            rules = Table(rulebook.model_copy(update={"options": options}), table.players)
            trials[name, finishes] = trial = audit_trial(rules, lineup, seed)
            for seat in range(table.players) if table.players > 1 else ():
                yield Question(measure, name, seat_wins(trial, seat), deals, case=seat + 1)
    yield from audit.audit_questions(
        trials[OFF, asked], trials[HIGH_TIDE.option, asked], HIGH_TIDE, "bought", size
    )
