"""A position set up by hand and played through the real rules, uncompiled, in the rulebook's words."""

from functools import cache
from pathlib import Path

from sim.contract import BAN_USE, ILLEGAL, PLAYING, Intervention
from sim.games.harbour.cards.goods import GOODS, packed, unpacked
from sim.games.harbour.cards.market import ORDERS, market_of
from sim.games.harbour.definition import DEFINITION
from sim.games.harbour.rules import state
from sim.games.harbour.rules.moves import apply_move, run_to_next_choice
from sim.games.harbour.rules.ownership import add_to_line, open_site
from sim.games.harbour.rules.packing import boards_in_play
from sim.games.harbour.rules.scoring import score, win_share
from sim.games.harbour.rules.setup import deal, take_board
from sim.games.harbour.rules.shipping import take_boat
from sim.games.harbour.rules.tasks import clear_move
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.variants import apply_variant
from sim.native.card_sets import card_set
from sim.native.records import new_records
from tests.sim.games.harbour.invariants import check_position, members

FILLERS = ("inn", "fish_market", "masoners_hall", "carpenters_guild", "floating_dock", "library", "bank")
# The rules' worked examples use these cards, whatever stand-ins are shipped.
EXAMPLE_CARDS = Path(__file__).with_name("example_cards.toml")
LETTERS = {good[0]: good for good in GOODS}


def goods(letters):
    """Goods by their initials: "ffw" is 2 fish and 1 wood."""
    return packed({good: letters.count(letter) for letter, good in LETTERS.items()})


def market(letters):
    """From $2 to $5."""
    return market_of([GOODS.index(LETTERS[letter]) for letter in letters])


@cache
def _table(players, options):
    return Table(load_rulebook("harbour", options=dict(options)), players)


def table_for(players, variant=None, **options):
    if variant is None:
        return _table(players, tuple(options.items()))
    return Table(load_rulebook("harbour", variant, options), players)


@cache
def _example_table(players, options):
    return table_for(players, EXAMPLE_CARDS, **dict(options))


