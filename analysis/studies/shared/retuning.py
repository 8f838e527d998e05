"""When a comparison of rules is played twice: with the usual bots, and with bots that have adapted."""

from collections.abc import Sequence

from analysis.lab.experiment import Experiment
from analysis.learning.adapter import adapter_of, adapts_unasked
from analysis.learning.shifts import free_weights
from analysis.studies.shared.tunings import Tuning
from sim.games.table import Table


def retunings(experiment: Experiment, tables: Sequence[Table], tune: bool | None) -> dict[Table, Tuning]:
    """Empty if it is played once. With `tune` left open, it is played twice if the tables differ in a rule.

    A user's heuristic adapts at every table, or better play in general would pass for the rule's doing.
    """
    if tune is False:
        return {}
    adapter, bots = adapter_of(experiment), {table: experiment.settings.policy(table) for table in tables}
    ruled = (adapter.departure(table).rules for table in tables)
    differ = len({rules and rules.packed_rules.tobytes() for rules in ruled}) > 1
    can_adapt = all(
        bot.network or (bot.kind == "tuned" and free_weights(one, bot)) for one, bot in bots.items()
    )
    if not (tune or (differ and can_adapt)):
        return {}
    return {
        table: Tuning(found.bot, found.games, found.gain, bool(found.outcome))
        for table, bot in bots.items()
        if (found := adapter.adapted(table, bot, always=tune or not adapts_unasked(table, bot)))
    }
