"""A comparison as rows of `findings.csv`."""

from collections.abc import Iterator, Sequence

from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.tunings import as_retuned
from analysis.studies.what_if.measure.limits import limit_row
from analysis.studies.what_if.results import Comparison, Effects


def effect_findings(effects: Effects) -> Iterator[Row]:
    yield from _findings(effects.comparison)
    if effects.retuned:
        yield from as_retuned(_findings(effects.retuned))
    for (side, players), tuning in effects.tunings.items():
        yield tuning.row(players, "_before" * (side == "before"))


def _findings(comparison: Comparison) -> Iterator[Row]:
    """`measure` is the figure after, beside `measure_before` and `measure_change`."""
    rows: dict[tuple[str, int, str], Row] = {}

    def keep(found: Sequence[Row]) -> None:
        rows.update({(row["subject"], row["players"], row["measure"]): row for row in found})

    for shift in comparison.shifts:
        place, measure = (shift.gauge.subject, shift.players), shift.gauge.measure
        keep(
            [
                finding(*place, f"{measure}_before", shift.before),
                finding(*place, measure, shift.after),
                shift.change_row(),
            ]
        )
    for suffix, cards in (("_before", comparison.before), ("", comparison.after)):
        keep([row | {"measure": row["measure"] + suffix} for card in cards for row in card.rows()])
    for suffix, checks in (("_before", comparison.checks_before), ("", comparison.checks_after)):
        keep([limit_row(check, outcome, suffix) for check, outcome in checks.items()])
    return iter(rows.values())
