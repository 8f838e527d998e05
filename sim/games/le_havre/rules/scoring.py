"""Wealth, and the rows that a game leaves behind."""

from sim.contract import NOBODY, CardRow
from sim.games.le_havre.cards.effects import END_BONUS, RATE_UNIT
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.cards.triggers import SCORING
from sim.games.le_havre.rules.ability_state import GET_COUNT
from sim.games.le_havre.rules.ability_steps import stated_gain
from sim.games.le_havre.rules.counting import count_for, meets_conditions
from sim.games.le_havre.rules.ownership import is_ship
from sim.games.le_havre.rules.payments import MAX_HOLDING, count_of
from sim.games.le_havre.rules.state import SHIP, SYMBOLS, Game, LeHavreSeatRow, Rules
from sim.native.kernel import count_bits, has_bit, kernel, lowest_bit, rare


@kernel
def end_bonus(game: Game, rules: Rules, seat: int, card: int) -> int:
    # Only a game that has been stopped can pass this bound, and its score must still fit a row.
    goods = min(count_of(game.goods[seat]) - game.goods[seat, FRANC], 2 * MAX_HOLDING)
    bonus = int(goods) * int(rules.per_good[card]) // RATE_UNIT
    for symbol in range(SYMBOLS):
        bonus += rules.per_symbol[card, symbol] * game.symbols[seat, symbol]
    return bonus


@rare
def ability_bonus(game: Game, rules: Rules, seat: int, card: int) -> int:
    bonus = 0
    for ability in range(rules.first_ability[card], rules.first_ability[card + 1]):
        if rules.ability_event[ability] == SCORING and meets_conditions(game, rules, ability, seat):
            bonus += stated_gain(rules, ability, count_for(game, rules, ability, GET_COUNT, seat), FRANC)
    return bonus


@kernel
def wealth(game: Game, rules: Rules, seat: int) -> int:
    total = game.goods[seat, FRANC] + game.card_values[seat] - rules.loan_penalty * game.loans[seat]
    slots = game.of_kind[END_BONUS] & game.owned[seat]
    while slots:
        total += end_bonus(game, rules, seat, game.card_in_slot[lowest_bit(slots)])
        slots &= slots - 1
    slots = game.owned[seat] if has_bit(game.listening, SCORING) else 0
    while slots:
        total += ability_bonus(game, rules, seat, game.card_in_slot[lowest_bit(slots)])
        slots &= slots - 1
    return total


@kernel
def record_seat(game: Game, rules: Rules, seat: int, row: LeHavreSeatRow) -> None:
    row.score = wealth(game, rules, seat)
    ahead = level = 0
    for other in range(rules.players):
        score = wealth(game, rules, other)
        ahead += score > row.score
        level += score == row.score
    row.win = 0.0 if ahead else 1.0 / level
    row.turns = game.turns[seat]
    row.loans_taken = game.loans_taken[seat]
    row.loans_repaid = game.loans_repaid[seat]
    row.loans_cancelled = game.loans_cancelled[seat]
    row.loans_left = game.loans[seat]
    row.interest_paid = game.interest_paid[seat]
    row.buildings = count_bits(game.owned[seat])
    row.ships = game.symbols[seat, SHIP]
    row.shipped = game.shipped[seat]
    for index in range(rules.rounds - 1, -1, -1):
        row.loans_by_round[index] = game.loans_by_round[seat, index]
        if game.loans_by_round[seat, index]:
            row.first_loan_round = index + 1


@kernel
def record_card(game: Game, rules: Rules, card: int, seat: int, row: CardRow) -> None:
    row.appeared_round = game.appeared_round[card]
    row.owner = max(game.place[card], NOBODY)
    row.built = game.times_built[card]
    row.bought = game.times_bought[card]
    row.seat_gained_round = game.gained_round[seat, card]
    for other in range(rules.players):
        gained = game.gained_round[other, card]
        if gained and (row.gained_round == 0 or gained < row.gained_round):
            row.gained_round = gained
    if row.owner == seat:
        row.seat_value = rules.value[card]
    if is_ship(rules, card) or game.slot[card] < 0:
        return
    slot = game.slot[card]
    for other in range(rules.players):
        row.uses += game.uses[other, slot]
    row.opened_round = game.opened_round[slot]
    row.payout = game.payout[slot]
    row.seat_uses = game.uses[seat, slot]
    row.seat_fees = game.fees[seat, slot]
    if row.owner == seat and rules.kind[card] == END_BONUS:
        row.seat_bonus = end_bonus(game, rules, seat, card)
    if row.owner == seat:
        row.seat_bonus += ability_bonus(game, rules, seat, card)
