"""When an ability comes into play, and whom it can concern. The numbers are the kernels'."""

from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import BeforeValidator

from sim.games.le_havre.cards.counts import spaced

# Each trigger with its meaning, in the order of the kernels' numbers.
DEEDS = {
    "visit": "Entering any building.",
    "take an offer": "Also through a building.",
    "ship": "Selling goods by ship.",
    "build": "Building a building.",
    "build a ship": "At a wharf.",
    "buy": "A building or a ship.",
    "sell": "A building or a ship.",
    "gain": "Having more of a good, or more francs, after anybody's move.",
    "borrow": "Before scoring.",
    "repay": "Before scoring.",
    "pay interest": "On loans.",
    "begin a turn": "After the supply, and in the final actions.",
}
MOMENTS = {
    "visit": "A player has entered this building, paid its fee and taken any action.",
    "turned up": "This special building comes to the town. It needs who = 'every player'.",
    "harvest": "Grain and cattle have grown.",
    "round ends": "After any harvest.",
    "feeding": "Next, before anybody feeds.",
    "round begins": "After the first supply, from the second round on.",
    "final actions": "Once, before them.",
    "scoring": "It can only get francs, with per, needs and at_most.",
}
EVENTS = len(DEEDS) + len(MOMENTS)
(
    VISITS, TAKES_OFFER, SHIPS, BUILDS, BUILDS_SHIP, BUYS, SELLS, GAINS, BORROWS, REPAYS, PAYS_INTEREST,
    BEGINS_TURN,
    VISIT, TURNED_UP, HARVEST, ROUND_ENDS, AT_FEEDING, ROUND_BEGINS, FINAL_ACTIONS, SCORING,
) = range(EVENTS)  # fmt: skip
ABOUT_A_CARD = (VISITS, BUILDS, BUILDS_SHIP, BUYS, SELLS)
ABOUT_GOODS = (TAKES_OFFER, SHIPS, GAINS)

# Whose deed it must be. A moment is anybody's.
BY_ANYBODY, BY_OWNER, BY_ANOTHER = range(3)


def _of_a_player(deed: str) -> str:
    verb, *rest = deed.split()
    return " ".join([f"{verb}s", *rest])


TRIGGERS = {
    **{name: (VISIT + index, BY_ANYBODY) for index, name in enumerate(MOMENTS)},
    **{f"you {deed}": (event, BY_OWNER) for event, deed in enumerate(DEEDS)},
    **{f"another player {_of_a_player(deed)}": (event, BY_ANOTHER) for event, deed in enumerate(DEEDS)},
    **{f"any player {_of_a_player(deed)}": (event, BY_ANYBODY) for event, deed in enumerate(DEEDS)},
}

if TYPE_CHECKING:
    Trigger = str
else:
    Trigger = Annotated[Literal[tuple(TRIGGERS)], BeforeValidator(spaced)]

Payee = Literal["supply", "you", "that player", "owner", "next player", "previous player"]
Actor = Literal[
    "you", "that player", "owner", "next player", "previous player", "each other player", "every player"
]
Payer = Literal["supply", Actor]
PARTIES = get_args(Payer)
SUPPLY, YOU, THAT_PLAYER, OWNER, NEXT_PLAYER, PREVIOUS_PLAYER, EACH_OTHER_PLAYER, EVERY_PLAYER = range(8)

Whose = Literal["any", "own", "rival", "town", "pile"]
ANYBODYS, OWNERS, RIVALS, TOWNS, FROM_A_PILE = range(5)

ExtraAction = Literal["none", "any", "visit"]
NO_EXTRA, ANY_ACTION, ONLY_A_VISIT = range(3)

Fate = Literal["stays", "taken from the town", "taken from anyone", "goes to the town", "leaves the game"]
STAYS, TAKEN_FROM_TOWN, TAKEN_FROM_ANYONE, GOES_TO_TOWN, LEAVES = range(5)
