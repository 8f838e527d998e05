"""Working through the events of a move: each sets off abilities, in the order of the cards and of the seats.

The steps of a visit may add events. No other ability's steps do, so every chain ends.
"""

from sim.contract import MAX_PLAYERS, NO_CARD, PLAYING
from sim.games.le_havre.cards.goods import ITEMS
from sim.games.le_havre.cards.triggers import ANY_ACTION, ONLY_A_VISIT, TURNED_UP, VISIT
from sim.games.le_havre.rules.ability_payments import fitting_offers
from sim.games.le_havre.rules.ability_state import LIMIT, TOKEN_ROWS
from sim.games.le_havre.rules.ability_steps import is_legal_use, is_possible, take_steps
from sim.games.le_havre.rules.counting import count_for
from sim.games.le_havre.rules.events import announce_gains, is_set_off, seats_now
from sim.games.le_havre.rules.state import (
    AFTER_ACTION,
    BEFORE_ACTION,
    CHOOSING,
    USE_ABILITY,
    Game,
    Move,
    Rules,
    begin_move,
)
from sim.native.kernel import has_bit, inlined, rare

MOST_EXTRA_ACTIONS = 2  # in one turn; others wait for the player's next


@inlined
def resolve_events(game: Game, rules: Rules) -> None:
    """Runs on to the next decision."""
    is_busy = rules.abilities > 0
    while is_busy:
        is_busy = resolve_next(game, rules)


@rare
def resolve_next(game: Game, rules: Rules) -> bool:
    """Carries out the next ability that needs no decision, which is then `game.ability`, or says False."""
    while game.status == PLAYING and game.event < game.events:
        ability, after = game.cursor // MAX_PLAYERS, game.cursor % MAX_PLAYERS
        if ability == rules.abilities:
            _end_event(game, rules)
        elif after >= rules.players or not _take_in_hand(game, rules, ability):
            game.cursor = (ability + 1) * MAX_PLAYERS
        else:
            game.cursor += 1
            seat = (game.active + after) % rules.players
            is_actor = has_bit(seats_now(game, rules, ability, rules.who[ability]), seat)
            if is_actor and is_possible(game, rules, ability, seat):
                return _begin_ability(game, rules, ability, seat)
    game.event = game.events = 0
    if game.phase == AFTER_ACTION and has_extra_action(game):
        _begin_extra_action(game)
    return False


@rare
def _end_event(game: Game, rules: Rules) -> None:
    if game.event_kind[game.event] == VISIT:
        announce_gains(game, rules)
    game.event += 1
    game.cursor = game.must_act = 0
    for seat in range(MAX_PLAYERS):
        game.either_used[seat] = 0


@rare
def _take_in_hand(game: Game, rules: Rules, ability: int) -> bool:
    """If the first event sets it off, notes whom and what that concerns."""
    event, own = game.event, rules.ability_card[ability]
    kind, seat, card = game.event_kind[event], game.event_seat[event], game.event_card[event]
    if rules.ability_event[ability] != kind:
        return False
    goods, involved = rules.about_items[ability], 0
    for item in range(ITEMS):
        involved += game.event_tokens[event, item] if goods == 0 or has_bit(goods, item) else 0
    game.you, game.that_player, game.involved = seat if kind == VISIT else game.place[own], seat, involved
    if kind in (VISIT, TURNED_UP):
        return card == own and game.slot[own] != NO_CARD
    return (goods == 0 or involved > 0) and is_set_off(
        game, rules, ability, seat, card, game.event_place[event]
    )


@rare
def _begin_ability(game: Game, rules: Rules, ability: int, seat: int) -> bool:
    game.ability, game.actor = ability, seat
    if rules.is_choice[ability]:
        game.paused_phase, game.paused_seat = game.phase, game.seat
        game.phase, game.seat = CHOOSING, seat
        return False
    times = count_for(game, rules, ability, LIMIT, seat)
    take_steps(game, rules, ability, seat, times, game.trial, fitting_offers(game, rules, ability))
    return True


@rare
def begin_ability_move(game: Game, rules: Rules, move: Move) -> None:
    """As it stands, the move declines the ability in hand."""
    begin_move(move, USE_ABILITY, game.seat, rules.ability_card[game.ability])
    for row in range(TOKEN_ROWS):
        for item in range(ITEMS):
            move.tokens[row, item] = 0


@rare
def use_ability(game: Game, rules: Rules, seat: int, move: Move) -> bool:
    ability, times, offers = game.ability, move.times[0], move.chosen[0]
    game.phase, game.seat = game.paused_phase, game.paused_seat
    if times == 0:
        return may_decline(game, rules, seat)
    if not (
        is_possible(game, rules, ability, seat)
        and is_legal_use(game, rules, ability, seat, times, move.tokens, offers)
    ):
        return False
    take_steps(game, rules, ability, seat, times, move.tokens, offers)
    return True


@rare
def may_decline(game: Game, rules: Rules, seat: int) -> bool:
    """A visit must do something, so a visitor who has done nothing cannot decline their last chance."""
    ability = game.ability
    if not is_possible(game, rules, ability, seat):
        return True
    if rules.required[ability]:
        return False
    card = rules.ability_card[ability]
    return not game.must_act or seat != game.you or _has_effect(game, rules, seat, card, ability + 1)


@rare
def imagine_visit(game: Game, seat: int) -> None:
    """Lets a card's visit abilities be looked at before the visit."""
    game.you = game.that_player = seat
    game.involved = 0


@rare
def can_use_abilities(game: Game, rules: Rules, seat: int, card: int) -> bool:
    """Whether a visitor who has paid the fee can do something, and all that is required."""
    imagine_visit(game, seat)
    for ability in range(rules.first_ability[card], rules.first_ability[card + 1]):
        is_required = rules.ability_event[ability] == VISIT and rules.required[ability]
        if is_required and not is_possible(game, rules, ability, seat):
            return False
    return _has_effect(game, rules, seat, card, rules.first_ability[card])


@rare
def _has_effect(game: Game, rules: Rules, visitor: int, card: int, first: int) -> bool:
    """What others may decline does not count."""
    for ability in range(first, rules.first_ability[card + 1]):
        actors = seats_now(game, rules, ability, rules.who[ability])
        for seat in range(rules.players if rules.ability_event[ability] == VISIT else 0):
            is_sure = has_bit(actors, seat) and (seat == visitor or not rules.is_choice[ability])
            if is_sure and is_possible(game, rules, ability, seat):
                return True
    return False


@rare
def has_extra_action(game: Game) -> bool:
    waiting = (
        game.extra_actions[game.active, ANY_ACTION - 1] + game.extra_actions[game.active, ONLY_A_VISIT - 1]
    )
    return waiting > 0 and (game.extra_turn != game.turn + 1 or game.extras_taken < MOST_EXTRA_ACTIONS)


@rare
def _begin_extra_action(game: Game) -> None:
    seat = game.active
    game.extras_taken = game.extras_taken + 1 if game.extra_turn == game.turn + 1 else 1
    game.extra_turn = game.turn + 1
    game.must_visit = int(game.extra_actions[seat, ONLY_A_VISIT - 1] > 0)
    game.extra_actions[seat, (ONLY_A_VISIT if game.must_visit else ANY_ACTION) - 1] -= 1
    game.phase = BEFORE_ACTION
    game.turns[seat] -= 1  # it is still the same turn
    if game.is_final:
        game.barred[seat] = game.disc[seat]
