"""The subjects and measures by which `write` finds the rows that `measure` made."""

from analysis.studies.boats.hires import Load
from analysis.studies.shared.audit.results import OFF
from sim.contract import Expansion

HIGH_TIDE = Expansion("high_tide", "High Tide")
NO_BOATS = "high_tide_without_boats"  # a further rule set of the audit
RULE_SETS = (OFF, HIGH_TIDE.option)
# The two readings of the last turns, and the option finish_round under each.
ONE_MORE_TURN, FINISH_ROUND = "one_more_turn", "finish_round"
READINGS = {ONE_MORE_TURN: False, FINISH_ROUND: True}
EXPERT = "expert"
AT_LEAST = "at least"  # the verdict on a break-even whose cargo is seldom in stock
SELDOM_HELD, OUT_OF_REACH = "seldom in stock", "out of reach"  # in the column `cargo` of a boat's fair value


def over_decks(measure: str) -> str:
    return f"{measure}_over_decks"


def seat_measure(seat: int, reading: str) -> str:
    return f"seat_{seat}_wins_{reading}"


def mix_counts(mix: Load, joint: str) -> str:
    return joint.join(str(count) for count in mix if count)


def mix_subject(mix: Load) -> str:
    return f"cargo_{mix_counts(mix, '_')}"


def size_subject(size: int) -> str:
    return f"goods_{size}"