class Position:
    """Seat 0 is about to move, and the market is fish $2, wood $3, stone $4, livestock $5.

    `stocks`, `owns`, `hired` and `boards` are lists by seat. `deck` is from the top. The centre is filled up
    with plain buildings. A seat's number stands for its starting building.
    """

    def __init__(
        self, centre=(), stocks=(), owns=(), deck=(), boats=(), hired=(), boards=(), players=2, variant=None,
        high_tide=True, **options,
    ):  # fmt: skip
        options |= {"characters": True, "promos": True} if boards else {}
        options["high_tide"] = high_tide
        self.table = _example_table(players, tuple(options.items()))
        if variant is not None:
            self.table = Table(apply_variant(self.table.rulebook, variant, "variant"), players)
        self.rules = self.table.packed_rules[0]
        self.ids = list(self.table.rulebook.buildings_in_play())
        self.boat_ids = list(self.table.rulebook.boats_in_play())
        self.games = new_records(state.Game, 2)
        self.game = game = self.games[0]
        deal(game, self.rules, 1, new_records(DEFINITION.heuristic.mind, 1)[0].ranks)
        game.tasks, game.market = 0, market("fwsl")
        game.sites, game.centre, game.in_play = self.rules.seats, 0, game.in_play & ~game.centre
        game.site_of[:], game.appeared_round[:] = state.NOWHERE, 0
        self._lay_out(centre, owns, deck, boards)
        game.free_boats = sum(1 << self.boat_ids.index(boat) for boat in boats)
        for seat, held in enumerate(hired):
            for boat in held:
                take_boat(game, self.rules, seat, self.boat_ids.index(boat))
        for seat, stock in enumerate(stocks):
            game.stock[seat] = goods(stock)
        run_to_next_choice(game, self.rules)

    def _lay_out(self, centre, owns, deck, boards):
        game, rules = self.game, self.rules
        for seat in range(rules.players if boards else 0):
            take_board(
                game, rules, seat, self.board(boards[seat]) if seat < len(boards) else state.PLAIN_BOARD
            )
        named = [*centre, *deck, *(card for line in owns for card in line)]
        centre = [*centre, *(card for card in FILLERS if card not in named)][: rules.centre_size]
        for card in centre:
            game.centre |= 1 << open_site(game, rules, self.ids.index(card))
        for seat, line in enumerate(owns):
            for card in line:
                add_to_line(game, rules, seat, self.ids.index(card), state.NOWHERE)
            game.built[seat] = len(line)
        pile = [*deck, *(card for card in self.ids if card not in named + centre)]
        game.deck_size = len(pile)
        game.deck[: len(pile)] = [self.ids.index(card) for card in reversed(pile)]

    def board(self, character):
        return state.FIRST_BOARD + list(boards_in_play(self.table.rulebook)).index(f"character {character}")

    def site(self, place):
        return place if isinstance(place, int) else self.game.site_of[self.ids.index(place)]

    def move(self, choices):
        move = new_records(state.Move, 1)[0]
        clear_move(move)
        readers = dict.fromkeys(("give", "get", "ship", "keep"), goods) | {
            "site": self.site,
            "market": market,
            "card": lambda card: card if isinstance(card, int) else self.ids.index(card),
            "boat": self.boat_ids.index,
            "boats": lambda boats: sum(1 << self.boat_ids.index(boat) for boat in boats),
        }
        for name, value in choices.items():
            setattr(move, name, readers.get(name, int)(value))
        return move

    def play(self, **choices):
        assert self.game.status == PLAYING
        apply_move(self.game, self.rules, self.move(choices))
        assert self.game.status != ILLEGAL
        return self

    def allows(self, **choices):
        self.games[1] = self.game
        apply_move(self.games[1], self.rules, self.move(choices))
        return self.games[1].status != ILLEGAL

    def visit(self, place, option=0, **choices):
        return self.play(site=place, option=option, **choices)

    def allows_visit(self, place, option=0, **choices):
        return self.allows(site=place, option=option, **choices)

    def shop(self):
        """Goes to buy at the mover's own starting building."""
        return self.visit(self.actor, state.SECOND_OPTION)

    def idle(self):
        """A turn that changes nothing but the pawn: a shop if the pawn can reach its own, else the Inn."""
        return self.shop().play() if self.allows_visit(self.actor, state.SECOND_OPTION) else self.visit("inn")

    def intervene(self, kind, card=None, other=None, amount=0, seat=0):
        DEFINITION.kernels.intervene(self.game, self.rules, self.arm(kind, card, other, amount), seat)
        return self

    def arm(self, kind, card=None, other=None, amount=0, at_round=0):
        arms = new_records(Intervention, 1)
        twins = self.table.twins(self.table.card(card)) if kind == BAN_USE and card else ()
        arms[0] = (
            kind,
            *(-1 if c is None else self.table.card(c).index for c in (card, other)),
            amount,
            at_round,
            0,
            card_set(twin.index for twin in twins),
        )
        return arms[0]

    def check(self):
        check_position(self.table, self.game)

    @property
    def actor(self):
        return int(self.game.task_seat[self.game.tasks - 1])

    @property
    def market(self):
        return "".join(GOODS[good][0] for good in ORDERS[self.game.market])

    @property
    def centre(self):
        return [self.ids[self.game.card_at[site]] for site in members(self.game.centre)]

    @property
    def deck(self):
        return [self.ids[card] for card in self.game.deck[: self.game.deck_size]][::-1]

    @property
    def boats(self):
        return [self.boat_ids[boat] for boat in members(self.game.free_boats)]

    def stock(self, seat=0):
        return "".join(good[0] * count for good, count in unpacked(self.game.stock[seat]).items())

    def owns(self, seat=0):
        return [self.ids[self.game.card_at[site]] for site in members(self.game.owned[seat])[1:]]

    def hired(self, seat=0):
        return [self.boat_ids[boat] for boat in members(self.game.hired[seat])]

    def score(self, seat=0):
        return score(self.game, self.rules, seat)

    def wins(self):
        return [win_share(self.game, self.rules, seat) for seat in range(self.rules.players)]
