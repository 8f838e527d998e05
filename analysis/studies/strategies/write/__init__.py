"""The report of the strategy study."""

from analysis.report.document import Report
from analysis.studies.shared.phrases import stand_in_notice
from analysis.studies.strategies.results import MIXED, StrategyResults
from analysis.studies.strategies.sizes import Sizes
from analysis.studies.strategies.write.card_use import card_use_part
from analysis.studies.strategies.write.exploit import exploit_part
from analysis.studies.strategies.write.habits import habits_part
from analysis.studies.strategies.write.headlines import caveat, headlines
from analysis.studies.strategies.write.ladder import ladder_part
from analysis.studies.strategies.write.overview import overview
from analysis.studies.strategies.write.seat_headlines import rows_of
from analysis.studies.strategies.write.self_play import scores_part, seats_part
from analysis.studies.strategies.write.standings import standings_part
from sim.wording import listed


def write(results: StrategyResults) -> Report:
    settings, sizes = results.settings, Sizes(results.settings)
    parts = [
        seats_part(results.seats, results.findings, settings.definition.score_unit),
        standings_part(results.standings, rows_of(results.findings, MIXED)),
        habits_part(results.habits, sizes.main_table.players),
        ladder_part(results.ladder, sizes.tables),
        scores_part(results.scores, settings.definition.score_unit),
        card_use_part(results.card_uses, sizes.rollout_tables),
        exploit_part(results.searches),
    ]
    players = listed(table.players for table in settings.tables)
    return Report(
        title=f"{settings.title}: strategies and turn order",
        subtitle=f"{results.games:,} games between bots, with {players} players.",
        notices=[
            *stand_in_notice(settings.tables, "the strategies may rank differently"),
            *([results.unfinished_note] if results.unfinished else []),
        ],
        headlines=headlines(results.findings),
        figure=overview(results.findings),
        caveat=caveat(results.findings),
        sections=[section for part in parts for section in part.sections],
        limits=[*(limit for part in parts for limit in part.limits), results.unfinished_note],
        command=settings.command("study", "strategies"),
        findings=results.findings,
    )
