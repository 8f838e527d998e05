"""Plays what a card's verdict needs: `tuned` screens every card, and `expert` decides the doubtful ones."""

from collections.abc import Collection, Iterator, Mapping, Sequence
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
    FAULTS,
    HARDLY_USED,
    MUST_HAVE,
    NOTHING_MUCH,
    OPEN,
    PROBABLE,
    SELDOM_USED,
    SHOWN,
    UNTAKEN,
    Assessment,
    Ruling,
    assess,
)
from analysis.experiments.card_trial import CardTrial
from analysis.experiments.card_valuation import play_arms
from analysis.experiments.experiment import Experiment
from analysis.experiments.seeds import fresh_seed
from analysis.experiments.settings import Settings
from analysis.experiments.sizes import usual_sizes
from analysis.experiments.trial import Trial
from sim.contract import Card
from sim.games.table import Arm
from sim.inputs.policy_files import load_policy, shipped_policies, strategy_names

EXPERT = "expert"
# A card that the deciding bot uses this many times as much as the other gets a ban from it too.
PRIZED = 1.5
MOST_DOUBLINGS = 4

Cards = Mapping[CardTrial, Sequence[Card]]
Plan = dict[CardTrial, dict[Arm | None, int]]


@dataclass(frozen=True)
class JudgingSizes:
    """Deals at each table."""

    screening: int
    deciding: int
    screening_doublings: int  # of a card's deals, while its verdict is open
    doublings: int
    decides_every_ban: bool = False


SIZES = {
    "quick": JudgingSizes(120, 50, 3, 2),
    "full": JudgingSizes(1000, 300, 3, 2, decides_every_ban=True),
    ("harbour", "quick"): JudgingSizes(600, 250, 2, 1),
    ("harbour", "full"): JudgingSizes(6000, 1500, 2, 2, decides_every_ban=True),
}


