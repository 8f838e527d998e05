"""What the policies expect of each ability, before any game: how often it comes, and what it moves."""

import numpy as np

from sim.contract import NO_CARD
from sim.games.le_havre.cards import counts, triggers
from sim.games.le_havre.cards.abilities import ENERGY, FOOD, LOAN, MAX_ABILITIES
from sim.games.le_havre.cards.effects import RATE_UNIT
from sim.games.le_havre.cards.goods import COAL, FISH, FRANC, ITEMS, OFFERS
from sim.games.le_havre.cards.rulebook import MAX_BUILDINGS, TILES
from sim.games.le_havre.rules.ability_state import GET_COUNT, GIVE_COUNT, HANDED, LIMIT, PICKED
from sim.games.le_havre.rules.counting import share_in
from sim.games.le_havre.rules.state import SYMBOLS, Rules
from sim.native.records import Floats, shape

ACTION_WORTH = 8.0  # francs
TYPICAL_TIMES = 5  # of an exchange, and goods in a basket
TYPICAL_OFFER = 4
TYPICAL_FEE = 1.2
MOST_SAVED = 3  # of one cost; few are higher
# A player's deeds per turn of their own.
DEEDS = {
    triggers.VISITS: 0.55, triggers.TAKES_OFFER: 0.4, triggers.SHIPS: 0.06, triggers.BUILDS: 0.15,
    triggers.BUILDS_SHIP: 0.07, triggers.BUYS: 0.08, triggers.SELLS: 0.02, triggers.GAINS: 1.0,
    triggers.BORROWS: 0.06, triggers.REPAYS: 0.02, triggers.PAYS_INTEREST: 0.2, triggers.BEGINS_TURN: 1.0,
}  # fmt: skip
TYPICAL_HOLDING = {
    "franc": 8, "good": 20, "standard good": 12, "upgraded good": 8, "kind of good": 7, "food": 15,
    "energy": 10, "visitor": 0.5, "ship": 2.5, "building": 6, "type of building": 3, "place on a ship": 6,
    "wooden ship": 1, "iron ship": 1, "steel ship": 0.5, "luxury liner": 0.3, "loan": 1,
}  # fmt: skip


class AbilityTables(Rules):
    # By ability. A use brings `get` times its count, and besides that `flow_in` for `flow_out`.
    rate: Floats = shape(MAX_ABILITIES)  # triggers in a round, by each player whose deed counts
    usual_count: Floats = shape(MAX_ABILITIES)
    usual_times: Floats = shape(MAX_ABILITIES)
    flow_in: Floats = shape(MAX_ABILITIES, ITEMS)
    flow_out: Floats = shape(MAX_ABILITIES, ITEMS)

    # By card, the goods and francs to expect of its abilities. An extra action counts as francs.
    visit_in: Floats = shape(MAX_BUILDINGS, ITEMS)  # for the visitor, at each visit
    visit_out: Floats = shape(MAX_BUILDINGS, ITEMS)
    round_in: Floats = shape(MAX_BUILDINGS, ITEMS)  # for the owner, in each round
    round_out: Floats = shape(MAX_BUILDINGS, ITEMS)
    usual_score: Floats = shape(MAX_BUILDINGS)  # at scoring,
    score_per_item: Floats = shape(MAX_BUILDINGS, ITEMS)  # and what one more of the owner's adds to that
    score_per_symbol: Floats = shape(MAX_BUILDINGS, SYMBOLS)


def fill_ability_tables(rules: AbilityTables) -> None:
    for ability in range(rules.abilities):
        rules.rate[ability] = _rate(rules, ability)
        rules.usual_count[ability] = _usual(rules, ability, GET_COUNT)
        times = _usual(rules, ability, LIMIT)
        rules.usual_times[ability] = min(times, TYPICAL_TIMES) if rules.is_choice[ability] else times
        _add_costs(rules, ability)
        _add_choices(rules, ability)
        _add_to_card(rules, ability)


def _bits(mask: int) -> Floats:
    return (int(mask) >> np.arange(ITEMS) & 1).astype(float)


def _usual_term(rules: Rules, term: int) -> float:
    thing = term % counts.SCOPE
    if term >= counts.OF_TABLE:
        table = [
            rules.players,
            rules.players - 1,
            rules.rounds / 2,
            rules.rounds / 2,
            TYPICAL_OFFER,
            2.5,
            1.5,
            14,
        ]
        return float(table[thing]) if thing < counts.FIRST_OFFER else 2.0
    holders = rules.players - 1 if term - thing == counts.RIVAL else 1
    return TYPICAL_HOLDING.get(counts.HOLDINGS[thing], 1.5) * float(holders)


def _usual(rules: Rules, ability: int, which: int) -> float:
    at = ability, which
    things = [_usual_term(rules, term) for term in rules.count_term[at][: rules.count_terms[at]]] or [1.0]
    counted = min(things) if rules.count_in_sets[at] else sum(things)
    return float(
        min(
            counted / rules.count_every[at] * rules.count_times[at] + rules.count_plus[at],
            rules.count_most[at],
        )
    )


