"""The keys, kinds and names of a variant, from the models of a game's cards.

The words are a game, a layout and dotted paths into its rulebook, such as `harbour kinds buildings.action`.
"""

from sim.games.le_havre.cards import counts, triggers
from sim.inputs.card_tables.notation import written
from sim.inputs.rulebooks import load_rulebook
from sim.inputs.shapes import shape_of
from tests.manual.tables import table

MOST_CHOICES = 13  # a longer list has a section of its own


def markdown(game, layout, *paths):
    rulebook = load_rulebook(game)
    shapes = {path: _shape_at(rulebook, path) for path in paths}
    if layout == "values":
        return _values(shapes, rulebook.model_dump(mode="json"))
    layouts = {"keys": _keys, "kinds": _kinds, "names": _names, "triggers": _triggers, "counted": _counted}
    return layouts[layout](shapes)


def _shape_at(rulebook, path):
    """A table or a list stands for one of its items."""
    shape = shape_of(type(rulebook))
    for key in path.split("."):
        shape = shape.fields[key]
        if shape.is_table or shape.form == "list":
            shape = shape.item
    return shape


def _code(names):
    return ", ".join(f"`{name}`" for name in names)


def _meaning(field):
    choices = field.choices if len(field.choices) <= MOST_CHOICES else ()
    return f"{field.about} One of {_code(choices)}." if choices else field.about


def _values(shapes, data):
    ((path, record),) = shapes.items()
    rows = [
        (f"`{key}`", str(written(field, data[path][key])), _meaning(field))
        for key, field in record.fields.items()
    ]
    return table(("Key", "Default", "Meaning"), rows)


def _keys(shapes):
    (record,) = shapes.values()
    return table(("Key", "Meaning"), [(f"`{key}`", _meaning(field)) for key, field in record.fields.items()])


def _kinds(shapes):
    (effect,) = shapes.values()
    rows = []
    for kind, record in effect.kinds.items():
        keys = _code(key for key in record.fields if key != "kind")
        rows.append((f"`{kind}` ({keys})" if keys else f"`{kind}`", record.about))
    return table(("Kind and keys", "Effect"), rows)


def _names(shapes):
    rows = [
        (f"`{path}`", _code(shape.fields or shape.kinds or shape.choices)) for path, shape in shapes.items()
    ]
    return table(("In", "Names"), rows)


def _triggers(_):
    deeds = {f"you {deed}": meaning for deed, meaning in triggers.DEEDS.items()}
    rows = [(f"`{when}`", meaning) for when, meaning in (triggers.MOMENTS | deeds).items()]
    return table(("`when`", "Meaning"), rows)


def _counted(_):
    rows = [
        ("A player's", f"Any good, {_code(counts.HOLDINGS[counts.GOOD :])}"),
        ("The table's", _code(counts.ON_THE_TABLE)),
    ]
    return table(("Whose", "Names"), rows)
