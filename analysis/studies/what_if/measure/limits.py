"""Holds one side of a comparison against the limits, as `balance-check` does."""

import math
from collections.abc import Iterator, Sequence

from analysis.lab.card_trial import OWN, USE
from analysis.lab.card_values import CardValue
from analysis.stats.estimates import Estimate
from analysis.studies.balance_check.limits import CardLimits, Limits
from analysis.studies.balance_check.measure import allowed_from_par, outcomes_of, table_checks
from analysis.studies.balance_check.results import Check
from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.gauges import CARD, Gauge
from analysis.studies.shared.judged_cards import JudgedCard
from analysis.studies.shared.probe import Probe


def held_to_limits(
    limits: Limits | None, probes: Sequence[Probe], cards: Sequence[JudgedCard]
) -> dict[Check, str]:
    if limits is None:
        return {}
    checks = [check for probe in probes for check in table_checks(probe, limits.at(probe.table.players))]
    checks += [check for card in cards for check in _card_checks(card.value, limits.cards)]
    return outcomes_of(checks)


def _card_checks(value: CardValue, limits: CardLimits) -> Iterator[Check]:
    for side, limit in ((OWN, limits.to_own), (USE, limits.to_use)):
        imbalance = value.sides[side].imbalance
        if limit is not None and imbalance.known and value.card.id not in limits.exempt:
            gauge = Gauge(CARD, value.card.id, f"{side}_imbalance", value.card.name)
            yield Check(gauge, value.players, imbalance, allowed_from_par([value], side, limit))


def limit_row(check: Check, outcome: str, suffix: str) -> Row:
    """Its estimate is the nearer limit, and its interval all that is allowed."""
    nearer = min(check.allowed, key=lambda end: abs(end - check.estimate.value))
    low, high = (min(end, check.estimate.bounds[1]) if math.isfinite(end) else None for end in check.allowed)
    measure = f"{check.gauge.measure}_limit{suffix}"
    row = finding(check.gauge.subject, check.players, measure, Estimate.exact(nearer), outcome)
    return row | {"low": low, "high": high, "deals": check.estimate.deals}
