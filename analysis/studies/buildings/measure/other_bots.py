"""Whether a verdict holds when the studied seat plays another way."""

from collections.abc import Sequence

from analysis.experiments.card_trial import CardTrial
from analysis.experiments.card_valuation import MOST_TOP_UP, play_arms
from analysis.experiments.card_values import CardValue, RankedCard
from analysis.experiments.experiment import Experiment
from analysis.studies.shared.retests import ROLLOUT, Retest, outcome_of
from sim.games.table import Arm


def showcase(card: RankedCard, usual_players: int) -> CardValue:
    """The table at which to look closer: the usual one, unless the verdict is only found elsewhere."""

    def suitability(value: CardValue) -> tuple[bool, bool, int]:
        side = value.sides[card.deciding_side]
        return side.verdict == card.verdict, side.imbalance.known, -abs(value.players - usual_players)

    return max(card.values, key=suitability)


def retest(
    experiment: Experiment,
    cards: Sequence[RankedCard],
    policies: Sequence[str],
    usual_players: int,
    deals: int,
) -> list[Retest]:
    """On fresh deals, as these cards were picked for their results."""
    seed = experiment.settings.fresh_seed("other bots")
    cases = [(card, showcase(card, usual_players), policy) for card in cards for policy in policies]
    trials: dict[tuple[int, str], CardTrial] = {}
    plan: dict[CardTrial, dict[Arm | None, int]] = {}
    for card, value, policy in cases:
        main = value.experiments.trial
        if (value.players, policy) not in trials:
            lineup = (experiment.settings.shipped(policy, main.table), *main.lineup[1:])
            trials[value.players, policy] = CardTrial(main.table, lineup, seed)
        experiments = trials[value.players, policy]
        experiments.bring_up([value.card])
        arms = experiments.edge_arms(value.card, card.deciding_side)
        plan.setdefault(experiments, {}).update(
            dict.fromkeys(arms, deals if policy == ROLLOUT else _enough(value, deals))
        )
    play_arms(experiment, plan)

    def result(card: RankedCard, value: CardValue, policy: str) -> Retest:
        side = card.deciding_side
        imbalance = trials[value.players, policy].edge(value.card, side) - value.sides[side].par
        outcome = outcome_of(card.verdict, imbalance, value.tolerance)
        return Retest(card.card.id, value.players, policy, imbalance, outcome)

    return [result(*case) for case in cases]


def appearances(value: CardValue, deals: int) -> float:
    """How many of so many deals the card should come up in."""
    gift = Arm("gift", value.card.id)
    return deals * value.experiments.trial_of(gift).due_share(gift).value


def _enough(value: CardValue, deals: int) -> int:
    return deals * (MOST_TOP_UP if appearances(value, deals) < deals / 4 else 1)
