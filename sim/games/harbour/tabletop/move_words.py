"""A move that is yet to be made, in a player's words. They tell nothing of what it will turn up."""

from typing import Any

from sim.games.harbour.cards import codes
from sim.games.harbour.cards.effects import action_text, goods_text, some_goods
from sim.games.harbour.cards.goods import GOODS, unpacked
from sim.games.harbour.cards.market import LOWEST_PRICE, good_at
from sim.games.harbour.narration import Teller, task_of
from sim.games.harbour.rules.ownership import count_of
from sim.games.harbour.rules.state import NOWHERE, Game, Move
from sim.games.harbour.rules.tasks import acting_site
from sim.games.harbour.rules.visits import toll_sites
from sim.games.harbour.tabletop.notation import HarbourNote
from sim.native.kernel import has_bit
from sim.wording import listed

_PLAIN = {
    "tax": "Collect the tax",
    "copy_deck_top": "Reveal the top card of the deck",
    "begin_stay": "Set the cards aside",
    "held_turn": "Reveal a card that is set aside",
    "steal": "Take nothing, as there is no opponent",
    "buy": "Buy nothing",
    "hire": "Hire no boat",
    "ship_for_boat": "Hire no boat",
    "copy": "Take no other building's action",
    "transmute": "Exchange nothing",
    "double": "Double nothing",
    "choose_free_building": "Take no building",
}
_OWN = "your"
_PAYMENTS = {"pay": "Pay", "pay_any": "Pay", "toll": "Pay a toll of", "pay_tax": "Pay a tax of"}


def market_text(goods: list[Any]) -> str:
    return ", ".join(f"${price} {good}" for price, good in enumerate(goods, LOWEST_PRICE))


def move_words(teller: Teller, game: Game, note: HarbourNote, move: Move) -> str:
    """`move` is the note's record."""
    words = _words(teller, game, note, move)
    return f"First {words[0].lower()}{words[1:]}" if note.depth else words


def _words(teller: Teller, game: Game, note: HarbourNote, move: Move) -> str:
    task, (kind, seat, detail) = note.task, task_of(game, move)
    count = game.task_count[game.tasks - 1 - note.depth]
    if note.boat:
        boat = teller.boats[move.boat]
        price = boat.price_text() if boat.pay_any and not count else goods_text(note.give)
        means = f"by shipping {listed(note.ship)}" if note.ship else f"for {price}"
        keeping = f", keeping {goods_text(note.keep)}" if note.keep else ""
        return f"Hire {boat.name} (${boat.value}) {means}{keeping}"
    if note.card and task == "buy":
        roof = f" on {teller.place(game, move.site, seat, own=_OWN)}" if move.site != NOWHERE else ""
        return f"Buy {teller.purchase(game, move, seat, roof)}"
    if note.card:
        return f"Choose {teller.cards[move.card].name}"
    if task == "visit":
        return _visit(teller, game, note, move) if note.action else "Stay" if count else "Pass"
    if task == "copy" and note.action:
        card = teller.cards[game.card_at[move.site]]
        return f"Take the action of {teller.place(game, move.site, seat, own=_OWN)}: {_action(card, note)}"
    if task == "copy_revealed":
        card = teller.cards[detail]
        return (
            f"Take the action of {card.name}: {_action(card, note)}"
            if note.action
            else f"Decline {card.name}"
        )
    if task == "use_ability":
        name = teller.cards[game.card_at[game.ability_site]].name
        return f"{'Use' if note.action else 'Decline'} the ability of {name}"
    if task == "change_market":
        return f"Set the market to {market_text(note.market)}"
    if note.victim is not None:
        return f"Take {goods_text(note.get)} from {teller.whom(note.victim)}"
    if task in _PAYMENTS:
        return f"{_PAYMENTS[task]} {goods_text(note.give)}"
    if note.give:
        return f"Exchange {goods_text(note.give)} for {goods_text(note.get)}"
    if note.get or task not in _PLAIN:
        return _gain(teller, game, note, kind, count, detail)
    return _PLAIN[task]


def _gain(teller: Teller, game: Game, note: HarbourNote, kind: int, count: int, detail: int) -> str:
    if kind == codes.OPPONENTS_GAIN:
        return f"Let each opponent gain {some_goods(count)}"
    goods = goods_text(note.get)
    if kind == codes.GAIN:
        goods = goods_text(unpacked(teller.rules.gain[detail]))
    elif kind == codes.GAIN_SLOT:
        goods = goods_text({GOODS[good_at(game.market, detail)]: count})
    elif kind == codes.GAIN_PER:
        gained = count_of(game, teller.rules, note.seat, detail, acting_site(game, note.seat))
        goods = some_goods(gained) if count == codes.ANY_GOOD else goods_text({GOODS[count]: gained})
    return f"{'Gain' if game.turn_number else 'Start with'} {goods}"


def _visit(teller: Teller, game: Game, note: HarbourNote, move: Move) -> str:
    place = teller.place(game, move.site, note.seat, own=_OWN)
    if note.action == "second_space":
        place += " (second space)"
    if note.give:
        place += f" (toll of {goods_text(note.give)} first)"
    elif has_bit(toll_sites(game, note.seat), move.site):
        place += " (toll afterwards)"
    return f"Go to {place}: {_action(teller.cards[game.card_at[move.site]], note)}"


def _action(card: Any, note: HarbourNote) -> str:
    steps = getattr(
        card, {"second": "or_action", "second_space": "second_space"}.get(note.action or "", "action")
    )
    return action_text(steps).removesuffix(".")
