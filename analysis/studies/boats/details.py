"""Each boat's side figures, which only the workbook and `findings.csv` show."""

import math
from collections.abc import Iterator
from dataclasses import replace

from analysis.lab import sizes
from analysis.lab.boats import BoatJudgement, boat_of
from analysis.lab.findings import Measure
from analysis.lab.hires import Stage
from analysis.lab.judged import about_card
from analysis.lab.metrics import Metric, effect, joined
from analysis.lab.questions import Lab, Question
from analysis.lab.trial import LEAD, TABLE_SCORE
from analysis.report.exhibits import Answer, Cell, Grid, figure, number
from analysis.studies.boats.fleet import studied_boats
from sim.games.table import Arm

STAGES: dict[str, Stage] = {"early": (0.0, 0.2), "midway": (0.3, 0.5), "late": (0.6, 0.8)}

WORTH = Measure("worth", "Score that its gift adds", signed=True, digits=1)
GIFT_WINS = Measure("win_share", "Wins that its gift adds", "share", signed=True)
GIFT_LEAD = Measure("gift_lead", "Lead that its gift adds", signed=True, digits=1)
BAN_WORTH = Measure("ban_worth", "Score lost under a ban", digits=1)
BAN_LEAD = Measure("ban_lead", "Lead lost under a ban", digits=1)
BAN_WINS = Measure("ban_win_share", "Wins lost under a ban", "share")
REMOVAL_SCORE = Measure("removal_score_change", "Change in scores without it", signed=True, digits=1)
REMOVAL_ROUNDS = Measure(
    "removal_rounds_change", "Change in rounds without it", "number", signed=True, digits=1
)
HIRE_LEAD = Measure("hire_lead", "Lead that a hire gains", signed=True, digits=1)
HIRE_WINS = Measure("hire_win_share", "Wins that a hire gains", "share", signed=True)
STAGE_LEAD = Measure(
    "hire_lead_{case}", "Lead that a hire gains, {case}", signed=True, digits=1, cases=tuple(STAGES)
)
FIRST_HIRED = Measure("first_hired_round", "Round of its first hire", "number", digits=1, is_description=True)
USES = Measure("uses", "Times spent in a game", "number", digits=1, is_description=True)
PAYOUT = Measure("payout", "Dollars paid in a game", "money", digits=1, is_description=True)


def answer(lab: Lab) -> Answer:
    boats = {boat.card.id: (rank, boat) for rank, boat in enumerate(lab.answer(studied_boats), start=1)}
    judged = {(one.card.id, one.players): one for _, boat in boats.values() for one in boat.at}
    found = lab.settle(question for one in judged.values() for question in _questions(lab, one))
    rows: list[list[Cell | str]] = []
    for one in found:
        rank, boat = boats[one.subject]
        one.more = about_card(boat.card) | {"rank": rank}
        if one.measure in (WORTH, GIFT_WINS):
            one.verdict = judged[one.subject, one.players or 0].verdict
        rows.append([boat.name, number(one.players), one.measure.label.format(case=one.case), figure(one)])
    lab.keep(found)
    return Answer(sheets=[Grid("More on each boat", ["Boat", "Players", "Figure", "Estimate"], rows)])


def _questions(lab: Lab, one: BoatJudgement) -> Iterator[Question]:
    card, trials, line = one.card, one.trials, one.own_line
    if not min(line.pays.values()) <= card.value <= max(line.pays.values()):
        line = one.hires.line(lab, boat_of(trials.table, card))
    ban, removal = Arm("ban_use", card.id), Arm("remove", card.id)
    yield Question(WORTH, card.id, trials.gift(card, "score"), sizes.BOAT_GIFT)
    yield Question(BAN_WORTH, card.id, trials.loss_under(ban, "score"), sizes.BOAT_GIFT)
    extras = {
        GIFT_WINS: trials.gift(card, "win"),
        GIFT_LEAD: trials.gift(card),
        BAN_LEAD: trials.loss_under(ban),
        BAN_WINS: trials.loss_under(ban, "win"),
        REMOVAL_SCORE: effect(trials.arms, removal, TABLE_SCORE),
        REMOVAL_ROUNDS: effect(trials.arms, removal, "rounds"),
        HIRE_LEAD: line.gain_at(card.value),
        HIRE_WINS: _within(-1, 1, line.gain_at(card.value, "win")),
        FIRST_HIRED: _within(0, math.inf, trials.in_play(card, "gained_round", per="gained")),
        USES: _within(0, math.inf, trials.in_play(card, "uses")),
        PAYOUT: _within(0, math.inf, trials.in_play(card, "payout")),
    }
    yield from (Question(measure, card.id, metric, sizes.BOAT_EXTRAS) for measure, metric in extras.items())
    if trials.table is lab.tables[len(lab.tables) // 2]:
        for name, stage in STAGES.items():
            yield Question(
                STAGE_LEAD, card.id, line.gain_at(card.value, LEAD, stage), sizes.BOAT_EXTRAS, case=name
            )


def _within(least: float, most: float, metric: Metric) -> Metric:
    """Cuts the interval to what the figure can be, which a few deals would overstep."""
    return joined(lambda estimate: replace(estimate, bounds=(least, most)), metric)
