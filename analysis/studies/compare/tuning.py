"""How far the bots of a comparison adapt to each rulebook.

A short tuning also shifts habits that do not matter, and the intervals leave out that luck. With `--tune`
both sides adapt as if a rule had changed, so the figures may differ from a study's.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from analysis.lab.findings import Finding, Measure
from analysis.lab.questions import Lab
from analysis.learning.adapter import Adapter, adapter_of, adapts_unasked
from analysis.learning.adapting import Adapted
from analysis.stats.verdicts import Verdict
from sim.bots.policy import Policy
from sim.contract import BY_WEIGHTS
from sim.games.table import Table

TUNING_GAIN = Measure("tuning_gain", "Lead that the bot gained by adapting", signed=True, digits=1)


class EagerAdapter(Adapter):
    """The deciding bot adapts at every table, as if a rule had changed."""

    def __init__(self, lab: Lab, folder: Path | None) -> None:
        super().__init__(lab.runner, folder)
        self._deciding = lab.settings.bot_name

    def __call__(self, policy: Policy, table: Table) -> Policy:
        if policy.name == self._deciding and (found := self.eagerly(table, policy)):
            return found.bot
        return super().__call__(policy, table)

    def eagerly(self, table: Table, policy: Policy) -> Adapted | None:
        return self.adapted(table, policy, always=True) if policy.bot.valuing == BY_WEIGHTS else None


def let_adapt(lab: Lab, folder: Path | None, tune: bool | None) -> None:
    """With `tune` left open they adapt as in a study, so that the figures are the study's."""
    if tune:
        lab.settings = replace(lab.settings, adapt=EagerAdapter(lab, folder))
    elif tune is None:
        adapter_of(lab, folder)


def tuning_gain(lab: Lab, table: Table) -> Iterator[Finding]:
    """If the deciding bot tried to adapt to that table."""
    adapter, bot, found = lab.settings.adapt, lab.settings.policy(table), None
    if isinstance(adapter, EagerAdapter):
        found = adapter.eagerly(table, bot)
    elif isinstance(adapter, Adapter) and adapts_unasked(adapter.departure(table).rules or table, bot):
        found = adapter.adapted(table, bot)
    if found:
        verdict = Verdict("adapted" if found.outcome else "kept")
        yield Finding(TUNING_GAIN, "bots", table.players, found.gain, verdict=verdict)
