"""Where a card's worth comes from, when it is best, and what a game without it loses.

No verdict rests on these, and only `findings.csv` and the workbook show them.
"""

from collections.abc import Iterator
from dataclasses import replace

from analysis.lab import sizes
from analysis.lab.cards import (
    BAN_LOSS,
    GAINED_SHARE,
    ORDINARY_RARITY,
    VISITS_PER_GAME,
    Judgement,
)
from analysis.lab.findings import Finding, Findings, Measure
from analysis.lab.metrics import effect
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import LEAD, TABLE_SCORE
from analysis.studies.buildings.deck import add_card_columns, studied_cards
from sim.games.table import Arm

WIN_SHARE = Measure("win_share", "Wins that its gift adds", "share", signed=True)
OF_THE_GIFT = {
    "win": WIN_SHARE,
    LEAD: Measure("lead", "Lead that its gift adds", signed=True),
    "seat_value": Measure("worth_from_value", "Worth from its printed value", signed=True),
    "seat_bonus": Measure("worth_from_bonus", "Worth from its end bonus", signed=True),
    "seat_fees": Measure("worth_from_fees", "Worth from fees", signed=True),
    "seat_uses": Measure("extra_own_uses", "Further visits by its owner", "number", signed=True, digits=1),
}
THE_REST = Measure("worth_from_use_and_rest", "Worth from use and the rest", signed=True)
OVER_PRICE = Measure("bargain", "Lead that it adds over its price in cash", signed=True)
GAINED_ROUND = Measure("gained_round", "Round in which it is gained", "number", is_description=True)
# Each with what it is counted per.
IN_ORDINARY_PLAY = {
    ("appeared_round", "appeared"): Measure(
        "appeared_round", "Round it comes up", "number", is_description=True
    ),
    ("gained_round", "gained"): GAINED_ROUND,
    ("built", "appeared"): Measure("built_share", "Games in which it is built", "share", is_description=True),
    ("bought", "appeared"): Measure(
        "bought_share", "Games in which it is bought", "share", is_description=True
    ),
    ("uses", "appeared"): replace(VISITS_PER_GAME, name="uses"),
    ("owner_wins", "owned"): Measure(
        "win_rate_when_owned", "Wins of its owner", "share", is_description=True
    ),
}
WITHOUT_IT = {
    TABLE_SCORE: Measure("removal_score_change", "Change in scores without it", signed=True),
    "rounds": Measure(
        "removal_rounds_change", "Change in rounds without it", "number", signed=True, digits=1
    ),
}
IN_ROUND = {
    "score": Measure("worth_in_round_{case}", "Score that its gift adds in that round", signed=True),
    LEAD: Measure("lead_in_round_{case}", "Lead that its gift adds in that round", signed=True),
}
BARRED_FROM_OWNING = {
    LEAD: Measure("ban_own_loss", "Lead lost by a player who may not own it"),
    "win": Measure("ban_own_win_loss", "Wins lost by a player who may not own it", "share"),
}
USE_LOSS = replace(BAN_LOSS, name="ban_use_loss")
USE_WIN_LOSS = Measure("ban_use_win_loss", "Wins lost by a player who may not use it", "share")
GIFT_STAGES = (0, 1 / 3, 2 / 3)  # of a game


def answer(lab: Lab) -> Findings:
    judged = [one for card in lab.answer(studied_cards) for one in card.at.values() if one.comes_up]
    asked = [question for one in judged for question in _questions(one)]
    featured = [one for one in judged if one.trials.table is lab.featured_table]
    if featured:
        rounds = lab.play(featured[0].trials.arms, 2).level("rounds").value
        asked += [question for one in featured for question in _timing(one, rounds)]
    found = [*lab.settle(asked), *(finding for one in judged for finding in _of_bans(one))]
    cards = {(one.card.id, one.players): one for one in judged}
    for finding in found:
        one = cards[finding.subject, finding.players or 0]
        finding.verdict = one.verdict if finding.measure is WIN_SHARE else None
    kept = lab.keep(found)
    add_card_columns(lab)  # no later question keeps a row
    return kept


def _questions(one: Judgement) -> Iterator[Question]:
    card, trials = one.card, one.trials
    for name, measure in OF_THE_GIFT.items():
        yield one.ask(measure, trials.gift(card, name), sizes.CASH_VALUE)
    parts = trials.gift(card, "seat_value") + trials.gift(card, "seat_bonus") + trials.gift(card, "seat_fees")
    yield one.ask(THE_REST, trials.gift(card, "score") - parts, sizes.CASH_VALUE)
    if card.cost is not None:
        yield one.ask(OVER_PRICE, trials.bargain(card, card.cost), sizes.CASH_VALUE)
    for (name, per), measure in IN_ORDINARY_PLAY.items():
        yield one.ask(measure, trials.in_play(card, name, per), sizes.VISITS, rarity=ORDINARY_RARITY)
    for name, measure in WITHOUT_IT.items():
        yield one.ask(measure, effect(trials.arms, Arm("remove", card.id), name), sizes.CARD_EXTRAS)


def _timing(one: Judgement, rounds: float) -> Iterator[Question]:
    for number in sorted({1 + int(stage * rounds) for stage in GIFT_STAGES}):
        for name, measure in IN_ROUND.items():
            gift = effect(one.trials.arms, Arm("gift", one.card.id, at_round=number), name)
            yield Question(measure, one.card.id, gift, sizes.CARD_EXTRAS, case=number)


def _of_bans(one: Judgement) -> Iterator[Finding]:
    """From the games that the judge played."""
    for name, measure in BARRED_FROM_OWNING.items():
        loss = one.trials.gain_when_taken(one.card, name).read() * one[GAINED_SHARE].estimate / one.players
        yield Finding(measure, one.card.id, one.players, loss)
    if one.card.action:
        ban = one.trials.ban(one.card, one.is_seldom_used)
        yield replace(one[BAN_LOSS], measure=USE_LOSS)
        yield Finding(USE_WIN_LOSS, one.card.id, one.players, one.trials.loss_under(ban, "win").read())
