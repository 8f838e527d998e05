"""The what-if report."""

from collections.abc import Iterator, Sequence

from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.report.document import Bullets, Link, Replay, Report, Section, Strong, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.shared.card_lookup import absence_note
from analysis.studies.shared.change_phrases import (
    ABOUT_THE_BOTS,
    BRACKETS,
    INTERVALS,
    movement,
    stand_in_notices,
    standing,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.examples import TYPICAL
from analysis.studies.shared.findings import Row, finding, frame_of
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.played_replays import example_games
from analysis.studies.shared.probe import CARD
from analysis.studies.shared.shifts import Shift
from analysis.studies.what_if.comparison import Comparison, WhatIf
from analysis.studies.what_if.headlines import headlines
from analysis.studies.what_if.sections import Sections
from sim.contract import Rulebook
from sim.games.table import Table
from sim.wording import listed

MOST_CHANGES_ON_TOP, MOST_REPLAYS, MOST_DIFFERENCES = 4, 2, 4


def check(settings: Settings, before: Rulebook) -> None:
    for table in settings.tables:
        _ = table.packed_rules, Table(before, table.players).packed_rules
        settings.lineup(table)


def study(experiment: Experiment, before: Rulebook, retune: bool) -> Report:
    settings, what_if = experiment.settings, WhatIf(experiment, before)
    first = what_if.compare()
    second = what_if.compare_retuned() if retune and what_if.differing else None
    replays, unit = list(_replays(experiment, first)), settings.definition.score_unit
    sections = Sections(first, unit, [replay.id for replay in replays], retuned=False).all()
    opening = list(headlines(first)) if what_if.differing else [_no_change(what_if)]
    findings = list(_findings(first))
    if second:
        notes, parts = Bullets(list(_tuning_notes(what_if))), Sections(second, unit, [], retuned=True).all()
        sections.append(Section("With the bots tuned again", [notes, *parts], "retuned"))
        opening.append(_retuned_headline(what_if, first, second))
        findings += [row | {"measure": f"{row['measure']}_retuned"} for row in _findings(second)]
    if what_if.changes:
        sentences = Bullets([change.sentence for change in what_if.changes])
        sections.append(Section("What the variant changes", [sentences], "changes"))
    games = experiment.games + sum(tuned.games for tuned in what_if.tunings.values())
    return Report(
        title=f"{settings.definition.title}: what the variant changes",
        subtitle=f"Before and after on the same deals, in {games:,} games "
        f"{with_players([table.players for table in settings.tables])}. {BRACKETS}",
        notices=list(_notices(what_if, first)),
        headlines=opening,
        sections=[*sections, _method()],
        replays=replays,
        limits=list(_limits(experiment, retune)),
        command=settings.command("what-if"),
        findings=frame_of(findings),
    )


def _no_change(what_if: WhatIf) -> Text:
    if not what_if.changes:
        return [Strong("No change."), " The variant changes nothing: every card and rule is as it was."]
    players = with_players([after.players for _, after in what_if.pairs])
    return [
        Strong("No change."),
        f" Nothing that the variant changes affects play {players} under these rules.",
    ]


def _notices(what_if: WhatIf, comparison: Comparison) -> Iterator[Text]:
    changes, experiment = what_if.changes, what_if.experiment
    if changes:
        more = len(changes) - MOST_CHANGES_ON_TOP
        sentences = " ".join(change.sentence for change in changes[:MOST_CHANGES_ON_TOP])
        yield [sentences, " ", Link(f"And {more} more.", "changes")] if more > 0 else sentences
    touched = dict.fromkeys(change.card for change in changes if change.card and change.kind != "removed")
    absent = [note for card_id in touched if (note := absence_note(experiment.settings.tables, card_id))]
    if absent:
        yield absent[0] + (f" So it is with {len(absent) - 1} more." if len(absent) > 1 else "")
    options = [change for change in changes if change.table == "options"]
    if options and len(options) < len(changes):
        yield (
            "The variant also sets an option, so the figures show both at once. To have it on both sides, "
            f"add --option {options[0].key}={options[0].after}."
        )
    yield from stand_in_notices(
        experiment.settings.tables[-1], (ranked.card for ranked in comparison.after.values())
    )
    if experiment.unfinished:
        yield experiment.unfinished_note()


def _replays(experiment: Experiment, comparison: Comparison) -> Iterator[Replay]:
    for ranked in list(comparison.after.values())[:MOST_REPLAYS]:
        value = ranked.values[len(ranked.values) // 2]
        if value.imbalance.known and value.worth.known:
            yield from example_games(experiment, value, ranked.deciding_side, (TYPICAL,))


def _tuning_notes(what_if: WhatIf) -> Iterator[str]:
    unit = what_if.experiment.settings.definition.score_unit
    for pair in what_if.differing:
        for when, table in zip(("before", "after"), pair, strict=True):
            tuned = what_if.tunings[table]
            outcome = (
                f"gave a bot that gains {amount(tuned.check.gain, unit)} on the usual one"
                if tuned.check.is_better
                else "found no better bot, so the usual one is kept"
            )
            players = with_players([table.players])
            yield f"For the rules {when}, {players}: {tuned.games:,} games of tuning {outcome}."


def _retuned_headline(what_if: WhatIf, first: Comparison, second: Comparison) -> Text:
    opening = Link("With the bots tuned again", "retuned")
    if not any(tuned.check.is_better for tuned in what_if.tunings.values()):
        return [opening, " the results are the same, as tuning found no better bot for either set of rules."]
    verdicts = [
        f"{ranked.card.name} is {standing(ranked)}"
        for card_id, ranked in second.after.items()
        if standing(ranked) != standing(first.after[card_id])
    ]
    text = f", {listed(verdicts[:MOST_DIFFERENCES])}." if verdicts else ", no changed card's verdict differs."
    shown = [
        *((card_id, "worth") for card_id in second.card_ids[:1]),
        ("game", "rounds"),
        ("game", "mean_score"),
    ]
    for shift in filter(None, (second.shift(*key) for key in shown)):
        text += f" {_name_of(shift)} {movement(shift)}."
    return [opening, text]


def _name_of(shift: Shift) -> str:
    gauge = shift.gauge
    return f"The worth of {gauge.label}" if gauge.topic == CARD else gauge.label


def _findings(comparison: Comparison) -> Iterator[Row]:
    """`measure` is the figure after, beside `measure_before` and `measure_change`."""
    rows: dict[tuple[str, int, str], Row] = {}

    def keep(found: Sequence[Row]) -> None:
        rows.update({(row["subject"], row["players"], row["measure"]): row for row in found})

    for shift in comparison.by_count:
        place, measure = (shift.gauge.subject, shift.counts[0]), shift.gauge.measure
        keep(
            [
                finding(*place, f"{measure}_before", shift.before),
                finding(*place, measure, shift.after),
                finding(*place, f"{measure}_change", shift.change, shift.verdict),
            ]
        )
    for suffix, cards in (("_before", comparison.before), ("", comparison.after)):
        for value in (value for ranked in cards.values() for value in ranked.values):
            figures = {
                "worth": (value.worth, value.verdict),
                "win_share": (value.win_share, value.verdict),
                "uses": (value.experiments.in_play(value.card, "uses"), ""),
                "gained_share": (value.experiments.in_play(value.card, "gained"), ""),
                "built_share": (value.experiments.in_play(value.card, "built"), ""),
                **{f"{name}_imbalance": (side.imbalance, side.verdict) for name, side in value.sides.items()},
            }
            keep([finding(value.card.id, value.players, key + suffix, *row) for key, row in figures.items()])
    return iter(rows.values())


def _method() -> Section:
    steps = [
        "A deal is one shuffle of the game. The same deals are played under both sets of rules, so that luck "
        "largely cancels out of the change.",
        "A card's worth is what a player's final score gains when that player is given it free.",
        INTERVALS,
        "Up and down mean that a figure clearly moved, and by enough to matter; slightly, that it clearly "
        "moved by less. No clear change does not mean none: the range shows how large it could be.",
        "Many figures are compared at once, so some would seem to move by chance. The bar is raised until at "
        f"most {FALSE_DISCOVERY_RATE:.0%} of those that are said to move are expected to be chance.",
    ]
    return Section("How it was measured", [Bullets(steps)], folded=True)


def _limits(experiment: Experiment, retune: bool) -> Iterator[Text]:
    yield ABOUT_THE_BOTS
    if retune:
        yield "The named strategies were not tuned again. The ranges leave out the luck of the tuning."
    else:
        yield (
            "The bots read the changed cards, but their habits were not tuned for them. After a large "
            "change, add --tune to see whether that matters."
        )
    yield experiment.unfinished_note()
