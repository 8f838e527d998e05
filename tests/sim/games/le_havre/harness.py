"""Sets up a position of Le Havre and plays moves on it, uncompiled.

Tokens are written as text, such as "2 wood, 1 franc", and cards by their ids. The seats are red, blue, green,
white and black, in that order.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from sim.contract import BAN_USE, ILLEGAL, NO_CARD, Intervened, Intervention, Trace
from sim.games.le_havre.bot.mind import Mind
from sim.games.le_havre.cards.goods import ITEM_NAMES, OFFERS
from sim.games.le_havre.cards.rulebook import MAX_BUILDINGS, TILES
from sim.games.le_havre.rules import state
from sim.games.le_havre.rules.ability_state import BURNT, EATEN, GIVEN, HANDED, PICKED
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.ownership import give_to_player, give_to_town, top_ship, withdraw
from sim.games.le_havre.rules.packing import item_counts, item_mask
from sim.games.le_havre.rules.rounds import begin_final_actions
from sim.games.le_havre.rules.scoring import record_seat
from sim.games.le_havre.rules.setup import lay_out
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.native.card_sets import card_set
from sim.native.records import new_records
from sim.play.batch import pack_policies
from tests.sim.games.le_havre.invariants import check_position

SEATS = ("red", "blue", "green", "white", "black")
PLACES = {
    **dict(enumerate(SEATS)),
    state.TOWN: "town",
    state.PROPOSED: "proposed",
    state.UNSEEN: "unseen",
    state.WAITING: "waiting",
    state.SHIP_PILE: "ship pile",
    state.ROUND_STACK: "round stack",
    state.GONE: "gone",
}
# In a position, interest is due on the third turn of each round.
TILE_ORDER = (
    "wood_and_cattle", "fish_and_clay", "wood_and_fish", "iron_and_franc", "wood_and_clay", "fish_and_grain",
    "wood_and_franc",
)  # fmt: skip
WOODEN_SHIP, IRON_SHIP, STEEL_SHIP, LUXURY_LINER = "card_4", "card_10", "card_14", "card_20"


def tokens(text):
    counts = {name: int(count) for count, name in (part.split() for part in text.split(",") if part)}
    assert set(counts) <= set(ITEM_NAMES), text
    return {name: count for name, count in counts.items() if count}


def _named(counts):
    return {name: int(count) for name, count in zip(ITEM_NAMES, counts, strict=False) if count}


def use(card, **choices):
    """The choices are the fields of `Move`, and `second`, the times of a second exchange."""
    return {"kind": state.USE, "card": card, **choices}


def choose(times=1, offers="", **rows):
    """Uses the ability in hand. The rows are `give`, `food`, `fuel`, `give_any` and `get_any`."""
    return {"kind": state.USE_ABILITY, "times": times, "chosen": offers, "tokens": rows}


DECLINE = choose(0)
ROWS = {"give": GIVEN, "food": EATEN, "fuel": BURNT, "give_any": HANDED, "get_any": PICKED}


def take(offer):
    return {"kind": state.TAKE, "offer": offer}


def build_again(target, give):
    return {"kind": state.BUILD_AGAIN, "target": target, "give": give}


def buy(card):
    return {"kind": state.BUY, "card": card}


def sell(card):
    return {"kind": state.SELL, "card": card}


def repay(loans=1):
    return {"kind": state.REPAY, "times": loans}


def feed(food=""):
    return {"kind": state.FEED, "food": food}


def order_specials(swap):
    return {"kind": state.ORDER_SPECIALS, "times": swap}


END_TURN, PASS, PAY_INTEREST = ({"kind": kind} for kind in (state.END_TURN, state.PASS, state.PAY_INTEREST))


@dataclass(frozen=True)
class Holding:
    goods: str
    cards: tuple[str, ...]
    loans: int
    at: str | None


def holding(goods="", *cards, loans=0, at=None):
    """`at` is the building that the player's disc stands on."""
    return Holding(goods, cards, loans, at)


