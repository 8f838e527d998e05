"""What `expert`'s network is told of a position, from the side of the player who has just moved."""

from sim.bots.first_layer import MEMORY, MOST_INPUTS, Inputs
from sim.contract import MAX_PLAYERS, NO_CARD, NOBODY
from sim.games.le_havre.bot.expert_tables import PROFILE, ExpertRules
from sim.games.le_havre.bot.tables import MAX_FLEET_FOOD
from sim.games.le_havre.cards.effects import CONVERT, WHARF
from sim.games.le_havre.cards.goods import (
    BRICK,
    CLAY,
    FISH,
    FOODS,
    FUELS,
    IRON,
    ITEMS,
    OFFERS,
    SMOKED_FISH,
    STEEL,
    WOOD,
)
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.ownership import top_proposal, top_ship
from sim.games.le_havre.rules.rounds import interest_on, next_seat
from sim.games.le_havre.rules.scoring import wealth
from sim.games.le_havre.rules.state import (
    END_TURN,
    FEEDING,
    PILES,
    SHIP_TYPES,
    SYMBOLS,
    TOWN_BUILDS_SPECIAL,
    TOWN_BUILDS_STANDARD,
    Game,
    Move,
)
from sim.native.kernel import has_bit, inlined, kernel, lowest_bit
from sim.native.records import Ints, Shorts
from sim.native.vectors import NARROW, add_lanes

INPUTS = Inputs()
_FLAG, _GOODS = (0, 1), (0, 1, 2, 3, 4, 6, 9, 14, 24)
_MONEY = (0, 2, 5, 9, 14, 22, 36, 70, 200)
_MOST = 999  # of any input, which the last knot is below
TARGETS = PILES + SHIP_TYPES


def _add_seat(name: str) -> int:
    """Its parts are at the offsets below."""
    first = INPUTS.add(f"{name}: francs", _MONEY)
    INPUTS.add(f"{name}: standard goods", _GOODS, SMOKED_FISH - FISH)
    INPUTS.add(f"{name}: upgraded goods", (0, 1, 2, 4, 8, 20), ITEMS - SMOKED_FISH)
    INPUTS.add(f"{name}: ships and symbols", (0, 1, 3, 8), SHIP_TYPES + SYMBOLS)
    INPUTS.add(f"{name}: loans", (0, 1, 2, 3, 6, 20))
    INPUTS.add(f"{name}: food short, food to spare, energy, room on ships", _GOODS, 4)
    INPUTS.add(f"{name}: food still to pay, cargo, refining, best refining", (0, 6, 15, 30, 60, 120, 250), 4)
    INPUTS.add(f"{name}: turns before feeding", (0, 1, 2, 7))
    INPUTS.add(f"{name}: goods missing for each top card", (0, 1, 2, 5), TARGETS)
    INPUTS.add(f"{name}: best building, action and ship in reach", (0, 6, 12, 20, 40), 3)
    return first


FLEET, SIGNS, LOANS = ITEMS, ITEMS + SHIP_TYPES, ITEMS + SHIP_TYPES + SYMBOLS
SHORT, SPARE, ENERGY, ROOM, FOOD_LEFT, CARGO, REFINING, BEST_REFINING, FREE_TURNS, MISSING = range(
    LOANS + 1, LOANS + 11
)
BEST_BUILDING, BEST_ACTION, BEST_SHIP, SEAT_INPUTS = range(MISSING + TARGETS, MISSING + TARGETS + 4)

_ZONES = {
    "own cards": 48, "rivals' cards": 64, "town's cards": 48, "top proposals": 24, "second proposals": 24,
    "deeper proposals": 64, "under own disc": 16, "under rivals' discs": 24, "own ban": 16, "rival's ban": 16,
}  # fmt: skip
OWN, NEXT, LATER = (_add_seat(name) for name in ("own", "next rival", "later rivals"))
OWN_CARDS, RIVALS_CARDS, TOWN_CARDS, TOPS, SECONDS, DEEPER, UNDER_OWN, UNDER_RIVALS, OWN_BAN, RIVALS_BAN = (
    INPUTS.add(zone, (0, most), PROFILE) for zone, most in _ZONES.items()
)
TURNS_LEFT = INPUTS.add("turns left", (0, 1, 2, 3, 4, 6, 9, 13, 18, 25, 35, 50))
NEXT_OFFERS = INPUTS.add("offers", (0, 1, 2, 3, 4, 6, 10), OFFERS)
PROGRESS = INPUTS.add("rounds left, harvests left, food due, food due next", (0, 2, 5, 10, 20), 4)
ROUND_END = INPUTS.add(
    "harvest, town builds, town turns up, modern wharf, next rival has more turns", _FLAG, 5
)
BAN = INPUTS.add("own ban, a rival's ban, on using, on owning", _FLAG, 4)
TOP_VALUES = INPUTS.add("value of each top card", (0, 12, 40), TARGETS)
TOP_ACTIONS = INPUTS.add("yield of each top proposal", (0, 6, 15, 40), PILES)
COMING_SHIP = INPUTS.add("type of the round's ship", _FLAG, SHIP_TYPES)
REFINERIES = INPUTS.add("margin of each standard good's refinery", (0, 12, 40), SMOKED_FISH - FISH)
TERMS = INPUTS.add("cost of repaying, of a loan left, first interest, later interest", (0, 3, 10), 4)
SHIPPING = INPUTS.add("shipping values", (0, 16), ITEMS - FISH)
LIMITS = INPUTS.add("scratch: limit of each refinery", (0,), SMOKED_FISH - FISH)
TOP_CARDS = INPUTS.add("scratch: the top cards", (0,), TARGETS)
INPUTS.add("scratch: one later rival", (0,), SEAT_INPUTS)  # unused, but part of every network's signature
INPUT_COUNT = len(INPUTS.knots)

