"""The sweep's report."""

from collections.abc import Iterator

from analysis.lab.settings import Settings
from analysis.report.document import Report, Text
from analysis.studies.shared.card_standings import HOW_JUDGED
from analysis.studies.shared.change_phrases import ABOUT_THE_BOTS, stand_in_notices
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.move_phrases import (
    RETUNED_TITLE,
    Bots,
    bots_caveat,
    tuning_limit,
    unfinished_notices,
    within_one_page,
)
from analysis.studies.shared.phrases import set_draws_note, title_of
from analysis.studies.shared.tunings import adapted_counts, deciding_findings, usual_findings
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Results
from analysis.studies.sweep.write.headlines import headlines
from analysis.studies.sweep.write.sections import Sections
from analysis.studies.sweep.write.view import Swept, View


def write(settings: Settings, sweep: Sweep, results: Results) -> Report:
    played = results.retuned or results.curves
    view, usual = _views(settings, sweep, results)
    number, found = view.number, headlines(view, usual)
    sections = Sections(view, played, RETUNED_TITLE * bool(results.retuned))
    today = "not set" if number.today is None else f"{number.today:g}"
    report = Report(
        title=f"{settings.definition.title}: {number.name} from {sweep.values[0]:g} to {sweep.values[-1]:g}",
        subtitle=f"{len(sweep.values)} values on the same deals, in {results.games:,} games "
        f"{with_players(view.counts)}. Today it is {today}.",
        notices=[
            *stand_in_notices(settings.tables[-1], filter(None, [view.card])),
            *unfinished_notices(results.unfinished),
        ],
        headlines=[one.text for one in found],
        figure=sections.summary_figure(found[0].players, found[0].gauge),
        caveat=bots_caveat(view.bots, bool(results.retuned)),
        sections=sections.all([one.gauge for one in found if one.gauge]),
        sheets=Sections(usual, results.curves, "").tables() if results.retuned else [],
        limits=[
            *_limits(view, bool(results.retuned)),
            *set_draws_note(one.card for one in played if one.card),
            results.unfinished_note,
        ],
        command=settings.command("sweep"),
        findings=results.findings,
    )
    return within_one_page(report)


def _views(settings: Settings, sweep: Sweep, results: Results) -> tuple[View, View]:
    """Of the bots that decide, and of the usual ones."""
    rule, findings = sweep.number, results.findings
    number = Swept(rule.label, sweep.values, rule.value, rule.is_whole, rule.seat is not None)
    gauges = {(gauge.subject, gauge.measure): gauge for curves in results.curves for gauge in curves.now}
    card = next((curves.card.card for curves in results.curves if curves.card), None)
    unit = settings.definition.score_unit
    bot = title_of(settings.policy(settings.tables[0]).name)
    return (
        View(deciding_findings(findings), gauges, number, card, Bots(bot, adapted_counts(findings)), unit),
        View(usual_findings(findings), gauges, number, card, Bots(bot, set()), unit),
    )


def _limits(view: View, was_tuned: bool) -> Iterator[Text]:
    yield ABOUT_THE_BOTS
    yield tuning_limit(was_tuned)
    if view.card and not view.card.hired_by:
        yield f"{HOW_JUDGED} A curve of its figures may jump where the one takes over from the other."
    elif view.card:
        yield (
            "Par and the fair range are those of today's rules throughout. Check the value that you choose "
            "with what-if, which measures them again."
        )
