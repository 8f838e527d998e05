"""What is said in place of verdicts, when too many games did not reach their end."""

from collections.abc import Mapping

import polars as pl

from analysis.experiments.unfinished import MOST_UNFINISHED, Count
from analysis.report.document import Bullets, Report, Section
from analysis.stats.estimates import Estimate
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import finding, frame_of
from sim.contract import Rulebook
from sim.inputs.changes import changes_between
from sim.wording import listed

REASON = f"more than {MOST_UNFINISHED:.0%} of the games did not reach their end"
JUDGEMENTS = "^(verdict|role|rank|finding|sure|change)$"  # the columns of findings that hold one


def causes(too_many: Mapping[int, Count], rulebook: Rulebook) -> list[str]:
    """A sentence for each player count. It names the rules if they differ from `rulebook` in one place."""
    sentences = []
    for players, count in too_many.items():
        changes = changes_between(rulebook, count.rulebook or rulebook)
        sentences.append(
            f"Of {count.games:,} games {with_players([players])}, {count.unfinished:,} "
            f"{listed(count.causes, 'or')}."
        )
        if len(changes) == 1:
            sentences[-1] += f" The first was under these rules: {changes[0].sentence}"
    return sentences


def without_verdicts(report: Report, too_many: Mapping[int, Count], rulebook: Rulebook) -> Report:
    """The figures stay in the findings."""
    shares = frame_of(
        finding("game", players, "unfinished_share", Estimate.exact(count.unfinished / count.games))
        | {"deals": count.games, "verdict": None, "cause": listed(count.causes, "or")}
        for players, count in too_many.items()
    )
    figures = report.findings.with_columns(pl.when(False).then(pl.col(JUDGEMENTS)))
    first, *others = causes(too_many, rulebook)
    examples = [example for count in too_many.values() for example in count.examples]
    return Report(
        title=report.title,
        subtitle=report.subtitle,
        headlines=[f"No verdict: {REASON}. {first}", *others],
        caveat="Change the rules or the bots so that the games end, and run the study again.",
        sections=[Section("Games that did not end", [Bullets(examples)])],
        limits=["The figures in findings.csv count unfinished games with the scores that they had then."],
        command=report.command,
        findings=pl.concat([figures, shares], how="diagonal_relaxed"),
    )
