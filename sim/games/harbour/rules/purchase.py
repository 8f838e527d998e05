"""Buying a building, and all that follows from it."""

from sim.contract import NO_CARD
from sim.games.harbour.cards.codes import (
    BIG_DISCOUNT,
    BOUGHT,
    CHANGE_IN_GOODS,
    CHANGE_MARKET,
    COIN,
    GAIN_ON_BUY,
    RIVAL_BUYS,
    ROYALTY,
    SWAP_AFTER_BUY,
    YOU_BUY,
)
from sim.games.harbour.cards.goods import ONE_OF_EACH, amount, covers, of_types
from sim.games.harbour.cards.market import SWAP_OR_LEAVE
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import add_to_line, free_roofs, is_shown, put_back_shown, refill_centre
from sim.games.harbour.rules.shipping import after_shipment, boats_value, purchase_money, return_boats, ship
from sim.games.harbour.rules.state import ABILITY_SLOTS, MAX_OWNED, MAX_SITES, NOWHERE, Game, Move, Rules
from sim.games.harbour.rules.tasks import gain, offer_goods, push
from sim.games.harbour.rules.triggers import set_off
from sim.native.kernel import bit, count_bits, has_bit, inlined, kernel, lowest_bit, rare


@inlined
def may_own(game: Game, rules: Rules, seat: int, card: int) -> bool:
    has_room = count_bits(game.owned[seat]) <= MAX_OWNED
    return rules.buyable[card] != 0 and card != game.barred_card[seat] and has_room


@inlined
def price_for(game: Game, rules: Rules, seat: int, card: int) -> int:
    """The cost less the seat's own discounts. It may be below 0."""
    price = int(rules.cost[card]) - amount(game.symbols[seat], COIN)
    if ability_count(game, seat, BIG_DISCOUNT) != 0:
        price -= _big_discounts(game, rules, seat, rules.cost[card])
    return price


@rare
def _big_discounts(game: Game, rules: Rules, seat: int, cost: int) -> int:
    dollars, sites = 0, int(game.owned[seat])
    while sites:
        card = game.card_at[lowest_bit(sites)]
        sites &= sites - 1
        for slot in range(ABILITY_SLOTS):
            dollars += int(rules.discount[card, slot]) * int(cost >= rules.discount_from[card, slot])
    return dollars


@kernel
def _is_for_sale(game: Game, rules: Rules, seat: int, card: int, below: int) -> bool:
    if not 0 <= card < rules.buildings or not may_own(game, rules, seat, card):
        return False
    if below != NOWHERE:
        has_roof = 0 <= below < MAX_SITES and has_bit(free_roofs(game, seat), below)
        if not has_roof or not rules.small_business[card]:
            return False
    site = game.site_of[card]
    return is_shown(game, card) if site == NOWHERE else has_bit(game.centre, site)


@kernel
def buy(game: Game, rules: Rules, seat: int, move: Move, discount: int) -> bool:
    if move.card == NO_CARD:
        put_back_shown(game, NO_CARD)
        return move.ship == 0 and move.boats == 0
    if not _is_for_sale(game, rules, seat, move.card, move.site) or move.boats & ~game.hired[seat]:
        return False
    if move.site != NOWHERE:
        discount += rules.second_story_discount
    price = max(price_for(game, rules, seat, move.card) - discount, 0)
    money = boats_value(rules, move.boats) + purchase_money(game, seat, game.market, move.ship & ONE_OF_EACH)
    if move.inland:
        if not rules.inland_traders or not covers(game.stock[seat], ONE_OF_EACH):
            return False
        game.stock[seat] -= ONE_OF_EACH
        money += rules.inland_price
    if move.voucher != max(price - money, 0) or move.voucher > game.voucher[seat]:
        return False
    if not ship(game, seat, move, True):
        return False
    game.voucher[seat] -= move.voucher
    return_boats(game, rules, seat, move.boats)
    put_back_shown(game, move.card)
    game.bonus_moves[seat] += rules.bonus_action[move.card]
    complete_purchase(game, rules, seat, move, max(money - price, 0))
    return True


@kernel
def complete_purchase(game: Game, rules: Rules, seat: int, move: Move, overpaid: int) -> None:
    """The new building's abilities have no part in its own purchase, but for those that say `bought`."""
    if rules.lasting_in_play:
        _reward_purchase(game, rules, seat, move.ship, overpaid)
    new = bit(add_to_line(game, rules, seat, move.card, move.site))
    game.bought |= new
    older = int(game.in_play) & ~new
    refill_centre(game, rules)
    if move.site == NOWHERE:
        count_towards_end(game, rules, seat)
    if game.triggers:
        if move.ship:
            after_shipment(game, rules, seat, older)
        set_off(game, rules, BOUGHT, seat, new)
        set_off(game, rules, YOU_BUY, seat, older)
        set_off(game, rules, RIVAL_BUYS, seat, older)


@rare
def _reward_purchase(game: Game, rules: Rules, seat: int, shipped: int, overpaid: int) -> None:
    change = min(overpaid, ability_count(game, seat, CHANGE_IN_GOODS))
    offer_goods(game, seat, change + ability_count(game, seat, GAIN_ON_BUY))
    if ability_count(game, seat, SWAP_AFTER_BUY) != 0:
        push(game, CHANGE_MARKET, seat, 0, SWAP_OR_LEAVE)
    for other in range(rules.seats):
        gain(game, other, of_types(ability_count(game, other, ROYALTY), shipped))


@kernel
def count_towards_end(game: Game, rules: Rules, seat: int) -> None:
    game.built[seat] += 1
    if game.built[seat] >= rules.buildings_to_end and not game.ending:
        game.ending = 1
        game.last_turns = seats_with_last_turn(game, rules, seat)


@inlined
def seats_with_last_turn(game: Game, rules: Rules, seat: int) -> int:
    """If this seat were to end the game now."""
    done = bit(game.turn_seat + 1) - 1 if rules.finish_round else bit(seat)
    return (bit(rules.seats) - 1) & ~done
