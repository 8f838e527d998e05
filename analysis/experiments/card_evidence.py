"""What one bot's games show of a card: the part that its action plays, and the deal that it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from analysis.experiments.card_trial import LEAD, LEAD_IF_USED, CardTrial
from analysis.experiments.card_values import LEAST_TOLERANCE
from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.verdicts import MATTERING_SHARE
from sim.contract import Card
from sim.games.table import Arm

BUILD, BUY = "build", "buy"
_TAKEN = {BUILD: "built", BUY: "bought"}
SELDOM_TAKEN = 0.1  # of the games in which the card comes up
RUINOUS = 2  # tolerances


@dataclass(frozen=True, eq=False)
class Use:
    """Of an action, on whichever cards have it. Losses and gains are in lead."""

    rate: Estimate = UNKNOWN  # visits by all players, for each round in which it is open
    per_game: Estimate = UNKNOWN
    ban_loss: Estimate = UNKNOWN
    loss_if_used: Estimate = UNKNOWN  # the part of that from deals on which the seat would have used it
    banned_wins: Estimate = UNKNOWN  # the share of a seat that may not use it
    forced: Estimate = UNKNOWN  # what one visit that the bot did not choose gains
    needed_by: tuple[str, ...] = ()  # other ways of playing that use it


@dataclass(frozen=True, eq=False)
class Deal:
    """One way to gain a card, at the seat's first chance and at its real cost."""

    way: str
    taken: Estimate = UNKNOWN  # the share of its games in which any player gains it this way
    able: Estimate = UNKNOWN  # and in which the seat has the chance
    gain: Estimate = UNKNOWN  # in lead, over a seat that may never gain the card
    forced: Estimate = UNKNOWN  # over the bot's own choice


@dataclass(frozen=True, eq=False)
class CardEvidence:
    card: Card
    players: int
    score: float  # of an average player
    is_core: bool
    use: Use | None  # None if it has no action
    deals: Mapping[str, Deal] = field(default_factory=dict)
    rounds_left: Estimate = UNKNOWN  # when it comes up

    @property
    def tolerance(self) -> float:
        """The smallest difference in lead that matters."""
        return max(MATTERING_SHARE * self.score, LEAST_TOLERANCE)

    @property
    def deal(self) -> Deal | None:
        """By the way that players take. If they take none, by the better."""
        if self._is_bought_for_want_of_building:
            return self.deals[BUILD]
        if taken := [deal for deal in self.deals.values() if deal.taken.value >= SELDOM_TAKEN]:
            return max(taken, key=lambda deal: deal.taken.value)
        if measured := [deal for deal in self.deals.values() if deal.gain.known]:
            return max(measured, key=lambda deal: deal.gain.low)
        return next(iter(self.deals.values()), None)

    @property
    def _is_bought_for_want_of_building(self) -> bool:
        """Spare money buys any card at its value in the end. That must not hide materials that never pay."""
        build, buy = self.deals.get(BUILD), self.deals.get(BUY)
        if not (build and buy) or buy.gain.value > self.tolerance or not build.taken.value < SELDOM_TAKEN:
            return False
        return build.able.value < SELDOM_TAKEN or build.gain.value < -RUINOUS * self.tolerance


def ways_of(card: Card) -> list[str]:
    return [BUILD] * card.can_be_built + [BUY] * (card.cost is not None)


def deal_arms(card: Card, way: str) -> list[Arm]:
    return [Arm(kind, card.id, when_able=way) for kind in ("force", "ban_own")]


def ban_arm(trial: CardTrial, card: Card) -> Arm:
    return Arm("ban_use", _spokesman(trial, card).id)


def forcing_arm(trial: CardTrial, card: Card) -> Arm:
    return Arm("force", _spokesman(trial, card).id, when_able="use")


def _spokesman(trial: CardTrial, card: Card) -> Card:
    """Twins share one experiment. It is on a card that is in every deal, if one of them is."""
    drawn = trial.draw.cards if trial.draw else ()
    return min(trial.table.twins(card), key=lambda twin: twin.id in drawn)


def read_evidence(trial: CardTrial, card: Card) -> CardEvidence:
    """What has not been played is unknown."""
    return CardEvidence(
        card,
        trial.table.players,
        abs(trial.trial.level("table_score").value),
        any(twin.is_core for twin in trial.table.twins(card)),
        _read_use(trial, card) if card.action else None,
        {way: _read_deal(trial, card, way) for way in ways_of(card)},
        trial.in_play(card, "rounds_left"),
    )


def use_rate(trial: CardTrial, card: Card, figure: str = "uses") -> Estimate:
    """Of the most visited card with this action."""

    def rate(twin: Card) -> Estimate:
        per_round = trial.in_play(twin, figure, per="open_rounds")
        # What was not seen in n rounds may yet happen in 3 of n.
        unseen, deals = 3 / max(per_round.deals, 3), trial.in_play(twin, figure).deals
        return replace(per_round, least_margin=unseen, deals=deals, bounds=(0, float("inf")))

    known = [one for one in map(rate, trial.table.twins(card)) if one.known]
    return max(known, key=lambda one: one.value, default=UNKNOWN)


def _read_use(trial: CardTrial, card: Card) -> Use:
    ban = ban_arm(trial, card)
    return Use(
        use_rate(trial, card),
        trial.in_play(card, "uses"),
        -trial.effect(ban, LEAD),
        -trial.effect(ban, LEAD_IF_USED),
        trial.wins_while_open(ban),
        trial.effect(forcing_arm(trial, card), LEAD),
    )


def _read_deal(trial: CardTrial, card: Card, way: str) -> Deal:
    force, forgo = deal_arms(card, way)
    played = trial.trial_of(force)
    came_up = played.described("appeared", () if card.id in trial.brought_up else card.index).value
    return Deal(
        way,
        trial.in_play(card, _TAKEN[way]),
        replace(played.due_share(force) / came_up, bounds=(0, 1)) if came_up > 0 else UNKNOWN,
        played.effect(force, LEAD) - played.effect(forgo, LEAD),
        played.effect(force, LEAD),
    )
