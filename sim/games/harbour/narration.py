"""A traced game in words. One step of a replay is a player's visit with all the choices that follow it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sim.bots.kinds import kind_name
from sim.contract import AT_RANDOM, BY_WEIGHTS, FINISHED, NO_CARD, PLAYING, Glossary, Step, Trace, Visited
from sim.games.harbour.bot.expert_inputs import WIN_POINTS
from sim.games.harbour.bot.mind import POINT, WORTHLESS, Mind, choice_in, worth_in
from sim.games.harbour.bot.options import FIRST_BOAT, STAY
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards import codes
from sim.games.harbour.cards.effects import goods_text
from sim.games.harbour.cards.goods import GOODS, ONE_OF_EACH, unpacked
from sim.games.harbour.cards.market import LOWEST_PRICE, ORDERS
from sim.games.harbour.cards.rulebook import HarbourRulebook
from sim.games.harbour.rules import state
from sim.games.harbour.rules.packing import boards_in_play
from sim.games.harbour.rules.scoring import score, visible_score, win_share
from sim.games.harbour.rules.shipping import cargo, purchase_money
from sim.games.harbour.rules.state import DECLINE, NO_BOAT, NOWHERE, Game, Move, Rules
from sim.native.card_sets import in_set
from sim.native.kernel import has_bit
from sim.native.records import opened
from sim.wording import capitalised, listed, player_names

ALTERNATIVES = 5
_OPTION_NOTES = {state.SECOND_OPTION: " (second choice)", state.SECOND_SPACE: " (second space)"}


def narrate(rulebook: HarbourRulebook, players: int, trace: Trace) -> list[Step]:
    teller, trace = Teller(rulebook, trace.rules[0], player_names(players)), trace.opened()
    return [teller.step(trace, first, last) for first, last in _spans(trace, teller.rules.dummy)]


def task_of(game: Game, move: Move) -> tuple[int, int, int]:
    """The kind, seat and detail of the task that the move answers."""
    index = game.tasks - 1 - move.task
    return int(game.task_kind[index]), int(game.task_seat[index]), int(game.task_detail[index])


def _spans(trace: Trace, dummy: int) -> Iterator[tuple[int, int]]:
    """The positions before and after each step. The Dummy's turn is told with the player's before it."""
    first, opened = 0, None
    for index, (game, move) in enumerate(zip(trace.games, trace.moves[1:], strict=False)):
        kind, seat, _ = task_of(game, move)
        is_bonus = kind == codes.VISIT and game.task_count[game.tasks - 1] == 1
        turn = (game.turn_number, seat if game.turn_number == 0 else game.turn_seat)
        if index > 0 and (is_bonus or turn != opened) and turn[1] != dummy:
            yield first, index
            first = index
        opened = turn
    if len(trace.games) > 1:  # a saved game may have no move yet
        yield first, len(trace.games) - 1


@lru_cache(maxsize=1024)
def bits(mask: int) -> tuple[int, ...]:
    return tuple(index for index in range(int(mask).bit_length()) if int(mask) >> index & 1)


def _words(goods: int) -> str:
    return goods_text(unpacked(goods))


@lru_cache(maxsize=4096)
def _surplus(goods: int, others: int) -> dict[str, int]:
    less = unpacked(others)
    return {good: max(count - less[good], 0) for good, count in unpacked(goods).items()}


def _buildings_in_game(game: Game) -> set[int]:
    piles = [(game.deck, game.deck_size), (game.discards, game.discard_count), (game.shown, game.shown_count)]
    piles += zip(game.aside, game.set_aside, strict=False)
    standing = {int(game.card_at[site]) for site in bits(game.in_play)}
    return standing.union(*(cards[:count].tolist() for cards, count in piles))


def _market(game: Game) -> list[str]:
    return [GOODS[good] for good in ORDERS[game.market]]


def _ratings(mind: Mind, policy: Weights, alternatives: list[tuple[str, float]]) -> str:
    kind = kind_name(policy)
    if policy.valuing == AT_RANDOM or not any(rating for _, rating in alternatives):
        return "These moves are not rated: the bot chose at random."
    # The network's ratings take the place of the heuristic's, unless it had only one move to judge.
    if kind == "expert" and mind.best_visit not in mind.ranked_visits[: mind.visits]:
        return (
            "In points: the final lead over the average rival that the bot expects after each move, with a "
            f"win counting {WIN_POINTS:g} more than a loss. Its first sight of them tips a close "
            "choice, and keeps it from trying some."
        )
    prices = "its own prices" if policy.valuing == BY_WEIGHTS else "face value"
    text = (
        "In points: what the bot's goods, the market and any purchase are worth after each move, "
        f"at {prices}."
    )
    return text + (" It then plays the closest out, and may take a lower one." if kind == "rollout" else "")


def _place_of(move: Move) -> int:
    if move.boat != NO_BOAT:
        return FIRST_BOAT + move.boat
    return STAY if move.site == NOWHERE else 4 * move.site + move.option


class Teller:
    def __init__(self, rulebook: HarbourRulebook, rules: Rules, players: list[str]) -> None:
        self.rules, self.players = opened(rules), players
        self.cards: dict[int, Any] = dict(enumerate(rulebook.buildings_in_play().values()))
        self.cards |= dict(enumerate(boards_in_play(rulebook).values(), state.FIRST_BOARD))
        self.boats = list(rulebook.boats_in_play().values())
        cards = [*self.cards.values(), *self.boats]
        self.glossary = Glossary(is_stand_in={card.name: card.stand_in for card in cards})

    def step(self, trace: Trace, first: int, last: int) -> Step:
        before, after, seats = trace.games[first], trace.games[last], range(self.rules.players)
        seat = int(before.turn_seat) if before.turn_number else task_of(before, trace.moves[first + 1])[1]
        sentences, alternatives, reasons = [], [], []
        ratings, chosen, intervened = "", None, False
        is_over = trace.games[-1].status != PLAYING  # the bonus cards lie face down until then
        for index in range(first, last):
            game, move = trace.games[index], trace.moves[index + 1]
            kind, actor, _ = task_of(game, move)
            moved = trace.as_moved(index + 1)
            if text := self.sentence(game, move, moved):
                sentences.append(f"{capitalised(text)}." if actor == seat else f"{self._who(actor)} {text}.")
            sentences += self.windfalls(game, move, moved)
            if interventions := trace.study_at(index + 1, self._interventions):
                sentences, intervened = sentences + interventions, True
            mind, policy = trace.minds[index + 1], trace.policies[game.policy[seat]]
            if kind == codes.BUY and actor == seat and move.card != NO_CARD:
                reasons.append(self._reason(game, move, policy))
            if kind == codes.VISIT and actor == seat:
                alternatives = self._alternatives(game, mind)
                ratings = _ratings(mind, policy, alternatives) if alternatives else ""
                made = self._place_label(game, seat, _place_of(move))
                chosen = next((rank for rank, (label, _) in enumerate(alternatives) if label == made), None)
        if 0 < before.turn_number == before.held_in_turn and not before.is_bonus_move:
            sentences.insert(0, "Stays where it is held.")
        if first == 0 and (interventions := trace.study_at(0, self._interventions)):
            sentences, intervened = interventions + sentences, True
        return Step(
            seat=seat,
            round=int(before.round_number),
            text=" ".join(sentences) or "Does nothing.",
            goods=[unpacked(after.stock[other]) for other in seats],
            scores=[int((score if is_over else visible_score)(after, self.rules, other)) for other in seats],
            holdings=[self._holdings(after, other, is_over) for other in seats],
            board=self._board(after),
            alternatives=alternatives,
            extra={"market": _market(after)},
            ratings=ratings,
            chosen=chosen,
            reason=" ".join(dict.fromkeys(reasons)),
            ending=self._ending(after),
            intervened=intervened,
            glossary=self.glossary,
            position=last,
            visited=self._visited(after),
        )

    def _reason(self, game: Game, move: Move, policy: Weights) -> str:
        if policy.valuing == AT_RANDOM:
            return "This bot chooses at random."
        card = self.cards[move.card]
        centre = [self.cards[game.card_at[site]] for site in bits(game.centre)]
        richer = [one for one in centre if one.buyable and one.cost <= card.cost and one.points > card.points]
        if not richer:
            return f"No building in the centre for ${card.cost} or less has more points than {card.name}."
        best = max(richer, key=lambda one: one.points)
        return (
            f"It passes over {best.name} (${best.cost}, {best.points} points): "
            "the bot weighs more than a building's points."
        )

    def _ending(self, game: Game) -> str:
        dummy = int(self.rules.dummy)
        if game.status != FINISHED or dummy < 0:
            return ""
        points = score(game, self.rules, dummy)
        if win_share(game, self.rules, 0):
            return f"The player beats the Training Dummy's {points} points."
        return f"The Training Dummy wins with {points} points."

    def _who(self, seat: int) -> str:
        return capitalised(self.whom(seat))

    def whom(self, seat: int) -> str:
        return "the Training Dummy" if seat == self.rules.dummy else self.players[seat]

    def place(self, game: Game, site: int, seat: int, own: str = "its own") -> str:
        owner, name = game.owner[site], self.cards[game.card_at[site]].name
        if has_bit(game.centre, site):
            return name
        whose = own if owner == seat else f"{self.whom(owner)}'s"
        return f"{whose} {'starting building' if site == owner else name}"

    def sentence(self, game: Game, move: Move, after: Game) -> str:
        """What the move chose, and then whatever else it did to the mover's goods."""
        kind, seat, detail = task_of(game, move)
        parts, told = self._choice(game, move, after, kind, seat, detail)
        if move.card != NO_CARD and kind in (codes.BUY, codes.VISIT):
            parts.append(f"buys {self.purchase(game, move, seat)}")
        elif not move.ship:
            was, now, gave = game.stock[seat] - told, after.stock[seat], unpacked(move.get)
            lost, gained = _surplus(was, now), _surplus(now, was)
            parts += [f"pays {goods_text(lost)}"] * any(lost.values())
            if kind == codes.STEAL and any(gave.values()):
                parts.append(f"takes {goods_text(gave)} from {self.whom(move.victim)}")
            elif any(gained.values()):
                parts.append(f"{'gains' if game.turn_number else 'starts with'} {goods_text(gained)}")
        return listed(parts)

    def _choice(
        self, game: Game, move: Move, after: Game, kind: int, seat: int, detail: int
    ) -> tuple[list[str], int]:
        """The words for a choice, and the goods that they already show as lost."""
        site = after.pawn[seat] if seat == self.rules.dummy else move.site
        if move.boat != NO_BOAT:
            boat = self.boats[move.boat]
            shipped = f" by shipping {self._types(move.ship)}" if move.ship else f" for {_words(move.give)}"
            shipped *= bool(move.ship or move.give or not boat.pay_any)
            return [f"hires {boat.name} (${boat.value}){shipped}"], move.give
        if kind == codes.VISIT and site != NOWHERE:
            bonus = "as a Bonus Action " if game.task_count[game.tasks - 1] else ""
            parts = [f"{bonus}goes to {self.place(game, site, seat)}"]
            if move.option == state.SECOND_SPACE:
                parts[0] += " (second space)"
            return parts + [f"pays a toll of {_words(move.give)}"] * bool(move.give), move.give
        if kind in (codes.TOLL, codes.PAY_TAX) and move.give:
            return [f"pays a {'toll' if kind == codes.TOLL else 'tax'} of {_words(move.give)}"], move.give
        if kind == codes.USE_ABILITY:
            name = self.cards[game.card_at[game.ability_site]].name
            return [f"{'declines' if move.option == DECLINE else 'uses'} the ability of {name}"], 0
        if kind == codes.CHANGE_MARKET:
            return [f"sets the market to {', '.join(_market(after))}"], 0
        if kind == codes.COPY and site != NOWHERE:
            return [f"takes the action of {self.cards[game.card_at[site]].name}"], 0
        if kind == codes.COPY_REVEALED:
            revealed = f"reveals {self.cards[detail].name}"
            return [revealed] if move.option == DECLINE else [revealed, "takes its action"], 0
        if kind in (codes.CHOOSE_BOARD, codes.CHOOSE_FREE_BUILDING) and move.card != NO_CARD:
            return [f"chooses {self.cards[move.card].name}"], 0
        return ["buys nothing"] * bool(kind == codes.BUY and move.card == NO_CARD), 0

    def windfalls(self, game: Game, move: Move, after: Game) -> list[str]:
        """The abilities that the move set off, and the goods that others get without being handed them."""
        kind, actor, detail = task_of(game, move)
        used = after.set_off - game.set_off
        if kind == codes.USE_ABILITY:
            used[game.ability_site] = 0
        sentences = [
            f"The ability of {self.cards[after.card_at[site]].name} takes effect."
            for site in used.nonzero()[0]
        ]
        has_abilities = bool(sentences)
        is_buying = move.card != NO_CARD and kind == codes.BUY
        is_turn_skipped = after.turn_number > game.turn_number + 1  # a held turn without a choice
        is_silent = not (has_abilities or kind in (codes.VISIT, codes.BUY) or is_turn_skipped)
        for seat in range(0 if is_silent else self.rules.players):
            site = detail if kind == codes.TOLL else move.site if kind == codes.VISIT else NOWHERE
            is_paid = game.owner[site] == seat if site != NOWHERE else (kind, detail) == (codes.PAY_TAX, seat)
            was = game.stock[seat] + move.give * is_paid
            if seat == actor and has_abilities and (is_buying or move.ship):
                was = int(was) - ONE_OF_EACH * int(move.inland)
                was += move.keep - cargo(game, seat, was, game.market, move.ship, is_buying)
            elif seat == actor:
                continue
            if any((gained := _surplus(after.stock[seat], was)).values()):
                sentences.append(f"{self._who(seat)} gains {goods_text(gained)}.")
        return sentences

    def _interventions(self, before: Game, after: Game) -> Iterator[str]:
        for card in sorted(_buildings_in_game(before) - _buildings_in_game(after)):
            yield f"removes {self.cards[card].name}"
        for boat in bits(before.free_boats & ~after.free_boats):
            if not any(has_bit(hired, boat) for hired in after.hired):
                yield f"removes {self.boats[boat].name}"
        for seat, player in enumerate(self.players):
            for boat in bits(after.hired[seat] & ~before.hired[seat]):
                name, is_forced = self.boats[boat].name, after.boat_hires[boat] > before.boat_hires[boat]
                yield f"makes {player} hire {name}" if is_forced else f"gives {player} {name}"
            for site in bits(after.owned[seat] & ~before.owned[seat]):
                yield f"gives {player} {self.cards[after.card_at[site]].name}"
            if after.voucher[seat] > before.voucher[seat]:
                yield f"gives {player} a voucher for ${after.voucher[seat]}"
            if after.barred_card[seat] != before.barred_card[seat]:
                yield f"bars {player} from buying {self.cards[after.barred_card[seat]].name}"
            if after.unusable_card[seat] != before.unusable_card[seat]:
                twins = [card for card in range(self.rules.buildings) if in_set(after.unusable, card)]
                yield f"bars {player} from using {listed((self.cards[card].name for card in twins), 'or')}"
            for boat in bits(after.barred_boats[seat] & ~before.barred_boats[seat]):
                yield f"bars {player} from hiring {self.boats[boat].name}"

    def _types(self, types: int) -> str:
        return listed([good for good, count in unpacked(types).items() if count])

    def purchase(self, game: Game, move: Move, seat: int, roof: str = "") -> str:
        card = self.cards[move.card]
        means = [f"{self.boats[boat].name} (${self.boats[boat].value})" for boat in bits(move.boats)]
        money = purchase_money(game, seat, game.market, move.ship) if move.ship else 0
        if move.ship:
            means.insert(0, f"a shipment of {self._types(move.ship)} (${money})")
        means += [f"Inland Traders (${self.rules.inland_price})"] * bool(move.inland)
        means += [f"${move.voucher} of its voucher"] * bool(move.voucher)
        paid = money + sum(self.boats[boat].value for boat in bits(move.boats)) + move.voucher
        if paid + self.rules.inland_price * move.inland < card.cost:
            means.append("a discount")
        text = f"{card.name} (${card.cost}, {card.points} points)"
        if move.site != NOWHERE:
            text += f" as a second story{roof}"
        if means:
            text += f" with {listed(means)}"
        return text + (f", keeping {_words(move.keep)}" if move.keep else "")

    def _alternatives(self, game: Game, mind: Mind) -> list[tuple[str, float]]:
        worths: dict[str, float] = {}
        for visit in sorted(mind.ranked_visits[: mind.visits], reverse=True):
            if worth_in(visit) > WORTHLESS:
                label = self._place_label(game, mind.seat, choice_in(mind, visit))
                worths.setdefault(label, round(worth_in(visit) / POINT, 2))
        return list(worths.items())[:ALTERNATIVES]

    def _place_label(self, game: Game, seat: int, place: int) -> str:
        if place >= FIRST_BOAT:
            return "Stay" if place == STAY else f"Hire {self.boats[place - FIRST_BOAT].name}"
        site, option = divmod(place, 4)
        buys = self.rules.spends[self.rules.action[game.card_at[site], option]] == codes.BUY
        return f"Go to {self.place(game, site, seat)}{' to buy' if buys else _OPTION_NOTES.get(option, '')}"

    def _label(self, game: Game, site: int, shows_pawns: bool = True) -> str:
        card = self.cards[game.card_at[site]]
        notes = []
        if has_bit(game.centre, site):
            notes.append(f"${card.cost}, {card.points} points" if card.buyable else "not for sale")
        if has_bit(game.upstairs, site):
            notes.append("upstairs")
        if shows_pawns and (visitors := self._visitors(game, site)):
            notes.append(f"{listed(visitors)} here")
        return f"{card.name} ({'; '.join(notes)})" if notes else card.name

    def _visitors(self, game: Game, site: int) -> tuple[str, ...]:
        pawns = game.pawn.tolist()[: self.rules.seats]
        return tuple(self.whom(seat) for seat, pawn in enumerate(pawns) if pawn == site)

    def _visited(self, game: Game) -> dict[str, Visited]:
        sites = set(game.pawn.tolist()[: self.rules.seats]) - {NOWHERE}
        return {
            self._label(game, site): Visited(
                self._label(game, site, shows_pawns=False), self._visitors(game, site)
            )
            for site in sites
        }

    def _holdings(self, game: Game, seat: int, shows_bonus: bool = False) -> list[str]:
        sites = sorted(bits(game.owned[seat]), key=lambda site: -game.column[site])
        boats = [f"{self.boats[boat].name} (${self.boats[boat].value})" for boat in bits(game.hired[seat])]
        voucher = [f"Voucher (${game.voucher[seat]})"] * bool(game.voucher[seat])
        good = GOODS[game.bonus_good[seat]] if shows_bonus else "face down"
        bonus = [f"Bonus card ({good})"] * bool(self.rules.bonus_cards)
        return (
            [self._label(game, site) for site in sites]
            + boats
            + voucher
            + bonus * bool(seat != self.rules.dummy)
        )

    def _board(self, game: Game) -> dict[str, list[str]]:
        board = {
            "Market": [f"${price} {good}" for price, good in enumerate(_market(game), LOWEST_PRICE)],
            "Centre": [self._label(game, site) for site in bits(game.centre)],
        }
        if self.boats:
            boats = [self.boats[boat] for boat in bits(game.free_boats)]
            board["Boats"] = [f"{boat.name} (${boat.value} for {boat.price_text()})" for boat in boats]
        dummy = int(self.rules.dummy)
        if dummy >= 0:
            standing = [f"{score(game, self.rules, dummy)} points", _words(game.stock[dummy])]
            board["Training Dummy"] = standing + self._holdings(game, dummy)
        return board
