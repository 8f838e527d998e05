"""The table of a limits file's keys."""

from analysis.studies.compare.limits import Limits
from sim.inputs.shapes import shape_of
from sim.wording import listed
from tests.manual.tables import table


def markdown():
    return table(("Key", "Meaning"), _rows(shape_of(Limits)))


def _rows(shape, prefix=""):
    for key, field in shape.fields.items():
        if field.form == "record":
            yield from _rows(field, f"{prefix}{key}.")
        elif field.about:
            choices = listed((f"`{choice}`" for choice in field.item.choices), "or")
            name = f"{prefix}{key}.N" if field.form == "map" else prefix + key
            yield f"`{name}`", f"{field.about} Each is {choices}." if key == "forbid" else field.about
        else:
            assert key in ("format", "game"), f"{key} needs a description."
