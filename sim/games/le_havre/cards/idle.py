"""The cards, actions and abilities that can never act, at any player count."""

from collections.abc import Iterator, Mapping
from typing import Any

from sim.contract import IdlePart
from sim.games.le_havre.cards import effects, triggers
from sim.games.le_havre.cards.abilities import THIS_CARD, Ability, Basket
from sim.games.le_havre.cards.counts import MOST_COUNTED, TERMS, Count
from sim.games.le_havre.cards.effects import KIND_NAMES, NO_ACTION, RATE_UNIT
from sim.games.le_havre.cards.goods import ITEM_NAMES, OFFERS
from sim.games.le_havre.cards.printing import PLAYER_COUNTS
from sim.games.le_havre.cards.reach import Reach
from sim.games.le_havre.cards.rulebook import Building, LeHavreRulebook
from sim.wording import listed

NEED_NO_OWNER = ("that player", "every player", "each other player")
OTHERS = ("next player", "previous player", "each other player")
# Where a card can be when a deed concerns it.
PLACES = {
    triggers.VISITS: ("own", "rival", "town"),
    triggers.BUILDS: ("pile",),
    triggers.BUILDS_SHIP: ("pile",),
    triggers.BUYS: ("town", "pile"),
    triggers.SELLS: ("own", "rival"),
}


def idle_parts(rulebook: LeHavreRulebook) -> Iterator[IdlePart]:
    reaches = [Reach(rulebook, players) for players in PLAYER_COUNTS]
    for key in rulebook.rounds:
        if not any(key in reach.ownable for reach in reaches):
            yield ("rounds", key), "nobody can gain its ship in a game of this length."
    for key, card in rulebook.buildings.items():
        if tables := [reach for reach in reaches if key in reach.buildings]:
            yield from ((("buildings", key, *path), cause) for path, cause in _in_building(key, card, tables))
        elif card.expansion != "none" and not rulebook.options.more_specials:
            yield ("buildings", key), "it is in play only with the option more_specials."
        else:
            yield ("buildings", key), "no game of this length brings it into play."


def _in_building(key: str, card: Building, tables: list[Reach]) -> Iterator[IdlePart]:
    is_ownable = any(key in reach.ownable for reach in tables)
    if not is_ownable:
        yield (), "nobody can gain it: it has no price, and it cannot be built."
    if not is_ownable and KIND_NAMES.index(card.action.kind) > NO_ACTION:
        yield ("action",), "it serves the card's owner, and nobody can gain the card."
    yield from ((("action",), cause) for cause in _action_causes(card.action))
    if card.tops_a_pile and card.group != "special":
        yield ("tops_a_pile",), "it does nothing, as only a special building is turned up."
    for index, ability in enumerate(card.abilities):
        causes = [
            next(_ability_causes(ability, key, reach), "")
            for reach in tables
            if reach.players in ability.players
        ]
        if all(causes):
            cause = causes[-1] if causes else "the card is not in play at these player counts."
            yield ("abilities", index), f"all or part of it can never act: {cause}"


def _action_causes(action: effects.Action) -> Iterator[str]:
    match action:
        case effects.Gain():
            gives = any([action.get, action.per_hammer, action.per_fishing, action.with_hammer, action.extra])
        case effects.Convert():
            gives = bool(action.get or action.get_once)
            yield from _lost_fractions(action.get, action.limit or MOST_COUNTED)
        case effects.Trade():
            gives = bool(action.get or action.second_get)
            yield from _lost_fractions(action.get, action.limit or MOST_COUNTED)
            yield from _lost_fractions(action.second_get, action.second_limit or MOST_COUNTED)
        case effects.Choose():
            gives = bool(action.count or action.per_craftsman or action.orders_specials)
        case effects.EndBonus():
            gives = any(rate for key, rate in action if key != "kind")
        case effects.MoreCattle():
            gives = action.limit > 1  # one head does not breed
        case _:
            gives = True
    if not gives:
        yield "it can never give anything."


