"""Puts the boat study's report together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

import polars as pl

from analysis.report.document import Block, Bullets, Code, Link, Report, Section, Strong, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.boats.hires import ANY_TIME
from analysis.studies.boats.names import NO_BOATS
from analysis.studies.boats.results import DECKS, Evidence
from analysis.studies.boats.write import sections
from analysis.studies.boats.write.chart import mix_section
from analysis.studies.boats.write.headlines import headlines
from analysis.studies.boats.write.hiring import hiring_table
from analysis.studies.boats.write.prices import price_figure, price_table
from analysis.studies.boats.write.rows import Rows
from analysis.studies.boats.write.seats import seat_figure, seat_section
from analysis.studies.boats.write.tide import tide_section
from analysis.studies.boats.write.verdicts import Verdicts
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.audit.write import audit_part
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.phrases import READING_RANGES, pairing_gain
from sim.games.table import Arm
from sim.inputs.variants import FROM_VARIANT
from sim.wording import listed


def write(findings: pl.DataFrame, evidence: Evidence) -> Report:
    boats, audit, rows = evidence.boats, evidence.audit, Rows(findings)
    words, replays = Verdicts(rows), [example_replay(game) for game in evidence.examples]
    seats, prices = seat_figure(rows), price_figure(rows)
    is_about_boats = any(words.boats[boat][0]["typed_in"] for boat in words.faulty) or not (seats or prices)
    figure = (sections.boat_figure(words, boats) if is_about_boats else None) or seats or prices
    general: list[Section] = []
    if audit:
        chart = [*price_table(rows), *([prices] if prices and prices is not figure else [])]
        general = [
            *seat_section(rows),
            Section("What should a boat pay?", [*chart, mix_section(evidence.chart)], id="chart"),
            tide_section(rows, [_given_audit(audit)]),
        ]
    own = sections.ranking(words, boats, [hiring_table(evidence.hiring)] if audit else [])
    return Report(
        title="Harbour: High Tide and its boats",
        subtitle=_subtitle(evidence),
        notices=list(_notices(evidence)),
        headlines=headlines(findings),
        figure=figure,
        caveat="These are bots' games, and a break-even is for a chance picked at random: a player who picks "
        "the moment gets more from a boat.",
        sections=[
            *([own, *general] if is_about_boats else [*general, own]),
            sections.boat_by_boat(words, boats, {replay.id for replay in replays}),
            _method(evidence),
        ],
        sheets=sections.sheets(words, boats),
        replays=replays,
        limits=list(_limits(evidence)),
        command=evidence.settings.command("study", "boats"),
        findings=findings,
    )


def _given_audit(audit: Audit) -> Section:
    caption = "The middle rule set has the new buildings alone, which shows the boats' part in a change."
    (section,) = audit_part(audit, "points", {NO_BOATS: "High Tide without boats"}, caption).sections
    return replace(section, title="The same, with these cards", folded=True)


def _subtitle(evidence: Evidence) -> str:
    settings = evidence.settings
    sources = [
        PurePath(flag).name for flag in settings.source_flags[1::2] if not flag.startswith("high_tide=")
    ]
    rules = f" Rules: {' '.join(sources)}." if sources else ""
    return (
        f"{evidence.games:,} games {with_players([table.players for table in settings.tables])}, between "
        f"“{settings.policy(settings.tables[0]).name}” bots unless another is named.{rules}"
    )


def _notices(evidence: Evidence) -> Iterator[Text]:
    tables = Counter(card.table for card in evidence.settings.tables[0].cards if card.stand_in)
    if stand_ins := [
        counted(tables[f"{noun}s"], noun) for noun in ("building", "boat") if tables[f"{noun}s"]
    ]:
        decks = (
            f" The general findings are over {DECKS} plausible decks, which give "
            f"{counted(evidence.redrawn, 'building')} other actions."
        )
        yield [
            Strong(f"Stand-ins: {listed(stand_ins)}."),
            " A verdict on one says nothing about the printed card.",
            decks if evidence.audit and evidence.redrawn else "",
        ]
    if evidence.unfinished:
        yield [
            f"{counted(evidence.unfinished, 'game')} did not finish: see the ",
            Link("limits", "limits"),
            ".",
        ]


def _method(evidence: Evidence) -> Section:
    boats = evidence.boats
    gifts = [(value.experiments.trial, Arm("gift", boat.card.id)) for boat in boats for value in boat.values]
    comparisons = [(trial.effect(arm).deals, trial.independent_games(arm)) for trial, arm in gifts]
    steps = [
        "A deal is one shuffle of the game. Each is played once untouched, and again for every experiment, "
        "with one thing changed for one player. The players take turns at being that one.",
        f"Fair value: at a table where nobody hires, a round is drawn from the first {ANY_TIME[1]:.0%} of "
        "the game. On the first turn from then on with the cargo in stock, one player is made to hire a "
        "boat. That is done for two values, and the fair value is where the line through the two gains "
        "crosses zero.",
        "Gift, ban and removal are played in the ordinary game, and count the deals in which the boat is "
        "dealt.",
        f"As many boats are tested at once, the bar is raised until at most {FALSE_DISCOVERY_RATE:.0%} of "
        "the verdicts of too strong and too weak are expected to be chance.",
    ]
    if evidence.audit:
        steps.append(
            f"Each of the {DECKS} plausible decks gives {counted(evidence.redrawn, 'stand-in building')} an "
            "action of a shape that a source shows, and is played on deals of its own. Costs, points, "
            "symbols, sourced actions and the cards of a variant stay. The sampling noise is taken out of "
            "the decks' range by drawing each deck towards the average."
        )
    blocks: list[Block] = [Bullets([*steps, READING_RANGES]), *pairing_gain("The gifts' worths", comparisons)]
    return Section("Method", blocks, folded=True)


def _limits(evidence: Evidence) -> Iterator[Text]:
    boats = evidence.boats
    values = boats[0].values
    scores = [f"{one.experiments.trial.level('table_score').value:.0f} with {one.players}" for one in values]
    yield (
        "Every figure is about how these bots play. Better players may make more of an ordinary turn, and "
        f"ask more of a boat. The bots' average score is {listed(scores)} at the table."
    )
    if stand_ins := sorted(boat.card.name for boat in boats if boat.card.stand_in):
        yield [
            f"Stand-in boats: {listed(stand_ins)}. To judge the printed cards, type them into the file that ",
            *(Code("portsim cards harbour"), " writes and pass it with ", Code("--variant"), "."),
        ]
    if changed := sorted(boat.card.name for boat in boats if boat.card.provenance == FROM_VARIANT):
        yield f"Changed by the variant: {listed(changed)}."
    if evidence.audit and evidence.redrawn:
        yield (
            "The plausible decks hold only the shapes of action that sources show, in made-up proportions. "
            "The printed deck has other shapes too, and may lie outside their range. The players' own board "
            "is the same in every deck, and the bots were not tuned for each."
        )
    sorts = Counter(boat.card.provenance.rstrip(".") or "not given" for boat in boats)
    yield f"Where the boats come from: {'; '.join(f'{sort} ({count})' for sort, count in sorts.items())}."
    yield (
        "A fair value is for one hire in a game with no other boats. It leaves out what a player gains by "
        "choosing the moment, by gathering the cargo on purpose, or by taking a boat that a rival wants. The "
        "ban includes all three."
    )
    if values[0].players == 1:
        yield "With one player the lead is the score: the Training Dummy's score is not counted."
    yield evidence.unfinished_note
