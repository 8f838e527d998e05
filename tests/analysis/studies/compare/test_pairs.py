import pytest

from analysis.lab.cards import BARGAIN, Judgement
from analysis.lab.roles import MUST_HAVE
from analysis.stats.verdicts import Belief
from analysis.studies.compare.pairs import ChangedCard
from analysis.studies.compare.tables import judged_cell


def judged(must_have, bargain):
    one = Judgement(card=None, trials=None, usual_score=100, tolerance=3)
    one.beliefs = {MUST_HAVE: must_have, BARGAIN: bargain}
    return one


@pytest.mark.parametrize("must_have", [Belief.PROBABLY, Belief.PROBABLY_NOT])
def test_a_card_that_is_still_too_strong_has_not_turned(must_have):
    before, after = judged(Belief.YES, Belief.YES), judged(must_have, Belief.YES)
    assert not ChangedCard(None, 3, before, after).has_turned
    assert (MUST_HAVE in judged_cell(after).text) == (must_have > 0)
    assert BARGAIN in judged_cell(before).text
