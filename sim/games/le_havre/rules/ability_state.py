"""The cards' abilities as the kernels read them. The names are those of `cards.abilities`."""

from sim.games.le_havre.cards.abilities import COSTS, MAX_ABILITIES, MOST_CONDITIONS
from sim.games.le_havre.cards.counts import MOST_TERMS
from sim.games.le_havre.cards.goods import ITEMS
from sim.games.le_havre.cards.rulebook import MAX_BUILDINGS
from sim.native.records import Floats, Ints, Masks, Record, shape

# An ability's two baskets, and then its other numbers that are counted.
COUNTS = 5
HANDED, PICKED, GET_COUNT, GIVE_COUNT, LIMIT = range(COUNTS)
# The rows of tokens that a use of an ability moves: the two baskets, and then these.
TOKEN_ROWS = 5
GIVEN, EATEN, BURNT = range(2, TOKEN_ROWS)

ABSENT_CARD = -2
FIRST_SHIP_SORT = 8  # in `about_sorts`; the bits below it are symbols
# What one move can set off: 2 entries, a visit, a build or shipment, 7 offers, and each seat's gains twice.
MOST_EVENTS = 32


class AbilityRules(Record):
    abilities: int
    face_value: Floats = shape(ITEMS)  # what a good ships for, or its food if that is more

    first_ability: Ints = shape(MAX_BUILDINGS + 1)  # a card's end where the next card's begin
    card_triggers: Masks = shape(MAX_BUILDINGS)  # a bit for each event that sets off steps
    card_savings: Masks = shape(MAX_BUILDINGS)  # and for each whose cost changes

    ability_card: Ints = shape(MAX_ABILITIES)
    ability_event: Ints = shape(MAX_ABILITIES)
    ability_subject: Ints = shape(MAX_ABILITIES)
    about_card: Ints = shape(MAX_ABILITIES)
    about_items: Masks = shape(MAX_ABILITIES)
    about_sorts: Masks = shape(MAX_ABILITIES)
    whose: Ints = shape(MAX_ABILITIES)
    who: Ints = shape(MAX_ABILITIES)
    paid_by: Ints = shape(MAX_ABILITIES)
    paid_to: Ints = shape(MAX_ABILITIES)
    has_steps: Ints = shape(MAX_ABILITIES)
    is_choice: Ints = shape(MAX_ABILITIES)
    either: Ints = shape(MAX_ABILITIES)
    required: Ints = shape(MAX_ABILITIES)
    same_value: Ints = shape(MAX_ABILITIES)
    other_kinds: Ints = shape(MAX_ABILITIES)
    borrow: Ints = shape(MAX_ABILITIES)
    free_entry: Ints = shape(MAX_ABILITIES)
    extra_action: Ints = shape(MAX_ABILITIES)
    this_card: Ints = shape(MAX_ABILITIES)

    ability_substitutes: Ints = shape(MAX_ABILITIES)
    ability_give: Ints = shape(MAX_ABILITIES, COSTS)
    ability_get_items: Masks = shape(MAX_ABILITIES)
    ability_get: Ints = shape(MAX_ABILITIES, ITEMS)  # in RATE_UNITs
    ability_save: Ints = shape(MAX_ABILITIES, COSTS)
    ability_burn: Ints = shape(MAX_ABILITIES, ITEMS)

    conditions: Ints = shape(MAX_ABILITIES)
    condition_term: Ints = shape(MAX_ABILITIES, 2 * MOST_CONDITIONS)
    condition_low: Ints = shape(MAX_ABILITIES, 2 * MOST_CONDITIONS)
    condition_high: Ints = shape(MAX_ABILITIES, 2 * MOST_CONDITIONS)

    count_terms: Ints = shape(MAX_ABILITIES, COUNTS)
    count_term: Ints = shape(MAX_ABILITIES, COUNTS, MOST_TERMS)
    count_times: Ints = shape(MAX_ABILITIES, COUNTS)
    count_every: Ints = shape(MAX_ABILITIES, COUNTS)
    count_in_sets: Ints = shape(MAX_ABILITIES, COUNTS)
    count_plus: Ints = shape(MAX_ABILITIES, COUNTS)
    count_most: Ints = shape(MAX_ABILITIES, COUNTS)

    basket_goods: Masks = shape(MAX_ABILITIES, 2)  # 0 for no basket
    basket_fewest: Ints = shape(MAX_ABILITIES, 2)  # 0 for exactly its count
    basket_each: Ints = shape(MAX_ABILITIES, 2)
    basket_kinds: Ints = shape(MAX_ABILITIES, 2)
    basket_only_held: Ints = shape(MAX_ABILITIES, 2)
    basket_price: Ints = shape(MAX_ABILITIES, 2, ITEMS)

    offers_count: Ints = shape(MAX_ABILITIES)
    offers_among: Masks = shape(MAX_ABILITIES)
    offers_smallest: Ints = shape(MAX_ABILITIES)
    offers_largest: Ints = shape(MAX_ABILITIES)
