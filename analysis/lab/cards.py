"""The one judge of a card: what it is worth, whether it is worth getting, and what part its action plays.

`docs/studies.md` explains the experiments and the bars. No verdict is an average over player counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.lab import sizes
from analysis.lab.card_metrics import CardTrials
from analysis.lab.findings import Finding, Measure
from analysis.lab.judged import CardAtTable, about_card, settle_cards
from analysis.lab.metrics import Metric, joined
from analysis.lab.questions import Lab, Question
from analysis.lab.roles import CORE, DEAD, HEALTHY, MUST_HAVE, NICHE, NO_ACTION, shown_role
from analysis.lab.sizes import Size, rarity_of
from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.verdicts import (
    FAIR,
    TOO_FEW_DEALS,
    TOO_STRONG,
    TOO_WEAK,
    UNDECIDED,
    Belief,
    Scale,
    Verdict,
)
from sim.contract import Card
from sim.games.table import Table

BARGAIN, BAD_DEAL = "too good a deal", "bad deal"
FAULTS = {MUST_HAVE: TOO_STRONG, BARGAIN: TOO_STRONG, DEAD: TOO_WEAK, BAD_DEAL: TOO_WEAK}  # gravest first
BLIND_SPOT = "blind spot"
BELOW, ABOVE = "below the bar", "above the bar"

KEPT_WINS = 1 / 3  # of an even share: a seat that keeps less is out of the game
SOLO_LOSS = 0.15  # and alone, one that loses this share of its score
SELDOM_USED, HARDLY_USED = 1 / 12, 1 / 60  # visits for each round in which a card is open
BARGAIN_BAR, WELL_WORTH_IT, NOTHING_MUCH = 3, 2 / 3, 1 / 3  # in tolerances
CORE_LEEWAY = 2  # the game is built round when a firm, a wharf or a ship is worth taking
OFTEN, HARDLY_EVER = 1 / 4, 1 / 10  # shares of a card's games
RARE = 8  # a card that comes up only once in so many games gets one doubling less, as each costs so much
ORDINARY_RARITY = 8  # ordinary games serve all cards, of which some come up only once in so many

APPEARED_SHARE = Measure("appeared_share", "Games in which it comes up", "share", is_description=True)
GAINED_SHARE = Measure("gained_share", "Games in which a player gains it", "share", is_description=True)
CAME_IN_TIME = Measure(
    "came_in_time_share", "Comes up with four rounds to come", "share", is_description=True
)
GAINED_IN_TIME = Measure(
    "gained_in_time_share",
    "Gained before the last rounds",
    "share",
    is_description=True,
    meaning="Gained before the last two rounds, if it came up in time",
)
VISITS_PER_ROUND = Measure(
    "visits_per_round",
    "Visits in a round",
    "number",
    digits=2,
    is_description=True,
    meaning="Visits for each open round, to the most visited card with its action",
)
VISITS_PER_GAME = Measure("visits_per_game", "Visits in a game", "number", digits=1, is_description=True)
WORTH = Measure("worth", "Score that its gift adds", signed=True)
CASH_VALUE = Measure("fair_price", "Cash value", "money")
GAIN = Measure("gain_when_taken", "Adds when taken", signed=True)
BAN_LOSS = Measure("action_ban_loss", "Lead lost by a player who may not use it")
BANNED_WINS = Measure("banned_win_share", "Wins of a player who may not use it", "share")
FORCED_VISIT = Measure("forced_visit_gain", "Lead gained by a forced visit, where possible", signed=True)
FORCED_VISIT_PER_GAME = Measure(
    "forced_visit_gain_per_game", "Lead gained by a forced visit, over all its games", signed=True
)
NUDGE_GAIN = Measure("nudge_gain", "Lead gained by a player who is keen to get it", signed=True, digits=1)
GAINED_WHEN_NUDGED = Measure("nudged_share", "A player who is keen to get it does so in time", "share")
WORTH_GETTING = replace(GAIN, name="gain_against_tolerance")  # the same figure, against its other bar


@dataclass(eq=False)
class Judgement(CardAtTable):
    """A card at one table."""

    usual_score: float
    tolerance: float
    is_undersold: bool = False  # the bot got clearly less from it than a sale brings

    def _is(self, measure: Measure, word: str) -> Belief:
        return Belief.that(self[measure].verdict, word)

    @property
    def is_core(self) -> bool:
        return any(twin.is_core for twin in self.trials.table.twins(self.card))

    @property
    def comes_up(self) -> bool:
        return self[APPEARED_SHARE].value > 0

    @property
    def rarity(self) -> int:
        return rarity_of(self[APPEARED_SHARE].value)

    @property
    def is_seldom_used(self) -> bool:
        return self[VISITS_PER_ROUND].value < SELDOM_USED

    @property
    def is_idle(self) -> Belief:
        """Hardly anyone visits it, and they are right."""
        excuse = max(self._is(BAN_LOSS, ABOVE), self._is(FORCED_VISIT_PER_GAME, ABOVE))
        return min(self._is(VISITS_PER_ROUND, BELOW), -excuse)

    @property
    def is_worth_getting(self) -> Belief:
        return min(self._is(GAINED_SHARE, ABOVE), self._is(WORTH_GETTING, ABOVE))

    @property
    def is_passed_over(self) -> Belief:
        """It comes up in time, and players leave it, for good or until the last rounds."""
        return min(self._is(CAME_IN_TIME, ABOVE), self._is(GAINED_IN_TIME, BELOW))

    @cached_property
    def beliefs(self) -> dict[str, Belief]:
        """In each fault, gravest first."""
        needed = self._is(BAN_LOSS, ABOVE) if self.players == 1 else self._is(BANNED_WINS, BELOW)
        not_even_so = max(self._is(NUDGE_GAIN, BELOW), self._is(GAINED_WHEN_NUDGED, BELOW))
        return {
            MUST_HAVE: Belief.NO if self.is_seldom_used else needed,
            BARGAIN: min(self._is(GAINED_SHARE, ABOVE), self._is(GAIN, ABOVE)),
            DEAD: min(self.is_idle, -self.is_worth_getting),
            BAD_DEAL: min(self.is_passed_over, not_even_so),
        }

    @property
    def faults(self) -> list[Verdict]:
        """The sure ones first, then the probable."""
        faults = [
            Verdict(fault, belief is Belief.YES) for fault, belief in self.beliefs.items() if belief > 0
        ]
        return sorted(faults, key=lambda fault: not fault.is_sure)

    def evidence_for(self, fault: str) -> Finding:
        """The figure that shows it."""
        needed = BAN_LOSS if self.players == 1 else BANNED_WINS
        return self[
            {MUST_HAVE: needed, BARGAIN: GAIN, DEAD: VISITS_PER_ROUND, BAD_DEAL: GAINED_IN_TIME}[fault]
        ]

    @property
    def role(self) -> Verdict:
        if not self.card.action or self.is_core:
            return Verdict(CORE if self.card.action else NO_ACTION)
        often = Scale((NICHE, HEALTHY), (SELDOM_USED,)).judge(self[VISITS_PER_ROUND].estimate)
        extremes = {MUST_HAVE: self.beliefs[MUST_HAVE], DEAD: self.is_idle}
        role, belief = max(extremes.items(), key=lambda extreme: extreme[1])
        if belief > 0:
            return Verdict(role, belief is Belief.YES)
        return replace(often, is_sure=often.is_sure and belief is Belief.NO)

    @property
    def role_as_shown(self) -> Verdict:
        faults = {fault.word: fault.is_sure for fault in self.faults}
        return Verdict(*shown_role(self.role.word, self.role.is_sure, faults))

    @property
    def verdict(self) -> Verdict:
        if self.faults:
            return replace(self.faults[0], word=FAULTS[self.faults[0].word])
        if not self.comes_up or self[GAINED_SHARE].verdict == UNDECIDED:
            return UNDECIDED
        return Verdict(FAIR, max(self.beliefs.values()) is Belief.NO)

    @property
    def blind_spots(self) -> list[str]:
        """Moves that clearly pay, and that the bot seldom makes. They are its fault, and not the card's."""
        return list(self._blind_spot_evidence)

    @property
    def _blind_spot_evidence(self) -> dict[str, Finding]:
        moves = {"visiting it": self[FORCED_VISIT_PER_GAME], "gaining it": self[NUDGE_GAIN]}
        spots = {move: gain for move, gain in moves.items() if gain.is_surely(ABOVE)}
        if self.is_undersold:
            spots["selling it"] = self[CASH_VALUE]
        return spots

    def findings(self) -> list[Finding]:
        """`worth` carries the verdict and the role. The row that shows a fault or a blind spot names it."""
        role, shown = self.role, dict.fromkeys(self._blind_spot_evidence.values(), Verdict(BLIND_SPOT))
        shown |= {self.evidence_for(fault.word): fault for fault in self.faults}
        about = about_card(self.card)
        roles = {"role": role.word} if role.is_sure else {"role": "unclear", "probable_role": role.word}
        about |= dict.fromkeys(("probable_role", "finding", "sure"))
        rows = [replace(self[WORTH], verdict=self.verdict, more=about | roles)]
        for measure, one in self.found.items():
            if measure not in (WORTH, WORTH_GETTING):
                fault = {"finding": shown[one].word, "sure": shown[one].is_sure} if one in shown else {}
                rows.append(
                    replace(one, verdict=self.verdict if measure is CASH_VALUE else None, more=about | fault)
                )
        return rows

    def ask(
        self, measure: Measure, metric: Metric, size: Size, bar: float | None = None, rarity: int = 0
    ) -> Question:
        scale = None if bar is None else Scale((BELOW, ABOVE), (bar,))
        if self.rarity >= RARE:
            size = replace(size, doublings=max(size.doublings - 1, 0))
        rarity, has_target = rarity or self.rarity, measure in (WORTH, CASH_VALUE, GAIN)
        return Question(
            measure, self.card.id, metric, size, scale=scale, rarity=rarity, has_target=has_target
        )