def table_of(players, length="standard", variant=None):
    return _table_of(players, length, json.dumps(variant))


@cache
def _table_of(players, length, variant):
    return Table(load_rulebook("le-havre", json.loads(variant), {"length": length}), players)


@cache
def _laid_out(table, key):
    games = new_records(state.Game, 1)
    lay_out(games[0], table.packed_rules[0], key, np.zeros(MAX_BUILDINGS, np.int64))
    return games


def deal(players, length="standard", key=1, variant=None):
    """The game as it is set up, before the first supply step."""
    table = table_of(players, length, variant)
    return Position(table, _laid_out(table, key).copy())


def position(players=5, *, variant=None, town=(), piles=None, specials=(), offers="", turn=0, **holdings):
    """A standard game at the main action of `turn`, in which only what is named here is held or on offer.

    Ships in `town` go on their piles. `piles` replace the proposal piles, and `specials` go on top of theirs;
    both are listed from the top.
    """
    game = deal(players, variant=variant)
    now, rules = game.now, game.rules
    now.goods[:], now.offers[:] = 0, item_counts(tokens(offers))[:OFFERS]
    now.tiles[:] = [sorted(TILE_ORDER).index(tile) for tile in TILE_ORDER]
    now.turn, now.round_number, now.phase = turn, turn // TILES + 1, state.BEFORE_ACTION
    now.seat = now.active = turn % players
    for card in town:
        give_to_town(now, rules, game.index(card))
    for name, held in holdings.items():
        seat = SEATS.index(name)
        now.goods[seat] = item_counts(tokens(held.goods))
        now.loans[seat] = now.loans_taken[seat] = now.loans_by_round[seat, 0] = held.loans
        for card in held.cards:
            give_to_player(now, rules, game.index(card), seat)
    for name, held in holdings.items():
        now.disc[SEATS.index(name)] = game.index(held.at)
    if piles is not None:
        _stack_proposals(game, piles)
    on_top = [game.index(card) for card in reversed(specials)]
    unseen = now.specials[: now.specials_unseen]
    unseen[:] = [card for card in unseen if card not in on_top] + on_top
    return game


def _stack_proposals(game, piles):
    now = game.now
    for card in game.cards_of("proposed").union(*piles):
        withdraw(now, game.rules, game.index(card))
    for pile, cards in enumerate(piles):
        indexes = [game.index(card) for card in reversed(cards)]
        now.piles[pile, : len(cards)], now.pile_height[pile] = indexes, len(cards)
        now.place[indexes] = state.PROPOSED


def round_end(round_number, players=2, **settings):
    """A position just after the harvest of a round, with red to feed."""
    game = position(players, turn=round_number * TILES - 1, **settings)
    game.skip_turn()
    return game


def final_actions(players=5, **settings):
    game = position(players, **settings)
    game.now.round_number = game.rules.rounds
    begin_final_actions(game.now, game.rules)
    return game