# Beyond the inputs lies what each seat was last described as, and all else that this rested on.
FLEET_FOOD, TURNS_AFTER, UNREFINED = range(SEAT_INPUTS, SEAT_INPUTS + 3)
SEAT_SPAN = 4 * NARROW
LAST_TABLE = MOST_INPUTS + MAX_PLAYERS * SEAT_SPAN
assert UNREFINED < SEAT_SPAN and LAST_TABLE + 2 * NARROW <= MOST_INPUTS + MEMORY


@kernel
def standing(game: Game, rules: ExpertRules, seat: int) -> float:
    others = 0
    for other in range(rules.players):
        others += wealth(game, rules, other) if other != seat else 0
    return wealth(game, rules, seat) - others / max(1, rules.players - 1)


@inlined
def turn_of(game: Game) -> int:
    return int(game.turn)


@inlined
def whose_turn(game: Game) -> int:
    return NOBODY if game.is_final or game.phase == FEEDING else int(game.active)


@inlined
def ends_turn(game: Game, move: Move, turn: int) -> bool:
    return bool(move.kind == END_TURN)


@kernel
def describe(game: Game, rules: ExpertRules, seat: int, inputs: Shorts) -> None:
    for place in range(INPUT_COUNT):
        inputs[place] = 0
    _describe_time(game, rules, seat, inputs)
    _describe_cards(game, rules, seat, inputs)
    is_new, later = _has_table_changed(game, inputs), rules.players - 2
    for after in range(rules.players):
        other = seat + after if seat + after < rules.players else seat + after - rules.players
        at = MOST_INPUTS + other * SEAT_SPAN
        if _note_holdings(game, rules, other, after, inputs, at) | is_new:
            _describe_seat(game, rules, other, after, inputs, at)
        if after > 2:
            _merge_later_rival(inputs, at)
        else:
            for part in range(SEAT_INPUTS):
                inputs[OWN + after * SEAT_INPUTS + part] = inputs[at + part]
    for place in range(LATER, LATER + MISSING if later > 1 else LATER):
        inputs[place] = int(inputs[place] * (1.0 / later) + 0.5)
    for place in range(LIMITS, INPUT_COUNT):
        inputs[place] = 0


@inlined
def _merge_later_rival(inputs: Shorts, at: int) -> None:
    """Holdings are summed, to be averaged. Of what could be built, the nearest threat counts."""
    for part in range(MISSING):
        inputs[LATER + part] += inputs[at + part]
    for part in range(MISSING, BEST_BUILDING):
        inputs[LATER + part] = min(inputs[LATER + part], inputs[at + part])
    for part in range(BEST_BUILDING, SEAT_INPUTS):
        inputs[LATER + part] = max(inputs[LATER + part], inputs[at + part])


