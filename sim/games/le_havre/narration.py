"""A played game in words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sim.contract import FINISHED, ILLEGAL, NO_CARD, PLAYING, Glossary, Step, Trace, Visited
from sim.games.le_havre.bot.explaining import ALTERNATIVES, Decision
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import FRANC, ITEM_NAMES, goods_text
from sim.games.le_havre.cards.in_play import names_in_play
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.games.le_havre.rules.moves import make_move
from sim.games.le_havre.rules.ownership import top_ship
from sim.games.le_havre.rules.resolving import resolve_next
from sim.games.le_havre.rules.scoring import wealth
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    BUILD_AGAIN,
    BUY,
    CHOOSING,
    END_TURN,
    FEED,
    FEEDING,
    GONE,
    ORDER_SPECIALS,
    PASS,
    PAY_INTEREST,
    PILES,
    REPAY,
    SELL,
    SHIP_TYPES,
    TAKE,
    TOWN,
    UNSEEN,
    USE_ABILITY,
    Game,
    Move,
)
from sim.native.card_sets import in_set
from sim.native.records import Ints, opened, opened_copy
from sim.wording import capitalised, listed, player_names

UNSEEN_ORDERING = "Looks at the next two special buildings."  # all that the others see
_GLOSSARY = Glossary({name: (goods_text({name: 1})[2:], goods_text({name: 2})[2:]) for name in ITEM_NAMES})


def narrate(rulebook: LeHavreRulebook, players: int, trace: Trace) -> list[Step]:
    narrator = Narrator(trace.rules[0], names_in_play(rulebook, players), player_names(players))
    trace = trace.opened()
    return [narrator.step(trace, index) for index in range(1, len(trace.games))]


def items_text(counts: Ints) -> str:
    return (
        listed([_item_text(item, count) for item, count in enumerate(counts.tolist()) if count > 0])
        or "nothing"
    )


def offer_texts(game: Game) -> list[str]:
    return [_item_text(offer, count) for offer, count in enumerate(game.offers.tolist()) if count]


@lru_cache(maxsize=1024)
def _item_text(item: int, count: int) -> str:
    return goods_text({ITEM_NAMES[item]: count})


def loans_text(count: int) -> str:
    return "1 loan" if count == 1 else f"{count} loans"


class Narrator:
    def __init__(self, rules: BotRules, names: list[str], players: list[str]) -> None:
        self.rules, self.names, self.players = opened(rules), names, players
        # Most moves leave most of the table as it was.
        self._layouts: dict[bytes, tuple[list[list[str]], dict[str, list[str]]]] = {}
        self._pile_labels: dict[bytes, dict[str, list[str]]] = {}
        self._wealths: dict[tuple[Any, ...], int] = {}

    def step(self, trace: Trace, index: int) -> Step:
        before, after, move = trace.games[index - 1], trace.games[index], trace.moves[index]
        policy = trace.policies[before.policy[move.seat]]
        decision = Decision(before, self.rules, trace.minds[index], policy, move, self.names)
        alternatives, chosen = decision.alternatives(), decision.chosen()
        later_moves = trace.moves[index:] if move.kind in (BUY, SELL) else []
        next_move = next((later for later in later_moves if later.kind != move.kind), move)
        played = self.played(before, move) if after.listening else trace.as_moved(index)
        sentences = ["Makes an illegal move, which ends the game."]
        reason = ""
        if played.status != ILLEGAL:
            sentences = [*self.move_sentences(before, played, move), *self.aftermath(before, played)]
            reason = decision.reason(next_move)
        if move.kind == ORDER_SPECIALS and trace.games[-1].status == PLAYING:
            sentences[0], alternatives, chosen, reason = UNSEEN_ORDERING, [], None, ""
        at_set_up = trace.study_at(0, self._interventions) if index == 1 else []
        afterwards = trace.study_at(index, self._interventions)
        goods, loans = (part[: self.rules.players].tolist() for part in (after.goods, after.loans))
        cards, board, visited = self._layout(after)
        return Step(
            seat=int(move.seat),
            round=int(before.round_number),
            text=" ".join(at_set_up + sentences + afterwards),
            goods=[dict(zip(ITEM_NAMES, held, strict=True)) for held in goods],
            scores=self._scores(after, goods, loans),
            holdings=[
                [*held, loans_text(count)] if count else held
                for held, count in zip(cards, loans, strict=True)
            ],
            board=board,
            alternatives=alternatives,
            extra={"loans": loans},
            ratings=decision.ratings() if alternatives else "",
            chosen=chosen if chosen is not None and chosen < ALTERNATIVES else None,
            reason=reason,
            ending=" ".join(self._settlement(before, after)) if after.status == FINISHED else "",
            intervened=bool(at_set_up or afterwards),
            glossary=_GLOSSARY,
            position=index,
            visited=visited,
        )

    def aftermath(self, before: Game, played: Game) -> list[str]:
        """`played` is the position after the move alone. The abilities that it sets off are played there."""
        sentences = list(self._consequences(before, played))
        return [*sentences, *self._abilities(played)] if played.listening else sentences

    def _scores(self, game: Game, goods: list[list[int]], loans: list[int]) -> list[int]:
        if game.listening:  # an ability may count anything
            self._wealths.clear()
        owned, values = game.owned.tolist(), game.card_values.tolist()
        scores = []
        for seat, held in enumerate(goods):
            key = (seat, loans[seat], owned[seat], values[seat], game.ships[seat].tobytes(), *held)
            if key not in self._wealths:
                self._wealths[key] = int(wealth(game, self.rules, seat))
            scores.append(self._wealths[key])
        return scores

    def _settlement(self, before: Game, after: Game) -> Iterator[str]:
        for seat in range(self.rules.players):
            repaid, left = after.loans_repaid[seat] - before.loans_repaid[seat], after.loans[seat]
            paid = goods_text({"franc": repaid * self.rules.loan_repay})
            penalty = goods_text({"franc": left * self.rules.loan_penalty})
            deeds = [f"repays {loans_text(repaid)} for {paid}"] * bool(repaid)
            deeds += [f"loses {penalty} for {loans_text(left)} left unpaid"] * bool(left)
            if deeds:
                yield f"{capitalised(self.players[seat])} {listed(deeds)}."

    def played(self, before: Game, move: Move) -> Game:
        """The position after the move alone. The traced one holds what it set off too."""
        game = opened_copy(before)
        make_move(game, self.rules, opened_copy(move))
        return game

    def _abilities(self, game: Game) -> Iterator[str]:
        """Plays on through the abilities that need no decision."""
        before = opened_copy(game)
        while resolve_next(game, self.rules):
            yield self._ability(before, game, NO_CARD)
            before = opened_copy(game)
        if game.phase == BEFORE_ACTION != before.phase:
            yield f"{capitalised(self.players[game.seat])} has an extra action."

    def _ability(self, before: Game, after: Game, mover: int) -> str:
        card, deeds = self.rules.ability_card[after.ability], []
        for seat in sorted(range(self.rules.players), key=lambda seat: seat != after.actor):
            change, cancelled = after.goods[seat] - before.goods[seat], before.loans[seat] - after.loans[seat]
            food = after.food_due[seat] - before.food_due[seat]
            parts = [
                f"pays {items_text(-change)}" if (change < 0).any() else "",
                f"gains {items_text(change)}" if (change > 0).any() else "",
                f"{'cancels' if cancelled > 0 else 'takes'} {loans_text(abs(cancelled))}"
                if cancelled
                else "",
                f"owes {abs(food)} food {'more' if food > 0 else 'less'}" if food else "",
                "earns an extra action"
                if after.extra_actions[seat].sum() > before.extra_actions[seat].sum()
                else "",
                "takes the card" if after.place[card] == seat != before.place[card] else "",
            ]
            if any(parts):
                deeds.append(
                    (f"{self.players[seat]} " if seat != mover else "") + listed(list(filter(None, parts)))
                )
        if before.place[card] != after.place[card] < 0:
            deeds.append(
                "the card goes to the town" if after.place[card] == TOWN else "the card leaves the game"
            )
        return f"With the {self.names[card]}, {'; '.join(deeds) or 'nothing changes'}."

    def move_sentences(self, before: Game, after: Game, move: Move) -> Iterator[str]:
        kind, seat = move.kind, move.seat
        if kind == TAKE:
            yield f"Takes {goods_text({ITEM_NAMES[move.card]: before.offers[move.card]})}."
        elif kind in (BUY, SELL):
            price = goods_text({"franc": abs(after.goods[seat, FRANC] - before.goods[seat, FRANC])})
            yield f"{'Buys' if kind == BUY else 'Sells'} the {self.names[move.card]} for {price}."
        elif kind == REPAY:
            yield f"Repays {loans_text(move.times[0])}."
        elif kind == PAY_INTEREST:
            paid = after.interest_paid[seat] - before.interest_paid[seat]
            yield f"Pays {goods_text({'franc': paid})} in interest."
        elif kind == FEED:
            due = before.food_due[seat]
            yield f"Owes {due} food and pays {items_text(move.food)}." if due else "Owes no food."
        elif kind == BUILD_AGAIN:
            yield f"Also builds the {self.names[move.target]} from {items_text(move.give)}."
        elif kind == USE_ABILITY:
            name = self.names[self.rules.ability_card[before.ability]]
            yield (
                self._ability(before, after, seat) if move.times[0] else f"Declines an ability of the {name}."
            )
        elif kind == ORDER_SPECIALS:
            yield f"{'Swaps' if move.times[0] else 'Leaves'} the next two special buildings."
        elif kind in (END_TURN, PASS):
            yield "Ends the turn." if kind == END_TURN else "Has no legal action, and passes."
        else:
            yield from self._visit(before, after, move)
        if borrowed := after.loans_taken[seat] - before.loans_taken[seat]:
            yield f"Takes {loans_text(borrowed)}."

    def _visit(self, before: Game, after: Game, move: Move) -> Iterator[str]:
        if move.via != NO_CARD:
            yield f"Has the {self.names[move.via]} send {self.players[move.evicted]} home."
        fee = move.via_fee + move.fee
        yield f"Uses the {self.names[move.card]}" + (
            f" for a fee of {items_text(fee)}." if fee.any() else "."
        )
        if text := "; ".join(f"{verb}s {rest}" for verb, rest in self.deeds(before, after, move)):
            yield f"{capitalised(text)}."

    def deeds(self, before: Game, after: Game, move: Move) -> list[tuple[str, str]]:
        """What a visit does besides its fees, each as a verb and the words that follow it."""
        seat, spent = move.seat, move.via_fee + move.fee + move.food + move.fuel + move.give
        if move.via != NO_CARD:
            spent[FRANC] += self.rules.francs[move.via]
        deeds = []
        if move.given_ship != NO_CARD:
            deeds.append(("swap", f"the {self.names[move.given_ship]} for the {self.names[move.target]}"))
            deeds += [("hand", f"in {items_text(move.give)}")] * bool(move.give.any())
        elif self.rules.kind[move.card] in (BUILD, WHARF):
            deeds.append(("build", f"the {self.names[move.target]} from {items_text(move.give)}"))
        elif (move.give + move.food).any():
            given = items_text(move.give + move.food)
            deeds.append(("ship", given) if move.ships.any() else ("hand", f"in {given}"))
        if move.fuel.any():
            deeds.append(("burn", items_text(move.fuel)))
        gained = after.goods[seat] - before.goods[seat] + spent
        if (gained > 0).any():
            deeds.append(("gain", items_text(gained)))
        if (gained < 0).any():
            deeds.append(("pay", items_text(-gained)))
        if cancelled := before.loans[seat] - after.loans[seat]:
            deeds.append(("cancel", loans_text(cancelled)))
        return deeds

    def _consequences(self, before: Game, after: Game) -> Iterator[str]:
        if before.phase == CHOOSING:
            return
        if after.phase == FEEDING != before.phase:
            harvest = " with a harvest" if self.rules.round_harvest[before.round_number] else ""
            yield f"Round {before.round_number} ends{harvest}."
        if before.phase == FEEDING != after.phase:
            for card in (after.place != before.place)[: self.rules.buildings].nonzero()[0]:
                if after.place[card] == TOWN != before.place[card]:
                    yield f"The town builds the {self.names[card]}."
                elif before.place[card] == UNSEEN != after.place[card]:
                    yield f"The {self.names[card]} is turned up, and has yet to be built."
            ship = self.rules.round_ship[before.round_number]
            if after.place[ship] != before.place[ship]:
                yield f"The {self.names[ship]} goes on its pile."
        if after.is_final > before.is_final:
            yield "The final actions begin."
        elif after.turn > before.turn and not after.is_final:
            yield f"The supply adds {items_text(after.offers - before.offers)}."

    def _interventions(self, before: Game, after: Game) -> Iterator[str]:
        for card in (after.place != before.place).nonzero()[0]:
            if after.place[card] == GONE:
                yield f"removes the {self.names[card]}"
            elif after.place[card] == TOWN:
                yield f"gives the town the {self.names[card]}"
            elif after.place[card] >= 0:
                yield f"gives {self.players[after.place[card]]} the {self.names[card]}"
        for seat, player in enumerate(self.players):
            if francs := after.goods[seat, FRANC] - before.goods[seat, FRANC]:
                yield f"gives {player} {goods_text({'franc': francs})}"
            if after.loans[seat] < before.loans[seat]:
                yield f"cancels a loan of {player}"
        if after.banned_to_own != before.banned_to_own and after.place[after.banned_to_own] != GONE:
            yield f"bars {self.players[after.banned_seat]} from owning the {self.names[after.banned_to_own]}"
        if after.banned_to_use != before.banned_to_use:
            twins = [f"the {name}" for card, name in enumerate(self.names) if in_set(after.unusable, card)]
            yield f"bars {self.players[after.banned_seat]} from using {listed(twins, 'or')}"

    def _layout(self, game: Game) -> tuple[list[list[str]], dict[str, list[str]], dict[str, Visited]]:
        """Each seat's cards, those of the shared areas, and those with a disc."""
        visitors = defaultdict(list)
        for player, card in zip(self.players, game.disc.tolist(), strict=False):
            if card != NO_CARD:
                visitors[card].append(player)
        labels = {card: f"{self.names[card]} ({listed(players)} here)" for card, players in visitors.items()}
        key = game.place.tobytes() + game.ship_piles.tobytes() + game.disc.tobytes()
        if key not in self._layouts:
            standing: dict[int, list[str]] = {place: [] for place in (*range(len(self.players)), TOWN)}
            for card, place in enumerate(game.place[: self.rules.cards].tolist()):
                if place in standing:
                    standing[place].append(labels.get(card, self.names[card]))
            areas = {"Town": standing.pop(TOWN), **self._piles(game)}
            self._layouts[key] = list(standing.values()), areas
        owned, areas = self._layouts[key]
        visited = {labels[card]: Visited(self.names[card], tuple(some)) for card, some in visitors.items()}
        return owned, {"Offers": offer_texts(game), **areas}, visited

    def _piles(self, game: Game) -> dict[str, list[str]]:
        key = game.piles.tobytes() + game.pile_height.tobytes() + game.ship_piles.tobytes()
        if key in self._pile_labels:
            return self._pile_labels[key]
        piles = self._pile_labels[key] = {}
        for pile in range(PILES):
            from_top = reversed(game.piles[pile, : game.pile_height[pile]].tolist())
            piles[f"Proposal pile {pile + 1}"] = [self.names[card] for card in from_top]
        ships = [top_ship(game, ship_type) for ship_type in range(SHIP_TYPES)]
        piles["Ships"] = [
            f"{self.names[ship]}, value {self.rules.value[ship]}" for ship in ships if ship != NO_CARD
        ]
        return piles
