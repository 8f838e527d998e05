"""Whether a player can take an action, and starting it."""

from sim.contract import NO_CARD
from sim.games.harbour.cards.codes import (
    BEGIN_STAY,
    BUY,
    CHEAPER_PAY,
    COPY,
    COPY_DECK_TOP,
    COPY_REVEALED,
    GAIN,
    GAIN_ANY,
    GAIN_OTHERS,
    GAIN_PER,
    GAIN_SLOT,
    PAY,
    PAY_ANY,
    PAY_TAX,
    STEAL,
    TAX,
    TOLL,
)
from sim.games.harbour.cards.goods import (
    DIFFERENT,
    MIX,
    ONE_OF_EACH,
    STORAGE,
    covers,
    has_bundle,
    lesser,
    stored,
    total,
    types_in,
)
from sim.games.harbour.rules.lasting import ability_count
from sim.games.harbour.rules.ownership import count_of, draw, is_unusable, show, sites_at
from sim.games.harbour.rules.state import FIRST_OPTION, NO_ACTION, SECOND_OPTION, Game, Rules
from sim.games.harbour.rules.tasks import gain, push
from sim.native.kernel import count_bits, inlined, kernel, lowest_bit, rare


@kernel
def can_pay(game: Game, rules: Rules, seat: int, action: int, stock: int) -> bool:
    """A payment that comes last must be sure whatever the player chooses before it."""
    waived = ability_count(game, seat, CHEAPER_PAY)
    if rules.pays_last[action]:
        stock = stored(stock + rules.gain[action])
        if rules.pay_any[action] > 0 and rules.pay_mode[action] == MIX:
            waived += int(rules.surely_chosen[action])
    if rules.pay_any[action] == 0:
        price = rules.pay[action]
        return covers(stock, price) or total(price - lesser(price, stock)) <= waived
    return has_bundle(stock, max(int(rules.pay_any[action]) - waived, 0), rules.pay_mode[action])


@kernel
def _opponents_have_goods(game: Game, rules: Rules, seat: int) -> bool:
    goods = 0
    for other in range(rules.seats):
        if other != seat:
            goods |= game.stock[other]
    return goods != 0


@kernel
def yields_goods(game: Game, rules: Rules, seat: int, action: int, site: int) -> bool:
    """Whether the action is sure to bring the seat a good, whatever lies face down."""
    found = rules.gain[action] != 0
    for step in range(rules.steps[action]):
        kind = rules.step_kind[action, step]
        if kind == GAIN_OTHERS:
            found = (
                found or total(rules.pay[action]) + rules.pay_any[action] < 4 or _pays_one_type(rules, action)
            )
        else:
            found = found or _step_yields_goods(
                game, rules, seat, kind, rules.step_detail[action, step], site
            )
    return found


@inlined
def _step_yields_goods(game: Game, rules: Rules, seat: int, kind: int, detail: int, site: int) -> bool:
    if kind == GAIN_PER:
        return count_of(game, rules, seat, detail, site) > 0
    if kind in (STEAL, TAX):
        return _opponents_have_goods(game, rules, seat) or (kind == TAX and rules.seats == 2)
    if kind == BEGIN_STAY:
        return game.deck_size + game.discard_count > 0 and (
            rules.gain[detail] != 0 or rules.surely_chosen[detail] > 0
        )
    return kind in (GAIN_ANY, GAIN_SLOT)


@inlined
def _pays_one_type(rules: Rules, action: int) -> bool:
    if rules.pay_any[action] == 0:
        return count_bits(types_in(rules.pay[action])) == 1
    return rules.pay_mode[action] != MIX and rules.pay_mode[action] != DIFFERENT


@kernel
def can_take(game: Game, rules: Rules, seat: int, action: int, site: int, owes_toll: bool) -> bool:
    """Whether the seat can make the action's payment and is sure to have a good for a toll."""
    if action == NO_ACTION or not can_pay(game, rules, seat, action, game.stock[seat]):
        return False
    if not owes_toll:
        return True
    paid = max(total(rules.pay[action]) + rules.pay_any[action] - ability_count(game, seat, CHEAPER_PAY), 0)
    if rules.pays_last[action]:
        held = total(stored(game.stock[seat] + rules.gain[action]))
        # Goods of choice are sure to find room only until a pile is full.
        return max(held, min(held + int(rules.surely_chosen[action]), STORAGE)) > paid
    return total(game.stock[seat]) > paid or yields_goods(game, rules, seat, action, site)


