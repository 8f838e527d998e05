"""What seat advantage hangs on, and what evens it out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate
from analysis.studies.balance_seats.measure import even_out
from analysis.studies.shared.findings import Row, finding, share_finding
from analysis.studies.strategies import seat_rows
from analysis.studies.strategies.measure.self_play import seat_advantage, self_play_trial, win_findings
from analysis.studies.strategies.readings import other_reading
from analysis.studies.strategies.results import Seat, SeatResult
from analysis.studies.strategies.sizes import Sizes
from sim.contract import Rulebook
from sim.games.table import Table
from sim.inputs.departures import SEATS
from sim.inputs.variants import apply_variant


def seats_among_experts(experiment: Experiment, sizes: Sizes) -> dict[Seat, SeatResult]:
    """Empty if the game has no such bot."""
    settings = _judging(experiment)
    return _seats_under(experiment, sizes, settings.rulebook) if settings.policies else {}


def check_seats(experiment: Experiment, sizes: Sizes, seats: Sequence[Row]) -> list[Row]:
    """`seats` are their shares of the wins as the game stands."""
    reread = list(_under_other_reading(experiment, sizes))
    unfair = [row["players"] for row in seat_rows.unfair_seats(seats)]
    searched = [
        players for players in unfair[: sizes.gift_tables] if not seat_rows.is_evened_out(reread, players)
    ]
    gifts = [row for players in sorted(searched) for row in _with_goods(experiment, sizes, players)]
    return [*reread, *gifts]


def _judging(experiment: Experiment) -> Settings:
    """This study's own policies are entrants, and judge no seat."""
    return replace(experiment.settings, policies=()).among_experts()


def _seats_under(experiment: Experiment, sizes: Sizes, rulebook: Rulebook) -> dict[Seat, SeatResult]:
    settings = _judging(experiment)
    tables = [Table(rulebook, table.players) for table in sizes.tables]
    trials = [self_play_trial(table, settings.lineup(table)[0], settings.seed) for table in tables]
    experiment.play_each(trials, sizes.expert_deals())
    return seat_advantage(trials)


def _under_other_reading(experiment: Experiment, sizes: Sizes) -> Iterator[Row]:
    settings = experiment.settings
    if reading := other_reading(settings.rulebook):
        rulebook = apply_variant(settings.rulebook, {"options": {reading.option: reading.is_on}}, "--option")
        for row in win_findings(_seats_under(experiment, sizes, rulebook), seat_rows.OTHER_READING):
            yield row | {"change": reading.words}


def _with_goods(experiment: Experiment, sizes: Sizes, players: int) -> Iterator[Row]:
    settings = replace(_judging(experiment), players=(players,))
    if not hasattr(settings.rulebook, SEATS):
        return
    outcome = even_out(experiment, settings, sizes.gift_deals(), sizes.gift_tries)
    verdict = seat_rows.CONFIRMED if outcome.confirmed else seat_rows.NONE_FOUND
    yield finding(SEATS, players, seat_rows.GIFTS_TRIED, Estimate.exact(outcome.tries), verdict)
    if shares := outcome.confirmed:
        goods = shares.gift.in_words(settings.rulebook)
        change = (
            f"replace the seats' extra goods with {goods}"
            if outcome.start.gift.size
            else f"add {goods} at setup"
        )
        change = change if shares.gift.size else "drop the seats' extra goods"
        for seat, wins in enumerate(shares.by_count[players]):
            row = share_finding(f"seat_{seat}", players, seat_rows.WITH_GOODS, wins, verdict)
            yield row | {"change": change}
