"""A kind of bot with a value for each weight."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sim.bots.kinds import BOT_KINDS, BotKind
from sim.bots.network import Network
from sim.bots.rules import Rule

LOOKING_WEIGHTS = ("look_moves", "look_reach", "look_share", "look_shuffles")


@dataclass(frozen=True)
class Style:
    """Another way in which a policy plays a whole game, for a share of its seats."""

    name: str
    share: float
    weights: Mapping[str, float]


@dataclass(frozen=True)
class Policy:
    """A policy at one table, with a value for every weight. They are its usual style, if it has others."""

    name: str
    kind: str
    weights: Mapping[str, float]
    held: frozenset[str] = frozenset()
    description: str = ""
    styles: tuple[Style, ...] = ()
    network: Network | None = None
    rules: tuple[Rule, ...] = ()  # for all its styles

    @property
    def bot(self) -> BotKind:
        return BOT_KINDS[self.kind]

    @property
    def cost(self) -> int:
        """What one such seat adds to a game's time, in ordinary games."""
        looks = self.weights.get("look_moves", 1) if self.bot.has_network else 1
        return self.bot.cost * (round(4 * looks * self.weights["look_shuffles"]) if looks >= 2 else 1)

    @property
    def looking_weights(self) -> dict[str, float]:
        """Those that make an `expert` a `master`."""
        return {name: self.weights[name] for name in LOOKING_WEIGHTS if name in self.weights}

    @property
    def shares(self) -> list[float]:
        """Of `each_style`."""
        others = [style.share for style in self.styles]
        return [max(0.0, 1 - sum(others)), *others]

    @property
    def all_weights(self) -> list[Mapping[str, float]]:
        return [self.weights, *(style.weights for style in self.styles)]

    @cached_property
    def play_key(self) -> tuple[Any, ...]:
        """Equal for policies that play alike, whatever they are called."""
        return (
            self.kind,
            *(tuple(sorted(weights.items())) for weights in self.all_weights),
            tuple(self.shares),
            *([self.network.digest] if self.network else []),
            *self.rules,
        )

    @cached_property
    def play_digest(self) -> str:
        return hashlib.sha256(repr(self.play_key).encode()).hexdigest()

    def each_style(self) -> list["Policy"]:
        """As policies with no other style, the usual one first."""
        others = (replace(self, name=style.name, weights=style.weights, styles=()) for style in self.styles)
        return [replace(self, styles=()), *others]

    def mixing(self, styles: Sequence["Policy"], shares: Sequence[float]) -> "Policy":
        """The reverse of `each_style`."""
        usual, *others = (
            Style(one.name, share, one.weights) for one, share in zip(styles, shares, strict=True)
        )
        return replace(self, weights=usual.weights, styles=tuple(others))

    def changed(self, name: str, weights: Mapping[str, float]) -> "Policy":
        """In every style. One that is then like the usual style is dropped."""
        usual = {**self.weights, **weights}
        styles = (replace(style, weights={**style.weights, **weights}) for style in self.styles)
        return replace(self, name=name, weights=usual, styles=tuple(s for s in styles if s.weights != usual))

    def holding(self, weights: Mapping[str, float]) -> "Policy":
        """The same policy with these weights set, and kept from the tuner."""
        return replace(self.changed(self.name, weights), held=self.held | set(weights))
