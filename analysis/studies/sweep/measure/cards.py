"""Judges the watched card at each value."""

from collections.abc import Mapping

from analysis.lab.card_valuation import Request, value_cards
from analysis.lab.experiment import Experiment
from analysis.studies.shared.card_lookup import card_at
from analysis.studies.shared.card_rulings import judged_cards
from analysis.studies.shared.judged_cards import JudgedCard
from analysis.studies.shared.probe import Probe
from sim.games.table import Arm

PAR = 2  # times the deals, as its error is in every point of the curve
SCALE = 2  # times the building study's deals, at each value


def watched_card(
    experiment: Experiment, now: Probe, probes: Mapping[float, Probe], card_id: str, deals: int
) -> dict[float, JudgedCard]:
    """Par is measured once, under the rules as they stand, so that the curve shows the card alone."""
    card, top_up = card_at(now.table, card_id), experiment.settings.deals is None
    if card is None:
        return {}
    earlier = value_cards(experiment, [Request(now.cards, [card])], PAR * deals, top_up=top_up)
    requests = {
        # A card that gains or loses its price is judged another way, against another par.
        x: Request(probe.cards, [new], against=earlier if (new.cost is None) == (card.cost is None) else ())
        for x, probe in probes.items()
        if (new := card_at(probe.table, card_id))
    }
    # As many deals as the card needed, if it seldom comes up.
    values = value_cards(experiment, list(requests.values()), now.cards.played(Arm("gift", card_id)) // PAR)
    return {x: judged_cards(experiment, [value], SCALE)[0] for x, value in zip(requests, values, strict=True)}
