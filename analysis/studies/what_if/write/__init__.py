"""The what-if report."""

from collections.abc import Iterator

from analysis.experiments.settings import Settings
from analysis.report.document import Bullets, Report, Section, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.shared.change_phrases import ABOUT_THE_BOTS, BRACKETS, INTERVALS, stand_in_notices
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import set_draws_note
from analysis.studies.what_if.results import Results
from analysis.studies.what_if.write.side_by_side import side_by_side
from analysis.studies.what_if.write.variant import account_of

EACH_BY_ITSELF = (
    "Each variant is judged against the rules before, and not against the others. To test one against "
    "another, give that one as --before."
)


def write(settings: Settings, results: Results, retune: bool) -> Report:
    variants, is_one = results.variants, len(results.variants) == 1
    account = account_of(variants[0]) if is_one else side_by_side(variants)
    subject = "what the variant changes" if is_one else f"{len(variants)} variants side by side"
    # With several variants, the notice is of the one that has the most stand-ins.
    table = max(
        (one.tables[-1] for one in variants), key=lambda table: sum(card.stand_in for card in table.cards)
    )
    studied = (ranked.card for one in variants for ranked in one.comparison.after.values())
    sides = [side for one in variants for side in (one.comparison.before, one.comparison.after)]
    valued = [value for side in sides for ranked in side.values() for value in ranked.values]
    return Report(
        title=f"{settings.definition.title}: {subject}",
        subtitle=f"Before and after on the same deals, in {results.games:,} games "
        f"{with_players([table.players for table in settings.tables])}. {BRACKETS}",
        notices=[
            *account.notices,
            *stand_in_notices(table, studied),
            *[results.unfinished_note] * bool(results.unfinished),
        ],
        headlines=account.headlines,
        sections=[*account.sections, _method()],
        replays=account.replays,
        limits=[
            *_limits(retune),
            *set_draws_note(valued),
            *[EACH_BY_ITSELF] * (not is_one),
            results.unfinished_note,
        ],
        command=settings.command("what-if"),
        findings=results.findings,
    )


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
