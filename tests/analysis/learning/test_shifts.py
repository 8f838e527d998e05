from analysis.learning.shifts import free_weights, shifted


def test_every_style_moves_alike_within_the_range_and_a_held_weight_stays(toy):
    table, styles = (
        toy.toy_table(),
        [toy.toy_policy(least_profit=1.0), toy.toy_policy("b", least_profit=19.0)],
    )
    policy, change = styles[0].mixing(styles, [0.5, 0.5]), ({"least_profit": 2.0}, {"least_profit": 5.0})
    moved = shifted(policy, free_weights(table, policy), *change)
    assert moved.all_weights == [{"least_profit": 4}, {"least_profit": 20}]
    held = policy.holding({"least_profit": 1.0})
    assert shifted(held, free_weights(table, held), *change) == held
