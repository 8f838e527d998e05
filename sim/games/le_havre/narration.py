"""A played game in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.contract import FINISHED, ILLEGAL, NO_CARD, Glossary, Step, Trace
from sim.games.le_havre.bot.expert_tables import add_tables
from sim.games.le_havre.bot.explaining import ALTERNATIVES, Decision
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.cards.effects import BUILD, WHARF
from sim.games.le_havre.cards.goods import FRANC, ITEM_NAMES, OFFERS, goods_text
from sim.games.le_havre.cards.in_play import cards_in_play
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.games.le_havre.rules.moves import make_move
from sim.games.le_havre.rules.ownership import top_ship
from sim.games.le_havre.rules.packing import pack_rules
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
from sim.native.records import Ints, new_records
from sim.wording import listed

_GLOSSARY = Glossary({name: (goods_text({name: 1})[2:], goods_text({name: 2})[2:]) for name in ITEM_NAMES})


def narrate(rulebook: LeHavreRulebook, players: int, trace: Trace) -> list[Step]:
    names = [card.name for card in cards_in_play(rulebook, players)]
    narrator = _Narrator(add_tables(pack_rules(rulebook, players))[0], names)
    return [narrator.step(trace, index) for index in range(1, len(trace.games))]


def _items(counts: Ints) -> str:
    return goods_text(
        {name: int(count) for name, count in zip(ITEM_NAMES, counts, strict=False) if count > 0}
    )


def _copy(game: Game) -> Game:
    games = new_records(Game, 1)
    games[0] = game
    return games[0]


def _loans(count: int) -> str:
    return "1 loan" if count == 1 else f"{count} loans"


@dataclass(frozen=True)
class _Narrator:
    rules: BotRules
    names: list[str]

    def step(self, trace: Trace, index: int) -> Step:
        before, after, move = trace.games[index - 1], trace.games[index], trace.moves[index]
        policy = trace.policies[before.policy[move.seat]]
        decision = Decision(before, self.rules, trace.minds[index], policy, move, self.names)
        alternatives, chosen = decision.alternatives(), decision.chosen()
        next_move = next((later for later in trace.moves[index:] if later.kind != SELL), move)
        seats = range(self.rules.players)
        played = self._played(before, move)
        sentences = ["Makes an illegal move, which ends the game."]
        interventions, reason = [], ""
        if played.status != ILLEGAL:
            sentences = [*self._move(before, played, move), *self._consequences(before, played)]
            sentences += self._abilities(played)
            interventions, reason = list(self._intervention(played, after)), decision.reason(next_move)
        return Step(
            seat=int(move.seat),
            round=int(before.round_number),
            text=" ".join(sentences + interventions),
            goods=[dict(zip(ITEM_NAMES, after.goods[seat].tolist(), strict=True)) for seat in seats],
            scores=[int(wealth(after, self.rules, seat)) for seat in seats],
            holdings=[
                self._held(after, seat) + [_loans(after.loans[seat])] * bool(after.loans[seat])
                for seat in seats
            ],
            board=self._board(after),
            alternatives=alternatives,
            extra={"loans": after.loans[: self.rules.players].tolist()},
            ratings=decision.ratings() if alternatives else "",
            chosen=chosen if chosen is not None and chosen < ALTERNATIVES else None,
            reason=reason,
            ending=" ".join(self._settlement(before, after)) if after.status == FINISHED else "",
            intervened=bool(interventions),
            glossary=_GLOSSARY,
        )

    def _settlement(self, before: Game, after: Game) -> Iterator[str]:
        for seat in range(self.rules.players):
            repaid, left = after.loans_repaid[seat] - before.loans_repaid[seat], after.loans[seat]
            paid = goods_text({"franc": repaid * self.rules.loan_repay})
            penalty = goods_text({"franc": left * self.rules.loan_penalty})
            deeds = [f"repays {_loans(repaid)} for {paid}"] * bool(repaid)
            deeds += [f"loses {penalty} for {_loans(left)} left unpaid"] * bool(left)
            if deeds:
                yield f"Seat {seat} {listed(deeds)}."

    def _played(self, before: Game, move: Move) -> Game:
        """The position after the move alone. The traced one holds what it set off, and any intervention."""
        game = _copy(before)
        make_move(game, self.rules, move)
        return game

    def _abilities(self, game: Game) -> Iterator[str]:
        """Plays on through the abilities that need no decision."""
        before = _copy(game)
        while self.rules.abilities and resolve_next(game, self.rules):
            yield self._ability(before, game, NO_CARD)
            before = _copy(game)
        if game.phase == BEFORE_ACTION != before.phase:
            yield f"Seat {game.seat} has an extra action."

    def _ability(self, before: Game, after: Game, mover: int) -> str:
        card, deeds = self.rules.ability_card[after.ability], []
        for seat in sorted(range(self.rules.players), key=lambda seat: seat != after.actor):
            change, cancelled = after.goods[seat] - before.goods[seat], before.loans[seat] - after.loans[seat]
            food = after.food_due[seat] - before.food_due[seat]
            parts = [
                f"pays {_items(-change)}" * bool((change < 0).any()),
                f"gains {_items(change)}" * bool((change > 0).any()),
                f"{'cancels' if cancelled > 0 else 'takes'} {_loans(abs(cancelled))}" * bool(cancelled),
                f"owes {abs(food)} food {'more' if food > 0 else 'less'}" * bool(food),
                "earns an extra action"
                * bool(after.extra_actions[seat].sum() > before.extra_actions[seat].sum()),
                "takes the card" * bool(after.place[card] == seat != before.place[card]),
            ]
            if any(parts):
                deeds.append(f"seat {seat} " * bool(seat != mover) + listed(list(filter(None, parts))))
        if before.place[card] != after.place[card] < 0:
            deeds.append(
                "the card goes to the town" if after.place[card] == TOWN else "the card leaves the game"
            )
        return f"With the {self.names[card]}, {'; '.join(deeds) or 'nothing changes'}."

    def _move(self, before: Game, after: Game, move: Move) -> Iterator[str]:
        kind, seat = move.kind, move.seat
        francs = abs(int(after.goods[seat, FRANC]) - int(before.goods[seat, FRANC]))
        if kind == TAKE:
            yield f"Takes {goods_text({ITEM_NAMES[move.card]: before.offers[move.card]})}."
        elif kind == BUY:
            yield f"Buys the {self.names[move.card]} for {goods_text({'franc': francs})}."
        elif kind == SELL:
            yield f"Sells the {self.names[move.card]} for {goods_text({'franc': francs})}."
        elif kind == REPAY:
            yield f"Repays {_loans(move.times[0])}."
        elif kind == PAY_INTEREST:
            paid = after.interest_paid[seat] - before.interest_paid[seat]
            yield f"Pays {goods_text({'franc': paid})} in interest."
        elif kind == FEED:
            due = before.food_due[seat]
            yield f"Owes {due} food and pays {_items(move.food)}." if due else "Owes no food."
        elif kind == BUILD_AGAIN:
            yield f"Also builds the {self.names[move.target]} from {_items(move.give)}."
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
            yield f"Takes {_loans(borrowed)}."

    def _visit(self, before: Game, after: Game, move: Move) -> Iterator[str]:
        seat, spent = move.seat, move.via_fee + move.fee + move.food + move.fuel + move.give
        if move.via != NO_CARD:
            yield f"Has the {self.names[move.via]} send seat {move.evicted} home."
            spent[FRANC] += self.rules.francs[move.via]
        fee = move.via_fee + move.fee
        yield f"Uses the {self.names[move.card]}" + (f" for a fee of {_items(fee)}." if fee.any() else ".")
        deeds = []
        if move.given_ship != NO_CARD:
            deeds.append(f"swaps the {self.names[move.given_ship]} for the {self.names[move.target]}")
            deeds += [f"hands in {_items(move.give)}"] * bool(move.give.any())
        elif self.rules.kind[move.card] in (BUILD, WHARF):
            deeds.append(f"builds the {self.names[move.target]} from {_items(move.give)}")
        elif (move.give + move.food).any():
            deeds.append(f"{'ships' if move.ships.any() else 'hands in'} {_items(move.give + move.food)}")
        if move.fuel.any():
            deeds.append(f"burns {_items(move.fuel)}")
        gained = after.goods[seat] - before.goods[seat] + spent
        if (gained > 0).any():
            deeds.append(f"gains {_items(gained)}")
        if (gained < 0).any():
            deeds.append(f"pays {_items(-gained)}")
        if cancelled := before.loans[seat] - after.loans[seat]:
            deeds.append(f"cancels {_loans(cancelled)}")
        if deeds:
            text = "; ".join(deeds)
            yield f"{text[0].upper()}{text[1:]}."

    def _consequences(self, before: Game, after: Game) -> Iterator[str]:
        if before.phase == CHOOSING:
            return
        if after.phase == FEEDING != before.phase:
            harvest = " with a harvest" if self.rules.round_harvest[before.round_number] else ""
            yield f"Round {before.round_number} ends{harvest}."
        if before.phase == FEEDING != after.phase:
            for card in range(self.rules.buildings):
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
            yield f"The supply adds {_items(after.offers - before.offers)}."

    def _intervention(self, before: Game, after: Game) -> Iterator[str]:
        for card in (after.place != before.place).nonzero()[0]:
            if after.place[card] == GONE:
                yield f"The study removes the {self.names[card]}."
            elif after.place[card] >= 0:
                yield f"The study gives seat {after.place[card]} the {self.names[card]}."
        for seat in range(self.rules.players):
            if francs := after.goods[seat, FRANC] - before.goods[seat, FRANC]:
                yield f"The study gives {goods_text({'franc': francs})} to seat {seat}."
            if after.loans[seat] < before.loans[seat]:
                yield f"The study cancels a loan of seat {seat}."
        banned = after.banned_seat
        if after.banned_to_own != before.banned_to_own:
            yield f"The study bars seat {banned} from owning the {self.names[after.banned_to_own]}."
        if after.banned_to_use != before.banned_to_use:
            yield f"The study bars seat {banned} from using the {self.names[after.banned_to_use]}."

    def _held(self, game: Game, place: int) -> list[str]:
        labels = []
        for card in range(self.rules.cards):
            if game.place[card] == place:
                visitors = [f"seat {seat}" for seat in range(self.rules.players) if game.disc[seat] == card]
                labels.append(self.names[card] + (f" ({listed(visitors)} here)" if visitors else ""))
        return labels

    def _board(self, game: Game) -> dict[str, list[str]]:
        board = {
            "Offers": [
                goods_text({ITEM_NAMES[offer]: game.offers[offer]})
                for offer in range(OFFERS)
                if game.offers[offer]
            ],
            "Town": self._held(game, TOWN),
        }
        for pile in range(PILES):
            from_top = reversed(game.piles[pile, : game.pile_height[pile]])
            board[f"Proposal pile {pile + 1}"] = [self.names[card] for card in from_top]
        ships = [top_ship(game, ship_type) for ship_type in range(SHIP_TYPES)]
        board["Ships"] = [
            f"{self.names[ship]}, value {self.rules.value[ship]}" for ship in ships if ship != NO_CARD
        ]
        return board
