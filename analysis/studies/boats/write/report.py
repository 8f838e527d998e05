"""Puts the boat study's report together."""

from collections import Counter
from collections.abc import Iterator, Sequence

import polars as pl

from analysis.report.document import Bullets, Code, Report, Section, Strong, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.boats.hires import ANY_TIME
from analysis.studies.boats.results import NO_BOATS, Evidence, RankedBoat, leading_boats
from analysis.studies.boats.write import sections
from analysis.studies.boats.write.chart import break_even_chart
from analysis.studies.boats.write.hiring import hiring_part
from analysis.studies.boats.write.wording import Wording, facts
from analysis.studies.shared.audit.results import Audit
from analysis.studies.shared.audit.write import audit_part
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.parts import HEADLINES, Part
from analysis.studies.shared.phrases import pairing_gain
from sim.games.table import Arm
from sim.inputs.variants import FROM_VARIANT
from sim.wording import listed


def write(findings: pl.DataFrame, evidence: Evidence) -> Report:
    settings, boats, audit = evidence.settings, evidence.boats, evidence.audit
    parts = [break_even_chart(evidence.chart), hiring_part(evidence.hiring), _audit(audit)] if audit else []
    replays = [example_replay(game) for game in evidence.examples]
    words = Wording(boats, {replay.id for replay in replays})
    return Report(
        title="Harbour: High Tide and its boats",
        subtitle=_subtitle(evidence),
        notices=list(_notices(evidence)),
        headlines=_headlines(words, parts),
        sections=[
            sections.ranking(words),
            *(section for part in parts for section in part.sections),
            sections.experiments(words),
            sections.boat_by_boat(words),
            _method(boats),
        ],
        replays=replays,
        limits=list(_limits(evidence)),
        command=settings.command("study", "boats"),
        findings=findings,
    )


def _audit(audit: Audit) -> Part:
    caption = "The middle rule set has the new buildings alone, which shows the boats' part in a change."
    return audit_part(audit, "points", {NO_BOATS: "High Tide without boats"}, caption)


def _headlines(words: Wording, parts: Sequence[Part]) -> list[Text]:
    leading = [words.verdict(boat) for boat in leading_boats(words.boats)]
    stands_out = words.boats[0].is_faulty and not words.are_level
    opening = [*leading, words.tally()] if stands_out else [words.tally(), *leading]
    candidates = [text for text in opening if text][:2]
    candidates += [text for part in parts for text in part.headlines]
    for fact in facts(words.boats[0]):
        candidates.append([words.link(words.boats[0].card), f": {fact[0].lower()}{fact[1:]}"])
    return [text for text in candidates if text][:HEADLINES]


def _subtitle(evidence: Evidence) -> str:
    settings, boats = evidence.settings, evidence.boats
    sources = [flag for flag in settings.source_flags[1::2] if not flag.startswith("high_tide=")]
    rules = f" Rules: {' '.join(sources)}." if sources else ""
    return (
        f"{counted(len(boats), 'boat')}, in {evidence.games:,} games between "
        f"“{settings.lineup(settings.tables[0])[0].name}” bots "
        f"{with_players([table.players for table in settings.tables])}.{rules}"
    )


def _notices(evidence: Evidence) -> Iterator[Text]:
    boats = evidence.boats
    if stand_ins := sorted(boat.card.name for boat in boats if boat.card.stand_in):
        yield [
            Strong(f"Stand-ins: {listed(stand_ins)}."),
            " The printed boats were not available, so these are made up, and their verdicts say nothing "
            "about the printed cards. To judge those, use the break-even chart, or type them into the file "
            "that ",
            *(Code("portsim cards harbour"), " writes and pass it with ", Code("--variant"), "."),
        ]
    cards = evidence.settings.tables[0].cards
    if buildings := sorted(card.name for card in cards if card.stand_in and card.table != "boats"):
        yield (
            f"{len(buildings)} of the buildings are stand-ins. They decide how fast goods come, so every "
            f"figure would move somewhat with the printed ones: {listed(buildings)}."
        )
    ranked = [(rank, boat) for rank, boat in enumerate(boats, 1) if boat.card.provenance == FROM_VARIANT]
    if changed := [f"{boat.card.name}, {boat.verdict} (rank {rank})" for rank, boat in ranked]:
        yield f"Changed by the variant: {'; '.join(changed)}."
    if evidence.unfinished:
        yield evidence.unfinished_note


def _method(boats: Sequence[RankedBoat]) -> Section:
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
    how = Section("How it was measured", [Bullets(steps)], folded=True)
    return Section("Method", [*pairing_gain("The gifts' worths", comparisons), how])


def _limits(evidence: Evidence) -> Iterator[Text]:
    boats = evidence.boats
    values = boats[0].values
    scores = [f"{one.experiments.trial.level('table_score').value:.0f} with {one.players}" for one in values]
    yield (
        "Every figure is about how these bots play. Better players may make more of an ordinary turn, and "
        f"ask more of a boat. The bots' average score is {listed(scores)} at the table."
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
