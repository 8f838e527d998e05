"""Plays what a card's verdict needs: `tuned` screens every card, and `expert` decides the doubtful ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.experiments.card_evidence import (
    CardEvidence,
    ban_arm,
    deal_arms,
    forcing_arm,
    read_evidence,
    use_rate,
    ways_of,
)
from analysis.experiments.card_roles import (
    DEAD,
    DEAL_FAULTS,
    HARDLY_USED,
    NOTHING_MUCH,
    OPEN,
    PROBABLE,
    RULED_OUT,
    SELDOM_USED,
    UNTAKEN,
    UNUSED,
    USE_FAULTS,
    Assessment,
    Ruling,
    assess,
    tolerance_of,
)
from analysis.experiments.card_trial import CardTrial
from analysis.experiments.card_valuation import play_arms
from analysis.experiments.experiment import Experiment
from analysis.experiments.seeds import fresh_seed
from analysis.experiments.settings import Settings
from analysis.experiments.trial import Trial
from sim.contract import Card
from sim.games.table import Arm
from sim.inputs.policy_files import load_policy, shipped_policies, strategy_names

EXPERT = "expert"
# A card that the deciding bot uses this many times as much as the other gets a ban from it too.
PRIZED = 1.5

Cards = Mapping[CardTrial, Sequence[Card]]
Plan = dict[CardTrial, dict[Arm | None, int]]


@dataclass(frozen=True)
class JudgingSizes:
    """Deals at each table."""

    screening: int
    deciding: int
    doublings: int = 0  # of a card's deals, while its verdict is open
    decides_every_ban: bool = False


SIZES = {
    "quick": JudgingSizes(160, 60, 2),
    "full": JudgingSizes(1500, 400, 2, decides_every_ban=True),
    ("harbour", "quick"): JudgingSizes(1000, 300, 1),
    ("harbour", "full"): JudgingSizes(10_000, 2000, 2, decides_every_ban=True),
}


def judging_sizes(settings: Settings, scale: float = 1) -> JudgingSizes:
    """`scale` is for a command that judges only a card or two. `--deals` is the most that any arm gets."""
    usual = SIZES.get((settings.rulebook.game, settings.depth), SIZES[settings.depth])
    sizes = replace(usual, screening=round(scale * usual.screening), deciding=round(scale * usual.deciding))
    if settings.deals is None:
        return sizes
    deciding = min(settings.deals, sizes.deciding)
    doublings = (settings.deals // deciding).bit_length() - 1
    return replace(sizes, screening=settings.deals, deciding=deciding, doublings=doublings)


def judge_cards(experiment: Experiment, cards: Cards, sizes: JudgingSizes) -> list[Ruling]:
    """In the order given. A bot that was asked for with `--policy` both screens and decides."""
    cases = [(trial, card) for trial, its_cards in cards.items() for card in its_cards]
    screened = screen(experiment, cards, sizes.screening)
    deciders = {trial: _decider(experiment, trial) for trial in cards}
    _play_ordinary(experiment, {deciders[trial]: cards[trial] for trial in cards}, sizes.deciding)
    doubts = [
        _Doubt(trial, deciders[trial], first, sizes.decides_every_ban)
        for (trial, _), first in zip(cases, screened, strict=True)
    ]
    unsettled = doubts
    for doubling in range(sizes.doublings + 1):
        _play(experiment, unsettled, sizes.deciding * 2**doubling)
        decided = assess([doubt.evidence() for doubt in doubts])
        unsettled = [doubt for doubt, one in zip(doubts, decided, strict=True) if doubt.stays_open(one)]
    needs = _strategies_needing(experiment, doubts, decided, sizes.deciding)
    decided = assess([doubt.evidence(needs.get(doubt, ())) for doubt in doubts])
    return [doubt.ruling(one) for doubt, one in zip(doubts, decided, strict=True)]


def screen(experiment: Experiment, cards: Cards, deals: int) -> list[Assessment]:
    """By the trials' own bot alone."""
    _play_ordinary(experiment, cards, deals)
    plan: Plan = {trial: {} for trial in cards}
    for trial, its_cards in cards.items():
        for card in its_cards:
            arms = [arm for way in ways_of(card) for arm in deal_arms(card, way)]
            plan[trial] |= dict.fromkeys([*arms, *_use_arms(trial, card)], deals)
    play_arms(experiment, plan)
    return assess([read_evidence(trial, card) for trial, its_cards in cards.items() for card in its_cards])


def _use_arms(trial: CardTrial, card: Card) -> list[Arm]:
    if not card.action:
        return []
    return [ban_arm(trial, card), *[forcing_arm(trial, card)] * (use_rate(trial, card).value < SELDOM_USED)]


def _play_ordinary(experiment: Experiment, cards: Cards, deals: int) -> None:
    plan: dict[Trial, dict[Arm | None, int]] = {}
    for trial, its_cards in cards.items():
        twins = [twin for card in its_cards for twin in trial.table.twins(card)]
        trial.bring_up(twins)
        plan |= trial.ordinary_plan(twins, deals)
    experiment.play_all(plan)


