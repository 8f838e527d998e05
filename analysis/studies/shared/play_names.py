"""The kinds of move and the milestones, as findings key them and as reports word them."""

from collections.abc import Sequence

# Each kind of row in the moves table. A player chooses the first of these, and the rest befall them.
CHOSEN_KINDS = {
    "take": "taking offers",
    "use": "visits",
    "build": "building",
    "buy": "buying",
    "sell": "selling",
    "hire": "hiring",
    "repay": "repaying",
    "pass": "passing",
}
KINDS = CHOSEN_KINDS | {
    "ability": "abilities",
    "start": "the start",
    "feed": "feeding",
    "interest": "interest",
    "harvest": "harvests",
    "side_effect": "fees and side effects",
}
MOVE_NOUNS = {
    "take": "offers taken",
    "use": "visits",
    "build": "builds",
    "buy": "purchases",
    "sell": "sales",
    "hire": "hires",
    "repay": "repayments",
    "pass": "passes",
}
FIRST_MOVES = {"build": "build", "buy": "purchase", "sell": "sale", "hire": "hire", "repay": "repayment"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
MOST_PURCHASES = len(ORDINALS)

MORE, LESS = "more", "less"


def holding_name(holding: str) -> str:
    return holding.replace("_", " ")


def gain_milestones(holdings: Sequence[str]) -> dict[str, str]:
    return {f"first_{name}": f"first {holding_name(name).removesuffix('s')}" for name in holdings}


def move_milestones() -> dict[str, str]:
    firsts = {f"{kind}_1": f"first {noun}" for kind, noun in FIRST_MOVES.items() if kind != "buy"}
    return firsts | {f"buy_{number}": f"{word} purchase" for number, word in enumerate(ORDINALS, 1)}