def _rate(rules: Rules, ability: int) -> float:
    event = rules.ability_event[ability]
    if event not in DEEDS:
        harvests = rules.round_harvest.sum() / rules.rounds
        return {
            triggers.HARVEST: harvests,
            triggers.FINAL_ACTIONS: 1 / rules.rounds,
            triggers.TURNED_UP: 0.0,
        }.get(event, 1.0)
    rate = DEEDS[event] * TILES / rules.players
    if rules.about_items[ability]:
        rate *= min(1.0, int(rules.about_items[ability]).bit_count() / OFFERS)
    if rules.about_sorts[ability]:
        rate *= min(1.0, int(rules.about_sorts[ability]).bit_count() / 4)
    if rules.about_card[ability] != NO_CARD:
        rate *= 0.04
    return float(rate / (rules.players + 1 if rules.whose[ability] == triggers.OWNERS else 1))


def _add_costs(rules: AbilityTables, ability: int) -> None:
    """Food counts as fish and energy as coal. What is saved counts as gained."""
    flow_in, flow_out = rules.flow_in[ability], rules.flow_out[ability]
    give = rules.ability_give[ability] * _usual(rules, ability, GIVE_COUNT)
    saved = rules.ability_save[ability] * rules.usual_count[ability]
    if rules.ability_event[ability] == triggers.PAYS_INTEREST:
        saved = np.minimum(saved, max(rules.interest, 2 * rules.interest_per_loan))
    elif rules.ability_event[ability] not in (triggers.BUYS, triggers.AT_FEEDING):
        saved = np.minimum(saved, MOST_SAVED) / 2  # not every deed costs it
    if rules.ability_subject[ability] == triggers.BY_ANOTHER:
        saved *= 0
    saved[ENERGY] += min(MOST_SAVED, rules.ability_burn[ability].sum())
    for flow, costs in ((flow_out, give + np.maximum(0, -saved)), (flow_in, np.maximum(0, saved))):
        flow += costs[:ITEMS]
        flow[FISH] += costs[FOOD] / rules.food[FISH]
        flow[COAL] += costs[ENERGY] / rules.energy[COAL]
    flow_in[FRANC] += give[LOAN] * rules.loan_repay + rules.free_entry[ability] * TYPICAL_FEE
    flow_in[FRANC] += rules.borrow[ability] * rules.loan_receive
    flow_out[FRANC] += rules.borrow[ability] * min(rules.loan_repay, rules.loan_penalty)
    flow_in[FRANC] += ACTION_WORTH * (rules.extra_action[ability] != triggers.NO_EXTRA)


def _add_choices(rules: AbilityTables, ability: int) -> None:
    flows = rules.flow_out[ability], rules.flow_in[ability]
    for side in (HANDED, PICKED):
        if goods := int(rules.basket_goods[ability, side]):
            room = rules.basket_each[ability, side] * min(
                goods.bit_count(), rules.basket_kinds[ability, side]
            )
            count = _usual(rules, ability, side)
            count = min(room, TYPICAL_TIMES if count == counts.MOST_COUNTED else count)
            basket = _bits(goods) * count / goods.bit_count()
            flows[side][:] += basket
            flows[1 - side][FRANC] += basket @ rules.basket_price[ability, side]
    if offers := int(rules.offers_among[ability]):
        tokens = min(rules.offers_count[ability], 2) * min(TYPICAL_OFFER, rules.offers_largest[ability])
        rules.flow_in[ability] += _bits(offers) * tokens / offers.bit_count()


def flows(rules: AbilityTables, ability: int) -> tuple[Floats, Floats]:
    """What one use gains, and what it costs, whoever takes its steps."""
    get = rules.ability_get[ability] / RATE_UNIT * rules.usual_count[ability]
    return rules.flow_in[ability] + np.maximum(0, get), rules.flow_out[ability] + np.maximum(0, -get)


def _add_to_card(rules: AbilityTables, ability: int) -> None:
    card, event = rules.ability_card[ability], rules.ability_event[ability]
    gained, lost = flows(rules, ability)
    if rules.who[ability] not in (triggers.YOU, triggers.OWNER, triggers.EVERY_PLAYER):
        gained, lost = (
            lost * (rules.paid_to[ability] == triggers.YOU),
            gained * (rules.paid_by[ability] == triggers.YOU),
        )
    times = rules.usual_times[ability] / (1 + rules.either[ability])
    if event == triggers.SCORING:
        rules.usual_score[card] += rules.ability_get[ability, FRANC] / RATE_UNIT * rules.usual_count[ability]
        _add_to_scoring(rules, ability)
    elif event == triggers.VISIT:
        rules.visit_in[card] += times * gained
        rules.visit_out[card] += times * lost
    else:
        doers = (rules.players, 1, rules.players - 1)[rules.ability_subject[ability]] if event in DEEDS else 1
        rules.round_in[card] += rules.rate[ability] * doers * times * gained
        rules.round_out[card] += rules.rate[ability] * doers * times * lost


def _add_to_scoring(rules: AbilityTables, ability: int) -> None:
    card, at = rules.ability_card[ability], (ability, GET_COUNT)
    terms = rules.count_term[at][: rules.count_terms[at]]
    each = rules.ability_get[ability, FRANC] / RATE_UNIT / rules.count_every[at]
    for term in terms.tolist():
        share = each / len(terms) if rules.count_in_sets[at] else each
        if term < counts.VISITOR and term != counts.KIND_OF_GOOD:
            rules.score_per_item[card] += [share * share_in(rules, term, item) for item in range(ITEMS)]
        elif counts.FIRST_SYMBOL <= term < counts.BUILDING:
            rules.score_per_symbol[card, term - counts.FIRST_SYMBOL] += share