@kernel
def begin_action(game: Game, rules: Rules, seat: int, action: int) -> None:
    """Makes tasks of its steps: the payment first or last, the rest in an order that they may change."""
    waived = ability_count(game, seat, CHEAPER_PAY)
    chooses_payment = rules.pay_any[action] > 0 or (waived > 0 and rules.pay[action] != 0)
    if rules.pays_last[action]:
        _push_payment(game, rules, seat, action, waived)
        chooses_payment, game.just_paid = True, 0
    first, game.had_extra_good = game.tasks, 0
    for step in range(rules.steps[action] - 1, -1, -1):
        kind, detail = rules.step_kind[action, step], rules.step_detail[action, step]
        push(game, kind, seat, rules.step_count[action, step], detail)
        if kind == BUY and detail > 0:
            _look_at_deck(game, detail)
    if not chooses_payment:
        game.just_paid = rules.pay[action]
        game.stock[seat] -= rules.pay[action]
    if not chooses_payment and not rules.order_matters[action]:
        gain(game, seat, rules.gain[action])
    elif rules.gain[action] != 0:
        push(game, GAIN, seat, 0, action)
    if rules.order_matters[action]:
        for task in range(first, game.tasks):
            game.task_peers[task] = task - first
    if chooses_payment and not rules.pays_last[action]:
        _push_payment(game, rules, seat, action, waived)


@inlined
def _push_payment(game: Game, rules: Rules, seat: int, action: int, waived: int) -> None:
    if rules.pay_any[action] > 0:
        push(game, PAY_ANY, seat, max(rules.pay_any[action] - waived, 0), rules.pay_mode[action])
    else:
        push(game, PAY, seat, waived, action)


@kernel
def _look_at_deck(game: Game, cards: int) -> None:
    for _ in range(cards):
        card = draw(game)
        if card != NO_CARD:
            show(game, card)


@kernel
def can_borrow(game: Game, rules: Rules, seat: int, card: int, option: int) -> bool:
    if not FIRST_OPTION <= option <= SECOND_OPTION or not rules.copyable[card]:
        return False
    if is_unusable(game, seat, card):
        return False
    return can_take(game, rules, seat, rules.action[card, option], game.pawn[seat], game.owes_toll != 0)


@kernel
def can_borrow_any(game: Game, rules: Rules, seat: int, card: int) -> bool:
    first = can_borrow(game, rules, seat, card, FIRST_OPTION)
    return first or can_borrow(game, rules, seat, card, SECOND_OPTION)


@kernel
def can_borrow_from(game: Game, rules: Rules, seat: int, source: int) -> bool:
    sites = sites_at(game, rules, seat, source, game.pawn[seat])
    while sites:
        if can_borrow_any(game, rules, seat, game.card_at[lowest_bit(sites)]):
            return True
        sites &= sites - 1
    return False


@rare
def is_good_on_its_way(game: Game, rules: Rules) -> bool:
    """Whether a task before the toll can bring the active player, who has nothing, a good for it."""
    seat, found = game.turn_seat, False
    for task in range(game.tasks):
        kind, detail = game.task_kind[task], game.task_detail[task]
        if kind == TOLL:
            found = False
        elif game.task_seat[task] != seat:
            found = found or kind == PAY_TAX
        elif kind == GAIN_OTHERS:
            found = found or types_in(game.just_paid) != ONE_OF_EACH or _is_yet_to_pay(game)
        elif kind == COPY:
            found = found or can_borrow_from(game, rules, seat, detail)
        elif kind == COPY_REVEALED:
            found = found or can_borrow_any(game, rules, seat, detail)
        else:
            found = found or kind in (GAIN, COPY_DECK_TOP)
            found = found or _step_yields_goods(game, rules, seat, kind, detail, game.pawn[seat])
    return found


@inlined
def _is_yet_to_pay(game: Game) -> bool:
    return PAY <= game.task_kind[game.tasks - 1] <= PAY_ANY
