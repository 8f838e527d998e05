"""The sweep's report."""

from collections.abc import Iterator

from analysis.experiments.settings import Settings
from analysis.report.document import Report, Text
from analysis.studies.shared.change_phrases import (
    ABOUT_THE_BOTS,
    BRACKETS,
    stand_in_notices,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import set_draws_note
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Results
from analysis.studies.sweep.write.headlines import headlines
from analysis.studies.sweep.write.sections import Sections


def write(settings: Settings, sweep: Sweep, results: Results) -> Report:
    played, label = results.curves, sweep.number.label
    now = "not set" if sweep.number.value is None else f"{sweep.number.value:g}"
    notices = stand_in_notices(settings.tables[-1], (one.card.card for one in played if one.card))
    return Report(
        title=f"{settings.definition.title}: {label} from {sweep.values[0]:g} to {sweep.values[-1]:g}",
        subtitle=f"{len(sweep.values)} values on the same deals, in {results.games:,} games "
        f"{with_players([curves.players for curves in played])}. Today it is {now}. {BRACKETS}",
        notices=[*notices, *[results.unfinished_note] * bool(results.unfinished)],
        headlines=[text for curves in played for text in headlines(curves, label, len(played) == 1)],
        sections=Sections(sweep, played, settings.definition.score_unit).all(),
        limits=[
            *_limits(sweep),
            *set_draws_note(one.card for one in played if one.card),
            results.unfinished_note,
        ],
        command=settings.command("sweep"),
        findings=results.findings,
    )


def _limits(sweep: Sweep) -> Iterator[Text]:
    yield ABOUT_THE_BOTS
    yield "The bots read each value, but their habits were not tuned for it."
    if sweep.watched:
        yield (
            "Par and the fair range are those of today's rules throughout. Check the value that you choose "
            "with what-if, which measures them again."
        )
