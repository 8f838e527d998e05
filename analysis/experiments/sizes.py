"""How many deals an experiment gets: by depth, by `--deals`, or on to a target error."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import astuple
from typing import Any, TypeVar

from analysis.experiments.settings import MAX_DEALS, Settings
from analysis.stats.estimates import Estimate
from sim.errors import InputError

PILOT_DEALS = 200
# Towards a target, a card has come up this often before its spread is believed, or else is given up.
FEWEST_APPEARANCES, MOST_DEALS_UNSEEN = 100, 20_000
# Towards a target, a sample grows at most this many times before its spread is looked at again.
MOST_GROWTH = 8

AnySizes = TypeVar("AnySizes", bound=Any)
Key = TypeVar("Key", bound=Hashable)


def usual_sizes(settings: Settings, table: Mapping[Any, AnySizes]) -> AnySizes:
    """`table` is keyed by depth, or by (game, depth) for a game that needs sizes of its own."""
    return table.get((settings.rulebook.game, settings.depth), table[settings.depth])


def sizes_for(settings: Settings, table: Mapping[Any, AnySizes]) -> AnySizes:
    """The first size is the main experiments', which `--deals` sets. The others only shrink with it."""
    usual = usual_sizes(settings, table)
    main, *lesser = astuple(usual)
    scale = min((settings.deals or main) / main, 1)
    first = PILOT_DEALS if settings.target_error else settings.deals or main
    sizes: AnySizes = type(usual)(first, *(max(round(scale * size), 2) for size in lesser))
    return sizes


def deals_for_target(estimates: Iterable[Estimate], played: int, target: float) -> int:
    """The deals to have after the next step towards intervals of ± `target`; `played` once they are there.

    It aims a little past the target and never grows by a sliver, so that a study does not stop just when
    its spread happens to look small.
    """
    margin = max(estimate.margin for estimate in estimates)
    if margin <= target:
        return played
    needed = played * 1.15 * (margin / target) * (margin / target)
    if needed > MAX_DEALS and (math.isfinite(margin) or played * MOST_GROWTH > MAX_DEALS):
        raise InputError(
            f"--target-error {target:g} would take more than {MAX_DEALS:,} deals: "
            f"after {played:,} the error is {margin:.3g}. Give a larger one."
        )
    return math.ceil(min(max(needed, 1.25 * played), MOST_GROWTH * played))


def play_to_target(
    play: Callable[[Mapping[Key, int]], None],
    deals: Mapping[Key, int],
    estimates: Callable[[Key], Iterable[Estimate]],
    target: float | None,
) -> None:
    """Plays each experiment's deals, and then more of those whose estimates are not within ± `target`."""

    def wanted(key: Key, played: int) -> int:
        figures = list(estimates(key))
        if target is None:
            return played
        if min(figure.deals for figure in figures) < FEWEST_APPEARANCES or not all(f.known for f in figures):
            return 2 * played if played < MOST_DEALS_UNSEEN else played
        return deals_for_target(figures, played, target)

    while True:
        play(deals)
        more = {key: wanted(key, played) for key, played in deals.items()}
        if more == deals:
            return
        deals = more
