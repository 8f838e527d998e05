"""What differs between two rulebooks, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sim.contract import Rulebook
from sim.games import definition_of
from sim.games.printing import printed_card
from sim.inputs.card_tables.notation import written
from sim.inputs.shapes import Shape, shape_of
from sim.inputs.shipped import expansions_of, with_expansions
from sim.inputs.variants import FROM_VARIANT


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed"]
    table: str  # or the first key of a rule, such as "loan"
    card: str | None  # its id; None for a rule
    name: str  # the card's name, or the rule's full key
    key: str = ""  # within the card or the rule's table, such as "action.get"
    before: str = ""
    after: str = ""  # for an added card, all of it

    @property
    def sentence(self) -> str:
        if self.kind == "changed":
            subject = f"{self.name}: {self.key}" if self.card else self.name
            before, after = (f'"{text}"' if " " in text else text for text in (self.before, self.after))
            return f"{subject} changes from {before} to {after}."
        if self.kind == "added":
            return f"{self.name} is added to the {self.table}: {self.after or 'a blank card'}."
        return f"{self.name} is removed from the {self.table}."


def changes_between(before: Rulebook, after: Rulebook) -> list[Change]:
    """The cards that an option adds are no change of their own."""
    before = _with_same_expansions(before, after)
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    changes: list[Change] = []
    for table, shape in shape_of(type(before)).fields.items():
        if shape.is_table:
            changes += _card_changes(table, shape.item, old[table], new[table])
            continue
        for path, *texts in _differences(shape, old[table], new[table]):
            changes.append(Change("changed", table, None, ".".join([table, *path]), ".".join(path), *texts))
    return changes


def changed_cards(before: Rulebook, after: Rulebook) -> list[tuple[str, str]]:
    """The table and id of each card that is new, or would be printed otherwise."""
    printers, earlier = definition_of(after.game).printers, _with_same_expansions(before, after)
    cards = [
        (one.table, one.card)
        for one in changes_between(earlier, after)
        if one.card and one.table in printers and one.kind != "removed"
        if one.kind == "added"
        or printed_card(earlier, one.table, one.card) != printed_card(after, one.table, one.card)
    ]
    return list(dict.fromkeys(cards))


def _with_same_expansions(before: Rulebook, after: Rulebook) -> Rulebook:
    return with_expansions(before, dict.fromkeys(expansions_of(after), True))


def _card_changes(
    table: str, shape: Shape, old: Mapping[str, Any], new: Mapping[str, Any]
) -> Iterator[Change]:
    for card_id, card in {**new, **old}.items():
        name = card.get("name", card_id)
        if card_id not in new:
            yield Change("removed", table, card_id, name)
        elif card_id not in old:
            yield Change("added", table, card_id, name, after=_summary(shape, card))
        else:
            for path, before, after in _differences(shape, card, new[card_id]):
                if (path, after) != (("provenance",), FROM_VARIANT):  # which follows from the other changes
                    yield Change("changed", table, card_id, name, ".".join(path), before, after)


def _summary(shape: Shape, card: Mapping[str, Any]) -> str:
    shown = {key: value for key, value in card.items() if key not in ("name", "provenance")}
    return ", ".join(
        f"{key} ({text})" if " " in (text := written(shape.fields[key], value)) else f"{key} {text}"
        for key, value in shown.items()
        if value != shape.fields[key].default
    )


def _differences(shape: Shape, old: Any, new: Any) -> Iterator[tuple[tuple[str, ...], str, str]]:
    record = shape.record_of(old)
    if old == new:
        return
    if old and new and record.form == "record" and record is shape.record_of(new):
        for key, field in record.fields.items():
            for path, before, after in _differences(field, old[key], new[key]):
                yield (key, *path), before, after
    else:
        yield (), written(shape, old), written(shape, new)
