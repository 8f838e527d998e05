"""What a study can do to one seat in the middle of a game."""

from sim.contract import (
    BAN_OWN,
    BAN_USE,
    CASH_INSTEAD,
    FIRST_OWN_INTERVENTION,
    GIFT,
    NO_CARD,
    REMOVE,
    Intervention,
)
from sim.games.le_havre.cards.goods import FRANC
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.ownership import give_to_player, give_to_town, is_ship, withdraw
from sim.games.le_havre.rules.state import GONE, TOWN, Game, Rules
from sim.native.card_sets import SET_WORDS, next_in_set
from sim.native.kernel import kernel

# Cancels the seat's loan number `amount` as soon as it is taken. The seat keeps the francs.
OWN_INTERVENTIONS = ("forgive_loan",)
FORGIVE_LOAN = FIRST_OWN_INTERVENTION


@kernel
def is_due(game: Game, rules: Rules, intervention: Intervention, seat: int) -> bool:
    card = intervention.card
    if intervention.kind == FORGIVE_LOAN:
        return game.loans_taken[seat] >= intervention.amount and game.loans[seat] > 0
    if intervention.at_round > 0:
        is_first_turn = game.turn % TILES == 0 and not game.is_final
        return game.round_number == intervention.at_round and is_first_turn and _is_unowned(game, card)
    twin = next_in_set(intervention.twins, 0)
    while twin != NO_CARD:
        if game.appeared_round[twin] > 0:
            return True
        twin = next_in_set(intervention.twins, twin + 1)
    return game.appeared_round[card] > 0 and _is_unowned(game, card)


@kernel
def _is_unowned(game: Game, card: int) -> bool:
    return GONE < game.place[card] < 0


@kernel
def intervene(game: Game, rules: Rules, intervention: Intervention, seat: int) -> None:
    kind, card = intervention.kind, intervention.card
    if kind == FORGIVE_LOAN:
        game.loans[seat] -= 1
        game.loans_cancelled[seat] += 1
    elif kind == GIFT:
        give_to_player(game, rules, card, seat)
        if intervention.other != NO_CARD and _is_unowned(game, intervention.other):
            give_to_player(game, rules, intervention.other, seat)
    elif kind == CASH_INSTEAD:
        game.goods[seat, FRANC] += intervention.amount
        game.banned_seat, game.banned_to_own = seat, card
        if is_ship(rules, card):
            withdraw(game, rules, card)  # on its pile it would bar the seat from the ships below
        elif game.place[card] != TOWN:
            give_to_town(game, rules, card)
    elif kind == BAN_OWN:
        game.banned_seat, game.banned_to_own = seat, card
    elif kind == BAN_USE:
        game.banned_seat, game.banned_to_use = seat, card
        for word in range(SET_WORDS):
            game.unusable[word] = intervention.twins[word]
    elif kind == REMOVE:
        withdraw(game, rules, card)
