"""Draws decks that the printed one might resemble."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from analysis.lab.seeds import fresh_seed
from sim.games import game_folder
from sim.games.harbour.cards.actions import Action
from sim.games.harbour.cards.codes import MAX_COST
from sim.games.harbour.cards.goods import GOODS
from sim.games.harbour.cards.rulebook import Boat, Building, HarbourRulebook
from sim.inputs.variants import FROM_VARIANT

BOAT_SHIFTS = (-1, 0, 1)  # dollars, the same for all of a deck's boats so that they do not cancel out
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)


@cache
def _shapes() -> dict[str, Any]:
    return tomllib.loads((game_folder("harbour") / "decks" / "shapes.toml").read_text(encoding="utf-8"))


def _is_made_up(card: Building | Boat) -> bool:
    return card.stand_in and card.provenance != FROM_VARIANT


def redrawn_buildings(rulebook: HarbourRulebook) -> list[str]:
    """The ids of those whose action comes neither from a source nor from the user."""
    cards = rulebook.buildings.items()
    return [key for key, card in cards if _is_made_up(card) and key not in _shapes()["keep"]]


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
        key: boat.model_copy(update={"value": min(max(boat.value + shift * _is_made_up(boat), 0), MAX_COST)})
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
