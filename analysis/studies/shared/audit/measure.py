"""Plays an audit's rule sets on the same deals, and judges the base cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from analysis.lab.settings import Settings
from analysis.lab.trial import Columns, Trial
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK, judge
from analysis.studies.shared.audit.results import (
    BOUGHT,
    DIES,
    DYING,
    FALLS,
    GAINED,
    OFF,
    RISES,
    STEADY,
    TOLERANCE,
    Audit,
    BaseCard,
    OffAndOn,
)
from analysis.studies.shared.findings import DESCRIPTION, Row, measured
from sim.contract import Card, Expansion
from sim.games.table import Table
from sim.inputs.variants import apply_variant
from sim.play.batch import Batch, Results

FIGURES = ("rounds", "mean_score", "winning_score")
FATES = {TOO_STRONG: RISES, TOO_WEAK: FALLS, FAIR: STEADY, TOO_CLOSE: TOO_CLOSE}

AuditTrials = Mapping[tuple[int, str], Trial]  # by players and rule set


def switched_off(table: Table, expansion: Expansion) -> Table:
    changes = {"options": {expansion.option: False}}
    return Table(apply_variant(table.rulebook, changes, "the audit"), table.players)


def audit_columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats, cards = results.seats[0].T, results.cards.T
    return {
        "rounds": results.games["rounds"][0],
        "mean_score": seats["score"].mean(axis=0),
        "winning_score": seats["score"].max(axis=0),
        "seat_win": seats["win"],
        "seat_gap": seats["win"][0] - seats["win"][-1],
        "appeared": cards["appeared_round"] > 0,
        BOUGHT: cards["bought"] > 0,
        GAINED: cards["gained_round"] > 0,
        "uses": cards["uses"],
    }


def audit_trial(settings: Settings, table: Table, columns: Columns = audit_columns) -> Trial:
    return Trial(table, settings.lineup(table), settings.seed, describe=columns, with_cards=True)


def audit_levels(trial: Trial, with_seats: bool) -> dict[str, Estimate]:
    levels = {key: trial.described(key) for key in FIGURES}
    return levels | ({"seat_gap": replace(trial.described("seat_gap"), bounds=(-1, 1))} if with_seats else {})


def read_audit(expansion: Expansion, trials: AuditTrials, taking: str) -> Audit:
    """The trials are played, and each player count has the rule sets OFF and the expansion's option."""
    counts = sorted({players for players, _ in trials})
    levels = {place: audit_levels(trial, counts[-1] > 1) for place, trial in trials.items()}
    seat_wins = {
        (players, name): [trial.described("seat_win", seat, is_share=True) for seat in range(players)]
        for (players, name), trial in trials.items()
        if players > 1 and name in (OFF, expansion.option)
    }
    off, on = ({n: trials[n, name] for n in counts} for name in (OFF, expansion.option))
    return Audit(expansion, taking, levels, seat_wins, _judged(base_cards(off, on, taking)))


def base_cards(off: Mapping[int, Trial], on: Mapping[int, Trial], taking: str) -> list[BaseCard]:
    def by_players(trials: Mapping[int, Trial], card: Card, name: str) -> dict[int, Estimate]:
        return {
            players: trials[players].described(
                name, trials[players].table.card(card.id).index, "appeared", is_share=name == taking
            )
            for players, trial in off.items()
            if any(one.id == card.id for one in trial.table.cards)
        }

    def compared(card: Card, name: str) -> OffAndOn:
        return OffAndOn(by_players(off, card, name), by_players(on, card, name))

    cards = {card.id: card for trial in off.values() for card in trial.table.cards}
    return [BaseCard(card, compared(card, taking), compared(card, "uses")) for card in cards.values()]


def _judged(every: Sequence[BaseCard]) -> list[BaseCard]:
    rises = {one: one.taken.change for one in every if one.taken.change.known}
    verdicts = judge(rises, TOLERANCE)
    ranked = sorted(rises, key=lambda one: -rises[one].value)
    return [replace(one, fate=_fate(one.taken, verdicts[one])) for one in ranked]


def _fate(taken: OffAndOn, verdict: str) -> str:
    return DIES if verdict == TOO_WEAK and (taken.after - DYING * taken.before).high < 0 else FATES[verdict]


def audit_findings(audit: Audit) -> list[Row]:
    rows = [
        measured(name, players, key, figure, kind=DESCRIPTION)
        for (players, name), row in audit.levels.items()
        for key, figure in row.items()
    ]
    rows += [
        measured(audit.expansion.option, players, f"{key}_change", change)
        for players, row in audit.changes.items()
        for key, change in row.items()
    ]
    return rows + [
        measured(one.card.id, players, measure, figure.changes[players])
        | {"name": one.card.name, "stand_in": one.card.stand_in}
        for one in audit.base_cards
        for players in one.taken.off
        for figure, measure in ((one.taken, f"{audit.taking}_share_change"), (one.uses, "uses_change"))
    ]