def judging_sizes(settings: Settings, scale: float = 1) -> JudgingSizes:
    """`scale` is for a command that judges only a card or two. `--deals` is the most that any arm gets."""
    usual = usual_sizes(settings, SIZES)
    sizes = replace(usual, screening=round(scale * usual.screening), deciding=round(scale * usual.deciding))
    if settings.deals is None:
        return sizes
    doublings = min(((settings.deals - 1) // sizes.deciding).bit_length(), MOST_DOUBLINGS)
    deciding = min(sizes.deciding, settings.deals >> doublings)
    return JudgingSizes(settings.deals, deciding, 0, doublings, sizes.decides_every_ban)


def judge_cards(experiment: Experiment, cards: Cards, sizes: JudgingSizes) -> list[Ruling]:
    """In the order given. A bot that was asked for with `--policy` both screens and decides."""
    experiment.play_each((trial.trial for trial in cards), sizes.screening)
    firsts = [_Case(trial, card) for trial, its_cards in cards.items() for card in its_cards]
    screened = _settle(experiment, firsts, sizes.screening, sizes.screening_doublings)
    deciders = {trial: _decider(experiment, trial) for trial in cards}
    seconds = [
        _Case(deciders[case.trial], case.card, one) for case, one in zip(firsts, screened, strict=True)
    ]
    _play_ordinary(experiment, seconds, sizes.deciding)
    for case in seconds:
        case.narrow_to_doubts(sizes.decides_every_ban)
    decided = _settle(experiment, seconds, sizes.deciding, sizes.doublings)
    idle = [
        (first, second)
        for first, second, one in zip(firsts, seconds, decided, strict=True)
        if DEAD in one.standing(SHOWN, PROBABLE, OPEN)
    ]
    _note_strategies(experiment, idle, sizes.deciding)
    decided = assess([case.evidence() for case in seconds])
    return [
        Ruling(
            before, after, first.bot, second.bot, *(second.bot if own else first.bot for own in second.asks)
        )
        for before, after, first, second in zip(screened, decided, firsts, seconds, strict=True)
    ]


@dataclass(eq=False)
class _Case:
    """A card before one bot. What that bot is not asked is taken from the screening."""

    trial: CardTrial
    card: Card
    screened: Assessment | None = None
    asks: tuple[bool, bool] = (True, True)  # about the ban and the forced visit, and about the deal
    needed_by: tuple[str, ...] = ()

    @property
    def bot(self) -> str:
        return self.trial.trial.lineup[0].name

    def narrow_to_doubts(self, every_ban: bool) -> None:
        assert self.screened is not None
        doubts = {*self.screened.standing(SHOWN, PROBABLE, OPEN), *self.screened.blind_spots}
        on_use, use, rate = False, self.screened.evidence.use, use_rate(self.trial, self.card)
        if use and rate.value >= SELDOM_USED:
            on_use = every_ban or MUST_HAVE in doubts or rate.low > PRIZED * use.rate.value
        elif use:
            # A ban and a forced visit say the same under any bot that hardly visits the card.
            is_given_up = use.rate.value >= SELDOM_USED and rate.low < HARDLY_USED
            on_use = MUST_HAVE in doubts or use.forced.value > 0 or is_given_up
        self.asks = on_use, bool(doubts & {*DEAL_FAULTS, UNTAKEN})

    def arms(self, claims: Collection[str]) -> Iterator[Arm]:
        on_use, on_deal = self.asks
        if self.card.action and on_use:
            is_seldom = use_rate(self.trial, self.card).value < SELDOM_USED
            if MUST_HAVE in claims or (is_seldom and DEAD in claims):
                yield ban_arm(self.trial, self.card)
            if is_seldom and DEAD in claims:
                yield forcing_arm(self.trial, self.card)
        if on_deal and any(fault in claims for fault in DEAL_FAULTS):
            yield from (arm for way in ways_of(self.card) for arm in deal_arms(self.card, way))

    def evidence(self) -> CardEvidence:
        own = read_evidence(self.trial, self.card)
        if self.screened is None:
            return own
        first, (on_use, on_deal), use = self.screened.evidence, self.asks, own.use
        if use and first.use:
            use = use if on_use else replace(first.use, rate=use.rate, per_game=use.per_game)
            use = replace(use, needed_by=self.needed_by)
        return replace(own if on_deal else first, use=use, score=first.score)


def _settle(experiment: Experiment, cases: Sequence[_Case], deals: int, doublings: int) -> list[Assessment]:
    """Plays on, with twice the deals, only for the claims that are still open."""
    unsettled: dict[_Case, Collection[str]] = dict.fromkeys(cases, FAULTS)
    for doubling in range(doublings + 1):
        idle = [case for case, claims in unsettled.items() if DEAD in claims]
        _play_ordinary(experiment, idle, deals << doubling)
        plan: Plan = {}
        for case, claims in unsettled.items():
            plan.setdefault(case.trial, {}).update(dict.fromkeys(case.arms(claims), deals << doubling))
        play_arms(experiment, plan)
        assessed = assess([case.evidence() for case in cases])
        unsettled = {case: one.standing(PROBABLE, OPEN) for case, one in zip(cases, assessed, strict=True)}
    return assessed


def _play_ordinary(experiment: Experiment, cases: Sequence[_Case], deals: int) -> None:
    plan: dict[Trial, dict[Arm | None, int]] = {}
    for case in cases:
        twins = case.trial.table.twins(case.card)
        case.trial.bring_up(twins)
        plan |= case.trial.ordinary_plan(twins, deals)
    experiment.play_all(plan)


def _decider(experiment: Experiment, trial: CardTrial) -> CardTrial:
    """On fresh deals, as it looks at the cards that the first deals picked."""
    settings, table = experiment.settings, trial.table
    if settings.policies or EXPERT not in shipped_policies(table.game):
        return trial
    expert = load_policy(EXPERT, table)
    if expert.network is None:
        return trial
    lineup = (settings.adapt(expert, table),) * table.players
    return CardTrial(table, lineup, fresh_seed(trial.trial.seed, "deciding"))


def _note_strategies(experiment: Experiment, idle: Sequence[tuple[_Case, _Case]], deals: int) -> None:
    """For each card that looks dead, finds the other ways of playing in which it has a part."""
    others = {
        trial: [
            CardTrial(
                trial.table,
                (experiment.settings.shipped(name, trial.table), *trial.trial.lineup[1:]),
                trial.trial.seed,
            )
            for name in strategy_names(trial.table)
        ]
        for trial in dict.fromkeys(first.trial for first, _ in idle)
    }
    cases = {first: [_Case(other, first.card) for other in others[first.trial]] for first, _ in idle}
    _play_ordinary(experiment, [case for its_cases in cases.values() for case in its_cases], deals)
    for first, second in idle:
        screened, seldom = first.evidence(), SELDOM_USED / first.trial.table.players
        users = [case for case in cases[first] if use_rate(case.trial, case.card, "seat_uses").low > seldom]
        pays = screened.use is not None and screened.use.loss_if_used.low > NOTHING_MUCH * screened.tolerance
        second.needed_by = tuple(case.bot for case in [first] * pays + users)
