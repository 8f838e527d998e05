"""What `expert`'s prior is told of a decision: small numbers that the mind already has, and each choice."""

import numpy as np

from sim.bots.leanings import beyond_trust, leaning_to
from sim.bots.prior import GAINED, SOLD, UNCOVERED, USED, Features, Ranker, card_row
from sim.contract import NO_CARD, USE_MOVE
from sim.games.le_havre.bot.expert_moves import (
    OPTION,
    SALE,
    SALES_TO_BUY,
    SECOND_BUILD,
    SORTS,
    STOP,
    ExpertMind,
)
from sim.games.le_havre.bot.expert_tables import ExpertRules
from sim.games.le_havre.bot.leanings import build_leaning, offer_leaning, purchase_leaning, sale_leaning
from sim.games.le_havre.bot.material_lanes import covers
from sim.games.le_havre.bot.mind import BUY_FIRST, OFFER, SELL_FIRST, UNCOVER_FIRST
from sim.games.le_havre.bot.weigh_building import second_proposal
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.effects import (
    CANCEL_LOANS,
    CHOOSE,
    CONVERT,
    GAIN,
    KINDS,
    SHIP_GOODS,
    TRADE,
    WHARF,
)
from sim.games.le_havre.cards.goods import BRICK, FISH, FRANC, ITEMS, OFFERS, SMOKED_FISH, STEEL
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.ownership import is_ship, top_proposal
from sim.games.le_havre.rules.rounds import next_seat
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    CRAFTSMAN,
    FISHING,
    HAMMER,
    PILES,
    PROPOSED,
    SHIP_TYPES,
    TOWN_BUILDS_STANDARD,
    Game,
)
from sim.native.kernel import inlined, kernel, rare
from sim.native.records import Shorts

FEATURES = Features(temperature=1.5)
_FLAG, _MOST = (0, 1), 999
_STANDARD, _TARGETS = SMOKED_FISH - FISH, PILES + SHIP_TYPES

HELD = FEATURES.add("francs", (0, 2, 5, 9, 14, 22, 36, 70))
FEATURES.add("standard goods", (0, 1, 2, 3, 5, 8, 16), _STANDARD)
FEATURES.add("upgraded goods", (0, 1, 2, 5, 16), ITEMS - SMOKED_FISH)
RIVALS = FEATURES.add("next rival's francs", (0, 6, 14, 30))
FEATURES.add("next rival's goods", (0, 2, 8), ITEMS - FISH)
ON_OFFER = FEATURES.add("offers", (0, 2, 4, 10), OFFERS)
PRICES = FEATURES.add("price of a standard good, a brick and a steel, in halves", (0, 6, 24), _STANDARD + 2)
PROFITS = FEATURES.add("profit of each top card", (0, 10, 40), _TARGETS)
IN_REACH = FEATURES.add("it can build each top card, the next rival can", _FLAG, 2 * _TARGETS)
REFINERIES = FEATURES.add("each standard good has a refinery", _FLAG, _STANDARD)
FLEET = FEATURES.add("ships, hammers, fishing symbols", (0, 1, 4), SHIP_TYPES + 2)
MEANS = FEATURES.add("food short, food to spare, energy, room on ships, food due", (0, 2, 4, 8, 20), 5)
LOANS = FEATURES.add("loans", (0, 1, 3, 10))
TURNS_LEFT = FEATURES.add("turns left", (0, 1, 2, 3, 4, 6, 9, 13, 18, 25, 35, 50))
FREE_TURNS = FEATURES.add("turns before feeding", (0, 1, 2, 6))
SITUATION = FEATURES.add("has acted, harvest, town builds, modern wharf", _FLAG, 4)
AT_STAKE = FEATURES.add("best score, yield of the building that it is on", (0, 6, 12, 24, 80), 2)