def _lost_fractions(gains: Mapping[Any, float], most_times: int) -> Iterator[str]:
    for name, rate in gains.items():
        if abs(round(rate * RATE_UNIT)) * most_times < RATE_UNIT:
            yield f"{rate:g} {name} is always rounded down to nothing, as no fraction is kept for later."


def _ability_causes(ability: Ability, key: str, reach: Reach) -> Iterator[str]:
    yield from _moment_causes(ability, reach.buildings[key], reach)
    if ability.event in triggers.ABOUT_A_CARD:
        yield from _card_causes(ability, key, reach)
    yield from _player_causes(ability, key, reach)
    yield from _condition_causes(ability, reach)
    yield from _step_causes(ability, reach)


def _moment_causes(ability: Ability, card: Building, reach: Reach) -> Iterator[str]:
    event, rulebook = ability.event, reach.rulebook
    if event == triggers.TURNED_UP and (card.group != "special" or reach.is_proposed(card)):
        yield "only a special building that goes straight to the town is turned up."
    if event == triggers.HARVEST and not any(one.harvest for one in reach.rounds):
        yield "no round has a harvest."
    if event == triggers.PAYS_INTEREST and not any(tile.interest for tile in rulebook.supply_tiles.values()):
        yield "interest is never due."
    if event == triggers.SHIPS and all(one.action.kind != "ship_goods" for one in reach.buildings.values()):
        yield "no building ships goods."
    if event == triggers.SHIPS and "franc" in ability.only:
        yield "francs are not shipped."
    for name in ability.only if event == triggers.TAKES_OFFER else ():
        if name not in ITEM_NAMES[:OFFERS]:
            yield f"there is no offer of {name}. The offers are {listed(ITEM_NAMES[:OFFERS])}."


def _card_causes(ability: Ability, key: str, reach: Reach) -> Iterator[str]:
    event, subject = triggers.TRIGGERS[ability.when]
    named = key if ability.card == THIS_CARD else ability.card
    cards = {one for one in reach.cards_for(event) if named in (None, one)}
    cards = {one for one in cards if not ability.only or reach.sort_of(one) in ability.only}
    if not cards:
        which = named or f"a card{' of the type ' if ability.only else ''}{listed(ability.only, 'or')}"
        yield f"'{ability.when}' can never concern {which}."
    places = set(PLACES[event])
    if event == triggers.SELLS and subject != triggers.BY_ANYBODY:
        places = {"own" if subject == triggers.BY_OWNER else "rival"}
    if named == key and event == triggers.VISITS:
        places -= {"rival"} if subject == triggers.BY_ANYBODY else {"rival", "town"}
    if cards <= set(reach.ships):
        places -= {"town"}
    if ability.whose not in ("any", *places):
        yield f"at '{ability.when}', whose can only be {listed(sorted(places), 'or')}."
    if named == key and event == triggers.SELLS and not _needs_no_owner(ability):
        yield "a card that is sold has no owner. Write 'any player sells', with who = 'that player'."
    is_gained = named == key and event in (triggers.BUILDS, triggers.BUYS)
    if is_gained and subject == triggers.BY_ANOTHER:
        yield "whoever gains this card is its owner, and not another player."
    if (
        named == key
        and event != triggers.VISITS
        and ability.changes_a_cost
        and subject != triggers.BY_ANYBODY
    ):
        yield "the card has no owner yet when it is paid for."
    for name in ability.save if event in (triggers.BUILDS, triggers.BUILDS_SHIP) else ():
        if (
            name != "energy"
            and ability.save[name] > 0
            and all(name not in reach.cost_of(one) for one in cards)
        ):
            yield f"no such card costs {name}."
    is_own = ability.whose == "own" or named == key
    if ability.free_entry and subject == triggers.BY_OWNER and is_own:
        yield "players enter their own buildings free anyway."


def _needs_no_owner(ability: Ability) -> bool:
    is_anybodys = triggers.TRIGGERS[ability.when][1] == triggers.BY_ANYBODY
    is_for_others = ability.who in NEED_NO_OWNER or ability.changes_a_cost
    return ability.who != "owner" if ability.when == "visit" else is_anybodys and is_for_others


