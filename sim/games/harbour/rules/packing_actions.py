"""The cards' actions, numbered and packed into the rules."""

from collections.abc import Sequence
from typing import Any

from sim.games.harbour.cards import codes, effects
from sim.games.harbour.cards.actions import Effect, Stay, long_forms
from sim.games.harbour.cards.goods import MODES, packed
from sim.games.harbour.rules.state import NO_SYMBOL, Rules


class Actions:
    """Numbers and packs each distinct action once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known: list[Sequence[Effect] | None] = []  # None for that of a held turn, which is not shared
        self.stays: dict[int, Stay] = {}

    def index(self, action: Sequence[Effect]) -> int:
        action = long_forms(action)
        if action not in self.known:
            if action and isinstance(action[0], Stay):
                self.stays[len(self.known)] = action[0]
            else:
                _pack_action(self.rules, len(self.known), action)
            self.known.append(action)
        return self.known.index(action)

    def pack_held_turns(self) -> None:
        """Once all the actions that a visitor can take have their numbers."""
        rules = self.rules
        for index, stay in self.stays.items():
            turn = len(self.known)
            self.known.append(None)
            _pack_action(rules, turn, stay.each_turn)
            rules.order_matters[turn] = False
            rules.freed_by[turn] = codes.SYMBOLS.index(stay.until) if stay.until else NO_SYMBOL
            rules.steps[index], rules.spends[index] = 1, codes.BEGIN_STAY
            rules.step_kind[index, 0], rules.step_count[index, 0] = codes.BEGIN_STAY, stay.cards
            rules.step_detail[index, 0] = turn


def _pack_action(rules: Rules, index: int, action: Sequence[Effect]) -> None:
    others: list[Any] = []
    for step in action:
        if isinstance(step, effects.Pay):
            rules.pay[index] = packed(step.goods)
        elif isinstance(step, effects.PayAny):
            rules.pay_any[index], rules.pay_mode[index] = step.count, MODES.index(step.mode)
        elif isinstance(step, effects.Gain):
            rules.gain[index] += packed(step.goods)
        else:
            others.append(step)
    rules.pays_last[index] = len(action) > 1 and isinstance(action[-1], effects.Payment)
    # Unless the player says otherwise, goods come in before any are spent.
    others.sort(key=lambda step: isinstance(step, effects.Spending))
    tasks = [step.task() for step in others]
    rules.steps[index] = len(tasks)
    for place, task in enumerate(tasks):
        rules.step_kind[index, place], rules.step_count[index, place], rules.step_detail[index, place] = task
    if others and isinstance(others[-1], effects.Spending):
        rules.spends[index] = tasks[-1][0]
    kinds = {kind for kind, _, _ in tasks}
    rules.surely_chosen[index] = sum(
        count for kind, count, _ in tasks if kind in (codes.GAIN_ANY, codes.GAIN_SLOT)
    )
    has_parts = len(tasks) + bool(rules.gain[index]) > 1
    interact = rules.spends[index] or codes.DOUBLE in kinds or {codes.GAIN_SLOT, codes.CHANGE_MARKET} <= kinds
    rules.order_matters[index] = has_parts and bool(interact)
