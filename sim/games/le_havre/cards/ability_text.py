"""An ability in words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sim.games.le_havre.cards import triggers
from sim.games.le_havre.cards.abilities import THIS_CARD, Ability, Basket, Offers
from sim.games.le_havre.cards.counts import Count
from sim.games.le_havre.cards.effects import MAX_AMOUNT, ship_name, with_article
from sim.games.le_havre.cards.goods import ITEM_NAMES, OFFERS, goods_text, names_text
from sim.games.le_havre.cards.rulebook import SHIP_TYPE_NAMES
from sim.wording import listed, with_players

_MOMENTS = {
    "visit": "On a visit",
    "turned up": "When it is turned up",
    "harvest": "At each harvest",
    "round ends": "At each round's end",
    "feeding": "At each feeding",
    "round begins": "When a round begins",
    "final actions": "Before the final actions",
    "scoring": "At the end",
}
_WHOSE = {
    "any": "",
    "own": " that you own",
    "rival": " that a rival owns",
    "town": " that the town owns",
    "pile": " from a pile",
}
_HOLDERS = {"own": "you have", "rival": "your rivals have", "town": "the town has"}
_EXTRA = {"any": "take another main action", "visit": "visit another building"}
_FATES = {
    "taken from the town": "take this card if the town has it",
    "taken from anyone": "take this card from whoever has it",
    "goes to the town": "hand this card to the town",
    "leaves the game": "remove this card from the game",
}


def ability_texts(
    abilities: Sequence[Ability], names: Mapping[str, str], names_players: bool = False
) -> list[str]:
    """Of one card. `names` has the cards' names by their ids."""
    alternatives = [index for index, ability in enumerate(abilities) if ability.either]
    texts = []
    for index, ability in enumerate(abilities):
        parts = [_occasion(ability, names)]
        if names_players and set(ability.players) != set(Ability.model_fields["players"].default):
            parts.append(f"only {with_players(ability.players)}" if ability.players else "in no game")
        parts += _terms(ability)
        text = f"{', '.join(filter(None, parts))}: {'; '.join(_steps(ability))}."
        if ability.either and len(alternatives) > 1:
            text = f"{'Either' if index == alternatives[0] else 'Or'}, {text[0].lower()}{text[1:]}"
        texts.append(text)
    return texts


def _occasion(ability: Ability, names: Mapping[str, str]) -> str:
    if ability.when in _MOMENTS:
        return _MOMENTS[ability.when]
    if ability.event in triggers.ABOUT_A_CARD:
        return f"When {ability.when.removesuffix(' a ship')} {_card(ability, names)}{_WHOSE[ability.whose]}"
    goods = names_text(["francs" if name == "franc" else name for name in ability.only])
    if ability.event == triggers.TAKES_OFFER and goods:
        return f"When {ability.when} of {goods}"
    if ability.event == triggers.GAINS:
        return f"When {ability.when} {goods or 'anything'}"
    return f"When {ability.when} {goods}".strip()


def _card(ability: Ability, names: Mapping[str, str]) -> str:
    """That a deed must concern."""
    if ability.card:
        return "this card" if ability.card == THIS_CARD else f"the {names.get(ability.card, ability.card)}"
    sorts = [ship_name(name) if name in SHIP_TYPE_NAMES else f"{name} building" for name in ability.only]
    usual = {triggers.VISITS: "building", triggers.BUILDS: "building", triggers.BUILDS_SHIP: "ship"}
    return with_article(listed(sorts, "or") or usual.get(ability.event, "card"))


def _terms(ability: Ability) -> Iterator[str]:
    conditions = [f"at least {count} {_things([name], count)}" for name, count in ability.needs.items()]
    conditions += [f"at most {count} {_things([name], count)}" for name, count in ability.at_most.items()]
    if conditions:
        yield f"given {listed(conditions)}"
    if ability.who != "you":
        yield f"for {ability.who}"
    yield _how_often(ability)
    if ability.required:
        yield "you must" if ability.who == "you" else "who must"


def _things(names: Sequence[str], count: int = 1, last: str = "or") -> str:
    """Counted terms, such as "iron or steel you have"."""
    by_holder: dict[str, list[str]] = {}
    for name in names:
        first, _, rest = name.partition(" ")
        holder, thing = (_HOLDERS[first], rest) if first in _HOLDERS else ("", name)
        by_holder.setdefault(holder, []).append(thing if count == 1 else _plural(thing))
    return listed((f"{listed(things, last)} {holder}".strip() for holder, things in by_holder.items()), last)