def judge_cards(
    lab: Lab,
    cards: Mapping[Table, Sequence[Card]],
    seed: int | None = None,
    with_values: bool = True,
    scale: float = 1,
) -> list[Judgement]:
    """In the order given. A card's figures are the same whichever others are judged with it.

    `scale` multiplies the deals. No verdict rests on the cash value, which `with_values` adds.
    """
    judged = []
    for table, its_cards in cards.items():
        if its_cards:
            trials = CardTrials(
                table, lab.settings.lineup(table), lab.settings.seed if seed is None else seed
            )
            usual_score, tolerance = lab.usual_score(table), lab.tolerance(table)
            judged += [Judgement(card, trials, usual_score, tolerance) for card in its_cards]
    settle_cards(lab, judged, [_ordinary_play], scale)
    in_play = [one for one in judged if one.comes_up]
    settle_cards(lab, in_play, [_its_action, _getting_it, *([_its_value] if with_values else [])], scale)
    for one in in_play:
        _hold_to_resale(one)
    return judged


def _ordinary_play(one: Judgement) -> Iterator[Question]:
    card, in_play = one.card, one.trials.in_play
    figures: list[tuple[Measure, Metric, float | None]] = [
        (APPEARED_SHARE, in_play(card, "appeared", per=None), None),
        (GAINED_SHARE, in_play(card, "gained"), OFTEN),
        (CAME_IN_TIME, in_play(card, "came_in_time"), OFTEN),
        (GAINED_IN_TIME, in_play(card, "gained_in_time", per="came_in_time"), HARDLY_EVER),
    ]
    if card.action:
        figures.append((VISITS_PER_GAME, in_play(card, "uses"), None))
        figures.append(
            (VISITS_PER_ROUND, one.trials.visits_per_round(card), None if one.is_core else HARDLY_USED)
        )
    return (one.ask(measure, metric, sizes.VISITS, bar, ORDINARY_RARITY) for measure, metric, bar in figures)


