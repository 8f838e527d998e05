"""`portsim study boats`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.experiments.card_trial import LEAD, OWN, USE
from analysis.experiments.card_values import CardValue, Side
from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.experiments.sizes import sizes_for
from analysis.report.document import Bullets, Code, Replay, Report, Section, Strong, Text
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.boats import sections
from analysis.studies.boats.audit import audit
from analysis.studies.boats.chart import break_even_chart
from analysis.studies.boats.hires import ANY_TIME, Hires
from analysis.studies.boats.measures import boat_findings
from analysis.studies.boats.sizes import SIZES
from analysis.studies.boats.values import (
    BAN,
    TOLERANCE,
    RankedBoat,
    boats_of,
    play_stages,
    retest,
    value_boats,
)
from analysis.studies.boats.wording import Wording, facts
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL
from analysis.studies.shared.findings import findings_frame
from analysis.studies.shared.parts import HEADLINES, Part
from analysis.studies.shared.phrases import pairing_gain
from analysis.studies.shared.played_replays import example_games
from sim.errors import InputError, unknown
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.table import Arm
from sim.inputs.rulebooks import apply_variant
from sim.inputs.variants import FROM_VARIANT
from sim.wording import listed


def adjusted(settings: Settings) -> Settings:
    if not isinstance(settings.rulebook, HarbourRulebook):
        raise InputError(
            f"{settings.definition.title} has no boats to hire: they are in Harbour's High Tide expansion. "
            "Use `portsim study boats harbour`. Le Havre's ships are in `portsim study buildings le-havre`."
        )
    rulebook = apply_variant(settings.rulebook, {"options": {"high_tide": True}}, "the boat study")
    return replace(settings, rulebook=rulebook)


def check(settings: Settings) -> None:
    ids = [card.id for card in boats_of(settings.tables[0])]
    if not ids:
        raise InputError("These rules have no boats to study: the variant removes them all.")
    for boat_id in settings.only:
        if boat_id not in ids:
            raise InputError(f"--only: {unknown('boat', boat_id, ids)}")
    for table in settings.tables:
        settings.lineup(table)


def study(experiment: Experiment) -> Report:
    settings, sizes = experiment.settings, sizes_for(experiment.settings, SIZES)
    tables = [Hires.at(experiment, table) for table in settings.tables]
    boats = value_boats(experiment, tables, sizes)
    play_stages(experiment, boats, sizes.timing)
    retest(experiment, boats, sizes)
    parts = (
        []
        if settings.only
        else [break_even_chart(experiment, tables, sizes.chart), *audit(experiment, sizes.audit)]
    )
    replays = [replay for boat in _leading(boats) for replay in _examples(experiment, boat)]
    words = Wording(boats, {replay.id for replay in replays})
    return Report(
        title="Harbour: High Tide and its boats",
        subtitle=_subtitle(experiment, boats),
        notices=list(_notices(experiment, boats)),
        headlines=_headlines(words, parts),
        sections=[
            sections.ranking(words),
            *(section for part in parts for section in part.sections),
            sections.experiments(words),
            sections.boat_by_boat(words),
            _method(boats),
        ],
        replays=replays,
        limits=list(_limits(experiment, boats)),
        command=settings.command("study", "boats"),
        findings=findings_frame([*boat_findings(boats), *(row for part in parts for row in part.findings)]),
    )


def _leading(boats: Sequence[RankedBoat]) -> list[RankedBoat]:
    """The gravest boat, and the gravest with the opposite fault."""
    opposite = [boat for boat in boats if boat.is_faulty and boat.verdict != boats[0].verdict]
    return [boats[0], *opposite[:1]]


def _headlines(words: Wording, parts: Sequence[Part]) -> list[Text]:
    leading = [words.verdict(boat) for boat in _leading(words.boats)]
    stands_out = words.boats[0].is_faulty and not words.are_level
    opening = [*leading, words.tally()] if stands_out else [words.tally(), *leading]
    candidates = [text for text in opening if text][:2]
    candidates += [text for part in parts for text in part.headlines]
    for fact in facts(words.boats[0]):
        candidates.append([words.link(words.boats[0].card), f": {fact[0].lower()}{fact[1:]}"])
    return [text for text in candidates if text][:HEADLINES]


def _examples(experiment: Experiment, boat: RankedBoat) -> list[Replay]:
    """Games in which the seat spends the boat; if it never hires it, games in which it is given it."""
    one = boat.showcase
    sides = {USE: Side(one.experiments.loss(one.card, BAN, LEAD), Estimate.exact(0))}
    sides[OWN] = Side(one.experiments.worth(one.card, LEAD), Estimate.exact(0))
    value = CardValue(one.card, sides, TOLERANCE, one.experiments, {})
    sorts = (TYPICAL, EXTREME)
    return example_games(experiment, value, USE, sorts) or example_games(experiment, value, OWN, sorts)


def _subtitle(experiment: Experiment, boats: Sequence[RankedBoat]) -> str:
    settings = experiment.settings
    sources = [flag for flag in settings.source_flags[1::2] if not flag.startswith("high_tide=")]
    rules = f" Rules: {' '.join(sources)}." if sources else ""
    return (
        f"{counted(len(boats), 'boat')}, in {experiment.games:,} games between "
        f"“{settings.lineup(settings.tables[0])[0].name}” bots "
        f"{with_players([table.players for table in settings.tables])}.{rules}"
    )


def _notices(experiment: Experiment, boats: Sequence[RankedBoat]) -> Iterator[Text]:
    if stand_ins := sorted(boat.card.name for boat in boats if boat.card.stand_in):
        yield [
            Strong(f"Stand-ins: {listed(stand_ins)}."),
            " The printed boats were not available, so these are made up, and their verdicts say nothing "
            "about the printed cards. To judge those, use the break-even chart, or type them into the file "
            "that ",
            *(Code("portsim cards harbour"), " writes and pass it with ", Code("--variant"), "."),
        ]
    cards = experiment.settings.tables[0].cards
    if buildings := sorted(card.name for card in cards if card.stand_in and card.table != "boats"):
        yield (
            f"{len(buildings)} of the buildings are stand-ins. They decide how fast goods come, so every "
            f"figure would move somewhat with the printed ones: {listed(buildings)}."
        )
    ranked = [(rank, boat) for rank, boat in enumerate(boats, 1) if boat.card.provenance == FROM_VARIANT]
    if changed := [f"{boat.card.name}, {boat.verdict} (rank {rank})" for rank, boat in ranked]:
        yield f"Changed by the variant: {'; '.join(changed)}."
    if experiment.unfinished:
        yield experiment.unfinished_note()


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


def _limits(experiment: Experiment, boats: Sequence[RankedBoat]) -> Iterator[Text]:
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
    yield experiment.unfinished_note()