@inlined
def _describe_time(game: Game, rules: ExpertRules, seat: int, inputs: Shorts) -> None:
    now, rival = game.round_number, next_seat(rules, seat)
    turns_left = rules.turns[seat] - game.turns[seat]
    inputs[TURNS_LEFT] = turns_left
    is_tile_known = game.turn + 1 >= TILES and game.turn + 1 < rules.rounds * TILES
    tile = game.tiles[(game.turn + 1) % TILES]
    for offer in range(OFFERS):
        inputs[NEXT_OFFERS + offer] = min(
            game.offers[offer] + rules.tile_goods[tile, offer] * is_tile_known, _MOST
        )
    inputs[PROGRESS], inputs[PROGRESS + 1] = rules.rounds - now, rules.harvests_left[now]
    inputs[PROGRESS + 2], inputs[PROGRESS + 3] = rules.round_food[now], rules.round_food[now + 1]
    inputs[ROUND_END], inputs[ROUND_END + 1] = (
        rules.round_harvest[now],
        rules.round_town[now] == TOWN_BUILDS_STANDARD,
    )
    inputs[ROUND_END + 2] = rules.round_town[now] == TOWN_BUILDS_SPECIAL
    inputs[ROUND_END + 3] = game.of_kind[WHARF] & game.modernised != 0
    inputs[ROUND_END + 4] = rules.turns[rival] - game.turns[rival] > turns_left
    inputs[TERMS], inputs[TERMS + 1] = (
        rules.loan_repay - rules.loan_receive + 1,
        rules.loan_penalty - rules.loan_receive,
    )
    inputs[TERMS + 2], inputs[TERMS + 3] = interest_on(rules, 1), min(interest_on(rules, 5), _MOST)
    for good in range(FISH, ITEMS):
        inputs[SHIPPING + good - FISH] = rules.shipping[good]


@inlined
def _add_card(rules: ExpertRules, inputs: Shorts, zone: int, card: int) -> None:
    for start in range(0, PROFILE, NARROW):
        add_lanes(inputs, zone + start, rules.profile[card], start)


@inlined
def _describe_cards(game: Game, rules: ExpertRules, seat: int, inputs: Shorts) -> None:
    for slot in range(game.slots_taken):
        card = game.card_in_slot[slot]
        place = game.place[card]
        if place >= 0 or has_bit(game.town, slot):
            _add_card(
                rules,
                inputs,
                OWN_CARDS if place == seat else RIVALS_CARDS if place >= 0 else TOWN_CARDS,
                card,
            )
    for pile in range(PILES):
        height = game.pile_height[pile]
        for depth in range(height):
            zone = TOPS if depth == 0 else SECONDS if depth == 1 else DEEPER
            _add_card(rules, inputs, zone, game.piles[pile, height - 1 - depth])
    for other in range(rules.players):
        if game.disc[other] != NO_CARD:
            _add_card(rules, inputs, UNDER_OWN if other == seat else UNDER_RIVALS, game.disc[other])
    # A ban on owning is not told: the network would then play otherwise in nearly every game.
    banned = game.banned_to_use
    if banned != NO_CARD:
        inputs[BAN + int(game.banned_seat != seat)] = inputs[BAN + 2] = 1
        if banned < rules.buildings:
            _add_card(rules, inputs, OWN_BAN if game.banned_seat == seat else RIVALS_BAN, banned)
    _describe_tops(game, rules, inputs)
    slots = game.of_kind[CONVERT]
    while slots:
        card = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        good = rules.refines[card] - FISH
        if good >= 0 and rules.refining_margin[card] > inputs[REFINERIES + good]:
            inputs[REFINERIES + good], inputs[LIMITS + good] = (
                rules.refining_margin[card],
                rules.refining_limit[card],
            )


@inlined
def _describe_tops(game: Game, rules: ExpertRules, inputs: Shorts) -> None:
    """The proposals go by their numbers, so that the first is the one that the town would build."""
    first, second, third = (
        top_proposal(game, 0) & 0xFF,
        top_proposal(game, 1) & 0xFF,
        top_proposal(game, 2) & 0xFF,
    )
    lowest, highest = min(first, second, third), max(first, second, third)
    for target, card in enumerate((lowest, first + second + third - lowest - highest, highest)):
        inputs[TOP_CARDS + target] = NO_CARD if card == 0xFF else card
        inputs[TOP_ACTIONS + target] = 0 if card == 0xFF else int(min(rules.visit_yield[card], 99.0))
    for ship_type in range(SHIP_TYPES):
        inputs[TOP_CARDS + PILES + ship_type] = top_ship(game, ship_type)
    for target in range(TARGETS):
        card = inputs[TOP_CARDS + target]
        inputs[TOP_VALUES + target] = 0 if card == NO_CARD else rules.value[card]
    inputs[COMING_SHIP + rules.ship_type[rules.round_ship[game.round_number]]] = 1


@inlined
def _note(inputs: Shorts, place: int, value: int) -> int:
    """Returns 0 if it was there already."""
    change = int(inputs[place]) ^ int(value)
    inputs[place] = value
    return change


@inlined
def _has_table_changed(game: Game, inputs: Shorts) -> bool:
    """Since the last position, in anything but its holdings that a seat's description rests on."""
    change = _note(inputs, LAST_TABLE, game.turn) | _note(inputs, LAST_TABLE + 1, game.round_number)
    for good in range(SMOKED_FISH - FISH):
        change |= _note(inputs, LAST_TABLE + 2 + 2 * good, inputs[REFINERIES + good])
        change |= _note(inputs, LAST_TABLE + 3 + 2 * good, inputs[LIMITS + good])
    for target in range(TARGETS):
        change |= _note(inputs, LAST_TABLE + 2 * NARROW - TARGETS + target, inputs[TOP_CARDS + target])
    return change != 0