# An amount has the grade of the highest of these that it reaches.
_GRADE_STARTS = (*range(11), 12, 14, 17, 20, 24, 29, 35, 43, 53, 66, 83, 105, 135)
_GRADE = np.searchsorted(_GRADE_STARTS, np.arange(_GRADE_STARTS[-1] + 1), "right").astype(np.int16) - 1
GRADES, AMOUNTS, FEW, FEES = len(_GRADE_STARTS), 16, 8, 4
LOWEST_SCORE = -12

NOTHING = FEATURES.add_rows("nothing", 1)
WAYS = FEATURES.add_rows("way or sort, by owner and fee", (UNCOVER_FIRST + SORTS) * 3 * FEES)
BRINGS = FEATURES.add_rows("good gained, by amount", ITEMS * AMOUNTS)
TAKES = FEATURES.add_rows("good given, by amount", ITEMS * AMOUNTS)
SCOPE = FEATURES.add_rows("other action, by what it counts", KINDS * FEW)
HOLDING = FEATURES.add_rows("that good, by holding", ITEMS * AMOUNTS)
RIVALS_HOLDING = FEATURES.add_rows("that good, by the next rival's holding", ITEMS * FEW)
HUNGER = FEATURES.add_rows("a ship, by the food due", AMOUNTS)
CASH = FEATURES.add_rows("francs left after a trade, or missing", 2 * AMOUNTS)
RACE = FEATURES.add_rows("the next rival could build the card, could buy it", 4)
SCORES = FEATURES.add_rows("score, before and after the action", 2 * GRADES)
GAPS = FEATURES.add_rows("gap to the best score, before and after the action", 2 * GRADES)


@inlined
def _grade(amount: int, grades: int) -> int:
    return min(int(_GRADE[max(0, min(amount, len(_GRADE) - 1))]), grades - 1)


@inlined
def _whole(number: float) -> int:
    return int(max(0.0, min(number, float(_MOST))))


@kernel
def describe_choices(
    game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, ranker: Ranker
) -> None:
    rival, best = next_seat(rules, mind.seat), -np.inf
    now = game.round_number
    ranker.reach = np.inf if policy.keeps_habit else policy.prior_reach
    for index in range(mind.candidates):
        by_rules = _leaning_of_rules(game, rules, mind, policy, index) if policy.rule_count else 0.0
        ranker.reach = np.inf if by_rules else ranker.reach
        _, gained, sold = _cards_of(mind, index)
        # The network is too ready to part with buildings, so an estimate must not talk it into that.
        gained = NO_CARD if mind.candidate_sort[index] == SALES_TO_BUY else gained
        unseen = rules.unseen[now, gained + 1] - rules.unseen[now, sold + 1]
        mind.candidate_unseen[index] = policy.ability_trust * unseen
        opinion = policy.expert_trust * mind.candidate_score[index] + mind.candidate_unseen[index]
        ranker.leaning[index] = opinion + beyond_trust(by_rules, policy.expert_trust)
        ranker.guess[index] = mind.candidate_score[index] - by_rules  # until the prior writes its own
        best = max(best, ranker.guess[index])
    if mind.candidates > 1:
        _describe_position(game, rules, mind, rival, best, ranker.inputs)
    stage = GRADES * int(game.phase != BEFORE_ACTION)
    for index in range(mind.candidates):
        rows, score = ranker.rows[index], ranker.guess[index]
        _describe_choice(game, rules, mind, rival, index, rows)
        rows[6] = SCORES + stage + _grade(_whole(score - LOWEST_SCORE), GRADES)
        rows[7] = GAPS + stage + _grade(_whole(best - score + 0.99), GRADES)


