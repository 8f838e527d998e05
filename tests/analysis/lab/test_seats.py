import pytest

from analysis.lab.questions import Lab
from analysis.lab.seats import seat_questions, seat_trial
from analysis.lab.settings import Settings
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from sim.inputs.rulebooks import load_rulebook


@pytest.mark.parametrize(("wins", "word"), [(0.21, TOO_WEAK), (0.23, FAIR), (0.27, FAIR), (0.29, TOO_STRONG)])
def test_a_seat_within_three_points_of_an_even_share_is_fair(wins, word):
    lab = Lab(Settings(load_rulebook("harbour"), players=(4,), policies=("tuned",)))
    first, *_ = seat_questions(seat_trial(lab, lab.tables[0]))
    assert first.scale.judge(Estimate.exact(wins)).word == word


def test_the_seats_share_all_the_wins_and_a_lone_player_has_no_question():
    lab = Lab(Settings(load_rulebook("harbour"), players=(1, 3), deals=400, policies=("tuned",)))
    alone, three = (seat_questions(seat_trial(lab, table)) for table in lab.tables)
    first, second, third = lab.settle(three)
    assert alone == []
    assert first.value + second.value + third.value == pytest.approx(1)
    assert (first.subject, first.word, third.case, third.word) == ("seat_0", TOO_STRONG, 2, TOO_WEAK)
