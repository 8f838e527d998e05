"""An ability in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from sim.games.le_havre.cards.abilities import THIS_CARD, Ability, Basket, Offers
from sim.games.le_havre.cards.counts import Count
from sim.games.le_havre.cards.goods import OFFERS, goods_text
from sim.wording import listed

_MOMENTS = {
    "visit": "On a visit",
    "turned up": "When it is turned up",
    "harvest": "At each harvest",
    "round ends": "At each round's end",
    "feeding": "At each feeding",
    "round begins": "When a round begins",
    "final actions": "Before the final actions",
    "scoring": "At scoring",
}
_WHOSE = {"any": "", "own": "yours", "rival": "a rival's", "town": "the town's", "pile": "from a pile"}
_EXTRA = {"any": "take another main action", "visit": "visit another building"}
_FATES = {
    "taken from the town": "take this card if the town has it",
    "taken from anyone": "take this card from whoever has it",
    "goes to the town": "hand this card to the town",
    "leaves the game": "remove this card from the game",
}


def ability_text(ability: Ability, names: Mapping[str, str]) -> str:
    """`names` has the cards' names by their ids."""
    about = [_any_of(ability.only), _WHOSE[ability.whose]]
    if ability.card:
        about.insert(0, "this card" if ability.card == THIS_CARD else names.get(ability.card, ability.card))
    opening = _MOMENTS.get(ability.when, f"When {ability.when}")
    opening += f" ({'; '.join(filter(None, about))})" * any(about)
    conditions = [f"at least {count} {name}" for name, count in ability.needs.items()]
    conditions += [f"at most {count} {name}" for name, count in ability.at_most.items()]
    parts = [
        opening + f", with {listed(conditions)}" * bool(conditions),
        f"for {ability.who}" * (ability.who != "you"),
        "as one of its alternatives" * ability.either,
        "without fail" * ability.required,
        _how_often(ability),
    ]
    return f"{', '.join(filter(None, parts))}: {'; '.join(_steps(ability))}."


def _any_of(names: list[Any]) -> str:
    return listed([name.replace("_", " ") for name in names], "or")


def _how_often(ability: Ability) -> str:
    limit = ability.limit
    if limit is None:
        return "any number of times" * ability.repeats_freely
    if limit == Count():
        return "once"
    times = "once" if limit.times == 1 else f"{limit.times} times"
    return f"{'up to ' * ability.is_choice}{times}{_per(limit)}"


def _per(count: Count) -> str:
    things = f"set of {listed(count.per)}" if count.in_sets else listed(count.per, "or")
    text = f" per {f'{count.every} ' * (count.every > 1)}{things}" * bool(count.per)
    return text + f", plus {count.plus}" * bool(count.plus) + f" (at most {count.most})" * bool(count.most)


def _steps(ability: Ability) -> Iterator[str]:
    per = _per(ability.get_count)
    to, by = (
        f" {word} {party}" * (party != "supply")
        for word, party in (("to", ability.paid_to), ("from", ability.paid_by))
    )
    if ability.borrow:
        yield f"take {ability.borrow} loan{'s' * (ability.borrow > 1)}"
    if ability.give:
        factor = f", times {ability.give_per.times}{_per(ability.give_per)}" if ability.give_per else ""
        yield f"hand in {goods_text(ability.give)}{factor}{to}"
    if ability.give_any:
        yield f"hand in {_basket(ability.give_any, '')}{to}"
    for amounts, more, less in (
        (ability.get, f"gain {{}}{per}{by}", f"lose {{}}{per}{to}"),
        (ability.save, f"pay {{}} less{per}", f"pay {{}} more{per}"),
    ):
        for sign, words in ((1, more), (-1, less)):
            if part := {name: sign * amount for name, amount in amounts.items() if sign * amount > 0}:
                yield words.format(goods_text(part))
    if ability.get_any:
        same = ", of other kinds" * (ability.same_value or ability.other_kinds)
        same += " and the same shipping value" * ability.same_value
        yield f"take {_basket(ability.get_any, 'up to ')}{same}"
    if ability.offers:
        yield _offers(ability.offers)
    for good, energy in ability.burn.items():
        yield f"{_any_of([good])} burns for {energy} energy"
    if ability.free_entry:
        yield "pay no entry fee"
    yield from filter(None, [_EXTRA.get(ability.extra_action), _FATES.get(ability.this_card)])


def _basket(basket: Basket, bound: str) -> str:
    count = basket.count
    if basket.fewest:
        bound = "" if count == Count(times=basket.fewest) else f"{basket.fewest} to "
    goods = f"{_any_of(basket.among)} good{'s' * (not count or count.times != 1)}".strip()
    text = f"{bound}{count.times} {goods}{_per(count)}" if count else f"any {goods}"
    prices = [f"{_any_of([name])} for {price}" for name, price in basket.prices.items()]
    price = (
        f"{goods_text({'franc': basket.price})} each" if basket.price else "free"
    ) + " plus the shipping value" * basket.plus_shipping
    terms = [
        f"at least {basket.fewest}" * bool(basket.fewest and not count),
        f"at most {basket.each} of a kind" * bool(basket.each),
        f"of at most {basket.kinds} kind{'s' * (basket.kinds != 1)}" * bool(basket.kinds),
        "only kinds held" * basket.only_held,
        f"for {price}{f', but {listed(prices)}' * bool(prices)}" * basket.is_priced,
    ]
    return text + f" ({', '.join(filter(None, terms))})" * any(terms)


def _offers(offers: Offers) -> str:
    which = {1: "an offer", OFFERS: "every offer"}.get(offers.count, f"{offers.count} offers")
    text = f"take {which}" + f" of {_any_of(offers.among)}" * bool(offers.among)
    if offers.largest == offers.smallest:
        return f"{text} that holds exactly {offers.largest}"
    if offers.largest:
        return f"{text} that holds {offers.smallest} to {offers.largest}"
    return text + f" that holds at least {offers.smallest}" * (offers.smallest > 1)
