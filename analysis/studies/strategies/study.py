"""`portsim study strategies`"""

from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.experiments.tournament import entrants
from analysis.report.document import Report
from analysis.studies.shared.findings import frame_of
from analysis.studies.strategies.card_use import card_use
from analysis.studies.strategies.exploit import exploits
from analysis.studies.strategies.ladder import TOP, ladder, play_ladder
from analysis.studies.strategies.plan import Plan
from analysis.studies.strategies.self_play import play_self, scores, seat_advantage
from analysis.studies.strategies.standings import standings
from sim.errors import InputError
from sim.wording import listed


def check(settings: Settings) -> None:
    tables = Plan(settings).tables
    if not tables:
        raise InputError("--players: strategies need opponents. Add a count of 2 or more.")
    for table in tables:
        policies = entrants(table, settings.policies, settings.only)
        if len(policies) < 2:
            raise InputError("tuned is the only entrant. Add a strategy with --only or --policy.")
        for policy in policies:
            if policy.kind == TOP and settings.deals is None:
                raise InputError(
                    f"--policy {policy.name}: a bot that looks ahead is hundreds of times slower. "
                    "Enter it with a small number of deals, such as --deals 20."
                )


def study(experiment: Experiment) -> Report:
    settings, plan = experiment.settings, Plan(experiment.settings)
    ranking, self_play, rungs = (
        standings(experiment, plan),
        play_self(experiment, plan),
        play_ladder(experiment, plan),
    )
    parts = [
        ranking,
        seat_advantage(self_play),
        ladder(rungs, plan),
        scores(self_play),
        card_use([rungs[table, TOP] for table in plan.rollout_tables], self_play),
        exploits(experiment, plan),
    ]
    players = listed(table.players for table in settings.tables)
    rules = f" Rules: {' '.join(settings.source_flags[1::2])}." if settings.source_flags else ""
    return Report(
        title=f"{settings.definition.title}: strategies",
        subtitle=f"{experiment.games:,} games with {players} players.{rules}",
        notices=[
            *_stand_in_notice(settings),
            *([experiment.unfinished_note()] if experiment.unfinished else []),
        ],
        headlines=[headline for part in parts for headline in part.headlines],
        sections=[section for part in parts for section in part.sections],
        limits=[*(limit for part in parts for limit in part.limits), experiment.unfinished_note()],
        command=settings.command("study", "strategies"),
        findings=frame_of(row for part in parts for row in part.findings),
    )


def _stand_in_notice(settings: Settings) -> list[str]:
    cards = {card.id: card.stand_in for table in settings.tables for card in table.cards}
    if not any(cards.values()):
        return []
    return [
        f"{sum(cards.values())} of the {len(cards)} cards are stand-ins, not the printed cards. With the "
        "printed cards the strategies may rank differently."
    ]
