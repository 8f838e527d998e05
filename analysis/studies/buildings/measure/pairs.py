"""Pairs of cards that are worth more together than apart: a search, and then a check on fresh deals."""

import math
from collections.abc import Sequence
from itertools import combinations

from analysis.experiments.card_trial import LEAD, OWN, USE, lead
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.experiments.trial import Trial
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import discoveries
from analysis.studies.buildings.results import Pair
from sim.contract import Card
from sim.games.table import Arm

CANDIDATES = {"quick": 8, "full": 24}
FINALISTS = {"quick": 3, "full": 10}
FEWEST_FOR_A_NORM = 10


def find_pairs(
    experiment: Experiment, values: Sequence[CardValue], search_deals: int, check_deals: int
) -> list[Pair]:
    """The values are of one table. Cards are given in round 1, when both of any two are sure to be free."""
    candidates = sorted(values, key=_strength, reverse=True)[: CANDIDATES[experiment.settings.depth]]
    pairs = list(combinations((value.card for value in candidates), 2))
    if not pairs:
        return []
    main = values[0].experiments.trial
    search = Trial(main.table, main.lineup, main.seed, measure=lead)
    experiment.play(search, search_deals, [arm for pair in pairs for arm in _arms(*pair)])
    pairs = [pair for pair in pairs if _extra(search, *pair).known]
    pairs.sort(key=lambda pair: _extra(search, *pair).value, reverse=True)
    finalists = pairs[: FINALISTS[experiment.settings.depth]]
    # Any second gift may do less good than the first, or more, whatever the cards.
    usual = average(_extra(search, *pair) for pair in pairs) if len(pairs) >= FEWEST_FOR_A_NORM else 0.0

    check = Trial(main.table, main.lineup, experiment.settings.fresh_seed("pairs"), measure=lead)
    experiment.play(check, check_deals, [arm for pair in finalists for arm in _arms(*pair)])
    extras = {pair: _extra(check, *pair) - usual for pair in finalists if _extra(check, *pair).known}
    found = discoveries({pair: extra.p_value() for pair, extra in extras.items()})
    checked = [
        Pair(
            *pair,
            main.table.players,
            check.effect(_arms(*pair)[0], LEAD),
            extra,
            pair in found and extra.value > 0,
        )
        for pair, extra in extras.items()
    ]
    return sorted(checked, key=lambda pair: pair.extra.value, reverse=True)


def _strength(value: CardValue) -> float:
    """Less its uncertainty, or the cards that seldom come up would be picked by luck."""
    both = value.sides[OWN].imbalance + value.sides[USE].imbalance
    return both.low if both.known else -math.inf


def _arms(first: Card, second: Card) -> tuple[Arm, Arm, Arm]:
    both = Arm("gift", first.id, other=second.id, at_round=1)
    return both, Arm("gift", first.id, at_round=1), Arm("gift", second.id, at_round=1)


def _extra(trial: Trial, first: Card, second: Card) -> Estimate:
    both, one, other = (trial.effect(arm, LEAD) for arm in _arms(first, second))
    return both - one - other
