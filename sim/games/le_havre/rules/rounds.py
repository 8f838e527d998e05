"""The flow of the game: supply, interest, the round end and the final actions."""

from sim.contract import FINISHED, NO_CARD, NOBODY
from sim.games.le_havre.cards.effects import MORE_CATTLE
from sim.games.le_havre.cards.goods import CATTLE, FRANC, GRAIN, OFFERS
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.cards.triggers import (
    AT_FEEDING,
    BEGINS_TURN,
    FINAL_ACTIONS,
    HARVEST,
    PAYS_INTEREST,
    ROUND_BEGINS,
    ROUND_ENDS,
    TURNED_UP,
)
from sim.games.le_havre.rules.changed_costs import saved_on
from sim.games.le_havre.rules.events import announce, announce_amount
from sim.games.le_havre.rules.ownership import give_to_town, tend_piles, top_proposal, withdraw
from sim.games.le_havre.rules.payments import (
    borrow_until,
    pay_food,
    repay_loans,
    repayable_loans,
    total_of,
)
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    FEEDING,
    INTEREST,
    PILES,
    PROPOSED,
    ROUND_STACK,
    TOWN_BUILDS_SPECIAL,
    TOWN_BUILDS_STANDARD,
    WAITING,
    Game,
    Rules,
)
from sim.native.kernel import has_bit, inlined, kernel, lowest_bit, rare
from sim.native.records import Ints

BREEDING_CATTLE = 2


@kernel
def begin_turn(game: Game, rules: Rules) -> None:
    game.phase = BEFORE_ACTION
    game.seat = game.active
    tile = game.tiles[game.turn % TILES]
    for offer in range(OFFERS):
        game.offers[offer] += rules.tile_goods[tile, offer]
    announce(game, BEGINS_TURN, game.active, NO_CARD)
    if rules.tile_interest[tile]:
        _call_next_debtor(game, rules, 0)


@kernel
def _call_next_debtor(game: Game, rules: Rules, first: int) -> None:
    """Interest is paid clockwise, counting `first` from the player whose turn it is."""
    for after in range(first, rules.players):
        game.seat = (game.active + after) % rules.players
        if game.loans[game.seat] > 0:
            game.phase = INTEREST
            return
    game.phase = BEFORE_ACTION
    game.seat = game.active


@kernel
def interest_on(rules: Rules, loans: int) -> int:
    """One payment, however many loans the player holds, unless a house rule charges for each."""
    if loans == 0 or rules.interest_per_loan > 0:
        return loans * rules.interest_per_loan
    return rules.heavy_interest if loans >= rules.players else rules.interest


@kernel
def interest_due(game: Game, rules: Rules, seat: int) -> int:
    due = interest_on(rules, game.loans[seat])
    if has_bit(game.saving, PAYS_INTEREST):
        due = max(0, due - saved_on(game, rules, PAYS_INTEREST, seat, NO_CARD, FRANC))
    return due


@kernel
def pay_interest(game: Game, rules: Rules, seat: int) -> None:
    due = interest_due(game, rules, seat)
    if due > 0:
        announce_amount(game, PAYS_INTEREST, seat, FRANC, due)
    borrow_until(game, rules, seat, due)
    game.goods[seat, FRANC] -= due
    game.interest_paid[seat] += due
    _call_next_debtor(game, rules, (seat - game.active + rules.players) % rules.players + 1)


@kernel
def end_turn(game: Game, rules: Rules) -> None:
    game.turn_began_at = game.moves  # a feeding counts with the turn after it
    if game.is_final:
        _next_final_action(game, rules)
    elif game.turn % TILES == TILES - 1:
        begin_round_end(game, rules)
    else:
        _next_turn(game, rules)