class Position:
    def __init__(self, table, games):
        self.table, self.rules = table, table.packed_rules[0]
        self.games, self.now = games, games[0]

    def copy(self):
        return Position(self.table, self.games.copy())

    def index(self, card):
        return NO_CARD if card is None else self.table.card(card).index

    def id_of(self, index):
        return None if index == NO_CARD else self.table.cards[index].id

    def play(self, seat, *moves):
        for move in moves:
            apply_move(self.now, self.rules, self.packed(seat, move)[0])
            assert self.now.status != ILLEGAL, f"{seat} may not play {move}"
            check_position(self.table, self.now, removed=len(self.table.cards))
        return self

    def allows(self, seat, move):
        trial = self.copy().now
        apply_move(trial, self.rules, self.packed(seat, move)[0])
        return trial.status != ILLEGAL

    def skip_turn(self):
        """Ends the turn without a main action."""
        self.now.phase = state.AFTER_ACTION
        self.play(self.to_move, END_TURN)

    def feed_all(self):
        """Everybody feeds on loans."""
        while self.now.phase == state.FEEDING:
            due = self.now.food_due[self.now.seat]
            self.play(self.to_move, feed(f"{min(due, self.now.goods[self.now.seat, 0])} franc"))
        return self

    def packed(self, seat, move):
        moves = new_records(state.Move, 1)
        packed = moves[0]
        state.begin_move(packed, move["kind"], SEATS.index(seat), NO_CARD)
        for name, value in move.items():
            if name in ("card", "target", "given_ship", "via"):
                packed[name] = self.index(value)
            elif name in ("via_fee", "fee", "food", "fuel", "give"):
                packed[name] = item_counts(tokens(value))
            elif name == "tokens":
                for row, text in value.items():
                    packed.tokens[ROWS[row]] = item_counts(tokens(text))
            elif name in ("times", "second"):
                packed.times[int(name == "second")] = value
            elif name in ("chosen", "second_chosen"):
                packed.chosen[int(name == "second_chosen")] = item_mask(value.split())
            elif name in ("offer", "first_offer"):
                packed["card" if name == "offer" else "target"] = ITEM_NAMES.index(value)
            else:
                packed[name] = SEATS.index(value) if name == "evicted" else value
        return moves

    def narrated(self, seat, move, then=lambda game: None):
        """Plays the move, and gives its step of a replay."""
        before, moves = self.copy().now, self.packed(seat, move)
        apply_move(self.now, self.rules, moves[0])
        moved = self.copy().now
        then(self)
        intervened = Intervened(1, moved) if moved.tobytes() != self.now.tobytes() else None
        policies = pack_policies(self.table, (load_policy("tuned", self.table),) * self.table.players)
        games, minds = [before, self.now], new_records(Mind, 2)
        trace = Trace(games, minds, [None, moves[0]], policies, self.table.bot_rules, intervened)
        return self.table.definition.narrate(self.table.rulebook, self.table.players, trace)[0]

    def _intervention(self, kind, card=None, other=None, amount=0, at_round=0):
        packed = new_records(Intervention, 1)
        twins = self.table.twins(self.table.card(card)) if kind == BAN_USE and card else ()
        unusable = card_set(twin.index for twin in twins)
        packed[0] = (kind, self.index(card), self.index(other), amount, at_round, 0, unusable)
        return packed[0]

    def is_due(self, seat, *arm, **details):
        intervention = self._intervention(*arm, **details)
        return self.table.definition.kernels.is_due(self.now, self.rules, intervention, SEATS.index(seat))

    def intervene(self, seat, *arm, **details):
        intervention = self._intervention(*arm, **details)
        self.table.definition.kernels.intervene(self.now, self.rules, intervention, SEATS.index(seat))
        check_position(self.table, self.now, removed=len(self.table.cards))

    @property
    def to_move(self):
        return SEATS[self.now.seat]

    @property
    def offers(self):
        return _named(self.now.offers)

    @property
    def piles(self):
        """Each from its top."""
        piles = zip(self.now.piles, self.now.pile_height, strict=True)
        return [[self.id_of(card) for card in reversed(pile[:height])] for pile, height in piles]

    @property
    def top_ships(self):
        return [self.id_of(top_ship(self.now, ship_type)) for ship_type in range(state.SHIP_TYPES)]

    def goods(self, seat):
        return _named(self.now.goods[SEATS.index(seat)])

    def loans(self, seat):
        return self.now.loans[SEATS.index(seat)]

    def disc(self, seat):
        return self.id_of(self.now.disc[SEATS.index(seat)])

    def food_due(self, seat):
        return self.now.food_due[SEATS.index(seat)]

    def place(self, card):
        return PLACES[self.now.place[self.index(card)]]

    def cards_of(self, place):
        return {card.id for card in self.table.cards if PLACES[self.now.place[card.index]] == place}

    def row(self, seat):
        row = new_records(state.LeHavreSeatRow, 1)[0]
        record_seat(self.now, self.rules, SEATS.index(seat), row)
        return row
