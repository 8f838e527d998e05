"""The smallest game that meets the contract, with answers that can be worked out by hand.

Each round one card comes up. In turn, each seat buys it or rolls a die for money. Money and values score.
"""

from sim import games
from sim.bots.policy import Policy
from sim.bots.weights import weight
from sim.contract import (
    AT_RANDOM,
    BAN_OWN,
    BUY_MOVE,
    CASH_INSTEAD,
    FINISHED,
    GIFT,
    ILLEGAL,
    MAX_PLAYERS,
    NO_CARD,
    NOBODY,
    REMOVE,
    TAKE_MOVE,
    BotMind,
    Card,
    GameDefinition,
    GameState,
    Heuristic,
    Kernels,
    PolicyWeights,
    PrintedCard,
    Rulebook,
    SeatRow,
    Step,
    Strict,
)
from sim.games.table import Table
from sim.native.kernel import kernel
from sim.native.records import Ints, Mask, Masks, Record, new_records, shape
from sim.native.streams import card_tag, draw_below, shuffle_cards, subkey

MAX_CARDS = 16
GONE = -2


class Building(Strict):
    name: str
    price: int
    value: int


class ToyRulebook(Rulebook):
    buildings: dict[str, Building]
    rounds: int


class Rules(Record):
    players: int
    cards: int
    rounds: int
    price: Ints = shape(MAX_CARDS)
    value: Ints = shape(MAX_CARDS)
    tag: Masks = shape(MAX_CARDS)


class Game(GameState):
    key: Mask
    seat: int
    money: Ints = shape(MAX_PLAYERS)
    deck: Ints = shape(MAX_CARDS)
    owner: Ints = shape(MAX_CARDS)
    banned: Ints = shape(MAX_CARDS)


class Mind(BotMind):
    pass


class Move(Record):
    seat: int
    buys: int


class Weights(PolicyWeights):
    least_profit: float = weight(0.0, 2.0, -20, 20, "Profit that a card must bring to be bought.")


@kernel
def start(game, rules, key: int, ranks):
    game.key = key
    game.round_number = 1
    for card in range(rules.cards):
        game.deck[card] = card
        game.owner[card] = game.banned[card] = NOBODY
    shuffle_cards(game.deck, rules.cards, rules.tag, subkey(key, 0), ranks)
    for seat in range(rules.players):
        game.money[seat] = 5


@kernel
def seat_to_move(game) -> int:
    return game.seat


@kernel
def may_buy(game, rules) -> bool:
    card = game.deck[game.round_number - 1]
    allowed = game.owner[card] == NOBODY and game.banned[card] != game.seat
    return allowed and game.money[game.seat] >= rules.price[card]


@kernel
def propose_moves(game, rules, moves) -> int:
    for buys in range(2):
        moves[1 + buys].seat, moves[1 + buys].buys = game.seat, buys
    return 2


@kernel
def reshuffle_hidden(game, rules, seat: int, key: int, ranks):
    game.key, seen = key, game.round_number
    shuffle_cards(game.deck[seen:], rules.cards - seen, rules.tag, subkey(key, 0), ranks)


@kernel
def start_bots(game, mind, rules):
    pass


@kernel
def choose(games, minds, moves, rules, policies):
    game, move = games[0], moves[0]
    card = game.deck[game.round_number - 1]
    policy = policies[game.policy[game.seat]]
    wants = rules.value[card] - rules.price[card] >= policy.least_profit
    if policy.valuing == AT_RANDOM:
        wants = draw_below(subkey(game.key, 1 + game.seat), 1000 + game.moves, 2) == 0
    move.seat, move.buys = game.seat, wants and may_buy(game, rules)


@kernel
def apply(game, rules, move):
    seat, card = game.seat, game.deck[game.round_number - 1]
    if move.buys and not may_buy(game, rules):
        game.status = ILLEGAL
        return
    if move.buys:
        game.money[seat] -= rules.price[card]
        game.owner[card] = seat
    else:
        game.money[seat] += 1 + draw_below(subkey(game.key, 1 + seat), game.moves, 6)
    game.moves += 1
    game.turn_began_at = game.moves
    game.seat = game.moves % rules.players
    if game.moves == rules.rounds * rules.players:
        game.status = FINISHED
    else:
        game.round_number = 1 + game.moves // rules.players


@kernel
def is_due(game, rules, intervention, seat: int) -> bool:
    if intervention.at_round > 0:
        return game.round_number == intervention.at_round and game.owner[intervention.card] == NOBODY
    return game.deck[game.round_number - 1] == intervention.card


@kernel
def find_visit(game, rules, card: int, move) -> bool:
    return False