@inlined
def next_seat(rules: Rules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@kernel
def _next_turn(game: Game, rules: Rules) -> None:
    game.turn += 1
    game.active = next_seat(rules, game.active)
    begin_turn(game, rules)


@kernel
def begin_round_end(game: Game, rules: Rules) -> None:
    for seat in range(rules.players):
        if rules.round_harvest[game.round_number]:
            harvest(game, rules, seat)
        # Fixed now, so a ship that is sold during feeding still feeds.
        game.food_due[seat] = max(0, rules.round_food[game.round_number] - game.fleet_food[seat])
    if rules.round_harvest[game.round_number]:
        announce(game, HARVEST, NOBODY, NO_CARD)
    announce(game, ROUND_ENDS, NOBODY, NO_CARD)
    announce(game, AT_FEEDING, NOBODY, NO_CARD)
    game.phase = FEEDING
    game.seat = 0


@kernel
def harvest(game: Game, rules: Rules, seat: int) -> None:
    if game.goods[seat, GRAIN] >= 1:
        game.goods[seat, GRAIN] += 1
    herd = game.goods[seat, CATTLE]
    if herd >= BREEDING_CATTLE:
        game.goods[seat, CATTLE] += 1
        feedlots = game.of_kind[MORE_CATTLE] & game.owned[seat]
        while feedlots:
            card = game.card_in_slot[lowest_bit(feedlots)]
            feedlots &= feedlots - 1
            if herd <= rules.limit[card, 0]:
                game.goods[seat, CATTLE] += rules.count[card, 0]


@kernel
def feed(game: Game, rules: Rules, seat: int, tokens: Ints) -> bool:
    """A player who falls short hands over all their food and francs, and borrows for the rest."""
    affordable = min(game.food_due[seat], total_of(game.goods[seat], rules.food))
    if not pay_food(game, rules, seat, tokens, affordable):
        return False
    shortfall = game.food_due[seat] - affordable
    borrow_until(game, rules, seat, shortfall)
    game.goods[seat, FRANC] -= shortfall
    game.food_due[seat] = 0
    return True


@kernel
def call_next_to_feed(game: Game, rules: Rules) -> None:
    game.seat += 1
    if game.seat < rules.players:
        return
    ended = game.round_number
    game.round_number = min(ended + 1, rules.rounds)
    if rules.round_town[ended] == TOWN_BUILDS_STANDARD:
        _town_builds_standard(game, rules)
    elif rules.round_town[ended] == TOWN_BUILDS_SPECIAL:
        _town_builds_special(game, rules)
    if game.place[rules.round_ship[ended]] == ROUND_STACK:
        give_to_town(game, rules, rules.round_ship[ended])
    if ended < rules.rounds:
        announce(game, ROUND_BEGINS, NOBODY, NO_CARD)
        _next_turn(game, rules)
    else:
        begin_final_actions(game, rules)


@kernel
def lowest_proposal(game: Game, rules: Rules) -> int:
    """The one that the town would build, or NO_CARD."""
    lowest = NO_CARD
    for pile in range(PILES):
        card = top_proposal(game, pile)
        if card != NO_CARD and (lowest == NO_CARD or rules.number[card] < rules.number[lowest]):
            lowest = card
    return lowest


@kernel
def _town_builds_standard(game: Game, rules: Rules) -> None:
    lowest = lowest_proposal(game, rules)
    if lowest != NO_CARD:
        give_to_town(game, rules, lowest)


@kernel
def _town_builds_special(game: Game, rules: Rules) -> None:
    if game.specials_left == 0:
        return
    card = game.specials[game.specials_unseen - 1]
    game.specials_left -= 1
    if rules.tops_a_pile[card]:
        _cover_highest_proposal(game, rules, card)
    elif rules.cost_items[card] == 0:
        give_to_town(game, rules, card)
        announce(game, TURNED_UP, NOBODY, card)
    else:
        withdraw(game, rules, card)
        game.place[card] = WAITING
        game.waiting += 1
        tend_piles(game)


@rare
def _cover_highest_proposal(game: Game, rules: Rules, card: int) -> None:
    withdraw(game, rules, card)
    chosen, highest = 0, -1
    for pile in range(PILES):
        top = top_proposal(game, pile)
        if top != NO_CARD and rules.number[top] > highest:
            chosen, highest = pile, rules.number[top]
    game.place[card] = PROPOSED
    game.piles[chosen, game.pile_height[chosen]] = card
    game.pile_height[chosen] += 1
    tend_piles(game)


@kernel
def begin_final_actions(game: Game, rules: Rules) -> None:
    game.is_final = 1
    game.turn = rules.rounds * TILES
    game.seat = game.active = 0
    game.phase = BEFORE_ACTION
    for seat in range(rules.players):
        game.barred[seat] = game.disc[seat]
    announce(game, FINAL_ACTIONS, NOBODY, NO_CARD)
    announce(game, BEGINS_TURN, 0, NO_CARD)


@kernel
def _next_final_action(game: Game, rules: Rules) -> None:
    if game.active + 1 < rules.players:
        game.turn += 1
        game.seat = game.active = game.active + 1
        game.phase = BEFORE_ACTION
        announce(game, BEGINS_TURN, game.active, NO_CARD)
    else:
        # Nobody would repay a loan that a variant makes cheaper to keep.
        for seat in range(rules.players if rules.loan_repay <= rules.loan_penalty else 0):
            repay_loans(game, rules, seat, repayable_loans(game, rules, seat))
        game.status = FINISHED
