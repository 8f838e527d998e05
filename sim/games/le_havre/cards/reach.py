"""What a game can come to at best, read from its cards. What is hard to tell counts as possible."""

import math
from functools import cached_property

from sim.contract import PossibleMoves
from sim.games.le_havre.cards import triggers
from sim.games.le_havre.cards.counts import MOST_COUNTED, Count
from sim.games.le_havre.cards.effects import KIND_NAMES, NO_ACTION
from sim.games.le_havre.cards.goods import ITEMS, OFFERS
from sim.games.le_havre.cards.in_play import buildings_in_play, round_position, ship_start, ships_in_play
from sim.games.le_havre.cards.rulebook import Building, LeHavreRulebook

WITH_TOKENS = (*triggers.ABOUT_GOODS, triggers.BORROWS, triggers.REPAYS, triggers.PAYS_INTEREST)
AT_THE_END = (triggers.FINAL_ACTIONS, triggers.SCORING)


class Reach:
    def __init__(self, rulebook: LeHavreRulebook, players: int) -> None:
        self.rulebook, self.players = rulebook, players
        self.ships = ships_in_play(rulebook, players)
        self.rounds = [card for card in self.ships.values() if round_position(rulebook, card, players)]
        turns_up = any(card.town[players - 1] == "special" for card in self.rounds)
        buildings = buildings_in_play(rulebook, players).items()
        self.buildings = {key: card for key, card in buildings if turns_up or card.group != "special"}

    @cached_property
    def deeds(self) -> dict[int, set[str]]:
        """The cards that can be entered, built and bought."""
        buildings, types = self.buildings.items(), self.rulebook.ships
        kinds = {key: card.kind_with(self.players) for key, card in buildings}
        return {
            triggers.VISITS: {key for key, kind in kinds.items() if KIND_NAMES.index(kind) < NO_ACTION},
            triggers.BUILDS: {
                key
                for key, card in buildings
                if card.build and self.is_proposed(card) and "build" in kinds.values()
            },
            triggers.BUILDS_SHIP: set(self.ships if "wharf" in kinds.values() else ()),
            triggers.BUYS: {key for key, card in buildings if card.price is not None}
            | {key for key, card in self.ships.items() if types[card.ship].price is not None},
        }

    @cached_property
    def yachts(self) -> set[str]:
        yachts = {key for key, card in self.buildings.items() if card.action.kind == "yacht"}
        return yachts if self.deeds[triggers.BUILDS_SHIP] else set()

    @cached_property
    def ownable(self) -> set[str]:
        taken = {
            key
            for key, card in self.buildings.items()
            if any(ability.this_card.startswith("taken") for ability in card.abilities_with(self.players))
        }
        dealt = {
            key for key, card in self.ships.items() if "seat" in ship_start(self.rulebook, card, self.players)
        }
        gained = (self.deeds[deed] for deed in (triggers.BUILDS, triggers.BUILDS_SHIP, triggers.BUYS))
        return self.yachts.union(taken, dealt, *gained)

    def cards_for(self, deed: int) -> set[str]:
        if deed == triggers.SELLS:
            return self.ownable - {key for key, card in self.buildings.items() if not card.sellable}
        return self.deeds[deed]

    def is_proposed(self, card: Building) -> bool:
        if card.group == "special":
            return bool(card.build) or card.tops_a_pile
        return card.group == "standard" and not (
            self.rulebook.is_short and self.players in card.in_town_short
        )

    def sort_of(self, card_id: str) -> str:
        return self.ships[card_id].ship if card_id in self.ships else self.buildings[card_id].type

    def cost_of(self, card_id: str) -> set[str]:
        card = (
            self.rulebook.ships[self.ships[card_id].ship]
            if card_id in self.ships
            else self.buildings[card_id]
        )
        return set(card.build)

    def span(self, counted: str, event: int) -> tuple[float, float]:
        """The fewest and the most of something counted, at this event."""
        scope, _, thing = counted.partition(" ")
        if scope not in ("own", "rival", "town"):
            scope, thing = "own", counted
        rounds, rivals, is_over = len(self.rounds), self.players - 1, event in AT_THE_END
        spans = {
            "player": (self.players, self.players),
            "other player": (rivals, rivals),
            "round": (rounds if is_over else 1 + (event == triggers.ROUND_BEGINS), rounds),
            "round left": (0, 0 if is_over else rounds - 1),
            "token involved": (1, math.inf)
            if event in triggers.ABOUT_GOODS
            else (0, math.inf if event in WITH_TOKENS else 0),
            "empty offer": (0, OFFERS),
        }
        each = {"visitor": rivals, "kind of good": ITEMS - 1, "type of building": 4}.get(thing, math.inf)
        most = min(self._on_cards.get(thing, math.inf), each * max(1, rivals if scope == "rival" else 1))
        return spans.get(thing, (0, 0 if scope == "rival" and not rivals else most))

    @cached_property
    def _on_cards(self) -> dict[str, int]:
        cards, ships = self.buildings.values(), [card.ship for card in self.ships.values()]
        types = [card.type for card in cards]
        return {
            "building": len(cards),
            "hammer": sum(card.hammers for card in cards),
            "fishing symbol": sum(card.fishing for card in cards),
            "ship": len(ships) + types.count("ship"),
            "luxury liner": ships.count("luxury_liner"),
            **{f"{name} ship": ships.count(name) for name in ("wooden", "iron", "steel")},
            **{
                f"{name} building": types.count(name)
                for name in ("craftsman", "economic", "industrial", "public")
            },
        }

    def most(self, count: Count, event: int) -> int:
        things = [self.span(name, event)[1] for name in count.per] or [1]
        counted = int(min(min(things) if count.in_sets else sum(things), MOST_COUNTED * count.every))
        return min(counted // count.every * count.times + count.plus, count.most or MOST_COUNTED)


def possible_moves(rulebook: LeHavreRulebook, players: int) -> PossibleMoves:
    reach = Reach(rulebook, players)
    optional = {
        key
        for key, card in reach.buildings.items()
        if any(one.is_choice and one.when != "visit" for one in card.abilities_with(players))
    }
    cards = {
        "use": reach.cards_for(triggers.VISITS),
        "build": reach.cards_for(triggers.BUILDS) | reach.cards_for(triggers.BUILDS_SHIP) | reach.yachts,
        "buy": reach.cards_for(triggers.BUYS),
        "sell": reach.cards_for(triggers.SELLS),
        "ability": optional,
    }
    return PossibleMoves(len(reach.rounds), cards)
