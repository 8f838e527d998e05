"""The study's verdicts, as the findings spell them."""

PAYS, NARROWLY_PAYS, PROBABLY_PAYS = "pays", "narrowly pays", "probably pays"
LOSES, NARROWLY_LOSES, PROBABLY_LOSES = "loses", "narrowly loses", "probably loses"
ABOUT_EVEN, SELDOM_ARISES = "about even", "seldom arises"
PAYING = (PAYS, PROBABLY_PAYS)  # by enough to look for a cure

BEATS_WAITING, LOSES_TO_WAITING, SAME_AS_WAITING = "beats waiting", "loses to waiting", "same as waiting"

YES, PROBABLY, NO = "yes", "probably", "no"
ENOUGH = (YES, PROBABLY)  # of a cure
NOTHING_TO_CURE, NOT_IN_FORCE, ONE_WAY = "nothing to cure", "does not apply", "one of several"

HOLDS_LARGER, HOLDS_SMALLER = "same direction, but larger", "same direction, but smaller"
