"""The report of the pacing study."""

from analysis.report.document import Report
from analysis.studies.pacing.results import OUTLOOK, PacingResults
from analysis.studies.pacing.write.headlines import caveat, headlines
from analysis.studies.pacing.write.lead import lead_figure, lead_sections, score_figure
from analysis.studies.pacing.write.reading import Reading
from analysis.studies.pacing.write.seats import seat_sections
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import stand_in_notice
from analysis.studies.shared.play_names import gain_milestones

OUTLOOK_LIMIT = (
    "The favourite is a network's guess. Its errors add changes of lead, and make a game look open for "
    "longer than it would to a perfect judge."
)
STAGE_LIMIT = (
    "A stage is a share of each game's own rounds. Where games differ in length, a round is an average."
)


def write(results: PacingResults) -> Report:
    settings, definition = results.settings, results.settings.definition
    reading = Reading(results.findings, definition.score_unit, list(gain_milestones(definition.key_holdings)))
    return Report(
        title=f"{settings.title}: pacing",
        subtitle=f"{results.games:,} games between “{results.bot}” bots, {with_players(reading.counts)}.",
        notices=[
            *stand_in_notice(settings.tables, "the game may run differently"),
            *([results.unfinished_note] if results.unfinished else []),
        ],
        headlines=headlines(reading),
        figure=lead_figure(reading) if reading.contests else score_figure(reading),
        caveat=caveat(reading),
        sections=[*lead_sections(reading), *seat_sections(reading)],
        limits=[
            f"Every figure is about “{results.bot}”. People may pace their game otherwise.",
            *([OUTLOOK_LIMIT] if OUTLOOK in reading.judges else []),
            STAGE_LIMIT,
            results.unfinished_note,
        ],
        command=settings.command("study", "pacing"),
        findings=results.findings,
    )
