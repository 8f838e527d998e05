"""A move that is yet to be made, in a player's words."""

from sim.contract import NO_CARD
from sim.games.le_havre.cards import effects
from sim.games.le_havre.cards.goods import FRANC, ITEM_NAMES, goods_text
from sim.games.le_havre.narration import Narrator, items_text, loans_text
from sim.games.le_havre.rules.state import BUILDING_AGAIN, Game, Move
from sim.games.le_havre.tabletop.notation import LeHavreNote
from sim.wording import listed


def move_words(narrator: Narrator, game: Game, note: LeHavreNote, move: Move) -> str:
    """`move` is the note's record."""
    names, kind, seat = narrator.names, note.kind, note.seat
    if kind == "take":
        return f"Take {goods_text({ITEM_NAMES[move.card]: game.offers[move.card]})}"
    if kind == "end_turn":
        return "Build no more, and end the turn" if game.phase == BUILDING_AGAIN else "End the turn"
    if kind == "pass":
        return "Pass, for want of a legal action"
    if kind == "order_specials":
        return f"{'Swap' if note.times else 'Keep the order of'} the next two special buildings"
    if kind == "build_again":
        return f"Also build the {names[move.target]} from {items_text(move.give)}"
    after = narrator.played(game, move)
    if kind == "use":
        return _visit(narrator, game, after, move)
    if kind == "ability":
        return _ability(narrator, game, after, note)
    if kind in ("feed", "interest"):
        return _payment(game, after, note)
    francs = goods_text({"franc": abs(after.goods[seat, FRANC] - game.goods[seat, FRANC])})
    if kind == "repay":
        return f"Repay {loans_text(note.times)} for {francs}"
    return f"{kind.capitalize()} the {names[move.card]} for {francs}"


def _payment(game: Game, after: Game, note: LeHavreNote) -> str:
    seat = note.seat
    borrowed = after.loans_taken[seat] - game.loans_taken[seat]
    loans = f", taking {loans_text(borrowed)}" if borrowed else ""
    if note.kind == "interest":
        paid = after.interest_paid[seat] - game.interest_paid[seat]
        return f"Pay {goods_text({'franc': paid})} in interest{loans}"
    if not game.food_due[seat]:
        return "Go on, with no food to pay"
    return f"Pay {game.food_due[seat]} food" + (f" with {goods_text(note.food)}" if note.food else "") + loans


def _visit(narrator: Narrator, game: Game, after: Game, move: Move) -> str:
    names, action = narrator.names, narrator.rules.kind[move.card]
    deeds = [f"{verb} {rest}" for verb, rest in narrator.deeds(game, after, move)]
    notes = []
    if move.via != NO_CARD:
        notes.append(f"the {names[move.via]} sends seat {move.evicted} home")
    for card, fee in ((move.via, move.via_fee), (move.card, move.fee)):
        if card != NO_CARD and fee.any():
            notes.append(
                f"fee {items_text(fee)}" + (f" to seat {game.place[card]}" if game.place[card] >= 0 else "")
            )
    place = f"the {names[move.card]}" + (f" ({'; '.join(notes)})" if notes else "")
    if action in (effects.BUILD, effects.WHARF):
        return f"At {place}: {'; '.join(deeds)}"
    return f"Use {place}" + (f": {'; '.join(deeds)}" if deeds else "")


def _ability(narrator: Narrator, game: Game, after: Game, note: LeHavreNote) -> str:
    seat, name = note.seat, narrator.names[narrator.rules.ability_card[game.ability]]
    if not note.times:
        return f"Decline the ability of the {name}"
    change, loans = after.goods[seat] - game.goods[seat], after.loans[seat] - game.loans[seat]
    food = game.food_due[seat] - after.food_due[seat]
    deeds = [
        *[f"pay {items_text(-change)}"] * bool((change < 0).any()),
        *[f"gain {items_text(change)}"] * bool((change > 0).any()),
        *[f"{'take' if loans > 0 else 'cancel'} {loans_text(abs(loans))}"] * bool(loans),
        *[f"owe {food} food less"] * bool(food > 0),
    ]
    times = f" {note.times} times" if note.times > 1 else ""
    return f"Use the ability of the {name}{times}" + (f": {listed(deeds)}" if deeds else "")
