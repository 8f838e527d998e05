"""Plays the audit, the seats and the break-even chart on plausible decks, and finds each figure's range."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import cast

import numpy as np

from analysis.lab.experiment import Experiment
from analysis.lab.seeds import fresh_seed
from analysis.lab.trial import Trial
from analysis.stats.estimates import Estimate
from analysis.stats.spread import Spread, spread_of
from analysis.stats.verdicts import discoveries
from analysis.studies.boats.hires import USUALLY, BreakEven, Hires
from analysis.studies.boats.measure.break_evens import FIRST_GUESS, WIDE_REACH, play_lines
from analysis.studies.boats.measure.chart import of_size
from analysis.studies.boats.measure.decks import plausible_deck
from analysis.studies.boats.measure.seats import seat_trial, seat_wins, table_for
from analysis.studies.boats.measure.sizes import Sizes
from analysis.studies.boats.names import (
    HIGH_TIDE,
    READINGS,
    RULE_SETS,
    over_decks,
    seat_measure,
    size_subject,
)
from analysis.studies.boats.results import CARGO_SIZES, DECKS, MIXES, Lines
from analysis.studies.shared.audit.measure import audit_columns, audit_levels, base_cards
from analysis.studies.shared.audit.results import BOUGHT, OFF, change_of
from analysis.studies.shared.findings import DESCRIPTION, EXPERIMENT, Row, measured
from sim.games.harbour.cards.rulebook import HarbourRulebook

Figure = tuple[str, str, Estimate]  # subject, measure and figure


@dataclass(frozen=True, eq=False)
class _DeckTable:
    """One deck at one player count."""

    number: int
    players: int
    audited: Mapping[str, Trial]  # by rule set, under the reading that the study was given
    seats: Mapping[tuple[str, str], Trial]  # by rule set and reading


def play_decks(experiment: Experiment, chart: Lines, sizes: Sizes) -> list[Row]:
    """`chart` is that of the given cards. It says where to look for each break-even."""
    tables = list(_deck_tables(experiment))
    experiment.play_each([trial for one in tables for trial in one.seats.values()], sizes.deck_audit)
    lines = {table: _lines(experiment, table, chart) for table in tables}
    every = [line for by_size in lines.values() for line in by_size.values()]
    play_lines(experiment, dict.fromkeys(every, sizes.deck_chart))
    figures: dict[tuple[str, int, str], list[Estimate]] = defaultdict(list)
    for table in tables:
        for subject, measure, figure in _figures(table, lines[table]):
            figures[subject, table.players, measure].append(figure)
    spreads = {place: spread_of(estimates) for place, estimates in figures.items()}
    # Each measure is tested apart, or those that plainly differ would lower the bar for the rest.
    differing = {
        place
        for measure in {measure for _, _, measure in spreads}
        for place in discoveries({key: one.p_value for key, one in spreads.items() if key[2] == measure})
    }
    cards = experiment.settings.tables[0].cards
    names = {card.id: {"name": card.name, "stand_in": card.stand_in} for card in cards}
    return [
        _finding(*place, spread)
        | {"decks_differ": place in differing}
        | (names[place[0]] if BOUGHT in place[2] else {})
        for place, spread in spreads.items()
    ]


def _finding(subject: str, players: int, measure: str, spread: Spread) -> Row:
    kind = EXPERIMENT if measure.endswith(("_change", "break_even")) else DESCRIPTION
    return measured(subject, players, over_decks(measure), spread.average, kind=kind) | {
        "decks": spread.cases,
        "deck_low": round(spread.lowest, 6),
        "deck_high": round(spread.highest, 6),
        "deck_noise": round(spread.noise, 6),
    }


def _deck_tables(experiment: Experiment) -> Iterator[_DeckTable]:
    settings = experiment.settings
    given = cast(HarbourRulebook, settings.rulebook)
    asked = next(name for name, finishes in READINGS.items() if finishes == given.options.finish_round)
    counts = [table.players for table in settings.tables]
    lineups = {
        (n, rules): settings.lineup(table_for(given, n, rules, asked)) for n in counts for rules in RULE_SETS
    }
    for number in range(DECKS):
        deck, seed = (
            plausible_deck(given, settings.seed, number),
            fresh_seed(settings.seed, "deck deals", number),
        )
        for players in counts:
            trials = {}
            for rules, reading in product(RULE_SETS, READINGS if players > 1 else [asked]):
                table, lineup = table_for(deck, players, rules, reading), lineups[players, rules]
                trials[rules, reading] = (
                    Trial(table, lineup, seed, describe=audit_columns, with_cards=True)
                    if reading == asked
                    else seat_trial(table, lineup, seed)
                )
            yield _DeckTable(number, players, {rules: trials[rules, asked] for rules in RULE_SETS}, trials)


def _lines(experiment: Experiment, table: _DeckTable, chart: Lines) -> dict[int, BreakEven]:
    """One cargo of each size. Its mix and its goods change with the deck, so the range covers them too."""
    trial, seed = table.audited[HIGH_TIDE.option], experiment.settings.seed
    rounds = table.audited[OFF].described("rounds").value  # no boat shortens these games either
    hires = Hires(trial.table, trial.lineup, fresh_seed(seed, "deck hires", table.number), rounds)
    random, lines = np.random.default_rng(fresh_seed(seed, "deck cargoes", table.number)), {}
    for size in CARGO_SIZES:
        alike = {mix: chart[table.players, mix] for mix in MIXES if sum(mix) == size}
        mixes = [mix for mix, line in alike.items() if not line.is_seldom] or list(alike)
        load = tuple(random.permutation(mixes[table.number % len(mixes)]).tolist())
        given = of_size(chart, size, table.players)
        guess = given.value if given.margin < WIDE_REACH else size + FIRST_GUESS
        lines[size] = BreakEven.around(hires, (load,), guess, WIDE_REACH)
    return lines


def _figures(table: _DeckTable, lines: Mapping[int, BreakEven]) -> Iterator[Figure]:
    for size, line in lines.items():
        if line.chance.value >= USUALLY:
            yield size_subject(size), "break_even", line.value
    if table.players > 1:
        for (rules, reading), trial in table.seats.items():
            for seat, wins in enumerate(seat_wins(trial), start=1):
                yield rules, seat_measure(seat, reading), wins
    levels = {rules: audit_levels(trial, table.players > 1) for rules, trial in table.audited.items()}
    for key, before in levels[OFF].items():
        yield from ((rules, key, levels[rules][key]) for rules in RULE_SETS)
        yield HIGH_TIDE.option, f"{key}_change", change_of(before, levels[HIGH_TIDE.option][key])
    off, on = ({table.players: table.audited[rules]} for rules in RULE_SETS)
    for one in base_cards(off, on, BOUGHT):
        yield one.card.id, f"{BOUGHT}_share_change", one.taken.changes[table.players]