@inlined
def _describe_position(
    game: Game, rules: ExpertRules, mind: ExpertMind, rival: int, best: float, inputs: Shorts
) -> None:
    seat, now, disc = mind.seat, game.round_number, game.disc[mind.seat]
    for item in range(ITEMS):
        inputs[HELD + item] = min(game.goods[seat, item], _MOST)
        inputs[RIVALS + item] = min(game.goods[rival, item], _MOST)
    for offer in range(OFFERS):
        inputs[ON_OFFER + offer] = min(game.offers[offer], _MOST)
    for good in range(FISH, SMOKED_FISH):
        inputs[PRICES + good - FISH] = _whole(2 * mind.next_price[good])
        inputs[REFINERIES + good - FISH] = (mind.refinery[good] != NO_CARD) & (mind.refinery_built[good] != 0)
    inputs[PRICES + _STANDARD] = _whole(2 * mind.next_price[BRICK])
    inputs[PRICES + _STANDARD + 1] = _whole(2 * mind.next_price[STEEL])
    for target in range(_TARGETS):
        inputs[PROFITS + target] = _whole(mind.target_profit[target])
        inputs[IN_REACH + target] = covers(mind.lanes, mind.target_lanes[target])
        inputs[IN_REACH + _TARGETS + target] = covers(mind.rival_lanes, mind.target_lanes[target])
    for ship_type in range(SHIP_TYPES):
        inputs[FLEET + ship_type] = game.ships[seat, ship_type]
    inputs[FLEET + SHIP_TYPES], inputs[FLEET + SHIP_TYPES + 1] = (
        game.symbols[seat, HAMMER],
        game.symbols[seat, FISHING],
    )
    inputs[MEANS], inputs[MEANS + 1] = _whole(mind.food_due - mind.food), _whole(mind.food - mind.food_due)
    inputs[MEANS + 2], inputs[MEANS + 3] = min(mind.energy, _MOST), min(mind.capacity, _MOST)
    inputs[MEANS + 4], inputs[LOANS] = min(mind.food_due, _MOST), min(game.loans[seat], _MOST)
    inputs[TURNS_LEFT] = mind.turns_left
    inputs[FREE_TURNS] = int((TILES - 0.5 - game.turn % TILES) / rules.players)
    inputs[SITUATION], inputs[SITUATION + 1] = game.phase != BEFORE_ACTION, rules.round_harvest[now]
    inputs[SITUATION + 2] = rules.round_town[now] == TOWN_BUILDS_STANDARD
    inputs[SITUATION + 3] = game.of_kind[WHARF] & game.modernised != 0
    inputs[AT_STAKE], inputs[AT_STAKE + 1] = (
        _whole(best),
        0 if disc == NO_CARD else _whole(rules.visit_yield[disc]),
    )


@inlined
def _cards_of(mind: ExpertMind, index: int) -> tuple[int, int, int]:
    """Those that it uses, gains and sells."""
    sort, subject = int(mind.candidate_sort[index]), int(mind.candidate_subject[index])
    if sort == SECOND_BUILD:
        return subject, int(mind.candidate_built[index]), NO_CARD
    if sort != OPTION:
        return NO_CARD, NO_CARD if sort == SALE else subject, subject if sort == SALE else NO_CARD
    way, card = mind.option_way[subject], int(mind.option_card[subject])
    used = NO_CARD if way in (OFFER, UNCOVER_FIRST) else card
    gained = card if way in (BUY_FIRST, UNCOVER_FIRST) else int(mind.candidate_built[index])
    return used, gained, card if way == SELL_FIRST else NO_CARD


