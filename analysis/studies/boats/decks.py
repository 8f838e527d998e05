"""Decks that the printed one might resemble, and how far a figure differs between them.

Each stand-in whose action has no source gets one of the shapes in `configs/harbour/decks/shapes.toml`, with
the goods shuffled, and each deck has its own proportions of the shapes. Costs, points, symbols and every card
that a variant changes stay as they are.
"""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, cast

import numpy as np
from pydantic import TypeAdapter

from analysis.lab.findings import Finding
from analysis.lab.questions import Lab
from analysis.lab.seeds import fresh_seed
from analysis.stats.spread import Spread
from analysis.stats.verdicts import discoveries
from sim.contract import Card
from sim.games import game_folder
from sim.games.harbour.cards.actions import Action
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.harbour.cards.goods import GOODS
from sim.games.harbour.cards.rulebook import Boat, Building, HarbourRulebook
from sim.inputs.variants import FROM_VARIANT

DECKS = 30
BOAT_SHIFTS = (-1, 0, 1)  # dollars, the same for all of a deck's boats so that they do not cancel out
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)


@cache
def _shapes() -> dict[str, Any]:
    return tomllib.loads((game_folder("harbour") / "decks" / "shapes.toml").read_text(encoding="utf-8"))


def is_made_up(card: Building | Boat | Card) -> bool:
    return card.stand_in and card.provenance != FROM_VARIANT


def redrawn_buildings(rulebook: HarbourRulebook) -> list[str]:
    """The ids of those whose action comes neither from a source nor from the user."""
    cards = rulebook.buildings.items()
    return [key for key, card in cards if is_made_up(card) and key not in _shapes()["keep"]]


def plausible_decks(lab: Lab) -> list[HarbourRulebook]:
    given = cast(HarbourRulebook, lab.settings.rulebook)
    return [plausible_deck(given, lab.settings.seed, number) for number in range(DECKS)]


def plausible_deck(rulebook: HarbourRulebook, seed: int, number: int) -> HarbourRulebook:
    random = np.random.default_rng(fresh_seed(seed, "deck", number))
    groups = list(_shapes()["groups"].values())
    proportions = random.dirichlet([group["weight"] for group in groups])
    buildings = dict(rulebook.buildings)
    for key in redrawn_buildings(rulebook):
        actions = groups[random.choice(len(groups), p=proportions)]["actions"]
        goods = dict(zip(GOODS, random.permutation(GOODS).tolist(), strict=True))
        steps = [_with_goods(step, goods) for step in actions[random.integers(len(actions))]]
        changes = {"action": _ACTION.validate_python(steps), "or_action": [], "copyable": True}
        buildings[key] = buildings[key].model_copy(update=changes)
    shift = BOAT_SHIFTS[number % len(BOAT_SHIFTS)]
    boats = {
        key: boat.model_copy(update={"value": min(max(boat.value + shift * is_made_up(boat), 0), MAX_COST)})
        for key, boat in rulebook.boats.items()
    }
    return rulebook.model_copy(update={"buildings": buildings, "boats": boats})


def _with_goods(step: Mapping[str, Any], goods: Mapping[str, str]) -> dict[str, Any]:
    changed = dict(step)
    if "goods" in step:
        changed["goods"] = {goods[good]: count for good, count in step["goods"].items()}
    if "good" in step:
        changed["good"] = goods[step["good"]]
    return changed


def keep_over_decks(lab: Lab, spreads: Mapping[Finding, Spread]) -> None:
    """Each finding is the decks' average. It gains their range, and its row a name that says so."""
    # Each measure is tested apart, or those that plainly differ would lower the bar for the rest.
    differing = {
        one
        for measure in {one.measure for one in spreads}
        for one in discoveries({one: spreads[one].p_value for one in spreads if one.measure == measure})
    }
    for one, spread in spreads.items():
        ends = {"deck_low": spread.lowest, "deck_high": spread.highest, "deck_noise": spread.noise}
        if spread.cases:
            one.more = {**one.more, "decks": spread.cases, **ends, "decks_differ": one in differing}
    lab.keep(
        replace(one, measure=replace(one.measure, name=f"{one.measure.name}_over_decks")) for one in spreads
    )


def deck_range(findings: Iterable[Finding]) -> tuple[float, float] | None:
    """From the lowest deck to the highest, of those findings in which the decks are shown to differ."""
    differing = [one.more for one in findings if one.more.get("decks_differ")]
    if not differing:
        return None
    return min(one["deck_low"] for one in differing), max(one["deck_high"] for one in differing)
