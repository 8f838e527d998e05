"""The race with the next player for offers and cards, judged from the goods that they show."""

from sim.contract import BY_WEIGHTS, NO_CARD
from sim.games.le_havre.bot.card_worth import building_profit
from sim.games.le_havre.bot.material_lanes import MOST_COUNTED, covers
from sim.games.le_havre.bot.mind import CENTIME, TARGETS, Mind, lanes_of, pull_of
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.weigh_building import second_proposal
from sim.games.le_havre.bot.weights import Weights
from sim.games.le_havre.cards.goods import BRICK, CHARCOAL, CLAY, COAL, COKE, FRANC, IRON, STEEL, WOOD
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.ownership import is_ship, top_proposal
from sim.games.le_havre.rules.rounds import lowest_proposal, next_seat
from sim.games.le_havre.rules.state import PILES, PROPOSED, SHIP_TYPES, TOWN_BUILDS_STANDARD, Game
from sim.native.kernel import inlined, kernel

ORDINARY_MOVE = 8.0  # francs


@kernel
def watch_rival(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    """After `set_targets`, whose profits it changes."""
    mind.wariness = 1.0 if rules.players > 1 and policy.valuing == BY_WEIGHTS and not game.is_final else 0.0
    rival, lanes = next_seat(rules, mind.seat), 0
    for item in (WOOD, CLAY, BRICK, IRON, STEEL, CHARCOAL, COAL, COKE):
        lanes += rules.item_lanes[item] * min(game.goods[rival, item], MOST_COUNTED)
    mind.rival_lanes, mind.rival_pull = lanes, pull_of(mind, lanes)
    mind.rival_building = mind.rival_ship = 0.0
    for target in range(TARGETS):
        is_theirs = covers(lanes, mind.target_lanes[target]) > covers(mind.lanes, mind.target_lanes[target])
        mind.lost_pull[target] = mind.target_pull[target] & -int(is_theirs)
    if mind.wariness:
        _contest_buildings(game, rules, mind, policy)
        for target in range(PILES, PILES + SHIP_TYPES):
            if covers(lanes, mind.target_lanes[target]):
                mind.rival_ship = max(mind.rival_ship, mind.target_profit[target])
                mind.target_profit[target] += policy.ship_race * max(0.0, mind.target_profit[target])


@kernel
def _contest_buildings(game: Game, rules: BotRules, mind: Mind, policy: Weights) -> None:
    for pile in range(PILES):
        lanes, profit = mind.target_lanes[pile], max(0.0, mind.target_profit[pile])
        is_contested, below = covers(mind.rival_lanes, lanes), second_proposal(game, pile)
        mind.rival_building = max(mind.rival_building, profit * is_contested)
        mind.below_lanes[pile] = 0 if below == NO_CARD else rules.cost_lanes[below]
        mind.below_value[pile] = 0 if covers(mind.lanes, mind.below_lanes[pile]) else rules.value[below]
        if covers(mind.lanes, lanes):
            share = policy.building_race * is_contested
            share += policy.town_race * _goes_to_town(game, rules, mind.target[pile])
            mind.target_profit[pile] += share * profit - _cost_of_uncovering(game, rules, mind, policy, pile)


@inlined
def _goes_to_town(game: Game, rules: BotRules, card: int) -> bool:
    """Before the deciding player's next turn."""
    is_last_turn = game.turn % TILES + rules.players >= TILES
    builds = is_last_turn and rules.round_town[game.round_number] == TOWN_BUILDS_STANDARD
    return builds and card == lowest_proposal(game, rules)


@kernel
def _cost_of_uncovering(game: Game, rules: BotRules, mind: Mind, policy: Weights, pile: int) -> float:
    below = second_proposal(game, pile)
    if below == NO_CARD or rules.cost_items[below] == 0:
        return 0.0
    one_more_each = rules.item_lanes[WOOD] + rules.item_lanes[CLAY] + rules.item_lanes[IRON]
    if not covers(mind.rival_lanes + one_more_each, rules.cost_lanes[below]):
        return 0.0
    share = (
        policy.uncovering_share
        if covers(mind.rival_lanes, rules.cost_lanes[below])
        else policy.uncovering_near
    )
    return share * max(0.0, building_profit(game, rules, mind, policy, below))


@inlined
def worth_of_being_first(
    rules: BotRules, mind: Mind, policy: Weights, item: int, count: int, worth: float
) -> float:
    """To an offer that is `worth` so much to the player."""
    extra = policy.rich_offer_share * max(0.0, worth - ORDINARY_MOVE)
    if item in (WOOD, CLAY, IRON):
        gained, below, lost = lanes_of(rules, item, count), 0, 0
        for pile in range(PILES):
            below = max(below, mind.below_value[pile] * covers(mind.lanes + gained, mind.below_lanes[pile]))
        for target in range(TARGETS):
            lost = max(
                lost, mind.lost_pull[target] & -int(covers(mind.lanes + gained, mind.target_lanes[target]))
            )
        extra += policy.deny_materials * (pull_of(mind, mind.rival_lanes + gained) - mind.rival_pull)
        extra += policy.next_card_share * below - policy.lost_race * lost * CENTIME
    return mind.wariness * extra


@inlined
def worth_of_outbidding(game: Game, rules: BotRules, mind: Mind, policy: Weights, card: int) -> float:
    """Of buying a building now, before the rival can."""
    if is_ship(rules, card):
        return 0.0
    worth = policy.outbidding_appeal * (game.goods[next_seat(rules, mind.seat), FRANC] >= rules.price[card])
    for pile in range(PILES if game.place[card] == PROPOSED else 0):
        if top_proposal(game, pile) == card:
            worth -= _cost_of_uncovering(game, rules, mind, policy, pile)
    return mind.wariness * worth