def _player_causes(ability: Ability, key: str, reach: Reach) -> Iterator[str]:
    event, subject = triggers.TRIGGERS[ability.when]
    if key not in reach.ownable and not _needs_no_owner(ability):
        yield "it serves the card's owner, and nobody can gain the card."
    has_others = subject == triggers.BY_ANOTHER or ability.whose == "rival" or ability.paid_by in OTHERS
    if reach.players == 1 and (has_others or ability.who in OTHERS[:2]):
        yield "the solo game has no other player."
    you = {"you", "that player"} if event == triggers.VISIT else {"you", "owner"}
    you |= {"that player"} if subject == triggers.BY_OWNER else set()
    is_one_player = ability.paid_by == ability.who and ability.who not in (
        "every player",
        "each other player",
    )
    if (is_one_player or {ability.who, ability.paid_by} <= you) and min(ability.get.values()) > 0:
        yield "the player who gets it is the one who pays it."
    has_owner = event != triggers.VISIT and not _needs_no_owner(ability)
    if has_owner and ability.this_card == "taken from the town":
        yield "it rests while the town has the card. Write an 'any player' trigger, with who = 'that player'."
    if ability.this_card == "taken from anyone" and ability.who in (you if has_owner else {"owner"}):
        yield "the owner has the card already."
    if ability.this_card == "goes to the town" and key not in reach.ownable:
        yield "nobody can gain the card, so it never leaves the town."
    card = reach.buildings[key]
    visits = [one for one in card.abilities_with(reach.players) if one.when == "visit"]
    are_for_others = all(one.is_choice and one.who in OTHERS for one in visits)
    if ability in visits and card.action.kind == "none" and are_for_others:
        yield "a visit must do something, and this one only leaves a choice to other players."


def _condition_causes(ability: Ability, reach: Reach) -> Iterator[str]:
    allowed = {TERMS[name]: most for name, most in ability.at_most.items()}
    for name, needed in ability.needs.items():
        most = min(reach.span(name, ability.event)[1], allowed.get(TERMS[name], needed))
        if needed > most:
            yield f"it needs {needed} of '{name}', and there can be {most:g} at most."
    for name, most in ability.at_most.items():
        if most < (fewest := reach.span(name, ability.event)[0]):
            yield f"it allows {most} of '{name}', and there are {fewest:g} at least."


def _step_causes(ability: Ability, reach: Reach) -> Iterator[str]:
    event, offers = ability.event, ability.offers
    times = (
        MOST_COUNTED
        if ability.repeats_freely and not ability.limit
        else reach.most(ability.limit or Count(), event)
    )
    if not times:
        yield "its limit is always 0."
    if not (each := reach.most(ability.get_count, event)):
        yield f"per always counts 0 at '{ability.when}'."
    yield from _lost_fractions(ability.get, times * each)
    if _only_costs(ability):
        yield "it only costs, and may be declined. Write a toll as get with paid_by, or make it required."
    if offers and offers.largest and offers.largest < offers.smallest:
        yield f"no offer holds at least {offers.smallest} and at most {offers.largest}."
    for name, basket in (("give_any", ability.give_any), ("get_any", ability.get_any)):
        if basket and not _can_be_filled(basket, name == "give_any", reach, event):
            yield f"no choice of goods fits {name}."


def _only_costs(ability: Ability) -> bool:
    rest = ability.model_copy(update={"give": {}, "give_any": None, "get": {}})
    gains = any(amount > 0 for amount in ability.get.values()) or "loan" in ability.give or rest.has_steps
    is_sale = ability.give_any is not None and ability.give_any.is_priced
    return ability.has_cost and not (gains or is_sale or ability.required)


def _can_be_filled(basket: Basket, is_given: bool, reach: Reach, event: int) -> bool:
    most = reach.most(basket.count, event) if basket.count else MOST_COUNTED
    is_exact = is_given and basket.count and not basket.count.per
    room = (basket.each or MOST_COUNTED) * min(len(basket.goods), basket.kinds or MOST_COUNTED)
    return (basket.fewest or (most if is_exact else 1)) <= min(most, room)
