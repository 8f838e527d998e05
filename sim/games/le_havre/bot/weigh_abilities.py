"""Weighing the use of an ability now: at a visit, or when the rules ask whether and how.

It prices the tokens that would really move. Under `same_value` it swaps one kind for one other.
"""

from sim.games.le_havre.bot.ability_tables import ACTION_WORTH
from sim.games.le_havre.bot.ability_worth import worth_of_steps
from sim.games.le_havre.bot.leanings import ability_leaning
from sim.games.le_havre.bot.mind import IMPOSSIBLE, POSSIBLE, Mind, knock_on, lanes_of, worth_of_change
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.abilities import FOOD, LOAN
from sim.games.le_havre.cards.goods import FRANC, ITEMS
from sim.games.le_havre.cards.triggers import GOES_TO_TOWN, STAYS, SUPPLY, VISIT
from sim.games.le_havre.rules.ability_payments import dearest_offers, fill_in_use, most_times
from sim.games.le_havre.rules.ability_state import GET_COUNT, GIVE_COUNT, HANDED, LIMIT, PICKED
from sim.games.le_havre.rules.ability_steps import is_possible, paid_in, real_gain
from sim.games.le_havre.rules.counting import count_for
from sim.games.le_havre.rules.events import seats_now
from sim.games.le_havre.rules.payments import total_of
from sim.games.le_havre.rules.resolving import begin_ability_move, imagine_visit, may_decline
from sim.games.le_havre.rules.state import Game, Move
from sim.native.kernel import has_bit, rare
from sim.native.records import Ints

TRIES = 6  # numbers of times, evenly spread up to the most


@rare
def _worth_of_use(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, ability: int, times: int, tokens: Ints
) -> float:
    """Fills in the tokens too. If its own prices lead to no legal use, face values may."""
    seat = mind.seat
    if not (
        fill_in_use(game, rules, ability, seat, times, mind.last_price, mind.next_price, tokens)
        or fill_in_use(game, rules, ability, seat, times, rules.face_value, rules.face_value, tokens)
    ):
        return IMPOSSIBLE
    units = times * count_for(game, rules, ability, GET_COUNT, seat)
    offers = dearest_offers(game, rules, ability, mind.next_price)
    borrowed = times * int(rules.borrow[ability])
    score, lanes = -borrowed * (mind.loan_cost + rules.loan_receive), 0
    food = min(units * int(rules.ability_save[ability, FOOD]), int(game.food_due[seat]))
    score += food * mind.last_price[FRANC]
    for item in range(ITEMS):
        gained = real_gain(game, rules, ability, seat, units, item) if rules.ability_get[ability, item] else 0
        score += policy.rivalry * max(0, gained) * mind.spare[item] * (rules.paid_by[ability] != SUPPLY)
        count = gained + int(tokens[PICKED, item]) - paid_in(rules, ability, tokens, item)
        count += int(game.offers[item]) if has_bit(offers, item) else 0
        count += total_of(tokens[HANDED], rules.basket_price[ability, HANDED]) if item == FRANC else 0
        count += borrowed * int(rules.loan_receive) if item == FRANC else 0
        count = max(count, -int(mind.held[item]))
        score += worth_of_change(mind, item, count)
        lanes += lanes_of(rules, item, count)
        food += int(rules.food[item]) * count
    loans = times * count_for(game, rules, ability, GIVE_COUNT, seat) * int(rules.ability_give[ability, LOAN])
    score += loans * (rules.loan_repay + policy.court_appeal)
    score += ACTION_WORTH * min(times, 2) * (rules.extra_action[ability] != 0)
    card = rules.ability_card[ability]
    if rules.this_card[ability] != STAYS:
        is_owned, is_taken = game.place[card] == seat, rules.this_card[ability] < GOES_TO_TOWN
        score += (rules.value[card] + rules.usual_score[card]) * (int(is_taken) - int(is_owned))
    return score + knock_on(mind, lanes, food)


@rare
def _best_use(game: Game, rules: BotRules, mind: Mind, policy: Weights, ability: int) -> tuple[float, int]:
    """Its score and number of times."""
    best, best_times = IMPOSSIBLE, 0
    if not is_possible(game, rules, ability, mind.seat):
        return best, best_times
    most, tries = count_for(game, rules, ability, LIMIT, mind.seat), 1
    if rules.is_choice[ability] and most > 1:
        most = most_times(game, rules, ability, mind.seat)
        tries = min(most, TRIES)
    for step in range(tries):
        times = most - step * (most - 1) // max(1, tries - 1)
        score = _worth_of_use(game, rules, mind, policy, ability, times, game.trial)
        if score > best:
            best, best_times = score, times
    if policy.rule_count:
        best += ability_leaning(game, rules, policy, ability)
    return best, best_times


@rare
def weigh_visit_abilities(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int, must_act: bool
) -> float:
    """Each is weighed on its own, as if the others left the player's goods alone."""
    seat, total, best_either, best, acts = mind.seat, 0.0, 0.0, IMPOSSIBLE, False
    imagine_visit(game, seat)
    for ability in range(rules.first_ability[card], rules.first_ability[card + 1]):
        if rules.ability_event[ability] != VISIT:
            continue
        if not has_bit(seats_now(game, rules, ability, rules.who[ability]), seat):
            total += worth_of_steps(game, rules, mind, policy, ability, seat, seat, game.place[card])
            acts |= not rules.is_choice[ability]
            continue
        score = _best_use(game, rules, mind, policy, ability)[0]
        if score < POSSIBLE and rules.required[ability] and must_act:
            return IMPOSSIBLE
        best = max(best, score)
        if rules.either[ability]:
            best_either = max(best_either, score)
        elif score > (0.0 if rules.is_choice[ability] and not rules.required[ability] else POSSIBLE):
            total, acts = total + score, True
    return total + (best_either if acts or best > 0 or not must_act else best)


@rare
def choose_use(game: Game, rules: BotRules, mind: Mind, policy: Weights, move: Move) -> None:
    """Of the ability in hand. It is declined if it does not pay, or an alternative pays better."""
    ability, card = game.ability, rules.ability_card[game.ability]
    begin_ability_move(game, rules, move)
    score, times = _best_use(game, rules, mind, policy, ability)
    to_beat = 0.0
    for other in range(ability + 1, rules.first_ability[card + 1] if rules.either[ability] else 0):
        if rules.either[other] and rules.ability_event[other] == rules.ability_event[ability]:
            to_beat = max(to_beat, _best_use(game, rules, mind, policy, other)[0])
    if score > to_beat or not may_decline(game, rules, mind.seat):
        _worth_of_use(game, rules, mind, policy, ability, times, move.tokens)
        move.times[0], move.chosen[0] = times, dearest_offers(game, rules, ability, mind.next_price)
