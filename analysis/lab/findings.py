"""What a study has found, in the one form from which its tables and `findings.csv` follow."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.verdicts import TOO_CLOSE, Verdict
from sim.wording import number_text

Unit = Literal["score", "money", "share", "number"]

MISSING = "\N{EN DASH}"
ANY: Any = object()  # matches every subject, player count or case
_COLUMNS = {
    "subject": pl.String, "players": pl.Int64, "measure": pl.String, "estimate": pl.Float64,
    "low": pl.Float64, "high": pl.Float64, "deals": pl.Int64, "verdict": pl.String, "probably": pl.String,
    "bot": pl.String, "kind": pl.String,
}  # fmt: skip


@dataclass(frozen=True)
class Measure:
    name: str  # in findings.csv. "{case}" stands for a finding's case.
    label: str
    unit: Unit = "score"
    signed: bool = False
    digits: int = 0
    is_description: bool = False  # of ordinary play, and so no proof of a cause

    @property
    def format(self) -> str:
        return f"{'+' if self.signed else ''},.{self.digits}{'%' if self.unit == 'share' else 'f'}"

    def text(self, number: float) -> str:
        return number_text(number, self.format)


@dataclass(eq=False)
class Finding:
    measure: Measure
    subject: str
    players: int | None
    estimate: Estimate = UNKNOWN
    case: Hashable = None  # such as a round or a plan
    verdict: Verdict | None = None
    bot: str = ""  # if it is not the deciding one
    more: Mapping[str, Any] = field(default_factory=dict)  # further columns of its row
    # After `Lab.recheck`: the figure under `master`, and whether that bears it out, if it can tell.
    under_master: Estimate | None = None
    holds: bool | None = None

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def known(self) -> bool:
        return self.estimate.known

    @property
    def word(self) -> str:
        """Of its verdict, sure or probable."""
        return self.verdict.word if self.verdict else ""

    def is_surely(self, *words: str) -> bool:
        return self.verdict is not None and self.verdict.is_sure and self.word in words

    def __str__(self) -> str:
        return self.measure.text(self.value) if self.known else MISSING

    def row(self) -> dict[str, Any]:
        """Only a sure verdict stands in `verdict`."""
        is_open = self.verdict is not None and not self.verdict.is_sure
        row = {
            "subject": self.subject,
            "players": self.players,
            "measure": self.measure.name.format(case=self.case),
            **self.estimate.cells(),
            "verdict": TOO_CLOSE if is_open else self.word or None,
            "probably": self.word if is_open and self.word != TOO_CLOSE else None,
            "bot": self.bot,
            "kind": "description" if self.measure.is_description else "experiment",
        }
        if self.under_master is not None:
            row |= {"under_master": self.under_master.cells()["estimate"], "holds": self.holds}
        return row | dict(self.more)


class Findings:
    """In the order in which they were asked."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._all: list[Finding] = []
        self._by_key: dict[Hashable, Finding] = {}
        self.extend(findings)

    def extend(self, findings: Iterable[Finding]) -> None:
        for one in findings:
            self._all.append(one)
            self._by_key.setdefault((one.measure, one.subject, one.players, one.case), one)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def get(self, measure: Measure, subject: str, players: int | None, case: Hashable = None) -> Finding:
        """One that was never asked is unknown."""
        found = self._by_key.get((measure, subject, players, case))
        return found or Finding(measure, subject, players, case=case)

    def where(
        self, measure: Measure = ANY, subject: str = ANY, players: int | None = ANY, case: Hashable = ANY
    ) -> list[Finding]:
        wanted = {"measure": measure, "subject": subject, "players": players, "case": case}
        given = [(name, value) for name, value in wanted.items() if value is not ANY]
        return [one for one in self._all if all(getattr(one, name) == value for name, value in given)]

    def frame(self) -> pl.DataFrame:
        """A figure that could not be measured has no row, unless it carries a verdict."""
        rows = [one.row() for one in self._all if one.known or one.verdict]
        frame = pl.DataFrame(rows, schema_overrides=_COLUMNS, infer_schema_length=None)
        frame = frame if rows else pl.DataFrame(schema=_COLUMNS)
        return frame.with_columns(pl.col(pl.Float64).round(6) + 0.0)
