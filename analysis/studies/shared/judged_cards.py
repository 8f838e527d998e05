"""A changed or swept card: its measures against par, and for a building the ruling that decides."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import polars as pl

from analysis.lab.card_roles import DEAL_FAULTS, USE_FAULTS, Ruling
from analysis.lab.card_trial import OWN, USE
from analysis.lab.card_values import CardValue
from analysis.stats.estimates import Estimate
from analysis.studies.shared.findings import Row, finding
from analysis.studies.shared.ruling_rows import RULING_COLUMNS, ruling_rows

SIDE_FAULTS = {OWN: DEAL_FAULTS, USE: USE_FAULTS}


@dataclass(frozen=True, eq=False)
class JudgedCard:
    value: CardValue
    ruling: Ruling | None  # None for a hired card, which par decides

    @property
    def verdict(self) -> str:
        return (self.ruling or self.value).verdict

    def verdict_on(self, side: str) -> str:
        return (
            self.ruling.decided.verdict_on(SIDE_FAULTS[side])
            if self.ruling
            else self.value.sides[side].verdict
        )

    @property
    def figures(self) -> Mapping[str, Estimate]:
        value, trial = self.value, self.value.experiments
        return {
            **{f"{name}_imbalance": side.imbalance for name, side in value.sides.items()},
            "worth": value.worth,
            "win_share": value.win_share,
            "gained_share": trial.in_play(value.card, "gained"),
            "built_share": trial.in_play(value.card, "built"),
            "uses": replace(trial.in_play(value.card, "uses"), bounds=(0, float("inf"))),
        }

    def rows(self) -> Iterator[Row]:
        verdicts = {f"{side}_imbalance": self.verdict_on(side) for side in self.value.sides}
        verdicts |= dict.fromkeys(("worth", "win_share"), self.verdict)
        for measure, estimate in self.figures.items():
            row = finding(
                self.value.card.id, self.value.players, measure, estimate, verdicts.get(measure, "")
            )
            yield row | ({"role": self.ruling.role} if self.ruling and measure == "worth" else {})
        for row in ruling_rows(self.ruling) if self.ruling else ():
            yield {key: cell for key, cell in row.items() if key != "kind"}


def with_ruling_columns(findings: pl.DataFrame) -> pl.DataFrame:
    """They come last, and are there even if no building was judged."""
    columns = [
        (pl.col(key) if key in findings.columns else pl.lit(None)).cast(kind).alias(key)
        for key, kind in RULING_COLUMNS.items()
    ]
    return findings.select(pl.exclude(*RULING_COLUMNS), *columns)