@inlined
def _note_holdings(game: Game, rules: ExpertRules, seat: int, after: int, inputs: Shorts, at: int) -> bool:
    """Returns whether they changed. A rival's seldom do between one candidate and the next."""
    unrefined = rules.refines[game.banned_to_use] if _is_banned_from_a_building(game, rules, seat) else 0
    change = _note(inputs, at + UNREFINED, unrefined) | _note(inputs, at + TURNS_AFTER, after)
    change |= _note(inputs, at + FLEET_FOOD, game.fleet_food[seat])
    change |= _note(inputs, at + LOANS, min(game.loans[seat], _MOST))
    for item in range(ITEMS):
        change |= _note(inputs, at + item, min(game.goods[seat, item], _MOST))
    for ship_type in range(SHIP_TYPES):
        change |= _note(inputs, at + FLEET + ship_type, game.ships[seat, ship_type])
    for symbol in range(SYMBOLS):
        change |= _note(inputs, at + SIGNS + symbol, game.symbols[seat, symbol])
    return change != 0


@kernel
def _describe_seat(game: Game, rules: ExpertRules, seat: int, after: int, inputs: Shorts, at: int) -> None:
    """What follows from its holdings. `after` counts the turns from the one just ended to this seat's."""
    held = game.goods[seat]
    food = energy = room = 0
    for item in FOODS:
        food += held[item] * rules.food[item]
    for item in FUELS:
        energy += held[item] * rules.energy[item]
    for ship_type in range(SHIP_TYPES):
        room += game.ships[seat, ship_type] * rules.ship_capacity[ship_type]
    short = max(0, rules.round_food[game.round_number] - game.fleet_food[seat]) - food
    inputs[at + SHORT], inputs[at + SPARE] = max(0, short), min(max(0, -short), _MOST)
    inputs[at + ENERGY], inputs[at + ROOM] = min(energy, _MOST), room
    inputs[at + FOOD_LEFT] = min(
        rules.food_left[game.round_number, min(game.fleet_food[seat], MAX_FLEET_FOOD)], _MOST
    )
    turns_in_round = TILES - 1 - game.turn % TILES
    inputs[at + FREE_TURNS] = int(
        (turns_in_round + (rules.players - after if after else 0) + 0.5) / rules.players
    )

    cargo = refining = best = 0
    for good in rules.by_shipping_value:
        loaded = min(room, held[good])
        cargo, room = cargo + loaded * rules.shipping[good], room - loaded
    for good in range(FISH, SMOKED_FISH):
        gain = (
            min(held[good], inputs[LIMITS + good - FISH])
            * inputs[REFINERIES + good - FISH]
            * (good != inputs[at + UNREFINED])
            >> 2
        )
        refining, best = refining + gain, max(best, gain)
    inputs[at + CARGO], inputs[at + REFINING], inputs[at + BEST_REFINING] = (
        min(cargo, _MOST),
        min(refining, _MOST),
        min(best, _MOST),
    )

    best_building = best_action = best_ship = 0
    for target in range(TARGETS):
        card, missing = inputs[TOP_CARDS + target], 9
        if card != NO_CARD and rules.cost_items[card]:
            missing = _goods_missing(rules, held, card)
            if target < PILES:
                best_building = max(best_building, rules.value[card] * (missing == 0))
                best_action = max(best_action, inputs[TOP_ACTIONS + target] * (missing == 0))
            else:
                missing += energy < rules.ship_energy[target - PILES]
                best_ship = max(best_ship, (rules.value[card] + 4) * (missing == 0))
        inputs[at + MISSING + target] = min(missing, 9)
    inputs[at + BEST_BUILDING], inputs[at + BEST_SHIP] = best_building, best_ship
    inputs[at + BEST_ACTION] = best_action


@inlined
def _is_banned_from_a_building(game: Game, rules: ExpertRules, seat: int) -> bool:
    return game.banned_seat == seat and NO_CARD < game.banned_to_use < rules.buildings


@inlined
def _goods_missing(rules: ExpertRules, held: Ints, card: int) -> int:
    missing = max(0, rules.cost[card, WOOD] - held[WOOD])
    for raw, better in ((CLAY, BRICK), (IRON, STEEL)):
        spare = held[better] - rules.cost[card, better]
        missing += max(0, -spare) + max(0, rules.cost[card, raw] - held[raw] - max(0, spare))
    return missing
