"""Forced hires of made-up boats: what one hire gains, and the pay at which that is nothing.

The deal picks a round of the stage. On its first turn from then on with the cargo in stock, one seat must
hire. That is played at two pays, and the break-even is where the line through the two gains crosses zero.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

from analysis.lab import sizes
from analysis.lab.metrics import Metric, effect, joined, level, reading
from analysis.lab.questions import Lab
from analysis.lab.trial import LEAD, Trial
from analysis.stats.estimates import Estimate, known_average
from analysis.stats.tipping_points import zero_of_line
from sim.bots.policy import Policy
from sim.bots.rules import Rule
from sim.games.harbour.cards.codes import MAX_BOATS, MAX_COST
from sim.games.harbour.cards.rulebook import Boat, HarbourRulebook
from sim.games.table import Arm, Table
from sim.play.batch import Batch, Results

Stage = tuple[float, float]  # from and to, as shares of an average game
Key = TypeVar("Key", bound=Hashable)

MOST_LINES = MAX_BOATS // 2  # in one trial
ANY_TIME: Stage = (0.0, 0.6)  # a chance may be long in coming, and a boat needs time to be spent
REACH = 2  # dollars either side of a guess: further gives a steadier slope, and nearer a straighter line
USUALLY = 0.5  # of games. Those who come by a rarer cargo mostly have a surplus, and part with it cheaply.
# Among equals the lead averages 0, so what it averages without the hire is luck. This much of it is added
# back to the paired gain, which halves the variance and cannot bias it.
LUCK_SHARE = 0.8
SOLO_EFFORT = 8


@dataclass(frozen=True)
class PayLine:
    """Two boats with one cargo. Every figure is read off the straight line through them."""

    trial: Trial
    pays: Mapping[str, int]  # by id, the poorer first
    rounds: float  # of an average game
    boat: Boat

    @property
    def chance(self) -> Metric:
        """The share of games in which the seat came to have the cargo."""
        arm = self._arms(ANY_TIME)[0]
        return reading(self.trial, lambda played: played.due_share(arm), arm)

    @property
    def break_even(self) -> Metric:
        return pooled_break_even([self], known_average)

    def gain_at(self, pay: float, name: str = LEAD, stage: Stage = ANY_TIME) -> Metric:
        (low, high), (poorer, richer) = self.pays.values(), self.gains(name, stage)
        return poorer + (richer - poorer) * ((pay - low) / (high - low))

    def gains(self, name: str = LEAD, stage: Stage = ANY_TIME) -> list[Metric]:
        """Of each boat, against the same game with the chance passed up."""
        gains = [effect(self.trial, arm, name) for arm in self._arms(stage)]
        if name != LEAD or stage != ANY_TIME or self.trial.table.players == 1:
            return gains
        return [joined(_without_luck, gain, level(self.trial), self.chance) for gain in gains]

    def _arms(self, stage: Stage) -> list[Arm]:
        first, end = (1 + round(part * self.rounds) for part in stage)
        return [Arm("hire", boat, at_round=first, amount=max(end - first, 1)) for boat in self.pays]


def pooled_break_even(lines: Sequence[PayLine], average: Callable[[Iterable[Estimate]], Estimate]) -> Metric:
    """Of lines with the same pays. Their gains are averaged first, as one alone may show no slope."""
    low, high = lines[0].pays.values()
    ends = zip(*(line.gains() for line in lines), strict=True)
    poorer, richer = (joined(lambda *gains: average(gains), *end) for end in ends)
    return joined(lambda at_low, at_high: zero_of_line(low, at_low, high, at_high), poorer, richer)


def _without_luck(gain: Estimate, luck: Estimate, chance: Estimate) -> Estimate:
    return gain + luck * LUCK_SHARE if chance.value >= USUALLY else gain


@dataclass(frozen=True)
class Hires:
    """A table at which no boat is dealt and nobody hires, so that no figure hangs on any other boat."""

    table: Table
    lineup: tuple[Policy, ...]
    seed: int
    rounds: float

    @classmethod
    def at(cls, lab: Lab, table: Table, seed: int) -> "Hires":
        lineup = tuple(map(never_hiring, lab.settings.lineup(table)))
        bare = lab.shared(Trial(with_boats(table, {}), lineup, lab.settings.seed, measure=_rounds))
        rounds = lab.play(bare, sizes.GAME_LENGTH.deals(lab.settings)).level("rounds")
        return cls(table, lineup, seed, rounds.value)

    @property
    def effort(self) -> int:
        """Times the usual deals. Alone, a dollar moves the score little, and no luck can be taken out."""
        return SOLO_EFFORT if self.table.players == 1 else 1

    def line(self, lab: Lab, boat: Boat) -> PayLine:
        """In a trial of its own."""
        return self.lines(lab, {boat.name: boat})[boat.name]

    def lines(self, lab: Lab, cargoes: Mapping[Key, Boat]) -> dict[Key, PayLine]:
        """Around each boat's `value`. To share a trial saves games, and changes none of them."""
        items = list(cargoes.items())
        groups = (dict(items[first : first + MOST_LINES]) for first in range(0, len(items), MOST_LINES))
        return {key: line for group in groups for key, line in self._in_one_trial(lab, group).items()}

    def _in_one_trial(self, lab: Lab, cargoes: Mapping[Key, Boat]) -> dict[Key, PayLine]:
        pays = {}
        for place, (key, boat) in enumerate(cargoes.items()):
            low = min(max(boat.value - REACH, 0), MAX_COST - 2 * REACH)
            pays[key] = {f"poorer_{place}": low, f"richer_{place}": low + 2 * REACH}
        boats = {name: paying(cargoes[key], pay) for key in cargoes for name, pay in pays[key].items()}
        trial = lab.shared(Trial(with_boats(self.table, boats), self.lineup, self.seed))
        return {key: PayLine(trial, pays[key], self.rounds, boat) for key, boat in cargoes.items()}


def goods_of(boat: Boat) -> int:
    return sum(boat.pay.values()) + boat.pay_any


def paying(boat: Boat, pay: int) -> Boat:
    return boat.model_copy(update={"value": pay})


def at_usual_pay(boat: Boat) -> Boat:
    """The first guess at its break-even."""
    return paying(boat, goods_of(boat) + 1)


def never_hiring(policy: Policy) -> Policy:
    others = (rule for rule in policy.rules if rule.kind != "hire")
    return replace(policy, rules=(*others, Rule(never="hire")))


def with_boats(table: Table, boats: Mapping[str, Boat]) -> Table:
    """They all stay in the box until a seat is made to hire one."""
    rulebook = cast(HarbourRulebook, table.rulebook)
    numbers = rulebook.rules.model_copy(update={"extra_boats": -table.players})
    return Table(rulebook.model_copy(update={"boats": dict(boats), "rules": numbers}), table.players)


def _rounds(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    return {"rounds": results.games["rounds"]}
