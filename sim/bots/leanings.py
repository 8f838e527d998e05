"""What a policy's rules add to the rating of a move, in the game's money. Call these only if it has rules."""

from sim.contract import BUILD_MOVE, BUY_MOVE, MAX_RULES, NO_CARD, PolicyWeights
from sim.native.kernel import bit, has_bit, inlined, rare

NEVER = -1e9
MOST_LEANING = 100.0  # for or against one move
LAST_ROUND = 9999


@inlined
def is_forbidden(leaning: float) -> bool:
    return leaning < NEVER / 2


@rare
def rules_in_force(policy: PolicyWeights, round_number: int, kind: int) -> int:
    """A bit for each rule."""
    found = 0
    for rule in range(policy.rule_count):
        if (
            policy.rule_kind[rule] == kind
            and policy.rule_from[rule] <= round_number <= policy.rule_until[rule]
        ):
            found |= bit(rule)
    return found


@rare
def leaning_to(policy: PolicyWeights, round_number: int, kind: int, card: int) -> float:
    """With NO_CARD, only the rules that name no card count."""
    found = policy.rules_of_any_card | (0 if card == NO_CARD else policy.rules_of_card[card])
    found &= rules_in_force(policy, round_number, kind)
    total = 0.0
    for rule in range(policy.rule_count):
        total += policy.rule_leaning[rule] if has_bit(found, rule) else 0.0
    return NEVER if is_forbidden(total) else max(-MOST_LEANING, min(MOST_LEANING, total))


@rare
def prefer_to_gain(policy: PolicyWeights, card: int, amount: float) -> None:
    """Adds a rule for building the card and one for buying it, as far as there is room."""
    for kind in range(BUILD_MOVE, BUY_MOVE + 1):
        rule = policy.rule_count
        if rule < MAX_RULES:
            policy.rule_kind[rule], policy.rule_leaning[rule] = kind, amount
            policy.rule_from[rule], policy.rule_until[rule] = 0, LAST_ROUND
            policy.rules_of_card[card] |= bit(rule)
            policy.rule_count += 1


@inlined
def beyond_trust(leaning: float, trust: float) -> float:
    """What a search must add, if it counts only `trust` times a score that holds the leaning."""
    return leaning if is_forbidden(leaning) else leaning * max(0.0, 1.0 - trust)
