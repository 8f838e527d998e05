"""What a policy's rules add to each sort of move. A dollar of a rule counts as a point."""

from sim.bots.leanings import is_forbidden, leaning_to, rules_in_force
from sim.contract import ABILITY_MOVE, BUY_MOVE, HIRE_MOVE, NO_CARD, USE_MOVE
from sim.games.harbour.bot.mind import WORTHLESS, Mind, units
from sim.games.harbour.bot.tables import BotRules
from sim.games.harbour.bot.weights import Weights
from sim.games.harbour.cards.codes import BUY, COPY, COPY_REVEALED, USE_ABILITY, VISIT
from sim.games.harbour.rules.moves import seat_to_move
from sim.games.harbour.rules.shipping import boats_for
from sim.games.harbour.rules.state import DECLINE, NO_BOAT, NOWHERE, Game, Move
from sim.native.kernel import bit, inlined, rare

FORBIDDEN = WORTHLESS // 2  # worse than any other choice, but still a choice


@rare
def card_leaning(game: Game, rules: BotRules, policy: Weights, kind: int, card: int) -> float:
    """No rule names a player's board."""
    return leaning_to(policy, game.round_number, kind, card if card < rules.buildings else NO_CARD)


@inlined
def leaning_units(leaning: float) -> int:
    return FORBIDDEN if is_forbidden(leaning) else units(leaning)


@rare
def borrowing_leaning(game: Game, rules: BotRules, policy: Weights, card: int) -> float:
    """Of copying a card's action. The rules that name no card have counted for the visit."""
    return card_leaning(game, rules, policy, USE_MOVE, card) - card_leaning(
        game, rules, policy, USE_MOVE, NO_CARD
    )


@rare
def ability_leaning(game: Game, rules: BotRules, policy: Weights) -> float:
    return card_leaning(game, rules, policy, ABILITY_MOVE, game.card_at[game.ability_site])


@rare
def read_rules(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Part of the survey."""
    for boat in range(rules.boats):
        leaning = leaning_to(policy, game.round_number, HIRE_MOVE, rules.buildings + boat)
        mind.boat_leaning[boat] = leaning_units(leaning)
        mind.forbidden_boats |= bit(boat) * int(is_forbidden(leaning))
    on_buying = rules_in_force(policy, game.round_number, BUY_MOVE)
    if on_buying != mind.offers_rules[mind.seat]:
        mind.offers_rules[mind.seat], mind.offers_changes[mind.seat] = on_buying, 0


@inlined
def allowed_boats(game: Game, mind: Mind) -> int:
    return boats_for(game, mind.seat) & ~int(mind.forbidden_boats)


@inlined
def own_leaning(game: Game, rules: BotRules, policy: Weights, seat: int, move: Move) -> float:
    """For any policy, and for a move of any seat while this one looks ahead."""
    return (
        _move_leaning(game, rules, policy, move) if policy.rule_count and seat_to_move(game) == seat else 0.0
    )


@rare
def _move_leaning(game: Game, rules: BotRules, policy: Weights, move: Move) -> float:
    """Of an answer to the last task."""
    kind = game.task_kind[game.tasks - 1]
    if move.boat != NO_BOAT:
        return leaning_to(policy, game.round_number, HIRE_MOVE, rules.buildings + move.boat)
    if kind == BUY and move.card != NO_CARD:
        return card_leaning(game, rules, policy, BUY_MOVE, move.card)
    if kind == VISIT and move.site != NOWHERE:
        return card_leaning(game, rules, policy, USE_MOVE, game.card_at[move.site])
    if kind == COPY and move.site != NOWHERE:
        return borrowing_leaning(game, rules, policy, game.card_at[move.site])
    if kind == COPY_REVEALED and move.option != DECLINE:
        return borrowing_leaning(game, rules, policy, game.task_detail[game.tasks - 1])
    if kind == USE_ABILITY and move.option != DECLINE:
        return ability_leaning(game, rules, policy)
    return 0.0
