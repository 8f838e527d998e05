"""Plays each gift on one set of deals, and confirms on deals that the search has not seen."""

import math
from typing import Any

from numpy.typing import NDArray

from analysis.lab.experiment import Experiment
from analysis.lab.settings import MIN_DEALS, Settings
from analysis.lab.trial import BASELINE, Trial
from analysis.studies.balance_seats.gifts import Gift
from analysis.studies.balance_seats.results import TOLERANCE, Outcome, Shares
from analysis.studies.balance_seats.search import Stock, search
from analysis.studies.shared.probe import main_deals
from analysis.studies.shared.seat_goods import goods_shape, money_good
from sim.contract import Rulebook
from sim.games.table import Table
from sim.inputs.departures import SEATS
from sim.inputs.variants import apply_variant
from sim.play.batch import Batch, Results

USUAL_DEALS = 8000  # at each player count, for a gift that stays promising
FIRST_LOOK, CONFIRMING = 1 / 16, 2  # of those deals
MOST_TRIES = 240  # shared among the player counts
MOST_CONFIRMATIONS = 5
MOST_OF_A_GOOD = 12  # for one seat


def measure(experiment: Experiment) -> Outcome:
    """Among experts: a weaker bot makes less of a gift, and so would ask for too much."""
    settings, tables = experiment.settings.among_experts(), experiment.settings.tables
    deals = main_deals(experiment, tables[0], USUAL_DEALS)
    return even_out(experiment, settings, deals, MOST_TRIES // len(tables))


def even_out(experiment: Experiment, settings: Settings, deals: int, most_tries: int) -> Outcome:
    """For the player counts and the bot of `settings`."""
    seats = settings.tables[-1].players
    start = _Games(experiment, settings, Gift.stated_in(settings.rulebook, seats), settings.seed).shares(
        deals
    )
    if start.is_even or start.margin / math.sqrt(CONFIRMING) >= TOLERANCE:
        return Outcome(start)

    def judge(gift: Gift) -> Shares:
        return (
            start
            if gift == start.gift
            else _Games(experiment, settings, gift, settings.seed).until_clear(deals)
        )

    tries: list[Shares] = []
    checks: list[Shares] = []
    for shares in search(seats, _stock(settings.rulebook), judge, most_tries):
        tries.append(shares)
        if shares.is_even or (shares.deals == deals and _would_be_confirmed(shares)):
            seed = settings.fresh_seed(f"confirmation {len(checks)}")
            checks.append(_Games(experiment, settings, shares.gift, seed).shares(CONFIRMING * deals))
            if checks[-1].is_even or len(checks) == MOST_CONFIRMATIONS:
                break
    return Outcome(start, len(tries), min(tries, key=lambda shares: shares.distance(1)), checks)


def _would_be_confirmed(shares: Shares) -> bool:
    """If the fresh deals, with their narrower intervals, gave the same shares."""
    return shares.distance(1 / math.sqrt(CONFIRMING)) <= TOLERANCE


def _stock(rulebook: Rulebook) -> Stock:
    shape = goods_shape(rulebook)
    return Stock(shape.keys, money_good(rulebook), int(min(shape.item.high or math.inf, MOST_OF_A_GOOD)))


class _Games:
    """One gift at every player count. Games once played are kept."""

    def __init__(self, experiment: Experiment, settings: Settings, gift: Gift, seed: int) -> None:
        rulebook = apply_variant(settings.rulebook, gift.as_variant(settings.rulebook), SEATS)
        self._experiment, self._gift = experiment, gift
        self._trials = {
            table.players: Trial(Table(rulebook, table.players), settings.lineup(table), seed, describe=_wins)
            for table in settings.tables
        }

    def shares(self, deals: int) -> Shares:
        self._experiment.play_all({trial: {BASELINE: deals} for trial in self._trials.values()})
        by_count = {
            players: [trial.described("wins", seat, is_share=True) for seat in range(players)]
            for players, trial in self._trials.items()
        }
        return Shares(self._gift, by_count, deals)

    def until_clear(self, most: int) -> Shares:
        """The deals double until the gift is shown to be even, or too far out to be confirmed."""
        shares = self.shares(max(math.ceil(FIRST_LOOK * most), MIN_DEALS))
        while shares.deals < most and not shares.is_even:
            confirming = math.sqrt(shares.deals / (CONFIRMING * most))  # that interval, as a share of this
            if shares.distance(confirming - 1) > TOLERANCE:
                break
            shares = self.shares(min(2 * shares.deals, most))
        return shares


def _wins(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"wins": results.seats[0].T["win"]}
