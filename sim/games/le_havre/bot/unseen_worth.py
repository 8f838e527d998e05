"""What a card's abilities, or the energy that it saves, will add to its owner's final lead.

Too few cards have them for `expert`'s network to learn that.
"""

import numpy as np

from sim.contract import NOBODY
from sim.games.le_havre.bot.ability_tables import DEEDS, flows
from sim.games.le_havre.bot.ability_worth import ABLE_TO_PAY
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.cards import triggers
from sim.games.le_havre.cards.effects import SAVE_ENERGY
from sim.games.le_havre.cards.goods import COKE
from sim.games.le_havre.cards.rulebook import TILES
from sim.games.le_havre.rules.events import seats_of
from sim.native.records import Floats

BURNING_TURNS, MOST_BURNT = 0.22, 6  # the share of turns that cost energy, and the most that is usual
LAST_PART = {triggers.SHIPS: 0.4, triggers.FINAL_ACTIONS: 0.01}  # of the game, in which these triggers fall


def unseen_worth(rules: BotRules, card: int) -> Floats:
    """By round."""
    rounds_left = rules.rounds + 0.5 - np.arange(rules.rounds + 1)
    saved = min(rules.count[card, 0], MOST_BURNT) if rules.kind[card] == SAVE_ENERGY else 0
    worth = (
        saved
        * rules.face_value[COKE]
        * rules.per_energy[COKE]
        * BURNING_TURNS
        * TILES
        / rules.players
        * rounds_left
    )
    for ability in range(rules.first_ability[card], rules.first_ability[card + 1]):
        event = rules.ability_event[ability]
        if event in (triggers.SCORING, triggers.VISIT) or rules.this_card[ability] != triggers.STAYS:
            continue
        doers = {triggers.BY_OWNER: range(1), triggers.BY_ANOTHER: range(1, rules.players)}
        seats = (
            doers.get(rules.ability_subject[ability], range(rules.players)) if event in DEEDS else [NOBODY]
        )
        lead = sum(_lead(rules, ability, seat) for seat in seats)
        rounds_to_come = np.minimum(rounds_left / LAST_PART.get(event, 1), rules.rounds + 0.5)
        uses = rules.rate[ability] * rules.usual_times[ability] / (1 + rules.either[ability])
        worth += uses * lead * rounds_to_come
    return worth


def _lead(rules: BotRules, ability: int, doer: int) -> float:
    """From one use, for an owner in seat 0."""
    gained, lost = (flow @ rules.face_value for flow in flows(rules, ability))
    actors, payers, payees = (
        seats_of(rules, role[ability], 0, doer, 0) >> np.arange(rules.players) & 1
        for role in (rules.who, rules.paid_by, rules.paid_to)
    )
    changes = np.zeros(rules.players)
    for actor in np.flatnonzero(actors):
        paid = ABLE_TO_PAY * gained * payers * (np.arange(rules.players) != actor)
        changes += lost * payees - paid
        changes[actor] += (gained if rules.paid_by[ability] == triggers.SUPPLY else paid.sum()) - lost
    return float(changes[0] - changes[1:].sum() / max(1, rules.players - 1))
