import pytest

from analysis.lab.roles import shown_role


@pytest.mark.parametrize(
    ("role", "faults", "shown"),
    [
        ("dead", {"dead": True}, ("dead", True)),
        ("dead", {"dead": False}, ("dead", False)),
        ("dead", {"too good a deal": True}, ("idle", True)),
        ("niche", {}, ("niche", True)),
    ],
)
def test_an_unused_action_is_shown_as_dead_only_as_surely_as_it_is_a_fault(role, faults, shown):
    assert shown_role(role, True, faults) == shown
