"""The measures of a card at one table: their names in `findings.csv`, and how each is worked out."""

from collections.abc import Callable
from dataclasses import dataclass

from analysis.experiments.card_roles import DEAL_FAULTS, FAULTS, USE_FAULTS
from analysis.experiments.card_trial import LEAD, OWN, USE
from analysis.experiments.card_values import CardValue, RankedCard
from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.studies.shared.findings import DESCRIPTION, EXPERIMENT
from sim.games.table import Arm


@dataclass(frozen=True)
class Measure:
    of: Callable[[CardValue], Estimate]
    kind: str = EXPERIMENT
    judges: tuple[str, ...] = ()  # the faults whose verdict its row carries


def _described(figure: str, per: str | None = "appeared") -> Measure:
    return Measure(lambda value: value.experiments.in_play(value.card, figure, per), DESCRIPTION)


def _effect(kind: str, field: str) -> Measure:
    return Measure(lambda value: value.experiments.effect(Arm(kind, value.card.id), field))


def _loss(ban: str, field: str = LEAD) -> Measure:
    return Measure(lambda value: value.experiments.loss(value.card, ban, field))


def _imbalance(side: str) -> Measure:
    return Measure(
        lambda value: value.sides[side].imbalance, judges=DEAL_FAULTS if side == OWN else USE_FAULTS
    )


def _bargain(value: CardValue) -> Estimate:
    return UNKNOWN if value.card.cost is None else value.experiments.bargain(value.card)


def _the_rest(value: CardValue) -> Estimate:
    parts = (value.experiments.worth(value.card, part) for part in ("seat_value", "seat_bonus", "seat_fees"))
    return value.worth - sum(parts)


MEASURES = {
    "worth": Measure(lambda value: value.worth, judges=tuple(FAULTS)),
    "win_share": Measure(lambda value: value.win_share, judges=tuple(FAULTS)),
    "lead": _effect("gift", LEAD),
    "fair_price": Measure(lambda value: value.fair_price, judges=DEAL_FAULTS),
    "par_price": Measure(lambda value: value.par_price),
    "bargain": Measure(_bargain),
    "own_imbalance": _imbalance(OWN),
    "use_imbalance": _imbalance(USE),
    "ban_own_loss": _loss("ban_own"),
    "ban_own_win_loss": _loss("ban_own", "win"),
    "ban_use_loss": _loss("ban_use"),
    "ban_use_win_loss": _loss("ban_use", "win"),
    "removal_score_change": _effect("remove", "table_score"),
    "removal_rounds_change": _effect("remove", "rounds"),
    "worth_from_value": _effect("gift", "seat_value"),
    "worth_from_bonus": _effect("gift", "seat_bonus"),
    "worth_from_fees": _effect("gift", "seat_fees"),
    "worth_from_use_and_rest": Measure(_the_rest),
    "extra_own_uses": _effect("gift", "seat_uses"),
    "appeared_share": _described("appeared", per=None),
    "appeared_round": _described("appeared_round"),
    "built_share": _described("built"),
    "bought_share": _described("bought"),
    "gained_round": _described("gained_round", per="gained"),
    "uses": _described("uses"),
    "win_rate_when_owned": _described("owner_wins", per="owned"),
}


def averaged(card: RankedCard, measure: str) -> Estimate:
    """Over the player counts."""
    return card.averaged(MEASURES[measure].of)
