"""Sentences on the boats in the card files."""

from collections import Counter
from collections.abc import Sequence

from analysis.report.document import Link, Span, Strong
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.boats.names import EXPERT, OUT_OF_REACH, SELDOM_HELD
from analysis.studies.boats.results import TOLERANCE
from analysis.studies.boats.write.rows import Rows, counts_of, money
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import Row
from sim.wording import listed

FAULTS = (TOO_STRONG, TOO_WEAK)


def _gap(row: Row) -> float:
    """Dollars above the fair value."""
    return 0.0 if row["estimate"] is None else float(row["pays"] - row["estimate"])


def _gravity(row: Row) -> tuple[int, float]:
    return {FAIR: 0, TOO_CLOSE: 1}.get(row["verdict"], 2), abs(_gap(row))


class Verdicts:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.boats: dict[str, list[Row]] = {}  # each one's fair values; boats and values are gravest first
        for row in sorted(rows.every("fair_value"), key=_gravity, reverse=True):
            self.boats.setdefault(row["subject"], []).append(row)
        self._names = Counter(values[0]["name"] for values in self.boats.values())

    @property
    def faulty(self) -> list[str]:
        return [boat for boat, values in self.boats.items() if values[0]["verdict"] in FAULTS]

    def label(self, boat: str) -> str:
        """No two boats have the same one, and a stand-in never goes without saying so."""
        row = self.boats[boat][0]
        return (
            f"{row['name']}{f' [{boat}]' * (self._names[row['name']] > 1)}{' (stand-in)' * row['stand_in']}"
        )

    def verdict(self, boat: str) -> list[Span]:
        """Its gravest verdict with the player counts that share it, the cause, and the change to make."""
        values = self.boats[boat]
        worst = values[0]
        alike = [row for row in values if row["verdict"] == worst["verdict"]]
        opposite = [row for row in values if row["verdict"] in FAULTS and row not in alike]
        text = f" {with_players(counts_of(alike))}"
        if opposite:
            text += f", but {opposite[0]['verdict']} {with_players(counts_of(opposite))}."
            text += " No one value suits both."
        else:
            text += f". {_cause(worst, len(alike) > 1)}{self.change(boat) if boat in self.faulty else ''}"
        return [Link(self.label(boat), f"card-{boat}"), " is ", Strong(worst["verdict"]), text]

    def change(self, boat: str) -> str:
        tried = self._rows.by_count(boat, "mended_imbalance")
        if self.boats[boat][0]["cargo"] == OUT_OF_REACH:
            return " Ask for fewer goods."
        if not tried:
            return " No fair value was found."
        if len(tried) == len(self.boats[boat]) and all(row["verdict"] == FAIR for row in tried):
            return f" Make it ${tried[0]['pays']}, which proved fair."
        return f" Try ${tried[0]['pays']}, which is not confirmed."

    def tally(self) -> list[Span]:
        boats, every = self.boats.values(), [row for values in self.boats.values() for row in values]
        subject = counted(len(boats), f"{'stand-in ' * all(row['stand_in'] for row in every)}boat")
        found = {fault: [row for row in every if row["verdict"] == fault] for fault in FAULTS}
        faults = [
            f"{(count := len({row['subject'] for row in rows}))} {'is' if count == 1 else 'are'} {fault} "
            + with_players(counts_of(rows), "or")
            for fault, rows in found.items()
            if rows
        ]
        if faults:
            level = " They are level, so change all or none." * self._are_level(every)
            return [Strong(f"Of the {subject}, {listed(faults)}."), level]
        verdict = "fair" if all(row["verdict"] == FAIR for row in every) else "not shown to be out of line"
        gaps, text = [_gap(row) for row in every], ""
        if all(row["estimate"] is not None for row in every):
            text = f" They pay from {_beside(min(gaps))} to {_beside(max(gaps))} their break-even."
        return [Strong(f"The {subject} are {verdict} {with_players(counts_of(every))}."), text]

    def _are_level(self, every: Sequence[Row]) -> bool:
        """Their verdicts may differ all the same, when they all lie near the bar."""
        if any(row["estimate"] is None or row["cargo"] for row in every):
            return False
        tables = ([row for row in every if row["players"] == players] for players in counts_of(every))
        return all(
            max(row["pays"] - row["low"] for row in table) - min(row["pays"] - row["high"] for row in table)
            < TOLERANCE
            for table in tables
        )

    def disagreement(self, boats: Sequence[str]) -> str:
        """Where `expert` finds a clearly different break-even, or puts a judged boat across the bar."""
        found = []
        for value in (row for boat in boats for row in self.boats[boat] if row["bot"] == EXPERT):
            screened = self._rows.get(value["subject"], value["players"], "screened_fair_value")
            if not screened or value["estimate"] is None:
                continue
            side = FAIR if abs(_gap(value)) <= TOLERANCE else FAULTS[_gap(value) < 0]
            is_apart = value["low"] > screened["high"] or value["high"] < screened["low"]
            if is_apart or screened["verdict"] not in (side, TOO_CLOSE):
                found.append((value, screened))
        if not found:
            return ""
        value, screened = max(found, key=lambda pair: abs(pair[0]["estimate"] - pair[1]["estimate"]))
        count = len({row["subject"] for row, _ in found})
        return (
            f" The bots disagree on {f'{count} boats, most on ' * (count > 1)}{self.label(value['subject'])} "
            f"{with_players([value['players']])}: “{EXPERT}” breaks even at {money(value['estimate'])}, "
            f"“tuned” at {money(screened['estimate'])}."
        )


def _beside(gap: float) -> str:
    return f"{money(abs(gap))} {'above' if gap > 0 else 'below'}"


def _cause(row: Row, names_count: bool) -> str:
    if row["cargo"] == OUT_OF_REACH:
        return "Players seldom have its cargo, and seldom hire it."
    if row["estimate"] is None:
        return "Too few hires were played to find its break-even."
    at, more = f"with {row['players']}, " * names_count, " or more" * (row["cargo"] == SELDOM_HELD)
    return f"It pays ${row['pays']}; {at}“{row['bot']}” breaks even at {money(row['estimate'])}{more}."
