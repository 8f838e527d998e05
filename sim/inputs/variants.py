"""Lays a variant over a rulebook."""

import difflib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from sim.contract import Rulebook
from sim.errors import suggestion
from sim.formats import format_fault
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, Entries, KeyPath, Problem, quoted, refusal, warn
from sim.inputs.shapes import NOTHING, Shape, part_of, shape_of
from sim.inputs.shipped import (
    OPTIONS,
    AnyRulebook,
    expansions_of,
    option_advice,
    with_expansions,
    without_expansions,
)
from sim.inputs.validation import attempt
from sim.wording import listed

VARIANT_FORMAT = 1
REMOVED = "removed"
FROM_VARIANT, PRINTED = "variant", "printed"  # the two provenances that a variant gives


class Whole(dict[str, Any]):
    """An effect that replaces the card's own, where a plain table would change it key by key."""


def apply_variant(
    rulebook: AnyRulebook,
    variant: Mapping[str, Any],
    source: str,
    shipped: Rulebook | None = None,
    known: Rulebook | None = None,
) -> AnyRulebook:
    """Give `shipped` where earlier variants have changed the rulebook already. It then has all its cards.

    `known` is the rulebook with the cards that they removed, which this variant may bring back.
    """
    if shipped is None:
        joined = with_expansions(rulebook, variant.get(OPTIONS))
        return without_expansions(apply_variant(joined, variant, source, joined), expansions_of(rulebook))
    shape = shape_of(type(rulebook))
    if fatal := [*heading_problems(variant, rulebook.game), *_overfull_tables(shape, variant)]:
        raise refusal(source, fatal, variant)
    known = known or rulebook
    merger = _Merger(variant if isinstance(variant, Entries) else Entries({}, {}), known)
    changes = {key: value for key, value in variant.items() if key != "format"}
    changed, problems = attempt(
        type(rulebook), merger.merged(shape, rulebook.model_dump(mode="json"), changes)
    )
    lookalikes = _lookalikes(shape, known, variant) if isinstance(variant, Entries) else ()
    warn(source, [*merger.doubts, *lookalikes], variant)
    # A value that could not be read is not reported again as missing.
    reported = {problem.path for problem in merger.problems}
    problems = merger.problems + [problem for problem in problems if problem.path not in reported]
    if problems or changed is None:
        raise refusal(source, problems, variant)
    marked = {key: _marked(getattr(shipped, key), getattr(known, key), part) for key, part in changed}
    return changed.model_copy(update=marked)


def with_removed(rulebook: AnyRulebook, earlier: Rulebook) -> AnyRulebook:
    """With the cards that only an earlier rulebook has."""
    tables = shape_of(type(rulebook)).tables
    return rulebook.model_copy(update={key: getattr(earlier, key) | getattr(rulebook, key) for key in tables})


def edits_between(before: Rulebook, after: Rulebook) -> dict[str, Any]:
    """The variant that turns one into the other, and states nothing else."""
    return dict(_edits(shape_of(type(after)), before.model_dump(mode="json"), after.model_dump(mode="json")))


def _edits(shape: Shape, old: Any, new: Any) -> Any:
    if shape.is_table:
        kept = {key: _edits(shape.item, old.get(key), new[key]) for key in new if old.get(key) != new[key]}
        return kept | {key: {REMOVED: True} for key in old if key not in new}
    if shape.form == "record" and old and new:
        return {key: _edits(shape.fields[key], old[key], new[key]) for key in new if old[key] != new[key]}
    return Whole(new) if isinstance(new, Mapping) else new


def heading_problems(variant: Mapping[str, Any], game: str) -> Iterator[Problem]:
    """With one of these the rest of the file means something else, so it is not read."""
    if cause := format_fault(variant.get("format", VARIANT_FORMAT), VARIANT_FORMAT):
        yield Problem(("format",), cause)
    if variant.get("game", game) != game:
        yield Problem(("game",), f"it is for {quoted(variant['game'])}, not for '{game}'.")


def _overfull_tables(shape: Shape, variant: Mapping[str, Any]) -> Iterator[Problem]:
    for name, table in shape.tables.items():
        cards = variant.get(name)
        if table.longest and isinstance(cards, Mapping):
            count = sum(isinstance(card, Mapping) and not card.get(REMOVED) for card in cards.values())
            if count > table.longest:
                yield Problem((name,), f"the limit is {table.longest} cards, and the file has {count:,}.")


def _lookalikes(shape: Shape, rulebook: Rulebook, variant: Mapping[str, Any]) -> Iterator[Problem]:
    """New cards that may be old ones with a misspelt id."""
    for table, cards in shape.tables.items():
        old, given = getattr(rulebook, table), variant.get(table)
        if not isinstance(given, Mapping):
            continue
        others = {key: card for key, card in old.items() if not part_of(given.get(key), REMOVED)}
        for card_id in [key for key in given if key not in old][:MAX_PROBLEMS_SHOWN]:
            fields = given[card_id]
            if not isinstance(fields, Mapping) or not _is_new_card(cards, fields):
                continue
            if twin := _twin_of(card_id, str(fields.get("name", "")), others):
                fate = "left out" if fields.get(REMOVED) else "added"
                cause = f"this is a new card, which is {fate}. If you mean '{twin}', write that id."
                yield Problem((table, card_id), cause)


