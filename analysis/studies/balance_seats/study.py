"""Checks what `balance` is asked about the seats, measures, and writes."""

from analysis.lab.experiment import Experiment
from analysis.lab.settings import Settings
from analysis.report.card_export.toml_export import variant_toml
from analysis.studies.balance_seats.measure import measure
from analysis.studies.balance_seats.write import gift_sentence, write
from analysis.studies.shared.fix_file import Advice, Fix
from analysis.studies.shared.seat_goods import GOODS, seat_keys
from sim.contract import Rulebook
from sim.errors import InputError
from sim.inputs.departures import SEATS
from sim.inputs.rulebooks import load_rulebook


def check(settings: Settings) -> None:
    seat_keys(settings.rulebook)
    if settings.tables[0].players == 1:
        raise InputError("--players 1: a lone player has no seat to be even with. Give counts from 2 up.")


def study(experiment: Experiment, edited: Rulebook) -> Advice:
    """The fix is made to `edited`."""
    outcome, fix = measure(experiment), None
    if outcome.confirmed:
        gift = outcome.confirmed.gift
        seats = gift.as_variant(edited)[SEATS]
        fix = Fix(
            gift_sentence(edited, gift),
            {(SEATS, seat, GOODS): entry[GOODS] for seat, entry in seats.items()},
            variant_toml(load_rulebook(edited.game), edited),
        )
    return Advice(list(write(outcome, experiment.settings.among_experts())), fix, outcome.needs_no_change)