def _its_action(one: Judgement) -> Iterator[Question]:
    if not one.card.action:
        return
    card, trials, little = one.card, one.trials, NOTHING_MUCH * one.tolerance
    ban, loss_bar, wins_bar = trials.ban(card, one.is_seldom_used), None, None
    if Belief.that(one[VISITS_PER_ROUND].verdict, BELOW) is not Belief.NO:
        yield one.ask(FORCED_VISIT, trials.forced_visit(card, per="due"), sizes.FORCED_MOVE)
        yield one.ask(
            FORCED_VISIT_PER_GAME, trials.forced_visit(card, per="in_play"), sizes.FORCED_MOVE, little
        )
        loss_bar = little
    elif not (one.is_core or one.is_seldom_used):
        loss_bar = SOLO_LOSS * one.usual_score if one.players == 1 else None
        wins_bar = KEPT_WINS / one.players if one.players > 1 else None
    yield one.ask(BAN_LOSS, trials.loss_under(ban), sizes.BAN, loss_bar)
    yield one.ask(BANNED_WINS, trials.wins_under(ban), sizes.BAN, wins_bar)


def _getting_it(one: Judgement) -> Iterator[Question]:
    card, trials = one.card, one.trials
    if one[GAINED_SHARE].value > 0:
        # Only a card that players often gain can be too good a deal, or be excused for an idle action.
        is_judged = not one[GAINED_SHARE].is_surely(BELOW)
        gain = joined(_unless_a_handful, trials.gain_when_taken(card))
        rarity = one.rarity * rarity_of(one[GAINED_SHARE].value, most=2)
        bar = BARGAIN_BAR * one.tolerance * (CORE_LEEWAY if one.is_core else 1)
        yield one.ask(GAIN, gain, sizes.GAIN, bar if is_judged else None, rarity)
        if is_judged and Belief.that(one[VISITS_PER_ROUND].verdict, BELOW) is not Belief.NO:
            yield one.ask(WORTH_GETTING, gain, sizes.GAIN, WELL_WORTH_IT * one.tolerance, rarity)
    # A card that has no price of its own, such as a ship, is soon covered by a better one at the same cost.
    if one.is_passed_over is not Belief.NO and card.cost_key and (card.cost is not None or card.can_be_built):
        amount, little = round(one.tolerance), NOTHING_MUCH * one.tolerance
        nudged = one.ask(NUDGE_GAIN, trials.nudge_gain(card, amount), sizes.FORCED_MOVE)
        yield replace(nudged, scale=Scale.around(0, little, BELOW, FAIR, ABOVE))
        yield one.ask(
            GAINED_WHEN_NUDGED, trials.gained_when_nudged(card, amount), sizes.FORCED_MOVE, HARDLY_EVER
        )


def _unless_a_handful(gain: Estimate) -> Estimate:
    """Summaries show it without its interval, where the noise of a few deals would read as a finding."""
    return replace(UNKNOWN, deals=gain.deals) if gain.deals in TOO_FEW_DEALS else gain


def _its_value(one: Judgement) -> Iterator[Question]:
    yield one.ask(WORTH, one.trials.gift(one.card, "score"), sizes.CASH_VALUE)
    yield one.ask(CASH_VALUE, one.trials.cash_value(one.card), sizes.CASH_VALUE)


def _hold_to_resale(one: Judgement) -> None:
    """To sell a card at once is the very game in which its seat gets that cash."""
    value, resale = one[CASH_VALUE], one.card.resale
    if value.known and resale:
        one.is_undersold = Scale((BELOW, ABOVE), (resale,)).judge(value.estimate, error=0.001) == Verdict(
            BELOW
        )
        value.estimate = replace(
            value.estimate, value=max(value.value, resale), bounds=(resale, float("inf"))
        )
