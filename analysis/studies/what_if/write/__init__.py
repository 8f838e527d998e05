"""The what-if report."""

from collections.abc import Iterator

from analysis.experiments.settings import Settings
from analysis.report.document import Bullets, Link, Report, Section, Strong, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.shared.card_lookup import absence_note
from analysis.studies.shared.change_phrases import (
    ABOUT_THE_BOTS,
    BRACKETS,
    INTERVALS,
    stand_in_notices,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.phrases import set_draws_note
from analysis.studies.what_if.results import Effects, Results
from analysis.studies.what_if.write.headlines import headlines
from analysis.studies.what_if.write.retuning import retuned_headline, retuned_section
from analysis.studies.what_if.write.sections import Sections

MOST_CHANGES_ON_TOP = 4


def write(settings: Settings, results: Results, retune: bool) -> Report:
    effects, unit = results.effects, settings.definition.score_unit
    replays = [example_replay(example) for example in results.examples]
    sections = Sections(effects.comparison, unit, [replay.id for replay in replays], retuned=False).all()
    opening = list(headlines(effects.comparison)) if effects.affects_play else [_no_change(settings, effects)]
    if effects.retuned:
        sections.append(retuned_section(effects.retuned, effects.tunings, unit))
        opening.append(retuned_headline(effects.comparison, effects.retuned, effects.tunings))
    if effects.changes:
        sentences = Bullets([change.sentence for change in effects.changes])
        sections.append(Section("What the variant changes", [sentences], "changes"))
    sides = (effects.comparison.before, effects.comparison.after)
    valued = [value for side in sides for ranked in side.values() for value in ranked.values]
    return Report(
        title=f"{settings.definition.title}: what the variant changes",
        subtitle=f"Before and after on the same deals, in {results.games:,} games "
        f"{with_players([table.players for table in settings.tables])}. {BRACKETS}",
        notices=[*_notices(settings, effects), *[results.unfinished_note] * bool(results.unfinished)],
        headlines=opening,
        sections=[*sections, _method()],
        replays=replays,
        limits=[*_limits(retune), *set_draws_note(valued), results.unfinished_note],
        command=settings.command("what-if"),
        findings=results.findings,
    )


def _no_change(settings: Settings, effects: Effects) -> Text:
    if not effects.changes:
        return [Strong("No change."), " The variant changes nothing: every card and rule is as it was."]
    players = with_players([table.players for table in settings.tables])
    return [
        Strong("No change."),
        f" Nothing that the variant changes affects play {players} under these rules.",
    ]


def _notices(settings: Settings, effects: Effects) -> Iterator[Text]:
    changes, comparison = effects.changes, effects.comparison
    if changes:
        more = len(changes) - MOST_CHANGES_ON_TOP
        sentences = " ".join(change.sentence for change in changes[:MOST_CHANGES_ON_TOP])
        yield [sentences, " ", Link(f"And {more} more.", "changes")] if more > 0 else sentences
    touched = dict.fromkeys(change.card for change in changes if change.card and change.kind != "removed")
    absent = [note for card_id in touched if (note := absence_note(settings.tables, card_id))]
    if absent:
        yield absent[0] + (f" So it is with {len(absent) - 1} more." if len(absent) > 1 else "")
    options = [change for change in changes if change.table == "options"]
    if options and len(options) < len(changes):
        yield (
            "The variant also sets an option, so the figures show both at once. To have it on both sides, "
            f"add --option {options[0].key}={options[0].after}."
        )
    yield from stand_in_notices(settings.tables[-1], (ranked.card for ranked in comparison.after.values()))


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


def _limits(retune: bool) -> Iterator[Text]:
    yield ABOUT_THE_BOTS
    if retune:
        yield "The named strategies were not tuned again. The ranges leave out the luck of the tuning."
    else:
        yield (
            "The bots read the changed cards, but their habits were not tuned for them. After a large "
            "change, add --tune to see whether that matters."
        )
