"""The what-if report."""

from collections.abc import Mapping

import polars as pl

from analysis.lab.settings import Settings
from analysis.report.document import Bullets, Figure, Report, Section
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE
from analysis.studies.shared.card_standings import HOW_JUDGED
from analysis.studies.shared.change_phrases import ABOUT_THE_BOTS, INTERVALS, PAR, stand_in_notices
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.fault_phrases import ROLES
from analysis.studies.shared.move_phrases import (
    Bots,
    bots_caveat,
    tuning_limit,
    unfinished_notices,
    within_one_page,
)
from analysis.studies.shared.phrases import set_draws_note, title_of
from analysis.studies.shared.tunings import adapted_counts
from analysis.studies.what_if.results import Effects, Results
from analysis.studies.what_if.write.side_by_side import side_by_side
from analysis.studies.what_if.write.summary_figure import drawn_moves, summary_figure
from analysis.studies.what_if.write.variant import account_of, views_of
from analysis.studies.what_if.write.view import View

EACH_BY_ITSELF = (
    "Each variant is judged against the rules before, and not against the others. To test one against "
    "another, give that one as --before."
)


def write(settings: Settings, results: Results) -> Report:
    variants, is_one = results.variants, len(results.variants) == 1
    bot = title_of(settings.policy(settings.tables[0]).name)
    views = {
        one: views_of(one, results.findings.filter(is_one or pl.col("variant") == one.name), bot)
        for one in variants
    }
    account = account_of(variants[0], *views[variants[0]]) if is_one else side_by_side(views)
    subject = "what the variant changes" if is_one else f"{len(variants)} variants side by side"
    # With several variants, the notice is of the one that has the most stand-ins.
    table = max(
        (one.tables[-1] for one in variants), key=lambda table: sum(card.stand_in for card in table.cards)
    )
    studied = (card for one in variants for card in one.comparison.cards.values())
    valued = [card.value for one in variants for card in (*one.comparison.before, *one.comparison.after)]
    was_tuned = any(one.retuned for one in variants)
    report = Report(
        title=f"{settings.definition.title}: {subject}",
        subtitle=f"Before and after on the same deals, in {results.games:,} games "
        f"{with_players([table.players for table in settings.tables])}.",
        notices=[
            *account.notices,
            *stand_in_notices(table, studied),
            *unfinished_notices(results.unfinished),
        ],
        headlines=[one.text for one in account.headlines],
        figure=_figure(
            {effects: deciding for effects, (deciding, _) in views.items()}, len(settings.tables) > 1
        ),
        caveat=bots_caveat(Bots(bot, adapted_counts(results.findings)), was_tuned),
        sections=[*account.sections, _method()],
        replays=account.replays,
        limits=[
            ABOUT_THE_BOTS,
            tuning_limit(was_tuned),
            *set_draws_note(valued),
            *[EACH_BY_ITSELF] * (not is_one),
            results.unfinished_note,
        ],
        command=settings.command("what-if"),
        findings=results.findings,
    )
    return within_one_page(report)


def _figure(views: Mapping[Effects, View], names_counts: bool) -> Figure | None:
    """Several variants take turns, so that each has its largest move in it."""
    ranked = [
        (place, -move.size, effects.name * (len(views) > 1), move)
        for effects, view in views.items()
        for place, move in enumerate(drawn_moves(view))
    ]
    ranked.sort(key=lambda entry: entry[:2])
    return summary_figure([(name, move) for _, _, name, move in ranked], names_counts)


def _method() -> Section:
    steps = [
        "A deal is one shuffle of the game. The same deals are played under both sets of rules, so that luck "
        "largely cancels out of the change.",
        "A card's worth is what a player's final score gains when that player is given it free.",
        f"{HOW_JUDGED} {ROLES}",
        f"A boat is judged by par. {PAR}",
        INTERVALS,
        "Up and down mean that a figure clearly moved, and by enough to matter; slightly, that it clearly "
        "moved by less. No clear change does not mean none: the range shows how large it could be.",
        "Many figures are compared at once, so some would seem to move by chance. The bar is raised until at "
        f"most {FALSE_DISCOVERY_RATE:.0%} of those that are said to move are expected to be chance.",
    ]
    return Section("How it was measured", [Bullets(steps)], folded=True)
