"""Who may enter which building, and entering it."""

from sim.contract import NO_CARD
from sim.games.le_havre.cards.effects import EVICT, NO_ACTION
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.cards.triggers import VISIT, VISITS
from sim.games.le_havre.rules.effects import carry_out
from sim.games.le_havre.rules.events import announce
from sim.games.le_havre.rules.ownership import is_standing
from sim.games.le_havre.rules.payments import pay_entry_fee
from sim.games.le_havre.rules.state import Game, Move, Rules
from sim.native.card_sets import in_set
from sim.native.kernel import has_bit, inlined, kernel
from sim.native.records import Ints


@inlined
def may_use(game: Game, seat: int, card: int) -> bool:
    return card != game.barred[seat] and (seat != game.banned_seat or not in_set(game.unusable, card))


@kernel
def is_open(game: Game, rules: Rules, seat: int, card: int) -> bool:
    """Whether the player's disc may move there. In the final actions other discs do not block."""
    if not (0 <= card < rules.buildings and is_standing(game, card) and rules.kind[card] < NO_ACTION):
        return False
    if not game.is_final:
        for other in range(rules.players):
            if game.disc[other] == card:
                return False
    return may_use(game, seat, card)


@kernel
def use_building(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    if 0 <= move.card < rules.buildings and has_bit(rules.card_triggers[move.card], VISIT):
        announce(game, VISIT, seat, move.card)
    if move.via != NO_CARD and not _evict(game, rules, seat, move):
        return False
    if not _enter(game, rules, seat, move.card, move.fee):
        return False
    francs = game.goods[seat, FRANC]
    is_legal = carry_out(game, rules, seat, move)
    game.payout[game.slot[move.card]] += max(0, game.goods[seat, FRANC] - francs)
    return is_legal


@kernel
def _enter(game: Game, rules: Rules, seat: int, card: int, fee: Ints) -> bool:
    if not (is_open(game, rules, seat, card) and pay_entry_fee(game, rules, seat, card, fee)):
        return False
    game.disc[seat] = card
    game.uses[seat, game.slot[card]] += 1
    announce(game, VISITS, seat, card)
    return True


@kernel
def _evict(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    other = move.evicted
    if not (0 <= other < rules.players and other != seat and game.disc[other] == move.card):
        return False
    if not (_enter(game, rules, seat, move.via, move.via_fee) and rules.kind[move.via] == EVICT):
        return False
    game.goods[seat, FRANC] -= rules.francs[move.via]
    game.goods[other, FRANC] += rules.francs[move.via]
    game.disc[other] = NO_CARD
    return game.goods[seat, FRANC] >= 0