def _twin_of(card_id: str, name: str, cards: Mapping[str, Any]) -> str | None:
    def unnumbered(key: str) -> str:
        return re.sub(r"\d+$", "0", key)

    def bare(text: str) -> str:
        return re.sub(r"[\W_]+|(?<!\d)0+(?=\d)", "", text.casefold())

    namesakes = [key for key in cards if bare(key) == bare(card_id)] or [
        key for key, card in cards.items() if bare(name) and bare(getattr(card, "name", "")) == bare(name)
    ]
    if namesakes:
        return difflib.get_close_matches(card_id[:100], namesakes, n=1, cutoff=0)[0]
    if unnumbered(card_id) in map(unnumbered, cards):  # the next of a series
        return None
    return next(iter(difflib.get_close_matches(card_id[:100], cards, n=1, cutoff=0.8)), None)


class _Merger:
    def __init__(self, read: Entries, known: Rulebook) -> None:
        self.problems, self.doubts, self.places = list(read.problems), list(read.doubts), read.places
        self.known = known

    def merged(self, shape: Shape | None, current: Any, change: Any, path: KeyPath = ()) -> Any:
        """Cards, rules and an effect of the same kind merge key by key. All else is replaced."""
        if shape is None:
            return change
        if shape.optional and change == NOTHING and NOTHING not in shape.choices:
            return None
        if shape.form in ("whole", "number") and isinstance(change, bool):
            self.problems.append(Problem(path, f"must be a number, not {quoted(change)}."))
        if (
            shape.form == "list"
            and isinstance(change, list | tuple)
            and len(change) <= (shape.longest or 100)
        ):
            return [self.merged(shape.item, None, item, (*path, index)) for index, item in enumerate(change)]
        if not isinstance(change, Mapping):
            return change
        if shape.is_table:
            return self._merged_cards(shape, current or {}, change, path)
        if shape.form == "map":
            self._doubt_dropped_keys(current or {}, change, path)
            return {key: self.merged(shape.item, None, new, (*path, key)) for key, new in change.items()}
        kept = current if isinstance(current, Mapping) and not isinstance(change, Whole) else {}
        if shape.form == "kinds" and change.get("kind", kept.get("kind")) != kept.get("kind"):
            kept = {}
        fields = shape.record_of({**kept, **change}).fields
        new = {key: self.merged(fields.get(key), kept.get(key), change[key], (*path, key)) for key in change}
        return {**kept, **new}

    def _doubt_dropped_keys(
        self, current: Mapping[str, Any], change: Mapping[str, Any], path: KeyPath
    ) -> None:
        """`get.franc = 1` looks like a change of one amount, where `get = { franc = 1 }` does not."""
        dropped = [key for key, amount in current.items() if amount and key not in change]
        stated = [key for key in change if (*path, key) in self.places]
        if dropped and stated:
            cause = (
                f"amounts are replaced whole, so this takes away the {listed(dropped)}. "
                f"Give all that stay, as in {path[-1]} = {{ {dropped[0]} = {current[dropped[0]]:g}, ... }}."
            )
            self.doubts.append(Problem(path, cause, self.places[(*path, stated[0])]))

    def _merged_cards(
        self, table: Shape, cards: Mapping[str, Any], changes: Mapping[str, Any], path: KeyPath
    ) -> dict[str, Any]:
        merged, known = dict(cards), getattr(self.known, str(path[0]))
        for card_id, change in changes.items():
            here = (*path, card_id)
            fields = dict(change) if isinstance(change, Mapping) else {}
            removed = fields.pop(REMOVED, False)
            if len(self.problems) > MAX_PROBLEMS_SHOWN:
                break
            if not isinstance(removed, bool):
                self.problems.append(
                    Problem((*here, REMOVED), f"must be true or false, not {quoted(removed)}.")
                )
            elif removed and (card_id in known or _is_new_card(table, fields)):
                merged.pop(card_id, None)
            elif card_id not in known and not _is_new_card(table, fields):
                advice = "" if removed or table.keys else f" (a new card needs {_needs(table)})"
                unknown = f"unknown id{advice}. {suggestion(card_id, cards)}"
                self.problems.append(Problem(here, option_advice(self.known, card_id) or unknown))
            else:
                given, card = fields if isinstance(change, Mapping) else change, cards.get(card_id)
                if card is None and card_id in known:
                    card = known[card_id].model_dump(mode="json")
                    if part_of(change, REMOVED) is None:
                        cause = "an earlier variant removed this card, and this one brings it back."
                        self.doubts.append(Problem(here, cause))
                merged[card_id] = self.merged(table.item, card, given, here)
        return {card_id: merged[card_id] for card_id in {**known, **merged} if card_id in merged}


def _is_new_card(table: Shape, fields: Mapping[str, Any]) -> bool:
    """Tells a new card from a misspelt id."""
    return "name" in fields if "name" in table.item.fields else set(table.item.required) <= set(fields)


def _needs(table: Shape) -> str:
    return "a name" if "name" in table.item.fields else ", ".join(table.item.required)


def _marked(shipped: Any, old: Any, new: Any) -> Any:
    """A changed card never passes for the shipped one. It counts as printed only if the variant says so."""
    if isinstance(new, dict):
        return {
            card_id: _marked(shipped.get(card_id), old.get(card_id), card) for card_id, card in new.items()
        }
    if new in (old, shipped) or not hasattr(new, "provenance"):
        return new
    if not (_is_declared_printed(old, new) and _is_declared_printed(shipped or old, new)):
        return new.model_copy(update={"provenance": FROM_VARIANT})
    no_stand_in = {"stand_in": False} if hasattr(new, "stand_in") else {}
    return new.model_copy(update={"provenance": PRINTED, **no_stand_in})


def _is_declared_printed(old: Any, new: Any) -> bool:
    if new.provenance == PRINTED:
        return old is None or old.provenance != PRINTED
    return getattr(old, "stand_in", False) and not new.stand_in and new.provenance != FROM_VARIANT