@inlined
def _describe_choice(
    game: Game, rules: ExpertRules, mind: ExpertMind, rival: int, index: int, rows: Shorts
) -> None:
    sort, subject = mind.candidate_sort[index], mind.candidate_subject[index]
    way = mind.option_way[subject] if sort == OPTION else UNCOVER_FIRST + sort
    used, gained, sold = _cards_of(mind, index)
    for part in range(6):
        rows[part] = NOTHING
    owner = fee = 0
    if way == OFFER:
        good = mind.option_card[subject]
        _describe_good(game, mind, rival, BRINGS, good, game.offers[good], rows)
    elif used != NO_CARD:
        rows[0], fee = card_row(USED, used), min(rules.fee[used], FEES - 1)
        owner = int(game.place[used] >= 0) + int(game.place[used] == mind.seat)
        _describe_visit(game, rules, mind, rival, used, rows)
    if sold != NO_CARD:
        rows[1] = card_row(SOLD, sold)
        if used == NO_CARD:
            rows[3] = CASH + _grade(mind.held[FRANC] + rules.value[sold] // 2, AMOUNTS)
    elif gained != NO_CARD:
        _describe_gain(game, rules, mind, rival, gained, way == BUY_FIRST, rows)
        if used == NO_CARD:
            left = mind.held[FRANC] - rules.price[gained]
            rows[3] = CASH + AMOUNTS * int(left < 0) + _grade(abs(left), AMOUNTS)
    rows[5] = WAYS + (way * 3 + owner) * FEES + fee


@inlined
def _describe_good(
    game: Game, mind: ExpertMind, rival: int, first: int, good: int, amount: int, rows: Shorts
) -> None:
    rows[2] = first + good * AMOUNTS + _grade(amount, AMOUNTS)
    rows[3] = HOLDING + good * AMOUNTS + _grade(mind.held[good], AMOUNTS)
    rows[4] = RIVALS_HOLDING + good * FEW + min(game.goods[rival, good], FEW - 1)


@inlined
def _describe_visit(
    game: Game, rules: ExpertRules, mind: ExpertMind, rival: int, card: int, rows: Shorts
) -> None:
    kind, good, symbols = rules.kind[card], rules.main_good[card], game.symbols[mind.seat]
    if kind == GAIN:
        amount = rules.get_once[card, good] + rules.with_hammer[card, good] * min(symbols[HAMMER], 1)
        amount += (
            rules.per_hammer[card, good] * symbols[HAMMER] + rules.per_fishing[card, good] * symbols[FISHING]
        )
        _describe_good(game, mind, rival, BRINGS, good, amount, rows)
    elif kind in (CONVERT, TRADE):
        _describe_good(game, mind, rival, TAKES, good, min(mind.held[good], rules.most_taken[card]), rows)
    else:
        count = mind.capacity >> 1 if kind == SHIP_GOODS else symbols[CRAFTSMAN] if kind == CHOOSE else 0
        count += game.loans[mind.seat] if kind == CANCEL_LOANS else 0
        rows[2] = SCOPE + kind * FEW + min(count, FEW - 1)


@inlined
def _describe_gain(
    game: Game, rules: ExpertRules, mind: ExpertMind, rival: int, card: int, is_used: bool, rows: Shorts
) -> None:
    rows[1] = card_row(GAINED, card)
    if is_used:
        return
    can_build = (rules.cost_items[card] != 0) & covers(mind.rival_lanes, rules.cost_lanes[card])
    rows[4] = RACE + int(can_build) + 2 * int(0 <= rules.price[card] <= game.goods[rival, FRANC])
    if is_ship(rules, card):
        rows[2] = HUNGER + _grade(mind.food_due, AMOUNTS)
    for pile in range(PILES if game.place[card] == PROPOSED else 0):
        if top_proposal(game, pile) == card and second_proposal(game, pile) != NO_CARD:
            rows[2] = card_row(UNCOVERED, second_proposal(game, pile))


@rare
def _leaning_of_rules(game: Game, rules: ExpertRules, mind: ExpertMind, policy: Weights, index: int) -> float:
    """The part of its score that the prior must not see."""
    sort, subject = mind.candidate_sort[index], mind.candidate_subject[index]
    if sort == STOP:
        return 0.0
    if sort == OPTION and mind.option_way[subject] == OFFER:
        return offer_leaning(game, rules, policy, mind.option_card[subject])
    used, gained, sold = _cards_of(mind, index)
    leaning = (
        leaning_to(policy, game.round_number, USE_MOVE, used) if used != NO_CARD and sort == OPTION else 0.0
    )
    if sold != NO_CARD:
        leaning += sale_leaning(game, policy, sold)
    elif mind.candidate_built[index] != NO_CARD:
        leaning += build_leaning(game, rules, policy, gained)
    elif gained != NO_CARD:
        leaning += purchase_leaning(game, policy, gained)
    return leaning
