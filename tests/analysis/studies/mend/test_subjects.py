"""Cards, boats, seats and loans of the real games."""

from dataclasses import replace

import pytest

from analysis.lab.boats import judge_boats, nearest_pay
from analysis.lab.cards import BANNED_WINS, judge_cards
from analysis.lab.metrics import reading
from analysis.lab.roles import DEAD, MUST_HAVE
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import Belief
from analysis.studies.loans.borrowing import borrowing_question
from analysis.studies.mend import seats
from analysis.studies.mend.balance import Request, balance
from analysis.studies.mend.boats import faulty_boat
from analysis.studies.mend.cards import CONFIRMING, faulty_card
from analysis.studies.mend.loans import paying_loans
from analysis.studies.mend.search import Outcome, search
from analysis.studies.mend.side_effects import weigher_of
from analysis.studies.mend.tables import report_on
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook

BARGE = {"boats": {"timber_barge": {"name": "Timber Barge", "pay": {"wood": 2, "stone": 1}, "value": 6}}}


def judged(lab, card_id, judge=judge_cards, **more):
    return judge(lab, {table: [table.card(card_id)] for table in lab.tables}, **more)


def test_a_cokery_limited_to_five_is_a_must_have_and_its_fix_has_the_figure_of_the_deciding_bot(lab_for):
    lab = lab_for("le-havre", (2,), {"buildings": {"cokery": {"action": {"limit": 5}}}}, policy="expert")
    cokery = faulty_card(lab, judged(lab, "cokery", with_values=False), only="limit")
    assert cokery.fault == MUST_HAVE
    fix = search(cokery, most=1).best
    assert (fix.struck, fix.change) in {("5 times", "4 times"), ("5 times", "3 times")}
    table, seeds = Table(fix.rulebook, 2), (lab.settings.fresh_seed(f"cokery fix {n}") for n in range(2))
    again = (judge_cards(lab, {table: [table.card("cokery")]}, seed, False, CONFIRMING)[0] for seed in seeds)
    assert any(one[BANNED_WINS].value == fix.evidence[0].value > 1 / 6 for one in again)


def test_a_colliery_with_one_coal_is_seen_to_sink_the_scores(lab_for):
    lab = lab_for("le-havre", (2,), deals=40)
    one_coal = load_rulebook("le-havre", {"buildings": {"colliery": {"action": {"get": {"coal": 1}}}}})
    effects = weigher_of(lab)(Table(one_coal, 2), True)
    (score,) = (one for one in effects.shifts if one.measure.name == "mean_score")
    assert score.after.value < 0.9 * score.before.value and effects.large and effects.upheaval > 0.7


def test_a_dead_card_with_no_fee_to_lower_gets_that_reason_and_no_search(lab_for):
    useless = {"kind": "convert", "give": {"steel": 2}, "get": {"franc": 1}, "limit": 1}
    lab = lab_for("le-havre", (2,), {"buildings": {"tannery": {"action": useless, "value": 2}}}, deals=48)
    advice = balance(lab, Request("cards", ["tannery"], "fee"))
    (case,) = advice.cases
    assert case.subject.fault == DEAD and advice.leaves_a_fault
    assert not case.mending.screened and "fee" in case.subject.fitting
    other = replace(advice, request=replace(advice.request, only="cost"))
    assert report_on(lab, advice, "portsim").claim != report_on(lab, other, "portsim").claim


def test_the_barge_gets_the_pay_that_the_boat_study_gives(lab_for):
    lab = lab_for("harbour", (3,), BARGE, {"high_tide": True})
    (barge,) = judged(lab, "timber_barge", judge_boats)
    best, pay = search(faulty_boat(lab, [barge]), most=1).best, nearest_pay(barge.break_even)
    assert best.edit.values == (("boats.timber_barge.value", pay),)
    assert (best.struck, best.change) == ("$6", f"${pay}")


def test_dearer_repayment_stops_borrowing_from_paying(lab_for):
    lab = lab_for("le-havre", (2,), policy="expert", deals=60)
    before = list(lab.settle([borrowing_question(lab, lab.tables[0])]))
    mending = search(paying_loans(lab, lab.tables, before), most=1)
    terms = mending.best.rulebook.loan
    assert 5 < terms.repay <= 10 and terms.end_penalty == terms.repay + 2
    assert mending.best.evidence[0].value < lab.tolerance(lab.tables[0]) < mending.subject.before[0].value


def francs(rulebook, players):
    return [seat.goods.get("franc", 0) for _, seat in rulebook.seats][:players]


@pytest.fixture
def made_up_seats(lab_for, monkeypatch):
    def mend(players, gaps):
        lab = lab_for("le-havre", (players,), deals=2)

        def made_up(self, rulebook):
            for seat, gap in enumerate(gaps(francs(rulebook, players))):
                yield seat, reading(lab.trial(lab.tables[0]), lambda trial, gap=gap: Estimate.exact(gap))

        def judge(self, table, seed):
            is_even = max(map(abs, gaps(francs(table.rulebook, players)))) < 0.03
            return Outcome([], Belief.PROBABLY if is_even else Belief.NO)

        monkeypatch.setattr(seats.Seats, "_gaps", made_up)
        monkeypatch.setattr(seats.Seats, "judge", judge)
        return seats.mend_seats(lab, lab.tables, effort=0.3)

    return mend


def test_the_smallest_gift_that_probably_holds_beats_an_evener_one(made_up_seats):
    edge = [0.213, 0.14, 0.022, 0.0, -0.05, -0.11, -0.15]
    best = made_up_seats(2, lambda gift: (gap := edge[gift[1]] + 0.1 * gift[0], -gap)).best
    assert (francs(best.rulebook, 2), best.is_sure) == ([0, 2], False)


def test_five_seats_never_all_get_a_franc_even_if_that_would_even_them(made_up_seats):
    def gaps(gift):
        return [0.0] * 5 if all(gift) else [0.04 if coins else -0.04 for coins in gift]

    mending = made_up_seats(5, gaps)
    assert not mending.fixes and max(len(edit.values) for edit in mending.screened) == 4


def test_the_seat_that_wins_most_gets_nothing_even_if_that_would_even_them(made_up_seats):
    def gaps(gift):
        return [0.0] * 3 if gift[1] else [0.05, -0.1, 0.05] if any(gift) else [-0.06, 0.1, -0.04]

    mending = made_up_seats(3, gaps)
    assert not mending.fixes and len(mending.screened) > 2


def test_a_gift_takes_the_place_of_the_goods_in_the_variant(lab_for):
    variant = {"seats": {"first": {"goods": {"franc": 9, "wood": 3}}}}
    lab = lab_for("le-havre", (2,), variant, {"length": "short"}, deals=300)
    mending = seats.mend_seats(lab, lab.tables, effort=0.3)
    gift = mending.best or mending.nearest_miss
    assert gift.struck == "9 francs + 3 wood for the first player" and gift.rulebook.seats.first.goods == {}
    assert mending.subject.before[0].value > 0.7 and gift.evidence[0].value == pytest.approx(0.5, abs=0.1)
