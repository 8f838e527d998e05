"""Puts the building study's report together."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from analysis.report.document import Link, Report, Span, Strong, Text, words_in
from analysis.studies.buildings.results import NONE_FOUND, Evidence, is_changed
from analysis.studies.buildings.write import sections
from analysis.studies.buildings.write.card_pages import card_by_card, overall_verdict
from analysis.studies.buildings.write.expansion import expansion_part
from analysis.studies.buildings.write.headlines import headlines
from analysis.studies.buildings.write.method import method, provenance_word
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.buildings.write.sheets import sheets
from analysis.studies.shared.counts import counted
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.fault_phrases import with_counts
from analysis.studies.shared.phrases import set_draws_note
from sim.wording import listed

# Of the summary's 400, what its title, figure and caveat leave. Adapting adds a notice of its own.
ROOM, REFIT_NOTICE = 270, 30
MOST_NAMED = 3


def write(findings: pl.DataFrame, evidence: Evidence) -> Report:
    settings = evidence.settings
    reading = Reading(findings, [card.card for card in evidence.cards], settings.definition.score_unit)
    audits = [expansion_part(reading, audit) for audit in evidence.audits]
    replays = [example_replay(game) for game in evidence.examples]
    notices, figure = list(_notices(reading, evidence)), sections.summary_figure(reading)
    parts = [
        sections.faults(reading),
        sections.roles(reading),
        sections.deals(reading, has_figure=figure is not None and "deals" not in figure.title),
        sections.bots(reading),
        *(section for audit in audits for section in audit.sections),
        card_by_card(reading, {replay.id for replay in replays}),
        method(reading, evidence),
    ]
    room = ROOM - words_in(*notices)
    room -= REFIT_NOTICE * ("--variant" in settings.source_flags)
    return Report(
        title=f"{settings.title}: the buildings",
        subtitle=f"{evidence.games:,} games {with_counts(reading.players)}. {_bots(reading)}",
        notices=notices,
        headlines=headlines(reading, [text for audit in audits for text in audit.headlines[:1]], room),
        figure=figure,
        caveat=_caveat(reading),
        sections=[part for part in parts if part],
        sheets=sheets(reading, evidence),
        replays=replays,
        limits=list(_limits(reading, evidence)),
        command=settings.command("study", "buildings"),
        findings=findings,
    )


def _bots(reading: Reading) -> str:
    if reading.deciding_bot == reading.screening_bot:
        return f"The bot “{reading.deciding_bot}” had every seat."
    return f"The bot “{reading.screening_bot}” screened, and the stronger “{reading.deciding_bot}” decided."


def _caveat(reading: Reading) -> str:
    changes = set(reading.findings["change"].drop_nulls())
    if changes == {NONE_FOUND}:
        return "Bots played these games, and the search changed only one number at a time."
    if changes:
        return "Bots played these games. Each change held on fresh deals, by itself: try it at the table."
    searching = " Full depth, or portsim balance, finds how much to change." * bool(reading.faults)
    return f"Bots played these games, so try a change at the table.{searching}"


def _notices(reading: Reading, evidence: Evidence) -> Iterator[Text]:
    cards = list(reading.cards.values())
    if stand_ins := sorted(card.name for card in cards if card.stand_in):
        named = f" ({listed(stand_ins)})" if len(stand_ins) <= MOST_NAMED else ""
        yield [
            Strong(f"Stand-ins: {len(stand_ins)} of these {counted(len(cards), 'card')}{named}."),
            " They are made up, and say nothing about the printed cards.",
        ]
    if changed := [card.id for card in cards if is_changed(card)]:
        spans: list[Span] = ["Changed by the variant:"]
        for subject in changed[:MOST_NAMED]:
            spans += [
                ";" * (len(spans) > 1),
                " ",
                reading.link(subject),
                f", {overall_verdict(reading, subject)}",
            ]
        yield [*spans, f"; and {len(changed) - MOST_NAMED} more." if changed[MOST_NAMED:] else "."]
    if evidence.unfinished:
        yield [
            f"{evidence.unfinished:,} games did not reach their end: see the ",
            Link("limits", "limits"),
            ".",
        ]


def _limits(reading: Reading, evidence: Evidence) -> Iterator[Text]:
    yield (
        "Every figure is about how these bots play. A forced visit or purchase finds only what pays without "
        "a plan, so a card that needs one which no bot has can still look dead."
    )
    yield "“Too close to call” and “unclear” do not mean fair: more games may settle them."
    yield from set_draws_note(evidence.values)
    sorts = Counter(provenance_word(card) for card in reading.cards.values())
    yield [
        Link("Where the cards' figures come from", "provenance"),
        f": {', '.join(f'{count} {sort}' for sort, count in sorts.most_common())}. ",
        "Cards affect one another, so a wrong card also bends the figures of the rest.",
    ]
    yield evidence.unfinished_note