@kernel
def intervene(game, rules, intervention, seat: int):
    if intervention.kind == GIFT:
        game.owner[intervention.card] = seat
        if intervention.other != NO_CARD and game.owner[intervention.other] == NOBODY:
            game.owner[intervention.other] = seat
    elif intervention.kind == CASH_INSTEAD:
        game.money[seat] += intervention.amount
        game.owner[intervention.card] = GONE
    elif intervention.kind == BAN_OWN:
        game.banned[intervention.card] = seat
    elif intervention.kind == REMOVE:
        game.owner[intervention.card] = GONE


@kernel
def score(game, rules, seat: int) -> int:
    total = int(game.money[seat])
    for card in range(rules.cards):
        if game.owner[card] == seat:
            total += rules.value[card]
    return total


@kernel
def record_seat(game, rules, seat: int, row):
    row.score = score(game, rules, seat)
    row.turns = rules.rounds
    ahead = level = 0
    for other in range(rules.players):
        ahead += score(game, rules, other) > row.score
        level += score(game, rules, other) == row.score
    row.win = 0.0 if ahead else 1.0 / level


@kernel
def record_card(game, rules, card: int, seat: int, row):
    for position in range(rules.rounds):
        if game.deck[position] == card:
            row.appeared_round = position + 1
    row.owner = max(game.owner[card], NOBODY)
    if row.owner != NOBODY:
        row.bought = 1
        row.gained_round = row.appeared_round
    if row.owner == seat:
        row.seat_gained_round = row.appeared_round
        row.seat_value = rules.value[card]


@kernel
def name_move(game, rules, move, name):
    name.kind = BUY_MOVE if move.buys else TAKE_MOVE
    name.card, name.at = game.deck[game.round_number - 1] if move.buys else NO_CARD, NO_CARD
    name.is_action = name.opens_step = 1


@kernel
def list_holdings(game, rules, seat: int, held):
    held[0] = game.money[seat]


@kernel
def list_cards(game, rules, seat: int, cards) -> int:
    count = 0
    for card in range(rules.cards):
        cards[count] = card
        count += game.owner[card] == seat
    return count


@kernel
def list_rated(games, minds, moves, rules, policies, ratings) -> int:
    return 0


def pack_rules(rulebook, players):
    packed = new_records(Rules, 1)
    rules = packed[0]
    rules.players, rules.cards = players, len(rulebook.buildings)
    rules.rounds = min(rulebook.rounds, rules.cards)
    for index, (card_id, card) in enumerate(rulebook.buildings.items()):
        rules.price[index], rules.value[index], rules.tag[index] = card.price, card.value, card_tag(card_id)
    return packed


def cards(rulebook, players):
    return [
        Card(index, card_id, card.name, "buildings", "standard", "invented", False, card.price, card.value,
             "No action.", "price", "value")
        for index, (card_id, card) in enumerate(rulebook.buildings.items())
    ]  # fmt: skip


def printed(rulebook, card_id):
    card = rulebook.buildings[card_id]
    return PrintedCard(card.name, (f"Price: {card.price}", f"Value: {card.value}"), "No action.")


def narrate(rulebook, players, trace):
    rules, names, seats = pack_rules(rulebook, players)[0], list(rulebook.buildings), range(players)
    return [
        Step(
            seat=int(move.seat),
            round=int(before.round_number),
            text="Buys the card." if move.buys else "Rolls for money.",
            goods=[{"money": int(game.money[seat])} for seat in seats],
            scores=[int(score(game, rules, seat)) for seat in seats],
            holdings=[[name for i, name in enumerate(names) if game.owner[i] == seat] for seat in seats],
            board={"For sale": [names[game.deck[game.round_number - 1]]]},
        )
        for before, game, move in zip(trace.games, trace.games[1:], trace.moves[1:], strict=False)
    ]


DEFINITION = GameDefinition(
    id="toy",
    title="Toy",
    score_unit="points",
    money_unit="coins",
    player_counts=(2, 3, 4),
    rulebook=ToyRulebook,
    state=Game,
    move=Move,
    seat_row=SeatRow,
    kernels=Kernels(
        start,
        seat_to_move,
        propose_moves,
        apply,
        reshuffle_hidden,
        score,
        is_due,
        intervene,
        record_seat,
        record_card,
        find_visit,
        name_move,
        list_holdings,
        list_cards,
    ),
    heuristic=Heuristic(Weights, Mind, lambda rules: rules, start_bots, choose, choose, list_rated),
    holdings=("money",),
    pack_rules=pack_rules,
    cards=cards,
    narrate=narrate,
    rule_set=lambda rulebook: "",
    printers={"buildings": printed},
)


def register(monkeypatch):
    monkeypatch.setitem(games.GAMES, "toy", __name__)


def toy_table(players=3, values=(6, 7, 8, 9, 10, 11, 12, 13)):
    buildings = {f"hut_{i}": Building(name=f"Hut {i}", price=6, value=v) for i, v in enumerate(values)}
    return Table(ToyRulebook(game="toy", buildings=buildings, rounds=6), players)


def toy_policy(name="tuned", kind="tuned", least_profit=3.5):
    return Policy(name, kind, {"least_profit": least_profit})
