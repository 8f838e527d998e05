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
# Of findings.csv, with their meanings for the manual. Every file has these.
COLUMNS = {
    "subject": (pl.String, "A card's id, a seat, a strategy or the like"),
    "players": (pl.Int64, "The player count"),
    "measure": (pl.String, "What was measured"),
    "estimate": (pl.Float64, "The figure"),
    "low": (pl.Float64, "The lower end of its interval"),
    "high": (pl.Float64, "The upper end"),
    "deals": (pl.Int64, "The deals that it rests on"),
    "verdict": (pl.String, f"A sure verdict, or else `{TOO_CLOSE}`"),
    "probably": (pl.String, "The likelier verdict, if none is sure"),
    "bot": (pl.String, "The bot that played, unless the subject is a bot or a strategy"),
    "kind": (pl.String, "`experiment`, or a `description` of ordinary play, which proves no cause"),
}
# A file has those that its findings fill in, mostly through `Finding.more`.
FURTHER_COLUMNS = {
    ("under_master", "holds"): "A headline's figure under `master`, and whether that bears it out",
    ("name", "stand_in"): "The subject in words, and whether it is a stand-in",
    ("rank",): "The subject's place, gravest fault first",
    ("role", "probable_role"): "On `worth`: the role, or `unclear` and the likelier one",
    ("finding", "sure"): "The fault or `blind spot` that the row shows, and whether it is sure",
    ("change", "mends"): "The change that was played, and whether it is a fix or a nearest miss",
    ("length",): "The length of game, in the loan study",
    ("pays", "cargo"): "A boat's pay, and whether its cargo is `seldom in stock` or `out of reach`",
    ("decks", "deck_low", "deck_high", "deck_noise", "decks_differ"): (
        "The number of plausible decks, their range without luck, one deck's error, and whether they differ"
    ),
    ("field",): "The bot in the other seats",
    ("place", "best_place", "worst_place"): "The rank by `edge`, and its range",
    ("variant", "value"): "The file, with `what-if --beside`; the number tried, in a sweep",
    ("cause",): "Why games did not end",
}
_SCHEMA = {name: kind for name, (kind, _) in COLUMNS.items()}


@dataclass(frozen=True)
class Measure:
    name: str  # in findings.csv. "{case}" stands for a finding's case.
    label: str
    unit: Unit = "score"
    signed: bool = False
    digits: int = 0
    is_description: bool = False  # of ordinary play, and so no proof of a cause
    # For docs/measures.md: what the label leaves to the table around it, and what the case may be.
    meaning: str = ""
    cases: tuple[str, ...] = ("N",)  # a word in capitals stands for many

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
        frame = pl.DataFrame(rows, schema_overrides=_SCHEMA, infer_schema_length=None)
        frame = frame if rows else pl.DataFrame(schema=_SCHEMA)
        return frame.with_columns(pl.col(pl.Float64).round(6) + 0.0)
