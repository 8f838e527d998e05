"""What is said in place of verdicts, when too many games did not reach their end."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.unfinished import MOST_UNFINISHED, Count
from analysis.report.writing import TEMPLATES, Report, template_in
from analysis.stats.estimates import Estimate
from sim.contract import Rulebook
from sim.inputs.changes import changes_between
from sim.wording import listed, with_players

REASON = f"more than {MOST_UNFINISHED:.0%} of the games did not reach their end"
JUDGEMENTS = "^(verdict|probably|role|probable_role|rank|finding|sure|change|holds)$"  # columns of findings
UNFINISHED = Measure("unfinished_share", "Games that did not end", "share", is_description=True)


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
    shares = Findings(
        Finding(
            UNFINISHED,
            "game",
            players,
            replace(Estimate.exact(count.unfinished / count.games), deals=count.games),
            bot=report.values["bot"],
            more={"cause": listed(count.causes, "or")},
        )
        for players, count in too_many.items()
    )
    figures = report.findings.with_columns(pl.when(False).then(pl.col(JUDGEMENTS)))
    examples = [example for count in too_many.values() for example in count.examples]
    return replace(
        report,
        template=template_in(TEMPLATES, "no_verdict.md.jinja"),
        values={
            "title": report.title,
            "reason": REASON,
            "causes": causes(too_many, rulebook),
            "examples": examples,
        },
        findings=pl.concat([figures, shares.frame()], how="diagonal_relaxed"),
    )
