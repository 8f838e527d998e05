"""The move by which the studied seat would use, build or buy a card now, with its real payment."""

from sim.contract import NO_CARD, TO_BUY, TO_USE, Intervention
from sim.games.le_havre.cards.effects import BUILD, WHARF, YACHT
from sim.games.le_havre.rules.legal_moves import fill_in_largest_visit
from sim.games.le_havre.rules.moves import may_buy
from sim.games.le_havre.rules.ownership import is_on_top, is_ship
from sim.games.le_havre.rules.payments import count_of
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    BUY,
    FORCING_STREAM,
    TOWN,
    Game,
    Move,
    Rules,
    begin_move,
)
from sim.games.le_havre.rules.visit_payments import begin_visit, ways_at
from sim.games.le_havre.rules.visits import is_open
from sim.native.kernel import lowest_bit, rare
from sim.native.streams import draw_below, subkey


@rare
def find_move(game: Game, rules: Rules, intervention: Intervention, move: Move) -> bool:
    card = intervention.card
    if game.appeared_round[card] == 0 or game.phase not in (BEFORE_ACTION, AFTER_ACTION):
        return False
    if intervention.when_able == TO_BUY:
        begin_move(move, BUY, game.seat, card)
        is_for_sale = game.place[card] == TOWN or is_on_top(game, rules, card)
        return is_for_sale and may_buy(game, rules, game.seat, card)
    if game.phase != BEFORE_ACTION:
        return False
    if intervention.when_able == TO_USE:
        return _find_visit(game, rules, card, move)
    return _find_construction(game, rules, card, move)


@rare
def _find_visit(game: Game, rules: Rules, card: int, move: Move) -> bool:
    """From a round that the deal picks, as the first chance to use a building is seldom a good one."""
    if not is_open(game, rules, game.seat, card):
        return False
    opened = int(game.opened_round[game.slot[card]])
    delay = draw_below(subkey(game.key, FORCING_STREAM), 0, max(1, rules.rounds + 1 - opened))
    for other in range(rules.players if game.round_number >= opened + delay else 0):
        for way in range(ways_at(rules, move.card) if begin_visit(game, rules, move, card, other) else 0):
            if fill_in_largest_visit(game, rules, move, card, other, way):
                return True
    return False


@rare
def _find_construction(game: Game, rules: Rules, card: int, move: Move) -> bool:
    """At the firm or wharf that takes the fewest tokens."""
    is_yacht = not is_ship(rules, card) and rules.kind[card] == YACHT
    if not (is_on_top(game, rules, card) or (is_yacht and game.place[card] == TOWN)):
        return False
    slots = game.of_kind[WHARF if is_ship(rules, card) or game.place[card] == TOWN else BUILD]
    best, fewest = NO_CARD, 0
    while slots:
        firm = game.card_in_slot[lowest_bit(slots)]
        slots &= slots - 1
        if is_open(game, rules, game.seat, firm) and fill_in_largest_visit(game, rules, move, firm, 0, card):
            tokens = count_of(move.fee) + count_of(move.give)
            if best == NO_CARD or tokens < fewest:
                best, fewest = firm, tokens
    return best != NO_CARD and fill_in_largest_visit(game, rules, move, best, 0, card)
