"""Plays and judges the strategy study."""

from analysis.lab.experiment import Experiment
from analysis.studies.shared.findings import frame_of
from analysis.studies.strategies.measure.card_use import card_use, card_use_findings
from analysis.studies.strategies.measure.exploit import exploit_findings, search_for_exploit
from analysis.studies.strategies.measure.habits import habit_findings, play_habits
from analysis.studies.strategies.measure.ladder import ladder_findings, play_ladder
from analysis.studies.strategies.measure.mixed_fields import play_mixed_fields
from analysis.studies.strategies.measure.seat_checks import check_seats, seats_among_experts
from analysis.studies.strategies.measure.self_play import (
    lead_findings,
    play_self,
    score_findings,
    seat_advantage,
    usual_scores,
    win_findings,
)
from analysis.studies.strategies.measure.standings import play_pairings, standings_of
from analysis.studies.strategies.results import TOP, StrategyResults
from analysis.studies.strategies.seat_rows import AS_IT_IS, UNDER_EXPERT
from analysis.studies.strategies.sizes import Sizes


def measure(experiment: Experiment) -> StrategyResults:
    sizes = Sizes(experiment.settings)
    tournaments = play_pairings(experiment, sizes)
    standings = standings_of(tournaments)
    mixed = play_mixed_fields(experiment, sizes, tournaments)
    habits = play_habits(experiment, sizes, tournaments)
    self_play = play_self(experiment, sizes)
    ladder = play_ladder(experiment, sizes)
    searches = [search_for_exploit(experiment, sizes, table) for table in sizes.exploit_tables]
    seats, scores = seat_advantage(self_play), usual_scores(self_play)
    uses = card_use([ladder.rungs[table, TOP] for table in sizes.rollout_tables], self_play)
    experts = seats_among_experts(experiment, sizes)
    by_tuned, by_expert = list(win_findings(seats, AS_IT_IS)), list(win_findings(experts, UNDER_EXPERT))
    checks = check_seats(experiment, sizes, by_expert or by_tuned)
    rows = [
        *standings.edges,
        *standings.shares,
        *standings.pairings,
        *mixed,
        *by_tuned,
        *lead_findings(seats),
        *by_expert,
        *checks,
        *ladder_findings(ladder),
        *score_findings(scores),
        *card_use_findings(uses),
        *exploit_findings(searches),
        *habit_findings(habits),
    ]
    return StrategyResults(
        experiment.settings,
        frame_of(rows),
        standings,
        habits,
        experts or seats,
        scores,
        ladder,
        uses,
        searches,
        experiment.games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )
