"""A rulebook packed into the one record that the kernels read."""

from collections import Counter

from sim.contract import NOBODY
from sim.errors import InputError
from sim.games.harbour.cards import codes, effects
from sim.games.harbour.cards.actions import EscapeRoom, Stay
from sim.games.harbour.cards.counting import counted_code
from sim.games.harbour.cards.goods import MODES, ONE_OF_EACH, packed, stored
from sim.games.harbour.cards.lasting import BigDiscount, packed_lasting
from sim.games.harbour.cards.rulebook import Board, Building, Character, HarbourRulebook
from sim.games.harbour.rules import state
from sim.games.harbour.rules.lasting import combined
from sim.games.harbour.rules.packing_actions import Actions
from sim.games.harbour.rules.state import Rules
from sim.native.records import Records, new_records, opened
from sim.native.streams import card_tag


def boards_in_play(rulebook: HarbourRulebook) -> dict[str, Board]:
    """In the order of their numbers, from `FIRST_BOARD` on."""
    return {"plain board": rulebook.plain_board, "dummy": rulebook.training_dummy} | {
        f"character {key}": board for key, board in rulebook.characters_in_play().items()
    }


def pack_rules(rulebook: HarbourRulebook, players: int) -> Records[Rules]:
    records = new_records(Rules, 1)
    rules = opened(records[0])
    _pack_numbers(rules, rulebook, players)
    actions = Actions(rules)
    for card, (card_id, building) in enumerate(rulebook.buildings_in_play().items()):
        _pack_place(rules, actions, card, card_id, building)
        _pack_building(rules, actions, card, building)
    for card, (card_id, board) in enumerate(boards_in_play(rulebook).items(), state.FIRST_BOARD):
        _pack_place(rules, actions, card, card_id, board)
    actions.pack_held_turns()
    places: list[tuple[int, Building | Character]] = [*enumerate(rulebook.buildings_in_play().values())]
    for card, place in [*places, *enumerate(rulebook.characters_in_play().values(), state.FIRST_CHARACTER)]:
        _pack_abilities(rules, actions, card, place)
    for index, (card_id, boat) in enumerate(rulebook.boats_in_play().items()):
        rules.boat_tag[index], rules.boat_value[index] = card_tag(card_id), boat.value
        rules.boat_pay[index] = packed(boat.pay)
        rules.boat_pay_any[index], rules.boat_pay_mode[index] = boat.pay_any, MODES.index(boat.mode)
    return records


def _pack_numbers(rules: Rules, rulebook: HarbourRulebook, players: int) -> None:
    numbers, options = rulebook.rules, rulebook.options
    has_dummy = players == 1 and options.dummy
    rules.players, rules.seats, rules.dummy = players, players + has_dummy, 1 if has_dummy else NOBODY
    rules.buildings, rules.boats = len(rulebook.buildings_in_play()), len(rulebook.boats_in_play())
    rules.characters = len(rulebook.characters_in_play())
    rules.centre_size = max(players, 2) + numbers.extra_buildings
    rules.boats_dealt = min(players + numbers.extra_boats, rules.boats)
    rules.buildings_to_end, rules.turn_cap = numbers.buildings_to_end, numbers.turn_cap
    rules.solo_moves = numbers.solo_moves if rules.seats == 1 else 0
    rules.chosen_goods = 0 if options.first_game else numbers.starting_goods
    for seat, extra in enumerate(rulebook.seats.at_table(players)):
        rules.fixed_goods[seat] = stored(packed(extra.goods) + ONE_OF_EACH * options.first_game)
        rules.starting_points[seat] = extra.points
    if has_dummy:
        rules.fixed_goods[rules.dummy] = packed(rulebook.training_dummy.goods)
    rules.inland_traders, rules.inland_price = options.inland_traders, numbers.inland_price
    rules.second_story_discount = numbers.second_story_discount
    rules.bonus_cards, rules.finish_round = options.bonus_cards, options.finish_round
    rules.bonus_points[:] = numbers.bonus_points
    if options.characters and rules.characters < 2 * players:
        raise InputError(
            f"characters: {players} players need {2 * players}, and there are {rules.characters}."
        )
    if rules.buildings < rules.centre_size:
        raise InputError(f"buildings: the centre needs {rules.centre_size}, and there are {rules.buildings}.")


def _pack_place(rules: Rules, actions: Actions, card: int, card_id: str, place: Building | Board) -> None:
    rules.tag[card] = card_tag(card_id)
    counted = Counter(symbol for symbol in place.symbols if symbol in codes.SYMBOLS)
    rules.symbols[card] = packed(counted, codes.SYMBOLS)
    second = actions.index(place.or_action) if place.or_action else state.NO_ACTION
    rules.action[card] = actions.index(place.action), second, state.NO_ACTION
    # A card that borrows cannot be borrowed, or two of them could borrow each other for ever.
    borrows = any(
        isinstance(step, effects.Copy | Stay | EscapeRoom) for step in place.action + place.or_action
    )
    rules.copyable[card] = not borrows


def _pack_building(rules: Rules, actions: Actions, card: int, building: Building) -> None:
    rules.cost[card], rules.points[card], rules.buyable[card] = (
        building.cost,
        building.points,
        building.buyable,
    )
    rules.small_business[card] = "small_business" in building.symbols
    rules.bonus_action[card] = "bonus_action" in building.symbols
    rules.copyable[card] &= building.copyable
    if building.second_space:
        rules.action[card, state.SECOND_SPACE] = actions.index(building.second_space)
    if building.points_per:
        rules.points_each[card] = building.points_per.points
        rules.points_per[card] = counted_code(building.points_per.per, building.points_per.where)


def _pack_abilities(rules: Rules, actions: Actions, card: int, place: Building | Character) -> None:
    for slot, ability in enumerate(place.all_abilities()):
        trigger, rule = codes.TRIGGERS.index(ability.when), ability.rule
        if trigger == codes.ALWAYS:
            kind = codes.LASTING.index(rule.kind)
            rules.lasting[card, kind] = combined(kind, rules.lasting[card, kind], packed_lasting(rule))
            rules.has_lasting[card] = rules.lasting_in_play = 1
            if isinstance(rule, BigDiscount):
                rules.discount[card, slot], rules.discount_from[card, slot] = rule.dollars, rule.from_cost
            continue
        rules.triggers[card] |= 1 << trigger
        rules.trigger[card, slot], rules.ability_per[card, slot] = trigger, state.NOT_COUNTED
        rules.ability_action[card, slot] = actions.index(ability.action)
        rules.serves_pawn[card, slot] = ability.while_here or trigger == codes.YOU_VISIT
        if times := ability.times:
            rules.ability_per[card, slot] = counted_code(times.per, times.where)
            rules.ability_limit[card, slot] = times.most
