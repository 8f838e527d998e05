"""What an ability is worth before it comes: how often its trigger does, times its steps at today's prices."""

from sim.contract import NO_CARD, NOBODY
from sim.games.le_havre.bot.mind import ENTER, OFFER, Mind
from sim.games.le_havre.bot.tables import TYPICAL_YIELD, BotRules
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.counts import OF_TABLE, SHIP_SENT, TOKEN_INVOLVED
from sim.games.le_havre.cards.effects import BUILD, RATE_UNIT, SHIP_GOODS, WHARF
from sim.games.le_havre.cards.goods import FRANC, ITEMS
from sim.games.le_havre.cards.triggers import (
    BUILDS,
    BUILDS_SHIP,
    BUYS,
    BY_ANOTHER,
    BY_ANYBODY,
    BY_OWNER,
    FINAL_ACTIONS,
    SCORING,
    SHIPS,
    STAYS,
    SUPPLY,
    TAKES_OFFER,
    VISIT,
    VISITS,
)
from sim.games.le_havre.rules.ability_state import GET_COUNT
from sim.games.le_havre.rules.counting import count_for, meets_conditions
from sim.games.le_havre.rules.events import is_set_off, seats_of
from sim.games.le_havre.rules.state import PROPOSED, TOWN, Game
from sim.native.kernel import bit, count_bits, has_bit, rare

ABLE_TO_PAY = 0.7  # the share of a payment between players that the payer has
UNMET_SHARE = 0.3  # of its triggers at which an ability's conditions hold, if they do not now
OWN_VISITS = 0.1  # per turn, to a building that yields more than most


@rare
def _expected_count(game: Game, rules: BotRules, mind: Mind, ability: int) -> float:
    """Between what is there now and what is usual, which counts for less as time runs out."""
    usual = rules.usual_count[ability]
    for place in range(rules.count_terms[ability, GET_COUNT]):
        if rules.count_term[ability, GET_COUNT, place] - OF_TABLE in (TOKEN_INVOLVED, SHIP_SENT):
            return float(usual)
    now = count_for(game, rules, ability, GET_COUNT, mind.seat)
    return float(now + (usual - now) * 0.7 * (1.0 - mind.late))


@rare
def worth_of_steps(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, ability: int, you: int, that: int, owner: int
) -> float:
    """To the deciding player, of one trigger with these seats in its roles."""
    seat, count = mind.seat, _expected_count(game, rules, mind, ability)
    gained = lost = 0.0
    for item in range(ITEMS):
        price = (mind.spare[item] + mind.next_price[item]) / 2
        get = rules.ability_get[ability, item] * count / RATE_UNIT
        gained += (rules.flow_in[ability, item] + max(0.0, get)) * price
        lost += (rules.flow_out[ability, item] + max(0.0, -get)) * price
    actors = seats_of(rules, rules.who[ability], you, that, owner)
    payers = seats_of(rules, rules.paid_by[ability], you, that, owner)
    payees = seats_of(rules, rules.paid_to[ability], you, that, owner)
    if rules.is_choice[ability] and not rules.required[ability] and lost >= gained:
        return 0.0
    rivals = count_bits(actors & ~bit(seat))
    worth = rivals * ABLE_TO_PAY * (lost * has_bit(payees, seat) - gained * has_bit(payers, seat))
    worth -= rivals * policy.rivalry * (gained - lost) / rules.players
    if has_bit(actors, seat):
        sources = 1.0 if rules.paid_by[ability] == SUPPLY else ABLE_TO_PAY * count_bits(payers & ~bit(seat))
        worth += gained * sources - lost
    share = 1.0 if meets_conditions(game, rules, ability, seat) else UNMET_SHARE
    return float(worth * share * rules.usual_times[ability] / (1 + rules.either[ability]))


@rare
def _worth_of_owning(
    game: Game, rules: BotRules, mind: Mind, policy: Weights, ability: int, that: int
) -> float:
    """Less what the ability does even while the town has the card."""
    worth = worth_of_steps(game, rules, mind, policy, ability, mind.seat, that, mind.seat)
    if rules.ability_subject[ability] == BY_ANYBODY:
        worth -= worth_of_steps(game, rules, mind, policy, ability, TOWN, that, TOWN)
    return worth


@rare
def _triggers_left(game: Game, rules: BotRules, mind: Mind, ability: int) -> float:
    card, event = rules.ability_card[ability], rules.ability_event[ability]
    if event in (BUILDS, BUYS) and rules.about_card[ability] == card:
        return 0.0 if game.place[card] == mind.seat else 1.0
    if event == FINAL_ACTIONS:
        return 1.0 - game.is_final
    rounds = (rules.rounds - game.round_number + 1.0) * (1 - game.is_final)
    if event < VISIT:
        rounds = mind.turns_left * rules.rounds / rules.turns[mind.seat]
    left = rules.rate[ability] * rounds
    return float(left if rules.this_card[ability] == STAYS else min(left, 1.0))


@rare
def abilities_worth(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    """Of owning the card, from now to the end."""
    seat, total = mind.seat, 0.0
    for ability in range(rules.first_ability[card], rules.first_ability[card + 1]):
        event, subject, each = rules.ability_event[ability], rules.ability_subject[ability], 0.0
        if event == SCORING:
            share = 1.0 if meets_conditions(game, rules, ability, seat) else UNMET_SHARE * (1.0 - mind.late)
            total += (
                share
                * rules.ability_get[ability, FRANC]
                / RATE_UNIT
                * _expected_count(game, rules, mind, ability)
            )
        elif event != VISIT:
            if subject != BY_ANOTHER:
                each += _worth_of_owning(
                    game, rules, mind, policy, ability, seat if event < VISIT else NOBODY
                )
            if subject != BY_OWNER and event < VISIT:
                rival = (seat + 1) % rules.players
                each += (rules.players - 1) * _worth_of_owning(game, rules, mind, policy, ability, rival)
            total += each * _triggers_left(game, rules, mind, ability)
    if game.place[card] == PROPOSED and has_bit(rules.card_triggers[card], VISIT):
        total += OWN_VISITS * mind.turns_left * max(0.0, rules.visit_yield[card] - TYPICAL_YIELD)
    return total


@rare
def add_triggered_worth(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """Adds to each option what the abilities that it sets off bring or cost."""
    for ability in range(rules.abilities):
        owner = game.place[rules.ability_card[ability]]
        if rules.ability_event[ability] > BUILDS_SHIP or (owner < 0 and owner != TOWN):
            continue
        worth = worth_of_steps(game, rules, mind, policy, ability, owner, mind.seat, owner)
        for option in range(mind.options if rules.has_steps[ability] else 0):
            if _sets_off(game, rules, mind, ability, option):
                mind.option_score[option] += worth


@rare
def _sets_off(game: Game, rules: BotRules, mind: Mind, ability: int, option: int) -> bool:
    event, card = rules.ability_event[ability], mind.option_card[option]
    if mind.option_way[option] == OFFER:
        fits = event == TAKES_OFFER and (
            rules.about_items[ability] == 0 or has_bit(rules.about_items[ability], card)
        )
        return fits and is_set_off(game, rules, ability, mind.seat, NO_CARD, TOWN)
    if mind.option_way[option] != ENTER or event == TAKES_OFFER:
        return False
    if event == VISITS:
        return is_set_off(game, rules, ability, mind.seat, card, game.place[card])
    kind = SHIP_GOODS if event == SHIPS else BUILD if event == BUILDS else WHARF
    return rules.kind[card] == kind and is_set_off(game, rules, ability, mind.seat, NO_CARD, TOWN)
