"""Paying food, energy, materials and entry fees, and borrowing.

A function that returns a bool says whether the payment was legal. It may have changed the game even if not.
"""

from sim.games.le_havre.cards.effects import SAVE_ENERGY
from sim.games.le_havre.cards.goods import BRICK, CLAY, FRANC, IRON, ITEMS, STEEL
from sim.games.le_havre.cards.triggers import BORROWS
from sim.games.le_havre.rules.changed_costs import change_energy, enters_free
from sim.games.le_havre.rules.events import announce_amount
from sim.games.le_havre.rules.state import Game, Move, Rules
from sim.native.kernel import inlined, kernel, lowest_bit
from sim.native.records import Ints

# A variant can make goods multiply without end. Such a game stops well before a count could overflow.
MAX_HOLDING = 50_000


@inlined
def total_of(tokens: Ints, worth: Ints) -> int:
    total = 0
    for item in range(ITEMS):
        total += tokens[item] * worth[item]
    return total


@inlined
def count_of(tokens: Ints) -> int:
    total = 0
    for item in range(ITEMS):
        total += tokens[item]
    return total


@kernel
def has_run_away(game: Game, seat: int) -> bool:
    return max(count_of(game.goods[seat]), game.loans[seat]) > MAX_HOLDING


@kernel
def hand_over(game: Game, seat: int, tokens: Ints) -> bool:
    lowest = 0
    for item in range(ITEMS):
        game.goods[seat, item] -= tokens[item]
        lowest |= game.goods[seat, item] | tokens[item]
    return lowest >= 0


@kernel
def is_exact(tokens: Ints, worth: Ints, due: int) -> bool:
    """The tokens reach the amount due, and none of them could be left out."""
    excess = total_of(tokens, worth) - due
    spare = 0
    for item in range(ITEMS):
        spare += (tokens[item] > 0) & (worth[item] <= excess)
    return excess >= 0 and spare == 0


@kernel
def pay_food(game: Game, rules: Rules, seat: int, tokens: Ints, due: int) -> bool:
    return is_exact(tokens, rules.food, due) and hand_over(game, seat, tokens)


@kernel
def lasting_total(game: Game, rules: Rules, seat: int, kind: int) -> int:
    """The summed `count` of the player's buildings with one lasting effect."""
    total = 0
    slots = game.of_kind[kind] & game.owned[seat]
    while slots:
        total += rules.count[game.card_in_slot[lowest_bit(slots)], 0]
        slots &= slots - 1
    return total


@kernel
def pay_energy(game: Game, rules: Rules, seat: int, move: Move, energy: int) -> bool:
    worth = rules.energy
    if game.saving:
        energy, worth = change_energy(game, rules, seat, move.card, move.target, energy), game.fuel_worth
    due = max(0, energy - lasting_total(game, rules, seat, SAVE_ENERGY))
    return is_exact(move.fuel, worth, due) and hand_over(game, seat, move.fuel)


@kernel
def pay_due(game: Game, seat: int, tokens: Ints, substitutes: bool) -> bool:
    return is_due_exactly(game, tokens, substitutes) and hand_over(game, seat, tokens)


@inlined
def is_due_exactly(game: Game, tokens: Ints, substitutes: bool) -> bool:
    """Whether they are `game.due`, with bricks for clay and steel for iron where substitutes are allowed."""
    due = game.due
    if substitutes:
        bricks, steel = max(0, due[CLAY] - tokens[CLAY]), max(0, due[IRON] - tokens[IRON])
        due[CLAY] -= bricks
        due[BRICK] += bricks
        due[IRON] -= steel
        due[STEEL] += steel
    wrong = 0
    for item in range(ITEMS):
        wrong |= tokens[item] ^ due[item]
    return wrong == 0


@kernel
def is_exact_fee(rules: Rules, card: int, tokens: Ints) -> bool:
    food, francs = rules.fee_food[card], rules.fee_francs[card]
    if francs > 0 and tokens[FRANC] >= francs:
        return count_of(tokens) == francs and (food == 0 or francs <= food)
    return (food > 0 or francs == 0) and is_exact(tokens, rules.food, food)


@kernel
def pay_entry_fee(game: Game, rules: Rules, seat: int, card: int, tokens: Ints) -> bool:
    owner = game.place[card]
    if enters_free(game, rules, seat, card):
        return is_exact(tokens, rules.food, 0) and hand_over(game, seat, tokens)
    if owner >= 0:
        for item in range(ITEMS):
            game.goods[owner, item] += tokens[item]
        game.fees[owner, game.slot[card]] += total_of(tokens, rules.food)
    return is_exact_fee(rules, card, tokens) and hand_over(game, seat, tokens)


@kernel
def borrow_until(game: Game, rules: Rules, seat: int, francs: int) -> None:
    """Takes the fewest loans that leave the player with this many francs."""
    shortfall = francs - game.goods[seat, FRANC]
    if shortfall > 0:
        loans = (shortfall + rules.loan_receive - 1) // rules.loan_receive
        take_loans(game, rules, seat, loans)
        announce_amount(game, BORROWS, seat, FRANC, loans)


@kernel
def take_loans(game: Game, rules: Rules, seat: int, loans: int) -> None:
    game.loans[seat] += loans
    game.goods[seat, FRANC] += loans * rules.loan_receive
    game.loans_taken[seat] += loans
    game.loans_by_round[seat, game.round_number - 1] += loans


@kernel
def repay_loans(game: Game, rules: Rules, seat: int, loans: int) -> None:
    game.goods[seat, FRANC] -= loans * rules.loan_repay
    game.loans[seat] -= loans
    game.loans_repaid[seat] += loans


@kernel
def repayable_loans(game: Game, rules: Rules, seat: int) -> int:
    if rules.loan_repay == 0:
        return game.loans[seat]
    return min(game.loans[seat], game.goods[seat, FRANC] // rules.loan_repay)
