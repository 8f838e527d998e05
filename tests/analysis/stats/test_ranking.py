import numpy as np
import pytest

from analysis.stats.estimates import Estimate, mean_of
from analysis.stats.ranking import nash_average, rank

# Two players. Rock, paper and scissors each beat one other; the spoon loses to all, and most to rock.
CIRCLE = np.array([[0.5, 0.3, 0.7, 0.9], [0.7, 0.5, 0.3, 0.6], [0.3, 0.7, 0.5, 0.6], [0.1, 0.4, 0.4, 0.5]])
CHAIN = np.array([[0.5, 0.55, 0.6], [0.45, 0.5, 0.9], [0.4, 0.1, 0.5]])


def played(shares, names, deals, seed):
    generator = np.random.default_rng(seed)
    return {
        (seat, field): mean_of(generator.random(deals) < shares[i, j]) if i != j else Estimate.exact(0.5)
        for i, seat in enumerate(names)
        for j, field in enumerate(names)
    }


def test_a_circle_ties_and_a_loser_is_behind_by_its_mean_loss():
    assert nash_average(CIRCLE) == pytest.approx([0, 0, 0, -0.2])


def test_the_entrant_that_beats_all_is_first_although_another_wins_more_on_average():
    assert CHAIN.mean(axis=1).argmax() == 1
    assert nash_average(CHAIN) == pytest.approx([0, -0.05, -0.1])


@pytest.mark.parametrize("difference", [0, 0.001])
@pytest.mark.parametrize("seed", range(8))
def test_copies_and_near_copies_do_not_move_the_ranking(seed, difference):
    generator = np.random.default_rng(seed)
    shares = generator.uniform(0.05, 0.6, (5, 5))
    for copied in range(5):
        entrants = [*range(5), copied, copied, copied]
        noise = generator.uniform(-difference, difference, (8, 8))
        edges = nash_average(shares[np.ix_(entrants, entrants)] + noise)
        assert edges == pytest.approx(nash_average(shares)[entrants], abs=1e-6 + 20 * difference)


def test_many_deals_settle_the_places_and_few_do_not():
    many, few = (rank(played(CHAIN, "abc", deals, 1)) for deals in (5000, 20))
    assert many.leaders("abc") == ["a"] and many.leaders("bc") == ["b"]
    assert [many.place(name) for name in "abc"] == [(1, 1, 1), (2, 2, 2), (3, 3, 3)]
    assert {"a", "b"} <= set(few.leaders("abc"))


def test_the_intervals_cover_the_true_edges():
    truth, covered = nash_average(CHAIN), []
    for seed in range(40):
        ranking = rank(played(CHAIN, "abc", 2000, seed))
        covered += [
            ranking.edge(name)[1] <= truth[i] <= ranking.edge(name)[2] for i, name in [(1, "b"), (2, "c")]
        ]
    assert 0.88 <= np.mean(covered) < 1
