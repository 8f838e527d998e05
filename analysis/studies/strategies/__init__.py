"""Which plan wins at each player count, and whether the turn order is fair."""

from dataclasses import replace

from analysis.lab.settings import Settings
from analysis.lab.tournament import entrants
from sim.errors import InputError


def checked(settings: Settings) -> Settings:
    """Here `--policy` names entrants, and the usual bot decides on the seats."""
    settings = replace(settings, policies=(), entrants=(*settings.entrants, *settings.policies))
    tables = [table for table in settings.tables if table.players > 1]
    if not tables:
        raise InputError("--players: strategies need opponents. Add a count of 2 or more.")
    for table in tables:
        policies = entrants(table, settings.entrants, settings.only)
        if len(policies) < 2:
            raise InputError("tuned is the only entrant. Add a strategy with --only or --policy.")
        for policy in policies:
            if policy.kind == "rollout" and settings.deals is None:
                raise InputError(
                    f"--policy {policy.name}: a bot that plays games out is hundreds of times slower. "
                    "Enter it with a small number of deals, such as --deals 20."
                )
    return settings
