"""How far the experiments of the loan and boat studies are played."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import astuple
from typing import Any, TypeVar

from analysis.experiments.card_values import FEWEST_APPEARANCES, MOST_DEALS_UNSEEN, PILOT_DEALS
from analysis.experiments.experiment import deals_for_target
from analysis.experiments.settings import Settings
from analysis.stats.estimates import Estimate

AnySizes = TypeVar("AnySizes", bound=Any)
Key = TypeVar("Key", bound=Hashable)


def sizes_for(settings: Settings, by_depth: Mapping[str, AnySizes]) -> AnySizes:
    """The first size is the main experiments', which `--deals` sets. The others only shrink with it."""
    usual = by_depth[settings.depth]
    main, *lesser = astuple(usual)
    scale = min((settings.deals or main) / main, 1)
    first = PILOT_DEALS if settings.target_error else settings.deals or main
    sizes: AnySizes = type(usual)(first, *(max(round(scale * size), 2) for size in lesser))
    return sizes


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