def _plural(thing: str) -> str:
    noun, rest = re.split(r"(?= of | on | left| involved| sent|$)", thing, maxsplit=1)
    is_mass = noun.replace(" ", "_") in (*ITEM_NAMES, "food", "energy") and noun not in ("franc", "brick")
    return thing if is_mass else f"{noun}s{rest}"


def _how_often(ability: Ability) -> str:
    limit = ability.limit
    if limit is None:
        return "any number of times" if ability.repeats_freely else ""
    if limit == Count():
        return "once"
    times = "once" if limit.times == 1 else f"{limit.times} times"
    return f"{'up to ' if ability.is_choice else ''}{times}{_per(limit)}"


def _per(count: Count) -> str:
    things = _things(count.per, count.every)
    if count.in_sets:
        things = f"{'set' if count.every == 1 else 'sets'} of {_things(count.per, last='and')}"
    every = f"{count.every} " if count.every > 1 else ""
    plus = f", plus {count.plus}" if count.plus else ""
    most = f" (at most {count.most})" if count.most else ""
    return (f" per {every}{things}" if count.per else "") + plus + most


def _steps(ability: Ability) -> Iterator[str]:
    per, saved = _per(ability.get_count), ability.save
    to, by = (
        f" {word} {party}" if party != "supply" else ""
        for word, party in (("to", ability.paid_to), ("from", ability.paid_by))
    )
    if (
        ability.event == triggers.PAYS_INTEREST
        and saved.get("franc") == MAX_AMOUNT
        and per in ("", " per loan", " per loan you have")
    ):
        saved = {}
        yield "pay nothing"
    if ability.borrow:
        yield f"take {ability.borrow} loan{'s' if ability.borrow > 1 else ''}"
    if ability.give:
        factor = f", times {ability.give_per.times}{_per(ability.give_per)}" if ability.give_per else ""
        yield f"hand in {goods_text(ability.give)}{factor}{to}"
    if ability.give_any:
        yield f"hand in {_basket(ability.give_any, '')}{to}"
    for amounts, more, less in (
        (ability.get, f"gain {{}}{per}{by}", f"lose {{}}{per}{to}"),
        (saved, f"pay {{}} less{per}", f"pay {{}} more{per}"),
    ):
        for sign, words in ((1, more), (-1, less)):
            if part := {name: sign * amount for name, amount in amounts.items() if sign * amount > 0}:
                yield words.format(goods_text(part))
    if ability.get_any:
        same = ", of other kinds" if ability.same_value or ability.other_kinds else ""
        if ability.same_value:
            same += " and with the same total shipping value"
        yield f"take {_basket(ability.get_any, 'up to ')}{same}"
    if ability.offers:
        yield _offers(ability.offers)
    for good, energy in ability.burn.items():
        yield f"{names_text([good])} burns for {energy} energy"
    if ability.free_entry:
        yield "pay no entry fee"
    yield from filter(None, [_EXTRA.get(ability.extra_action), _FATES.get(ability.this_card)])


def _basket(basket: Basket, bound: str) -> str:
    count = basket.count
    if basket.fewest:
        bound = "" if count == Count(times=basket.fewest) else f"{basket.fewest} to "
    goods = f"{names_text(basket.among)} good{'s' if not count or count.times != 1 else ''}".strip()
    text = f"{bound}{count.times} {goods}{_per(count)}" if count else f"any {goods}"
    prices = [f"{names_text([name])} for {price}" for name, price in basket.prices.items()]
    price = f"{goods_text({'franc': basket.price})} each" if basket.price else "free"
    if basket.plus_shipping:
        price += " plus the shipping value"
    terms = [
        f"at least {basket.fewest}" if basket.fewest and not count else "",
        f"at most {basket.each} of a kind" if basket.each else "",
        f"of at most {basket.kinds} kind{'s' if basket.kinds != 1 else ''}" if basket.kinds else "",
        "only kinds that you hold" if basket.only_held else "",
        f"for {price}{f', but {listed(prices)}' if prices else ''}" if basket.is_priced else "",
    ]
    return text + (f" ({', '.join(filter(None, terms))})" if any(terms) else "")


def _offers(offers: Offers) -> str:
    which = {1: "an offer", OFFERS: "every offer"}.get(offers.count, f"{offers.count} offers")
    text = f"take {which}" + (f" of {names_text(offers.among)}" if offers.among else "")
    if offers.largest == offers.smallest:
        return f"{text} that holds exactly {offers.largest}"
    if offers.largest:
        return f"{text} that holds {offers.smallest} to {offers.largest}"
    return text + (f" that holds at least {offers.smallest}" if offers.smallest > 1 else "")
