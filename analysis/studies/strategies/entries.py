"""Who has entered at each table, and whom they meet."""

from dataclasses import dataclass

from analysis.lab.questions import Lab
from analysis.lab.tournament import REFERENCE, entrants
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.policy_files import shipped_policies, strategy_names


@dataclass(frozen=True, eq=False)
class Entry:
    policy: Policy  # before it adapts
    label: str
    is_own: bool  # given with --policy

    @property
    def name(self) -> str:
        return self.policy.name

    @property
    def field(self) -> str:
        """The all-round bot that thinks as it does, so that its wins are the plan's and not the bot's."""
        if not self.policy.network:
            return REFERENCE
        return "master" if self.policy.weights["look_moves"] >= 2 else "expert"


def entries(lab: Lab) -> dict[Table, list[Entry]]:
    """At each table of two or more."""
    return {table: _entries_at(lab, table) for table in lab.tables if table.players > 1}


def _entries_at(lab: Lab, table: Table) -> list[Entry]:
    given, shipped = lab.settings.entrants, shipped_policies(table.game)
    unasked = {REFERENCE} | set(strategy_names(table)).difference(given)
    return [
        Entry(
            policy, _label(policy.name) if policy.name in shipped else policy.name, policy.name not in unasked
        )
        for policy in entrants(table, given, lab.settings.only)
    ]


def _label(name: str) -> str:
    return "All-round play" if name == REFERENCE else name.replace("_", " ").capitalize()
