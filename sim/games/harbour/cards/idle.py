"""The cards, actions and abilities that can never act, and the moves that a game can have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sim.contract import BOARD, IdlePart, PossibleMoves
from sim.games.harbour.cards import effects
from sim.games.harbour.cards.abilities import Ability
from sim.games.harbour.cards.actions import Stay
from sim.games.harbour.cards.goods import GOOD_TYPES
from sim.games.harbour.cards.lasting import BigDiscount, SlotBonus
from sim.games.harbour.cards.market import HIGHEST_PRICE, LOWEST_PRICE
from sim.games.harbour.cards.rulebook import Building, Character, HarbourRulebook

ACTIONS = ("action", "or_action", "second_space")
NEVER = "all or part of it can never act"
NO_BOATS = "no boats are in play without the option high_tide."


def possible_moves(rulebook: HarbourRulebook, players: int) -> PossibleMoves:
    buildings = rulebook.buildings_in_play()
    places = buildings | rulebook.characters_in_play()
    cards = {
        "use": set(buildings),
        "buy": _ownable(rulebook),
        "hire": set(rulebook.boats_in_play()),
        "ability": {
            key for key, card in places.items() if any(ability.is_optional for ability in card.abilities)
        },
    }
    if any(ability.rule.kind == "transmute" for card in places.values() for ability in card.all_abilities()):
        cards["ability"].add(BOARD)  # an exchange has no card, so only a rule that names none bears on it
    return PossibleMoves(max(rulebook.rules.turn_cap, rulebook.rules.solo_moves * (players == 1)), cards)


def idle_parts(rulebook: HarbourRulebook) -> Iterator[IdlePart]:
    ownable, in_play = _ownable(rulebook), rulebook.buildings_in_play()
    for key, building in rulebook.buildings.items():
        if key not in in_play:
            yield ("buildings", key), "it is in play only with the option high_tide."
        elif key not in ownable:
            why = f"no player can raise ${building.cost}" if building.buyable else "it cannot be bought"
            yield ("buildings", key), f"nobody can gain it: {why}."
        for path, cause in _in_card(building, key in ownable, rulebook) if key in in_play else ():
            yield ("buildings", key, *path), f"{NEVER}: {cause}"
    for key, boat in rulebook.boats.items():
        if not rulebook.options.high_tide:
            yield ("boats", key), "it is in play only with the option high_tide."
        if not boat.value:
            yield ("boats", key, "value"), f"{NEVER}: it pays nothing."
    for name in ACTIONS:
        for cause in _step_causes(_steps_of(rulebook.plain_board, name), rulebook):
            yield ("plain_board", name), f"{NEVER}: {cause}"
    for key, character in rulebook.characters.items():
        if key not in rulebook.characters_in_play():
            options = "options characters and promos" if character.group == "promo" else "option characters"
            yield ("characters", key), f"it is in play only with the {options}."
        else:
            for path, cause in _in_card(character, True, rulebook):
                yield ("characters", key, *path), f"{NEVER}: {cause}"


def _ownable(rulebook: HarbourRulebook) -> set[str]:
    most = _most_money(rulebook)
    return {key for key, card in rulebook.buildings_in_play().items() if card.buyable and card.cost <= most}


def _most_money(rulebook: HarbourRulebook) -> int:
    """For one purchase, with every discount. It errs on the high side."""
    numbers, buildings = rulebook.rules, rulebook.buildings_in_play().values()
    boards = [rulebook.plain_board, *rulebook.characters_in_play().values()]
    owned = sorted(map(_dollars_of, buildings), reverse=True)
    upstairs = sum("small_business" in card.symbols for card in buildings)
    steps = (step for card in (*buildings, *boards) for name in ACTIONS for step in _steps_of(card, name))
    return (
        sum(range(LOWEST_PRICE, HIGHEST_PRICE + 1))
        + max(map(_dollars_of, boards))
        + sum(owned[: numbers.buildings_to_end + upstairs + 1])
        + max((step.discount for step in steps if isinstance(step, effects.Buy)), default=0)
        + sum(boat.value for boat in rulebook.boats_in_play().values())
        + (numbers.inland_price if rulebook.options.inland_traders else 0)
        + (numbers.second_story_discount if upstairs else 0)
    )


def _dollars_of(card: Any) -> int:
    rules = (
        [ability.rule for ability in card.all_abilities()] if isinstance(card, Building | Character) else []
    )
    return int(card.symbols.count("coin")) + sum(
        rule.dollars for rule in rules if isinstance(rule, BigDiscount | SlotBonus)
    )


def _steps_of(card: object, action: str) -> list[Any]:
    steps = getattr(card, action, [])
    return [*steps, *(held for step in steps if isinstance(step, Stay) for held in step.each_turn)]


def _in_card(card: Building | Character, is_ownable: bool, rulebook: HarbourRulebook) -> Iterator[IdlePart]:
    for name in ACTIONS:
        yield from (((name,), cause) for cause in _step_causes(_steps_of(card, name), rulebook))
    if isinstance(card, Building) and card.points_per:
        if not is_ownable:
            yield ("points_per",), "it serves the card's owner, and nobody can gain the card."
        yield from ((("points_per",), cause) for cause in _count_causes([card.points_per], rulebook))
    for index, ability in enumerate(card.abilities):
        if cause := next(_ability_causes(ability, card, is_ownable, rulebook), ""):
            yield ("abilities", index), cause


def _ability_causes(
    ability: Ability, card: Building | Character, is_ownable: bool, rulebook: HarbourRulebook
) -> Iterator[str]:
    serves_owner = ability.when != "visit" and not ability.while_here
    if not is_ownable and (serves_owner or ability.when == "bought"):
        yield "it serves the card's owner, and nobody can gain the card."
    if ability.when == "bought" and isinstance(card, Character):
        yield "a character is not bought."
    if "hire" in ability.when and not rulebook.boats_in_play():
        yield NO_BOATS
    if ability.when == "another player visits" and ability.while_here and not _can_be_shared(card, rulebook):
        yield "no other pawn can move to a card on which one stands."
    dearest = max((building.cost for building in rulebook.buildings_in_play().values()), default=0)
    if isinstance(ability.rule, BigDiscount) and ability.rule.from_cost > dearest:
        yield f"no building costs ${ability.rule.from_cost} or more."
    yield from _count_causes([ability.times], rulebook)
    yield from _step_causes(ability.action, rulebook)


def _can_be_shared(card: Building | Character, rulebook: HarbourRulebook) -> bool:
    cards = (rulebook.buildings_in_play() | rulebook.characters_in_play()).values()
    kinds = {ability.rule.kind for other in cards for ability in other.all_abilities()}
    return "share_building" in kinds or bool(_steps_of(card, "second_space"))


def _step_causes(steps: Sequence[Any], rulebook: HarbourRulebook) -> Iterator[str]:
    paid = sum(map(_types_paid, steps[:1]))
    for step in steps:
        if isinstance(step, effects.HireBoat | effects.NewsStand) and not rulebook.boats_in_play():
            yield NO_BOATS
        if isinstance(step, effects.Gain) and not any(step.goods.values()):
            yield "a step gains nothing."
        if isinstance(step, effects.GainOthers) and paid == GOOD_TYPES:
            yield "every type of good is paid, so there is no other to gain."
    yield from _count_causes(steps, rulebook)


def _types_paid(step: object) -> int:
    if isinstance(step, effects.PayAny):
        return step.count if step.mode == "different" else 1
    return sum(map(bool, step.goods.values())) if isinstance(step, effects.Pay) else 0


def _count_causes(parts: Iterable[object], rulebook: HarbourRulebook) -> Iterator[str]:
    buildings = rulebook.buildings_in_play().values()
    for part in parts:
        per, where = getattr(part, "per", None), getattr(part, "where", "own")
        if per == "hired_boat" and not rulebook.boats_in_play():
            yield NO_BOATS
        if per == "second_story" and not any("small_business" in card.symbols for card in buildings):
            yield "there are no second stories without a Small Business in play."
        if per == "second_story" and where == "centre":
            yield "the centre has no second stories."