def _decider(experiment: Experiment, trial: CardTrial) -> CardTrial:
    """On fresh deals, as it looks at the cards that the first deals picked."""
    settings, table = experiment.settings, trial.table
    if settings.policies or EXPERT not in shipped_policies(table.game):
        return trial
    expert = load_policy(EXPERT, table)
    if expert.network is None:
        return trial
    lineup = (settings.adapt(expert, table.players),) * table.players
    return trial.beside(lineup, fresh_seed(trial.trial.seed, "deciding"))


class _Doubt:
    """What the screening leaves for the deciding bot to play."""

    def __init__(self, first: CardTrial, trial: CardTrial, screened: Assessment, every_ban: bool) -> None:
        self.first, self.trial, self.screened, self.card = first, trial, screened, screened.evidence.card
        use, rate = screened.evidence.use, use_rate(trial, self.card)
        is_prized = use is not None and rate.low > max(PRIZED * use.rate.value, SELDOM_USED)
        self.on_use = use is not None and (
            every_ban or is_prized or not rate.low > HARDLY_USED or _is_doubtful(screened, USE_FAULTS, UNUSED)
        )
        self.on_deal = _is_doubtful(screened, DEAL_FAULTS, UNTAKEN)
        self.plays_use, self.plays_deal = self.on_use, self.on_deal

    def arms(self) -> Iterator[Arm]:
        if self.plays_use:
            yield from _use_arms(self.trial, self.card)
        if self.plays_deal and (deal := read_evidence(self.trial, self.card).deal):
            is_taken = deal.taken.value > 0
            for way in [deal.way] if is_taken else ways_of(self.card):
                yield from deal_arms(self.card, way)

    def stays_open(self, decided: Assessment) -> bool:
        unsettled = set(decided.standing(OPEN, PROBABLE))
        self.plays_use = self.on_use and bool(unsettled & set(USE_FAULTS))
        self.plays_deal = self.on_deal and bool(unsettled & set(DEAL_FAULTS))
        return self.plays_use or self.plays_deal

    def evidence(self, needed_by: tuple[str, ...] = ()) -> CardEvidence:
        first, own = self.screened.evidence, read_evidence(self.trial, self.card)
        use = own.use
        if use and first.use:
            use = use if self.on_use else replace(first.use, rate=use.rate, per_game=use.per_game)
            use = replace(use, needed_by=needed_by)
        return replace(own if self.on_deal else first, use=use)

    def ruling(self, decided: Assessment) -> Ruling:
        first, second = (trial.trial.lineup[0].name for trial in (self.first, self.trial))
        bots = (second if is_decided else first for is_decided in (self.on_use, self.on_deal))
        return Ruling(self.screened, decided, first, second, *bots)


def _is_doubtful(screened: Assessment, faults: Sequence[str], blind_spot: str) -> bool:
    is_suspect = any(screened.claims.get(fault, RULED_OUT) != RULED_OUT for fault in faults)
    return is_suspect or blind_spot in screened.blind_spots


def _play(experiment: Experiment, doubts: Sequence[_Doubt], deals: int) -> None:
    plan: Plan = {}
    for doubt in doubts:
        plan.setdefault(doubt.trial, {}).update(dict.fromkeys(doubt.arms(), deals))
    play_arms(experiment, plan)


def _strategies_needing(
    experiment: Experiment, doubts: Sequence[_Doubt], decided: Sequence[Assessment], deals: int
) -> dict[_Doubt, tuple[str, ...]]:
    """For each card that looks dead, the other ways of playing in which it has a part."""
    idle = [
        doubt
        for doubt, one in zip(doubts, decided, strict=True)
        if one.claims.get(DEAD, RULED_OUT) != RULED_OUT
    ]
    trials: dict[tuple[CardTrial, str], CardTrial] = {}
    cards: dict[CardTrial, list[Card]] = {}
    for doubt in idle:
        main = doubt.first.trial
        for name in strategy_names(main.table):
            if (doubt.first, name) not in trials:
                lineup = (load_policy(name, main.table), *main.lineup[1:])
                trials[doubt.first, name] = doubt.first.beside(lineup, main.seed)
            cards.setdefault(trials[doubt.first, name], []).append(doubt.card)
    _play_ordinary(experiment, cards, deals)

    def needing(doubt: _Doubt) -> Iterator[str]:
        first, table = doubt.screened.evidence, doubt.first.table
        if first.use and first.use.loss_if_used.low > NOTHING_MUCH * tolerance_of(first):
            yield doubt.first.trial.lineup[0].name
        for name in strategy_names(table):
            if use_rate(trials[doubt.first, name], doubt.card, "seat_uses").low > SELDOM_USED / table.players:
                yield name

    return {doubt: tuple(needing(doubt)) for doubt in idle}
